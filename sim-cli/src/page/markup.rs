//! Pieces of a page. Anything that a user may have had a hand in goes through [`text`].

use std::fmt::Display;

use crate::phrases::printable;

/// Words as markup that shows them, and does nothing else.
pub fn text(words: impl Display) -> String {
    quick_xml::escape::escape(&printable(&words.to_string())).into_owned()
}

/// A titled box round some markup.
pub fn card(title: &str, body: &str) -> String {
    format!("<section class=\"card\">\n<h2>{}</h2>\n{body}</section>\n", text(title))
}

/// A paragraph.
pub fn paragraph(words: impl Display) -> String {
    format!("<p>{}</p>\n", text(words))
}

/// A command, which one click selects.
pub fn command(line: impl Display) -> String {
    format!("<pre><code>{}</code></pre>\n", text(line))
}

/// A list.
pub fn list(items: &[impl Display]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", text(item))).collect();
    format!("<ul>\n{items}</ul>\n")
}

/// Names, each with what it stands for.
pub fn definitions(pairs: &[(impl Display, impl Display)]) -> String {
    let pairs =
        pairs.iter().map(|(name, it)| format!("<dt>{}</dt><dd>{}</dd>\n", text(name), text(it)));
    format!("<dl>\n{}</dl>\n", pairs.collect::<String>())
}

/// A table whose first row is its heading. On a narrow screen it scrolls by itself.
pub fn table(rows: &[Vec<String>]) -> String {
    let row = |(place, cells): (usize, &Vec<String>)| {
        let tag = if place == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|it| format!("<{tag}>{}</{tag}>", text(it))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("<div class=\"table\" tabindex=\"0\"><table>\n{rows}</table></div>\n")
}
