//! A player's orders, and what else sways a unit's mind.

use breachwork_agents::{Command, Factions, Formation, Stance, Target, Task};
use godot::prelude::*;

use super::Horde2D;
use crate::game::Game;
use crate::refusal::{Refusal, Result};
use crate::resources::profile::HordeProfile;
use crate::words::arguments::{Numbered, each, id, ids, not, present};
use crate::words::command;

/// The orders that name a position take the same arguments.
macro_rules! to_a_position {
    ($($(#[$($about:tt)*])* $name:ident: $task:ident;)*) => {
        #[godot_api(secondary)]
        impl Horde2D {$(
            $(#[$($about)*])*
            #[func]
            fn $name(
                &mut self,
                units: Variant,
                position: Vector2,
                #[opt(default = false)] queued: bool,
                #[opt(default = 0)] formation: i64,
                #[opt(default = Vector2::ZERO)] facing: Vector2,
                #[opt(default = &PackedVector2Array::new())] offsets: PackedVector2Array,
            ) -> Result<i64> {
                let mut command = Command::new(Task::$task(position.to_array()));
                command.formation = shape(formation, &offsets)?;
                command.facing = (facing != Vector2::ZERO).then_some(facing.to_array());
                self.order(&units, command, queued)
            }
        )*}
    };
}

to_a_position! {
    /// Sends units somewhere, fighting nothing and breaking nothing. Like every `order_` call, it returns the
    /// number that `task_ended` will give, and passes over units that have died.
    ///
    /// If it is `queued`, it comes after the tasks that they have. They keep a `formation`, such as
    /// FORMATION_LINE, and end with that `facing`. `offsets` make a formation of your own: how far each
    /// unit is to the right, and ahead.
    order_move: Move;
    /// As `order_move`, but they fight what they meet, and break through where that is quicker.
    order_attack_move: AttackMove;
    /// As `order_attack_move`, there and back again until they are told otherwise.
    order_patrol: Patrol;
    /// As `order_attack_move`, and they come back there after each fight.
    order_guard_place: GuardPlace;
}

#[godot_api(secondary)]
impl Horde2D {
    /// Has units strike a target until it is gone, breaking in where that is quicker.
    #[func]
    fn order_attack(
        &mut self,
        units: Variant,
        target: i64,
        #[opt(default = false)] queued: bool,
    ) -> Result<i64> {
        self.order(&units, Task::Attack(id(target)?), queued)
    }

    /// Has units keep near another, and fight nothing.
    #[func]
    fn order_follow(
        &mut self,
        units: Variant,
        leader: i64,
        #[opt(default = false)] queued: bool,
    ) -> Result<i64> {
        self.order(&units, Task::Follow(id(leader)?), queued)
    }

    /// Has units keep near another, and fight what comes in sight.
    #[func]
    fn order_guard(
        &mut self,
        units: Variant,
        ward: i64,
        #[opt(default = false)] queued: bool,
    ) -> Result<i64> {
        self.order(&units, Task::Guard(id(ward)?), queued)
    }

    /// Has units stand fast, and strike what is in reach. Nobody pushes past them.
    #[func]
    fn order_hold(&mut self, units: Variant, #[opt(default = false)] queued: bool) -> Result<i64> {
        self.order(&units, Task::Hold, queued)
    }

    /// Has units wait, defend themselves, and go to any noise that they hear.
    #[func]
    fn order_wait(&mut self, units: Variant, #[opt(default = false)] queued: bool) -> Result<i64> {
        self.order(&units, Task::Wait, queued)
    }

    /// The same, strolling about within `radius` of where they are.
    #[func]
    fn order_wander(
        &mut self,
        units: Variant,
        radius: f32,
        #[opt(default = false)] queued: bool,
    ) -> Result<i64> {
        self.order(&units, Task::Wander(radius), queued)
    }

    /// Has units go back to what they did before their first order.
    #[func]
    fn order_release(
        &mut self,
        units: Variant,
        #[opt(default = false)] queued: bool,
    ) -> Result<i64> {
        self.order(&units, Task::Release, queued)
    }

    /// Draws the waiting units within `radius` to a position.
    #[func]
    fn make_noise(&mut self, position: Vector2, radius: f32) -> Result {
        Ok(self.horde()?.make_noise(position.to_array(), radius)?)
    }

    /// Says how readily units start a fight, such as STANCE_HOLD_FIRE.
    #[func]
    fn set_stance(&mut self, units: Variant, stance: i64) -> Result {
        let (game, stance) = (self.game_mut()?, Stance::numbered(stance)?);
        Ok(game.units(&units)?.into_iter().try_for_each(|it| game.horde.set_stance(it, stance))?)
    }

    /// Says how much enemies want to strike a target: 0 hides it, 1 is usual, and more taunts. It holds for
    /// the `factions` whose bits are set; -1 is all.
    #[func]
    fn set_appeal(
        &mut self,
        target: i64,
        appeal: f32,
        #[opt(default = -1)] factions: i64,
    ) -> Result {
        let to = Factions::from_bits(factions as u32);
        Ok(self.horde()?.set_appeal(id::<Target>(target)?, to, appeal)?)
    }

    /// Has one kind of unit strike some kinds before others. `preferred` is a HordeProfile or an array of them.
    #[func]
    fn set_preferences(&mut self, profile: Option<Gd<HordeProfile>>, preferred: Variant) -> Result {
        let Game { horde, kinds, .. } = self.game_mut()?;
        let mut resources = vec![present(profile, "profile")?];
        for entry in each(&preferred) {
            resources.push(entry.try_to().map_err(|_| not(&entry, "a HordeProfile"))?);
        }
        let profiles = kinds.enlist_all(horde, &resources)?;
        Ok(horde.set_preferences(profiles[0], &profiles[1..])?)
    }
}

impl Horde2D {
    fn order(&mut self, units: &Variant, task: impl Into<Command>, queued: bool) -> Result<i64> {
        Ok(command(self.horde()?.order(&ids(units)?, task.into().with_queued(queued))?))
    }
}

fn shape(formation: i64, offsets: &PackedVector2Array) -> Result<Option<Formation>> {
    match Numbered::numbered(formation)? {
        named if offsets.is_empty() => Ok(named),
        None => {
            Ok(Some(Formation::Offsets(offsets.as_slice().iter().map(Vector2::to_array).collect())))
        }
        Some(_) => Err(Refusal::new("give a formation or offsets, not both")),
    }
}
