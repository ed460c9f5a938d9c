//! The C ABI of breachwork.
//!
//! `api/` says what there is, in safe Rust. `cargo xtask abi` reads it, and writes `exports.rs`, the
//! C and C++ headers and the C# of the Unity package. `boundary/` has all that touches a pointer.

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, or it cannot be turned into an error code");

#[forbid(unsafe_code)]
mod api;
#[allow(unsafe_code, reason = "C hands over pointers")]
mod boundary;
#[allow(unsafe_code, reason = "C hands over pointers")]
#[rustfmt::skip]
mod exports;
