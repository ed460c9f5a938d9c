//! `sim-cli explain`.

mod asker;
mod lesson;
mod live;
mod way;

use std::path::PathBuf;

use breachwork_agents::{Explanation, Rule, Scratch};
use serde::Serialize;

pub(super) use asker::Asker;
pub(super) use way::Way;

use super::dump;
use crate::args::{self, Output, ScenarioArgs};
use crate::map_view::{Ink, MapView};
use crate::phrases::seconds;
use crate::progress::Progress;
use crate::scenario::Scenario;
use crate::siege::{Siege, Stage, read_save};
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
    /// Play this far, and ask a unit on the map, who knows what the horde has learnt by then
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["from", "profile", "crew", "picture"])]
    time: Option<f64>,
    /// With --time, or a save in place of a scenario: the index of the unit to ask [default: the first]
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
        if dump::is_dump(&self.scenario.path) {
            return self.of_dump();
        }
        if self.unit.is_some() && self.time.is_none() {
            let error = Error::new("only a dump has units to ask, or a scenario with --time");
            return Err(error.in_flag("--unit"));
        }
        let scenario = self.scenario.load()?;
        scenario.warnings.iter().for_each(|warning| terminal::warn(warning));
        if let Some(time) = self.time {
            return self.at_time(&scenario, time);
        }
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

    fn of_dump(&self) -> Result<Exit> {
        if self.picture.is_some() {
            return Err(Error::new("a dump cannot be drawn").in_flag("--picture"));
        }
        if self.time.is_some() {
            return Err(Error::new("a dump is asked as it stands").in_flag("--time"));
        }
        if let Some(change) = self.scenario.overrides.set.first() {
            return Err(Error::new("a dump has no keys to set").in_flag(change));
        }
        let (path, horde) = (&self.scenario.path, &read_save(&self.scenario.path)?.horde);
        let unit = live::pick(horde, &self.asker, self.unit).map_err(|it| it.in_file(path))?;
        live::explain(unit, horde, &|id| dump::symbol(horde, id), &self.asker, self.output)
    }

    fn at_time(&self, scenario: &Scenario, time: f64) -> Result<Exit> {
        let (mut siege, mut progress) = (Siege::new(scenario)?, Progress::new());
        // The first wave appears in the first tick.
        while siege.ticks() == 0 || !siege.is_due(time) {
            if siege.outcome().is_some() {
                let cause = format!("the run ends before that, at {}", seconds(siege.time()));
                return Err(Error::new(cause).in_flag("--time"));
            }
            siege.tick()?;
            progress.show(&siege);
        }
        drop(progress);
        let unit =
            live::pick(siege.horde(), &self.asker, self.unit).map_err(|it| it.in_flag("--time"))?;
        let symbol = |id| siege.stage.symbol(scenario, id);
        live::explain(unit, siege.horde(), &symbol, &self.asker, self.output)
    }
}

impl Answer {
    fn new(scenario: &Scenario, stage: &Stage, explanation: &Explanation) -> Self {
        let symbol = |id| stage.symbol(scenario, id);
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
            let link = view.spare_symbol("=^≡");
            plan.link_ends().for_each(|cell| view.mark(cell, link, Ink::Red));
            keys.extend(plan.link_ends().next().map(|_| format!("{link} the ends of its links")));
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
        Rule::Setback => "setback",
        Rule::AtHand => "at_hand",
        _ => "other",
    }
}
