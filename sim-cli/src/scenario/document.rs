//! A scenario's text and its overrides: reading them, and finding where a fault was written.

use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::file::{FORMAT, ScenarioFile, schema};
use super::{Fingerprint, Override, shape};
use crate::error::offset_of;
use crate::{Error, Result};

pub(super) struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub overrides: &'a [Override],
}

impl Document<'_> {
    pub(super) fn read(&self) -> Result<(ScenarioFile, Fingerprint)> {
        let mut root = Value::Table(self.parse()?);
        for change in self.overrides {
            change.apply(&mut root).map_err(|error| error.in_flag(change))?;
        }
        refuse_newer(root.get("format").and_then(Value::as_integer))?;
        shape::conform(&mut root, schema())?;
        let fingerprint = Fingerprint::of(&root);
        let file = root.try_into().map_err(|cause: toml::de::Error| Error::new(cause.message()));
        Ok((file?, fingerprint))
    }

    fn parse(&self) -> Result<Table> {
        self.text.parse().or_else(|cause: toml::de::Error| {
            // A later format may use syntax that this release does not know.
            let (root, _) = DeTable::parse_recoverable(self.text);
            let format = root.get_ref().get("format").and_then(|it| it.get_ref().as_integer());
            refuse_newer(format.and_then(|it| it.as_str().parse().ok()))?;
            let error = Error::new(format!("this is not valid TOML: {}", cause.message()));
            Err(match cause.span() {
                Some(span) => error.in_span(self.path, self.text, span),
                None => error,
            })
        })
    }

    /// Gives an error the flag or the line in which its key was written.
    pub(super) fn place(&self, error: Error) -> Error {
        if error.is_placed() {
            return error;
        }
        let (span, written) = self.find(error.key(), error.position());
        let blamed = self.overrides.iter().rfind(|change| change.wrote(error.key(), written));
        match (blamed, span) {
            (Some(change), _) => error.in_flag(change),
            (None, Some(span)) => error.in_span(self.path, self.text, span),
            (None, None) => error.in_file(self.path),
        }
    }

    /// The span of as much of `key` as the text has, and whether that is all of it.
    fn find(&self, key: &[String], within: Option<(usize, usize)>) -> (Option<Range<usize>>, bool) {
        let root = DeValue::Table(DeTable::parse_recoverable(self.text).0.into_inner());
        let (mut value, mut span) = (&root, None);
        for part in key {
            let found = match value {
                DeValue::Table(table) => {
                    table.get_key_value(part.as_str()).map(|(name, inner)| (name.span(), inner))
                }
                DeValue::Array(items) => (part.parse().ok())
                    .and_then(|index: usize| items.get(index))
                    .map(|inner| (inner.span(), inner)),
                _ => None,
            };
            let Some((name, inner)) = found else { return (span, false) };
            value = inner.get_ref();
            let spot = within.filter(|_| value.is_str());
            span = Some(spot.map_or(name, |spot| self.inside(inner.span(), spot)));
        }
        (span, true)
    }

    /// Where a line and character of a string's value lie, given the span of the string.
    fn inside(&self, string: Range<usize>, (line, column): (usize, usize)) -> Range<usize> {
        let raw = self.text.get(string.clone()).unwrap_or_default();
        let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        let body = raw.get(quotes..).unwrap_or_default();
        let body = body.strip_prefix("\r\n").or(body.strip_prefix('\n')).unwrap_or(body);
        let start = string.end - body.len() + offset_of(body, line, column);
        start..start
    }
}

fn refuse_newer(format: Option<i64>) -> Result<()> {
    match format {
        Some(format) if format > FORMAT => Err(Error::new(format!(
            "{format} is newer than format {FORMAT}, which this release reads"
        ))
        .help("update sim-cli")
        .under("format")),
        _ => Ok(()),
    }
}
