//! The places at which a formation ends.

use glam::Vec2;

use super::staff::Staff;
use crate::contract::order::Order;
use crate::upkeep::posts;
use crate::world::duties::Berth;
use crate::world::march::shape::{Company, Marcher, Shape};
use crate::world::march::track::free_cells;

/// On the last stretch the wings may go this many times the pace of the slowest, and none goes slower
/// than that pace over this.
const HURRY: f32 = 1.5;

impl Staff<'_> {
    /// Gives each member a place round `goal`, and a speed that gets them there together.
    pub(super) fn halt(
        &mut self,
        rows: &[usize],
        company: Company,
        guide: usize,
        [goal, facing]: [Vec2; 2],
        marchers: &mut Vec<Marcher>,
    ) {
        let (grid, attacker, side) = (&self.world.grid, &self.breed(guide).attacker, facing.perp());
        let widest = company.shape(usize::MAX).extent.width + company.spacing;
        let [left, right] = [-side, side].map(|way| free_cells(grid, attacker, goal, way, widest));
        let mut shape = company.shape(company.files_in(left + right));
        let middle = |shape: &Shape| {
            let half = shape.extent.width / 2.0;
            goal + side * (-shape.centre[0]).max(half - left).min(right - half)
        };
        marchers.clear();
        marchers.extend(rows.iter().map(|&row| {
            let from = self.point(row) - middle(&shape);
            self.marcher(row, [from.dot(side), -from.dot(facing)])
        }));
        shape.deal(marchers, left + right);
        let middle = middle(&shape);
        // With its back to a wall, it stands further forward.
        let behind = shape.extent.depth - shape.centre[1];
        let forward = behind - free_cells(grid, attacker, middle, -facing, behind.max(0.0));
        let wanted = shape.centre[1] + forward.max(0.0);
        let front = middle
            + facing * wanted.min(free_cells(grid, attacker, middle, facing, wanted.max(0.0)));
        let corner = Vec2::new(grid.width() as f32, grid.height() as f32) - 0.5;
        for (marcher, &[right, back]) in marchers.iter_mut().zip(&shape.slots) {
            let (spine, hull) = (front - facing * back, self.breed(marcher.row).hull());
            let place = (spine + side * right).clamp(Vec2::splat(0.5), corner);
            let from = hull
                .nearest_open_ground(grid, goal)
                .filter(|_| !self.units.bodies[marcher.row].flying);
            marcher.at = from.map_or(place.into(), |from| {
                hull.slide(grid, hull.slide(grid, from, spine), place)
            });
        }
        let speed = |row: usize| self.breed(row).attacker.speed();
        let slowest = rows.iter().map(|&row| speed(row)).fold(f32::MAX, f32::min);
        let seconds = |it: &Marcher| {
            self.point(it.row).distance(it.at.into()) / speed(it.row).min(HURRY * slowest)
        };
        let seconds = marchers.iter().map(seconds).fold(f32::EPSILON, f32::max);
        for &Marcher { row, at, .. } in marchers.iter() {
            let speed = (self.point(row).distance(at.into()) / seconds).max(slowest / HURRY);
            let Some(duty) = self.duty(row) else { continue };
            // Those who have broken ranks come as fast as they can.
            let berth = if duty.berth == Berth::Free { Berth::Free } else { Berth::Placed(speed) };
            (duty.place, duty.berth) = (Some(at), berth);
            if matches!(self.units.minds[row].order, Order::Move(_)) {
                self.units.errand(row).journey.restart();
                posts::take(self.world, self.units, row);
            }
        }
    }
}
