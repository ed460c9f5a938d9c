//! The games of `agents/engines/game`, played by an `App`.

mod app;
mod overhead;
mod siege;

use bevy_ecs::error::Result;

fn main() -> Result {
    match std::env::args().nth(1).as_deref() {
        Some("siege") => println!("hash {:016x}", siege::play()?),
        Some("overhead") => {
            let (hash, time) = overhead::play()?;
            println!("hash {hash:016x}\nseconds {}", time.as_secs_f64());
        }
        _ => return Err("usage: breachwork-bevy-player siege|overhead".into()),
    }
    Ok(())
}
