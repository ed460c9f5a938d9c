//! The general state machine.

use breachwork_agents::machines::{Contacts, Fuzzy, Machine, State, Turn};
use breachwork_agents::{Grid, Horde, Profile, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Calm,
    Grazing,
    Dozing,
    Fleeing,
}
use Mood::*;

#[derive(Default)]
struct Sheep {
    fear: f32,
    log: String,
}

impl State<Sheep> for Mood {
    fn parent(self) -> Option<Self> {
        matches!(self, Grazing | Dozing).then_some(Calm)
    }

    fn begin(self, sheep: &mut Sheep) {
        sheep.log += &format!("+{self:?}");
    }

    fn update(self, sheep: &mut Sheep, turn: &mut Turn) -> Option<Self> {
        match self {
            Calm => turn.sooner_or_later(Fuzzy::new(sheep.fear), 1.0).then_some(Fleeing),
            Grazing => (turn.seconds_in_state() >= 2.0).then_some(Dozing),
            Dozing | Fleeing => None,
        }
    }

    fn end(self, sheep: &mut Sheep) {
        sheep.log += &format!("-{self:?}");
    }

    fn on_collision(self, _: &mut Sheep, _: UnitId, _: &mut Turn) -> Option<Self> {
        [(Dozing, Grazing), (Calm, Fleeing)].iter().find(|it| it.0 == self).map(|it| it.1)
    }
}

#[test]
fn nested_states_begin_end_and_hear_of_collisions_in_order() {
    let mut horde = Horde::new(Grid::new(8, 1).unwrap(), Default::default()).unwrap();
    let profile = horde.add_profile(Profile::default()).unwrap();
    let [unit, _touching, _apart] =
        [1.5, 2.2, 0.5].map(|x| horde.spawn(profile, [x, 0.5]).unwrap());
    let (mut sheep, mut contacts) = (Sheep::default(), Contacts::default());
    let mut machine = Machine::start(Grazing, 0, &mut sheep);
    [1.0, f32::NAN, 1.0].into_iter().for_each(|seconds| machine.update(&mut sheep, seconds));
    contacts.refresh(&horde);
    contacts.for_each(&horde, unit, |other| machine.collide(&mut sheep, other));
    assert_eq!(sheep.log, "+Calm+Grazing-Grazing+Dozing-Dozing+Grazing");
    machine.collide(&mut sheep, unit);
    assert!(sheep.log.ends_with("+Grazing-Grazing-Calm+Fleeing"));
}

#[test]
fn a_half_true_transition_takes_twice_as_long_at_any_tick_rate() {
    for dt in [0.1, 0.01] {
        let (mut sheep, mut seconds) = (Sheep { fear: 0.5, ..Sheep::default() }, 0.0);
        for seed in 0..1000 {
            let mut machine = Machine::start(Grazing, seed, &mut sheep);
            while machine.is_in(Calm) {
                machine.update(&mut sheep, dt);
                seconds += dt / 1000.0;
            }
        }
        assert!((1.8..2.3).contains(&seconds), "{seconds} at {dt}");
    }
}
