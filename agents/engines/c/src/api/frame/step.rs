//! The step, and the blows and the aid that come out of it.

use breachwork_agents as rust;

use crate::api::vocabulary::{Cell, Target, UnitId};
use crate::api::world::horde::Horde;
use crate::boundary::{Failure, Result};

/// Lets `seconds` pass, and replaces the strikes, the aids and the events. With 0 nothing happens.
pub(crate) fn step(horde: &mut Horde, seconds: f32) -> Result {
    Ok(horde.rust.step(seconds, &mut horde.report)?)
}

/// The seconds that have been stepped through.
pub(crate) fn time(horde: &Horde) -> Result<f64> {
    Ok(horde.rust.time())
}

/// A blow. The horde deals no damage itself.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Strike {
    pub size: u32,
    /// What the profile says that it is worth.
    pub damage: f32,
    /// Where it landed.
    pub cell: Cell,
    /// Who struck.
    pub unit: UnitId,
    /// What was struck.
    pub target: Target,
}

/// The blows that landed in the last step.
pub(crate) fn strikes(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Strike>> {
    Ok(horde.report.strikes().iter().map(|it| Strike {
        size: 0,
        damage: it.damage(),
        cell: it.cell().into(),
        unit: it.unit().into(),
        target: it.target().into(),
    }))
}

/// Takes each blow's damage off its target's health, in order. Change the damage first, for armour or
/// any rule of your own.
pub(crate) fn apply_strikes(horde: &mut Horde, strikes: &[Strike]) -> Result {
    let check = |strike: &Strike| -> Result {
        rust::OutOfRange::check("damage", strike.damage, f32::MIN..=f32::MAX)
            .map_err(rust::HordeError::from)?;
        Ok(horde.rust.health(strike.target.get()?).map(drop)?)
    };
    for (n, strike) in strikes.iter().enumerate() {
        check(strike).map_err(|it: Failure| it.at(n))?;
    }
    for strike in strikes {
        let target = strike.target.get()?;
        horde.rust.set_health(target, horde.rust.health(target)? - strike.damage)?;
    }
    Ok(())
}

/// Health that a support unit offers a friend. The game applies it, with [`set_health`].
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Aid {
    pub size: u32,
    /// How much. It may be more than the friend lacks.
    pub health: f32,
    /// Who gave it.
    pub unit: UnitId,
    /// Who it is for.
    pub target: UnitId,
}

/// The aid that was given in the last step.
pub(crate) fn aids(horde: &Horde) -> Result<impl ExactSizeIterator<Item = Aid>> {
    Ok(horde.report.aids().iter().map(|it| Aid {
        size: 0,
        health: it.health(),
        unit: it.unit().into(),
        target: it.target().into(),
    }))
}
