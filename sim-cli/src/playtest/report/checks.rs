//! Each thing that a playtest set out to check, and how that ended.

use breachwork_agents::bot::Failure;
use serde::Serialize;

use crate::Result;
use crate::defenders::{EXPLOIT_RATIO, Game, Ruling};
use crate::phrases::counted;
use crate::playtest::walker::{Walk, Walker};
use crate::scenario::Scenario;

/// How a check ended, or all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It was played out, and showed no fault.
    Passed,
    /// It showed one.
    Failed,
    /// It says nothing either way.
    #[default]
    NotJudged,
}

/// One mission of one walker, or one defender's way of playing.
#[derive(Debug, Serialize)]
pub(crate) struct Check {
    pub(crate) part: &'static str,
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    pub(crate) reason: String,
    /// False if no player has the means for it, so that there is nothing to judge.
    pub(crate) applies: bool,
}

impl Check {
    pub(crate) fn not_judged(part: &'static str, name: String, reason: String) -> Self {
        Self { part, name, verdict: Verdict::NotJudged, reason, applies: true }
    }

    pub(crate) fn of_missions(
        scenario: &Scenario,
        walker: &Walker,
        walk: &Result<Walk>,
    ) -> Vec<Self> {
        let judge = |index: usize| {
            let walk = match walk {
                Ok(walk) => walk,
                Err(error) => {
                    return (Verdict::NotJudged, format!("it could not be sent: {error}"));
                }
            };
            let outcome = walk.outcomes[index];
            match (walk.traps.iter().find(|it| it.mission == index), outcome.failure) {
                (Some(trap), _) => (Verdict::Failed, trap.cause.text.clone()),
                (None, Some(failure @ Failure::Unreachable)) => {
                    (Verdict::Failed, failure.to_string())
                }
                (None, Some(failure)) => (Verdict::NotJudged, failure.to_string()),
                (None, None) => (Verdict::Passed, format!("done in {:.1} s", outcome.seconds)),
            }
        };
        let profile = &scenario.profiles[walker.profile].name;
        let check = |(index, mission)| {
            let (name, (verdict, reason)) =
                (format!("{profile} from {}, {mission}", walker.from), judge(index));
            Self { part: "walkers", name, verdict, reason, applies: true }
        };
        walker.missions.iter().enumerate().map(check).collect()
    }

    pub(crate) fn of_game(game: &Game) -> Option<Self> {
        let ruling = game.ruling.as_ref()?;
        let (verdict, reason) = match ruling {
            Ruling::Fair => (Verdict::Passed, game.to_string()),
            Ruling::Exploit(_) => {
                (Verdict::Failed, format!("{game}, and over {EXPLOIT_RATIO}× is an exploit"))
            }
            Ruling::Moot(lack) => (Verdict::NotJudged, (*lack).to_owned()),
            Ruling::Unjudged(why) => (Verdict::NotJudged, why.clone()),
        };
        let (name, applies) = (game.defender.to_string(), !matches!(ruling, Ruling::Moot(_)));
        Some(Self { part: "defenders", name, verdict, reason, applies })
    }
}

/// The verdict on all of them, and the sentence that gives it.
pub(super) fn headline(checks: &[Check], findings: usize, skipped: usize) -> (Verdict, String) {
    let count = |verdict| checks.iter().filter(|it| it.verdict == verdict).count() as u64;
    let [passed, failed, open] = [Verdict::Passed, Verdict::Failed, Verdict::NotJudged].map(count);
    let unjudged = || checks.iter().filter(|it| it.verdict == Verdict::NotJudged);
    let first_open = unjudged().find(|it| it.applies);
    let (verdict, opening) = if findings > 0 {
        (Verdict::Failed, format!("failed, with {}", counted(findings as u64, "finding")))
    } else if first_open.is_some() || passed == 0 {
        (Verdict::NotJudged, "not judged".to_owned())
    } else {
        (Verdict::Passed, "passed".to_owned())
    };
    let mut words = format!(
        "{opening}. {} passed, {failed} failed, {open} not judged",
        counted(passed, "check")
    );
    if let Some(Check { name, reason, .. }) = first_open.or(unjudged().next()) {
        let others = if open > 1 { "; the rest are below" } else { "" };
        words += &format!(" ({name}: {reason}{others})");
    }
    words.extend((skipped > 0).then(|| format!(", {skipped} skipped")));
    (verdict, words + ".")
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "FAILED",
            Self::NotJudged => "not judged",
        })
    }
}
