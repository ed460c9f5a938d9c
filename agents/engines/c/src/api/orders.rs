//! Orders.

use breachwork_agents as rust;

use super::horde::Horde;
use super::vocabulary::{Goal, StructureId, Target, UnitId, Vec2, mirror};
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
}

mirror!(OrderKind of Order: Idle, Move, Hold, AttackMove, Attack, BreakBlocker);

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

mirror!(HoldReason of HoldReason: Commanded, Planning, NoWay);

/// What a unit is to do. The fields that its kind does not use are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Order {
    /// What sort it is.
    pub kind: Code<OrderKind>,
    /// Why it holds.
    pub reason: Code<HoldReason>,
    /// What it attacks, breaks or marches on.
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
            _ => Self { target: Named::or_none(it.target()), ..bare },
        }
    }
}

impl Order {
    fn get(self) -> Result<rust::Order> {
        Ok(match self.kind.get()? {
            OrderKind::Idle => rust::Order::Idle,
            OrderKind::Move => rust::Order::Move(self.position.into()),
            OrderKind::Hold => rust::Order::Hold(match self.reason.get()? {
                HoldReason::Commanded => rust::HoldReason::Commanded,
                HoldReason::Planning => rust::HoldReason::Planning,
                HoldReason::NoWay => rust::HoldReason::NoWay,
            }),
            OrderKind::AttackMove => rust::Order::AttackMove(Goal::new(self.target.0).get()?),
            OrderKind::Attack => rust::Order::Attack(self.target.get()?),
            OrderKind::BreakBlocker => {
                rust::Order::BreakBlocker(StructureId::new(self.target.0).get()?)
            }
        })
    }
}

/// Gives a unit an order. From then on it does only as it is told, until [`OrderKind::AttackMove`]
/// hands it back to its own brain.
pub(crate) fn command(horde: &mut Horde, unit: UnitId, order: Order) -> Result {
    Ok(horde.rust.command(unit.get()?, order.get()?)?)
}

/// Sends units to one place. They share a field, and spread out over the ground there.
pub(crate) fn command_group(horde: &mut Horde, units: &[UnitId], position: Vec2) -> Result {
    Ok(horde.rust.command_group(&group(units)?, position)?)
}

fn group(units: &[UnitId]) -> Result<Vec<rust::UnitId>> {
    units.iter().enumerate().map(|(n, unit)| unit.get().map_err(|it| it.at(n))).collect()
}
