//! An `App` with no window, whose frames keep step with the game and not with the clock.

use bevy_app::App;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use breachwork_bevy::HordePlugin;

/// Each update takes one fixed step of this length.
pub(crate) fn stepping_by(seconds: f64) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, HordePlugin::default()))
        .insert_resource(Time::<Fixed>::from_seconds(seconds))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // No time passes in Bevy's first frame.
    app.update();
    app
}
