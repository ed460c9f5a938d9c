use std::io::Write;
use std::process::{Command, Stdio};

use sim_cli::replace::{Replacement, replace_file};

use crate::desk::Desk;

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let desk = Desk::new();
    let path = desk.write("out", "old").path("out");
    let mut abandoned = Replacement::begin(&path).unwrap();
    abandoned.write_all(&[b'x'; 100_000]).unwrap();
    drop(abandoned);
    assert!(Replacement::begin(&path).unwrap().commit_new().is_err());
    assert_eq!(desk.read("out"), "old");

    replace_file(&path, "new").unwrap();
    assert_eq!(desk.read("out"), "new");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(desk.write("real", "old").path("real"), desk.path("link")).unwrap();
    replace_file(&desk.path("link"), "new").unwrap();
    assert!(desk.path("link").is_symlink());
    assert_eq!(desk.read("real"), "new");
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sim-cli"));
    let output = command.arg("schema").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_schema_has_ranges_defaults_and_help() {
    let schema = Desk::new().json(&["schema"]);
    let tick_rate = &schema["properties"]["tick_rate"];
    assert_eq!(
        (tick_rate["maximum"].as_u64(), tick_rate["default"].as_u64()),
        (Some(1000), Some(60))
    );
    assert_eq!(tick_rate["description"], "Ticks a second.");
    let terrain = &schema["properties"]["legend"]["additionalProperties"]["properties"]["terrain"];
    assert_eq!((terrain["minimum"].as_f64(), terrain.get("default")), (Some(0.05), None));
    assert_eq!(schema["required"], serde_json::json!(["format", "map", "waves"]));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().json(&["completions", shell])["script"].to_string();
        assert!(script.contains("check") && script.contains("json"), "{shell}");
    }
}
