//! Routes and edits on the game maps, beside our own 0.1.0. Both sides run `bin/routes.rs`.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use breachwork_nav::Mover;
use serde_json::{Value, json};

use crate::apart;
use crate::maps::{Kind, Map, Maps};
use crate::race::{Times, median};
use crate::releases::{FIRST, Release, output};
use crate::row::Row;

const ROUNDS: usize = 5;
const QUERIES: usize = 100;

/// Each work's name in the program and in the table, its target, and its note.
const WORKS: [(&str, &str, f64, &str); 3] = [
    (
        "route",
        "route",
        1.5,
        "one program is built against today's `nav` and against that of 0.1.0. Each answers 100 \
        queries a map through a `RouteQueue`, with smoothing and no cache. The sums of their costs \
        are compared.",
    ),
    (
        "edit",
        "edit",
        1.0,
        "a wall of one cell is built, or removed again. Tables are mended only when a route is asked \
        for, so the time includes one that ends where it starts.",
    ),
    (
        "edit and route",
        "edit and the next route",
        1.0,
        "the same edits, each followed by one of the map's queries, so that any mending which is put \
        off until a search needs it is counted too.",
    ),
];

pub(super) fn rows(maps: &Maps) -> Result<Vec<Row>> {
    let Some(first) = Release::first()? else { return Ok(Vec::new()) };
    let program = first.build("routes")?;
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for map in maps.of_kind(Kind::Game) {
        let file = first.write("routes.json", described(map).to_string().as_bytes())?;
        let turn = |_| {
            let ours = apart::run("routes", &[&file.to_string_lossy()])?;
            Ok([ours, serde_json::from_slice(&output(Command::new(&program).arg(&file))?)?])
        };
        let turns = (0..ROUNDS).map(turn).collect::<Result<Vec<_>>>()?;
        let times = WORKS.iter().map(|(work, ..)| times(&turns, work).context(map.name.clone()));
        let times = times.collect::<Result<Vec<_>>>()?;
        rows.push(Row::ratio(format!("route on {}", map.name), FIRST, times[0]));
        all.push(times);
    }
    for (place, (_, work, target, note)) in
        WORKS.into_iter().enumerate().filter(|_| !all.is_empty())
    {
        let mean = Times::geometric_mean(&Vec::from_iter(all.iter().map(|times| times[place])));
        let work = format!("{work} on game maps, geometric mean");
        rows.push(Row::ratio(work, FIRST, mean).at_least(target).with_note(note));
    }
    Ok(rows)
}

/// Each trip builds on the goal of the next, which is sure to be open.
fn described(map: &Map) -> Value {
    let grid = &map.grid;
    let symbol = |cell| if grid.fits(Mover::default(), cell) { '.' } else { '#' };
    let symbols: Vec<char> = grid.bounds().cells().map(symbol).collect();
    let rows: Vec<String> = symbols.chunks(grid.width() as usize).map(String::from_iter).collect();
    let queries = map.sample(QUERIES);
    let pairs = queries.iter().zip(queries.iter().cycle().skip(1));
    let trips = pairs.map(|(it, next)| [it.start, it.goal, next.goal].map(<[i32; 2]>::from));
    json!({ "rows": rows, "trips": Vec::from_iter(trips) })
}

fn times(turns: &[[Value; 2]], work: &str) -> Result<Times> {
    let agree = turns.iter().all(|[ours, theirs]| ours[work]["cost"] == theirs[work]["cost"]);
    ensure!(agree, "{work}: {FIRST} finds other costs");
    let side = |side: usize| {
        let seconds = turns.iter().map(|turn| turn[side][work]["seconds"].as_f64());
        seconds.collect::<Option<_>>().map(median).with_context(|| format!("no time for {work}"))
    };
    Ok(Times { ours: side(0)?, peer: side(1)? })
}
