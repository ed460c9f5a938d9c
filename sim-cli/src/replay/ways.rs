//! Plans and routes as bytes. Neighbours' plans end alike, which the reel's compression finds.

use breachwork_agents::{Action, Bounds, Cell, Plan, Unit};

use super::reel::Record;

/// A byte holds one of nine steps, and how often it is repeated.
const LONGEST_RUN: usize = 14;

/// The byte for a jump. The cell that follows is written one higher each way, so that no byte of it is 0.
const JUMP: u8 = 127;

impl Record {
    /// Its first square, its steps, and its legs: 0 for a walk, 1 for a wait, 2 for a link, or 3 more
    /// than a crew.
    pub(super) fn plan(&mut self, plan: &Plan) {
        self.cell(plan.cells[0]);
        self.seconds(plan.eta);
        self.seconds(plan.toll_seconds);
        let step =
            |pair: &[Cell]| ((pair[1].y - pair[0].y + 1) * 3 + pair[1].x - pair[0].x + 1) as u8;
        let walks = plan.cells.chunk_by(|&a, &b| Bounds::from(a).grown(1).contains(b));
        for (index, walk) in walks.enumerate() {
            if index > 0 {
                self.0.push(JUMP);
                self.cell(walk[0].offset(1, 1));
            }
            let steps: Vec<u8> = walk.windows(2).map(step).collect();
            for run in steps.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(LONGEST_RUN)) {
                self.0.push(1 + run[0] + 9 * (run.len() as u8 - 1));
            }
        }
        self.0.push(0);
        self.count(plan.legs.len());
        for leg in &plan.legs {
            self.seconds(leg.seconds);
            if let Action::Break { crew, capacity, .. } = leg.action {
                self.number(u64::from(crew) + 3);
                self.number(capacity.into());
                self.cell(leg.cell);
            } else if let Action::Link(_) = leg.action {
                self.number(2);
            } else {
                self.number((leg.action == Action::Wait).into());
            }
        }
    }

    /// The middles of the gates ahead of a unit, in eighths of a cell.
    pub(super) fn route(&mut self, unit: Unit) {
        self.count(unit.route().len());
        for gate in unit.route() {
            gate.centre().into_iter().for_each(|cells| self.number((cells * 8.0).round() as u64));
        }
    }

    pub(super) fn cell(&mut self, cell: Cell) {
        self.number(cell.x as u64);
        self.number(cell.y as u64);
    }
}
