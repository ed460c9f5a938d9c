//! The order that a unit's plan calls for.

use breachwork_planner::{ClassId, Decision, Goal};

use crate::contract::order::{Feedback, HoldReason, Order, Target};
use crate::units::rows::Row;
use crate::units::state::Mind;
use crate::world::World;

/// Asks the planner what to do from here, and so answers the unit's feedback.
pub(super) fn follow(world: &World, unit: &mut Row) -> Order {
    let World { config, grid, planner, .. } = world;
    let mind = &mut *unit.mind;
    let held_up = mind.feedback.take() == Some(Feedback::HeldUp);
    let walker = mind.walker(unit.body.position).with_commitment(mind.commitment(unit.gait));
    let was_idling = std::mem::take(&mut mind.idling);
    let decision = planner.decide(grid, &walker);
    let stays = decision == Decision::Walk && unit.body.planted && is_at_its_core(world, mind);
    let planned = if stays { mind.order } else { order_for(world, decision, mind.class) };
    let at_work = unit.body.planted && mind.order == planned;
    if !at_work
        && (held_up || was_idling && unit.body.pace < config.held_up_share)
        && let Some(id) = planner.idle_target(grid, &walker)
    {
        mind.idling = decision != Decision::Break(id);
        return Order::BreakBlocker(id);
    }
    planned
}

/// Whether it is on an enemy's core, and has no raid or fire to leave that for. Then only a queue can
/// make its field lead elsewhere, and it is past the queue.
fn is_at_its_core(world: &World, mind: &Mind) -> bool {
    let profile = world.breeds[mind.profile].attacker.profile();
    let Order::Attack(Target::Structure(id)) = mind.order else { return false };
    let owner = world.planner.structure(id).and_then(|it| it.core_of);
    profile.raids == 0
        && profile.caution == 0.0
        && matches!(world.census.goal(mind.class), Goal::AnyCore | Goal::Core(_))
        && owner.is_some_and(|it| world.planner.is_hostile(profile.faction, it))
}

fn order_for(world: &World, decision: Decision, class: ClassId) -> Order {
    match decision {
        Decision::Walk => Order::AttackMove(world.census.goal(class)),
        Decision::Break(id) => Order::BreakBlocker(id),
        Decision::Strike(prize) => Target::of_prize(prize).map_or(Order::Idle, Order::Attack),
        Decision::Wait => Order::Hold(HoldReason::Planning),
        Decision::NoWay => Order::Hold(HoldReason::NoWay),
        _ => Order::Idle,
    }
}
