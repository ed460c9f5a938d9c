//! Forges saves of games in mid-flight, and plays on from any that load.

mod anatomy;
mod games;
mod host;

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::frame::Parts;
use super::work::{self, limits};
use super::{decode, release, v2};
use crate::Horde;
use anatomy::Anatomy;
use games::MOMENTS;

/// How many changes are tried on one save. Those that get past the checks add up.
const TRIES: usize = 24;

/// A map of the greatest size takes this much, and a short file can ask for one.
const MOST_BYTES: u64 = 128 << 20;

/// A moment of some game, and another of the same to take parts from.
fn pick(rng: &mut Rng) -> [&'static Horde; 2] {
    let game = &MOMENTS[rng.choice([0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5]).unwrap()];
    [(); 2].map(|()| rng.choice(game).unwrap())
}

fn forge([part, donor]: [Anatomy; 2], rng: &mut Rng, passes: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let mut splices = Vec::new();
    for _ in 0..TRIES {
        let kept = splices.len();
        splices.extend(part.forge(&donor, rng));
        if !passes(&part.spliced(&splices)) {
            splices.truncate(kept);
        }
    }
    part.spliced(&splices)
}

fn sealed(durable: &[u8], work: &[u8]) -> Vec<u8> {
    Parts { version: v2::VERSION, durable, host: &[], release: release(), work }.join()
}

fn play_on(mut horde: Horde, rng: &mut Rng) {
    let (steps, edits) = (rng.choice([4, 12, 30]).unwrap(), rng.choice([0, 1, 1, 4]).unwrap());
    host::ask(&horde, rng);
    for _ in 0..steps {
        (0..rng.u8(..=edits)).for_each(|_| _ = host::edit(&mut horde, rng));
        host::step(&mut horde, rng.choice([0.02, 0.1, 0.1, 0.5]).unwrap());
    }
    host::ask(&horde, rng);
    let save = horde.save(&[]);
    _ = (Horde::load(&save), Horde::load_durable(&save));
    let units: Vec<_> = horde.units().map(|it| it.id()).collect();
    units.into_iter().for_each(|unit| horde.despawn(unit).unwrap());
    host::step(&mut horde, 0.1);
}

fn forge_work(rng: &mut Rng) {
    let parts = pick(rng).map(|horde| Anatomy::of(&work::Written::of(horde)));
    let work = forge(parts, rng, |work| decode(work).ok().and_then(work::Read::checked).is_some());
    let loaded = Horde::load(&sealed(&[], &work)).unwrap();
    assert!(loaded.is_exact);
    play_on(loaded.horde, rng);
}

fn forge_durable_part(rng: &mut Rng) {
    let parts = pick(rng).map(|horde| {
        let world = horde.record();
        Anatomy::of(&(&world, horde.record_additions(&world)))
    });
    let durable = forge(parts, rng, |durable| Horde::load_durable(&sealed(durable, &[])).is_ok());
    let loaded = Horde::load(&sealed(&durable, &[])).unwrap();
    assert!(!loaded.is_exact);
    play_on(loaded.horde, rng);
}

fn most_bytes(case: fn(&mut Rng), seed: u64) -> u64 {
    std::sync::LazyLock::force(&MOMENTS);
    allocation_counter::measure(|| case(&mut Rng::with_seed(seed))).bytes_max
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn forged_work_is_dropped_or_plays_on(seed: u64) {
        prop_assert!(most_bytes(forge_work, seed) < MOST_BYTES);
    }

    #[test]
    fn a_forged_durable_part_is_refused_or_plays_on(seed: u64) {
        prop_assert!(most_bytes(forge_durable_part, seed) < MOST_BYTES);
    }

    #[test]
    fn an_honest_save_goes_on_exactly_whatever_is_done_next(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut twins = [pick(rng)[0]; 2].map(Horde::clone);
        for _ in 0..8 {
            let loaded = Horde::load(&twins[1].save(&[])).unwrap();
            prop_assert!(loaded.is_exact);
            twins[1] = loaded.horde;
            let seed = rng.u64(..);
            for horde in &mut twins {
                let rng = &mut Rng::with_seed(seed);
                (0..rng.u8(..4)).for_each(|_| _ = host::edit(horde, rng));
                (0..rng.u8(..5)).for_each(|_| host::step(horde, 0.1));
            }
            let [unbroken, broken] = twins.each_ref().map(|it| (it.state_hash(), it.counters()));
            prop_assert_eq!(unbroken, broken);
        }
    }
}

#[test]
fn every_moment_of_every_game_loads_exactly() {
    for (game, moments) in MOMENTS.iter().enumerate() {
        for (moment, horde) in moments.iter().enumerate() {
            assert!(Horde::load(&horde.save(&[])).unwrap().is_exact, "{game}, {moment}");
        }
    }
}

#[test]
fn work_that_is_not_sound_gives_way_to_the_durable_part() {
    let mut horde = MOMENTS[0][9].clone();
    horde.units.gaits.push(horde.units.gaits[0]);
    let loaded = Horde::load(&horde.save(b"gold")).unwrap();
    assert!(!loaded.is_exact && loaded.host == b"gold");
    assert!(loaded.horde.units().map(|it| it.point()).eq(horde.units().map(|it| it.point())));
}

/// Limits go by name, so this is what notices that a field has been renamed or removed.
#[test]
fn every_limit_is_for_a_field_that_the_games_have() {
    let anatomies = MOMENTS.iter().flatten().map(|it| Anatomy::of(&work::Written::of(it)));
    let met: BTreeSet<_> = anatomies.flat_map(|it| it.fields).collect();
    let mut unmet = Vec::new();
    for (row, &(owner, fields, _)) in limits::LIMITS.iter().enumerate() {
        let held: Vec<_> = met
            .iter()
            .filter(|it| limits::row_for(it.0, it.1) == Some(row))
            .map(|it| it.1)
            .collect();
        unmet.extend(fields.iter().filter(|it| !held.contains(it)).map(|&it| (owner, it)));
        unmet.extend((fields.is_empty() && held.is_empty()).then_some((owner, "")));
    }
    assert_eq!(unmet, []);
}
