//! Which of a release's modules code in no module reads.

use std::collections::BTreeSet;

use anyhow::Result;
use slc_classfile::class::{Attribute, ClassFile, write_class};
use slc_classfile::{ModuleDescriptor, Release};

/// A release's descriptors, with a mark on those that are not resolved by default.
///
/// Before release 11, a `java.*` module is resolved only if `java.se` or one of the JDK's own
/// modules leads to it (JEP 261). `ct.sym` does not record that.
pub(super) fn mark_unresolved(release: Release, class_files: &[&[u8]]) -> Result<Vec<Vec<u8>>> {
    let modules = class_files.iter().map(|class_file| ModuleDescriptor::parse(class_file));
    let modules = modules.collect::<Result<Vec<_>, _>>()?;
    let is_root = |module: &&ModuleDescriptor| {
        let has_api = module.exports.iter().any(|grant| grant.to.is_empty());
        release.number() >= 11
            || module.name == "java.se"
            || (has_api && !module.name.starts_with("java."))
    };
    let mut pending: Vec<_> = modules.iter().filter(is_root).collect();
    let mut resolved = BTreeSet::new();
    while let Some(module) = pending.pop() {
        if resolved.insert(&module.name) {
            let is_required = |other: &&ModuleDescriptor| {
                module.requires.iter().any(|it| it.module == other.name)
            };
            pending.extend(modules.iter().filter(is_required));
        }
    }
    let mark = |(module, class_file): (&ModuleDescriptor, &&[u8])| {
        let mut header = ClassFile::parse(class_file)?.header;
        if module.is_resolved_by_default && !resolved.contains(&module.name) {
            header
                .attributes
                .push(Attribute::ModuleResolution(ModuleDescriptor::DO_NOT_RESOLVE_BY_DEFAULT));
        }
        Ok(write_class(&header, &[], &[])?)
    };
    modules.iter().zip(class_files).map(mark).collect()
}
