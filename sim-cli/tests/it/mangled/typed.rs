//! What is typed after a flag.

use proptest::prelude::*;
use proptest::sample::select;
use sim_cli::playtest::missions::Typed;
use sim_cli::scenario::Override;
use sim_cli::sweep::{Axis, Shard};

use super::levels::assert_sound;
use super::{damage, mangle_text, seeded};
use crate::desk::{drawn, load};

const SETTINGS: &[&str] = &[
    "waves.0.count=20",
    "waves[1].at=[0, 0]",
    "profiles.grunt.speed=2.5",
    "legend.'W'={ health = 30, material = 'iron' }",
    "map.rows=\"S.W.C\"",
    "tick_rate=30",
];
const AXES: &[&str] = &["waves.0.count=10,20,40", "core.health=1..9:0.5", "waves.0.at=[0, 0],'S'"];
const MISSIONS: &str = "go to 12,5; wait 2.5 s # rest\npatrol (1,1) [8,1] 8,6 ×3\natack 3,4; tour";

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_mangled_setting_is_applied_or_refused(good in select(SETTINGS), damage in damage()) {
        let typed = mangle_text(good, &damage);
        match typed.parse::<Override>() {
            Ok(_) => assert_sound(load(&drawn(&["S.W.C"], ""), &[&typed])),
            Err(error) => prop_assert!(error.to_string().contains("expected a key")),
        }
    }

    #[test]
    fn a_mangled_axis_has_values_or_is_refused(good in select(AXES), damage in damage()) {
        if let Ok(axis) = mangle_text(good, &damage).parse::<Axis>() {
            prop_assert!((1..100_000).contains(&axis.values.len()));
        }
    }

    #[test]
    fn a_mangled_shard_has_its_share_or_is_refused(damage in damage()) {
        if let Ok(shard) = mangle_text("2/4", &damage).parse::<Shard>() {
            let runs: Vec<_> = (0..100).filter(|&run| shard.has(run)).collect();
            prop_assert!(runs.windows(3).all(|it| it[1] - it[0] == it[2] - it[1]));
        }
    }

    #[test]
    fn mangled_missions_are_refused_or_read_back_the_same(damage in damage()) {
        if let Ok(typed) = Typed::read(None, &[mangle_text(MISSIONS, &damage)]) {
            let written: Vec<_> = typed.missions.iter().map(ToString::to_string).collect();
            prop_assert_eq!(Typed::read(None, &written).unwrap().missions, typed.missions);
        }
    }
}
