//! A siege that is played out: units that do as the planner says, and pass through each other.

use breachwork_planner::{
    Attacker, ClassId, Decision, Explanation, Goal, Prize, Profile, Sighting, StructureId, Walker,
};

use crate::siege::Siege;

pub(crate) const TICK: f32 = 0.1;

#[derive(Clone)]
pub(crate) struct Unit {
    pub(crate) point: [f32; 2],
    crew_of: Option<StructureId>,
    striking: Option<StructureId>,
}

#[derive(Clone)]
pub(crate) struct Skirmish {
    pub(crate) siege: Siege,
    pub(crate) units: Vec<Unit>,
    pub(crate) ticks: u32,
    pub(crate) broken: u32,
    /// The share of each blow that comes off health. Blows are announced unless it is 1.
    pub(crate) bite: f32,
    attacker: Attacker,
    class: ClassId,
}

impl Skirmish {
    pub(crate) fn new(siege: Siege, profile: Profile, units: usize) -> Self {
        Self::going_for(Goal::AnyCore, siege, profile, units)
    }

    pub(crate) fn going_for(goal: Goal, mut siege: Siege, profile: Profile, units: usize) -> Self {
        let attacker = Attacker::new(&siege.grid, profile).unwrap();
        let class = siege.planner.add_class(&siege.grid, profile, goal).unwrap();
        let mut new =
            Self { siege, units: Vec::new(), ticks: 0, broken: 0, bite: 1.0, attacker, class };
        new.reinforce(units);
        new
    }

    pub(crate) fn reinforce(&mut self, units: usize) {
        let point = self.attacker.mover().centre(self.siege.cells('S')[0]);
        self.units.extend(vec![Unit { point, crew_of: None, striking: None }; units]);
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    pub(crate) fn every(&self, seconds: f32) -> bool {
        self.ticks.is_multiple_of((seconds / TICK).round() as u32)
    }

    /// Why the first unit does what it does.
    pub(crate) fn why(&self) -> Explanation {
        self.siege.why(Walker::new(self.class, self.units[0].point))
    }

    /// Plays until a unit strikes a prize, and says when, or else until the clock reads `until`.
    pub(crate) fn play(&mut self, until: f32, mut player: impl FnMut(&mut Self)) -> Option<f32> {
        while self.seconds() < until {
            let Siege { grid, planner, .. } = &mut self.siege;
            let sightings = self.units.iter().map(|unit| Sighting::new(self.class, unit.point));
            planner.observe(grid, TICK, sightings).unwrap();
            planner.advance(grid, TICK, u32::MAX).unwrap();
            self.ticks += 1;
            if (0..self.units.len()).any(|unit| self.act(unit)) {
                return Some(self.seconds());
            }
            player(self);
        }
        None
    }

    /// True if it is in reach of its prize.
    fn act(&mut self, unit: usize) -> bool {
        let (Siege { grid, planner, .. }, unit) = (&mut self.siege, &mut self.units[unit]);
        let (attacker, point) = (&self.attacker, unit.point);
        let walker = Walker::new(self.class, point).with_commitment(unit.striking.take());
        let decision = planner.decide(grid, &walker);
        let target = if let Decision::Break(id) = decision { Some(id) } else { None };
        if target != unit.crew_of {
            unit.crew_of.inspect(|&id| planner.release(self.class, id));
            unit.crew_of = target.inspect(|&id| planner.assign(grid, self.class, id).unwrap());
        }
        let in_reach = |id| attacker.aim(grid, point, id, 0.0).is_some();
        match decision {
            Decision::Strike(Prize::Structure(id)) if in_reach(id) => return true,
            Decision::Strike(Prize::Quarry(id))
                if planner
                    .quarry(id)
                    .is_some_and(|it| attacker.can_strike(grid, point, it.point, it.radius)) =>
            {
                return true;
            }
            Decision::Break(id) if in_reach(id) => {
                let blow = attacker.profile().dps * TICK;
                if self.bite != 1.0 {
                    planner.expect_damage(id, blow).unwrap();
                }
                let health = planner.structure(id).unwrap().health - blow * self.bite;
                planner.set_health(grid, id, health).unwrap();
                self.broken += u32::from(health <= 0.0);
                unit.striking = Some(id);
            }
            Decision::Wait | Decision::NoWay => {}
            _ => {
                let heading = planner.course(grid, &walker).unwrap().heading;
                unit.point =
                    [0, 1].map(|axis| point[axis] + heading[axis] * attacker.speed() * TICK);
            }
        }
        false
    }
}
