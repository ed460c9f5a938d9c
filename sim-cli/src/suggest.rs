//! What a misspelt name was meant to be.

use crate::Error;

/// A list of names stops here, so that a picture of a million colours still gives a short message.
const MOST_LISTED: usize = 40;

/// Nobody misspells a longer name, and comparing two takes the product of their lengths.
const LONGEST_NAME: usize = 100;

/// The known name that is fewest slips of the hand from `name`, if any is near.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.trim().to_lowercase();
    if name.len() > LONGEST_NAME {
        return None;
    }
    let slips = |other: &str| strsim::osa_distance(&name, &other.trim().to_lowercase());
    let allowed = name.chars().count().div_ceil(2).saturating_sub(1).min(2);
    let allowed = if name.chars().count() <= 5 { allowed.min(1) } else { allowed };
    known
        .into_iter()
        .filter(|other| other.len() <= LONGEST_NAME)
        .map(|other| (slips(other), other))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, other)| other)
}

/// The names in backticks, with commas between.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
    match names.count() {
        _ if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The error for a `name` that is none of the `known` ones. `what` is a noun, such as "profile".
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let error = Error::new(format!("unknown {what} `{name}`"));
    match nearest(name, known.iter().copied()) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error.help(format!("the choices are: {}", list(known))),
    }
}

/// [`unknown`] for a name that should be in a level's file, where the list is wanted either way.
pub fn unmatched<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let guess = nearest(name, known.clone()).map(|near| format!("did you mean `{near}`? "));
    Error::new(format!("the file has no {what} `{name}`")).help(format!(
        "{}it has: {}",
        guess.unwrap_or_default(),
        list(known)
    ))
}
