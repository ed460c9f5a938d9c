//! A replay of a siege that a bot plays a part in.

use super::budget::Extent;
use super::recorder::Recorder;
use crate::siege::Siege;
use crate::{Error, Result};

/// The page for a game. `play` shows its argument the siege at the start and after each tick. It is
/// called twice, and must play the same game each time.
pub fn of_game(
    play: impl Fn(&mut dyn FnMut(&Siege) -> Result<()>) -> Result<()>,
) -> Result<String> {
    let (mut extent, mut last) = (None::<Extent>, 0);
    play(&mut |siege| {
        match &mut extent {
            Some(extent) => extent.add(siege),
            None => extent = Some(Extent::new(siege)),
        }
        last = siege.ticks();
        Ok(())
    })?;
    let (mut recorder, mut page) = (None, None);
    play(&mut |siege| {
        let Some(extent) = &extent else { return Ok(()) };
        let mut going = recorder.take().map_or_else(|| Recorder::new(siege, extent), Ok)?;
        going.record(siege)?;
        if siege.ticks() == last {
            page = Some(going.finish(siege)?)
        } else {
            recorder = Some(going)
        }
        Ok(())
    })?;
    page.ok_or_else(|| Error::new("the game did not go the same way twice"))
}
