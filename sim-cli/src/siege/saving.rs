//! Saving a siege: the game's own state goes in the host's bytes of the horde's save.

use std::path::Path;

use breachwork_agents::machines::Guards;
use breachwork_agents::{Horde, Loaded, UnitId};
use serde::{Deserialize, Serialize};

use super::combat::Wounds;
use super::guards::Posting;
use super::{Fall, Siege, is_guard};
use crate::scenario::{Fingerprint, Scenario};
use crate::{Error, Result, terminal};

/// The host's bytes are this, a version, the durable form of that version, and [`Work`].
const MARK: &[u8] = b"sim-cli\0";
const VERSION: u32 = 1;

/// Version 1. Saves that exist depend on every field here, and on their order.
#[derive(Serialize, Deserialize)]
struct Durable {
    fingerprint: Fingerprint,
    ticks: u32,
    applied: Vec<u32>,
    waiting: Vec<u32>,
    begun: Vec<bool>,
    /// Each guard, its post, and where it appeared.
    postings: Vec<(UnitId, u32, [f32; 2])>,
    leaving: Vec<UnitId>,
    arrivals: Vec<u32>,
    /// Each with its symbol, time and cells.
    falls: Vec<(char, f64, Vec<[i32; 2]>)>,
}

/// Taken up only when the horde's work is.
type Work = (Guards, Wounds);

/// Opens a save or a dump, with a warning if it cannot go on bit for bit.
pub fn read_save(path: &Path) -> Result<Loaded> {
    let unreadable = |cause| Error::new(format!("cannot read {}: {cause}", path.display()));
    if !std::fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Error::new("a save must be a plain file").in_file(path));
    }
    let loaded = Horde::load(&std::fs::read(path).map_err(unreadable)?);
    let loaded = loaded.map_err(|cause| Error::new(cause).in_file(path))?;
    if !loaded.is_exact {
        terminal::warn(
            "the save is of another release or has been altered, so its plans are worked out afresh",
        );
    }
    Ok(loaded)
}

impl<'a> Siege<'a> {
    /// The whole siege, as it stands between two ticks.
    pub fn save(&self) -> Result<Vec<u8>> {
        let progress = &self.progress;
        let postings = progress.postings.iter().filter(|it| self.horde().unit(it.unit).is_some());
        let durable = Durable {
            fingerprint: self.scenario.fingerprint.clone(),
            ticks: u32::try_from(progress.ticks).map_err(Error::new)?,
            applied: progress.applied.iter().map(|&count| count as u32).collect(),
            waiting: progress.waiting.clone(),
            begun: progress.begun.clone(),
            postings: postings.map(|it| (it.unit, it.post as u32, it.position)).collect(),
            leaving: progress.leaving.clone(),
            arrivals: progress.arrivals.clone(),
            falls: progress.falls.iter().map(|it| (it.kind, it.time, it.cells.clone())).collect(),
        };
        let all = (VERSION, durable, (&progress.sentries, &progress.wounds));
        Ok(self.horde().save(&postcard::to_extend(&all, MARK.to_vec()).map_err(Error::new)?))
    }

    /// A siege that was saved from this scenario.
    pub fn resume(scenario: &'a Scenario, loaded: Loaded) -> Result<Self> {
        let bytes = loaded.host.strip_prefix(MARK).ok_or_else(|| {
            Error::new("the save is mismatched: it is a game's dump, and not of a scenario")
                .help("run it with no scenario")
        })?;
        let (version, bytes) = postcard::take_from_bytes::<u32>(bytes).map_err(|_| corrupt())?;
        if version > VERSION {
            return Err(Error::new(format!(
                "the save is of a newer format, {version}; this release opens up to {VERSION}"
            )));
        }
        let (saved, work) = postcard::take_from_bytes::<Durable>(bytes).map_err(|_| corrupt())?;
        if let Some(key) = saved.fingerprint.difference(&scenario.fingerprint) {
            return Err(Error::new(format!(
                "the save is mismatched: it is of a scenario with another `{key}`"
            ))
            .help("resume with the scenario and the --set flags that it was saved with"));
        }
        let mut siege = Self::new(scenario)?;
        if !siege.can_take(&saved, &loaded.horde) {
            return Err(corrupt());
        }
        siege.stage.horde = loaded.horde;
        let postings = siege.take_up(saved);
        if loaded.is_exact {
            let work: Work = postcard::from_bytes(work).map_err(|_| corrupt())?;
            (siege.progress.sentries, siege.progress.wounds) = work;
            siege.progress.postings = postings;
        } else {
            postings.into_iter().try_for_each(|posting| siege.post_guard(posting))?;
        }
        Ok(siege)
    }

    /// Whether every index and count in a save is one that this siege, at its start, could come to.
    fn can_take(&self, saved: &Durable, horde: &Horde) -> bool {
        let (scenario, start) = (self.scenario, &self.progress);
        let symbols = scenario.level.legend.entries().count() as u64;
        horde.grid().bounds() == scenario.level.bounds()
            && self.stage.profiles.iter().all(|&id| horde.profile(id).is_some())
            && horde.units().all(|it| it.profile().index() < scenario.profiles.len())
            && horde.planner().structures().all(|it| it.tag < symbols)
            && saved.applied.len() == start.applied.len()
            && saved.begun.len() == start.begun.len()
            && saved.waiting.len() == start.waiting.len()
            && saved.waiting.iter().zip(&start.waiting).all(|(left, all)| left <= all)
            && saved.postings.iter().all(|&(_, post, _)| (post as usize) < scenario.guards.len())
            && saved.leaving.is_sorted_by(|one, next| one < next)
            && saved.leaving.iter().all(|&unit| horde.unit(unit).is_some())
            && saved.falls.iter().all(|(.., cells)| !cells.is_empty())
    }

    /// Counts are worked out again, so they cannot disagree with the horde.
    fn take_up(&mut self, saved: Durable) -> Vec<Posting> {
        let progress = &mut self.progress;
        let appeared = progress.waiting.iter().zip(&saved.waiting).map(|(all, left)| all - left);
        progress.spawned = appeared.clone().take(self.scenario.waves.len()).sum();
        progress.numbered = appeared.map(u64::from).sum();
        let units = self.stage.horde.units();
        let staying = units.filter(|it| saved.leaving.binary_search(&it.id()).is_err());
        progress.guards = staying.clone().filter(|&it| is_guard(it)).count() as u32;
        progress.attackers = staying.count() as u32 - progress.guards;
        progress.ticks = saved.ticks.into();
        progress.applied = saved.applied.into_iter().map(u64::from).collect();
        (progress.waiting, progress.begun) = (saved.waiting, saved.begun);
        (progress.leaving, progress.arrivals) = (saved.leaving, saved.arrivals);
        let fall = |(kind, time, cells): (_, _, Vec<_>)| Fall { kind, cell: cells[0], time, cells };
        progress.falls = saved.falls.into_iter().map(fall).collect();
        let posting = |(unit, post, position)| Posting { unit, post: post as usize, position };
        saved.postings.into_iter().map(posting).collect()
    }
}

fn corrupt() -> Error {
    Error::new("the save is corrupt: it holds what no run of this scenario could")
}
