//! Generated bases: two rings round a core, with a few doors of several strengths.

use std::fmt::Write;

const WIDTH: usize = 56;
const HEIGHT: usize = 40;
const HEALTHS: [u32; 6] = [60, 100, 150, 400, 600, 1200];

pub(super) struct Base {
    rows: Vec<Vec<char>>,
    /// The health of the doors `a`, `b` and so on. Each is one structure.
    pub(super) doors: Vec<u32>,
}

impl Base {
    /// `ring` is the symbol that the rings are built of. There are at most 8 doors.
    pub(super) fn new(seed: u64, ring: char) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut base = Self { rows: vec![vec!['.'; WIDTH]; HEIGHT], doors: Vec::new() };
        let (x, y) = (34, HEIGHT / 2);
        base.rows[y - 1..=y + 1].iter_mut().for_each(|row| row[x - 1..=x + 1].fill('C'));
        base.rows[random.usize(5..HEIGHT - 5)][5] = 'S';
        for half in [random.usize(6..9), random.usize(12..16)] {
            let side = |side: usize, at: usize| match side {
                0 => (x - half, y - half + at),
                1 => (x - half + at, y - half),
                2 => (x - half + at, y + half),
                _ => (x + half, y - half + at),
            };
            let mut draw = |face, span: std::ops::Range<usize>, symbol| {
                span.map(|at| side(face, at)).for_each(|(x, y)| base.rows[y][x] = symbol);
            };
            (0..4).for_each(|face| draw(face, 0..2 * half + 1, ring));
            for face in 0..4 {
                let length = random.usize(1..=5);
                let start = random.usize(1..2 * half - length);
                if face > 0 && random.u32(0..6) == 0 {
                    draw(face, start..start + length.min(2), '.');
                } else {
                    draw(face, start..start + length, char::from(b'a' + base.doors.len() as u8));
                    base.doors.push(HEALTHS[random.usize(..HEALTHS.len())]);
                }
            }
        }
        base
    }

    /// A scenario in which only the doors with a bit in `breakable` can be broken.
    pub(super) fn scenario(&self, breakable: u32, core: &str) -> String {
        let rows: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        let mut text = format!(
            "format = 1\ntick_rate = 20\ntime_limit = 900\n[[waves]]\ncount = 20\n[core]\n{core}\n\
             [map]\nrows = \"\"\"\n{}\n\"\"\"\n[legend]\n",
            rows.join("\n")
        );
        for (door, health) in (0..).zip(&self.doors) {
            let health = if breakable >> door & 1 == 1 { health.to_string() } else { "inf".into() };
            let _ = writeln!(
                text,
                "{} = {{ health = {health}, joined = true }}",
                char::from(b'a' + door)
            );
        }
        text
    }
}
