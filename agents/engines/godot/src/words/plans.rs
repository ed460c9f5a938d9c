//! Plans and reasons as dictionaries. One that is absent is empty.

use breachwork_agents::{
    Action, Bounds, Explanation, Grid, Leg, Plan, Preview, Prize, Reasons, Setback,
};
use godot::prelude::*;

use super::corner::Corner;
use super::{maybe, name_of, number, numbers, record, records, things, vector};

pub(crate) fn plan(plan: Option<&Plan>, corner: Corner, grid: &Grid) -> VarDictionary {
    let Some(plan) = plan else { return VarDictionary::new() };
    let prize = match plan.prize {
        Prize::Structure(id) => number(id),
        Prize::Quarry(id) => number(id),
        _ => 0,
    };
    let points = plan.cells.iter().map(|it| vector(grid.to_world(it.centre())));
    record! {
        eta: plan.eta,
        toll_seconds: plan.toll_seconds,
        prize: prize,
        breaks: numbers(plan.breaks()),
        legs: records(plan.legs.iter().map(|it| leg(it, corner))),
        cells: corner.tiles(&plan.cells),
        points: points.collect::<PackedVector2Array>(),
    }
}

fn leg(leg: &Leg, corner: Corner) -> VarDictionary {
    let (target, crew, capacity) = match leg.action {
        Action::Break { structure, crew, capacity, .. } => (number(structure), crew, capacity),
        Action::Link(link) => (number(link), 0, 0),
        _ => (0, 0, 0),
    };
    record! {
        action: name_of(leg.action),
        cell: corner.tile(leg.cell),
        seconds: leg.seconds,
        target: target,
        crew: crew,
        capacity: capacity,
    }
}

pub(crate) fn preview(preview: &Preview, corner: Corner, grid: &Grid) -> VarDictionary {
    record! {
        before: plan(preview.before.as_ref(), corner, grid),
        after: plan(preview.after.as_ref(), corner, grid),
        open_before: preview.open_before,
        open_after: preview.open_after,
    }
}

pub(crate) fn explanation(mut found: Explanation, corner: Corner, grid: &Grid) -> VarDictionary {
    name_tiles(&mut found, corner);
    record! {
        text: found.to_string(),
        rule: name_of(found.rule),
        plan: plan(found.plan.as_ref(), corner, grid),
        rivals: records(found.rivals.iter().map(|it| plan(Some(it), corner, grid))),
        setbacks: records(found.setbacks.iter().map(setback)),
    }
}

/// Its place is in tiles already.
fn setback(setback: &Setback) -> VarDictionary {
    record! {
        text: setback.to_string(),
        cause: name_of(setback.cause),
        place: Corner::default().rect(setback.place),
        structure: maybe(setback.structure),
        seconds: setback.seconds,
    }
}

fn name_tiles(explanation: &mut Explanation, corner: Corner) {
    for Setback { place, .. } in &mut explanation.setbacks {
        *place = Bounds::new(corner.shown(place.min), corner.shown(place.max));
    }
}

pub(crate) fn reasons(mut reasons: Reasons, corner: Corner, grid: &Grid) -> VarDictionary {
    let explained = reasons.explanation.clone().map(|it| explanation(it, corner, grid));
    reasons.explanation.iter_mut().for_each(|it| name_tiles(it, corner));
    record! {
        text: reasons.to_string(),
        order: things::order(reasons.order),
        task: reasons.task.map(things::task).unwrap_or_default(),
        motive: name_of(reasons.motive),
        enemy: maybe(reasons.choice.map(|it| it.target)),
        recovery: reasons.recovery.map(name_of).unwrap_or_default(),
        making_way_for: maybe(reasons.making_way_for),
        explanation: explained.unwrap_or_default(),
    }
}
