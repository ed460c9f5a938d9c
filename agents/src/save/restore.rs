//! From a durable part to a horde, through the same checks as any other input.

use std::collections::BTreeMap;

use breachwork_nav::{Corners, Doors, Grid, Revision};
use glam::Vec2;

use super::error::LoadError;
use super::runs::expand;
use super::settings::{self, BEHAVIOUR, CONFIG, PROFILE, REGENERATION};
use super::{additions, v1, v2};
use crate::units::columns::Units;
use crate::upkeep::edits::Edits;
use crate::upkeep::posts;
use crate::{
    Faction, Goal, HoldReason, Horde, HordeError, Kind, LocomotionId, Material, Order, ProfileId,
    Structure, UnitId,
};

/// Beyond this, a step would be lost in the clock's rounding.
const MOST_SECONDS: f64 = 1e12;

impl Horde {
    pub(super) fn restore(world: &v1::World, additions: &v2::Additions) -> Result<Self, LoadError> {
        let ids = world.obstacles.iter().map(|it| &it.id).chain(&world.spare_obstacle_ids);
        let grid = restore_map(&world.map, additions)?
            .with_spare_ids(&ids.copied().collect::<Vec<_>>())?;
        let mut horde = Self::new(grid, settings::read(CONFIG, &world.config)?)?;
        // As if the map were all new, so that the first step frees any unit that was built upon.
        horde.edits = Edits::since(Revision::default());
        horde.world.clock = Some(world.seconds)
            .filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds))
            .ok_or(LoadError::Corrupt("its time is out of range"))?;
        for one in factions(u32::MAX) {
            let enemies = world.hostility[one.index()];
            factions(u32::MAX)
                .for_each(|it| horde.set_hostile(one, it, enemies >> it.index() & 1 == 1));
        }
        world.obstacles.iter().try_for_each(|it| horde.restore_obstacle(it))?;
        horde.restore_regeneration(world)?;
        horde.restore_builds(world, additions)?;
        world.quarries.iter().try_for_each(|it| horde.restore_quarry(it))?;
        horde.world.planner.skip_to_quarry_id(world.next_quarry_id);
        for (place, saved) in world.profiles.iter().enumerate() {
            let ranks = additions.targeting.raid_ranks.iter().find(|it| usize::from(it.0) == place);
            let locomotion = additions::locomotion_of(horde.grid(), additions, place)?;
            horde.restore_profile(saved, locomotion, ranks.map_or([0; _], |it| it.1))?;
        }
        let ids = world.units.iter().map(|it| &it.id).chain(&world.spare_unit_ids);
        horde.units = Units::issuing(&ids.copied().collect::<Vec<_>>())
            .ok_or(LoadError::Corrupt("the ids of the units repeat or have gaps"))?;
        let goals: BTreeMap<_, _> = additions.tasks.goals.iter().copied().collect();
        world.units.iter().try_for_each(|it| horde.restore_unit(it, goals.get(&it.id).copied()))?;
        horde.restore_traffic(additions)?;
        horde.restore_groups(&world.units)?;
        world.units.iter().try_for_each(|it| horde.restore_order(it))?;
        horde.restore_targeting(&additions.targeting)?;
        horde.restore_tasks(&additions.tasks)?;
        Ok(horde)
    }

    fn restore_obstacle(&mut self, saved: &v1::Obstacle) -> Result<(), LoadError> {
        let cells = saved.cells.iter().copied();
        let Some(built) = &saved.structure else {
            return Ok(self.world.grid.add_obstacle(cells, Doors(saved.doors)).map(drop)?);
        };
        let id = if let Some(owner) = built.core_of {
            self.add_core(cells, faction(owner)?)?
        } else {
            let (material, kind) = Material::new(built.material.into())
                .zip(Kind::new(built.kind.into()))
                .ok_or(LoadError::Corrupt("a structure has no such material or kind"))?;
            let mut plain = Structure::new(cells, 1.0).with_material(material).with_kind(kind);
            if let Some([range, dps]) = built.tower {
                plain = plain.with_tower(range, dps);
            }
            self.add_structure(factions(saved.doors).fold(plain, Structure::with_door_for))?
        };
        self.set_health(id, built.health)?;
        Ok(self.set_structure_tag(id, built.tag)?)
    }

    fn restore_regeneration(&mut self, world: &v1::World) -> Result<(), LoadError> {
        for (name, rate) in &world.config {
            let Some(place) = name.strip_prefix(REGENERATION) else { continue };
            let saved = place.parse().ok().and_then(|place: usize| world.obstacles.get(place));
            let standing =
                saved.and_then(|it| self.planner().structure_at(self.grid(), *it.cells.first()?));
            let id = standing.ok_or(LoadError::Corrupt("a regeneration is of no structure"))?.id;
            self.set_regeneration(id, *rate as f32)?;
        }
        Ok(())
    }

    fn restore_quarry(&mut self, saved: &v1::Quarry) -> Result<(), LoadError> {
        self.world.planner.skip_to_quarry_id(saved.id);
        let added =
            self.world.planner.add_quarry(saved.point, saved.radius, faction(saved.faction)?);
        if added.map_err(HordeError::from)? != saved.id {
            return Err(LoadError::Corrupt("the ids of the quarries are out of order"));
        }
        if saved.is_ended {
            self.set_health(saved.id, 0.0)?;
        }
        Ok(())
    }

    fn restore_profile(
        &mut self,
        saved: &v1::Profile,
        locomotion: LocomotionId,
        raid_ranks: [u8; 32],
    ) -> Result<(), LoadError> {
        let mut profile = settings::read(PROFILE, &saved.profile)?
            .with_locomotion(locomotion)
            .with_raid_ranks(raid_ranks);
        profile.damage.iter_mut().zip(&saved.damage).for_each(|(to, &from)| *to = from);
        self.add_profile_with(profile, settings::read(BEHAVIOUR, &saved.behaviour)?)?;
        Ok(())
    }

    fn restore_unit(&mut self, saved: &v1::Unit, other: Option<v2::Goal>) -> Result<(), LoadError> {
        let goal = match saved.goal {
            None => other.map_or(Goal::AnyCore, v2::Goal::restored),
            Some(v1::Target::Structure(id)) => Goal::Core(id),
            Some(v1::Target::Quarry(id)) => Goal::Quarry(id),
            Some(v1::Target::Unit(_)) => return Err(LoadError::Corrupt("a goal is a unit")),
        };
        let point = saved.point;
        if !self.world.has_point(point) {
            return Err(HordeError::OffMap(self.world.grid.to_world(point)).into());
        }
        let id = self.enrol(ProfileId(saved.profile), goal, |_| Ok(point))?;
        self.set_tag(id, saved.tag)?;
        self.set_haste(id, saved.haste)?;
        self.set_power(id, saved.power)?;
        let row = self.units.row(id)?;
        self.units.records[row].has_arrived = saved.has_arrived;
        self.units.gaits[row].heading = Vec2::from(saved.facing).normalize_or(Vec2::X).into();
        Ok(())
    }

    fn restore_groups(&mut self, units: &[v1::Unit]) -> Result<(), HordeError> {
        let mut groups: Vec<(_, Vec<UnitId>)> = Vec::new();
        for unit in units {
            let v1::Order::MoveInGroup(position) = unit.order else { continue };
            let key = (position, unit.profile);
            if let Some((_, members)) = groups.iter_mut().find(|(known, _)| *known == key) {
                members.push(unit.id);
            } else {
                groups.push((key, vec![unit.id]));
            }
        }
        groups
            .iter()
            .try_for_each(|((position, _), members)| self.command_group(members, *position))
    }

    /// Orders may name any unit, so they come after all of those. Health is last: the dead are idle.
    fn restore_order(&mut self, saved: &v1::Unit) -> Result<(), HordeError> {
        let row = self.units.row(saved.id)?;
        let order = match saved.order {
            v1::Order::Idle => Order::Idle,
            v1::Order::Move(position) | v1::Order::MoveInGroup(position) => Order::Move(position),
            v1::Order::HoldForPlan => Order::Hold(HoldReason::Planning),
            v1::Order::HoldForNoWay => Order::Hold(HoldReason::NoWay),
            v1::Order::HoldAsTold => Order::Hold(HoldReason::Commanded),
            v1::Order::AttackMove => self.units.minds[row].order,
            v1::Order::Attack(target) => Order::Attack(target.restored()),
            v1::Order::BreakBlocker(id) => Order::BreakBlocker(id),
        };
        if saved.is_commanded || matches!(order, Order::Move(_)) {
            self.command(saved.id, order)?;
        } else {
            // Its own brain gave this, and thinks again in the first step.
            order.target().map(|target| self.health(target)).transpose()?;
            posts::reassign(&mut self.world, &mut self.units, row, order);
        }
        self.set_health(saved.id, saved.health)
    }
}

fn restore_map(map: &v1::Map, additions: &v2::Additions) -> Result<Grid, LoadError> {
    let corners = if map.cuts_corners { Corners::OneSideOpen } else { Corners::BothSidesOpen };
    let grid = Grid::new(map.size[0], map.size[1])?.with_corners(corners);
    let mut grid = grid.with_origin(map.origin)?.with_cell_size(map.cell_size)?;
    additions::restore_ways(&mut grid, additions)?;
    let floor = vec![(0, grid.width() * grid.height())];
    let grounds = if additions.grounds.is_empty() { &floor } else { &additions.grounds };
    let values =
        expand(&map.rock, &grid)?.zip(expand(&map.terrain, &grid)?).zip(expand(grounds, &grid)?);
    for (cell, ((rock, terrain), ground)) in grid.bounds().cells().zip(values) {
        grid.set_rock(cell, rock)?;
        grid.set_ground(cell, additions::ground(ground)?, terrain)?;
    }
    Ok(grid)
}

fn faction(index: u8) -> Result<Faction, LoadError> {
    Faction::new(index.into()).ok_or(LoadError::Corrupt("there is no such faction"))
}

fn factions(bits: u32) -> impl Iterator<Item = Faction> {
    (0..Faction::COUNT).filter(move |index| bits >> index & 1 == 1).filter_map(Faction::new)
}
