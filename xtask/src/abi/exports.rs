//! Writing the `extern "C"` functions, which check every argument and then call the safe Rust.

use super::model::{Abi, Definition, Function, Input, Item, Output, Sort, Type, snake};
use super::promise::Promise;

const HEAD: &str = r#"
use std::ffi::c_char;
use std::mem::offset_of;

use crate::api::{self, *};
use crate::boundary::{self as b, Code, Data, Flag, Handle, List, Listed, Out, Record, Result, Status};

#[unsafe(no_mangle)]
extern "C" fn bw_last_error() -> *const c_char {
    b::last_error()
}
"#;

pub(super) fn write(abi: &Abi, promise: &Promise) -> String {
    let definitions = abi.definitions.iter().map(|it| definition(it, promise));
    let parts: String = definitions.chain(abi.functions.iter().map(function)).collect();
    format!("// {}\n{HEAD}{parts}", super::NOTICE)
}

fn spell(it: &Type) -> String {
    match it.sort {
        Sort::Enum => format!("Code<{}>", it.name),
        Sort::Array(length) => format!("[{}; {length}]", it.name),
        Sort::Object => format!("*mut Handle<{}>", it.name),
        _ => it.name.clone(),
    }
}

fn definition(Item { name, body, .. }: &Item<Definition>, promise: &Promise) -> String {
    match body {
        Definition::Id | Definition::Constant(_) => String::new(),
        Definition::Enum(variants) => {
            let all =
                Vec::from_iter(variants.iter().map(|it| format!("Self::{}", it.name))).join(", ");
            format!(
                "
impl Listed for {name} {{
    const NAME: &str = \"Bw{name}\";
    const ALL: &[Self] = &[{all}];
    fn number(self) -> u32 {{ self as u32 }}
}}
"
            )
        }
        Definition::Plain(fields) => data(name, fields, |_| "name".into()),
        Definition::Record(fields) => {
            let end = |count: usize| {
                let last = &fields[count - 1];
                format!("offset_of!({name}, {}) + size_of::<{}>()", last.name, spell(&last.body))
            };
            let (least, whole) =
                (end(promise.first_fields(name).unwrap_or(fields.len())), end(fields.len()));
            data(name, fields, |field| format!("{field:?}"))
                + &format!(
                    "unsafe impl Record for {name} {{
    const LEAST_SIZE: usize = {least};
}}
const _: () = assert!(size_of::<{name}>() == {whole}, \"padding at the end would hide the next field\");
"
                )
        }
        Definition::Object => format!(
            "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn bw_{0}_free({0}: *mut Handle<{name}>) {{
    b::guard(\"bw_{0}_free\", || unsafe {{ b::free({0}) }});
}}
",
            snake(name)
        ),
    }
}

fn data(name: &str, fields: &[Item<Type>], called: impl Fn(&str) -> String) -> String {
    let check =
        |it: &Item<Type>| format!("        self.{}.check({})?;\n", it.name, called(&it.name));
    let checks: String = fields.iter().map(check).collect();
    let argument = if called("") == "name" { "name" } else { "_" };
    format!(
        "
unsafe impl Data for {name} {{
    fn check(&self, {argument}: &str) -> Result {{
{checks}        Ok(())
    }}
}}
"
    )
}

/// An input's parameters, the statement that checks it, and the argument that it then is.
fn input(name: &str, input: &Input) -> [String; 3] {
    let taken = |how: String| format!("let {name} = unsafe {{ b::{how}, \"{name}\") }}?;");
    match input {
        Input::Value(it) => {
            [format!("{name}: {}", spell(it)), format!("{name}.check(\"{name}\")?;"), name.into()]
        }
        Input::Record(it) => [
            format!("{name}: *const {}", it.name),
            taken(format!("record({name}")),
            format!("&{name}"),
        ],
        Input::Slice(it) if it.sort == Sort::Record => [
            format!("{name}: *const {}, {name}_size: usize, {name}_count: usize", it.name),
            taken(format!("records({name}, {name}_size, {name}_count")),
            format!("&{name}"),
        ],
        Input::Slice(it) => [
            format!("{name}: *const {}, {name}_count: usize", spell(it)),
            taken(format!("slice({name}, {name}_count")),
            name.into(),
        ],
        Input::Text => [
            format!("{name}: *const u8, {name}_count: usize"),
            taken(format!("text({name}, {name}_count")),
            name.into(),
        ],
        Input::Object { name: object, is_changed: false } => [
            format!("{name}: *const Handle<{object}>"),
            taken(format!("lend({name}")),
            format!("&{name}"),
        ],
        Input::Object { name: object, is_changed: true } => [
            format!("{name}: *mut Handle<{object}>"),
            taken(format!("lend_mut({name}")).replace("let ", "let mut "),
            format!("&mut {name}"),
        ],
    }
}

/// An output's parameters, the statement that checks them, and the statement that fills them.
fn output(output: &Output, call: &str) -> [String; 3] {
    let room = |how: &str| format!("let room = unsafe {{ {how} }}?;");
    let list = "capacity: usize, count: *mut usize";
    match output {
        Output::Nothing => [String::new(), String::new(), format!("{call}?;")],
        Output::One(it) if it.sort == Sort::Record => [
            format!("result: *mut {}, size: usize", it.name),
            room("Out::sized(result, size)"),
            format!("room.put({call}?);"),
        ],
        Output::One(it) => [
            format!("result: *mut {}", spell(it)),
            room("Out::new(result)"),
            match it.sort {
                Sort::Object => format!("room.put(Handle::boxed({call}?));"),
                _ => format!("room.put({call}?);"),
            },
        ],
        Output::List(it) if it.sort == Sort::Record => [
            format!("buffer: *mut {}, size: usize, {list}", it.name),
            room("List::sized(buffer, size, capacity, count)"),
            format!("room.fill({call}?)?;"),
        ],
        Output::List(it) => [
            format!("buffer: *mut {}, {list}", spell(it)),
            room("List::new(buffer, capacity, count)"),
            format!("room.fill({call}?)?;"),
        ],
        Output::Text => [
            format!("buffer: *mut u8, {list}"),
            room("List::new(buffer, capacity, count)"),
            format!("room.fill([{call}?.as_bytes(), &[0]].concat())?;"),
        ],
    }
}

fn function(Item { name, body, .. }: &Function) -> String {
    let inputs = Vec::from_iter(body.inputs.iter().map(|(name, it)| input(name, it)));
    let arguments = Vec::from_iter(inputs.iter().map(|it| it[2].as_str())).join(", ");
    let output = output(&body.output, &format!("api::{name}({arguments})"));
    let column = |at: usize| {
        let all = inputs.iter().chain([&output]).map(|it| it[at].as_str());
        Vec::from_iter(all.filter(|it| !it.is_empty()))
    };
    let (parameters, checks, call) =
        (column(0).join(", "), column(1).join("\n        "), &output[2]);
    format!(
        "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn bw_{name}({parameters}) -> Status {{
    b::guard(\"bw_{name}\", || {{
        {checks}
        {call}
        Ok(())
    }})
}}
"
    )
}
