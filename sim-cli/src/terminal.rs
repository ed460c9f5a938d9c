//! Writing to stdout and stderr. `println!` panics on a closed pipe; nothing here does.

use std::io::{self, IsTerminal, Write};

use miette::{GraphicalReportHandler, GraphicalTheme};
use serde::Serialize;

use crate::phrases::printable;
use crate::{Error, Result};

/// Writes `text` to stdout, and ends its last line. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let text = text.strip_suffix('\n').unwrap_or(text);
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes one JSON value to stdout, on one line.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&serde_json::to_string(value).map_err(Error::new)?)
}

/// Writes a line to stderr.
pub fn note(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", text.trim_end());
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
