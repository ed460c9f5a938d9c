//! A replay of the game in which each finding was seen.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use breachwork_agents::bot::BotConfig;

use super::findings::{Scene, Sighting};
use super::walker::Walker;
use crate::defenders::{Limits, Match, Policy, Spectator, Stoppable, telling_seconds};
use crate::replace::{file_in, replace_file, unclaimed};
use crate::replay;
use crate::scenario::Scenario;
use crate::siege::Siege;
use crate::{Error, Result};

/// A replay may be megabytes. Each finding past these has the command that records it.
pub const MOST_REPLAYS: usize = 20;

/// By this a playtest knows the replays that it may replace.
const MARK: &str = "<!-- A finding of sim-cli playtest. -->\n";

/// All that the games were played with.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Studio<'a> {
    pub scenario: &'a Scenario,
    pub walkers: &'a [Walker],
    pub config: BotConfig,
    pub limits: &'a Limits,
    pub policy: Option<&'a Policy>,
}

/// A replay, and the moment and place to open it at.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its file.
    pub path: PathBuf,
    /// What follows the file's name in an address, with its `#`.
    pub fragment: String,
}

impl Studio<'_> {
    /// Plays the game of the finding with this number again, and writes its replay in a folder.
    pub fn record(&self, sighting: &Sighting, number: usize, folder: &Path) -> Result<Replay> {
        let page = replay::of_game(|watch| self.play(sighting.scene, watch))?;
        let path = unclaimed(&file_in(folder, &format!("finding-{number}.html"))?, MARK);
        replace_file(&path, MARK.to_owned() + &page)?;
        let Sighting { time, cell, .. } = sighting;
        Ok(Replay { path, fragment: format!("#t={time:.2}&cell={},{}", cell.x, cell.y) })
    }

    fn play(&self, scene: Scene, watch: &mut dyn FnMut(&Siege) -> Result<()>) -> Result<()> {
        match scene {
            Scene::Walk(index) => {
                self.walkers[index].walk(self.scenario, self.config, watch).map(drop)
            }
            Scene::Game(exploit) => {
                let (played, watch) =
                    (Stoppable::of(self.scenario).only(self.scenario), RefCell::new(watch));
                let watch = |siege: &Siege| watch.borrow_mut()(siege);
                let terms = Match {
                    seconds: telling_seconds(exploit.sealed_seconds),
                    rerun: Some((exploit.hold_out.style, Spectator(&watch))),
                    ..Match::new(&played, self.limits)
                };
                exploit.defender.play(terms, self.policy).map(drop)
            }
        }
    }
}

impl Replay {
    /// Its address for a browser, wherever that was started.
    pub fn url(&self) -> Result<String> {
        let whole =
            std::path::absolute(&self.path).map_err(|it| Error::new(it).in_file(&self.path))?;
        Ok(format!("file:///{}{}", encoded(&whole), self.fragment))
    }

    /// Its address from a page, which holds if the two are moved together.
    pub fn url_from(&self, page: &Path) -> Result<String> {
        let way = crate::replace::way_between(page, &self.path)?;
        if way.is_absolute() {
            return self.url();
        }
        Ok(format!(
            "./{}{}",
            encoded(&way.join(self.path.file_name().unwrap_or_default())),
            self.fragment
        ))
    }
}

fn encoded(path: &Path) -> String {
    let byte = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"-._~:".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let parts = path.components().filter(|&it| it != Component::RootDir);
    let parts = parts.map(|it| it.as_os_str().as_encoded_bytes().iter().map(byte).collect());
    parts.collect::<Vec<String>>().join("/")
}
