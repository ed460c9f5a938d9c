//! A crate's tree of modules, and where each path in it leads.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Item, ItemMod, UseTree};

/// The names that lead from the crate's root to a module.
pub(super) type ModulePath = Vec<String>;

/// Gives the text of a file, if there is one.
pub(super) type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A path as it is written, in an import or in code.
pub(super) struct Mention {
    pub(super) path: Vec<String>,
    pub(super) line: usize,
}

#[derive(Default)]
pub(super) struct Module {
    pub(super) file: String,
    pub(super) mentions: Vec<Mention>,
    imports: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    defined: BTreeSet<String>,
}

pub(super) struct Modules(pub(super) BTreeMap<ModulePath, Module>);

/// A chain of re-exports longer than this is taken to go round in a circle.
const MOST_HOPS: u32 = 8;

impl Modules {
    /// Reads the crate whose root is this file. Modules and items for tests alone are left out.
    pub(super) fn read(root: &str, read: Read) -> Result<Self, String> {
        let mut modules = Self(BTreeMap::new());
        let folder = root.rsplit_once('/').map_or("", |(folder, _)| folder);
        modules.add_file(Vec::new(), &[root.to_owned()], folder, read)?;
        Ok(modules)
    }

    /// The module that defines what `path` names in `from`, if it is in this crate.
    pub(super) fn home(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        self.follow(from.clone(), path, MOST_HOPS).map(|(home, _)| home)
    }

    /// Also says whether the path names that module itself.
    fn follow(&self, mut at: ModulePath, path: &[String], hops: u32) -> Option<(ModulePath, bool)> {
        let hops = hops.checked_sub(1)?;
        for name in path {
            let (module, child) = (&self.0[&at], [&at[..], std::slice::from_ref(name)].concat());
            let is_module;
            (at, is_module) = match name.as_str() {
                "crate" => (Vec::new(), true),
                "self" => (at, true),
                "super" => (at.split_last()?.1.to_vec(), true),
                _ if self.0.contains_key(&child) => (child, true),
                _ if module.defined.contains(name) => (at, false),
                _ if module.imports.contains_key(name) => {
                    self.follow(at, &module.imports[name], hops)?
                }
                _ => module.globs.iter().find_map(|glob| {
                    let (source, _) = self.follow(at.clone(), glob, hops).filter(|it| it.1)?;
                    self.follow(source, std::slice::from_ref(name), hops)
                })?,
            };
            if !is_module {
                return Some((at, false));
            }
        }
        Some((at, true))
    }

    fn add_file(
        &mut self,
        at: ModulePath,
        files: &[String],
        folder: &str,
        read: Read,
    ) -> Result<(), String> {
        let found = files.iter().find_map(|file| Some((file, read(file)?)));
        let (file, text) = found.ok_or_else(|| format!("{} is missing", files[0]))?;
        let parsed = syn::parse_file(&text).map_err(|error| format!("{file}: {error}"))?;
        self.add_items(at, file, folder, &parsed.items, read)
    }

    fn add_items(
        &mut self,
        at: ModulePath,
        file: &str,
        folder: &str,
        items: &[Item],
        read: Read,
    ) -> Result<(), String> {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        let mut code = Vec::new();
        for item in items {
            match item {
                Item::Mod(ItemMod { attrs, ident, content, .. }) if !is_for_tests(attrs) => {
                    let child = [&at[..], &[ident.to_string()]].concat();
                    let inner = format!("{folder}/{ident}");
                    let files = [format!("{inner}.rs"), format!("{inner}/mod.rs")];
                    match content {
                        Some((_, items)) => self.add_items(child, file, &inner, items, read)?,
                        None => self.add_file(child, &files, &inner, read)?,
                    }
                }
                Item::Use(import) if !is_for_tests(&import.attrs) => {
                    module.import(Vec::new(), &import.tree);
                }
                Item::Mod(_) | Item::Use(_) => {}
                _ => {
                    let tokens = item.to_token_stream();
                    module.defined.extend(names_defined(item, &tokens));
                    code.push(tokens);
                }
            }
        }
        code.into_iter().for_each(|tokens| module.scan(tokens, &[]));
        self.0.insert(at, module);
        Ok(())
    }
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.imports.extend(alias.or(path.last().cloned()).map(|alias| (alias, path.clone())));
        self.mentions.push(Mention { path, line: name.span().start().line });
    }

    /// Finds paths in tokens, not in the syntax tree, so that those inside macro calls count too.
    /// `stem` is what stands before these tokens, if they are the braces of an import.
    fn scan(&mut self, tokens: TokenStream, stem: &[String]) {
        let (mut path, mut line, mut colons, mut is_member) = (Vec::new(), 0, 0, false);
        for token in tokens.into_iter().map(Some).chain([None]) {
            match &token {
                Some(TokenTree::Punct(it))
                    if it.as_char() == ':' && (it.spacing() == Spacing::Joint || colons == 1) =>
                {
                    colons += 1;
                    continue;
                }
                Some(TokenTree::Ident(name)) if colons == 2 => path.push(name.to_string()),
                Some(TokenTree::Group(group)) if colons == 2 => {
                    self.scan(group.stream(), &std::mem::take(&mut path));
                }
                _ => {
                    self.mention(std::mem::take(&mut path), line);
                    match &token {
                        Some(TokenTree::Group(group)) => self.scan(group.stream(), &[]),
                        Some(TokenTree::Ident(name)) if !is_member => {
                            path = [stem, &[name.to_string()]].concat();
                            line = name.span().start().line;
                        }
                        _ => {}
                    }
                }
            }
            colons = 0;
            is_member = matches!(&token, Some(TokenTree::Punct(it)) if it.as_char() == '.');
        }
    }

    /// A lone name tells something new only where a glob may have brought it in.
    fn mention(&mut self, path: Vec<String>, line: usize) {
        let is_keyword = |name: &String| ["crate", "super", "self"].contains(&name.as_str());
        if path.len() > 1 || !self.globs.is_empty() && !path.iter().all(is_keyword) {
            self.mentions.push(Mention { path, line });
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    lists.filter(|it| it.path.is_ident("cfg")).any(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        condition == "test" || condition.starts_with("all(test,")
    })
}

/// A macro call may define types too, as `settings!` does.
fn names_defined(item: &Item, tokens: &TokenStream) -> Vec<String> {
    const KEYWORDS: [&str; 8] =
        ["struct", "enum", "union", "trait", "type", "fn", "const", "static"];
    let tokens = match item {
        Item::Macro(call) if call.ident.is_some() => {
            return call.ident.iter().map(ToString::to_string).collect();
        }
        Item::Macro(call) => &call.mac.tokens,
        _ => tokens,
    };
    let words = tokens.clone().into_iter().map(|token| match token {
        TokenTree::Ident(word) => word.to_string(),
        _ => String::new(),
    });
    let words: Vec<String> = words.collect();
    let named = words.windows(2).filter(|pair| KEYWORDS.contains(&pair[0].as_str()));
    named.map(|pair| pair[1].clone()).collect()
}
