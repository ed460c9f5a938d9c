//! What sleepers cost, and whether many orders at once make a spike.

use anyhow::Result;
use breachwork_agents::{Command, Config, Formation, Grid, Horde, Profile, Task, UnitId};

use crate::course::{Course, Ours, RADIUS, Runner, SPEED};
use crate::race::{median, race, seconds};
use crate::row::Row;

const ROUNDS: usize = 5;

/// The same units in the same places, with the same core, asleep and on the march.
pub(super) fn sleepers(units: usize) -> Result<Row> {
    let course = Course::new(units)?;
    let mut horde = Horde::new(course.grid.clone(), Config::default())?;
    horde.add_core(course.finish(), breachwork_agents::Faction::DEFENDERS)?;
    let grunt = horde.add_profile(Profile::default().with_radius(RADIUS).with_speed(SPEED))?;
    course.starts.iter().try_for_each(|&start| horde.spawn_waiting(grunt, start).map(drop))?;
    // A visitor keeps the edge of the crowd awake, as a player would.
    let visitor = horde.spawn_waiting(grunt, [0.5, 0.5])?;
    horde.order(&[visitor], Task::Patrol([0.5, course.grid.height() as f32 - 0.5]))?;
    let (mut asleep, mut marching) = (Ours::of(horde), Ours::new(&course)?);
    (0..120).for_each(|_| asleep.tick());
    let times = race(ROUNDS, || marching.round(), || asleep.round());
    let row = Row::figure(
        format!("a tick of {units} sleepers over the same on the march"),
        times.ratio(),
        "×",
    );
    Ok(row
        .at_most(0.1)
        .with_note("One thread, after two seconds, with one unit on patrol beside them."))
}

/// Fifty groups on the march are all sent somewhere else in one tick, half of them on attack-move.
pub(super) fn fifty_groups(members: usize) -> Result<Row> {
    const GROUPS: usize = 50;
    const SIDE: u32 = 512;
    let mut grid = Grid::new(SIDE, SIDE)?;
    for cell in grid.bounds().cells().filter(|it| it.x > 40 && it.x % 24 < 3 && it.y % 24 < 3) {
        grid.set_rock(cell, true)?;
    }
    let mut horde = Horde::new(grid, Config::default())?;
    let grunt = horde.add_profile(Profile::default())?;
    let place = |group: usize, n: usize| [4.5 + (n / 8) as f32, 4.5 + (10 * group + n % 8) as f32];
    let mut spawn =
        |group| (0..members).map(|n| horde.spawn_waiting(grunt, place(group, n))).collect();
    let groups: Vec<Vec<UnitId>> = (0..GROUPS).map(&mut spawn).collect::<Result<_, _>>()?;
    let send = |ours: &mut Ours, x: f32| {
        for (group, units) in groups.iter().enumerate() {
            let to = [x, 8.5 + 10.0 * group as f32];
            let task = if group % 2 == 0 { Task::Move(to) } else { Task::AttackMove(to) };
            ours.horde
                .order(units, Command::new(task).with_formation(Formation::Box))
                .expect("it is on the map");
        }
    };
    let mut start = Ours::of(horde);
    send(&mut start, 300.5);
    (0..300).for_each(|_| start.tick());
    let runs: Vec<Vec<f64>> = (0..ROUNDS)
        .map(|_| {
            let mut ours = Ours::of(start.horde.clone());
            let tick = |tick| {
                seconds(|| {
                    if tick == 60 {
                        send(&mut ours, 480.5);
                    }
                    ours.tick();
                })
            };
            (0..240).map(tick).collect()
        })
        .collect();
    let ticks: Vec<f64> =
        (0..240).map(|tick| median(runs.iter().map(|run| run[tick]).collect())).collect();
    let (usual, slowest) =
        (median(ticks[..60].to_vec()), ticks[60..].iter().copied().fold(0.0, f64::max));
    let work =
        format!("slowest tick after new orders to {GROUPS} groups of {members}, over the usual");
    let note = format!(
        "In formation among pillars on {SIDE}², one thread. The calls count. The slowest takes {:.1} ms.",
        slowest * 1e3
    );
    Ok(Row::figure(work, slowest / usual, "×").at_most(3.0).with_note(note))
}
