//! A number that tells whether two copies of a game still agree.

use std::hash::{Hash, Hasher};

use crate::contract::order::Order;
use crate::horde::Horde;

/// Gives the same result on every target, which the standard hashers do not promise.
struct Mixer(u64);

impl Mixer {
    #[inline]
    fn pair(&mut self, [a, b]: [f32; 2]) {
        self.write_u64(u64::from(a.to_bits()) << 32 | u64::from(b.to_bits()));
    }
}

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 29
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}

impl Horde {
    /// A hash of the time, the units, the structures and the quarries, in one pass over them.
    ///
    /// Within a release it is the same on every target and any number of threads. No question
    /// changes it. A difference in fields or routes shows as soon as it moves a unit.
    pub fn state_hash(&self) -> u64 {
        let mut mixer = Mixer(self.steps);
        (self.world.clock.to_bits(), self.world.grid.revision()).hash(&mut mixer);
        let units = &self.units;
        for (row, (body, record)) in units.bodies.iter().zip(&units.records).enumerate() {
            let mind = &units.minds[row];
            (record.id.to_bits(), record.tag, mind.profile, mind.commanded).hash(&mut mixer);
            mixer.pair(body.position);
            mixer.pair([body.speed, units.gaits[row].wind_up]);
            mixer.pair([record.health, record.power]);
            std::mem::discriminant(&mind.order).hash(&mut mixer);
            match mind.order {
                Order::Move(position) => mixer.pair(position),
                Order::Hold(reason) => reason.hash(&mut mixer),
                Order::AttackMove(goal) => goal.hash(&mut mixer),
                order => order.target().hash(&mut mixer),
            }
        }
        for standing in self.world.planner.structures() {
            (standing.id, standing.bounds, standing.tag, standing.health.to_bits())
                .hash(&mut mixer);
        }
        for quarry in self.world.planner.quarries() {
            quarry.id.hash(&mut mixer);
            mixer.pair(quarry.point);
        }
        mixer.finish()
    }
}
