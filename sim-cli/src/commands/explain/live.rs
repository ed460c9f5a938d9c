//! Asking a unit of a siege under way why it does what it does, or asking for the way from a cell.

use breachwork_agents::{
    Bounds, Cell, Explanation, Horde, Motive, Question, Scratch, StructureId, Unit,
};
use breachwork_nav::Occupant;
use serde::Serialize;

use super::lesson::Lesson;
use super::{Asker, Way, rule_name};
use crate::args::Output;
use crate::siege::order_name;
use crate::{Error, Exit, Result};

/// The cells that are drawn to each side of the start.
const VIEW: [i32; 2] = [38, 12];

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    doing: Option<Doing>,
    status: &'static str,
    profile: usize,
    from: [i32; 2],
    /// Its `eta` and `legs`.
    #[serde(flatten)]
    plan: Option<Way>,
    alternatives: Vec<Way>,
    rule: Option<&'static str>,
    setbacks: Vec<Lesson>,
    #[serde(skip)]
    why: String,
}

#[derive(Serialize)]
struct Doing {
    unit: usize,
    tag: u64,
    order: &'static str,
    motive: &'static str,
    recovery: Option<String>,
    #[serde(skip)]
    making_way_for: Option<usize>,
}

/// What a structure is drawn and named with.
type Symbols<'a> = &'a dyn Fn(StructureId) -> char;

pub(super) fn explain(
    unit: Unit,
    horde: &Horde,
    symbol: Symbols,
    asker: &Asker,
    output: Output,
) -> Result<Exit> {
    let (scratch, here) = (&mut Scratch::default(), Cell::containing(unit.point()));
    let reasons = (asker.from.is_none() && asker.crew == 1).then(|| unit.why(scratch));
    let doing = reasons.as_ref().map(|it| Doing {
        unit: unit.id().index(),
        tag: unit.tag(),
        order: order_name(it.order),
        motive: motive_name(it.motive),
        recovery: it.recovery.map(|recovery| format!("{recovery:?}")),
        making_way_for: it.making_way_for.map(|friend| friend.index()),
    });
    let from = asker.from.unwrap_or(here);
    let explanation = match reasons {
        Some(it) if it.explanation.is_some() || unit.is_commanded() => it.explanation,
        // It may have no field yet, as after loading a save of another release.
        _ => Some(ask(horde, unit, from, asker.crew)?),
    };
    let answer = Answer::new(symbol, doing, unit, from, explanation);
    output.print(&answer, || answer.for_people(horde, symbol))?;
    Ok(Exit::Fine)
}

/// The unit asked for, or else the first of the profile. One that plans comes before one that obeys.
pub(super) fn pick<'a>(horde: &'a Horde, asker: &Asker, index: Option<usize>) -> Result<Unit<'a>> {
    let profile = asker.profile.as_deref().map(str::parse::<usize>).transpose();
    let profile = profile.map_err(|_| Error::new("a dump's profiles go by number, from 0"))?;
    let units = horde.units().filter(|it| {
        index.is_none_or(|index| it.id().index() == index)
            && profile.is_none_or(|profile| it.profile().index() == profile)
    });
    units.min_by_key(|it| (it.is_commanded(), it.id())).ok_or_else(|| match (index, profile) {
        (Some(index), _) => Error::new(format!("there is no unit {index}")),
        (_, Some(profile)) => Error::new(format!("there is no unit of profile {profile}")),
        _ => Error::new("there are no units"),
    })
}

fn ask(horde: &Horde, like: Unit, from: Cell, crew: u32) -> Result<Explanation> {
    let profile = horde.profile(like.profile()).map(|(it, _)| *it).unwrap_or_default();
    let question = Question::new(profile, from).with_goal(like.goal()).with_crew(crew);
    horde.planner().explain(horde.grid(), &question, &mut Scratch::default()).map_err(Error::new)
}

fn motive_name(motive: Motive) -> &'static str {
    match motive {
        Motive::Commanded => "commanded",
        Motive::Enemy => "enemy",
        Motive::HittingBack => "hitting_back",
        Motive::IdleHands => "idle_hands",
        _ => "plan",
    }
}

impl Answer {
    fn new(
        symbol: Symbols,
        doing: Option<Doing>,
        unit: Unit,
        from: Cell,
        explanation: Option<Explanation>,
    ) -> Self {
        let explanation = explanation.as_ref();
        let way = |plan| Way::new(plan, symbol);
        let plan = explanation.and_then(|it| it.plan.as_ref()).map(way);
        let setbacks = explanation.iter().flat_map(|it| &it.setbacks);
        Self {
            doing,
            status: match (explanation, &plan) {
                (None, _) => "commanded",
                (_, None) => "unreachable",
                _ => "complete",
            },
            profile: unit.profile().index(),
            from: from.into(),
            plan,
            alternatives: explanation.iter().flat_map(|it| &it.rivals).map(way).collect(),
            rule: explanation.map(|it| rule_name(it.rule)),
            setbacks: setbacks.map(|it| Lesson::new(it, symbol)).collect(),
            why: explanation
                .map_or("the game gives its orders".to_owned(), |it| it.rule.to_string()),
        }
    }

    fn for_people(&self, horde: &Horde, symbol: Symbols) -> String {
        const MARGIN: usize = "  rival 1    ".len();
        let title = format!("profile {} from {}", self.profile, Cell::from(self.from));
        let mut lines = vec![self.map(horde, symbol), title];
        if let Some(Doing { unit, tag, order, motive, recovery, making_way_for }) = &self.doing {
            lines.push(format!(
                "  unit     {unit}, tag {tag}\n  order    {order}\n  motive   {motive}"
            ));
            lines.extend(
                making_way_for.map(|it| format!("  yields   it is making way for unit {it}")),
            );
            lines.extend(recovery.iter().map(|it| format!("  stuck    it last tried {it}")));
        }
        lines.extend(self.plan.iter().map(|it| format!("  plan     {}", it.in_words(MARGIN))));
        let rivals = self.alternatives.iter().zip(1..);
        lines.extend(
            rivals.map(|(it, number)| format!("  rival {number}  {}", it.in_words(MARGIN))),
        );
        lines.push(format!("  why      {}", self.why));
        lines.extend(self.setbacks.iter().map(|it| format!("  learnt   {}", it.text)));
        lines.join("\n")
    }

    fn map(&self, horde: &Horde, symbol: Symbols) -> String {
        let (from, [x, y]) = (Cell::from(self.from), VIEW);
        let view = Bounds::new(from.offset(-x, -y), from.offset(x, y));
        let view = view.intersection(horde.grid().bounds());
        let shown = |cell| match (horde.planner().structure_at(horde.grid(), cell), &self.plan) {
            _ if cell == from => '@',
            (_, Some(plan)) if plan.struck().any(|it| it == cell) => 'x',
            (Some(standing), _) => symbol(standing.id),
            _ if horde.grid().occupant(cell) != Occupant::Open => '#',
            (_, Some(plan)) if plan.link_ends().any(|it| it == cell) => '=',
            (_, Some(plan)) if plan.cells.contains(&cell) => '*',
            _ if horde.grid().terrain(cell).is_infinite() => '~',
            _ => '.',
        };
        let row = |y| (view.min.x..=view.max.x).map(move |x| shown(Cell::new(x, y))).chain(['\n']);
        let rows: String = (view.min.y..=view.max.y).flat_map(row).collect();
        let keys =
            [('=', "its links"), ('~', "not walked")].into_iter().filter(|it| rows.contains(it.0));
        let more: String = keys.map(|(mark, meaning)| format!("{mark} {meaning}   ")).collect();
        format!("{rows}@ start   * the plan   x its breaks   {more}top left: {}\n", view.min)
    }
}
