//! Units as the instances of a `MultiMesh`.

use breachwork_agents::{Grid, Horde, Unit};
use godot::classes::{Mesh, RenderingServer};
use godot::prelude::*;

use crate::refusal::{Refusal, Result};
use crate::words::vector;

/// `MultiMesh.TRANSFORM_3D`.
const TRANSFORM_3D: i64 = 1;

/// A `MultiMesh` loses its buffer when it is resized, so it grows by this many instances at a time.
const GROWTH: usize = 256;

const NOBODY: u32 = u32::MAX;

/// How units are shown.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// How far back along its velocity each is drawn.
    pub(crate) lag_seconds: f32,
    pub(crate) turns: bool,
}

/// Room that is kept from frame to frame.
#[derive(Default)]
pub(crate) struct Easel {
    /// Each unit's instance, by the index of its id. The horde's own order changes from step to step,
    /// which would make overlapping units flicker.
    instances: Vec<u32>,
    buffer: PackedFloat32Array,
}

impl Easel {
    /// Returns how many units it shows.
    pub(crate) fn fill(
        &mut self,
        mut multimesh: Gd<Resource>,
        horde: &Horde,
        is_shown: impl Fn(&Unit) -> bool + Copy,
        look: Look,
    ) -> Result<usize> {
        if !multimesh.is_class("MultiMesh") {
            return Err(Refusal::new(format!("a {} is not a MultiMesh", multimesh.get_class())));
        }
        let count = self.number(horde.units().filter(is_shown));
        let mut capacity = multimesh.get("instance_count").to::<i64>() as usize;
        if capacity < count {
            capacity = count.next_multiple_of(GROWTH);
            multimesh.set("instance_count", &(capacity as i64).to_variant());
        }
        let is_3d = multimesh.get("transform_format").to::<i64>() == TRANSFORM_3D;
        let has = |name: &str| multimesh.get(name).booleanize();
        let (has_colors, has_data) = (has("use_colors"), has("use_custom_data"));
        let after_transform = if is_3d { 12 } else { 8 };
        let stride = after_transform + 4 * (usize::from(has_colors) + usize::from(has_data));

        self.buffer.resize(capacity * stride);
        let buffer = self.buffer.as_mut_slice();
        for unit in horde.units().filter(is_shown) {
            let at = self.instances[unit.id().index()] as usize * stride;
            let instance = &mut buffer[at..at + stride];
            write_transform(instance, unit, look, is_3d);
            if has_colors {
                instance[after_transform..][..4].fill(1.0);
            }
            if has_data {
                instance[stride - 4..].copy_from_slice(&custom_data(unit));
            }
        }
        enclose(&mut multimesh, horde.grid(), is_3d);
        if capacity > 0 {
            RenderingServer::singleton().multimesh_set_buffer(multimesh.get_rid(), &self.buffer);
        }
        multimesh.set("visible_instance_count", &(count as i64).to_variant());
        Ok(count)
    }

    fn number<'a>(&mut self, units: impl Iterator<Item = Unit<'a>>) -> usize {
        self.instances.fill(NOBODY);
        for index in units.map(|it| it.id().index()) {
            if index >= self.instances.len() {
                self.instances.resize(index + 1, NOBODY);
            }
            self.instances[index] = 0;
        }
        let mut count = 0;
        for instance in self.instances.iter_mut().filter(|it| **it != NOBODY) {
            (*instance, count) = (count, count + 1);
        }
        count as usize
    }
}

/// Godot's layout: row by row, with the origin last in each.
#[inline]
fn write_transform(instance: &mut [f32], unit: Unit, look: Look, is_3d: bool) {
    let Vector2 { x, y } = vector(unit.position()) - vector(unit.velocity()) * look.lag_seconds;
    let facing = Some(unit.facing()).filter(|&it| look.turns && it != [0.0; 2]);
    if is_3d {
        // A model's front is its +Z.
        let [sin, cos] = facing.unwrap_or([0.0, 1.0]);
        instance[..12].copy_from_slice(&[cos, 0.0, sin, x, 0.0, 1.0, 0.0, 0.0, -sin, 0.0, cos, y]);
    } else {
        let [cos, sin] = facing.unwrap_or([1.0, 0.0]);
        instance[..8].copy_from_slice(&[cos, -sin, 0.0, x, sin, cos, 0.0, y]);
    }
}

fn custom_data(unit: Unit) -> [f32; 4] {
    let is_striking = f32::from(u8::from(unit.striking().is_some()));
    [unit.health(), is_striking, unit.facing()[0], unit.id().index() as f32]
}

/// Gives it the whole map for bounds, which spares Godot working them out from every instance.
fn enclose(multimesh: &mut Gd<Resource>, grid: &Grid, is_3d: bool) {
    let model = multimesh.get("mesh").try_to::<Gd<Mesh>>().map(|it| it.get_aabb());
    let reach = model.map_or(0.0, |it| it.position.abs().coord_max(it.end().abs()).length());
    let lift =
        |[x, y]: [f32; 2]| if is_3d { Vector3::new(x, 0.0, y) } else { Vector3::new(x, y, 0.0) };
    let size = [grid.width(), grid.height()].map(|it| it as f32 * grid.cell_size());
    let bounds = Aabb::new(lift(grid.origin()), lift(size)).grow(reach).to_variant();
    if multimesh.get("custom_aabb") != bounds {
        multimesh.set("custom_aabb", &bounds);
    }
}
