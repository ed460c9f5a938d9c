//! What comes before the harm that a kill prevents: the host's word, and a kind's own tastes.

use breachwork_nav::{Bounds, Cell};
use breachwork_planner::{Layers, StructureId};
use glam::Vec2;

use super::way_in::Seeker;
use super::worth::{self, Prospect};
use crate::contract::choice::Choice;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::rows::Row;
use crate::units::threats::Volley;
use crate::world::World;

/// How many enemies it weighs for being of the first tiers, and how many buildings for being nearest.
const FAVOURED: usize = 3;

/// Room for those, and all that a unit has in mind.
const MOST: usize = 2 * FAVOURED + worth::MOST_IN_MIND;

/// The least comes first, field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Tier {
    negated_appeal: f32,
    /// Others' shots will kill it.
    is_doomed: bool,
    is_too_near: bool,
    /// It is a structure that has not hurt the unit.
    is_loot: bool,
    preference: usize,
}

/// Whether any enemy may be of another tier than the rest. If not, this file costs nothing more.
#[inline]
pub(super) fn matter(Seeker { world, breed, threats, .. }: Seeker, unit: &Row) -> bool {
    let in_mind = || threats.nearest.targets().map(|it| it.0).chain(threats.sighted());
    breed.behaviour.targets != Layers::Both
        || !breed.preferred.is_empty()
        || breed.min_range_cells > 0.0
        || !world.tastes.appeals.is_empty()
        || pillages(world, unit)
        || breed.fires_volleys()
            && !world.tastes.doomed.is_empty()
            && in_mind().any(|it| is_doomed(world, it))
}

/// The best of the first tier that has any which the unit can get at.
pub(super) fn choose(
    seeker: Seeker,
    unit: &Row,
    in_mind: impl Iterator<Item = Target>,
    tally: &mut Tally,
) -> Option<Choice> {
    let Seeker { world, breed, body, threats } = seeker;
    let (point, may_stir) = (body.position, world.may_stir(unit.mind, unit.record));
    let is_in_view = |there| !breed.behaviour.line_of_sight || world.grid.sees(point, there);
    let rank = |target, gap: f32| {
        tally.bodies_sighted += 1;
        let is_open = may_stir && !threats.ignores(target, world.clock)
            || world.aim(&breed.attacker, point, target, 0.0).is_some();
        Some((tier(seeker, target, may_stir).filter(|_| is_open)?, gap))
    };
    let favoured = world.lookout.first_enemies::<_, FAVOURED>(
        breed.faction(),
        point,
        breed.sight_cells,
        rank,
        is_in_view,
    );
    let buildings = if pillages(world, unit) {
        buildings(world, unit, threats.sighted())
    } else {
        [None; FAVOURED]
    };
    let all = in_mind
        .chain(favoured.into_iter().flatten().map(|it| it.0))
        .chain(buildings.into_iter().flatten().map(Target::from));
    let (mut ranked, mut count) = ([None::<(Tier, Prospect)>; MOST], 0);
    for target in all {
        let is_new = ranked[..count].iter().flatten().all(|it| it.1.choice.target != target);
        let Some(tier) = tier(seeker, target, may_stir).filter(|_| is_new) else { continue };
        let Some(mut prospect) = worth::size_up(seeker, unit.record.power, target) else {
            continue;
        };
        (prospect.choice.appeal, prospect.choice.is_preferred) =
            (-tier.negated_appeal, tier.preference < breed.preferred.len());
        let place = ranked[..count].iter().flatten().take_while(|it| it.0 <= tier).count();
        ranked[place..=count].rotate_right(1);
        (ranked[place], count) = (Some((tier, prospect)), count + 1);
    }
    ranked[..count].chunk_by(|a, b| a.map(|it| it.0) == b.map(|it| it.0)).find_map(|peers| {
        let mut prospects: [_; MOST] = std::array::from_fn(|place| Some((*peers.get(place)?)?.1));
        worth::choose(seeker, unit, &mut prospects[..peers.len()], tally)
    })
}

/// `None` for one that it cannot or may not strike.
fn tier(
    Seeker { world, breed, body, threats }: Seeker,
    target: Target,
    may_stir: bool,
) -> Option<Tier> {
    let (appeal, figure) = (world.tastes.appeal(target, breed.faction()), world.figure(target));
    let is_too_near = figure.is_some_and(|it| {
        breed.is_too_near(Vec2::from(it.point).distance(body.position.into()) - it.radius)
    });
    let is_needed = |it: Volley| it.is_needed && target == it.at.into();
    let kind = figure.and_then(|it| it.arms).map(|it| it.profile);
    (appeal > 0.0 && world.is_in_layer(breed, target) && (may_stir || !is_too_near)).then(|| Tier {
        negated_appeal: -appeal,
        is_doomed: breed.fires_volleys()
            && is_doomed(world, target)
            && !threats.volley.is_some_and(is_needed),
        is_too_near,
        is_loot: figure.is_none() && !threats.resents(target, world.clock),
        preference: breed.preferred.iter().take_while(|&&it| Some(it) != kind).count(),
    })
}

fn is_doomed(world: &World, target: Target) -> bool {
    matches!(target, Target::Unit(id) if world.tastes.doomed.binary_search(&id).is_ok())
}

/// Whether it now sets upon the buildings that it sees.
#[inline]
pub(super) fn pillages(world: &World, unit: &Row) -> bool {
    world.breeds[unit.mind.profile].behaviour.pillages
        && world.duties.of(unit.record).is_some_and(|it| it.is_woken || !it.is_waiting())
}

/// The nearest few in sight that an enemy owns, with `kept` first.
pub(super) fn buildings(
    world: &World,
    unit: &Row,
    kept: Option<Target>,
) -> [Option<StructureId>; FAVOURED] {
    let (breed, point) = (&world.breeds[unit.mind.profile], Vec2::from(unit.body.position));
    let area = Bounds::from(Cell::containing(point)).grown(breed.sight_cells as i32 + 1);
    let mut nearest = [None::<(f32, StructureId)>; FAVOURED];
    for standing in world.planner.structures_in(area) {
        if !standing.owner.is_some_and(|it| world.planner.is_hostile(breed.faction(), it)) {
            continue;
        }
        let cells =
            world.grid.obstacle(standing.id.obstacle()).into_iter().flat_map(|it| it.cells());
        let gaps = cells.map(|cell| (Vec2::from(cell.nearest_point(point)).distance(point), cell));
        let is_seen = |&(gap, cell): &(f32, &Cell)| {
            gap <= breed.sight_cells
                && (!breed.behaviour.line_of_sight || world.grid.sees(point, cell.centre()))
        };
        let Some(gap) = gaps.filter(is_seen).map(|it| it.0).reduce(f32::min) else { continue };
        let entry = (if kept == Some(standing.id.into()) { -1.0 } else { gap }, standing.id);
        if let Some(place) = nearest.iter().position(|it| it.is_none_or(|it| entry < it)) {
            nearest[place..].rotate_right(1);
            nearest[place] = Some(entry);
        }
    }
    nearest.map(|it| Some(it?.1))
}
