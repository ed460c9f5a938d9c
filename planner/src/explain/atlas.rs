//! A unit's field and its prices, as plain numbers. For the other breachwork crates alone.
//!
//! One [`Atlas`] serves every unit that reads the field, so a replay keeps it in place of each unit's
//! rivals. The rules of the siege stay here: what is left to its reader is to walk, and to add up.

use breachwork_fields::StepCost;
use breachwork_nav::{Bounds, Cell, Crossing, Direction, Grid};

use super::setback::{has_own_setback, of_structure, repair_seconds, shut_ways};
use crate::base::goal::AFTER_RAIDS;
use crate::live::class::FAR;
use crate::pricing::capacity::{face_against, face_toward};
use crate::pricing::pricer::{Breaking, Pricer};
use crate::pricing::survey::Survey;
use crate::{ClassId, Planner, Prize, Setback, Standing, StructureId, Walker};

/// Which field a unit reads, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Its class, and the place of the field among that class's.
    pub field: (ClassId, usize),
    /// The square that it plans from.
    pub square: Cell,
    /// Whether hysteresis holds it to a break.
    pub is_committed: bool,
}

/// A field over the whole map. Costs are in its own units.
pub struct Atlas<'a> {
    survey: Survey<'a>,
    index: usize,
}

/// How a field goes on from a square.
#[derive(Clone, Copy, Debug)]
pub enum Onward {
    /// By this step.
    Step(Direction),
    /// Over a link.
    Link,
    /// It ends there.
    End,
}

/// Striking a prize from one square.
#[derive(Clone, Debug)]
pub struct End {
    /// The square.
    pub square: Cell,
    /// What is struck.
    pub prize: Prize,
    /// All that the field adds for ending here.
    pub cost: u32,
    /// The part of that which ranks the prize.
    pub handicap: u32,
    /// The part that is for fire or repair.
    pub toll: u32,
    /// The cell and the face of each structure on the line of fire.
    pub blockers: Vec<(Cell, usize)>,
}

/// Breaking a structure from one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// Its true time. Infinite if it cannot be done.
    pub seconds: f32,
    /// How many are counted on.
    pub crew: u32,
    /// How many fit.
    pub capacity: u32,
}

/// What one structure is to a field.
#[derive(Clone, Debug)]
pub struct Quote {
    /// The cost of each face, when the field was built.
    pub weights: [u32; 4],
    /// The time at each face, as a cost, for which fire is tolled.
    pub stays: [u32; 4],
    /// Each face as it is now. `None` if it cannot be broken.
    pub faces: Option<[Face; 4]>,
    /// The same for a unit that is of its crew already.
    pub own_faces: Option<[Face; 4]>,
    /// How long it is worth waiting for it to be lifted.
    pub wait_seconds: Option<f32>,
    /// What repair adds to its time.
    pub repair_seconds: f32,
    /// Whether it has itself been repaired or rebuilt.
    pub is_given_up: bool,
    /// What has been learnt of it.
    pub setbacks: Vec<Setback>,
}

/// For the other breachwork crates alone.
#[doc(hidden)]
impl Planner {
    /// `None` while the unit's class has no field of its own there.
    pub fn reading(&self, grid: &Grid, walker: &Walker) -> Option<Reading> {
        let source = self.source(grid, walker).filter(|it| it.owner.id == it.class.id)?;
        let is_committed = walker.commitment.is_some();
        Some(Reading { field: (walker.class, source.index), square: source.cell, is_committed })
    }

    /// Lends the field of that reading. It may have to be searched over the whole map first.
    pub fn atlas<T>(
        &self,
        grid: &Grid,
        walker: &Walker,
        read: impl FnOnce(Atlas) -> T,
    ) -> Option<T> {
        let view = self.view(grid, &walker.with_commitment(None)).filter(|view| view.is_own)?;
        Some(self.on_whole(&view, |survey| read(Atlas { survey, index: view.index })))
    }
}

impl Atlas<'_> {
    /// The cost of a second.
    pub fn rate(&self) -> f32 {
        self.survey.costs.attacker.cost_per_second()
    }

    /// Whether its tolls may be for queues.
    pub fn has_queues(&self) -> bool {
        let prices = self.survey.costs.prices;
        prices.has_queues() || !prices.terms.link_tolls.is_empty()
    }

    /// Whether they may be for places: snags, baits, ways that get shut, or the fronts of others.
    pub fn shuns_places(&self) -> bool {
        !self.survey.costs.prices.terms.areas.is_empty()
    }

    /// Whether it keeps away from the fronts that others of the wave take.
    pub fn is_flank(&self) -> bool {
        self.index > FAR
    }

    /// Whether the body has room on a square.
    pub fn fits(&self, square: Cell) -> bool {
        self.survey.costs.attacker.fits(self.survey.costs.grid, square)
    }

    /// The travel of a step, if it can be taken at all. `broken` gets the cell and the face of each
    /// structure in its way. Only the map and the way that the body moves bear on this.
    pub fn step(
        &self,
        from: Cell,
        direction: Direction,
        broken: &mut Vec<(Cell, usize)>,
    ) -> Option<u32> {
        let (costs, mover) = (self.survey.costs, self.survey.costs.attacker.mover);
        let body = mover.square(from);
        broken.clear();
        let is_possible = if costs.attacker.profile.flying {
            costs.grid.index(from.step(direction)).is_some()
        } else {
            let note = |_, cell| broken.push((cell, face_against(cell, body)));
            !body.cells().any(|cell| costs.grid.bars(mover, cell))
                && costs.breaks(from, direction, note)
        };
        is_possible.then(|| costs.travel(from, direction))
    }

    /// `None` where there is no way.
    pub fn onward(&self, square: Cell) -> Option<Onward> {
        let field = self.survey.field;
        let rest = || if field.hops(square) { Onward::Link } else { Onward::End };
        field.cost(square).map(|_| field.direction(square).map_or_else(rest, Onward::Step))
    }

    /// The toll for a straight step into a square.
    pub fn toll(&self, square: Cell) -> u32 {
        self.survey.costs.prices.toll(square)
    }

    /// The part of that which is for towers' fire.
    pub fn fire(&self, square: Cell) -> u32 {
        self.survey.costs.prices.fire(square)
    }

    /// Each open crossing, with its cost, the toll in that, and whether the field takes it.
    pub fn links(&self) -> impl Iterator<Item = (Crossing, u32, u32, bool)> {
        let Survey { field, costs, .. } = &self.survey;
        costs.grid.crossings(costs.attacker.mover).filter_map(
            move |Crossing { from, to, .. }| {
                let links = costs.links()?;
                let (crossing, cost) = links.best_between(from, to)?;
                Some((
                    crossing,
                    cost,
                    links.toll(crossing.link),
                    field.hop(costs, from) == Some(to),
                ))
            },
        )
    }

    /// Every square from which a prize can be struck.
    pub fn ends(&self) -> impl Iterator<Item = End> {
        let Survey { costs, prizes, .. } = self.survey;
        let map = costs.grid.bounds();
        let grounds = prizes.near(map).map(|mark| costs.ground_of(&mark).intersection(map));
        let mut squares: Vec<Cell> = grounds.flat_map(Bounds::cells).collect();
        squares.sort_unstable();
        squares.dedup();
        squares.into_iter().filter_map(move |square| {
            let (ending, mut blockers) = (costs.ending(prizes, square)?, Vec::new());
            let centre = costs.attacker.mover.centre(square);
            costs.blockers(&ending, |_, cell| blockers.push((cell, face_toward(cell, centre))));
            let (prize, handicap, toll) =
                (ending.mark.prize, ending.mark.handicap, ending.toll % AFTER_RAIDS);
            Some(End { square, prize, cost: ending.cost(), handicap, toll, blockers })
        })
    }

    /// The ways that keep being shut.
    pub fn shut_ways(&self) -> impl Iterator<Item = Setback> {
        shut_ways(&self.survey)
    }

    /// What a structure is to this field.
    pub fn quote(&self, standing: &Standing) -> Quote {
        let (survey, id) = (&self.survey, standing.id);
        let (pricer, prices) = (survey.pricer, survey.costs.prices);
        let is_doubted =
            standing.regeneration > 0.0 || pricer.doubts_breaks() || pricer.grudge(standing) > 0.0;
        let has_crew = pricer.crews.is_some_and(|crews| crews.on(id).assigned > 0);
        Quote {
            weights: prices.of(id.index()),
            stays: if prices.fears_fire() { prices.stay(id.index()).time } else { [0; 4] },
            faces: faces(pricer, standing, None),
            own_faces: has_crew.then(|| faces(pricer, standing, Some(id))).flatten(),
            wait_seconds: pricer.wait_seconds(standing),
            repair_seconds: if is_doubted { repair_seconds(survey, standing) } else { 0.0 },
            is_given_up: has_own_setback(survey, id),
            setbacks: if is_doubted {
                of_structure(survey, standing).collect()
            } else {
                Vec::new()
            },
        }
    }
}

fn faces(
    pricer: Pricer,
    standing: &Standing,
    commitment: Option<StructureId>,
) -> Option<[Face; 4]> {
    let breaking = Pricer { help: pricer.help.given(commitment), ..pricer }.breaking(standing)?;
    Some(breaking.map(|Breaking { seconds, crew, slots, .. }| Face {
        seconds,
        crew,
        capacity: slots,
    }))
}

impl std::fmt::Debug for Atlas<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Atlas").field("index", &self.index).finish_non_exhaustive()
    }
}
