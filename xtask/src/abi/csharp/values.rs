//! The ids, enums and structs.

use super::names::{file, spell, summary, type_name};
use crate::abi::indent;
use crate::abi::model::{Abi, Definition, Item, Type, pascal};

pub(crate) fn values(abi: &Abi) -> String {
    let body: String = abi.definitions.iter().map(|it| definition(abi, it)).collect();
    file(&["System", "System.Runtime.InteropServices"], &body)
}

fn definition(abi: &Abi, item: &Item<Definition>) -> String {
    let (name, docs) = (type_name(&item.name), summary(abi, &item.docs));
    let layout = "[Serializable]\n[StructLayout(LayoutKind.Sequential)]";
    let (head, members) = match &item.body {
        Definition::Object => return String::new(),
        Definition::Constant(value) => {
            let constant = format!("{docs}public const uint {} = {value};\n", pascal(name));
            return format!("\npublic sealed partial class Horde\n{{\n{}}}\n", indent(&constant));
        }
        Definition::Id => {
            (format!("public readonly partial struct {name} : IEquatable<{name}>"), id(name))
        }
        Definition::Enum(variants) => {
            let variant = |(n, it): (usize, &Item<()>)| {
                format!("{}{} = {n},\n", summary(abi, &it.docs), it.name)
            };
            (format!("public enum {name}"), variants.iter().enumerate().map(variant).collect())
        }
        Definition::Plain(all) => {
            (format!("{layout}\npublic partial struct {name}"), fields(abi, all))
        }
        Definition::Record(all) => (
            format!("{layout}\npublic partial struct {name}"),
            format!("internal uint size;\n{}{}", fields(abi, all), default(abi, &item.name)),
        ),
    };
    format!("\n{docs}{head}\n{{\n{}}}\n", indent(&members))
}

fn fields(abi: &Abi, fields: &[Item<Type>]) -> String {
    let field = |it: &Item<Type>| {
        // Mono and IL2CPP would otherwise give it four bytes.
        let width = if spell(&it.body) == "bool" { "[MarshalAs(UnmanagedType.U1)]\n" } else { "" };
        format!(
            "{}{width}public {} {};\n",
            summary(abi, &it.docs),
            spell(&it.body),
            pascal(&it.name)
        )
    };
    fields.iter().map(field).collect()
}

fn default(abi: &Abi, record: &str) -> String {
    let Some(function) = abi.functions.iter().find(|it| it.default_of() == Some(record)) else {
        return String::new();
    };
    let (name, docs) = (type_name(record), summary(abi, &function.docs));
    format!(
        "
{docs}public static unsafe {name} Default
{{
    get
    {{
        {name} result;
        HordeException.Check(Native.bw_{}(&result, (nuint)sizeof({name})));
        return result;
    }}
}}
",
        function.name
    )
}

fn id(name: &str) -> String {
    format!(
        "/// <summary>Its number, which is the same in every engine.</summary>
public readonly ulong Number;

/// <summary>The id with this number.</summary>
public {name}(ulong number) => Number = number;

/// <summary>Whether its number is 0.</summary>
public bool IsNone => Number == 0;

/// <inheritdoc/>
public bool Equals({name} other) => Number == other.Number;

/// <inheritdoc/>
public override bool Equals(object obj) => obj is {name} other && Equals(other);

/// <inheritdoc/>
public override int GetHashCode() => Number.GetHashCode();

/// <inheritdoc/>
public override string ToString() => $\"{name} {{Number:x}}\";

/// <summary>Whether they name the same.</summary>
public static bool operator ==({name} one, {name} other) => one.Equals(other);

/// <summary>Whether they do not.</summary>
public static bool operator !=({name} one, {name} other) => !one.Equals(other);
"
    )
}
