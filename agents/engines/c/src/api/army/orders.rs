//! What a unit is doing at this moment, and taking that over from its brain.

use breachwork_agents as rust;

use crate::api::vocabulary::{Goal, StructureId, Target, UnitId, Vec2, each, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Named, Result};

/// What a unit is to do.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum OrderKind {
    /// Nothing.
    Idle = 0,
    /// Walk to the position, and break nothing.
    Move = 1,
    /// Stand.
    Hold = 2,
    /// March on the target, which is a goal, fighting and breaking as its own plan says.
    AttackMove = 3,
    /// Get in reach of the target, and strike it.
    Attack = 4,
    /// The same, for a structure that is merely in the way.
    BreakBlocker = 5,
    /// Keep near the target, a unit.
    Follow = 6,
    /// Get in reach of the target, a unit, and give it aid until it is whole.
    Aid = 7,
}

mirror!(OrderKind of Order: Idle, Move, Hold, AttackMove, Attack, BreakBlocker, Follow, Aid);

/// Why a unit stands.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum HoldReason {
    /// The game said so.
    Commanded = 0,
    /// Its field is still being worked out.
    Planning = 1,
    /// There is no way, even by breaking.
    NoWay = 2,
}

mirror!(HoldReason is HoldReason: Commanded, Planning, NoWay);

/// What a unit is to do. The fields that its kind does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Order {
    /// What sort it is.
    pub kind: Code<OrderKind>,
    /// Why it holds.
    pub reason: Code<HoldReason>,
    /// What it attacks, breaks, follows, aids or marches on.
    pub target: Target,
    /// Where it moves to.
    pub position: Vec2,
}

impl From<rust::Order> for Order {
    #[inline]
    fn from(it: rust::Order) -> Self {
        let bare = Self { kind: OrderKind::of(it), ..Self::default() };
        match it {
            rust::Order::Move(position) => Self { position: position.into(), ..bare },
            rust::Order::Hold(reason) => Self { reason: HoldReason::of(reason), ..bare },
            rust::Order::AttackMove(goal) => {
                Self { target: Named::new(Goal::from(goal).0), ..bare }
            }
            rust::Order::Follow(unit) | rust::Order::Aid(unit) => {
                Self { target: rust::Target::from(unit).into(), ..bare }
            }
            _ => Self { target: Named::or_none(it.target()), ..bare },
        }
    }
}

impl Order {
    fn get(self) -> Result<rust::Order> {
        Ok(match self.kind.get()? {
            OrderKind::Idle => rust::Order::Idle,
            OrderKind::Move => rust::Order::Move(self.position.into()),
            OrderKind::Hold => rust::Order::Hold(self.reason.rust()?),
            OrderKind::AttackMove => rust::Order::AttackMove(Goal::new(self.target.0).get()?),
            OrderKind::Attack => rust::Order::Attack(self.target.get()?),
            OrderKind::BreakBlocker => {
                rust::Order::BreakBlocker(StructureId::new(self.target.0).get()?)
            }
            OrderKind::Follow => rust::Order::Follow(UnitId::new(self.target.0).get()?),
            OrderKind::Aid => rust::Order::Aid(UnitId::new(self.target.0).get()?),
        })
    }
}

/// Gives a unit an order. From then on it does only as it is told, until [`OrderKind::AttackMove`]
/// hands it back to its own brain. For a player's orders, use [`order`].
pub(crate) fn command(horde: &mut Horde, unit: UnitId, order: Order) -> Result {
    Ok(horde.rust.command(unit.get()?, order.get()?)?)
}

/// Sends units to one place. They share a field, and spread out over the ground there.
pub(crate) fn command_group(horde: &mut Horde, units: &[UnitId], position: Vec2) -> Result {
    Ok(horde.rust.command_group(&each(units)?, position)?)
}
