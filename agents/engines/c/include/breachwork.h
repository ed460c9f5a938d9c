/* Written by `cargo xtask abi` from agents/engines/c/src/api. Do not edit. */

/** Enemy AI for base-defence, RTS and tower-defence games.
 *
 *  Errors. A call returns a BwStatus. If that is not BW_OK, it has changed nothing, and
 *  `bw_last_error` says why. NaN is always refused.
 *
 *  Ids are 64-bit numbers that are never given out twice, and stay the same through a save. 0 is none.
 *
 *  Places. A BwCell counts from the top left of the map. Positions and lengths are in world units.
 *
 *  Structs that begin with `size` may grow at their ends in later releases. Fill one with its
 *  `_default` function before you change it, and give `sizeof` wherever a call asks for a size.
 *  Enums may gain values too.
 *
 *  Lists are written into a buffer of yours, and `count` says how many there are. If they do not fit,
 *  none is written. A null buffer with a capacity of 0 asks for the count alone. Text is written
 *  likewise, and its count includes the 0 that ends it.
 *
 *  Threads. Any call may run on any thread. Calls that take a `const` object may run at the same
 *  time; one that does not needs the object to itself. A call that breaks this rule gets
 *  BW_BUSY, and never waits. Free an object only when no call is using it. */

#ifndef BREACHWORK_H
#define BREACHWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The release that this header is of. */
#define BW_VERSION "0.2.0"

/** For a unit or a structure, a small number that no other has now, for side tables. */
#define BW_INDEX(id) ((uint32_t)((id) & 0x0FFFFFFFU))

/** Whether a target is a unit. */
#define BW_IS_UNIT(id) ((id) >> 60U == 1U)

/** Whether it is a structure or a core. */
#define BW_IS_STRUCTURE(id) ((id) >> 60U == 2U)

/** Whether it is a quarry. */
#define BW_IS_QUARRY(id) ((id) >> 60U == 3U)

/** How a call went. One that fails has changed nothing, and has left a message. */
typedef uint32_t BwStatus;
enum {
    /** It was done. */
    BW_OK = 0,
    /** A pointer is null or misaligned. */
    BW_BAD_POINTER = 1,
    /** The size of a struct was not set, or is that of a later release. */
    BW_BAD_SIZE = 2,
    /** The buffer is too short. The count says how long it must be. */
    BW_SHORT_BUFFER = 3,
    /** Text is not UTF-8. */
    BW_NOT_UTF8 = 4,
    /** A number is not an id of the kind that is wanted. */
    BW_WRONG_ID = 5,
    /** What an id named is gone, or is not of this horde. */
    BW_STALE_ID = 6,
    /** A value is NaN, or outside its range. */
    BW_BAD_VALUE = 7,
    /** A cell or a position is not on the map. */
    BW_OFF_MAP = 8,
    /** Rock or a structure is in the way, or there is no room. */
    BW_BLOCKED = 9,
    /** There are as many units, profiles, classes, links, locomotions or queued tasks as there can be. */
    BW_OVER_LIMIT = 10,
    /** It makes no sense for this target, such as opening a core. */
    BW_REFUSED = 11,
    /** The bytes are not a save, or are damaged, or are of a later release. */
    BW_BAD_SAVE = 12,
    /** Another thread is in a call on the same object, and one of the two calls changes it. */
    BW_BUSY = 13,
    /** The library has a bug. An object that was being changed is of no more use but to be freed. */
    BW_PANIC = 14
};

/** Names a unit. */
typedef uint64_t BwUnitId;

/** Names a structure or a core. */
typedef uint64_t BwStructureId;

/** Names a quarry, which is a target that the game moves. */
typedef uint64_t BwQuarryId;

/** Names a link. */
typedef uint64_t BwLinkId;

/** Names a kind of unit. */
typedef uint64_t BwProfileId;

/** The id of a unit, a structure or a quarry. */
typedef uint64_t BwTarget;

/** The id of a core or a quarry, or 0 for the hostile core that a unit reaches soonest.
 *  bw_goal_from_aim makes the other kinds. */
typedef uint64_t BwGoal;

/** The faction of a default profile. There are 32, and at first each is at war with all the others. */
#define BW_ATTACKERS 0U

/** Another faction. */
#define BW_DEFENDERS 1U

/** In the place of a faction, the owner of what has none. */
#define BW_NOBODY 0xFFFFFFFFU

/** The material of a default structure. There are 16. */
#define BW_MATERIAL_STONE 0U

/** The material of every core. */
#define BW_MATERIAL_CORE 1U

/** Which units something can strike, or a question is about. */
typedef uint32_t BwLayers;
enum {
    /** All of them. */
    BW_LAYERS_BOTH = 0,
    /** Those that do not fly. */
    BW_LAYERS_GROUND = 1,
    /** Those that do. */
    BW_LAYERS_AIR = 2,
    /** None of them. */
    BW_LAYERS_NEITHER = 3
};

/** A map, what is built on it, and the units that march, break and fight across it. */
typedef struct BwHorde BwHorde;

/** When a body may step diagonally. */
typedef uint32_t BwCorners;
enum {
    /** Both of the straight steps beside it must be open, so no corner is cut. */
    BW_CORNERS_BOTH_SIDES_OPEN = 0,
    /** One of them is enough. */
    BW_CORNERS_ONE_SIDE_OPEN = 1
};

/** Who moves the bodies. */
typedef uint32_t BwMovement;
enum {
    /** The horde does, keeping them apart and out of walls. */
    BW_MOVEMENT_HORDE = 0,
    /** The game's physics does. It reads bw_velocities after each step, and calls bw_set_positions
     *  before the next. It carries units over links too, and ends each crossing with bw_leave_link. */
    BW_MOVEMENT_HOST = 1
};

/** What sort of thing plans lead to. */
typedef uint32_t BwGoalKind;
enum {
    /** The hostile core that a unit reaches soonest. */
    BW_GOAL_ANY_CORE = 0,
    /** The target, which is a core. */
    BW_GOAL_CORE = 1,
    /** The target, which is a quarry. */
    BW_GOAL_QUARRY = 2,
    /** The target, which is a structure or a core, and nothing else, whoever owns it. */
    BW_GOAL_STRUCTURE = 3,
    /** Standing on the cell or beside it. */
    BW_GOAL_PLACE = 4,
    /** Being able to strike whoever stands on the cell. */
    BW_GOAL_IN_REACH_OF = 5
};

/** What a unit is to do. */
typedef uint32_t BwOrderKind;
enum {
    /** Nothing. */
    BW_ORDER_IDLE = 0,
    /** Walk to the position, and break nothing. */
    BW_ORDER_MOVE = 1,
    /** Stand. */
    BW_ORDER_HOLD = 2,
    /** March on the target, which is a goal, fighting and breaking as its own plan says. */
    BW_ORDER_ATTACK_MOVE = 3,
    /** Get in reach of the target, and strike it. */
    BW_ORDER_ATTACK = 4,
    /** The same, for a structure that is merely in the way. */
    BW_ORDER_BREAK_BLOCKER = 5,
    /** Keep near the target, a unit. */
    BW_ORDER_FOLLOW = 6,
    /** Get in reach of the target, a unit, and give it aid until it is whole. */
    BW_ORDER_AID = 7
};

/** Why a unit stands. */
typedef uint32_t BwHoldReason;
enum {
    /** The game said so. */
    BW_HOLD_REASON_COMMANDED = 0,
    /** Its field is still being worked out. */
    BW_HOLD_REASON_PLANNING = 1,
    /** There is no way, even by breaking. */
    BW_HOLD_REASON_NO_WAY = 2
};

/** How blows travel. */
typedef uint32_t BwFire;
enum {
    /** Along a clear line. */
    BW_FIRE_DIRECT = 0,
    /** Over walls and rock. */
    BW_FIRE_INDIRECT = 1
};

/** How readily a unit starts a fight. An attack that it is told to make is carried out in any stance. */
typedef uint32_t BwStance;
enum {
    /** It attacks the enemies that it sees, and chases them as far as its leash. */
    BW_STANCE_AGGRESSIVE = 0,
    /** It strikes those in reach, and never takes a step for one. */
    BW_STANCE_HOLD_GROUND = 1,
    /** It picks no fight. It still breaks what is in its way. */
    BW_STANCE_HOLD_FIRE = 2
};

/** What a unit or a group is told to do. */
typedef uint32_t BwTaskKind;
enum {
    /** It has no task. This cannot be given. */
    BW_TASK_NONE = 0,
    /** Go to the position. It fights nothing, and breaks nothing. */
    BW_TASK_MOVE = 1,
    /** Go there, fighting what it meets, and breaking through where that is quicker than going round. */
    BW_TASK_ATTACK_MOVE = 2,
    /** Attack-move there and back again, until it has another task. */
    BW_TASK_PATROL = 3,
    /** Strike the target until it is gone, and fight nothing else. */
    BW_TASK_ATTACK = 4,
    /** Keep near the target, a unit, and fight nothing. */
    BW_TASK_FOLLOW = 5,
    /** Keep near the target, a unit, and fight what comes in sight. */
    BW_TASK_GUARD = 6,
    /** Attack-move to the position, and come back there after each fight. */
    BW_TASK_GUARD_PLACE = 7,
    /** Stand fast, and strike what is in reach. */
    BW_TASK_HOLD = 8,
    /** Wait here, defend itself, and go to any noise that it hears. */
    BW_TASK_WAIT = 9,
    /** The same, strolling about within the distance. */
    BW_TASK_WANDER = 10,
    /** Go back to what it did before its first task. */
    BW_TASK_RELEASE = 11
};

/** The shape that a group marches in, at the pace of its slowest and with its melee units in front. */
typedef uint32_t BwFormation;
enum {
    /** Each goes at its own speed. */
    BW_FORMATION_NONE = 0,
    /** Abreast, with up to 40 in a rank. */
    BW_FORMATION_LINE = 1,
    /** About four times as deep as it is wide. */
    BW_FORMATION_COLUMN = 2,
    /** One in front, and one more in each rank. */
    BW_FORMATION_WEDGE = 3,
    /** As wide as it is deep. */
    BW_FORMATION_BOX = 4
};

/** Why a unit's task has ended. */
typedef uint32_t BwEnding;
enum {
    /** It has got there or, for a task with no end of its own, has gone on to the next in its queue. */
    BW_ENDING_DONE = 0,
    /** What it was to attack, follow or guard is gone. */
    BW_ENDING_TARGET_GONE = 1,
    /** There is no way. If it was sent to a position, it has got as near as it could. */
    BW_ENDING_NO_WAY = 2,
    /** It has been told to do something else. */
    BW_ENDING_REPLACED = 3,
    /** It has died or been despawned. */
    BW_ENDING_DIED = 4
};

/** What came of a unit's order in the last step. */
typedef uint32_t BwFeedback;
enum {
    /** Nothing of note. */
    BW_FEEDBACK_NONE = 0,
    /** It has walked as far as it was told to, or as far as the plan is clear. */
    BW_FEEDBACK_ARRIVED = 1,
    /** The crowd holds it up, beside a wall. */
    BW_FEEDBACK_HELD_UP = 2,
    /** Its target has fallen, died or been removed. */
    BW_FEEDBACK_TARGET_GONE = 3,
    /** There is no route to its target or destination, or none within its leash. */
    BW_FEEDBACK_UNREACHABLE_TARGET = 4,
    /** Its plan no longer leads anywhere from here. */
    BW_FEEDBACK_STRATEGIC_PLAN_INVALID = 5
};

/** Where a unit's order came from. */
typedef uint32_t BwMotive;
enum {
    /** Its plan calls for it, or it has none. */
    BW_MOTIVE_PLAN = 0,
    /** The game gave it. */
    BW_MOTIVE_COMMANDED = 1,
    /** An enemy is in sight, or has just slipped out of sight. */
    BW_MOTIVE_ENEMY = 2,
    /** It is hitting back at what hurt it. */
    BW_MOTIVE_HITTING_BACK = 3,
    /** The crowd holds it up beside a structure. */
    BW_MOTIVE_IDLE_HANDS = 4,
    /** Its task calls for it. */
    BW_MOTIVE_TASK = 5,
    /** It has heard a noise, or a friend's alarm. */
    BW_MOTIVE_NOISE = 6,
    /** It has no task, and keeps its place. */
    BW_MOTIVE_WAITING = 7,
    /** A friend is hurt. */
    BW_MOTIVE_AID = 8
};

/** What a stuck unit tries, in the order in which it tries them. */
typedef uint32_t BwRecovery;
enum {
    /** It is not stuck. */
    BW_RECOVERY_NONE = 0,
    /** Going back to the middle of its way. */
    BW_RECOVERY_CENTRE_LANE = 1,
    /** Stepping aside. */
    BW_RECOVERY_SIDESTEP = 2,
    /** Asking for its way afresh. */
    BW_RECOVERY_REPATH = 3,
    /** Having routes and fields avoid the spot. */
    BW_RECOVERY_AVOID_SPOT = 4,
    /** Taking a route that keeps off all rough ground and doors. */
    BW_RECOVERY_EASY_GROUND = 5,
    /** It has tried everything, and will start over unless the game moves it. */
    BW_RECOVERY_GIVE_UP = 6
};

/** What has happened. The kinds from BW_EVENT_DIED on need the `combat_events` of the BwConfig. */
typedef uint32_t BwEventKind;
enum {
    /** Nothing. */
    BW_EVENT_NONE = 0,
    /** It has a new order. */
    BW_EVENT_ORDER_CHANGED = 1,
    /** It is the first to set upon the target, a structure other than a core. */
    BW_EVENT_BREACH_BEGUN = 2,
    /** It has set upon the target, a core or its quarry, for the first time. With no target, it has
     *  come to the end of a move. */
    BW_EVENT_ARRIVED = 3,
    /** It is stuck at the position, and tries the recovery. */
    BW_EVENT_STUCK = 4,
    /** It has not got by the target, another unit, for three seconds. */
    BW_EVENT_BLOCKED = 5,
    /** It has gone onto the link. */
    BW_EVENT_LINK_ENTERED = 6,
    /** It has come off the link. */
    BW_EVENT_LINK_LEFT = 7,
    /** It has found no way to its goal or destination, or to the target. */
    BW_EVENT_UNREACHABLE = 8,
    /** A task of its has come to the ending, whether it had begun or was still in the queue. */
    BW_EVENT_TASK_ENDED = 9,
    /** It has run out of health at the position, and is off the map. Its id is stale. */
    BW_EVENT_DIED = 10,
    /** The target, a structure or a core, has run out of health and is off the map. There is no unit. */
    BW_EVENT_FELL = 11,
    /** It saw no enemy, and now sees the target. */
    BW_EVENT_ENEMY_SIGHTED = 12,
    /** It saw enemies, the target last, and now sees none. */
    BW_EVENT_ENEMY_LOST = 13,
    /** It has begun a blow at the target. One with no attack interval says so once for each target. */
    BW_EVENT_BLOW_BEGUN = 14
};

/** The answer to the last question that it was given to, and working memory for the next. Each
 *  thread that asks needs its own. */
typedef struct BwAnswer BwAnswer;

/** What decided between a plan and its rivals. */
typedef uint32_t BwRule;
enum {
    /** Nothing was explained. */
    BW_RULE_NONE = 0,
    /** There is no plan. */
    BW_RULE_NO_WAY = 1,
    /** There is no rival. */
    BW_RULE_ONLY_WAY = 2,
    /** No rival is quicker. */
    BW_RULE_QUICKEST = 3,
    /** A rival is quicker, but the profile weighs breaking at other than its true time. */
    BW_RULE_RELUCTANCE = 4,
    /** A rival is quicker on an empty map, but has longer queues. */
    BW_RULE_QUEUE = 5,
    /** A rival is quicker, but runs under more fire from towers. */
    BW_RULE_CAUTION = 6,
    /** A rival is quicker, but the player has caused delays here by building. */
    BW_RULE_GRUDGE = 7,
    /** A rival is quicker, but is left to another part of the wave. */
    BW_RULE_SPREAD = 8,
    /** A rival is quicker, but ends at a lesser prize. */
    BW_RULE_RAID = 9,
    /** A rival is quicker, but not by enough to change plans for. */
    BW_RULE_HYSTERESIS = 10,
    /** A rival would be quicker, but is repaired, rebuilt or shut. */
    BW_RULE_SETBACK = 11,
    /** A rival is quicker, but the unit is at this structure already. */
    BW_RULE_AT_HAND = 12
};

/** What a plan is to the question. */
typedef uint32_t BwRole;
enum {
    /** The one that is taken. */
    BW_ROLE_CHOSEN = 0,
    /** One that it beat. */
    BW_ROLE_RIVAL = 1,
    /** The one before a previewed structure is built. */
    BW_ROLE_BEFORE = 2,
    /** The one after. */
    BW_ROLE_AFTER = 3
};

/** What a leg is spent on. */
typedef uint32_t BwActionKind;
enum {
    /** Walking, or flying. */
    BW_ACTION_WALK = 0,
    /** Breaking the structure. */
    BW_ACTION_BREAK = 1,
    /** Waiting for the player to lift an unbreakable block. */
    BW_ACTION_WAIT = 2,
    /** Going over the link. */
    BW_ACTION_LINK = 3
};

/** What has been learnt of a place. */
typedef uint32_t BwCause;
enum {
    /** Health comes back, or blows do less than they should. */
    BW_CAUSE_REPAIRED = 0,
    /** It is put up again soon after it falls. */
    BW_CAUSE_REBUILT = 1,
    /** Several structures near it have been repaired or rebuilt. */
    BW_CAUSE_NEIGHBOURS = 2,
    /** It is shut before units get there. */
    BW_CAUSE_SHUT = 3,
    /** Ways near it have been shut, so breaking it counts for less. */
    BW_CAUSE_JUGGLED = 4,
    /** A quarry has slipped through near it, so breaking it counts for less. */
    BW_CAUSE_ELUDED = 5
};

/** A position or a direction. */
typedef struct BwVec2 {
    /** Along a row of the map. */
    float x;
    /** From row to row. */
    float y;
} BwVec2;

/** A square of the map. */
typedef struct BwCell {
    /** The column. */
    int32_t x;
    /** The row. */
    int32_t y;
} BwCell;

/** A rectangle of cells, with both corners in it. */
typedef struct BwBounds {
    /** The top left cell. */
    BwCell min;
    /** The bottom right cell. */
    BwCell max;
} BwBounds;

/** A BwGoal, taken apart. The fields that its kind does not use are 0. */
typedef struct BwAim {
    /** What is gone for. */
    BwTarget target;
    /** Where. */
    BwCell cell;
    /** What sort it is. */
    BwGoalKind kind;
} BwAim;

/** The storeys of a building, laid side by side on one map with rock between. Links join them. */
typedef struct BwFloors {
    /** How many. */
    uint32_t count;
    /** Of each, in cells. */
    uint32_t width;
    /** Likewise. */
    uint32_t height;
    /** The cells between them, at least 1. Make it more than any reach that must not pass between floors. */
    uint32_t gap;
} BwFloors;

/** A cell of one floor. */
typedef struct BwFloorCell {
    /** Which floor, from 0. */
    uint32_t floor;
    /** From that floor's top left. */
    BwCell cell;
} BwFloorCell;

/** What a unit is to do. The fields that its kind does not use are 0. */
typedef struct BwOrder {
    /** What sort it is. */
    BwOrderKind kind;
    /** Why it holds. */
    BwHoldReason reason;
    /** What it attacks, breaks, follows, aids or marches on. */
    BwTarget target;
    /** Where it moves to. */
    BwVec2 position;
} BwOrder;

/** Something to do, which a unit's brain turns into orders. The fields that its kind does not use are 0. */
typedef struct BwTask {
    /** What sort it is. */
    BwTaskKind kind;
    /** Where it goes. */
    BwVec2 position;
    /** How far it wanders, at most 256 cells. */
    float distance;
    /** What it attacks, follows or guards. */
    BwTarget target;
} BwTask;

/** The size of a map, and where it lies in the world. */
typedef struct BwMap {
    /** Its size in bytes. */
    uint32_t size;
    /** In cells, from 1 to 4,096. */
    uint32_t width;
    /** Likewise. */
    uint32_t height;
    /** The world position of its top left corner. */
    BwVec2 origin;
    /** The side of a cell, in world units. */
    float cell_size;
    /** When a body may step diagonally. */
    BwCorners corners;
} BwMap;

/** How a horde behaves. Peers in a lockstep game must agree on all of it. */
typedef struct BwConfig {
    /** Its size in bytes. */
    uint32_t size;
    /** Who moves the bodies. */
    BwMovement movement;
    /** How often each unit thinks again when nothing has prompted it to. */
    float rethink_seconds;
    /** The cells of field that one step may work on. With more, large maps take in changes sooner,
     *  and the slowest step is slower. */
    uint32_t field_budget_cells;
    /** A unit that the crowd keeps under this share of its speed is held up. */
    float held_up_share;
    /** How long a unit ignores a target that it could not reach. */
    float ignore_seconds;
    /** A longer step counts as this long. */
    float longest_step_seconds;
    /** Whether there are events for deaths, falls, enemies sighted and lost, and blows that begin. */
    bool combat_events;
    /** Whether a unit takes the nearest enemy first, and not the one most worth killing. */
    bool nearest_first;
    /** Whether a break is timed for the crew that is on it, or for the crowd that could be. */
    bool crews;
    /** Whether a unit that the crowd holds up strikes a structure beside it. */
    bool idle_hands;
    /** Whether steering works on four bodies at once. The results are the same either way. */
    bool simd;
    /** How often fields take in damage, crews and queues. Edits are taken in at once. */
    float refresh_seconds;
    /** A unit plans as one of a crowd when this many of its class are near. */
    uint32_t crowd_size;
    /** The seconds that a cell costs for each unit held up in it, which opens second breaches. */
    float queue_weight;
    /** How long a queue is remembered. */
    float queue_memory_seconds;
    /** The most that a queue adds to one cell. */
    float queue_cap_seconds;
    /** Scales all that is learnt from lost work and wasted walks. 0 turns learning off. */
    float grudge;
    /** How long what was learnt takes to fade to about a third. */
    float grudge_memory_seconds;
    /** Over how many fronts a crowd is spread. */
    uint32_t spread;
    /** A unit changes to a new plan only if that takes at most this share of the time. */
    float hysteresis_ratio;
    /** And only if it saves at least this much. */
    float hysteresis_margin_seconds;
    /** How far a flocking body looks for its flock, in its own radii. */
    float flock_range;
    /** The most parts that steering cuts a step into. */
    uint32_t max_substeps;
    /** The most searches for routes that end in one step. */
    uint32_t route_repaths;
    /** The most nodes that those searches expand in one step. */
    uint32_t route_nodes;
    /** The most routes that are kept to answer later requests. */
    uint32_t cached_routes;
    /** A unit is stuck when it has pushed without moving for this long, and has stalled too. */
    float stuck_pushing_seconds;
    /** Less than this share of its speed is not moving. */
    float stuck_moving_share;
    /** It has stalled when its closest approach was this long ago. */
    float stuck_stalled_seconds;
    /** Less than this share of its speed is no closer approach. It must be below the moving share. */
    float stuck_progress_share;
} BwConfig;

/** A ladder, stair, jump, drop, tunnel or portal: an off-mesh link. */
typedef struct BwLink {
    /** Its size in bytes. */
    uint32_t size;
    /** One end. */
    BwCell from;
    /** The other. */
    BwCell to;
    /** How long it takes, however fast a unit walks. */
    float seconds;
    /** Whether it leads only from the first end to the second. */
    bool one_way;
    /** Its sort, from 0 to 31 in the game's own numbering. A BwLocomotion says which it takes. */
    uint32_t kind;
    /** The widest unit that it takes, in cells. */
    uint32_t width;
    /** The least seconds between two units entering it. */
    float interval;
} BwLink;

/** What a cell is made of, and what is on it. */
typedef struct BwSquare {
    /** Its size in bytes. */
    uint32_t size;
    /** Its kind of ground, from 0 to 15. */
    uint32_t ground;
    /** How many times as long as plain floor it takes to cross. */
    float terrain;
    /** Whether it is rock. */
    bool is_rock;
    /** The structure on it, or 0. */
    BwStructureId structure;
} BwSquare;

/** A wall, door, tower or building that is to be built. */
typedef struct BwStructure {
    /** Its size in bytes. */
    uint32_t size;
    /** Infinity makes it unbreakable. */
    float health;
    /** The health that it regains each second, for plans to count on. The game does the healing. */
    float regeneration;
    /** From 0 to 15. A profile says how much it harms each. */
    uint32_t material;
    /** What it is for, from 0 to 31 in the game's own numbering. Raiders pick their targets by it. */
    uint32_t kind;
    /** A bit for each faction that it is a door for. */
    uint32_t doors;
    /** Whether shots and sight pass over it. */
    bool is_low;
    /** How far from its edge it shoots, if it is a tower. The game does the shooting. */
    float tower_range;
    /** The damage that it then does each second. */
    float tower_dps;
    /** The units that it can then strike. */
    BwLayers tower_targets;
    /** The faction whose enemies alone break it or fear its fire, or BW_NOBODY. */
    uint32_t owner;
    /** The game's own number. */
    uint64_t tag;
} BwStructure;

/** A structure or a core that stands. */
typedef struct BwStanding {
    /** Its size in bytes. */
    uint32_t size;
    /** What is left of its health. */
    float health;
    /** Its id. */
    BwStructureId id;
    /** The smallest rectangle round its cells. */
    BwBounds bounds;
    /** The health that it is said to regain each second. */
    float regeneration;
    /** What it is made of. */
    uint32_t material;
    /** What it is for. */
    uint32_t kind;
    /** A bit for each faction that it is a door for. */
    uint32_t doors;
    /** Whether shots and sight pass over it. */
    bool is_low;
    /** Whether it has been opened to all. */
    bool is_open;
    /** Whether it is a core. */
    bool is_core;
    /** Whose it is, or BW_NOBODY. */
    uint32_t owner;
    /** How far it shoots, or 0. */
    float tower_range;
    /** The damage that it does each second, or 0. */
    float tower_dps;
    /** The units that it can strike, if it is a tower. */
    BwLayers tower_targets;
    /** The game's own number. */
    uint64_t tag;
} BwStanding;

/** A target that the game moves, such as the player. */
typedef struct BwQuarry {
    /** Its size in bytes. */
    uint32_t size;
    /** Its centre. */
    BwVec2 position;
    /** Of its body. */
    float radius;
    /** Its side. */
    uint32_t faction;
    /** Its id. */
    BwQuarryId id;
} BwQuarry;

/** A kind of unit: all that its plans depend on. */
typedef struct BwProfile {
    /** Its size in bytes. */
    uint32_t size;
    /** World units a second, on plain floor. */
    float speed;
    /** Of its body, which is a disc. At most 8 cells. */
    float radius;
    /** Health taken from a target each second. */
    float dps;
    /** How far beyond its rim it strikes, at most 64 cells. Melee, at 0, reaches half a cell. */
    float range;
    /** How its blows travel. */
    BwFire fire;
    /** Scales break time when it chooses: 0 goes straight through, and infinity breaks only if there
     *  is no open way. */
    float reluctance;
    /** Whether it crosses walls, rock and all ground as if they were not there. */
    bool flying;
    /** The ground that it crosses and the links that it takes: 0, or a number from bw_add_locomotion. */
    uint32_t locomotion;
    /** Its side, from 0 to 31. */
    uint32_t faction;
    /** What multiplies its dps, for each material. At 0 it cannot break that material. */
    float damage[16];
    /** A bit for each kind of structure that it destroys before its goal. */
    uint32_t raids;
    /** The rank of each such kind, from 0 to 3. It goes for a higher only when it can reach none of a lower. */
    uint8_t raid_ranks[32];
    /** The seconds of detour that it takes to avoid one point of damage from towers. */
    float caution;
} BwProfile;

/** What a kind of unit does apart from planning. */
typedef struct BwBehaviour {
    /** Its size in bytes. */
    uint32_t size;
    /** The health that it spawns with. */
    float health;
    /** The seconds that a blow takes. At 0 a little lands in every step. */
    float attack_interval;
    /** How near an enemy must be to draw an attack: its aggro range. At most 64 cells. */
    float sight;
    /** Whether rock and high structures hide enemies from it. */
    bool line_of_sight;
    /** Whether it turns on whatever bw_report_hit says has hurt it. */
    bool hits_back;
    /** The longest that it will walk to get at an enemy. */
    float leash_seconds;
    /** How strongly it turns the way that its flock goes. 1 is as strong as its own wish. */
    float alignment;
    /** How strongly it turns toward the middle of its flock, on the same scale. */
    float cohesion;
    /** The units that it can strike. */
    BwLayers targets;
    /** How readily it starts a fight, unless bw_set_stance says otherwise. */
    BwStance stance;
    /** Whether it steps back from melee units between its shots: kiting. It needs an attack interval. */
    bool steps_back;
    /** Whether a noise or a friend's alarm draws it while it waits. */
    bool hears_noise;
    /** Whether it sets upon the enemy's own structures that it sees, once woken and on any fighting task. */
    bool pillages;
    /** It cannot strike what is nearer its rim than this, and backs off. */
    float min_range;
    /** The health that it gives a hurt friend each second, as bw_aids then lists. */
    float aid;
    /** When it is woken from waiting, it wakes the friends within this distance. At most 64 cells. */
    float alarm_range;
} BwBehaviour;

/** A way of getting about: a walker's, a swimmer's or a boat's. */
typedef struct BwLocomotion {
    /** Its size in bytes. */
    uint32_t size;
    /** Its terrain for each kind of ground. 0 leaves the cell's own, and infinity keeps it off. */
    float terrain[16];
    /** A bit for each kind of link that it takes. */
    uint32_t links;
} BwLocomotion;

/** A task, and how it is to be carried out. Only one with a position takes a formation or a facing. */
typedef struct BwCommand {
    /** Its size in bytes. */
    uint32_t size;
    /** The shape that the group keeps. */
    BwFormation formation;
    /** The direction that it faces when it gets there. With 0, 0 that is the way that it came. */
    BwVec2 facing;
    /** Whether it comes after the tasks that the units have, up to 256. If not, it takes their place. */
    bool is_queued;
    /** What is to be done. */
    BwTask task;
} BwCommand;

/** What a game needs to draw a unit. */
typedef struct BwUnit {
    /** Its size in bytes. */
    uint32_t size;
    /** The health that was last set. */
    float health;
    /** Its id. */
    BwUnitId id;
    /** Its kind. */
    BwProfileId profile;
    /** Its centre. */
    BwVec2 position;
    /** How it moved in the last step or, if the game moves the bodies, how it wants to move now. */
    BwVec2 velocity;
    /** A unit vector: the way that it means to walk, or toward what it strikes. */
    BwVec2 facing;
    /** The share of its speed that the crowd ahead allows it. */
    float pace;
    /** Whether it spent the last step striking. */
    bool is_striking;
    /** The cell that it then struck. */
    BwCell striking;
    /** The game's own number. */
    uint64_t tag;
} BwUnit;

/** What a unit is doing, and what it knows. */
typedef struct BwMind {
    /** Its size in bytes. */
    uint32_t size;
    /** Where its order came from. */
    BwMotive motive;
    /** What it is doing. */
    BwOrder order;
    /** What came of that in the last step. */
    BwFeedback feedback;
    /** Whether the game gives its orders, by bw_command. */
    bool is_commanded;
    /** Whether it has set its order aside to let a friend by. */
    bool is_making_way;
    /** Whether it has lost sight of an enemy. */
    bool has_last_seen;
    /** Where it last saw that enemy. */
    BwVec2 last_seen;
    /** For a commanded unit with an enemy in sight, how many of its faction it saw, itself included. */
    uint32_t friends_seen;
    /** And how many enemies. */
    uint32_t enemies_seen;
    /** The enemy that its own brain would attack, or 0. */
    BwTarget sighted;
    /** What its plans lead to. */
    BwGoal goal;
    /** How readily it starts a fight. */
    BwStance stance;
    /** Whether it waits or wanders, with no task. */
    bool is_waiting;
    /** Whether its task names a position. */
    bool has_place;
    /** What it then makes for or stays at: its slot in a formation, its place at the end, or its post. */
    BwVec2 place;
    /** The task that it is on. On its way to a noise, that is an attack-move. */
    BwTask task;
} BwMind;

/** A unit's way over a link, for animating it or carrying it over. */
typedef struct BwPassage {
    /** Its size in bytes. */
    uint32_t size;
    /** The share of the link's seconds that has passed. */
    float progress;
    /** Where it entered. */
    BwVec2 from;
    /** The far end. */
    BwVec2 to;
    /** Who. */
    BwUnitId unit;
    /** Which link. */
    BwLinkId link;
} BwPassage;

/** Something that a game may want to show or answer. The fields that its kind does not use are 0. */
typedef struct BwEvent {
    /** Its size in bytes. */
    uint32_t size;
    /** What has happened. */
    BwEventKind kind;
    /** To whom. */
    BwUnitId unit;
    /** The other party. */
    BwTarget target;
    /** The link that it entered or left. */
    BwLinkId link;
    /** Where it is stuck, or died. */
    BwVec2 position;
    /** What it tries, being stuck. */
    BwRecovery recovery;
    /** How long it is until the blow lands, if nothing interrupts it. */
    float seconds;
    /** Its new order. */
    BwOrder order;
    /** The task that has ended. */
    BwTask task;
    /** What bw_order gave for that task. */
    uint64_t command;
    /** Why it has ended. */
    BwEnding ending;
    /** The cells that what fell stood within. */
    BwBounds bounds;
    /** The kind of the unit that died. */
    BwProfileId profile;
    /** From BW_EVENT_TASK_ENDED on, the tag of the unit or of what fell. */
    uint64_t tag;
} BwEvent;

/** A blow. The horde deals no damage itself. */
typedef struct BwStrike {
    /** Its size in bytes. */
    uint32_t size;
    /** What the profile says that it is worth. */
    float damage;
    /** Where it landed. */
    BwCell cell;
    /** Who struck. */
    BwUnitId unit;
    /** What was struck. */
    BwTarget target;
} BwStrike;

/** Health that a support unit offers a friend. The game applies it, with bw_set_health. */
typedef struct BwAid {
    /** Its size in bytes. */
    uint32_t size;
    /** How much. It may be more than the friend lacks. */
    float health;
    /** Who gave it. */
    BwUnitId unit;
    /** Who it is for. */
    BwUnitId target;
} BwAid;

/** A way to a prize. */
typedef struct BwPlan {
    /** Its size in bytes. */
    uint32_t size;
    /** What it is to the question. */
    BwRole role;
    /** The seconds until the prize is in reach. */
    float eta;
    /** The seconds that queues, towers and the like weigh against it besides. */
    float toll_seconds;
    /** Whether it breaks nothing. */
    bool is_open;
    /** What it ends with striking, or 0 if its goal is a cell. */
    BwTarget prize;
} BwPlan;

/** One walk, link or break of a plan. The fields that its action does not use are 0. */
typedef struct BwLeg {
    /** Its size in bytes. */
    uint32_t size;
    /** What it is spent on. */
    BwActionKind action;
    /** Where a walk or a link ends, or the cell that a break strikes. */
    BwCell cell;
    /** Its time. */
    float seconds;
    /** How many are counted on to strike. */
    uint32_t crew;
    /** How many fit. */
    uint32_t capacity;
    /** What is broken. */
    BwStructureId structure;
    /** What is gone over. */
    BwLinkId link;
} BwLeg;

/** Something that weighs on a plan or its rivals. The fields that its cause does not use are 0. */
typedef struct BwSetback {
    /** Its size in bytes. */
    uint32_t size;
    /** What happens there. */
    BwCause cause;
    /** Where. */
    BwBounds place;
    /** What it adds to a way through the place. It is negative where it makes a break cheaper. */
    float seconds;
    /** How often it was rebuilt or shut. */
    uint32_t times;
    /** The health that comes back each second. */
    float regain;
    /** What the crew deals against that. */
    float dps;
    /** The structure that it bears on, or 0. */
    BwStructureId structure;
} BwSetback;

/** Structures that touch, and are under attack. */
typedef struct BwFront {
    /** Its size in bytes. */
    uint32_t size;
    /** The smallest rectangle round them. */
    BwBounds bounds;
    /** The units assigned to them. */
    uint32_t crew;
    /** How many can strike at once. */
    uint32_t capacity;
    /** The dps of those who fit. */
    float dps;
    /** When the first piece will fall. Infinite if none will. */
    float seconds_left;
} BwFront;

/** A place to stand at a core or a building. */
typedef struct BwSlot {
    /** Its size in bytes. */
    uint32_t size;
    /** Whether a unit holds it. */
    bool is_taken;
    /** Where it is. */
    BwVec2 position;
    /** What it is at. */
    BwStructureId structure;
} BwSlot;

/** What a flow field says at one cell. */
typedef struct BwArrow {
    /** Its size in bytes. */
    uint32_t size;
    /** Where. */
    BwCell cell;
    /** The unit vector that a unit there walks along. */
    BwVec2 heading;
    /** What the rest of the way weighs. */
    float cost_seconds;
} BwArrow;

/** The units that a query is about. */
typedef struct BwFilter {
    /** Its size in bytes. */
    uint32_t size;
    /** A bit for each of their sides. */
    uint32_t factions;
    /** Whether they fly. */
    BwLayers layers;
    /** One to leave out, such as the unit that asks, or 0. */
    BwUnitId excepted;
} BwFilter;

/** What a ray meets first. If that is nothing, every field is 0. */
typedef struct BwHit {
    /** Its size in bytes. */
    uint32_t size;
    /** Whether it meets anything. */
    bool is_hit;
    /** Where. */
    BwVec2 position;
    /** How far along the ray that is. */
    float distance;
    /** A unit or a structure, or 0 for rock and the edge of the map. */
    BwTarget target;
} BwHit;

/** Whose plan is asked for. No such unit need be on the map. */
typedef struct BwQuestion {
    /** Its size in bytes. */
    uint32_t size;
    /** How many go together, and strike together as far as there is room. */
    uint32_t crew;
    /** Where they stand. */
    BwCell from;
    /** Their kind. */
    BwProfileId profile;
    /** What they go for. */
    BwGoal goal;
} BwQuestion;

/** Why a unit is doing what it does. */
typedef struct BwReasons {
    /** Its size in bytes. */
    uint32_t size;
    /** Where its order came from. */
    BwMotive motive;
    /** What it is doing. */
    BwOrder order;
    /** The task that it is on, or will go back to after its fight. */
    BwTask task;
    /** What it last tried, if it is stuck. */
    BwRecovery recovery;
    /** The seconds that it has lost on chases, if it has given up chasing for that. Otherwise 0. */
    float wasted_chase_seconds;
    /** The enemy that it fights of its own accord, or 0. */
    BwTarget choice_target;
    /** What that enemy deals each second. */
    float choice_dps;
    /** The health that it had. */
    float choice_health;
    /** Whether it has just hurt the unit, or has it in range. */
    bool choice_is_pressing;
    /** Whether it is of a kind that the unit prefers. */
    bool choice_is_preferred;
    /** The appeal that the game has given it. */
    float choice_appeal;
    /** How long killing it takes: the walk, the breach and the blows. */
    float choice_seconds;
    /** What the unit breaks first to get at it, or 0. */
    BwStructureId choice_through;
    /** The friend that it is making way for, or 0. */
    BwUnitId making_way_for;
} BwReasons;

/** What building a structure would change. */
typedef struct BwPreview {
    /** Its size in bytes. */
    uint32_t size;
    /** Whether there is a way that breaks nothing now. */
    bool open_before;
    /** Whether there will still be one. */
    bool open_after;
    /** The seconds of the plan now. Infinite if there is no way even by breaking. */
    float eta_before;
    /** Likewise, once it is built. */
    float eta_after;
} BwPreview;

/** Why the last call that failed on this thread did, in UTF-8. It is never null, and stays until
 *  another call fails on this thread. */
const char *bw_last_error(void);

/** Frees it. Null is allowed. */
void bw_horde_free(BwHorde *horde);

/** Frees it. Null is allowed. */
void bw_answer_free(BwAnswer *answer);

/* ---- Making, saving and loading a horde. ---- */

/** The release of the library, which may be later than that of the header. */
BwStatus bw_version(char *buffer, size_t capacity, size_t *count);

/** A map at the origin, with cells one unit wide. Its width and height are still to be set. */
BwStatus bw_map_default(BwMap *result, size_t size);

/** A horde of no units, on open ground. */
BwStatus bw_horde_create(const BwMap *map, const BwConfig *config, BwHorde **result);

/** A horde on a map that is drawn in UTF-8, a line for each row. `#` is rock, and so is the end of a
 *  short row. The drawing gives the width and the height. */
BwStatus bw_horde_from_rows(const char *rows, size_t rows_count, const BwMap *map,
                            const BwConfig *config, BwHorde **result);

/** Opens a save. One of this release goes on bit for bit, and one of another is built anew. Any bytes
 *  are safe: work in progress that fails its checks is dropped, and the horde is built anew. */
BwStatus bw_horde_load(const uint8_t *bytes, size_t bytes_count, BwHorde **result);

/** Opens a save as another release would. Every value is checked, so any bytes are safe. */
BwStatus bw_horde_load_durable(const uint8_t *bytes, size_t bytes_count, BwHorde **result);

/** A copy that goes on as this one would, for rolling back or looking ahead. */
BwStatus bw_horde_clone(const BwHorde *horde, BwHorde **result);

/** The whole state, and any bytes of the game's own, under one checksum. Asking for the count costs as
 *  much as saving, so keep the buffer from one save to the next. */
BwStatus bw_save(const BwHorde *horde, const uint8_t *host, size_t host_count, uint8_t *buffer,
                 size_t capacity, size_t *count);

/** Whether these bytes begin as a save does. The first 8 are enough to tell. */
BwStatus bw_is_save(const uint8_t *bytes, size_t bytes_count, bool *result);

/** The game's own bytes, from the save that this horde was loaded from. */
BwStatus bw_host_bytes(const BwHorde *horde, uint8_t *buffer, size_t capacity, size_t *count);

/** False if it was built anew from a save, and so has the same things but does not go on bit for bit. */
BwStatus bw_is_exact(const BwHorde *horde, bool *result);

/** A number that tells whether two copies of a game agree. Within a release it is the same in every
 *  engine, on every target and on any number of threads. */
BwStatus bw_state_hash(const BwHorde *horde, uint64_t *result);

/** Its settings. */
BwStatus bw_config(const BwHorde *horde, BwConfig *result, size_t size);

/** The size of its map, and where that lies. */
BwStatus bw_map(const BwHorde *horde, BwMap *result, size_t size);

/** Lets a step use this many threads, which never changes a result. It starts at 1, after a load too.
 *  With more, the library starts a pool of threads that lasts as long as the process, and must then
 *  not be unloaded. */
BwStatus bw_set_threads(BwHorde *horde, uint32_t threads);

/* ---- The horde's settings. ---- */

/** The default settings. */
BwStatus bw_config_default(BwConfig *result, size_t size);

/* ---- Goals other than a core or a quarry. ---- */

/** The goal that has these parts. */
BwStatus bw_goal_from_aim(BwAim aim, BwGoal *result);

/** The parts of a goal. */
BwStatus bw_aim_of_goal(BwGoal goal, BwAim *result);

/* ---- Links. ---- */

/** A link that takes a second either way. Its ends are still to be set. */
BwStatus bw_link_default(BwLink *result, size_t size);

/** Adds a link. */
BwStatus bw_add_link(BwHorde *horde, const BwLink *link, BwLinkId *result);

/** Takes a link away. Those who are on it go on to its far end. */
BwStatus bw_remove_link(BwHorde *horde, BwLinkId link);

/** A link, as it was added. */
BwStatus bw_link(const BwHorde *horde, BwLinkId link, BwLink *result, size_t size);

/** The id of every link. */
BwStatus bw_links(const BwHorde *horde, BwLinkId *buffer, size_t capacity, size_t *count);

/** Puts down a unit that is on a link, at a position or on the open ground nearest to that. */
BwStatus bw_leave_link(BwHorde *horde, BwUnitId unit, BwVec2 position);

/* ---- Rock, ground and floors. ---- */

/** Turns a cell to rock, or back to open ground. */
BwStatus bw_set_rock(BwHorde *horde, BwCell cell, bool rock);

/** Makes a cell take `terrain` times as long to cross as plain floor. */
BwStatus bw_set_terrain(BwHorde *horde, BwCell cell, float terrain);

/** Says which of the 16 kinds of ground a cell is, and its terrain for units that have none of their
 *  own for that ground. Infinity keeps those off it. */
BwStatus bw_set_ground(BwHorde *horde, BwCell cell, uint32_t ground, float terrain);

/** What a cell is made of, and what is on it. */
BwStatus bw_square(const BwHorde *horde, BwCell cell, BwSquare *result, size_t size);

/** The cell that a position is in. It may be off the map. */
BwStatus bw_cell_at(const BwHorde *horde, BwVec2 position, BwCell *result);

/** The position of a cell's middle. */
BwStatus bw_cell_centre(const BwHorde *horde, BwCell cell, BwVec2 *result);

/** Whether neither rock nor a high structure lies between two positions. */
BwStatus bw_sees(const BwHorde *horde, BwVec2 from, BwVec2 to, bool *result);

/** A horde on a map of floors, which give the width and the height. */
BwStatus bw_horde_from_floors(BwFloors floors, const BwMap *map, const BwConfig *config,
                              BwHorde **result);

/** The map's cell for a cell of a floor. */
BwStatus bw_floors_cell(BwFloors floors, BwFloorCell place, BwCell *result);

/** The floor that a cell of the map is on, and the cell there. */
BwStatus bw_floors_locate(BwFloors floors, BwCell cell, BwFloorCell *result);

/* ---- Structures, cores and quarries. ---- */

/** A plain wall with a health of 100. */
BwStatus bw_structure_default(BwStructure *result, size_t size);

/** Builds a structure on these cells. Units that stand there are moved off at the next step. */
BwStatus bw_add_structure(BwHorde *horde, const BwStructure *structure, const BwCell *cells,
                          size_t cells_count, BwStructureId *result);

/** Builds a core, which the faction's enemies make for. Its health is infinite until it is set. */
BwStatus bw_add_core(BwHorde *horde, const BwCell *cells, size_t cells_count, uint32_t faction,
                     BwStructureId *result);

/** Takes a structure or a core off the map at once. */
BwStatus bw_remove_structure(BwHorde *horde, BwStructureId structure);

/** Opens a structure to every faction and to shots, or shuts it again. */
BwStatus bw_set_open(BwHorde *horde, BwStructureId structure, bool open);

/** Makes a structure of another material. Its health stays. */
BwStatus bw_set_material(BwHorde *horde, BwStructureId structure, uint32_t material);

/** Gives a structure another fire. With a `dps` of 0 it is no tower any more. */
BwStatus bw_set_tower(BwHorde *horde, BwStructureId structure, float range, float dps);

/** Says how much health a structure regains each second, for plans to count on. */
BwStatus bw_set_regeneration(BwHorde *horde, BwStructureId structure, float per_second);

/** Attaches a number of the game's own to a structure or a core. */
BwStatus bw_set_structure_tag(BwHorde *horde, BwStructureId structure, uint64_t tag);

/** A structure or a core, as it stands. */
BwStatus bw_structure(const BwHorde *horde, BwStructureId structure, BwStanding *result,
                      size_t size);

/** The cells of a structure or a core, in reading order. */
BwStatus bw_structure_cells(const BwHorde *horde, BwStructureId structure, BwCell *buffer,
                            size_t capacity, size_t *count);

/** Every structure and core. */
BwStatus bw_structures(const BwHorde *horde, BwStanding *buffer, size_t size, size_t capacity,
                       size_t *count);

/** Those whose bounds overlap an area, in no promised order. It costs by the area, not by the map. */
BwStatus bw_structures_in(const BwHorde *horde, BwBounds area, BwStanding *buffer, size_t size,
                          size_t capacity, size_t *count);

/** Every core. */
BwStatus bw_cores(const BwHorde *horde, BwStanding *buffer, size_t size, size_t capacity,
                  size_t *count);

/** Adds a target that the game moves. It can be a goal, and its enemies attack it on sight. */
BwStatus bw_add_quarry(BwHorde *horde, BwVec2 position, float radius, uint32_t faction,
                       BwQuarryId *result);

/** Says where a quarry is now. */
BwStatus bw_move_quarry(BwHorde *horde, BwQuarryId quarry, BwVec2 position);

/** Removes a quarry at once. */
BwStatus bw_remove_quarry(BwHorde *horde, BwQuarryId quarry);

/** Every quarry. */
BwStatus bw_quarries(const BwHorde *horde, BwQuarry *buffer, size_t size, size_t capacity,
                     size_t *count);

/* ---- What a unit is doing at this moment, and taking that over from its brain. ---- */

/** Gives a unit an order. From then on it does only as it is told, until BW_ORDER_ATTACK_MOVE
 *  hands it back to its own brain. For a player's orders, use bw_order. */
BwStatus bw_command(BwHorde *horde, BwUnitId unit, BwOrder order);

/** Sends units to one place. They share a field, and spread out over the ground there. */
BwStatus bw_command_group(BwHorde *horde, const BwUnitId *units, size_t units_count,
                          BwVec2 position);

/* ---- Kinds of unit, and their sides. ---- */

/** A melee attacker, sized for cells that are one unit wide. */
BwStatus bw_profile_default(BwProfile *result, size_t size);

/** The default behaviour, for cells that are one unit wide. */
BwStatus bw_behaviour_default(BwBehaviour *result, size_t size);

/** One that takes each cell at the cell's own terrain, and every kind of link. */
BwStatus bw_locomotion_default(BwLocomotion *result, size_t size);

/** The number by which a BwProfile names this locomotion. */
BwStatus bw_add_locomotion(BwHorde *horde, const BwLocomotion *locomotion, uint32_t *result);

/** Adds a kind of unit. */
BwStatus bw_add_profile(BwHorde *horde, const BwProfile *profile, const BwBehaviour *behaviour,
                        BwProfileId *result);

/** Gives a kind of unit other figures, for all that are on the map and all that are to come. */
BwStatus bw_change_profile(BwHorde *horde, BwProfileId id, const BwProfile *profile,
                           const BwBehaviour *behaviour);

/** A kind of unit, as it was added or last changed. */
BwStatus bw_profile(const BwHorde *horde, BwProfileId id, BwProfile *result, size_t size);

/** Its behaviour, likewise. */
BwStatus bw_behaviour(const BwHorde *horde, BwProfileId id, BwBehaviour *result, size_t size);

/** Sets two factions at war or at peace. */
BwStatus bw_set_hostile(BwHorde *horde, uint32_t one, uint32_t other, bool hostile);

/** Whether two factions are at war. */
BwStatus bw_is_hostile(const BwHorde *horde, uint32_t one, uint32_t other, bool *result);

/* ---- Units coming and going, and what the game does to them. ---- */

/** Adds a unit that goes for any core. One spawned in a wall goes to the nearest open ground. */
BwStatus bw_spawn(BwHorde *horde, BwProfileId profile, BwVec2 position, BwUnitId *result);

/** Adds a unit that goes for this goal. */
BwStatus bw_spawn_with_goal(BwHorde *horde, BwProfileId profile, BwVec2 position, BwGoal goal,
                            BwUnitId *result);

/** Takes a unit off the map at once. */
BwStatus bw_despawn(BwHorde *horde, BwUnitId unit);

/** Whether a unit, a structure or a quarry is still there. It is false for 0. */
BwStatus bw_exists(const BwHorde *horde, BwTarget target, bool *result);

/** Records damage or repair. At 0 or less the target is gone at the start of the next step, and its
 *  id holds until then. */
BwStatus bw_set_health(BwHorde *horde, BwTarget target, float health);

/** The health that was last set. That of a quarry is infinite until it is ended. */
BwStatus bw_health(const BwHorde *horde, BwTarget target, float *result);

/** Says where a unit really is. A position in a wall becomes the nearest open ground. */
BwStatus bw_set_position(BwHorde *horde, BwUnitId unit, BwVec2 position);

/** Does bw_set_position for many units, each with the position at its own index. One for which the
 *  whole map has no open ground stays where it is. */
BwStatus bw_set_positions(BwHorde *horde, const BwUnitId *units, size_t units_count,
                          const BwVec2 *positions, size_t positions_count);

/** Knocks a unit back by this much. Walls stop it. */
BwStatus bw_knock_back(BwHorde *horde, BwUnitId unit, BwVec2 by);

/** Has a unit walk at this multiple of its profile's speed, from 0 to 1,000. */
BwStatus bw_set_haste(BwHorde *horde, BwUnitId unit, float multiple);

/** Makes a unit's strikes worth this multiple of its profile's, from 0 to 1,000. */
BwStatus bw_set_power(BwHorde *horde, BwUnitId unit, float multiple);

/** Attaches a number of the game's own to a unit. It is part of the hash. */
BwStatus bw_set_tag(BwHorde *horde, BwUnitId unit, uint64_t tag);

/** Makes a unit one of another kind. Its id, tag, health and orders stay. */
BwStatus bw_set_profile(BwHorde *horde, BwUnitId unit, BwProfileId profile);

/** Puts a unit on another side, and gives the kind that it now is. */
BwStatus bw_set_faction(BwHorde *horde, BwUnitId unit, uint32_t faction, BwProfileId *result);

/** Says that a unit has been hurt by a tower, a unit or a quarry, so that it may hit back. */
BwStatus bw_report_hit(BwHorde *horde, BwUnitId unit, BwTarget by);

/* ---- The game's say in who strikes whom. ---- */

/** Gives one unit another stance than its kind's. */
BwStatus bw_set_stance(BwHorde *horde, BwUnitId unit, BwStance stance);

/** Says how much a target draws the factions whose bits are set. It starts at 1: more is a taunt, and
 *  0 is stealth. */
BwStatus bw_set_appeal(BwHorde *horde, BwTarget target, uint32_t factions, float appeal);

/** Has a kind of unit strike these kinds before others, and the first of them before the second. */
BwStatus bw_set_preferences(BwHorde *horde, BwProfileId profile, const BwProfileId *preferred,
                            size_t preferred_count);

/** Gives a structure to a faction, or to BW_NOBODY. Only its owner's enemies break it or fear its fire. */
BwStatus bw_set_owner(BwHorde *horde, BwStructureId structure, uint32_t owner);

/** Says which units a tower can strike. */
BwStatus bw_set_tower_targets(BwHorde *horde, BwStructureId tower, BwLayers targets);

/** A bit for each faction that this one is at war with. */
BwStatus bw_enemies_of(const BwHorde *horde, uint32_t faction, uint32_t *result);

/* ---- Telling units what to do, as a player does. ---- */

/** At once, and in no formation. Its task is still to be set. */
BwStatus bw_command_default(BwCommand *result, size_t size);

/** Gives a task to any number of units. It gives the number by which BW_EVENT_TASK_ENDED will name
 *  this call. With no task left, a unit waits where it is. */
BwStatus bw_order(BwHorde *horde, const BwUnitId *units, size_t units_count,
                  const BwCommand *command, uint64_t *result);

/** The same, with a formation of your own in the place of the command's: how far each unit is to the
 *  right of the group's position, and ahead of it. */
BwStatus bw_order_with_offsets(BwHorde *horde, const BwUnitId *units, size_t units_count,
                               const BwCommand *command, const BwVec2 *offsets,
                               size_t offsets_count, uint64_t *result);

/** The tasks that come after the one that a unit is on, in turn. */
BwStatus bw_queued_tasks(const BwHorde *horde, BwUnitId unit, BwTask *buffer, size_t capacity,
                         size_t *count);

/** Adds a unit that waits where it is. Those that nothing disturbs cost next to nothing. */
BwStatus bw_spawn_waiting(BwHorde *horde, BwProfileId profile, BwVec2 position, BwUnitId *result);

/** Draws the waiting units of every faction within `radius`. They attack-move there, and wait again. */
BwStatus bw_make_noise(BwHorde *horde, BwVec2 position, float radius);

/* ---- Reading units. The lists have one order, which changes from step to step. ---- */

/** How many units there are. */
BwStatus bw_unit_count(const BwHorde *horde, uint32_t *result);

/** Every unit. */
BwStatus bw_units(const BwHorde *horde, BwUnit *buffer, size_t size, size_t capacity,
                  size_t *count);

/** The id of every unit. */
BwStatus bw_unit_ids(const BwHorde *horde, BwUnitId *buffer, size_t capacity, size_t *count);

/** The position of every unit, in the order of bw_unit_ids. */
BwStatus bw_positions(const BwHorde *horde, BwVec2 *buffer, size_t capacity, size_t *count);

/** The velocity of every unit, in the order of bw_unit_ids. */
BwStatus bw_velocities(const BwHorde *horde, BwVec2 *buffer, size_t capacity, size_t *count);

/** One unit. */
BwStatus bw_unit(const BwHorde *horde, BwUnitId unit, BwUnit *result, size_t size);

/** What a unit is doing, and what it knows. */
BwStatus bw_mind(const BwHorde *horde, BwUnitId unit, BwMind *result, size_t size);

/** The way of every unit that is on a link. */
BwStatus bw_passages(const BwHorde *horde, BwPassage *buffer, size_t size, size_t capacity,
                     size_t *count);

/* ---- What has happened in a step. ---- */

/** What happened in the last step. */
BwStatus bw_events(const BwHorde *horde, BwEvent *buffer, size_t size, size_t capacity,
                   size_t *count);

/* ---- The step, and the blows and the aid that come out of it. ---- */

/** Lets `seconds` pass, and replaces the strikes, the aids and the events. With 0 nothing happens. */
BwStatus bw_step(BwHorde *horde, float seconds);

/** The seconds that have been stepped through. */
BwStatus bw_time(const BwHorde *horde, double *result);

/** The blows that landed in the last step. */
BwStatus bw_strikes(const BwHorde *horde, BwStrike *buffer, size_t size, size_t capacity,
                    size_t *count);

/** Takes each blow's damage off its target's health, in order. Change the damage first, for armour or
 *  any rule of your own. */
BwStatus bw_apply_strikes(BwHorde *horde, const BwStrike *strikes, size_t strikes_size,
                          size_t strikes_count);

/** The aid that was given in the last step. */
BwStatus bw_aids(const BwHorde *horde, BwAid *buffer, size_t size, size_t capacity, size_t *count);

/* ---- Reading the answer to a question. ---- */

/** An empty answer. */
BwStatus bw_answer_create(BwAnswer **result);

/** It in a designer's words, after bw_why or bw_explain. Otherwise it is empty. */
BwStatus bw_answer_text(const BwAnswer *answer, char *buffer, size_t capacity, size_t *count);

/** What decided, after bw_why or bw_explain. */
BwStatus bw_answer_rule(const BwAnswer *answer, BwRule *result);

/** Its plans, with the chosen one first. */
BwStatus bw_answer_plans(const BwAnswer *answer, BwPlan *buffer, size_t size, size_t capacity,
                         size_t *count);

/** Every cell that a unit stands on in the plan with this index, from the first to the last. */
BwStatus bw_answer_cells(const BwAnswer *answer, uint32_t plan, BwCell *buffer, size_t capacity,
                         size_t *count);

/** The legs of the plan with this index. */
BwStatus bw_answer_legs(const BwAnswer *answer, uint32_t plan, BwLeg *buffer, size_t size,
                        size_t capacity, size_t *count);

/** What has been learnt of the places on its plans, the weightiest first. */
BwStatus bw_answer_setbacks(const BwAnswer *answer, BwSetback *buffer, size_t size,
                            size_t capacity, size_t *count);

/* ---- Geometry to draw. ---- */

/** Every stretch of wall that is under attack, and every core. */
BwStatus bw_fronts(const BwHorde *horde, BwFront *buffer, size_t size, size_t capacity,
                   size_t *count);

/** The front on one structure. Its crew is 0 if nobody attacks it. */
BwStatus bw_front(const BwHorde *horde, BwStructureId structure, BwFront *result, size_t size);

/** The slots round every core and building that has been set upon. */
BwStatus bw_slots(const BwHorde *horde, BwSlot *buffer, size_t size, size_t capacity,
                  size_t *count);

/** The field of a profile's first planning unit, at each cell of `area` that has a way. This may
 *  search the whole map, so on a large one do not ask in every frame. */
BwStatus bw_arrows(const BwHorde *horde, BwProfileId profile, BwBounds area, BwArrow *buffer,
                   size_t size, size_t capacity, size_t *count);

/** The waypoints ahead of a unit, if it is on a route of its own. */
BwStatus bw_route(const BwHorde *horde, BwUnitId unit, BwVec2 *buffer, size_t capacity,
                  size_t *count);

/* ---- Who is where, for the game's own rules: splash, auras, selection and shots. ---- */

/** One that lets every unit through. */
BwStatus bw_filter_default(BwFilter *result, size_t size);

/** The units that have any of their bodies within `radius` of a position, in order of id. */
BwStatus bw_units_in_circle(const BwHorde *horde, BwVec2 centre, float radius,
                            const BwFilter *filter, BwUnitId *buffer, size_t capacity,
                            size_t *count);

/** The same for an upright rectangle, by any two opposite corners. */
BwStatus bw_units_in_rectangle(const BwHorde *horde, BwVec2 corner, BwVec2 opposite,
                               const BwFilter *filter, BwUnitId *buffer, size_t capacity,
                               size_t *count);

/** The same for all within `range` of `apex`, and within `half_angle` radians of `direction` from there. */
BwStatus bw_units_in_cone(const BwHorde *horde, BwVec2 apex, BwVec2 direction, float half_angle,
                          float range, const BwFilter *filter, BwUnitId *buffer, size_t capacity,
                          size_t *count);

/** The unit whose rim is nearest to a position, or 0 if none is within `radius`. */
BwStatus bw_nearest_unit(const BwHorde *horde, BwVec2 position, float radius,
                         const BwFilter *filter, BwUnitId *result);

/** The unit that a tower would best shoot, or 0: of the enemies that it can strike, the nearest of the
 *  greatest appeal. A tower with no owner is the defenders'. */
BwStatus bw_tower_target(const BwHorde *horde, BwStructureId tower, BwUnitId *result);

/** What a straight line meets first: a unit that passes the filter, or whatever stops sight. A structure
 *  at `from` is passed over, so that a tower can shoot. */
BwStatus bw_cast_ray(const BwHorde *horde, BwVec2 from, BwVec2 to, const BwFilter *filter,
                     BwHit *result, size_t size);

/* ---- Asking why, and what if. Each question fills an [`Answer`], and changes nothing in the horde. ---- */

/** One unit that goes for any core. Its profile and its cell are still to be set. */
BwStatus bw_question_default(BwQuestion *result, size_t size);

/** Why a unit does what it does. The answer gets its plan, the plan's rivals and all of it in words.
 *  This searches the whole map. */
BwStatus bw_why(const BwHorde *horde, BwUnitId unit, BwAnswer *answer, BwReasons *result,
                size_t size);

/** Gives the answer the plan that a unit's field has from where it stands, if there is one. This
 *  costs no more than the plan's length. */
BwStatus bw_unit_plan(const BwHorde *horde, BwUnitId unit, BwAnswer *answer);

/** Gives the answer the best plan, if there is a way even by breaking. */
BwStatus bw_plan(const BwHorde *horde, const BwQuestion *question, BwAnswer *answer);

/** Gives the answer the best plan, its rivals, the rule that decided and all of it in words. */
BwStatus bw_explain(const BwHorde *horde, const BwQuestion *question, BwAnswer *answer);

/** What would change if a structure were built on these cells. The answer gets the plans before and
 *  after. With the same answer each time, most previews cost only the length of the plan. */
BwStatus bw_preview(const BwHorde *horde, const BwQuestion *question, const BwStructure *structure,
                    const BwCell *cells, size_t cells_count, BwAnswer *answer, BwPreview *result,
                    size_t size);

#ifdef __cplusplus
}
#endif

#endif
