//! Queries and the target cache, against brute force.

use breachwork_tactics::{Neighbour, SpatialIndex, TacticsError, TargetCache};
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;

/// Even, on a lattice (for ties), tightly clustered far out, and spread over all that `f32` holds.
fn coordinate() -> impl Strategy<Value = f32> {
    prop_oneof![
        6 => -20.0_f32..20.0,
        4 => (-4..4).prop_map(|it| it as f32),
        2 => -90_001.0_f32..-90_000.0,
        1 => -1e-20_f32..1e-20,
        1 => proptest::num::f32::ANY,
    ]
}

fn pairs(found: &[Neighbour]) -> Vec<(f32, usize)> {
    found.iter().map(|it| (it.distance_squared, it.index)).collect()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn queries_find_what_brute_force_finds(
        points in vec(([coordinate(), coordinate()], prop_oneof![0_u8..3, Just(31)]), 0..300),
        queries in vec((
            [coordinate(), coordinate()],
            prop_oneof![0.0_f32..10.0, Just(0.0), Just(2.0), Just(1e6), Just(f32::INFINITY)],
            prop_oneof![any::<u32>(), Just(u32::MAX)],
            0_usize..9,
        ), 20),
    ) {
        let mut index = SpatialIndex::new();
        index.rebuild([([1.0, 2.0], 5); 40]).unwrap();
        index.rebuild(points.iter().copied()).unwrap();
        for (centre, range, factions, k) in queries {
            let wanted = points.iter().enumerate().filter(|(_, (at, faction))| {
                Vec2::from(*at).is_finite() && Vec2::from(centre).is_finite() && factions >> faction & 1 == 1
            });
            let mut expected: Vec<_> = wanted.map(|(i, (at, _))| (Vec2::from(centre).distance_squared((*at).into()), i)).collect();
            expected.retain(|&(squared, _)| squared <= range * range);
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());

            let mut within = Vec::new();
            index.for_each_within(centre, range, factions, |it| within.push(it));
            let mut within = pairs(&within);
            within.sort_by(|a, b| a.partial_cmp(b).unwrap());
            prop_assert_eq!(&within, &expected);
            let nearest = index.nearest(centre, range, factions);
            prop_assert_eq!(pairs(nearest.as_slice()), &expected[..expected.len().min(1)]);
            let mut buffer = vec![Neighbour::default(); k];
            let found = pairs(index.k_nearest(centre, range, factions, &mut buffer));
            prop_assert_eq!(found, &expected[..expected.len().min(k)]);
        }
    }

    #[test]
    fn a_cache_keeps_the_nearest_and_refreshes_only_those(
        distances in vec((0_u8..20, proptest::option::of(0_u8..20)), 0..12),
    ) {
        let mut cache = TargetCache::<usize, 3>::new();
        let mut expected: Vec<_> = distances.iter().map(|it| f32::from(it.0)).enumerate().collect();
        cache.scan(expected.iter().copied());
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        expected.truncate(3);
        prop_assert_eq!(&cache.targets().collect::<Vec<_>>(), &expected);

        let mut asked = 0;
        let later = |id: usize| distances[id].1.map(f32::from);
        cache.refresh(0.1, |id| { asked += 1; later(id) });
        prop_assert_eq!(asked, expected.len());
        let mut expected: Vec<_> = expected.iter().filter_map(|&(id, _)| Some((id, later(id)?))).collect();
        expected.sort_by(|a, b| a.1.total_cmp(&b.1));
        prop_assert_eq!(&cache.targets().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(cache.needs_scan(0.2), expected.is_empty());
        prop_assert!(cache.needs_scan(0.1));
    }
}

#[test]
fn a_faction_past_the_mask_is_refused_and_the_index_kept() {
    let mut index = SpatialIndex::new();
    index.rebuild([([1.0, 1.0], 0)]).unwrap();
    let refusal = index.rebuild([([5.0, 5.0], 0), ([6.0, 6.0], 32)]);
    assert_eq!(refusal, Err(TacticsError::Faction { index: 1, faction: 32 }));
    assert_eq!(index.nearest([0.0, 0.0], 9.0, 1).unwrap().distance_squared, 2.0);
}

#[test]
fn a_range_that_is_negative_or_no_number_finds_nothing() {
    let mut index = SpatialIndex::new();
    assert_eq!(index.nearest([0.0, 0.0], 1.0, 1), None);
    index.rebuild([([0.0, 0.0], 0)]).unwrap();
    assert_eq!(index.nearest([0.0, 0.0], -1.0, 1), None);
    assert_eq!(index.nearest([0.0, 0.0], f32::NAN, 1), None);
}
