//! The library: the erased API of `java.base`, embedded as SL stubs.
//!
//! `cargo xtask library` writes the stubs. They are Java declarations, except that:
//!
//! - methods and constructors have no body, and only constant fields have an initialiser;
//! - a class has no constructors but those listed;
//! - a member class that is neither public nor protected is empty. It only hides an inherited one,
//!   as `Hashtable.Entry` hides `Map.Entry`;
//! - a method marked `@Bridge` implements the inherited method with its signature, and neither
//!   can be called. It records an override that erasure would lose, such as that of
//!   `Comparable.compareTo(Object)` by `String.compareTo(String)`.

mod generated;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use generated::PACKAGES;

/// The compilation unit that declares the top-level class `name` of `package`.
pub fn class_source(package: &str, name: &str) -> Option<&'static str> {
    let units = units_in(package);
    let position = units.binary_search_by_key(&name, |unit| unit.class_name).ok()?;
    Some(units[position].source)
}

/// Whether the library has classes in `package` itself. `java` has none.
pub fn has_package(package: &str) -> bool {
    package_position(package).is_some()
}

/// The packages that have classes, sorted.
pub fn packages() -> impl Iterator<Item = &'static str> {
    PACKAGES.iter().map(|&(name, _)| name)
}

/// The simple names of the top-level classes of `package`, sorted.
pub fn classes_in(package: &str) -> impl Iterator<Item = &'static str> + use<> {
    units_in(package).iter().map(|unit| unit.class_name)
}

struct Unit {
    class_name: &'static str,
    source: &'static str,
}

fn package_position(package: &str) -> Option<usize> {
    PACKAGES.binary_search_by_key(&package, |&(name, _)| name).ok()
}

fn units_in(package: &str) -> &'static [Unit] {
    static UNITS: [OnceLock<Vec<Unit>>; PACKAGES.len()] =
        [const { OnceLock::new() }; PACKAGES.len()];
    match package_position(package) {
        Some(position) => UNITS[position].get_or_init(|| split_into_units(PACKAGES[position].1)),
        None => &[],
    }
}

fn split_into_units(stubs: &'static str) -> Vec<Unit> {
    let mut start = 0;
    memchr::memmem::find_iter(stubs.as_bytes(), "\npackage ")
        .map(|line_break| line_break + 1)
        .chain([stubs.len()])
        .filter_map(|end| {
            let source = stubs[std::mem::replace(&mut start, end)..end].trim_ascii_end();
            let mut words = source.split_ascii_whitespace();
            words.find(|&word| matches!(word, "class" | "interface"))?;
            Some(Unit { class_name: words.next()?, source })
        })
        .collect()
}
