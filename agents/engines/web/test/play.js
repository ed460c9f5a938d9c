// `node test/play.js siege|overhead`: the games of agents/engines/game, through this package.

import { Faction, load } from "breachwork";

const { Horde } = await load();

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** @param {import("breachwork").Horde} horde */
function setUp(horde) {
  times(6, (y) => horde.setRock([8, y], true));
  times(3, (n) => horde.setTerrain([10, 8 + n], 2));
  horde.setHealth(horde.addCore([[28, 7], [28, 8]], Faction.DEFENDERS), 8000);
  const wall = times(16, (y) => horde.addStructure({ cells: [[20, y]], health: 60 + 10 * (y % 4) }));
  horde.addLink({ from: [19, 6], to: [21, 6], seconds: 0.5, interval: 0.25 });
  const grunt = horde.addProfile();
  const archer = horde.addProfile({ speed: 2.5, range: 4, dps: 6, attackInterval: 0.5 });
  const guard = horde.addProfile({ faction: Faction.DEFENDERS, dps: 20, health: 150 });
  return {
    wall,
    grunts: times(40, (n) => horde.spawn(grunt, [2.5 + Math.floor(n / 10), 3.5 + (n % 10)])),
    archers: times(8, (n) => horde.spawn(archer, [0.5, 4.5 + n])),
    guards: times(4, (n) => horde.spawn(guard, [25.5, 10.5 + n])),
  };
}

function siege() {
  let horde = new Horde({ width: 32, height: 16 });
  const { wall, grunts, archers, guards } = setUp(horde);
  let crossings = 0;
  for (let tick = 0; tick < 320; tick++) {
    if (tick === 10) horde.commandGroup(guards, [23.5, 4.5]);
    if (tick === 20) horde.addStructure({ cells: [[14, 7], [14, 8]], health: 80 });
    if (tick === 30) horde.setRock([8, 5], false);
    if (tick === 40) horde.command(grunts[0], { kind: "attack", target: wall[15] });
    if (tick === 50) horde.despawn(archers[0]);
    if (tick === 60) horde.removeStructure(wall[12]);
    if (tick === 150) horde.order(archers.slice(1), { kind: "attackMove", to: [12.5, 12.5] }, { formation: "wedge", facing: [0, 1] });
    if (tick === 160) ({ horde } = Horde.load(horde.save()));
    horde.step(0.0625);
    const { targets, damages } = horde.strikes();
    horde.applyDamage(targets, damages);
    crossings += horde.events(["linkLeft"]).length;
  }
  if (!crossings) throw new Error("nobody took the link");
  return horde;
}

function overhead() {
  const horde = new Horde({ width: 160, height: 100 });
  horde.addCore([[150, 50]], Faction.DEFENDERS);
  times(100, (y) => horde.addStructure({ cells: [[112, y]], health: 1000 }));
  const grunt = horde.addProfile();
  times(10_000, (n) => horde.spawn(grunt, [0.5 + Math.floor(n / 100), 0.5 + (n % 100)]));
  const frame = () => {
    horde.step(1 / 64);
    horde.positions();
  };
  times(32, frame);
  const start = performance.now();
  times(480, frame);
  console.log(`seconds ${(performance.now() - start) / 1000}`);
  return horde;
}

const game = { siege, overhead }[process.argv[2]];
if (!game) throw new Error("usage: node test/play.js siege|overhead");
console.log(`hash ${game().stateHash().toString(16).padStart(16, "0")}`);
