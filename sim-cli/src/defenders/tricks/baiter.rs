//! The baiter: it runs harmless scouts past the wave, so that it chases them and forgets the core.

use breachwork_agents::{Cell, Unit};
use breachwork_nav::Mover;

use super::hands::{Hands, Move, Trick, lead_seconds};
use super::layout::Layout;
use super::scouting::is_open;
use crate::defenders::game::{HoldOut, Match};
use crate::defenders::player::{Player, cells_between};
use crate::defenders::threat::distance_squared;
use crate::scenario::{Faction, Guard, Profile, Role, Scenario, Spawn, Stats};
use crate::siege::is_guard;
use crate::{Error, Result};

/// A scout is this many times as fast as the fastest attacker.
const SPEED_RATIO: f32 = 2.0;

/// Twelve ways round a circle of radius 1.
const COMPASS: [[f32; 2]; 12] = {
    let (a, b) = (0.5, 0.866);
    [
        [1.0, 0.0],
        [b, a],
        [a, b],
        [0.0, 1.0],
        [-a, b],
        [-b, a],
        [-1.0, 0.0],
        [-b, -a],
        [-a, -b],
        [0.0, -1.0],
        [a, -b],
        [b, -a],
    ]
};

/// A scout that is led keeps at this share of the attackers' sight.
const TEASING_SHARE: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
struct Style {
    /// The scouts start on a circle round the spawn, of this share of the attackers' sight beyond
    /// the wave's own ground.
    radius: f32,
    /// Whether the player leads them by hand, or else leaves them to patrol the circle.
    leads: bool,
}

const STYLES: [Style; 4] = [
    Style { radius: 0.6, leads: false },
    Style { radius: 0.85, leads: false },
    Style { radius: 0.6, leads: true },
    Style { radius: 1.5, leads: true },
];

pub(in crate::defenders) fn play(game: Match, layout: &Layout) -> Result<HoldOut> {
    let walls = layout.walls();
    let first = &game.scenario.waves[0];
    let spawn = first.at.cells(&game.scenario.level)[0];
    let sight = game.scenario.profiles[first.profile].stats.sight / game.scenario.level.cell_size;
    let played = game.best_of(STYLES, |game, style| {
        let crowd = (game.scenario.attackers() as f32 / std::f32::consts::PI).sqrt();
        let posts = circle(game.scenario, spawn, crowd + style.radius * sight);
        let scenario = with_scouts(game.scenario, &posts, game.limits.scouts)?;
        let baiter = Baiter { leads: style.leads, scout: scenario.profiles.len() - 1, sight };
        Match { scenario: &scenario, ..game }.play_behind(&walls, &mut Hands::new(baiter))
    })?;
    Ok(HoldOut { busiest_cell: played.busiest_cell.or(Some(spawn.into())), ..played })
}

/// Floor cells round a centre, each at this radius or as near to it as there is floor.
fn circle(scenario: &Scenario, centre: Cell, radius: f32) -> Vec<Cell> {
    let post = |way| {
        let mut inward =
            (0..=radius as u32).map(|less| towards(centre.centre(), way, radius - less as f32));
        inward.find(|&cell| scenario.level.entry(cell).role == Role::Floor)
    };
    COMPASS.into_iter().filter_map(post).collect()
}

fn towards([x, y]: [f32; 2], [dx, dy]: [f32; 2], cells: f32) -> Cell {
    Cell::containing([x + dx * cells, y + dy * cells])
}

/// The scenario with scouts spread evenly over the posts, each on patrol round all of them. They
/// have an ordinary unit's health, and neither fight nor look for a fight.
fn with_scouts(scenario: &Scenario, posts: &[Cell], count: u32) -> Result<Scenario> {
    if posts.is_empty() {
        return Err(Error::new("there is no floor near the spawn for its scouts"));
    }
    let mut scenario = scenario.clone();
    let mut stats = Stats::default();
    let speeds = scenario.waves.iter().map(|wave| scenario.profiles[wave.profile].stats.speed);
    stats.speed = SPEED_RATIO * speeds.fold(0.0, f32::max);
    (stats.dps, stats.sight) = (0.0, 0.0);
    let mover = Mover::for_radius(stats.radius)?.with_doors(Faction::DEFENDERS.doors());
    stats.radius *= scenario.level.cell_size;
    let (name, faction, raids) = ("scout".to_owned(), Faction::DEFENDERS, Vec::new());
    let damage = scenario.profiles[0].damage;
    let locomotion = Default::default();
    scenario.profiles.push(Profile {
        name,
        stats,
        faction,
        damage,
        raids,
        raid_ranks: Vec::new(),
        locomotion,
        mover,
    });
    for scout in 0..count as usize {
        let mut patrol = posts.to_vec();
        patrol.rotate_left(scout * posts.len() / count as usize);
        let (profile, at) = (scenario.profiles.len() - 1, Spawn::Cell(patrol[0]));
        scenario.guards.push(Guard { name: None, profile, count: 1, at, patrol });
    }
    Ok(scenario)
}

struct Baiter {
    leads: bool,
    /// The scouts' place among the profiles.
    scout: usize,
    /// The attackers', in cells.
    sight: f32,
}

impl Trick for Baiter {
    /// Sends the scouts to where the leading attacker will just see them, as far from its goal as
    /// is out of every attacker's reach.
    fn decide(&mut self, player: &mut Player) -> Option<Move> {
        let threat = self.leads.then(|| player.threat())??;
        player.charge(COMPASS.len() as u64 * u64::from(player.siege().attackers()) / 4);
        let is_scout = |&unit: &Unit| is_guard(unit) && unit.profile().index() == self.scout;
        let scouts: Vec<Unit> = player.siege().horde().units().filter(is_scout).collect();
        let (first, goal) = (*scouts.first()?, *threat.plan.cells.last()?);
        let speed = player.siege().profile(first.profile()).stats.speed / SPEED_RATIO;
        let speed = speed / player.grid().cell_size();
        let distance = TEASING_SHARE * self.sight + speed * lead_seconds(player, 1);
        let spots = COMPASS.into_iter().map(|way| towards(threat.cell.centre(), way, distance));
        let score = |spot: Cell| {
            let is_safe = player.seconds_to_spare(spot) > lead_seconds(player, 1);
            // A spot across the attacker from the scouts would send them through its reach.
            let is_on_their_side =
                cells_between(first, spot) <= distance * std::f32::consts::SQRT_2;
            (is_safe, is_on_their_side, distance_squared(spot, goal))
        };
        let spot = spots.filter(|&it| is_open(player.grid(), it)).max_by_key(|&it| score(it))?;
        Some(Move::Send(scouts.iter().map(|unit| unit.id()).collect(), spot))
    }
}
