//! Carrying out the orders that need a route: chases and moves.

use breachwork_nav::{Bounds, Cell};
use breachwork_planner::Goal;
use glam::Vec2;

use crate::routing::Travel;
use crate::signals::Signals;
use crate::{Feedback, Horde, Order, Target};

/// A move ends this many cells from its destination,
const ARRIVAL_CELLS: f32 = 0.1;
/// or this many, beyond the body's own size, if others have kept it out
const CROWDED_ARRIVAL_CELLS: f32 = 1.5;
/// for so long. It settles for more the longer it is kept out,
const CROWDED_SECONDS: f32 = 1.0;
/// up to this.
const MOST_CROWDED_ARRIVAL_CELLS: f32 = 4.0;

/// A chase is given this many times its leash, as corners and crowds slow one that began within it.
const LEASH_SLACK: f32 = 1.5;

impl Horde {
    pub(crate) fn run_errand(&mut self, row: usize, dt: f32) {
        let mind = self.units.minds[row];
        let errand = self.errand(row);
        errand.take_on(mind.order);
        let is_fight = mind.order.target().is_some_and(|it| errand.sighted == Some(it));
        let leashed = is_fight && (errand.is_leashed || !mind.commanded);
        let mut left = None;
        if !self.shake_loose(row, dt) {
            let travel = match (mind.order, mind.order.target()) {
                (Order::Move(position), _) => {
                    Some(self.go_to(row, self.grid.to_cells(position).into(), dt))
                }
                (_, Some(target))
                    if is_fight || mind.commanded || mind.order.structure().is_none() =>
                {
                    self.chase(row, target, leashed, dt)
                }
                _ => {
                    let (executor, units) = self.executor(dt);
                    let record = units.records[row];
                    executor.act(&mut units.at(row), &record);
                    let speed = self.breeds[mind.profile.index()].attacker.speed();
                    let walker = mind.walker(self.units.bodies[row].position);
                    left = self
                        .planner
                        .cost_seconds(&self.grid, &walker)
                        .map(|seconds| seconds * speed);
                    None
                }
            };
            match travel {
                Some(Travel::Going(cells)) => left = Some(cells),
                Some(Travel::Arrived) => self.halt(row, Feedback::Arrived),
                Some(Travel::NoRoute) => self.halt(row, Feedback::UnreachableTarget),
                Some(Travel::Waiting) => self.units.bodies[row].desired = [0.0; 2],
                None => {}
            }
            self.watch_errand(row, left, dt);
        }
    }

    fn halt(&mut self, row: usize, feedback: Feedback) {
        let mut unit = self.units.at(row);
        (unit.body.desired, unit.body.planted) = ([0.0; 2], false);
        unit.feed_back(feedback);
    }

    fn watch_errand(&mut self, row: usize, cells_left: Option<f32>, dt: f32) {
        let period = self.config.rethink_seconds;
        let errand = self.errand(row);
        errand.unwatched_seconds += dt;
        if errand.unwatched_seconds >= period {
            let seconds = std::mem::take(&mut errand.unwatched_seconds);
            let unit = self.units.at(row);
            if unit.watch.check(&self.config.stuck, seconds, unit.body, || cells_left) {
                *unit.signals |= Signals::STUCK;
            } else if unit.watch.is_pushing() {
                self.mend_route(row);
            }
        }
    }

    fn go_to(&mut self, row: usize, destination: Vec2, dt: f32) -> Travel {
        if let Some(travel) = self.follow_group(row, dt) {
            return travel;
        }
        let (body, held_up) = (self.units.bodies[row], self.config.held_up_share);
        let errand = self.errand(row);
        let destination = errand.place.map_or(destination, Vec2::from);
        let gap = destination.distance(body.position.into());
        let (wish, clearance) = (Vec2::from(body.desired), gap - 2.0 * body.radius);
        // Pace alone would miss one that circles a larger body which stands on its place.
        let kept_out = clearance <= MOST_CROWDED_ARRIVAL_CELLS
            && wish.dot(body.velocity.into()) < held_up * wish.length_squared();
        errand.held_seconds += if kept_out { dt } else { 0.0 };
        let patience = CROWDED_SECONDS * (clearance / CROWDED_ARRIVAL_CELLS).max(1.0);
        if gap <= ARRIVAL_CELLS || errand.held_seconds >= patience {
            return Travel::Arrived;
        }
        self.travel(row, destination, dt)
    }

    /// Strikes the target, or makes for it. `None` if there is no walking to do.
    fn chase(&mut self, row: usize, target: Target, leashed: bool, dt: f32) -> Option<Travel> {
        if self.health(target).is_err() {
            self.halt(row, Feedback::TargetGone);
            return None;
        }
        if let Some((cell, point)) = self.aim(row, target) {
            let (executor, units) = self.executor(dt);
            executor.strike(&mut units.at(row), cell, point);
            self.errand(row).held_seconds = 0.0;
            return None;
        }
        self.units.bodies[row].planted = false;
        if let Some(cells) = self.make_for_slot(row, dt) {
            return Some(Travel::Going(cells));
        }
        let Some(end) = self.known_place(row, target).or_else(|| self.approach(row, target)) else {
            return Some(Travel::NoRoute);
        };
        self.errand(row).place = Some(end.into());
        Some(match self.travel(row, end, dt) {
            Travel::Going(cells) if leashed && self.strains_leash(row, target, cells, dt) => {
                Travel::NoRoute
            }
            Travel::Arrived => self.close_in(row, target, dt),
            travel => travel,
        })
    }

    /// Walks toward its slot and says how far the next turn is, or asks for one if it is held up.
    fn make_for_slot(&mut self, row: usize, dt: f32) -> Option<f32> {
        let (id, held_up) = (self.units.records[row].id, self.config.held_up_share);
        let unit = self.units.at(row);
        let (structure, point) = (unit.mind.order.structure()?, unit.body.position);
        let way = self.sites.way_to_slot(structure, unit.mind.profile, id, point);
        let Some(way) = way.filter(|_| unit.gait.has_slot) else {
            if unit.body.pace < held_up {
                *unit.signals |= Signals::CROWDED;
            }
            return None;
        };
        let (executor, units) = self.executor(dt);
        executor.walk_to(&mut units.at(row), way);
        Some(way.distance(point.into()))
    }

    /// The place beside a structure that it picked before, unless that has been cut off since.
    fn known_place(&mut self, row: usize, target: Target) -> Option<Vec2> {
        let place = self.errand(row).place.filter(|_| matches!(target, Target::Structure(_)))?;
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        let (body, mover) = (&self.units.bodies[row], attacker.mover());
        let holds = body.flying
            || attacker.footing(&self.grid, body.position).is_some_and(|start| {
                self.reach.of(&self.grid, attacker).can_reach(start, mover.cell_at(place))
            });
        holds.then(|| place.into())
    }

    /// Whether the way left is too long, or a target that keeps its distance has led it on too far.
    fn strains_leash(&mut self, row: usize, target: Target, cells_left: f32, dt: f32) -> bool {
        let (mind, body) = (self.units.minds[row], self.units.bodies[row]);
        let breed = &self.breeds[mind.profile.index()];
        let (leash, reach) = (breed.behaviour.leash_seconds, breed.attacker.reach());
        let is_goal = matches!(target, Target::Quarry(id) if self.census.goal(mind.class) == Goal::Quarry(id));
        let (leash_cells, haste) = (breed.leash_cells(&body), body.speed / breed.attacker.speed());
        let errand = self.errand(row);
        // Time spent behind friends, or stunned, leads it nowhere.
        errand.held_seconds += if is_goal { 0.0 } else { dt * body.pace * haste.min(1.0) };
        cells_left > leash_cells + reach || errand.held_seconds > LEASH_SLACK * leash + dt
    }

    /// The last bit of a chase: a small body may end its route with the target just out of reach.
    fn close_in(&mut self, row: usize, target: Target, dt: f32) -> Travel {
        let from = self.units.bodies[row].position;
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        let end = match target {
            Target::Structure(id) => {
                attacker.aim(&self.grid, from, id, 1.0).map(|it| it.nearest_point(from).into())
            }
            _ => self.disc(target).and_then(|(centre, radius)| {
                attacker.can_strike(&self.grid, from, centre.into(), radius + 1.0).then_some(centre)
            }),
        };
        let Some(end) = end else { return Travel::NoRoute };
        let (executor, units) = self.executor(dt);
        executor.walk_to(&mut units.at(row), end);
        Travel::Going(end.distance(from.into()))
    }

    /// The cell that a blow at the target would land on, and the point to face, if it is in reach.
    pub(crate) fn aim(&self, row: usize, target: Target) -> Option<(Cell, Vec2)> {
        let from = self.units.bodies[row].position;
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        if let Target::Structure(id) = target {
            return attacker
                .aim(&self.grid, from, id, 0.0)
                .map(|cell| (cell, cell.nearest_point(from).into()));
        }
        let (centre, radius) = self.disc(target)?;
        attacker
            .can_strike(&self.grid, from, centre.into(), radius)
            .then(|| (Cell::containing(centre), centre))
    }

    /// The point to make for: a body's centre, or the nearest square beside a structure that can be
    /// walked to. Failing that, the structure itself, for one who may hit it from further off.
    pub(crate) fn approach(&mut self, row: usize, target: Target) -> Option<Vec2> {
        let Target::Structure(id) = target else {
            return self.disc(target).map(|(centre, _)| centre);
        };
        let (grid, from) = (&self.grid, Vec2::from(self.units.bodies[row].position));
        let attacker = &self.breeds[self.units.minds[row].profile.index()].attacker;
        let (cells, mover) = (grid.obstacle(id.obstacle())?.cells(), attacker.mover());
        let nearer =
            |a: &Vec2, b: &Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        let nearest = cells.iter().map(|cell| Vec2::from(cell.centre())).min_by(nearer);
        let Some(start) =
            attacker.footing(grid, from.into()).filter(|_| !attacker.profile().flying)
        else {
            return nearest;
        };
        let (components, rest) = (self.reach.of(grid, attacker), mover.width() as i32 - 1);
        let edges = cells
            .iter()
            .flat_map(|&cell| breachwork_nav::Direction::STRAIGHT.map(|side| cell.step(side)));
        let squares = edges.flat_map(|cell| Bounds::new(cell.offset(-rest, -rest), cell).cells());
        let beside = squares.filter(|&square| components.can_reach(start, square));
        beside
            .map(|square| Vec2::from(mover.centre(square)))
            .min_by(nearer)
            .or(nearest.filter(|_| !attacker.is_melee()))
    }
}
