/**
 * A horde that weighs walking round against breaking through. Your game owns the rules: data goes
 * in, and strikes, events and positions come out.
 *
 * Lengths are in world units and times in seconds. A call that is refused throws a
 * {@link BreachworkError}, and changes nothing.
 * @module
 */

/** Compiles the WebAssembly. Later calls give the same class, and ignore their `source`. */
export function load(source?: Source): Promise<{ Horde: HordeClass }>;

/** Where breachwork.wasm is, or its bytes. By default it is found beside the package's scripts. */
export type Source = URL | string | ArrayBuffer | Uint8Array | Response | Promise<Response>;

/** What a refused call throws. */
export interface BreachworkError extends Error {
  name: "BreachworkError";
  /** `"badArgument"`, `"badSave"`, or the library's cause, such as `"staleUnit"`, `"offMap"`, `"occupied"` or `"outOfRange"`. */
  code: string;
}

/** An id never comes to name anything else, and holds across a save. It knows its {@link Sort}. */
export type Id = bigint;
export type UnitId = Id;
/** Of a structure or a core. */
export type StructureId = Id;
export type QuarryId = Id;
export type LinkId = Id;
export type ProfileId = Id;
/** What can be struck: a unit, a structure, a core or a quarry. */
export type Target = Id;
/** A core, a quarry, one structure and nothing else, or a spot. `null` is the hostile core that a unit reaches soonest. */
export type Goal = Id | { kind: "structure"; target: StructureId } | Spot | null;
/** Standing on a cell or beside it, or being able to strike whoever stands there. */
export interface Spot { kind: "place" | "inReachOf"; cell: Cell }
export type Sort = "unit" | "structure" | "quarry" | "link" | "profile";

/** What an id names. */
export function sortOf(id: Id): Sort | undefined;
/** A small number that nothing else of its sort has now, for your side tables. Profiles count from 0. */
export function indexOf(id: Id): number;

/** `[column, row]`, from 0 at the top left. */
export type Cell = readonly [number, number] | readonly number[];
/** `[x, y]` in the world. */
export type Point = readonly [number, number] | readonly number[];
/** A rectangle of cells, which includes both corners. */
export interface Bounds { min: Cell; max: Cell }

/** A side is a number from 0 to 31. At first each is at war with all the others. */
export const Faction: { readonly ATTACKERS: 0; readonly DEFENDERS: 1 };
/** A material is a number from 0 to 15. */
export const Material: { readonly STONE: 0; readonly CORE: 1 };

/** The bits of {@link Horde.states}. `state & State.ORDER` is one of the eight orders, and the rest are flags. */
export const State: {
  readonly ORDER: 15;
  readonly IDLE: 0;
  readonly MOVE: 1;
  readonly HOLD: 2;
  readonly ATTACK_MOVE: 3;
  readonly ATTACK: 4;
  readonly BREAK_BLOCKER: 5;
  readonly FOLLOW: 6;
  readonly AID: 7;
  readonly STRIKING: 16;
  readonly MAKING_WAY: 32;
  readonly ON_LINK: 64;
  readonly COMMANDED: 128;
};

/** An open map of up to 4,096 cells a side, or one drawn in `rows`, where `#` is rock. */
export type MapOptions = ({ width: number; height: number } | { rows: readonly string[] }) & {
  /** The world position of the top left corner. Default: `[0, 0]`. */
  origin?: Point;
  /** Default: 1. */
  cellSize?: number;
};

/** What units gain from each other. */
export interface Teamwork {
  /** Whether a break is timed for the crew that is on it, or for the crowd that could be. */
  crews: boolean;
  /** A unit plans as one of a crowd when this many of its kind are near. */
  crowdSize: number;
  /** The seconds that a cell costs for each unit held up in it. This makes a crowd open a second breach. */
  queueWeight: number;
  queueMemorySeconds: number;
  queueCapSeconds: number;
  /** Whether a unit that the crowd holds up strikes a structure beside it. */
  idleHands: boolean;
  /** Scales what is learnt from repairs, rebuilt walls and shut ways. 0 turns learning off. */
  grudge: number;
  grudgeMemorySeconds: number;
  /** Over how many distinct fronts a crowd is spread, from 1 to 8. */
  spread: number;
}

/** The horde's settings. {@link Horde.config} gives the values in use. */
export interface Config {
  planner: {
    teamwork: Teamwork;
    /** A new plan must take at most `ratio` of the old one's time, and save `marginSeconds`. */
    hysteresis: { ratio: number; marginSeconds: number };
    /** How often fields take in damage, crews and queues. Edits are taken in at once. */
    refreshSeconds: number;
  };
  steering: { flockRange: number; maxSubsteps: number; simd: boolean };
  /** The work on routes in each step. */
  routes: { repaths: number; nodes: number; cachedRoutes: number };
  stuck: { pushingSeconds: number; movingShare: number; stalledSeconds: number; progressShare: number };
  /** With `"host"`, your physics reads `velocities` and calls `setPositions`. */
  movement: "horde" | "host";
  rethinkSeconds: number;
  /** The cells of field that one step may work on. */
  fieldBudgetCells: number;
  heldUpShare: number;
  ignoreSeconds: number;
  /** Whether a unit takes the nearest enemy first, and not the one whose death prevents most harm. */
  nearestFirst: boolean;
  /** Whether events also tell of deaths, falls, enemies sighted and lost, and blows that begin. */
  combatEvents: boolean;
  /** A longer step counts as this long. */
  longestStepSeconds: number;
}

/** Any part of a {@link Config}. With `teamwork: false`, each unit plans as if it were alone. */
export type ConfigOptions = { [Key in Exclude<keyof Config, "planner">]?: Partial<Config[Key]> } & {
  planner?: {
    teamwork?: boolean | Partial<Teamwork>;
    hysteresis?: Partial<Config["planner"]["hysteresis"]>;
    refreshSeconds?: number;
  };
};

/** Units that do not fly, those that do, all or none. */
export type Layers = "ground" | "air" | "both" | "neither";
/** Whether a unit chases the enemies that it sees, strikes only those in reach, or picks no fight. */
export type Stance = "aggressive" | "holdGround" | "holdFire";

/** A kind of unit. */
export interface Profile {
  /** Default: 3. */
  speed: number;
  /** Of its body, which is a disc. Default: 0.35. */
  radius: number;
  /** What it spawns with. Default: 100. */
  health: number;
  /** Damage a second. Default: 10. */
  dps: number;
  /** The seconds that a blow takes. At 0, the default, a little lands in every step. */
  attackInterval: number;
  /** How far beyond its rim it strikes. Default: 0, which is melee. */
  range: number;
  /** Indirect fire passes over walls and rock. */
  fire: "direct" | "indirect";
  /** Multipliers of `dps` by material, such as `{ 2: 0.5 }`. At 0 it cannot break that material. */
  damage: Record<number, number>;
  /** Scales break time when it chooses: 0 goes straight through, and `Infinity` breaks only if it must. Default: 1. */
  reluctance: number;
  /** The seconds of detour that it takes to avoid one point of damage from towers. Default: 0. */
  caution: number;
  /** The kinds of structure that it destroys before its goal. */
  raids: readonly number[];
  /** A rank from 0 to 3 for each of those, such as `{ 5: 1 }`. It turns to a higher number only when it can reach none of a lower. */
  raidRanks: Record<number, number>;
  flying: boolean;
  /** From {@link Horde.addLocomotion}. Default: 0. */
  locomotion: number;
  /** Default: `Faction.ATTACKERS`. */
  faction: number;
  /** How near an enemy must be to draw an attack. Default: 6. */
  sight: number;
  /** Whether rock and high structures hide enemies from it. */
  lineOfSight: boolean;
  /** The longest that it walks to get at an enemy. Default: 4. */
  leashSeconds: number;
  /** Whether it turns on whatever {@link Horde.reportHit} says has hurt it. */
  hitsBack: boolean;
  /** How strongly it takes its flock's heading, from 0 to 10. */
  alignment: number;
  /** How strongly it keeps with its flock, from 0 to 10. */
  cohesion: number;
  /** The units that it can strike. Default: `"both"`. */
  targets: Layers;
  /** Default: `"aggressive"`. */
  stance: Stance;
  /** It backs off from what is nearer its rim than this. Default: 0. */
  minRange: number;
  /** Whether it kites: steps back from melee units between its shots. It needs an `attackInterval`. */
  stepsBack: boolean;
  /** The health that it offers a hurt friend each second. See {@link Horde.aids}. Default: 0. */
  aid: number;
  /** Whether a noise or a friend's alarm draws it while it waits. Default: true. */
  hearsNoise: boolean;
  /** When it is woken from waiting, it wakes the friends this near. Default: 0. */
  alarmRange: number;
  /** Whether, once woken or on a task on which it fights, it sets upon the enemy's structures that it sees. */
  pillages: boolean;
}

/** A way of getting about: a walker's, a swimmer's or a boat's. */
export interface Locomotion {
  /** Its own terrain by ground, such as `{ 1: 2 }`. `Infinity` keeps it off. */
  terrain?: Record<number, number>;
  /** The kinds of link that it takes. Default: all. */
  links?: readonly number[];
}

/** The ground that a structure keeps under fire. Your game does the shooting. */
export interface Tower { range: number; dps: number; targets?: Layers }

/** A wall, door, tower or building that is yet to be built. */
export interface Structure {
  cells: readonly Cell[];
  /** With `Infinity` it cannot be broken. */
  health: number;
  material?: number;
  /** What it is for, from 0 to 31, in your own numbering. Raiders go by it. */
  kind?: number;
  /** The factions that walk through it. */
  doorFor?: readonly number[];
  /** Whether shots and sight pass over it. */
  low?: boolean;
  /** The health that it regains each second, for plans to count on. Your game does the healing. */
  regeneration?: number;
  tower?: Tower | null;
  /** Its faction. Only that faction's enemies then raid it, break through it or fear its fire. */
  owner?: number | null;
  /** A whole number of your own. */
  tag?: number;
}

/** A structure or a core that stands. */
export interface Standing extends Required<Structure> {
  id: StructureId;
  bounds: Bounds;
  /** Whether it has been opened to all. */
  open: boolean;
  /** Whose core it is, if it is one. */
  coreOf: number | null;
}

/** A ladder, stair, jump, drop, tunnel or portal. It is closed while a structure blocks either end. */
export interface Link {
  from: Cell;
  to: Cell;
  seconds: number;
  oneWay?: boolean;
  /** From 0 to 31, in your own numbering. */
  kind?: number;
  /** The widest unit that fits, in cells. Default: 1. */
  width?: number;
  /** The least seconds between two units entering it. Default: 0. */
  interval?: number;
}

/** What a player tells units to do. */
export type Task =
  /** Goes there, and fights nothing. */
  | { kind: "move"; to: Point }
  /** Goes there, fighting what it meets, and breaking through where that is quicker. */
  | { kind: "attackMove"; to: Point }
  /** The same, there and back again. */
  | { kind: "patrol"; to: Point }
  /** The same, and comes back there after each fight. */
  | { kind: "guardPlace"; to: Point }
  /** Strikes this until it is gone, and nothing else. */
  | { kind: "attack"; target: Target }
  /** Keeps near a unit. A guard fights what comes in sight, and a follower does not. */
  | { kind: "follow" | "guard"; target: UnitId }
  /** Stands fast, and strikes what is in reach. Nothing pushes it. */
  | { kind: "hold" }
  /** Waits, defends itself, and goes to any noise that it hears. */
  | { kind: "wait" }
  /** The same, strolling about. */
  | { kind: "wander"; radius: number }
  /** Goes back to what it did before its first task. */
  | { kind: "release" };

/** How a task is carried out. */
export interface TaskOptions {
  /** The shape that the group keeps, at the pace of its slowest. Offsets are to the right and ahead, one for each unit. */
  formation?: "line" | "column" | "wedge" | "box" | readonly Point[];
  /** The direction that it faces when it gets there. Default: the way that it came. */
  facing?: Point;
  /** Whether the task comes after those that the units have, and not in their place. Up to 256 can wait. */
  queued?: boolean;
}

/** What a unit is doing now. Its brain turns tasks and plans into these. */
export type Order =
  | { kind: "idle" }
  /** Walks there, and breaks nothing. */
  | { kind: "move"; to: Point }
  | { kind: "hold"; reason?: "planning" | "noWay" | "commanded" }
  /** Marches on the goal, fighting and breaking as its own plan says. */
  | { kind: "attackMove"; goal?: Goal }
  | { kind: "attack"; target: Target }
  /** The same, for a structure that is merely in the way. */
  | { kind: "breakBlocker"; target: StructureId }
  | { kind: "follow" | "aid"; target: UnitId };

/** Where a unit's order came from. */
export type Motive = "commanded" | "enemy" | "hittingBack" | "idleHands" | "plan" | "task" | "noise" | "waiting" | "aid";
/** What a stuck unit tries. At `"giveUp"` you may want to move it. */
export type Recovery = "centreLane" | "sidestep" | "repath" | "avoidSpot" | "easyGround" | "giveUp";

/** One unit, as it was when asked for. */
export interface Unit {
  id: UnitId;
  profile: ProfileId;
  tag: number;
  position: Point;
  velocity: Point;
  /** A unit vector for animation, which jostling does not turn. */
  facing: Point;
  /** The share of its speed that the crowd ahead allows it. */
  pace: number;
  health: number;
  order: Order;
  motive: Motive;
  feedback: "arrived" | "heldUp" | "targetGone" | "unreachableTarget" | "strategicPlanInvalid" | null;
  goal: Goal;
  isCommanded: boolean;
  isMakingWay: boolean;
  /** The cell that it spent the last step striking. */
  striking: Cell | null;
  /** The enemy that its own brain would attack. */
  sighted: Target | null;
  lastSeen: Point | null;
  /** For a commanded unit with an enemy in sight: how many friends and enemies it sees. */
  odds: readonly [number, number];
  /** Its way over a link, if it is on one. `progress` runs from 0 to 1. */
  passage: { link: LinkId; from: Point; to: Point; progress: number } | null;
  task: Task | null;
  queuedTasks: Task[];
  isWaiting: boolean;
  stance: Stance;
  /** Where it is to stand in its group. */
  place: Point | null;
}

/** The blows of one step, as columns. The horde deals no damage itself. */
export interface Strikes {
  count: number;
  /** Who struck. */
  units: BigUint64Array;
  targets: BigUint64Array;
  /** What the profile says each is worth. Plans are timed by this. */
  damages: Float32Array;
  /** Where each landed: a column and a row. */
  cells: Int32Array;
}

/** The health that support units offered in one step, as columns. It may be more than a friend lacks. */
export interface Aids { count: number; units: BigUint64Array; targets: BigUint64Array; healths: Float32Array }

/** Something that a game may want to show or answer. A later release may add kinds. */
export type HordeEvent = UnitEvent | CombatEvent;

export type UnitEvent = { unit: UnitId } & (
  | { kind: "orderChanged"; order: Order }
  | { kind: "breachBegun"; structure: StructureId }
  /** At a core or a quarry, or with no target at the end of a move. */
  | { kind: "arrived"; target: Target | null }
  | { kind: "unreachable"; target: Target | null }
  | { kind: "stuck"; position: Point; recovery: Recovery }
  | { kind: "blocked"; by: UnitId }
  | { kind: "linkEntered"; link: LinkId }
  | { kind: "linkLeft"; link: LinkId }
  /** `command` is what {@link Horde.order} gave. */
  | { kind: "taskEnded"; tag: number; command: number; task: Task; ending: "done" | "targetGone" | "noWay" | "replaced" | "died" }
);

/** These need `combatEvents` in the config. */
export type CombatEvent = { tag: number } & (
  | { kind: "died"; unit: UnitId; profile: ProfileId; position: Point }
  | { kind: "fell"; structure: StructureId; bounds: Bounds }
  /** It saw no enemy, and now sees one. */
  | { kind: "enemySighted"; unit: UnitId; enemy: Target }
  /** It saw enemies, and now sees none. */
  | { kind: "enemyLost"; unit: UnitId; enemy: Target }
  /** `seconds` is how long the blow has to go. */
  | { kind: "blowBegun"; unit: UnitId; target: Target; seconds: number }
);

/** A part of the world. A unit is in it if any of its body is. */
export type Area =
  | { kind: "circle"; centre: Point; radius: number }
  /** By any two opposite corners. */
  | { kind: "rectangle"; from: Point; to: Point }
  /** `halfAngle` is in radians. */
  | { kind: "cone"; apex: Point; direction: Point; halfAngle: number; range: number };

/** The units that a question is about. A key that is left out rules out none. */
export interface Filter { factions?: readonly number[]; layers?: Layers; except?: UnitId }

/** What a ray meets first. `target` is `null` for rock and the edge of the map. */
export interface Hit { target: Target | null; position: Point; distance: number }

/** "How would such a unit get there from here?", with no one else on the map. */
export interface Question {
  profile: ProfileId;
  /** The top left of the unit's square. */
  from: Cell;
  goal?: Goal;
  /** How many strike together, as far as there is room. Default: 1. */
  crew?: number;
}

/** One part of a plan. `cell` is where a walk or a link ends, or what a break strikes. */
export type Leg = { cell: Cell; seconds: number } & (
  | { action: "walk" | "wait" }
  | { action: "break"; structure: StructureId; crew: number; capacity: number }
  | { action: "link"; link: LinkId }
);

/** A way to the goal. */
export interface Plan {
  /** The seconds until the prize is in reach: the sum of the legs. */
  eta: number;
  legs: Leg[];
  /** Every square that the body stands on. */
  cells: Cell[];
  prize: Target | Spot;
  /** What queues, towers' fire and ways that get shut weigh against it. It is not in `eta`. */
  tollSeconds: number;
  /** Whether it breaks nothing. */
  isOpen: boolean;
}

/** What decided between a plan and its rivals. */
export type Rule =
  | "noWay" | "onlyWay" | "quickest" | "reluctance" | "queue" | "caution" | "grudge" | "spread" | "raid" | "hysteresis" | "setback" | "atHand";

/** A place that has not kept a plan's promise. */
export interface Setback {
  cause: "repaired" | "rebuilt" | "neighbours" | "shut" | "juggled" | "eluded";
  place: Bounds;
  structure: StructureId | null;
  /** What it adds to a way through the place. It is negative where it makes a break cheaper. */
  seconds: number;
  /** As a clause. */
  text: string;
  /** The same without a subject, to follow your own name for the place. */
  predicate: string;
  /** If repaired: the health that comes back each second, and what the crew deals. */
  regain?: number;
  dps?: number;
  /** If rebuilt or shut: how often. */
  times?: number;
}

/** A plan, the plans that it beat, and why. */
export interface Explanation {
  plan: Plan | null;
  /** The open way and up to three other fronts, quickest first. */
  rivals: Plan[];
  rule: Rule;
  setbacks: Setback[];
  /** The rule and the setbacks, in words. */
  text: string;
}

/** What building a structure would change. A way is open if it breaks nothing. */
export interface Preview { before: Plan | null; after: Plan | null; openBefore: boolean; openAfter: boolean }

/** Why a unit is doing what it does. */
export interface Reasons {
  order: Order;
  motive: Motive;
  task: Task | null;
  /** The enemy that it has picked, and the figures that it went by. */
  choice: { target: Target; dps: number; health: number; isPressing: boolean; seconds: number; through: StructureId | null; appeal: number; isPreferred: boolean } | null;
  /** What it has spent on chases that brought nothing, if it has given up chasing for that. */
  wastedChaseSeconds: number | null;
  recovery: Recovery | null;
  makingWayFor: UnitId | null;
  /** `null` if it is commanded, or its field is not ready. */
  explanation: Explanation | null;
  /** All of it, in words. */
  text: string;
}

/** A stretch of wall under attack, or a core. */
export interface Front {
  structures: StructureId[];
  bounds: Bounds;
  /** How many are assigned to it, and how many can strike at once. */
  crew: number;
  capacity: number;
  dps: number;
  /** When its first piece will fall. */
  secondsLeft: number;
}

/** Running totals of work, the same on every machine. */
export type Counters = Record<
  | "thinks" | "orders" | "strikes" | "stuck" | "holdups" | "bodiesMoved" | "pairsTested" | "cellsSettled"
  | "fieldRepairs" | "fieldRebuilds" | "routeRequests" | "routeCacheHits" | "routeNodes",
  number
>;

/** What a save holds. */
export interface Loaded {
  horde: Horde;
  /** The bytes that you saved with it. */
  host: Uint8Array;
  /** Whether it goes on bit for bit. If not, its fields and routes are worked out anew. */
  isExact: boolean;
}

export interface HordeClass {
  /** A horde of no units, on this map. */
  new (map: MapOptions, config?: ConfigOptions): Horde;
  /** Opens a save. One of this release goes on bit for bit. Any bytes are safe, a stranger's too. */
  load(bytes: Uint8Array): Loaded;
  /** Opens a save as another release would: the horde is built anew. Any bytes are safe. */
  loadDurable(bytes: Uint8Array): Loaded;
}

/** A map, what is built on it, and the units that march, break and fight across it. */
export interface Horde {
  /** Lets `seconds` pass, and replaces the strikes and events. */
  step(seconds: number): void;
  /** The blows of the last step. The next call overwrites the columns. */
  strikes(): Strikes;
  /** What support units offered in the last step. The next call overwrites the columns. */
  aids(): Aids;
  /** The events of the last step, or only those of some kinds. */
  events<Kind extends HordeEvent["kind"]>(kinds?: readonly Kind[]): (HordeEvent & { kind: Kind })[];
  /** The seconds that have been stepped through. */
  time(): number;

  unitCount(): number;
  /**
   * Every unit's id. This and the six columns below list the units in one order, which changes with
   * each step, spawn and despawn. Each is a view of an array that the next call of the same method
   * overwrites: `slice()` it to keep it.
   */
  ids(): BigUint64Array;
  /** x and y for each unit. See {@link Horde.ids}. */
  positions(): Float32Array;
  /** x and y for each unit. See {@link Horde.ids}. */
  velocities(): Float32Array;
  /** x and y of a unit vector for each. See {@link Horde.ids}. */
  facings(): Float32Array;
  /** See {@link Horde.ids}. */
  healths(): Float32Array;
  /** The {@link indexOf} each unit's profile. See {@link Horde.ids}. */
  profileIndices(): Uint16Array;
  /** What each unit is doing, as the bits of {@link State}. See {@link Horde.ids}. */
  states(): Uint8Array;

  /** Builds a structure. Units that stand there are moved aside at the next step. */
  addStructure(structure: Structure): StructureId;
  /** Builds a core, which the faction's enemies make for. Its health is infinite until it is set. */
  addCore(cells: readonly Cell[], faction: number): StructureId;
  removeStructure(id: StructureId): void;
  /** Opens a structure to all, or shuts it to all but those that it is a door for. */
  setOpen(id: StructureId, open: boolean): void;
  setMaterial(id: StructureId, material: number): void;
  /** With a `dps` of 0 it is no tower any more. */
  setTower(id: StructureId, range: number, dps: number): void;
  setTowerTargets(id: StructureId, targets: Layers): void;
  setOwner(id: StructureId, owner: number | null): void;
  setRegeneration(id: StructureId, perSecond: number): void;
  setStructureTag(id: StructureId, tag: number): void;
  setRock(cell: Cell, rock: boolean): void;
  /** Makes a cell take this many times as long to cross. */
  setTerrain(cell: Cell, terrain: number): void;
  /** Says what a cell is made of, from 0 to 15. `Infinity` keeps off all who have no terrain of their own for it. */
  setGround(cell: Cell, ground: number, terrain: number): void;
  addLink(link: Link): LinkId;
  removeLink(id: LinkId): void;
  setHostile(one: number, other: number, hostile: boolean): void;
  /** Adds a target that you move, such as the player. */
  addQuarry(position: Point, radius: number, faction: number): QuarryId;
  moveQuarry(id: QuarryId, position: Point): void;
  removeQuarry(id: QuarryId): void;
  /** The health that was last set. */
  health(target: Target): number;
  /** Records damage or repair. At 0 or less the target is gone at the start of the next step. */
  setHealth(target: Target, health: number): void;
  /** Takes each damage off its target's health, in order. The columns of {@link Horde.strikes} fit, as they are or after your own rules. */
  applyDamage(targets: BigUint64Array, damages: Float32Array): void;

  /** Gives the number for a profile's `locomotion`. */
  addLocomotion(locomotion: Locomotion): number;
  addProfile(profile?: Partial<Profile>): ProfileId;
  /** Changes the given figures, for the units on the map and those to come. */
  changeProfile(id: ProfileId, changes: Partial<Profile>): void;
  profile(id: ProfileId): Profile;
  /** Adds a unit. One spawned in a wall goes to the nearest open ground. */
  spawn(profile: ProfileId, position: Point, goal?: Goal): UnitId;
  /** Adds a unit that waits there until it sees an enemy or hears a noise. */
  spawnWaiting(profile: ProfileId, position: Point): UnitId;
  despawn(unit: UnitId): void;
  setProfile(unit: UnitId, profile: ProfileId): void;
  /** Puts a unit on another side, and gives the profile that it now has. */
  setFaction(unit: UnitId, faction: number): ProfileId;
  /** Says where a unit really is. A position in a wall becomes the nearest open ground. */
  setPosition(unit: UnitId, position: Point): void;
  /** The same for many, with x and y for each. */
  setPositions(units: BigUint64Array, positions: Float32Array): void;
  /** Puts down a unit that is on a link. */
  leaveLink(unit: UnitId, position: Point): void;
  /** Walls stop it. */
  knockBack(unit: UnitId, by: Point): void;
  /** It walks at this multiple of its speed. */
  setHaste(unit: UnitId, multiple: number): void;
  /** Its strikes are worth this multiple. */
  setPower(unit: UnitId, multiple: number): void;
  setTag(unit: UnitId, tag: number): void;

  /** Gives units a task, and returns a number that its `taskEnded` events carry. One that has just died is passed over. */
  order(units: readonly UnitId[] | BigUint64Array, task: Task, options?: TaskOptions): number;
  /** Draws the waiting units within `radius`. */
  makeNoise(position: Point, radius: number): void;
  setStance(unit: UnitId, stance: Stance): void;
  /** Sets how much the units of some factions want it dead. At 0 none picks it (stealth), and above 1 it taunts. */
  setAppeal(target: Target, to: readonly number[], appeal: number): void;
  /** The kinds of enemy that a profile's units take first. */
  setPreferences(profile: ProfileId, preferred: readonly ProfileId[]): void;
  /** From now on it does only as it is told. `attackMove` hands it back to its own brain. */
  command(unit: UnitId, order: Order): void;
  /** Sends units to one place, where they spread out. */
  commandGroup(units: readonly UnitId[] | BigUint64Array, position: Point): void;
  /** Says what has hurt a unit, so that it can hit back. */
  reportHit(unit: UnitId, by: Target): void;

  map(): { width: number; height: number; origin: Point; cellSize: number };
  cell(cell: Cell): { rock: boolean; structure: StructureId | null; ground: number; terrain: number };
  /** `null` once it is gone. */
  structure(id: StructureId): Standing | null;
  /** Cores too. */
  structures(): Standing[];
  links(): (Required<Link> & { id: LinkId })[];
  quarries(): { id: QuarryId; position: Point; radius: number; faction: number }[];
  isHostile(one: number, other: number): boolean;
  /** The factions that it is at war with. */
  enemiesOf(faction: number): number[];
  unitsIn(area: Area, filter?: Filter): BigUint64Array;
  nearestUnit(position: Point, radius: number, filter?: Filter): UnitId | null;
  /** The nearest enemy in a tower's range that it can strike. */
  towerTarget(tower: StructureId): UnitId | null;
  castRay(from: Point, to: Point, filter?: Filter): Hit | null;
  /** Whether neither rock nor a high structure lies between. */
  sees(from: Point, to: Point): boolean;
  /** `null` once it is gone. */
  unit(id: UnitId): Unit | null;
  /** Its order, its plan and the plan's rivals. This searches the whole map, so it is not for every frame. */
  why(unit: UnitId): Reasons;
  /** Its plan alone, which is cheap. */
  planOf(unit: UnitId): Plan | null;
  /** The gates ahead of it, measured in cells, if it is on a route. `room` is to the left and the right. */
  routeOf(unit: UnitId): { centre: Point; direction: Point; room: readonly [number, number] }[];
  /** The best plan, or `null` if there is no way even by breaking. */
  plan(question: Question): Plan | null;
  /** The same, with its rivals. */
  explain(question: Question): Explanation;
  /** What would change if the structure were built. Nothing is. */
  preview(question: Question, structure: Structure): Preview;
  fronts(): Front[];
  /** The places to stand round each core and building that has been set upon. */
  slots(): { structure: StructureId; position: Point; isTaken: boolean }[];
  /** The flow field of a profile's units, in an area or on the whole map. It is empty while there are none. */
  arrows(profile: ProfileId, area?: Bounds): { count: number; cells: Int32Array; headings: Float32Array; seconds: Float32Array };
  /** The cells where units queue, and the seconds that this adds to each. */
  queues(area?: Bounds): { count: number; cells: Int32Array; seconds: Float32Array };
  config(): Config;
  counters(): Counters;

  /** Equal in two copies of a game for as long as they agree, in any engine and on any machine. */
  stateHash(): bigint;
  /** The whole state, and any bytes of your own. */
  save(host?: Uint8Array): Uint8Array;
  /** A copy that goes on alone, for rollback or for trying several edits at once. */
  clone(): Horde;
  /** Gives its memory back now, without waiting for the garbage collector. It cannot be used again. */
  free(): void;
}
