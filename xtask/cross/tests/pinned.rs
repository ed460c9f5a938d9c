//! The game on the host. `cargo xtask cross` plays it on the other targets.

const PINNED: &str = include_str!("../hash.txt");

#[test]
fn the_game_comes_to_the_pinned_hash_on_one_thread_and_two() {
    let [one, two] = [1, 2].map(|threads| format!("{:016x}", cross::play(threads).unwrap()));
    assert_eq!(one, two, "a second thread changed the game; docs/determinism.md has the rules");
    assert_eq!(
        one,
        PINNED.trim(),
        "behaviour or the layout of a save has changed. If that is meant, run \
         `cargo xtask cross --pin`, and commit what it writes"
    );
}
