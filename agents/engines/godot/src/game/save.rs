//! A save is the library's, with a few bytes of the add-on's own before the game's.
//!
//! Those are [`MARK`], the corner's x and y, the number of profiles, and each one's key after its
//! length. Every number is four bytes, little end first.

use breachwork_agents::{Horde, LoadError, Loaded};
use godot::prelude::*;

use super::Game;
use super::falls::Falls;
use crate::refusal::Result;
use crate::words::corner::Corner;

/// A save from another engine lacks it, and opens with its first cell on tile (0, 0).
const MARK: &[u8] = b"\0breachwork-godot 1\0";

impl Game {
    pub(crate) fn save(&self, host: &[u8]) -> Vec<u8> {
        let (mut bytes, keys) = (MARK.to_vec(), Vec::from_iter(self.kinds.keys()));
        for number in [self.corner.0.x, self.corner.0.y, keys.len() as i32] {
            bytes.extend(number.to_le_bytes());
        }
        for key in keys {
            bytes.extend((key.len() as i32).to_le_bytes());
            bytes.extend(key.bytes());
        }
        bytes.extend(host);
        self.horde.save(&bytes)
    }

    /// The game, the game's own bytes, and whether it goes on bit for bit.
    pub(crate) fn load(bytes: &[u8], exact: bool) -> Result<(Self, Vec<u8>, bool)> {
        let load = if exact { Horde::load } else { Horde::load_durable };
        let Loaded { horde, host, is_exact, .. } = load(bytes)?;
        let mut rest = &host[..];
        let (corner, keys) = match rest.strip_prefix(MARK) {
            Some(after) => {
                rest = after;
                own_part(&mut rest).ok_or(LoadError::Corrupt("the add-on's part cannot be read"))?
            }
            None => Default::default(),
        };
        let mut game = Self::of(horde, corner);
        game.kinds.adopt(&game.horde, &keys);
        game.falls = Falls::pending_in(&game.horde);
        Ok((game, rest.to_vec(), is_exact))
    }
}

fn own_part(bytes: &mut &[u8]) -> Option<(Corner, Vec<String>)> {
    let corner = Corner(Vector2i::new(number(bytes)?, number(bytes)?));
    let keys = (0..number(bytes)?).map(|_| {
        let length = number(bytes)?.try_into().ok()?;
        String::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
    });
    Some((corner, keys.collect::<Option<_>>()?))
}

fn number(bytes: &mut &[u8]) -> Option<i32> {
    Some(i32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}
