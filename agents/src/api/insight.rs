//! Why units do what they do, and the geometry behind it, as plain data to draw.

use std::fmt;

use breachwork_nav::{Bounds, Cell, Gate};
use breachwork_planner::{Explanation, Front, Plan, Scratch, StructureId, Walker};
use glam::Vec2;

use super::unit::Unit;
use crate::contract::choice::Choice;
use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::{Order, Recovery};
use crate::contract::task::Task;
use crate::horde::Horde;
use crate::world::World;

/// Where a unit's order came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motive {
    /// The host gave it.
    Commanded,
    /// An enemy is in sight, and within its reach or its leash, or has just slipped out of sight.
    Enemy,
    /// It is hitting back at what hurt it.
    HittingBack,
    /// The crowd holds it up beside a structure.
    IdleHands,
    /// Its plan calls for it, or it has none.
    Plan,
    /// The task that it was given calls for it.
    Task,
    /// It has heard a noise, or a friend's alarm.
    Noise,
    /// It has no task, and keeps its place.
    Waiting,
    /// A friend is hurt.
    Aid,
}

/// Why a unit is doing what it does. It prints as clauses in a designer's words, with figures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// What it is doing.
    pub order: Order,
    /// Where that came from.
    pub motive: Motive,
    /// The task that it is on, or will go back to after its fight.
    pub task: Option<Task>,
    /// The enemy that it fights of its own accord, and why that one.
    pub choice: Option<Choice>,
    /// The seconds that it has lately spent on chases that brought nothing, if it has given up
    /// chasing for that.
    pub wasted_chase_seconds: Option<f32>,
    /// What it last tried, if it is stuck.
    pub recovery: Option<Recovery>,
    /// The friend that it is making way for, if it is. For one that clears a lane before anybody has
    /// come, the nearest friend that is going somewhere.
    pub making_way_for: Option<UnitId>,
    /// Its plan and the rivals. `None` if it is commanded, follows no plan for its task, or its field is not ready.
    pub explanation: Option<Explanation>,
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.motive, &self.choice, &self.explanation) {
            (Motive::Commanded, ..) => f.write_str("it does as it was told")?,
            (_, Some(choice), _) => write!(f, "{choice}")?,
            (Motive::Enemy, ..) => f.write_str("it goes to where it last saw its enemy")?,
            (Motive::IdleHands, ..) => f.write_str("the crowd holds it up beside a structure")?,
            (Motive::Aid, ..) => {
                f.write_str("it tends to the friend in sight that is worst hurt")?
            }
            (Motive::Waiting, ..) if self.order == Order::Idle => {
                f.write_str("it waits for an enemy, a noise or an order")?
            }
            (Motive::Waiting, ..) => f.write_str("it keeps near the place where it waits")?,
            (Motive::Task | Motive::Noise, _, explanation) => {
                match (self.motive, self.task.unwrap_or(Task::Wait)) {
                    (Motive::Noise, Task::AttackMove([x, y])) => {
                        write!(f, "it heard a noise at [{x:.1}, {y:.1}]")?
                    }
                    (_, task) => write!(f, "it was told to {task}")?,
                }
                explanation.iter().try_for_each(|it| write!(f, "; {it}"))?;
            }
            (.., Some(explanation)) => write!(f, "{explanation}")?,
            (.., None) => f.write_str("it has no plan")?,
        }
        if let Some(friend) = self.making_way_for {
            write!(f, "; it is making way for unit {}", friend.index())?;
        }
        if let Some(seconds) = self.wasted_chase_seconds {
            write!(f, "; it has given up chasing, as {seconds:.1} s of it brought nothing")?;
        }
        Ok(())
    }
}

/// A place to stand at a core or a building.
#[doc(alias("attack slot", "surround"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// What it is at.
    pub structure: StructureId,
    /// Its world position.
    pub position: [f32; 2],
    /// Whether a unit holds it.
    pub is_taken: bool,
}

/// What a field says at one square.
#[doc(alias("flow field", "vector field"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrow {
    /// The top left of the square.
    pub cell: Cell,
    /// The unit vector that a unit there walks along.
    pub heading: [f32; 2],
    /// What the rest of the way weighs, with reluctance, grudges and queues.
    pub cost_seconds: f32,
}

impl<'a> Unit<'a> {
    /// Where its order came from.
    pub fn motive(self) -> Motive {
        let mind = &self.horde.units.minds[self.row];
        let fight = self.errand().filter(|it| it.is_fight(mind.order)).map(|it| &it.threats);
        let clock = self.horde.world.clock;
        match fight {
            _ if mind.commanded => Motive::Commanded,
            _ if matches!(mind.order, Order::Aid(_)) => Motive::Aid,
            Some(threats) if threats.sighted().is_some_and(|it| threats.resents(it, clock)) => {
                Motive::HittingBack
            }
            Some(_) => Motive::Enemy,
            None if self.last_seen().is_some() => Motive::Enemy,
            None if mind.idling => Motive::IdleHands,
            None => match self.duty() {
                None => Motive::Plan,
                Some(duty) if duty.is_waiting() => Motive::Waiting,
                Some(duty) if duty.is_drawn_by_noise() => Motive::Noise,
                Some(_) => Motive::Task,
            },
        }
    }

    /// Its order, its plan and the plan's rivals. This searches the whole map, and changes nothing.
    pub fn why(self, scratch: &mut Scratch) -> Reasons {
        let World { grid, planner, .. } = &self.horde.world;
        let reasons = self.own_reasons();
        let on = match reasons.order {
            Order::BreakBlocker(id) if reasons.choice.is_none() => Some(id),
            _ => None,
        };
        let explain = |walker| planner.explain_walker_on(grid, &walker, on, scratch);
        let explanation = self.walker().and_then(explain);
        Reasons { making_way_for: self.making_way_for(), explanation, ..reasons }
    }

    /// The part of [`why`](Self::why) that takes no search. For the other breachwork crates alone.
    #[doc(hidden)]
    pub fn own_reasons(self) -> Reasons {
        let own = self.errand().filter(|_| !self.is_commanded());
        Reasons {
            order: self.order(),
            motive: self.motive(),
            task: self.task(),
            choice: own.filter(|it| it.is_fight(self.order())).and_then(|it| it.threats.choice),
            wasted_chase_seconds: own.and_then(|it| it.threats.allowance.spent_seconds()),
            recovery: self
                .errand()
                .and_then(|errand| errand.journey.snag)
                .map(|snag| snag.recovery),
            making_way_for: None,
            explanation: None,
        }
    }

    /// The plan that its field gives from where it stands, for no more than the cost of its length.
    pub fn plan(self) -> Option<Plan> {
        self.horde.world.planner.plan_walker(&self.horde.world.grid, &self.walker()?)
    }

    /// The gates ahead of it, measured in cells, if it is on a route.
    #[doc(alias("path", "corridor", "portals", "waypoints"))]
    pub fn route(self) -> &'a [Gate] {
        self.errand().map_or(&[], |errand| errand.journey.follower.gates())
    }

    /// It may look at every unit. For the other breachwork crates alone.
    #[doc(hidden)]
    pub fn making_way_for(self) -> Option<UnitId> {
        let Horde { units, world, .. } = self.horde;
        let (body, profile) = (&units.bodies[self.row], self.profile());
        let aside = self.errand().and_then(|errand| errand.journey.aside);
        let named = aside.and_then(|it| it.whom).filter(|&it| units.row(it).is_ok());
        let is_cause = |&row: &usize| {
            let (other, mind) = (&units.bodies[row], &units.minds[row]);
            let factions = [profile, mind.profile].map(|it| world.breeds[it].faction());
            let is_going = !mind.order.is_rest();
            !world.planner.is_hostile(factions[0], factions[1])
                && if body.is_making_way() { body.is_making_way_for(other) } else { is_going }
        };
        let gap = |&row: &usize| {
            Vec2::from(units.bodies[row].position).distance_squared(body.position.into()).to_bits()
        };
        let nearest = || Some(units.records[(0..units.len()).filter(is_cause).min_by_key(gap)?].id);
        self.is_making_way().then(|| named.or_else(nearest))?
    }

    /// The unit as the planner knows it. For the other breachwork crates alone.
    #[doc(hidden)]
    pub fn walker(self) -> Option<Walker> {
        let (mind, gait) = (&self.horde.units.minds[self.row], &self.horde.units.gaits[self.row]);
        self.horde
            .world
            .plans(mind, &self.horde.units.records[self.row])
            .then(|| mind.walker(self.point()).with_commitment(mind.commitment(gait)))
    }
}

impl Horde {
    /// Whether neither rock nor a high structure lies between two world positions.
    /// [`Grid::sees`](crate::Grid::sees) has the rule.
    #[doc(alias("line of sight", "LOS", "raycast"))]
    pub fn sees(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        let grid = &self.world.grid;
        grid.sees(grid.to_cells(from), grid.to_cells(to))
    }

    /// Every stretch of wall that is under attack, and every core.
    pub fn fronts(&self) -> Vec<Front> {
        self.world.planner.fronts(&self.world.grid)
    }

    /// The slots round every core and building that has been set upon.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.world.sites.slots().map(|(structure, point, is_taken)| Slot {
            structure,
            position: self.world.grid.to_world(point),
            is_taken,
        })
    }

    /// The field of a profile's first planning unit, at each square in `area` that has a way.
    ///
    /// A field covers only the ground that its units need. The rest of `area` is searched in a copy,
    /// at a cost that may be that of the whole map, so on a large one do not ask in every frame.
    pub fn arrows(&self, profile: ProfileId, area: Bounds) -> impl Iterator<Item = Arrow> {
        self.arrows_at(profile, area.intersection(self.world.grid.bounds()).cells())
    }

    /// The same for any squares, such as every fourth of a large map.
    pub fn arrows_at<'a>(
        &'a self,
        profile: ProfileId,
        squares: impl Iterator<Item = Cell> + Clone + 'a,
    ) -> impl Iterator<Item = Arrow> + 'a {
        let World { grid, planner, .. } = &self.world;
        let mut units = self.units.minds.iter().zip(&self.units.records);
        let mind = units
            .find(|(mind, record)| mind.profile == profile && self.world.plans(mind, record))
            .map(|it| it.0);
        let courses =
            mind.map(|mind| planner.courses(grid, mind.class, squares)).into_iter().flatten();
        courses.map(|(cell, course, cost_seconds)| Arrow {
            cell,
            heading: course.heading,
            cost_seconds,
        })
    }
}
