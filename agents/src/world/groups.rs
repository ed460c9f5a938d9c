//! Units sent to one place: one flow field for the way, and a place each when they get there.

use breachwork_nav::{Bounds, Cell, Crossing, Grid, Mover, RouteQueue, STRAIGHT_COST};
use breachwork_planner::{Attacker, Planner};
use breachwork_tactics::Hull;
use glam::Vec2;

use super::breeds::Breeds;
use super::way_to::WayTo;
use crate::contract::counters::Counters;
use crate::units::columns::Units;
use crate::units::signals::Signals;

/// A unit is given its place when it is this many cells from the edge of the group's ground.
const HANDOVER_CELLS: f32 = 1.0;

/// How often fields are told where their walkers are. They cover some cells round each.
const COUNT_SECONDS: f32 = 0.25;

/// A lone walker's field is for a short way. One that takes more work than this is left to a route.
const MOST_CELLS_ALONE: u32 = 30_000;

/// On a map no larger than this, the tables for routes take a millisecond or so.
const SMALL_MAP_CELLS: u32 = 512 * 512;

/// A move up to this long needs a field of a few dozen tiles at most.
const SHORT_MOVE_CELLS: f32 = 48.0;

/// More moves at once than this are worth the tables.
const MOST_SHORT_WAYS: usize = 256;

/// A group that is over keeps a field that took up to this much work, for the next to use.
const MOST_CELLS_KEPT: u32 = 100_000;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Group {
    mover: Mover,
    flies: bool,
    /// The very point that its one member is going to, if it is no group but a lone walker.
    alone: Option<[f32; 2]>,
    way: WayTo,
    /// The cells that have been worked on for it.
    worked: u32,
    goal: Cell,
    /// How many there are to find places for, and how many of them still follow the field.
    sent: u32,
    following: u32,
    /// How many missions keep it. Their members leave its field to fight, so `sent` is theirs to keep.
    pins: u32,
    /// How many places have been laid out.
    laid_out: u32,
    /// The places still free, with the next to be given out last. Laid out when the first arrives.
    places: Vec<Cell>,
    /// How far from the goal the furthest place is, once they are laid out.
    radius: Option<f32>,
}

/// What a group tells one of its members.
pub(crate) enum Guidance {
    /// The field is not ready.
    Wait,
    /// Walk this way, with so many cells to go.
    Walk { heading: Vec2, cells: f32 },
    /// Take this link, with so many cells to go.
    Cross { crossing: Crossing, cells: f32 },
    /// It is near enough to be given a place of its own.
    TakePlace,
    /// The field does not reach it.
    NoWay,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Groups {
    all: Vec<Group>,
    /// The one that was last joined, as the members of a group join one after another.
    latest: u32,
    /// Until the walkers are next counted.
    seconds_left: f32,
    /// The one that has first call on the next budget.
    turn: u32,
}

impl Groups {
    /// Counts one more unit in the group that is setting out for this point.
    pub(crate) fn join(&mut self, grid: &Grid, attacker: &Attacker, point: [f32; 2]) -> u32 {
        let (mover, flies, goal) =
            (attacker.mover(), attacker.profile().flying, goal(grid, attacker, point));
        let suits = |&place: &u32| {
            self.all.get(place as usize).is_some_and(|it| {
                (it.mover, it.flies, it.goal) == (mover, flies, goal)
                    && it.sent > 0
                    && it.radius.is_none()
                    && it.alone.is_none()
            })
        };
        let known = [self.latest].into_iter().chain(0..self.all.len() as u32).find(suits);
        self.latest = known.unwrap_or_else(|| self.found(grid, attacker, goal, None));
        self.all[self.latest as usize].sent += 1;
        self.seconds_left = 0.0;
        self.latest
    }

    /// The same for a unit that shares its field with no other, and goes to the very point.
    fn go_alone(&mut self, grid: &Grid, attacker: &Attacker, point: [f32; 2]) -> u32 {
        let place = self.found(grid, attacker, goal(grid, attacker, point), Some(point));
        (self.all[place as usize].sent, self.seconds_left) = (1, 0.0);
        place
    }

    /// Whether a group's field and places suit this kind.
    pub(crate) fn serves(&self, group: u32, attacker: &Attacker) -> bool {
        let group = &self.all[group as usize];
        (group.mover, group.flies) == (attacker.mover(), attacker.profile().flying)
    }

    /// Its goal, if it serves this attacker and nothing has been built there since.
    pub(crate) fn open_goal(&self, group: u32, grid: &Grid, attacker: &Attacker) -> Option<Cell> {
        let Group { goal, mover, flies, .. } = self.all[group as usize];
        (self.serves(group, attacker) && (flies || grid.fits(mover, goal))).then_some(goal)
    }

    /// Keeps a group until it is unpinned, whether or not any unit is on its field.
    pub(crate) fn pin(&mut self, group: u32) {
        self.all[group as usize].pins += 1;
    }

    pub(crate) fn unpin(&mut self, group: u32) {
        self.all[group as usize].pins -= 1;
    }

    /// One more will want a place in a pinned group.
    pub(crate) fn add_member(&mut self, group: u32) {
        self.all[group as usize].sent += 1;
    }

    /// One fewer will, unless the places are laid out already.
    pub(crate) fn leave(&mut self, group: u32) {
        let group = &mut self.all[group as usize];
        group.sent -= u32::from(group.radius.is_none() && group.sent > 1);
    }

    /// The distance from its goal within which a member is given a place, in cells.
    pub(crate) fn handover(&self, group: u32) -> f32 {
        self.all[group as usize].handover()
    }

    /// A small field for one unit's short move. On a large map that spares it the tables which the first
    /// route makes of the whole map; once those are there, a route is cheaper.
    pub(crate) fn short_way(
        &mut self,
        grid: &Grid,
        routes: &RouteQueue,
        attacker: &Attacker,
        [from, to]: [[f32; 2]; 2],
    ) -> Option<u32> {
        let is_worth_it = grid.width() * grid.height() > SMALL_MAP_CELLS
            && Vec2::from(to).distance(from.into()) <= SHORT_MOVE_CELLS
            && !attacker.profile().flying
            && routes.counters().rebuilds == 0
            && self.all.iter().filter(|group| group.sent > 0).count() < MOST_SHORT_WAYS;
        is_worth_it.then(|| self.go_alone(grid, attacker, to))
    }

    fn found(
        &mut self,
        grid: &Grid,
        attacker: &Attacker,
        goal: Cell,
        alone: Option<[f32; 2]>,
    ) -> u32 {
        let place = self.all.iter().position(|group| group.sent == 0).unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(place + 1), || Group::new(grid));
        let group = &mut self.all[place];
        (group.mover, group.flies) = (attacker.mover(), attacker.profile().flying);
        (group.goal, group.alone, group.radius) = (goal, alone, None);
        (group.worked, group.laid_out) = (0, 0);
        group.places.clear();
        group.way.set_goal(group.mover, attacker.speed(), goal);
        place as u32
    }

    /// Counts each group's members afresh, and tells the fields where they are if that is due.
    /// `bound_for` gives the group that a row's task will have it join.
    pub(crate) fn count_members(
        &mut self,
        grid: &Grid,
        breeds: &Breeds,
        bound_for: impl Fn(usize) -> Option<u32>,
        units: &Units,
        dt: f32,
        counters: &mut Counters,
    ) {
        if self.all.iter().all(|group| group.sent == 0) {
            return;
        }
        let is_due = self.seconds_left <= 0.0;
        self.seconds_left = if is_due { COUNT_SECONDS } else { self.seconds_left } - dt;
        counters.units_counted += units.errands.count() as u64;
        for (row, errand) in units.each_errand() {
            // One that has just been given a task takes up its group's field later in this step.
            let is_setting_out = is_due && units.signals[row].contains(Signals::RETHINK);
            let group = errand.journey.group.or_else(|| is_setting_out.then(|| bound_for(row))?);
            let Some(group) = group.map(|it| &mut self.all[it as usize]) else {
                continue;
            };
            group.following += 1;
            let attacker = &breeds[units.minds[row].profile].attacker;
            let square = || attacker.footing(grid, units.bodies[row].position);
            if let Some(square) =
                (is_due && !group.flies && !units.minds[row].is_on_link).then(square).flatten()
            {
                group.way.add_walker(square);
            }
        }
        for group in self.all.iter_mut().filter(|group| group.sent > 0) {
            let following = std::mem::take(&mut group.following);
            if group.pins == 0 && (following == 0 || group.radius.is_none()) {
                group.sent = following;
            }
            if group.sent == 0 && group.worked > MOST_CELLS_KEPT {
                *group = Group::new(grid);
            } else if is_due {
                group.way.cover((group.span() * group.mover.width() as i32) as u32);
            }
        }
    }

    /// Works on the fields of those that are on their way, beginning where the last budget ran out.
    pub(crate) fn advance(
        &mut self,
        grid: &Grid,
        planner: &Planner,
        budget: &mut u32,
        counters: &mut Counters,
    ) {
        let (first, count) = (self.turn, self.all.len() as u32);
        for place in (first..first + count).map(|place| place % count) {
            let (group, before) = (&mut self.all[place as usize], *budget);
            if group.sent > 0 && !group.flies {
                group.way.update(grid, planner, budget);
                group.worked = group.worked.saturating_add(before - *budget);
                counters.group_cells += u64::from(before - *budget);
                if before > 0 && *budget == 0 {
                    self.turn = place + 1;
                }
            }
        }
    }

    /// What a member of the group is to do at this point, if it is to have a place within `near` cells.
    pub(crate) fn guide(
        &self,
        group: u32,
        grid: &Grid,
        attacker: &Attacker,
        from: Vec2,
        near: f32,
    ) -> Guidance {
        let group = &self.all[group as usize];
        let (cells, heading) = if group.flies {
            let goal = Vec2::from(group.mover.centre(group.goal));
            (from.distance(goal), (goal - from).try_normalize())
        } else {
            let Some(square) = attacker.footing(grid, from.into()) else { return Guidance::NoWay };
            let Some(cost) = group.way.layer().and_then(|layer| layer.cost(square)) else {
                let is_hopeless = group.way.rules_out(square)
                    || group.alone.is_some() && group.worked > MOST_CELLS_ALONE;
                return if is_hopeless { Guidance::NoWay } else { Guidance::Wait };
            };
            let cells = cost as f32 / STRAIGHT_COST as f32;
            if let Some(crossing) = group.way.crossing(grid, square) {
                return Guidance::Cross { crossing, cells };
            }
            (cells, group.way.heading(grid, square))
        };
        match heading {
            Some(heading) if cells > near => Guidance::Walk { heading, cells },
            _ if group.flies || group.way.is_proved() => Guidance::TakePlace,
            _ => Guidance::Wait,
        }
    }

    /// The place of a member that has come near. With none left, it stays where it is.
    pub(crate) fn take_place(&mut self, group: u32, grid: &Grid, from: Vec2) -> [f32; 2] {
        let group = &mut self.all[group as usize];
        group.alone.unwrap_or_else(|| {
            if group.places.is_empty() && group.laid_out < group.sent {
                group.radius = Some(group.lay_out(grid, from).max(group.radius.unwrap_or(0.0)));
            }
            group.places.pop().map_or(from.into(), |cell| group.mover.centre(cell))
        })
    }
}

/// The square at which a way to this point ends.
pub(crate) fn goal(grid: &Grid, attacker: &Attacker, point: [f32; 2]) -> Cell {
    let mover = attacker.mover();
    let open = || {
        Hull::of_checked_radius(mover.width() as f32 / 2.0, mover).nearest_open_ground(grid, point)
    };
    mover.cell_at((!attacker.profile().flying).then(open).flatten().unwrap_or(point))
}

impl Group {
    fn new(grid: &Grid) -> Self {
        Self {
            mover: Mover::default(),
            flies: false,
            alone: None,
            way: WayTo::new(grid),
            worked: 0,
            goal: Cell::default(),
            sent: 0,
            following: 0,
            pins: 0,
            laid_out: 0,
            places: Vec::new(),
            radius: None,
        }
    }

    /// Places are looked for this many squares from the goal, each way.
    fn span(&self) -> i32 {
        2 * (self.sent as f32).sqrt() as i32 + 2
    }

    /// Finds a square for each member that has none, as near the goal as there is room, and returns their radius.
    fn lay_out(&mut self, grid: &Grid, entry: Vec2) -> f32 {
        let (mover, goal) = (self.mover, Vec2::from(self.goal.centre()));
        let cost = |cell: Cell| match self.way.layer() {
            Some(layer) => layer.cost(cell).filter(|_| grid.fits(mover, cell)),
            None => grid
                .index(Cell::containing(mover.centre(cell)))
                .map(|_| (goal.distance(cell.centre().into()) * STRAIGHT_COST as f32) as u32),
        };
        let width = mover.width() as i32;
        // Further out than this, every place is off the map.
        let span = self.span().min(grid.width().max(grid.height()) as i32 / width + 2);
        let lattice = Bounds::new([-span, -span], [span, span]).cells();
        self.places.clear();
        let places = lattice.map(|at| self.goal.offset(at.x * width, at.y * width));
        self.places.extend(places.filter(|&cell| cost(cell).is_some()));
        self.places.sort_unstable_by_key(|&cell| (cost(cell), cell));
        self.places.truncate(self.sent as usize);
        self.places.drain(
            ..self.places.len().min(std::mem::replace(&mut self.laid_out, self.sent) as usize),
        );
        let furthest = self.places.last().and_then(|&cell| cost(cell)).unwrap_or(0);
        // The far side fills first, so that nobody has to get past those who have stopped.
        let gap = |cell: Cell| entry.distance_squared(mover.centre(cell).into()).to_bits();
        self.places.sort_unstable_by_key(|&cell| (gap(cell), cell));
        furthest as f32 / STRAIGHT_COST as f32
    }

    /// The distance within which a unit is given a place. Until the places are laid out, it is
    /// what they would need on open ground, which is the least that they can.
    fn handover(&self) -> f32 {
        let open_ground = (self.sent as f32 / 3.0).sqrt() * self.mover.width() as f32;
        self.radius.unwrap_or(open_ground) + HANDOVER_CELLS
    }
}

#[cfg(feature = "serde")]
impl Groups {
    /// `pinned` has a group for each pin, and `named` any others that are referred to.
    pub(crate) fn is_sound(
        &self,
        map: Bounds,
        mut pinned: impl Iterator<Item = u32>,
        mut named: impl Iterator<Item = u32>,
    ) -> bool {
        let mut pins: Vec<_> = self.all.iter().map(|group| group.pins).collect();
        let mut unpin = |group: u32| {
            let pins = pins.get_mut(group as usize)?;
            pins.checked_sub(1).map(|left| *pins = left)
        };
        pinned.all(|group| unpin(group).is_some())
            && named.all(|group| (group as usize) < self.all.len())
            && self.all.iter().all(|group| group.way.is_sound(map))
    }
}
