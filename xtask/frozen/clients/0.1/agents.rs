//! A game on breachwork-agents 0.1, with every feature.

use breachwork_agents::bot::{
    Bot, BotConfig, Change, DifferentMissions, Entry, Failure, Finding, FindingKind, Ledger,
    Mission, MissionError, Outcome, Parsed, Scope, Span, Timings,
};
use breachwork_agents::machines::{
    Contacts, Fuzzy, GuardState, Guards, Machine, Post, State, Turn,
};
use breachwork_agents::{
    Action, Arrow, Behaviour, Bounds, Cell, Config, Counters, Event, Explanation, Faction,
    Feedback, Fire, Front, Gate, Goal, Grid, HoldReason, Horde, HordeError, Hysteresis, Kind, Leg,
    LoadError, Loaded, Material, Motive, Movement, NavError, Order, Phase, Plan, PlanError,
    Planner, PlannerConfig, Preview, Prize, Profile, ProfileId, QuarryId, Question, QueueConfig,
    Reasons, Recovery, Report, Rule, Scratch, Slot, Standing, SteeringConfig, Strike, Structure,
    StructureId, StuckConfig, Target, Teamwork, Tower, Unit, UnitId,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const DT: f32 = 1.0 / 60.0;

struct Game {
    horde: Horde,
    core: StructureId,
    wall: StructureId,
    grunt: ProfileId,
    unit: UnitId,
}

fn main() -> Result {
    settings()?;
    for play in [siege, insight, building, bodies, orders, saving, guards, machine, bot] {
        play(game()?)?;
    }
    ledger();
    storable::<(Config, UnitId, Order, Guards, Ledger, Timings)>();
    Ok(())
}

fn storable<T: serde::Serialize + serde::de::DeserializeOwned + Clone + Send + Sync>() {}

fn game() -> Result<Game> {
    let grid = Grid::from_rows(&["......#....", "...........", "......#...."])?;
    let mut horde = Horde::new(grid, Config::default())?;
    let core = horde.add_core([[10, 1]], Faction::DEFENDERS)?;
    let wall = horde.add_structure(Structure::new([[6, 1]], 20.0))?;
    let grunt = horde.add_profile(Profile::default())?;
    let unit = horde.spawn(grunt, [0.5, 1.5])?;
    Ok(Game { horde, core, wall, grunt, unit })
}

fn run(horde: &mut Horde, steps: u32) -> Result {
    Ok((0..steps).try_for_each(|_| horde.step(DT, &mut Report::default()))?)
}

fn settings() -> Result {
    let stuck = StuckConfig::default().with_pushing_seconds(2.0).with_stalled_seconds(3.0);
    let stuck = stuck.with_moving_share(0.5).with_progress_share(0.1);
    assert_eq!(
        [stuck.pushing_seconds, stuck.stalled_seconds, stuck.moving_share, stuck.progress_share],
        [2.0, 3.0, 0.5, 0.1]
    );
    let planner = PlannerConfig::default()
        .with_teamwork(Teamwork::none())
        .with_hysteresis(Hysteresis::default());
    let (steering, routes) = (SteeringConfig::default(), QueueConfig::default());
    let it = Config::default()
        .with_planner(planner)
        .with_steering(steering)
        .with_routes(routes)
        .with_stuck(stuck);
    assert_eq!((it.planner, it.steering, it.routes, it.stuck), (planner, steering, routes, stuck));
    assert_eq!(
        (it.movement, it.with_movement(Movement::Host).movement),
        (Movement::Horde, Movement::Host)
    );
    let it = it
        .with_rethink_seconds(1.0)
        .with_held_up_share(0.5)
        .with_ignore_seconds(2.0)
        .with_longest_step_seconds(3.0);
    assert_eq!(
        [it.rethink_seconds, it.held_up_share, it.ignore_seconds, it.longest_step_seconds],
        [1.0, 0.5, 2.0, 3.0]
    );
    let mut horde = Horde::new(Grid::new(4, 4)?, it.with_field_budget_cells(99))?;
    assert_eq!(horde.config().field_budget_cells, 99);
    let it = Behaviour::default()
        .with_health(5.0)
        .with_attack_interval(1.0)
        .with_sight(2.0)
        .with_leash_seconds(3.0);
    let it = it.with_hits_back(true).with_alignment(0.5).with_cohesion(0.25);
    let id = horde.add_profile_with(Profile::default().with_fire(Fire::Indirect), it)?;
    let (_, it) = horde.profile(id).ok_or("no profile")?;
    assert_eq!(
        [it.health, it.attack_interval, it.sight, it.leash_seconds, it.alignment, it.cohesion],
        [5.0, 1.0, 2.0, 3.0, 0.5, 0.25]
    );
    assert!(it.hits_back && id.index() < Horde::MAX_PROFILES);
    Ok(())
}

fn siege(Game { mut horde, core, wall, unit, .. }: Game) -> Result {
    horde.set_threads(2);
    horde.set_health(core, 10.0)?;
    let (mut report, mut phases, mut story) = (Report::default(), Vec::new(), Vec::new());
    while horde.planner().cores().next().is_some() && horde.time() < 20.0 {
        horde.step_in_phases(DT, &mut report, |phase| phases.push(phase))?;
        for strike in report.strikes() {
            assert_eq!((Strike::unit(strike), strike.cell().y), (unit, 1));
            horde.set_health(strike.target(), horde.health(strike.target())? - strike.damage())?;
        }
        story.extend(report.events().iter().filter_map(|event| match *event {
            Event::BreachBegun { structure, .. } => Some(Target::Structure(structure)),
            Event::Arrived { target, .. } | Event::Unreachable { target, .. } => target,
            Event::Stuck { unit, position: [_, _], recovery: Recovery::GiveUp, .. } => {
                Some(Target::Unit(unit))
            }
            Event::OrderChanged { order: Order::Hold(HoldReason::NoWay), .. } => {
                panic!("there is a way")
            }
            _ => None,
        }));
    }
    assert!(
        story.contains(&wall.into()) && story.last() == Some(&core.into()) && horde.time() < 8.0
    );
    use Phase::{Edits, Execute, Fields, Move, Sense, Think};
    assert!(
        [Edits, Fields, Sense, Think, Execute, Move, Phase::Report]
            .iter()
            .all(|it| phases.contains(it))
    );
    let it: Counters = horde.counters();
    assert!(
        it.orders > 0
            && it.strikes > 0
            && it.cells_settled > 0
            && it.field_rebuilds > 0
            && it.stuck == 0
    );
    let _: [u64; 6] = [
        it.periodic_rethinks,
        it.pairs_tested,
        it.field_repairs,
        it.route_requests,
        it.route_cache_hits,
        it.route_nodes,
    ];
    Ok(())
}

fn insight(Game { mut horde, wall, grunt, unit, .. }: Game) -> Result {
    run(&mut horde, 180)?;
    let (it, scratch): (Unit, _) = (horde.unit(unit).ok_or("no unit")?, &mut Scratch::default());
    assert_eq!(
        (it.striking(), it.sighted(), it.goal()),
        (Some(Cell::new(6, 1)), None, Goal::AnyCore)
    );
    let _: ([u32; 2], f32, [f32; 2], &[Gate]) = (it.odds(), it.pace(), it.velocity(), it.route());
    assert!(it.facing()[0] > 0.0 && it.order().target() == Some(wall.into()));
    let Reasons { order, motive, recovery, explanation, .. } = it.why(scratch);
    assert_eq!((order, motive), (Order::BreakBlocker(wall), Motive::Plan));
    assert!(![Motive::Enemy, Motive::HittingBack, Motive::IdleHands].contains(&it.motive()));
    use Recovery::{AvoidSpot, CentreLane, EasyGround, Repath, Sidestep};
    assert!(!matches!(recovery, Some(CentreLane | Sidestep | Repath | AvoidSpot | EasyGround)));
    assert!(matches!(explanation, Some(Explanation { rule: Rule::OnlyWay, .. })));
    let plan: Plan = it.plan().ok_or("no plan")?;
    assert!(plan.legs.iter().any(|leg| matches!(leg, Leg { action: Action::Break { .. }, .. })));
    assert!(matches!(horde.fronts()[..], [Front { crew: 1, .. }]));
    for Slot { structure, position, is_taken, .. } in horde.slots() {
        assert!(structure == wall && (!is_taken || position[0] < 6.0));
    }
    let Arrow { cell, heading, cost_seconds, .. } =
        horde.arrows(grunt, Bounds::new([1, 1], [1, 1])).next().ok_or("no arrow")?;
    assert!(cell.x == 1 && heading[0] > 0.0 && cost_seconds > 0.0);
    let (question, ghost) =
        (Question::new(Profile::default(), [0, 1]), Structure::new([[2, 1]], 9.0));
    let preview: Preview =
        Planner::preview(horde.planner(), horde.grid(), &question, &ghost, scratch)?;
    assert!(!preview.open_after);
    Ok(())
}

fn building(Game { mut horde, wall, grunt, .. }: Game) -> Result {
    horde.set_structure_tag(wall, 4)?;
    let gone: Standing = horde.remove_structure(wall)?;
    assert_eq!(
        (gone.tag, gone.material, Kind::new(gone.kind.index())),
        (4, Material::STONE, Some(gone.kind))
    );
    assert_eq!(gone.tower.map(|Tower { range, dps, .. }| [range, dps]), None);
    assert!(matches!(Prize::Structure(wall), Prize::Structure(id) if id == gone.id));
    horde.set_terrain([2, 0], 2.0)?;
    horde.set_rock([3, 0], true)?;
    assert!(matches!(
        horde.set_rock([-1, 0], true),
        Err(HordeError::Plan(PlanError::Nav(NavError::OffMap(_))))
    ));
    horde.set_hostile(Faction::ATTACKERS, Faction::DEFENDERS, true);
    let hero: QuarryId = horde.add_quarry([4.5, 2.5], 0.4, Faction::DEFENDERS)?;
    let hunter = horde.spawn_with_goal(grunt, [0.5, 2.5], Goal::Quarry(hero))?;
    horde.move_quarry(hero, [5.5, 2.5])?;
    horde.report_hit(hunter, Target::Quarry(hero))?;
    Ok(horde.remove_quarry(hero)?)
}

fn bodies(Game { mut horde, grunt, unit, .. }: Game) -> Result {
    horde.set_position(unit, [3.5, 1.5])?;
    horde.knock_back(unit, [-1.0, 0.0])?;
    horde.set_haste(unit, 0.5)?;
    horde.set_power(unit, 2.0)?;
    horde.set_tag(unit, unit.to_bits())?;
    let it = horde.units().next().ok_or("no unit")?;
    assert_eq!(
        (it.id(), it.tag(), it.profile(), it.health()),
        (unit, unit.to_bits(), grunt, 100.0)
    );
    assert!(
        it.position() == it.point()
            && (it.point()[0] - 2.5).abs() < 0.01
            && unit.index() < Horde::MAX_UNITS
    );
    assert!(matches!(horde.spawn(grunt, [-9.0, 0.0]), Err(HordeError::OffMap([_, _]))));
    assert_eq!(horde.command(unit, Order::Attack(unit.into())), Err(HordeError::OwnTarget));
    horde.despawn(unit)?;
    assert_eq!(horde.despawn(unit), Err(HordeError::StaleUnit));
    use HordeError::{
        NoOpenGround, ProgressShareTooLarge, TooManyProfiles, TooManyUnits, UnknownProfile,
    };
    let errors =
        [NoOpenGround, ProgressShareTooLarge, TooManyProfiles, TooManyUnits, UnknownProfile];
    assert!(errors.iter().all(|error| !error.to_string().is_empty()));
    Ok(())
}

fn orders(Game { mut horde, unit, .. }: Game) -> Result {
    horde.command(unit, Order::Move([3.5, 0.5]))?;
    run(&mut horde, 10)?;
    let it = horde.unit(unit).ok_or("no unit")?;
    assert!(
        it.is_commanded()
            && it.motive() == Motive::Commanded
            && it.order() != Order::Hold(HoldReason::Planning)
    );
    use Feedback::{Arrived, HeldUp, StrategicPlanInvalid, TargetGone, UnreachableTarget};
    assert!(!matches!(
        it.feedback(),
        Some(Arrived | HeldUp | StrategicPlanInvalid | TargetGone | UnreachableTarget)
    ));
    for order in [Order::Idle, Order::Hold(HoldReason::Commanded), Order::AttackMove(Goal::AnyCore)]
    {
        horde.command(unit, order)?;
    }
    Ok(horde.command_group(&[unit], [0.5, 0.5])?)
}

fn saving(Game { mut horde, unit, .. }: Game) -> Result {
    run(&mut horde, 30)?;
    let bytes = horde.save(b"gold");
    let Loaded { horde: copy, host, is_exact, .. } = Horde::load(&bytes)?;
    assert!(is_exact && host == b"gold" && copy.state_hash() == horde.state_hash());
    assert!(Horde::is_save(&bytes) && Horde::load_durable(&bytes)?.horde.unit(unit).is_some());
    assert!(matches!(Horde::load(&[b'x'; 99]), Err(LoadError::NotASave)));
    match Horde::load(&bytes[..bytes.len() - 1]).err().ok_or("a cut save opened")? {
        LoadError::Cut { length, needed, .. } => assert!(length < needed),
        LoadError::Newer { version, .. } => panic!("version {version}"),
        LoadError::Corrupt(_) | LoadError::Invalid(_) => panic!("it is only cut"),
        error => panic!("{error}"),
    }
    Ok(())
}

fn guards(Game { mut horde, unit, .. }: Game) -> Result {
    let sentry = horde.add_profile(Profile::default().with_faction(Faction::DEFENDERS))?;
    let (guard, mut guards) = (horde.spawn(sentry, [3.5, 1.5])?, Guards::new(1));
    let post = Post::at([3.5, 1.5]).with_patrol([[3.5, 0.5]]).with_pause_seconds(1.0);
    guards.enlist(&mut horde, guard, post.with_fall_back(0.2).with_refuge([5.5, 0.5]))?;
    guards.update(&mut horde, DT)?;
    use GuardState::{Attack, Dead, FallBack, Idle, Patrol, Rally, Return, Trace};
    assert!(matches!(guards.state(guard), Some(Idle | Patrol | Return | Trace | Attack)));
    assert!(
        guards.states().all(|(_, state)| !matches!(state, FallBack | Rally | Dead))
            && guards.dismiss(guard)
    );
    horde.set_position(unit, [3.0, 1.5])?;
    let (mut contacts, mut touched) = (Contacts::default(), Vec::new());
    contacts.refresh(&horde);
    contacts.for_each(&horde, guard, |other| touched.push(other));
    assert_eq!(touched, [unit]);
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dog {
    Awake,
    Sniffing,
    Barking,
}

impl State<u32> for Dog {
    fn parent(self) -> Option<Self> {
        (self != Self::Awake).then_some(Self::Awake)
    }

    fn begin(self, depth: &mut u32) {
        *depth += 1;
    }

    fn update(self, _: &mut u32, turn: &mut Turn) -> Option<Self> {
        let bored = Fuzzy::ramp(turn.seconds_in_state() + turn.seconds(), 0.0, 0.5);
        let never = turn.sooner_or_later(Fuzzy::new(0.0), 1.0);
        (self == Self::Barking && turn.chance(bored) && !never).then_some(Self::Sniffing)
    }

    fn end(self, depth: &mut u32) {
        *depth -= 1;
    }

    fn on_collision(self, _: &mut u32, _: UnitId, _: &mut Turn) -> Option<Self> {
        Some(Self::Barking)
    }
}

fn machine(Game { unit, .. }: Game) -> Result {
    let half = Fuzzy::new(0.5);
    assert_eq!(half.and(Fuzzy::new(1.0)).or(!Fuzzy::new(1.0)).degree(), 0.5);
    let mut depth = 0;
    let mut dog = Machine::start(Dog::Sniffing, 7, &mut depth);
    dog.collide(&mut depth, unit);
    assert!(dog.state() == Dog::Barking && dog.is_in::<u32>(Dog::Awake));
    dog.update(&mut depth, 1.0);
    assert_eq!((dog.state(), depth), (Dog::Sniffing, 2));
    dog.go(Dog::Barking, &mut depth);
    assert_eq!(dog.state(), Dog::Barking);
    Ok(())
}

fn bot(Game { mut horde, unit, .. }: Game) -> Result {
    let it =
        BotConfig::default().with_patience(4.0).with_grace_seconds(9.0).with_no_way_seconds(1.0);
    let it = it.with_longest_seconds(60.0).with_tour_stops(2).with_place_cells(8);
    assert_eq!(
        (
            [it.patience, it.grace_seconds, it.no_way_seconds, it.longest_seconds],
            it.tour_stops,
            it.place_cells
        ),
        ([4.0, 9.0, 1.0, 60.0], 2, 8)
    );
    let Parsed { mission, warning, .. } = Mission::parse("go to 2,1")?;
    assert!(mission == Mission::GoTo(Cell::new(2, 1)) && warning.is_none());
    assert!(matches!(Mission::parse("juggle"), Err(MissionError::UnknownName(_))));
    assert!(matches!(Mission::parse("wait -1"), Err(MissionError::BadArguments(_))));
    let laps = Mission::Patrol(vec![Cell::new(0, 0), Cell::new(2, 0)], Mission::MAX_LAPS);
    for mission in
        [laps, Mission::Tour, Mission::Attack(None), Mission::Wait(Mission::MAX_WAIT_SECONDS)]
    {
        assert_eq!(Mission::parse(&mission.to_string())?.mission, mission);
    }
    let (mut bot, mut report) = (Bot::new(unit, [mission], it)?, Report::default());
    bot.set_unit(unit);
    while !bot.is_done() {
        bot.update(&mut horde, &report);
        horde.step(DT, &mut report)?;
        bot.record_frame(16.0, 1.0)?;
    }
    let Outcome { seconds, teleports, failure, .. } = &bot.outcomes()[0];
    assert!(*seconds > 0.0 && *teleports == 0 && bot.findings().is_empty());
    use Failure::{NothingToAttack, OffMap, OutOfRange, Refused, UnitGone, Unreachable};
    assert!(!matches!(
        failure,
        Some(Unreachable | OffMap(_) | NothingToAttack(_) | OutOfRange | UnitGone | Refused)
    ));
    let timings = bot.timings();
    let Span { scope, frames, mean_ms, p95_ms, own_ms, .. } = &timings.spans()[0];
    assert!(matches!(scope, Scope::Run | Scope::Mission(_, _) | Scope::Place(_)));
    assert!(*frames > 0 && mean_ms == p95_ms && own_ms < mean_ms);
    let changes = timings.compare(&timings).map_err(|_: DifferentMissions| "other missions")?;
    assert!(changes.iter().all(|Change { before, after, .. }| before.frames == after.frames));
    Ok(())
}

fn ledger() {
    let mut ledger = Ledger::new(2);
    let kinds = [
        FindingKind::Exploit,
        FindingKind::Unreachable,
        FindingKind::Stuck,
        FindingKind::Avoidable,
    ];
    ledger.record(
        "yard",
        kinds.map(|kind| Finding::new(kind, [1, 1], "here").with_reproduce("walk")),
    );
    assert!(ledger.levels().eq(["yard"]) && ledger.runs("yard") == 1);
    let Entry { finding, count, runs, last_run, .. } = &ledger.entries("yard")[0];
    assert!(*count == 1 && *runs == 1 && *last_run <= 1 && kinds.contains(&finding.kind));
    assert_eq!((finding.cell.x, &*finding.detail, &*finding.reproduce), (1, "here", "walk"));
}
