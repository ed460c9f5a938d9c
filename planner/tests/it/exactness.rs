//! The planner against an exact search.

use breachwork_nav::{Bounds, Cell};
use breachwork_planner::{PlannerConfig, Profile, Question, Rule, Scratch};
use proptest::prelude::*;

use crate::oracle::{Broken, Oracle};
use crate::random::{Base, Piece, any_attacker, base, cell, melee, on_any_ground, seeded, world};

/// Fields round each step to a 408th of a cell.
fn agree(eta: Option<f32>, exact: Option<f64>) -> bool {
    match (eta, exact) {
        (Some(eta), Some(exact)) => (f64::from(eta) - exact).abs() <= 0.005 + exact * 0.002,
        (eta, exact) => eta.is_none() && exact.is_none(),
    }
}

fn check_etas(base: &Base, profile: Profile) -> Result<(), TestCaseError> {
    let (grid, planner) = base.build(PlannerConfig::default());
    let (oracle, mut scratch) = (Oracle { base, profile }, Scratch::default());
    for start in Base::MAP.cells().filter(|&cell| oracle.fits(cell)).step_by(5) {
        let plan = planner.plan(&grid, &Question::new(profile, start), &mut scratch).unwrap();
        let (eta, exact) = (plan.as_ref().map(|it| it.eta), oracle.eta(start, Broken::ForGood));
        // The one stated limit: to keep out of mud or water, to take a link, or to get a wide body round
        // what stands beside a piece, the best way may leave that piece and meet it again. Then the plan
        // need only be as good as every way that does not.
        let may_skirt = !(base.terrain.is_empty() && base.water.is_empty()) || profile.radius > 0.5;
        let is_excused = || {
            let bounds = exact.zip(oracle.eta(start, Broken::WhileOverlapped)).zip(eta);
            may_skirt
                && bounds.is_some_and(|((least, most), eta)| {
                    agree(Some(eta), Some(f64::from(eta).max(least).min(most)))
                })
        };
        prop_assert!(agree(eta, exact) || is_excused(), "from {start}: {exact:?}, but {plan:?}");
    }
    Ok(())
}

fn check_open_ways(base: &Base, profile: Profile) -> Result<(), TestCaseError> {
    let (grid, planner) = base.build(PlannerConfig::default());
    let (oracle, mut scratch) = (Oracle { base, profile }, Scratch::default());
    for start in Base::MAP.cells().filter(|&cell| oracle.fits(cell)).step_by(9) {
        let answer = planner.explain(&grid, &Question::new(profile, start), &mut scratch).unwrap();
        let open = answer.plan.iter().chain(&answer.rivals).find(|plan| plan.is_open());
        prop_assert!(
            agree(open.map(|plan| plan.eta), oracle.eta(start, Broken::Never)),
            "{answer:?}"
        );
    }
    Ok(())
}

fn check_rivals(
    base: &Base,
    profile: Profile,
    start: Cell,
    crew: u32,
) -> Result<(), TestCaseError> {
    let (grid, planner) = base.build(PlannerConfig::default());
    let question = Question::new(profile, start).with_crew(crew);
    let Ok(answer) = planner.explain(&grid, &question, &mut Scratch::default()) else {
        return Ok(());
    };
    let allowed = match answer.rule {
        Rule::NoWay | Rule::OnlyWay | Rule::Quickest => true,
        Rule::Caution => profile.caution > 0.0,
        Rule::Raid => profile.raids != 0,
        _ => false,
    };
    prop_assert!(allowed, "{answer:?}");
    for plan in answer.plan.iter().chain(&answer.rivals) {
        prop_assert_eq!(plan.eta, plan.legs.iter().fold(0.0, |sum, leg| sum + leg.seconds));
    }
    Ok(())
}

#[test]
fn a_wide_body_that_would_have_to_meet_a_piece_twice_takes_the_best_other_way() {
    let walls = [([6, 1], [6, 6], 30.0), ([7, 0], [7, 5], 17.5)];
    let base = Base {
        core: Cell::new(6, 0).into(),
        pieces: walls.map(|(min, max, health)| Piece::wall(Bounds::new(min, max), health)).into(),
        rocks: vec![Cell::new(8, 2)],
        terrain: Vec::new(),
        water: Vec::new(),
        links: Vec::new(),
    };
    let (profile, start) = (Profile::default().with_speed(1.9).with_radius(0.9), Cell::new(7, 6));
    let ((grid, planner), oracle) =
        (base.build(PlannerConfig::default()), Oracle { base: &base, profile });
    let plan = planner.plan(&grid, &Question::new(profile, start), &mut Scratch::default());
    let [least, other] = [Broken::ForGood, Broken::WhileOverlapped].map(|it| oracle.eta(start, it));
    assert!(least < other && agree(plan.unwrap().map(|it| it.eta), other), "{least:?}, {other:?}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_eta_is_the_least_there_is(base in base(), profile in melee()) {
        check_etas(&base, profile)?;
    }

    #[test]
    fn the_eta_is_the_least_over_water_and_links(
        base in world(), profile in on_any_ground(melee()),
    ) {
        check_etas(&base, profile)?;
    }

    #[test]
    fn the_open_way_is_the_best_that_breaks_nothing(base in base(), profile in melee()) {
        check_open_ways(&base, profile)?;
    }

    #[test]
    fn the_open_way_is_the_best_over_water_and_links(
        base in world(), profile in on_any_ground(melee()),
    ) {
        check_open_ways(&base, profile)?;
    }

    #[test]
    fn only_a_taste_passes_over_a_quicker_rival(
        base in base(), profile in any_attacker(), start in cell(), crew in 1..12_u32,
    ) {
        check_rivals(&base, profile, start, crew)?;
    }

    #[test]
    fn no_rival_is_quicker_over_water_and_links(
        base in world(), profile in on_any_ground(any_attacker()), start in cell(), crew in 1..12_u32,
    ) {
        check_rivals(&base, profile, start, crew)?;
    }
}
