//! Changing an obstacle where it stands.

use crate::{ChangeKind, Grid, NavError, ObstacleId};

impl Grid {
    /// Opens an obstacle to every mover, and to shots and sight. Shut again, it lets through only
    /// those who share one of its doors.
    #[doc(alias("gate", "drawbridge"))]
    pub fn set_open(&mut self, id: ObstacleId, open: bool) -> Result<(), NavError> {
        let obstacle = self.obstacles.get_mut(id).ok_or(NavError::StaleObstacle)?;
        if std::mem::replace(&mut obstacle.is_open, open) != open {
            let kind = if open { ChangeKind::Opened } else { ChangeKind::Blocked };
            self.history.record(kind, obstacle.bounds);
            self.history.absorb([id.index() as u32]);
            self.obstacles.open = self.obstacles.open + u32::from(open) - u32::from(!open);
        }
        Ok(())
    }

    /// Makes an obstacle low, so that it stops bodies but not shots or sight, or high again.
    #[doc(alias("fence", "cover"))]
    pub fn set_low(&mut self, id: ObstacleId, low: bool) -> Result<(), NavError> {
        let obstacle = self.obstacles.get_mut(id).ok_or(NavError::StaleObstacle)?;
        if std::mem::replace(&mut obstacle.is_low, low) != low {
            self.note_altered(id)?;
            self.history.absorb([low].map(u32::from));
        }
        Ok(())
    }

    /// Logs a change to what another breachwork crate knows of an obstacle.
    #[doc(hidden)]
    pub fn note_altered(&mut self, id: ObstacleId) -> Result<(), NavError> {
        let bounds = self.obstacle(id).ok_or(NavError::StaleObstacle)?.bounds;
        self.history.record(ChangeKind::Altered, bounds);
        self.history.absorb([id.index() as u32]);
        Ok(())
    }
}
