//! A game that keeps the ids of breachwork-nav as plain numbers.

use breachwork_nav::{Doors, Grid, Link, LinkId, NavError, ObstacleId};

fn main() -> Result<(), NavError> {
    let mut grid = Grid::new(8, 8)?;
    let wall: u64 = grid.add_obstacle([[1, 1]], Doors::default())?.to_bits();
    let ladder: u32 = grid.add_link(Link::new([0, 1], [2, 1], 1.0))?.to_bits();
    grid.remove_obstacle(ObstacleId::from_bits(wall))?;
    grid.remove_link(LinkId::from_bits(ladder))?;
    assert!(grid.obstacle(ObstacleId::from_bits(wall)).is_none());
    assert!(grid.link(LinkId::from_bits(u32::MAX)).is_none());
    Ok(())
}
