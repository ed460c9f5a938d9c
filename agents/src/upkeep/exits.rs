//! Carrying units along links, and setting them down where there is room.

use breachwork_nav::{Bounds, Cell, Direction, Grid};
use breachwork_tactics::{Body, Hull};
use glam::Vec2;

use crate::contract::config::Movement;
use crate::contract::counters::Counters;
use crate::contract::report::{Event, Report};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::units::watch::Watch;
use crate::world::World;
use crate::world::traffic::{Traffic, Transit};

/// A unit comes out where every other body is this share of both radii away,
const ROOMY: f32 = 0.9;
/// or, after waiting `PATIENCE_SECONDS`, this share. That is about the widest hole in a packed crowd, so
/// those who stand about cannot cork a link, and a full room takes no more.
const SQUEEZED: f32 = 0.55;
const PATIENCE_SECONDS: f32 = 0.5;

/// It tries the middle of the far end, and then rings of places this many cells from that.
const RINGS: [f32; 2] = [0.5, 1.0];

/// Bodies near an exit are found by blocks of `1 << BLOCK` cells a side.
const BLOCK: i32 = 3;

/// Hides the units that are on links from steering, which passes over a body that is nowhere.
pub(crate) fn lift(traffic: &mut Traffic, units: &mut Units) {
    traffic.transits.retain(|transit| {
        let row = units.row(transit.unit);
        row.map(|row| units.bodies[row].position = [f32::NAN; 2]).is_ok()
    });
}

/// Moves on those who were lifted, and sets down those who have got there.
pub(crate) fn carry(
    world: &mut World,
    units: &mut Units,
    dt: f32,
    report: &mut Report,
    counters: &mut Counters,
) {
    let World { grid, breeds, traffic, config, clock, .. } = world;
    if traffic.transits.is_empty() {
        return;
    }
    let (now, is_ours) = (*clock + f64::from(dt), config.movement == Movement::Horde);
    // Each is on its link for the whole of the step in which it entered.
    let is_due = |it: &Transit| is_ours && it.since < now && it.overdue_seconds(now) >= -dt / 2.0;
    let Traffic { transits, bystanders, clogged, .. } = traffic;
    list_bystanders(transits.iter().filter(|it| is_due(it)), units, bystanders, counters);
    clogged.clear();
    transits.retain_mut(|transit| {
        let Ok(row) = units.row(transit.unit) else { return false };
        let (mut unit, before) = (units.at(row), Vec2::from(transit.point));
        if is_ours && !transit.is_ended {
            let key = (transit.link, transit.exit);
            let is_tried = is_due(transit) && !clogged.contains(&key);
            let is_patient = transit.overdue_seconds(now) < PATIENCE_SECONDS;
            let hull = breeds[unit.mind.profile].hull();
            let place =
                is_tried.then(|| room(grid, unit.body, hull, transit.to, bystanders, is_patient));
            clogged.extend((place == Some(None) && !is_patient).then_some(key));
            (transit.point, transit.is_ended) =
                place.flatten().map_or((transit.point_at(now), false), |it| (it, true));
            unit.body.velocity = ((Vec2::from(transit.point) - before) / dt).into();
        }
        unit.body.position = transit.point;
        if transit.is_ended {
            bystanders.push((transit.point.into(), unit.body.radius));
            (unit.mind.is_on_link, unit.body.velocity) = (false, [0.0; 2]);
            *unit.watch = Watch::at(transit.point);
            *unit.signals |= Signals::RETHINK;
            unit.forget_course();
            report.events.push(Event::LinkLeft { unit: transit.unit, link: transit.link });
        }
        !transit.is_ended
    });
}

/// One pass over the bodies, which keeps those in or near the blocks of the exits.
fn list_bystanders<'a>(
    due: impl Iterator<Item = &'a Transit>,
    units: &Units,
    bystanders: &mut Vec<(Vec2, f32)>,
    counters: &mut Counters,
) {
    // The blocks of a large map share bits, which lets only a few more bodies through.
    let mut marked = [0_u64; 64];
    let block = |cell: Cell| Cell::new(cell.x >> BLOCK, cell.y >> BLOCK);
    let blocks = |point: [f32; 2], cells: f32| {
        let Bounds { min, max } = Bounds::from(Cell::containing(point)).grown(cells as i32 + 1);
        Bounds::new(block(min), block(max)).cells()
    };
    for transit in due {
        let radius = units.row(transit.unit).map_or(0.0, |row| units.bodies[row].radius);
        blocks(transit.to, radius + RINGS[1] + 1.0)
            .for_each(|it| marked[it.y as usize % 64] |= 1 << (it.x & 63));
    }
    bystanders.clear();
    if marked == [0; 64] {
        return;
    }
    counters.units_checked += units.len() as u64;
    let is_marked = |it: Cell| marked[it.y as usize % 64] >> (it.x & 63) & 1 == 1;
    let is_near = |body: &&Body| match body.radius {
        _ if body.flying || body.position[0].is_nan() => false,
        ..=1.0 => is_marked(block(Cell::containing(body.position))),
        radius => blocks(body.position, radius).any(is_marked),
    };
    bystanders
        .extend(units.bodies.iter().filter(is_near).map(|it| (it.position.into(), it.radius)));
}

/// A place at the far end for this body. If the end has been built on, it is beside that.
fn room(
    grid: &Grid,
    body: &Body,
    hull: Hull,
    end: [f32; 2],
    bystanders: &[(Vec2, f32)],
    is_patient: bool,
) -> Option<[f32; 2]> {
    let end = Vec2::from(hull.nearest_open_ground(grid, end)?);
    let ring = |cells| {
        Direction::ALL.map(|it| Vec2::from(it.offset().map(|it| it as f32)).normalize() * cells)
    };
    let around = RINGS.into_iter().flat_map(ring).map(|by| hull.slide(grid, end, end + by));
    let mut best = (if is_patient { ROOMY } else { SQUEEZED }, None);
    for place in std::iter::once(end.into()).chain(around) {
        let shares = bystanders
            .iter()
            .map(|&(at, radius)| at.distance(place.into()) / (radius + body.radius));
        let clearance = shares.fold(f32::MAX, f32::min);
        if clearance >= ROOMY {
            return Some(place);
        } else if clearance > best.0 {
            best = (clearance, Some(place));
        }
    }
    best.1
}
