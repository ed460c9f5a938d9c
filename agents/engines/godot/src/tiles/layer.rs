//! One `TileMapLayer`.

use std::collections::HashMap;

use godot::classes::CanvasItem;
use godot::prelude::*;

use super::meaning::Meaning;
use crate::refusal::{Refusal, Result};

/// `TileSet.TILE_SHAPE_SQUARE`.
const SQUARE: i64 = 0;

pub(super) struct Layer {
    node: Gd<Node2D>,
    tile_set: Gd<Resource>,
    collision_is_rock: bool,
    /// By the id of each `TileData` that has been met.
    known: HashMap<InstanceId, Meaning>,
}

impl Layer {
    pub(super) fn of(node: Gd<Node>, collision_is_rock: bool) -> Option<Self> {
        if !(node.is_class("TileMapLayer") && node.get("enabled").booleanize()) {
            return None;
        }
        let tile_set = node.get("tile_set").try_to().ok()?;
        Some(Self { node: node.cast(), tile_set, collision_is_rock, known: HashMap::new() })
    }

    pub(super) fn name(&self) -> StringName {
        self.node.get_name()
    }

    /// Where the top left corner of tile (0, 0) lies in the space of `viewer`, and a tile's side there.
    pub(super) fn lattice(&self, viewer: &Gd<Node2D>) -> Result<(Vector2, f32)> {
        let fault = |what: &str| Err(Refusal::new(format!("{} {what}", self.name())));
        if !(self.node.is_inside_tree() && viewer.is_inside_tree()) {
            return fault("and the Horde2D must both be in the scene tree");
        }
        let Transform2D { a, b, origin } = relative(&self.node, viewer);
        let size = self.tile_set.get("tile_size").to::<Vector2i>().to_vector2();
        let side = a.x * size.x;
        if self.tile_set.get("tile_shape").to::<i64>() != SQUARE || size.x != size.y {
            return fault("must have square tiles");
        }
        let (across, down) = (Vector2::new(a.x, 0.0), Vector2::new(0.0, a.x));
        if !(side > 0.0 && (a - across).is_zero_approx() && (b - down).is_zero_approx()) {
            return fault(
                "is turned, flipped or stretched, and the Horde2D is not: make it its child",
            );
        }
        Ok((origin, side))
    }

    pub(super) fn used_rect(&mut self) -> Rect2i {
        self.node.call("get_used_rect", &[]).to()
    }

    /// `None` where there is no tile.
    pub(super) fn meaning(&mut self, tile: Vector2i) -> Result<Option<Meaning>> {
        let Ok(data) = self.node.call("get_cell_tile_data", vslice![tile]).try_to::<Gd<Object>>()
        else {
            // A tile that is a scene has no data.
            let is_painted = self.node.call("get_cell_source_id", vslice![tile]).to::<i64>() >= 0;
            return Ok(is_painted.then(Meaning::default));
        };
        let id = data.instance_id();
        if !self.known.contains_key(&id) {
            let meaning = Meaning::of(data, &mut self.tile_set, self.collision_is_rock);
            let place = || format!("tile {tile} of {}", self.name());
            self.known.insert(id, meaning.map_err(|it| it.at(place()))?);
        }
        Ok(self.known.get(&id).cloned())
    }

    pub(super) fn erase(&mut self, tile: Vector2i) {
        self.node.call("erase_cell", vslice![tile]);
    }
}

/// From the space of `node` to that of `viewer`. What both inherit is left out, so that it cannot round the
/// map's origin differently from one peer to the next.
fn relative(node: &Gd<Node2D>, viewer: &Gd<Node2D>) -> Transform2D {
    let [mut own, mut other] = [node, viewer].map(lineage);
    while own.last().is_some() && own.last() == other.last() {
        own.pop();
        other.pop();
    }
    let sum = |line: Vec<Gd<CanvasItem>>| {
        line.iter().fold(Transform2D::IDENTITY, |below, it| it.get_transform() * below)
    };
    sum(other).affine_inverse() * sum(own)
}

/// The node, and each above it whose transform it inherits.
fn lineage(node: &Gd<Node2D>) -> Vec<Gd<CanvasItem>> {
    let parent = |it: &Gd<CanvasItem>| {
        it.get_parent().filter(|_| !it.is_set_as_top_level())?.try_cast().ok()
    };
    std::iter::successors(Some(node.clone().upcast()), parent).collect()
}
