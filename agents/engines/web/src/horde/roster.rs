//! Kinds of unit, units coming and going, and what the host does to their bodies.

use breachwork_agents::{Behaviour, Goal, HordeError, Profile, ProfileId};
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::read::read;
use crate::crossing::refusal::Result;
use crate::crossing::settings::Breed;
use crate::crossing::write::Write;

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(js_name = addLocomotion)]
    pub fn add_locomotion(&mut self, locomotion: &JsValue) -> Result<JsValue> {
        Ok(self.inner.add_locomotion(read(locomotion, "locomotion")?)?.write())
    }

    #[wasm_bindgen(js_name = addProfile)]
    pub fn add_profile(&mut self, profile: &JsValue) -> Result<JsValue> {
        let (grid, usual) = (self.inner.grid(), Behaviour::default());
        let Breed(profile, behaviour) = Breed(Profile::default(), usual).changed(profile, grid)?;
        // The library fits its default sight to very small cells.
        let id = if behaviour == usual {
            self.inner.add_profile(profile)?
        } else {
            self.inner.add_profile_with(profile, behaviour)?
        };
        Ok(id.write())
    }

    #[wasm_bindgen(js_name = changeProfile)]
    pub fn change_profile(&mut self, id: &JsValue, changes: &JsValue) -> Result<()> {
        let id = read(id, "id")?;
        let Breed(profile, behaviour) = self.breed(id)?.changed(changes, self.inner.grid())?;
        Ok(self.inner.change_profile(id, profile, behaviour)?)
    }

    pub fn profile(&self, id: &JsValue) -> Result<JsValue> {
        Ok(self.breed(read(id, "id")?)?.write())
    }

    pub fn spawn(
        &mut self,
        profile: &JsValue,
        position: &JsValue,
        goal: &JsValue,
    ) -> Result<JsValue> {
        let (profile, position) =
            (read(profile, "profile")?, read::<[f32; 2]>(position, "position")?);
        let goal = read::<Option<Goal>>(goal, "goal")?.unwrap_or_default();
        Ok(self.inner.spawn_with_goal(profile, position, goal)?.write())
    }

    #[wasm_bindgen(js_name = spawnWaiting)]
    pub fn spawn_waiting(&mut self, profile: &JsValue, position: &JsValue) -> Result<JsValue> {
        let position: [f32; 2] = read(position, "position")?;
        Ok(self.inner.spawn_waiting(read(profile, "profile")?, position)?.write())
    }

    pub fn despawn(&mut self, unit: &JsValue) -> Result<()> {
        Ok(self.inner.despawn(read(unit, "unit")?)?)
    }

    #[wasm_bindgen(js_name = setProfile)]
    pub fn set_profile(&mut self, unit: &JsValue, profile: &JsValue) -> Result<()> {
        Ok(self.inner.set_profile(read(unit, "unit")?, read(profile, "profile")?)?)
    }

    #[wasm_bindgen(js_name = setFaction)]
    pub fn set_faction(&mut self, unit: &JsValue, faction: &JsValue) -> Result<JsValue> {
        Ok(self.inner.set_faction(read(unit, "unit")?, read(faction, "faction")?)?.write())
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, unit: &JsValue, position: &JsValue) -> Result<()> {
        Ok(self.inner.set_position(read(unit, "unit")?, read::<[f32; 2]>(position, "position")?)?)
    }

    #[wasm_bindgen(js_name = leaveLink)]
    pub fn leave_link(&mut self, unit: &JsValue, position: &JsValue) -> Result<()> {
        Ok(self.inner.leave_link(read(unit, "unit")?, read::<[f32; 2]>(position, "position")?)?)
    }

    #[wasm_bindgen(js_name = knockBack)]
    pub fn knock_back(&mut self, unit: &JsValue, by: &JsValue) -> Result<()> {
        Ok(self.inner.knock_back(read(unit, "unit")?, read::<[f32; 2]>(by, "by")?)?)
    }

    #[wasm_bindgen(js_name = setHaste)]
    pub fn set_haste(&mut self, unit: &JsValue, multiple: &JsValue) -> Result<()> {
        Ok(self.inner.set_haste(read(unit, "unit")?, read(multiple, "multiple")?)?)
    }

    #[wasm_bindgen(js_name = setPower)]
    pub fn set_power(&mut self, unit: &JsValue, multiple: &JsValue) -> Result<()> {
        Ok(self.inner.set_power(read(unit, "unit")?, read(multiple, "multiple")?)?)
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, unit: &JsValue, tag: &JsValue) -> Result<()> {
        Ok(self.inner.set_tag(read(unit, "unit")?, read(tag, "tag")?)?)
    }
}

impl Horde {
    pub(super) fn breed(&self, id: ProfileId) -> Result<Breed> {
        let (&profile, &behaviour) = self.inner.profile(id).ok_or(HordeError::UnknownProfile)?;
        Ok(Breed(profile, behaviour))
    }
}
