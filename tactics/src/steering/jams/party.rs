//! One body in a jam, and what it sees round it.

use std::cell::RefCell;

use breachwork_nav::{Bounds, Cell, Direction};
use glam::Vec2;

use crate::body::{Body, usable_radius};
use crate::priority::Priority;
use crate::standoff::Part;
use crate::steering::avoidance::{ABEAM, OPPOSED, SENSED_GAP};
use crate::steering::broadphase::{Binned, Run};
use crate::steering::scene::Scene;
use crate::walls::Gait;

/// What a body takes off the lease of a part that it hands on, so that no ring keeps itself going.
const RELAY_IN_A_PASSAGE: u8 = 2;

/// The same where a crowd can part. A claim then reaches five bodies deep at most.
const RELAY_IN_THE_OPEN: u8 = 50;

/// Whether there are walls within two cells of a body on two of its sides.
pub(super) fn is_in_passage(scene: Scene, body: &Body) -> bool {
    let (cell, reach) = (Cell::containing(body.position), usable_radius(body.radius) as i32 + 2);
    let is_walled = |&[x, y]: &[i32; 2]| {
        (1..=reach).any(|it| {
            !scene.motion.grid.admits(scene.motion.ways(body), cell.offset(x * it, y * it))
        })
    };
    !body.flying
        && !scene.motion.grid.is_bare(Bounds::from(cell).grown(reach))
        && Direction::STRAIGHT.map(Direction::offset).into_iter().filter(is_walled).count() > 1
}

/// A neighbour, as the party sees it.
#[derive(Debug)]
pub(super) struct Other {
    pub(super) rank: usize,
    /// The way that it wants to go, even while it yields. Zero if it stands.
    pub(super) heading: Vec2,
    pub(super) toward: Vec2,
    pub(super) radius: f32,
    /// Rim to rim, in radii of the smaller.
    pub(super) gap: f32,
    /// `None` for one that never yields to the party: an enemy.
    pub(super) priority: Option<Priority>,
    pub(super) part: Part,
}

impl Other {
    pub(super) fn stands(&self) -> bool {
        self.heading == Vec2::ZERO
    }

    pub(super) fn is_along(&self, way: Vec2) -> bool {
        way.dot(self.toward) > ABEAM
    }

    /// Equals take turns only if both are going somewhere.
    pub(super) fn yields_to(&self, priority: Priority) -> bool {
        self.priority.is_some_and(|own| own < priority || own == priority && !self.stands())
    }
}

pub(super) struct Party<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) rank: usize,
    pub(super) body: &'a Body,
    pub(super) heading: Vec2,
    pub(super) others: &'a [Other],
    pub(super) is_in_passage: bool,
    pub(super) pairs_tested: u64,
    pub(super) wall_tests: std::cell::Cell<u64>,
    offers: RefCell<&'a mut Vec<[u32; 2]>>,
}

impl<'a> Party<'a> {
    pub(super) fn new(
        scene: Scene<'a>,
        rank: usize,
        runs: &[Run],
        others: &'a mut Vec<Other>,
        offers: &'a mut Vec<[u32; 2]>,
    ) -> Self {
        let (body, own) = (scene.body(rank), &scene.bins.presences[rank]);
        let friends = scene.allies[usize::from(body.side())] | 1 << body.side();
        others.clear();
        let (entries, mut pairs_tested) = (&scene.bins.entries, 0);
        for rank in runs.iter().flat_map(|run| run.near(entries, entries[rank].key())) {
            pairs_tested += 1;
            let presence = &scene.bins.presences[rank];
            let offset = Vec2::from(presence.position()) - Vec2::from(own.position());
            let (radius, smaller) = (presence.radius(), presence.radius().min(own.radius()));
            let range = own.radius() + radius + SENSED_GAP * smaller;
            if offset.length_squared() < range * range && offset.length_squared() > 0.0 {
                let (other, distance) = (scene.body(rank), offset.length());
                others.push(Other {
                    rank,
                    heading: if other.planted { Vec2::ZERO } else { presence.heading() },
                    toward: offset / distance,
                    radius,
                    gap: (distance - own.radius() - radius) / smaller,
                    priority: (friends >> other.side() & 1 == 1).then(|| other.priority()),
                    part: other.standoff.part(),
                });
            }
        }
        let (heading, is_in_passage) = (own.heading(), is_in_passage(scene, body));
        Self {
            scene,
            rank,
            body,
            heading,
            others,
            is_in_passage,
            pairs_tested,
            wall_tests: 0.into(),
            offers: offers.into(),
        }
    }

    /// Those that lie this way.
    pub(super) fn along(&self, way: Vec2) -> impl Iterator<Item = &'a Other> + use<'a> {
        self.others.iter().filter(move |it| it.is_along(way))
    }

    pub(super) fn goes_with(&self, other: &Other) -> bool {
        self.heading.dot(other.heading) > -OPPOSED
    }

    /// Of two that converge, the one further along their mean heading goes first.
    pub(super) fn is_behind(&self, other: &Other) -> bool {
        (self.heading + other.heading).dot(other.toward) > 0.0
    }

    pub(super) fn follows(&self, other: &Other) -> bool {
        self.goes_with(other) && self.is_behind(other)
    }

    pub(super) fn goes_against(&self, other: &Other) -> bool {
        self.heading.dot(other.heading) < OPPOSED
    }

    /// Of vital bodies that go the same way, the smaller goes first, as it is the likelier to get through.
    pub(super) fn goes_before(&self, other: &Other) -> bool {
        self.body.priority() == Priority::Vital
            && other.priority == Some(Priority::Vital)
            && other.radius > usable_radius(self.body.radius)
            && !self.goes_against(other)
    }

    /// How far the walls let it get with this stride, and which way.
    pub(super) fn try_stride(&self, stride: Vec2, gait: Gait) -> Vec2 {
        self.wall_tests.update(|count| count + 1);
        let from = Vec2::from(self.body.position);
        self.scene.motion.reach(self.body, from + stride, gait) - from
    }

    /// Leaves a part for a body. It will take the greatest of all that it is left.
    pub(super) fn offer(&self, rank: usize, part: Part) {
        self.offers.borrow_mut().push([rank as u32, part.to_bits()]);
    }

    pub(super) fn handed_on(&self, part: Part) -> Part {
        part.shortened(if self.is_in_passage { RELAY_IN_A_PASSAGE } else { RELAY_IN_THE_OPEN })
    }
}
