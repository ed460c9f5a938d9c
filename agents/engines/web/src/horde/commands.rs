//! The host giving orders.

use breachwork_agents::{Factions, ProfileId, Target, UnitId};
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::read::read;
use crate::crossing::refusal::Result;
use crate::crossing::tasks;
use crate::crossing::write::Write;

#[wasm_bindgen]
impl Horde {
    pub fn order(&mut self, units: &JsValue, task: &JsValue, options: &JsValue) -> Result<JsValue> {
        let units: Vec<UnitId> = read(units, "units")?;
        Ok(self
            .inner
            .order(&units, tasks::command(read(task, "task")?, options)?)?
            .to_bits()
            .write())
    }

    #[wasm_bindgen(js_name = makeNoise)]
    pub fn make_noise(&mut self, position: &JsValue, radius: &JsValue) -> Result<()> {
        Ok(self
            .inner
            .make_noise(read::<[f32; 2]>(position, "position")?, read(radius, "radius")?)?)
    }

    #[wasm_bindgen(js_name = setStance)]
    pub fn set_stance(&mut self, unit: &JsValue, stance: &JsValue) -> Result<()> {
        Ok(self.inner.set_stance(read(unit, "unit")?, read(stance, "stance")?)?)
    }

    #[wasm_bindgen(js_name = setAppeal)]
    pub fn set_appeal(&mut self, target: &JsValue, to: &JsValue, appeal: &JsValue) -> Result<()> {
        Ok(self.inner.set_appeal(
            read::<Target>(target, "target")?,
            read::<Factions>(to, "to")?,
            read(appeal, "appeal")?,
        )?)
    }

    #[wasm_bindgen(js_name = setPreferences)]
    pub fn set_preferences(&mut self, profile: &JsValue, preferred: &JsValue) -> Result<()> {
        let preferred: Vec<ProfileId> = read(preferred, "preferred")?;
        Ok(self.inner.set_preferences(read(profile, "profile")?, &preferred)?)
    }

    pub fn command(&mut self, unit: &JsValue, order: &JsValue) -> Result<()> {
        Ok(self.inner.command(read(unit, "unit")?, read(order, "order")?)?)
    }

    #[wasm_bindgen(js_name = commandGroup)]
    pub fn command_group(&mut self, units: &JsValue, position: &JsValue) -> Result<()> {
        let units: Vec<UnitId> = read(units, "units")?;
        Ok(self.inner.command_group(&units, read::<[f32; 2]>(position, "position")?)?)
    }

    #[wasm_bindgen(js_name = reportHit)]
    pub fn report_hit(&mut self, unit: &JsValue, by: &JsValue) -> Result<()> {
        Ok(self.inner.report_hit(read(unit, "unit")?, read::<Target>(by, "by")?)?)
    }
}
