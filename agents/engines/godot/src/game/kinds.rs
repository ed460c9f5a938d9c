//! Which resource stands for which of the horde's profiles.

use std::collections::HashMap;

use breachwork_agents::{Horde, Locomotion, LocomotionId, Profile, ProfileId};
use godot::prelude::*;

use super::rehearsal;
use crate::refusal::{Refusal, Result};
use crate::resources::profile::{Figures, HordeProfile};

struct Kind {
    resource: Gd<HordeProfile>,
    /// What the resource said when it was last read.
    seen: Figures,
    /// Why what it says now is refused, so that it is reported once and not in every step.
    fault: Option<Refusal>,
    /// For a profile that came with a save, the [`HordeProfile::key`] of the game's own resource, until
    /// that turns up. Meanwhile `resource` is a copy of its figures.
    awaits: Option<String>,
}

#[derive(Default)]
pub(crate) struct Kinds {
    /// By [`ProfileId::index`].
    all: Vec<Kind>,
    ids: HashMap<InstanceId, ProfileId>,
}

impl Kinds {
    /// The resource's profile, which is added if it is new and brought up to date if it has changed.
    pub(crate) fn enlist(
        &mut self,
        horde: &mut Horde,
        resource: &Gd<HordeProfile>,
    ) -> Result<ProfileId> {
        let enlisted = match self.recognise(resource) {
            Some(id) => self.all[id.index()].refresh(horde, id).map(|()| id),
            None => self.add(horde, resource),
        };
        enlisted.map_err(|refusal| HordeProfile::blame(resource, refusal))
    }

    /// The same for several. If one is refused, none is added.
    pub(crate) fn enlist_all(
        &mut self,
        horde: &mut Horde,
        resources: &[Gd<HordeProfile>],
    ) -> Result<Vec<ProfileId>> {
        let (mut trial, mut on_trial) = (Self::default(), rehearsal(horde)?);
        for resource in resources {
            trial.enlist(&mut on_trial, resource)?;
        }
        resources.iter().map(|it| self.enlist(horde, it)).collect()
    }

    fn add(&mut self, horde: &mut Horde, resource: &Gd<HordeProfile>) -> Result<ProfileId> {
        let seen = resource.bind().figures()?;
        let profile = with_locomotion(horde, &seen)?;
        let id = horde.add_profile_with(profile, seen.behaviour)?;
        self.ids.insert(resource.instance_id(), id);
        self.all.push(Kind { resource: resource.clone(), seen, fault: None, awaits: None });
        Ok(id)
    }

    /// The resource's profile, if it has one or a save has one for it. The horde is not changed.
    pub(crate) fn recognise(&mut self, resource: &Gd<HordeProfile>) -> Option<ProfileId> {
        if let Some(&id) = self.ids.get(&resource.instance_id()) {
            return Some(id);
        }
        let (key, figures) = (HordeProfile::key(resource), resource.bind().figures().ok()?);
        let awaiting =
            || self.all.iter().enumerate().filter(|it| it.1.awaits.as_ref() == Some(&key));
        let alike = awaiting().find(|it| it.1.seen == figures);
        let (index, _) = alike.or_else(|| awaiting().next().filter(|_| !key.is_empty()))?;
        self.all[index] =
            Kind { resource: resource.clone(), seen: figures, fault: None, awaits: None };
        let id = ProfileId::from_bits(index as u16);
        self.ids.insert(resource.instance_id(), id);
        Some(id)
    }

    /// Gives a resource to each profile that the horde has got otherwise: from a save, which has their
    /// keys, or by a change of faction.
    pub(crate) fn adopt(&mut self, horde: &Horde, keys: &[String]) {
        for index in self.all.len().. {
            let id = ProfileId::from_bits(index as u16);
            let Some(seen) = figures_of(horde, id) else { break };
            let (resource, key) = (HordeProfile::of(&seen), keys.get(index).cloned());
            self.ids.insert(resource.instance_id(), id);
            self.all.push(Kind {
                resource,
                seen,
                fault: None,
                awaits: Some(key.unwrap_or_default()),
            });
        }
    }

    /// Takes in every change of a resource. One that is refused is reported, and the game goes on.
    pub(crate) fn refresh(&mut self, horde: &mut Horde) {
        for (index, kind) in (0..).zip(&mut self.all) {
            let fault = kind.refresh(horde, ProfileId::from_bits(index)).err();
            if let Some(news) = fault.clone().filter(|_| fault != kind.fault) {
                HordeProfile::blame(&kind.resource, news).report();
            }
            kind.fault = fault;
        }
    }

    pub(crate) fn resource(&self, id: ProfileId) -> Option<Gd<HordeProfile>> {
        Some(self.all.get(id.index())?.resource.clone())
    }

    /// The game's own resources.
    pub(crate) fn resources(&self) -> impl Iterator<Item = &Gd<HordeProfile>> {
        self.all.iter().filter(|it| it.awaits.is_none()).map(|it| &it.resource)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        self.all
            .iter()
            .map(|it| it.awaits.clone().unwrap_or_else(|| HordeProfile::key(&it.resource)))
    }
}

impl Kind {
    fn refresh(&mut self, horde: &mut Horde, id: ProfileId) -> Result {
        let figures = self.resource.bind().figures()?;
        if figures != self.seen {
            let profile = with_locomotion(horde, &figures)?;
            horde.change_profile(id, profile, figures.behaviour)?;
            self.seen = figures;
        }
        Ok(())
    }
}

/// The profile to ask questions about, which may add nothing to the horde.
pub(crate) fn to_ask_about(horde: &Horde, resource: &Gd<HordeProfile>) -> Result<Profile> {
    let unknown = || Refusal::new("call add_profile first, as it has ground or links of its own");
    let found = resource.bind().figures().and_then(|figures| {
        Ok(figures.profile.with_locomotion(id_of(horde, figures.locomotion).ok_or_else(unknown)?))
    });
    found.map_err(|refusal| HordeProfile::blame(resource, refusal))
}

fn id_of(horde: &Horde, locomotion: Locomotion) -> Option<LocomotionId> {
    horde.grid().locomotions().find(|it| it.1 == locomotion).map(|it| it.0)
}

/// The profile, with its locomotion added to the horde if that is new.
fn with_locomotion(horde: &mut Horde, figures: &Figures) -> Result<Profile> {
    if let Some(id) = id_of(horde, figures.locomotion) {
        return Ok(figures.profile.with_locomotion(id));
    }
    rehearsal(horde)?.add_profile_with(figures.profile, figures.behaviour)?;
    Ok(figures.profile.with_locomotion(horde.add_locomotion(figures.locomotion)?))
}

fn figures_of(horde: &Horde, id: ProfileId) -> Option<Figures> {
    let (&profile, &behaviour) = horde.profile(id)?;
    let (_, locomotion) = horde.grid().locomotions().find(|it| it.0 == profile.locomotion)?;
    Some(Figures {
        profile: profile.with_locomotion(LocomotionId::default()),
        behaviour,
        locomotion,
    })
}
