//! A small game round a horde: it deals the damage, and may move the bodies.

use breachwork_agents::{
    Behaviour, Bounds, Cell, Config, Event, Faction, Grid, Horde, Movement, Order, Profile,
    ProfileId, Recovery, Report, Strike, Structure, StructureId, Unit, UnitId,
};
use breachwork_nav::Doors;
use breachwork_tactics::slide;

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) horde: Horde,
    pub(crate) report: Report,
    pub(crate) dt: f32,
    pub(crate) grunt: ProfileId,
    /// All that has been reported so far.
    pub(crate) events: Vec<Event>,
    pub(crate) strikes: Vec<Strike>,
    /// Rock that stops bodies, and that the horde is not told of.
    pub(crate) hidden: Option<Grid>,
    marks: Vec<(char, Cell)>,
}

impl Game {
    /// `#` is rock, `C` the core, `w` a wall of 20 health, `W` one of 300, `m` mud and `X` hidden
    /// rock. Any other letter marks open ground.
    pub(crate) fn drawn(rows: &[impl AsRef<str>]) -> Self {
        Self::with(Config::default(), rows)
    }

    pub(crate) fn with(config: Config, rows: &[impl AsRef<str>]) -> Self {
        let mut horde = Horde::new(Grid::from_rows(rows).unwrap(), config).unwrap();
        let mut marks = Vec::new();
        for (y, row) in (0..).zip(rows) {
            marks.extend((0..).zip(row.as_ref().chars()).map(|(x, mark)| (mark, Cell::new(x, y))));
        }
        let (mut core, mut hidden) = (Vec::new(), None);
        for &(mark, cell) in &marks {
            let blank = || Grid::new(horde.grid().width(), horde.grid().height()).unwrap();
            match mark {
                'C' => core.push(cell),
                'w' => _ = horde.add_structure(Structure::new([cell], 20.0)).unwrap(),
                'W' => _ = horde.add_structure(Structure::new([cell], 300.0)).unwrap(),
                'm' => horde.set_terrain(cell, 3.0).unwrap(),
                'X' => hidden.get_or_insert_with(blank).set_rock(cell, true).unwrap(),
                _ => {}
            }
        }
        if !core.is_empty() {
            horde.add_core(core, Faction::DEFENDERS).unwrap();
        }
        let grunt = horde.add_profile(Profile::default()).unwrap();
        let (report, events, strikes) = Default::default();
        Self { horde, report, dt: 1.0 / 30.0, grunt, events, strikes, hidden, marks }
    }

    /// A map with a mark for each cell.
    pub(crate) fn rows(width: i32, height: i32, mark: impl Fn(i32, i32) -> char) -> Vec<String> {
        (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect()).collect()
    }

    pub(crate) fn at(&self, mark: char) -> [f32; 2] {
        self.marks.iter().find(|it| it.0 == mark).unwrap().1.centre()
    }

    pub(crate) fn structure(&self, mark: char) -> StructureId {
        let cell = Cell::containing(self.at(mark));
        self.horde.planner().structure_at(self.horde.grid(), cell).unwrap().id
    }

    pub(crate) fn spawn(&mut self, mark: char) -> UnitId {
        self.horde.spawn(self.grunt, self.at(mark)).unwrap()
    }

    pub(crate) fn spawn_as(&mut self, mark: char, profile: Profile, ways: Behaviour) -> UnitId {
        let profile = self.horde.add_profile_with(profile, ways).unwrap();
        self.horde.spawn(profile, self.at(mark)).unwrap()
    }

    /// A defender that stands still, as there is no core for it to go for.
    pub(crate) fn guard(&mut self, mark: char) -> UnitId {
        self.spawn_as(
            mark,
            Profile::default().with_faction(Faction::DEFENDERS),
            Behaviour::default(),
        )
    }

    /// Spawns units in columns of `rank`, a body and a bit apart.
    pub(crate) fn block(
        &mut self,
        profile: ProfileId,
        corner: [f32; 2],
        rank: usize,
        count: usize,
    ) -> Vec<UnitId> {
        let gap = 2.2 * self.horde.profile(profile).unwrap().0.radius;
        let place =
            |n: usize| [corner[0] + (n / rank) as f32 * gap, corner[1] + (n % rank) as f32 * gap];
        (0..count).map(|n| self.horde.spawn(profile, place(n)).unwrap()).collect()
    }

    pub(crate) fn unit(&self, id: UnitId) -> Unit<'_> {
        self.horde.unit(id).unwrap()
    }

    pub(crate) fn order(&self, id: UnitId) -> Order {
        self.unit(id).order()
    }

    pub(crate) fn gap(&self, id: UnitId, to: [f32; 2]) -> f32 {
        distance(self.unit(id).position(), to)
    }

    /// A step and its damage, with nothing written down.
    pub(crate) fn step(&mut self) {
        self.horde.step(self.dt, &mut self.report).unwrap();
        for strike in self.report.strikes() {
            let health = self.horde.health(strike.target()).unwrap();
            self.horde.set_health(strike.target(), health - strike.damage()).unwrap();
        }
    }

    pub(crate) fn tick(&mut self) {
        let is_hosted = self.horde.config().movement == Movement::Host;
        let corrected = self.horde.units().filter(|_| is_hosted || self.hidden.is_some());
        let starts: Vec<_> = corrected.map(|unit| (unit.id(), unit.position())).collect();
        self.step();
        self.events.extend(self.report.events());
        self.strikes.extend(self.report.strikes());
        for (id, from) in starts {
            let Some(unit) = self.horde.unit(id) else { continue };
            let (radius, mut to) = (self.radius(unit), unit.position());
            if is_hosted {
                let wish = [0, 1].map(|axis| to[axis] + unit.velocity()[axis] * self.dt);
                let flies = self.horde.profile(unit.profile()).unwrap().0.flying;
                to = if flies {
                    wish
                } else {
                    slide(self.horde.grid(), to, wish, radius, Doors::NONE)
                };
            }
            let stop = |hidden| slide(hidden, from, to, radius, Doors::NONE);
            self.horde.set_position(id, self.hidden.as_ref().map_or(to, stop)).unwrap();
        }
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        (0..(seconds / self.dt).round() as u32).for_each(|_| self.tick());
    }

    /// Plays until `done`, and returns the seconds that it took, unless they are over `limit`.
    pub(crate) fn within(&mut self, limit: f32, done: impl Fn(&Self) -> bool) -> Option<f32> {
        (1..=(limit / self.dt) as u32).find_map(|ticks| {
            self.tick();
            done(self).then_some(ticks as f32 * self.dt)
        })
    }

    #[track_caller]
    pub(crate) fn until(&mut self, limit: f32, done: impl Fn(&Self) -> bool) -> f32 {
        let Some(seconds) = self.within(limit, done) else {
            let busy = self.horde.units().filter(|unit| unit.order() != Order::Idle);
            panic!("not in {limit} s: {:?}", busy.take(8).collect::<Vec<_>>())
        };
        seconds
    }

    pub(crate) fn count(&self, kind: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| kind(event)).count()
    }

    pub(crate) fn arrivals(&self) -> usize {
        self.count(|event| matches!(event, Event::Arrived { .. }))
    }

    pub(crate) fn unreachable(&self) -> usize {
        self.count(|event| matches!(event, Event::Unreachable { .. }))
    }

    pub(crate) fn recoveries(&self) -> Vec<Recovery> {
        let tried = |event: &Event| match *event {
            Event::Stuck { recovery, .. } => Some(recovery),
            _ => None,
        };
        self.events.iter().filter_map(tried).collect()
    }

    pub(crate) fn radius(&self, unit: Unit) -> f32 {
        self.horde.profile(unit.profile()).unwrap().0.radius
    }

    /// A walker whose rim is further in a wall than the little that a wedged body may sink.
    pub(crate) fn walled_in(&self) -> Option<Unit<'_>> {
        self.horde.units().find(|&unit| {
            let (profile, at) = (self.horde.profile(unit.profile()).unwrap().0, unit.point());
            let near = Bounds::from(Cell::containing(at)).grown(profile.radius as i32 + 1).cells();
            let mut walls =
                near.filter(|&it| !self.horde.grid().is_open(it, profile.faction.doors()));
            !profile.flying
                && walls.any(|it| distance(it.nearest_point(at), at) < 0.95 * profile.radius)
        })
    }
}

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

/// What a save of this horde loads as, which must be exact.
#[cfg(feature = "serde")]
#[track_caller]
pub(crate) fn reloaded(horde: &Horde) -> Horde {
    let loaded = Horde::load(&horde.save(&[])).unwrap();
    assert!(loaded.is_exact, "an honest save was taken for a forged one");
    loaded.horde
}
