//! What comes out of a step.

use breachwork_nav::{Bounds, Cell, LinkId};
use breachwork_planner::StructureId;

use super::ids::{ProfileId, UnitId};
use super::order::{Order, Recovery, Target};
use super::task::{CommandId, Ending, Task};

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

/// Health that a support unit offers a friend. As with a [`Strike`], the host applies it.
#[doc(alias("heal", "repair"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aid {
    pub(crate) unit: UnitId,
    pub(crate) target: UnitId,
    pub(crate) health: f32,
}

impl Aid {
    /// Who gave it.
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// Who it is for.
    pub fn target(&self) -> UnitId {
        self.target
    }

    /// The giver's [`aid`](crate::Behaviour::aid), times its power and the seconds that this took. It may
    /// be more than the friend lacks.
    pub fn health(&self) -> f32 {
        self.health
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
    /// One of a unit's tasks has ended, whether it had begun or was still in the queue.
    #[non_exhaustive]
    TaskEnded {
        /// Who.
        unit: UnitId,
        /// Its tag.
        tag: u64,
        /// The command that gave it.
        command: CommandId,
        /// What it was.
        task: Task,
        /// Why it has ended.
        ending: Ending,
    },
    /// A unit has run out of health, and is off the map. This and those below need
    /// [`Config::combat_events`](crate::Config::combat_events).
    #[non_exhaustive]
    Died {
        /// Who. The id is stale.
        unit: UnitId,
        /// Its tag.
        tag: u64,
        /// Its kind.
        profile: ProfileId,
        /// Where, in the world.
        position: [f32; 2],
    },
    /// A structure or a core has run out of health, and is off the map.
    #[non_exhaustive]
    Fell {
        /// Which. The id is stale.
        structure: StructureId,
        /// Its tag.
        tag: u64,
        /// The cells that it stood within.
        bounds: Bounds,
    },
    /// A unit that saw no enemy sees one.
    #[non_exhaustive]
    EnemySighted {
        /// Who.
        unit: UnitId,
        /// Its tag.
        tag: u64,
        /// The nearest.
        enemy: Target,
    },
    /// A unit that saw enemies sees none.
    #[non_exhaustive]
    EnemyLost {
        /// Who.
        unit: UnitId,
        /// Its tag.
        tag: u64,
        /// The nearest that it saw last, which may have died.
        enemy: Target,
    },
    /// A unit has begun a blow. One with no attack interval says so once for each target.
    #[non_exhaustive]
    #[doc(alias("wind-up", "animation"))]
    BlowBegun {
        /// Who.
        unit: UnitId,
        /// Its tag.
        tag: u64,
        /// What it strikes.
        target: Target,
        /// How long it is until the blow lands, if nothing interrupts it.
        seconds: f32,
    },
}

/// The strikes and events of one step. Pass the same one each time, and its buffers are reused.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) strikes: Vec<Strike>,
    pub(crate) aids: Vec<Aid>,
    pub(crate) events: Vec<Event>,
}

impl Report {
    /// The blows that landed.
    pub fn strikes(&self) -> &[Strike] {
        &self.strikes
    }

    /// The health that support units gave.
    pub fn aids(&self) -> &[Aid] {
        &self.aids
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
        self.aids.clear();
        self.events.clear();
        self.strikes.reserve(units.min(ROOM));
        self.events.reserve(3 * units.min(ROOM));
    }
}
