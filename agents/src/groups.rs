//! Units sent to one place: one field for the way, and a place each when they get there.

use breachwork_fields::FlowField;
use breachwork_nav::{Bounds, Cell, Grid, STRAIGHT_COST};
use breachwork_planner::{Attacker, Planner};
use glam::Vec2;

use crate::Horde;
use crate::errands::Errands;
use crate::routing::Travel;

/// A unit is given its place when it is this many cells from the edge of the group's ground.
const HANDOVER_CELLS: f32 = 1.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Group {
    field: FlowField,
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

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Groups(Vec<Group>);

impl Groups {
    /// Counts one more unit in the group that is setting out for this point.
    pub(crate) fn join(&mut self, grid: &Grid, attacker: &Attacker, point: [f32; 2]) -> u32 {
        let mover = attacker.mover();
        let open = breachwork_tactics::nearest_open_ground(
            grid,
            point,
            mover.width() as f32 / 2.0,
            mover.doors(),
        );
        let goal = mover.cell_at(open.unwrap_or(point));
        let fits = |group: &Group| group.field.mover() == mover;
        let same = self
            .0
            .iter()
            .position(|it| fits(it) && it.sent > 0 && it.goal == goal && it.radius.is_none());
        let place = same
            .or_else(|| self.0.iter().position(|it| fits(it) && it.sent == 0))
            .unwrap_or_else(|| {
                let field = FlowField::new(grid, mover);
                self.0.push(Group {
                    field,
                    goal,
                    sent: 0,
                    following: 0,
                    ready: false,
                    places: Vec::new(),
                    radius: None,
                });
                self.0.len() - 1
            });
        let group = &mut self.0[place];
        if group.sent == 0 {
            (group.goal, group.ready, group.radius) = (goal, false, None);
            group.field.set_goals([goal]);
        }
        group.sent += 1;
        place as u32
    }

    /// Counts each group's members afresh, and works on the fields of those that have any.
    pub(crate) fn advance(
        &mut self,
        grid: &Grid,
        planner: &Planner,
        errands: &Errands,
        budget: &mut u32,
    ) {
        if self.0.iter().all(|group| group.sent == 0) {
            return;
        }
        for group in errands.all.iter().filter_map(|errand| errand.group) {
            self.0[group as usize].following += 1;
        }
        for group in &mut self.0 {
            let following = std::mem::take(&mut group.following);
            if following == 0 || group.radius.is_none() {
                group.sent = following;
            }
            if following > 0 {
                group.field.set_avoided(planner.avoided());
                group.ready |= group.field.update(grid, budget);
            }
        }
    }
}

impl Group {
    /// Finds a square for each member, as near the goal as there is room, and returns their radius.
    fn lay_out(&mut self, grid: &Grid, entry: Vec2) -> f32 {
        let (mover, field) = (self.field.mover(), self.field.cost_field());
        let width = mover.width() as i32;
        let span = 2 * (self.sent as f32).sqrt() as i32 + 2;
        let lattice = Bounds::new([-span, -span], [span, span]).cells();
        self.places.clear();
        self.places.extend(lattice.map(|at| self.goal.offset(at.x * width, at.y * width)));
        self.places.retain(|&cell| grid.fits(mover, cell) && field.cost(cell).is_some());
        self.places.sort_unstable_by_key(|&cell| (field.cost(cell), cell));
        self.places.truncate(self.sent as usize);
        let furthest = self.places.last().and_then(|&cell| field.cost(cell)).unwrap_or(0);
        // The far side fills first, so that nobody has to get past those who have stopped.
        let gap = |cell: Cell| entry.distance_squared(mover.centre(cell).into()).to_bits();
        self.places.sort_unstable_by_key(|&cell| (gap(cell), cell));
        furthest as f32 / STRAIGHT_COST as f32
    }

    /// The distance within which a unit is given a place. Before any has come, a guess from below.
    fn handover(&self) -> f32 {
        let open_ground = (self.sent as f32 / 3.0).sqrt() * self.field.mover().width() as f32;
        self.radius.unwrap_or(open_ground) + HANDOVER_CELLS
    }
}

impl Horde {
    /// Takes one step down the field of the unit's group. `None` once it is on its own.
    pub(crate) fn follow_group(&mut self, row: usize, dt: f32) -> Option<Travel> {
        let (grid, body) = (&self.grid, self.units.bodies[row]);
        let errand = self.errands.get(self.units.records[row].id);
        let group = &mut self.groups.0[errand.group? as usize];
        if !group.ready {
            return Some(Travel::Waiting);
        }
        let (from, goal) =
            (Vec2::from(body.position), Vec2::from(group.field.mover().centre(group.goal)));
        let (cells, heading) = if body.flying {
            (Some(from.distance(goal)), (goal - from).try_normalize())
        } else {
            (group.field.distance(from), group.field.heading(grid, from).map(Vec2::from))
        };
        if let Some((cells, heading)) =
            cells.zip(heading).filter(|&(cells, _)| cells > group.handover())
        {
            let (executor, units) = self.executor(dt);
            executor.walk_to(&mut units.at(row), from + heading);
            return Some(Travel::Going(cells));
        }
        // One with no way goes on alone, and gets as near as it can.
        errand.group = None;
        if cells.is_some() {
            group.radius = group.radius.or_else(|| Some(group.lay_out(grid, from)));
            errand.place = Some(
                group.places.pop().map_or(from.into(), |cell| group.field.mover().centre(cell)),
            );
        }
        None
    }
}
