//! Who is where, for the host's own rules. Answers are for where bodies are now, and the same on every machine.
//!
//! The dead, and units on links, are no bodies.

use breachwork_nav::Cell;
use breachwork_planner::{Faction, OutOfRange, PlanError, StructureId};
use glam::Vec2;

use crate::contract::area::{Area, Filter, Hit, Outline};
use crate::contract::error::HordeError;
use crate::contract::ids::UnitId;
use crate::horde::Horde;

/// A search for the nearest looks this many cells round first, and a ray is searched in stretches this long.
const STRETCH_CELLS: f32 = 8.0;

impl Horde {
    /// Replaces `found` with the units that have any of their bodies in an area, in order of id.
    ///
    /// The first question after a step indexes the units, and the rest cost by what is near.
    ///
    /// ```
    /// use breachwork_agents::{Area, Config, Faction, Grid, Horde, Profile};
    ///
    /// let mut horde = Horde::new(Grid::new(20, 20)?, Config::default())?;
    /// let grunt = horde.add_profile(Profile::default())?;
    /// let (near, _far) = (horde.spawn(grunt, [4.0, 4.0])?, horde.spawn(grunt, [15.0, 4.0])?);
    ///
    /// let mut splashed = Vec::new();
    /// horde.units_in(Area::circle([5.0, 5.0], 2.0), Faction::ATTACKERS, &mut splashed)?;
    /// assert_eq!(splashed, [near]);
    /// # Ok::<(), breachwork_agents::HordeError>(())
    /// ```
    #[doc(alias("splash", "aura", "overlap", "selection", "range query"))]
    pub fn units_in(
        &self,
        area: Area,
        filter: impl Into<Filter>,
        found: &mut Vec<UnitId>,
    ) -> Result<(), HordeError> {
        match area.0 {
            Outline::Rectangle([one, other]) => {
                let (one, other) = (self.point_of(one)?, self.point_of(other)?);
                let (min, max) = (one.min(other), one.max(other));
                let gap = |centre: Vec2| centre.distance(centre.clamp(min, max));
                self.collect(min.midpoint(max), min.distance(max) / 2.0, filter.into(), gap, found);
            }
            Outline::Cone { apex, direction, half_angle, range } => {
                let (apex, range) = (self.point_of(apex)?, self.cells_of(range)?);
                let ahead = Vec2::from(direction)
                    .try_normalize()
                    .ok_or(HordeError::NoDirection(direction))?;
                let angle =
                    OutOfRange::check("half_angle", half_angle, 0.0..=std::f32::consts::PI)?;
                let (edge, is_circle) = (
                    Vec2::new(libm::cosf(angle), libm::sinf(angle)),
                    angle == std::f32::consts::PI,
                );
                let gap = |centre: Vec2| {
                    // The cone is turned to point along x, and folded over that.
                    let at =
                        Vec2::new(ahead.dot(centre - apex), ahead.perp_dot(centre - apex).abs());
                    let is_within = is_circle || at.x >= at.length() * edge.x;
                    if is_within {
                        at.length() - range
                    } else {
                        at.distance(edge * at.dot(edge).clamp(0.0, range))
                    }
                };
                self.collect(apex, range, filter.into(), gap, found);
            }
        }
        Ok(())
    }

    /// The unit whose rim is nearest to a position, if that is within `radius`. Of equals, the lowest id.
    #[doc(alias("closest"))]
    pub fn nearest_unit(
        &self,
        position: impl Into<[f32; 2]>,
        radius: f32,
        filter: impl Into<Filter>,
    ) -> Result<Option<UnitId>, HordeError> {
        let (point, most, filter) =
            (self.point_of(position.into())?, self.cells_of(radius)?, filter.into());
        let size = Vec2::new(self.grid().width() as f32, self.grid().height() as f32);
        let (most, mut cells) = (most.min(point.length() + size.length()), STRETCH_CELLS);
        loop {
            cells = cells.min(most);
            let found = self.least(point, cells, filter, |_, centre, radius| {
                Some(centre.distance(point) - radius).filter(|&it| it <= cells)
            });
            if found.is_some() || cells == most {
                return Ok(found.map(|(_, unit)| unit));
            }
            cells *= 4.0;
        }
    }

    /// The unit that a tower would best shoot: of its owner's enemies that it can strike, one of the
    /// greatest [appeal](Horde::set_appeal), and of those the nearest. A tower with no owner is the defenders'.
    pub fn tower_target(&self, tower: StructureId) -> Result<Option<UnitId>, HordeError> {
        let standing = self.planner().structure(tower).ok_or(PlanError::StaleStructure)?;
        let (fire, owner) = (
            standing.tower.ok_or(PlanError::NotATower)?,
            standing.owner.unwrap_or(Faction::DEFENDERS),
        );
        let [min, max] =
            [standing.bounds.min, standing.bounds.max].map(|it| Vec2::from(it.centre()));
        let (range, filter) = (
            self.cells_of(fire.range)?,
            Filter::from(self.enemies_of(owner)).with_layers(fire.targets),
        );
        let cells = self.grid().obstacle(tower.obstacle()).map_or(&[][..], |it| it.cells());
        let found = self.least(
            min.midpoint(max),
            range + min.distance(max) / 2.0 + 1.0,
            filter,
            |unit, centre, radius| {
                let gap = |cell: &Cell| centre.distance(cell.nearest_point(centre).into()) - radius;
                let (gap, appeal) = (
                    cells.iter().map(gap).reduce(f32::min)?,
                    self.world.tastes.appeal(unit.into(), owner),
                );
                (gap <= range && appeal > 0.0).then_some((-appeal, gap))
            },
        );
        Ok(found.map(|(_, unit)| unit))
    }

    /// What a straight line from a position on the map meets first: a unit that passes the filter, or
    /// whatever stops [sight](Horde::sees). A structure at `from` is passed over, so that a tower can shoot.
    #[doc(alias("raycast", "hitscan", "projectile"))]
    pub fn cast_ray(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: impl Into<Filter>,
    ) -> Result<Option<Hit>, HordeError> {
        let (grid, filter) = (self.grid(), filter.into());
        let (from, to) = (Vec2::from(self.world.on_map(from.into())?), self.point_of(to.into())?);
        let way = (to - from).normalize_or(Vec2::X);
        // Any longer line has left the map.
        let length = from.distance(to).min((grid.width() + grid.height()) as f32);
        let wall = grid
            .first_in_the_way(from, from + way * length)
            .map(|(cell, share)| (cell, share * length));
        let open = wall.map_or(length, |it| it.1);
        let body = (0..=(open / STRETCH_CELLS) as u32).find_map(|stretch| {
            let (start, half) = (stretch as f32 * STRETCH_CELLS, STRETCH_CELLS / 2.0);
            self.least(from + way * (start + half), half, filter, |_, centre, radius| {
                let (along, aside) = (way.dot(centre - from), way.perp_dot(centre - from));
                let chord =
                    (aside.abs() <= radius).then(|| (radius * radius - aside * aside).sqrt())?;
                (along + chord >= 0.0 && along - chord <= open.min(start + STRETCH_CELLS))
                    .then_some((along - chord).max(0.0))
            })
        });
        let structure = |cell| self.planner().structure_at(grid, cell).map(|it| it.id.into());
        let met = body
            .map(|(cells, unit)| (Some(unit.into()), cells))
            .or(wall.map(|(cell, cells)| (structure(cell), cells)));
        Ok(met.map(|(target, cells)| Hit {
            target,
            position: grid.to_world(from + way * cells),
            distance: cells * grid.cell_size(),
        }))
    }

    /// In cells. It may be off the map, but not so far that it loses all precision.
    fn point_of(&self, position: [f32; 2]) -> Result<Vec2, HordeError> {
        const FURTHEST_CELLS: f32 = 1e5;
        let point = Vec2::from(self.grid().to_cells(position));
        if point.is_finite() && point.abs().max_element() <= FURTHEST_CELLS {
            Ok(point)
        } else {
            Err(HordeError::OffMap(position))
        }
    }

    fn cells_of(&self, radius: f32) -> Result<f32, HordeError> {
        Ok(OutOfRange::check("a radius", radius, 0.0..=f32::INFINITY)? / self.grid().cell_size())
    }

    /// Lists the bodies near a point that are no more than their radius from an area, by `gap`.
    fn collect(
        &self,
        point: Vec2,
        cells: f32,
        filter: Filter,
        gap: impl Fn(Vec2) -> f32,
        found: &mut Vec<UnitId>,
    ) {
        found.clear();
        self.world.near(&self.units, point.into(), cells, filter, |row| {
            let body = &self.units.bodies[row];
            found.extend(
                (gap(body.position.into()) <= body.radius).then_some(self.units.records[row].id),
            );
        });
        found.sort_unstable();
        found.dedup();
    }

    /// The body near a point that ranks least, by its id, centre and radius.
    fn least<R: PartialOrd + Copy>(
        &self,
        point: Vec2,
        cells: f32,
        filter: Filter,
        rank: impl Fn(UnitId, Vec2, f32) -> Option<R>,
    ) -> Option<(R, UnitId)> {
        let mut least = None;
        self.world.near(&self.units, point.into(), cells, filter, |row| {
            let (body, unit) = (&self.units.bodies[row], self.units.records[row].id);
            let entry = rank(unit, body.position.into(), body.radius).map(|rank| (rank, unit));
            if entry.is_some() && (least.is_none() || entry < least) {
                least = entry;
            }
        });
        least
    }
}
