//! A game on breachwork-planner 0.1.

use breachwork_planner::{
    Action, Attacker, Bounds, Cell, ClassId, Course, Decision, Explanation, Faction, Fire, Front,
    Goal, Grid, Hysteresis, Kind, Leg, Material, NavError, OutOfRange, Plan, PlanError, Planner,
    PlannerConfig, Preview, Prize, Profile, Quarry, QuarryId, Question, Rule, Scratch, Sighting,
    Standing, Structure, StructureId, Teamwork, Tower, Walker,
};

/// Beside the wall.
const HERE: [f32; 2] = [3.5, 1.5];

struct Base {
    grid: Grid,
    planner: Planner,
    core: StructureId,
    wall: StructureId,
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    settings();
    profiles()?;
    structures(base()?)?;
    questions(base()?)?;
    walking(base()?)?;
    quarries(base()?)?;
    storable::<(Planner, PlannerConfig, Profile, Goal, StructureId, ClassId)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn base() -> Result<Base, PlanError> {
    let mut grid = Grid::from_rows(&["....#....", ".........", "....#...."])?;
    let mut planner = Planner::new(&grid, PlannerConfig::default())?;
    let core = planner.add_core(&mut grid, [[8, 1]], Faction::DEFENDERS)?;
    let wall = planner.add_structure(&mut grid, Structure::new([[4, 1]], 30.0))?;
    Ok(Base { grid, planner, core, wall })
}

fn settings() {
    let team =
        Teamwork::none().with_crews(true).with_crowd_size(4).with_idle_hands(true).with_spread(2);
    assert_eq!((team.crews, team.crowd_size, team.idle_hands, team.spread), (true, 4, true, 2));
    let team =
        team.with_queue_weight(1.0).with_queue_memory_seconds(2.0).with_queue_cap_seconds(3.0);
    assert_eq!(
        [team.queue_weight, team.queue_memory_seconds, team.queue_cap_seconds],
        [1.0, 2.0, 3.0]
    );
    let team = team.with_grudge(0.5).with_grudge_memory_seconds(9.0);
    assert_eq!([team.grudge, team.grudge_memory_seconds], [0.5, 9.0]);
    let steady = Hysteresis::default().with_ratio(0.5).with_margin_seconds(2.0);
    let config = PlannerConfig::default()
        .with_teamwork(team)
        .with_hysteresis(steady)
        .with_refresh_seconds(3.0);
    assert_eq!(
        [config.hysteresis.ratio, steady.margin_seconds, config.refresh_seconds],
        [0.5, 2.0, 3.0]
    );
    assert_eq!(config.teamwork, team);
    let refused = PlannerConfig::default().with_hysteresis(Hysteresis::default().with_ratio(2.0));
    let grid = Grid::new(1, 1).expect("a grid");
    let Err(PlanError::OutOfRange(OutOfRange { name, value, min, max, .. })) =
        Planner::new(&grid, refused)
    else {
        panic!("a ratio of 2 was accepted");
    };
    assert_eq!((name, value, min <= max), ("ratio", 2.0, true));
}

fn profiles() -> Result<(), PlanError> {
    let it = Profile::default().with_speed(2.0).with_radius(0.4).with_dps(5.0).with_range(3.0);
    assert_eq!([it.speed, it.radius, it.dps, it.range], [2.0, 0.4, 5.0, 3.0]);
    assert_eq!((it.fire, it.with_fire(Fire::Indirect).fire), (Fire::Direct, Fire::Indirect));
    let it = it
        .with_reluctance(2.0)
        .with_caution(1.0)
        .with_flying(false)
        .with_faction(Faction::ATTACKERS);
    assert_eq!(
        (it.reluctance, it.caution, it.flying, it.faction),
        (2.0, 1.0, false, Faction::ATTACKERS)
    );
    let it = it.with_damage([1.0; Material::COUNT]).with_damage_to(Material::STONE, 2.0);
    assert_eq!((it.dps_against(Material::STONE), it.damage[Material::CORE.index()]), (10.0, 1.0));
    assert_eq!(it.with_raids(1).with_raid_on(Kind::new(1).expect("a kind")).raids, 0b11);
    assert!(Faction::new(Faction::COUNT).is_none() && Faction::DEFENDERS.index() < Faction::COUNT);
    let grid = Grid::new(9, 3)?;
    let archer = Attacker::new(&grid, it)?;
    assert_eq!((archer.profile(), archer.speed(), archer.radius()), (&it, 2.0, 0.4));
    assert!(
        archer.reach() > 3.0 && !archer.is_melee() && archer.mover().doors() == it.faction.doors()
    );
    assert!(
        archer.footing(&grid, HERE) == Some(Cell::new(3, 1))
            && archer.can_strike(&grid, HERE, [5.5, 1.5], 0.3)
    );
    assert!(matches!(Attacker::new(&grid, it.with_speed(-1.0)), Err(PlanError::OutOfRange(_))));
    Ok(())
}

fn structures(Base { mut grid, mut planner, core, wall }: Base) -> Result<(), PlanError> {
    let (iron, turret) = (Material::new(2).expect("a material"), Kind::new(3).expect("a kind"));
    let built = Structure::new([[6, 0]], 50.0).with_material(iron).with_kind(turret).with_tag(1);
    let built = built.with_tower(4.0, 6.0).with_door_for(Faction::DEFENDERS);
    let tower = planner.add_structure(&mut grid, built.clone())?;
    assert!(matches!(
        planner.add_structure(&mut grid, built),
        Err(PlanError::Nav(NavError::Occupied(_)))
    ));
    planner.set_health(&mut grid, tower, 20.0)?;
    planner.set_tag(tower, 2)?;
    assert!(grid.obstacle(tower.obstacle()).is_some() && tower.index() != wall.index());
    assert_eq!(
        planner.structure_at(&grid, [4, 1]).map(|it| it.id),
        planner.structure(wall).map(|it| it.id)
    );
    assert!(planner.cores().map(|it| (it.id, it.core_of)).eq([(core, Some(Faction::DEFENDERS))]));
    assert!(planner.structures().any(|it| it.id == tower));
    let gone: Standing = planner.remove_structure(&mut grid, tower)?;
    assert_eq!((gone.health, gone.material, gone.kind, gone.tag), (20.0, iron, turret, 2));
    assert!(matches!(gone.tower, Some(Tower { range: 4.0, dps: 6.0, .. })));
    assert_eq!(gone.bounds, Bounds::new([6, 0], [6, 0]));
    assert_eq!(planner.set_tag(tower, 0), Err(PlanError::StaleStructure));
    planner.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, false);
    assert!(!planner.is_hostile(Faction::ATTACKERS, Faction::DEFENDERS));
    assert_eq!(planner.config(), &PlannerConfig::default());
    Ok(())
}

fn questions(Base { grid, planner, core, wall }: Base) -> Result<(), PlanError> {
    let question =
        Question::new(Profile::default(), [0, 1]).with_goal(Goal::Core(core)).with_crew(1);
    let scratch = &mut Scratch::default();
    let plan: Plan = planner.plan(&grid, &question, scratch)?.expect("a plan");
    assert!((plan.eta - (7.0 / 3.0 + 3.0)).abs() < 0.01 && plan.toll_seconds >= 0.0);
    assert!(plan.breaks().eq([wall]) && !plan.is_open() && plan.prize == Prize::Structure(core));
    let Leg { action, cell, seconds, .. } = plan.legs[1];
    assert!(
        matches!(action, Action::Break { structure, crew: 1, capacity: 1.., .. } if structure == wall)
    );
    assert!(plan.legs[0].action == Action::Walk && plan.cells.contains(&cell) && seconds > 2.9);
    let Explanation { plan, rivals, rule, .. } = planner.explain(&grid, &question, scratch)?;
    assert!(plan.is_some() && rivals.is_empty() && rule == Rule::OnlyWay);
    use Rule::{Caution, Grudge, NoWay, Queue, Quickest, Raid, Reluctance, Spread};
    let rules =
        [NoWay, Quickest, Reluctance, Queue, Caution, Grudge, Spread, Raid, Rule::Hysteresis];
    assert!(rules.iter().all(|rule| !rule.to_string().is_empty()));
    let ghost = Structure::new([[3, 1]], 30.0);
    let Preview { before, after, open_before, open_after, .. } =
        planner.preview(&grid, &question, &ghost, scratch)?;
    assert!(after.map(|it| it.eta) > before.map(|it| it.eta) && !open_before && !open_after);
    let refusal = |question| planner.plan(&grid, &question, &mut Scratch::default()).err();
    assert_eq!(
        refusal(Question::new(Profile::default(), [0, 1]).with_goal(Goal::Core(wall))),
        Some(PlanError::NotACore)
    );
    assert!(matches!(
        refusal(Question::new(Profile::default(), [-4, 0])),
        Some(PlanError::NoRoom(_))
    ));
    assert_eq!(
        planner.plan(&Grid::new(2, 2)?, &question, scratch).err(),
        Some(PlanError::OtherGrid)
    );
    Ok(())
}

fn walking(Base { grid, mut planner, core, wall }: Base) -> Result<(), PlanError> {
    let class: ClassId = planner.add_class(&grid, Profile::default(), Goal::AnyCore)?;
    planner.observe(&grid, 0.1, [Sighting::new(class, HERE).with_delay(0.0)])?;
    planner.advance(&grid, 0.1, u32::MAX)?;
    let walker = Walker::new(class, HERE).with_lane(1).with_commitment(None);
    assert_eq!(planner.decide(&grid, &walker), Decision::Break(wall));
    assert_eq!(
        planner.decide(&grid, &Walker::new(class, [7.5, 1.5])),
        Decision::Strike(Prize::Structure(core))
    );
    let marcher = Walker::new(class, [0.5, 1.5]);
    assert_eq!(planner.decide(&grid, &marcher), Decision::Walk);
    assert!(
        ![Decision::Wait, Decision::NoWay, Decision::NoGoal]
            .contains(&planner.decide(&grid, &marcher))
    );
    assert!(!planner.is_in_the_open(&grid, class, Cell::new(3, 1)));
    let Course { heading, is_clear, is_by_wall, .. } =
        planner.course(&grid, &marcher).expect("a course");
    let _: [bool; 2] = [is_clear, is_by_wall];
    assert!(heading[0] > 0.0 && planner.cost_seconds(&grid, &walker) > Some(3.0));
    assert!(planner.plan_walker(&grid, &walker).is_some() && planner.counters().settled > 0);
    assert!(planner.explain_walker(&grid, &walker, &mut Scratch::default()).is_some());
    assert!(planner.idle_target(&grid, &walker).is_none_or(|it| it == wall));
    assert_eq!(
        Attacker::new(&grid, Profile::default())?.aim(&grid, HERE, wall, 0.0),
        Some(Cell::new(4, 1))
    );
    planner.assign(&grid, class, wall)?;
    let Front { structures, crew, capacity, dps, seconds_left, .. } =
        planner.front(wall).expect("a front");
    assert!(structures == [wall] && crew <= capacity && (dps * seconds_left - 30.0).abs() < 0.1);
    assert_eq!(planner.fronts(&grid).len(), 1);
    planner.release(class, wall);
    planner.avoid(&grid, [1, 0])?;
    assert!(planner.avoided().eq([Cell::new(1, 0)]) && planner.queue_seconds(&grid, [3, 1]) == 0.0);
    assert!(class.index() < Planner::MAX_CLASSES);
    planner.remove_class(class)?;
    assert_eq!(planner.remove_class(class), Err(PlanError::StaleClass));
    assert!(!PlanError::TooManyClasses.to_string().is_empty());
    Ok(())
}

fn quarries(Base { grid, mut planner, .. }: Base) -> Result<(), PlanError> {
    let hero: QuarryId = planner.add_quarry([0.5, 0.5], 0.4, Faction::DEFENDERS)?;
    planner.move_quarry(hero, HERE)?;
    assert!(planner.quarry(hero).is_some() && planner.quarries().count() == 1);
    let hunt = Question::new(Profile::default(), [0, 1]).with_goal(Goal::Quarry(hero));
    let plan = planner.plan(&grid, &hunt, &mut Scratch::default())?;
    assert_eq!(plan.map(|it| it.prize), Some(Prize::Quarry(hero)));
    let Quarry { id, point, radius, faction, .. } = planner.remove_quarry(hero)?;
    assert_eq!((id, point, radius, faction), (hero, HERE, 0.4, Faction::DEFENDERS));
    assert_eq!(planner.move_quarry(hero, HERE), Err(PlanError::StaleQuarry));
    Ok(())
}
