//! Regenerates the built-in library from a JDK's `ct.sym`.
//!
//! `ct.sym` is the zip that `javac --release` reads. Its entries are class files with no code, at
//! `RELEASES/MODULE/NAME.sig`, where each release is one digit in base 36.

mod api;
mod dictionary;
mod modules;
mod parameter_names;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_classfile::pack::PackWriter;
use slc_classfile::{ModuleDescriptor, Release, Zip, ZipEntry, split_internal_name};

use crate::project_root;
use parameter_names::ParameterNames;

const MAX_PACK_SIZE: usize = 4_000_000;

/// The options of `cargo xtask library`.
#[derive(clap::Args)]
pub(crate) struct Library {
    /// The folder of a JDK 25 that has `lib/ct.sym` and `lib/src.zip`
    jdk: Utf8PathBuf,
}

/// An entry of `ct.sym`, cut down to its API.
struct Symbol<'a> {
    releases: Vec<Release>,
    module: &'a str,
    name: &'a str,
    class_file: Vec<u8>,
}

impl Library {
    /// Replaces the pack. One JDK always gives the same bytes.
    pub(crate) fn generate(&self) -> Result<()> {
        let (ct_sym, entries) = open(&self.jdk.join("lib/ct.sym"))?;
        let mut names = ParameterNames::open(&self.jdk.join("lib/src.zip"))?;
        let mut symbols = Vec::new();
        for (path, entry) in &entries {
            let Some((digits, module, name)) = split_path(path) else { continue };
            let release = |digit: char| Release::new(digit.to_digit(36)? as u8);
            let class_file = api::strip(&ct_sym.read(entry)?, &mut names)
                .with_context(|| format!("cannot read {path} in ct.sym"))?;
            let releases = digits.chars().filter_map(release).collect();
            symbols.push(Symbol { releases, module, name, class_file });
        }
        let has_latest = symbols.iter().any(|symbol| symbol.releases.contains(&Release::LATEST));
        ensure!(has_latest, "{} has no release {}", ct_sym.path(), Release::LATEST);

        let pack = pack(&symbols)?;
        ensure!(pack.len() <= MAX_PACK_SIZE, "the pack has grown to {} bytes", pack.len());
        let path = project_root().join("crates/classfile/library/java.pack");
        fs::write(&path, &pack).with_context(|| format!("cannot write {path}"))?;
        println!("Wrote {} bytes to {path}", pack.len());
        Ok(())
    }
}

/// A zip, and its entries by name.
fn open(path: &Utf8Path) -> Result<(Zip, BTreeMap<String, ZipEntry>)> {
    let mut entries = BTreeMap::new();
    let zip = Zip::open(path, |name, entry| {
        entries.insert(name.to_owned(), entry);
    });
    Ok((zip.with_context(|| format!("cannot read {path}"))?, entries))
}

fn split_path(path: &str) -> Option<(&str, &str, &str)> {
    let (releases, rest) = path.strip_suffix(".sig")?.split_once('/')?;
    let (module, name) = rest.split_once('/')?;
    Some((releases, module, name))
}

fn pack(symbols: &[Symbol<'_>]) -> Result<Vec<u8>> {
    let mut pack = PackWriter::default();
    let (descriptors, classes): (Vec<_>, Vec<_>) =
        symbols.iter().partition(|symbol| symbol.name == "module-info");
    for release in Release::all() {
        let is_present = |symbol: &&&Symbol<'_>| symbol.releases.contains(&release);
        let class_files = descriptors.iter().filter(is_present).map(|it| it.class_file.as_slice());
        let mut modules = BTreeMap::new();
        for class_file in modules::mark_unresolved(release, &Vec::from_iter(class_files))? {
            let module = ModuleDescriptor::parse(&class_file)?;
            pack.add_module(release, &module.name, &class_file);
            modules.insert(module.name.clone(), module);
        }
        for symbol in classes.iter().filter(is_present) {
            let (package, name) = split_internal_name(symbol.name);
            let module = modules.get(symbol.module);
            // javac sees nothing of a module that has no descriptor.
            if module.is_some() || modules.is_empty() {
                pack.add_class(release, module, &package, name, &symbol.class_file);
            }
        }
    }
    let one_of_each: BTreeMap<_, _> =
        classes.iter().map(|symbol| (symbol.name, symbol.class_file.as_slice())).collect();
    Ok(pack.finish(&dictionary::common_strings(one_of_each.into_values())?))
}
