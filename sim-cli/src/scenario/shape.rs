//! Holds a TOML value to the scenario's schema, and says in a designer's words what is wrong.
//!
//! It is our own because JSON Schema validators take JSON, which has no `inf`, and every message
//! and "did you mean" here would still have to be written on top of theirs.

use serde_json::Value as Schema;
use toml::{Table, Value};

use crate::error::Under;
use crate::{Error, Result, suggest};

/// Longer text is not quoted in a message.
const LONGEST_QUOTE: usize = 40;

/// Checks `value` against `rule`. A whole number that was written as `3.0` becomes `3`.
pub(super) fn conform(value: &mut Value, rule: &Schema) -> Result<()> {
    let Some(branch) = branches(rule).into_iter().find(|branch| takes(branch, value)) else {
        return Err(mismatch(value, rule));
    };
    match value {
        Value::Table(table) => conform_table(table, branch),
        Value::Array(items) => conform_list(items, branch),
        Value::String(word) => conform_word(word, rule),
        Value::Integer(number) => conform_number(*number as f64, branch),
        Value::Float(number) => {
            conform_number(*number, branch)?;
            if has_type(branch, "integer") {
                *value = Value::Integer(*number as i64);
            }
            Ok(())
        }
        Value::Boolean(_) | Value::Datetime(_) => Ok(()),
    }
}

/// The rule for what lies under `key`.
pub(super) fn inside<'a>(rule: &'a Schema, key: &str) -> Result<&'a Schema> {
    let nests = |branch: &&Schema| has_type(branch, "object") || has_type(branch, "array");
    let Some(branch) = branches(rule).into_iter().find(nests) else {
        return Err(Error::new(format!("there is no `{key}` inside {}", expected(rule))));
    };
    [&branch["properties"][key], &branch["additionalProperties"], &branch["items"]]
        .into_iter()
        .find(|inner| inner.is_object())
        .ok_or_else(|| unknown_key(branch, key))
}

/// Whether a value of this JSON type can meet the rule.
pub(super) fn allows(rule: &Schema, kind: &str) -> bool {
    branches(rule).iter().any(|branch| has_type(branch, kind))
}

/// A value as a message shows it.
pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::Table(_) => "a table".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::String(text) if text.len() > LONGEST_QUOTE => "text".to_owned(),
        Value::String(text) => format!("the text \"{text}\""),
        other => other.to_string(),
    }
}

/// The plain rules, of which a value must meet one.
fn branches(rule: &Schema) -> Vec<&Schema> {
    match rule["anyOf"].as_array().or(rule["oneOf"].as_array()) {
        Some(choices) => choices.iter().flat_map(branches).collect(),
        None => vec![rule],
    }
}

fn strings(list: &Schema) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().chain([list]).filter_map(Schema::as_str)
}

fn has_type(branch: &Schema, kind: &str) -> bool {
    strings(&branch["type"]).any(|name| name == kind)
}

fn words(branch: &Schema) -> impl Iterator<Item = &str> {
    strings(&branch["enum"]).chain(strings(&branch["const"]))
}

fn takes(branch: &Schema, value: &Value) -> bool {
    let has = |kind| has_type(branch, kind);
    match value {
        Value::Table(_) => has("object"),
        Value::Array(_) => has("array"),
        Value::String(_) => has("string"),
        Value::Boolean(_) => has("boolean"),
        Value::Integer(_) => has("integer") || has("number"),
        Value::Float(number) => has("number") || (has("integer") && number.fract() == 0.0),
        Value::Datetime(_) => false,
    }
}

fn expected(rule: &Schema) -> String {
    let name = |branch: &Schema| match strings(&branch["type"]).find(|&kind| kind != "null")? {
        "string" if words(branch).next().is_some() => {
            Some(words(branch).map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" or "))
        }
        "string" => Some("text in quotes".to_owned()),
        "array" if branch["maxItems"] == 2 => Some("a pair such as [3, 1]".to_owned()),
        "array" => Some("a list".to_owned()),
        "object" => Some("a table".to_owned()),
        "integer" => Some("a whole number".to_owned()),
        "boolean" => Some("true or false".to_owned()),
        _ => Some("a number".to_owned()),
    };
    branches(rule).into_iter().filter_map(name).collect::<Vec<_>>().join(" or ")
}

fn mismatch(value: &Value, rule: &Schema) -> Error {
    let error = Error::new(format!("expected {}, found {}", expected(rule), describe(value)));
    let unquoted = value.as_str().and_then(|text| text.parse::<Value>().ok());
    if unquoted.is_some_and(|value| branches(rule).iter().any(|branch| takes(branch, &value))) {
        error.help("leave the quotes out")
    } else if value.is_table() && has_type(&rule["items"], "object") {
        error.help("each item of this list has a heading in double brackets, such as [[waves]]")
    } else {
        error
    }
}

fn unknown_key(branch: &Schema, key: &str) -> Error {
    let known = branch["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
    suggest::unknown("key", key, known.map(String::as_str))
}

fn conform_table(table: &mut Table, branch: &Schema) -> Result<()> {
    for (key, value) in table.iter_mut() {
        inside(branch, key).and_then(|rule| conform(value, rule)).under(key)?;
    }
    match strings(&branch["required"]).find(|&key| !table.contains_key(key)) {
        None => Ok(()),
        Some(key) => {
            let error = Error::new(format!("`{key}` is missing"));
            Err(match key {
                "format" => error.help(format!("start the file with format = {}", super::FORMAT)),
                "waves" => error.help("add a line [[waves]], and under it count = 1"),
                _ => error,
            })
        }
    }
}

fn conform_list(items: &mut [Value], branch: &Schema) -> Result<()> {
    let count = items.len() as u64;
    let (least, most) = (branch["minItems"].as_u64(), branch["maxItems"].as_u64());
    if least.is_some_and(|least| count < least) || most.is_some_and(|most| count > most) {
        let wanted = if most.is_some() { expected(branch) } else { "at least one item".to_owned() };
        return Err(Error::new(format!("expected {wanted}, found a list of {count}")));
    }
    let mut items = items.iter_mut().enumerate();
    items.try_for_each(|(index, item)| conform(item, &branch["items"]).under(index))
}

fn conform_word(word: &str, rule: &Schema) -> Result<()> {
    let known: Vec<&str> = branches(rule).into_iter().flat_map(words).collect();
    if known.is_empty() || known.contains(&word) {
        return Ok(());
    }
    let error = Error::new(format!("expected {}, found \"{word}\"", expected(rule)));
    Err(match suggest::nearest(word, known) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error,
    })
}

fn conform_number(number: f64, branch: &Schema) -> Result<()> {
    let endless = branch["x-inf"] == true;
    if endless && number == f64::INFINITY {
        return Ok(());
    }
    if !number.is_finite() {
        let or_inf = if endless { " or inf" } else { "" };
        return Err(Error::new(format!("expected a finite number{or_inf}, found {number}")));
    }
    let (floor, ceiling) = match branch["format"].as_str() {
        Some("float") => (f64::from(f32::MIN), f64::from(f32::MAX)),
        Some("int32") => (f64::from(i32::MIN), f64::from(i32::MAX)),
        Some("uint32") => (0.0, f64::from(u32::MAX)),
        Some("uint64") => (0.0, i64::MAX as f64),
        _ => (f64::MIN, f64::MAX),
    };
    let least = branch["minimum"].as_f64().unwrap_or(floor);
    let most = branch["maximum"].as_f64().unwrap_or(ceiling);
    // Numbers are kept in 32 bits, where 1e-50 is 0 and 0.05 is a little more than 0.05.
    let kept =
        |number: f64| if has_type(branch, "integer") { number } else { f64::from(number as f32) };
    let complaint = match branch["exclusiveMinimum"].as_f64() {
        Some(bound) if kept(number) <= bound => format!("it must be more than {}", short(bound)),
        _ if kept(number) < kept(least) => format!("it must be at least {}", short(least)),
        _ if number > most => format!("the limit is {}", short(most)),
        _ => return Ok(()),
    };
    Err(Error::new(format!("{} is out of range: {complaint}", short(number))))
}

/// A number without a screenful of digits.
fn short(number: f64) -> String {
    match number.abs() {
        size if size >= 1e15 || (size > 0.0 && size < 1e-6) => format!("{number:.1e}"),
        _ if number.fract() == 0.0 => number.to_string(),
        _ => (number as f32).to_string(),
    }
}
