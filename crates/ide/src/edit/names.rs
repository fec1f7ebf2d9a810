//! Names and values for new variables.

use slc_defs::hir::Primitive;
use slc_defs::{Name, is_identifier};
use slc_refs::{Program, Ty};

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
