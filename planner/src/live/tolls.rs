//! The tolls that only a live unit on foot pays: for links' queues, snags, baits and shut ways.

use breachwork_nav::{Bounds, Cell};

use super::situation::Situation;
use super::snags;
use crate::base::geometry::thickness;
use crate::pricing::pricer::Pricer;
use crate::pricing::terms::Terms;
use crate::pricing::tolls::AreaToll;

pub(super) fn add_ground_tolls(
    terms: &mut Terms,
    pricer: &Pricer,
    now: &Situation,
    scouts: &[[f32; 2]],
) {
    terms.link_tolls.extend(now.link_queues.tolls(now.grid, pricer.attacker));
    // Tolls fall on the cell under a body's centre, and a wide one snags from further off.
    let width = pricer.attacker.mover.width();
    for cell in now.snags.cells() {
        terms.toll_over(pricer, Bounds::from(cell).grown(width as i32 / 2), snags::DETOUR_SECONDS);
    }
    for (bait, seconds) in now.lessons.baits() {
        terms.toll_over(pricer, bait, seconds);
    }
    for (way, seconds) in now.lessons.shut_ways() {
        let is_at_hand = |&scout| way.is_at_hand(Cell::containing(scout), width, now.clock);
        if !scouts.iter().any(is_at_hand) {
            // The seconds are for passing through the place, unless that is done by breaking.
            let rest = 1 - width as i32;
            let squares = Bounds::new(way.ground.min.offset(rest, rest), way.ground.max);
            let toll = AreaToll::new(pricer.attacker, squares, seconds / thickness(squares) as f32);
            terms.areas.push(toll.sparing_breaks());
        }
    }
}
