//! Commanding an army: tasks, formations, sleepers, targets, and the host's questions.

mod events;
mod formations;
mod queries;
#[cfg(feature = "serde")]
mod saves;
mod sleepers;
mod targeting;
mod tasks;

use breachwork_agents::{
    Behaviour, Command, Ending, Event, Faction, Profile, ProfileId, Target, UnitId,
};

use crate::game::Game;

fn field(width: i32, height: i32) -> Game {
    Game::drawn(&Game::rows(width, height, |_, _| '.'))
}

fn foe() -> Profile {
    Profile::default().with_faction(Faction::DEFENDERS)
}

fn blind(health: f32) -> Behaviour {
    Behaviour::default().with_sight(0.0).with_health(health)
}

impl Game {
    fn kind(&mut self, profile: Profile, ways: Behaviour) -> ProfileId {
        self.horde.add_profile_with(profile, ways).unwrap()
    }

    fn post(&mut self, profile: Profile, ways: Behaviour, at: [f32; 2]) -> UnitId {
        let kind = self.kind(profile, ways);
        self.horde.spawn_waiting(kind, at).unwrap()
    }

    /// An enemy that neither sees nor strikes.
    fn dummy(&mut self, health: f32, at: [f32; 2]) -> UnitId {
        self.post(foe().with_dps(0.0), blind(health), at)
    }

    /// Waiting units in columns of `rank`, a cell apart.
    fn camp(
        &mut self,
        kind: ProfileId,
        [x, y]: [f32; 2],
        rank: usize,
        count: usize,
    ) -> Vec<UnitId> {
        let place = |n: usize| [x + (n / rank) as f32, y + (n % rank) as f32];
        (0..count).map(|n| self.horde.spawn_waiting(kind, place(n)).unwrap()).collect()
    }

    fn tell(&mut self, units: &[UnitId], command: impl Into<Command>) {
        self.horde.order(units, command).unwrap();
    }

    fn endings(&self) -> Vec<Ending> {
        let ending = |event: &Event| match *event {
            Event::TaskEnded { ending, .. } => Some(ending),
            _ => None,
        };
        self.events.iter().filter_map(ending).collect()
    }

    #[track_caller]
    fn until_waiting(&mut self, limit: f32, units: &[UnitId]) -> f32 {
        self.until(limit, |it| {
            units.iter().all(|&unit| it.horde.unit(unit).is_none_or(|unit| unit.is_waiting()))
        })
    }

    /// How far apart the outermost are, along x and y.
    fn span(&self, units: &[UnitId]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let places = units.iter().map(|&it| self.unit(it).position()[axis]);
            places.clone().fold(f32::MIN, f32::max) - places.fold(f32::MAX, f32::min)
        })
    }

    fn first_struck(&mut self, by: UnitId) -> Target {
        self.strikes.clear();
        self.until(10.0, |it| it.strikes.iter().any(|strike| strike.unit() == by));
        self.strikes.iter().find(|it| it.unit() == by).unwrap().target()
    }
}
