//! What has been learnt about a plan, in a designer's words.

use std::fmt;

use breachwork_nav::Bounds;

use crate::pricing::survey::Survey;
use crate::{Plan, Standing, StructureId};

/// A place that has not kept a plan's promise, and what that weighs.
///
/// It prints as a clause: "the structure at \[10, 2\] regains 15 health a second, and we deal 10".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setback {
    /// Where it is.
    pub place: Bounds,
    /// The structure that it bears on. `None` for a way that gets shut.
    pub structure: Option<StructureId>,
    /// What happens there.
    pub cause: Cause,
    /// What it adds to a way through the place. It is negative where it makes a break cheaper.
    pub seconds: f32,
}

/// What happens at the place of a [`Setback`].
///
/// It prints as a predicate, to follow the host's own name for the place: "regains 15 health a
/// second, and we deal 10".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// Health comes back, or blows do less than they should.
    #[non_exhaustive]
    Repaired {
        /// Health a second. A structure that is kept full shows no more than it is dealt.
        regain: f32,
        /// What the crew that is counted on deals.
        dps: f32,
    },
    /// It is put up again soon after it falls.
    #[non_exhaustive]
    Rebuilt {
        /// How often.
        times: u32,
    },
    /// Several structures near it have been repaired or rebuilt.
    Neighbours,
    /// It is shut before units get there.
    #[non_exhaustive]
    Shut {
        /// How often.
        times: u32,
    },
    /// Ways near it have been shut, so breaking it counts for less.
    Juggled,
    /// A quarry has slipped through near it, so breaking it counts for less.
    Eluded,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let often = |times: u32| match times {
            1 => "once".to_owned(),
            2 => "twice".to_owned(),
            _ => format!("{times} times"),
        };
        match *self {
            Self::Repaired { regain, dps } => {
                write!(f, "regains {} health a second, and we deal {}", figure(regain), figure(dps))
            }
            Self::Rebuilt { times } => write!(f, "has been rebuilt {} as it fell", often(times)),
            Self::Neighbours => f.write_str("stands among others that get repaired or rebuilt"),
            Self::Shut { times } => write!(f, "has been shut {} as we came", often(times)),
            Self::Juggled => f.write_str("stands where ways keep being shut"),
            Self::Eluded => f.write_str("stands where the quarry keeps slipping through"),
        }
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.structure.is_some() { "structure" } else { "way" };
        write!(f, "the {noun} at {} {}", self.place.min, self.cause)?;
        match self.cause {
            Cause::Repaired { .. } => Ok(()),
            _ if self.seconds < 0.0 => {
                write!(f, ", which takes up to {} s off it", figure(-self.seconds))
            }
            _ => write!(f, ", which counts as {} s", figure(self.seconds)),
        }
    }
}

/// Rounded to about two figures, or to a whole number: these are estimates.
fn figure(value: f32) -> f32 {
    let scale = [(10.0, 1.0), (1.0, 10.0)].into_iter().find(|&(least, _)| value >= least);
    let scale = scale.map_or(100.0, |(_, scale)| scale);
    (value * scale).round() / scale
}

/// What has been learnt of the structures that a plan breaks and the ways that it takes.
pub(super) fn setbacks_on(survey: &Survey, plan: &Plan) -> Vec<Setback> {
    let broken = plan.breaks().filter_map(|id| survey.pricer.base.get(id));
    let mut setbacks: Vec<_> = broken.flat_map(|standing| of_structure(survey, standing)).collect();
    for way in shut_ways(survey) {
        let is_broken = |it: &Setback| it.place.overlaps(way.place);
        let covers = |&cell| survey.costs.attacker.mover.square(cell).overlaps(way.place);
        if plan.cells.iter().any(covers) && !setbacks.iter().any(is_broken) {
            setbacks.push(way);
        }
    }
    setbacks
}

pub(super) fn shut_ways<'a>(survey: &Survey<'a>) -> impl Iterator<Item = Setback> + use<'a> {
    let ways = survey.pricer.lessons.into_iter().flat_map(|lessons| lessons.shut_ways());
    ways.map(|(way, seconds)| {
        let cause = Cause::Shut { times: way.detail.times };
        Setback { place: way.ground, structure: None, cause, seconds }
    })
}

/// What repair adds to the time of a break.
pub(super) fn repair_seconds(survey: &Survey, standing: &Standing) -> f32 {
    survey.pricer.best_breaking(standing).map_or(0.0, |it| it.seconds - standing.health / it.dps)
}

pub(super) fn has_own_setback(survey: &Survey, id: StructureId) -> bool {
    let is_own = |it: Setback| matches!(it.cause, Cause::Repaired { .. } | Cause::Rebuilt { .. });
    survey.pricer.base.get(id).is_some_and(|standing| {
        (standing.regeneration > 0.0 || survey.pricer.doubts_breaks())
            && of_structure(survey, standing).any(is_own)
    })
}

pub(super) fn of_structure(
    survey: &Survey,
    standing: &Standing,
) -> impl Iterator<Item = Setback> + use<> {
    let (pricer, place, structure) = (&survey.pricer, standing.bounds, Some(standing.id));
    let repair = pricer.lessons.and_then(|it| it.repair(standing)).filter(|it| it.is_own);
    let regain = repair.map_or(0.0, |it| it.rate).max(standing.regeneration);
    let (repaired, dps) = pricer
        .best_breaking(standing)
        .map_or((0.0, 0.0), |it| (it.seconds - standing.health / it.dps, it.dps));
    let times = pricer.lessons.map_or(0, |it| it.times_rebuilt(place));
    let rebuilt = pricer.rebuild_seconds(standing);
    let by_quarry = pricer.lessons.is_some_and(|it| it.is_grudge_for_quarry(place));
    let share = |is_own: bool, seconds: f32| if is_own { [seconds, 0.0] } else { [0.0, seconds] };
    let (repaired, rebuilt) = (share(regain > 0.0, repaired), share(times > 0, rebuilt));
    let causes = [
        (Cause::Repaired { regain, dps }, repaired[0]),
        (Cause::Rebuilt { times }, rebuilt[0]),
        (Cause::Neighbours, repaired[1] + rebuilt[1]),
        (if by_quarry { Cause::Eluded } else { Cause::Juggled }, -pricer.grudge(standing)),
    ];
    let felt = causes.into_iter().filter(|&(_, seconds)| seconds.abs() > 0.0);
    felt.map(move |(cause, seconds)| Setback { place, structure, cause, seconds })
}
