//! Questions, none of which changes the game.

use breachwork_agents::Question;
use godot::prelude::*;

use super::Horde2D;
use crate::game::{Game, kinds};
use crate::refusal::Result;
use crate::resources::profile::HordeProfile;
use crate::resources::structure::HordeStructure;
use crate::words::arguments::{count, id, present};
use crate::words::{Records, number, plans, record, records, things, vector};

type Profile = Option<Gd<HordeProfile>>;

#[godot_api(secondary)]
impl Horde2D {
    /// Why a unit does what it does: `text` in a designer's words, `order`, `task`, `motive`, `enemy`,
    /// `recovery`, `making_way_for`, and an `explanation` as from `explain`. It searches the whole map.
    #[func]
    fn why(&self, unit: i64) -> Result<VarDictionary> {
        let game = self.game()?;
        let reasons = game.unit(unit)?.why(&mut game.scratch.borrow_mut());
        Ok(plans::reasons(reasons, game.corner, game.horde.grid()))
    }

    /// A unit's plan: `eta`, `prize`, `breaks`, `legs`, `cells`, `points` and `toll_seconds`. It is empty if
    /// the unit has none. This is cheap.
    #[func]
    fn get_plan(&self, unit: i64) -> Result<VarDictionary> {
        let game = self.game()?;
        Ok(plans::plan(game.unit(unit)?.plan().as_ref(), game.corner, game.horde.grid()))
    }

    /// The points ahead of a unit, if it is on a route to where it was sent or to an enemy.
    #[func]
    fn get_route(&self, unit: i64) -> Result<PackedVector2Array> {
        let game = self.game()?;
        let gates = game.unit(unit)?.route().iter();
        Ok(gates.map(|it| vector(game.horde.grid().to_world(it.centre()))).collect())
    }

    /// The plan that `crew` units of a profile would have from a cell, alone on the map. It is empty if there
    /// is no way.
    #[func]
    fn plan(
        &self,
        profile: Profile,
        from: Vector2i,
        #[opt(default = 0)] goal: i64,
        #[opt(default = 1)] crew: i64,
    ) -> Result<VarDictionary> {
        let game @ Game { horde, corner, scratch, .. } = self.game()?;
        let question = question(game, profile, from, goal, crew)?;
        let plan = horde.planner().plan(horde.grid(), &question, &mut scratch.borrow_mut());
        Ok(plans::plan(plan.map_err(|it| corner.blame(it))?.as_ref(), *corner, horde.grid()))
    }

    /// That `plan`, with its `rivals`, the `rule` that decided, any `setbacks`, and `text` that sums it up.
    #[func]
    fn explain(
        &self,
        profile: Profile,
        from: Vector2i,
        #[opt(default = 0)] goal: i64,
        #[opt(default = 1)] crew: i64,
    ) -> Result<VarDictionary> {
        let game @ Game { horde, corner, scratch, .. } = self.game()?;
        let question = question(game, profile, from, goal, crew)?;
        let found = horde.planner().explain(horde.grid(), &question, &mut scratch.borrow_mut());
        Ok(plans::explanation(found.map_err(|it| corner.blame(it))?, *corner, horde.grid()))
    }

    /// What building a structure would do to that plan: the plans `before` and `after`, and whether there is
    /// a way that breaks nothing, `open_before` and `open_after`. Nothing is built.
    #[func]
    fn preview(
        &self,
        cells: Variant,
        structure: Option<Gd<HordeStructure>>,
        profile: Profile,
        from: Vector2i,
        #[opt(default = 0)] goal: i64,
        #[opt(default = 1)] crew: i64,
    ) -> Result<VarDictionary> {
        let game @ Game { horde, corner, scratch, .. } = self.game()?;
        let question = question(game, profile, from, goal, crew)?;
        let structure = present(structure, "structure")?.bind().on(game.cells(&cells)?)?;
        let scratch = &mut scratch.borrow_mut();
        let found = horde.planner().preview(horde.grid(), &question, &structure, scratch);
        Ok(plans::preview(&found.map_err(|it| corner.blame(it))?, *corner, horde.grid()))
    }

    /// Whether neither rock nor a high structure lies between two positions.
    #[func]
    fn sees(&self, from: Vector2, to: Vector2) -> Result<bool> {
        Ok(self.game()?.horde.sees(from.to_array(), to.to_array()))
    }

    /// Each stretch of wall under attack: its `structures`, `bounds`, `crew`, `capacity`, `dps` and
    /// `seconds_left`.
    #[func]
    fn get_fronts(&self) -> Result<Records> {
        let game = self.game()?;
        Ok(records(game.horde.fronts().iter().map(|it| things::front(it, game.corner))))
    }

    /// Each place to stand at a core or a building: its `structure`, `position` and `is_taken`.
    #[func]
    fn get_slots(&self) -> Result<Records> {
        Ok(records(self.game()?.horde.slots().map(|slot| {
            record! {
                structure: number(slot.structure),
                position: vector(slot.position),
                is_taken: slot.is_taken,
            }
        })))
    }

    /// The flow field of a profile's units in an area, as packed arrays of one length: `positions`,
    /// `headings` and `cost_seconds`. It may search the whole map.
    #[func]
    fn get_arrows(&mut self, profile: Profile, area: Rect2i) -> Result<VarDictionary> {
        let Game { horde, corner, kinds, .. } = self.game_mut()?;
        let profile = kinds.recognise(&present(profile, "profile")?);
        let arrows = Vec::from_iter(
            profile.into_iter().flat_map(|it| horde.arrows(it, corner.bounds(area))),
        );
        let middles = arrows.iter().map(|it| vector(horde.grid().to_world(it.cell.centre())));
        Ok(record! {
            positions: middles.collect::<PackedVector2Array>(),
            headings: arrows.iter().map(|it| vector(it.heading)).collect::<PackedVector2Array>(),
            cost_seconds: arrows.iter().map(|it| it.cost_seconds).collect::<PackedFloat32Array>(),
        })
    }
}

fn question(
    game: &Game,
    profile: Profile,
    from: Vector2i,
    goal: i64,
    crew: i64,
) -> Result<Question> {
    let profile = kinds::to_ask_about(&game.horde, &present(profile, "profile")?)?;
    let question = Question::new(profile, game.corner.cell(from));
    Ok(question.with_goal(id(goal)?).with_crew(count(crew, "crew")?))
}
