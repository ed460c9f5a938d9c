//! Who is where, for towers, spells and the mouse.

use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::column::Column;
use crate::crossing::read::read;
use crate::crossing::refusal::Result;
use crate::crossing::write::Write;
use breachwork_agents::Filter;
use breachwork_ids::Id;

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(js_name = unitsIn)]
    pub fn units_in(&self, area: &JsValue, filter: &JsValue) -> Result<JsValue> {
        let mut found = Vec::new();
        self.inner.units_in(read(area, "area")?, read::<Filter>(filter, "filter")?, &mut found)?;
        Ok(Column::default().show(found.iter().map(|it| [it.to_number()])))
    }

    #[wasm_bindgen(js_name = nearestUnit)]
    pub fn nearest_unit(
        &self,
        position: &JsValue,
        radius: &JsValue,
        filter: &JsValue,
    ) -> Result<JsValue> {
        let position: [f32; 2] = read(position, "position")?;
        Ok(self
            .inner
            .nearest_unit(position, read(radius, "radius")?, read::<Filter>(filter, "filter")?)?
            .write())
    }

    #[wasm_bindgen(js_name = towerTarget)]
    pub fn tower_target(&self, tower: &JsValue) -> Result<JsValue> {
        Ok(self.inner.tower_target(read(tower, "tower")?)?.write())
    }

    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(&self, from: &JsValue, to: &JsValue, filter: &JsValue) -> Result<JsValue> {
        let [from, to]: [[f32; 2]; 2] = [read(from, "from")?, read(to, "to")?];
        Ok(self.inner.cast_ray(from, to, read::<Filter>(filter, "filter")?)?.write())
    }

    #[wasm_bindgen(js_name = enemiesOf)]
    pub fn enemies_of(&self, faction: &JsValue) -> Result<JsValue> {
        Ok(self.inner.enemies_of(read(faction, "faction")?).write())
    }
}
