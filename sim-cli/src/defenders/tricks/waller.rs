//! The waller: it puts up a fresh wall across the ground that the wave is about to cross. When its
//! spare pieces run out, it takes down what it built farthest from the wave.

use breachwork_agents::{Cell, Scratch};

use super::hands::{Hands, Move, Trick, lead_seconds};
use super::layout::Layout;
use super::scouting::is_open;
use crate::Result;
use crate::defenders::game::{HoldOut, Match};
use crate::defenders::player::Player;
use crate::defenders::threat::{Threat, distance_squared, spread};

/// After finding nothing worth building, it looks again this much later.
const REST_SECONDS: f64 = 0.5;

/// A wall that meets nothing within its pieces' reach stops this many cells to each side of the way.
const WING_CELLS: usize = 2;

/// The least seconds of delay for which it moves a piece.
const LEAST_DELAY_SECONDS: f32 = 0.1;

/// What stands when the wave comes. The rest of the stocked sealer's pieces are in its hand.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Start {
    Stocked,
    Sealed,
    Open,
}

/// Each with whether it builds at the last moment, so that the whole walk to a wall is wasted.
const STYLES: [(Start, bool); 5] = [
    (Start::Open, true),
    (Start::Stocked, true),
    (Start::Sealed, true),
    (Start::Stocked, false),
    (Start::Open, false),
];

pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    game.best_of(STYLES, |game, (start, waits)| {
        let (own, wall, scratch) = (layout.walls(), Vec::new(), Scratch::default());
        let waller = Waller { layout, start, waits, own, wall, next_look: 0.0, scratch };
        game.play_behind(&layout.seal, &mut Hands::new(waller))
    })
}

/// One piece of a wall: where it comes from, unless that is the hand, and where it goes.
type Placing = (Option<Cell>, Cell);

struct Waller<'a> {
    layout: &'a Layout,
    start: Start,
    waits: bool,
    /// The cells that it has built on. It leaves the level's own walls alone.
    own: Vec<Cell>,
    /// What is left to build of the wall in hand, the last piece first.
    wall: Vec<Placing>,
    next_look: f64,
    scratch: Scratch,
}

impl Trick for Waller<'_> {
    fn prepare(&mut self, player: &mut Player) -> Result<()> {
        match self.start {
            Start::Stocked => player.spend_beforehand(self.layout.first_spares(player.spares())),
            Start::Sealed => Ok(()),
            Start::Open => self.layout.seal.iter().try_for_each(|&it| player.lift_beforehand(it)),
        }
    }

    fn decide(&mut self, player: &mut Player) -> Option<Move> {
        self.wall.retain(|&(_, to)| player.may_build(to));
        let now = player.siege().time();
        if self.wall.is_empty() && now >= self.next_look {
            self.next_look = now + REST_SECONDS;
            self.own.retain(|&cell| !is_open(player.grid(), cell));
            let threat = player.threat()?;
            self.wall = self.best_wall(player, &threat)?;
        }
        let (from, to) = self.wall.pop()?;
        self.own.push(to);
        Some(from.map_or(Move::Spend(to), |from| Move::Shift { from, to }))
    }
}

impl Waller<'_> {
    /// The wall that delays the threat most for each piece, if it is time to begin it.
    fn best_wall(&mut self, player: &mut Player, threat: &Threat) -> Option<Vec<Placing>> {
        let mut idle = self.own.clone();
        idle.retain(|cell| !threat.plan.cells.contains(cell));
        idle.sort_by_key(|&cell| std::cmp::Reverse(distance_squared(cell, threat.cell)));
        let in_hand = std::iter::repeat_n(None, player.spares().min(u16::MAX.into()) as usize);
        let sources: Vec<Option<Cell>> = in_hand.chain(idle.into_iter().map(Some)).collect();

        let mut walls = walls_across(player, &threat.plan.cells, sources.len());
        player.charge(walls.len() as u64 * u64::from(player.siege().attackers()));
        walls.retain(|wall| slack(player, wall) >= 0.0);
        walls.sort_by_key(Vec::len);
        walls.truncate(player.breadth() / 2);
        player.charge_fields(1 + walls.len());
        let before = self.eta_behind(player, threat, &[])?;
        let worths = walls.into_iter().filter_map(|cells| {
            let wall: Vec<Placing> = sources.iter().copied().zip(cells.iter().copied()).collect();
            let delay = self.eta_behind(player, threat, &wall)? - before;
            Some((delay / wall.len() as f32, cells, wall))
        });
        let (worth, cells, wall) = worths.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let can_wait = self.waits && slack(player, &cells) > 2.0 * REST_SECONDS as f32;
        (worth >= LEAST_DELAY_SECONDS && !can_wait).then_some(wall)
    }

    /// What the threat's way would take once a wall was built.
    fn eta_behind(&mut self, player: &Player, threat: &Threat, wall: &[Placing]) -> Option<f32> {
        let (siege, kind) = (player.siege(), player.spare_kind());
        let build = siege.scenario.level.legend.build(kind)?;
        let (mut planner, mut grid) = (siege.horde().planner().clone(), player.grid().clone());
        for &(from, to) in wall {
            if let Some(lifted) = from.and_then(|from| Some(planner.structure_at(&grid, from)?.id))
            {
                planner.remove_structure(&mut grid, lifted).ok()?;
            }
            planner.add_structure(&mut grid, siege.stage.structure(kind, build, &[to])).ok()?;
        }
        Some(planner.plan(&grid, &threat.question, &mut self.scratch).ok()??.eta)
    }
}

/// The seconds by which a wall could be finished before an attacker can get to it.
fn slack(player: &Player, wall: &[Cell]) -> f32 {
    let spare = wall.iter().map(|&cell| player.seconds_to_spare(cell));
    spare.fold(f32::INFINITY, f32::min) - lead_seconds(player, wall.len())
}

/// Straight walls of at most so many pieces across a way, each from where the way crosses it
/// outward. A wall runs on to whatever is solid on each side, if that is near enough.
fn walls_across(player: &Player, way: &[Cell], pieces: usize) -> Vec<Vec<Cell>> {
    let mut walls = Vec::new();
    for cell in spread(way, 4 * player.breadth()) {
        for (dx, dy) in [(1, 0), (0, 1)] {
            let wings = [1, -1].map(|sign| {
                let line = (1..).map(|step| cell.offset(dx * sign * step, dy * sign * step));
                let open = line.take_while(|&it| is_open(player.grid(), it));
                let mut wing: Vec<Cell> = open.take(pieces).collect();
                if wing.len() == pieces {
                    wing.truncate(WING_CELLS);
                }
                wing
            });
            let wall = [&[cell][..], &wings[0], &wings[1]].concat();
            if wall.len() <= pieces && wall.iter().all(|&it| player.may_build(it)) {
                walls.push(wall);
            }
        }
    }
    walls
}
