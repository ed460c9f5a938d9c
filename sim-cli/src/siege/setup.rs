//! From a scenario's plain data to a horde with its base built.

use std::collections::BTreeMap;

use breachwork_agents as lib;
use breachwork_agents::{
    Behaviour, Cell, Config, Goal, Horde, ProfileId, Question, StructureId, Teamwork,
};
use breachwork_nav::Mover;
use breachwork_tactics::Hull;

use crate::scenario::{Build, Fire, Kind, Layer, Profile, Scenario, Stance, Structure, Tuning};
use crate::{Error, Result};

/// A horde with a scenario's base and profiles in it, and no units yet.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The horde. Each structure's tag is its [`Kind`].
    pub horde: Horde,
    /// By place in [`Scenario::profiles`], which is also their [`ProfileId::index`].
    pub profiles: Vec<ProfileId>,
    /// The symbols that some profile raids. Each is the library's kind one above its place here.
    raided: Vec<Kind>,
    /// The full health of each structure to which an editor gave another than its symbol's. A save
    /// keeps ids, so this holds for a resumed horde too.
    pub(super) own_healths: BTreeMap<StructureId, f32>,
}

impl Stage {
    /// The scenario before any event or wave.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let horde = Horde::new(scenario.level.grid()?, config(scenario.tuning))?;
        let mut raided: Vec<Kind> =
            scenario.profiles.iter().flat_map(|it| &it.raids).copied().collect();
        raided.sort_unstable_by_key(|kind| kind.0);
        raided.dedup();
        if lib::Kind::new(raided.len()).is_none() {
            return Err(
                Error::new("more than the limit of 31 symbols are raided").in_file(&scenario.path)
            );
        }
        let mut stage = Self { horde, profiles: Vec::new(), raided, own_healths: BTreeMap::new() };
        for core in scenario.level.cores() {
            let id = stage.horde.add_core(core.cells.iter().copied(), lib::Faction::DEFENDERS)?;
            stage.horde.set_health(id, core.build.health)?;
            stage.horde.set_structure_tag(id, Kind::CORE.0.into())?;
            stage.note_health(scenario, id, core);
        }
        for structure in scenario.level.structures() {
            let id = stage.horde.add_structure(stage.structure(
                structure.kind,
                structure.build,
                structure.cells,
            ))?;
            stage.note_health(scenario, id, structure);
        }
        for profile in &scenario.profiles {
            let id = stage.horde.add_profile_with(stage.profile(profile), behaviour(profile));
            stage.profiles.push(
                id.map_err(|cause| Error::new(format!("profile {:?}: {cause}", profile.name)))?,
            );
        }
        for (profile, &id) in scenario.profiles.iter().zip(&stage.profiles) {
            let named = |name| {
                scenario.profiles.iter().zip(&stage.profiles).filter(move |it| it.0.name == name)
            };
            let preferred: Vec<_> = profile
                .stats
                .prefers
                .iter()
                .flat_map(|it| named(it.as_str()))
                .map(|it| *it.1)
                .collect();
            stage.horde.set_preferences(id, &preferred)?;
        }
        Ok(stage)
    }

    fn note_health(&mut self, scenario: &Scenario, id: StructureId, structure: Structure) {
        let usual = scenario.level.legend.build(structure.kind).map(|build| build.health);
        if usual != Some(structure.build.health) {
            self.own_healths.insert(id, structure.build.health);
        }
    }

    /// A structure of one of the scenario's kinds, ready to build or preview.
    pub fn structure(&self, kind: Kind, build: Build, cells: &[Cell]) -> lib::Structure {
        let mut structure = lib::Structure::new(cells.iter().copied(), build.health)
            .with_material(lib::Material::new(build.material.index()).unwrap_or_default())
            .with_kind(self.library_kind(kind))
            .with_low(build.low)
            .with_tag(kind.0.into());
        if let Some(tower) = build.tower {
            structure =
                structure.with_tower(tower.range, tower.dps).with_tower_targets(tower.targets);
        }
        if let Some(owner) = build.owner.and_then(|it| lib::Faction::new(it.index())) {
            structure = structure.with_owner(owner);
        }
        let factions = (0..lib::Faction::COUNT).filter_map(lib::Faction::new);
        factions
            .filter(|it| it.doors().admit(build.doors))
            .fold(structure, lib::Structure::with_door_for)
    }

    /// The scenario's kind of a structure that stands.
    pub fn kind(&self, id: StructureId) -> Option<Kind> {
        self.horde.planner().structure(id).map(|standing| Kind(standing.tag as u8))
    }

    /// Its symbol.
    pub fn symbol(&self, scenario: &Scenario, id: StructureId) -> char {
        self.kind(id).map_or('?', |kind| scenario.level.legend[kind].symbol)
    }

    /// The core on a wave's goal cell, while it stands.
    pub fn goal(&self, cell: Option<Cell>) -> Goal {
        let standing =
            cell.and_then(|cell| self.horde.planner().structure_at(self.horde.grid(), cell));
        standing.filter(|it| it.core_of.is_some()).map_or(Goal::AnyCore, |core| Goal::Core(core.id))
    }

    /// The question for a unit of this profile that is spawned at a cell.
    pub fn question(&self, profile: &Profile, from: Cell, goal: Option<Cell>) -> Question {
        Question::new(self.profile(profile), self.open_square(profile, from))
            .with_goal(self.goal(goal))
    }

    /// What `explain` asks by default: one of the first wave, at its first cell in reading order.
    pub fn first_question(&self, scenario: &Scenario) -> Question {
        let wave = &scenario.waves[0];
        self.question(
            &scenario.profiles[wave.profile],
            wave.at.cells(&scenario.level)[0],
            wave.goal,
        )
    }

    /// The nearest square to `cell` in which a unit of this profile fits.
    pub fn open_square(&self, profile: &Profile, cell: Cell) -> Cell {
        let (grid, mover): (_, Mover) = (self.horde.grid(), profile.mover);
        if profile.stats.flying || grid.fits(mover, cell) {
            return cell;
        }
        let hull = Hull::new(mover.width() as f32 / 2.0, mover).ok();
        let open = hull.and_then(|it| it.nearest_open_ground(grid, mover.centre(cell)));
        open.map_or(cell, |centre| mover.cell_at(centre))
    }

    fn library_kind(&self, kind: Kind) -> lib::Kind {
        let place = self.raided.iter().position(|&raided| raided == kind);
        place.and_then(|place| lib::Kind::new(place + 1)).unwrap_or_default()
    }

    fn profile(&self, profile: &Profile) -> lib::Profile {
        let stats = &profile.stats;
        let plain = lib::Profile::default()
            .with_speed(stats.speed)
            .with_radius(stats.radius)
            .with_dps(stats.dps)
            .with_range(stats.range)
            .with_fire(if stats.fire == Fire::Direct {
                lib::Fire::Direct
            } else {
                lib::Fire::Indirect
            })
            .with_reluctance(stats.reluctance)
            .with_flying(stats.flying)
            .with_locomotion(profile.mover.locomotion())
            .with_faction(
                lib::Faction::new(profile.faction.index()).unwrap_or(lib::Faction::ATTACKERS),
            )
            .with_damage(profile.damage)
            .with_caution(stats.caution);
        // A symbol that is listed twice has the earlier rank.
        let raids = profile.raids.iter().zip(&profile.raid_ranks).rev();
        raids
            .fold(plain, |it, (&kind, &rank)| it.with_ranked_raid_on(self.library_kind(kind), rank))
    }
}

fn behaviour(Profile { stats, .. }: &Profile) -> Behaviour {
    Behaviour::default()
        .with_health(stats.health)
        .with_attack_interval(stats.attack_interval)
        .with_sight(stats.sight)
        .with_line_of_sight(stats.line_of_sight)
        .with_leash_seconds(stats.leash)
        .with_hits_back(stats.hits_back)
        .with_alignment(stats.alignment)
        .with_cohesion(stats.cohesion)
        .with_targets(Layer::all_of(stats.targets.as_deref()))
        .with_stance(match stats.stance {
            Stance::Aggressive => lib::Stance::Aggressive,
            Stance::HoldGround => lib::Stance::HoldGround,
            Stance::HoldFire => lib::Stance::HoldFire,
        })
        .with_min_range(stats.min_range)
        .with_steps_back(stats.steps_back)
        .with_aid(stats.aid)
        .with_hears_noise(stats.hears_noise)
        .with_alarm_range(stats.alarm_range)
        .with_pillages(stats.pillages)
}

fn config(tuning: Tuning) -> Config {
    let mut config = Config::default().with_nearest_first(tuning.nearest_first);
    let (teamwork, hysteresis) = (&mut config.planner.teamwork, &mut config.planner.hysteresis);
    if !tuning.teamwork {
        *teamwork = Teamwork::none();
    }
    teamwork.crews = tuning.crews.unwrap_or(teamwork.crews);
    teamwork.idle_hands = tuning.idle_hands.unwrap_or(teamwork.idle_hands);
    teamwork.queue_weight = tuning.queue_weight.unwrap_or(teamwork.queue_weight);
    teamwork.grudge = tuning.grudge.unwrap_or(teamwork.grudge);
    teamwork.spread = tuning.spread.unwrap_or(teamwork.spread);
    hysteresis.ratio = tuning.switch_ratio.unwrap_or(hysteresis.ratio);
    hysteresis.margin_seconds = tuning.switch_margin.unwrap_or(hysteresis.margin_seconds);
    config
}
