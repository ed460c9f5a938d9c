//! Pieces of a page. Anything that a user may have had a hand in goes through [`text`].

use std::fmt::Display;

use crate::phrases::printable;

/// Words as markup that shows them, and does nothing else.
pub fn text(words: impl Display) -> String {
    quick_xml::escape::escape(&printable(&words.to_string())).into_owned()
}

/// Like [`text`], with what is between backticks set as code. An odd one is a user's, and all stay.
pub fn prose(words: impl Display) -> String {
    let words = text(words);
    if words.matches('`').count() % 2 == 1 {
        return words;
    }
    let tags = ["", "<code>"].into_iter().chain(["</code>", "<code>"].into_iter().cycle());
    tags.zip(words.split('`')).flat_map(<[&str; 2]>::from).collect()
}

/// A titled box round some markup.
pub fn card(title: &str, body: &str) -> String {
    format!("<section class=\"card\">\n<h2>{}</h2>\n{body}</section>\n", text(title))
}

/// A paragraph.
pub fn paragraph(words: impl Display) -> String {
    format!("<p>{}</p>\n", prose(words))
}

/// A command, which one click selects.
pub fn command(line: impl Display) -> String {
    format!("<pre><code>{}</code></pre>\n", text(line))
}

/// A list.
pub fn list(items: &[impl Display]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>\n", prose(item))).collect();
    format!("<ul>\n{items}</ul>\n")
}

/// Names, each with what it stands for.
pub fn definitions(pairs: &[(impl Display, impl Display)]) -> String {
    described(pairs.iter().map(|(name, it)| (name, text(it))))
}

/// Names, each with the markup that tells of it.
pub fn described(pairs: impl IntoIterator<Item = (impl Display, String)>) -> String {
    let pairs =
        pairs.into_iter().map(|(name, it)| format!("<dt>{}</dt><dd>{it}</dd>\n", text(name)));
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
