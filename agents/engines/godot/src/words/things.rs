//! What is on the map, as dictionaries.

use breachwork_agents::{Front, Grid, Link, LinkId, Order, Passage, Standing, Task, Unit};
use godot::prelude::*;

use super::arguments::Listed;
use super::corner::Corner;
use super::{maybe, name_of, number, numbers, record, records, vector};

pub(crate) fn order(order: Order) -> VarDictionary {
    let kind = name_of(order);
    match order {
        Order::Move(position) => record! { kind: kind, position: vector(position) },
        Order::Hold(reason) => record! { kind: kind, reason: name_of(reason) },
        Order::AttackMove(goal) => record! { kind: kind, goal: number(goal) },
        Order::Follow(unit) | Order::Aid(unit) => record! { kind: kind, target: number(unit) },
        _ => record! { kind: kind, target: maybe(order.target()) },
    }
}

pub(crate) fn task(task: Task) -> VarDictionary {
    let kind = name_of(task);
    match (task, task.destination(), task.subject()) {
        (Task::Wander(radius), ..) => record! { kind: kind, radius: radius },
        (_, Some(position), _) => record! { kind: kind, position: vector(position) },
        (.., Some(target)) => record! { kind: kind, target: number(target) },
        _ => record! { kind: kind },
    }
}

pub(crate) fn unit(unit: Unit) -> VarDictionary {
    record! {
        id: number(unit.id()),
        tag: unit.tag() as i64,
        position: vector(unit.position()),
        velocity: vector(unit.velocity()),
        facing: vector(unit.facing()),
        pace: unit.pace(),
        health: unit.health(),
        order: order(unit.order()),
        goal: number(unit.goal()),
        sighted: maybe(unit.sighted()),
        task: unit.task().map(task).unwrap_or_default(),
        queued_tasks: records(unit.queued_tasks().map(task)),
        stance: unit.stance().constant(),
        place: unit.place().map_or(Variant::nil(), |it| vector(it).to_variant()),
        is_waiting: unit.is_waiting(),
        is_commanded: unit.is_commanded(),
        is_striking: unit.striking().is_some(),
        is_making_way: unit.is_making_way(),
        passage: unit.passage().map(passage).unwrap_or_default(),
    }
}

fn passage(passage: Passage) -> VarDictionary {
    record! {
        link: number(passage.link),
        from: vector(passage.from),
        to: vector(passage.to),
        progress: passage.progress,
    }
}

pub(crate) fn structure(standing: &Standing, corner: Corner, grid: &Grid) -> VarDictionary {
    let obstacle = grid.obstacle(standing.id.obstacle());
    record! {
        id: number(standing.id),
        tag: standing.tag as i64,
        cells: corner.tiles(obstacle.map_or(&[], |it| it.cells())),
        bounds: corner.rect(standing.bounds),
        health: standing.health,
        regeneration: standing.regeneration,
        material: standing.material.index() as i64,
        kind: standing.kind.index() as i64,
        is_core: standing.core_of.is_some(),
        faction: standing.owner.map_or(-1, |it| it.index() as i64),
        is_open: obstacle.is_some_and(|it| it.is_open()),
        low: obstacle.is_some_and(|it| it.is_low()),
        door_for: obstacle.map_or(0, |it| it.doors().0),
        tower_range: standing.tower.map_or(0.0, |it| it.range),
        tower_dps: standing.tower.map_or(0.0, |it| it.dps),
        tower_targets: standing.tower.map_or(0, |it| it.targets.constant()),
    }
}

pub(crate) fn link(id: LinkId, link: &Link, corner: Corner) -> VarDictionary {
    record! {
        id: number(id),
        from: corner.tile(link.from),
        to: corner.tile(link.to),
        seconds: link.seconds,
        interval: link.interval,
        one_way: link.one_way,
        kind: link.kind.index() as i64,
        width: link.width,
    }
}

pub(crate) fn front(front: &Front, corner: Corner) -> VarDictionary {
    record! {
        structures: numbers(front.structures.iter().copied()),
        bounds: corner.rect(front.bounds),
        crew: front.crew,
        capacity: front.capacity,
        dps: front.dps,
        seconds_left: front.seconds_left,
    }
}
