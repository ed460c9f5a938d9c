//! `sim-cli explain`.

mod asker;
mod dump;
mod way;

use std::path::PathBuf;

use breachwork_agents::{Explanation, Rule, Scratch};
use serde::Serialize;

pub(super) use asker::Asker;
pub(super) use way::Way;

use super::dump::is_dump;
use crate::args::{Output, ScenarioArgs};
use crate::map_view::{Ink, MapView};
use crate::scenario::Scenario;
use crate::siege::Stage;
use crate::{Error, Exit, Result, picture, terminal};
use asker::Asked;

/// Show the way that a unit would take, the ways that it beat, and why
#[derive(Debug, clap::Args)]
pub(super) struct Explain {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    asker: Asker,
    /// Draw the plan and its rivals on the map
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// With a game's dump in place of a scenario: the index of the unit to ask [default: the first]
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "profile", "crew"])]
    unit: Option<usize>,
    #[command(flatten)]
    output: Output,
}

/// An explanation in the scenario's terms.
struct Answer {
    plan: Option<Way>,
    rivals: Vec<Way>,
    rule: Rule,
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    profile: &'a str,
    from: [i32; 2],
    crew: u32,
    eta: Option<f32>,
    legs: &'a [way::Step],
    alternatives: &'a [Way],
    rule: &'static str,
}

impl Explain {
    pub(super) fn run(self) -> Result<Exit> {
        if is_dump(&self.scenario.path) {
            if self.picture.is_some() {
                return Err(Error::new("a dump cannot be drawn").in_flag("--picture"));
            }
            return dump::explain(&self.scenario, &self.asker, self.unit, self.output);
        }
        if self.unit.is_some() {
            return Err(Error::new("only a dump has units to ask").in_flag("--unit"));
        }
        let scenario = self.scenario.load()?;
        scenario.warnings.iter().for_each(|warning| terminal::warn(warning));
        crate::replace::keep_apart(scenario.files(), &self.picture)?;
        let stage = Stage::new(&scenario)?;
        let asked = self.asker.ask(&scenario, &stage)?;
        let (planner, grid) = (stage.horde.planner(), stage.horde.grid());
        let explanation = planner.explain(grid, &asked.question, &mut Scratch::default());
        let explanation = explanation.map_err(|it| Error::new(it).in_file(&scenario.path))?;
        if let Some(path) = &self.picture {
            let width = asked.profile.mover.width();
            picture::write_plans(path, &scenario.level, &stage.horde, &explanation, width)?;
        }
        let answer = Answer::new(&scenario, &stage, &explanation);
        self.output.print(&answer.json(&asked), || answer.for_people(&scenario, &asked))?;
        Ok(Exit::Fine)
    }
}

impl Answer {
    fn new(scenario: &Scenario, stage: &Stage, explanation: &Explanation) -> Self {
        let symbol = |id| stage.kind(id).map_or('?', |kind| scenario.level.legend[kind].symbol);
        Self {
            plan: explanation.plan.as_ref().map(|plan| Way::new(plan, symbol)),
            rivals: explanation.rivals.iter().map(|plan| Way::new(plan, symbol)).collect(),
            rule: explanation.rule,
        }
    }

    fn json<'a>(&'a self, asked: &Asked<'a>) -> Json<'a> {
        Json {
            status: if self.plan.is_some() { "complete" } else { "unreachable" },
            profile: &asked.profile.name,
            from: asked.from.into(),
            crew: asked.crew,
            eta: self.plan.as_ref().map(|plan| plan.eta),
            legs: self.plan.as_ref().map_or(&[], |plan| &plan.legs),
            alternatives: &self.rivals,
            rule: rule_name(self.rule),
        }
    }

    fn for_people(&self, scenario: &Scenario, asked: &Asked) -> String {
        const MARGIN: usize = "  rival 1    ".len();
        let mut lines = vec![self.map(scenario, asked), asked.title()];
        lines.extend(self.plan.iter().map(|plan| format!("  plan     {}", plan.in_words(MARGIN))));
        lines.extend(
            self.rivals
                .iter()
                .zip(1..)
                .map(|(rival, number)| format!("  rival {number}  {}", rival.in_words(MARGIN))),
        );
        let label = if self.plan.is_some() { "why    " } else { "no plan" };
        lines.push(format!("  {label}  {}", self.rule));
        lines.join("\n")
    }

    fn map(&self, scenario: &Scenario, asked: &Asked) -> String {
        let mut view = MapView::for_stdout(&scenario.level);
        let [start, walk, strike] = ["@&$", "*o•", "x×%"].map(|it| view.spare_symbol(it));
        let mut keys = vec![format!("{start} start")];
        let open = self.rivals.iter().find(|rival| rival.struck().next().is_none());
        if let Some(open) = open {
            let symbol = view.spare_symbol(":;·");
            open.draw(&mut view, symbol, symbol, Ink::Cyan);
            keys.push(format!("{symbol} the open way"));
        }
        for (rival, digit) in self.rivals.iter().zip(["1¹", "2²", "3³", "4⁴"]).rev() {
            let digit = view.spare_symbol(digit);
            rival.struck().for_each(|cell| view.mark(cell, digit, Ink::Cyan));
        }
        if let Some(plan) = &self.plan {
            plan.draw(&mut view, walk, strike, Ink::Red);
            keys.push(format!("{walk} the plan"));
            keys.extend(plan.struck().next().map(|_| format!("{strike} its breaks")));
        }
        let ways = self.plan.iter().chain(&self.rivals);
        let own: Vec<_> = self.plan.iter().flat_map(Way::struck).collect();
        if self.rivals.iter().flat_map(Way::struck).any(|cell| !own.contains(&cell)) {
            keys.push("digits: the rivals' breaks".to_owned());
        }
        view.mark(asked.from, start, Ink::Green);
        let cores = scenario.level.cores().flat_map(|core| core.cells);
        view.focus(ways.flat_map(|way| &way.cells).chain(cores).copied().chain([asked.from]));
        view.render_with_key(keys)
    }
}

fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::NoWay => "no_way",
        Rule::OnlyWay => "only_way",
        Rule::Quickest => "quickest",
        Rule::Reluctance => "reluctance",
        Rule::Queue => "queue",
        Rule::Caution => "caution",
        Rule::Grudge => "grudge",
        Rule::Spread => "spread",
        Rule::Raid => "raid",
        Rule::Hysteresis => "hysteresis",
        _ => "other",
    }
}
