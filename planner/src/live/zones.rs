//! Telling a class's fields where its units are: which need an exact way, and which a rough one.

use breachwork_fields::parts::{Demand, FAR_CELLS, Want, octile};
use breachwork_nav::{Bounds, Cell, STRAIGHT_COST};

use super::census::Census;
use super::class::{CROWD, Class, FAR, SOLO};
use super::siege_field::{SiegeField, Waiting};
use super::situation::Situation;
use crate::base::geometry::{cells_between, nearest_cell};

/// Open country begins no nearer to a structure than this, beyond a unit's reach.
const CLEAR_CELLS: i32 = 32;

/// A unit that leaves a structure keeps its exact field while that saves more than this on the
/// rough one. Else the rough way could lead it back to where the exact one leads it off again.
const WORTH_KEEPING: u32 = 4 * STRAIGHT_COST;

/// With more cores than this, the nearest is not looked for, and every way is exact.
const MOST_PLACED: usize = 64;

/// A rough field is made this much wider round its units, so that it can guide others among them.
const FAR_SPARE_CELLS: u32 = 48;

impl Class {
    pub(crate) fn demand(&self, field: usize, now: &Situation) -> Demand<'_> {
        demand(&self.census, field, now)
    }

    /// Takes in a new count, and makes or retires fields to suit it.
    pub(crate) fn take_count(&mut self, now: &Situation) {
        let teamwork = &now.config.teamwork;
        if std::mem::take(&mut self.census.is_news) {
            self.sort_wants(now);
            self.fit_fields(now);
            let in_company = |&scout: &[f32; 2]| {
                self.may_crowd(teamwork)
                    && self.census.has_near(Cell::containing(scout), teamwork.crowd_size)
            };
            let scouts = &self.census.scouts;
            let [crowd, all] = [scouts.iter().filter(|it| in_company(it)).count(), scouts.len()];
            for index in 0..self.fields.len() {
                let share = if index == SOLO { all - crowd } else { crowd };
                self.recheck(now, index, [share, all.max(1)].map(|it| it as u64));
            }
        }
    }

    pub(crate) fn fit_fields(&mut self, now: &Situation) {
        for index in 0..FAR + now.config.teamwork.spread as usize {
            let is_needed = self.needs(index, &now.config.teamwork);
            match self.fields.get_mut(index) {
                None if is_needed => {
                    self.fields.resize_with(index + 1, || SiegeField::new(now.grid))
                }
                Some(field) if !is_needed && index == FAR && field.ready => {
                    self.replace_field(FAR, SiegeField::new(now.grid));
                }
                Some(field) if !is_needed => field.retire(),
                _ => {}
            }
        }
    }

    /// `share` is the part of the scouts that read the field, if it is the solo or the crowd one.
    fn recheck(&mut self, now: &Situation, index: usize, share: [u64; 2]) {
        let Census { living, far, .. } = &self.census;
        let far: u32 = far.iter().map(|want| want.readers).sum();
        let readers = match index {
            FAR => far,
            SOLO | CROWD => (u64::from(living - far) * share[0] / share[1]) as u32,
            _ => living / now.config.teamwork.spread,
        };
        let field = &self.fields[index];
        let unserved = match self.demand(index, now) {
            Demand::Everywhere => None,
            Demand::At(wants) => {
                let is_lost = |&cell: &Cell| field.ready && field.field.rules_out(cell);
                let mut samples = wants.iter().map(Want::sample).filter(|cell| !is_lost(cell));
                samples.find(|&cell| self.reading(None, cell).is_none())
            }
        };
        let since = field.waiting.map_or(now.clock, |waiting| waiting.since);
        let is_needed = self.needs(index, &now.config.teamwork);
        let field = &mut self.fields[index];
        field.waiting = unserved.filter(|_| is_needed).map(|cell| Waiting { cell, since });
        field.readers = readers;
        field.field.recheck();
    }

    fn sort_wants(&mut self, now: &Situation) {
        let Self { census, marks, attacker, fields, .. } = self;
        let teamwork = &now.config.teamwork;
        // The nearest prize is not known to raiders, and flanks part long before they get there.
        let is_placed = !marks.has_raids() && marks.goals.len() <= MOST_PLACED;
        let (goals, reach) =
            (if is_placed { &marks.goals[..] } else { &[] }, attacker.ground_cells());
        census.near.clear();
        census.far.clear();
        let mut lead = 0;
        for at in 0..census.wants.all().len() {
            let want = census.wants.all()[at];
            let (area, sample) = (want.bounds(), want.sample());
            let grounds = goals.iter().map(|mark| mark.bounds.grown(reach));
            let nearest = grounds.min_by_key(|&ground| octile(ground, area, STRAIGHT_COST));
            let goal = nearest.map(|ground| nearest_cell(ground, sample));
            let mut sectors = now.base.sectors.over(area.grown(CLEAR_CELLS + reach));
            let is_far = teamwork.spread == 1
                && goal.is_some_and(|goal| cells_between(area, goal) >= FAR_CELLS as i32)
                && sectors.all(|(_, sector)| sector.kinds == 0);
            let cost = |field: usize| fields.get(field)?.cost(sample);
            let exact = cost(CROWD).or(cost(SOLO)).map(|it| it.saturating_add(WORTH_KEEPING));
            if !is_far || exact.is_some_and(|exact| cost(FAR).is_none_or(|rough| exact < rough)) {
                census.near.push(Want { goal, ..want });
            }
            if is_far {
                census.far.push(Want {
                    goal,
                    is_rough: true,
                    spare_cells: FAR_SPARE_CELLS,
                    ..want
                });
                let has_company = census.has_near(sample, teamwork.crowd_size);
                lead += i64::from(want.readers) * if has_company { 1 } else { -1 };
            }
        }
        let distance = |want: &Want| {
            let line = |goal: Cell| octile(Bounds::from(goal), want.sample().into(), STRAIGHT_COST);
            (want.goal.map(line), want.tile)
        };
        census.near.sort_unstable_by_key(distance);
        census.far.sort_unstable_by_key(distance);
        self.census.is_far_crowd = lead > 0 && self.may_crowd(teamwork);
    }
}

pub(super) fn demand<'a>(census: &'a Census, field: usize, now: &Situation) -> Demand<'a> {
    match field {
        _ if !now.follows_units => Demand::Everywhere,
        FAR => Demand::At(&census.far),
        _ => Demand::At(&census.near),
    }
}
