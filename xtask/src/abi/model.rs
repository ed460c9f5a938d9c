//! The C ABI, as every language's writer sees it.

/// How a type crosses the boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    Flag,
    /// So many numbers, as a field.
    Array(usize),
    Id,
    Enum,
    /// A struct that never grows, and is passed by value.
    Plain,
    /// A struct that begins with its size, and is passed by pointer.
    Record,
    /// What C holds only a pointer to.
    Object,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Type {
    /// As in Rust. For an array, that of its items.
    pub(super) name: String,
    pub(super) sort: Sort,
}

/// A definition, with its lines of documentation.
#[derive(Clone, Debug)]
pub(super) struct Item<T> {
    pub(super) name: String,
    pub(super) docs: Vec<String>,
    pub(super) body: T,
}

#[derive(Clone, Debug)]
pub(super) enum Definition {
    Id,
    Constant(String),
    /// Its variants, which are numbered from 0.
    Enum(Vec<Item<()>>),
    Plain(Vec<Item<Type>>),
    /// Its fields after `size`.
    Record(Vec<Item<Type>>),
    Object,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Value(Type),
    Record(Type),
    Slice(Type),
    Text,
    Object { name: String, is_changed: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Output {
    Nothing,
    One(Type),
    List(Type),
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub(super) inputs: Vec<(String, Input)>,
    pub(super) output: Output,
    /// What its file is about.
    pub(super) topic: String,
}

pub(super) type Function = Item<Signature>;

#[derive(Debug, Default)]
pub(super) struct Abi {
    /// The rules that hold for every call.
    pub(super) docs: Vec<String>,
    pub(super) definitions: Vec<Item<Definition>>,
    pub(super) functions: Vec<Function>,
}

impl Abi {
    pub(super) fn objects(&self) -> impl Iterator<Item = &Item<Definition>> {
        self.definitions.iter().filter(|it| matches!(it.body, Definition::Object))
    }

    /// The functions that are methods of this object, in a language that has them.
    pub(super) fn methods(&self, object: &str) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |it| it.default_of().is_none() && it.owner() == object)
    }

    pub(super) fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|it| it.name == name)
    }
}

impl Function {
    /// The object that it is called on, and whether it changes that.
    pub(super) fn receiver(&self) -> Option<(&str, bool)> {
        match self.body.inputs.first()? {
            (_, Input::Object { name, is_changed }) => Some((name, *is_changed)),
            _ => None,
        }
    }

    /// Its inputs besides that.
    pub(super) fn arguments(&self) -> &[(String, Input)] {
        &self.body.inputs[usize::from(self.receiver().is_some())..]
    }

    /// Whether this is its last input, and so seldom changed that it may be left out. A list's buffer
    /// would come after it.
    pub(super) fn is_optional(&self, input: &str) -> bool {
        let is_last = self.body.inputs.last().is_some_and(|(name, _)| name == input);
        let gives_list = matches!(self.body.output, Output::List(_));
        is_last && !gives_list && ["config", "behaviour", "filter"].contains(&input)
    }

    /// The record whose defaults it gives.
    pub(super) fn default_of(&self) -> Option<&str> {
        match &self.body.output {
            Output::One(record) if self.name.ends_with("_default") => Some(&record.name),
            _ => None,
        }
    }

    /// The object that it is called on or makes. Any other belongs to the horde.
    pub(super) fn owner(&self) -> &str {
        match (self.receiver(), &self.body.output) {
            (Some((name, _)), _) => name,
            (_, Output::One(Type { name, sort: Sort::Object })) => name,
            _ => "Horde",
        }
    }

    /// Its name as a method.
    pub(super) fn method(&self) -> &str {
        self.name.strip_prefix(&format!("{}_", snake(self.owner()))).unwrap_or(&self.name)
    }
}

/// `HoldReason` as `hold_reason`.
pub(super) fn snake(name: &str) -> String {
    let mut snake = String::new();
    for (at, letter) in name.char_indices() {
        let follows_word = name[..at].ends_with(|it: char| it.is_lowercase() || it.is_numeric());
        snake.extend((letter.is_uppercase() && follows_word).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// `hold_reason` as `HoldReason`.
pub(super) fn pascal(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

/// Documentation with each ``[`link`]`` spelt for another language.
pub(super) fn relink(docs: &[String], spell: impl Fn(&str) -> String) -> Vec<String> {
    let relinked = |line: &String| {
        let mut parts = line.split("[`");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| match part.split_once("`]") {
            Some((link, rest)) => text + &spell(link) + rest,
            None => text + part,
        })
    };
    docs.iter().map(relinked).collect()
}
