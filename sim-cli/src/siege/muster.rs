//! Putting waves and guards on the map, one unit to a square.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use breachwork_agents::{Cell, Goal, Task};
use breachwork_nav::Direction;
use breachwork_tactics::SpatialIndex;

use super::guards::Posting;
use super::{GROUP, GUARD, Siege};
use crate::scenario::{Profile, Role, Spawn};
use crate::{Error, Result};

/// A square is clear when no body would be more than this share of the two radii inside a new one.
const TOLERATED_OVERLAP: f32 = 0.1;

/// A wave or a guard post.
struct Company<'a> {
    profile: usize,
    at: &'a Spawn,
    time: f64,
    goal: Option<Cell>,
    /// Its place among the guard posts, if it is one.
    post: Option<usize>,
}

/// The room that is taken. Walkers and flyers do not get in each other's way.
struct Crowd {
    earlier: SpatialIndex,
    radii: Vec<f32>,
    widest: f32,
    /// The cells covered by those who have appeared in this tick. Only ever looked up.
    fresh: HashSet<(bool, Cell)>,
}

impl<'a> Siege<'a> {
    pub(super) fn muster(&mut self) -> Result<()> {
        let mut crowd = None;
        for index in 0..self.progress.waiting.len() {
            let company = self.company(index);
            if self.progress.waiting[index] == 0 || !self.is_due(company.time) {
                continue;
            }
            let crowd = match &mut crowd {
                Some(crowd) => crowd,
                empty => empty.insert(self.crowd()?),
            };
            // Those who found no room at first appear at the spawn itself, as it clears.
            let is_late = std::mem::replace(&mut self.progress.begun[index], true);
            let reach = if is_late { 0.0 } else { self.mustering_ground() };
            let goal = self.stage.goal(company.goal);
            for square in self.free_squares(&company, self.progress.waiting[index], reach, crowd) {
                self.enlist(index, square, goal)?;
                self.progress.waiting[index] -= 1;
            }
        }
        Ok(())
    }

    fn company(&self, index: usize) -> Company<'a> {
        let scenario = self.scenario;
        let Some(post) = index.checked_sub(scenario.waves.len()) else {
            let wave = &scenario.waves[index];
            return Company {
                profile: wave.profile,
                at: &wave.at,
                time: wave.time,
                goal: wave.goal,
                post: None,
            };
        };
        let guard = &scenario.guards[post];
        Company { profile: guard.profile, at: &guard.at, time: 0.0, goal: None, post: Some(post) }
    }

    /// How far from a spawn a unit may appear, in cells: the side of a square that holds them all.
    /// Without a limit, a wave in a corridor would be strung out right up to the core.
    fn mustering_ground(&self) -> f32 {
        let scenario = self.scenario;
        let waves = scenario.waves.iter().map(|it| (it.profile, it.count));
        let all = waves.chain(scenario.guards.iter().map(|it| (it.profile, it.count)));
        let area = |(profile, count): (usize, u32)| {
            u64::from(count) * u64::from(scenario.profiles[profile].mover.width().pow(2))
        };
        1.0 + (all.map(area).sum::<u64>() as f32).sqrt()
    }

    fn crowd(&self) -> Result<Crowd> {
        let stats = |unit: breachwork_agents::Unit| &self.profile(unit.profile()).stats;
        let mut earlier = SpatialIndex::new();
        let points = self.horde().units().map(|unit| (unit.point(), u8::from(stats(unit).flying)));
        earlier.rebuild(points).map_err(Error::new)?;
        let cell_size = self.scenario.level.cell_size;
        let radii: Vec<f32> =
            self.horde().units().map(|unit| stats(unit).radius / cell_size).collect();
        let widest = radii.iter().copied().fold(0.0, f32::max);
        Ok(Crowd { earlier, radii, widest, fresh: HashSet::new() })
    }

    /// Up to `count` free squares, nearest first by walking, within `reach` cells of the spawn.
    fn free_squares(
        &self,
        company: &Company,
        count: u32,
        reach: f32,
        crowd: &mut Crowd,
    ) -> Vec<Cell> {
        let (level, grid) = (&self.scenario.level, self.horde().grid());
        let profile = &self.scenario.profiles[company.profile];
        let (mover, flying) = (profile.mover, profile.stats.flying);
        let homes: BTreeSet<Cell> =
            company.at.cells(level).iter().map(|&it| self.stage.open_square(profile, it)).collect();
        let mut queue: BinaryHeap<_> =
            homes.iter().map(|&home| Reverse((0, home.y, home.x, home))).collect();
        let (mut seen, mut squares) = (HashSet::new(), Vec::new());
        while let Some(Reverse((cost, y, x, home))) =
            queue.pop().filter(|_| squares.len() < count as usize)
        {
            let cell = Cell::new(x, y);
            let mut covered = mover.square(cell).cells();
            let barred =
                |cell| grid.index(cell).is_none() || level.entry(cell).role == Role::Hidden;
            let fits = if flying {
                grid.index(Cell::containing(mover.centre(cell))).is_some()
            } else {
                grid.fits(mover, cell) && !covered.any(barred)
            };
            if !fits || !seen.insert(cell) {
                continue;
            }
            if crowd.take(profile, profile.stats.radius / level.cell_size, cell) {
                squares.push(cell);
            }
            for direction in Direction::ALL {
                let next = cell.step(direction);
                let near = (((next.x - home.x).pow(2) + (next.y - home.y).pow(2)) as f32).sqrt();
                let near = near + (mover.width() - 1) as f32 / 2.0 <= reach;
                if near
                    && !seen.contains(&next)
                    && (flying || grid.can_step(mover, cell, direction))
                {
                    let cost = cost + u64::from(grid.step_cost(mover, cell, direction));
                    queue.push(Reverse((cost, next.y, next.x, home)));
                }
            }
        }
        squares
    }

    /// The middle of the square or, with a seed other than 0, anywhere that the body stays inside
    /// it. That small difference is what makes two seeds two samples of one siege.
    fn spot_in(&self, square: Cell, profile: &Profile) -> [f32; 2] {
        let centre = profile.mover.centre(square);
        if self.scenario.seed == 0 {
            return centre;
        }
        let stream = fastrand::Rng::with_seed(self.scenario.seed).u64(..);
        let mut dice = fastrand::Rng::with_seed(stream ^ self.progress.numbered);
        let body = 2.0 * profile.stats.radius / self.scenario.level.cell_size;
        let room = (profile.mover.width() as f32 - body).max(0.0);
        centre.map(|middle| middle + (dice.f32() - 0.5) * room)
    }

    fn enlist(&mut self, group: usize, square: Cell, goal: Goal) -> Result<()> {
        let company = self.company(group);
        let point = self.spot_in(square, &self.scenario.profiles[company.profile]);
        let horde = &mut self.stage.horde;
        let position = horde.grid().to_world(point);
        let (profile, waits) = (
            self.stage.profiles[company.profile],
            self.scenario.waves.get(group).and_then(|it| it.waits),
        );
        let unit = match waits {
            Some(_) => horde.spawn_waiting(profile, position),
            None => horde.spawn_with_goal(profile, position, goal),
        };
        let unit = unit.map_err(|cause| self.turned_away(group, cause))?;
        if let Some(distance) = waits.filter(|&it| it > 0.0) {
            self.stage.horde.order(&[unit], Task::Wander(distance))?;
        }
        let named = self.scenario.group_name(group).map_or(0, |_| group as u64 + 1);
        let marks = named << GROUP.trailing_zeros() | company.post.map_or(0, |_| GUARD);
        self.stage.horde.set_tag(unit, self.progress.numbered | marks)?;
        self.progress.numbered += 1;
        if let Some(post) = company.post {
            self.progress.guards += 1;
            return self.post_guard(Posting { unit, post, position });
        }
        self.progress.spawned += 1;
        self.progress.attackers += 1;
        Ok(())
    }
}

impl Crowd {
    /// Takes the square, if it is free.
    fn take(&mut self, profile: &Profile, radius: f32, square: Cell) -> bool {
        let (mover, flying) = (profile.mover, profile.stats.flying);
        let cells = mover.square(square).cells().map(|cell| (flying, cell));
        let mut free = !cells.clone().any(|cell| self.fresh.contains(&cell));
        self.earlier.for_each_within(
            mover.centre(square),
            radius + self.widest,
            1 << u8::from(flying),
            |other| {
                free &= other.distance_squared.sqrt()
                    >= (radius + self.radii[other.index]) * (1.0 - TOLERATED_OVERLAP);
            },
        );
        if free {
            self.fresh.extend(cells);
        }
        free
    }
}
