//! Walk round or break through: siege plans in seconds, with their reasons.

#![forbid(unsafe_code)]
