//! A horde breaks into a keep. Click to build a wall in its way.

use bevy::prelude::*;
use breachwork_bevy::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, game)).run()
}

/// Everything but Bevy's own plugins.
pub fn game(app: &mut App) {
    app.add_plugins((HordePlugin::default().with_damage(true), HordeGizmosPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, build_on_click)
        .add_observer(announce);
}

fn set_up(mut commands: Commands) -> Result {
    // 40 by 22 cells of 32 pixels, with the middle of the map at the origin.
    let grid = Grid::new(40, 22)?.with_cell_size(32.0)?.with_origin([-640.0, -352.0])?;
    let mut horde = HordeWorld::new(grid, Config::default())?;
    let grunt = horde.add_profile(Profile::default().with_speed(90.0).with_radius(10.0))?;
    commands.insert_resource(horde);

    commands.spawn(Camera2d);
    commands.spawn(HordeStructure::core([[34, 10], [34, 11]], Faction::DEFENDERS, 2000.0));
    for y in 0..22 {
        let health = if y == 17 { 60.0 } else { 600.0 }; // The horde will find the weak piece.
        commands.spawn(HordeStructure::new(Structure::new([[24, y]], health)));
    }
    for n in 0..200 {
        let place = Vec2::new(-600.0, -240.0) + IVec2::new(n % 10, n / 10).as_vec2() * 24.0;
        commands.spawn(HordeUnit::new(grunt, place)).insert_if(ShowPlan, || n == 0);
    }
    Ok(())
}

fn build_on_click(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    horde: Res<HordeWorld>,
    mut commands: Commands,
) {
    if buttons.just_pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
        && let Ok(position) = camera.0.viewport_to_world_2d(camera.1, cursor)
    {
        let cell = Vec2::from(horde.grid().to_cells(position)).floor().as_ivec2();
        commands.spawn(HordeStructure::new(Structure::new([cell.to_array()], 300.0)));
    }
}

fn announce(gone: On<Gone>, structures: Query<&HordeStructure>) {
    if structures.get(gone.entity).is_ok_and(HordeStructure::is_core) {
        info!("The core has fallen");
    }
}
