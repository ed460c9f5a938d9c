//! Prints the game's hash, on as many threads as the argument says.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let threads = std::env::args().nth(1).map_or(Ok(1), |threads| threads.parse())?;
    println!("{:016x}", cross::play(threads)?);
    Ok(())
}
