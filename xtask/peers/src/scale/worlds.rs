//! The scenarios of large worlds, as text.

use std::fmt::Write;

use breachwork_nav::{Bounds, Cell};
use fastrand::Rng;

/// When a door shuts or a late wave comes, in seconds.
pub(super) const MOMENT: f64 = 2.0;

struct Sheet {
    rows: Vec<Vec<u8>>,
    middle: Cell,
    rest: String,
}

impl Sheet {
    fn new(side: usize) -> Self {
        let middle = Cell::new(side as i32 / 2, side as i32 / 2);
        Self { rows: vec![vec![b'.'; side]; side], middle, rest: String::new() }
    }

    /// A core in a ring of walls.
    fn with_base(side: usize) -> Self {
        let mut sheet = Self::new(side);
        sheet.paint(Bounds::new(sheet.middle.offset(-1, -1), sheet.middle).cells(), b'C');
        sheet.ring(10);
        sheet
    }

    fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, symbol: u8) {
        cells.into_iter().for_each(|cell| self.rows[cell.y as usize][cell.x as usize] = symbol);
    }

    fn ring(&mut self, reach: i32) {
        let square = Bounds::from(self.middle).grown(reach);
        self.paint(square.cells().filter(|&cell| !square.grown(-1).contains(cell)), b'W');
    }

    fn wave(&mut self, name: &str, profile: &str, count: usize, at: Cell, time: f64) {
        let _ = writeln!(self.rest, "[profiles.{name}]\n{profile}");
        let _ = writeln!(
            self.rest,
            "[[waves]]\nprofile = '{name}'\ncount = {count}\nat = {at}\ntime = {time}"
        );
    }

    /// 640 units of so many classes.
    fn upgrades(&mut self, classes: usize, at: Cell, time: f64) {
        for class in 0..classes {
            let profile = format!("speed = {}\ndps = {}", 3.0 + 0.02 * class as f64, 10 + class);
            self.wave(&format!("p{class}"), &profile, 640 / classes, at, time);
        }
    }

    fn text(self, seconds: u32) -> String {
        let rows = String::from_utf8_lossy(&self.rows.join(&b'\n')).into_owned();
        format!(
            "format = 1\ntime_limit = {seconds}\n[core]\nhealth = inf\n[map]\nrows = '''\n{rows}\n'''\n{}",
            self.rest
        )
    }
}

/// One slow unit of each of 16 classes heads south to a door, which shuts. The other gap lies north.
pub(super) fn shut_door(side: usize, is_late: bool) -> String {
    let mut sheet = Sheet::new(side);
    let (middle, door) = (sheet.middle, sheet.middle.offset(0, 20));
    let wall = (0..side as i32).filter(|&y| y != door.y && (y - middle.y + 100).abs() > 1);
    sheet.paint(wall.map(|y| Cell::new(middle.x, y)), b'#');
    sheet.paint([door.offset(20, 0)], b'C');
    let [comes, shuts] = if is_late { [MOMENT, MOMENT / 2.0] } else { [0.0, MOMENT] };
    for class in 0..16 {
        let (profile, at) = (format!("speed = 1.{class:02}"), middle.offset(-20 - 2 * class, -10));
        sheet.wave(&format!("p{class}"), &profile, 1, at, comes);
    }
    let _ = writeln!(sheet.rest, "[legend]\nI = {{ health = inf }}");
    let _ =
        writeln!(sheet.rest, "[[events]]\ntime = {shuts}\nbuild = {{ kind = 'I', at = {door} }}");
    sheet.text(60)
}

/// 64 classes beside a small base, in the middle of a plain.
pub(super) fn classes(side: usize) -> String {
    let mut sheet = Sheet::with_base(side);
    sheet.upgrades(64, sheet.middle.offset(-35, 0), 0.0);
    sheet.text(20)
}

/// 16 classes come from a corner, with rocks on 6% of the ground between them and the base.
pub(super) fn far_march(side: usize) -> String {
    let (mut sheet, mut rng, camp) = (Sheet::with_base(side), Rng::with_seed(1), Cell::new(40, 40));
    let clear = [camp, sheet.middle].map(|it| Bounds::from(it).grown(40));
    for _ in 0..side * side / 8000 {
        let min = Cell::new(rng.i32(0..side as i32 - 40), rng.i32(0..side as i32 - 40));
        let rock = Bounds::new(min, min.offset(rng.i32(4..40), rng.i32(4..40)));
        if !clear.iter().any(|it| it.overlaps(rock)) {
            sheet.paint(rock.cells(), b'#');
        }
    }
    sheet.upgrades(16, camp, MOMENT);
    sheet.text(60)
}

/// 500 units beside a base, among so many structures on 512 by 512 cells.
pub(super) fn strewn(count: usize, legend: &str, profile: &str) -> String {
    let mut sheet = Sheet::with_base(512);
    let clear = Bounds::from(sheet.middle.offset(-15, 0)).grown(32);
    let spots = Bounds::new([30, 0], [511, 511]).cells().filter(|&cell| !clear.contains(cell));
    sheet.paint(Rng::with_seed(1).choose_multiple(spots, count), b'T');
    let _ = writeln!(sheet.rest, "[legend]\nT = {{ {legend} }}");
    sheet.wave("grunt", profile, 500, sheet.middle.offset(-30, 0), 0.0);
    sheet.text(600)
}

/// 500 shooters before three rings of walls.
pub(super) fn shooters(range: u32) -> String {
    let mut sheet = Sheet::with_base(256);
    [6, 14].into_iter().for_each(|reach| sheet.ring(reach));
    sheet.wave(
        "grunt",
        &format!("range = {range}\ndps = 1"),
        500,
        sheet.middle.offset(-32, 0),
        0.0,
    );
    sheet.text(600)
}
