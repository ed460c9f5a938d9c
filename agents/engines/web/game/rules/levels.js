// The campaign and the sandbox.
//
// In rows, `.` is grass, `#` forest, `~` water, `S` where the horde comes in and `C` the keep.
// Any other symbol is the catalogue's, and is part of the base that the player starts with.

/** @typedef {import("breachwork").Cell} Cell */
/** @typedef {{time: number, troops: Record<string, number>}} Wave */
/**
 * @typedef {object} Level
 * @property {string} id
 * @property {string} name
 * @property {string} lesson What it shows.
 * @property {string} hint What to do first.
 * @property {string[]} rows
 * @property {number} gold Besides what stands at the start.
 * @property {number} keep Its health.
 * @property {Wave[]} waves
 * @property {Cell[]} gates One cell of each side that the horde comes from.
 * @property {string[]} [scouts] The troops whose ways are shown, if not only the most numerous.
 * @property {[Cell, Cell][]} [ladders]
 * @property {boolean} [hasGuards]
 * @property {boolean} [isSandbox]
 */

/** @param {string} drawing */
function rowsOf(drawing) {
  return drawing.trim().split(/\s+/);
}

/** @type {Level[]} */
export const CAMPAIGN = [
  {
    id: "round",
    name: "Round or through",
    lesson: "Every raider times both ways to your keep: walking round a wall, and breaking through it. Make the walk long enough to pass your towers, but not so long that breaking in is quicker.",
    hint: "Drag on the grass to build a wall. Click a raider to ask why it goes that way.",
    gold: 150,
    keep: 2000,
    gates: [[0, 6]],
    waves: [
      { time: 0, troops: { raider: 28 } },
      { time: 28, troops: { raider: 36 } },
      { time: 54, troops: { raider: 50, hound: 16 } },
      { time: 82, troops: { raider: 100 } },
    ],
    rows: rowsOf(`
      ####################################
      #####....#########.......###########
      ###.............W...........########
      #...............W..............#####
      S...............W................###
      S...............P.................##
      S...............P.............CC..##
      S...............P.............CC...#
      S...............W..................#
      #...............W..T........T......#
      #...............W..................#
      ##..............W.................##
      ##....##........W.................##
      ###..####.......W.................##
      ###...##........W................###
      ###.............W................###
      ##..............T................###
      ##..............................####
      ###............................#####
      ####............W...........########
      #######.......#####......###########
      ####################################`),
  },
  {
    id: "crowd",
    name: "A second breach",
    lesson: "One open gate is a fine trap for a few. A crowd counts the time that it would queue there, and those at the back make a gate of their own.",
    hint: "Towers cover the gate, but the crowd will not all wait for it. Guard your flanks.",
    gold: 240,
    keep: 1000,
    gates: [[0, 10]],
    waves: [
      { time: 0, troops: { imp: 40 } },
      { time: 16, troops: { imp: 260 } },
      { time: 56, troops: { imp: 520 } },
    ],
    rows: rowsOf(`
      ####################################
      #######.........####################
      ####..............P......###########
      ##................P.........########
      #.................P............#####
      S.................P..............###
      S.................P...............##
      S.................W...............##
      S.................W................#
      S.................W.T..............#
      S..............................CC..#
      S.................W............CC..#
      S.................W.T..............#
      S.................W................#
      S.................W...............##
      S.................P...............##
      S.................P..............###
      #.................P.............####
      ##................P..........#######
      ####..............P......###########
      ########........####################
      ####################################`),
  },
  {
    id: "tricks",
    name: "Old tricks",
    lesson: "Open the far door and shut the near one, and the horde runs to and fro. Mend a wall, and it holds for ever. Both work, for a while: the horde remembers every place that has wasted its time.",
    hint: "Click a door to open or shut it. Lead the horde to and fro, and then ask a raider what it has learnt.",
    gold: 130,
    keep: 1500,
    gates: [[0, 10]],
    waves: [
      { time: 0, troops: { raider: 30 } },
      { time: 28, troops: { raider: 50 } },
      { time: 58, troops: { raider: 70, ogre: 1 } },
    ],
    rows: rowsOf(`
      ####################################
      ##########.........#################
      ######............W......###########
      ####..............W.........########
      ###...............d............#####
      ##................W..............###
      ##................W...............##
      #.................W...............##
      S.................W................#
      S.................W................#
      S.................WT...........CC..#
      S.................W............CC..#
      S.................W................#
      S.................W................#
      #.................W...............##
      ##................W...............##
      ##................W..............###
      ###...............D.............####
      ####..............W..........#######
      ######............W......###########
      ##########.........#################
      ####################################`),
  },
  {
    id: "moat",
    name: "The moat",
    lesson: "Each kind of unit has a map of its own. Raiders climb the ladders, one at a time. Hounds cannot, and run for the causeway. Newts just swim.",
    hint: "Three ways lead in: the ladders, the causeway and the water. Cover them all.",
    gold: 260,
    keep: 1000,
    gates: [[0, 9]],
    scouts: ["raider", "hound", "newt"],
    ladders: [[[15, 6], [20, 6]], [[15, 12], [20, 12]]],
    waves: [
      { time: 0, troops: { raider: 24 } },
      { time: 20, troops: { raider: 24, hound: 24 } },
      { time: 44, troops: { raider: 24, newt: 36 } },
      { time: 72, troops: { raider: 50, hound: 30, newt: 50 } },
    ],
    rows: rowsOf(`
      ####################################
      ######..........~~~~~~~~~~~~~~~~~###
      ####............~~~~~~~~~~~~~~~~~~##
      ##..............~~~W.............~~#
      ##..............~~~W..............~#
      #...............~~~W..............~#
      #...............~~~W..............~#
      S...............~~~W..............~#
      S...............~~~W.........CC...~#
      S...............~~~W..T......CC...~#
      S...............~~~W..............~#
      S...............~~~W..............~#
      #...............~~~W..............~#
      #...............~~~W..............~#
      ##..............~~~W.............~~#
      ##..............~~~~~~~~~~..~~~~~~##
      ###..............~~~~~~~~~..~~~~~###
      ###.............................####
      ####...........................#####
      ######.......###.............#######
      #########..########......###########
      ####################################`),
  },
  {
    id: "host",
    name: "The whole host",
    lesson: "Ogres break in, archers shoot back at towers, and bats ignore your walls. They come from two sides, so your guards must be where the breach is.",
    hint: "Drag a box round your guards, then click where they should stand.",
    gold: 260,
    keep: 1500,
    hasGuards: true,
    gates: [[0, 6], [9, 21]],
    waves: [
      { time: 0, troops: { raider: 40, hound: 10 } },
      { time: 26, troops: { raider: 50, archer: 16, ogre: 1 } },
      { time: 56, troops: { imp: 120, bat: 24, hound: 20 } },
      { time: 86, troops: { ogre: 4, raider: 110, archer: 30, bat: 20 } },
    ],
    rows: rowsOf(`
      ####################################
      #####.......########################
      ###..................W.......#######
      #....................W..........####
      S....................W...........###
      S....................WT...........##
      S....................W..k.r...CC..##
      S....................D..k.r...CC...#
      S....................D..k.r........#
      #.......##...........W..k.r........#
      ##.....####..........W..k.r........#
      ###.....###..........W.............#
      ####.................WT...........##
      #####................WWWWWDDWWWWWW##
      #####.............................##
      #####............................###
      ####..............~~~............###
      ####.............~~~~~..........####
      #####.............~~~.........######
      ######.....................#########
      #######......###.......#############
      #######SSSSS########################`),
  },
];

const SANDBOX_SIDE = 160;
const SANDBOX_FORT = rowsOf(`
  ....PPPPPPPPPPPPPPPPPPPP....
  ...P....................P...
  ..P......................P..
  .P....WWWWWWWDDWWWWWWW....P.
  P.....WT............TW.....P
  P.....W..............W.....P
  P.....W...IIIIIIII...W.....P
  P.....W...IT....TI...W.....P
  P.....W.k.I......I.r.W......
  P.....W.k.I..CC..D.r.W......
  P.....W.k.I..CC..D.r.W.....P
  P.....W.k.I......I.r.W.....P
  P.....W...IT....TI...W.....P
  P.....W...IIIIIIII...W.....P
  P.....W..............W.....P
  P.....WT............TW.....P
  .P....WWWWWWWWWWWWWWWW....P.
  ..P......................P..
  ...P....................P...
  ....PPPPPPPPPPPPPPPPPPPP....`);

/** @type {Level} */
export const SANDBOX = {
  id: "sandbox",
  name: "Sandbox",
  lesson: "Build for free, against a horde of any size. The fallen are replaced, and the keep never falls: see how long you can hold them off it.",
  hint: "Slide the horde up to 20,000, and zoom out to see them all.",
  gold: Infinity,
  keep: Infinity,
  hasGuards: true,
  isSandbox: true,
  gates: [[54, 80], [80, 56], [105, 80], [80, 103]],
  waves: [],
  rows: Array.from({ length: SANDBOX_SIDE }, (_, y) => {
    const margin = ".".repeat((SANDBOX_SIDE - SANDBOX_FORT[0].length) / 2);
    const row = SANDBOX_FORT[y - (SANDBOX_SIDE - SANDBOX_FORT.length) / 2];
    return row ? margin + row + margin : ".".repeat(SANDBOX_SIDE);
  }),
};

export const LEVELS = [...CAMPAIGN, SANDBOX];

/** How long a ladder takes, and the least time between two climbers. */
export const LADDER = { seconds: 2.5, interval: 0.6 };
