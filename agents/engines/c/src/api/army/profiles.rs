//! Kinds of unit, and their sides.

use breachwork_agents as rust;

use super::targeting::Stance;
use crate::api::vocabulary::{Layers, ProfileId, bits, faction, mirror};
use crate::api::world::horde::Horde;
use crate::boundary::{Code, Flag, Result};

/// How blows travel.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(crate) enum Fire {
    /// Along a clear line.
    Direct = 0,
    /// Over walls and rock.
    Indirect = 1,
}

mirror!(Fire is Fire: Direct, Indirect);

/// A kind of unit: all that its plans depend on.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub size: u32,
    /// World units a second, on plain floor.
    pub speed: f32,
    /// Of its body, which is a disc. At most 8 cells.
    pub radius: f32,
    /// Health taken from a target each second.
    pub dps: f32,
    /// How far beyond its rim it strikes, at most 64 cells. Melee, at 0, reaches half a cell.
    pub range: f32,
    /// How its blows travel.
    pub fire: Code<Fire>,
    /// Scales break time when it chooses: 0 goes straight through, and infinity breaks only if there
    /// is no open way.
    pub reluctance: f32,
    /// Whether it crosses walls, rock and all ground as if they were not there.
    pub flying: Flag,
    /// The ground that it crosses and the links that it takes: 0, or a number from [`add_locomotion`].
    pub locomotion: u32,
    /// Its side, from 0 to 31.
    pub faction: u32,
    /// What multiplies its dps, for each material. At 0 it cannot break that material.
    pub damage: [f32; 16],
    /// A bit for each kind of structure that it destroys before its goal.
    pub raids: u32,
    /// The rank of each such kind, from 0 to 3. It goes for a higher only when it can reach none of a lower.
    pub raid_ranks: [u8; 32],
    /// The seconds of detour that it takes to avoid one point of damage from towers.
    pub caution: f32,
}

impl Default for Profile {
    fn default() -> Self {
        (&rust::Profile::default()).into()
    }
}

impl From<&rust::Profile> for Profile {
    fn from(it: &rust::Profile) -> Self {
        Self {
            size: 0,
            speed: it.speed,
            radius: it.radius,
            dps: it.dps,
            range: it.range,
            fire: Fire::of(it.fire),
            reluctance: it.reluctance,
            flying: it.flying.into(),
            locomotion: it.locomotion.index() as u32,
            faction: it.faction.index() as u32,
            damage: it.damage,
            raids: it.raids,
            raid_ranks: it.raid_ranks,
            caution: it.caution,
        }
    }
}

impl Profile {
    fn get(&self, grid: &rust::Grid) -> Result<rust::Profile> {
        let mut known = grid.locomotions().map(|(id, _)| id).chain([Default::default()]);
        let locomotion = known.find(|id| id.index() == self.locomotion as usize);
        Ok(rust::Profile::default()
            .with_speed(self.speed)
            .with_radius(self.radius)
            .with_dps(self.dps)
            .with_range(self.range)
            .with_fire(self.fire.rust()?)
            .with_reluctance(self.reluctance)
            .with_flying(self.flying.get())
            .with_locomotion(locomotion.ok_or(rust::NavError::UnknownLocomotion)?)
            .with_faction(faction(self.faction)?)
            .with_damage(self.damage)
            .with_raids(self.raids)
            .with_raid_ranks(self.raid_ranks)
            .with_caution(self.caution))
    }
}

/// What a kind of unit does apart from planning.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Behaviour {
    pub size: u32,
    /// The health that it spawns with.
    pub health: f32,
    /// The seconds that a blow takes. At 0 a little lands in every step.
    pub attack_interval: f32,
    /// How near an enemy must be to draw an attack: its aggro range. At most 64 cells.
    pub sight: f32,
    /// Whether rock and high structures hide enemies from it.
    pub line_of_sight: Flag,
    /// Whether it turns on whatever [`report_hit`] says has hurt it.
    pub hits_back: Flag,
    /// The longest that it will walk to get at an enemy.
    pub leash_seconds: f32,
    /// How strongly it turns the way that its flock goes. 1 is as strong as its own wish.
    pub alignment: f32,
    /// How strongly it turns toward the middle of its flock, on the same scale.
    pub cohesion: f32,
    /// The units that it can strike.
    pub targets: Code<Layers>,
    /// How readily it starts a fight, unless [`set_stance`] says otherwise.
    pub stance: Code<Stance>,
    /// Whether it steps back from melee units between its shots: kiting. It needs an attack interval.
    pub steps_back: Flag,
    /// Whether a noise or a friend's alarm draws it while it waits.
    pub hears_noise: Flag,
    /// Whether it sets upon the enemy's own structures that it sees, once woken and on any fighting task.
    pub pillages: Flag,
    /// It cannot strike what is nearer its rim than this, and backs off.
    pub min_range: f32,
    /// The health that it gives a hurt friend each second, as [`aids`] then lists.
    pub aid: f32,
    /// When it is woken from waiting, it wakes the friends within this distance. At most 64 cells.
    pub alarm_range: f32,
}

impl Default for Behaviour {
    fn default() -> Self {
        (&rust::Behaviour::default()).into()
    }
}

impl From<&rust::Behaviour> for Behaviour {
    fn from(it: &rust::Behaviour) -> Self {
        Self {
            size: 0,
            health: it.health,
            attack_interval: it.attack_interval,
            sight: it.sight,
            line_of_sight: it.line_of_sight.into(),
            hits_back: it.hits_back.into(),
            leash_seconds: it.leash_seconds,
            alignment: it.alignment,
            cohesion: it.cohesion,
            targets: Layers::of(it.targets),
            stance: Stance::of(it.stance),
            steps_back: it.steps_back.into(),
            hears_noise: it.hears_noise.into(),
            pillages: it.pillages.into(),
            min_range: it.min_range,
            aid: it.aid,
            alarm_range: it.alarm_range,
        }
    }
}

impl Behaviour {
    fn get(&self) -> Result<rust::Behaviour> {
        Ok(rust::Behaviour::default()
            .with_health(self.health)
            .with_attack_interval(self.attack_interval)
            .with_sight(self.sight)
            .with_line_of_sight(self.line_of_sight.get())
            .with_hits_back(self.hits_back.get())
            .with_leash_seconds(self.leash_seconds)
            .with_alignment(self.alignment)
            .with_cohesion(self.cohesion)
            .with_targets(self.targets.rust()?)
            .with_stance(self.stance.rust()?)
            .with_steps_back(self.steps_back.get())
            .with_hears_noise(self.hears_noise.get())
            .with_pillages(self.pillages.get())
            .with_min_range(self.min_range)
            .with_aid(self.aid)
            .with_alarm_range(self.alarm_range))
    }
}

/// A way of getting about: a walker's, a swimmer's or a boat's.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Locomotion {
    pub size: u32,
    /// Its terrain for each kind of ground. 0 leaves the cell's own, and infinity keeps it off.
    pub terrain: [f32; 16],
    /// A bit for each kind of link that it takes.
    pub links: u32,
}

impl Default for Locomotion {
    fn default() -> Self {
        Self { size: 0, terrain: [0.0; 16], links: u32::MAX }
    }
}

/// A melee attacker, sized for cells that are one unit wide.
pub(crate) fn profile_default() -> Result<Profile> {
    Ok(Profile::default())
}

/// The default behaviour, for cells that are one unit wide.
pub(crate) fn behaviour_default() -> Result<Behaviour> {
    Ok(Behaviour::default())
}

/// One that takes each cell at the cell's own terrain, and every kind of link.
pub(crate) fn locomotion_default() -> Result<Locomotion> {
    Ok(Locomotion::default())
}

/// The number by which a [`Profile`] names this locomotion.
pub(crate) fn add_locomotion(horde: &mut Horde, locomotion: &Locomotion) -> Result<u32> {
    let links = bits(locomotion.links).filter_map(rust::LinkKind::new);
    let grounds = (0..).map_while(rust::Ground::new).zip(locomotion.terrain);
    let locomotion = grounds
        .filter(|&(_, terrain)| terrain != 0.0)
        .fold(rust::Locomotion::default().with_links(links), |it, (ground, terrain)| {
            it.with_terrain(ground, terrain)
        });
    Ok(horde.rust.add_locomotion(locomotion)?.index() as u32)
}

/// Adds a kind of unit.
pub(crate) fn add_profile(
    horde: &mut Horde,
    profile: &Profile,
    behaviour: &Behaviour,
) -> Result<ProfileId> {
    let profile = profile.get(horde.rust.grid())?;
    Ok(horde.rust.add_profile_with(profile, behaviour.get()?)?.into())
}

/// Gives a kind of unit other figures, for all that are on the map and all that are to come.
pub(crate) fn change_profile(
    horde: &mut Horde,
    id: ProfileId,
    profile: &Profile,
    behaviour: &Behaviour,
) -> Result {
    let profile = profile.get(horde.rust.grid())?;
    Ok(horde.rust.change_profile(id.get()?, profile, behaviour.get()?)?)
}

/// A kind of unit, as it was added or last changed.
pub(crate) fn profile(horde: &Horde, id: ProfileId) -> Result<Profile> {
    Ok(breed(horde, id)?.0.into())
}

/// Its behaviour, likewise.
pub(crate) fn behaviour(horde: &Horde, id: ProfileId) -> Result<Behaviour> {
    Ok(breed(horde, id)?.1.into())
}

pub(in crate::api) fn breed(
    horde: &Horde,
    id: ProfileId,
) -> Result<(&rust::Profile, &rust::Behaviour)> {
    Ok(horde.rust.profile(id.get()?).ok_or(rust::HordeError::UnknownProfile)?)
}

/// Sets two factions at war or at peace.
pub(crate) fn set_hostile(horde: &mut Horde, one: u32, other: u32, hostile: Flag) -> Result {
    horde.rust.set_hostile(faction(one)?, faction(other)?, hostile.get());
    Ok(())
}

/// Whether two factions are at war.
pub(crate) fn is_hostile(horde: &Horde, one: u32, other: u32) -> Result<Flag> {
    Ok(horde.rust.planner().is_hostile(faction(one)?, faction(other)?).into())
}
