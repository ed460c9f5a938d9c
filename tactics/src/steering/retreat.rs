//! Where a body goes that has to give way in a jam.

use breachwork_nav::Direction;
use glam::Vec2;

use super::lanes::Lanes;
use super::precedence::{ABEAM, BACKING_GAP, Party};
use crate::body::usable_radius;
use crate::rounding::within;
use crate::standoff::Standoff;
use crate::walls::Gait;

/// It is at full speed when the gap is this much less than [`BACKING_GAP`].
const BACKING_RANGE: f32 = 0.6;

/// It backs no deeper than this into those behind it.
const DEEPEST_GAP: f32 = -0.6;

/// How far it steps out of a holder's line for each step back.
const ASIDE: f32 = 0.6;

/// How far it looks for walls, in radii.
const SIGHT: f32 = 2.0;

/// It tries no way whose cosine with straight back is below this.
const WIDEST_TURN: f32 = -0.7;

/// How much it prefers the way that it came by, where straight back counts 1. At a bend, the way
/// that it wants to go leads into the holders.
const UPSTREAM: f32 = 0.25;

/// A way that a body might back off by.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// Of length 1, as the walls turn it.
    along: Vec2,
    /// How far the walls let it go.
    length: f32,
    /// The gap to the nearest body that way, if it is below 0.
    gap: f32,
}

impl Exit {
    /// The share of its speed that the bodies that way allow.
    fn room(&self) -> f32 {
        within((self.gap - DEEPEST_GAP) / BACKING_RANGE, 0.0, 1.0)
    }
}

impl Party<'_> {
    /// Away from those it gives way to, and out of the rest: ahead and to the right, as shares of
    /// the speed desired.
    pub(super) fn retreat(&self, own: Standoff) -> Vec2 {
        let (mut backing, mut parting) = ([0; 2], [0; 2]);
        for other in self.others() {
            let theirs = other.standoff;
            let mut away = -other.toward;
            let presses =
                theirs.claim >= own.claim && (theirs.holds() || theirs.remove < own.remove);
            if presses && theirs.holds() {
                let left = -other.heading.perp();
                away += left * if left.dot(away) < 0.0 { -ASIDE } else { ASIDE };
            }
            let (from, sum) =
                if presses { (BACKING_GAP, &mut backing) } else { (0.0, &mut parting) };
            let term = away * within((from - other.gap) / BACKING_RANGE, 0.0, 1.0);
            term.x.add_to(&mut sum[0]);
            term.y.add_to(&mut sum[1]);
        }
        let [backing, parting] = [backing, parting].map(|it| Vec2::from(it.map(f32::total)));
        let velocity = (self.round_obstacles(backing) + parting).clamp_length_max(1.0);
        Vec2::new(self.heading.dot(velocity), self.heading.perp_dot(velocity))
    }

    /// Turns a retreat to where there is room, so that a column backs round a bend, and past a nook
    /// that is full.
    fn round_obstacles(&self, backing: Vec2) -> Vec2 {
        let Some(back) = backing.try_normalize() else { return Vec2::ZERO };
        let compass = Direction::ALL.map(|it| Vec2::from(it.offset().map(|part| part as f32)));
        let turns = compass.into_iter().map(Vec2::normalize);
        let ways = [back].into_iter().chain(turns.filter(|turn| turn.dot(back) > WIDEST_TURN));
        let mut exits = [Exit::default(); 1 + Direction::ALL.len()];
        exits.iter_mut().zip(ways).for_each(|(exit, way)| *exit = self.exit(way));
        for other in self.others().filter(|other| other.gap < 0.0) {
            // The same depth is a harder push on a smaller body.
            let heft = (usable_radius(self.body.radius) / other.radius).max(1.0);
            for exit in exits.iter_mut().filter(|exit| exit.along.dot(other.toward) > ABEAM) {
                exit.gap = exit.gap.min(other.gap * heft);
            }
        }
        let worth = |exit: &Exit| {
            (1.0 + exit.along.dot(back - UPSTREAM * self.heading)) * exit.room() * exit.length
        };
        let best = exits.iter().filter(|exit| worth(exit) > 0.0);
        let best = best.max_by(|a, b| worth(a).total_cmp(&worth(b)));
        best.map_or(Vec2::ZERO, |exit| exit.along * exit.room().min(backing.length()))
    }

    fn exit(&self, way: Vec2) -> Exit {
        let (body, from) = (self.body, Vec2::from(self.body.position));
        let aim = from + way * SIGHT * usable_radius(body.radius);
        let to = self.scene.motion.reach(body, aim, Gait::Pushed);
        let (along, length) = (to - from).normalize_and_length();
        Exit { along, length, gap: 0.0 }
    }
}
