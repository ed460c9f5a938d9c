//! A game on what breachwork-planner 0.2 adds: owners, repair, links and goals that are places.

use breachwork_nav::{Link, Locomotion};
use breachwork_planner::{
    Action, Attacker, Bounds, Breach, Cause, Cell, Course, Crossing, Explanation, Faction,
    Factions, Goal, Grid, Kind, Layers, LinkId, LocomotionId, Material, Plan, PlanError, Planner,
    PlannerConfig, PlannerWork, Prize, Profile, Question, Rule, Scratch, Setback, Sighting,
    Standing, Structure, StructureId, Walker,
};

/// Beside the wall.
const HERE: [f32; 2] = [3.5, 1.5];

struct Base {
    grid: Grid,
    planner: Planner,
    core: StructureId,
    wall: StructureId,
}

fn main() -> Result<(), PlanError> {
    sets();
    for play in [altering, goals, ranked_raids, links, crews, following, repair] {
        play(base()?)?;
    }
    storable::<(Factions, Layers, PlannerWork)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Copy + Eq + Send + Sync>() {}

fn base() -> Result<Base, PlanError> {
    let mut grid = Grid::from_rows(&["....#....", ".........", "....#...."])?;
    let mut planner = Planner::new(&grid, PlannerConfig::default())?.follow_units();
    let core = planner.add_core(&mut grid, [[8, 1]], Faction::DEFENDERS)?;
    let wall = planner.add_structure(&mut grid, Structure::new([[4, 1]], 30.0))?;
    Ok(Base { grid, planner, core, wall })
}

fn plan(planner: &Planner, grid: &Grid, profile: Profile, goal: Goal) -> Result<Plan, PlanError> {
    let question = Question::new(profile, [0, 1]).with_goal(goal);
    Ok(planner.plan(grid, &question, &mut Scratch::default())?.expect("a plan"))
}

fn sets() {
    let ours = Factions::NONE.with(Faction::DEFENDERS);
    assert!(ours.contains(Faction::DEFENDERS) && !ours.contains(Faction::ATTACKERS));
    assert!(Factions::ALL.contains(Faction::ATTACKERS) && ours == Faction::DEFENDERS.into());
    let bits: u32 = ours.to_bits();
    assert_eq!((bits, Factions::from_bits(bits)), (1 << Faction::DEFENDERS.index(), ours));
    let layers = [Layers::Ground, Layers::Air, Layers::Both, Layers::Neither];
    assert_eq!(layers.map(|it| it.admit(true)), [false, true, true, false]);
    assert_eq!(Layers::default(), Layers::Both);
}

fn altering(Base { mut grid, mut planner, core, wall }: Base) -> Result<(), PlanError> {
    let nest = Structure::new([[6, 0]], 50.0).with_low(true).with_regeneration(2.0);
    let nest = nest.with_tower(4.0, 6.0).with_tower_targets(Layers::Air);
    let nest = planner.add_structure(&mut grid, nest.with_owner(Faction::DEFENDERS))?;
    let Standing { regeneration, owner, tower, .. } = *planner.structure(nest).expect("a tower");
    assert_eq!((regeneration, owner), (2.0, Some(Faction::DEFENDERS)));
    assert_eq!(tower.map(|it| it.targets), Some(Layers::Air));
    let found = planner.structures_in(Bounds::new([5, 0], [7, 2]));
    assert!(found.map(|it| it.id).eq([nest]));

    let iron = Material::new(2).expect("a material");
    assert_eq!(planner.set_tower_targets(&mut grid, wall, Layers::Air), Err(PlanError::NotATower));
    assert_eq!(planner.set_material(&mut grid, core, iron), Err(PlanError::IsACore));
    planner.set_material(&mut grid, wall, iron)?;
    planner.set_tower(&mut grid, wall, 3.0, 1.0)?;
    planner.set_tower_targets(&mut grid, wall, Layers::Ground)?;
    planner.set_owner(&mut grid, wall, Some(Faction::DEFENDERS))?;
    planner.set_regeneration(wall, 1.0)?;
    let it = planner.structure(wall).expect("a wall");
    assert_eq!((it.material, it.owner, it.regeneration), (iron, owner, 1.0));
    assert_eq!(it.tower.map(|it| (it.range, it.targets)), Some((3.0, Layers::Ground)));
    planner.set_open(&mut grid, wall, true)?;
    assert!(plan(&planner, &grid, Profile::default(), Goal::AnyCore)?.is_open());
    assert!(planner.enemies_of(Faction::ATTACKERS).contains(Faction::DEFENDERS));
    Ok(())
}

fn goals(Base { grid, planner, wall, .. }: Base) -> Result<(), PlanError> {
    let (grunt, yard) = (Profile::default(), Cell::new(7, 1));
    for (goal, prize) in [
        (Goal::Structure(wall), Prize::Structure(wall)),
        (Goal::Place(yard), Prize::Place(yard)),
        (Goal::InReachOf(yard), Prize::InReachOf(yard)),
    ] {
        assert_eq!(plan(&planner, &grid, grunt, goal)?.prize, prize);
    }
    let breach = planner.breach_between(&grid, &Attacker::new(&grid, grunt)?, HERE, [6.5, 1.5]);
    let Breach { first, seconds, .. } = breach.expect("a line");
    assert!(first == Some(wall) && (seconds - 30.0 / grunt.dps).abs() < 0.1);
    Ok(())
}

fn ranked_raids(Base { mut grid, mut planner, .. }: Base) -> Result<(), PlanError> {
    let [barn, mill] = [1, 2].map(|it| Kind::new(it).expect("a kind"));
    planner.add_structure(&mut grid, Structure::new([[1, 0]], 10.0).with_kind(barn))?;
    let far = planner.add_structure(&mut grid, Structure::new([[7, 2]], 10.0).with_kind(mill))?;
    let raider = Profile::default().with_raid_ranks([0; 32]);
    let raider = raider.with_ranked_raid_on(mill, 0).with_ranked_raid_on(barn, 1);
    assert_eq!(raider.raid_ranks[barn.index()], 1);
    assert_eq!(plan(&planner, &grid, raider, Goal::AnyCore)?.prize, Prize::Structure(far));
    let refused = Attacker::new(&grid, raider.with_ranked_raid_on(barn, Profile::RAID_RANKS));
    assert!(matches!(refused, Err(PlanError::OutOfRange(_))));
    Ok(())
}

fn links(Base { mut grid, mut planner, .. }: Base) -> Result<(), PlanError> {
    let ladder: LinkId = grid.add_link(Link::new([3, 1], [5, 1], 0.5))?;
    let grounded: LocomotionId = grid.add_locomotion(Locomotion::default().with_links([]))?;
    let (climber, dog) = (Profile::default(), Profile::default().with_locomotion(grounded));
    let climbs = |it: Plan| it.legs.iter().any(|leg| leg.action == Action::Link(ladder));
    assert!(climbs(plan(&planner, &grid, climber, Goal::AnyCore)?) && dog.locomotion == grounded);
    assert!(!climbs(plan(&planner, &grid, dog, Goal::AnyCore)?));
    let class = planner.add_class(&grid, climber, Goal::AnyCore)?;
    planner.observe(&grid, 0.1, [Sighting::new(class, HERE)])?;
    planner.advance(&grid, 0.1, u32::MAX)?;
    let course = planner.course(&grid, &Walker::new(class, HERE));
    let Course { crossing, .. } = course.expect("a course");
    assert_eq!(crossing.map(|it: Crossing| it.link), Some(ladder));
    Ok(())
}

fn crews(Base { grid, mut planner, wall, .. }: Base) -> Result<(), PlanError> {
    let class = planner.add_class(&grid, Profile::default().with_dps(10.0), Goal::AnyCore)?;
    planner.assign_with_power(&grid, class, wall, 2.0)?;
    let refused = planner.release_with_power(class, wall, f32::NAN);
    assert!(matches!(refused, Err(PlanError::OutOfRange(_))));
    assert_eq!(planner.front(wall).map(|it| (it.crew, it.dps)), Some((1, 20.0)));
    planner.release_with_power(class, wall, 2.0)?;
    assert!(planner.front(wall).is_none());
    Ok(())
}

fn following(Base { grid, mut planner, .. }: Base) -> Result<(), PlanError> {
    let (class, mut budget) =
        (planner.add_class(&grid, Profile::default(), Goal::AnyCore)?, 1 << 30);
    planner.observe(&grid, 0.1, [Sighting::new(class, HERE).with_stunned(false)])?;
    planner.advance_within(&grid, 0.1, &mut budget, 2)?;
    assert!(budget < 1 << 30);
    let squares = [Cell::new(0, 1), Cell::new(4, 0)];
    let drawn: Vec<(Cell, Course, f32)> =
        planner.courses(&grid, class, squares.into_iter()).collect();
    assert!(matches!(drawn[..], [(cell, _, seconds)] if cell == squares[0] && seconds > 0.0));
    let work: PlannerWork = planner.work();
    let _: [u64; 3] = [work.structures_priced, work.cells_tolled, work.endings_tried];
    let _: [u64; 3] = [work.line_cells, work.cells_scouted, work.step_map_cells];
    assert_eq!(work.sightings, 1);
    Ok(())
}

fn repair(Base { grid, mut planner, wall, .. }: Base) -> Result<(), PlanError> {
    planner.set_regeneration(wall, 4.0)?;
    planner.expect_damage(wall, 0.0)?;
    assert!(matches!(planner.expect_damage(wall, -1.0), Err(PlanError::OutOfRange(_))));
    let question = Question::new(Profile::default().with_dps(10.0), [0, 1]);
    let answer: Explanation = planner.explain(&grid, &question, &mut Scratch::default())?;
    let setback: Setback = answer.setbacks[0];
    assert_eq!((setback.place, setback.structure), (Bounds::new([4, 1], [4, 1]), Some(wall)));
    assert!(setback.seconds > 0.0 && advice(setback.cause) == "strike harder");
    let rules = [Rule::Setback, Rule::AtHand].map(|it| it.to_string());
    let texts = [answer.to_string(), setback.to_string(), setback.cause.to_string()];
    assert!(texts.iter().chain(&rules).all(|text| !text.is_empty()));
    assert!(answer.plan.is_some_and(|it| it.legs.iter().all(|leg| leg.action != Action::Wait)));
    Ok(())
}

fn advice(cause: Cause) -> &'static str {
    match cause {
        Cause::Repaired { regain, dps, .. } if regain < dps => "strike harder",
        Cause::Rebuilt { times: 1_u32.., .. } | Cause::Neighbours => "try elsewhere",
        Cause::Shut { times: 1_u32.., .. } | Cause::Juggled | Cause::Eluded => "break in",
        _ => "give up",
    }
}
