//! Reading the ABI from the safe Rust that defines it. What is `pub(crate)` there is exported.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, FnArg, Lit, Meta, ReturnType};

use super::Result;
use super::model::{Abi, Definition, Function, Input, Item, Output, Signature, Sort, Type};

const NUMBERS: [&str; 6] = ["u8", "i32", "u32", "u64", "f32", "f64"];

/// The sort of each type that is defined.
struct Sorts(BTreeMap<String, Sort>);

/// The first file's own documentation has the rules, and that of each other is its topic.
pub(super) fn abi(files: &[syn::File]) -> Result<Abi> {
    let items = || files.iter().flat_map(|file| &file.items);
    let sorts = Sorts(items().filter_map(sort).collect());
    let mut abi = Abi { docs: docs(&files[0].attrs), ..Abi::default() };
    for file in files {
        for item in &file.items {
            abi.definitions.extend(sorts.definition(item)?);
            if let syn::Item::Fn(function) = item
                && is_exported(&function.vis)
            {
                abi.functions.push(sorts.function(function, docs(&file.attrs).join(" "))?);
            }
        }
    }
    // C needs a type to be defined before it is used.
    abi.definitions.sort_by_key(|it| match it.body {
        Definition::Plain(_) => 1,
        Definition::Record(_) => 2,
        _ => 0,
    });
    Ok(abi)
}

/// Its tokens, with no spaces.
pub(super) fn spelling(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "")
}

fn is_exported(visibility: &syn::Visibility) -> bool {
    spelling(visibility) == "pub(crate)"
}

fn docs(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn documented<T>(name: &syn::Ident, attributes: &[Attribute], body: T) -> Result<Item<T>> {
    let item = Item { name: name.to_string(), docs: docs(attributes), body };
    if item.docs.is_empty() {
        Err(format!("`{name}` has no documentation").into())
    } else {
        Ok(item)
    }
}

fn sort(item: &syn::Item) -> Option<(String, Sort)> {
    let (name, visibility, sort) = match item {
        syn::Item::Type(it) => (&it.ident, &it.vis, Sort::Id),
        syn::Item::Enum(it) => (&it.ident, &it.vis, Sort::Enum),
        syn::Item::Struct(it) => {
            let is_c = it.attrs.iter().any(|it| spelling(&it.meta) == "repr(C)");
            let sort = match it.fields.iter().next().map(|it| spelling(&it.ident)) {
                _ if !is_c => Sort::Object,
                Some(first) if first == "size" => Sort::Record,
                _ => Sort::Plain,
            };
            (&it.ident, &it.vis, sort)
        }
        _ => return None,
    };
    is_exported(visibility).then(|| (name.to_string(), sort))
}

/// What lies between this start and this end.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.strip_prefix(start)?.strip_suffix(end)
}

impl Sorts {
    fn definition(&self, item: &syn::Item) -> Result<Option<Item<Definition>>> {
        let (name, attributes, body) = match (item, sort(item).map(|(_, sort)| sort)) {
            (syn::Item::Const(it), _) if is_exported(&it.vis) => {
                (&it.ident, &it.attrs, Definition::Constant(spelling(&it.expr)))
            }
            (syn::Item::Type(it), Some(_)) => (&it.ident, &it.attrs, Definition::Id),
            (syn::Item::Enum(it), Some(_)) => (&it.ident, &it.attrs, variants(it)?),
            (syn::Item::Struct(it), Some(sort)) => {
                let body = match sort {
                    Sort::Plain => Definition::Plain(self.fields(it, 0)?),
                    Sort::Record => Definition::Record(self.fields(it, 1)?),
                    _ => Definition::Object,
                };
                (&it.ident, &it.attrs, body)
            }
            _ => return Ok(None),
        };
        documented(name, attributes, body).map(Some)
    }

    fn fields(&self, item: &syn::ItemStruct, skipped: usize) -> Result<Vec<Item<Type>>> {
        let field = |field: &syn::Field| {
            let name = field.ident.as_ref().ok_or("a field has no name")?;
            match self.type_of(&spelling(&field.ty))? {
                Type { sort: Sort::Record | Sort::Object, .. } => {
                    Err(format!("`{}.{name}` may grow, and would move what follows", item.ident)
                        .into())
                }
                held => documented(name, &field.attrs, held),
            }
        };
        item.fields.iter().skip(skipped).map(field).collect()
    }

    fn function(&self, function: &syn::ItemFn, topic: String) -> Result<Function> {
        let input = |argument: &FnArg| match argument {
            FnArg::Typed(it) => Ok((spelling(&it.pat), self.input(&spelling(&it.ty))?)),
            FnArg::Receiver(_) => Err("a function takes `self`".into()),
        };
        let inputs = function.sig.inputs.iter().map(input).collect::<Result<_>>()?;
        let output = match &function.sig.output {
            ReturnType::Type(_, returned) => self.output(&spelling(returned))?,
            ReturnType::Default => return Err("every function returns a `Result`".into()),
        };
        documented(&function.sig.ident, &function.attrs, Signature { inputs, output, topic })
    }

    fn input(&self, text: &str) -> Result<Input> {
        if text == "&str" {
            return Ok(Input::Text);
        }
        if let Some(item) = between(text, "&[", "]") {
            return self.type_of(item).map(Input::Slice);
        }
        let taken = self.type_of(text.trim_start_matches("&mut").trim_start_matches('&'))?;
        Ok(match taken.sort {
            Sort::Object => {
                Input::Object { name: taken.name, is_changed: text.starts_with("&mut") }
            }
            Sort::Record => Input::Record(taken),
            _ => Input::Value(taken),
        })
    }

    fn output(&self, text: &str) -> Result<Output> {
        let Some(given) = between(text, "Result<", ">") else { return Ok(Output::Nothing) };
        match between(given, "Vec<", ">").or(between(given, "implExactSizeIterator<Item=", ">")) {
            Some(item) => self.type_of(item).map(Output::List),
            None if given.ends_with("str") => Ok(Output::Text),
            None => self.type_of(given).map(Output::One),
        }
    }

    fn type_of(&self, text: &str) -> Result<Type> {
        let array = between(text, "[", "]").and_then(|it| it.split_once(';'));
        let (name, sort) = match (between(text, "Code<", ">"), array, self.0.get(text)) {
            (Some(name), ..) => (name, Sort::Enum),
            (_, Some((name, length)), _) => (name, Sort::Array(length.parse()?)),
            _ if text == "Flag" => (text, Sort::Flag),
            _ if NUMBERS.contains(&text) => (text, Sort::Number),
            (.., Some(&sort)) if sort != Sort::Enum => (text, sort),
            _ => return Err(format!("`{text}` cannot cross the boundary").into()),
        };
        Ok(Type { name: name.to_owned(), sort })
    }
}

fn variants(item: &syn::ItemEnum) -> Result<Definition> {
    let variant = |(number, variant): (usize, &syn::Variant)| match &variant.discriminant {
        Some((_, given)) if spelling(given) == number.to_string() => {
            documented(&variant.ident, &variant.attrs, ())
        }
        _ => Err(format!("`{}::{}` must be {number}", item.ident, variant.ident).into()),
    };
    item.variants.iter().enumerate().map(variant).collect::<Result<_>>().map(Definition::Enum)
}

#[cfg(test)]
pub(super) fn toy(source: &str) -> Result<Abi> {
    abi(&[syn::parse_file(source)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_c_could_make_undefined_or_cannot_read_is_refused() {
        let fire = "/** . */ pub(crate) enum Fire { /** . */ Direct = 0 }";
        let taking =
            |given| toy(&format!("{fire} /** . */ pub(crate) fn f(a: {given}) -> Result {{}}"));
        assert!(taking("Code<Fire>").is_ok() && taking("&[u8]").is_ok());
        assert!(["Fire", "bool", "String"].into_iter().all(|given| taking(given).is_err()));
        assert!(toy("pub(crate) fn undocumented() -> Result {}").is_err());
        assert!(toy(&fire.replace("= 0", "= 1")).is_err());
    }
}
