//! A player's hands: the only way in which a bot changes the siege.

use std::borrow::Cow;
use std::collections::BTreeMap;

use breachwork_agents::{
    Cell, Grid, Order, Scratch, Standing, Structure, StructureId, Unit, UnitId,
};
use breachwork_nav::Occupant;

use super::limits::is_piece;
use super::{Limits, usual_piece};
use crate::scenario::{Kind, Role, Scenario};
use crate::siege::{Siege, is_guard};
use crate::{Error, Result};

/// A field over this many cells takes about as long as one unit takes for one tick.
const CELLS_PER_UNIT_TICK: u64 = 2;

/// A siege, and what the defender may still do to it. A move that breaks a limit does nothing, and
/// returns false.
#[derive(Debug)]
pub struct Player<'a> {
    siege: Siege<'a>,
    limits: &'a Limits,
    spare_kind: Kind,
    spares: u32,
    /// The pieces that have been lifted, each with the health that it had.
    hand: Vec<(Kind, f32)>,
    /// The cells of the unbreakable blocks that stand. Each takes up a spare piece.
    blocks: Vec<Cell>,
    next_move_tick: u64,
    repaired_at: Option<u64>,
    moves: u32,
    /// Every cell that has held a piece, and how often this player has built on it.
    sites: BTreeMap<Cell, u32>,
    /// Where it last turned its repair, or sent its guards.
    attended: Option<Cell>,
    work: u64,
}

impl<'a> Player<'a> {
    /// Starts a siege, with the level's usual piece on each of `walls`.
    pub fn new(scenario: &'a Scenario, limits: &'a Limits, walls: &[Cell]) -> Result<Self> {
        let (mut siege, spare_kind) = (Siege::new(scenario)?, usual_piece(&scenario.level));
        walls.iter().try_for_each(|&cell| siege.build(spare_kind, cell).map(drop))?;
        let mut player = Self {
            siege,
            limits,
            spare_kind,
            spares: limits.pieces,
            hand: Vec::new(),
            blocks: Vec::new(),
            next_move_tick: 0,
            repaired_at: None,
            moves: 0,
            sites: BTreeMap::new(),
            attended: None,
            work: 0,
        };
        player.sites = player.pieces().map(|cell| (cell, 0)).collect();
        Ok(player)
    }

    /// The siege, to look at.
    pub fn siege(&self) -> &Siege<'a> {
        &self.siege
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> Result<()> {
        self.siege.tick()
    }

    /// The cells of the pieces that could be picked up.
    pub fn pieces(&self) -> impl Iterator<Item = Cell> {
        let standing = self.siege.horde().planner().structures();
        standing.filter(|it| self.is_movable(it)).map(|it| it.bounds.min)
    }

    /// Whether the last move is long enough ago.
    pub fn is_ready(&self) -> bool {
        self.siege.ticks() >= self.next_move_tick
    }

    /// Whether a piece may stand here: on open floor, on no unit, and clear of the attackers.
    pub fn may_build(&self, cell: Cell) -> bool {
        let level = &self.siege.scenario.level;
        let is_in_the_way = |unit: Unit| {
            let stats = &self.siege.profile(unit.profile()).stats;
            let clearance = if is_guard(unit) { 0.0 } else { self.limits.clearance };
            !stats.flying && cells_between(unit, cell) <= stats.radius / level.cell_size + clearance
        };
        self.grid().occupant(cell) == Occupant::Open
            && level.entry(cell).role != Role::Hidden
            && level.kind(cell) != Kind::SPAWN
            && !self.siege.horde().units().any(is_in_the_way)
    }

    /// Moves a piece, with its damage.
    pub fn shift(&mut self, from: Cell, to: Cell) -> Result<bool> {
        let lifted = self.may_build(to) && self.lift(from)?;
        if let Some((kind, health)) = self.hand.pop_if(|_| lifted) {
            self.put(kind, Some(health), to)?;
        }
        Ok(lifted)
    }

    /// Takes a piece into the hand.
    pub fn lift(&mut self, from: Cell) -> Result<bool> {
        let standing = self.siege.horde().planner().structure_at(self.grid(), from);
        let Some(&piece) = standing.filter(|it| self.is_ready() && self.is_movable(it)) else {
            return Ok(false);
        };
        self.hand.extend(self.siege.remove(from)?.map(|kind| (kind, piece.health)));
        self.sites.entry(from).or_default();
        self.count_move();
        Ok(true)
    }

    /// Puts down the piece that was lifted last.
    pub fn put_back(&mut self, to: Cell) -> Result<bool> {
        let allowed = self.is_ready() && self.may_build(to);
        let Some((kind, health)) = self.hand.pop_if(|_| allowed) else { return Ok(false) };
        self.put(kind, Some(health), to)?;
        self.count_move();
        Ok(true)
    }

    /// Builds one of the spare pieces.
    pub fn spend(&mut self, to: Cell) -> Result<bool> {
        let allowed = self.spares > 0 && self.is_ready() && self.may_build(to);
        if allowed {
            self.spares -= 1;
            self.put(self.spare_kind, None, to)?;
            self.count_move();
        }
        Ok(allowed)
    }

    /// Puts an unbreakable block down, taking it from where one stands or else from the spares. It
    /// stays in the hand if it would leave the attackers no way at all.
    pub fn plug(&mut self, from: Option<Cell>, to: Cell) -> Result<bool> {
        let is_allowed = self.is_ready() && self.may_build(to);
        let has_one = match from {
            Some(from) => is_allowed && self.unplug(from)?,
            None => is_allowed && self.has_a_block(),
        };
        if !has_one || !self.leaves_a_way(to)? {
            return Ok(false);
        }
        self.siege.build_with_health(self.spare_kind, f32::INFINITY, to)?;
        self.spares -= 1;
        self.blocks.push(to);
        *self.sites.entry(to).or_default() += 1;
        if from.is_none() {
            self.count_move();
        }
        Ok(true)
    }

    /// Takes one of its unbreakable blocks back.
    pub fn unplug(&mut self, from: Cell) -> Result<bool> {
        let allowed = self.is_ready() && self.blocks.contains(&from);
        if allowed {
            self.siege.remove(from)?;
            self.blocks.retain(|&cell| cell != from);
            self.spares += 1;
            self.count_move();
        }
        Ok(allowed)
    }

    /// Sends those of these guards that are alive to a cell, and takes them off their posts.
    pub(super) fn send(&mut self, guards: &[UnitId], to: Cell) -> Result<bool> {
        if !self.is_ready() {
            return Ok(false);
        }
        let order = Order::Move(self.grid().to_world(to.centre()));
        guards.iter().try_for_each(|&guard| self.siege.command_guard(guard, order))?;
        self.attended = Some(to);
        self.count_move();
        Ok(true)
    }

    /// Makes the move of turning its repair on a structure, if that still stands.
    pub(super) fn turn_to(&mut self, id: StructureId) -> bool {
        let standing = self.siege.horde().planner().structure(id).filter(|_| self.is_ready());
        let Some(cell) = standing.map(|it| it.bounds.min) else { return false };
        self.attended = Some(cell);
        self.count_move();
        true
    }

    /// Before the first tick, builds spare pieces on those of these cells that it may, while they last.
    pub(super) fn spend_beforehand(&mut self, cells: &[Cell]) -> Result<()> {
        for &cell in cells {
            if self.siege.ticks() == 0 && self.spares > 0 && self.may_build(cell) {
                self.spares -= 1;
                self.siege.build(self.spare_kind, cell)?;
                self.sites.entry(cell).or_default();
            }
        }
        Ok(())
    }

    /// Before the first tick, takes a piece out of the wall and keeps it as a spare.
    pub(super) fn lift_beforehand(&mut self, cell: Cell) -> Result<()> {
        if self.siege.ticks() == 0 && self.is_site(cell) && self.siege.remove(cell)?.is_some() {
            self.spares = self.spares.saturating_add(1);
        }
        Ok(())
    }

    /// Before the first tick, leaves a structure unfinished, with no more than this health.
    pub(super) fn weaken_beforehand(&mut self, id: StructureId, health: f32) -> Result<()> {
        if self.siege.ticks() == 0 && health < self.siege.horde().health(id)? {
            self.siege.stage.horde.set_health(id, health)?;
        }
        Ok(())
    }

    /// Gives this tick's repair to a structure, up to `whole`, and returns its health.
    pub(super) fn repair(&mut self, id: StructureId, whole: f32) -> Result<f32> {
        let mut health = self.siege.horde().health(id)?;
        if self.repaired_at.replace(self.siege.ticks()) != Some(self.siege.ticks()) {
            health = whole.min(health + self.limits.repair_per_second * self.siege.dt());
            self.siege.stage.horde.set_health(id, health)?;
        }
        Ok(health)
    }

    pub(super) fn grid(&self) -> &Grid {
        self.siege.horde().grid()
    }

    pub(super) fn limits(&self) -> &Limits {
        self.limits
    }

    pub(super) fn spares(&self) -> u32 {
        self.spares
    }

    pub(super) fn spare_kind(&self) -> Kind {
        self.spare_kind
    }

    pub(super) fn blocks(&self) -> &[Cell] {
        &self.blocks
    }

    /// Whether it may put down another unbreakable block without taking one up.
    pub(super) fn has_a_block(&self) -> bool {
        self.spares > 0 && self.blocks.len() < self.limits.blocks as usize
    }

    pub(super) fn seconds_to_ready(&self) -> f32 {
        self.next_move_tick.saturating_sub(self.siege.ticks()) as f32 * self.siege.dt()
    }

    pub(super) fn has_lifted(&self) -> bool {
        !self.hand.is_empty()
    }

    /// Whether a piece has ever stood here.
    pub(super) fn is_site(&self, cell: Cell) -> bool {
        self.sites.contains_key(&cell)
    }

    /// The cells where a piece once stood, and none does now.
    pub(super) fn holes(&self) -> impl Iterator<Item = Cell> {
        self.sites.keys().copied().filter(|&cell| self.grid().occupant(cell) == Occupant::Open)
    }

    pub(super) fn moves(&self) -> u32 {
        self.moves
    }

    pub(super) fn busiest_cell(&self) -> Option<Cell> {
        let built = self.sites.iter().rev().filter(|&(_, &count)| count > 0);
        built.max_by_key(|&(_, count)| count).map(|(&cell, _)| cell).or(self.attended)
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Counts work, in unit-ticks, so that a game on any level ends.
    pub(super) fn charge(&mut self, work: u64) {
        self.work += work;
    }

    /// Counts the work of so many fields over the whole map.
    pub(super) fn charge_fields(&mut self, fields: usize) {
        self.work += fields as u64 * self.area() / CELLS_PER_UNIT_TICK;
    }

    /// How many moves a bot can afford to think through before it makes one: fewer on a large map.
    pub(super) fn breadth(&self) -> usize {
        const CELLS_A_MOVE: u64 = 1 << 18;
        (CELLS_A_MOVE / self.area()).clamp(3, 32) as usize
    }

    fn area(&self) -> u64 {
        u64::from(self.grid().width()) * u64::from(self.grid().height())
    }

    /// Whether the foremost attacker, or else the first wave, would still have a way in. One
    /// through a hidden cell is none, though the AI thinks so.
    fn leaves_a_way(&mut self, block: Cell) -> Result<bool> {
        let first = self.siege.stage.first_question(self.siege.scenario);
        let question = self.threat().map_or(first, |threat| threat.question);
        self.charge_fields(2);
        let mut grid = Cow::Borrowed(self.grid());
        for cell in self.siege.scenario.level.hidden() {
            if grid.occupant(cell) == Occupant::Open {
                grid.to_mut().set_rock(cell, true)?;
            }
        }
        let (planner, block) =
            (self.siege.horde().planner(), Structure::new([block], f32::INFINITY));
        let preview = planner.preview(&grid, &question, &block, &mut Scratch::default());
        Ok(preview.map_err(Error::new)?.after.is_some())
    }

    fn is_movable(&self, standing: &Standing) -> bool {
        standing.bounds.min == standing.bounds.max
            && standing.health.is_finite()
            && is_piece(&self.siege.scenario.level, Kind(standing.tag as u8))
    }

    fn put(&mut self, kind: Kind, health: Option<f32>, to: Cell) -> Result<()> {
        if let Some((id, health)) = self.siege.build(kind, to)?.zip(health) {
            self.siege.stage.horde.set_health(id, health)?;
        }
        *self.sites.entry(to).or_default() += 1;
        Ok(())
    }

    fn count_move(&mut self) {
        let ticks = self.siege.scenario.tick_rate as f32 / self.limits.moves_per_second;
        self.next_move_tick = self.siege.ticks() + ticks.ceil() as u64;
        self.moves += 1;
    }
}

/// From a unit's centre to the nearest point of a cell.
pub(super) fn cells_between(unit: Unit, cell: Cell) -> f32 {
    let ([x, y], [near_x, near_y]) = (unit.point(), cell.nearest_point(unit.point()));
    ((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y)).sqrt()
}
