//! Laying a formation's track down the field that its widest walker would follow.

use glam::Vec2;

use super::staff::Staff;
use crate::world::groups::Guidance;
use crate::world::march::track::{End, STRIDE, Track};
use crate::world::plain_view::is_in_plain_view;

/// A step lays about this many marks in all, so that many groups can set out at once, and a few do so
/// with no pause. Each track has its share, within these bounds.
const MARKS_A_STEP: usize = 400;
const FEWEST_MARKS: usize = 8;
const MOST_MARKS: usize = 64;

/// A destination this many cells off and in plain view is made for straight, and not by the field's bends.
const PLAIN_VIEW_CELLS: f32 = 96.0;

/// A track that has got under a cell further in this many marks is going round in a circle.
const CIRCLING_MARKS: usize = 8;

enum Next {
    /// The field is not ready.
    Unknown,
    Toward(Vec2),
    End(End),
}

/// A track that is being laid, measured in cells.
pub(super) struct Laying {
    /// The row of the member whose field it follows, and where it begins if it is new.
    pub(super) guide: usize,
    pub(super) goal: Vec2,
    /// How long it is to become, and how far to either side the room matters.
    pub(super) length: f32,
    pub(super) widest: f32,
    /// How many tracks may be laid in this step.
    pub(super) tracks: usize,
}

impl Laying {
    /// Whether the track is then as long as it need be.
    pub(super) fn extend(&self, staff: &Staff, track: &mut Track) -> bool {
        let is_laid = |track: &Track| track.end.is_some() || track.length() >= self.length;
        if is_laid(track) {
            return true;
        }
        let (grid, breed) = (&staff.world.grid, staff.breed(self.guide));
        let (attacker, profile) = (&breed.attacker, breed.attacker.profile());
        let mut point = track.before_last(0).unwrap_or(staff.point(self.guide));
        let is_plain = grid.is_uniform() && !grid.has_links() && profile.caution == 0.0;
        let is_straight = profile.flying
            || is_plain
                && point.distance(self.goal) <= PLAIN_VIEW_CELLS
                && is_in_plain_view(grid, attacker, point, self.goal);
        for _ in 0..(MARKS_A_STEP / self.tracks).clamp(FEWEST_MARKS, MOST_MARKS) {
            let next = match self.goal - point {
                way if is_straight && way.length() <= STRIDE => Next::End(End::Goal),
                way if is_straight => Next::Toward(way.normalize()),
                _ => self.read_field(staff, point),
            };
            let heading = match next {
                Next::Unknown => break,
                Next::Toward(heading) => heading,
                Next::End(end) => {
                    track.end = Some(end);
                    break;
                }
            };
            if track.before_last(0).is_none() {
                track.push(grid, attacker, point, heading, self.widest);
            }
            let ahead = point + heading * STRIDE;
            let slid =
                if is_straight { ahead } else { breed.hull().slide(grid, point, ahead).into() };
            // It has met a corner head on, which the middle of its square is clear of.
            let middle = || attacker.mover().centre(attacker.mover().cell_at(point)).into();
            point = if slid.distance(point) < STRIDE / 4.0 { middle() } else { slid };
            track.push(grid, attacker, point, heading, self.widest);
            if track.before_last(CIRCLING_MARKS).is_some_and(|it| it.distance(point) < 1.0) {
                track.end = Some(End::Barred);
            }
            if is_laid(track) {
                break;
            }
        }
        is_laid(track)
    }

    fn read_field(&self, staff: &Staff, point: Vec2) -> Next {
        let (world, attacker) = (&*staff.world, &staff.breed(self.guide).attacker);
        let Some(duty) = world.duties.of(&staff.units.records[self.guide]) else {
            return Next::Unknown;
        };
        if let Some(group) = duty.group.filter(|_| !duty.plans) {
            return match world.groups.guide(group, &world.grid, attacker, point, 1.0) {
                Guidance::Wait => Next::Unknown,
                Guidance::Walk { heading, .. } => Next::Toward(heading),
                Guidance::TakePlace => Next::End(End::Goal),
                Guidance::Cross { .. } | Guidance::NoWay => Next::End(End::Barred),
            };
        }
        let walker = staff.units.minds[self.guide].walker(point.into());
        match world.planner.course(&world.grid, &walker) {
            Some(course) if course.is_clear && course.crossing.is_none() => {
                Next::Toward(course.heading.into())
            }
            Some(_) if world.planner.ends_within(&world.grid, &walker, 1) => Next::End(End::Goal),
            Some(_) => Next::End(End::Barred),
            None if world.planner.decide(&world.grid, &walker)
                == breachwork_planner::Decision::Wait =>
            {
                Next::Unknown
            }
            None => Next::End(End::Barred),
        }
    }
}
