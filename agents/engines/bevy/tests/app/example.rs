//! The example, which is also the manual's program, under Bevy's default plugins less the renderer.

use bevy::gizmos::GizmoHandles;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use breachwork_bevy::prelude::*;

#[allow(dead_code, unreachable_pub, reason = "it is a program of its own")]
#[path = "../../examples/siege.rs"]
mod siege;

fn started() -> App {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.build().disable::<bevy::log::LogPlugin>(), siege::game))
        .insert_resource(Time::<Fixed>::from_hz(8.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.update();
    app
}

/// The points of the lines that the renderer would be given.
fn drawn(app: &App) -> Vec<Vec3> {
    let handles = app.world().resource::<GizmoHandles>().handles().values().flatten();
    let assets = app.world().resource::<Assets<GizmoAsset>>();
    let buffers = handles.filter_map(|it| assets.get(it)).map(GizmoAsset::buffer);
    let points = buffers.flat_map(|it| it.list_positions.iter().chain(&it.strip_positions));
    points.copied().filter(|it| it.is_finite()).collect()
}

#[test]
fn the_horde_breaks_the_weak_piece_first_and_takes_the_core() {
    #[derive(Resource, Default)]
    struct Fallen(Vec<Vec2>);

    let mut app = started();
    let note = |gone: On<Gone>, places: Query<&Transform>, mut fallen: ResMut<Fallen>| {
        fallen.0.push(places.get(gone.entity).unwrap().translation.truncate());
    };
    app.init_resource::<Fallen>().add_observer(note);
    let has_core = |app: &App| app.world().resource::<HordeWorld>().planner().cores().count() > 0;
    for _ in 0..400 {
        if has_core(&app) {
            app.update();
        }
    }
    let fallen = &app.world().resource::<Fallen>().0;
    assert_eq!(fallen.first(), Some(&Vec2::new(144.0, 208.0)));
    assert_eq!(fallen.last(), Some(&Vec2::new(464.0, 0.0)));
}

#[test]
fn gizmos_show_what_is_asked_for() {
    let mut app = started();
    app.update();
    let is_drawn = |app: &App, x, y| drawn(app).iter().any(|it| it.distance(vec3(x, y, 0.0)) < 3.0);
    let (core_corner, planned_breach) = ((448.0, -32.0), (144.0, 208.0));
    assert!(is_drawn(&app, core_corner.0, core_corner.1));
    assert!(is_drawn(&app, planned_breach.0, planned_breach.1));

    let grunt = app.world().resource::<HordeWorld>().units().next().unwrap().profile();
    let mut count_after = |change: &dyn Fn(&mut GizmoConfig, &mut HordeGizmos)| {
        let mut store = app.world_mut().resource_mut::<GizmoConfigStore>();
        let (config, shown) = store.config_mut::<HordeGizmos>();
        change(config, shown);
        app.update();
        drawn(&app).len()
    };
    let with_units = count_after(&|_, _| {});
    let without = count_after(&|_, shown| shown.units = false);
    assert!(with_units > without + 200 * 12);
    assert!(count_after(&|_, shown| shown.field = Some(grunt)) > without + 800 * 2);
    assert_eq!(count_after(&|config, _| config.enabled = false), 0);
}

#[test]
fn the_manual_shows_this_very_program() {
    let page = include_str!("../../../../../docs/bevy.md");
    assert!(page.contains(include_str!("../../examples/siege.rs")));
}
