//! Questions. None of them changes the game.

use breachwork_agents::{Bounds, Cell, HordeError, NavError, Question, Unit};
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::column::Column;
use crate::crossing::read::{Fields, read};
use crate::crossing::refusal::Result;
use crate::crossing::things;
use crate::crossing::write::{Write, list, object};

#[wasm_bindgen]
impl Horde {
    pub fn map(&self) -> JsValue {
        let grid = self.inner.grid();
        object! {
            "width": grid.width(),
            "height": grid.height(),
            "origin": grid.origin(),
            "cellSize": grid.cell_size(),
        }
    }

    pub fn cell(&self, cell: &JsValue) -> Result<JsValue> {
        let (cell, grid) = (read(cell, "cell")?, self.inner.grid());
        grid.index(cell).ok_or(NavError::OffMap(cell))?;
        let structure = self.inner.planner().structure_at(grid, cell).map(|it| it.id);
        Ok(object! {
            "rock": structure.is_none() && !grid.is_open(cell, Default::default()),
            "structure": structure,
            "ground": grid.ground(cell),
            "terrain": grid.terrain(cell),
        })
    }

    pub fn structure(&self, id: &JsValue) -> Result<JsValue> {
        let standing = self.inner.planner().structure(read(id, "id")?);
        Ok(standing.map(|it| things::structure(it, self.inner.grid())).write())
    }

    pub fn structures(&self) -> JsValue {
        list(self.inner.planner().structures().map(|it| things::structure(it, self.inner.grid())))
    }

    pub fn links(&self) -> JsValue {
        list(self.inner.grid().links().map(things::link))
    }

    pub fn quarries(&self) -> JsValue {
        list(self.inner.planner().quarries().map(|it| things::quarry(it, self.inner.grid())))
    }

    #[wasm_bindgen(js_name = isHostile)]
    pub fn is_hostile(&self, one: &JsValue, other: &JsValue) -> Result<bool> {
        Ok(self.inner.planner().is_hostile(read(one, "one")?, read(other, "other")?))
    }

    pub fn sees(&self, from: &JsValue, to: &JsValue) -> Result<bool> {
        Ok(self.inner.sees(read::<[f32; 2]>(from, "from")?, read::<[f32; 2]>(to, "to")?))
    }

    pub fn unit(&self, id: &JsValue) -> Result<JsValue> {
        Ok(self.inner.unit(read(id, "id")?).write())
    }

    pub fn why(&mut self, unit: &JsValue) -> Result<JsValue> {
        Ok(living(&self.inner, unit)?.why(&mut self.scratch).write())
    }

    #[wasm_bindgen(js_name = planOf)]
    pub fn plan_of(&self, unit: &JsValue) -> Result<JsValue> {
        Ok(living(&self.inner, unit)?.plan().write())
    }

    #[wasm_bindgen(js_name = routeOf)]
    pub fn route_of(&self, unit: &JsValue) -> Result<JsValue> {
        Ok(list(living(&self.inner, unit)?.route()))
    }

    pub fn plan(&mut self, question: &JsValue) -> Result<JsValue> {
        let (question, horde) = (self.question(question)?, &self.inner);
        Ok(horde.planner().plan(horde.grid(), &question, &mut self.scratch)?.write())
    }

    pub fn explain(&mut self, question: &JsValue) -> Result<JsValue> {
        let (question, horde) = (self.question(question)?, &self.inner);
        Ok(horde.planner().explain(horde.grid(), &question, &mut self.scratch)?.write())
    }

    pub fn preview(&mut self, question: &JsValue, structure: &JsValue) -> Result<JsValue> {
        let (question, structure) = (self.question(question)?, read(structure, "structure")?);
        let (planner, grid) = (self.inner.planner(), self.inner.grid());
        Ok(planner.preview(grid, &question, &structure, &mut self.scratch)?.write())
    }

    pub fn fronts(&self) -> JsValue {
        self.inner.fronts().write()
    }

    pub fn slots(&self) -> JsValue {
        list(self.inner.slots())
    }

    pub fn arrows(&self, profile: &JsValue, area: &JsValue) -> Result<JsValue> {
        let profile = read(profile, "profile")?;
        self.breed(profile)?;
        let arrows: Vec<_> = self.inner.arrows(profile, self.area(area)?).collect();
        Ok(object! {
            "count": arrows.len(),
            "cells": Column::default().show(arrows.iter().map(|it| <[i32; 2]>::from(it.cell))),
            "headings": Column::default().show(arrows.iter().map(|it| it.heading)),
            "seconds": Column::default().show(arrows.iter().map(|it| [it.cost_seconds])),
        })
    }

    pub fn queues(&self, area: &JsValue) -> Result<JsValue> {
        let (planner, grid) = (self.inner.planner(), self.inner.grid());
        let cells = self.area(area)?.cells().map(|cell| (cell, planner.queue_seconds(grid, cell)));
        let queued: Vec<(Cell, f32)> = cells.filter(|&(_, seconds)| seconds > 0.0).collect();
        Ok(object! {
            "count": queued.len(),
            "cells": Column::default().show(queued.iter().map(|it| <[i32; 2]>::from(it.0))),
            "seconds": Column::default().show(queued.iter().map(|it| [it.1])),
        })
    }
}

impl Horde {
    fn question(&self, value: &JsValue) -> Result<Question> {
        let question = Fields::of(value, |fields| {
            let profile = self.breed(fields.get("profile")?)?.0;
            let it = Question::new(profile, fields.get::<Cell>("from")?);
            let it = fields.with("goal", it, Question::with_goal)?;
            fields.with("crew", it, Question::with_crew)
        });
        question.map_err(|refusal| refusal.within("question"))
    }

    /// As much of it as is on the map, or else the whole map.
    fn area(&self, value: &JsValue) -> Result<Bounds> {
        let whole = self.inner.grid().bounds();
        Ok(read::<Option<Bounds>>(value, "area")?.map_or(whole, |it| it.intersection(whole)))
    }
}

fn living<'a>(horde: &'a breachwork_agents::Horde, unit: &JsValue) -> Result<Unit<'a>> {
    Ok(horde.unit(read(unit, "unit")?).ok_or(HordeError::StaleUnit)?)
}
