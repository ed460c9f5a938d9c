//! Playing the shared games through each binding, and judging what they print.

use std::process::{Command, Stdio};

use super::binding::Result;

/// The most that a frame may cost in an engine, as a multiple of what it does in Rust.
pub(super) const MOST_OVERHEAD: f64 = 1.15;

/// The players take turns this often, and the quickest turn of each counts, as noise only adds.
const ROUNDS: usize = 7;

/// A binding's name, and its program.
pub(super) type Player = (&'static str, Command);

/// The last hash of the siege.
pub(super) fn hash((_, program): &mut Player) -> Result<String> {
    Ok(value(&play(program.arg("siege"))?, "hash")?.to_owned())
}

/// The seconds that each takes over the timed frames. All must come to the hash of the first.
pub(super) fn seconds(players: &mut [Player]) -> Result<Vec<f64>> {
    let (mut least, mut first) = (vec![f64::INFINITY; players.len()], None);
    for (_, program) in players.iter_mut() {
        program.arg("overhead");
    }
    for _ in 0..ROUNDS {
        for ((name, program), least) in players.iter_mut().zip(&mut least) {
            let printed = play(program)?;
            let hash = value(&printed, "hash")?;
            if first.get_or_insert_with(|| hash.to_owned()) != hash {
                return Err(format!("{name} timed another game than Rust: its hash differs").into());
            }
            *least = least.min(value(&printed, "seconds")?.parse()?);
        }
    }
    Ok(least)
}

fn play(program: &mut Command) -> Result<String> {
    let output = program.stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    match output.status.success() {
        true => Ok(printed),
        false => Err(format!("{program:?} failed, with {}:\n{printed}", output.status).into()),
    }
}

/// An engine may print lines of its own too.
fn value<'a>(printed: &'a str, key: &str) -> Result<&'a str> {
    let found = printed.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
    Ok(found.ok_or(format!("the game printed no {key}:\n{printed}"))?.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printing(text: &str) -> Player {
        let mut program = Command::new("sh");
        program.args(["-c", &format!("printf '{text}'")]);
        ("toy", program)
    }

    #[test]
    fn a_game_must_print_its_hash() {
        assert_eq!(hash(&mut printing("Engine 4.6\nhash 00ff\r\n")).unwrap(), "00ff");
        assert!(hash(&mut printing("hashes are fine\n")).is_err());
    }

    #[test]
    fn the_time_of_another_game_does_not_count() {
        let timed = |other| seconds(&mut [printing("hash 1\nseconds 2"), printing(other)]);
        assert_eq!(timed("hash 1\nseconds 3").unwrap(), [2.0, 3.0]);
        assert!(timed("hash 2\nseconds 1").is_err());
    }
}
