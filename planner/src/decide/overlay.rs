//! A class's ways from many squares, whether or not its fields have come that far.

use breachwork_fields::parts::{Demand, Wants};
use breachwork_nav::{Cell, Grid};

use super::course::course_from;
use super::view::survey;
use crate::live::class::SOLO;
use crate::live::siege_field::SiegeField;
use crate::{ClassId, Course, Planner, Walker};

/// For squares in more tiles than this, one search of the whole map is quicker than one for each.
const MOST_TILES: usize = 256;

impl Planner {
    /// The [`Planner::course`] and [`Planner::cost_seconds`] of a unit of the class in the middle of
    /// each of these squares that has a way, for drawing.
    ///
    /// Where fields [follow the units](Planner::follow_units), the rest is searched in a copy, at a
    /// cost that may be that of the whole map.
    pub fn courses<'a>(
        &'a self,
        grid: &'a Grid,
        class: ClassId,
        squares: impl Iterator<Item = Cell> + Clone + 'a,
    ) -> impl Iterator<Item = (Cell, Course, f32)> + 'a {
        let class = self.classes.get(class).ok().filter(|_| self.check_grid(grid).is_ok());
        let class = class.filter(|class| class.fields.iter().any(|field| field.ready));
        class.into_iter().flat_map(move |class| {
            let (attacker, teamwork) = (&class.attacker, &self.config.teamwork);
            let squares = squares.clone().filter(move |&square| attacker.fits(grid, square));
            let walker = move |square| Walker::new(class.id, attacker.mover.centre(square));
            let view = move |square| {
                self.view(grid, &walker(square))
                    .filter(|it| it.is_own && it.field.field.proves(square))
            };
            let mut wants = Wants::default();
            squares.clone().filter(|&it| view(it).is_none()).for_each(|it| wants.add(it));
            let scene =
                self.situation(grid).scene(attacker, &class.marks, class.help(SOLO, teamwork));
            let rest = match wants.all() {
                [] => SiegeField::default(),
                many if many.len() > MOST_TILES => {
                    class.fields[SOLO].extended(scene, Demand::Everywhere)
                }
                few => class.fields[SOLO].extended(scene, Demand::At(few)),
            };
            squares.filter_map(move |square| {
                let survey = view(square).map_or_else(|| survey(&rest, scene), |view| view.survey);
                let course = course_from(&survey, square, walker(square).point)?;
                Some((square, course, attacker.seconds(survey.field.cost(square)?)))
            })
        })
    }
}
