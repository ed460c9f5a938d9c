//! The one error: a cause, the place where it lies, and what to do about it.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use miette::{
    Diagnostic, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};

use crate::phrases::printable;

/// A map's row may be thousands of characters long. This many are shown each side of the fault.
const EXCERPT_REACH: usize = 48;

/// The result of anything that reads or writes a user's files.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input. Users' text may be put in as it is: control characters are escaped here.
#[derive(Clone, Debug)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, Default)]
struct Parts {
    cause: String,
    help: Option<String>,
    /// The scenario's key at fault, outermost first.
    key: Vec<String>,
    /// Line and character, from 0, in a text whose file is not known yet.
    position: Option<(usize, usize)>,
    /// The file or flag at fault.
    origin: Option<String>,
    excerpt: Option<Excerpt>,
}

/// A part of one line of a file.
#[derive(Clone, Debug)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    mark: Range<usize>,
}

impl Error {
    /// An error with this cause, and no place yet.
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(Parts { cause: printable(&cause.to_string()), ..Parts::default() }))
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn help(mut self, help: impl Display) -> Self {
        self.0.help = Some(printable(&help.to_string()));
        self
    }

    /// Notes the line and the character, both from 0, for [`Error::in_text`] to show.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.0.position = Some((line, column));
        self
    }

    /// Puts the fault inside this key of a scenario, unless it has a place already.
    #[must_use]
    pub fn under(mut self, key: impl Display) -> Self {
        if !self.is_placed() {
            self.0.key.insert(0, key.to_string());
        }
        self
    }

    /// Blames a command-line flag, unless the error has a place already.
    #[must_use]
    pub fn in_flag(mut self, flag: impl Display) -> Self {
        self.0.origin.get_or_insert_with(|| printable(&flag.to_string()));
        self
    }

    /// Blames a file as a whole, unless the error has a place already.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        self.in_flag(path.display())
    }

    /// Blames a file, and shows the line of its `text` that was noted by [`Error::at`].
    #[must_use]
    pub fn in_text(self, path: &Path, text: &str) -> Self {
        match self.0.position {
            Some((line, column)) => {
                let start = offset_of(text, line, column);
                self.in_span(path, text, start..start)
            }
            None => self.in_file(path),
        }
    }

    /// Blames a file, and shows these bytes of its `text`.
    #[must_use]
    pub fn in_span(mut self, path: &Path, text: &str, span: Range<usize>) -> Self {
        if !self.is_placed() {
            self.0.excerpt = Some(Excerpt::new(path, text, span));
        }
        self.in_file(path)
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line + 1)
    }

    /// The same error, for a level that no scenario names yet.
    pub(crate) fn without_key(mut self) -> Self {
        self.0.key.clear();
        self
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.0.origin.is_some()
    }

    pub(crate) fn key(&self) -> &[String] {
        &self.0.key
    }

    pub(crate) fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }
}

/// [`Error::under`] for a result.
pub(crate) trait Under {
    fn under(self, key: impl Display) -> Self;
}

impl<T> Under for Result<T> {
    fn under(self, key: impl Display) -> Self {
        self.map_err(|error| error.under(key))
    }
}

/// The byte at which a character of a line starts, or the end of that line.
pub(crate) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let row = text[start..].lines().next().unwrap_or_default();
    start + row.chars().take(column).map(char::len_utf8).sum::<usize>()
}

impl Excerpt {
    fn new(path: &Path, text: &str, span: Range<usize>) -> Self {
        let (head, tail) = text.split_at(text.floor_char_boundary(span.start));
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.lines().next().unwrap_or_default();
        let column = before.chars().count();
        let shown = |part: String| printable(&part.replace('\t', " "));

        let hidden = column.saturating_sub(EXCERPT_REACH);
        let mut text = if hidden > 0 { "…".to_owned() } else { String::new() };
        text += &shown(before.chars().skip(hidden).collect());
        let start = text.len();
        let marked = rest[..rest.floor_char_boundary(span.len())].chars().count();
        let mut rest = rest.chars();
        text += &shown(rest.by_ref().take(marked.clamp(1, EXCERPT_REACH)).collect());
        text.extend((text.len() == start).then_some(' '));
        let mark = start..text.len();
        text += &shown(rest.by_ref().take(EXCERPT_REACH).collect());
        text.extend(rest.next().map(|_| '…'));

        let file = printable(&path.display().to_string());
        Self { file, line: head.matches('\n').count(), column, text, mark }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, data) = (self.file.clone(), self.text.as_bytes());
        let span = (0..data.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(name, data, span, self.line, self.column, 1)))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.origin, self.line()) {
            (Some(origin), Some(line)) => write!(f, "{origin}, line {line}: ")?,
            (Some(origin), None) => write!(f, "{origin}: ")?,
            (None, _) => {}
        }
        if !self.0.key.is_empty() {
            write!(f, "{}: ", printable(&self.0.key.join(".")))?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl Diagnostic for Error {
    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.0.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.0.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let mark = self.0.excerpt.as_ref()?.mark.clone();
        Some(Box::new(std::iter::once(LabeledSpan::underline(mark))))
    }
}

impl From<breachwork_nav::NavError> for Error {
    fn from(cause: breachwork_nav::NavError) -> Self {
        Self::new(cause)
    }
}
