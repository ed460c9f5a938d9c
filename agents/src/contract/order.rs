//! All that the brain and the executor say to each other.

use breachwork_planner::{Goal, Prize, QuarryId, StructureId};

use super::ids::UnitId;

/// What a unit is to do. The same order given again restarts nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Order {
    /// Nothing: it is dead, has nothing to go for, or has done as it was told.
    Idle,
    /// Walk to this world position, and break nothing.
    Move([f32; 2]),
    /// Stand, for this reason.
    Hold(HoldReason),
    /// March on the goal, fighting and breaking as the plan says.
    AttackMove(Goal),
    /// Get in reach of this, and strike it.
    Attack(Target),
    /// The same, for a structure that is merely in the way.
    BreakBlocker(StructureId),
    /// Keep near this unit.
    Follow(UnitId),
    /// Get in reach of this unit, and give it [aid](crate::Behaviour::aid) until it is whole.
    Aid(UnitId),
}

impl Order {
    /// What it has the unit strike, if anything.
    #[inline]
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Attack(target) => Some(target),
            Self::BreakBlocker(id) => Some(Target::Structure(id)),
            _ => None,
        }
    }

    /// The same as `==`, which is too large to be inlined, with the order of a battle tried first.
    #[inline(always)]
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Attack(Target::Unit(one)), Self::Attack(Target::Unit(other))) => one == other,
            _ => self == other,
        }
    }

    /// What it has the unit strike, follow or aid.
    #[inline]
    pub(crate) fn subject(self) -> Option<Target> {
        match self {
            Self::Follow(unit) | Self::Aid(unit) => Some(unit.into()),
            _ => self.target(),
        }
    }

    /// Whether no field of the unit's class leads there, so that it needs an errand.
    #[inline]
    pub(crate) fn needs_errand(self) -> bool {
        self.chases_a_body() || matches!(self, Self::Move(_))
    }

    /// Whether it has the unit stand, with nothing to do.
    #[inline]
    pub(crate) fn is_rest(self) -> bool {
        matches!(self, Self::Idle | Self::Hold(_))
    }

    /// Whether its target is a unit or a quarry, which move, and so cannot be got at by a field alone.
    #[inline]
    pub(crate) fn chases_a_body(self) -> bool {
        matches!(
            self,
            Self::Attack(Target::Unit(_) | Target::Quarry(_)) | Self::Follow(_) | Self::Aid(_)
        )
    }

    #[inline]
    pub(crate) fn structure(self) -> Option<StructureId> {
        match self.target()? {
            Target::Structure(id) => Some(id),
            Target::Unit(_) | Target::Quarry(_) => None,
        }
    }
}

/// Why a unit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HoldReason {
    /// Its field is still being worked out.
    Planning,
    /// There is no way, even by breaking.
    NoWay,
    /// The host said so.
    Commanded,
}

/// Something that can be struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Target {
    /// A unit of the horde.
    Unit(UnitId),
    /// A structure or a core.
    Structure(StructureId),
    /// A target that the host moves.
    Quarry(QuarryId),
}

impl From<UnitId> for Target {
    fn from(id: UnitId) -> Self {
        Self::Unit(id)
    }
}

impl From<StructureId> for Target {
    fn from(id: StructureId) -> Self {
        Self::Structure(id)
    }
}

impl From<QuarryId> for Target {
    fn from(id: QuarryId) -> Self {
        Self::Quarry(id)
    }
}

impl Target {
    pub(crate) fn of_prize(prize: Prize) -> Option<Self> {
        match prize {
            Prize::Structure(id) => Some(id.into()),
            Prize::Quarry(id) => Some(id.into()),
            _ => None,
        }
    }
}

/// What the executor made of an order. The brain answers it in the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Feedback {
    /// It has walked as far as it was told to, or as far as the plan is clear.
    Arrived,
    /// The crowd holds it up, beside a wall.
    HeldUp,
    /// Its target has fallen, died or been removed.
    TargetGone,
    /// There is no route to its target or destination, or none within its leash.
    UnreachableTarget,
    /// The plan that it was following no longer leads anywhere from here.
    StrategicPlanInvalid,
}

/// What a stuck unit tries, in the order in which it tries them.
#[doc(alias("unstuck"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Recovery {
    /// Going back to the middle of its way.
    CentreLane,
    /// Stepping aside.
    Sidestep,
    /// Asking for its way afresh.
    Repath,
    /// Having routes and fields avoid the spot.
    AvoidSpot,
    /// Taking a route that keeps off all rough ground and doors.
    EasyGround,
    /// It has tried everything, and will start over unless the host moves it.
    GiveUp,
}
