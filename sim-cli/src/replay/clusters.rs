//! Who speaks for a crowd, when there is no time to work out every unit's rivals.

use std::collections::BTreeMap;

use breachwork_agents::{Cell, Grid};

/// Breaks this close together, in cells, are one front as far as a crowd's choice goes.
const FRONT_CELLS: i32 = 16;

/// A unit with a choice to explain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) profile: usize,
    pub(super) cell: Cell,
    pub(super) first_break: Option<Cell>,
}

/// The places of at most `most` members: the middle one of each of the tightest clusters that share
/// a profile and a front. If even the loosest are too many, the largest are taken.
pub(super) fn representatives(members: &[Member], most: usize) -> Vec<usize> {
    if members.len() <= most {
        return (0..members.len()).collect();
    }
    let mut side = 2;
    let mut found = clusters(members, side);
    // A few more than can be served: stragglers, whom it is better to leave out than to loosen for.
    while found.len() > most + most / 2 && side < Grid::MAX_SIDE as i32 {
        side += side / 2;
        found = clusters(members, side);
    }
    found.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
    let mut chosen: Vec<_> = found.iter().take(most).filter_map(|it| middle(members, it)).collect();
    chosen.sort_unstable();
    chosen
}

fn clusters(members: &[Member], side: i32) -> Vec<Vec<usize>> {
    let mut clusters: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let tile = |cell: Cell, side: i32| [cell.x / side, cell.y / side];
    for (place, member) in members.iter().enumerate() {
        let front = member.first_break.map(|cell| tile(cell, FRONT_CELLS.max(side)));
        clusters.entry((tile(member.cell, side), member.profile, front)).or_default().push(place);
    }
    clusters.into_values().collect()
}

fn middle(members: &[Member], cluster: &[usize]) -> Option<usize> {
    let point = |place: usize| <[i32; 2]>::from(members[place].cell).map(i64::from);
    let sum = |axis: usize| cluster.iter().map(|&place| point(place)[axis]).sum::<i64>();
    let [x, y] = [0, 1].map(|axis| sum(axis) / cluster.len() as i64);
    cluster.iter().copied().min_by_key(|&it| (point(it)[0] - x).pow(2) + (point(it)[1] - y).pow(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_two_distant_crowds_gets_a_speaker() {
        let member = |x| Member { profile: 0, cell: Cell::new(x, 0), first_break: None };
        let members: Vec<_> = (0..9).chain(300..305).map(member).collect();
        let chosen = representatives(&members, 2);
        assert!(matches!(chosen[..], [0..9, 9..14]), "{chosen:?}");
    }
}
