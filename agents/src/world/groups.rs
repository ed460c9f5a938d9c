//! Units sent to one place: one flow field for the way, and a place each when they get there.

use breachwork_fields::FlowField;
use breachwork_nav::{Bounds, Cell, Grid, Mover, STRAIGHT_COST};
use breachwork_planner::{Attacker, Planner};
use breachwork_tactics::nearest_open_ground;
use glam::Vec2;

use crate::contract::counters::Counters;
use crate::units::errands::Errands;

/// A unit is given its place when it is this many cells from the edge of the group's ground.
const HANDOVER_CELLS: f32 = 1.0;

/// Groups are limited, because each has a field as large as the map.
pub(crate) const MOST_GROUPS: usize = 16;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Group {
    mover: Mover,
    /// Flyers need none.
    field: Option<FlowField>,
    goal: Cell,
    /// How many there are to find places for, and how many of them still follow the field.
    sent: u32,
    following: u32,
    /// Whether the field has been finished once for this goal.
    ready: bool,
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
    /// It is near enough to be given a place of its own.
    TakePlace,
    /// The field does not reach it.
    NoWay,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Groups(Vec<Group>);

impl Groups {
    /// Counts one more unit in the group that is setting out for this point, if there is room for one.
    pub(crate) fn join(
        &mut self,
        grid: &Grid,
        attacker: &Attacker,
        point: [f32; 2],
    ) -> Option<u32> {
        let (mover, walks) = (attacker.mover(), !attacker.profile().flying);
        let open = || nearest_open_ground(grid, point, mover.width() as f32 / 2.0, mover.doors());
        let goal = mover.cell_at(walks.then(open).flatten().unwrap_or(point));
        let suits = |it: &Group| it.mover == mover && it.field.is_some() == walks;
        let find = |test: &dyn Fn(&Group) -> bool| self.0.iter().position(test);
        let place = find(&|it| suits(it) && it.sent > 0 && it.goal == goal && it.radius.is_none())
            .or_else(|| find(&|it| suits(it) && it.sent == 0))
            .or((self.0.len() < MOST_GROUPS).then_some(self.0.len()))
            .or_else(|| find(&|it| it.sent == 0))?;
        let fresh = || Group::new(mover, walks.then(|| FlowField::new(grid, mover)));
        match self.0.get_mut(place) {
            Some(group) if suits(group) => {}
            Some(group) => *group = fresh(),
            None => self.0.push(fresh()),
        }
        let group = &mut self.0[place];
        if group.sent == 0 {
            (group.goal, group.ready, group.radius) = (goal, !walks, None);
            group.field.iter_mut().for_each(|field| field.set_goals([goal]));
        }
        group.sent += 1;
        Some(place as u32)
    }

    /// Counts each group's members afresh, and works on the fields of those that have any.
    pub(crate) fn advance(
        &mut self,
        grid: &Grid,
        planner: &Planner,
        errands: &Errands,
        budget: &mut u32,
        counters: &mut Counters,
    ) {
        if self.0.iter().all(|group| group.sent == 0) {
            return;
        }
        let granted = *budget;
        counters.units_counted += errands.count() as u64;
        for group in errands.iter().filter_map(|(_, errand)| errand.journey.group) {
            self.0[group as usize].following += 1;
        }
        for group in &mut self.0 {
            let following = std::mem::take(&mut group.following);
            if following == 0 || group.radius.is_none() {
                group.sent = following;
            }
            if let Some(field) = group.field.as_mut().filter(|_| following > 0) {
                field.set_avoided(planner.avoided());
                group.ready |= field.update(grid, budget);
            }
        }
        counters.group_cells += u64::from(granted - *budget);
    }

    /// What a member of the group is to do at this point.
    pub(crate) fn guide(&self, group: u32, grid: &Grid, from: Vec2) -> Guidance {
        let group = &self.0[group as usize];
        if !group.ready {
            return Guidance::Wait;
        }
        let goal = Vec2::from(group.mover.centre(group.goal));
        let (cells, heading) = match &group.field {
            Some(field) => (field.distance(from), field.heading(grid, from).map(Vec2::from)),
            None => (Some(from.distance(goal)), (goal - from).try_normalize()),
        };
        match (cells, heading) {
            (Some(cells), Some(heading)) if cells > group.handover() => {
                Guidance::Walk { heading, cells }
            }
            (Some(_), _) => Guidance::TakePlace,
            (None, _) => Guidance::NoWay,
        }
    }

    /// The place of a member that has come near. With none left, it stays where it is.
    pub(crate) fn take_place(&mut self, group: u32, grid: &Grid, from: Vec2) -> [f32; 2] {
        let group = &mut self.0[group as usize];
        group.radius = group.radius.or_else(|| Some(group.lay_out(grid, from)));
        group.places.pop().map_or(from.into(), |cell| group.mover.centre(cell))
    }
}

impl Group {
    fn new(mover: Mover, field: Option<FlowField>) -> Self {
        let (goal, places) = (Cell::new(0, 0), Vec::new());
        Self { mover, field, goal, sent: 0, following: 0, ready: false, places, radius: None }
    }

    /// Finds a square for each member, as near the goal as there is room, and returns their radius.
    fn lay_out(&mut self, grid: &Grid, entry: Vec2) -> f32 {
        let (mover, goal) = (self.mover, Vec2::from(self.goal.centre()));
        let cost = |cell: Cell| match &self.field {
            Some(field) => field.cost_field().cost(cell).filter(|_| grid.fits(mover, cell)),
            None => grid
                .index(Cell::containing(mover.centre(cell)))
                .map(|_| (goal.distance(cell.centre().into()) * STRAIGHT_COST as f32) as u32),
        };
        let width = mover.width() as i32;
        let span = 2 * (self.sent as f32).sqrt() as i32 + 2;
        let lattice = Bounds::new([-span, -span], [span, span]).cells();
        self.places.clear();
        self.places.extend(lattice.map(|at| self.goal.offset(at.x * width, at.y * width)));
        self.places.retain(|&cell| cost(cell).is_some());
        self.places.sort_unstable_by_key(|&cell| (cost(cell), cell));
        self.places.truncate(self.sent as usize);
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
