//! Who is near a point.

mod axis;
mod query;

use glam::Vec2;

use self::axis::Axis;
pub use self::query::Neighbour;
use crate::TacticsError;

const FACTIONS: usize = 32;

/// Fewer would mean more rows to visit, and more would mean more points to test.
const POINTS_PER_BIN: usize = 2;

/// So few points are quicker to test than to look up.
const FEW: usize = 12;

/// Points looked at for each strip, to choose the cuts.
const SAMPLES_PER_STRIP: usize = 8;

/// Points, each of a faction, sorted into bins for queries by distance.
///
/// Bins are narrow where points are dense, so neither the scale nor the spread of the positions
/// matters. Queries take a mask with bit `f` set for each faction `f` that they look for, do not
/// allocate, and break ties by index.
///
/// ```
/// # use breachwork_tactics::SpatialIndex;
/// let mut index = SpatialIndex::new();
/// index.rebuild([([1.0, 0.0], 0), ([3.0, 0.0], 1), ([-9.0, 0.0], 1)])?;
/// let nearest = index.nearest([0.0, 0.0], 6.0, 1 << 1).unwrap();
/// assert_eq!((nearest.index, nearest.distance_squared), (1, 9.0));
/// # Ok::<(), breachwork_tactics::TacticsError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpatialIndex {
    columns: Axis,
    rows: Axis,
    /// In bin order.
    points: Vec<Point>,
    /// Where each bin starts, and then where the last one ends.
    starts: Vec<u32>,
    /// The factions in each row.
    row_factions: Vec<u32>,
    factions: u32,
    /// The least and the greatest corner of each faction's points.
    extents: [[[f32; 2]; 2]; FACTIONS],
    #[cfg_attr(feature = "serde", serde(skip))]
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct Scratch {
    given: Vec<Point>,
    bins: Vec<u32>,
    sample: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Point {
    position: [f32; 2],
    index: u32,
    faction_bit: u32,
}

impl SpatialIndex {
    /// An index of no points.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the points by these positions, each with its faction from 0 to 31.
    ///
    /// Queries name a point by its place among these. One whose position is not finite is never
    /// found. After an error the index is as it was.
    pub fn rebuild(
        &mut self,
        points: impl IntoIterator<Item = (impl Into<[f32; 2]>, u8)>,
    ) -> Result<(), TacticsError> {
        self.scratch.given.clear();
        for (index, (position, faction)) in (0..u32::MAX).zip(points) {
            let faction_bit = 1_u32
                .checked_shl(faction.into())
                .ok_or(TacticsError::Faction { index: index as usize, faction })?;
            let position = position.into();
            if Vec2::from(position).is_finite() {
                self.scratch.given.push(Point { position, index, faction_bit });
            }
        }
        self.measure_factions();
        self.points.resize(self.scratch.given.len(), Point::default());
        if !self.points.is_empty() {
            self.choose_cuts();
            self.sort();
        }
        Ok(())
    }

    /// How many points can be found.
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Whether there is no point to find.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    fn measure_factions(&mut self) {
        self.factions = 0;
        self.extents = [[[f32::MAX; 2], [f32::MIN; 2]]; FACTIONS];
        for point in &self.scratch.given {
            self.factions |= point.faction_bit;
            let [least, most] =
                &mut self.extents[point.faction_bit.trailing_zeros() as usize % FACTIONS];
            for axis in 0..2 {
                if point.position[axis] < least[axis] {
                    least[axis] = point.position[axis];
                }
                if point.position[axis] > most[axis] {
                    most[axis] = point.position[axis];
                }
            }
        }
    }

    fn choose_cuts(&mut self) {
        let Scratch { given, sample, .. } = &mut self.scratch;
        let strips = if given.len() <= FEW { 1 } else { (given.len() / POINTS_PER_BIN).isqrt() };
        let count = given.len().min(strips * SAMPLES_PER_STRIP) as u32;
        for (coordinate, axis) in [&mut self.columns, &mut self.rows].into_iter().enumerate() {
            // Steps of the golden ratio do not fall in with the period of points given in ranks.
            let pick = |i: u32| (u64::from(i.wrapping_mul(0x9E37_79B9)) * given.len() as u64) >> 32;
            sample.clear();
            sample.extend((0..count).map(|i| given[pick(i) as usize].position[coordinate]));
            sample.sort_unstable_by(f32::total_cmp);
            axis.rebuild(sample, strips);
        }
        self.row_factions.clear();
        self.row_factions.reserve(strips);
        self.starts.clear();
        self.starts.reserve(strips * strips + 2);
    }

    fn sort(&mut self) {
        let Scratch { given, bins, .. } = &mut self.scratch;
        let width = self.columns.strips();
        self.row_factions.resize(self.rows.strips(), 0);
        // Counts go in two places late, so that the cursors end up as the starts.
        self.starts.resize(width * self.rows.strips() + 2, 0);
        bins.clear();
        bins.extend(given.iter().map(|point| {
            let row = self.rows.strip(point.position[1]);
            let bin = row * width + self.columns.strip(point.position[0]);
            self.row_factions[row] |= point.faction_bit;
            self.starts[bin + 2] += 1;
            bin as u32
        }));
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (point, &bin) in given.iter().zip(&*bins) {
            let next = &mut self.starts[bin as usize + 1];
            self.points[*next as usize] = *point;
            *next += 1;
        }
    }
}
