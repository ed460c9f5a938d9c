//! What a player tells units to do, and in what formation.

use breachwork_agents::{Command, Ending, Formation, Stance, Task};
use wasm_bindgen::JsValue;

use super::read::{Fields, Read, by_kind, one_of};
use super::refusal::Result;
use super::write::{joined, object, variant, writes};

impl Read for Task {
    fn read(value: &JsValue) -> Result<Self> {
        by_kind(
            value,
            &[
                ("move", |it| it.get("to").map(Self::Move)),
                ("attackMove", |it| it.get("to").map(Self::AttackMove)),
                ("patrol", |it| it.get("to").map(Self::Patrol)),
                ("guardPlace", |it| it.get("to").map(Self::GuardPlace)),
                ("attack", |it| it.get("target").map(Self::Attack)),
                ("follow", |it| it.get("target").map(Self::Follow)),
                ("guard", |it| it.get("target").map(Self::Guard)),
                ("hold", |_| Ok(Self::Hold)),
                ("wait", |_| Ok(Self::Wait)),
                ("wander", |it| it.get("radius").map(Self::Wander)),
                ("release", |_| Ok(Self::Release)),
            ],
        )
    }
}

impl Read for Formation {
    fn read(value: &JsValue) -> Result<Self> {
        if !value.is_string() {
            return Vec::read(value).map(Self::Offsets);
        }
        one_of(
            value,
            &[
                ("line", Self::Line),
                ("column", Self::Column),
                ("wedge", Self::Wedge),
                ("box", Self::Box),
            ],
        )
    }
}

impl Read for Stance {
    fn read(value: &JsValue) -> Result<Self> {
        one_of(
            value,
            &[
                ("aggressive", Self::Aggressive),
                ("holdGround", Self::HoldGround),
                ("holdFire", Self::HoldFire),
            ],
        )
    }
}

/// A task, to be carried out as `options` says.
pub(crate) fn command(task: Task, options: &JsValue) -> Result<Command> {
    let command = Fields::of(options, |fields| {
        let mut it = Command::new(task);
        (it.formation, it.facing) = (fields.get("formation")?, fields.get("facing")?);
        fields.with("queued", it, Command::with_queued)
    });
    command.map_err(|refusal| refusal.within("options"))
}

writes! {
    Ending, Stance => |it| variant(it).write();
    Task => |it| joined(object! { "kind": variant(it) }, match (*it, it.destination(), it.subject()) {
        (Task::Wander(radius), ..) => object! { "radius": radius },
        (_, Some(to), _) => object! { "to": to },
        (.., Some(target)) => object! { "target": target },
        _ => object! {},
    });
}
