//! Making a new layout: selection, crossover and mutation.

use breachwork_nav::{Cell, Direction};
use fastrand::Rng;

use super::{Layout, Site, Tried};

/// A parent is the best of this many, drawn by chance.
const TOURNAMENT: usize = 3;

const CROSSOVER_CHANCE: f32 = 0.3;

/// The chance of each further mutation. Closing a gap or adding a layer often takes several.
const AGAIN_CHANCE: f32 = 0.4;

/// The chance that a mutation moves a whole line of pieces. A wall with a gap left in it is worth
/// almost nothing, so single moves seldom lead to a new one.
const BARRICADE_CHANCE: f32 = 0.4;

/// Pieces anywhere, each cell as likely as the next.
pub(super) fn scattered(site: &Site, dice: &mut Rng) -> Layout {
    let mut layout = Layout::new();
    while layout.len() < site.pieces {
        layout.extend(any(&site.cells, dice));
    }
    layout
}

/// A child of two layouts from `ranked`, which has the best first.
pub(super) fn child(site: &Site, ranked: &[Tried], dice: &mut Rng) -> Layout {
    let [mother, father] = [(); 2].map(|()| {
        let places = (0..TOURNAMENT).map(|_| dice.u32(..ranked.len() as u32));
        &ranked[places.min().unwrap_or(0) as usize]
    });
    let mut layout = match dice.f32() < CROSSOVER_CHANCE {
        true => crossed(&mother.layout, &father.layout, dice),
        false => mother.layout.clone(),
    };
    loop {
        match dice.f32() < BARRICADE_CHANCE {
            true => barricade(site, &mut layout, &mother.way, dice),
            false => mutate(site, &mut layout, &mother.way, dice),
        }
        if dice.f32() >= AGAIN_CHANCE {
            return layout;
        }
    }
}

/// One parent's pieces round some spot and the other's elsewhere, so that walls survive whole.
fn crossed(mother: &Layout, father: &Layout, dice: &mut Rng) -> Layout {
    let mut near: Vec<Cell> = mother.iter().copied().collect();
    let Some(spot) = any(&near, dice) else { return Layout::new() };
    let distance = |cell: &Cell| (cell.x - spot.x).pow(2) + (cell.y - spot.y).pow(2);
    near.sort_by_key(distance);
    let mut layout: Layout =
        near[..dice.u32(1..=near.len() as u32) as usize].iter().copied().collect();
    let mut far: Vec<Cell> = father.difference(&layout).copied().collect();
    far.sort_by_key(distance);
    layout.extend(far.into_iter().rev().take(mother.len() - layout.len()));
    layout
}

/// Moves one piece: onto the attackers' way, beside another piece, by one step, or anywhere.
fn mutate(site: &Site, layout: &mut Layout, way: &[Cell], dice: &mut Rng) {
    const TRIES: usize = 8;
    let pieces: Vec<Cell> = layout.iter().copied().collect();
    for _ in 0..TRIES {
        let (from, step) = (loose_piece(layout, dice), Direction::ALL[usize::from(dice.u8(..8))]);
        let to = match dice.u8(..10) {
            0..4 => any(way, dice),
            4..7 => any(&pieces, dice).map(|piece| piece.step(step)),
            7..9 => from.map(|piece| piece.step(step)),
            _ => any(&site.cells, dice),
        };
        if let Some((from, to)) = from.zip(to)
            && site.cells.binary_search(&to).is_ok()
            && layout.insert(to)
        {
            layout.remove(&from);
            return;
        }
    }
}

/// Walls off a row or a column across the attackers' way, as far as the floor goes.
fn barricade(site: &Site, layout: &mut Layout, way: &[Cell], dice: &mut Rng) {
    let is_free = |cell: &Cell| site.cells.binary_search(cell).is_ok() && !layout.contains(cell);
    let lines = (0..TOURNAMENT).filter_map(|_| {
        let (start, (dx, dy)) = (any(way, dice)?, if dice.bool() { (1, 0) } else { (0, 1) });
        let ray =
            |sign: i32| (0..).map(move |count| start.offset(dx * sign * count, dy * sign * count));
        let line: Layout = ray(1).take_while(is_free).chain(ray(-1).take_while(is_free)).collect();
        (1..=layout.len()).contains(&line.len()).then_some(line)
    });
    let Some(line) = lines.min_by_key(Layout::len) else { return };
    for _ in &line {
        loose_piece(layout, dice).map(|piece| layout.remove(&piece));
    }
    layout.extend(line);
}

/// The piece with fewer neighbours of two, since one that stands alone is seldom missed.
fn loose_piece(layout: &Layout, dice: &mut Rng) -> Option<Cell> {
    let mut draw = || layout.iter().nth(dice.u32(..layout.len().max(1) as u32) as usize).copied();
    let neighbours =
        |cell: &Cell| Direction::ALL.iter().filter(|&&it| layout.contains(&cell.step(it))).count();
    [draw()?, draw()?].into_iter().min_by_key(neighbours)
}

/// Draws 32 bits, so that a seed gives the same on every target.
fn any(cells: &[Cell], dice: &mut Rng) -> Option<Cell> {
    (!cells.is_empty()).then(|| cells[dice.u32(..cells.len() as u32) as usize])
}
