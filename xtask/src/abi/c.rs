//! Writing the C header.

use super::model::{Abi, Definition, Function, Input, Item, Output, Sort, Type, relink, snake};

/// Longer declarations are wrapped.
const COLUMNS: usize = 100;

/// What can be read from an id without a call. `agents/engines/ids` has the layout.
pub(super) const MACROS: [[&str; 3]; 4] = [
    [
        "BW_INDEX",
        "((uint32_t)((id) & 0x0FFFFFFFU))",
        "For a unit or a structure, a small number that no other has now, for side tables.",
    ],
    ["BW_IS_UNIT", "((id) >> 60U == 1U)", "Whether a target is a unit."],
    ["BW_IS_STRUCTURE", "((id) >> 60U == 2U)", "Whether it is a structure or a core."],
    ["BW_IS_QUARRY", "((id) >> 60U == 3U)", "Whether it is a quarry."],
];

pub(super) fn write(abi: &Abi) -> String {
    let macros = MACROS
        .map(|[name, body, docs]| format!("\n/** {docs} */\n#define {name}(id) {body}\n"))
        .concat();
    let definitions: String = abi.definitions.iter().map(definition).collect();
    let (mut functions, mut topic) = (String::new(), "");
    for function in &abi.functions {
        if std::mem::replace(&mut topic, &function.body.topic) != topic {
            functions += &format!("\n/* ---- {topic} ---- */\n");
        }
        let parameters = parameters(function).into_iter().map(|(of, name)| declare(&of, &name));
        let head = format!("BwStatus bw_{}(", function.name);
        functions += &format!("\n{}{});\n", comment(&function.docs, ""), wrap(&head, parameters));
    }
    let frees: String = abi.objects().map(|it| free(&it.name)).collect();
    format!(
        "/* {notice} */

{rules}
#ifndef BREACHWORK_H
#define BREACHWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {{
#endif

/** The release that this header is of. */
#define BW_VERSION \"{version}\"
{macros}{definitions}
/** Why the last call that failed on this thread did, in UTF-8. It is never null, and stays until
 *  another call fails on this thread. */
const char *bw_last_error(void);
{frees}{functions}
#ifdef __cplusplus
}}
#endif

#endif
",
        notice = super::NOTICE,
        rules = comment(&abi.docs, ""),
        version = env!("CARGO_PKG_VERSION"),
    )
}

pub(super) fn spell(it: &Type) -> String {
    match (it.sort, it.name.as_str()) {
        (Sort::Flag, _) => "bool".into(),
        (Sort::Number | Sort::Array(_), "f32") => "float".into(),
        (Sort::Number | Sort::Array(_), "f64") => "double".into(),
        (Sort::Number | Sort::Array(_), name) => {
            name.replace('i', "int").replace('u', "uint") + "_t"
        }
        (_, name) => format!("Bw{name}"),
    }
}

/// `EventKind::Stuck` is `BW_EVENT_STUCK`, and `Status::Ok` is `BW_OK`.
pub(super) fn constant(of: &str, variant: &str) -> String {
    let group =
        if of == "Status" { String::new() } else { snake(of.trim_end_matches("Kind")) + "_" };
    format!("bw_{group}{}", snake(variant)).to_uppercase()
}

/// The type and the name of each.
pub(super) fn parameters(function: &Function) -> Vec<(String, String)> {
    let mut all = Vec::new();
    let mut add = |of: &str, name: &str| all.push((of.to_owned(), name.to_owned()));
    for (name, input) in &function.body.inputs {
        match input {
            Input::Value(it) => add(&spell(it), name),
            Input::Record(it) | Input::Slice(it) => add(&format!("const {} *", spell(it)), name),
            Input::Text => add("const char *", name),
            Input::Object { name: it, is_changed: true } => add(&format!("Bw{it} *"), name),
            Input::Object { name: it, .. } => add(&format!("const Bw{it} *"), name),
        }
        if matches!(input, Input::Slice(Type { sort: Sort::Record, .. })) {
            add("size_t", &format!("{name}_size"));
        }
        if matches!(input, Input::Slice(_) | Input::Text) {
            add("size_t", &format!("{name}_count"));
        }
    }
    let output = &function.body.output;
    match output {
        Output::Nothing => {}
        Output::One(it) if it.sort == Sort::Object => add(&format!("{} **", spell(it)), "result"),
        Output::One(it) => add(&format!("{} *", spell(it)), "result"),
        Output::List(it) => add(&format!("{} *", spell(it)), "buffer"),
        Output::Text => add("char *", "buffer"),
    }
    if matches!(output, Output::One(it) | Output::List(it) if it.sort == Sort::Record) {
        add("size_t", "size");
    }
    if matches!(output, Output::List(_) | Output::Text) {
        add("size_t", "capacity");
        add("size_t *", "count");
    }
    all
}

/// A field, without its semicolon.
pub(super) fn field(it: &Item<Type>) -> String {
    let length =
        if let Sort::Array(length) = it.body.sort { format!("[{length}]") } else { String::new() };
    format!("{} {}{length}", spell(&it.body), it.name)
}

fn declare(of: &str, name: &str) -> String {
    format!("{of}{}{name}", if of.ends_with('*') { "" } else { " " })
}

/// A head that ends in a bracket, and then a list, lined up after that.
fn wrap(head: &str, items: impl Iterator<Item = String>) -> String {
    items.enumerate().fold(head.to_owned(), |text, (n, item)| {
        let column = text.rsplit('\n').next().map_or(0, str::len);
        match n {
            0 => text + &item,
            _ if column + item.len() + 4 > COLUMNS => {
                format!("{text},\n{:1$}{item}", "", head.len())
            }
            _ => format!("{text}, {item}"),
        }
    })
}

pub(super) fn link(name: &str) -> String {
    match name.split_once("::") {
        Some((of, variant)) => constant(of, variant),
        None if name == name.to_uppercase() => format!("BW_{name}"),
        None if name.starts_with(char::is_uppercase) => format!("Bw{name}"),
        None => format!("bw_{name}"),
    }
}

fn comment(docs: &[String], indent: &str) -> String {
    let text = relink(docs, link).join(&format!("\n{indent} *  "));
    format!("{indent}/** {text} */\n").replace("  \n", "\n")
}

fn definition(Item { name, docs, body }: &Item<Definition>) -> String {
    let members = |fields: &[Item<Type>]| -> String {
        fields
            .iter()
            .map(|it| format!("{}    {};\n", comment(&it.docs, "    "), field(it)))
            .collect()
    };
    let text = match body {
        Definition::Id => format!("typedef uint64_t Bw{name};"),
        Definition::Constant(value) => format!("#define BW_{name} {value}U"),
        Definition::Enum(variants) => {
            let variant = |(n, it): (usize, &Item<()>)| {
                format!("{}    {} = {n}", comment(&it.docs, "    "), constant(name, &it.name))
            };
            let variants = Vec::from_iter(variants.iter().enumerate().map(variant)).join(",\n");
            format!("typedef uint32_t Bw{name};\nenum {{\n{variants}\n}};")
        }
        Definition::Plain(fields) => {
            format!("typedef struct Bw{name} {{\n{}}} Bw{name};", members(fields))
        }
        Definition::Record(fields) => format!(
            "typedef struct Bw{name} {{\n    /** Its size in bytes. */\n    uint32_t size;\n{}}} Bw{name};",
            members(fields)
        ),
        Definition::Object => format!("typedef struct Bw{name} Bw{name};"),
    };
    format!("\n{}{text}\n", comment(docs, ""))
}

fn free(object: &str) -> String {
    format!(
        "\n/** Frees it. Null is allowed. */\nvoid bw_{0}_free(Bw{object} *{0});\n",
        snake(object)
    )
}
