//! A game on what breachwork-agents 0.2 adds: worlds, tasks, targeting and queries.

use breachwork_agents::{
    Aid, Area, Behaviour, Cause, Cell, Choice, Command, CommandId, Config, Counters, Ending, Event,
    Faction, Factions, Filter, Floors, Formation, Goal, Grid, Ground, Hit, Horde, HordeError,
    Layers, Link, LinkId, LinkKind, Locomotion, LocomotionId, Material, Motive, Order, Passage,
    Profile, ProfileId, Question, Reasons, Report, Scratch, Setback, Stance, Structure, Target,
    Task, Unit, UnitId,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const DT: f32 = 1.0 / 30.0;

/// Far longer than anything here takes.
const MOST_STEPS: u32 = 3600;

struct Game {
    horde: Horde,
    report: Report,
    grunt: ProfileId,
    /// A harmless defender that sees nothing.
    dummy: ProfileId,
}

impl Game {
    fn on(grid: Grid) -> Result<Self> {
        let config = Config::default().with_combat_events(true).with_nearest_first(false);
        assert!(config.combat_events && !config.nearest_first);
        let mut horde = Horde::new(grid, config)?;
        let grunt = horde.add_profile(Profile::default())?;
        let harmless = Profile::default().with_faction(Faction::DEFENDERS).with_dps(0.0);
        let dummy = horde.add_profile_with(harmless, Behaviour::default().with_sight(0.0))?;
        Ok(Self { horde, report: Report::default(), grunt, dummy })
    }

    fn unit(&self, id: UnitId) -> Unit<'_> {
        self.horde.unit(id).expect("a unit")
    }

    /// Steps until there is an answer.
    #[track_caller]
    fn until<T>(&mut self, mut answer: impl FnMut(&Self) -> Option<T>) -> T {
        let found = (0..MOST_STEPS).find_map(|_| {
            self.horde.step(DT, &mut self.report).expect("a step");
            answer(self)
        });
        found.expect("it never happened")
    }

    #[track_caller]
    fn event<T>(&mut self, answer: impl Fn(Event) -> Option<T>) -> T {
        self.until(|game| game.report.events().iter().copied().find_map(&answer))
    }

    #[track_caller]
    fn ending(&mut self, id: CommandId) -> Ending {
        self.event(|event| match event {
            Event::TaskEnded { command, ending, .. } if command == id => Some(ending),
            _ => None,
        })
    }
}

fn main() -> Result {
    settings();
    for play in [building, changes, tasks, endings, refusals, noise, fight, healing, queries] {
        play(Game::on(Grid::new(24, 12)?)?)?;
    }
    links()?;
    blocking()?;
    saved_game()?;
    storable::<(Command, CommandId, Task, Formation, Ending, Stance, Choice)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn settings() {
    let it = Behaviour::default().with_line_of_sight(true).with_targets(Layers::Ground);
    let it = it.with_stance(Stance::HoldGround).with_min_range(1.0).with_steps_back(true);
    let it = it.with_aid(2.0).with_hears_noise(false).with_alarm_range(3.0).with_pillages(true);
    assert_eq!((it.targets, it.stance), (Layers::Ground, Stance::HoldGround));
    assert_eq!([it.min_range, it.aid, it.alarm_range], [1.0, 2.0, 3.0]);
    assert!(it.line_of_sight && it.steps_back && !it.hears_noise && it.pillages);
    assert_eq!(Stance::default(), Stance::Aggressive);
}

fn building(mut game: Game) -> Result {
    let (horde, iron) = (&mut game.horde, Material::new(2).expect("a material"));
    let core = horde.add_core([[22, 5]], Faction::DEFENDERS)?;
    let wall = horde.add_structure(Structure::new((0..12).map(|y| [10, y]), 30.0))?;
    horde.set_material(wall, iron)?;
    horde.set_tower(wall, 3.0, 1.0)?;
    horde.set_tower_targets(wall, Layers::Air)?;
    horde.set_owner(wall, Some(Faction::DEFENDERS))?;
    horde.set_regeneration(wall, 1.0)?;
    let it = horde.planner().structure(wall).expect("a wall");
    assert_eq!((it.material, it.owner), (iron, Some(Faction::DEFENDERS)));
    assert_eq!(it.tower.map(|it| (it.range, it.targets)), Some((3.0, Layers::Air)));
    let question = Question::new(Profile::default(), [0, 5]);
    let answer = horde.planner().explain(horde.grid(), &question, &mut Scratch::default())?;
    assert!(matches!(answer.setbacks[..], [Setback { cause: Cause::Repaired { .. }, .. }, ..]));
    assert!(!horde.sees([8.5, 5.5], [12.5, 5.5]));
    horde.set_open(wall, true)?;
    assert!(horde.sees([8.5, 5.5], [12.5, 5.5]) && horde.set_open(core, true).is_err());

    horde.spawn(game.grunt, [2.5, 5.5])?;
    let squares = [Cell::new(3, 5)];
    let arrow = game.until(|it| it.horde.arrows_at(it.grunt, squares.into_iter()).next());
    assert!(arrow.cell == squares[0] && arrow.heading[0] > 0.0);
    game.horde.set_structure_tag(wall, 7)?;
    game.horde.set_health(wall, 0.0)?;
    let fall = game.event(|event| match event {
        Event::Fell { structure, tag, bounds, .. } => Some((structure, tag, bounds.min)),
        _ => None,
    });
    assert_eq!(fall, (wall, 7, Cell::new(10, 0)));
    counters(game.horde.counters());
    Ok(())
}

fn counters(it: Counters) {
    let _: [u64; 4] = [it.thinks, it.units_counted, it.units_indexed, it.units_checked];
    let _: [u64; 4] = [it.bodies_sighted, it.places_tried, it.component_updates, it.group_cells];
    let _: [u64; 4] = [it.bodies_moved, it.jam_pairs_tested, it.jam_wall_tests, it.holdups];
    let _: [u64; 3] = [it.structures_priced, it.cells_tolled, it.endings_tried];
    let _: [u64; 3] = [it.line_cells, it.cells_scouted, it.step_map_cells];
}

fn changes(mut game: Game) -> Result {
    let (horde, water) = (&mut game.horde, Ground::new(1).expect("a ground"));
    horde.set_ground([5, 5], water, f32::INFINITY)?;
    let swimming: LocomotionId =
        horde.add_locomotion(Locomotion::default().with_terrain(water, 2.0))?;
    let swimmer = horde.add_profile(Profile::default().with_locomotion(swimming))?;
    let unit = horde.spawn(swimmer, [5.5, 5.5])?;
    assert_eq!(game.unit(unit).position(), [5.5, 5.5]);
    game.horde.set_profile(unit, game.grunt)?;
    assert_ne!(Cell::containing(game.unit(unit).position()), Cell::new(5, 5));
    let turncoat = game.horde.set_faction(unit, Faction::DEFENDERS)?;
    assert!(game.unit(unit).profile() == turncoat && turncoat != game.grunt);
    game.horde.change_profile(swimmer, Profile::default().with_dps(1.0), Behaviour::default())?;
    assert_eq!(game.horde.profile(swimmer).map(|it| it.0.dps), Some(1.0));
    Ok(())
}

fn links() -> Result {
    let floors = Floors::new(2, [6, 4], 2)?;
    let mut game = Game::on(floors.grid()?)?;
    let [foot, head] = [0, 1].map(|floor| floors.cell(floor, [3, 2]).expect("a cell"));
    let stair = Link::new(foot, head, 2.0).with_kind(LinkKind::default());
    let id: LinkId = game.horde.add_link(stair)?;
    let climber =
        game.horde.spawn_with_goal(game.grunt, [0.5, 0.5], Goal::Place(head.offset(2, 1)))?;
    assert_eq!(game.horde.leave_link(climber, [0.5, 0.5]), Err(HordeError::NotOnLink));
    let entry = game.event(|event| match event {
        Event::LinkEntered { unit, link, .. } => Some((unit, link)),
        _ => None,
    });
    let Passage { link, from, to, progress, .. } = game.unit(climber).passage().expect("a passage");
    assert!(link == id && from[0] < to[0] && to == head.centre() && progress < 1.0);
    game.horde.leave_link(climber, to)?;
    let exit = game.event(|event| match event {
        Event::LinkLeft { unit, link, .. } => Some((unit, link)),
        _ => None,
    });
    assert_eq!([entry, exit], [(climber, id); 2]);
    assert_eq!(game.horde.remove_link(id)?, stair);
    Ok(())
}

fn tasks(mut game: Game) -> Result {
    let squad = [4.5, 6.5].map(|y| game.horde.spawn_waiting(game.grunt, [2.5, y]).expect("a unit"));
    let offsets = Formation::Offsets(vec![[-1.0, 0.0], [1.0, 0.0]]);
    let shapes = [Formation::Line, Formation::Column, Formation::Wedge, Formation::Box, offsets];
    for (shape, x) in shapes.into_iter().zip([18.0, 6.0].into_iter().cycle()) {
        let march = Command::new(Task::AttackMove([x, 6.0])).with_formation(shape.clone());
        let march = march.with_facing([1.0, 0.0]);
        assert_eq!((march.task.destination(), march.facing), (Some([x, 6.0]), Some([1.0, 0.0])));
        assert!(march.formation == Some(shape) && !march.is_queued);
        let id = game.horde.order(&squad, march)?;
        let bits: u64 = id.to_bits();
        assert_eq!((CommandId::from_bits(bits), game.ending(id)), (id, Ending::Done));
    }

    let [leader, mate] = squad;
    let (here, there) = ([4.0, 4.0], [9.0, 4.0]);
    let later = [
        Task::Patrol(there),
        Task::GuardPlace(there),
        Task::Follow(leader),
        Task::Guard(leader),
        Task::Hold,
        Task::Wait,
        Task::Wander(2.0),
        Task::Release,
    ];
    game.horde.order(&[mate], Task::Move(here))?;
    for task in later {
        game.horde.order(&[mate], Command::from(task).with_queued(true))?;
        assert!(!task.to_string().is_empty());
    }
    assert_eq!(later[2].subject(), Some(Target::Unit(leader)));
    game.until(|it| (it.unit(mate).motive() == Motive::Task).then_some(()));
    let unit = game.unit(mate);
    assert!(unit.task() == Some(Task::Move(here)) && unit.queued_tasks().eq(later));
    assert!(unit.place().is_some() && !unit.is_waiting() && !unit.is_making_way());
    assert_eq!(unit.why(&mut Scratch::default()).task, unit.task());
    game.horde.command(leader, Order::Follow(mate))?;
    game.until(|it| (it.unit(leader).order() == Order::Follow(mate)).then_some(()));
    Ok(())
}

fn endings(mut game: Game) -> Result {
    let soldier = game.horde.spawn_waiting(game.grunt, [2.5, 2.5])?;
    let prey = game.horde.spawn_waiting(game.dummy, [12.5, 9.5])?;
    game.horde.set_tag(soldier, 7)?;
    let hold = game.horde.order(&[soldier], Task::Hold)?;
    let attack = game.horde.order(&[soldier], Task::Attack(prey.into()))?;
    let first = game.event(|event| match event {
        Event::TaskEnded { unit, tag, command, task, ending, .. } => {
            Some((unit, tag, command, task, ending))
        }
        _ => None,
    });
    assert_eq!(first, (soldier, 7, hold, Task::Hold, Ending::Replaced));
    game.horde.despawn(prey)?;
    assert_eq!(game.ending(attack), Ending::TargetGone);
    (0..12).try_for_each(|y| game.horde.set_rock([16, y], true))?;
    let beyond = game.horde.order(&[soldier], Task::Move([20.5, 2.5]))?;
    assert_eq!(game.ending(beyond), Ending::NoWay);
    let last = game.horde.order(&[soldier], Task::Hold)?;
    game.horde.set_health(soldier, 0.0)?;
    assert_eq!(game.ending(last), Ending::Died);
    Ok(())
}

fn refusals(Game { mut horde, grunt, .. }: Game) -> Result {
    let unit = [horde.spawn_waiting(grunt, [2.5, 2.5])?];
    let go = || Command::new(Task::Move([9.0, 9.0]));
    for (command, error) in [
        (go().with_formation(Formation::Offsets(Vec::new())), HordeError::TooFewOffsets),
        (go().with_facing([0.0, 0.0]), HordeError::NoDirection([0.0, 0.0])),
        (Command::new(Task::Hold).with_formation(Formation::Line), HordeError::NoFormation),
    ] {
        assert_eq!(horde.order(&unit, command), Err(error));
    }
    assert!(horde.order(&unit, Task::Wander(2.0 * Horde::MAX_WANDER_CELLS)).is_err());
    let mut queued =
        (0..Horde::MAX_QUEUED_TASKS + 2).map(|_| horde.order(&unit, go().with_queued(true)));
    assert_eq!(queued.find_map(|it| it.err()), Some(HordeError::TooManyTasks));
    Ok(())
}

fn noise(mut game: Game) -> Result {
    let sleeper = game.horde.spawn_waiting(game.grunt, [2.5, 2.5])?;
    game.until(|it| (it.unit(sleeper).motive() == Motive::Waiting).then_some(()));
    assert!(game.unit(sleeper).is_waiting() && game.horde.make_noise([9.0, 9.0], -1.0).is_err());
    game.horde.make_noise([12.0, 9.0], 20.0)?;
    game.until(|it| (it.unit(sleeper).motive() == Motive::Noise).then_some(()));
    Ok(())
}

fn fight(mut game: Game) -> Result {
    let ways = Behaviour::default().with_attack_interval(0.5).with_line_of_sight(true);
    let kind = game.horde.add_profile_with(Profile::default().with_dps(10.0), ways)?;
    let hunter = game.horde.spawn_waiting(kind, [4.5, 5.5])?;
    let prey = game.horde.spawn_waiting(game.dummy, [7.5, 5.5])?;
    game.horde.set_preferences(kind, &[game.dummy])?;
    game.horde.set_appeal(prey, Faction::ATTACKERS, 2.0)?;
    game.horde.set_stance(prey, Stance::HoldFire)?;
    assert_eq!(game.unit(prey).stance(), Stance::HoldFire);
    let seen = game.event(|event| match event {
        Event::EnemySighted { unit, tag, enemy, .. } => Some((unit, tag, enemy)),
        _ => None,
    });
    let blow = game.event(|event| match event {
        Event::BlowBegun { unit, tag, target, seconds, .. } if seconds > 0.0 => {
            Some((unit, tag, target))
        }
        _ => None,
    });
    let reasons: Reasons = game.unit(hunter).why(&mut Scratch::default());
    let choice: Choice = reasons.choice.expect("an enemy");
    assert_eq!((choice.target, choice.through, choice.appeal), (prey.into(), None, 2.0));
    assert!(
        choice.is_preferred && choice.dps == 0.0 && choice.health > 0.0 && choice.seconds > 0.0
    );
    let _: (bool, Option<f32>) = (choice.is_pressing, reasons.wasted_chase_seconds);
    assert!(reasons.making_way_for.is_none() && game.unit(hunter).last_seen().is_none());
    assert!(!reasons.to_string().is_empty() && !choice.to_string().is_empty());

    game.horde.set_appeal(prey, Factions::ALL, 0.0)?;
    let lost = game.event(|event| match event {
        Event::EnemyLost { unit, tag, enemy, .. } => Some((unit, tag, enemy)),
        _ => None,
    });
    assert_eq!([seen, blow, lost], [(hunter, 0, Target::Unit(prey)); 3]);
    let place = game.unit(prey).position();
    game.horde.set_health(prey, 0.0)?;
    let death = game.event(|event| match event {
        Event::Died { unit, tag, profile, position, .. } => Some((unit, tag, profile, position)),
        _ => None,
    });
    assert_eq!(death, (prey, 0, game.dummy, place));
    Ok(())
}

fn healing(mut game: Game) -> Result {
    let kind =
        game.horde.add_profile_with(Profile::default(), Behaviour::default().with_aid(5.0))?;
    let healer = game.horde.spawn_waiting(kind, [4.5, 5.5])?;
    let patient = game.horde.spawn_waiting(game.grunt, [7.5, 5.5])?;
    game.horde.set_health(patient, 10.0)?;
    let aid: Aid = game.until(|it| it.report.aids().first().copied());
    assert!(aid.unit() == healer && aid.target() == patient && aid.health() > 0.0);
    let healer = game.unit(healer);
    assert_eq!((healer.order(), healer.motive()), (Order::Aid(patient), Motive::Aid));
    Ok(())
}

fn queries(Game { mut horde, grunt, dummy, .. }: Game) -> Result {
    let [near, far] = [5.5, 9.5].map(|x| horde.spawn(grunt, [x, 5.5]).expect("a unit"));
    let foe = horde.spawn(dummy, [7.5, 5.5])?;
    let filter = Filter::default().with_factions(Faction::ATTACKERS).with_layers(Layers::Ground);
    let Filter { factions, layers, except, .. } = filter.with_except(near);
    assert_eq!((factions, layers, except), (Faction::ATTACKERS.into(), Layers::Ground, Some(near)));
    let mut found = Vec::new();
    for (area, inside) in [
        (Area::circle([5.0, 5.0], 3.0), near),
        (Area::rectangle([12.0, 7.0], [7.0, 4.0]), far),
        (Area::cone([7.5, 5.5], [-1.0, 0.0], 0.5, 9.0), near),
    ] {
        horde.units_in(area, filter, &mut found)?;
        assert_eq!(found, [inside]);
    }
    assert!(horde.units_in(Area::circle([5.0, 5.0], f32::NAN), filter, &mut found).is_err());
    let enemies: Factions = horde.enemies_of(Faction::ATTACKERS);
    assert_eq!(horde.nearest_unit([5.5, 5.5], 9.0, enemies)?, Some(foe));
    let hit = horde.cast_ray([0.5, 5.5], [20.5, 5.5], filter.with_except(near))?;
    let Hit { target, position, distance, .. } = hit.expect("a hit");
    assert!(target == Some(far.into()) && (position[0] - 0.5 - distance).abs() < 0.01);
    let tower = horde.add_structure(Structure::new([[11, 5]], 50.0).with_tower(8.0, 1.0))?;
    assert_eq!(horde.tower_target(tower)?, Some(far));
    Ok(())
}

fn blocking() -> Result {
    let mut game = Game::on(Grid::new(12, 1)?)?;
    let broad = game.horde.add_profile(Profile::default().with_radius(0.45))?;
    let walker = game.horde.spawn_waiting(broad, [1.5, 0.5])?;
    let sentry = game.horde.spawn_waiting(broad, [5.5, 0.5])?;
    game.horde.order(&[sentry], Task::Hold)?;
    game.horde.order(&[walker], Task::Move([10.5, 0.5]))?;
    let jam = game.event(|event| match event {
        Event::Blocked { unit, by, .. } => Some((unit, by)),
        _ => None,
    });
    assert_eq!(jam, (walker, sentry));
    Ok(())
}

/// A stored game that has something of all that format 2 adds. Its units are told apart by their tags.
fn saved_game() -> Result {
    let bytes = include_bytes!("../../formats/0.2/library-2.save");
    for loaded in [Horde::load(bytes)?, Horde::load_durable(bytes)?] {
        assert_eq!(loaded.host, b"gold: 12");
        let mut horde = loaded.horde;
        saved_world(&horde);
        saved_units(&horde);
        assert_eq!(horde.add_link(Link::new([0, 0], [0, 2], 1.0))?.number(), 3);
        (0..30).try_for_each(|_| horde.step(DT, &mut Report::default()))?;
    }
    Ok(())
}

fn saved_world(horde: &Horde) {
    let (grid, water) = (horde.grid(), Ground::new(1).expect("a ground"));
    assert!(horde.config().combat_events && horde.config().nearest_first);
    assert_eq!(
        (grid.ground(Cell::new(20, 3)), grid.terrain(Cell::new(20, 3))),
        (water, f32::INFINITY)
    );
    let rope = LinkKind::new(3).expect("a kind");
    let swimming = Locomotion::default().with_terrain(water, 2.0).with_links([rope]);
    assert_eq!(grid.locomotions().nth(1).map(|it| it.1), Some(swimming));
    let ferry = Link::new([18, 1], [22, 1], 30.0).with_one_way(true).with_kind(rope);
    let links: Vec<_> = grid.links().map(|(id, link)| (id.number(), *link)).collect();
    assert_eq!(links, [(1, ferry.with_width(2).with_interval(20.0))]);
    let at = |cell: [i32; 2]| horde.planner().structure_at(grid, cell).expect("a structure");
    let obstacle = |cell| grid.obstacle(at(cell).id.obstacle()).expect("an obstacle");
    assert!(obstacle([30, 2]).is_low() && obstacle([30, 4]).is_open());
    let nest = at([30, 6]);
    assert_eq!((nest.owner, nest.regeneration), (Some(Faction::DEFENDERS), 2.0));
    assert_eq!(nest.tower.map(|it| it.targets), Some(Layers::Air));
}

fn saved_units(horde: &Horde) {
    let unit = |tag| horde.units().find(|it| it.tag() == tag).expect("a unit");
    assert_eq!(unit(1).passage().map(|it| it.link.number()), Some(1));
    let (profile, ways) = horde.profile(unit(2).profile()).expect("a profile");
    assert_eq!((profile.locomotion.index(), profile.raid_ranks[1]), (1, 2));
    assert_eq!((ways.targets, ways.stance), (Layers::Ground, Stance::HoldGround));
    assert_eq!([ways.min_range, ways.aid, ways.alarm_range], [1.0, 2.0, 3.0]);
    assert!(ways.line_of_sight && ways.steps_back && !ways.hears_noise && ways.pillages);
    assert!(unit(2).is_waiting() && unit(2).stance() == Stance::HoldFire);
    assert!(matches!(unit(3).goal(), Goal::Structure(_)));
    assert_eq!(unit(4).goal(), Goal::Place(Cell::new(15, 10)));
    assert_eq!(unit(5).goal(), Goal::InReachOf(Cell::new(15, 12)));
    let (friend, there) = (unit(2).id(), [12.0, 20.0]);
    assert_eq!([unit(6).order(), unit(7).order()], [Order::Follow(friend), Order::Aid(friend)]);
    assert_eq!(unit(8).task(), Some(Task::AttackMove([15.0, 6.0])));
    for tag in 10..20 {
        assert_eq!(unit(tag).task(), Some(Task::AttackMove(there)));
    }
    assert_eq!(unit(9).task(), Some(Task::Move(there)));
    assert!(unit(9).queued_tasks().eq([
        Task::Patrol([4.0, 20.0]),
        Task::Attack(unit(20).id().into()),
        Task::Follow(friend),
        Task::Guard(friend),
        Task::GuardPlace(there),
        Task::Hold,
        Task::Wait,
        Task::Wander(2.0),
        Task::Release,
    ]));
}
