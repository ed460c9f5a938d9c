//! The slots of a formation, and who takes which.

use crate::contract::task::Formation;

/// Neighbours are this many times their two radii apart.
pub(crate) const SPACING: f32 = 1.4;

/// A line with more than this many of one sort has several ranks of them.
const LONGEST_RANK: usize = 40;

/// A line of two sorts is as wide as it would be in one rank, but with gaps of no more than this many
/// times the usual. Those behind shoot through the gaps.
const LOOSEST: f32 = 1.5;

/// From the centre of one outermost slot to that of the other, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Extent {
    pub(crate) width: f32,
    pub(crate) depth: f32,
}

/// Who a formation is made of.
#[derive(Clone, Copy)]
pub(crate) struct Company<'a> {
    pub(crate) formation: &'a Formation,
    pub(crate) melee: usize,
    pub(crate) ranged: usize,
    /// The cells between the centres of neighbours of the mean size.
    pub(crate) spacing: f32,
    pub(crate) cell_size: f32,
}

/// Each slot is so many cells to the right of the middle, and behind the front.
pub(crate) struct Shape {
    pub(crate) slots: Vec<[f32; 2]>,
    pub(crate) extent: Extent,
    /// The slot, real or not, that ends at the destination.
    pub(crate) centre: [f32; 2],
    /// Whether the slots are the members' in turn. If not, they run rank by rank, from the left.
    is_dealt: bool,
    /// How many times the usual gap there is between files.
    looseness: f32,
}

/// A member, and where it is now, measured as slots are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marcher {
    pub(crate) row: usize,
    pub(crate) is_melee: bool,
    pub(crate) radius: f32,
    pub(crate) at: [f32; 2],
}

impl Company<'_> {
    /// How many files fit where centres can be this many cells apart.
    pub(crate) fn files_in(self, cells: f32) -> usize {
        ((cells / self.spacing + 0.01) as usize).saturating_add(1)
    }

    /// With no more than this many files.
    pub(crate) fn shape(self, most_files: usize) -> Shape {
        let all = self.melee + self.ranged;
        let side = (all as f32).sqrt();
        let rectangle = |files: usize| self.in_ranks(1.0, rows_of(all, files.clamp(1, most_files)));
        match self.formation {
            Formation::Column => rectangle((side / 2.0 + 0.5) as usize),
            Formation::Box => rectangle(side.ceil() as usize),
            Formation::Wedge => self.in_ranks(1.0, (1..).map(|rank: usize| rank.min(most_files))),
            Formation::Line => {
                let wanted = self.melee.max(self.ranged).clamp(1, LONGEST_RANK);
                let looseness = (all.min(LONGEST_RANK).min(most_files) as f32 / wanted as f32)
                    .clamp(1.0, LOOSEST);
                let files = wanted.min(most_files);
                self.in_ranks(
                    looseness,
                    rows_of(self.melee, files).chain(rows_of(self.ranged, files)),
                )
            }
            Formation::Offsets(offsets) => {
                Some(self.by_offsets(&offsets[..all.min(offsets.len())]))
                    .filter(|it| self.files_in(it.extent.width) <= most_files)
                    .unwrap_or_else(|| rectangle(most_files))
            }
        }
    }

    fn in_ranks(self, looseness: f32, ranks: impl Iterator<Item = usize>) -> Shape {
        let (all, mut slots, mut extent) =
            (self.melee + self.ranged, Vec::new(), Extent::default());
        for (rank, files) in ranks.enumerate() {
            let files = files.min(all - slots.len());
            if files == 0 {
                break;
            }
            let (gap, back) = (self.spacing * looseness, self.spacing * rank as f32);
            let width = gap * (files - 1) as f32;
            slots.extend((0..files).map(|file| [gap * file as f32 - width / 2.0, back]));
            extent = Extent { width: extent.width.max(width), depth: back };
        }
        Shape { slots, extent, centre: [0.0, extent.depth / 2.0], is_dealt: false, looseness }
    }

    fn by_offsets(self, offsets: &[[f32; 2]]) -> Shape {
        let cells = || {
            offsets.iter().map(|[right, ahead]| [right / self.cell_size, -ahead / self.cell_size])
        };
        let span = |axis: usize| {
            cells().fold([f32::MAX, f32::MIN], |[least, most], it| {
                [least.min(it[axis]), most.max(it[axis])]
            })
        };
        let ([left, right], [front, back]) = (span(0), span(1));
        let middle = left.midpoint(right);
        Shape {
            slots: cells().map(|[x, y]| [x - middle, y - front]).collect(),
            extent: Extent { width: right - left, depth: back - front },
            centre: [-middle, -front],
            is_dealt: true,
            looseness: 1.0,
        }
    }
}

/// Ranks that are as even as can be, of no more than so many files.
fn rows_of(count: usize, files: usize) -> impl Iterator<Item = usize> {
    let ranks = count.div_ceil(files);
    (0..ranks).map(move |rank| count / ranks + usize::from(rank < count % ranks))
}

impl Shape {
    /// Puts the members in the order of the slots. Each keeps its side, and those further forward take
    /// the ranks further forward, so no two ways cross unless melee must get before ranged. `room` is
    /// how many cells apart the outermost centres can be.
    pub(crate) fn deal(&mut self, members: &mut [Marcher], room: f32) {
        if self.is_dealt {
            return;
        }
        // Wings that have no room fall in behind.
        let lateness =
            |it: &Marcher| it.at[1] + (it.at[0].abs() - self.extent.width / 2.0).max(0.0);
        members.sort_by(|a, b| {
            let nearer_the_middle = a.at[0].abs().total_cmp(&b.at[0].abs());
            b.is_melee
                .cmp(&a.is_melee)
                .then(lateness(a).total_cmp(&lateness(b)))
                .then(nearer_the_middle)
        });
        if members.iter().any(|it| it.radius != members[0].radius) {
            return self.refit(members, room);
        }
        let mut rest = members;
        for rank in self.slots.chunk_by(|a, b| a[1] == b[1]) {
            let Some(rank) = rest.split_off_mut(..rank.len()) else { return };
            rank.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
        }
    }

    /// Lays the slots out again for bodies of several sizes, so that each has the room that it needs and
    /// no more. Those that a rank has no room for go to the next.
    fn refit(&mut self, mut rest: &mut [Marcher], room: f32) {
        let ranks: Vec<_> = self.slots.chunk_by(|a, b| a[1] == b[1]).map(<[_]>::len).collect();
        let more = ranks.iter().max().into_iter().cycle();
        let mut radius_before = None;
        self.slots.clear();
        self.extent = Extent::default();
        for &files in ranks.iter().chain(more) {
            let count = files.min(rest.len()).min(fitting(rest, room));
            let Some(rank) = rest.split_off_mut(..count).filter(|_| count > 0) else { break };
            rank.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
            let gaps = rank.windows(2).map(|pair| SPACING * (pair[0].radius + pair[1].radius));
            let tight: f32 = gaps.clone().sum();
            let looseness = self.looseness.min(room / tight).max(1.0);
            let radius = rank.iter().map(|it| it.radius).fold(0.0, f32::max);
            self.extent.depth +=
                radius_before.replace(radius).map_or(0.0, |it| SPACING * (it + radius));
            self.extent.width = self.extent.width.max(tight * looseness);
            let mut right = -tight / 2.0;
            for gap in std::iter::once(0.0).chain(gaps) {
                right += gap;
                self.slots.push([right * looseness, self.extent.depth]);
            }
        }
        self.centre = [0.0, self.extent.depth / 2.0];
    }
}

/// How many of the first of these can stand abreast, in any order, with their centres within so many cells.
fn fitting(members: &[Marcher], room: f32) -> usize {
    let (mut sum, mut least) = (0.0, f32::MAX);
    let fits = |it: &&Marcher| {
        (sum, least) = (sum + it.radius, least.min(it.radius));
        2.0 * SPACING * (sum - least) <= room
    };
    members.iter().take_while(fits).count()
}
