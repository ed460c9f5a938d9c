//! Picks the search that suits the ground and the guarantee, and takes it from pass to pass.

use super::aim::{Aim, Estimate, Halt, is_level};
use super::buckets::Buckets;
use super::hierarchy::{self, Plan, Survey};
use super::jump::{JumpSearch, Jumps, Stepping};
use super::layers::{Layer, Layers};
use super::nodes::Nodes;
use super::shortcuts::Shortcuts;
use super::weighted::{WeightedSearch, way_back};
use super::weights::Weights;
use crate::map::revision::Version;
use crate::memory::bytes_of;
use crate::routes::route::extend_turns;
use crate::{Bounds, Corners, Counters, Directions, Grid, Guarantee, Query, Route, Status};

/// Between ends that lie nearer than this many cells, a corridor would leave little out.
const LEAST_PLANNED: i32 = 4 * hierarchy::SIDE;

/// On open maps, jumping ends sooner than any plan. It gets about as many nodes as a plan is worth.
const JUMPS_BEFORE_PLANNING: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Pass {
    Jumping,
    /// Jumping, until this many more nodes show that the map is too noisy for it.
    TryingJumps(u64),
    Weighing,
    Planning,
    InCorridor,
    /// There are links to take. It jumps if the ground is level, and takes single steps if not.
    Linked {
        jumps: bool,
    },
}

/// A search that has begun. It sees the map as it was then.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Search {
    pub(super) query: Query,
    pub(super) version: Version,
    pass: Pass,
    aim: Aim,
    margin: i32,
}

/// The tables and scratch memory of all passes.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Passes {
    pub(super) layers: Layers,
    /// By locomotion.
    weights: Vec<Weights>,
    shortcuts: Shortcuts,
    nodes: Nodes,
    jumps: Jumps,
    buckets: Buckets,
    plan: Plan,
    pub(super) counters: Counters,
}

impl Passes {
    /// Sets up a search that is sure to succeed, or says why there is none.
    pub(super) fn begin(&mut self, grid: &Grid, query: &Query) -> Result<Search, Status> {
        let components = self.layers.select(grid, query.access(), &mut self.counters);
        components.component(query.start).ok_or(Status::StartBlocked)?;
        let target = match components.can_reach(query.start, query.goal) {
            true => Some(query.goal),
            false if query.partial => components.nearest(query.start, query.goal),
            false => None,
        };
        let target = target.ok_or(Status::Unreachable)?;
        let margin = match query.guarantee {
            Guarantee::ShortestNearby { margin } => i32::from(margin),
            _ => Grid::MAX_SIDE as i32,
        };
        let aim = Aim { target, window: grid.bounds(), estimate: Estimate::new(grid, query) };
        let has_links =
            grid.has_links() && self.shortcuts.list(grid, query, &components.footing, aim);
        let pass = first_pass(grid, query, aim, has_links);
        self.update_tables(grid, query, pass);
        let mut search = Search { query: *query, version: grid.version(), pass, aim, margin };
        self.begin_pass(grid, &mut search, pass);
        Ok(search)
    }

    /// Brings up to date all that this pass, and any that follows it, will read.
    fn update_tables(&mut self, grid: &Grid, query: &Query, pass: Pass) {
        let Layer { components, steps, stops, regions } = self.layers.current();
        self.nodes.fit(grid);
        if matches!(pass, Pass::Jumping | Pass::TryingJumps(_) | Pass::Linked { jumps: true }) {
            stops.update(grid, &components.footing);
        }
        if !matches!(pass, Pass::Jumping | Pass::Linked { jumps: true }) {
            steps.update(grid, &components.footing);
            let locomotion = query.mover().locomotion().index();
            self.weights.resize_with(self.weights.len().max(locomotion + 1), Weights::default);
            self.weights[locomotion].update(grid, query.mover());
        }
        if matches!(pass, Pass::Planning | Pass::TryingJumps(_)) {
            regions[query.directions as usize].update(grid, &components.footing);
        }
    }

    fn begin_pass(&mut self, grid: &Grid, search: &mut Search, pass: Pass) {
        let start = search.query.start;
        let ends = Bounds::from(start).union(search.aim.target.into());
        (search.pass, search.aim.window) =
            (pass, ends.grown(search.margin).intersection(grid.bounds()));
        self.counters.queue_operations += 1;
        match pass {
            Pass::Jumping | Pass::TryingJumps(_) | Pass::Linked { .. } => {
                self.jumps.begin(&mut self.nodes, start)
            }
            Pass::Weighing | Pass::InCorridor => self.lend(search).0.search.begin(start),
            Pass::Planning => {
                let (mut survey, plan) = self.lend(search);
                plan.begin(&mut survey, start, search.aim);
            }
        }
    }

    /// Whether the target was reached within the budget.
    pub(super) fn run(&mut self, grid: &Grid, search: &mut Search, budget: &mut u64) -> bool {
        loop {
            let next = match (self.run_pass(grid, search, budget), search.pass) {
                (Halt::Found, Pass::Planning) => {
                    let regions = &self.layers.current().regions[search.query.directions as usize];
                    self.plan.lay_corridor(grid, regions, [search.query.start, search.aim.target]);
                    Pass::InCorridor
                }
                (Halt::Found, _) => return true,
                (_, Pass::TryingJumps(0)) => Pass::Planning,
                (Halt::OutOfBudget, _) => return false,
                // A winding passage may have no hubs within a link's reach of each other.
                (Halt::Exhausted, Pass::Planning) => Pass::Weighing,
                (Halt::Exhausted, pass) => {
                    debug_assert!(search.aim.window != grid.bounds(), "the target is in reach");
                    search.margin = search.margin.saturating_mul(2).max(1);
                    pass
                }
            };
            self.begin_pass(grid, search, next);
        }
    }

    fn run_pass(&mut self, grid: &Grid, search: &mut Search, budget: &mut u64) -> Halt {
        let aim = search.aim;
        if let Pass::TryingJumps(left) = search.pass {
            let granted = left.min(*budget);
            let mut unspent = granted;
            let halt = self.jump::<false>(search, &mut unspent);
            *budget -= granted - unspent;
            search.pass = Pass::TryingJumps(left - (granted - unspent));
            return halt;
        }
        match search.pass {
            Pass::Jumping => return self.jump::<false>(search, budget),
            Pass::Linked { .. } => return self.jump::<true>(search, budget),
            _ => {}
        }
        let (mut survey, plan) = self.lend(search);
        let Survey { search: weighing, counters, .. } = &mut survey;
        match search.pass {
            Pass::Planning => plan.run(&mut survey, aim, budget),
            Pass::InCorridor => weighing.run(|cell| plan.corridor.contains(cell), budget, counters),
            _ if aim.window == grid.bounds() => weighing.run(|_| true, budget, counters),
            _ => weighing.run(|cell| aim.window.contains(cell), budget, counters),
        }
    }

    fn jump<const LINKED: bool>(&mut self, search: &Search, budget: &mut u64) -> Halt {
        let Self { layers, weights, shortcuts, nodes, jumps, counters, .. } = self;
        let (Search { query, aim, pass, .. }, Layer { stops, steps, .. }) =
            (search, layers.current());
        stops.restore();
        let stepping = (*pass == Pass::Linked { jumps: false }).then(|| {
            let weights = weights[query.mover().locomotion().index()].under(query.mover());
            Stepping { query, steps, weights }
        });
        let (directions, aim) = (query.directions, *aim);
        JumpSearch::<LINKED> { directions, aim, stops, nodes, jumps, counters, shortcuts, stepping }
            .run(budget)
    }

    /// The parts that the passes over weighted ground work with.
    fn lend<'a>(&'a mut self, Search { query, aim, .. }: &'a Search) -> (Survey<'a>, &'a mut Plan) {
        let Self { layers, weights, nodes, buckets: open, plan, counters, .. } = self;
        let Layer { components, steps, regions, .. } = layers.current();
        let weights = &weights[query.mover().locomotion().index()];
        let (dearest, weights) = (weights.greatest, weights.under(query.mover()));
        let search = WeightedSearch { query, aim: *aim, steps, weights, dearest, nodes, open };
        let regions = &mut regions[query.directions as usize];
        (Survey { regions, fits: &components.footing.fits, search, counters }, plan)
    }

    pub(super) fn trace(&self, search: &Search, route: &mut Route) {
        let (query, end) = (&search.query, search.aim.target);
        let status = if end == query.goal { Status::Complete } else { Status::Partial };
        route.reset(query, status, search.version.revision);
        route.cost = self.nodes.at(end).cost();
        if matches!(search.pass, Pass::Jumping | Pass::TryingJumps(_) | Pass::Linked { .. }) {
            self.jumps.trace_back(&self.nodes, &self.shortcuts, end, route);
        } else {
            way_back(&self.nodes, end).for_each(|cell| extend_turns(&mut route.turns, cell));
        }
        route.turns.reverse();
        route.hops.reverse();
        route.hops.iter_mut().for_each(|hop| hop.turns = route.turns.len() as u32 - hop.turns);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.layers.heap_bytes()
            + bytes_of(&self.weights)
            + self.weights.iter().map(Weights::heap_bytes).sum::<usize>()
            + self.shortcuts.heap_bytes()
            + self.nodes.heap_bytes()
            + self.jumps.heap_bytes()
            + self.buckets.heap_bytes()
            + self.plan.heap_bytes()
    }
}

fn first_pass(grid: &Grid, query: &Query, aim: Aim, has_links: bool) -> Pass {
    // The stops for cutting corners are not those at which a route on four directions turns.
    let stops_suit =
        query.directions == Directions::Eight || grid.corners() == Corners::BothSidesOpen;
    let can_jump = stops_suit && is_level(grid, query.access());
    let far = !Bounds::from(query.start).grown(LEAST_PLANNED).contains(aim.target);
    match (can_jump, far && query.guarantee == Guarantee::NearlyShortest) {
        _ if has_links => Pass::Linked { jumps: can_jump && !query.has_spots() },
        // Neither jumps nor hubs know of spots.
        _ if query.has_spots() => Pass::Weighing,
        (true, false) => Pass::Jumping,
        (true, true) => Pass::TryingJumps(JUMPS_BEFORE_PLANNING),
        (false, false) => Pass::Weighing,
        (false, true) => Pass::Planning,
    }
}
