//! A restored copy goes on as the original does.

use breachwork_nav::Doors;
use breachwork_tactics::{Anchors, Slots, SpatialIndex, TargetCache};
use postcard::{from_bytes, to_allocvec};

use crate::trial::{RADIUS, map};

#[test]
fn slots_an_index_and_a_cache_survive_a_save() {
    let grid = map(9, 9, &[([4, 4], [4, 4])]);
    let mut slots = Slots::new(Anchors::new(&grid, [[4, 4]], RADIUS, Doors::NONE).unwrap());
    slots.claim(3, [0.0, 0.0]).unwrap();
    let mut index = SpatialIndex::new();
    index.rebuild((0..50_u8).map(|i| ([f32::from(i), f32::from(i % 7)], i % 3))).unwrap();
    let mut cache = TargetCache::<u32, 3>::new();
    cache.scan([(8, 2.0), (9, 1.0)]);

    let bytes = to_allocvec(&(&slots, &index, &cache)).unwrap();
    let restored: (Slots, SpatialIndex, TargetCache<u32, 3>) = from_bytes(&bytes).unwrap();
    assert_eq!((restored.0, restored.2), (slots, cache));
    let query = |index: &SpatialIndex| index.nearest([20.0, 3.0], 9.0, 2).unwrap();
    assert_eq!(query(&restored.1), query(&index));
}
