//! Errors and panics, as a code and a message.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use breachwork_agents::{HordeError, LoadError, NavError, PlanError};
use breachwork_ids::WrongKind;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// How a call went. One that fails has changed nothing, and has left a message.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// It was done.
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = 1,
    /// The size of a struct was not set, or is that of a later release.
    BadSize = 2,
    /// The buffer is too short. The count says how long it must be.
    ShortBuffer = 3,
    /// Text is not UTF-8.
    NotUtf8 = 4,
    /// A number is not an id of the kind that is wanted.
    WrongId = 5,
    /// What an id named is gone, or is not of this horde.
    StaleId = 6,
    /// A value is NaN, or outside its range.
    BadValue = 7,
    /// A cell or a position is not on the map.
    OffMap = 8,
    /// Rock or a structure is in the way, or there is no room.
    Blocked = 9,
    /// There are as many units, profiles, classes, links, locomotions or queued tasks as there can be.
    OverLimit = 10,
    /// It makes no sense for this target, such as opening a core.
    Refused = 11,
    /// The bytes are not a save, or are damaged, or are of a later release.
    BadSave = 12,
    /// Another thread is in a call on the same object, and one of the two calls changes it.
    Busy = 13,
    /// The library has a bug. An object that was being changed is of no more use but to be freed.
    Panic = 14,
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// Says which of many it was.
    #[cold]
    pub(crate) fn at(self, index: usize) -> Self {
        Self::new(self.status, format_args!("item {index}: {}", self.message))
    }
}

impl From<HordeError> for Failure {
    fn from(error: HordeError) -> Self {
        let status = match error {
            HordeError::Plan(error) => return error.into(),
            HordeError::StaleUnit | HordeError::UnknownProfile => Status::StaleId,
            HordeError::TooManyProfiles | HordeError::TooManyUnits | HordeError::TooManyTasks => {
                Status::OverLimit
            }
            HordeError::OffMap(_) => Status::OffMap,
            HordeError::NoOpenGround => Status::Blocked,
            HordeError::ProgressShareTooLarge
            | HordeError::TooFewOffsets
            | HordeError::NoDirection(_) => Status::BadValue,
            _ => Status::Refused,
        };
        Self::new(status, error)
    }
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Self {
        let status = match error {
            PlanError::Nav(error) => return error.into(),
            PlanError::OutOfRange(_) => Status::BadValue,
            PlanError::StaleStructure | PlanError::StaleQuarry => Status::StaleId,
            PlanError::TooManyClasses => Status::OverLimit,
            PlanError::NoRoom(_) => Status::Blocked,
            _ => Status::Refused,
        };
        Self::new(status, error)
    }
}

impl From<NavError> for Failure {
    fn from(error: NavError) -> Self {
        use NavError::*;
        let status = match error {
            OffMap(_) => Status::OffMap,
            Occupied(_) | LinkInRock(_) => Status::Blocked,
            StaleObstacle | StaleLink | UnknownLocomotion => Status::StaleId,
            TooManyLinks | TooManyLocomotions => Status::OverLimit,
            _ => Status::BadValue,
        };
        Self::new(status, error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::new(Status::BadSave, error)
    }
}

impl From<WrongKind> for Failure {
    fn from(error: WrongKind) -> Self {
        Self::new(Status::WrongId, error)
    }
}

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // An array has no destructor, which would run after an engine has unloaded the library.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Runs the whole of an exported function.
#[inline]
pub(crate) fn guard(function: &str, call: impl FnOnce() -> Result) -> Status {
    super::registers::clear_upper_halves();
    let failure = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Failure::new(Status::Panic, format_args!("a bug in breachwork: {text}"))
        }
    };
    leave_message(&format!("{function}: {}", failure.message));
    failure.status
}

fn leave_message(text: &str) {
    let (mut bytes, length) = ([0; MESSAGE_BYTES], text.floor_char_boundary(MESSAGE_BYTES - 1));
    bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
    MESSAGE.set(bytes);
}

pub(crate) fn last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}
