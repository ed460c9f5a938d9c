//! The step, and its signals.

use breachwork_agents::{Aid, Event, OutOfRange, Strike, Target};
use godot::classes::Engine;
use godot::prelude::*;

use super::Horde2D;
use crate::game::Game;
use crate::game::falls::Fall;
use crate::refusal::{Refusal, Result};
use crate::words::corner::Corner;
use crate::words::{command, maybe, name_of, number, numbers, record, things, vector};

#[godot_api(secondary)]
impl Horde2D {
    /// Lets `seconds` pass, and then emits the step's signals. Their handlers may call anything.
    #[func]
    pub(super) fn step(&mut self, seconds: f32) -> Result {
        let (threads, auto_damage) = (self.threads as usize, self.auto_damage);
        let Game { horde, kinds, falls, report, corner, .. } = self.game_mut()?;
        OutOfRange::check("seconds", seconds, 0.0..=f32::MAX)?;
        kinds.refresh(horde);
        let (mut fallen, corner, before) = (falls.coming(horde), *corner, horde.time());
        horde.set_threads(threads);
        horde.step(seconds, report)?;
        falls.settle(horde);
        fallen.retain(|it| horde.health(it.target).is_err());
        if auto_damage {
            falls.apply(horde, report)?;
        }
        let (engine, passed) = (Engine::singleton(), (horde.time() - before) as f32);
        self.last_step =
            engine.is_in_physics_frame().then(|| (engine.get_physics_frames(), passed));

        self.erase_tiles(&fallen, corner).unwrap_or_else(Refusal::report);
        for (name, arguments) in self.signals_of(&fallen, corner)? {
            self.base_mut().emit_signal(name, &arguments);
        }
        self.base_mut().emit_signal("stepped", vslice![passed]);
        Ok(())
    }

    /// The last step's blows, as three packed arrays of one length: `units`, `targets` and `damage`.
    #[func]
    fn get_strikes(&self) -> Result<VarDictionary> {
        let strikes = self.game()?.report.strikes();
        Ok(record! {
            units: numbers(strikes.iter().map(Strike::unit)),
            targets: numbers(strikes.iter().map(Strike::target)),
            damage: strikes.iter().map(Strike::damage).collect::<PackedFloat32Array>(),
        })
    }

    /// The health that units offered in the last step, in the same way: `units`, `targets` and `health`.
    #[func]
    fn get_aids(&self) -> Result<VarDictionary> {
        let aids = self.game()?.report.aids();
        Ok(record! {
            units: numbers(aids.iter().map(Aid::unit)),
            targets: numbers(aids.iter().map(Aid::target)),
            health: aids.iter().map(Aid::health).collect::<PackedFloat32Array>(),
        })
    }

    /// The seconds that have been stepped through.
    #[func]
    fn get_time(&self) -> Result<f64> {
        Ok(self.game()?.horde.time())
    }
}

type Signal = (&'static str, Vec<Variant>);

/// The signals that somebody listens to. The arguments of the others are never made.
struct Post<'a> {
    node: &'a Gd<Node2D>,
    is_heard: Vec<(&'static str, bool)>,
    signals: Vec<Signal>,
}

impl Post<'_> {
    fn is_heard(&mut self, name: &'static str) -> bool {
        let known = self.is_heard.iter().find(|it| it.0 == name).map(|it| it.1);
        known.unwrap_or_else(|| {
            let is_heard = self.node.has_connections(name);
            self.is_heard.push((name, is_heard));
            is_heard
        })
    }
}

macro_rules! post {
    ($post:ident.$name:ident($($argument:expr),*)) => {
        if $post.is_heard(stringify!($name)) {
            $post.signals.push((stringify!($name), vec![$($argument.to_variant()),*]));
        }
    };
}

impl Horde2D {
    fn erase_tiles(&self, fallen: &[Fall], corner: Corner) -> Result {
        let mut cells = fallen.iter().flat_map(|it| &it.cells).peekable();
        if !self.erase_fallen_tiles || self.tile_map.is_none() || cells.peek().is_none() {
            return Ok(());
        }
        let mut level = self.level()?;
        cells.try_for_each(|&cell| level.erase_building(corner.tile(cell)))
    }

    /// They are all made before the first is emitted, since a handler may step again or load a save.
    fn signals_of(&self, fallen: &[Fall], corner: Corner) -> Result<Vec<Signal>> {
        let report = &self.game()?.report;
        let mut post = Post { node: &self.base(), is_heard: Vec::new(), signals: Vec::new() };
        for fall in fallen {
            match fall.target {
                Target::Unit(id) => post!(post.unit_died(number(id), vector(fall.position))),
                Target::Structure(id) => {
                    post!(post.structure_fell(number(id), corner.tiles(&fall.cells)))
                }
                _ => {}
            }
        }
        report.events().iter().for_each(|&event| tell(&mut post, event));
        if post.is_heard("struck") {
            for it in report.strikes() {
                post!(post.struck(
                    number(it.unit()),
                    number(it.target()),
                    it.damage(),
                    corner.tile(it.cell())
                ));
            }
        }
        for it in report.aids() {
            post!(post.aided(number(it.unit()), number(it.target()), it.health()));
        }
        Ok(post.signals)
    }
}

fn tell(post: &mut Post, event: Event) {
    match event {
        Event::OrderChanged { unit, order, .. } => {
            post!(post.order_changed(number(unit), things::order(order)));
        }
        Event::BreachBegun { unit, structure, .. } => {
            post!(post.breach_begun(number(unit), number(structure)));
        }
        Event::Arrived { unit, target, .. } => post!(post.arrived(number(unit), maybe(target))),
        Event::Stuck { unit, position, recovery, .. } => {
            post!(post.stuck(number(unit), vector(position), name_of(recovery)));
        }
        Event::Blocked { unit, by, .. } => post!(post.blocked(number(unit), number(by))),
        Event::LinkEntered { unit, link, .. } => {
            post!(post.link_entered(number(unit), number(link)))
        }
        Event::LinkLeft { unit, link, .. } => post!(post.link_left(number(unit), number(link))),
        Event::Unreachable { unit, target, .. } => {
            post!(post.unreachable(number(unit), maybe(target)))
        }
        Event::TaskEnded { unit, command: order, task, ending, .. } => {
            post!(post.task_ended(
                number(unit),
                command(order),
                things::task(task),
                name_of(ending)
            ));
        }
        Event::EnemySighted { unit, enemy, .. } => {
            post!(post.enemy_sighted(number(unit), number(enemy)))
        }
        Event::EnemyLost { unit, enemy, .. } => post!(post.enemy_lost(number(unit), number(enemy))),
        Event::BlowBegun { unit, target, seconds, .. } => {
            post!(post.blow_begun(number(unit), number(target), seconds));
        }
        // Deaths and falls have been told already, whatever the settings.
        _ => {}
    }
}
