//! Links: those of the `[[links]]` list, and those that are drawn in an editor.

use breachwork_nav::{Cell, Grid, Link, LinkKind, Mover};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Level, MAX_SECONDS, Role};
use crate::error::Under;
use crate::levels::Tie;
use crate::{Error, Result};

const PLAIN_KIND: &str = "link";

/// A ladder, stair, jump, drop, tunnel or portal.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkTable {
    /// One end: the top left cell of a unit's square there.
    from: [i32; 2],
    /// The other end.
    to: [i32; 2],
    /// How long it takes.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    seconds: f32,
    /// Whether it leads only from `from` to `to`.
    #[serde(default)]
    one_way: bool,
    /// A name for profiles' `links` to refer to. The default is "link".
    kind: Option<String>,
    /// The widest unit that fits, in cells.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = Mover::MAX_WIDTH))]
    width: u32,
    /// The least seconds between two units entering.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    interval: f32,
}

/// What the links of one name in a level's file are like. Each one's own properties come first.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DrawnLinkTable {
    /// How long one takes. Without it, each needs a `seconds` of its own.
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    seconds: Option<f32>,
    /// Whether it leads only from where it starts to where it ends.
    #[serde(default)]
    one_way: bool,
    /// A name for profiles' `links` to refer to. The default is "link".
    kind: Option<String>,
    /// The widest unit that fits, in cells.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = Mover::MAX_WIDTH))]
    width: u32,
    /// The least seconds between two units entering.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_SECONDS))]
    interval: f32,
}

fn one() -> u32 {
    1
}

impl LinkTable {
    /// Adds it to the level's links.
    pub(super) fn lay(&self, level: &mut Level) -> Result<()> {
        let (from, to) = (end(level, self.from).under("from")?, end(level, self.to).under("to")?);
        if from == to {
            return Err(Error::new(format!("a link needs two different ends, and both are {to}"))
                .under("to"));
        }
        if level.links.len() == Grid::MAX_LINKS {
            return Err(Error::new(format!("the limit is {} links", Grid::MAX_LINKS)));
        }
        let kind =
            level.link_kinds.intern(self.kind.as_deref().unwrap_or(PLAIN_KIND)).under("kind")?;
        let link = Link::new(from, to, self.seconds)
            .with_one_way(self.one_way)
            .with_kind(LinkKind::new(kind.into()).unwrap_or_default());
        level.links.push(link.with_width(self.width).with_interval(self.interval));
        Ok(())
    }
}

fn end(level: &Level, cell: [i32; 2]) -> Result<Cell> {
    match level.on_map(cell)? {
        cell if level.entry(cell).role == Role::Rock => {
            Err(Error::new(format!("{cell} is inside rock"))
                .help("choose an open cell; a cell is [column, row], from 0 at the top left"))
        }
        cell => Ok(cell),
    }
}

impl DrawnLinkTable {
    /// Adds a link of this name to the level's. Two things that refer to each other are one link.
    pub(super) fn lay(&self, tie: &Tie, level: &mut Level) -> Result<()> {
        let blame = |cause: Error| Error::new(format!("{}: {}", tie.place, cause.without_key()));
        self.table(tie).and_then(|table| table.lay(level)).map_err(blame)?;
        if let [earlier @ .., new] = &level.links[..] {
            let mut mirrored = *new;
            (mirrored.from, mirrored.to) = (new.to, new.from);
            if !new.one_way && earlier.contains(&mirrored) {
                level.links.pop();
            }
        }
        Ok(())
    }

    fn table(&self, tie: &Tie) -> Result<LinkTable> {
        let is_time = |it: &f32| (0.0..=MAX_SECONDS as f32).contains(it);
        let time = format!("a number from 0 to {MAX_SECONDS}");
        let widths = format!("a whole number from 1 to {}", Mover::MAX_WIDTH);
        let seconds = property(tie, "seconds", &time, is_time)?.or(self.seconds);
        let width = property(tie, "width", &widths, |it| (1..=Mover::MAX_WIDTH).contains(it))?;
        Ok(LinkTable {
            from: tie.ends[0].into(),
            to: tie.ends[1].into(),
            seconds: seconds
                .ok_or_else(|| Error::new("it has no `seconds`, and nor has this table"))?,
            one_way: property(tie, "one_way", "true or false", |_| true)?.unwrap_or(self.one_way),
            kind: property(tie, "kind", "text", |_| true)?.or(self.kind.clone()),
            width: width.unwrap_or(self.width),
            interval: property(tie, "interval", &time, is_time)?.unwrap_or(self.interval),
        })
    }
}

fn property<T: std::str::FromStr>(
    tie: &Tie,
    name: &str,
    wanted: &str,
    is_sound: impl Fn(&T) -> bool,
) -> Result<Option<T>> {
    let read = |text: &String| {
        let value = text.parse().ok().filter(&is_sound);
        value.ok_or_else(|| Error::new(format!("its {name} must be {wanted}, and is `{text}`")))
    };
    tie.properties.get(name).map(read).transpose()
}
