//! A live game's save, which comes with no scenario.

mod run;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use breachwork_agents::{Horde, StructureId};

pub(super) use run::run;

/// A pipe is left unread, for it may hold a scenario.
pub(super) fn is_dump(path: &Path) -> bool {
    let mut start = [0; 8];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Horde::is_save(&start)
}

/// A dump has no legend, so symbols go by what a structure does.
pub(super) fn symbol(horde: &Horde, id: StructureId) -> char {
    let is_door = horde.grid().obstacle(id.obstacle()).is_some_and(|it| it.doors().0 != 0);
    match horde.planner().structure(id) {
        Some(standing) if standing.core_of.is_some() => 'C',
        Some(standing) if standing.tower.is_some() => 'T',
        _ if is_door => 'D',
        _ => 'W',
    }
}
