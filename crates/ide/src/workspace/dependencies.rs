//! What each file depends on, and the reverse: salsa has no such edges.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Name};
use slc_refs::{Facet, Program, Use};

use crate::database::{Database, Shelf, Words};

/// Something that can change, besides the meaning of the names that a checked file mentions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Dependency {
    /// What a class itself declares of a facet.
    Facet(Use),
    /// A file's text and role.
    Text(File),
    /// Which top-level classes and packages have this name.
    Name(Name),
    /// The classes among which a similar name was sought.
    Shelf(Shelf),
    /// Every outline, where there is no finer record.
    Anything,
}

/// What is kept of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Product {
    Facets,
    Diagnostics,
}

/// What one product was made from.
#[derive(Default)]
pub(super) struct Record {
    pub(super) dependencies: FxHashSet<Dependency>,
    /// The files that it uses and that are not checked.
    pub(super) loads: FxHashSet<File>,
}

impl Record {
    /// One that has a file asked again after any change to an outline. Its uses then serve only to
    /// find what it loads, and the annotations that a build copies.
    pub(super) fn brief(db: &Database, file: File, uses: &[Use], sought: &[File]) -> Self {
        let has_texts = db.has_loaded_files() || db.options().build.is_some();
        let headers = uses.iter().map(|&used| match used.facet {
            Facet::Annotations => used,
            _ => Use { facet: Facet::Header, ..used },
        });
        let mut record = match has_texts {
            true => Self::new(db, Program::new(db), file, &Vec::from_iter(headers), sought),
            false => Self::default(),
        };
        record.dependencies.insert(Dependency::Anything);
        record
    }

    /// That of a product of `file` which made these `uses`, and sought classes in `sought`.
    pub(super) fn new(
        db: &Database,
        program: Program<'_>,
        file: File,
        uses: &[Use],
        sought: &[File],
    ) -> Self {
        if !db.keeps_records() {
            return Self::default();
        }
        let uses = uses.iter().copied();
        let mut facets = slc_refs::declaring_facets(program, uses, db.library_sees_sources());
        facets.retain(|used| used.class.file(db) != file);
        let mut loads = FxHashSet::default();
        if db.has_loaded_files() && !db.index().is_scanning {
            loads.extend(
                facets.iter().map(|used| used.class.file(db)).chain(sought.iter().copied()),
            );
            let is_loaded = |other: File| db.source_file(other.path(db)) == Some(other);
            loads.retain(|&other| {
                other != file && !db.index().is_checked(other) && is_loaded(other)
            });
        }
        let texts = loads.iter().copied().map(Dependency::Text);
        let mut dependencies: FxHashSet<_> = texts.collect();
        for used in facets {
            dependencies.insert(Dependency::Facet(used));
            if used.facet == Facet::Annotations {
                let other = used.class.file(db);
                let mentioned =
                    db.lowered(other).into_iter().flat_map(|it| Words::mentioned_in(it).mentioned);
                dependencies
                    .extend(mentioned.map(Dependency::Name).chain([Dependency::Text(other)]));
            }
        }
        Self { dependencies, loads }
    }
}

#[derive(Default)]
pub(super) struct Dependencies {
    of_product: FxHashMap<(File, Product), Box<[Dependency]>>,
    dependants: FxHashMap<Dependency, FxHashSet<(File, Product)>>,
}

impl Dependencies {
    pub(super) fn set(&mut self, product: (File, Product), mut new: FxHashSet<Dependency>) {
        let old = match new.is_empty() {
            true => self.of_product.remove(&product),
            false => self.of_product.insert(product, new.iter().copied().collect()),
        };
        for gone in old.into_iter().flatten().filter(|kept| !new.remove(kept)) {
            let dependants = self.dependants.entry(gone).or_default();
            dependants.remove(&product);
            if dependants.is_empty() {
                self.dependants.remove(&gone);
            }
        }
        for added in new {
            self.dependants.entry(added).or_default().insert(product);
        }
    }

    pub(super) fn dependants(&self, dependency: Dependency) -> Vec<(File, Product)> {
        self.dependants.get(&dependency).into_iter().flatten().copied().collect()
    }
}
