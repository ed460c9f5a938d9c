//! Breaks a jam. Ordinary crowds never get here, so it is plain code, one body at a time.
//!
//! A walker that runs out of patience claims the right of way, and shares the claim with those who
//! follow it. Those in its way back off, and so do the ones behind them. The stronger of two claims
//! wins. A holder that is still stalled claims more strongly, and in the end barges through.

use glam::Vec2;

use super::heap::identity;
use super::lanes::Lanes;
use super::motion::Nudge;
use super::sweep::Scene;
use super::way::SENSED_GAP;
use super::window::Run;
use crate::Body;
use crate::body::usable_radius;
use crate::rounding::within;
use crate::standoff::{BARGING, Clock, INSISTING, PATIENCE, Standoff};

/// A claim lasts this long after its holder last drove another back, which bridges gaps in a column.
const HOLDING: Clock = Clock::of(1.5);

/// A body stands back for this long after it was last pressed.
const STANDING_BACK: Clock = Clock::of(0.3);

/// It presses others only while it has this long left, so that no ring keeps itself going.
const PRESSED: Clock = Clock::of(0.15);

/// Each body that passes the pressure on takes this share of a step off its time.
const RELAY_COST: f32 = 0.125;

/// The strength of a first claim is drawn by lot, from 1 to this.
const FIRST_LOTS: u8 = 16;

/// The same for what a holder adds. It is little, so that a long struggle does not run out of bits.
const LATER_LOTS: u8 = 4;

/// A holder barges for this many of its radii, which takes it past the middle of an equal.
const BARGED_RADII: f32 = 2.5;

/// Headings with a cosine above this go the same way, and below its negative are opposed.
const SAME_WAY: f32 = 0.5;

/// A body is before another from this cosine off that one's heading, and behind from its negative.
const ABEAM: f32 = 0.25;

/// One that gives way backs off from this gap, in radii.
const BACKING_GAP: f32 = 0.4;

/// It is at full speed when the gap is this much less.
const BACKING_RANGE: f32 = 0.6;

/// It backs no deeper than this into those behind it.
const DEEPEST_GAP: f32 = -0.6;

/// How far it steps out of a holder's line for each step back.
const ASIDE: f32 = 0.6;

/// A neighbour, as one walker sees it.
struct Other {
    standoff: Standoff,
    /// Zero if it stands.
    heading: Vec2,
    toward: Vec2,
    /// Rim to rim, in radii of the smaller.
    gap: f32,
}

/// A walker that is in or near a jam.
pub(super) struct Party<'a> {
    scene: Scene<'a>,
    runs: &'a [Run],
    body: &'a Body,
    heading: Vec2,
}

impl<'a> Party<'a> {
    /// Amends the nudge of a body for its part in a jam, if it has one.
    #[cold]
    pub(super) fn amend(scene: Scene<'a>, runs: &'a [Run], rank: usize, nudge: &mut Nudge) {
        let Some(heading) = scene.bins.presences[rank].walking_heading() else { return };
        let party = Self { scene, runs, body: scene.body(rank), heading };
        let offered = party
            .others()
            .filter(|other| other.standoff.claim > 0)
            .filter_map(|other| party.part_from(&other));
        let standoff = offered.chain([party.own_part(nudge.standoff)]).max_by_key(|&it| order(it));
        nudge.standoff = standoff.unwrap_or_default();
        if nudge.standoff.gives_way() {
            (nudge.velocity, nudge.pace) = (party.retreat(nudge.standoff), 0.0);
        } else if nudge.standoff.remove == BARGING && !party.faces(|it| it.heading == Vec2::ZERO) {
            (nudge.velocity, nudge.pace) = (Vec2::X, 1.0);
        }
    }

    fn others(&self) -> impl Iterator<Item = Other> {
        let (at, radius) = (Vec2::from(self.body.position), usable_radius(self.body.radius));
        self.runs.iter().flat_map(|run| run.ranks.clone()).filter_map(move |rank| {
            let presence = &self.scene.bins.presences[rank];
            let offset = Vec2::from(presence.position()) - at;
            let distance = offset.length();
            let gap = (distance - radius - presence.radius()) / radius.min(presence.radius());
            (distance > 0.0 && gap < SENSED_GAP).then(|| {
                let heading = presence.walking_heading();
                Other {
                    standoff: heading.map(|_| self.scene.body(rank).standoff).unwrap_or_default(),
                    heading: heading.unwrap_or_default(),
                    toward: offset / distance,
                    gap,
                }
            })
        })
    }

    /// Its part one step on, if none falls to it from others. `calm` is what the kernel found.
    fn own_part(&self, calm: Standoff) -> Standoff {
        let own = self.body.standoff;
        let clock = own.clock.less(self.scene.dt);
        let opposed = || own.holds() && self.faces(|it| it.standoff.gives_way());
        if own.claim == 0 {
            if calm.impatience() >= PATIENCE && !self.queues() { self.raised() } else { calm }
        } else if own.remove == BARGING && clock == Clock::ZERO
            || own.remove != BARGING && opposed() && self.body.mark.is_behind(self.body)
        {
            Standoff { clock: HOLDING, remove: 0, ..own }
        } else if clock > Clock::ZERO {
            Standoff { clock, ..own }
        } else if opposed() && !self.queues() {
            self.raised()
        } else {
            Standoff::default()
        }
    }

    /// A stronger claim than it had.
    fn raised(&self) -> Standoff {
        let own = self.body.standoff;
        let lots = if own.claim == 0 { FIRST_LOTS } else { LATER_LOTS };
        let claim = own.claim.saturating_add(1 + (identity(self.body) >> 56) as u8 % lots);
        let barging = BARGED_RADII * usable_radius(self.body.radius) / self.body.wish().length();
        let (remove, clock) = match own.remove {
            _ if own.claim == 0 => (0, HOLDING),
            INSISTING => (BARGING, Clock::of(barging)),
            _ => (INSISTING, HOLDING),
        };
        Standoff { clock, claim, remove }
    }

    /// The part in a neighbour's claim that falls to it.
    fn part_from(&self, other: &Other) -> Option<Standoff> {
        let (own, theirs, dt) = (self.body.standoff, other.standoff, self.scene.dt);
        let (facing, faced) = (self.heading.dot(other.toward), -other.heading.dot(other.toward));
        let same_way = self.heading.dot(other.heading) > SAME_WAY;
        if theirs.gives_way() {
            let nearer = theirs.claim != own.claim || theirs.remove < own.remove;
            let backs_into_it = theirs.clock > PRESSED && other.gap < BACKING_GAP;
            let remove = (theirs.remove + 1).min(INSISTING - 1);
            let clock = theirs.clock.less(dt * RELAY_COST);
            (nearer && backs_into_it).then_some(Standoff { clock, remove, ..theirs })
        } else if same_way && (faced < -ABEAM || facing < -SAME_WAY) {
            let clock = theirs.clock.less(dt);
            (clock > Clock::ZERO).then_some(Standoff { clock, remove: 0, ..theirs })
        } else {
            (faced > -ABEAM).then_some(Standoff { clock: STANDING_BACK, remove: 1, ..theirs })
        }
    }

    /// Whether it waits behind one that stands, or one that goes its way and is not backing off.
    fn queues(&self) -> bool {
        self.faces(|other| {
            let leads = self.heading.dot(other.heading) > SAME_WAY
                && (self.heading + other.heading).dot(other.toward) > 0.0;
            other.gap < 0.0 && (other.heading == Vec2::ZERO || leads && !other.standoff.gives_way())
        })
    }

    fn faces(&self, such: impl Fn(&Other) -> bool) -> bool {
        self.others().any(|other| self.heading.dot(other.toward) > ABEAM && such(&other))
    }

    /// Away from those it gives way to, and out of the rest: ahead and to the right, as shares of
    /// the speed desired.
    fn retreat(&self, own: Standoff) -> Vec2 {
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
        let way = backing.normalize_or_zero();
        let nearest = self.others().filter(|it| way.dot(it.toward) > ABEAM).map(|it| it.gap);
        let room = (nearest.fold(0.0, f32::min) - DEEPEST_GAP) / BACKING_RANGE;
        let velocity =
            (backing.clamp_length_max(within(room, 0.0, 1.0)) + parting).clamp_length_max(1.0);
        Vec2::new(self.heading.dot(velocity), self.heading.perp_dot(velocity))
    }
}

/// Of the parts that fall to a body, it takes the greatest.
fn order(part: Standoff) -> (u8, bool, u8, Clock) {
    let nearness = if part.holds() { part.remove } else { BARGING - part.remove };
    (part.claim, part.holds(), nearness, part.clock)
}
