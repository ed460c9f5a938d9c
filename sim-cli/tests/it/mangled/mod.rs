//! Good input, damaged at random. It must be taken or refused, and never cause a panic.

mod levels;
mod records;
mod typed;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "7",
    "0.5",
    "1e-40",
    "1e39",
    "nan",
    "inf",
    "-inf",
    "4097",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "18446744073709551615",
    "1e308",
];
const SCRAPS: &[&str] = &[
    "", "\"", "'", "[", "]", "{", "<", "/>", ",", ".", "=", "\n", "\r", "\t", "é", "\u{1b}", "&",
    "#",
];

#[derive(Clone, Debug)]
enum Damage {
    Number(Index, &'static str),
    Splice(Index, usize, &'static str),
    DropLine(Index),
    CopyLine(Index, Index),
}

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let place = any::<Index>;
    let one = prop_oneof![
        4 => (place(), select(NUMBERS)).prop_map(|(at, new)| Damage::Number(at, new)),
        2 => (place(), 0..4_usize, select(SCRAPS)).prop_map(|(at, cut, new)| Damage::Splice(at, cut, new)),
        1 => place().prop_map(Damage::DropLine),
        1 => (place(), place()).prop_map(|(from, to)| Damage::CopyLine(from, to)),
    ];
    prop::collection::vec(one, 1..4)
}

fn mangle(good: &[u8], damage: &[Damage]) -> Vec<u8> {
    damage.iter().fold(good.to_vec(), |mut bytes, damage| {
        let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
        let (range, new) = match damage {
            Damage::Number(at, new) => {
                let starts = (1..bytes.len())
                    .filter(|&at| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit());
                let start = *at.get(&starts.chain([0]).collect::<Vec<_>>());
                (
                    start
                        ..start
                            + bytes[start..].iter().take_while(|it| it.is_ascii_digit()).count(),
                    new,
                )
            }
            Damage::Splice(at, cut, new) => {
                let start = at.index(bytes.len() + 1);
                (start..bytes.len().min(start + cut), new)
            }
            Damage::DropLine(at) => {
                lines.remove(at.index(lines.len()));
                return lines.join(&b'\n');
            }
            Damage::CopyLine(from, to) => {
                lines.insert(to.index(lines.len()), *from.get(&lines));
                return lines.join(&b'\n');
            }
        };
        bytes.splice(range, new.bytes());
        bytes
    })
}

fn mangle_text(good: &str, damage: &[Damage]) -> String {
    String::from_utf8_lossy(&mangle(good.as_bytes(), damage)).into_owned()
}
