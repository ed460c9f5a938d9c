//! Why a call was refused, as the exception that JavaScript catches.

use std::fmt::Display;

use breachwork_agents::{HordeError, LoadError, NavError, PlanError};
use js_sys::{Array, Error, Map, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use super::write::variant;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    code: String,
    /// The argument or key at fault, such as `config.planner.teamwork`. It may be empty.
    place: String,
    message: String,
}

impl Refusal {
    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new("badArgument".to_owned(), message)
    }

    pub(crate) fn expected(what: impl Display, value: &JsValue) -> Self {
        let found = match (value.as_f64(), value.js_typeof().as_string().unwrap_or_default()) {
            (Some(number), _) => number.to_string(),
            _ if value.is_null() => "null".to_owned(),
            _ if Array::is_array(value) => format!("an array of {}", Array::from(value).length()),
            _ if value.is_instance_of::<Map>() => "a Map".to_owned(),
            (_, kind) if kind == "undefined" => kind,
            (_, kind) if kind == "object" => "an object".to_owned(),
            (_, kind) => value.as_string().map_or(format!("a {kind}"), |it| format!("{it:?}")),
        };
        Self::argument(format!("expected {what}, not {found}"))
    }

    /// The same fault, seen from the value that holds it under this name.
    pub(crate) fn within(self, name: impl Display) -> Self {
        let dot = if self.place.is_empty() || self.place.starts_with('[') { "" } else { "." };
        Self { place: format!("{name}{dot}{}", self.place), ..self }
    }

    fn new(code: String, message: impl Display) -> Self {
        Self { code, place: String::new(), message: message.to_string() }
    }
}

impl From<HordeError> for Refusal {
    fn from(error: HordeError) -> Self {
        let code = match error {
            HordeError::Plan(PlanError::Nav(inner)) => variant(&inner),
            HordeError::Plan(inner) => variant(&inner),
            _ => variant(&error),
        };
        Self::new(code, error)
    }
}

impl From<PlanError> for Refusal {
    fn from(error: PlanError) -> Self {
        HordeError::from(error).into()
    }
}

impl From<NavError> for Refusal {
    fn from(error: NavError) -> Self {
        HordeError::from(error).into()
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self::new("badSave".to_owned(), error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal { code, place, message }: Refusal) -> Self {
        let error =
            Error::new(&if place.is_empty() { message } else { format!("{place}: {message}") });
        error.set_name("BreachworkError");
        Reflect::set(&error, &"code".into(), &code.into()).map_or_else(|it| it, |_| error.into())
    }
}
