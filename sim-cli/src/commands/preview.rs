//! `sim-cli preview`.

use breachwork_agents::{Cell, Plan, Scratch};
use breachwork_nav::Occupant;
use serde::Serialize;

use super::explain::{Asker, Way};
use crate::args::{self, Output, ScenarioArgs};
use crate::map_view::{Ink, MapView};
use crate::phrases::seconds;
use crate::scenario::Scenario;
use crate::siege::Stage;
use crate::{Error, Exit, Result, terminal};

/// Show what building one structure would change for the attackers
#[derive(Debug, clap::Args)]
pub(super) struct Preview {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// What to build: a symbol of the legend
    #[arg(long, value_name = "SYMBOL", default_value = "W")]
    kind: String,
    /// The cell to build on
    #[arg(long, value_name = "X,Y", value_parser = args::cell, allow_hyphen_values = true)]
    at: Cell,
    #[command(flatten)]
    asker: Asker,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Change {
    eta_before: Option<f32>,
    eta_after: Option<f32>,
    open_before: bool,
    open_after: bool,
    before: Option<Way>,
    after: Option<Way>,
}

impl Preview {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.scenario.load()?;
        scenario.warnings.iter().for_each(|warning| terminal::warn(warning));
        let (stage, legend) = (Stage::new(&scenario)?, &scenario.level.legend);
        let kind = legend.structure_named(&self.kind).map_err(|it| it.in_flag("--kind"))?;
        let build = legend.build(kind).expect("the kind is a structure's");
        self.check_site(&scenario, &stage).map_err(|it| it.in_flag("--at"))?;
        let asked = self.asker.ask(&scenario, &stage)?;

        let (planner, grid) = (stage.horde.planner(), stage.horde.grid());
        let structure = stage.structure(kind, build, &[self.at]);
        let preview = planner.preview(grid, &asked.question, &structure, &mut Scratch::default());
        let preview = preview.map_err(|it| Error::new(it).in_file(&scenario.path))?;
        // The only structure that the stage does not know is the new one.
        let way = |plan: &Plan| Way::new(plan, |id| legend[stage.kind(id).unwrap_or(kind)].symbol);
        let change = Change {
            eta_before: preview.before.as_ref().map(|plan| plan.eta),
            eta_after: preview.after.as_ref().map(|plan| plan.eta),
            open_before: preview.open_before,
            open_after: preview.open_after,
            before: preview.before.as_ref().map(way),
            after: preview.after.as_ref().map(way),
        };
        self.output.print(&change, || {
            let symbol = legend[kind].symbol;
            let map = change.map(&scenario, asked.from, self.at);
            format!("{map}\n{symbol} at {}, for {}\n{}", self.at, asked.title(), change.in_words())
        })?;
        Ok(Exit::Fine)
    }

    fn check_site(&self, scenario: &Scenario, stage: &Stage) -> Result<()> {
        let at = scenario.level.on_map(self.at)?;
        if stage.horde.grid().occupant(at) == Occupant::Open {
            return Ok(());
        }
        Err(Error::new(format!("{at} is taken by a `{}`", scenario.level.entry(at).symbol))
            .help("choose an open cell; a cell is column,row, from 0 at the top left"))
    }
}

impl Change {
    fn map(&self, scenario: &Scenario, from: Cell, site: Cell) -> String {
        let mut view = MapView::for_stdout(&scenario.level);
        let [start, old, walk, strike, new] =
            ["@&$", ":;·", "*o•", "x×%", "+!^"].map(|it| view.spare_symbol(it));
        let mut keys = vec![format!("{start} start"), format!("{new} the new structure")];
        let (before, after) = (self.before.as_ref(), self.after.as_ref());
        if let Some(before) = before.filter(|&it| after.is_none_or(|to| to.cells != it.cells)) {
            before.draw(&mut view, old, old, Ink::Cyan);
            keys.push(format!("{old} the plan before"));
        }
        if let Some(after) = after {
            after.draw(&mut view, walk, strike, Ink::Red);
            keys.push(format!("{walk} the plan after"));
            keys.extend(
                after.struck().any(|it| it != site).then(|| format!("{strike} its breaks")),
            );
        }
        view.mark(from, start, Ink::Green);
        view.mark(site, new, Ink::Green);
        let ways = before.into_iter().chain(after).flat_map(|way| &way.cells);
        view.focus(ways.copied().chain([from, site]));
        view.render_with_key(keys)
    }

    fn in_words(&self) -> String {
        const MARGIN: usize = "  before    ".len();
        let [before, after] = [&self.before, &self.after]
            .map(|way| way.as_ref().map_or("no way".to_owned(), |way| way.in_words(MARGIN)));
        let after = if self.after.is_some() && self.after == self.before {
            "the same plan"
        } else {
            &after
        };
        let delay = match (self.eta_before, self.eta_after) {
            (Some(before), Some(after)) if after > before => {
                format!("{} slower", seconds(after - before))
            }
            (Some(before), Some(after)) if after < before => {
                format!("{} quicker", seconds(before - after))
            }
            (Some(_), None) => "it shuts them out".to_owned(),
            (None, Some(_)) => "it gives them something to go for".to_owned(),
            _ => "no delay".to_owned(),
        };
        let open = match (self.open_before, self.open_after) {
            (_, true) => "there is an open way",
            (true, false) => "the last open way closes",
            (false, false) => "there is no open way, before or after",
        };
        format!("  before  {before}\n  after   {after}\n  change  {delay}; {open}")
    }
}
