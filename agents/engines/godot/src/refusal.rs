//! How a refused call looks from a script.

use std::cell::RefCell;

use godot::global::Error;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::meta::{Element, PackedElement};
use godot::prelude::*;

thread_local! {
    static LAST: RefCell<String> = const { RefCell::new(String::new()) };
}

pub(crate) type Result<T = ()> = std::result::Result<T, Refusal>;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Refusal(String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Says first where the fault lies.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// Sends it to Godot's debugger, and keeps it for [`Refusal::last`].
    pub(crate) fn report(self) {
        godot_error!("Horde2D: {}", self.0);
        LAST.set(self.0);
    }

    pub(crate) fn last() -> GString {
        LAST.with_borrow(|it| it.into())
    }
}

/// What a call returns, and what stands for that when it is refused.
pub(crate) trait Answer: ToGodot {
    type Given: ToGodot;

    fn give(answer: Option<Self>) -> Self::Given;
}

impl Answer for () {
    type Given = Error;

    fn give(answer: Option<()>) -> Error {
        answer.map_or(Error::FAILED, |()| Error::OK)
    }
}

macro_rules! empty_when_refused {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> Answer for $type {
            type Given = Self;

            fn give(answer: Option<Self>) -> Self {
                answer.unwrap_or_default()
            }
        }
    )*};
}

empty_when_refused!(
    [] bool, [] i64, [] f32, [] f64, [] GString, [] Vector2, [] Vector2i, [] Rect2i, [] VarDictionary,
    [T: Element] Array<T>, [T: PackedElement] PackedArray<T>, [T: GodotClass] Option<Gd<T>>
);

impl<T: Answer> ErrorToGodot<T> for Refusal {
    type Mapped = T::Given;

    fn result_to_godot(result: Result<T>) -> CallOutcome<T::Given> {
        CallOutcome::Return(T::give(result.map_err(Self::report).ok()))
    }
}
