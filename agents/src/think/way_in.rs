//! How a unit would get at an enemy that is out of its reach: on foot, or by a short breach.

use breachwork_planner::{Breach, Fire, StructureId};
use breachwork_tactics::Body;
use glam::Vec2;

use crate::contract::choice::Choice;
use crate::contract::counters::Tally;
use crate::contract::order::Target;
use crate::units::threats::Threats;
use crate::world::World;
use crate::world::breeds::Breed;

/// Friends within this many cells are under the same fire, and are counted on to break in too.
const HELPING_CELLS: f32 = 3.0;

/// It does not break in to an enemy that would then take more than this many leashes to kill.
const LONGEST_KILL_LEASHES: f32 = 4.0;

/// One unit, and what it has in mind.
#[derive(Clone, Copy)]
pub(super) struct Seeker<'a> {
    pub(super) world: &'a World,
    pub(super) breed: &'a Breed,
    pub(super) body: &'a Body,
    pub(super) threats: &'a Threats,
}

impl Seeker<'_> {
    /// Whether it might walk into reach within its leash. Only a route can tell for sure, and the
    /// executor reports if that turns out too long.
    pub(super) fn can_walk_to(self, target: Target, tally: &mut Tally) -> bool {
        !self.threats.ignores(target, self.world.clock) && self.has_way_to(target, tally)
    }

    fn has_way_to(self, target: Target, tally: &mut Tally) -> bool {
        let Self { world, breed, body, .. } = self;
        let (attacker, from) = (&breed.attacker, Vec2::from(body.position));
        let Some(end) = world.approach(attacker, from, target, tally) else { return false };
        // One who shoots over walls need not get to where its target stands.
        let lobs = !attacker.is_melee() && attacker.profile().fire == Fire::Indirect;
        self.is_within_leash(end)
            && (body.flying
                || lobs
                || world.reach.connects(&world.grid, attacker, body.position, end.into()))
    }

    fn is_within_leash(self, end: Vec2) -> bool {
        let from = Vec2::from(self.body.position);
        let is_within =
            |cells: f32| cells - self.breed.attacker.reach() <= self.breed.leash_cells(self.body);
        is_within(end.distance(from))
            || self.world.grid.has_links()
                && is_within(self.world.cells_by_link(self.breed, from, end))
    }

    /// The choice with what it takes to get there, if there is a way. It breaks in only to an enemy
    /// that has it under fire, and then only where it has no walk within its leash.
    pub(super) fn way_to(
        self,
        choice: Choice,
        point: Vec2,
        may_break: bool,
        tally: &mut Tally,
    ) -> Option<Choice> {
        let last = self.threats.choice.filter(|it| it.target == choice.target);
        let begun = last.and_then(|it| it.through);
        if begun.is_none() && self.can_walk_to(choice.target, tally) {
            return Some(choice);
        }
        if !(may_break && (choice.is_pressing || begun.is_some()) && self.is_within_leash(point)) {
            return None;
        }
        let breach = self.breach_to(point)?;
        let Some(first) = breach.first.filter(|&id| choice.target != id.into()) else {
            return (begun.is_some() && self.has_way_to(choice.target, tally)).then_some(choice);
        };
        // The line shifts as the unit walks, and must not take it from one piece to the next.
        let piece = begun.filter(|&id| self.world.has(id.into())).unwrap_or(first);
        let (hands, leash) = (self.hands(), self.breed.behaviour.leash_seconds);
        let is_short = breach.seconds <= leash * hands
            && choice.seconds.is_finite()
            && choice.seconds <= LONGEST_KILL_LEASHES * leash * hands;
        (is_short && self.can_get_at(piece, tally)).then_some(Choice {
            seconds: choice.seconds + breach.seconds,
            through: Some(piece),
            ..choice
        })
    }

    /// What stands on the line to the enemy or, for a body too wide for that gap, along its flanks.
    fn breach_to(self, to: Vec2) -> Option<Breach> {
        let (World { grid, planner, .. }, attacker) = (self.world, &self.breed.attacker);
        let from = Vec2::from(self.body.position);
        let mut breach = planner.breach_between(grid, attacker, from, to)?;
        if attacker.is_melee() && attacker.mover().width() > 1 {
            let side = (to - from).normalize_or_zero().perp() * self.body.radius;
            let short = to.move_towards(from, self.body.radius);
            let flanks = [side, -side].map(|it| (from + it * 0.9, short + it * 0.9));
            for (from, to) in flanks {
                let Some(flank) = planner.breach_between(grid, attacker, from, to) else {
                    continue;
                };
                if flank.first != breach.first {
                    breach.seconds += flank.seconds;
                    breach.first = breach.first.or(flank.first);
                }
            }
        }
        Some(breach)
    }

    fn can_get_at(self, piece: StructureId, tally: &mut Tally) -> bool {
        let aim = self.world.aim(&self.breed.attacker, self.body.position, piece.into(), 0.0);
        aim.is_some() || self.can_walk_to(piece.into(), tally)
    }

    /// How many would break in together, itself included.
    fn hands(self) -> f32 {
        if !self.world.config.planner.teamwork.crews {
            return 1.0;
        }
        let (faction, point) = (self.breed.faction(), self.body.position);
        self.world.lookout.few_friends(faction, point, HELPING_CELLS).max(1) as f32
    }

    /// The centre of a structure's nearest cell.
    pub(super) fn nearest_cell(self, id: StructureId) -> Option<Vec2> {
        let from = Vec2::from(self.body.position);
        let cells = self.world.grid.obstacle(id.obstacle())?.cells().iter();
        let centres = cells.map(|cell| Vec2::from(cell.centre()));
        centres.min_by_key(|it| it.distance_squared(from).to_bits())
    }
}
