//! Waiting units that nothing could disturb are dormant: no pass of a step reads their rows.
//!
//! They get up when the host touches them, when the map changes near them, and before any other unit
//! could touch them, see them or be seen by them. So lying dormant changes nothing that they do.

use breachwork_fields::parts::Window;
use breachwork_nav::{Bounds, Cell, Revision};
use breachwork_planner::Faction;
use glam::Vec2;

use crate::contract::counters::Counters;
use crate::contract::order::Order;
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::world::World;
use crate::world::beds::{BLOCK_CELLS, block_of};

/// With fewer units on duty than this, keeping them all awake costs less than a survey.
const FEWEST: usize = 256;

/// Who is near whom is surveyed once in this many steps.
const STEPS_PER_SURVEY: u64 = 4;

/// Steering looks this many cells beyond a body's rim, at most.
const ELBOW_CELLS: f32 = 2.0;

/// A body that moves slower than this, in cells a second, is still.
const STILL_SPEED: f32 = 0.02;

/// No more than this many lie down in one survey, so that it makes no spike.
const MOST_AT_ONCE: usize = 8192;

/// What stirs in one block: the factions, the box round the centres, and how many cells from that they may
/// soon touch, and see or strike.
#[derive(Clone, Copy, Debug, Default)]
struct Stir {
    factions: u32,
    corners: [Vec2; 2],
    touch: f32,
    sight: f32,
    /// Whether any tends to its friends, which it must then see as it does enemies.
    gives_aid: bool,
}

/// Scratch, by block. Each list has the blocks that are not as they began.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dormancy {
    stirs: Window<Stir>,
    stirring: Vec<Cell>,
    /// A bit for each faction that must be awake there.
    alerts: Window<u32>,
    alerted: Vec<Cell>,
}

impl Dormancy {
    /// `edited` is the grid's revision at the last step, unless any unit may have to know of an edit.
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        units: &mut Units,
        edited: Option<Revision>,
        (step, dt): (u64, f32),
        counters: &mut Counters,
    ) {
        if units.has_dormant() {
            disturb_near_edits(world, units, edited);
            let mut next = units.awake();
            while let Some(row) = Signals::find(&units.signals, next, Signals::all()) {
                world
                    .duties
                    .of_mut(&units.records[row])
                    .into_iter()
                    .for_each(|it| it.is_drowsy = false);
                units.rouse(row);
                next = row + 1;
            }
        }
        if step.is_multiple_of(STEPS_PER_SURVEY)
            && (units.has_dormant() || world.duties.count() >= FEWEST)
        {
            counters.units_checked += units.awake() as u64;
            self.survey(world, units, dt);
            self.alert(world);
            self.put_to_bed(world, units);
            self.rouse(world, units);
        }
    }

    fn survey(&mut self, world: &mut World, units: &mut Units, dt: f32) {
        for row in 0..units.awake() {
            let is_calm = is_calm(units, row);
            if let Some(duty) = world.duties.of_mut(&units.records[row]) {
                let is_drowsy = is_calm && duty.is_waiting() && duty.wander_cells == 0.0;
                if std::mem::replace(&mut duty.is_drowsy, is_drowsy) && is_drowsy {
                    continue;
                }
                // It has one last look round, with all that it could see awake.
                if is_drowsy {
                    units.signals[row] |= Signals::RETHINK;
                }
            }
            let (body, breed) = (&units.bodies[row], &world.breeds[units.minds[row].profile]);
            // One that is pushed may go twice its speed.
            let touch = body.radius + ELBOW_CELLS + 2.0 * body.speed * dt * STEPS_PER_SURVEY as f32;
            let sight = breed.sight_cells.max(breed.attacker.reach());
            self.note(body.position, breed.faction(), [touch, sight], breed.gives_aid());
        }
        for quarry in world.planner.quarries() {
            self.note(quarry.point, quarry.faction, [quarry.radius + ELBOW_CELLS, 0.0], false);
        }
    }

    fn note(
        &mut self,
        point: [f32; 2],
        faction: Faction,
        [touch, sight]: [f32; 2],
        gives_aid: bool,
    ) {
        let (stir, centre) = (self.stirs.make(block_of(point)), Vec2::from(point));
        if stir.factions == 0 {
            self.stirring.push(block_of(point));
            stir.corners = [centre; 2];
        }
        *stir = Stir {
            factions: stir.factions | 1 << faction.index(),
            corners: [stir.corners[0].min(centre), stir.corners[1].max(centre)],
            touch: stir.touch.max(touch),
            sight: stir.sight.max(sight),
            gives_aid: stir.gives_aid | gives_aid,
        };
    }

    fn alert(&mut self, world: &World) {
        let (widest, keenest) = (
            world.breeds.widest_radius(),
            world.breeds.living().map(|it| it.sight_cells).fold(0.0, f32::max),
        );
        let living = world.breeds.living().fold(0, |all, it| all | 1 << it.faction().index());
        let map = blocks_of(world.grid.bounds(), 0.0);
        for block in self.stirring.drain(..) {
            let Stir { factions, corners: [min, max], touch, sight, gives_aid } =
                std::mem::take(self.stirs.make(block));
            let present =
                (0..Faction::COUNT).filter(|it| factions >> it & 1 == 1).filter_map(Faction::new);
            let enemies = present.fold(0, |all, it| all | world.planner.enemies_of(it).to_bits());
            let seen = if gives_aid { living } else { enemies & living };
            for (who, cells) in
                [(living, touch + widest), (seen, touch + widest + sight.max(keenest))]
            {
                let near =
                    Bounds::new(block_of((min - cells).into()), block_of((max + cells).into()))
                        .intersection(map);
                for block in near.cells().take_while(|_| who != 0) {
                    let alert = self.alerts.make(block);
                    self.alerted.extend((*alert == 0).then_some(block));
                    *alert |= who;
                }
            }
        }
    }

    fn put_to_bed(&mut self, world: &mut World, units: &mut Units) {
        let mut room = MOST_AT_ONCE;
        for row in (0..units.awake()).rev() {
            let (record, block) = (units.records[row], block_of(units.bodies[row].position));
            if !world.duties.of(&record).is_some_and(|it| it.is_drowsy) || !is_calm(units, row) {
                continue;
            }
            let faction = 1 << world.breeds[units.minds[row].profile].faction().index();
            if self.alerts.get(block).is_some_and(|it| it & faction != 0) {
                continue;
            }
            let bed = world.beds.0.make(block);
            if bed.units.len() == bed.units.capacity() {
                bed.units.retain(|&it| units.row(it).is_ok_and(|row| lies_in(units, row, block)));
            }
            bed.units.push(record.id);
            bed.factions |= faction;
            units.bodies[row].velocity = [0.0; 2];
            units.lay_down(row);
            room -= 1;
            if room == 0 {
                return;
            }
        }
    }

    fn rouse(&mut self, world: &mut World, units: &mut Units) {
        for block in self.alerted.drain(..) {
            let who = std::mem::take(self.alerts.make(block));
            let Some(bed) = world.beds.0.get_mut(block).filter(|it| it.factions & who != 0) else {
                continue;
            };
            bed.factions &= !who;
            bed.units.retain(|&unit| {
                let Some(row) = units.row(unit).ok().filter(|&row| lies_in(units, row, block))
                else {
                    return false;
                };
                let stays =
                    who >> world.breeds[units.minds[row].profile].faction().index() & 1 == 0;
                if !stays {
                    units.signals[row] |= Signals::RETHINK;
                    units.rouse(row);
                }
                stays
            });
        }
    }
}

fn is_calm(units: &Units, row: usize) -> bool {
    let (body, mind) = (&units.bodies[row], &units.minds[row]);
    mind.order == Order::Idle
        && !mind.is_on_link
        && units.signals[row].is_empty()
        && units.errands.get(row).is_none()
        && Vec2::from(body.velocity).length_squared() < STILL_SPEED * STILL_SPEED
        && !body.is_making_way()
}

fn lies_in(units: &Units, row: usize, block: Cell) -> bool {
    row >= units.awake() && block_of(units.bodies[row].position) == block
}

/// The blocks within so many cells of an area.
fn blocks_of(area: Bounds, cells: f32) -> Bounds {
    let Bounds { min, max } = area.grown(cells as i32);
    Bounds::new(block_of(min.centre()), block_of(max.centre()))
}

fn disturb_near_edits(world: &World, units: &mut Units, edited: Option<Revision>) {
    if edited == Some(world.grid.revision()) {
        return;
    }
    let Some(changes) = edited.and_then(|it| world.grid.changes_since(it)) else {
        return disturb_all(units);
    };
    // What has been taken away may have hidden an enemy.
    let sights =
        world.breeds.living().filter(|it| it.behaviour.line_of_sight).map(|it| it.sight_cells);
    let cells = sights.fold(BLOCK_CELLS / 2.0, f32::max) + world.breeds.widest_radius();
    for change in changes {
        let beds = blocks_of(change.bounds, cells).intersection(world.beds.0.bounds()).cells();
        for &unit in beds.filter_map(|block| world.beds.0.get(block)).flat_map(|bed| &bed.units) {
            units.row(unit).into_iter().for_each(|row| units.disturb(row));
        }
    }
}

/// Has every dormant unit get up at the next step, and look round.
pub(crate) fn disturb_all(units: &mut Units) {
    (units.awake()..units.len()).for_each(|row| units.disturb(row));
}
