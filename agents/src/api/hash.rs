//! A number that tells whether two copies of a game still agree.

use std::hash::{Hash, Hasher};

use breachwork_nav::StableHasher;
use breachwork_planner::Profile;

use crate::contract::behaviour::Behaviour;
use crate::contract::order::Order;
use crate::horde::Horde;

#[inline]
fn word([a, b]: [f32; 2]) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}

fn hash_kind(profile: &Profile, behaviour: &Behaviour, hasher: &mut StableHasher) {
    let Profile { speed, radius, dps, range, reluctance, caution, .. } = *profile;
    let Behaviour { health, attack_interval, sight, leash_seconds, alignment, cohesion, .. } =
        *behaviour;
    let plans = [speed, radius, dps, range, reluctance, caution].into_iter().chain(profile.damage);
    let ways = [health, attack_interval, sight, leash_seconds, alignment, cohesion];
    hasher.add(plans.chain(ways).map(f32::to_bits));
    (profile.fire as u8, profile.flying, profile.faction, profile.raids, profile.locomotion)
        .hash(hasher);
    hasher.add(profile.raid_ranks.map(u32::from));
    hasher.add([behaviour.min_range, behaviour.aid, behaviour.alarm_range].map(f32::to_bits));
    (behaviour.hits_back, behaviour.line_of_sight, behaviour.targets, behaviour.stance)
        .hash(hasher);
    (behaviour.steps_back, behaviour.hears_noise, behaviour.pillages).hash(hasher);
}

impl Horde {
    /// A hash of the time, the map's edits, the units, their kinds and tasks, the structures and the
    /// quarries, in one pass over them.
    ///
    /// Within a release it is the same on every target and any number of threads. No question
    /// changes it. A difference in fields or routes shows as soon as it moves a unit.
    #[doc(alias("checksum", "lockstep", "desync"))]
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StableHasher::with_seed(self.steps);
        (self.world.clock.to_bits(), self.world.grid.revision(), self.world.grid.digest())
            .hash(&mut hasher);
        let units = &self.units;
        for (row, (body, record)) in units.bodies.iter().zip(&units.records).enumerate() {
            let mind = &units.minds[row];
            (record.id.to_bits(), record.tag, mind.profile, mind.commanded).hash(&mut hasher);
            hasher.write_u64(word(body.position));
            hasher.write_u64(word([body.speed, units.gaits[row].wind_up]));
            hasher.write_u64(word([record.health, record.power]));
            std::mem::discriminant(&mind.order).hash(&mut hasher);
            match mind.order {
                Order::Move(position) => hasher.write_u64(word(position)),
                Order::Hold(reason) => reason.hash(&mut hasher),
                Order::AttackMove(goal) => goal.hash(&mut hasher),
                order => order.subject().hash(&mut hasher),
            }
            if let Some(duty) = self.world.duties.of(record) {
                (duty.command, &duty.queue, word(duty.post), duty.wander_cells.to_bits())
                    .hash(&mut hasher);
            }
        }
        for standing in self.world.planner.structures() {
            (standing.id, standing.bounds, standing.tag, standing.health.to_bits())
                .hash(&mut hasher);
            let obstacle = self.world.grid.obstacle(standing.id.obstacle());
            let build = obstacle.map(|it| (it.is_open(), it.is_low()));
            let fire = standing.tower.map(|it| word([it.range, it.dps]));
            (standing.material, build, fire).hash(&mut hasher);
            (standing.owner, standing.tower.map(|it| it.targets)).hash(&mut hasher);
        }
        for breed in self.world.breeds.iter() {
            hash_kind(breed.attacker.profile(), &breed.behaviour, &mut hasher);
            breed.preferred.iter().for_each(|kind| kind.hash(&mut hasher));
        }
        for (id, mission) in &self.world.duties.missions {
            let task = mission.task;
            (id, std::mem::discriminant(&task), task.subject(), task.destination().map(word))
                .hash(&mut hasher);
            (mission.formation.as_ref().map(std::mem::discriminant), mission.facing.map(word))
                .hash(&mut hasher);
        }
        for (target, given) in &self.world.tastes.appeals {
            given.iter().for_each(|(to, appeal)| (target, to, appeal.to_bits()).hash(&mut hasher));
        }
        self.world.tastes.stances.iter().for_each(|stance| stance.hash(&mut hasher));
        for transit in &self.world.traffic.transits {
            (transit.unit, transit.link, transit.since.to_bits(), transit.is_ended)
                .hash(&mut hasher);
        }
        for &(link, until) in &self.world.traffic.intervals {
            (link, until.to_bits()).hash(&mut hasher);
        }
        for quarry in self.world.planner.quarries() {
            quarry.id.hash(&mut hasher);
            hasher.write_u64(word(quarry.point));
        }
        hasher.finish()
    }
}
