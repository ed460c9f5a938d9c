//! Frozen command lines. Each must end as it did, and print the JSON fields that it printed.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use xshell::cmd;

use super::{FROZEN, Result, Workspace, none_of};

/// Commands that are run in order, in a folder that starts with copies of the inputs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    inputs: Vec<String>,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    /// The arguments, between spaces.
    run: String,
    exit: i32,
    /// The output, with the name of its type for each value. A list's one entry stands for all.
    json: Option<Value>,
}

pub(super) fn commands(workspace: &Workspace) -> Result {
    check(workspace, "commands")
}

pub(super) fn formats(workspace: &Workspace) -> Result {
    check(workspace, "formats")
}

/// Every file that a script reads.
pub(super) fn inputs(workspace: &Workspace) -> Result<Vec<String>> {
    Ok(scripts(workspace, "*")?.into_iter().flat_map(|script| script.inputs).collect())
}

fn scripts(workspace: &Workspace, folder: &str) -> Result<Vec<Script>> {
    let read = |path| {
        let script = serde_json::from_str(&workspace.shell.read_file(&path)?);
        Ok(script.map_err(|error| format!("{path}: {error}"))?)
    };
    let paths = workspace.files(&format!(":(glob){}/{folder}/*.json", FROZEN))?;
    paths.into_iter().map(read).collect()
}

fn check(workspace: &Workspace, folder: &str) -> Result {
    let scripts = scripts(workspace, folder)?;
    if scripts.is_empty() {
        return Err(format!("{}/{folder} holds no script", FROZEN).into());
    }
    // The tests' own build has the program in it, so this costs nothing after them.
    workspace.cargo("test --quiet --locked --workspace --all-features --no-run").run()?;
    let tool = workspace.target.join("debug/sim-cli");
    let faults = scripts.iter().map(|script| play(workspace, &tool, script));
    none_of(faults.collect::<Result<Vec<_>>>()?.concat())
}

fn play(workspace: &Workspace, tool: &Path, script: &Script) -> Result<Vec<String>> {
    let (shell, mut faults) = (&workspace.shell, Vec::new());
    let desk = shell.create_temp_dir()?;
    script.inputs.iter().try_for_each(|input| shell.copy_file(input, desk.path()))?;
    let _desk = shell.push_dir(desk.path());
    for Line { run, exit, json } in &script.lines {
        let output = cmd!(shell, "{tool}").args(run.split_whitespace()).ignore_status().output()?;
        let mut found = Vec::new();
        if output.status.code() != Some(*exit) {
            let message = String::from_utf8_lossy(&output.stderr);
            found.push(format!("{}, not {exit}\n{message}", output.status));
        } else if let Some(shape) = json {
            let value = serde_json::from_slice(&output.stdout).unwrap_or_default();
            compare("", shape, &value, &mut found);
        }
        found.dedup();
        faults.extend(found.iter().map(|fault| format!("`sim-cli {run}`: {fault}")));
    }
    Ok(faults)
}

/// New fields are fine. A type is `any`, its name, or several with `|` between them.
fn compare(place: &str, shape: &Value, value: &Value, faults: &mut Vec<String>) {
    match (shape, value) {
        (Value::Object(shapes), Value::Object(fields)) => {
            for (key, shape) in shapes {
                match fields.get(key) {
                    Some(field) => compare(&format!("{place}.{key}"), shape, field, faults),
                    None => faults.push(format!("{place}.{key} is gone")),
                }
            }
        }
        (Value::Array(shapes), Value::Array(items)) if !items.is_empty() => {
            for (shape, item) in shapes.iter().cycle().zip(items) {
                compare(&format!("{place}[]"), shape, item, faults);
            }
        }
        (Value::String(types), _)
            if types.split('|').any(|name| [type_of(value), "any"].contains(&name)) => {}
        (_, Value::Array(items)) if items.is_empty() => {
            faults.push(format!("{place} is an empty list"))
        }
        _ => faults.push(format!("{place} has become: {}", type_of(value))),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::workspace::toy;
    use super::*;

    #[test]
    fn a_field_may_be_added_but_not_removed_or_retyped() {
        let faults = |value| {
            let (shape, mut faults) =
                (json!({ "eta": "number|null", "legs": [{ "cell": "list" }] }), Vec::new());
            compare("", &shape, &value, &mut faults);
            faults
        };
        assert_eq!(faults(json!({ "eta": null, "legs": [{ "cell": [1], "new": 1 }] })), [""; 0]);
        assert_eq!(
            faults(json!({ "eta": 1, "legs": [{ "cell": [] }, {}] })),
            [".legs[].cell is gone"]
        );
        assert_eq!(
            faults(json!({ "eta": "1", "legs": [] })),
            [".eta has become: string", ".legs is an empty list"]
        );
    }

    #[test]
    fn another_status_or_output_that_is_not_json_fails() {
        let (_folder, workspace) = toy("");
        let faults = |line| {
            let script = serde_json::from_value(json!({ "inputs": [], "lines": [line] })).unwrap();
            play(&workspace, Path::new("git"), &script).unwrap().len()
        };
        assert_eq!(faults(json!({ "run": "--version", "exit": 0 })), 0);
        assert_eq!(faults(json!({ "run": "--no-such-flag", "exit": 0 })), 1);
        assert_eq!(faults(json!({ "run": "--version", "exit": 0, "json": { "a": "number" } })), 1);
    }
}
