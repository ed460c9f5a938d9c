//! The tolls that only a live unit on foot pays: for queues, snags, baits and ways that get shut.

use breachwork_nav::{Bounds, Cell};

use super::situation::Situation;
use super::snags;
use crate::PlannerWork;
use crate::base::geometry::thickness;
use crate::pricing::pricer::Pricer;
use crate::pricing::prices::Prices;

pub(super) fn add_ground_tolls(
    prices: &mut Prices,
    pricer: &Pricer,
    now: &Situation,
    scouts: &[[f32; 2]],
    work: &mut PlannerWork,
) {
    work.cells_tolled += now.queues.iter().len() as u64;
    for (cell, units) in now.queues.iter() {
        prices.add_toll(pricer, cell, now.config.teamwork.queue_seconds(units));
    }
    // Tolls fall on the cell under a body's centre, and a wide one snags from further off.
    let width = pricer.attacker.mover.width();
    for cell in now.snags.cells() {
        let ground = Bounds::from(cell).grown(width as i32 / 2);
        prices.add_toll_over(pricer, ground, snags::DETOUR_SECONDS, work);
    }
    for (bait, seconds) in now.lessons.baits() {
        prices.add_toll_over(pricer, bait, seconds, work);
    }
    for (way, seconds) in now.lessons.shut_ways() {
        let is_at_hand = |&scout| way.is_at_hand(Cell::containing(scout), width, now.clock);
        if !scouts.iter().any(is_at_hand) {
            add_crossing_toll(prices, pricer, way.ground, seconds, work);
        }
    }
}

/// Charges `seconds` for passing through a place, unless that is done by breaking.
fn add_crossing_toll(
    prices: &mut Prices,
    pricer: &Pricer,
    place: Bounds,
    seconds: f32,
    work: &mut PlannerWork,
) {
    let Pricer { grid, base, attacker, .. } = *pricer;
    let width = attacker.mover.width() as i32;
    let squares = Bounds::new(place.min.offset(1 - width, 1 - width), place.max);
    let is_breakable = |cell| {
        base.at(grid, cell).is_some_and(|it| {
            it.health.is_finite() && attacker.profile.dps_against(it.material) > 0.0
        })
    };
    for square in squares.cells() {
        work.cells_tolled += 1;
        if let Some(centre) = grid.index(square.offset(width / 2, width / 2))
            && !attacker.mover.square(square).cells().any(is_breakable)
        {
            prices.add_toll(pricer, centre, seconds / thickness(squares) as f32);
        }
    }
}
