//! Every unit at once, for drawing.

use breachwork_agents::{Movement, Unit};
use godot::classes::Engine;
use godot::meta::PackedElement;
use godot::prelude::*;

use super::{Horde2D, no_map};
use crate::game::Game;
use crate::game::mesh::Look;
use crate::refusal::Result;
use crate::resources::profile::HordeProfile;
use crate::words::arguments::present;
use crate::words::{number, vector};

#[godot_api(secondary)]
impl Horde2D {
    /// Shows every unit as an instance of a MultiMesh, and returns how many there are. Call it in `_process`:
    /// units glide between physics frames. With `turn`, each instance faces the way that its unit does.
    ///
    /// It sets the instance counts and the custom AABB. In 3D the map lies on x and z. Colors are white, and
    /// custom data is the unit's health, 1 while it strikes, the x of its facing, and a small number of its own.
    #[func]
    fn fill_multimesh(
        &mut self,
        multimesh: Option<Gd<Resource>>,
        #[opt(default = true)] turn: bool,
    ) -> Result<i64> {
        self.fill(multimesh, |_| true, turn)
    }

    /// The same for the units of one profile.
    #[func]
    fn fill_multimesh_with(
        &mut self,
        multimesh: Option<Gd<Resource>>,
        profile: Option<Gd<HordeProfile>>,
        #[opt(default = true)] turn: bool,
    ) -> Result<i64> {
        let profile = self.game_mut()?.kinds.recognise(&present(profile, "profile")?);
        self.fill(multimesh, |unit| Some(unit.profile()) == profile, turn)
    }

    /// How many units there are.
    #[func]
    fn get_unit_count(&self) -> Result<i64> {
        Ok(self.game()?.horde.units().len() as i64)
    }

    /// Every unit's id. The other arrays are in the same order, until a step, a spawn or a despawn.
    #[func]
    fn get_units(&self) -> Result<PackedInt64Array> {
        self.column(|unit| number(unit.id()))
    }

    /// Every unit's centre.
    #[func]
    fn get_positions(&self) -> Result<PackedVector2Array> {
        self.column(|unit| vector(unit.position()))
    }

    /// How every unit moved or, if the game moves the bodies, how it wants to.
    #[func]
    fn get_velocities(&self) -> Result<PackedVector2Array> {
        self.column(|unit| vector(unit.velocity()))
    }

    /// The way that every unit means to walk, or toward what it strikes.
    #[func]
    fn get_facings(&self) -> Result<PackedVector2Array> {
        self.column(|unit| vector(unit.facing()))
    }

    /// Every unit's health.
    #[func]
    fn get_healths(&self) -> Result<PackedFloat32Array> {
        self.column(|unit| unit.health())
    }

    /// Every unit's radius.
    #[func]
    fn get_radii(&self) -> Result<PackedFloat32Array> {
        let horde = &self.game()?.horde;
        self.column(|unit| horde.profile(unit.profile()).map_or(0.0, |it| it.0.radius))
    }

    /// Every unit's faction.
    #[func]
    fn get_factions(&self) -> Result<PackedByteArray> {
        let horde = &self.game()?.horde;
        self.column(|unit| horde.profile(unit.profile()).map_or(0, |it| it.0.faction.index() as u8))
    }

    /// Every unit's tag.
    #[func]
    fn get_tags(&self) -> Result<PackedInt64Array> {
        self.column(|unit| unit.tag() as i64)
    }
}

impl Horde2D {
    fn column<T: PackedElement>(&self, read: impl Fn(Unit) -> T) -> Result<PackedArray<T>> {
        let (units, mut column) = (self.game()?.horde.units(), PackedArray::new());
        column.resize(units.len());
        column.as_mut_slice().iter_mut().zip(units).for_each(|(entry, unit)| *entry = read(unit));
        Ok(column)
    }

    fn fill(
        &mut self,
        multimesh: Option<Gd<Resource>>,
        is_shown: impl Fn(&Unit) -> bool + Copy,
        turns: bool,
    ) -> Result<i64> {
        let Game { horde, .. } = self.game.as_ref().ok_or_else(no_map)?;
        let engine = Engine::singleton();
        let glides = horde.config().movement == Movement::Horde && !engine.is_in_physics_frame();
        let step = self.last_step.filter(|it| glides && it.0 == engine.get_physics_frames());
        let share_left = 1.0 - engine.get_physics_interpolation_fraction() as f32;
        let look = Look { lag_seconds: step.map_or(0.0, |it| it.1 * share_left), turns };
        Ok(self.easel.fill(present(multimesh, "MultiMesh")?, horde, is_shown, look)? as i64)
    }
}
