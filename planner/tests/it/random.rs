//! Small random bases, and the units that attack them.

use breachwork_nav::{Bounds, Cell, Grid, Ground, Link, LinkKind, Locomotion, LocomotionId};
use breachwork_planner::{
    Faction, Fire, Kind, Material, Planner, PlannerConfig, Profile, Structure,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::siege::grunt;

const WIDTH: i32 = 11;
const HEIGHT: i32 = 8;
const IRON: Material = Material::new(2).unwrap();
const TOWER: Kind = Kind::new(1).unwrap();
const WATER: Ground = Ground::new(1).unwrap();
pub(crate) const LADDER: LinkKind = LinkKind::new(1).unwrap();

/// What water is to a swimmer.
pub(crate) const SWIMMING: f32 = 0.75;

/// Gives a grid its first locomotion of its own: one that swims, and climbs no ladder.
fn add_swimming(grid: &mut Grid) -> LocomotionId {
    let swims = Locomotion::default().with_terrain(WATER, SWIMMING);
    grid.add_locomotion(swims.with_links([LinkKind::default()])).unwrap()
}

/// The same profile, or one that swims.
pub(crate) fn on_any_ground(
    profile: impl Strategy<Value = Profile>,
) -> impl Strategy<Value = Profile> {
    let swims = add_swimming(&mut Grid::new(1, 1).unwrap());
    (profile, select(vec![LocomotionId::default(), swims]))
        .prop_map(|(it, id)| it.with_locomotion(id))
}

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A rectangular structure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) bounds: Bounds,
    pub(crate) health: f32,
    pub(crate) material: Material,
    pub(crate) door_for: Option<Faction>,
    is_tower: bool,
}

impl Piece {
    pub(crate) fn wall(bounds: Bounds, health: f32) -> Self {
        Self { bounds, health, material: Material::default(), door_for: None, is_tower: false }
    }

    pub(crate) fn structure(&self) -> Structure {
        let wall = Structure::new(self.bounds.cells(), self.health).with_material(self.material);
        let wall = if self.is_tower { wall.with_kind(TOWER).with_tower(2.0, 5.0) } else { wall };
        self.door_for.into_iter().fold(wall, Structure::with_door_for)
    }
}

/// No two of its rocks, pieces and core overlap.
#[derive(Clone, Debug)]
pub(crate) struct Base {
    pub(crate) core: Bounds,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) rocks: Vec<Cell>,
    pub(crate) terrain: Vec<(Cell, f32)>,
    /// It lies over any terrain.
    pub(crate) water: Vec<Cell>,
    pub(crate) links: Vec<Link>,
}

impl Base {
    pub(crate) const MAP: Bounds =
        Bounds { min: Cell::new(0, 0), max: Cell::new(WIDTH - 1, HEIGHT - 1) };

    pub(crate) fn build(&self, config: PlannerConfig) -> (Grid, Planner) {
        let mut grid = Grid::new(WIDTH as u32, HEIGHT as u32).unwrap();
        let mut planner = Planner::new(&grid, config).unwrap();
        self.rocks.iter().for_each(|&cell| grid.set_rock(cell, true).unwrap());
        self.terrain.iter().for_each(|&(cell, terrain)| grid.set_terrain(cell, terrain).unwrap());
        if !self.water.is_empty() {
            add_swimming(&mut grid);
        }
        self.water.iter().for_each(|&cell| grid.set_ground(cell, WATER, f32::INFINITY).unwrap());
        self.links.iter().for_each(|&link| _ = grid.add_link(link).unwrap());
        planner.add_core(&mut grid, self.core.cells(), Faction::DEFENDERS).unwrap();
        for piece in &self.pieces {
            planner.add_structure(&mut grid, piece.structure()).unwrap();
        }
        (grid, planner)
    }
}

pub(crate) fn cell() -> impl Strategy<Value = Cell> {
    [0..WIDTH, 0..HEIGHT].prop_map(Cell::from)
}

fn rectangle(sizes: &'static [[i32; 2]]) -> impl Strategy<Value = Bounds> {
    (cell(), select(sizes))
        .prop_map(|(at, [x, y])| Bounds::new(at, at.offset(x - 1, y - 1)).intersection(Base::MAP))
}

pub(crate) fn piece() -> impl Strategy<Value = Piece> {
    let bounds =
        rectangle(&[[1, 1], [1, 1], [1, 3], [1, 6], [1, 8], [2, 2], [3, 1], [6, 1], [2, 3]]);
    let health = prop_oneof![6 => 1.0..30f32, 2 => 30.0..300f32, 1 => Just(f32::INFINITY)];
    let door_for =
        select(&[None, None, None, Some(Faction::ATTACKERS), Some(Faction::DEFENDERS)][..]);
    let material = select(&[Material::STONE, Material::STONE, IRON][..]);
    (bounds, health, material, door_for, prop::bool::weighted(0.15)).prop_map(
        |(bounds, health, material, door_for, is_tower)| Piece {
            bounds,
            health,
            material,
            door_for,
            is_tower,
        },
    )
}

pub(crate) fn terrain() -> impl Strategy<Value = f32> {
    select(&[0.5, 1.5, 2.0, 4.0][..])
}

pub(crate) fn base() -> impl Strategy<Value = Base> {
    let terrain = prop_oneof![Just(Vec::new()), vec((cell(), terrain()), 0..30)];
    let parts = (rectangle(&[[1, 1], [2, 2]]), vec(piece(), 4..16), vec(cell(), 0..6), terrain);
    parts.prop_map(|(core, wanted, mut rocks, terrain)| {
        let mut pieces: Vec<Piece> = Vec::new();
        let is_free = |pieces: &[Piece], area: Bounds| {
            !core.overlaps(area) && pieces.iter().all(|piece| !piece.bounds.overlaps(area))
        };
        for piece in wanted {
            if is_free(&pieces, piece.bounds) {
                pieces.push(piece);
            }
        }
        rocks.retain(|&rock| is_free(&pieces, rock.into()));
        Base { core, pieces, rocks, terrain, water: Vec::new(), links: Vec::new() }
    })
}

/// From instant to slower than any walk, and between neighbours too.
fn link() -> impl Strategy<Value = Link> {
    let step = (cell(), -1..=1, -1..=1).prop_map(|(at, x, y)| [at, at.offset(x, y)]);
    let ends = prop_oneof![4 => [cell(), cell()], 1 => step];
    let seconds = prop_oneof![Just(0.0), 0.0..1f32, 1.0..12f32];
    let kind = select(vec![LinkKind::default(), LADDER]);
    (ends, seconds, any::<bool>(), kind, 1..=3_u32).prop_map(
        |([from, to], seconds, one_way, kind, width)| {
            Link::new(from, to, seconds).with_one_way(one_way).with_kind(kind).with_width(width)
        },
    )
}

/// A base with water and links.
pub(crate) fn world() -> impl Strategy<Value = Base> {
    let pools = vec(rectangle(&[[1, 1], [1, 8], [2, 2], [5, 1]]), 1..4);
    (base(), pools, vec(link(), 1..10)).prop_map(|(base, pools, mut links)| {
        let is_end = |cell| Base::MAP.contains(cell) && !base.rocks.contains(&cell);
        links.retain(|link| link.from != link.to && is_end(link.from) && is_end(link.to));
        Base { water: pools.iter().flat_map(|pool| pool.cells()).collect(), links, ..base }
    })
}

/// One to three cells wide.
pub(crate) fn melee() -> impl Strategy<Value = Profile> {
    let (radius, iron) = (select(&[0.35, 0.9, 1.4][..]), select(&[0.0, 0.5, 1.0, 3.0][..]));
    (radius, 0.5..4f32, iron).prop_map(|(radius, speed, iron)| {
        grunt().with_radius(radius).with_speed(speed).with_damage_to(IRON, iron)
    })
}

pub(crate) fn any_attacker() -> impl Strategy<Value = Profile> {
    (melee(), 0..10).prop_map(|(profile, sort)| match sort {
        0..=2 => profile.with_range(3.0),
        3 => profile.with_range(2.0).with_fire(Fire::Indirect),
        4 => profile.with_flying(true),
        5 => profile.with_raid_on(TOWER),
        6 => profile.with_caution(0.2),
        _ => profile,
    })
}
