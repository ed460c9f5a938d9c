//! Links.

use breachwork_agents as rust;

use super::horde::Horde;
use crate::api::vocabulary::{Cell, LinkId, UnitId, Vec2, numbered};
use crate::boundary::{Flag, Result};

/// A ladder, stair, jump, drop, tunnel or portal: an off-mesh link.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub size: u32,
    /// One end.
    pub from: Cell,
    /// The other.
    pub to: Cell,
    /// How long it takes, however fast a unit walks.
    pub seconds: f32,
    /// Whether it leads only from the first end to the second.
    pub one_way: Flag,
    /// Its sort, from 0 to 31 in the game's own numbering. A [`Locomotion`] says which it takes.
    pub kind: u32,
    /// The widest unit that it takes, in cells.
    pub width: u32,
    /// The least seconds between two units entering it.
    pub interval: f32,
}

impl Default for Link {
    fn default() -> Self {
        (&rust::Link::new([0, 0], [0, 0], 1.0)).into()
    }
}

impl From<&rust::Link> for Link {
    fn from(it: &rust::Link) -> Self {
        Self {
            size: 0,
            from: it.from.into(),
            to: it.to.into(),
            seconds: it.seconds,
            one_way: it.one_way.into(),
            kind: it.kind.index() as u32,
            width: it.width,
            interval: it.interval,
        }
    }
}

/// A link that takes a second either way. Its ends are still to be set.
pub(crate) fn link_default() -> Result<Link> {
    Ok(Link::default())
}

/// Adds a link.
pub(crate) fn add_link(horde: &mut Horde, link: &Link) -> Result<LinkId> {
    let link = rust::Link::new(link.from, link.to, link.seconds)
        .with_one_way(link.one_way.get())
        .with_kind(numbered("a link's kind", link.kind, rust::LinkKind::new)?)
        .with_width(link.width)
        .with_interval(link.interval);
    Ok(horde.rust.add_link(link)?.into())
}

/// Takes a link away. Those who are on it go on to its far end.
pub(crate) fn remove_link(horde: &mut Horde, link: LinkId) -> Result {
    Ok(horde.rust.remove_link(link.get()?).map(drop)?)
}

/// A link, as it was added.
pub(crate) fn link(horde: &Horde, link: LinkId) -> Result<Link> {
    Ok(horde.rust.grid().link(link.get()?).ok_or(rust::NavError::StaleLink)?.into())
}

/// The id of every link.
pub(crate) fn links(horde: &Horde) -> Result<impl ExactSizeIterator<Item = LinkId>> {
    Ok(horde.rust.grid().links().map(|(id, _)| id.into()))
}

/// Puts down a unit that is on a link, at a position or on the open ground nearest to that.
pub(crate) fn leave_link(horde: &mut Horde, unit: UnitId, position: Vec2) -> Result {
    Ok(horde.rust.leave_link(unit.get()?, position)?)
}
