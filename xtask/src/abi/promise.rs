//! What programs that are already built rely on: a line for each function, field and constant.

use super::c;
use super::model::{Abi, Definition, Item, Sort, Type, snake};

/// The lists that releases have frozen, oldest first.
pub(super) struct Promise(pub(super) Vec<String>);

/// Each line is a name, a colon and what must stay true of it.
pub(super) fn list(abi: &Abi) -> String {
    let mut lines = vec!["bw_last_error: const char *".to_owned()];
    lines.extend(c::MACROS.map(|[name, body, _]| format!("{name}: {body}")));
    for Item { name, body, .. } in &abi.definitions {
        let field = |(n, it): (usize, &Item<Type>)| {
            format!("Bw{name}.{}: field {n}, {}", it.name, c::field(it))
        };
        match body {
            Definition::Id => lines.push(format!("Bw{name}: uint64_t")),
            Definition::Constant(value) => lines.push(format!("BW_{name}: {value}")),
            Definition::Enum(variants) => {
                let variant =
                    |(n, it): (usize, &Item<()>)| format!("{}: {n}", c::constant(name, &it.name));
                lines.push(format!("Bw{name}: uint32_t"));
                lines.extend(variants.iter().enumerate().map(variant));
            }
            Definition::Plain(fields) => {
                lines.push(format!("Bw{name}: {} fields", fields.len()));
                lines.extend(fields.iter().enumerate().map(field));
            }
            Definition::Record(fields) => {
                let alignment = if is_wide(abi, fields) { 8 } else { 4 };
                lines.push(format!("Bw{name}: its size, and then fields; aligned to {alignment}"));
                lines.extend(fields.iter().enumerate().map(field));
            }
            Definition::Object => {
                lines.push(format!("Bw{name}: opaque"));
                lines.push(format!("bw_{}_free: (Bw{name} *)", snake(name)));
            }
        }
    }
    for function in &abi.functions {
        let parameters = Vec::from_iter(c::parameters(function).into_iter().map(|(of, _)| of));
        lines.push(format!("bw_{}: ({})", function.name, parameters.join(", ")));
    }
    lines.join("\n") + "\n"
}

/// Whether it holds 64 bits anywhere. A record that came to would refuse an earlier program's pointers.
fn is_wide(abi: &Abi, fields: &[Item<Type>]) -> bool {
    fields.iter().any(|Item { body: held, .. }| {
        match abi.definitions.iter().find(|it| it.name == held.name).map(|it| &it.body) {
            Some(Definition::Plain(inner)) => is_wide(abi, inner),
            _ => held.sort == Sort::Id || held.name.ends_with("64"),
        }
    })
}

impl Promise {
    /// How many fields a record had in the first release that had it.
    pub(super) fn first_fields(&self, record: &str) -> Option<usize> {
        let start = format!("Bw{record}.");
        let count = |list: &String| list.lines().filter(|line| line.starts_with(&start)).count();
        self.0.iter().map(count).find(|&count| count > 0)
    }

    pub(super) fn broken(&self, list: &str) -> Vec<String> {
        let promised = self.0.iter().flat_map(|it| it.lines());
        let broken = promised.filter(|&line| !list.lines().any(|it| it == line));
        broken.map(|line| format!("this was promised, and no longer holds: {line}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::read::toy;
    use super::*;

    fn listed(fields: &str) -> String {
        list(&toy(&format!("/** . */ #[repr(C)] pub(crate) struct It {{ {fields} }}")).unwrap())
    }

    #[test]
    fn only_a_struct_with_a_size_may_grow_and_only_at_its_end() {
        let (a, b) = ("/** . */ a: f32,", "/** . */ b: u32,");
        let sized = Promise(vec![listed(&format!("size: u32, {a}"))]);
        assert_eq!(sized.first_fields("It"), Some(1));
        assert_eq!(sized.broken(&listed(&format!("size: u32, {a} {b}"))), [""; 0]);
        assert_eq!(sized.broken(&listed(&format!("size: u32, {b} {a}"))).len(), 1);
        assert_eq!(sized.broken(&listed("size: u32, /** . */ a: i32")).len(), 1);
        assert_eq!(sized.broken(&listed(&format!("size: u32, {a} /** . */ b: u64"))).len(), 1);
        assert_eq!(Promise(vec![listed(a)]).broken(&listed(&format!("{a} {b}"))).len(), 1);
    }
}
