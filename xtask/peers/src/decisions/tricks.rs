//! How long each of the playtest's bots holds a base, over the sealer who has as many pieces.

use anyhow::{Context, Result, ensure};
use sim_cli::defenders::{Defence, Defender, EXPLOIT_RATIO, Ending, Limits, defend};
use sim_cli::scenario::Scenario;

use crate::row::Row;

pub(super) fn play(scenario: &Scenario) -> sim_cli::Result<Defence> {
    Ok(defend(scenario, &Limits::default(), None))
}

/// For each bot, its ratio on the base where it does best.
pub(super) fn rows(units: u32, defences: &[Defence]) -> Result<Vec<Row>> {
    let row = |bot: Defender| {
        let ratio = |defence: &Defence| {
            let game = defence.games.iter().find(|it| it.defender == bot).context("no game")?;
            let is_whole = game.hold_out.is_some_and(|it| it.ending != Ending::CutShort);
            ensure!(is_whole, "a game was not played to its end: {bot} {game}");
            game.over_sealer.context("a sealer was never reached")
        };
        let ratios = defences.iter().map(ratio).collect::<Result<Vec<f64>>>()?;
        let work = format!("{units} units, best of {} bases: {bot} over its sealer", ratios.len());
        Ok(Row::figure(work, ratios.into_iter().fold(0.0, f64::max), "×").at_most(EXPLOIT_RATIO))
    };
    [Defender::Juggler].into_iter().chain(Defender::TRICKS).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bot_gets_a_row() -> Result<()> {
        let text = "format = 1\ntick_rate = 10\ntime_limit = 60\nwaves = [{}]\nlegend.W.health = 10\n\
                    map.rows = \"S..W..C\\n...W...\"";
        let rows = rows(1, &[play(&Scenario::from_text(text, "a.toml".as_ref(), &[])?)?])?;
        assert!(rows.len() == 6 && rows.iter().all(|row| row.value() > 0.0));
        Ok(())
    }
}
