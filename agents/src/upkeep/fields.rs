//! The fields phase: telling fields where the units are, and giving them their budget.

use breachwork_planner::Planner;

use super::pace::Pace;
use crate::contract::counters::Counters;
use crate::contract::error::HordeError;
use crate::units::columns::Units;
use crate::world::World;

/// A larger class hears of a new field in its own time, as waking all of it would make a spike.
const MOST_WOKEN: u32 = 1024;

/// Counting this many units takes about as long as a field takes for one cell.
const UNITS_A_CELL: u64 = 5;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fields {
    pace: Pace,
    has_begun: bool,
}

impl Fields {
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        units: &mut Units,
        dt: f32,
        threads: usize,
        counters: &mut Counters,
    ) -> Result<(), HordeError> {
        let World { config, grid, planner, breeds, census, groups, traffic, duties, .. } = world;
        // Games take the first step while they load, so it readies all who are there.
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let most = if is_first { u32::MAX } else { config.field_budget_cells };
        let counted = counters.units_counted;
        census.count(planner, grid, (traffic, duties), units, dt, counters)?;
        let mut budget = left_after_counting(most, counters.units_counted - counted);
        let mut advance = |budget: &mut u32| planner.advance_within(grid, dt, budget, threads);
        if is_first {
            advance(&mut budget)?;
        } else {
            self.pace.spend(&mut budget, units.awake(), dt, advance)?;
        }
        if budget > 0 && planner.is_awaited() {
            planner.advance_within(grid, 0.0, &mut budget, threads)?;
        }
        let bound_for = |row: usize| {
            duties.of(&units.records[row]).filter(|it| !it.plans && it.place.is_none())?.group
        };
        groups.count_members(grid, breeds, bound_for, units, dt, counters);
        groups.advance(grid, planner, &mut { most }, counters);
        wake(planner, units, counters);
        Ok(())
    }
}

/// A count of a large horde takes up to three quarters of the budget, in whole quarters, so that it
/// does not come on top of the slowest steps.
fn left_after_counting(budget: u32, units: u64) -> u32 {
    let quarter = budget / 4;
    let quarters = (units / UNITS_A_CELL).checked_div(quarter.into()).unwrap_or(0);
    budget - quarter * quarters.min(3) as u32
}

/// Has those who have followed an outdated field for a while read the new one at once.
fn wake(planner: &Planner, units: &mut Units, counters: &mut Counters) {
    let (mut is_woken, mut room) = ([false; Planner::MAX_CLASSES], MOST_WOKEN);
    for (class, size) in planner.news() {
        is_woken[class.index()] = size <= room;
        room = room.checked_sub(size).unwrap_or(room);
    }
    if room == MOST_WOKEN {
        return;
    }
    counters.units_checked += units.awake() as u64;
    for row in 0..units.awake() {
        if is_woken[units.minds[row].class.index()] && !units.minds[row].commanded {
            units.at(row).forget_course();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::left_after_counting;

    #[test]
    fn only_a_large_count_takes_from_the_budget_and_never_all_of_it() {
        let left = [0, 24_999, 25_000, 2_000_000].map(|units| left_after_counting(20_000, units));
        assert_eq!(left, [20_000, 20_000, 15_000, 5000]);
        assert_eq!(left_after_counting(1, 2_000_000), 1);
    }
}
