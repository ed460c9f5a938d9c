//! A formation's march: mustering, keeping its pace, narrowing, and breaking ranks where it must.

use breachwork_nav::{Cell, Grid, Status};
use glam::Vec2;

use super::laying::Laying;
use super::staff::Staff;
use crate::contract::order::Order;
use crate::contract::task::{CommandId, Formation};
use crate::units::journey::Journey;
use crate::units::signals::Signals;
use crate::upkeep::posts;
use crate::world::duties::Berth;
use crate::world::groups;
use crate::world::march::shape::{Company, Marcher, SPACING};
use crate::world::march::track::End;
use crate::world::march::{March, Stage};
use crate::world::plain_view::is_in_plain_view;

/// It waits no longer than this for members that are still on an earlier task.
const MUSTER_SECONDS: f32 = 10.0;

/// How often it measures the room ahead, and how often one that has broken ranks tries to form again.
const MEASURE_SECONDS: f32 = 0.5;
const REFORM_SECONDS: f32 = 1.0;

/// It narrows this many cells before a gap, and half its width more. Its track is laid twice as far.
const FORESIGHT_CELLS: f32 = 2.0;

/// Members may be this many cells behind their slots at full pace, and with this many more it crawls
const SLACK_CELLS: f32 = 0.5;
const LAG_CELLS: f32 = 3.0;
/// at this share of its pace. It never stops for stragglers, as one may be held fast.
const CRAWL: f32 = 0.15;

/// The worst lag counts for no more than this many times the mean, so one straggler does not hold up an army.
const WORST_TO_MEAN: f32 = 6.0;

/// It leaves its track this many cells from the end.
const LAST_CELLS: f32 = 1.5;

/// Scratch.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks(Vec<Marcher>);

/// One step of one march.
struct Drill<'a, 'b> {
    staff: &'a mut Staff<'b>,
    march: &'a mut March,
    rows: &'a [usize],
    company: Company<'a>,
    /// The widest walker, or a flyer if all are.
    guide: usize,
    goal: Vec2,
    tracks: usize,
    marchers: &'a mut Vec<Marcher>,
}

impl Ranks {
    /// `rows` are the members that are on their way, and `tracks` the most marches that there are.
    pub(super) fn march(
        &mut self,
        staff: &mut Staff,
        id: CommandId,
        rows: &[usize],
        tracks: usize,
        dt: f32,
    ) {
        let Some(mission) = staff.mission(id).filter(|_| !rows.is_empty()) else { return };
        let Some([_, to]) = mission.leg else { return };
        let Some(mut march) = mission.march.take_if(|it| it.stage != Stage::Placed) else { return };
        let (formation, facing, is_whole) =
            (mission.formation.take(), mission.facing, mission.members.len() == rows.len());
        let size = |row: usize| {
            (!staff.units.bodies[row].flying, staff.units.bodies[row].radius.to_bits())
        };
        let widest = rows.iter().map(|&row| size(row)).max();
        let guide = staff
            .midmost(rows.iter().copied().filter(|&row| Some(size(row)) == widest))
            .unwrap_or(rows[0]);
        let (grid, attacker) = (&staff.world.grid, &staff.breed(guide).attacker);
        let melee = rows.iter().filter(|&&row| staff.breed(row).attacker.is_melee()).count();
        let radius =
            rows.iter().map(|&row| staff.units.bodies[row].radius).sum::<f32>() / rows.len() as f32;
        let company = Company {
            formation: formation.as_ref().unwrap_or(&Formation::Box),
            melee,
            ranged: rows.len() - melee,
            spacing: 2.0 * radius * SPACING,
            cell_size: grid.cell_size(),
        };
        let point = grid.to_cells(to);
        let square = groups::goal(grid, attacker, point);
        let goal = if square == attacker.mover().cell_at(point) {
            point
        } else {
            attacker.mover().centre(square)
        };
        march.seconds += dt;
        let mut drill = Drill {
            staff,
            march: &mut march,
            rows,
            company,
            guide,
            goal: goal.into(),
            tracks,
            marchers: &mut self.0,
        };
        let has_arrived = match drill.march.stage {
            Stage::Mustering => drill.muster(is_whole),
            Stage::Formed => drill.keep_ranks(dt),
            Stage::Loose | Stage::Placed => drill.straggle(),
        };
        if has_arrived {
            let (_, came) = march.track.locate(march.track.length(), 0.0, FORESIGHT_CELLS);
            let straight = (Vec2::from(goal) - staff.point(guide))
                .normalize_or(staff.units.gaits[guide].heading.into());
            let is_on_track = march.stage == Stage::Formed && march.track.length() > 0.0;
            let facing = facing.map_or(if is_on_track { came } else { straight }, Vec2::from);
            staff.halt(rows, company, guide, [goal.into(), facing], &mut self.0);
            (march.stage, march.facing) = (Stage::Placed, Some(facing.into()));
        }
        if let Some(mission) = staff.mission(id) {
            (mission.march, mission.formation) = (Some(march), formation);
        }
    }
}

/// Each stage says whether it is time for the places at the end.
impl Drill<'_, '_> {
    fn muster(&mut self, is_whole: bool) -> bool {
        if !is_whole && self.march.seconds < MUSTER_SECONDS {
            return false;
        }
        if self.march.track.before_last(0).is_none() {
            self.march.full = self.company.shape(usize::MAX).extent;
            (self.march.front, self.march.shift) = (self.march.full.depth / 2.0, 0.0);
            (self.march.laid_out_for, self.march.revision) =
                ([0; 2], self.staff.world.grid.revision());
        }
        if !self.lay_track() {
            return false;
        }
        let (track, front) = (&self.march.track, self.march.front);
        if track.end == Some(End::Barred) && track.length() <= front + FORESIGHT_CELLS {
            self.break_ranks();
            return false;
        }
        self.begin(Stage::Formed);
        self.keep_ranks(0.0)
    }

    fn keep_ranks(&mut self, dt: f32) -> bool {
        let is_due = self.march.seconds >= MEASURE_SECONDS;
        let March { track, front, extent, revision, .. } = &mut *self.march;
        if is_due {
            let now = self.staff.world.grid.revision();
            let is_outdated = std::mem::replace(revision, now) != now;
            track.trim(
                *front - extent.depth - extent.width - FORESIGHT_CELLS,
                if is_outdated { *front } else { f32::MAX },
            );
        }
        self.lay_track();
        let left = self.march.track.length() - self.march.front;
        match self.march.track.end.filter(|_| left <= LAST_CELLS) {
            Some(End::Goal) => return true,
            Some(End::Barred) => {
                self.break_ranks();
                return false;
            }
            None => {}
        }
        if is_due || self.march.laid_out_for[0] != self.rows.len() as u32 {
            self.fit_in();
        }
        let orders = self.rows.iter().map(|&row| self.staff.units.minds[row].order);
        self.march.enemy =
            orders.filter(|it| matches!(it, Order::Attack(_))).find_map(|it| it.target());
        self.march.speed = self.pace();
        self.march.front += (self.march.speed * dt).min(left.max(0.0));
        false
    }

    /// It forms again once all are past what broke its ranks.
    fn straggle(&mut self) -> bool {
        let (staff, March { full, .. }) = (&*self.staff, &*self.march);
        let (grid, size) = (&staff.world.grid, full.width + full.depth + FORESIGHT_CELLS);
        let walks_to = |row: usize, to: Vec2, cells: f32| {
            let from = staff.point(row);
            !staff.units.minds[row].is_on_link
                && from.distance(to) <= cells
                && is_in_plain_view(grid, &staff.breed(row).attacker, from, to)
        };
        if self.rows.iter().any(|&row| walks_to(row, self.goal, size / 2.0 + FORESIGHT_CELLS)) {
            return true;
        }
        if self.march.seconds >= REFORM_SECONDS {
            let is_ready = |&row: &usize| {
                staff.units.minds[row].order.target().is_none()
                    && walks_to(row, staff.point(self.guide), 2.0 * size)
            };
            let stage =
                if self.rows.iter().all(is_ready) { Stage::Mustering } else { Stage::Loose };
            self.begin(stage);
            // Nobody stands meanwhile, so it waits for no latecomer.
            self.march.seconds = if stage == Stage::Mustering { MUSTER_SECONDS } else { 0.0 };
        }
        false
    }

    fn begin(&mut self, stage: Stage) {
        (self.march.stage, self.march.seconds) = (stage, 0.0);
    }

    fn break_ranks(&mut self) {
        self.begin(Stage::Loose);
        self.march.track.clear();
        for &row in self.rows {
            let berth = self.staff.duty(row).map(|it| std::mem::take(&mut it.berth));
            if berth != Some(Berth::Free)
                && matches!(self.staff.units.minds[row].order, Order::Move(_))
            {
                posts::reassign(self.staff.world, self.staff.units, row, Order::Idle);
                self.staff.units.signals[row] |= Signals::RETHINK;
            }
        }
    }

    fn foresight(&self) -> f32 {
        FORESIGHT_CELLS + self.march.full.width / 2.0
    }

    fn lay_track(&mut self) -> bool {
        let (length, widest) = (
            self.march.front + 2.0 * self.foresight(),
            self.march.full.width + self.company.spacing,
        );
        Laying { guide: self.guide, goal: self.goal, length, widest, tracks: self.tracks }
            .extend(self.staff, &mut self.march.track)
    }

    /// Gives it as many files as there is room for, from its rear to a little before its front.
    fn fit_in(&mut self) {
        let (count, ahead, march) = (self.rows.len() as u32, self.foresight(), &mut *self.march);
        march.seconds = 0.0;
        if march.laid_out_for[0] != count {
            march.full = self.company.shape(usize::MAX).extent;
        }
        let [left, right] = march.track.room(march.front - march.extent.depth, march.front + ahead);
        let files =
            self.company.files_in((left + right).min(march.full.width + self.company.spacing));
        if std::mem::replace(&mut march.laid_out_for, [count, files as u32])
            != [count, files as u32]
        {
            let mut shape = self.company.shape(files);
            let (origin, onward) = march.locate([0.0; 2], 0.0);
            self.marchers.clear();
            for &row in self.rows {
                let from = self.staff.point(row) - origin;
                let at = match self.staff.duty(row).map(|it| it.berth) {
                    Some(Berth::Slot(slot)) => slot,
                    _ => [from.dot(onward.perp()), -from.dot(onward)],
                };
                self.marchers.push(self.staff.marcher(row, at));
            }
            shape.deal(self.marchers, left + right);
            for (marcher, &slot) in self.marchers.iter().zip(&shape.slots) {
                let berth = self
                    .staff
                    .duty(marcher.row)
                    .map(|it| std::mem::replace(&mut it.berth, Berth::Slot(slot)));
                if berth == Some(Berth::Free) {
                    self.staff.units.signals[marcher.row] |= Signals::RETHINK;
                }
            }
            march.extent = shape.extent;
        }
        let half = march.extent.width / 2.0;
        march.shift = if left + right < 2.0 * half {
            (right - left) / 2.0
        } else {
            0.0_f32.max(half - left).min(right - half)
        };
    }

    /// That of the slowest, or less while members are behind their slots. It stands while any fights.
    fn pace(&self) -> f32 {
        let Staff { world, units, .. } = &*self.staff;
        let (mut slowest, mut worst, mut sum) = (f32::MAX, 0.0_f32, 0.0);
        for &row in self.rows {
            if units.minds[row].order.target().is_some() {
                return 0.0;
            }
            let (body, mover) = (&units.bodies[row], self.staff.breed(row).attacker.mover());
            let terrain = world.grid.terrain_for(mover, Cell::containing(body.position));
            let speed = if body.flying {
                body.speed
            } else {
                body.speed / terrain.min(*Grid::TERRAIN_RANGE.end())
            };
            // One that is stunned is a straggler.
            slowest = if speed > 0.0 { slowest.min(speed) } else { slowest };
            if let Some(Berth::Slot(slot)) = world.duties.of(&units.records[row]).map(|it| it.berth)
                && !units.errands.get(row).is_some_and(|it| is_cut_off(&it.journey))
            {
                let (point, onward) = self.march.locate(slot, 0.0);
                let way = point - Vec2::from(body.position);
                let lag = (way - onward * way.dot(onward).min(0.0)).length();
                (worst, sum) = (worst.max(lag), sum + lag);
            }
        }
        let lag = worst.min(WORST_TO_MEAN * sum / self.rows.len() as f32);
        let share = (1.0 - (lag - SLACK_CELLS) / LAG_CELLS).clamp(CRAWL, 1.0);
        if slowest < f32::MAX { slowest * share } else { 0.0 }
    }
}

/// Whether no route leads to its slot, so that waiting for it would be of no use.
fn is_cut_off(journey: &Journey) -> bool {
    matches!(journey.follower.status(), Status::Partial | Status::Unreachable)
}
