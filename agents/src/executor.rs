//! Carrying out the orders of a plan: marching down a field, and setting upon structures.

use breachwork_nav::{Cell, Grid};
use breachwork_planner::{Course, Planner, StructureId};
use glam::Vec2;

use crate::breed::Breed;
use crate::columns::{Columns, Record, Spot};
use crate::routing::is_in_plain_view;
use crate::rows::{Row, Rows};
use crate::signals::Signals;
use crate::sites::Sites;
use crate::{Config, Feedback, HoldReason, Horde, Order};

/// A heading is good for a stride of this many cells. Faster units look further ahead.
const SAFE_STRIDE: f32 = 0.5;

/// On open ground, a unit that walks no further than this between turns to think needs no others.
const COASTING_CELLS: f32 = 2.0;

/// A long stride ends where the course bends by more than the angle with this cosine.
const STRAIGHT_ON: f32 = 0.92;

/// A structure this many cells out of reach, and in plain view, is walked at directly.
const CLOSING_CELLS: f32 = 1.5;

/// All that carrying out an order may read.
pub(crate) struct Executor<'a> {
    config: &'a Config,
    pub(crate) grid: &'a Grid,
    planner: &'a Planner,
    breeds: &'a [Breed],
    sites: &'a Sites,
    pub(crate) dt: f32,
}

impl Executor<'_> {
    /// Acts on an order that needs no route. `record` is read only by one who has a slot.
    #[inline]
    pub(crate) fn act(&self, unit: &mut Row, record: &Record) {
        match unit.mind.order {
            Order::AttackMove(_) => self.march(unit),
            Order::Hold(HoldReason::Planning) => {
                self.rest(unit);
                *unit.signals |= Signals::RETHINK;
            }
            order => match order.structure() {
                Some(id) => self.assault(unit, id, record),
                None => self.rest(unit),
            },
        }
    }

    #[inline]
    pub(crate) fn rest(&self, unit: &mut Row) {
        unit.body.desired = [0.0; 2];
        unit.body.planted = false;
    }

    /// Walks along `heading` as fast as the ground allows, but no further than `most_cells`.
    #[inline]
    pub(crate) fn walk(&self, unit: &mut Row, heading: Vec2, most_cells: f32) {
        let speed = self.ground_speed(unit, unit.body.position).min(most_cells / self.dt);
        unit.body.desired = (heading * speed).into();
        if unit.body.pace < self.config.held_up_share {
            unit.watch.excuse();
        }
        unit.body.planted = false;
    }

    /// Walks straight at a point, and stops there.
    pub(crate) fn walk_to(&self, unit: &mut Row, point: Vec2) {
        let (heading, cells) = (point - Vec2::from(unit.body.position)).normalize_and_length();
        if cells > 0.0 {
            unit.gait.heading = heading.into();
        }
        unit.gait.spot = Spot::NOWHERE;
        self.walk(unit, heading, cells);
    }

    #[inline]
    fn ground_speed(&self, unit: &Row, point: [f32; 2]) -> f32 {
        if unit.body.flying || self.grid.is_uniform() {
            return unit.body.speed;
        }
        unit.body.speed / self.grid.terrain(Cell::containing(point))
    }

    /// Stands, faces `point` and works on a blow that lands on `cell`.
    #[inline]
    pub(crate) fn strike(&self, unit: &mut Row, cell: Cell, point: Vec2) {
        let toward = point - Vec2::from(unit.body.position);
        unit.gait.heading = toward.normalize_or(unit.gait.heading.into()).into();
        unit.gait.spot = Spot::of(cell);
        unit.body.planted = true;
        // One that strikes only while it is held up keeps its wish, to learn when the way clears.
        if unit.mind.idling {
            if unit.body.pace >= self.config.held_up_share && unit.gait.has_struck {
                *unit.signals |= Signals::RETHINK;
            }
        } else {
            unit.body.desired = [0.0; 2];
        }
        if !std::mem::replace(&mut unit.gait.has_struck, true) {
            *unit.signals |= Signals::ENGAGED;
        }
        unit.gait.wind_up += self.dt;
        // Half a step of grace keeps rounding from making a blow a whole step late.
        if unit.gait.wind_up + self.dt / 2.0
            >= self.breeds[unit.mind.profile.index()].behaviour.attack_interval
        {
            *unit.signals |= Signals::STRUCK;
        }
    }

    #[inline]
    fn march(&self, unit: &mut Row) {
        let attacker = &self.breeds[unit.mind.profile.index()].attacker;
        let square = Spot::of(attacker.mover().cell_at(unit.body.position));
        let mut most_cells = f32::MAX;
        if square != unit.gait.spot && self.may_coast(unit, square) {
            unit.gait.spot = square;
        } else if square != unit.gait.spot {
            let Some(course) = self.course(unit, unit.body.position) else {
                self.rest(unit);
                return unit.feed_back(Feedback::StrategicPlanInvalid);
            };
            (unit.gait.spot, unit.gait.is_by_wall) = (square, course.is_by_wall);
            if course.heading != [0.0; 2] {
                unit.gait.heading = course.heading;
            }
            if !course.is_clear {
                // From here the brain must say what to strike. Until it does, the unit only edges on.
                let centre = attacker.mover().centre(square.cell());
                most_cells =
                    Vec2::from(centre).distance(unit.body.position.into()).min(SAFE_STRIDE);
                unit.gait.spot = Spot::NOWHERE;
                if unit.mind.order.target().is_none() {
                    unit.feed_back(Feedback::Arrived);
                }
            }
        }
        if unit.body.speed * self.dt > SAFE_STRIDE {
            most_cells = most_cells.min(self.straight_stretch(unit));
        }
        self.walk(unit, unit.gait.heading.into(), most_cells);
        self.mind_the_crowd(unit);
    }

    /// Whether the unit can keep its heading into a new square, until its next turn to think.
    #[inline]
    fn may_coast(&self, unit: &Row, square: Spot) -> bool {
        unit.gait.spot != Spot::NOWHERE
            && !unit.gait.is_by_wall
            && unit.body.speed * self.config.rethink_seconds <= COASTING_CELLS
            && self.planner.is_in_the_open(self.grid, unit.mind.class, square.cell())
    }

    #[inline]
    fn mind_the_crowd(&self, unit: &mut Row) {
        let held_up = unit.body.pace < self.config.held_up_share;
        if held_up && unit.gait.is_by_wall && self.config.planner.teamwork.idle_hands {
            unit.feed_back(Feedback::HeldUp);
        }
    }

    #[inline]
    fn course(&self, unit: &Row, point: [f32; 2]) -> Option<Course> {
        self.planner.course(self.grid, &unit.mind.walker(point))
    }

    /// How far a fast unit gets in this step before its course bends or ends.
    fn straight_stretch(&self, unit: &Row) -> f32 {
        let (start, heading) = (Vec2::from(unit.body.position), Vec2::from(unit.gait.heading));
        let (mut cells, mut seconds, mut point) = (0.0, 0.0, start.into());
        loop {
            let speed = self.ground_speed(unit, point);
            if seconds + SAFE_STRIDE / speed >= self.dt {
                return cells + (self.dt - seconds) * speed;
            }
            (cells, seconds) = (cells + SAFE_STRIDE, seconds + SAFE_STRIDE / speed);
            point = (start + heading * cells).into();
            let course = self.course(unit, point);
            if !course.is_some_and(|it| it.is_clear && heading.dot(it.heading.into()) > STRAIGHT_ON)
            {
                return cells;
            }
        }
    }

    /// The point of the structure to walk straight at, if that will soon bring it in reach.
    fn way_in(&self, unit: &Row, id: StructureId) -> Option<Vec2> {
        let (attacker, from) =
            (&self.breeds[unit.mind.profile.index()].attacker, unit.body.position);
        // One with range keeps to its field, which knows where there is a line of fire.
        let cell =
            attacker.is_melee().then(|| attacker.aim(self.grid, from, id, CLOSING_CELLS))??;
        let spot = Vec2::from(cell.nearest_point(from));
        // A line of fire is thin, and may pass a corner that the body would not.
        let in_reach = spot.move_towards(from.into(), attacker.reach());
        is_in_plain_view(self.grid, unit.body, from.into(), in_reach).then_some(spot)
    }

    fn assault(&self, unit: &mut Row, id: StructureId, record: &Record) {
        if self.planner.structure(id).is_none() {
            self.rest(unit);
            return unit.feed_back(Feedback::TargetGone);
        }
        let (attacker, point) =
            (&self.breeds[unit.mind.profile.index()].attacker, unit.body.position);
        if let Some(cell) = attacker.aim(self.grid, point, id, 0.0) {
            return self.strike(unit, cell, cell.nearest_point(point).into());
        }
        if std::mem::take(&mut unit.body.planted) {
            unit.forget_course();
            *unit.signals |= Signals::RETHINK;
        }
        let slot = unit
            .gait
            .has_slot
            .then(|| self.sites.way_to_slot(id, unit.mind.profile, record.id, point));
        unit.gait.has_slot = slot.is_some_and(|way| way.is_some());
        if let Some(way) = slot.flatten() {
            self.walk_to(unit, way);
        } else if let Some(spot) = self.way_in(unit, id) {
            self.walk_to(unit, spot);
            unit.gait.is_by_wall = true;
            self.mind_the_crowd(unit);
        } else {
            self.march(unit);
            // Something else must be broken first, so it cannot stay committed to this.
            unit.gait.has_struck &= unit.gait.spot != Spot::NOWHERE;
        }
        if !unit.gait.has_slot && unit.body.pace < self.config.held_up_share {
            *unit.signals |= Signals::CROWDED;
        }
    }
}

impl Horde {
    pub(crate) fn executor(&mut self, dt: f32) -> (Executor<'_>, &mut Columns) {
        let Self { config, grid, planner, breeds, sites, units, .. } = self;
        (Executor { config, grid, planner, breeds, sites, dt }, units)
    }

    pub(crate) fn execute(&mut self, dt: f32) {
        let threads = self.threads;
        let (executor, units) = self.executor(dt);
        let (rows, records) = units.rows_and_records();
        rows.share(threads, &|mut rows: Rows| {
            for (place, record) in records[rows.start..][..rows.len()].iter().enumerate() {
                let mut unit = rows.at(place);
                if !unit.mind.on_errand {
                    executor.act(&mut unit, record);
                }
            }
        });
        for place in 0..self.errands.all.len() {
            if let Ok(row) = self.units.row(self.errands.all[place].unit) {
                self.run_errand(row, dt);
            }
        }
    }
}
