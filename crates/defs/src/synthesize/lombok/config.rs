//! The keys of `lombok.config` that change what is generated.

use super::accessors::Naming;
use crate::{Db, File};

/// What the `lombok.config` files above a source file say.
#[derive(Default)]
pub(super) struct Config {
    pub(super) naming: Naming,
    /// Each key in lower case, with the value that the nearest file gives it.
    values: Vec<(String, String)>,
}

const PREFIX: &str = "lombok.accessors.prefix";

/// What one line does to its key.
enum Instruction<'a> {
    Set(&'a str),
    Add(&'a str),
    Remove(&'a str),
    Clear,
}

fn instructions(text: &str) -> impl Iterator<Item = (String, Instruction<'_>)> {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| {
        let (key, instruction) = match line.split_once('=').map(|it| (it.0, it.1.trim())) {
            None => (line.strip_prefix("clear ")?, Instruction::Clear),
            Some((key, value)) => match (key.strip_suffix('+'), key.strip_suffix('-')) {
                (Some(key), _) => (key, Instruction::Add(value)),
                (_, Some(key)) => (key, Instruction::Remove(value)),
                _ => (key, Instruction::Set(value)),
            },
        };
        Some((key.trim().to_ascii_lowercase(), instruction))
    })
}

impl Config {
    pub(super) fn of(db: &dyn Db, file: File) -> Self {
        let mut texts = Vec::new();
        for folder in file.path(db).ancestors().skip(1) {
            let Some(text) = db.lombok_config(folder) else { continue };
            let mut alone = Self::default();
            alone.read(&text);
            texts.push(text);
            if alone.is_set("config.stopBubbling") {
                break;
            }
        }
        Self::new(texts.iter().rev().map(|text| &**text))
    }

    /// `texts` come farthest first.
    pub(super) fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut config = Self::default();
        texts.into_iter().for_each(|text| config.read(text));
        let capitalization = config.text("lombok.accessors.capitalization");
        config.naming = Naming {
            is_fluent: config.is_set("lombok.accessors.fluent"),
            is_chained: config.is_set("lombok.accessors.chain").then_some(true),
            is_final: config.is_set("lombok.accessors.makeFinal"),
            omits_is: config.is_set("lombok.getter.noIsPrefix"),
            follows_beans: capitalization.is_some_and(|it| it.eq_ignore_ascii_case("beanspec")),
            prefixes: config.naming.prefixes.clone(),
        };
        config
    }

    fn read(&mut self, text: &str) {
        for (key, instruction) in instructions(text) {
            let prefixes = &mut self.naming.prefixes;
            match instruction {
                Instruction::Add(value) if key == PREFIX => prefixes.push(value.to_owned()),
                Instruction::Remove(value) if key == PREFIX => prefixes.retain(|it| it != value),
                Instruction::Clear if key == PREFIX => prefixes.clear(),
                Instruction::Add(_) | Instruction::Remove(_) => {}
                Instruction::Clear => self.values.retain(|it| it.0 != key),
                Instruction::Set(value) => self.values.push((key, value.to_owned())),
            }
        }
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        Some(&self.values.iter().rfind(|it| it.0.eq_ignore_ascii_case(key))?.1)
    }

    pub(super) fn flag(&self, key: &str) -> Option<bool> {
        self.text(key).map(|value| value.eq_ignore_ascii_case("true"))
    }

    pub(super) fn is_set(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }
}
