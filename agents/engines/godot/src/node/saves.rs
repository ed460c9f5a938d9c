//! Saves, and the hash.

use godot::prelude::*;

use super::Horde2D;
use crate::game::Game;
use crate::refusal::Result;
use crate::words::record;

#[godot_api(secondary)]
impl Horde2D {
    /// The whole state, and any bytes of the game's own, under one checksum. The tiles are not in it.
    #[func]
    fn save_state(
        &self,
        #[opt(default = &PackedByteArray::new())] extra: PackedByteArray,
    ) -> Result<PackedByteArray> {
        Ok(self.game()?.save(extra.as_slice()).into())
    }

    /// Goes on from a save, with the same ids. It returns the `extra` bytes, and whether it `is_exact`, bit
    /// for bit. Any bytes are safe. Without `exact`, it is always built anew.
    ///
    /// A profile is known again by its file, or else its resource name, or else its figures.
    #[func]
    fn load_state(
        &mut self,
        bytes: PackedByteArray,
        #[opt(default = true)] exact: bool,
    ) -> Result<VarDictionary> {
        let (mut game, extra, is_exact) = Game::load(bytes.as_slice(), exact)?;
        for resource in self.game.iter().flat_map(|old| old.kinds.resources()) {
            game.kinds.recognise(resource);
        }
        (self.game, self.last_step) = (Some(game), None);
        Ok(record! { extra: PackedByteArray::from(extra), is_exact: is_exact })
    }

    /// A hash of the state. Peers that made the same calls have the same one, on any machine.
    #[func]
    fn get_state_hash(&self) -> Result<i64> {
        Ok(self.game()?.horde.state_hash() as i64)
    }
}
