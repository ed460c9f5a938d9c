//! What a game writes back in each frame, a column at a time.

use breachwork_agents::{Cell, HordeError, OutOfRange, Target, UnitId};
use breachwork_ids::Id;
use js_sys::{BigUint64Array, Float32Array};
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::refusal::{Refusal, Result};

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&mut self, units: &JsValue, positions: &JsValue) -> Result<()> {
        let units: Vec<UnitId> = self.living(units, "units")?;
        let positions = numbers(positions, "positions", 2 * units.len())?;
        let (positions, _) = positions.as_chunks::<2>();
        let grid = self.inner.grid();
        for (row, &position) in positions.iter().enumerate() {
            let index = grid.index(Cell::containing(grid.to_cells(position)));
            if index.is_none() || !position.iter().all(|it| it.is_finite()) {
                let refusal = Refusal::from(HordeError::OffMap(position));
                return Err(refusal.within(format!("positions[{}]", 2 * row)));
            }
        }
        for (unit, &position) in units.into_iter().zip(positions) {
            match self.inner.set_position(unit, position) {
                Err(HordeError::NoOpenGround) => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = applyDamage)]
    pub fn apply_damage(&mut self, targets: &JsValue, damages: &JsValue) -> Result<()> {
        let targets: Vec<Target> = self.living(targets, "targets")?;
        let damages = numbers(damages, "damages", targets.len())?;
        for (row, &damage) in damages.iter().enumerate() {
            OutOfRange::check("damage", damage, f32::MIN..=f32::MAX).map_err(|it| {
                Refusal::from(HordeError::from(it)).within(format!("damages[{row}]"))
            })?;
        }
        for (target, damage) in targets.into_iter().zip(damages) {
            self.inner.set_health(target, self.inner.health(target)? - damage)?;
        }
        Ok(())
    }
}

impl Horde {
    /// A column of ids, none of which is stale.
    fn living<T: Id + Copy + Into<Target>>(&self, column: &JsValue, name: &str) -> Result<Vec<T>> {
        let ids = column.dyn_ref::<BigUint64Array>();
        let ids = ids.ok_or_else(|| Refusal::expected("a BigUint64Array", column).within(name))?;
        let check = |number: u64| -> Result<T> {
            let id = T::from_number(number).map_err(Refusal::argument)?;
            Ok(self.inner.health(id).map(|_| id)?)
        };
        let rows = ids.to_vec().into_iter().enumerate();
        rows.map(|(row, id)| check(id).map_err(|it| it.within(format!("{name}[{row}]")))).collect()
    }
}

fn numbers(column: &JsValue, name: &str, count: usize) -> Result<Vec<f32>> {
    let numbers = column.dyn_ref::<Float32Array>().map(Float32Array::to_vec);
    match numbers.ok_or_else(|| Refusal::expected("a Float32Array", column).within(name))? {
        numbers if numbers.len() == count => Ok(numbers),
        numbers => {
            let message = format!("expected {count} numbers, not {}", numbers.len());
            Err(Refusal::argument(message).within(name))
        }
    }
}
