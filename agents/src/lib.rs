//! A deterministic horde for base-defence, RTS and tower-defence games.

#![forbid(unsafe_code)]
