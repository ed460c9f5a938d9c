//! Plans and routes as bytes. Neighbours' plans end alike, which the reel's compression finds.

use breachwork_agents::{Action, Cell, Plan, Unit};

use super::reel::Record;

/// A byte holds one of nine steps, and how often it is repeated.
const LONGEST_RUN: usize = 14;

impl Record {
    /// Its first square, its steps, and its legs: 0 for a walk, 1 for a wait, or 2 more than a crew.
    pub(super) fn plan(&mut self, plan: &Plan) {
        self.cell(plan.cells[0]);
        self.seconds(plan.eta);
        self.seconds(plan.toll_seconds);
        let step =
            |pair: &[Cell]| ((pair[1].y - pair[0].y + 1) * 3 + pair[1].x - pair[0].x + 1) as u8;
        let steps: Vec<u8> = plan.cells.windows(2).map(step).collect();
        for run in steps.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(LONGEST_RUN)) {
            self.0.push(1 + run[0] + 9 * (run.len() as u8 - 1));
        }
        self.0.push(0);
        self.count(plan.legs.len());
        for leg in &plan.legs {
            self.seconds(leg.seconds);
            if let Action::Break { crew, capacity, .. } = leg.action {
                self.number(u64::from(crew) + 2);
                self.number(capacity.into());
                self.cell(leg.cell);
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
