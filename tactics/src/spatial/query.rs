//! Queries by radius, for the nearest and for the k nearest.

use glam::Vec2;

use super::{FACTIONS, Point, SpatialIndex};

/// A point that a query found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its place among the points that the index was built from.
    pub index: usize,
    /// The square of its distance from the centre of the query.
    pub distance_squared: f32,
}

/// The bits of a squared distance above an index. The smaller number is the nearer point.
type Rank = u64;

impl Neighbour {
    #[inline]
    fn from_rank(rank: Rank) -> Self {
        Self { index: rank as u32 as usize, distance_squared: distance_squared(rank) }
    }

    #[inline]
    fn rank(self) -> Rank {
        rank(self.distance_squared, self.index as u32)
    }
}

#[inline]
fn rank(distance_squared: f32, index: u32) -> Rank {
    u64::from(distance_squared.to_bits()) << 32 | u64::from(index)
}

#[inline]
fn distance_squared(rank: Rank) -> f32 {
    f32::from_bits((rank >> 32) as u32)
}

/// A query that may find something.
#[derive(Clone, Copy)]
struct Query {
    centre: Vec2,
    range_squared: f32,
    factions: u32,
    /// No wanted point is nearer than this along each axis.
    least_gap: Vec2,
}

impl Query {
    #[inline]
    fn rank(&self, point: &Point) -> Rank {
        let unwanted = Rank::from(point.faction_bit & self.factions == 0).wrapping_neg();
        rank(self.centre.distance_squared(point.position.into()), point.index) | unwanted
    }

    /// Every point in range ranks below this.
    #[inline]
    fn worst(&self) -> Rank {
        rank(self.range_squared, u32::MAX)
    }
}

impl SpatialIndex {
    /// Visits every point of these factions that is at most `radius` away, in no promised order.
    #[inline]
    pub fn for_each_within(
        &self,
        centre: impl Into<[f32; 2]>,
        radius: f32,
        factions: u32,
        mut visit: impl FnMut(Neighbour),
    ) {
        let Some(query) = self.query(centre.into(), radius, factions) else { return };
        // A little wider, for points whose squared distance is rounded down into range.
        let reach = query.range_squared.sqrt() * (1.0 + 4.0 * f32::EPSILON) + 1e-18;
        let (low, high) = (query.centre - reach, query.centre + reach);
        let (left, right) = (self.columns.strip(low.x), self.columns.strip(high.x));
        for row in self.rows.strip(low.y)..self.rows.strip(high.y) + 1 {
            for point in self.bins(row, left, right) {
                let distance_squared = query.centre.distance_squared(point.position.into());
                if (distance_squared <= query.range_squared) & (point.faction_bit & factions != 0) {
                    visit(Neighbour { index: point.index as usize, distance_squared });
                }
            }
        }
    }

    /// The nearest point of these factions, if one is at most `range` away. The range may be
    /// infinite, but a short one is quicker when nothing is near.
    #[inline]
    pub fn nearest(
        &self,
        centre: impl Into<[f32; 2]>,
        range: f32,
        factions: u32,
    ) -> Option<Neighbour> {
        let query = self.query(centre.into(), range, factions)?;
        let best = self.search(&query, |points, best| {
            points.iter().fold(best, |best, point| best.min(query.rank(point)))
        });
        (best < query.worst()).then(|| Neighbour::from_rank(best))
    }

    /// Fills `buffer` with the nearest points of these factions that are at most `range` away,
    /// nearest first, and returns the part that it filled.
    #[inline]
    pub fn k_nearest<'a>(
        &self,
        centre: impl Into<[f32; 2]>,
        range: f32,
        factions: u32,
        buffer: &'a mut [Neighbour],
    ) -> &'a [Neighbour] {
        let mut count = 0;
        if let Some(query) =
            self.query(centre.into(), range, factions).filter(|_| !buffer.is_empty())
        {
            self.search(&query, |points, mut worst| {
                for rank in points.iter().map(|point| query.rank(point)) {
                    if rank < worst {
                        count = (count + 1).min(buffer.len());
                        insert(&mut buffer[..count], rank);
                        worst =
                            if count == buffer.len() { buffer[count - 1].rank() } else { worst };
                    }
                }
                worst
            });
        }
        &buffer[..count]
    }

    /// `None` if the box round the wanted factions is out of range, or the query is nonsense.
    #[inline]
    fn query(&self, centre: [f32; 2], range: f32, factions: u32) -> Option<Query> {
        let centre = Vec2::from(centre);
        let mut rest = factions & self.factions;
        if !(rest != 0 && range >= 0.0 && centre.is_finite()) {
            return None;
        }
        let mut least_gap = Vec2::INFINITY;
        while rest != 0 {
            let [least, most] =
                self.extents[rest.trailing_zeros() as usize % FACTIONS].map(Vec2::from);
            least_gap = least_gap.min((least - centre).max(centre - most).max(Vec2::ZERO));
            rest &= rest - 1;
        }
        let query = Query { centre, range_squared: range * range, factions, least_gap };
        (least_gap.length_squared() <= query.range_squared).then_some(query)
    }

    /// Works outward, row by row, until no bin is left that could beat the worst rank still
    /// wanted. `offer` takes some points and that rank, and returns the new one.
    #[inline]
    fn search(&self, query: &Query, mut offer: impl FnMut(&[Point], Rank) -> Rank) -> Rank {
        let Vec2 { x, y } = query.centre;
        let (column, row) = (self.columns.strip(x), self.rows.strip(y));
        let mut worst = self.search_row(query, [column, row], 0.0, query.worst(), &mut offer);
        let (mut top, mut bottom) = (row, row);
        loop {
            let rows = bottom - top;
            let could_beat = |gap, worst| could_beat(Vec2::new(query.least_gap.x, gap), worst);
            if let Some(gap) = self.rows.gap_before(top, y).filter(|&gap| could_beat(gap, worst)) {
                top -= 1;
                worst = self.search_row(query, [column, top], gap, worst, &mut offer);
            }
            if let Some(gap) = self.rows.gap_after(bottom, y).filter(|&gap| could_beat(gap, worst))
            {
                bottom += 1;
                worst = self.search_row(query, [column, bottom], gap, worst, &mut offer);
            }
            if bottom - top == rows {
                return worst;
            }
        }
    }

    #[inline(always)]
    fn search_row(
        &self,
        query: &Query,
        [column, row]: [usize; 2],
        gap: f32,
        mut worst: Rank,
        offer: &mut impl FnMut(&[Point], Rank) -> Rank,
    ) -> Rank {
        if self.row_factions[row] & query.factions == 0 {
            return worst;
        }
        let (x, dy) = (query.centre.x, gap.max(query.least_gap.y));
        let near =
            |dx: Option<f32>, worst| dx.is_some_and(|dx| could_beat(Vec2::new(dx, dy), worst));
        let (mut left, mut right) =
            (column.saturating_sub(1), (column + 1).min(self.columns.strips() - 1));
        worst = offer(self.bins(row, left, right), worst);
        while near(self.columns.gap_before(left, x), worst) {
            left -= 1;
            worst = offer(self.bins(row, left, left), worst);
        }
        while near(self.columns.gap_after(right, x), worst) {
            right += 1;
            worst = offer(self.bins(row, right, right), worst);
        }
        worst
    }

    #[inline]
    fn bins(&self, row: usize, left: usize, right: usize) -> &[Point] {
        let first = row * self.columns.strips();
        &self.points[self.starts[first + left] as usize..self.starts[first + right + 1] as usize]
    }
}

/// A tie could still win by its index.
#[inline]
fn could_beat(gap: Vec2, worst: Rank) -> bool {
    gap.length_squared() <= distance_squared(worst)
}

/// Puts a point in its place in a sorted list, whose last entry it drops.
#[inline]
fn insert(sorted: &mut [Neighbour], rank: Rank) {
    let mut place = sorted.len() - 1;
    while place > 0 && sorted[place - 1].rank() > rank {
        sorted[place] = sorted[place - 1];
        place -= 1;
    }
    sorted[place] = Neighbour::from_rank(rank);
}
