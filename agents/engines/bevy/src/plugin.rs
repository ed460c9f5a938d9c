//! Adding the horde to an `App`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::components::{HordeLink, HordeQuarry, HordeStructure, HordeUnit};
use crate::enrol::{self, Waiting};
use crate::messages::{Aided, Gone, HordeEvent, Refused, Struck};
use crate::plane::GroundPlane;
use crate::reconcile::reconcile;
use crate::schedule::{HordeSystems, Options};
use crate::world::HordeWorld;
use crate::{motion, step};

/// Runs the [`HordeWorld`] resource, whenever there is one. It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug)]
pub struct HordePlugin {
    plane: GroundPlane,
    options: Options,
}

impl Default for HordePlugin {
    fn default() -> Self {
        let options = Options { deals_damage: false, despawns: true };
        Self { plane: GroundPlane::default(), options }
    }
}

impl HordePlugin {
    /// The plane that units walk on. The default suits a 2D game.
    #[must_use]
    pub fn with_plane(self, plane: GroundPlane) -> Self {
        Self { plane, ..self }
    }

    /// Whether each strike's damage comes off its target's health at once, and each aid goes on, up to the
    /// health that a unit spawns with. By default the game applies its own rules to [`Struck`] and [`Aided`].
    #[must_use]
    pub fn with_damage(mut self, deals_damage: bool) -> Self {
        self.options.deals_damage = deals_damage;
        self
    }

    /// Whether an entity that is [`Gone`] is despawned, as by default. Otherwise it only loses this
    /// crate's components, and can stay as a corpse or a ruin.
    #[must_use]
    pub fn with_despawning(mut self, despawns: bool) -> Self {
        self.options.despawns = despawns;
        self
    }
}

impl Plugin for HordePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.plane).insert_resource(self.options).init_resource::<Waiting>();
        app.add_message::<Struck>().add_message::<Aided>().add_message::<HordeEvent>();
        app.add_message::<Gone>().add_message::<Refused>();
        enrol::observe::<HordeUnit>(app);
        enrol::observe::<HordeStructure>(app);
        enrol::observe::<HordeQuarry>(app);
        enrol::observe::<HordeLink>(app);

        let has_horde = resource_exists::<HordeWorld>;
        let tick = (catch_up, motion::tell, step::step, catch_up, motion::track);
        app.add_systems(FixedUpdate, tick.chain().run_if(has_horde).in_set(HordeSystems::Step));
        // A save that is loaded while the game is paused gets its entities too.
        let frame = (catch_up, motion::interpolate).chain().run_if(has_horde);
        let after_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.configure_sets(RunFixedMainLoop, HordeSystems::Interpolate.in_set(after_steps));
        app.add_systems(RunFixedMainLoop, frame.in_set(HordeSystems::Interpolate));
    }
}

fn catch_up(world: &mut World) {
    reconcile(world);
    enrol::admit_waiting(world);
}
