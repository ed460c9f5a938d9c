//! Letting units onto links.

use breachwork_nav::{Cell, Crossing};
use glam::Vec2;

use crate::contract::config::Movement;
use crate::contract::report::{Event, Report};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::units::state::Spot;
use crate::world::World;
use crate::world::traffic::{ENTRY_CELLS, Transit};

/// Answers those who have asked to enter a link, in row order. The rest ask again.
pub(crate) fn admit(world: &mut World, units: &mut Units, dt: f32, report: &mut Report) {
    if !world.grid.has_links() {
        return;
    }
    let World { traffic, clock, config, .. } = world;
    traffic.intervals.retain(|&(_, until)| until > *clock);
    traffic.clogged.clear();
    // A host that carries units itself makes room for them itself.
    let transits = traffic.transits.iter().filter(|_| config.movement == Movement::Horde);
    let waiting =
        transits.filter(|it| it.overdue_seconds(*clock) >= dt && units.row(it.unit).is_ok());
    traffic.clogged.extend(waiting.map(|it| (it.link, it.exit)));
    traffic.clogged.sort_unstable();
    units.for_each_with(Signals::OUTBOX, |units, row| {
        let gait = &mut units.gaits[row];
        if let Some(exit) = gait.spot.asked_for() {
            gait.spot = Spot::NOWHERE;
            if let Some(crossing) = choose(world, units, row, exit, dt) {
                enter(world, units, row, crossing, dt);
                report
                    .events
                    .push(Event::LinkEntered { unit: units.records[row].id, link: crossing.link });
            }
        }
    });
}

/// The link that the unit enters now. Of several side by side it waits for the one that gets it
/// there soonest.
fn choose(world: &World, units: &Units, row: usize, exit: Cell, dt: f32) -> Option<Crossing> {
    let (World { grid, traffic, clock, .. }, here) =
        (world, Vec2::from(units.bodies[row].position));
    let mover = world.breeds[units.minds[row].profile].attacker.mover();
    let gap = |end: Cell| here.distance(mover.centre(end).into());
    let is_at_hand = |it: &Crossing| it.to == exit && gap(it.from) <= ENTRY_CELLS.min(gap(it.to));
    let wait = |it: &Crossing| (traffic.free_from(it.link) - clock).max(0.0) as f32;
    let open =
        grid.crossings_at(mover, exit).filter(|it| is_at_hand(it) && grid.can_cross(mover, it));
    let best = open.min_by(|a, b| (wait(a) + a.seconds).total_cmp(&(wait(b) + b.seconds)))?;
    // One who leaves by this end makes room for one who waits to come out here, or two crowds would
    // keep each other on the link for ever.
    let is_clogged = |end| traffic.clogged.binary_search(&(best.link, end)).is_ok();
    (wait(&best) <= dt / 2.0 && (!is_clogged(best.to) || is_clogged(best.from))).then_some(best)
}

fn enter(world: &mut World, units: &mut Units, row: usize, crossing: Crossing, dt: f32) {
    let Crossing { link, to: exit, seconds, .. } = crossing;
    let (unit, errand) = units.with_errand(row);
    let (from, mover) = (unit.body.position, world.breeds[unit.mind.profile].attacker.mover());
    let (to, since) = (mover.centre(exit), world.clock + f64::from(dt));
    world.traffic.begin(Transit {
        unit: unit.record.id,
        link,
        exit,
        from,
        to,
        seconds,
        since,
        point: from,
        is_ended: false,
    });
    if let Some(interval) = world.grid.link(link).map(|it| it.interval).filter(|&it| it > 0.0) {
        world.traffic.hold(link, world.clock + f64::from(interval));
    }
    (unit.mind.is_on_link, unit.mind.feedback, unit.body.desired) = (true, None, [0.0; 2]);
    unit.gait.heading =
        (Vec2::from(to) - Vec2::from(from)).normalize_or(unit.gait.heading.into()).into();
    if let Some(journey) = errand.map(|errand| &mut errand.journey) {
        (journey.snag, journey.aside) = (None, None);
        let next = journey.follower.crossings().next();
        if next.is_some_and(|it| it.to == exit) {
            journey.follower.cross()
        } else {
            journey.forget_way()
        }
    }
}
