//! A frame is a whole `App::update`, in which a system reads every unit's `Transform`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use breachwork_bevy::prelude::*;

const UNITS: usize = 10_000;
const WARM_FRAMES: u32 = 32;
const FRAMES: u32 = 480;

pub(crate) fn play() -> Result<(u64, Duration)> {
    let mut app = crate::app::stepping_by(1.0 / 64.0);
    let mut horde = HordeWorld::new(Grid::new(160, 100)?, Config::default())?;
    let grunt = horde.add_profile(Profile::default())?;
    let world = app.insert_resource(horde).add_systems(Update, read).world_mut();
    world.spawn(HordeStructure::core([[150, 50]], Faction::DEFENDERS, f32::INFINITY));
    for y in 0..100 {
        world.spawn(HordeStructure::new(Structure::new([[112, y]], 1000.0)));
    }
    for n in 0..UNITS {
        world.spawn(HordeUnit::new(grunt, [0.5 + (n / 100) as f32, 0.5 + (n % 100) as f32]));
    }

    (0..WARM_FRAMES).for_each(|_| app.update());
    let start = Instant::now();
    (0..FRAMES).for_each(|_| app.update());
    let time = start.elapsed();
    Ok((app.world().resource::<HordeWorld>().state_hash(), time))
}

fn read(units: Query<&Transform, With<HordeUnit>>, mut positions: Local<Vec<[f32; 2]>>) {
    positions.clear();
    units.iter().for_each(|it| positions.push([it.translation.x, it.translation.y]));
    assert_eq!(black_box(&positions).len(), UNITS);
}
