//! The colours of pictures: Okabe and Ito's hues, which the colour-blind can tell apart.

use breachwork_agents::Order;

use crate::scenario::{Entry, Kind, Legend, Role};

pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [255, 255, 255];
pub(super) const INK: Colour = [29, 35, 43];
pub(super) const FLOOR: Colour = [236, 231, 219];
pub(super) const ROCK: Colour = [195, 188, 172];
pub(super) const WALL: Colour = [74, 82, 94];
pub(super) const MUD: Colour = [168, 139, 84];
pub(super) const GREY: Colour = [125, 133, 144];
pub(super) const BLUE: Colour = [0, 114, 178];
pub(super) const SKY: Colour = [86, 180, 233];
pub(super) const ORANGE: Colour = [230, 159, 0];
pub(super) const VERMILION: Colour = [213, 94, 0];
pub(super) const GREEN: Colour = [0, 158, 115];
pub(super) const PURPLE: Colour = [184, 86, 141];

/// `from`, taken this share of the way to `to`.
pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2]
        .map(|it| (f32::from(from[it]) * (1.0 - share) + f32::from(to[it]) * share).round() as u8)
}

pub(super) fn of_order(order: Order) -> Colour {
    match order {
        Order::AttackMove(_) => BLUE,
        Order::BreakBlocker(_) => ORANGE,
        Order::Attack(_) => PURPLE,
        Order::Move(_) => SKY,
        _ => GREY,
    }
}

/// The colour of a symbol's ground. Each name has a hue, which is the stronger the slower it is.
pub(super) fn of_ground(entry: &Entry) -> Colour {
    const HUES: [Colour; 4] = [BLUE, GREEN, ORANGE, PURPLE];
    let slowness = 1.0 - 1.0 / entry.terrain.max(1.0);
    match entry.ground.index().checked_sub(1) {
        Some(named) => mix(FLOOR, HUES[named % HUES.len()], 0.15 + 0.2 * slowness),
        None if entry.terrain > 1.0 => mix(FLOOR, MUD, 0.6 * slowness),
        None => mix(FLOOR, PAPER, 1.0 - entry.terrain),
    }
}

/// The colour of each symbol. The stronger a wall, the darker it is.
pub(super) fn of_legend(legend: &Legend) -> Vec<Colour> {
    let walls = legend.entries().filter(|&(kind, _)| kind != Kind::CORE);
    let healths = walls.filter_map(|(kind, _)| Some(legend.build(kind)?.health));
    let strongest = healths.filter(|health| health.is_finite()).fold(0.0, f32::max);
    let colours = legend.entries().map(|(kind, entry)| match entry.role {
        Role::Floor if kind == Kind::SPAWN => mix(FLOOR, SKY, 0.4),
        Role::Floor => of_ground(entry),
        Role::Rock => ROCK,
        Role::Hidden => mix(FLOOR, PURPLE, 0.4),
        Role::Structure(_) if kind == Kind::CORE => GREEN,
        Role::Structure(build) => {
            let halvings = libm::log2f(strongest / build.health).max(0.0);
            mix(WALL, FLOOR, (0.13 * halvings).min(0.62))
        }
    });
    colours.collect()
}

/// At most 255 colours, among which every pixel of a picture has a near match.
pub(super) fn swatches(symbols: &[Colour]) -> Vec<Colour> {
    let hues = [BLUE, SKY, ORANGE, VERMILION, GREEN, PURPLE, GREY, WALL, INK, PAPER, ROCK, MUD];
    // One shade for each edge: more look little smoother, and compress far worse.
    let edges = hues.into_iter().map(|hue| mix(FLOOR, hue, 0.5));
    let damage = [0.3, 0.55, 0.8].map(|share| mix(GREY, VERMILION, share));
    hues.into_iter().chain(edges).chain(damage).chain(symbols.iter().copied()).take(255).collect()
}
