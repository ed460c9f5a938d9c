//! The public names of `breachwork-agents`, with those of the types that it exports from other crates.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Attribute, Fields, ImplItem, Item, UseTree, Visibility};

use super::read::spelling;

/// The sources of each crate, by its folder. That of `agents` begins with `lib.rs`.
pub(super) type Sources = BTreeMap<&'static str, Vec<syn::File>>;

/// Such as `Horde`, `Horde::step`, `Profile::speed` and `Event::Stuck::position`. A `with_` method
/// has the name of what it sets, and a public module is one name.
pub(super) fn names(sources: &Sources) -> BTreeSet<String> {
    let (mut names, mut homes) = (BTreeSet::new(), BTreeMap::new());
    for item in &sources["agents"][0].items {
        match item {
            Item::Mod(it) if is_public(&it.vis, &it.attrs) => {
                names.insert(it.ident.to_string());
            }
            Item::Use(it) if is_public(&it.vis, &it.attrs) => {
                let path = spelling(&it.tree);
                let home = path.strip_prefix("breachwork_").and_then(|it| it.split("::").next());
                for name in leaves(&it.tree) {
                    homes.insert(name, home.unwrap_or("agents").to_owned());
                }
            }
            _ => {}
        }
    }
    for (folder, files) in sources {
        for (owner, members) in files.iter().flat_map(|file| &file.items).filter_map(members) {
            if homes.get(&owner).is_some_and(|home| home == folder) {
                let bare = members.iter().map(|it| it.trim_start_matches("with_"));
                names.extend(bare.map(|member| format!("{owner}::{member}")));
            }
        }
    }
    names.extend(homes.into_keys());
    names
}

/// What is hidden from the documentation is there for our own crates, and is not promised.
fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !is_hidden(attributes)
}

fn is_hidden(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| spelling(&it.meta) == "doc(hidden)")
}

fn leaves(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(it) => leaves(&it.tree),
        UseTree::Group(it) => it.items.iter().flat_map(leaves).collect(),
        // A glob or a new name matches nothing in C, and so is seen.
        leaf => vec![spelling(leaf)],
    }
}

/// A type, and what this item gives it.
fn members(item: &Item) -> Option<(String, Vec<String>)> {
    match item {
        Item::Struct(it) if is_public(&it.vis, &it.attrs) => {
            let public = it.fields.iter().filter(|it| is_public(&it.vis, &it.attrs));
            Some((it.ident.to_string(), public.map(|it| spelling(&it.ident)).collect()))
        }
        Item::Enum(it) if is_public(&it.vis, &it.attrs) => {
            Some((it.ident.to_string(), it.variants.iter().flat_map(variant).collect()))
        }
        Item::Impl(it) if it.trait_.is_none() && !is_hidden(&it.attrs) => {
            let member = |member: &ImplItem| match member {
                ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => Some(it.sig.ident.to_string()),
                ImplItem::Const(it) if is_public(&it.vis, &it.attrs) => Some(it.ident.to_string()),
                _ => None,
            };
            let owner = spelling(&it.self_ty).split('<').next()?.rsplit("::").next()?.to_owned();
            Some((owner, it.items.iter().filter_map(member).collect()))
        }
        Item::Macro(it) if it.mac.path.segments.last()?.ident == "settings" => {
            settings(it.mac.tokens.clone())
        }
        _ => None,
    }
}

fn variant(variant: &syn::Variant) -> Vec<String> {
    let named = variant.fields.iter().filter(|_| matches!(variant.fields, Fields::Named(_)));
    let fields = named.map(|it| format!("{}::{}", variant.ident, spelling(&it.ident)));
    fields.chain([variant.ident.to_string()]).collect()
}

/// It ends `Name { field / with_field: .. }`.
fn settings(tokens: TokenStream) -> Option<(String, Vec<String>)> {
    match &Vec::from_iter(tokens)[..] {
        [.., name, TokenTree::Group(body)] if body.delimiter() == Delimiter::Brace => {
            let words = body.stream().into_iter().map(|token| token.to_string());
            Some((name.to_string(), words.filter(|word| word.starts_with("with_")).collect()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_adding_a_name_is_seen() {
        let agents = "pub mod bot; pub use breachwork_nav::{Gate}; pub use x::{Config, Event};
            pub enum Event { Stuck { at: u8 }, Fell(u8) }
            settings! { /** . */ pub struct Config { speed / with_speed: f32 = 1.0 / 2.0; } }
            impl<'a> Config { pub const MOST: u8 = 1; pub(crate) fn check() {} }
            impl Config { #[doc(hidden)] pub fn inner() {} }
            #[doc(hidden)] impl Config { pub fn also_inner() {} }
            pub struct Gate { pub namesake: u8 }";
        let nav = "pub struct Gate { pub width: u8, room: u8 } impl Gate { pub fn open() {} }";
        let parse = |source| vec![syn::parse_file(source).unwrap()];
        let found = names(&[("agents", parse(agents)), ("nav", parse(nav))].into());
        assert_eq!(
            Vec::from_iter(found).join(" "),
            "Config Config::MOST Config::speed Event Event::Fell Event::Stuck Event::Stuck::at \
             Gate Gate::open Gate::width bot"
        );
    }
}
