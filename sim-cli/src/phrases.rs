//! Figures and a user's text put into words, the same way by every command.

/// "1 wave", "2 waves".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number of seconds, to the hundredth.
pub fn figure(seconds: impl Into<f64>) -> String {
    /// Past this many seconds, an `f32` has no digits left for a fraction.
    const AGES: f64 = 1e7;
    let seconds = seconds.into();
    if seconds.abs() < AGES { format!("{seconds:.2}") } else { format!("{seconds:.2e}") }
}

/// The same, with its unit.
pub fn seconds(seconds: impl Into<f64>) -> String {
    format!("{} s", figure(seconds))
}

/// A line for each row, with the cells lined up under each other.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|it| printable(it)).collect()).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A user's text with every character that could steer a terminal written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Control characters, and the invisible ones that reorder or break a line.
pub(crate) fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}
