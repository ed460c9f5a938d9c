//! What a guard knows and remembers, and the order that it wants.

use glam::Vec2;

use super::contacts::gap_cells;
use super::{Fuzzy, Post};
use crate::{Behaviour, Cell, HoldReason, Horde, Order, Profile, Target, Unit};

/// The wait after failing to get somewhere. It doubles with each failure in a row, up to the second,
/// so that a guard that is walled in stands still, and yet notices when a way opens.
const RETRY_SECONDS: [f32; 2] = [2.0, 16.0];

/// A guard within this many cells of a place, beyond its radius, is there.
const NEAR_CELLS: f32 = 0.75;

/// A guard is unhurt with the first share of its health, and wholly hurt with the second.
const HURT_SHARES: [f32; 2] = [0.75, 0.25];

/// It is not outnumbered with the first number of enemies to each friend, and wholly with the second.
const OUTNUMBERED: [f32; 2] = [1.0, 3.0];

/// It can be drawn this many leashes from where it left its duty.
const TETHER_LEASHES: f32 = 2.0;

/// A wait that grows while failures go on.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Backoff {
    seconds: f32,
    left: f32,
}

impl Backoff {
    pub(super) fn fail(&mut self) {
        self.seconds = (self.seconds * 2.0).clamp(RETRY_SECONDS[0], RETRY_SECONDS[1]);
        self.left = self.seconds;
    }

    pub(super) fn is_over(self) -> bool {
        self.left <= 0.0
    }

    pub(super) fn has_failed(self) -> bool {
        self.seconds > 0.0
    }

    pub(super) fn waited_seconds(self) -> f32 {
        self.seconds - self.left
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Memory {
    pub(super) post: Post,
    /// The point of its patrol that is next.
    pub(super) next: u32,
    /// Where it last stood, or left its patrol.
    pub(super) station: [f32; 2],
    /// Where it has fallen back to, until it has the heart to return.
    pub(super) refuge: Option<[f32; 2]>,
    pub(super) walks: Backoff,
    pub(super) chases: Backoff,
    /// Where it was when it last got anywhere, and the seconds since.
    pub(super) headway: ([f32; 2], f32),
}

impl Memory {
    pub(super) fn new(post: Post, position: [f32; 2]) -> Self {
        let (walks, chases) = Default::default();
        let headway = (position, 0.0);
        Self { post, next: 0, station: position, refuge: None, walks, chases, headway }
    }
}

/// How a walk is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walk {
    Going,
    Arrived,
    Failed,
}

/// One guard, for the length of one update.
pub(super) struct Duty<'a> {
    horde: &'a Horde,
    pub(super) unit: Unit<'a>,
    profile: &'a Profile,
    behaviour: &'a Behaviour,
    enemy: Option<Target>,
    pub(super) memory: &'a mut Memory,
    /// What the horde is to be told afterwards.
    pub(super) order: Option<Order>,
}

impl<'a> Duty<'a> {
    pub(super) fn new(horde: &'a Horde, unit: Unit<'a>, memory: &'a mut Memory) -> Option<Self> {
        let (profile, behaviour) = horde.profile(unit.profile())?;
        let enemy = unit.sighted().filter(|&it| horde.health(it).is_ok_and(|health| health > 0.0));
        Some(Self { horde, unit, profile, behaviour, enemy, memory, order: None })
    }

    pub(super) fn pass_time(&mut self, seconds: f32) {
        let has_moved = !self.is_near(self.memory.headway.0);
        let Memory { walks, chases, headway, .. } = self.memory;
        (walks.left, chases.left) = (walks.left - seconds, chases.left - seconds);
        *headway =
            if has_moved { (self.unit.position(), 0.0) } else { (headway.0, headway.1 + seconds) };
    }

    pub(super) fn set_out(&mut self, to: [f32; 2]) {
        self.order = Some(Order::Move(to));
        self.memory.headway = (self.unit.position(), 0.0);
    }

    /// A walk fails if there is no route, or if it gets nowhere for `patience_seconds`.
    pub(super) fn walk(&self, patience_seconds: f32) -> Walk {
        // A slow guard takes a while to get anywhere at all.
        let stride = self.near() / self.profile.speed;
        match self.unit.order() {
            Order::Move(_) if self.memory.headway.1 < patience_seconds + stride => Walk::Going,
            Order::Idle => Walk::Arrived,
            _ => Walk::Failed,
        }
    }

    pub(super) fn has_no_way(&self) -> bool {
        self.unit.order() == Order::Hold(HoldReason::NoWay)
    }

    pub(super) fn is_near(&self, position: [f32; 2]) -> bool {
        self.distance(position) <= self.near()
    }

    fn near(&self) -> f32 {
        NEAR_CELLS * self.horde.grid().cell_size() + self.profile.radius
    }

    fn distance(&self, position: [f32; 2]) -> f32 {
        Vec2::from(self.unit.position()).distance(position.into())
    }

    pub(super) fn has_strayed(&self) -> bool {
        let tether = TETHER_LEASHES * self.behaviour.leash_seconds * self.profile.speed;
        self.distance(self.memory.station) > tether + self.near()
    }

    /// The enemy that it has in sight, if that still lives.
    pub(super) fn enemy(&self) -> Option<Target> {
        self.enemy
    }

    /// Whether it could strike this without a step, if nothing were in the way.
    pub(super) fn is_in_range(&self, enemy: Target) -> bool {
        let cell_size = self.horde.grid().cell_size();
        let gap = match enemy {
            Target::Unit(id) => self.horde.unit(id).map(|it| gap_cells(self.horde, self.unit, it)),
            Target::Quarry(id) => self.horde.planner().quarry(id).map(|it| {
                let centres = Vec2::from(it.point).distance(self.unit.point().into());
                centres - it.radius - self.profile.radius / cell_size
            }),
            _ => None,
        };
        let attacker = &self.horde.world.breeds[self.unit.profile()].attacker;
        gap.is_some_and(|gap| gap <= attacker.reach() - attacker.radius())
    }

    pub(super) fn is_hurt(&self) -> Fuzzy {
        Fuzzy::ramp(self.unit.health() / self.behaviour.health, HURT_SHARES[0], HURT_SHARES[1])
    }

    pub(super) fn is_outnumbered(&self) -> Fuzzy {
        let [friends, enemies] = self.unit.odds().map(|count| count as f32);
        Fuzzy::ramp(enemies / friends, OUTNUMBERED[0], OUTNUMBERED[1])
    }

    pub(super) fn patrol_point(&self) -> Option<[f32; 2]> {
        self.memory.post.patrol.get(self.memory.next as usize).copied()
    }

    pub(super) fn skip_patrol_point(&mut self) {
        self.memory.next =
            self.memory.next.saturating_add(1) % self.memory.post.patrol.len().max(1) as u32;
    }

    pub(super) fn find_refuge(&self) -> [f32; 2] {
        let Post { refuge, position, .. } = self.memory.post;
        refuge.or_else(|| self.beside_nearest_core()).unwrap_or(position)
    }

    fn beside_nearest_core(&self) -> Option<[f32; 2]> {
        let (grid, here) = (self.horde.grid(), Vec2::from(self.unit.point()));
        let cores =
            self.horde.planner().cores().filter(|it| it.core_of == Some(self.profile.faction));
        let cells =
            cores.filter_map(|it| grid.obstacle(it.id.obstacle())).flat_map(|it| it.cells());
        let gap = |cell: &&Cell| here.distance_squared(cell.centre().into()).to_bits();
        let edge = cells.min_by_key(gap)?.nearest_point(here);
        let breed = &self.horde.world.breeds[self.horde.units.minds[self.unit.row].profile];
        let open = breed.hull().nearest_open_ground(grid, edge)?;
        Some(grid.to_world(open))
    }
}
