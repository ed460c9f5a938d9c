//! Telling the host of each blow as it begins, so that an animation can lead its damage.

use crate::contract::ids::UnitId;
use crate::contract::order::Target;
use crate::contract::report::{Event, Report};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::world::World;

/// Those who have landed a blow on a target, and have yet to begin the next.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Blows(Vec<(UnitId, Target)>);

impl Blows {
    /// It must come before the blows of this step are written down.
    pub(crate) fn announce(
        &mut self,
        world: &World,
        units: &mut Units,
        dt: f32,
        report: &mut Report,
    ) {
        let interval = |units: &Units, row: usize| {
            world.breeds[units.minds[row].profile].behaviour.attack_interval
        };
        let mut tell = |units: &Units, row: usize, target| {
            let (record, seconds) =
                (&units.records[row], (interval(units, row) - units.gaits[row].wind_up).max(0.0));
            report.events.push(Event::BlowBegun {
                unit: record.id,
                tag: record.tag,
                target,
                seconds,
            });
        };
        self.0.retain(|&(unit, target)| {
            let is_on_it = |&row: &usize| {
                units.minds[row].order.target() == Some(target)
                    && !units.signals[row].contains(Signals::ENGAGED)
            };
            let Some(row) = units.row(unit).ok().filter(is_on_it) else { return false };
            let has_begun = units.bodies[row].planted && units.records[row].power > 0.0;
            if has_begun {
                tell(units, row, target);
            }
            !has_begun
        });
        units.for_each_with(Signals::ENGAGED | Signals::STRUCK, |units, row| {
            let Some(target) = units.minds[row].order.target() else { return };
            if units.signals[row].contains(Signals::ENGAGED) {
                tell(units, row, target);
            }
            if units.signals[row].contains(Signals::STRUCK) && interval(units, row) > dt {
                self.0.push((units.records[row].id, target));
            }
        });
    }
}
