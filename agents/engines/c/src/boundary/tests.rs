//! What a C program cannot bring about: a panic, a call in mid-flight, and a later release.

use std::ffi::CStr;

use super::*;

fn message() -> String {
    unsafe { CStr::from_ptr(last_error()) }.to_str().unwrap().to_owned()
}

#[test]
fn a_panic_is_an_error_and_breaks_only_what_was_being_changed() {
    let [changed, read] = [1, 2].map(Handle::boxed);
    let status = guard("call", || {
        let _held = unsafe { (lend_mut(changed, "changed")?, lend(read, "read")?) };
        panic!("row {} is lost", 7)
    });
    assert_eq!((status, &*message()), (Status::Panic, "call: a bug in breachwork: row 7 is lost"));
    assert_eq!(guard("call", || unsafe { lend(changed, "changed") }.map(drop)), Status::Panic);
    assert_eq!(guard("call", || unsafe { lend_mut(read, "read") }.map(drop)), Status::Ok);
    unsafe { free(changed).and(free(read)) }.unwrap();
}

#[test]
fn readers_share_and_a_writer_is_turned_away() {
    let handle = Handle::boxed(1);
    let reader = unsafe { lend(handle, "it") }.unwrap();
    assert_eq!(guard("call", || unsafe { lend(handle, "it") }.map(drop)), Status::Ok);
    assert_eq!(guard("call", || unsafe { lend_mut(handle, "it") }.map(drop)), Status::Busy);
    drop(reader);
    unsafe { free(handle) }.unwrap();
}

#[test]
fn a_long_message_is_cut_between_characters() {
    guard("call", || Err(Failure::new(Status::Refused, "é".repeat(1000))));
    assert_eq!(message().len(), 510);
}

/// A struct that had only `size` and `old` at first.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grown {
    size: u32,
    old: u32,
    new: u32,
}

unsafe impl Data for Grown {}
unsafe impl Record for Grown {
    const LEAST_SIZE: usize = 8;
}

impl Default for Grown {
    fn default() -> Self {
        Self { size: 0, old: 1, new: 2 }
    }
}

#[test]
fn an_earlier_program_gets_defaults_for_the_fields_that_it_lacks() {
    let earlier = [8_u32, 30, 8, 40];
    let read = unsafe { records(earlier.as_ptr().cast::<Grown>(), 8, 2, "it") }.unwrap();
    assert_eq!(read, [Grown { size: 8, old: 30, new: 2 }, Grown { size: 8, old: 40, new: 2 }]);
}

#[test]
fn an_earlier_program_is_written_only_the_fields_that_it_has() {
    let (mut buffer, mut count) = ([9_u32; 5], 0);
    let list = unsafe { List::sized(buffer.as_mut_ptr().cast::<Grown>(), 8, 2, &raw mut count) };
    list.unwrap().fill([Grown::default(); 2]).unwrap();
    assert_eq!((buffer, count), ([8, 1, 8, 1, 9], 2));
}
