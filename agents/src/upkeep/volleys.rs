//! Counting the shots that are being wound up, so that shooters do not all spend one on a dying target.

use crate::contract::ids::UnitId;
use crate::contract::order::{Order, Target};
use crate::units::columns::Units;
use crate::units::signals::Signals;
use crate::units::threats::Volley;
use crate::world::World;

#[derive(Clone, Copy, Debug)]
struct Shot {
    at: UnitId,
    damage: f32,
    /// Until it lands.
    seconds: f32,
    row: u32,
    /// Whether its shooter had been told that it is not needed.
    was_spare: bool,
}

/// Scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Volleys {
    shots: Vec<Shot>,
    /// The damage that is coming, by unit index. It is all 0 between steps.
    coming: Vec<f32>,
}

impl Volleys {
    /// Lists the doomed, and has each shooter whose shot would come too late think again.
    pub(crate) fn count(&mut self, world: &mut World, units: &mut Units) {
        world.tastes.doomed.clear();
        if units.errands.count() == 0 || !world.breeds.living().any(|it| it.fires_volleys()) {
            return;
        }
        self.list(world, units);
        let Self { shots, coming } = self;
        let health = |units: &Units, id| {
            units.row(id).map_or(f32::INFINITY, |row| units.records[row].health)
        };
        let mut fatal = 0;
        for place in 0..shots.len() {
            if coming[shots[place].at.index()] >= health(units, shots[place].at) {
                shots.swap(fatal, place);
                fatal += 1;
            }
        }
        shots.iter().for_each(|shot| coming[shot.at.index()] = 0.0);
        shots[..fatal]
            .sort_unstable_by_key(|it| (it.at, it.seconds.to_bits(), it.was_spare, it.row));
        for volley in shots[..fatal].chunk_by(|a, b| a.at == b.at) {
            let mut left = health(units, volley[0].at);
            world.tastes.doomed.push(volley[0].at);
            for &Shot { at, damage, row, was_spare, .. } in volley {
                let (is_needed, row) = (left > 0.0, row as usize);
                units.errand(row).threats.volley = Some(Volley { at, is_needed });
                if !is_needed && !was_spare {
                    units.signals[row] |= Signals::RETHINK;
                }
                left -= damage;
            }
        }
    }

    fn list(&mut self, world: &mut World, units: &mut Units) {
        self.shots.clear();
        self.shots.reserve(units.awake());
        world.tastes.doomed.reserve(units.awake());
        self.coming.resize(units.index_limit(), 0.0);
        for row in 0..units.awake() {
            let breed = &world.breeds[units.minds[row].profile];
            let Some(errand) = units.errands.get_mut(row).filter(|_| breed.fires_volleys()) else {
                continue;
            };
            let old = errand.threats.volley.take();
            let Order::Attack(Target::Unit(at)) = units.minds[row].order else { continue };
            if units.bodies[row].planted && units.row(at).is_ok() {
                let interval = breed.behaviour.attack_interval;
                let damage = breed.attacker.profile().dps * units.records[row].power * interval;
                let seconds = (interval - units.gaits[row].wind_up).max(0.0);
                let was_spare = old == Some(Volley { at, is_needed: false });
                self.shots.push(Shot { at, damage, seconds, row: row as u32, was_spare });
                self.coming[at.index()] += damage;
            }
        }
    }
}
