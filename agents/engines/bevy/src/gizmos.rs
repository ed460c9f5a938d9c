//! Drawing what the horde knows, for debugging and for a game that has no art yet.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::{Isometry3d, Quat, Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use breachwork_agents::{Action, Arrow, Bounds, Cell, Grid, ProfileId};
use breachwork_nav::{Occupant, Revision};

use crate::components::UnitState;
use crate::plane::GroundPlane;
use crate::world::HordeWorld;

const ROCK: Color = Color::srgb(0.55, 0.55, 0.6);
const STRUCTURE: Color = Color::srgb(0.85, 0.7, 0.4);
const CORE: Color = Color::srgb(0.3, 0.7, 1.0);
const LINK: Color = Color::srgb(0.75, 0.5, 1.0);
const UNDER_ATTACK: Color = Color::srgb(1.0, 0.25, 0.2);
const PLAN: Color = Color::srgb(0.4, 1.0, 0.5);
const FIELD: Color = Color::srgba(1.0, 1.0, 1.0, 0.3);

/// Asking for a field may search the whole map, so it is not asked for in every frame.
const FIELD_SECONDS: f64 = 0.5;

/// On a larger map only some cells get an arrow.
const MOST_ARROWS_A_SIDE: u32 = 128;

/// Draws the horde with Bevy's gizmos. Add it after `DefaultPlugins` and [`HordePlugin`](crate::HordePlugin).
#[derive(Clone, Copy, Debug, Default)]
pub struct HordeGizmosPlugin;

impl Plugin for HordeGizmosPlugin {
    fn build(&self, app: &mut App) {
        let draw = (map, units, plans, field).chain().run_if(resource_exists::<HordeWorld>);
        app.init_gizmo_group::<HordeGizmos>().add_systems(PostUpdate, draw);
    }
}

/// What is drawn. Change it, or turn all of it off, in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct HordeGizmos {
    /// The map's edge, rock, structures, cores and links. Default: true.
    pub map: bool,
    /// Each stretch of wall that is under attack. Default: true.
    pub fronts: bool,
    /// Each unit's body and facing, in a colour for its faction, and each quarry. Default: true.
    pub units: bool,
    /// The places to stand round cores and buildings. Default: false.
    pub slots: bool,
    /// The flow field of this profile. Default: none.
    #[reflect(ignore)]
    pub field: Option<ProfileId>,
}

impl Default for HordeGizmos {
    fn default() -> Self {
        Self { map: true, fronts: true, units: true, slots: false, field: None }
    }
}

/// Draws this unit's plan, with what it will break, or the route that it was ordered along.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ShowPlan;

/// Draws in cells, whichever plane the map lies on.
struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, HordeGizmos>,
    grid: &'a Grid,
    plane: GroundPlane,
}

impl Pen<'_, '_, '_> {
    fn lift(&self, point: impl Into<[f32; 2]>) -> Vec3 {
        self.plane.place(Vec3::ZERO, self.grid.to_world(point).into())
    }

    fn line(&mut self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, color: Color) {
        let (from, to) = (self.lift(from), self.lift(to));
        self.gizmos.line(from, to, color);
    }

    fn path(&mut self, points: impl IntoIterator<Item = [f32; 2]>, color: Color) {
        let points: Vec<_> = points.into_iter().map(|it| self.lift(it)).collect();
        self.gizmos.linestrip(points, color);
    }

    /// Goes round the cells, `margin` outside them.
    fn outline(&mut self, bounds: Bounds, margin: f32, color: Color) {
        let [left, top] = bounds.min.centre().map(|it| it - 0.5 - margin);
        let [right, bottom] = bounds.max.centre().map(|it| it + 0.5 + margin);
        self.path([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]], color);
    }

    fn disc(&mut self, point: impl Into<[f32; 2]>, radius: f32, color: Color) {
        let normal = if self.plane == GroundPlane::Xy { Vec3::Z } else { Vec3::Y };
        let pose = Isometry3d::new(self.lift(point), Quat::from_rotation_arc(Vec3::Z, normal));
        self.gizmos.circle(pose, radius * self.grid.cell_size(), color).resolution(12);
    }
}

fn colour_of(faction: usize) -> Color {
    // The golden angle keeps neighbouring factions apart.
    Color::hsl((20.0 + 137.5 * faction as f32) % 360.0, 0.8, 0.6)
}

/// The lines between rock and the rest, as they were at a revision.
#[derive(Default)]
struct Cliffs(Option<Revision>, Vec<[Vec2; 2]>);

fn map(
    mut gizmos: Gizmos<HordeGizmos>,
    plane: Res<GroundPlane>,
    horde: Res<HordeWorld>,
    mut cliffs: Local<Cliffs>,
) {
    let (shown, grid) = (gizmos.config_ext.clone(), horde.grid());
    if !gizmos.config.enabled {
        return;
    }
    let mut pen = Pen { gizmos: &mut gizmos, grid, plane: *plane };
    if shown.map {
        if cliffs.0 != Some(grid.revision()) || horde.is_added() {
            *cliffs = Cliffs(Some(grid.revision()), cliffs_of(grid));
        }
        cliffs.1.iter().for_each(|&[from, to]| pen.line(from, to, ROCK));
        for standing in horde.planner().structures() {
            pen.outline(standing.bounds, -0.05, standing.core_of.map_or(STRUCTURE, |_| CORE));
        }
        grid.links().for_each(|(_, link)| pen.line(link.from.centre(), link.to.centre(), LINK));
    }
    if shown.fronts {
        horde.fronts().iter().for_each(|front| pen.outline(front.bounds, 0.1, UNDER_ATTACK));
    }
    if shown.slots {
        for slot in horde.slots() {
            let color = if slot.is_taken { UNDER_ATTACK } else { FIELD };
            pen.disc(grid.to_cells(slot.position), 0.1, color);
        }
    }
}

fn cliffs_of(grid: &Grid) -> Vec<[Vec2; 2]> {
    let is_rock = |cell: Cell| grid.occupant(cell) == Occupant::Rock;
    let mut lines = Vec::new();
    for cell in grid.bounds().grown(1).cells() {
        let corner = Vec2::from(cell.centre()) - 0.5;
        for (neighbour, along) in [(cell.offset(-1, 0), Vec2::Y), (cell.offset(0, -1), Vec2::X)] {
            if is_rock(cell) != is_rock(neighbour) {
                lines.push([corner, corner + along]);
            }
        }
    }
    lines
}

fn units(
    mut gizmos: Gizmos<HordeGizmos>,
    plane: Res<GroundPlane>,
    horde: Res<HordeWorld>,
    units: Query<(&UnitState, &Transform)>,
) {
    if !(gizmos.config.enabled && gizmos.config_ext.units) {
        return;
    }
    let grid = horde.grid();
    let mut pen = Pen { gizmos: &mut gizmos, grid, plane: *plane };
    for (state, transform) in &units {
        let kind = horde.unit(state.id()).and_then(|it| horde.profile(it.profile()));
        let Some((profile, _)) = kind else { continue };
        let point = Vec2::from(grid.to_cells(plane.flatten(transform.translation)));
        let (radius, color) =
            (profile.radius / grid.cell_size(), colour_of(profile.faction.index()));
        pen.disc(point, radius, color);
        pen.line(point, point + state.facing() * radius, color);
    }
    for quarry in horde.planner().quarries() {
        pen.disc(quarry.point, quarry.radius, colour_of(quarry.faction.index()));
    }
}

fn plans(
    mut gizmos: Gizmos<HordeGizmos>,
    plane: Res<GroundPlane>,
    horde: Res<HordeWorld>,
    watched: Query<&UnitState, With<ShowPlan>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let mut pen = Pen { gizmos: &mut gizmos, grid: horde.grid(), plane: *plane };
    for unit in watched.iter().filter_map(|it| horde.unit(it.id())) {
        let Some(plan) = unit.plan() else {
            let gates = unit.route().iter().map(|gate| gate.centre());
            pen.path([unit.point()].into_iter().chain(gates), PLAN);
            continue;
        };
        pen.path(plan.cells.iter().map(|cell| cell.centre()), PLAN);
        for leg in plan.legs.iter().filter(|leg| matches!(leg.action, Action::Break { .. })) {
            pen.disc(leg.cell.centre(), 0.3, UNDER_ATTACK);
        }
    }
}

/// A profile's arrows, and the horde's time when they were asked for.
#[derive(Default)]
struct Field(Option<(ProfileId, f64)>, Vec<Arrow>);

fn field(
    mut gizmos: Gizmos<HordeGizmos>,
    plane: Res<GroundPlane>,
    horde: Res<HordeWorld>,
    mut known: Local<Field>,
) {
    let Some(profile) = gizmos.config_ext.field.filter(|_| gizmos.config.enabled) else { return };
    let (grid, now) = (horde.grid(), horde.time());
    if !known.0.is_some_and(|(it, at)| it == profile && (at..at + FIELD_SECONDS).contains(&now)) {
        let stride = grid.width().max(grid.height()).div_ceil(MOST_ARROWS_A_SIDE) as usize;
        let along = move |side: u32| (0..side as i32).step_by(stride);
        let cells =
            along(grid.height()).flat_map(|y| along(grid.width()).map(move |x| Cell::new(x, y)));
        *known = Field(Some((profile, now)), horde.arrows_at(profile, cells).collect());
    }
    let mut pen = Pen { gizmos: &mut gizmos, grid, plane: *plane };
    for arrow in &known.1 {
        let middle = Vec2::from(arrow.cell.centre());
        pen.line(middle, middle + Vec2::from(arrow.heading) * 0.45, FIELD);
    }
}
