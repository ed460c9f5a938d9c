//! A line of words, which knows its place for errors.

use std::fmt::Display;
use std::str::FromStr;

use breachwork_nav::{Cell, Grid};

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    /// From 0.
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// At least one.
    pub(super) words: Vec<&'a str>,
}

/// The lines that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let line = |(number, text)| Line { number, text, words: str::split_whitespace(text).collect() };
    text.lines().enumerate().map(line).filter(|line| !line.words.is_empty())
}

impl Line<'_> {
    /// The first word, in lower case.
    pub(super) fn keyword(&self) -> String {
        self.words[0].to_ascii_lowercase()
    }

    /// An error that points at a word, or at the end of the line if it has fewer.
    pub(super) fn fault(&self, word: usize, cause: impl Display) -> Error {
        let start = self
            .words
            .get(word)
            .map_or(self.text.len(), |it| it.as_ptr().addr() - self.text.as_ptr().addr());
        Error::new(cause).at(self.number, self.text[..start].chars().count())
    }

    /// Refuses the line unless it has a word for each word of `form`.
    pub(super) fn expect(&self, form: &str) -> Result<()> {
        let (found, wanted) = (self.words.len(), form.split(' ').count());
        if found == wanted {
            return Ok(());
        }
        let cause = format!("this line should have {wanted} values, and has {found}");
        Err(self.fault(found.min(wanted), cause).help(format!("its form is `{form}`")))
    }

    pub(super) fn whole<T: FromStr>(&self, word: usize, name: &str) -> Result<T> {
        let text = self.words.get(word).copied().unwrap_or_default();
        text.parse().map_err(|_| {
            self.fault(word, format!("the {name} must be a whole number in range, not `{text}`"))
        })
    }

    /// Two words, which must name a cell of the map.
    pub(super) fn cell(&self, word: usize, name: &str, grid: &Grid) -> Result<Cell> {
        let cell = Cell::new(self.whole(word, name)?, self.whole(word + 1, name)?);
        let (width, height) = (grid.width(), grid.height());
        let off_map = || {
            self.fault(
                word,
                format!("the {name} {cell} is off the map of {width} × {height} cells"),
            )
        };
        grid.index(cell).map(|_| cell).ok_or_else(off_map)
    }

    /// The last word, as a length. `None` for -1.
    pub(super) fn length(&self) -> Result<Option<f64>> {
        let word = self.words.len() - 1;
        match self.words[word].parse::<f64>() {
            Ok(-1.0) => Ok(None),
            Ok(length) if length.is_finite() && length >= 0.0 => Ok(Some(length)),
            _ => Err(self
                .fault(word, format!("`{}` is not a length", self.words[word]))
                .help("write a number such as 12.5, or -1 for no route")),
        }
    }
}
