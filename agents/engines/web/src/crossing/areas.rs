//! What is said and answered about who is where.

use breachwork_agents::{Area, Faction, Factions, Filter, Hit, Layers};
use wasm_bindgen::JsValue;

use super::read::{Fields, Read, by_kind, one_of};
use super::refusal::Result;
use super::write::{list, object, variant, writes};

type Point = [f32; 2];

impl Read for Area {
    fn read(value: &JsValue) -> Result<Self> {
        by_kind(
            value,
            &[
                ("circle", |it| Ok(Self::circle(it.get::<Point>("centre")?, it.get("radius")?))),
                ("rectangle", |it| {
                    Ok(Self::rectangle(it.get::<Point>("from")?, it.get::<Point>("to")?))
                }),
                ("cone", |it| {
                    let [apex, direction]: [Point; 2] = [it.get("apex")?, it.get("direction")?];
                    Ok(Self::cone(apex, direction, it.get("halfAngle")?, it.get("range")?))
                }),
            ],
        )
    }
}

impl Read for Factions {
    fn read(value: &JsValue) -> Result<Self> {
        Ok(Vec::read(value)?.into_iter().fold(Self::NONE, Self::with))
    }
}

impl Read for Filter {
    fn read(value: &JsValue) -> Result<Self> {
        Fields::of(value, |fields| {
            let it = fields
                .with("factions", Self::default(), |it, all: Factions| it.with_factions(all))?;
            let it = fields.with("layers", it, Self::with_layers)?;
            fields.with("except", it, Self::with_except)
        })
    }
}

impl Read for Layers {
    fn read(value: &JsValue) -> Result<Self> {
        one_of(
            value,
            &[
                ("ground", Self::Ground),
                ("air", Self::Air),
                ("both", Self::Both),
                ("neither", Self::Neither),
            ],
        )
    }
}

writes! {
    Layers => |it| variant(it).write();
    Factions => |it| list((0..).map_while(Faction::new).filter(|&one| it.contains(one)));
    Hit => |it| object! { "target": it.target, "position": it.position, "distance": it.distance };
}
