//! Random calls, valid or not, and what must hold after each.

use breachwork_agents::{
    Behaviour, Command, Config, Faction, Formation, Goal, HoldReason, Horde, HordeError,
    Hysteresis, Movement, Order, PlannerConfig, Profile, ProfileId, QuarryId, Scratch, Stance,
    Structure, StructureId, Target, Task, Teamwork, UnitId,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game::Game;
use crate::journeys::{map, profile};

/// Which call to make, and what to draw its arguments from.
#[derive(Clone, Copy, Debug)]
struct Call {
    kind: u8,
    picks: [usize; 3],
    point: [f32; 2],
    amount: f32,
}

fn call() -> impl Strategy<Value = Call> {
    const ODD: &[f32] = &[
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN_POSITIVE,
        1e-44,
        -1.0,
        0.0,
        0.0,
        20.0,
        1000.0,
    ];
    let number = |most: f32| prop_oneof![8 => 0.0..most, 1 => select(ODD)];
    (0..44_u8, [0..60_usize, 0..60, 0..60], [number(20.0), number(14.0)], number(3.0))
        .prop_map(|(kind, picks, point, amount)| Call { kind, picks, point, amount })
}

/// Every id that has been given out, stale or not.
struct Host {
    game: Game,
    profiles: Vec<ProfileId>,
    units: Vec<UnitId>,
    structures: Vec<StructureId>,
    quarries: Vec<QuarryId>,
    powerless: Vec<UnitId>,
}

fn pick<T: Copy>(all: &[T], n: usize) -> T {
    all[n % all.len()]
}

impl Host {
    fn new(rows: &[String], profiles: Vec<Profile>, movement: Movement) -> Self {
        // Fields are compared with fresh ones, so all that is meant to remember the past is off.
        let teamwork =
            Teamwork::default().with_grudge(0.0).with_queue_weight(0.0).with_crews(false);
        let hysteresis = Hysteresis::default().with_ratio(1.0).with_margin_seconds(0.0);
        let planner = PlannerConfig::default().with_teamwork(teamwork).with_hysteresis(hysteresis);
        let config = Config::default().with_planner(planner).with_movement(movement);
        let mut game = Game::with(config.with_field_budget_cells(300), rows);
        let (horde, ways) = (&mut game.horde, Behaviour::default().with_hits_back(true));
        let add = |(n, it): (usize, Profile)| {
            horde.add_profile_with(it.with_faction(faction(n)), ways).unwrap()
        };
        let profiles = profiles.into_iter().enumerate().map(add).collect();
        let units = vec![horde.spawn(game.grunt, [0.5, 0.5]).unwrap()];
        let quarries = vec![horde.add_quarry([9.0, 9.0], 0.3, Faction::DEFENDERS).unwrap()];
        let structures = horde.planner().structures().map(|it| it.id).collect();
        Self { game, profiles, units, structures, quarries, powerless: Vec::new() }
    }

    fn make(
        &mut self,
        Call { kind, picks: [a, b, c], point, amount }: Call,
    ) -> Result<(), HordeError> {
        let Self { game, profiles, units, structures, quarries, powerless } = self;
        let (unit, structure, quarry) = (pick(units, a), pick(structures, b), pick(quarries, b));
        let target = pick(&[Target::Unit(pick(units, b)), structure.into(), quarry.into()], c);
        let goal =
            pick(&[Goal::AnyCore, Goal::AnyCore, Goal::Core(structure), Goal::Quarry(quarry)], c);
        let (horde, cell) = (&mut game.horde, point.map(|at| at as i32));
        let cells = (0..a as i32 % 4).map(|x| [cell[0].saturating_add(x), cell[1]]);
        match kind {
            0..=3 => units.push(horde.spawn_with_goal(pick(profiles, a), point, goal)?),
            4 => horde.despawn(unit)?,
            5 => horde.set_position(unit, point)?,
            6 => horde.knock_back(unit, [amount, point[1] - 7.0])?,
            7 => horde.set_haste(unit, amount)?,
            8 => {
                horde.set_power(unit, amount)?;
                powerless.retain(|&it| it != unit);
                powerless.extend((amount == 0.0).then_some(unit));
            }
            9 => horde.set_health(target, amount - 1.0)?,
            10 => horde.report_hit(unit, target)?,
            11 => horde.command(unit, Order::Attack(target))?,
            12 => horde.command(unit, Order::AttackMove(goal))?,
            13 => {
                let hold = Order::Hold(pick(&[HoldReason::Commanded, HoldReason::Planning], b));
                horde.command(
                    unit,
                    pick(&[Order::Move(point), Order::BreakBlocker(structure), hold], c),
                )?;
            }
            14 => horde.command_group(&[unit, pick(units, b), pick(units, c)], point)?,
            15 | 16 => structures.push(horde.add_structure(Structure::new(cells, 10.0 * amount))?),
            17 => structures.push(horde.add_core(cells, faction(b))?),
            18 => _ = horde.remove_structure(structure)?,
            19 => horde.set_rock(cell, a % 2 == 0)?,
            20 => horde.set_terrain(cell, amount)?,
            21 => quarries.push(horde.add_quarry(point, amount, faction(a))?),
            22 if a % 4 == 0 => horde.remove_quarry(quarry)?,
            22 => horde.move_quarry(quarry, point)?,
            23 => horde.set_hostile(faction(a), faction(b), c % 2 == 0),
            24 => {
                let body = Profile::default().with_radius(amount / 2.0).with_speed(point[0]);
                let ways = Behaviour::default().with_attack_interval(amount).with_health(point[1]);
                profiles.push(horde.add_profile_with(body, ways)?);
            }
            25 => _ = horde.unit(unit).map(|unit| unit.why(&mut Scratch::default())),
            26 => horde.step(amount, &mut game.report)?,
            27..=32 => {
                let (other, members) =
                    (pick(units, c), [unit, pick(units, a + 1), pick(units, a + b)]);
                let tasks = [
                    Task::Move(point),
                    Task::AttackMove(point),
                    Task::Patrol(point),
                    Task::GuardPlace(point),
                    Task::Attack(target),
                    Task::Follow(other),
                    Task::Guard(other),
                    Task::Hold,
                    Task::Wait,
                    Task::Wander(amount),
                    Task::Release,
                ];
                let mut command = Command::new(pick(&tasks, b)).with_queued(c % 2 == 0);
                let shapes = [
                    Formation::Line,
                    Formation::Wedge,
                    Formation::Offsets(vec![[amount, -1.0], [0.0; 2], point]),
                ];
                command.formation = shapes.get(c % 5).filter(|_| b % 11 < 4).cloned();
                horde.order(&members[..=a % 3], command)?;
            }
            33 => horde.make_noise(point, 5.0 * amount)?,
            34 => horde.set_appeal(target, faction(a), amount.floor())?,
            35 => horde.set_stance(
                unit,
                pick(&[Stance::HoldGround, Stance::HoldFire, Stance::Aggressive], b),
            )?,
            36 => horde.set_profile(unit, pick(profiles, b))?,
            37 => horde.set_owner(structure, Some(faction(a)).filter(|_| c % 3 > 0))?,
            38 => {
                let ways = Behaviour::default()
                    .with_attack_interval(0.5)
                    .with_steps_back(a % 2 == 0)
                    .with_pillages(true);
                let ways = ways
                    .with_aid((b % 2) as f32)
                    .with_alarm_range(amount)
                    .with_min_range((c % 3) as f32);
                let profile = horde.add_profile_with(
                    Profile::default().with_range(3.0).with_faction(faction(a)),
                    ways,
                )?;
                profiles.push(profile);
            }
            _ => {
                (0..=a).for_each(|_| game.tick());
                let walled = game.walled_in().map(|unit| (unit.id(), unit.profile()));
                if let Some((id, profile)) = walled {
                    let room = game.horde.clone().spawn(profile, [0.5, 0.5]);
                    assert_eq!(room, Err(HordeError::NoOpenGround), "{:?}", game.unit(id));
                }
            }
        }
        Ok(())
    }
}

fn faction(n: usize) -> Faction {
    Faction::new([0, 1, 0, 2][n % 4]).unwrap()
}

/// Each structure's crew is exactly those who have the order to strike it, and any power. Only those
/// with that order hold its slots.
fn assert_nothing_leaks(horde: &Horde, powerless: &[UnitId]) {
    for standing in horde.planner().structures() {
        let on_it = horde.units().filter(|it| it.order().target() == Some(standing.id.into()));
        let crew = horde.planner().front(standing.id).map_or(0, |front| front.crew);
        let slots = horde.slots().filter(|slot| slot.is_taken && slot.structure == standing.id);
        assert_eq!(crew as usize, on_it.clone().filter(|it| !powerless.contains(&it.id())).count());
        assert!(slots.count() <= on_it.count());
    }
    let numbers = |unit: breachwork_agents::Unit| [unit.position(), unit.velocity(), unit.facing()];
    assert!(horde.units().flat_map(numbers).flatten().all(f32::is_finite));
}

/// Lets the horde settle with one frozen unit of the profile, and reads its field.
fn settled_field(
    horde: &mut Horde,
    profile: ProfileId,
) -> Option<Vec<(breachwork_agents::Cell, f32)>> {
    let unit = horde.spawn(profile, [0.5, 0.5]).ok()?;
    horde.set_haste(unit, 0.0).unwrap();
    (0..80).for_each(|_| horde.step(0.1, &mut Default::default()).unwrap());
    Some(
        horde.arrows(profile, horde.grid().bounds()).map(|it| (it.cell, it.cost_seconds)).collect(),
    )
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_run_of_calls_breaks_a_horde(
        rows in map(),
        profiles in vec(profile(), 1..4),
        movement in select(&[Movement::Horde, Movement::Host][..]),
        calls in vec(call(), 1..120),
    ) {
        let mut host = Host::new(&rows, profiles, movement);
        for call in calls {
            let before = host.game.horde.state_hash();
            if host.make(call).is_err() {
                prop_assert_eq!(host.game.horde.state_hash(), before);
            }
            assert_nothing_leaks(&host.game.horde, &host.powerless);
            #[cfg(feature = "serde")]
            prop_assert_eq!(
                crate::game::reloaded(&host.game.horde).state_hash(),
                host.game.horde.state_hash()
            );
        }
        #[cfg(feature = "serde")]
        Horde::load_durable(&host.game.horde.save(&[])).unwrap();
        let (horde, lived) = (&mut host.game.horde, host.profiles[0]);
        host.units.iter().for_each(|&unit| _ = horde.despawn(unit));
        assert_nothing_leaks(horde, &[]);
        // Raiding a kind that nothing has makes a new class, and changes none of its plans.
        let twin = horde.profile(lived).unwrap().0.with_raids(1 << 31);
        let fresh = horde.add_profile(twin).unwrap();
        prop_assert_eq!(settled_field(horde, lived), settled_field(horde, fresh));
    }
}
