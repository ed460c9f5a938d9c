//! The class: making, stepping, saving and copying a horde.

mod batches;
mod building;
mod commands;
mod frame;
mod questions;
mod roster;
mod whereabouts;

use breachwork_agents::{self as lib, Loaded, Report, Scratch};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::crossing::read::{Bytes, read};
use crate::crossing::refusal::Result;
use crate::crossing::write::{Write, object};

#[wasm_bindgen]
pub struct Horde {
    inner: lib::Horde,
    report: Report,
    scratch: Scratch,
    columns: frame::Columns,
}

impl From<lib::Horde> for Horde {
    fn from(inner: lib::Horde) -> Self {
        let (report, scratch, columns) = Default::default();
        Self { inner, report, scratch, columns }
    }
}

#[wasm_bindgen]
impl Horde {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &JsValue, config: &JsValue) -> Result<Horde> {
        Ok(lib::Horde::new(read(map, "map")?, read(config, "config")?)?.into())
    }

    pub fn load(bytes: &JsValue) -> Result<JsValue> {
        Ok(opened(lib::Horde::load(&read::<Bytes>(bytes, "bytes")?.0)?))
    }

    #[wasm_bindgen(js_name = loadDurable)]
    pub fn load_durable(bytes: &JsValue) -> Result<JsValue> {
        Ok(opened(lib::Horde::load_durable(&read::<Bytes>(bytes, "bytes")?.0)?))
    }

    pub fn save(&self, host: &JsValue) -> Result<Vec<u8>> {
        Ok(self.inner.save(&read::<Option<Bytes>>(host, "host")?.map_or(Vec::new(), |it| it.0)))
    }

    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Horde {
        self.inner.clone().into()
    }

    pub fn step(&mut self, seconds: &JsValue) -> Result<()> {
        Ok(self.inner.step(read(seconds, "seconds")?, &mut self.report)?)
    }

    pub fn time(&self) -> f64 {
        self.inner.time()
    }

    #[wasm_bindgen(js_name = stateHash)]
    pub fn state_hash(&self) -> u64 {
        self.inner.state_hash()
    }

    pub fn config(&self) -> JsValue {
        self.inner.config().write()
    }

    pub fn counters(&self) -> JsValue {
        self.inner.counters().write()
    }
}

fn opened(loaded: Loaded) -> JsValue {
    object! {
        "horde": JsValue::from(Horde::from(loaded.horde)),
        "host": JsValue::from(Uint8Array::from(&loaded.host[..])),
        "isExact": loaded.is_exact,
    }
}
