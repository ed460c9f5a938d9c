//! From a horde to its durable part.

use breachwork_nav::{Corners, Grid, Obstacle, ObstacleId, Occupant};

use super::settings::{self, BEHAVIOUR, CONFIG, PROFILE, REGENERATION};
use super::{runs, v1};
use crate::api::roster::MOST_BUFF;
use crate::{Faction, Goal, HoldReason, Horde, Order, Target, Unit};

impl Horde {
    pub(super) fn record(&self) -> v1::World {
        let (grid, planner) = (self.grid(), self.planner());
        let cores = planner.cores().map(|core| core.id.obstacle());
        let cores = cores.filter_map(|id| Some(self.record_obstacle(id, grid.obstacle(id)?)));
        let rest = grid.obstacles().map(|(id, obstacle)| self.record_obstacle(id, obstacle));
        let rest = rest.filter(|it| it.structure.as_ref().is_none_or(|it| it.core_of.is_none()));
        let quarries = planner.quarries().map(|quarry| v1::Quarry {
            id: quarry.id,
            point: quarry.point,
            radius: quarry.radius,
            faction: quarry.faction.index() as u8,
            is_ended: self.health(quarry.id) == Ok(0.0),
        });
        let profiles = self.world.breeds.iter().map(|breed| v1::Profile {
            profile: settings::write(PROFILE, breed.attacker.profile()),
            damage: breed.attacker.profile().damage.to_vec(),
            behaviour: settings::write(BEHAVIOUR, &breed.behaviour),
        });
        let obstacles: Vec<_> = cores.chain(rest).collect();
        let mut config = settings::write(CONFIG, &self.world.config);
        config.extend(obstacles.iter().enumerate().filter_map(|(place, it)| {
            let rate = planner.structure_at(grid, it.cells[0])?.regeneration;
            (rate > 0.0).then(|| (format!("{REGENERATION}{place}"), rate.into()))
        }));
        v1::World {
            config,
            seconds: self.world.clock,
            map: record_map(grid),
            obstacles,
            spare_obstacle_ids: grid.spare_ids().collect(),
            quarries: quarries.collect(),
            next_quarry_id: planner.next_quarry_id(),
            hostility: std::array::from_fn(|index| {
                Faction::new(index).map_or(0, |it| self.enemies_of(it).to_bits())
            }),
            profiles: profiles.collect(),
            units: self.units().map(|unit| self.record_unit(unit)).collect(),
            spare_unit_ids: self.units.spare_ids().collect(),
        }
    }

    fn record_obstacle(&self, id: ObstacleId, obstacle: &Obstacle) -> v1::Obstacle {
        let standing = self.world.planner.structure_at(&self.world.grid, obstacle.cells()[0]);
        v1::Obstacle {
            id,
            cells: obstacle.cells().iter().map(|&cell| cell.into()).collect(),
            doors: obstacle.doors().0,
            structure: standing.map(|it| v1::Structure {
                health: self.health(it.id).unwrap_or(0.0),
                material: it.material.index() as u8,
                kind: it.kind.index() as u8,
                tower: it.tower.map(|tower| [tower.range, tower.dps]),
                core_of: it.core_of.map(|faction| faction.index() as u8),
                tag: it.tag,
            }),
        }
    }

    fn record_unit(&self, unit: Unit) -> v1::Unit {
        let (record, profile) = (&self.units.records[unit.row], unit.profile());
        let speed = self.world.breeds[profile].attacker.speed();
        let goal = match unit.own_goal() {
            Goal::Core(id) => Some(Target::Structure(id)),
            Goal::Quarry(id) => Some(Target::Quarry(id)),
            _ => None,
        };
        v1::Unit {
            id: record.id,
            profile: profile.0,
            tag: record.tag,
            point: unit.point(),
            facing: unit.facing(),
            health: record.health,
            haste: (self.units.bodies[unit.row].speed / speed).min(MOST_BUFF),
            power: record.power,
            goal: goal.and_then(|goal| self.record_target(goal)),
            order: self.record_order(unit),
            is_commanded: unit.commanded_order().is_some(),
            has_arrived: record.has_arrived,
        }
    }

    /// `None` for one that is gone.
    fn record_target(&self, target: Target) -> Option<v1::Target> {
        self.health(target).is_ok().then_some(target.into())
    }

    fn record_order(&self, unit: Unit) -> v1::Order {
        let in_group = unit
            .errand()
            .is_some_and(|it| it.journey.group.is_some() || it.journey.place.is_some());
        let commanded = unit.commanded_order();
        match commanded.unwrap_or(unit.order()) {
            _ if commanded.is_none() && unit.duty().is_some() => v1::Order::AttackMove,
            // It was looking for an enemy or tending to a friend, which is forgotten.
            Order::Move(_) | Order::Aid(_) if commanded.is_none() => v1::Order::AttackMove,
            Order::Move(position) if in_group => v1::Order::MoveInGroup(position),
            Order::Move(position) => v1::Order::Move(position),
            Order::Hold(HoldReason::Planning) => v1::Order::HoldForPlan,
            Order::Hold(HoldReason::NoWay) => v1::Order::HoldForNoWay,
            Order::Hold(HoldReason::Commanded) => v1::Order::HoldAsTold,
            Order::AttackMove(_) => v1::Order::AttackMove,
            Order::Attack(it) => self.record_target(it).map_or(v1::Order::Idle, v1::Order::Attack),
            Order::BreakBlocker(id) if self.health(id).is_ok() => v1::Order::BreakBlocker(id),
            Order::BreakBlocker(_) | Order::Idle | Order::Follow(_) | Order::Aid(_) => {
                v1::Order::Idle
            }
        }
    }
}

fn record_map(grid: &Grid) -> v1::Map {
    let cells = || grid.bounds().cells();
    v1::Map {
        size: [grid.width(), grid.height()],
        origin: grid.origin(),
        cell_size: grid.cell_size(),
        cuts_corners: grid.corners() == Corners::OneSideOpen,
        rock: runs::of(cells().map(|cell| grid.occupant(cell) == Occupant::Rock)),
        terrain: runs::of(cells().map(|cell| grid.terrain(cell))),
    }
}
