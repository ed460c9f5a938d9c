//! The host's edits to the map and the base.

use breachwork_agents::{Cell, Target};
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::read::read;
use crate::crossing::refusal::Result;
use crate::crossing::write::Write;

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(js_name = addStructure)]
    pub fn add_structure(&mut self, structure: &JsValue) -> Result<JsValue> {
        Ok(self.inner.add_structure(read(structure, "structure")?)?.write())
    }

    #[wasm_bindgen(js_name = addCore)]
    pub fn add_core(&mut self, cells: &JsValue, faction: &JsValue) -> Result<JsValue> {
        Ok(self
            .inner
            .add_core(read::<Vec<Cell>>(cells, "cells")?, read(faction, "faction")?)?
            .write())
    }

    #[wasm_bindgen(js_name = removeStructure)]
    pub fn remove_structure(&mut self, id: &JsValue) -> Result<()> {
        self.inner.remove_structure(read(id, "id")?)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setOpen)]
    pub fn set_open(&mut self, id: &JsValue, open: &JsValue) -> Result<()> {
        Ok(self.inner.set_open(read(id, "id")?, read(open, "open")?)?)
    }

    #[wasm_bindgen(js_name = setMaterial)]
    pub fn set_material(&mut self, id: &JsValue, material: &JsValue) -> Result<()> {
        Ok(self.inner.set_material(read(id, "id")?, read(material, "material")?)?)
    }

    #[wasm_bindgen(js_name = setTower)]
    pub fn set_tower(&mut self, id: &JsValue, range: &JsValue, dps: &JsValue) -> Result<()> {
        Ok(self.inner.set_tower(read(id, "id")?, read(range, "range")?, read(dps, "dps")?)?)
    }

    #[wasm_bindgen(js_name = setTowerTargets)]
    pub fn set_tower_targets(&mut self, id: &JsValue, targets: &JsValue) -> Result<()> {
        Ok(self.inner.set_tower_targets(read(id, "id")?, read(targets, "targets")?)?)
    }

    #[wasm_bindgen(js_name = setOwner)]
    pub fn set_owner(&mut self, id: &JsValue, owner: &JsValue) -> Result<()> {
        Ok(self.inner.set_owner(read(id, "id")?, read(owner, "owner")?)?)
    }

    #[wasm_bindgen(js_name = setRegeneration)]
    pub fn set_regeneration(&mut self, id: &JsValue, per_second: &JsValue) -> Result<()> {
        Ok(self.inner.set_regeneration(read(id, "id")?, read(per_second, "perSecond")?)?)
    }

    #[wasm_bindgen(js_name = setStructureTag)]
    pub fn set_structure_tag(&mut self, id: &JsValue, tag: &JsValue) -> Result<()> {
        Ok(self.inner.set_structure_tag(read(id, "id")?, read(tag, "tag")?)?)
    }

    #[wasm_bindgen(js_name = setRock)]
    pub fn set_rock(&mut self, cell: &JsValue, rock: &JsValue) -> Result<()> {
        Ok(self.inner.set_rock(read::<Cell>(cell, "cell")?, read(rock, "rock")?)?)
    }

    #[wasm_bindgen(js_name = setTerrain)]
    pub fn set_terrain(&mut self, cell: &JsValue, terrain: &JsValue) -> Result<()> {
        Ok(self.inner.set_terrain(read::<Cell>(cell, "cell")?, read(terrain, "terrain")?)?)
    }

    #[wasm_bindgen(js_name = setGround)]
    pub fn set_ground(
        &mut self,
        cell: &JsValue,
        ground: &JsValue,
        terrain: &JsValue,
    ) -> Result<()> {
        Ok(self.inner.set_ground(
            read::<Cell>(cell, "cell")?,
            read(ground, "ground")?,
            read(terrain, "terrain")?,
        )?)
    }

    #[wasm_bindgen(js_name = addLink)]
    pub fn add_link(&mut self, link: &JsValue) -> Result<JsValue> {
        Ok(self.inner.add_link(read(link, "link")?)?.write())
    }

    #[wasm_bindgen(js_name = removeLink)]
    pub fn remove_link(&mut self, id: &JsValue) -> Result<()> {
        self.inner.remove_link(read(id, "id")?)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = setHostile)]
    pub fn set_hostile(&mut self, one: &JsValue, other: &JsValue, hostile: &JsValue) -> Result<()> {
        self.inner.set_hostile(read(one, "one")?, read(other, "other")?, read(hostile, "hostile")?);
        Ok(())
    }

    #[wasm_bindgen(js_name = addQuarry)]
    pub fn add_quarry(
        &mut self,
        position: &JsValue,
        radius: &JsValue,
        faction: &JsValue,
    ) -> Result<JsValue> {
        Ok(self
            .inner
            .add_quarry(
                read::<[f32; 2]>(position, "position")?,
                read(radius, "radius")?,
                read(faction, "faction")?,
            )?
            .write())
    }

    #[wasm_bindgen(js_name = moveQuarry)]
    pub fn move_quarry(&mut self, id: &JsValue, position: &JsValue) -> Result<()> {
        Ok(self.inner.move_quarry(read(id, "id")?, read::<[f32; 2]>(position, "position")?)?)
    }

    #[wasm_bindgen(js_name = removeQuarry)]
    pub fn remove_quarry(&mut self, id: &JsValue) -> Result<()> {
        Ok(self.inner.remove_quarry(read(id, "id")?)?)
    }

    pub fn health(&self, target: &JsValue) -> Result<f32> {
        Ok(self.inner.health(read::<Target>(target, "target")?)?)
    }

    #[wasm_bindgen(js_name = setHealth)]
    pub fn set_health(&mut self, target: &JsValue, health: &JsValue) -> Result<()> {
        Ok(self.inner.set_health(read::<Target>(target, "target")?, read(health, "health")?)?)
    }
}
