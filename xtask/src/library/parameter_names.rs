//! The names of parameters, from a JDK's `src.zip`. Class files lack those of abstract methods.
//!
//! The sources are only skimmed, by their brackets, so that the pack does not depend on the
//! compiler that embeds it.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use camino::Utf8Path;
use slc_classfile::class::Member;
use slc_classfile::signature::{ElementType, JavaType, MethodSignature};
use slc_classfile::{Zip, ZipEntry};

/// The methods of the JDK's classes, skimmed when a class is first asked for.
pub(super) struct ParameterNames {
    sources: Zip,
    /// The files not yet skimmed, by the internal name of their top-level class.
    unread: BTreeMap<String, ZipEntry>,
    classes: HashMap<String, Declarations>,
}

/// The methods and constructors of one class's source.
#[derive(Default)]
pub(super) struct Declarations(Vec<(String, Vec<Parameter>)>);

struct Parameter {
    /// The last identifier of its type, without type arguments.
    type_name: String,
    dimensions: usize,
    name: String,
}

impl ParameterNames {
    pub(super) fn open(src_zip: &Utf8Path) -> Result<Self> {
        let (sources, entries) = super::open(src_zip)?;
        let class_of = |path: &str| Some(path.split_once('/')?.1.strip_suffix(".java")?.to_owned());
        let unread =
            entries.into_iter().filter_map(|(path, entry)| Some((class_of(&path)?, entry)));
        Ok(Self { sources, unread: unread.collect(), classes: HashMap::new() })
    }

    /// What the source of the class with this internal name declares.
    pub(super) fn of_class(&mut self, class: &str) -> Result<&Declarations> {
        let top_level = class.split('$').next().unwrap_or(class);
        if let Some(entry) = self.unread.remove(top_level) {
            let source = String::from_utf8(self.sources.read(&entry)?)?;
            let package = &top_level[..top_level.rfind('/').map_or(0, |slash| slash + 1)];
            self.skim(&mut tokens(&source).as_slice(), package);
        }
        Ok(self.classes.entry(class.to_owned()).or_default())
    }

    /// Reads a file or a class's body. `prefix` starts the names of the classes declared there.
    fn skim(&mut self, tokens: &mut &[&str], prefix: &str) {
        let class = prefix.trim_end_matches('$');
        let mut opened_class = None;
        loop {
            match **tokens {
                [] => return,
                ["@", name, ..] if name != "interface" => skip_annotation(tokens),
                ["=", ..] => while !matches!(take_tree(tokens), [] | [";"]) {},
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..] => {
                    opened_class = Some(format!("{prefix}{name}$"));
                    *tokens = &tokens[2..];
                }
                ["{", ..] => {
                    let mut body = inside(take_tree(tokens));
                    opened_class.take().inspect(|class| self.skim(&mut body, class));
                }
                [name, "(", ..] if opened_class.is_none() => {
                    take_tree(tokens);
                    let is_constructor = class.rsplit(['/', '$']).next() == Some(name);
                    let name = if is_constructor { "<init>" } else { name };
                    let declared = self.classes.entry(class.to_owned()).or_default();
                    let parameters = parameters(inside(take_tree(tokens)));
                    declared.0.extend(parameters.map(|parameters| (name.to_owned(), parameters)));
                }
                _ => drop(take_tree(tokens)),
            }
        }
    }
}

impl Declarations {
    /// A name for each parameter in the descriptor of `method`, but none for an enclosing instance.
    pub(super) fn names_for(&self, method: &Member<'_>) -> Result<Option<Vec<Option<&str>>>> {
        let descriptor = method.descriptor.to_str();
        let signature = method.signature().map_or(descriptor.clone(), |generic| generic.to_str());
        let count = MethodSignature::parse(&descriptor)?.parameters.len();
        let types = MethodSignature::parse(&signature)?.parameters;
        let find = |types: &[JavaType<'_>]| {
            let mut namesakes = self.0.iter().filter(|(name, _)| method.name == name.as_str());
            namesakes.find(|(_, declared)| {
                declared.len() == types.len()
                    && declared.iter().zip(types).all(|(each, ty)| each.has_type(ty))
            })
        };
        let after_outer = || find(types.get(1..).filter(|_| method.name == "<init>")?);
        let found = find(&types).or_else(after_outer).filter(|(_, declared)| !declared.is_empty());
        Ok(found.map(|(_, declared)| {
            let names = declared.iter().map(|parameter| Some(parameter.name.as_str()));
            std::iter::repeat_n(None, count - declared.len()).chain(names).collect()
        }))
    }
}

impl Parameter {
    fn has_type(&self, ty: &JavaType<'_>) -> bool {
        let is_named = match &ty.element {
            ElementType::Base(base) => format!("{base:?}").to_lowercase() == self.type_name,
            ElementType::Variable(name) => *name == self.type_name,
            ElementType::Class(segments) => segments
                .last()
                .is_some_and(|last| last.name.rsplit(['/', '$']).next() == Some(&self.type_name)),
        };
        is_named && self.dimensions == usize::from(ty.dimensions)
    }
}

/// The formal parameters that `tokens` declare, unless they are an enum constant's arguments.
fn parameters(mut tokens: &[&str]) -> Option<Vec<Parameter>> {
    let mut parameters = Vec::new();
    while !tokens.is_empty() {
        let (mut words, mut dimensions, mut depth) = (Vec::new(), 0, 0);
        loop {
            if tokens.first() == Some(&"@") {
                skip_annotation(&mut tokens);
                continue;
            }
            match (take_tree(&mut tokens), depth) {
                ([], _) | ([","], 0) => break,
                (["<"], _) => depth += 1,
                ([">"], _) => depth -= 1,
                (["[", "]"] | ["..."], 0) => dimensions += 1,
                ([word], 0) if word.starts_with(is_word) => words.push((*word).to_owned()),
                _ => {}
            }
        }
        parameters.push(Parameter { name: words.pop()?, type_name: words.pop()?, dimensions });
    }
    Some(parameters)
}

fn skip_annotation(tokens: &mut &[&str]) {
    while let ["@" | ".", _, rest @ ..] = *tokens {
        *tokens = rest;
        if rest.first() != Some(&".") {
            break;
        }
    }
    if tokens.first() == Some(&"(") {
        take_tree(tokens);
    }
}

/// Takes one token, or a pair of brackets with all that is between them.
fn take_tree<'t, 's>(tokens: &mut &'t [&'s str]) -> &'t [&'s str] {
    let mut depth = 0;
    let last = tokens.iter().position(|&token| {
        depth += i32::from(matches!(token, "(" | "[" | "{"))
            - i32::from(matches!(token, ")" | "]" | "}"));
        depth <= 0
    });
    tokens.split_off(..last.map_or(tokens.len(), |last| last + 1)).unwrap_or_default()
}

fn inside<'t, 's>(tree: &'t [&'s str]) -> &'t [&'s str] {
    if let [_, inside @ .., _] = tree { inside } else { &[] }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The words and marks of valid Java, without comments and quoted literals.
fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = pairs.into_iter().find(|(open, _)| source.starts_with(open)) {
            let mut rest = source[open.len()..].chars();
            while !rest.as_str().starts_with(close)
                && let Some(character) = rest.next()
            {
                if character == '\\' && first != '/' {
                    rest.next();
                }
            }
            source = rest.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let length = match source.find(|character| !is_word(character)) {
            Some(0) if source.starts_with("...") => 3,
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(source.len()),
        };
        tokens.extend((!first.is_whitespace()).then_some(&source[..length]));
        source = &source[length..];
    }
    tokens
}
