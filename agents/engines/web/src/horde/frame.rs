//! What a game reads after each step: a column at a time, and the step's strikes and events.

use breachwork_agents::{Event, Order, Unit};
use breachwork_ids::Id;
use wasm_bindgen::prelude::*;

use super::Horde;
use crate::crossing::column::Column;
use crate::crossing::orders::EventKind;
use crate::crossing::read::read;
use crate::crossing::refusal::Result;
use crate::crossing::write::{list, object, variant};

/// The bits of `states`, above those that number the order. lib/browser.js names them.
const STRIKING: u8 = 16;
const MAKING_WAY: u8 = 32;
const ON_LINK: u8 = 64;
const COMMANDED: u8 = 128;

#[derive(Default)]
pub(super) struct Columns {
    ids: Column<u64>,
    positions: Column<f32>,
    velocities: Column<f32>,
    facings: Column<f32>,
    healths: Column<f32>,
    profiles: Column<u16>,
    states: Column<u8>,
    strikers: Column<u64>,
    targets: Column<u64>,
    damages: Column<f32>,
    cells: Column<i32>,
    givers: Column<u64>,
    aided: Column<u64>,
    gains: Column<f32>,
}

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(js_name = unitCount)]
    pub fn unit_count(&self) -> usize {
        self.inner.units().len()
    }

    pub fn ids(&mut self) -> JsValue {
        self.columns.ids.show(self.inner.units().map(|it| [it.id().to_number()]))
    }

    pub fn positions(&mut self) -> JsValue {
        self.columns.positions.show(self.inner.units().map(Unit::position))
    }

    pub fn velocities(&mut self) -> JsValue {
        self.columns.velocities.show(self.inner.units().map(Unit::velocity))
    }

    pub fn facings(&mut self) -> JsValue {
        self.columns.facings.show(self.inner.units().map(Unit::facing))
    }

    pub fn healths(&mut self) -> JsValue {
        self.columns.healths.show(self.inner.units().map(|it| [it.health()]))
    }

    #[wasm_bindgen(js_name = profileIndices)]
    pub fn profile_indices(&mut self) -> JsValue {
        self.columns.profiles.show(self.inner.units().map(|it| [it.profile().index() as u16]))
    }

    pub fn states(&mut self) -> JsValue {
        self.columns.states.show(self.inner.units().map(|it| [state(it)]))
    }

    pub fn strikes(&mut self) -> JsValue {
        let (strikes, columns) = (self.report.strikes(), &mut self.columns);
        object! {
            "count": strikes.len(),
            "units": columns.strikers.show(strikes.iter().map(|it| [it.unit().to_number()])),
            "targets": columns.targets.show(strikes.iter().map(|it| [it.target().to_number()])),
            "damages": columns.damages.show(strikes.iter().map(|it| [it.damage()])),
            "cells": columns.cells.show(strikes.iter().map(|it| <[i32; 2]>::from(it.cell()))),
        }
    }

    pub fn aids(&mut self) -> JsValue {
        let (aids, columns) = (self.report.aids(), &mut self.columns);
        object! {
            "count": aids.len(),
            "units": columns.givers.show(aids.iter().map(|it| [it.unit().to_number()])),
            "targets": columns.aided.show(aids.iter().map(|it| [it.target().to_number()])),
            "healths": columns.gains.show(aids.iter().map(|it| [it.health()])),
        }
    }

    pub fn events(&self, kinds: &JsValue) -> Result<JsValue> {
        let kinds: Option<Vec<EventKind>> = read(kinds, "kinds")?;
        let is_wanted = |event: &&Event| {
            kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|kind| kind.0 == variant(event)))
        };
        Ok(list(self.report.events().iter().filter(is_wanted)))
    }
}

fn state(unit: Unit) -> u8 {
    let order = match unit.order() {
        Order::Move(_) => 1,
        Order::Hold(_) => 2,
        Order::AttackMove(_) => 3,
        Order::Attack(_) => 4,
        Order::BreakBlocker(_) => 5,
        Order::Follow(_) => 6,
        Order::Aid(_) => 7,
        _ => 0,
    };
    let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    order
        | bit(unit.striking().is_some(), STRIKING)
        | bit(unit.is_making_way(), MAKING_WAY)
        | bit(unit.passage().is_some(), ON_LINK)
        | bit(unit.is_commanded(), COMMANDED)
}
