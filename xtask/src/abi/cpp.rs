//! Writing the C++ header: a class that owns each object, with a method for each function.

use super::c;
use super::model::{Abi, Definition, Function, Input, Item, Output, Sort, Type, relink, snake};

pub(super) fn write(abi: &Abi) -> String {
    let is_value =
        |it: &&Item<Definition>| !matches!(it.body, Definition::Object | Definition::Constant(_));
    let values = abi.definitions.iter().filter(is_value);
    let aliases: String = values.map(|it| format!("using {0} = Bw{0};\n", it.name)).collect();
    let defaults = abi.functions.iter().filter(|it| it.default_of().is_some());
    let defaults: String = defaults.map(|it| function(abi, it, &it.name, "inline ")).collect();
    // An answer is an argument of the horde's methods, and so comes first.
    let mut objects = Vec::from_iter(abi.objects());
    objects.sort_by_key(|it| &it.name);
    let classes: String = objects.into_iter().map(|it| class(abi, it)).collect();
    format!(
        "// {}
//
// breachwork.h has the rules. A call that fails throws `Error`, and has changed nothing.

#pragma once

#include \"breachwork/support.hpp\"

namespace breachwork {{

{aliases}{defaults}{classes}
}} // namespace breachwork
",
        super::NOTICE
    )
}

fn comment(abi: &Abi, docs: &[String]) -> String {
    let link = |name: &str| match abi.function(name) {
        Some(function) => format!("`{}`", function.method()),
        None if name.contains("::") || name == name.to_uppercase() => c::link(name),
        None => format!("`{name}`"),
    };
    relink(docs, link).iter().map(|line| format!("/// {line}\n")).collect()
}

fn class(abi: &Abi, Item { name, docs, .. }: &Item<Definition>) -> String {
    let method = |it: &Function| {
        function(abi, it, it.method(), if it.receiver().is_some() { "" } else { "static " })
    };
    let methods: String = abi.methods(name).map(method).collect();
    format!(
        "
{}class {name} {{
public:
    /// Takes it over, to free it in the end.
    explicit {name}(Bw{name} *owned) noexcept : owned_(owned, bw_{}_free) {{}}

    /// It, for the C functions. It is null after a move.
    [[nodiscard]] Bw{name} *get() const noexcept {{ return owned_.get(); }}
{}
private:
    std::unique_ptr<Bw{name}, void (*)(Bw{name} *)> owned_;
}};
",
        comment(abi, docs),
        snake(name),
        super::indent(&methods),
    )
}

fn spell(it: &Type) -> String {
    match it.sort {
        Sort::Number => c::spell(it).replace("uint", "std::uint"),
        Sort::Flag => "bool".into(),
        _ => it.name.clone(),
    }
}

/// An input's parameter, and what is passed on for it.
fn input(function: &Function, name: &str, input: &Input) -> (String, String) {
    let (of, passed) = match input {
        Input::Value(it) => (spell(it) + " ", name.into()),
        Input::Record(it) => (format!("const {} &", it.name), format!("&{name}")),
        Input::Slice(it) if it.sort == Sort::Record => (
            format!("Span<{}> ", it.name),
            format!("{name}.data(), sizeof({}), {name}.size()", it.name),
        ),
        Input::Slice(it) => {
            (format!("Span<{}> ", spell(it)), format!("{name}.data(), {name}.size()"))
        }
        Input::Text => ("std::string_view ".into(), format!("{name}.data(), {name}.size()")),
        Input::Object { name: object, .. } => (format!("{object} &"), format!("{name}.get()")),
    };
    let default =
        if function.is_optional(name) { format!(" = {name}_default()") } else { String::new() };
    (format!("{of}{name}{default}"), passed)
}

fn function(abi: &Abi, function: &Function, name: &str, storage: &str) -> String {
    let (parameters, mut passed): (Vec<_>, Vec<_>) =
        function.arguments().iter().map(|(name, it)| input(function, name, it)).unzip();
    passed.splice(..0, function.receiver().map(|_| "get()".to_owned()));
    let call = |more: &str| {
        let all = passed.iter().map(String::as_str).chain([more]).filter(|it| !it.is_empty());
        format!("bw_{}({})", function.name, Vec::from_iter(all).join(", "))
    };
    let is_changing = function.receiver().is_some_and(|(_, is_changed)| is_changed);
    let constness = if function.receiver().is_some() && !is_changing { " const" } else { "" };
    let define = |docs: &str, returned: &str, more: Option<String>, body: &[String]| {
        let parameters = Vec::from_iter(parameters.iter().cloned().chain(more)).join(", ");
        let is_question = !is_changing && returned != "void" && !parameters.contains("Answer &");
        let keep = if is_question { "[[nodiscard]] " } else { "" };
        let body = body.join("\n    ");
        format!(
            "\n{docs}{keep}{storage}{returned} {name}({parameters}){constness} {{\n    {body}\n}}\n"
        )
    };
    let fill = |size: &str| {
        let call = call(&format!("buffer, {size}capacity, count"));
        format!(
            "detail::fill(result, [&](auto *buffer, std::size_t capacity, std::size_t *count) {{\n        return {call};\n    }});"
        )
    };
    let (docs, give) = (comment(abi, &function.docs), "return result;".to_owned());
    match &function.body.output {
        Output::Nothing => define(&docs, "void", None, &[format!("check({});", call(""))]),
        Output::One(Type { name, sort: Sort::Object }) => {
            let call = format!("check({});", call("&result"));
            let body =
                [format!("Bw{name} *result = nullptr;"), call, format!("return {name}(result);")];
            define(&docs, name, None, &body)
        }
        Output::One(it) => {
            let call =
                call(if it.sort == Sort::Record { "&result, sizeof result" } else { "&result" });
            let body = [format!("{} result{{}};", spell(it)), format!("check({call});"), give];
            define(&docs, &spell(it), None, &body)
        }
        Output::List(it) => {
            let vector = format!("std::vector<{}>", spell(it));
            let fill = fill(if it.sort == Sort::Record { "sizeof *buffer, " } else { "" });
            let names = function.arguments().iter().map(|(name, _)| format!("{name}, "));
            let forward = format!("this->{name}({}result);", String::from_iter(names));
            define(&docs, &vector, None, &[format!("{vector} result;"), forward, give])
                + &define(
                    "/// The same, reusing a vector.\n",
                    "void",
                    Some(format!("{vector} &result")),
                    &[fill],
                )
        }
        Output::Text => {
            let body = ["std::string result;".into(), fill(""), "result.pop_back();".into(), give];
            define(&docs, "std::string", None, &body)
        }
    }
}
