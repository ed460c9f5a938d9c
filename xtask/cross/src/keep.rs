//! The game before its first tick.

use breachwork_agents::machines::{Guards, Post};
use breachwork_agents::{
    Behaviour, Bounds, Config, Faction, Fire, Goal, Grid, Ground, Horde, Link, Locomotion, Profile,
    QuarryId, QueueConfig, Structure, UnitId,
};

use crate::Result;

const WATER: Ground = Ground::new(1).unwrap();

pub(crate) struct Game {
    pub(crate) horde: Horde,
    pub(crate) guards: Guards,
    pub(crate) hero: QuarryId,
    /// Defenders that are sent about as a group.
    pub(crate) reserve: Vec<UnitId>,
    /// Defenders that are given tasks, in formation.
    pub(crate) company: Vec<UnitId>,
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        // Budgets this small leave searches and rebuilds unfinished at the end of most ticks.
        let routes = QueueConfig::default().with_nodes(200);
        let config = Config::default()
            .with_routes(routes)
            .with_field_budget_cells(3000)
            .with_combat_events(true);
        let mut horde = Horde::new(Grid::new(80, 90)?, config)?;
        build(&mut horde)?;
        let hero = horde.add_quarry([40.0, 3.0], 0.5, Faction::DEFENDERS)?;
        muster(&mut horde, hero)?;
        let defender = Profile::default().with_faction(Faction::DEFENDERS).with_dps(40.0);
        let defender =
            horde.add_profile_with(defender, Behaviour::default().with_line_of_sight(true))?;
        let (mut guards, mut reserve) = (Guards::new(7), Vec::new());
        for y in (0..20).map(|place| 25.5 + 2.0 * place as f32) {
            let guard = horde.spawn(defender, [44.5, y])?;
            let post = Post::at([44.5, y]).with_patrol([[52.5, y], [43.5, y]]).with_fall_back(0.8);
            guards.enlist(&mut horde, guard, post)?;
            reserve.push(horde.spawn(defender, [74.5, y])?);
        }
        let company = billet(&mut horde)?;
        Ok(Self { horde, guards, hero, reserve, company })
    }
}

fn build(horde: &mut Horde) -> Result<()> {
    horde.add_core(Bounds::new([58, 44], [60, 46]).cells(), Faction::DEFENDERS)?;
    let ring = Bounds::new([48, 20], [70, 70]);
    for cell in ring.cells().filter(|&cell| !ring.grown(-1).contains(cell)) {
        let wall = Structure::new([cell], 40.0 + (cell.y * 37 % 90) as f32);
        horde.add_structure(match cell.y % 15 {
            0 => wall.with_door_for(Faction::DEFENDERS),
            7 => wall.with_tower(5.0, 10.0),
            11 => wall.with_low(true),
            _ => wall,
        })?;
    }
    for cell in Bounds::new([45, 8], [47, 16]).cells() {
        horde.set_rock(cell, true)?;
        horde.set_terrain(cell.offset(-4, 60), 2.5)?;
        horde.set_ground(cell.offset(-5, 42), WATER, f32::INFINITY)?;
    }
    horde.add_link(Link::new([47, 38], [49, 38], 1.0).with_interval(0.4))?;
    horde.add_link(Link::new([39, 24], [54, 28], 0.5).with_one_way(true).with_width(2))?;
    horde.add_link(Link::new([73, 60], [62, 76], 0.2))?;
    Ok(())
}

/// Enough sleepers for some to lie dormant, and a company of archers and healers, which it returns.
fn billet(horde: &mut Horde) -> Result<Vec<UnitId>> {
    let (small, calm) = (
        Profile::default().with_faction(Faction::DEFENDERS).with_radius(0.2),
        Behaviour::default(),
    );
    let sleeper = horde.add_profile_with(small, calm.with_alarm_range(0.6).with_sight(2.0))?;
    for place in 0..260 {
        horde.spawn_waiting(
            sleeper,
            [66.5 + 0.5 * (place / 10) as f32, 1.5 + 0.5 * (place % 10) as f32],
        )?;
    }
    let kinds = [
        calm.with_attack_interval(0.6).with_steps_back(true).with_min_range(1.0),
        calm.with_aid(8.0),
    ];
    let mut company = Vec::new();
    for (row, ways) in kinds.into_iter().enumerate() {
        let kind = horde.add_profile_with(small.with_range(4.0), ways)?;
        for place in 0..6 {
            company.push(horde.spawn_waiting(kind, [55.5 + place as f32, 78.5 + row as f32])?);
        }
    }
    Ok(company)
}

/// 4,300 attackers, which is enough for the work to be shared between threads.
fn muster(horde: &mut Horde, hero: QuarryId) -> Result<()> {
    let (plain, calm) = (Profile::default().with_radius(0.3), Behaviour::default());
    let flocking = calm.with_alignment(1.0).with_cohesion(1.0);
    let swimming =
        horde.add_locomotion(Locomotion::default().with_terrain(WATER, 1.5).with_links([]))?;
    let kinds = [
        (plain.with_speed(5.0), calm, Goal::Quarry(hero), 10),
        (
            plain.with_range(5.0).with_caution(0.2),
            calm.with_attack_interval(0.7),
            Goal::AnyCore,
            150,
        ),
        (plain.with_range(7.0).with_fire(Fire::Indirect), calm, Goal::AnyCore, 20),
        (plain.with_radius(0.8).with_dps(50.0), calm.with_hits_back(true), Goal::AnyCore, 20),
        (plain.with_flying(true), flocking, Goal::AnyCore, 300),
        (plain.with_locomotion(swimming), calm, Goal::AnyCore, 100),
        (plain, calm, Goal::AnyCore, 3700),
    ];
    let mut placed = 0;
    for (profile, behaviour, goal, count) in kinds {
        let profile = horde.add_profile_with(profile, behaviour)?;
        for place in placed..placed + count {
            let position = [38.0 - 0.85 * (place / 100) as f32, 1.0 + 0.88 * (place % 100) as f32];
            horde.spawn_with_goal(profile, position, goal)?;
        }
        placed += count;
    }
    Ok(())
}
