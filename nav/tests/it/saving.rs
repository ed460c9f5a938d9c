use breachwork_nav::{Follower, Grid, Guarantee, Lane, QueueConfig, RouteQueue};
use proptest::prelude::*;

use crate::world::{World, cases};

type State = (Grid, RouteQueue, Follower);

/// Each tick starts from a restored copy if `restoring`. Returns the saved bytes after each.
fn play(seed: u64, restoring: bool) -> Vec<Vec<u8>> {
    let mut world = World::new(seed);
    let (mut queue, mut follower) =
        (RouteQueue::new(QueueConfig::default().with_nodes(30)), Follower::default());
    let guarantees =
        [Guarantee::Shortest, Guarantee::NearlyShortest, Guarantee::ShortestNearby { margin: 1 }];
    let queries = guarantees.map(|it| world.question().query().with_guarantee(it));
    let tick = |_| {
        world.edits();
        queue.submit(world.below(6) as u64, world.pick(&queries));
        queue.advance(&world.grid);
        queue.finished().for_each(|(id, route)| follower.follow(route, Lane::of(id)));
        follower.is_blocked(&world.grid);
        let bytes = postcard::to_stdvec(&(&world.grid, &queue, &follower)).unwrap();
        if restoring {
            (world.grid, queue, follower) = postcard::from_bytes::<State>(&bytes).unwrap();
        }
        bytes
    };
    (0..20).map(tick).collect()
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_restored_queue_goes_on_bit_for_bit_in_the_middle_of_a_search(seed: u64) {
        prop_assert!(play(seed, true) == play(seed, false));
    }
}
