//! The orders that events give to groups.

use breachwork_nav::Cell;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Level;
use super::profile::check_length;
use crate::error::Under;
use crate::{Error, Result, suggest};

/// An order for all the waves and guards of one name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// The first of them, for [`super::Scenario::group_name`].
    pub group: usize,
    /// What they are to do.
    pub errand: Errand,
    /// The shape that they keep on the way.
    pub formation: Option<Formation>,
    /// The direction that they face at the end.
    pub facing: Option<[f32; 2]>,
    /// Whether it comes after their other orders.
    pub queue: bool,
}

/// What an order has a group do. A number is another group, of which the first that lives is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the library's task of that name")]
pub enum Errand {
    Move(Cell),
    AttackMove(Cell),
    Patrol(Cell),
    GuardPlace(Cell),
    AttackStructure(Cell),
    Attack(usize),
    Follow(usize),
    Guard(usize),
    Hold,
    Wait,
    Wander(f32),
    Release,
}

/// The shape that a group keeps, at the pace of its slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Formation {
    /// Abreast.
    Line,
    /// Deep and narrow.
    Column,
    /// With its point in front.
    Wedge,
    /// As wide as it is deep.
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    /// Go to `to`, fighting nothing and breaking nothing.
    Move,
    /// Go to `to`, fighting what they meet, and breaking through where that is quicker.
    AttackMove,
    /// Attack-move to `to` and back, again and again.
    Patrol,
    /// Strike the structure at `to`, or `whom`, breaking in where that is quicker.
    Attack,
    /// Keep near `whom`, fighting nothing.
    Follow,
    /// Keep near `whom` or `to`, and fight what comes in sight.
    Guard,
    /// Stand fast, and strike what is in reach. They cannot be pushed or passed.
    Hold,
    /// Wait for an enemy, a noise or an order.
    Wait,
    /// The same, strolling `within` a distance.
    Wander,
    /// Go back to what they did before their first order.
    Release,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OrderTable {
    /// The name of a wave or of guards.
    group: String,
    /// What they are to do.
    kind: Kind,
    /// The cell to go to, guard or attack.
    to: Option<[i32; 2]>,
    /// The name of the group whose first living unit they attack, follow or guard.
    whom: Option<String>,
    /// How far they wander, in world units.
    #[schemars(range(min = 0))]
    within: Option<f32>,
    /// The shape that they keep on their way to a cell. With none, each goes at its own speed.
    formation: Option<Formation>,
    /// The direction that they face there, such as [0, -1] for up.
    facing: Option<[f32; 2]>,
    /// Whether it comes after the group's other orders, and not in their place.
    #[serde(default)]
    queue: bool,
}

impl OrderTable {
    /// `groups` has the name of each wave and guard post.
    pub(super) fn resolve(&self, level: &Level, groups: &[Option<&str>]) -> Result<Order> {
        let find = |name: &str| {
            let known =
                || groups.iter().copied().flatten().collect::<std::collections::BTreeSet<_>>();
            groups
                .iter()
                .position(|&it| it == Some(name))
                .ok_or_else(|| suggest::unknown("group", name, known()))
        };
        let (group, whom) = (
            find(&self.group).under("group")?,
            self.whom.as_deref().map(find).transpose().under("whom")?,
        );
        let to = self.to.map(|cell| level.on_map(cell)).transpose().under("to")?;
        self.within.map(|it| check_wander(it, level)).transpose().under("within")?;
        let errand = self.errand(to, whom)?;
        let goes = matches!(
            errand,
            Errand::Move(_) | Errand::AttackMove(_) | Errand::Patrol(_) | Errand::GuardPlace(_)
        );
        for (key, is_given) in
            [("formation", self.formation.is_some()), ("facing", self.facing.is_some())]
        {
            if is_given && !goes {
                return Err(Error::new(format!(
                    "only an order that goes to a cell can have `{key}`"
                ))
                .under(key));
            }
        }
        let longest = self.facing.map(|[x, y]| x.abs().max(y.abs()));
        if longest == Some(0.0) {
            return Err(Error::new("[0, 0] is not a direction").under("facing"));
        }
        let facing = self.facing.zip(longest).map(|(way, longest)| way.map(|it| it / longest));
        Ok(Order { group, errand, formation: self.formation, facing, queue: self.queue })
    }

    fn errand(&self, to: Option<Cell>, whom: Option<usize>) -> Result<Errand> {
        Ok(match (self.kind, to, whom, self.within) {
            (Kind::Move, Some(to), None, None) => Errand::Move(to),
            (Kind::AttackMove, Some(to), None, None) => Errand::AttackMove(to),
            (Kind::Patrol, Some(to), None, None) => Errand::Patrol(to),
            (Kind::Guard, Some(to), None, None) => Errand::GuardPlace(to),
            (Kind::Attack, Some(to), None, None) => Errand::AttackStructure(to),
            (Kind::Attack, None, Some(whom), None) => Errand::Attack(whom),
            (Kind::Follow, None, Some(whom), None) => Errand::Follow(whom),
            (Kind::Guard, None, Some(whom), None) => Errand::Guard(whom),
            (Kind::Wander, None, None, Some(within)) => Errand::Wander(within),
            (Kind::Hold, None, None, None) => Errand::Hold,
            (Kind::Wait, None, None, None) => Errand::Wait,
            (Kind::Release, None, None, None) => Errand::Release,
            (kind, ..) => {
                let needs = match kind {
                    Kind::Move | Kind::AttackMove | Kind::Patrol => {
                        "needs `to`, and takes neither `whom` nor `within`"
                    }
                    Kind::Attack | Kind::Guard => {
                        "needs one of `to` and `whom`, and takes no `within`"
                    }
                    Kind::Follow => "needs `whom`, and takes neither `to` nor `within`",
                    Kind::Wander => "needs `within`, and takes neither `to` nor `whom`",
                    Kind::Hold | Kind::Wait | Kind::Release => {
                        "takes none of `to`, `whom` and `within`"
                    }
                };
                return Err(Error::new(format!("this kind of order {needs}")).under("kind"));
            }
        })
    }
}

pub(super) fn check_wander(distance: f32, level: &Level) -> Result<()> {
    check_length(distance, level.cell_size, 0.0..=breachwork_agents::Horde::MAX_WANDER_CELLS)
}
