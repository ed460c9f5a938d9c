//! Finding a unit that its friends hold up a free place to strike its prize from.

use breachwork_nav::{Bounds, Cell};
use breachwork_planner::{Attacker, Goal, Standing};
use glam::Vec2;

use crate::contract::counters::Counters;
use crate::contract::order::{Order, Target};
use crate::units::aside::Stage;
use crate::units::columns::Units;
use crate::world::World;
use crate::world::room::search;

/// It looks this many cells round itself.
const WINDOW_CELLS: i32 = 24;

/// With more rivals than this in there, it takes every place for taken.
const MOST_RIVALS: usize = 192;

/// It can brush past a striker that is this share of both radii from the middle of a square.
const BRUSHING_SHARE: f32 = 0.85;

pub(super) enum Places {
    /// There is a free one, and this is the way to it.
    Free(Stage),
    Taken,
    /// There are none nearby that it could walk to: it has further to go, or a wall to break.
    Beyond,
}

/// How far beyond its rim it strikes, in 64ths of a cell.
pub(super) fn range(attacker: &Attacker) -> u32 {
    // Rounded, so that bodies of different sizes with the same weapon are equals.
    ((attacker.reach() - attacker.radius()) * 64.0 + 0.5) as u32
}

/// The way for the unit in `row` leads round the strikers if it can, and through them if not. Only one
/// that has yet to strike goes through, or those at a full place would oust each other for ever.
pub(super) fn look(world: &World, units: &Units, row: usize, counters: &mut Counters) -> Places {
    let (grid, attacker) = (&world.grid, &world.breeds[units.minds[row].profile].attacker);
    let Some(from) = attacker.footing(grid, units.bodies[row].position) else {
        return Places::Beyond;
    };
    let Some(prize) = prize(world, units, row, from) else { return Places::Beyond };
    let (mover, reach) = (attacker.mover(), prize.bounds.grown(attacker.reach() as i32 + 2));
    let window =
        Bounds::from(from).grown(WINDOW_CELLS).intersection(reach.grown(6).union(from.into()));
    if !window.overlaps(reach) {
        return Places::Beyond;
    }
    let (mut rivals, mut count) = ([(Vec2::ZERO, 0.0, false); MOST_RIVALS], 0);
    counters.units_checked += units.len() as u64;
    for (other, body) in
        units.bodies.iter().enumerate().filter(|&(it, body)| it != row && !body.flying)
    {
        let aside = units.errands.get(other).and_then(|it| it.journey.aside);
        let point = match aside.map(|it| it.stage) {
            Some(Stage::Passing { place, .. }) => place,
            _ => body.position,
        };
        let is_in = |area: Bounds| area.grown(body.radius as i32).contains(Cell::containing(point));
        // Those of longer range do not count, as they could stand further off. Nor do those that
        // have yet to strike, and have no place in mind.
        let mind = &units.minds[other];
        if is_in(reach)
            && is_in(window.grown(2))
            && (units.gaits[other].has_struck || aside.is_some_and(|it| it.is_passing()))
            && range(&world.breeds[mind.profile].attacker) <= range(attacker)
        {
            let Some(rival) = rivals.get_mut(count) else { return Places::Taken };
            (*rival, count) =
                ((point.into(), body.radius + attacker.radius(), body.planted), count + 1);
        }
    }
    let centre = |square: Cell| Vec2::from(mover.centre(square));
    let mut has_place = false;
    let mut is_free = |square: Cell| {
        let is_place = attacker.aim(grid, centre(square).into(), prize.id, 0.0).is_some();
        has_place |= is_place;
        is_place && rivals[..count].iter().all(|&(at, gap, _)| centre(square).distance(at) >= gap)
    };
    let is_clear = |square: Cell| {
        let mut strikers = rivals[..count].iter().filter(|rival| rival.2);
        window.contains(square)
            && strikers.all(|&(at, gap, _)| centre(square).distance(at) >= BRUSHING_SHARE * gap)
    };
    let tried = &mut counters.places_tried;
    let Some(through) = search(grid, mover, from, |it| window.contains(it), &mut is_free, tried)
    else {
        return if has_place { Places::Taken } else { Places::Beyond };
    };
    let has_struck = units.gaits[row].has_struck || units.records[row].has_arrived;
    let way =
        search(grid, mover, from, is_clear, is_free, tried).or((!has_struck).then_some(through));
    way.map_or(Places::Taken, |(place, steps)| {
        Places::Free(Stage::Passing {
            target: prize.id,
            place: mover.centre(place),
            square: from,
            steps,
        })
    })
}

/// Whether the unit's prize has been set upon. Until it has, its queue leads somewhere else.
pub(super) fn is_prize_struck(world: &World, units: &Units, row: usize) -> bool {
    let from = Cell::containing(units.bodies[row].position);
    prize(world, units, row, from).is_some_and(|it| world.sites.is_begun(it.id))
}

/// The structure that it is to attack or, while it marches, the nearest core that it may be bound for.
fn prize<'a>(world: &'a World, units: &Units, row: usize, from: Cell) -> Option<&'a Standing> {
    let (mind, planner) = (&units.minds[row], &world.planner);
    let profile = world.breeds[mind.profile].attacker.profile();
    let is_marching = matches!(mind.order, Order::AttackMove(_)) || mind.idling;
    match (mind.order, world.census.goal(mind.class)) {
        (Order::Attack(Target::Structure(id)), _) => planner.structure(id),
        (_, Goal::Structure(id)) if is_marching => planner.structure(id),
        _ if !is_marching || profile.raids != 0 => None,
        (_, Goal::Core(id)) => planner.structure(id),
        (_, Goal::AnyCore) => {
            let is_hostile = |core: &&Standing| {
                core.core_of.is_some_and(|it| planner.is_hostile(profile.faction, it))
            };
            let gap = |it: &&Standing| {
                it.bounds.min.x.abs_diff(from.x) + it.bounds.min.y.abs_diff(from.y)
            };
            planner.cores().filter(is_hostile).min_by_key(gap)
        }
        _ => None,
    }
}
