//! One fixed game that uses as much of the library crates as it can.

mod keep;

use std::hash::Hasher;

use breachwork_agents::{
    Area, Command, Event, Faction, Formation, Horde, Report, Structure, Target, Task,
};
use breachwork_nav::StableHasher;

use keep::Game;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICKS: u32 = 240;
const DT: f32 = 0.05;

/// Plays the game, and returns a hash of every tick's state and of a save from the middle.
pub fn play(threads: usize) -> Result<u64> {
    let (mut game, mut report) = (Game::new()?, Report::default());
    let (mut hash, mut blows) = (StableHasher::default(), [0; 3]);
    let mut crossings = 0;
    for tick in 0..TICKS {
        if tick == TICKS / 2 {
            let save = game.horde.save(&[]);
            hash.write(&save);
            hash.write_u64(Horde::load_durable(&save)?.horde.state_hash());
            let loaded = Horde::load(&save)?;
            assert!(loaded.is_exact, "an honest save was taken for a forged one");
            game.horde = loaded.horde;
        }
        game.edit(tick)?;
        game.guards.update(&mut game.horde, DT)?;
        game.horde.set_threads(threads);
        game.horde.step(DT, &mut report)?;
        for strike in report.strikes() {
            let (horde, target) = (&mut game.horde, strike.target());
            horde.set_health(target, horde.health(target)? - strike.damage())?;
            match target {
                Target::Unit(unit) => {
                    horde.report_hit(unit, strike.unit()).map(|()| blows[0] += 1)?
                }
                Target::Structure(_) => blows[1] += 1,
                _ => blows[2] += 1,
            }
        }
        crossings +=
            report.events().iter().filter(|it| matches!(it, Event::LinkLeft { .. })).count();
        hash.write_u64(game.horde.state_hash());
        hash.write_usize(report.events().len());
    }
    if blows.contains(&0) || crossings == 0 {
        return Err(
            format!("too quiet a game: {blows:?} blows on units, walls and the quarry, {crossings} crossings").into()
        );
    }
    Ok(hash.finish())
}

impl Game {
    fn edit(&mut self, tick: u32) -> Result<()> {
        let horde = &mut self.horde;
        horde.move_quarry(self.hero, [40.0 + tick as f32 / 32.0, 3.0])?;
        let cell = [10 + (tick * 7 % 26) as i32, 4 + (tick * 13 % 80) as i32];
        let built = horde.planner().structure_at(horde.grid(), cell).map(|it| it.id);
        match (tick % 10, built) {
            (3, None) => drop(horde.add_structure(Structure::new([cell], 30.0))?),
            (7, None) => horde.set_terrain(cell, 3.0)?,
            _ => {}
        }
        let wall = horde.planner().structure_at(horde.grid(), [48, 30 + tick as i32 / 40]);
        match (tick % 40, wall.map(|it| it.id)) {
            (5 | 25, Some(id)) => horde.set_open(id, tick % 40 == 5)?,
            (15, Some(id)) => horde.set_tower(id, 4.0, 6.0)?,
            _ => {}
        }
        if tick == 60 {
            horde.set_faction(self.reserve[0], Faction::ATTACKERS)?;
        }
        if tick % 100 == 20 {
            horde.make_noise([62.0, 4.0], 5.0)?;
            let (area, mut seen) = (Area::cone([60.0, 79.0], [-1.0, 0.1], 1.2, 30.0), Vec::new());
            horde.units_in(area, Faction::DEFENDERS, &mut seen)?;
            seen.retain(|unit| self.company.contains(unit));
            let task = Task::AttackMove([44.0, 84.0 - tick as f32 / 20.0]);
            horde.order(&seen, Command::new(task).with_formation(Formation::Wedge))?;
        }
        if tick % 100 == 10 {
            self.reserve.retain(|&unit| horde.unit(unit).is_some());
            horde.command_group(&self.reserve, [60.0, 80.0 - tick as f32 / 4.0])?;
        }
        Ok(())
    }
}

/// The entry for WebAssembly, which has no threads here. A failure traps.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "nothing else has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn hash_on_one_thread() -> u64 {
    play(1).expect("the game plays to its end")
}
