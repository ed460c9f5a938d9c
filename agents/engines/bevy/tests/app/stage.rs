//! An `App` with a map of 12 by 4 cells, whose frames are one step of 1/16 s each.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use breachwork_bevy::prelude::*;

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub(crate) struct Stage {
    pub(crate) app: App,
    pub(crate) grunt: ProfileId,
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self::with(HordePlugin::default(), Config::default())
    }

    pub(crate) fn with(plugin: HordePlugin, config: Config) -> Self {
        let mut horde = HordeWorld::new(Grid::new(12, 4).unwrap(), config).unwrap();
        let grunt = horde.add_profile(Profile::default()).unwrap();
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(Time::<Fixed>::from_hz(16.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .insert_resource(horde);
        listen::<Struck>(&mut app);
        listen::<Aided>(&mut app);
        listen::<HordeEvent>(&mut app);
        listen::<Gone>(&mut app);
        listen::<Refused>(&mut app);
        app.update();
        Self { app, grunt }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn horde(&mut self) -> Mut<'_, HordeWorld> {
        self.world().resource_mut()
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub(crate) fn unit(&mut self, x: f32, y: f32) -> Entity {
        self.spawn(HordeUnit::new(self.grunt, [x, y]))
    }

    /// At the far end of the map.
    pub(crate) fn core(&mut self, health: f32) -> Entity {
        self.spawn(HordeStructure::core([[11, 1]], Faction::DEFENDERS, health))
    }

    /// Across the whole map.
    pub(crate) fn wall(&mut self, health: f32) -> Entity {
        self.spawn(HordeStructure::new(Structure::new((0..4).map(|y| [5, y]), health)))
    }

    pub(crate) fn command(&mut self, entity: Entity, give: impl FnOnce(&mut EntityCommands)) {
        give(&mut self.world().commands().entity(entity));
        self.world().flush();
    }

    pub(crate) fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    pub(crate) fn get<C: Component + Clone>(&self, entity: Entity) -> Option<C> {
        self.app.world().get(entity).cloned()
    }

    pub(crate) fn translation(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).unwrap().translation
    }

    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    pub(crate) fn all<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.world();
        world.query_filtered::<Entity, With<C>>().iter(world).collect()
    }

    /// Every such message so far.
    pub(crate) fn heard<M: Message>(&self) -> &[M] {
        &self.app.world().resource::<Heard<M>>().0
    }
}

fn listen<M: Message + Clone>(app: &mut App) {
    let note = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, note);
}
