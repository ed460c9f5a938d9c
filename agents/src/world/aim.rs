//! Where a target is, whether it can be struck, and where to go to strike it.

use breachwork_nav::{Bounds, Cell, Direction};
use breachwork_planner::{Attacker, Layers};
use glam::Vec2;

use super::World;
use super::breeds::{Breed, MAX_SIGHT_CELLS};
use super::lookout::Figure;
use crate::contract::counters::Tally;
use crate::contract::ids::UnitId;
use crate::contract::order::Target;

impl World {
    /// A unit or a quarry, unless it is gone. A structure has no figure.
    #[inline]
    pub(crate) fn figure(&self, target: Target) -> Option<Figure> {
        match target {
            Target::Unit(id) => self.lookout.figure(id),
            Target::Quarry(id) => self.planner.quarry(id).map(|it| Figure {
                point: it.point,
                radius: it.radius,
                faction: it.faction,
                arms: None,
            }),
            Target::Structure(_) => None,
        }
    }

    #[inline]
    pub(crate) fn has(&self, target: Target) -> bool {
        match target {
            Target::Structure(id) => self.planner.structure(id).is_some(),
            _ => self.figure(target).is_some(),
        }
    }

    /// Whether it is on the ground or in the air, as the breed needs it to be. Structures always are.
    #[inline]
    pub(crate) fn is_in_layer(&self, breed: &Breed, target: Target) -> bool {
        let flies = |it: Figure| {
            it.arms.is_some_and(|it| self.breeds[it.profile].attacker.profile().flying)
        };
        let layers = breed.behaviour.targets;
        layers == Layers::Both || self.figure(target).is_none_or(|it| layers.admit(flies(it)))
    }

    /// The share of its kind's health that a unit had when this step began.
    pub(crate) fn health_share(&self, unit: UnitId) -> Option<f32> {
        let arms = self.lookout.figure(unit)?.arms?;
        let full = self.breeds[arms.profile].behaviour.health;
        Some(if arms.health < full && full.is_finite() { arms.health / full } else { 1.0 })
    }

    /// The cell that a blow at the target would land on, and the point to face, if the target is
    /// within the attacker's reach and `slack` cells more.
    #[inline]
    pub(crate) fn aim(
        &self,
        attacker: &Attacker,
        from: [f32; 2],
        target: Target,
        slack: f32,
    ) -> Option<(Cell, Vec2)> {
        if let Target::Structure(id) = target {
            let cell = attacker.aim(&self.grid, from, id, slack)?;
            return Some((cell, cell.nearest_point(from).into()));
        }
        let Figure { point, radius, .. } = self.figure(target).filter(|it| !it.is_on_link())?;
        attacker
            .can_strike(&self.grid, from, point, radius + slack)
            .then(|| (Cell::containing(point), point.into()))
    }

    /// The fewest cells in straight lines from one point to the other, if a link that the breed takes
    /// counts for none, and it needs no line of sight that it lacks. Infinite if there is no such link.
    pub(crate) fn cells_by_link(&self, breed: &Breed, from: Vec2, to: Vec2) -> f32 {
        let (grid, mover) = (&self.grid, breed.attacker.mover());
        let sees = |a: Vec2, b: Vec2| !breed.behaviour.line_of_sight || grid.sees(a, b);
        let crossings = grid.crossings(mover).filter(|_| !breed.attacker.profile().flying);
        crossings.fold(f32::INFINITY, |least, it| {
            let [near, far] = [it.from, it.to].map(|end| Vec2::from(mover.centre(end)));
            let cells = from.distance(near) + far.distance(to);
            let is_near = cells < least.min(MAX_SIGHT_CELLS);
            if is_near && sees(from, near) && sees(far, to) { cells } else { least }
        })
    }

    /// The point to make for: a body's centre, or the nearest square beside a structure that can be
    /// walked to. Failing that, the structure itself, for one who may hit it from further off.
    ///
    /// For a structure, the attacker's [reach](super::reach::Reach) must be ready.
    pub(crate) fn approach(
        &self,
        attacker: &Attacker,
        from: Vec2,
        target: Target,
        tally: &mut Tally,
    ) -> Option<Vec2> {
        let Target::Structure(id) = target else {
            return self.figure(target).map(|figure| figure.point.into());
        };
        let grid = &self.grid;
        let (cells, mover) = (grid.obstacle(id.obstacle())?.cells(), attacker.mover());
        let nearer =
            |a: &Vec2, b: &Vec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        let nearest = cells.iter().map(|cell| Vec2::from(cell.centre())).min_by(nearer);
        let Some(start) =
            attacker.footing(grid, from.into()).filter(|_| !attacker.profile().flying)
        else {
            return nearest;
        };
        let (components, rest) = (self.reach.of(grid, attacker)?, mover.width() as i32 - 1);
        let edges = cells.iter().flat_map(|&cell| Direction::STRAIGHT.map(|side| cell.step(side)));
        let squares = edges.flat_map(|cell| Bounds::new(cell.offset(-rest, -rest), cell).cells());
        squares
            .inspect(|_| tally.places_tried += 1)
            .filter(|&square| components.can_reach(start, square))
            .map(|square| Vec2::from(mover.centre(square)))
            .min_by(nearer)
            .or(nearest.filter(|_| !attacker.is_melee()))
    }
}
