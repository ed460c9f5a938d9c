//! A build in slices, into a second buffer, while the map goes on changing.

use breachwork_nav::Bounds;

use super::flood::{self, Fence, Stop};
use super::growth;
use super::layer::Layer;
use super::mend::{Mend, Premises, Progress};
use super::meter::Meter;
use crate::{FieldCounters, Goal, StepCost};

/// Further changes are merged, so that a rebuild which is never advanced cannot grow without end.
const MOST_CHANGES: usize = 4096;

/// The stages run in this order and none is repeated, so edits cannot put off the end.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    #[default]
    Flood,
    /// Catching up with what changed during the flood.
    Mend,
    /// The same, when that is too much for a mend.
    SecondFlood,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rebuild {
    pub(crate) layer: Layer,
    /// What has changed since the stage began.
    pub(crate) changed: Vec<Bounds>,
    stage: Stage,
    begun: bool,
    mend: Mend,
}

impl Rebuild {
    pub(crate) fn new(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }

    pub(crate) fn start(
        &mut self,
        goals: impl IntoIterator<Item = impl Into<Goal>>,
        counters: &mut FieldCounters,
    ) {
        self.layer.set_goals(goals);
        self.flood(Stage::Flood, counters);
    }

    pub(crate) fn note(&mut self, changed: &[Bounds]) {
        for &area in changed.iter().filter(|area| self.begun && !area.is_empty()) {
            self.layer.make_odd(area.grown(1));
            note(&mut self.changed, area);
        }
    }

    /// Says whether the layer is finished.
    pub(crate) fn advance(&mut self, costs: &impl StepCost, meter: &mut Meter) -> bool {
        loop {
            self.begun |= *meter.budget > 0;
            if let Stage::Mend = self.stage {
                match self.mend.run(&mut self.layer, costs, meter) {
                    Progress::TooLarge => self.flood(Stage::SecondFlood, meter.counters),
                    progress => return progress == Progress::Done,
                }
                continue;
            }
            let stop = flood::run(&mut self.layer, &mut self.mend.queue, costs, Fence::None, meter);
            let dry = stop == Stop::Dry;
            if !dry || self.changed.is_empty() || matches!(self.stage, Stage::SecondFlood) {
                return dry;
            }
            self.mend.start(&mut self.layer, Premises::default(), self.changed.drain(..));
            self.stage = Stage::Mend;
        }
    }

    fn flood(&mut self, stage: Stage, counters: &mut FieldCounters) {
        flood::start(&mut self.layer, &mut self.mend.queue, counters);
        self.changed.clear();
        (self.stage, self.begun) = (stage, false);
    }
}

/// Adds a change to those that a rebuild must catch up with.
pub(crate) fn note(changed: &mut Vec<Bounds>, area: Bounds) {
    match changed.get_mut(MOST_CHANGES - 1) {
        Some(last) => *last = last.union(area),
        None => growth::push(changed, area),
    }
}
