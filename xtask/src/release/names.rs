//! Which public names no frozen client mentions. It compares words, so a method of the same name
//! on another type of the crate passes for it; cargo-semver-checks tells those apart.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Result, Workspace, clients, none_of};

pub(super) fn check(workspace: &Workspace) -> Result {
    // Rustdoc's JSON is not stable yet. Few of its fields are read, and no names is a failure.
    let doc =
        workspace.cargo("doc --quiet --no-deps --all-features").args(workspace.library_flags());
    doc.env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json")
        .run()?;
    let mut faults = Vec::new();
    for library in workspace.libraries() {
        let json = workspace.target.join(format!("doc/{}.json", library.name.replace('-', "_")));
        let mut names = public_names(&serde_json::from_str(&workspace.shell.read_file(json)?)?);
        if names.is_empty() {
            return Err(format!(
                "rustdoc lists nothing in {}: has its JSON changed?",
                library.name
            )
            .into());
        }
        for client in clients::of(workspace, library)? {
            for word in words(&workspace.shell.read_file(client)?) {
                names.remove(word);
            }
        }
        if !names.is_empty() {
            let names = Vec::from_iter(names).join(", ");
            faults.push(format!("no client of {} mentions {names}", library.name));
        }
    }
    none_of(faults)
}

fn public_names(doc: &Value) -> BTreeSet<String> {
    let items = doc["index"].as_object().into_iter().flat_map(|index| index.values());
    let public = items.filter(|item| item["crate_id"] == 0 && item["visibility"] == "public");
    let mut names = BTreeSet::new();
    for item in public.filter(|item| item["id"] != doc["root"]) {
        add_names(doc, item, &mut names);
    }
    names
}

/// Variants, their fields and the items of a trait are public without saying so.
fn add_names(doc: &Value, item: &Value, names: &mut BTreeSet<String>) {
    let name = item["name"].as_str().or(item["inner"]["use"]["name"].as_str());
    names.extend(name.filter(|name| name.parse::<u32>().is_err()).map(String::from));
    for members in ["/enum/variants", "/trait/items", "/variant/kind/struct/fields"] {
        for id in item["inner"].pointer(members).and_then(Value::as_array).into_iter().flatten() {
            add_names(doc, &doc["index"][id.to_string()], names);
        }
    }
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

#[cfg(test)]
mod tests {
    use super::super::workspace::toy;
    use super::*;

    #[test]
    fn names_that_no_client_uses_are_listed() {
        let (_folder, workspace) = toy("pub enum Way { Round, Through { wall: u8 } } \
             pub struct Gate { pub width: u8, private: u8 } \
             impl Gate { pub fn open(&self) -> u8 { self.private } }");
        let client = "use breachwork_nav::{Gate, Way::Round}; // open";
        workspace.shell.write_file("xtask/frozen/clients/0.1/nav.rs", client).unwrap();
        let fault = check(&workspace).unwrap_err().to_string();
        assert_eq!(fault, "no client of breachwork-nav mentions Through, open, wall, width");
    }
}
