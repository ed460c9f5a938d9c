//! The two games that every binding plays through its own API, and what each prints of them.
//!
//! Every number in them is exact as an `f32`, so a language that has only doubles plays the same.

mod overhead;
mod siege;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("siege") => println!("hash {:016x}", siege::play()?),
        Some("overhead") => {
            let (hash, time) = overhead::play()?;
            println!("hash {hash:016x}\nseconds {}", time.as_secs_f64());
        }
        _ => return Err("usage: breachwork-game siege|overhead".into()),
    }
    Ok(())
}
