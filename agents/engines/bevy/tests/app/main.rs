//! The plugin in a real `App`.

#[cfg(feature = "gizmos")]
mod example;
mod lifetimes;
mod messages;
mod motion;
mod orders;
mod stage;
