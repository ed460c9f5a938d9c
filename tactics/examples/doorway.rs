//! A hundred bodies file through a door one cell wide.

use breachwork_tactics::{Body, Grid, NavError, Steering};

const SPEED: f32 = 3.0;

fn main() -> Result<(), NavError> {
    let mut grid = Grid::new(60, 21)?;
    for row in (0..21).filter(|&row| row != 10) {
        grid.set_rock([15, row], true)?;
    }
    let place = |i: u8| [f32::from(i % 10) + 1.5, f32::from(i / 10) + 5.5];
    let mut bodies: Vec<Body> = (0..100).map(|i| Body::new(place(i), 0.35, SPEED)).collect();
    let mut steering = Steering::default();
    for second in 1..=28 {
        for _ in 0..60 {
            for body in &mut bodies {
                let [x, y] = body.position;
                let [dx, dy] = if x < 15.0 { [15.2 - x, 10.5 - y] } else { [1.0, 0.0] };
                let scale = SPEED / (dx * dx + dy * dy).sqrt();
                body.desired = [dx * scale, dy * scale];
            }
            steering.step(&grid, &mut bodies, 1.0 / 60.0, 1);
            bodies.retain(|body| body.position[0] < 20.0);
        }
        let held_up = bodies.iter().filter(|body| body.pace < 0.3).count();
        println!("{second:2} s: {:3} through, {held_up:2} held up", 100 - bodies.len());
    }
    Ok(())
}
