//! A siege drawn as text.

use breachwork_nav::{Cell, Grid};
use breachwork_planner::{
    ClassId, Decision, Explanation, Faction, Goal, Planner, PlannerConfig, Profile, Question,
    Scratch, Sighting, Structure, StructureId, Walker,
};

use crate::drawing;

/// One cell a second and 10 dps, so that times can be read off the map.
pub(crate) fn grunt() -> Profile {
    Profile::default().with_speed(1.0)
}

pub(crate) fn assert_near(seconds: f32, expected: f32) {
    assert!((seconds - expected).abs() < 0.02, "{seconds} is not {expected}");
}

/// `S` is the start, `#` rock, `~` mud of terrain 3, and `C` and `D` are two cores. Each cell of
/// any other letter is a wall of 100 health, tagged with its letter.
#[derive(Clone)]
pub(crate) struct Siege {
    pub(crate) grid: Grid,
    pub(crate) planner: Planner,
    pub(crate) rows: Vec<String>,
}

impl Siege {
    pub(crate) fn drawn(rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::configured(PlannerConfig::default(), rows)
    }

    pub(crate) fn configured(
        config: PlannerConfig,
        rows: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let rows: Vec<String> = rows.into_iter().map(Into::into).collect();
        let grid = Grid::from_rows(&rows).unwrap();
        let mut siege = Self { planner: Planner::new(&grid, config).unwrap(), grid, rows };
        for cell in siege.grid.bounds().cells() {
            match siege.symbol(cell) {
                '.' | '#' | 'S' | 'C' | 'D' => {}
                '~' => siege.grid.set_terrain(cell, 3.0).unwrap(),
                wall => _ = siege.build(Structure::new([cell], 100.0).with_tag(wall.into())),
            }
        }
        for symbol in ['C', 'D'] {
            let cells = siege.cells(symbol);
            if !cells.is_empty() {
                let core = siege.planner.add_core(&mut siege.grid, cells, Faction::DEFENDERS);
                siege.planner.set_tag(core.unwrap(), symbol.into()).unwrap();
            }
        }
        siege
    }

    pub(crate) fn health(self, symbol: char, health: f32) -> Self {
        self.pieces(symbol, health, |piece| piece)
    }

    /// Builds each cell of the symbol anew.
    pub(crate) fn pieces(
        mut self,
        symbol: char,
        health: f32,
        fitted: impl Fn(Structure) -> Structure,
    ) -> Self {
        for cell in self.cells(symbol) {
            self.remove(cell);
            self.build(fitted(Structure::new([cell], health).with_tag(symbol.into())));
        }
        self
    }

    /// Makes one structure of all the cells of the symbol.
    pub(crate) fn joined(mut self, symbol: char, health: f32) -> Self {
        let cells = self.cells(symbol);
        cells.iter().for_each(|&cell| self.remove(cell));
        self.build(Structure::new(cells, health).with_tag(symbol.into()));
        self
    }

    pub(crate) fn symbol(&self, cell: Cell) -> char {
        self.rows[cell.y as usize].as_bytes()[cell.x as usize].into()
    }

    pub(crate) fn cells(&self, symbol: char) -> Vec<Cell> {
        self.grid.bounds().cells().filter(|&cell| self.symbol(cell) == symbol).collect()
    }

    pub(crate) fn at(&self, cell: impl Into<Cell>) -> StructureId {
        self.planner.structure_at(&self.grid, cell).unwrap().id
    }

    /// The first structure drawn with the symbol.
    pub(crate) fn id(&self, symbol: char) -> StructureId {
        self.at(self.cells(symbol)[0])
    }

    pub(crate) fn start(&self) -> [f32; 2] {
        self.cells('S')[0].centre()
    }

    pub(crate) fn build(&mut self, structure: Structure) -> StructureId {
        self.planner.add_structure(&mut self.grid, structure).unwrap()
    }

    pub(crate) fn remove(&mut self, cell: impl Into<Cell>) {
        let id = self.at(cell);
        self.planner.remove_structure(&mut self.grid, id).unwrap();
    }

    pub(crate) fn question(&self, profile: Profile) -> Question {
        Question::new(profile, self.cells('S')[0])
    }

    pub(crate) fn plan_for(&self, profile: Profile) -> String {
        self.answer(self.question(profile))
    }

    pub(crate) fn answer(&self, question: Question) -> String {
        let answer = self.planner.explain(&self.grid, &question, &mut Scratch::default());
        drawing::explanation(self, &answer.unwrap())
    }

    pub(crate) fn class(&mut self, profile: Profile) -> ClassId {
        self.planner.add_class(&self.grid, profile, Goal::AnyCore).unwrap()
    }

    /// Lets time pass with these units on the map, and finishes all the work that is due.
    pub(crate) fn pass(&mut self, seconds: u32, units: &[Sighting]) {
        for _ in 0..seconds {
            self.planner.observe(&self.grid, 1.0, units.iter().copied()).unwrap();
            self.planner.advance(&self.grid, 1.0, u32::MAX).unwrap();
        }
    }

    /// A class with one unit at `point`, whose fields are ready.
    pub(crate) fn lone(&mut self, profile: Profile, point: [f32; 2]) -> (Walker, [Sighting; 1]) {
        let class = self.class(profile);
        let units = [Sighting::new(class, point)];
        self.pass(1, &units);
        (Walker::new(class, point), units)
    }

    pub(crate) fn decide(&self, walker: Walker) -> Decision {
        self.planner.decide(&self.grid, &walker)
    }

    /// The structures that the unit's plan breaks.
    pub(crate) fn breaks(&self, walker: Walker) -> Vec<StructureId> {
        self.planner.plan_walker(&self.grid, &walker).unwrap().breaks().collect()
    }

    pub(crate) fn why(&self, walker: Walker) -> Explanation {
        self.planner.explain_walker(&self.grid, &walker, &mut Scratch::default()).unwrap()
    }

    pub(crate) fn cost(&self, walker: Walker) -> f32 {
        self.planner.cost_seconds(&self.grid, &walker).unwrap()
    }
}
