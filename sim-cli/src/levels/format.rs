//! Which kind of level a file is.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json;
use crate::{Error, Result};

const NAME_A_MAP: &str = "name one of the maps that it goes with, a .tmx or .tmj file";

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    MovingAi,
    Tiled,
    Ldtk,
    Spreadsheet,
    Picture,
    Text,
}

/// The keys by which the editors' JSON files are told apart.
#[derive(Deserialize)]
struct Telltales {
    defs: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
}

impl Format {
    /// Goes by the end of the file's name. Both editors write `.json`, so such a file is opened.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let help = match extension.as_str() {
            "map" => return Ok(Self::MovingAi),
            "tmx" | "tmj" | "xml" => return Ok(Self::Tiled),
            "ldtk" => return Ok(Self::Ldtk),
            "csv" | "tsv" => return Ok(Self::Spreadsheet),
            "png" => return Ok(Self::Picture),
            "txt" | "text" | "rows" | "" => return Ok(Self::Text),
            "json" => match json::load(path, "a level")? {
                Telltales { defs: Some(_), .. } => return Ok(Self::Ldtk),
                Telltales { layers: Some(_), tilewidth: Some(_), .. } => return Ok(Self::Tiled),
                Telltales { tilewidth: Some(_), .. } => NAME_A_MAP,
                _ => "a JSON level is a map from Tiled or a project from LDtk",
            },
            "tsx" | "tsj" | "tx" | "tj" | "world" | "tiled-project" => NAME_A_MAP,
            "ldtkl" => "name the project's .ldtk file, and choose this level with `level`",
            "xlsx" | "xls" | "ods" | "numbers" => "save the sheet as CSV",
            _ => {
                "a level is a .tmx, .tmj, .json, .ldtk, .csv, .tsv, .png, .txt or Moving AI .map file"
            }
        };
        Err(Error::new(format!("{} is not a kind of level that can be read", path.display()))
            .help(help))
    }
}
