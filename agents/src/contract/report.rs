//! What comes out of a step.

use breachwork_nav::{Cell, LinkId};
use breachwork_planner::StructureId;

use super::ids::UnitId;
use super::order::{Order, Recovery, Target};

/// A blow. The horde deals no damage itself: the host applies its own rules.
#[doc(alias("attack", "hit", "damage"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub(crate) unit: UnitId,
    pub(crate) target: Target,
    pub(crate) cell: Cell,
    pub(crate) damage: f32,
}

impl Strike {
    /// Who struck.
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// What was struck.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Where the blow landed.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// What the profile says it is worth: dps, times the multiplier for the material, the unit's
    /// power and the seconds that the blow took. Plans are timed by this.
    pub fn damage(&self) -> f32 {
        self.damage
    }
}

/// Something that a game may want to show or answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A unit has a new order.
    #[non_exhaustive]
    OrderChanged {
        /// Who.
        unit: UnitId,
        /// The new order.
        order: Order,
    },
    /// A structure other than a core has been set upon for the first time, in a breach or a raid.
    #[non_exhaustive]
    BreachBegun {
        /// Who began it.
        unit: UnitId,
        /// What is being broken.
        structure: StructureId,
    },
    /// A unit has set upon a core, or the quarry that is its goal, for the first time; or it has
    /// come to the end of a move.
    #[non_exhaustive]
    Arrived {
        /// Who.
        unit: UnitId,
        /// What it has reached. `None` for a move.
        target: Option<Target>,
    },
    /// A unit is stuck, and is trying something about it.
    #[non_exhaustive]
    Stuck {
        /// Who.
        unit: UnitId,
        /// Where, in the world.
        position: [f32; 2],
        /// What it tries. At [`Recovery::GiveUp`] the host may want to move it.
        recovery: Recovery,
    },
    /// A unit has not got by another for three seconds. It says so once for each time that it is held
    /// up. Those who queue behind it say nothing.
    #[non_exhaustive]
    Blocked {
        /// Who.
        unit: UnitId,
        /// The body in its way, which may be a friend's or an enemy's.
        by: UnitId,
    },
    /// A unit has gone onto a link. [`Unit::passage`](crate::Unit::passage) says which way.
    #[non_exhaustive]
    LinkEntered {
        /// Who.
        unit: UnitId,
        /// Which.
        link: LinkId,
    },
    /// A unit has come off a link, and is a body again. One that dies there says nothing.
    #[non_exhaustive]
    LinkLeft {
        /// Who.
        unit: UnitId,
        /// Which.
        link: LinkId,
    },
    /// A unit has found no way to its goal, destination or target.
    #[non_exhaustive]
    Unreachable {
        /// Who.
        unit: UnitId,
        /// The target that it was chasing, if it was.
        target: Option<Target>,
    },
}

/// The strikes and events of one step. Pass the same one each time, and its buffers are reused.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) strikes: Vec<Strike>,
    pub(crate) events: Vec<Event>,
}

impl Report {
    /// The blows that landed.
    pub fn strikes(&self) -> &[Strike] {
        &self.strikes
    }

    /// What happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Empties it, and leaves room for a busy step, so that the first blows cause no allocation.
    /// What a far greater burst of events needed, as when a horde spawns, is given back after it.
    pub(crate) fn restart(&mut self, units: usize) {
        const ROOM: usize = 4096;
        if self.events.len() < ROOM && self.events.capacity() > 8 * ROOM {
            self.events = Vec::new();
        }
        self.strikes.clear();
        self.events.clear();
        self.strikes.reserve(units.min(ROOM));
        self.events.reserve(3 * units.min(ROOM));
    }
}
