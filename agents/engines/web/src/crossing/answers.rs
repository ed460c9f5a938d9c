//! What questions give back: plans, reasons, fronts and counters.

use breachwork_agents::{
    Action, Cause, Choice, Counters, Explanation, Front, Leg, Plan, Preview, Prize, Reasons,
    Setback, Slot,
};
use wasm_bindgen::JsValue;

use super::write::{joined, object, variant, writes};

writes! {
    Leg => |it| joined(
        object! { "action": variant(&it.action), "cell": it.cell, "seconds": it.seconds },
        match it.action {
            Action::Break { structure, crew, capacity, .. } => {
                object! { "structure": structure, "crew": crew, "capacity": capacity }
            }
            Action::Link(link) => object! { "link": link },
            _ => object! {},
        },
    );
    Prize => |it| match it {
        Prize::Structure(id) => id.write(),
        Prize::Quarry(id) => id.write(),
        Prize::Place(cell) | Prize::InReachOf(cell) => object! { "kind": variant(it), "cell": cell },
        _ => JsValue::NULL,
    };
    Plan => |it| object! {
        "eta": it.eta,
        "legs": it.legs,
        "cells": it.cells,
        "prize": it.prize,
        "tollSeconds": it.toll_seconds,
        "isOpen": it.is_open(),
    };
    Setback => |it| joined(
        object! {
            "cause": variant(&it.cause),
            "place": it.place,
            "structure": it.structure,
            "seconds": it.seconds,
            "text": it.to_string(),
            "predicate": it.cause.to_string(),
        },
        match it.cause {
            Cause::Repaired { regain, dps, .. } => object! { "regain": regain, "dps": dps },
            Cause::Rebuilt { times, .. } | Cause::Shut { times, .. } => object! { "times": times },
            _ => object! {},
        },
    );
    Explanation => |it| object! {
        "plan": it.plan,
        "rivals": it.rivals,
        "rule": variant(&it.rule),
        "setbacks": it.setbacks,
        "text": it.to_string(),
    };
    Preview => |it| object! {
        "before": it.before,
        "after": it.after,
        "openBefore": it.open_before,
        "openAfter": it.open_after,
    };
    Choice => |it| object! {
        "target": it.target,
        "dps": it.dps,
        "health": it.health,
        "isPressing": it.is_pressing,
        "seconds": it.seconds,
        "through": it.through,
        "appeal": it.appeal,
        "isPreferred": it.is_preferred,
    };
    Reasons => |it| object! {
        "order": it.order,
        "motive": it.motive,
        "task": it.task,
        "choice": it.choice,
        "wastedChaseSeconds": it.wasted_chase_seconds,
        "recovery": it.recovery,
        "makingWayFor": it.making_way_for,
        "explanation": it.explanation,
        "text": it.to_string(),
    };
    Front => |it| object! {
        "structures": it.structures,
        "bounds": it.bounds,
        "crew": it.crew,
        "capacity": it.capacity,
        "dps": it.dps,
        "secondsLeft": it.seconds_left,
    };
    Slot => |it| object! { "structure": it.structure, "position": it.position, "isTaken": it.is_taken };
    Counters => |it| object! {
        "thinks": it.thinks,
        "orders": it.orders,
        "strikes": it.strikes,
        "stuck": it.stuck,
        "holdups": it.holdups,
        "bodiesMoved": it.bodies_moved,
        "pairsTested": it.pairs_tested,
        "cellsSettled": it.cells_settled,
        "fieldRepairs": it.field_repairs,
        "fieldRebuilds": it.field_rebuilds,
        "routeRequests": it.route_requests,
        "routeCacheHits": it.route_cache_hits,
        "routeNodes": it.route_nodes,
    };
}
