//! A `.patch` file: numbered Moving AI maps, one after another.

use std::path::Path;

use super::line::{Line, lines};
use crate::levels::moving_ai::Map;
use crate::{Error, Result, input};

pub(super) fn load(path: &Path) -> Result<Vec<Map>> {
    let text = input::read_text(path)?;
    parse(&text).map_err(|error| error.in_text(path, &text))
}

fn parse(text: &str) -> Result<Vec<Map>> {
    let mut head = lines(text).take_while(|line| line.keyword() != "patch");
    let Some(count) = head.find(|line| line.keyword() == "patches") else {
        return Err(Error::new("a patch file starts with the lines `type patch` and `patches N`"));
    };
    let titles: Vec<Line> = lines(text).filter(|line| line.keyword() == "patch").collect();
    if count.whole::<usize>(1, "number of patches")? != titles.len() {
        return Err(count.fault(1, format!("the file holds {} patches", titles.len())));
    }
    let offset = |line: &Line| line.text.as_ptr().addr() - text.as_ptr().addr();
    let patch = |(index, title): (usize, &Line)| {
        if title.whole::<usize>(1, "patch's number")? != index {
            return Err(title.fault(1, format!("patch {index} should come next")));
        }
        let end = titles.get(index + 1).map_or(text.len(), offset);
        // What is left of the title's line is the first line of the patch's own text.
        Map::parse(&text[offset(title) + title.text.len()..end]).map_err(|error| {
            let (line, column) = error.position().unwrap_or_default();
            error.at(title.number + line, column)
        })
    };
    titles.iter().enumerate().map(patch).collect()
}
