//! Fields that have lived through edits, against fields built afresh.

use breachwork_nav::{Cell, Grid};
use breachwork_planner::{
    ClassId, Decision, Goal, Hysteresis, Planner, PlannerConfig, Sighting, Teamwork, Walker,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::{Base, Piece, any_attacker, base, cell, piece, seeded};

/// Grudges and head starts are meant to remember the past, so they are off.
pub(crate) fn forgetful() -> PlannerConfig {
    PlannerConfig::default()
        .with_teamwork(Teamwork::default().with_grudge(0.0))
        .with_hysteresis(Hysteresis::default().with_ratio(1.0).with_margin_seconds(0.0))
}

fn edit(grid: &mut Grid, planner: &mut Planner, (change, piece, cell): (u32, Piece, Cell)) {
    let wall = planner.structures().filter(|it| it.core_of.is_none()).nth(cell.y as usize);
    match (change, wall.map(|it| it.id)) {
        (0, Some(id)) => _ = planner.remove_structure(grid, id).unwrap(),
        (1, Some(id)) => planner.set_health(grid, id, piece.health).unwrap(),
        (2, _) => _ = grid.set_rock(cell, piece.health > 15.0),
        (3, _) => grid.set_terrain(cell, piece.health.clamp(5.0, 40.0) / 10.0).unwrap(),
        _ => _ = planner.add_structure(grid, piece.structure()),
    }
}

fn costs(grid: &Grid, planner: &Planner, class: ClassId) -> Vec<Option<f32>> {
    let read = |cell: Cell| {
        let walker = Walker::new(class, cell.centre());
        assert_ne!(planner.decide(grid, &walker), Decision::Wait, "at {cell}");
        planner.cost_seconds(grid, &walker)
    };
    Base::MAP.cells().map(read).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fields_settle_to_what_a_fresh_build_gives(
        base in base(), profile in any_attacker(), units in 1..6_usize, camp in cell(),
        ticks in vec((vec((0..6_u32, piece(), cell()), 0..3), 0..200_u32, prop::bool::weighted(0.95)), 1..30),
    ) {
        let (mut grid, mut planner) = base.build(forgetful());
        let class = planner.add_class(&grid, profile, Goal::AnyCore).unwrap();
        let wave = |class, units| vec![Sighting::new(class, camp.centre()); units];
        for (edits, budget, is_awake) in ticks {
            edits.into_iter().for_each(|it| edit(&mut grid, &mut planner, it));
            planner.observe(&grid, 0.1, wave(class, if is_awake { units } else { 0 })).unwrap();
            planner.advance(&grid, 0.1, budget).unwrap();
            for cell in Base::MAP.cells() {
                // Half-mended fields are read too: they must not panic or lead in circles.
                planner.plan_walker(&grid, &Walker::new(class, cell.centre()));
            }
        }
        planner.observe(&grid, 0.1, wave(class, units)).unwrap();
        (0..120).for_each(|_| planner.advance(&grid, 0.1, 20).unwrap());
        let lived = costs(&grid, &planner, class);

        planner.remove_class(class).unwrap();
        let class = planner.add_class(&grid, profile, Goal::AnyCore).unwrap();
        planner.observe(&grid, 0.1, wave(class, units)).unwrap();
        planner.advance(&grid, 0.1, u32::MAX).unwrap();
        prop_assert_eq!(lived, costs(&grid, &planner, class));
    }
}
