//! Orders and events, each an object whose `kind` says what else it has.

use breachwork_agents::{Event, Feedback, Goal, HoldReason, Motive, Order, Recovery};
use wasm_bindgen::JsValue;

use super::read::{Read, by_kind, one_of};
use super::refusal::Result;
use super::write::{joined, object, variant, writes};

impl Read for Order {
    fn read(value: &JsValue) -> Result<Self> {
        by_kind(
            value,
            &[
                ("idle", |_| Ok(Self::Idle)),
                ("move", |it| it.get("to").map(Self::Move)),
                ("hold", |it| {
                    it.get::<JsValue>("reason").map(|_| Self::Hold(HoldReason::Commanded))
                }),
                ("attackMove", |it| {
                    Ok(Self::AttackMove(it.get::<Option<Goal>>("goal")?.unwrap_or_default()))
                }),
                ("attack", |it| it.get("target").map(Self::Attack)),
                ("breakBlocker", |it| it.get("target").map(Self::BreakBlocker)),
                ("follow", |it| it.get("target").map(Self::Follow)),
                ("aid", |it| it.get("target").map(Self::Aid)),
            ],
        )
    }
}

const EVENT_KINDS: &[&str] = &[
    "orderChanged",
    "breachBegun",
    "arrived",
    "unreachable",
    "stuck",
    "blocked",
    "linkEntered",
    "linkLeft",
    "taskEnded",
    "died",
    "fell",
    "enemySighted",
    "enemyLost",
    "blowBegun",
];

/// The `kind` of some events.
pub(crate) struct EventKind(pub(crate) &'static str);

impl Read for EventKind {
    fn read(value: &JsValue) -> Result<Self> {
        one_of(value, &Vec::from_iter(EVENT_KINDS.iter().map(|&it| (it, it)))).map(Self)
    }
}

writes! {
    Feedback, HoldReason, Motive, Recovery => |it| variant(it).write();
    Order => |it| joined(object! { "kind": variant(it) }, match *it {
        Order::Move(to) => object! { "to": to },
        Order::Hold(reason) => object! { "reason": reason },
        Order::AttackMove(goal) => object! { "goal": goal },
        Order::Attack(_) | Order::BreakBlocker(_) => object! { "target": it.target() },
        Order::Follow(target) | Order::Aid(target) => object! { "target": target },
        _ => object! {},
    });
    Event => |it| joined(object! { "kind": variant(it) }, details(it));
}

fn details(event: &Event) -> JsValue {
    match *event {
        Event::OrderChanged { unit, order, .. } => object! { "unit": unit, "order": order },
        Event::BreachBegun { unit, structure, .. } => {
            object! { "unit": unit, "structure": structure }
        }
        Event::Arrived { unit, target, .. } | Event::Unreachable { unit, target, .. } => {
            object! { "unit": unit, "target": target }
        }
        Event::Stuck { unit, position, recovery, .. } => {
            object! { "unit": unit, "position": position, "recovery": recovery }
        }
        Event::Blocked { unit, by, .. } => object! { "unit": unit, "by": by },
        Event::LinkEntered { unit, link, .. } | Event::LinkLeft { unit, link, .. } => {
            object! { "unit": unit, "link": link }
        }
        Event::TaskEnded { unit, tag, command, task, ending, .. } => object! {
            "unit": unit, "tag": tag, "command": command.to_bits(), "task": task, "ending": ending,
        },
        Event::Died { unit, tag, profile, position, .. } => {
            object! { "unit": unit, "tag": tag, "profile": profile, "position": position }
        }
        Event::Fell { structure, tag, bounds, .. } => {
            object! { "structure": structure, "tag": tag, "bounds": bounds }
        }
        Event::EnemySighted { unit, tag, enemy, .. }
        | Event::EnemyLost { unit, tag, enemy, .. } => {
            object! { "unit": unit, "tag": tag, "enemy": enemy }
        }
        Event::BlowBegun { unit, tag, target, seconds, .. } => {
            object! { "unit": unit, "tag": tag, "target": target, "seconds": seconds }
        }
        _ => object! {},
    }
}
