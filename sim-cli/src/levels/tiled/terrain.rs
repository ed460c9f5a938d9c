//! The terrains that a tileset marks on the corners and edges of its tiles.

use super::syntax::{Element, whole};

/// The ids of tiles, each with a terrain that has more than half of its marks in one set.
pub(super) fn of_tiles<'a>(tileset: &'a Element) -> Vec<(u32, &'a str)> {
    // Until Tiled 1.5 there was one set, counted from 0. Now 0 is no mark.
    let mut found = of_set(tileset, ["terrain", "tile", "id", "terrain"], 0);
    for set in tileset.all("wangset") {
        found.extend(of_set(set, ["wangcolor", "wangtile", "tileid", "wangid"], 1));
    }
    found
}

/// The words are the tags of a terrain and of a tile, and a tile's attributes for its id and its marks.
fn of_set<'a>(set: &'a Element, words: [&'static str; 4], first: usize) -> Vec<(u32, &'a str)> {
    let [terrain, tile, id, marks] = words;
    let names: Vec<&str> = set.all(terrain).map(|it| it.string("name")).collect();
    let chief = |tile: &Element| {
        let marks = tile.string(marks).split(',').take(8);
        let marks: Vec<usize> =
            marks.filter_map(|it| whole::<usize>(it)?.checked_sub(first)).collect();
        let is_most =
            |mark: &&usize| 2 * marks.iter().filter(|it| it == mark).count() > marks.len();
        let name = *names.get(*marks.iter().find(is_most)?)?;
        Some((whole(tile.string(id))?, name)).filter(|_| !name.trim().is_empty())
    };
    set.all(tile).filter_map(chief).collect()
}
