//! What a name in a level suggests, going by the English words in it.

use crate::levels::{Form, Name, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Spawn,
    Core,
    Wall,
    Rock,
    Water,
    /// It says outright that it blocks, as `collides=true` and `Collisions` do.
    Solid,
    /// It says outright that it does not.
    Passable,
    Ground,
    /// The way that something walks.
    Route,
    Decoration,
    /// Attackers, which may be where they start, or may only stand about.
    Foe,
    /// Something of the game's that is none of these: a player, a coin, a place to build on.
    Other,
}

use Sense::*;

const WORDS: [(Sense, &str); 11] = [
    (Spawn, "spawn spawner spawnpoint start entrance"),
    (Core, "core goal keep nexus hq exit target"),
    (
        Wall,
        "wall door gate fence barricade barrier building tower house crate breakable destructible",
    ),
    (Rock, "rock boulder cliff mountain tree hedge pillar pit chasm hole boundary platform"),
    (Water, "water lava sea ocean river lake"),
    (
        Solid,
        "collision collide collider collidable colliding solid block blocked blocker blocking \
         obstacle impassable unpassable unwalkable unreachable",
    ),
    (Passable, "walkable passable traversable navigable pathable"),
    (Ground, "floor ground grass dirt sand land island road bridge empty below"),
    (Route, "path route waypoint way lane track trail patrol"),
    (Decoration, "shadow decor decoration deco detail overlay background bg above overhead"),
    (
        Other,
        "spot slot site place placement pad key button switch lever torch sign light trigger sensor \
         label camera item coin loot pickup powerup chest weapon ammo npc ladder stair",
    ),
];

/// These are cores as objects. As layers or tiles they are mostly something else.
const CORE_OBJECTS: &str = "base end finish home";

/// A start with one of these words is not the attackers'.
const DEFENDERS: &str = "player hero ally friendly defender guard";

/// A base with one of these is not the defenders'.
const ATTACKERS: &str = "enemy monster creep mob";

const NEGATIONS: &str = "no non not";

/// What follows says where a thing is or leads, and not what it is: `path_to_exit`.
const PREPOSITIONS: &str = "to from toward into near behind along";

/// These add nothing to the key of a property: `isSolid`, `blocks_movement`.
const FILLERS: &str = "i is ha can tile movement point enabled ge";

/// The value of a property with such a key says what its owner is: `type=wall`.
const SORTING_KEYS: &str = "type kind class category terrain tag role name";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of `EnemySpawns_2` are `enemy`, `spawn` and `2`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        let is_new = (last.is_lowercase() && !c.is_lowercase())
            || (last.is_alphabetic() != c.is_alphabetic());
        spaced.extend(is_new.then_some(' ').into_iter().chain(c.to_lowercase()));
        last = c;
    }
    let singular = |word: &str| match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.ends_with('s') => stem.to_owned(),
        _ => word.to_owned(),
    };
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(singular).collect()
}

pub(super) fn sense(name: &Name, form: Form) -> Option<Sense> {
    let is_object = form == Form::Object && name.sort != Sort::Layer;
    match (name.sort, name.as_property()) {
        (Sort::Collision, _) => Some(Solid),
        (Sort::Tile, _) => None,
        (_, Some((key, value))) => of_property(key, value, is_object),
        _ => of_phrase(&words(&name.text), is_object),
    }
}

fn of_property(key: &str, value: &str, is_object: bool) -> Option<Sense> {
    let mut key = words(key.rsplit('.').next().unwrap_or(key));
    key.retain(|word| !is_among(FILLERS, word));
    if key == ["body", "type"] {
        return value.eq_ignore_ascii_case("static").then_some(Solid);
    }
    if key.iter().all(|word| is_among(SORTING_KEYS, word)) {
        return of_phrase(&words(value), is_object);
    }
    // Any other word may change the meaning: `blocksLight`, `collideUp`, `spawnCount`.
    let sense = match &key[..] {
        [_] => of_phrase(&key, false)?,
        [not, _] if is_among(NEGATIONS, not) => of_phrase(&key, false)?,
        _ => return None,
    };
    match (value.to_lowercase().as_str(), sense) {
        ("true" | "yes", _) => Some(sense),
        // Before properties had types, one with no value was a mark. But `target=1` is an id.
        ("1" | "", Solid | Passable) | ("1", Wall | Rock | Water) => Some(sense),
        ("false" | "0" | "no", Solid) => Some(Passable),
        ("false" | "0" | "no", Passable) => Some(Solid),
        _ => None,
    }
}

/// The last word that is known says what a thing is, as in `tower spot` and `start route`.
fn of_phrase(words: &[String], is_object: bool) -> Option<Sense> {
    let end = words.iter().skip(1).position(|word| is_among(PREPOSITIONS, word));
    let words = &words[..end.map_or(words.len(), |end| end + 1)];
    let of_word = |word: &String| {
        let known = WORDS.iter().find(|(_, list)| is_among(list, word)).map(|it| it.0);
        known.or((is_object && is_among(CORE_OBJECTS, word)).then_some(Core))
    };
    let senses: Vec<Sense> = words.iter().filter_map(of_word).collect();
    let says = |list| words.iter().any(|word| is_among(list, word));
    let Some(&head) = senses.last() else {
        return says(DEFENDERS).then_some(Other).or(says(ATTACKERS).then_some(Foe));
    };
    let is_of = |others: &[Sense]| senses.iter().any(|it| others.contains(it));
    Some(match head {
        Solid if says(NEGATIONS) => Passable,
        Passable if says(NEGATIONS) => Solid,
        _ if says(NEGATIONS) => Other,
        Solid if is_of(&[Other]) => Other,
        Solid if is_of(&[Wall]) => Wall,
        Solid | Passable => head,
        _ if is_of(&[Decoration]) => Decoration,
        Spawn if says(DEFENDERS) || is_of(&[Other]) || says("tower") => Other,
        Core if says(ATTACKERS) || is_of(&[Other, Wall, Rock]) => Other,
        Wall | Rock | Water if !is_object && words.last().is_some_and(|it| it == "top") => {
            Decoration
        }
        _ => head,
    })
}
