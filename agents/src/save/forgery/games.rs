//! Games to forge saves of, which between them have some of everything that a horde keeps.

use std::sync::LazyLock;

use fastrand::Rng;

use super::host;
use crate::*;

/// Each game, at many moments.
pub(super) static MOMENTS: LazyLock<[Vec<Horde>; 6]> = LazyLock::new(|| {
    // Most steps end in the middle of a search and of a rebuild.
    let routes = QueueConfig::default().with_nodes(4);
    let slow = Config::default().with_routes(routes).with_field_budget_cells(90);
    let spread = PlannerConfig::default().with_teamwork(Teamwork::default().with_spread(2));
    let quick = Config::default().with_planner(spread).with_combat_events(true);
    // Nobody moves these units, so they get stuck.
    let hosted = slow.with_movement(Movement::Host).with_field_budget_cells(400);
    [siege(slow), siege(quick), siege(hosted), hunt(slow), long_march(slow), sleepers(slow)]
});

const KEEP: [&str; 9] = [
    "..........w.........",
    "...#......w...#.....",
    "...#..~~..t...#.....",
    "......~~..w......CC.",
    "....................",
    "......mm..w.........",
    "...#..mm..d...###...",
    "...#......w.........",
    "..........w.........",
];

/// The gap in the wall, which the defender keeps shutting.
const GAP: [i32; 2] = [10, 4];

fn keep(config: Config) -> Result<Horde, HordeError> {
    let mut horde = Horde::new(Grid::from_rows(&KEEP)?.with_origin([-3.0, 40.0])?, config)?;
    horde.add_core([[17, 3], [18, 3]], Faction::DEFENDERS)?;
    for cell in horde.grid().bounds().cells() {
        let wall = Structure::new([cell], 90.0).with_owner(Faction::DEFENDERS);
        match KEEP[cell.y as usize].as_bytes()[cell.x as usize] {
            b'w' => drop(horde.add_structure(wall)?),
            b't' => drop(
                horde.add_structure(wall.with_tower(3.0, 2.0).with_kind(Kind::new(1).unwrap()))?,
            ),
            b'd' => drop(horde.add_structure(wall.with_door_for(Faction::DEFENDERS))?),
            b'm' => horde.set_terrain(cell, 2.5)?,
            b'~' => horde.set_ground(cell, Ground::new(1).unwrap(), f32::INFINITY)?,
            _ => {}
        }
    }
    horde.add_link(Link::new([1, 8], [8, 0], 1.0).with_interval(0.6))?;
    horde.add_link(Link::new([12, 8], [8, 8], 0.5).with_one_way(true))?;
    Ok(horde)
}

fn muster(horde: &mut Horde) -> Result<(), HordeError> {
    let swims =
        horde.add_locomotion(Locomotion::default().with_terrain(Ground::new(1).unwrap(), 0.5))?;
    let (plain, ways) =
        (Profile::default(), Behaviour::default().with_attack_interval(0.4).with_hits_back(true));
    let guard = plain.with_faction(Faction::DEFENDERS);
    let kinds = [
        (plain, ways.with_health(400.0), 0.5, 5),
        (plain.with_range(3.0).with_caution(1.0), ways.with_line_of_sight(true), 2.5, 3),
        (plain.with_radius(0.8).with_raids(2), ways.with_pillages(true), 5.0, 1),
        (plain.with_flying(true), ways.with_cohesion(1.0), 4.5, 1),
        (plain.with_locomotion(swims), ways.with_aid(3.0), 8.5, 1),
        // These start inside, and so are soon at the core.
        (
            plain.with_speed(2.0),
            ways.with_health(900.0).with_sight(0.0).with_hits_back(false),
            19.5,
            3,
        ),
        (guard, ways.with_health(300.0).with_alarm_range(4.0), 12.5, 3),
    ];
    let hero = horde.add_quarry([16.5, 48.5], 0.4, Faction::DEFENDERS)?;
    for (profile, behaviour, x, count) in kinds {
        let id = horde.add_profile_with(profile, behaviour)?;
        for place in 0..count {
            let position = horde.grid().to_world([x, 7.5 - 1.5 * place as f32]);
            match place {
                _ if profile == guard => horde.spawn_waiting(id, position)?,
                1 => horde.spawn_with_goal(id, position, Goal::Quarry(hero))?,
                _ => horde.spawn(id, position)?,
            };
        }
    }
    Ok(())
}

fn siege(config: Config) -> Vec<Horde> {
    let mut horde = keep(config).unwrap();
    muster(&mut horde).unwrap();
    let pair: Vec<_> = horde.units().skip(3).take(2).map(|it| it.id()).collect();
    let there = Command::new(Task::Move([5.5, 41.5])).with_formation(Formation::Column);
    horde.order(&pair, there).unwrap();
    moments(horde, 180, |horde, tick| {
        let hurt: Vec<_> =
            horde.planner().structures().filter(|it| it.health < 30.0).map(|it| it.id).collect();
        hurt.into_iter()
            .filter(|_| tick % 4 == 0)
            .for_each(|id| horde.set_health(id, 60.0).unwrap());
        match horde.planner().structure_at(horde.grid(), GAP).map(|it| it.id) {
            None if tick % 5 == 0 => _ = horde.add_structure(Structure::new([GAP], 15.0)),
            Some(id) if tick % 22 == 0 => _ = horde.remove_structure(id),
            _ => {}
        }
    })
}

/// Archers after a quarry that keeps moving, past a tower, on plain ground.
fn hunt(config: Config) -> Vec<Horde> {
    let mut horde = Horde::new(Grid::new(18, 6).unwrap(), config).unwrap();
    let core = horde.add_core([[17, 0]], Faction::DEFENDERS).unwrap();
    horde.add_structure(Structure::new([[12, 2], [12, 3]], 900.0).with_tower(3.0, 1.0)).unwrap();
    let hero = horde.add_quarry([16.5, 3.5], 0.4, Faction::DEFENDERS).unwrap();
    let archer = Profile::default().with_speed(0.6).with_range(1.5).with_caution(1.0);
    let archer = horde.add_profile(archer).unwrap();
    let goals = [Goal::Quarry(hero), Goal::Quarry(hero), Goal::Core(core), Goal::AnyCore];
    let units = goals.map(|goal| horde.spawn_with_goal(archer, [0.5, 2.5], goal).unwrap());
    horde.order(&units[3..], Task::Follow(units[0])).unwrap();
    moments(horde, 120, |horde, tick| {
        _ = horde.move_quarry(hero, [16.5, 1.5 + (tick / 25) as f32]);
    })
}

/// So long that the far end has a rough field of its own.
fn long_march(config: Config) -> Vec<Horde> {
    let mut horde =
        Horde::new(Grid::new(430, 3).unwrap().with_cell_size(2.0).unwrap(), config).unwrap();
    horde.add_core([[0, 1]], Faction::DEFENDERS).unwrap();
    let grunt = horde.add_profile(Profile::default()).unwrap();
    (0..6).for_each(|place| _ = horde.spawn(grunt, [850.0 - place as f32, 3.0]).unwrap());
    moments(horde, 45, |_, _| {})
}

fn sleepers(config: Config) -> Vec<Horde> {
    let mut horde = Horde::new(Grid::new(40, 14).unwrap(), config).unwrap();
    horde.add_core([[0, 1]], Faction::DEFENDERS).unwrap();
    let ways = Behaviour::default().with_alarm_range(1.0);
    let sleeper = horde.add_profile_with(Profile::default(), ways).unwrap();
    for cell in Bounds::new([20, 0], [39, 12]).cells() {
        horde.spawn_waiting(sleeper, cell.centre()).unwrap();
    }
    (0..12).for_each(|_| host::step(&mut horde, 0.1));
    moments(horde, 18, |_, _| {})
}

fn moments(mut horde: Horde, ticks: u32, defend: impl Fn(&mut Horde, u32)) -> Vec<Horde> {
    let rng = &mut Rng::with_seed(horde.config().field_budget_cells.into());
    let play = |tick| {
        host::step(&mut horde, 0.1);
        defend(&mut horde, tick);
        if tick % 4 == 0 {
            host::edit(&mut horde, rng);
        }
        (tick % 3 == 0).then(|| horde.clone())
    };
    (0..ticks).filter_map(play).collect()
}
