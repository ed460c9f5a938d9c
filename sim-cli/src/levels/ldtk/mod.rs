//! A level of an LDtk project.

mod draw;
mod naming;
mod project;

use std::collections::BTreeMap;
use std::path::Path;

use super::drawing::Drawing;
use super::json;
use super::names::{Palette, fold};
use crate::error::Under;
use crate::{Error, Result, suggest};
use project::{Level, Project};

const WHAT: &str = "an LDtk file";

/// The names of a project's levels.
pub(crate) fn level_names(path: &Path) -> Result<Vec<String>> {
    Ok(levels(&json::load(path, WHAT)?).into_iter().map(|it| it.name).collect())
}

pub(super) fn read(path: &Path, level: Option<&str>, palette: &mut Palette) -> Result<Drawing> {
    let project: Project = json::load(path, WHAT).under("file")?;
    let level = choose(&levels(&project), level)?;
    let drawing = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(file)) => {
            let path = path.with_file_name(file.replace('\\', "/"));
            let level = json::load(&path, WHAT).under("file")?;
            draw::draw(&level, &project.defs, palette).map_err(|error| error.in_file(&path))
        }
        _ => draw::draw(level, &project.defs, palette),
    };
    drawing.map_err(|error| error.in_file(path))
}

struct Listed<'a> {
    /// Its identifier, with its world's in front if an earlier world has a level of that name.
    name: String,
    world: &'a str,
    level: &'a Level,
}

fn levels(project: &Project) -> Vec<Listed<'_>> {
    let worlds = project.worlds.iter().map(|world| (world.identifier.as_str(), &world.levels));
    let (mut listed, mut homes) = (Vec::new(), BTreeMap::new());
    for (world, levels) in [("", &project.levels)].into_iter().chain(worlds) {
        for level in levels {
            let name = match *homes.entry(&level.identifier).or_insert(world) == world {
                true => level.identifier.clone(),
                false => format!("{world}/{}", level.identifier),
            };
            listed.push(Listed { name, world, level });
        }
    }
    listed
}

fn choose<'a>(levels: &[Listed<'a>], wanted: Option<&str>) -> Result<&'a Level> {
    let names = || levels.iter().map(|it| it.name.as_str());
    match (wanted, levels) {
        (None, [only]) => Ok(only.level),
        (None, _) => Err(Error::new(format!("the project has {} levels", levels.len()))
            .help(format!("choose one with `level`; the file has: {}", suggest::list(names())))
            .under("file")),
        (Some(wanted), _) => {
            let is_wanted = |Listed { world, level, .. }: &&Listed| {
                let name = &level.identifier;
                [fold(name), fold(&format!("{world}/{name}"))].contains(&fold(wanted))
            };
            let missing = || suggest::unmatched("level", wanted, names()).under("level");
            levels.iter().find(is_wanted).map(|it| it.level).ok_or_else(missing)
        }
    }
}
