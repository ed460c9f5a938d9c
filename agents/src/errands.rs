//! What only a few units need at a time: a route, enemies in mind, a way out of a snag.

use breachwork_nav::Follower;
use breachwork_tactics::TargetCache;

use crate::recovery::Snag;
use crate::routing::Way;
use crate::sense::WEIGHED;
use crate::{Horde, Order, Target, UnitId};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Errand {
    pub(crate) unit: UnitId,
    /// The order that the route, the group and the snag belong to.
    order: Order,
    pub(crate) way: Way,
    pub(crate) follower: Follower,
    /// The group whose field it follows, until it is given a place of its own.
    pub(crate) group: Option<u32>,
    pub(crate) place: Option<[f32; 2]>,
    pub(crate) snag: Option<Snag>,
    /// The seconds since its stuck clocks were read, and for which a move has been held up or a
    /// chase has gone without a blow.
    pub(crate) unwatched_seconds: f32,
    pub(crate) held_seconds: f32,
    /// Whether a commanded attack is given up as one of its own choosing would be.
    pub(crate) is_leashed: bool,
    pub(crate) enemies: TargetCache<Target, WEIGHED>,
    pub(crate) looked_at: f64,
    pub(crate) sighted: Option<Target>,
    /// Friends and enemies in sight.
    pub(crate) odds: [u32; 2],
    /// Each until a time on the horde's clock. The oldest is last.
    ignored: [Option<(Target, f64)>; WEIGHED],
    pub(crate) hurt_by: Option<(Target, f64)>,
}

impl Errand {
    fn new(unit: UnitId, order: Order, follower: Follower) -> Self {
        Self {
            unit,
            order,
            way: Way::Unplanned,
            follower,
            group: None,
            place: None,
            snag: None,
            unwatched_seconds: 0.0,
            held_seconds: 0.0,
            is_leashed: false,
            enemies: TargetCache::new(),
            looked_at: 0.0,
            sighted: None,
            odds: [0; 2],
            ignored: [None; WEIGHED],
            hurt_by: None,
        }
    }

    /// Drops what belonged to another order.
    pub(crate) fn take_on(&mut self, order: Order) {
        if std::mem::replace(&mut self.order, order) != order {
            (self.way, self.group, self.place, self.held_seconds) =
                (Way::Unplanned, None, None, 0.0);
            self.follower.clear();
        }
    }

    pub(crate) fn ignore(&mut self, target: Target, until: f64) {
        self.ignored.rotate_right(1);
        self.ignored[0] = Some((target, until));
    }

    pub(crate) fn ignores(&self, target: Target, clock: f64) -> bool {
        self.ignored.iter().flatten().any(|&(ignored, until)| ignored == target && clock < until)
    }

    pub(crate) fn assailant(&self, clock: f64) -> Option<Target> {
        self.hurt_by.filter(|&(_, until)| clock < until).map(|(target, _)| target)
    }

    /// Whether a unit that follows its plan has nothing left to keep here.
    pub(crate) fn is_over(&self, clock: f64) -> bool {
        self.sighted.is_none()
            && self.enemies.nearest().is_none()
            && self.snag.is_none()
            && self.assailant(clock).is_none()
            && self.ignored.iter().flatten().all(|&(_, until)| until <= clock)
            && (self.order.target().is_none() || self.order.structure().is_some())
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Errands {
    pub(crate) all: Vec<Errand>,
    /// By unit index. It means something only for a unit that is on an errand.
    places: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    spare: Vec<Follower>,
}

impl Errands {
    pub(crate) fn of(&self, unit: UnitId) -> Option<&Errand> {
        self.all.get(*self.places.get(unit.index())? as usize).filter(|errand| errand.unit == unit)
    }

    pub(crate) fn by_bits(&mut self, bits: u64) -> Option<&mut Errand> {
        let place = *self.places.get(bits as u32 as usize)?;
        self.all.get_mut(place as usize).filter(|errand| errand.unit.to_bits() == bits)
    }

    /// The errand of a unit that is on one.
    pub(crate) fn get(&mut self, unit: UnitId) -> &mut Errand {
        &mut self.all[self.places[unit.index()] as usize]
    }
}

impl Horde {
    /// The unit's errand, which is begun if it has none.
    pub(crate) fn errand(&mut self, row: usize) -> &mut Errand {
        let (mind, unit) = (&mut self.units.minds[row], self.units.records[row].id);
        let Errands { all, places, spare } = &mut self.errands;
        if !std::mem::replace(&mut mind.on_errand, true) {
            places.resize(places.len().max(unit.index() + 1), 0);
            places[unit.index()] = all.len() as u32;
            all.push(Errand::new(unit, mind.order, spare.pop().unwrap_or_default()));
            // Ending an errand must never have to allocate.
            spare.reserve(all.len());
        }
        self.errands.get(unit)
    }

    pub(crate) fn end_errand(&mut self, row: usize) {
        if !std::mem::take(&mut self.units.minds[row].on_errand) {
            return;
        }
        let unit = self.units.records[row].id;
        let Errands { all, places, spare } = &mut self.errands;
        let place = places[unit.index()];
        let mut follower = all.swap_remove(place as usize).follower;
        follower.clear();
        spare.push(follower);
        if let Some(moved) = all.get(place as usize) {
            places[moved.unit.index()] = place;
        }
        self.routes.cancel(unit.to_bits());
    }
}
