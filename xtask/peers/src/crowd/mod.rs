//! Our whole tick beside other libraries that move a crowd, and beside the least that could.

mod bare;
mod with_detour;
mod with_dodgy;
mod with_landmass;

use anyhow::{Result, ensure};

use crate::course::{Course, DT, NEIGHBOUR_RANGE, Ours, Runner, SPEED, TICKS_PER_ROUND, in_pillar};
use crate::maps::Maps;
use crate::race::{Times, race};
use crate::row::Row;

const UNITS: usize = 10_000;

/// With the warm-up, a little over five seconds of play.
const ROUNDS: usize = 4;

/// A crowd that makes less than this share of a lone walker's way is stuck, not fast.
const LEAST_PROGRESS: f64 = 0.5;

/// Avoidance alone lets a body be squeezed into a wall, but more than this is a wrong set-up.
const MOST_IN_ROCK: f64 = 0.01;

pub(crate) fn run(_: &Maps) -> Result<Vec<Row>> {
    let mut rows = ticks(UNITS, ROUNDS)?;
    rows.extend(crate::steering::rows()?);
    Ok(rows)
}

fn ticks(units: usize, rounds: usize) -> Result<Vec<Row>> {
    let course = Course::new(units)?;
    let peer_row = |name: &str, peer: &mut dyn Runner, differences: &str| -> Result<Row> {
        let (times, [ours, theirs]) = against(&course, peer, rounds)?;
        let in_rock = share_in_rock(peer);
        ensure!(in_rock <= MOST_IN_ROCK, "{name}: {:.0}% are in rock", 100.0 * in_rock);
        Ok(Row::ratio(format!("a tick of {units} units"), name, times).with_note(format!(
            "`{name}` {differences}. Both look {NEIGHBOUR_RANGE:.2} cells for neighbours. Our \
             crowd made {:.0}% of a lone walker's way, and theirs {:.0}%.",
            100.0 * ours,
            100.0 * theirs,
        )))
    };
    let landmass = &mut with_landmass::Crowd::new(&course)?;
    let dodgy = &mut with_dodgy::Crowd::new(&course);
    let (bare, _) = against(&course, &mut bare::Crowd::new(&course), rounds)?;
    let per_unit = bare.per(units);
    let mut rows = vec![
        peer_row("landmass", landmass, with_landmass::DIFFERENCES)?.at_least(30.0),
        peer_row("dodgy_2d", dodgy, with_dodgy::DIFFERENCES)?.at_least(1.5),
        Row::figure("our whole tick over a bare kernel", 1.0 / bare.ratio(), "×")
            .at_most(3.5)
            .with_note(format!(
                "{:.1} ns a unit against {:.1}. The kernel only bins, separates and moves, four \
                 neighbours at a time. It knows no walls and no goal.",
                per_unit.ours * 1e9,
                per_unit.peer * 1e9,
            )),
    ];
    if let Some(detour) = &mut with_detour::Crowd::new(&course)? {
        rows.insert(0, peer_row("DetourCrowd", detour, with_detour::DIFFERENCES)?.at_least(20.0));
    }
    Ok(rows)
}

/// The times of one tick, and the progress of each side.
fn against(course: &Course, peer: &mut dyn Runner, rounds: usize) -> Result<(Times, [f64; 2])> {
    let mut ours = Ours::new(course)?;
    let times = race(rounds, || ours.round(), || peer.round());
    let free_way = ((rounds + 1) * TICKS_PER_ROUND) as f64 * f64::from(DT * SPEED);
    let progress = [ours.positions(), peer.positions()]
        .map(|positions| (mean_x(&positions) - mean_x(&course.starts)) / free_way);
    ensure!(progress.iter().all(|&it| it >= LEAST_PROGRESS), "a crowd is stuck: {progress:.2?}");
    Ok((times.per(TICKS_PER_ROUND), progress))
}

fn mean_x(positions: &[[f32; 2]]) -> f64 {
    positions.iter().map(|position| f64::from(position[0])).sum::<f64>() / positions.len() as f64
}

fn share_in_rock(runner: &mut dyn Runner) -> f64 {
    let positions = runner.positions();
    let in_rock = positions.iter().filter(|position| in_pillar(position.map(|it| it as usize)));
    in_rock.count() as f64 / positions.len() as f64
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_crowd_makes_its_way_round_the_pillars() {
        for row in super::ticks(500, super::ROUNDS).unwrap() {
            println!("{}: {:.2}. {}", row.work, row.value(), row.note);
            assert!(row.value() > 0.0);
        }
    }
}
