//! Enemy AI for base-defence, RTS and tower-defence games.
//!
//! Errors. A call returns a [`Status`]. If that is not [`Status::Ok`], it has changed nothing, and
//! `bw_last_error` says why. NaN is always refused.
//!
//! Ids are 64-bit numbers that are never given out twice, and stay the same through a save. 0 is none.
//!
//! Places. A [`Cell`] counts from the top left of the map. Positions and lengths are in world units.
//!
//! Structs that begin with `size` may grow at their ends in later releases. Fill one with its
//! `_default` function before you change it, and give `sizeof` wherever a call asks for a size.
//! Enums may gain values too.
//!
//! Lists are written into a buffer of yours, and `count` says how many there are. If they do not fit,
//! none is written. A null buffer with a capacity of 0 asks for the count alone. Text is written
//! likewise, and its count includes the 0 that ends it.
//!
//! Threads. Any call may run on any thread. Calls that take a `const` object may run at the same
//! time; one that does not needs the object to itself. A call that breaks this rule gets
//! [`Status::Busy`], and never waits. Free an object only when no call is using it.

mod army;
mod asking;
mod frame;
mod vocabulary;
mod world;

pub(crate) use army::{orders::*, profiles::*, roster::*, targeting::*, tasks::*, units::*};
pub(crate) use asking::{answers::*, insight::*, queries::*, questions::*};
pub(crate) use frame::{events::*, step::*};
pub(crate) use vocabulary::*;
pub(crate) use world::{config::*, goals::*, horde::*, links::*, map::*, structures::*};
