//! The P/Invoke, and the classes over it. Only numbers, pointers and safe handles cross, so nothing
//! is copied or allocated by the runtime, and IL2CPP needs no callback.

use super::names::{camel, file, method, spell, summary};
use crate::abi::indent;
use crate::abi::model::{Abi, Definition, Function, Input, Item, Output, Sort, Type, snake};

/// What one input or output comes to.
#[derive(Default)]
struct Piece {
    /// In the safe method.
    parameter: String,
    /// Statements before the call, and then `fixed` clauses round it.
    before: String,
    pinned: String,
    /// In the import, and what is passed for those.
    imported: String,
    passed: String,
}

pub(crate) fn imports(abi: &Abi) -> String {
    let import = |declaration: String| {
        format!(
            "\n[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\ninternal static extern {declaration};\n"
        )
    };
    let function = |it: &Function| {
        import(format!("Status bw_{}({})", it.name, joined(&pieces(it), |it| &it.imported)))
    };
    let frees =
        abi.objects().map(|it| import(format!("void bw_{}_free(IntPtr owned)", snake(&it.name))));
    let all = [import("IntPtr bw_last_error()".into())].into_iter().chain(frees);
    let all: String = all.chain(abi.functions.iter().map(function)).collect();
    let class = format!(
        "internal static unsafe partial class Native\n{{\n{}}}\n",
        indent(all.trim_start())
    );
    let handles: String = abi.objects().map(|it| handle(&it.name)).collect();
    file(&["System", "System.Runtime.InteropServices"], &(class + &handles))
}

pub(crate) fn classes(abi: &Abi) -> String {
    file(&["System", "System.Text"], &String::from_iter(abi.objects().map(|it| class(abi, it))))
}

fn handle(name: &str) -> String {
    format!(
        "
internal sealed class {name}Handle : SafeHandle
{{
    internal {name}Handle(IntPtr owned) : base(IntPtr.Zero, true) => SetHandle(owned);

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {{
        Native.bw_{}_free(handle);
        return true;
    }}
}}
",
        snake(name)
    )
}

fn class(abi: &Abi, Item { name, docs, .. }: &Item<Definition>) -> String {
    let methods: String = abi.methods(name).map(|it| methods(abi, it)).collect();
    format!(
        "
{}public sealed unsafe partial class {name} : IDisposable
{{
    private readonly {name}Handle handle;
    private volatile bool isDisposed;

    private {name}(IntPtr owned) => handle = new {name}Handle(owned);

    // Left to find a closed handle itself, Mono would never release the call's other handles.
    internal {name}Handle Handle => isDisposed ? throw new ObjectDisposedException(nameof({name})) : handle;

    /// <summary>Frees it, once no call is using it. A later call throws <c>ObjectDisposedException</c>.</summary>
    public void Dispose()
    {{
        isDisposed = true;
        handle.Dispose();
    }}
{}}}
",
        summary(abi, docs),
        indent(&methods)
    )
}

fn joined(pieces: &[Piece], part: impl Fn(&Piece) -> &String) -> String {
    let parts = pieces.iter().map(|it| part(it).as_str());
    Vec::from_iter(parts.filter(|it| !it.is_empty())).join(", ")
}

fn pieces(function: &Function) -> Vec<Piece> {
    let receiver = function.receiver().map(|(name, _)| Piece {
        imported: format!("{name}Handle {}", snake(name)),
        passed: "Handle".into(),
        ..Piece::default()
    });
    let arguments = function.arguments().iter();
    let arguments = arguments.map(|(name, it)| input(&camel(name), it, function.is_optional(name)));
    receiver.into_iter().chain(arguments).chain([output(&function.body.output)]).collect()
}

/// The size that goes with a record: in the import, and what is passed.
fn size(it: &Type, name: &str) -> [String; 2] {
    match it.sort {
        Sort::Record => [format!(", nuint {name}"), format!(", (nuint)sizeof({})", spell(it))],
        _ => Default::default(),
    }
}

fn input(name: &str, input: &Input, is_optional: bool) -> Piece {
    let piece = |of: String, imported: String, passed: String| Piece {
        parameter: format!("{of} {name}{}", if is_optional { " = null" } else { "" }),
        imported,
        passed,
        ..Piece::default()
    };
    match input {
        Input::Value(it) => match it.sort {
            Sort::Id => piece(spell(it), format!("ulong {name}"), format!("{name}.Number")),
            Sort::Flag => {
                piece(spell(it), format!("byte {name}"), format!("(byte)({name} ? 1 : 0)"))
            }
            _ => piece(spell(it), format!("{} {name}", spell(it)), name.into()),
        },
        Input::Record(it) => {
            let of = spell(it);
            let (mark, otherwise) =
                if is_optional { ("?", format!(" ?? {of}.Default")) } else { Default::default() };
            Piece {
                before: format!(
                    "{of} {name}Sized = {name}{otherwise};\n{name}Sized.size = (uint)sizeof({of});\n"
                ),
                ..piece(format!("{of}{mark}"), format!("{of}* {name}"), format!("&{name}Sized"))
            }
        }
        Input::Slice(it) => {
            let (of, [sized, size]) = (spell(it), size(it, &format!("{name}Size")));
            let imported = format!("{of}* {name}{sized}, nuint {name}Count");
            Piece {
                pinned: format!("fixed ({of}* {name}Start = {name})\n"),
                ..piece(
                    format!("ReadOnlySpan<{of}>"),
                    imported,
                    format!("{name}Start{size}, (nuint){name}.Length"),
                )
            }
        }
        Input::Text => {
            let imported = format!("byte* {name}, nuint {name}Count");
            Piece {
                before: format!("byte[] {name}Bytes = Encoding.UTF8.GetBytes({name});\n"),
                pinned: format!("fixed (byte* {name}Start = {name}Bytes)\n"),
                ..piece(
                    "string".into(),
                    imported,
                    format!("{name}Start, (nuint){name}Bytes.Length"),
                )
            }
        }
        Input::Object { name: object, .. } => Piece {
            before: format!("_ = {name} ?? throw new ArgumentNullException(nameof({name}));\n"),
            ..piece(object.clone(), format!("{object}Handle {name}"), format!("{name}.Handle"))
        },
    }
}

fn output(output: &Output) -> Piece {
    match output {
        Output::Nothing => Piece::default(),
        Output::One(it) => {
            let of = if it.sort == Sort::Object { "IntPtr".into() } else { spell(it) };
            let [sized, size] = size(it, "size");
            Piece {
                before: format!("{of} result;\n"),
                imported: format!("{of}* result{sized}"),
                passed: format!("&result{size}"),
                ..Piece::default()
            }
        }
        Output::List(it) => {
            let (of, [sized, size]) = (spell(it), size(it, "size"));
            Piece {
                parameter: format!("Span<{of}> buffer"),
                // An empty span is pinned as null, which would ask for the count alone.
                before: format!("{of} none;\nnuint needed = 0;\n"),
                pinned: format!("fixed ({of}* start = buffer)\n"),
                imported: format!("{of}* buffer{sized}, nuint capacity, nuint* count"),
                passed: format!(
                    "start == null ? &none : start{size}, (nuint)buffer.Length, &needed"
                ),
            }
        }
        Output::Text => self::output(&Output::List(Type { name: "u8".into(), sort: Sort::Number })),
    }
}

fn methods(abi: &Abi, function: &Function) -> String {
    let (pieces, name, docs) = (pieces(function), method(function), summary(abi, &function.docs));
    let parameters = joined(&pieces, |it| &it.parameter);
    let call = format!("Native.bw_{}({})", function.name, joined(&pieces, |it| &it.passed));
    let body = |statements: String| {
        let before: String = pieces.iter().map(|it| it.before.as_str()).collect();
        let statements = match String::from_iter(pieces.iter().map(|it| it.pinned.as_str())) {
            none if none.is_empty() => statements,
            pinned => format!("{pinned}{{\n{}}}\n", indent(&statements)),
        };
        format!("{{\n{}}}\n", indent(&(before + &statements)))
    };
    let storage = if function.receiver().is_some() { "" } else { "static " };
    let plain = |returned: &str, last: &str| {
        let body = body(format!("HordeException.Check({call});\n{last}"));
        format!("\n{docs}public {storage}{returned} {name}({parameters})\n{body}")
    };
    let item = match &function.body.output {
        Output::Nothing => return plain("void", ""),
        Output::One(it) if it.sort == Sort::Object => {
            return plain(&it.name, &format!("return new {}(result);\n", it.name));
        }
        Output::One(it) => return plain(&spell(it), "return result;\n"),
        Output::List(it) => spell(it),
        Output::Text => "byte".into(),
    };
    let attempt =
        body(format!("Status status = {call};\ncount = checked((int)needed);\nreturn status;\n"));
    let given = joined(&pieces[..pieces.len() - 1], |it| &it.parameter);
    let passed: String = function.arguments().iter().map(|(name, _)| camel(name) + ", ").collect();
    let list = List { docs, storage, name: name.clone(), item, given, passed };
    let public =
        if function.body.output == Output::Text { list.as_text() } else { list.overloads() };
    format!("{public}\nprivate {storage}Status Try{name}({parameters}, out int count)\n{attempt}")
}

/// A method that gives a list.
struct List {
    docs: String,
    storage: &'static str,
    name: String,
    item: String,
    /// Its parameters before the buffer, and the same as arguments.
    given: String,
    passed: String,
}

impl List {
    fn overloads(&self) -> String {
        let Self { docs, storage, name, item, given, passed } = self;
        let first = if given.is_empty() { String::new() } else { format!("{given}, ") };
        format!(
            "
{docs}public {storage}{item}[] {name}({given})
{{
    {item}[] buffer = null;
    return {name}({passed}ref buffer).ToArray();
}}

{docs}/// <returns>The filled part of <c>buffer</c>, which is replaced only if it is null or too short.</returns>
public {storage}Span<{item}> {name}({first}ref {item}[] buffer)
{{
{}    return buffer.AsSpan(0, count);
}}

{docs}/// <returns>How many were written. If they do not fit, it throws.</returns>
public {storage}int {name}({first}Span<{item}> buffer)
{{
    HordeException.Check(Try{name}({passed}buffer, out int count));
    return count;
}}
",
            self.grow()
        )
    }

    fn as_text(&self) -> String {
        let Self { docs, storage, name, given, .. } = self;
        format!(
            "
{docs}public {storage}string {name}({given})
{{
    byte[] buffer = null;
{}    return Encoding.UTF8.GetString(buffer, 0, count - 1);
}}
",
            self.grow()
        )
    }

    fn grow(&self) -> String {
        let Self { name, passed, .. } = self;
        format!(
            "    int count;
    while (Buffers.Grew(Try{name}({passed}buffer, out count), count, ref buffer))
    {{
    }}
"
        )
    }
}
