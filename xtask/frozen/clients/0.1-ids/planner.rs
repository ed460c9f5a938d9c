//! A game that keeps the ids of breachwork-planner as plain numbers.

use breachwork_planner::{
    Faction, Grid, PlanError, Planner, PlannerConfig, QuarryId, Structure, StructureId,
};

fn main() -> Result<(), PlanError> {
    let mut grid = Grid::new(8, 8)?;
    let mut planner = Planner::new(&grid, PlannerConfig::default())?;
    let wall: u64 = planner.add_structure(&mut grid, Structure::new([[1, 1]], 5.0))?.to_bits();
    let hero: u32 = planner.add_quarry([4.0, 4.0], 0.5, Faction::DEFENDERS)?.to_bits();
    assert!(planner.structure(StructureId::from_bits(wall)).is_some());
    assert!(planner.quarry(QuarryId::from_bits(hero)).is_some());
    assert!(planner.structure(StructureId::from_bits(u64::MAX)).is_none());
    Ok(())
}
