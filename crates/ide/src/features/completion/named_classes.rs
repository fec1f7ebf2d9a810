//! The classes that the checked files import, and their member classes, kept sorted through edits.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use slc_defs::Name;
use slc_defs::hir::LoweredFile;
use slc_refs::dotted_name;

use super::catalog::{ClassName, MAX_READ};
use super::matching::{humps, lowercase, matches_closely};

/// What one file adds to [`NamedClasses`], each as the names of a dotted path.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct ClassPaths {
    imported: Vec<Vec<Name>>,
    members: Vec<Vec<Name>>,
}

impl ClassPaths {
    pub(crate) fn of(file: &LoweredFile) -> Self {
        let imports = file.header.imports.iter().filter(|it| !it.is_on_demand && !it.is_static);
        let imported = imports.map(|import| import.path.iter().map(|it| it.name).collect());
        let package = dotted_name(&file.header.package);
        let members = file.classes.iter().filter(|class| class.parent.is_some()).map(|class| {
            let outward =
                std::iter::successors(Some(class), |it| file.classes.get(it.parent? as usize));
            let mut path: Vec<_> = outward.map(|it| it.decl.header.name.name).collect();
            path.push(package);
            path.reverse();
            path
        });
        Self { imported: imported.collect(), members: members.collect() }
    }
}

/// Some classes, with how many files name each.
#[derive(Default)]
pub(super) struct CountedClasses {
    counts: FxHashMap<ClassName, usize>,
    /// Each name in lower case, then as it is, then its container.
    sorted: BTreeSet<(String, &'static str, &'static str)>,
}

/// The classes that a project is likely to name, beyond its own top-level ones.
#[derive(Default)]
pub(crate) struct NamedClasses {
    pub(super) imported: CountedClasses,
    pub(super) members: CountedClasses,
}

impl NamedClasses {
    /// Takes in a change to one file.
    pub(crate) fn update(&mut self, old: &ClassPaths, new: &ClassPaths) {
        if old != new {
            self.imported.update(&old.imported, &new.imported);
            self.members.update(&old.members, &new.members);
        }
    }
}

fn class_name(path: &[Name]) -> Option<ClassName> {
    let (&name, outer) = path.split_last()?;
    let outer = outer.iter().map(|it| it.as_str()).filter(|it| !it.is_empty());
    Some(ClassName { name, container: Name::new(&outer.collect::<Vec<_>>().join(".")) })
}

impl CountedClasses {
    fn update(&mut self, old: &[Vec<Name>], new: &[Vec<Name>]) {
        let key = |ClassName { name, container }| {
            (lowercase(name.as_str()).collect(), name.as_str(), container.as_str())
        };
        for class in new.iter().filter_map(|path| class_name(path)) {
            let count = self.counts.entry(class).or_default();
            *count += 1;
            if *count == 1 {
                self.sorted.insert(key(class));
            }
        }
        for class in old.iter().filter_map(|path| class_name(path)) {
            let count = self.counts.entry(class).or_default();
            *count = count.saturating_sub(1);
            if *count == 0 {
                self.counts.remove(&class);
                self.sorted.remove(&key(class));
            }
        }
    }

    pub(super) fn count(&self, class: ClassName) -> usize {
        self.counts.get(&class).copied().unwrap_or(0)
    }

    /// Those that match `typed`, and whether more may.
    pub(super) fn matching(&self, typed: &str) -> (Vec<ClassName>, bool) {
        let first_word = humps(typed).next().unwrap_or_default();
        let (mut found, mut is_cut) = (Vec::new(), false);
        let mut starts = vec![typed, first_word];
        starts.dedup();
        for start in starts {
            let start: String = lowercase(start).collect();
            let from_start = self.sorted.range((start.clone(), "", "")..);
            let mut run = from_start.take_while(|entry| entry.0.starts_with(&start));
            let read = run.by_ref().take(MAX_READ).filter(|it| matches_closely(typed, it.1));
            found.extend(
                read.map(|it| ClassName { name: Name::new(it.1), container: Name::new(it.2) }),
            );
            is_cut |= run.next().is_some();
        }
        (found, is_cut)
    }
}
