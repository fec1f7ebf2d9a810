//! Names and values for new variables, and the words in a name.

use slc_defs::hir::Primitive;
use slc_defs::{MemberId, Name, is_identifier};
use slc_refs::{Method, Program, Ty};

use crate::file_links::member_decl;

/// `base`, or else `base2` and so on: the first that is an identifier and is not taken.
pub(crate) fn unused_name(base: &str, is_taken: impl Fn(Name) -> bool) -> Name {
    let base = if is_identifier(&format!("{base}2")) { base } else { "value" };
    let mut name = Name::new(base);
    for number in 2.. {
        if is_identifier(name.as_str()) && !is_taken(name) {
            break;
        }
        name = Name::new(&format!("{base}{number}"));
    }
    name
}

/// `url` for `URL`, `urlLoader` for `URLLoader`, `name` for `Name`.
pub(crate) fn decapitalized(name: &str) -> String {
    let capitals = name.chars().take_while(|it| it.is_uppercase()).count();
    let starts_word = capitals > 1 && name.chars().nth(capitals).is_some_and(char::is_lowercase);
    let lowered = capitals - usize::from(starts_word);
    name.chars()
        .take(lowered)
        .flat_map(char::to_lowercase)
        .chain(name.chars().skip(lowered))
        .collect()
}

/// What a variable of this type might be called.
pub(crate) fn name_for_type(program: Program<'_>, ty: Ty) -> String {
    let class = ty.element().class().map(|it| decapitalized(program.info(it).name().as_str()));
    let name = class.filter(|it| is_identifier(it)).unwrap_or_else(|| "value".to_owned());
    if ty.is_array() { name + "s" } else { name }
}

/// The value that a field of this type starts with (JLS 4.12.5), as it can be assigned.
pub(crate) fn default_value(ty: Ty) -> &'static str {
    match ty.primitive() {
        Some(Primitive::Boolean) => "false",
        Some(_) => "0",
        None => "null",
    }
}

/// The words of a name or a text, in lower case: `parseURLList` has three.
pub(crate) fn words(text: &str) -> Vec<String> {
    let characters: Vec<_> = text.chars().collect();
    let mut words = vec![String::new()];
    for (at, &character) in characters.iter().enumerate() {
        let follows_lower = at > 0 && !characters[at - 1].is_uppercase();
        let starts_word =
            follows_lower || characters.get(at + 1).is_some_and(|it| it.is_lowercase());
        if !character.is_alphanumeric() || character.is_uppercase() && starts_word {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphanumeric()) {
            word.extend(character.to_lowercase());
        }
    }
    words.retain(|it| !it.is_empty());
    words
}

/// The names of a method's formals. Those of an implicit canonical constructor are the components'.
pub(crate) fn parameter_names(program: Program<'_>, method: MemberId) -> Vec<Name> {
    match member_decl(program, method) {
        Some(decl) => decl.parameters.iter().map(|parameter| parameter.name.name).collect(),
        None => program.record_components(method.class).iter().map(|it| it.id.key.name).collect(),
    }
}

/// The same for new code. One that is missing or is no identifier gets another.
pub(crate) fn writable_parameter_names(program: Program<'_>, method: &Method) -> Vec<Name> {
    let written = parameter_names(program, method.id);
    let name = |position: usize| {
        let name = written.get(position).copied().filter(|it| is_identifier(it.as_str()));
        name.unwrap_or_else(|| Name::new(&format!("arg{position}")))
    };
    (0..method.formals.len()).map(name).collect()
}
