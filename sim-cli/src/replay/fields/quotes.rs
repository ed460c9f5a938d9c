//! A leaf's lists as bytes: the structures' prices, the squares where plans end, links and shut ways.

use breachwork_agents::{Cause, Cell, Setback, Standing};
use breachwork_planner::Prize;
use breachwork_planner::atlas::{Atlas, Face};

use super::shelf::Shelf;
use crate::replay::reel::Record;
use crate::siege::Siege;

/// The structures with indices this close share a chunk.
const BLOCK: usize = 16;

/// Room for a chunk is made at once, by this guess.
const USUAL_QUOTE_BYTES: usize = 48;

/// A list of chunks, each with the quotes of a block of structures.
pub(super) fn quotes(siege: &Siege, atlas: &Atlas, shelf: &mut Shelf) -> u32 {
    let mut blocks: Vec<Record> = Vec::new();
    for standing in siege.horde().planner().structures() {
        let place = standing.id.index() / BLOCK;
        blocks.resize_with(blocks.len().max(place + 1), || {
            Record(Vec::with_capacity(BLOCK * USUAL_QUOTE_BYTES))
        });
        let cells = siege.horde().grid().obstacle(standing.id.obstacle()).map(|it| it.cells());
        let first = cells.and_then(|it| it.first()).unwrap_or(&standing.bounds.min);
        blocks[place].quote(atlas, standing, *first);
    }
    let chunks: Vec<u32> = blocks.iter().map(|block| shelf.put(block)).collect();
    shelf.list(&chunks)
}

pub(super) fn ends(atlas: &Atlas) -> Record {
    let mut chunk = Record::default();
    for end in atlas.ends() {
        chunk.cell(end.square);
        chunk.count(if let Prize::Structure(id) = end.prize { id.index() + 1 } else { 0 });
        [end.cost, end.handicap, end.toll].into_iter().for_each(|cost| chunk.number(cost.into()));
        chunk.blows(end.square, &end.blockers);
    }
    chunk
}

pub(super) fn links(atlas: &Atlas) -> Record {
    let mut chunk = Record::default();
    for (crossing, cost, toll, is_taken) in atlas.links() {
        chunk.cell(crossing.from);
        chunk.cell(crossing.to);
        chunk.thousandths(crossing.seconds);
        [cost, toll, is_taken.into()].into_iter().for_each(|it| chunk.number(it.into()));
    }
    chunk
}

pub(super) fn shut_ways(atlas: &Atlas) -> Record {
    let mut chunk = Record::default();
    atlas.shut_ways().for_each(|way| chunk.setback(&way));
    chunk
}

impl Record {
    /// Where each of some structures is struck, from a square, and on which face.
    pub(super) fn blows(&mut self, square: Cell, blows: &[(Cell, usize)]) {
        self.count(blows.len());
        for &(cell, face) in blows {
            self.signed((cell.x - square.x).into());
            self.signed((cell.y - square.y).into());
            self.count(face);
        }
    }

    fn quote(&mut self, atlas: &Atlas, standing: &Standing, first: Cell) {
        let quote = atlas.quote(standing);
        self.count(standing.id.index() + 1);
        self.cell(first);
        self.thousandths(standing.health);
        for costs in [quote.weights, quote.stays] {
            self.by_face(Some(costs), |record, cost| record.number(cost.into()));
        }
        for faces in [quote.faces, quote.own_faces] {
            self.by_face(faces, |record, Face { seconds, crew, capacity }| {
                record.thousandths(seconds);
                record.number(crew.into());
                record.number(capacity.into());
            });
        }
        self.thousandths(quote.wait_seconds.unwrap_or(f32::INFINITY));
        self.thousandths(quote.repair_seconds);
        self.number(quote.is_given_up.into());
        self.count(quote.setbacks.len());
        quote.setbacks.iter().for_each(|setback| self.setback(setback));
    }

    /// None, or one for all four faces, or four.
    fn by_face<T: Copy + PartialEq>(
        &mut self,
        faces: Option<[T; 4]>,
        write: impl Fn(&mut Self, T),
    ) {
        let count = faces.map_or(0, |faces| if faces == [faces[0]; 4] { 1 } else { 4 });
        self.count(count);
        faces.into_iter().flatten().take(count).for_each(|face| write(self, face));
    }

    /// Its words follow the place's name, which the page gives as it does everywhere else.
    fn setback(&mut self, setback: &Setback) {
        let (words, place) = (setback.to_string(), format!("{} ", setback.place.min));
        self.bytes(words.split_once(&place).map_or(&*words, |it| it.1).as_bytes());
        self.cell(setback.place.min);
        self.cell(setback.place.max);
        self.signed((setback.seconds * 1000.0) as i32 as i64);
        let is_local = !matches!(setback.cause, Cause::Neighbours | Cause::Juggled | Cause::Eluded);
        self.bytes(if is_local { String::new() } else { setback.cause.to_string() }.as_bytes());
    }
}
