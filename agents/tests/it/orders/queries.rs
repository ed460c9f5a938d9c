//! Who is where.

use breachwork_agents::{
    Area, Behaviour, Faction, Factions, Filter, HordeError, Layers, PlanError, Profile, Structure,
    Unit,
};
use proptest::prelude::*;

use super::{blind, field, foe};
use crate::game::{Game, distance};

/// Bodies of three kinds, some of which the host has moved, killed or added since the last question.
fn crowd(seed: u64) -> Game {
    let (mut game, mut dice) = (field(40, 40), fastrand::Rng::with_seed(seed));
    let kinds = [Profile::default(), foe().with_radius(1.5), foe().with_flying(true)]
        .map(|it| game.kind(it, blind(100.0)));
    let mut anywhere = || [dice.f32(), dice.f32()].map(|it| 2.0 + 36.0 * it);
    let units: Vec<_> =
        (0..60).map(|n| game.horde.spawn(kinds[n % 3], anywhere()).unwrap()).collect();
    game.tick();
    game.horde.nearest_unit([0.0; 2], 1.0, Filter::default()).unwrap();
    for &unit in &units[..10] {
        game.horde.set_position(unit, anywhere()).unwrap();
        game.horde.spawn(kinds[1], anywhere()).unwrap();
    }
    game.horde.set_health(units[20], 0.0).unwrap();
    game.horde.despawn(units[21]).unwrap();
    game
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn answers_are_those_of_a_look_at_every_unit(
        seed: u64, at in [0.0..40.0_f32, 0.0..40.0], to in [-5.0..45.0_f32, -5.0..45.0], range in 0.0..30.0_f32, angle in 0.0..3.1_f32,
    ) {
        let game = crowd(seed);
        let filter = Filter::from(Faction::DEFENDERS).with_layers(if seed % 2 == 0 { Layers::Ground } else { Layers::Both });
        let passes = |unit: &Unit| {
            let profile = game.horde.profile(unit.profile()).unwrap().0;
            unit.health() > 0.0 && profile.faction == Faction::DEFENDERS && filter.layers.admit(profile.flying)
        };
        let bodies: Vec<_> = game.horde.units().filter(passes).map(|it| (it.id(), it.position(), game.radius(it))).collect();
        let (way, length) = ([to[0] - at[0], to[1] - at[1]], distance(at, to));
        let along = |turn: f32, far: f32| {
            let (sin, cos) = libm::sincosf(libm::atan2f(way[1], way[0]) + turn);
            [at[0] + cos * far, at[1] + sin * far]
        };
        let edges: Vec<_> = (0..=600).flat_map(|n| [-angle, angle].map(|turn| along(turn, range * n as f32 / 600.0))).collect();
        let from_circle = |point| distance(point, at) - range;
        let from_box = |point: [f32; 2]| distance(point, [0, 1].map(|it| point[it].clamp(at[it].min(to[it]), at[it].max(to[it]))));
        let from_cone = |point: [f32; 2]| {
            let cosine = ((point[0] - at[0]) * way[0] + (point[1] - at[1]) * way[1]) / distance(point, at) / length;
            if cosine >= libm::cosf(angle) { from_circle(point) } else { edges.iter().map(|&it| distance(it, point)).fold(f32::MAX, f32::min) }
        };
        let areas: [(_, &dyn Fn([f32; 2]) -> f32); 3] =
            [(Area::circle(at, range), &from_circle), (Area::rectangle(at, to), &from_box), (Area::cone(at, way, angle, range), &from_cone)];
        let mut found = Vec::new();
        for (area, gap) in areas {
            game.horde.units_in(area, filter, &mut found).unwrap();
            prop_assert!(found.is_sorted() && found.iter().all(|id| bodies.iter().any(|it| it.0 == *id)));
            for &(id, point, radius) in bodies.iter().filter(|it| (gap(it.1) - it.2).abs() > 0.01) {
                prop_assert_eq!(found.contains(&id), gap(point) < radius, "{:?}", area);
            }
        }
        let rims = bodies.iter().map(|&(id, point, radius)| (distance(point, at) - radius, id));
        let nearest = rims.filter(|it| it.0 <= range).min_by(|a, b| a.0.total_cmp(&b.0));
        prop_assert_eq!(game.horde.nearest_unit(at, range, filter).unwrap(), nearest.map(|it| it.1));

        let is_stopped = |&far: &f32| {
            let point = along(0.0, far);
            point.iter().any(|it| !(0.0..40.0).contains(it)) || bodies.iter().any(|it| distance(it.1, point) <= it.2)
        };
        let stop = (0..(length * 200.0) as u32).map(|it| it as f32 / 200.0).find(is_stopped);
        let hit = game.horde.cast_ray(at, to, filter).unwrap();
        prop_assert!((hit.map_or(length, |it| it.distance) - stop.unwrap_or(length)).abs() < 0.02, "{:?} against {:?}", hit, stop);
    }
}

#[test]
fn a_tower_picks_by_layer_and_appeal_and_its_ray_stops_at_a_wall() {
    let mut game = Game::drawn(&["............", "......w..a..", "............"]);
    let gun =
        Structure::new([[2, 1]], 50.0).with_tower(7.0, 10.0).with_tower_targets(Layers::Ground);
    let (tower, wall) = (game.horde.add_structure(gun).unwrap(), game.structure('w'));
    game.post(Profile::default().with_flying(true), Behaviour::default(), [3.5, 0.5]);
    game.dummy(10.0, [1.5, 1.5]);
    let walker = game.spawn('a');
    assert_eq!(game.horde.tower_target(tower), Ok(Some(walker)));
    let hit = game.horde.cast_ray([2.5, 1.5], game.at('a'), Filter::default()).unwrap().unwrap();
    assert_eq!((hit.target, hit.position, hit.distance), (Some(wall.into()), [6.0, 1.5], 3.5));
    game.horde.set_appeal(walker, Factions::ALL, 0.0).unwrap();
    assert_eq!(game.horde.tower_target(tower), Ok(None));
    assert_eq!(game.horde.tower_target(wall), Err(PlanError::NotATower.into()));
}

#[test]
fn a_question_that_is_no_place_or_no_size_is_refused_and_a_vast_one_is_answered() {
    let (game, mut found) = (crowd(1), Vec::new());
    let mut ask = |area| game.horde.units_in(area, Filter::default(), &mut found);
    assert!(
        ask(Area::circle([f32::NAN, 0.0], 1.0)).is_err()
            && ask(Area::circle([0.0; 2], -1.0)).is_err()
    );
    assert_eq!(
        ask(Area::cone([1.0; 2], [0.0; 2], 1.0, 1.0)),
        Err(HordeError::NoDirection([0.0; 2]))
    );
    ask(Area::circle([-900.0; 2], f32::INFINITY)).unwrap();
    assert_eq!(found.len(), 68);
    assert_eq!(game.horde.nearest_unit([0.0; 2], f32::INFINITY, Factions::NONE), Ok(None));
}
