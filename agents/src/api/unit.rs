//! Reading a unit.

use breachwork_nav::Cell;
use breachwork_planner::Goal;

use crate::contract::ids::{ProfileId, UnitId};
use crate::contract::order::{Feedback, Order, Target};
use crate::horde::Horde;
use crate::units::aside::Stage;
use crate::units::errand::Errand;
use crate::units::state::Spot;

/// One unit of a horde. Lengths are in world units.
#[doc(alias("agent", "creep", "mob"))]
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub(crate) horde: &'a Horde,
    pub(crate) row: usize,
}

impl Horde {
    /// The unit, unless it is gone.
    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        Some(Unit { horde: self, row: self.units.row(id).ok()? })
    }

    /// Every unit. The order changes from step to step, but is the same on every machine.
    #[inline]
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        (0..self.units.len()).map(|row| Unit { horde: self, row })
    }
}

impl<'a> Unit<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> UnitId {
        self.horde.units.records[self.row].id
    }

    /// The host's own number.
    #[inline]
    pub fn tag(self) -> u64 {
        self.horde.units.records[self.row].tag
    }

    /// Its kind.
    #[inline]
    pub fn profile(self) -> ProfileId {
        self.horde.units.minds[self.row].profile
    }

    /// Its centre.
    #[inline]
    pub fn position(self) -> [f32; 2] {
        self.horde.world.grid.to_world(self.point())
    }

    /// Its centre in cells from the map's top left corner, which loses nothing to a distant origin.
    #[inline]
    pub fn point(self) -> [f32; 2] {
        self.horde.units.bodies[self.row].position
    }

    /// How it moved in the last step or, if the host moves the bodies, how it wants to move now.
    #[inline]
    pub fn velocity(self) -> [f32; 2] {
        self.horde.units.bodies[self.row]
            .velocity
            .map(|cells| cells * self.horde.world.grid.cell_size())
    }

    /// A unit vector for animation: the way that it means to walk, or toward what it strikes.
    /// Jostling does not turn it.
    #[inline]
    pub fn facing(self) -> [f32; 2] {
        self.horde.units.gaits[self.row].heading
    }

    /// The share of its speed that the crowd ahead allows it, from 0 to 1.
    #[inline]
    pub fn pace(self) -> f32 {
        self.horde.units.bodies[self.row].pace
    }

    /// The health that was last set.
    #[inline]
    pub fn health(self) -> f32 {
        self.horde.units.records[self.row].health
    }

    /// What it is doing.
    #[inline]
    pub fn order(self) -> Order {
        self.horde.units.minds[self.row].order
    }

    /// What the executor made of that in the last step, if anything.
    pub fn feedback(self) -> Option<Feedback> {
        self.horde.units.minds[self.row].feedback
    }

    /// What its plans lead to.
    pub fn goal(self) -> Goal {
        self.horde.world.census.goal(self.horde.units.minds[self.row].class)
    }

    /// The goal that it has apart from any task, or any core if that is gone.
    pub(crate) fn own_goal(self) -> Goal {
        let Horde { world, units, .. } = self.horde;
        let duty = world.duties.of(&units.records[self.row]);
        match world.census.goal(duty.map_or(units.minds[self.row].class, |it| it.former_class)) {
            Goal::Core(id) | Goal::Structure(id) if !world.has(id.into()) => Goal::AnyCore,
            Goal::Quarry(id) if !world.has(id.into()) => Goal::AnyCore,
            goal => goal,
        }
    }

    /// Whether the host gives its orders, by [`Horde::command`]. A unit with a task gives its own.
    pub fn is_commanded(self) -> bool {
        self.horde.units.minds[self.row].commanded
    }

    /// The cell that it spent the last step striking, whether or not a blow landed in that step.
    #[inline]
    pub fn striking(self) -> Option<Cell> {
        let spot = self.horde.units.gaits[self.row].spot;
        let is_at_work = self.horde.units.bodies[self.row].planted && spot != Spot::NOWHERE;
        (is_at_work && !matches!(self.order(), Order::Aid(_))).then(|| spot.cell())
    }

    /// Whether it has set its order aside to let a friend by. [`Unit::why`] says which.
    #[doc(alias("yielding"))]
    pub fn is_making_way(self) -> bool {
        let aside = self.errand().and_then(|errand| errand.journey.aside);
        self.horde.units.bodies[self.row].is_making_way()
            || aside.is_some_and(|it| matches!(it.stage, Stage::Waiting | Stage::Leaving(_)))
    }

    /// The enemy that its own brain would attack, as of its last think. Commanded units look too.
    #[doc(alias("aggro", "target acquisition"))]
    pub fn sighted(self) -> Option<Target> {
        self.errand()?.threats.sighted()
    }

    /// Where it last saw an enemy that it has lost sight of, until it has been there or given up.
    /// Only a unit that needs a [`line_of_sight`](crate::Behaviour::line_of_sight) has such a place.
    pub fn last_seen(self) -> Option<[f32; 2]> {
        Some(self.horde.world.grid.to_world(self.errand()?.threats.last_seen()?))
    }

    /// For a commanded unit with an enemy in sight: how many of its faction, itself included, and
    /// how many enemies it saw at its last think. Otherwise both are 0.
    pub fn odds(self) -> [u32; 2] {
        self.errand().map_or([0; 2], |errand| errand.threats.odds)
    }

    /// Whether `Horde::command_on_leash` with this order would change nothing.
    #[cfg(feature = "machines")]
    pub(crate) fn is_on_leash_with(self, order: Order) -> bool {
        self.is_commanded()
            && self.order().is(order)
            && self.errand().is_some_and(|it| it.is_leashed)
    }

    pub(crate) fn errand(self) -> Option<&'a Errand> {
        self.horde.units.errands.get(self.row)
    }
}

impl std::fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut unit = f.debug_struct("Unit");
        unit.field("id", &self.id())
            .field("position", &self.position())
            .field("order", &self.order());
        unit.finish_non_exhaustive()
    }
}
