//! Writing to stdout and stderr. `println!` panics on a closed pipe; nothing here does.
//!
//! Everything passes through here, so this is the last guard against text that steers a terminal.

use std::io::{self, IsTerminal, Write};

use miette::{GraphicalReportHandler, GraphicalTheme};
use serde::Serialize;

use crate::phrases::{printable, steers};
use crate::{Error, Result};

/// Writes `text` to stdout, and ends its last line. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let text = harmless(text.strip_suffix('\n').unwrap_or(text), wants_colour(&stdout));
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes one JSON value to stdout, on one line. What could steer a terminal is written as JSON's
/// own escape, so a reader still gets the very text.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value).map_err(Error::new)?.chars() {
        if steers(c) { line += &format!("\\u{:04x}", u32::from(c)) } else { line.push(c) }
    }
    print(&line)
}

/// The text with no character that steers a terminal, but for its layout and perhaps its colours.
fn harmless(text: &str, colour: bool) -> String {
    let begins_colour = |rest: &str| {
        let code = rest.strip_prefix("\x1b[").filter(|_| colour);
        let is_number = |c: char| c.is_ascii_digit() || c == ';';
        code.is_some_and(|it| it.trim_start_matches(is_number).starts_with('m'))
    };
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_kept = !steers(c) || matches!(c, '\n' | '\t') || begins_colour(&text[at..]);
        if is_kept { shown.push(c) } else { shown.extend(c.escape_default()) }
    }
    shown
}

/// Writes a line to stderr.
pub fn note(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", harmless(text.trim_end(), wants_colour(&io::stderr())));
}

/// Writes a warning, which may hold a user's text, to stderr.
pub fn warn(text: &str) {
    note(&format!("warning: {}", printable(text)));
}

/// Shows an error on stderr.
pub fn report(error: &Error) {
    note(&render(error, wants_colour(&io::stderr())));
}

/// An error as it is shown. Lines are never wrapped, so that names and paths can be searched for.
pub fn render(error: &Error, colour: bool) -> String {
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = String::new();
    handler.render_report(&mut text, error).map_or_else(|_| error.to_string(), |()| text)
}

/// Whether the stream is a terminal whose user has not turned colour off.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
}
