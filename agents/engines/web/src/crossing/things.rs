//! What stands on the map: structures, links, quarries and units.

use breachwork_agents::{
    Cell, Faction, Gate, Grid, Layers, Link, LinkId, LinkKind, Locomotion, Passage, Quarry,
    Standing, Structure, Tower, Unit,
};
use wasm_bindgen::JsValue;

use super::read::{Fields, Read, Table};
use super::refusal::Result;
use super::write::{list, object, writes};

struct Fire {
    range: f32,
    dps: f32,
    targets: Option<Layers>,
}

impl Read for Fire {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |it| {
            Ok(Self { range: it.get("range")?, dps: it.get("dps")?, targets: it.get("targets")? })
        })
    }
}

impl Read for Structure {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let it = Self::new(fields.get::<Vec<Cell>>("cells")?, fields.get("health")?);
            let it = fields.with("material", it, Self::with_material)?;
            let it = fields.with("kind", it, Self::with_kind)?;
            let it = fields.with("low", it, Self::with_low)?;
            let it = fields.with("regeneration", it, Self::with_regeneration)?;
            let it = fields.with("tower", it, |it, Fire { range, dps, targets }| {
                it.with_tower(range, dps).with_tower_targets(targets.unwrap_or_default())
            })?;
            let it = fields.with("owner", it, Self::with_owner)?;
            let it = fields.with("doorFor", it, |it, factions: Vec<Faction>| {
                factions.into_iter().fold(it, Self::with_door_for)
            })?;
            fields.with("tag", it, Self::with_tag)
        })
    }
}

impl Read for Link {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let [from, to]: [Cell; 2] = [fields.get("from")?, fields.get("to")?];
            let mut link = Self::new(from, to, fields.get("seconds")?);
            fields.set("oneWay", &mut link.one_way)?;
            fields.set("kind", &mut link.kind)?;
            fields.set("width", &mut link.width)?;
            fields.set("interval", &mut link.interval)?;
            Ok(link)
        })
    }
}

impl Read for Locomotion {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let it = fields.with("terrain", Self::default(), |it, Table(grounds)| {
                grounds.into_iter().fold(it, |it, (ground, own)| it.with_terrain(ground, own))
            })?;
            fields.with("links", it, |it, kinds: Vec<LinkKind>| it.with_links(kinds))
        })
    }
}

pub(crate) fn structure(it: &Standing, grid: &Grid) -> JsValue {
    let obstacle = grid.obstacle(it.id.obstacle());
    let doors = obstacle.map_or(0, |it| it.doors().0);
    object! {
        "id": it.id,
        "cells": list(obstacle.map_or(&[][..], |it| it.cells())),
        "bounds": it.bounds,
        "health": it.health,
        "regeneration": it.regeneration,
        "material": it.material,
        "kind": it.kind,
        "tower": it.tower,
        "doorFor": list((0..u32::BITS).filter(|faction| doors >> faction & 1 == 1)),
        "open": obstacle.is_some_and(|it| it.is_open()),
        "low": obstacle.is_some_and(|it| it.is_low()),
        "coreOf": it.core_of,
        "owner": it.owner,
        "tag": it.tag,
    }
}

pub(crate) fn link((id, it): (LinkId, &Link)) -> JsValue {
    object! {
        "id": id,
        "from": it.from,
        "to": it.to,
        "seconds": it.seconds,
        "oneWay": it.one_way,
        "kind": it.kind,
        "width": it.width,
        "interval": it.interval,
    }
}

pub(crate) fn quarry(it: &Quarry, grid: &Grid) -> JsValue {
    object! {
        "id": it.id,
        "position": grid.to_world(it.point),
        "radius": it.radius * grid.cell_size(),
        "faction": it.faction,
    }
}

writes! {
    Tower => |it| object! { "range": it.range, "dps": it.dps, "targets": it.targets };
    Gate => |it| object! { "centre": it.centre(), "direction": it.direction(), "room": it.room() };
    Passage => |it| object! { "link": it.link, "from": it.from, "to": it.to, "progress": it.progress };
    Unit<'_> => |it| object! {
        "id": it.id(),
        "profile": it.profile(),
        "tag": it.tag(),
        "position": it.position(),
        "velocity": it.velocity(),
        "facing": it.facing(),
        "pace": it.pace(),
        "health": it.health(),
        "order": it.order(),
        "motive": it.motive(),
        "feedback": it.feedback(),
        "goal": it.goal(),
        "isCommanded": it.is_commanded(),
        "isMakingWay": it.is_making_way(),
        "striking": it.striking(),
        "sighted": it.sighted(),
        "lastSeen": it.last_seen(),
        "odds": it.odds(),
        "passage": it.passage(),
        "task": it.task(),
        "queuedTasks": list(it.queued_tasks()),
        "isWaiting": it.is_waiting(),
        "stance": it.stance(),
        "place": it.place(),
    };
}
