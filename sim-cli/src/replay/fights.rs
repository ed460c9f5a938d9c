//! Who appears, who dies and by whose hand, and what the towers shoot at.

use std::collections::BTreeMap;

use breachwork_agents::{Target, Unit};

use super::budget::{Budget, FIGHT_BYTES, label};
use super::ledger::Ledger;
use super::reel::{Record, Reel};
use crate::Result;
use crate::siege::{Siege, is_guard};

/// Records that follow their count.
#[derive(Debug, Default)]
struct List(usize, Record);

impl List {
    fn next(&mut self) -> &mut Record {
        self.0 += 1;
        &mut self.1
    }

    fn empty_into(&mut self, record: &mut Record) {
        record.count(std::mem::take(&mut self.0));
        record.0.append(&mut self.1.0);
    }
}

#[derive(Debug)]
pub(super) struct Fights {
    pub(super) reel: Reel,
    /// The names of the waves and guard posts that have appeared.
    pub(super) groups: Vec<String>,
    /// The least number that no frame has shown yet.
    unseen: u64,
    ends: List,
    /// The tower, for each unit that one killed and that the replay does not show.
    unshown_kills: List,
    /// Each tower's last shot since the last frame: at whom, and where that was.
    shots: BTreeMap<usize, (u64, u64, [f32; 2])>,
}

impl Fights {
    pub(super) fn new() -> Self {
        let (groups, unseen, ends, unshown_kills, shots) = Default::default();
        Self { reel: Reel::new(FIGHT_BYTES), groups, unseen, ends, unshown_kills, shots }
    }

    /// Takes in the last tick.
    pub(super) fn watch(&mut self, siege: &Siege, budget: &Budget, ledger: &mut Ledger) {
        let (horde, news) = (siege.horde(), &siege.news);
        for &(tower, unit) in &news.shots {
            if let Some((place, unit)) = ledger.place(siege, tower).zip(horde.unit(unit)) {
                self.shots.insert(place, (label(unit), kind(unit), unit.point()));
            }
        }
        // The first blow that was enough is the one that killed.
        let deaths = news.deaths.iter().map(|&(unit, by)| (unit, Some(by)));
        let ends = news.absorbed.iter().map(|&unit| (unit, None)).chain(deaths);
        for (unit, by) in ends.rev().collect::<BTreeMap<_, _>>() {
            let Some(unit) = horde.unit(unit) else { continue };
            let tower =
                if let Some(Target::Structure(id)) = by { ledger.place(siege, id) } else { None };
            if !budget.shows(unit) {
                tower.into_iter().for_each(|place| self.unshown_kills.next().count(place));
                continue;
            }
            let end = self.ends.next();
            end.number(siege.ticks());
            end.who(unit);
            end.point(unit.point());
            // 0 if it was absorbed, 1 and who killed it, or 2 more than a tower's place.
            match by.and_then(|by| if let Target::Unit(id) = by { horde.unit(id) } else { None }) {
                Some(killer) => {
                    end.number(1);
                    end.who(killer);
                }
                None => end.count(tower.map_or(0, |place| place + 2)),
            }
        }
    }

    /// Writes who is new, who is gone, and the shots. Those wait while the reel is short of room, so
    /// that deaths still fit.
    pub(super) fn record(&mut self, siege: &Siege, units: &[Unit], share: f64) -> Result<()> {
        let fresh = &units[units.partition_point(|&unit| label(unit) < self.unseen)..];
        self.unseen = fresh.last().map_or(self.unseen, |&unit| label(unit) + 1);
        let mut record = Record::default();
        record.count(fresh.len());
        for &unit in fresh {
            record.who(unit);
            record.count(siege.group(unit).map_or(0, |name| self.place_of(name) + 1));
        }
        self.ends.empty_into(&mut record);
        self.unshown_kills.empty_into(&mut record);
        let shots = std::mem::take(&mut self.shots);
        if self.reel.is_within(share * 0.7) {
            record.count(shots.len());
            for (place, (number, kind, point)) in shots {
                [place as u64, number, kind].into_iter().for_each(|it| record.number(it));
                record.point(point);
            }
        }
        self.reel.push(siege.ticks(), &record.0)
    }

    fn place_of(&mut self, group: &str) -> usize {
        let name = super::page::shortened(group);
        self.groups.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.groups.push(name);
            self.groups.len() - 1
        })
    }
}

/// Its profile, and in the lowest bit whether it is a guard.
fn kind(unit: Unit) -> u64 {
    (unit.profile().index() as u64) << 1 | u64::from(is_guard(unit))
}

impl Record {
    /// All that the page needs to name a unit, even one that it does not show.
    pub(super) fn who(&mut self, unit: Unit) {
        self.number(label(unit));
        self.number(kind(unit));
    }
}
