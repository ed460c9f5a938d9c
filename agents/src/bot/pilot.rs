//! Taking a unit through its missions.

use breachwork_planner::{Attacker, OutOfRange};

use super::leg::{Leg, Progress};
use super::snag::Snag;
use super::timings::Frame;
use super::tour::Tour;
use super::{BotConfig, Failure, Finding, Mission, Outcome, Timings};
use crate::{Cell, Event, Goal, Horde, HordeError, Order, Report, UnitId};

/// Takes one unit through a list of missions, the same way every time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bot {
    config: BotConfig,
    unit: UnitId,
    missions: Vec<Mission>,
    outcomes: Vec<Outcome>,
    /// What has come of the present mission so far, and the number of its next leg.
    outcome: Outcome,
    next_leg: u64,
    leg: Option<Leg>,
    snag: Option<Snag>,
    /// The horde's time, and the unit's cell, at the last update.
    seen: Option<(f64, Cell)>,
    findings: Vec<Finding>,
    frames: Vec<Frame>,
    #[cfg_attr(feature = "serde", serde(skip))]
    tour: Tour,
}

impl Bot {
    /// A bot that will command this unit. Only a setting that is out of range is refused.
    pub fn new(
        unit: UnitId,
        missions: impl IntoIterator<Item = Mission>,
        config: BotConfig,
    ) -> Result<Self, HordeError> {
        config.check_ranges()?;
        Ok(Self {
            config,
            unit,
            missions: missions.into_iter().collect(),
            outcomes: Vec::new(),
            outcome: Outcome::default(),
            next_leg: 0,
            leg: None,
            snag: None,
            seen: None,
            findings: Vec::new(),
            frames: Vec::new(),
            tour: Tour::default(),
        })
    }

    /// Reads the report of the last step, and gives the unit its next order. Call it once between
    /// each two steps. A mission that fails is noted, and the next one is begun.
    pub fn update(&mut self, horde: &mut Horde, report: &Report) {
        if self.is_done() {
            return;
        }
        let (then, was_at) = self.seen.unwrap_or((horde.time(), Cell::new(0, 0)));
        let seconds = (horde.time() - then).max(0.0);
        self.outcome.seconds += seconds;
        match self.fly(horde, report, seconds) {
            Ok(true) => {}
            Ok(false) => self.end_mission(horde),
            Err(failure) => {
                self.outcome.failure = Some(failure);
                self.end_mission(horde);
            }
        }
        let cell = horde.unit(self.unit).map_or(was_at, |unit| Cell::containing(unit.point()));
        self.seen = Some((horde.time(), cell));
    }

    /// Goes on with another unit, as after a respawn. The present goal is begun again.
    pub fn set_unit(&mut self, unit: UnitId) {
        self.close_snag(false);
        self.unit = unit;
        self.next_leg -= u64::from(self.leg.take().is_some());
    }

    /// Says how long a frame took, and how much of that was [`update`](Self::update). It counts for
    /// the present mission and place; before the first update and after the last, for nothing.
    pub fn record_frame(&mut self, frame_ms: f32, own_ms: f32) -> Result<(), HordeError> {
        OutOfRange::check("frame_ms", frame_ms, 0.0..=f32::MAX)?;
        OutOfRange::check("own_ms", own_ms, 0.0..=f32::MAX)?;
        if let Some((_, cell)) = self.seen.filter(|_| !self.is_done()) {
            self.frames.push(Frame {
                ms: frame_ms,
                own_ms,
                mission: self.outcomes.len() as u32,
                cell,
            });
        }
        Ok(())
    }

    /// Whether every mission has ended.
    pub fn is_done(&self) -> bool {
        self.outcomes.len() >= self.missions.len()
    }

    /// What came of the missions that have ended, in their order.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Every sighting so far. A [`Ledger`](super::Ledger) merges them.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The frame times so far, by mission and by place.
    pub fn timings(&self) -> Timings {
        Timings::new(&self.frames, &self.missions, self.config.place_cells)
    }

    /// Whether the mission goes on.
    fn fly(&mut self, horde: &mut Horde, report: &Report, seconds: f64) -> Result<bool, Failure> {
        let profile = horde.unit(self.unit).and_then(|unit| horde.profile(unit.profile()));
        let profile = *profile.ok_or(Failure::UnitGone)?.0;
        let attacker = Attacker::new(horde.grid(), profile).map_err(HordeError::from)?;
        // While the game is paused, the report may be one that has been read.
        if let Some(leg) = self.leg.filter(|_| seconds > 0.0) {
            self.leg = self.follow(horde, &attacker, leg, report.events(), seconds)?;
        }
        if self.leg.is_none() {
            let Some(leg) = self.next_leg(horde, &attacker)? else { return Ok(false) };
            horde.command(self.unit, leg.order)?;
            self.leg = Some(leg);
        }
        Ok(true)
    }

    /// The leg, unless it is over.
    fn follow(
        &mut self,
        horde: &mut Horde,
        attacker: &Attacker,
        mut leg: Leg,
        events: &[Event],
        seconds: f64,
    ) -> Result<Option<Leg>, Failure> {
        let unit = horde.unit(self.unit).ok_or(Failure::UnitGone)?;
        if self.snag.is_some_and(|snag| snag.is_behind(unit, attacker.radius())) {
            self.close_snag(true);
        }
        for event in events {
            if let Event::Stuck { unit: id, recovery, .. } = *event
                && id == self.unit
            {
                let snag = self.snag.get_or_insert(Snag::new(unit.point()));
                snag.alarm(unit.point(), horde.time(), recovery);
            }
        }
        let struggling = self.snag.is_some_and(|snag| snag.is_being_tried(horde.time()));
        leg.spend(unit, attacker, seconds, struggling);
        match leg.progress(&self.config, unit, attacker, events) {
            Progress::Reached => return Ok(None),
            Progress::Missed(finding) => {
                // What follows should start from where it would have, to keep the route the same.
                let landing = if let Order::Move(end) = leg.order { Some(end) } else { None };
                self.close_snag(!struggling);
                self.note(finding);
                self.outcome.failure = Some(Failure::Unreachable);
                self.teleport(horde, landing)?;
                return Ok(None);
            }
            Progress::WorthRetrying => horde.command(self.unit, leg.order)?,
            Progress::Going if self.snag.is_some_and(|snag| snag.is_hopeless()) => {
                let landing = leg.landing(unit, attacker);
                self.close_snag(false);
                self.teleport(horde, landing)?;
                return Ok(Some(leg).filter(|leg| !matches!(leg.order, Order::Move(_))));
            }
            Progress::Going => {}
        }
        Ok(Some(leg))
    }

    fn next_leg(&mut self, horde: &Horde, attacker: &Attacker) -> Result<Option<Leg>, Failure> {
        let (grid, number) = (horde.grid(), self.next_leg);
        let on_map = |cell: Cell| grid.index(cell).map(|_| cell).ok_or(Failure::OffMap(cell));
        let walk = |cell: Cell| {
            // At the far edges, the centre of a wide body's square may be off the map.
            let centre = attacker.mover().centre(cell);
            let centre = grid.index(Cell::containing(centre)).map_or(cell.centre(), |_| centre);
            Leg::new(horde, Order::Move(grid.to_world(centre)), Some(cell))
        };
        let leg = match self.missions[self.outcomes.len()] {
            Mission::Tour => {
                let from = horde.unit(self.unit).ok_or(Failure::UnitGone)?.point();
                let (most, tile) = (self.config.tour_stops, &mut self.next_leg);
                return Ok(self.tour.next_stop(grid, attacker, from, most, tile).map(walk));
            }
            Mission::Patrol(_, laps) if laps > Mission::MAX_LAPS => {
                return Err(Failure::OutOfRange);
            }
            Mission::Patrol(ref cells, laps) => {
                cells.iter().try_for_each(|&cell| on_map(cell).map(drop))?;
                let count = cells.len() as u64;
                let place = number.checked_rem(count).filter(|_| number <= count * u64::from(laps));
                place.map(|place| walk(cells[place as usize]))
            }
            _ if number > 0 => None,
            Mission::GoTo(cell) => Some(walk(on_map(cell)?)),
            Mission::Wait(seconds @ 0.0..=Mission::MAX_WAIT_SECONDS) => {
                Some(Leg::wait(horde, seconds))
            }
            Mission::Wait(_) => return Err(Failure::OutOfRange),
            Mission::Attack(None) => Some(Leg::new(horde, Order::AttackMove(Goal::AnyCore), None)),
            Mission::Attack(Some(cell)) => {
                let standing = horde.planner().structure_at(grid, on_map(cell)?);
                let standing = standing.ok_or(Failure::NothingToAttack(cell))?;
                let order = match standing.core_of {
                    Some(_) => Order::AttackMove(Goal::Core(standing.id)),
                    None => Order::Attack(standing.id.into()),
                };
                Some(Leg::new(horde, order, Some(cell)))
            }
        };
        self.next_leg += 1;
        Ok(leg)
    }

    fn teleport(&mut self, horde: &mut Horde, to: Option<[f32; 2]>) -> Result<(), Failure> {
        if let Some(position) = to {
            horde.set_position(self.unit, position)?;
            self.outcome.teleports += 1;
        }
        Ok(())
    }

    fn close_snag(&mut self, escaped: bool) {
        if let Some(snag) = self.snag.take() {
            self.note(snag.finding(escaped));
        }
    }

    fn note(&mut self, finding: Finding) {
        let so_far = self.missions[..=self.outcomes.len()].iter().map(Mission::to_string);
        self.findings.push(finding.with_reproduce(so_far.collect::<Vec<_>>().join("; ")));
    }

    fn end_mission(&mut self, horde: &mut Horde) {
        self.close_snag(self.outcome.failure != Some(Failure::UnitGone));
        // A unit that is gone needs no telling.
        let _ = horde.command(self.unit, Order::Idle);
        self.outcomes.push(std::mem::take(&mut self.outcome));
        (self.leg, self.next_leg) = (None, 0);
    }
}
