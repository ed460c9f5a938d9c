//! A kind of unit.

use breachwork_agents::{
    Behaviour, Faction, Fire, Ground, Kind, LinkKind, Locomotion, Material, Profile,
};
use godot::prelude::*;

use super::mirror;
use crate::refusal::{Refusal, Result};
use crate::words::arguments::{Listed, Numbered, flagged};

/// The side of a tile in a new `TileSet`, which the default lengths suit.
const TILE_PIXELS: f32 = 16.0;

/// All that the library knows of a kind of unit. The profile's own locomotion is left at the default.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Figures {
    pub(crate) profile: Profile,
    pub(crate) behaviour: Behaviour,
    pub(crate) locomotion: Locomotion,
}

impl Default for Figures {
    fn default() -> Self {
        let (mut profile, mut behaviour) = (Profile::default(), Behaviour::default());
        for length in [&mut profile.speed, &mut profile.radius, &mut behaviour.sight] {
            *length *= TILE_PIXELS;
        }
        Self { profile, behaviour, locomotion: Locomotion::default() }
    }
}

mirror! {
    /// A kind of unit for a `Horde2D`. Lengths are in pixels, and the defaults suit tiles of 16.
    ///
    /// A change while the game runs reaches every unit of the kind at the next step.
    struct HordeProfile of Figures {
        /// The health that it spawns with.
        #[export]
        health: f32 = behaviour.health;
        /// Pixels a second, on plain floor.
        #[export]
        speed: f32 = profile.speed;
        /// Of its body, which is a disc. Under half a tile fits through a gap of one tile.
        #[export]
        radius: f32 = profile.radius;
        /// Whether it crosses walls, rock and all ground as if they were not there.
        #[export]
        flying: bool = profile.flying;
        /// Health taken from a target each second.
        #[export]
        dps: f32 = profile.dps;
        /// How far beyond its rim it strikes. Melee, at 0, reaches half a tile.
        #[export]
        range: f32 = profile.range;
        /// The seconds that a blow takes. At 0 a little lands in every step.
        #[export]
        attack_interval: f32 = behaviour.attack_interval;
        /// It cannot strike what is nearer its rim than this, and backs off.
        #[export]
        min_range: f32 = behaviour.min_range;
        /// The health that it gives a hurt friend each second. With any, it tends to them before it fights.
        #[export]
        aid: f32 = behaviour.aid;
        /// How near an enemy must be to draw an attack.
        #[export_group(name = "Mind")]
        #[export]
        sight: f32 = behaviour.sight;
        /// Whether rock and high structures hide enemies from it.
        #[export]
        line_of_sight: bool = behaviour.line_of_sight;
        /// The longest that it will walk to get at an enemy.
        #[export]
        leash_seconds: f32 = behaviour.leash_seconds;
        /// Whether it turns on whatever `report_hit` says has hurt it.
        #[export]
        hits_back: bool = behaviour.hits_back;
        /// Whether it steps back from melee units between its shots. It needs an attack interval.
        #[export]
        steps_back: bool = behaviour.steps_back;
        /// Whether a noise or a friend's alarm draws it while it waits.
        #[export]
        hears_noise: bool = behaviour.hears_noise;
        /// When it is woken from waiting, it wakes the friends within this distance.
        #[export]
        alarm_range: f32 = behaviour.alarm_range;
        /// Whether it sets upon the enemy's own structures that it sees, once woken or on a task that fights.
        #[export]
        pillages: bool = behaviour.pillages;
        /// Scales break time when choosing: 0 goes straight through, and INF breaks only if it must.
        #[export]
        reluctance: f32 = profile.reluctance;
        /// The seconds of detour that it takes to avoid one point of damage from towers.
        #[export]
        caution: f32 = profile.caution;
        /// The kinds of structure that it destroys before its goal: bit 0 for kind 0, and so on.
        #[export]
        raids: u32 = profile.raids;
        /// How strongly it turns the way that its flock goes, from 0 to 10.
        #[export]
        alignment: f32 = behaviour.alignment;
        /// How strongly it turns toward the middle of its flock, from 0 to 10.
        #[export]
        cohesion: f32 = behaviour.cohesion;
    }
    besides {
        /// How readily it starts a fight.
        #[export(enum = (Aggressive, HoldGround, HoldFire))]
        stance: i64,
        /// The units that it can strike.
        #[export(enum = (Both, Ground, Air, Neither))]
        targets: i64,
        /// The rank, from 0 to 3, of kind 0, 1 and so on among those that it `raids`. Lower ranks come first.
        #[export]
        raid_ranks: PackedByteArray,
        /// Its side, from 0 to 31. Attackers are 0, and defenders 1.
        #[export_group(name = "World")]
        #[export(range = (0.0, 31.0))]
        faction: i64,
        /// Whether its shots pass over walls and rock.
        #[export]
        indirect_fire: bool,
        /// What multiplies its dps against material 0, 1 and so on. Past the end it is 1.
        #[export]
        damage_by_material: PackedFloat32Array,
        /// How many times longer than plain floor it takes over ground 0, 1 and so on. INF keeps it off.
        /// At 0, or past the end, the tile's own terrain counts.
        #[export]
        terrain_by_ground: PackedFloat32Array,
        /// The kinds of link that it takes: bit 0 for kind 0, and so on. -1 is all.
        #[export]
        #[init(val = -1)]
        link_kinds: i64,
    }
}

impl HordeProfile {
    pub(crate) fn figures(&self) -> Result<Figures> {
        let Figures { mut profile, mut behaviour, mut locomotion } = self.mirrored();
        behaviour.stance = Numbered::numbered(self.stance)?;
        behaviour.targets = Numbered::numbered(self.targets)?;
        for (index, &rank) in (0..).zip(self.raid_ranks.as_slice()) {
            let kind = Kind::numbered(index).map_err(|it| it.at("raid_ranks"))?;
            profile.raid_ranks[kind.index()] = rank;
        }
        profile.faction = Faction::numbered(self.faction)?;
        profile.fire = if self.indirect_fire { Fire::Indirect } else { Fire::Direct };
        for (index, &multiple) in (0..).zip(self.damage_by_material.as_slice()) {
            let material = Material::numbered(index).map_err(|it| it.at("damage_by_material"))?;
            profile = profile.with_damage_to(material, multiple);
        }
        for (index, &terrain) in (0..).zip(self.terrain_by_ground.as_slice()) {
            let ground = Ground::numbered(index).map_err(|it| it.at("terrain_by_ground"))?;
            if terrain != 0.0 {
                locomotion = locomotion.with_terrain(ground, terrain);
            }
        }
        Ok(Figures {
            profile,
            behaviour,
            locomotion: locomotion.with_links(flagged(self.link_kinds)),
        })
    }

    pub(crate) fn of(figures: &Figures) -> Gd<Self> {
        let Figures { profile, behaviour, locomotion } = figures;
        let mut resource = Self::new_gd();
        let mut it = resource.bind_mut();
        it.mirror(figures);
        (it.stance, it.targets) = (behaviour.stance.constant(), behaviour.targets.constant());
        it.raid_ranks = profile.raid_ranks.into_iter().collect();
        it.faction = profile.faction.index() as i64;
        it.indirect_fire = profile.fire == Fire::Indirect;
        it.damage_by_material = profile.damage.into_iter().collect();
        let grounds = (0..Ground::COUNT).filter_map(Ground::new);
        it.terrain_by_ground = grounds.map(|it| locomotion.terrain(it).unwrap_or(0.0)).collect();
        let taken = flagged::<LinkKind>(-1).filter(|&kind| locomotion.takes(kind));
        it.link_kinds = taken.map(|kind| 1 << kind.index()).sum();
        drop(it);
        resource
    }

    /// What a save knows it by: its file, or else its name. It may have neither.
    pub(crate) fn key(resource: &Gd<Self>) -> String {
        let path = resource.get_path();
        String::from(if path.is_empty() { resource.get_name() } else { path })
    }

    pub(crate) fn blame(resource: &Gd<Self>, refusal: Refusal) -> Refusal {
        refusal.at(format!("profile {}", Self::key(resource)).trim_end())
    }
}
