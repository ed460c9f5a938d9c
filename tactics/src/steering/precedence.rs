//! Breaks a jam. Ordinary crowds never get here, so it is plain code, one body at a time.
//!
//! A walker that runs out of patience claims the right of way, and shares the claim with those who
//! follow it. Those in its way back off, and so do the ones behind them. The stronger of two claims
//! wins. A holder that is still stalled claims more strongly, and in the end barges through.

use glam::Vec2;

use super::heap::identity;
use super::motion::Nudge;
use super::stall::SCRAPING_GAP;
use super::sweep::Scene;
use super::way::SENSED_GAP;
use super::window::Run;
use crate::Body;
use crate::body::usable_radius;
use crate::standoff::{BARGING, CLAIMING, Clock, INSISTING, PATIENCE, Standoff};
use crate::walls::Gait;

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

/// A holder barges for this many of its radii, which takes it past the middle of an equal, or for
/// as long as a [`Clock`] runs if it is very slow.
const BARGED_RADII: f32 = 2.5;

/// Headings with a cosine above this go the same way, and below its negative are opposed.
const SAME_WAY: f32 = 0.5;

/// A body is before another from this cosine off that one's heading, and behind from its negative.
pub(super) const ABEAM: f32 = 0.25;

/// One that gives way backs off from this gap, in radii.
pub(super) const BACKING_GAP: f32 = 0.4;

/// There is room for two abreast if one can move this many of the other's radii from side to side.
const PASSING_RADII: f32 = 1.9;

/// A neighbour, as one walker sees it.
pub(super) struct Other {
    pub(super) standoff: Standoff,
    /// Zero if it stands.
    pub(super) heading: Vec2,
    pub(super) toward: Vec2,
    pub(super) radius: f32,
    /// Rim to rim, in radii of the smaller.
    pub(super) gap: f32,
}

impl Other {
    /// Whether it is being driven back, or comes the other way and holds a claim too.
    fn contests(&self) -> bool {
        self.standoff.gives_way() || self.standoff.holds() && self.heading.dot(self.toward) < -ABEAM
    }
}

/// A walker that is in or near a jam.
pub(super) struct Party<'a> {
    pub(super) scene: Scene<'a>,
    runs: &'a [Run],
    pub(super) body: &'a Body,
    pub(super) heading: Vec2,
}

impl<'a> Party<'a> {
    /// Amends the nudge of a body for its part in a jam, if it has one.
    #[cold]
    pub(super) fn amend(scene: Scene<'a>, runs: &'a [Run], rank: usize, nudge: &mut Nudge) {
        let Some(heading) = scene.bins.presences[rank].walking_heading() else { return };
        let party = Self { scene, runs, body: scene.body(rank), heading };
        let offered = party.others().filter(|other| other.standoff.claim > 0).filter_map(|other| {
            let part = party.part_from(&other)?;
            let wedged = other.standoff.is_stalled() && other.contests() && party.is_facing(&other);
            Some((wedged && part.gives_way(), part))
        });
        let own = party.own_part(nudge.standoff);
        let parts = offered.chain([(own.is_stalled(), own)]);
        let greatest = parts.max_by_key(|&(urgent, part)| order(part, urgent));
        nudge.standoff = greatest.map_or(own, |(_, part)| part);
        if nudge.standoff.gives_way() {
            (nudge.velocity, nudge.pace) = (party.retreat(nudge.standoff), 0.0);
        } else if nudge.standoff.remove == BARGING && !party.faces(|it| it.heading == Vec2::ZERO) {
            (nudge.velocity, nudge.pace) = (Vec2::X, 1.0);
        }
    }

    pub(super) fn others(&self) -> impl Iterator<Item = Other> {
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
                    radius: presence.radius(),
                    gap,
                }
            })
        })
    }

    /// Its part one step on, if none falls to it from others. `calm` is what the kernel found.
    fn own_part(&self, calm: Standoff) -> Standoff {
        let own = self.body.standoff;
        if own.claim == 0 {
            let claims = (calm.impatience() >= PATIENCE || self.scrapes()) && !self.queues();
            return if claims { self.raised() } else { calm };
        }
        let clock = own.clock.less(self.scene.motion.dt);
        let stalled = own.is_stalled();
        let opposed = || own.holds() && self.faces(Other::contests);
        let advanced = || own.remove != BARGING && self.body.mark.is_behind(self.body);
        if own.remove == BARGING && clock == Clock::ZERO || advanced() && opposed() {
            Standoff { clock: HOLDING, remove: 0, ..own }
        } else if stalled && advanced() {
            Standoff { clock, remove: 0, ..own }
        } else if clock > Clock::ZERO {
            Standoff { clock, ..own }
        } else if (stalled || opposed()) && !self.queues() {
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
            _ if own.claim == 0 => (CLAIMING, HOLDING),
            INSISTING => (BARGING, Clock::of(barging)),
            _ => (INSISTING, HOLDING),
        };
        Standoff { clock, claim, remove }
    }

    /// The part in a neighbour's claim that falls to it.
    fn part_from(&self, other: &Other) -> Option<Standoff> {
        let (own, theirs, dt) = (self.body.standoff, other.standoff, self.scene.motion.dt);
        let (facing, faced) = (self.heading.dot(other.toward), -other.heading.dot(other.toward));
        let same_way = self.heading.dot(other.heading) > SAME_WAY;
        if theirs.gives_way() {
            let nearer = theirs.claim != own.claim || theirs.remove < own.remove;
            let backs_into_it = theirs.clock > PRESSED && other.gap < BACKING_GAP;
            let remove = (theirs.remove + 1).min(CLAIMING - 1);
            let clock = theirs.clock.less(dt * RELAY_COST);
            (nearer && backs_into_it).then_some(Standoff { clock, remove, ..theirs })
        } else if same_way && (faced < -ABEAM || facing < -SAME_WAY) {
            let clock = theirs.clock.less(dt);
            (clock > Clock::ZERO).then_some(Standoff { clock, remove: 0, ..theirs })
        } else {
            (faced > -ABEAM).then_some(Standoff { clock: STANDING_BACK, remove: 1, ..theirs })
        }
    }

    /// Whether it is forcing its way past an oncoming body between walls that leave no room for both.
    /// Their columns would follow them through each other, so it claims at once. One that flocks is
    /// left out: the kernel, which brings it here, goes by another heading.
    fn scrapes(&self) -> bool {
        if self.body.flocks() {
            return false;
        }
        let from = Vec2::from(self.body.position);
        self.others().any(|other| {
            let room = |side: f32| {
                let aim = from + self.heading.perp() * side * 2.0 * other.radius;
                from.distance(self.scene.motion.reach(self.body, aim, Gait::Pushed))
            };
            other.gap < SCRAPING_GAP
                && self.heading.dot(other.heading) < -SAME_WAY
                && room(-1.0) + room(1.0) < PASSING_RADII * other.radius
        })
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
        self.others().any(|other| self.is_facing(&other) && such(&other))
    }

    fn is_facing(&self, other: &Other) -> bool {
        self.heading.dot(other.toward) > ABEAM
    }
}

/// Of the parts that fall to a body, it takes the greatest. A claim can spread through a crowd to
/// both sides of a door, so to give way to the one who is stalled by it is `urgent`, and comes before
/// a share in it.
fn order(part: Standoff, urgent: bool) -> (u8, bool, bool, u8, Clock) {
    let nearness = if part.holds() { part.remove } else { BARGING - part.remove };
    (part.claim, urgent || part.remove == BARGING, part.holds(), nearness, part.clock)
}
