//! A keep of two storeys, with its core upstairs. The stair is behind a gate, and a ladder leans on
//! the outer wall. One raider climbs it; a crowd breaks the gate rather than queue.

use breachwork_agents::{
    Bounds, Cell, Config, Event, Faction, Floors, Horde, HordeError, Link, Profile, Report,
    Structure,
};

fn main() -> Result<(), HordeError> {
    for raiders in [1, 40] {
        siege(raiders)?;
    }
    Ok(())
}

fn siege(raiders: usize) -> Result<(), HordeError> {
    let floors = Floors::new(2, [26, 15], 8)?;
    let at = |floor, x, y| floors.cell(floor, [x, y]).expect("it is on that floor");
    let mut horde = Horde::new(floors.grid()?, Config::default())?;

    let keep = Bounds::new([14, 2], [24, 12]);
    for Cell { x, y } in Bounds::new([0, 0], [25, 14]).cells() {
        let is_inside = keep.grown(-1).contains(Cell::new(x, y));
        let is_wall = keep.contains(Cell::new(x, y)) && !is_inside;
        // Upstairs there is only the inside of the keep.
        horde.set_rock(at(1, x, y), !is_inside)?;
        horde.set_rock(at(0, x, y), is_wall && !(x == 14 && (9..=10).contains(&y)))?;
    }
    let gate = horde.add_structure(Structure::new([at(0, 14, 9), at(0, 14, 10)], 300.0))?;
    let stair = horde.add_link(Link::new(at(0, 20, 10), at(1, 20, 10), 1.5))?;
    horde.add_link(Link::new(at(0, 13, 4), at(1, 15, 4), 3.0).with_interval(3.0))?;
    horde.add_core([at(1, 22, 4)], Faction::DEFENDERS)?;

    let raider = horde.add_profile(Profile::default())?;
    for place in 0..raiders as i32 {
        horde.spawn(raider, at(0, 1 + place / 8, 4 + place % 8).centre())?;
    }

    let (mut report, mut by_stair, mut by_ladder) = (Report::default(), 0, 0);
    while horde.units().len() > 0 && horde.time() < 300.0 {
        horde.step(1.0 / 30.0, &mut report)?;
        for strike in report.strikes().iter().filter(|it| it.target() == gate.into()) {
            horde.set_health(gate, horde.health(gate)? - strike.damage())?;
        }
        for event in report.events() {
            match *event {
                Event::LinkEntered { link, .. } if link == stair => by_stair += 1,
                Event::LinkEntered { .. } => by_ladder += 1,
                Event::Arrived { unit, .. } => {
                    // A game draws each unit on its own storey, or by its `passage` while it climbs.
                    let place = horde.unit(unit).and_then(|it| floors.locate_point(it.point()));
                    assert!(matches!(place, Some((1, _))));
                    horde.despawn(unit)?;
                }
                _ => {}
            }
        }
    }
    println!(
        "{raiders}: {by_ladder} by the ladder and {by_stair} by the stair, in {:.0} s",
        horde.time()
    );
    assert_eq!(by_stair > by_ladder, raiders > 1);
    Ok(())
}
