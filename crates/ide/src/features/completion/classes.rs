//! Completes the classes of other files, in scope or not.
//!
//! There may be very many, and a class file is read to look one up. So each source gives a bounded
//! number of names, those are ordered by what their spelling says, and only the best are looked up.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{ClassId, Name, file_items};
use slc_refs::{Definition, Route, TypeLookup, dotted_name};

use super::catalog::{ClassName, SortedClasses};
use super::class_role::ClassRole;
use super::context::Expected;
use super::matching::matches_closely;
use super::ranking::{Points, nearness};
use super::{Candidate, Found, MAX_ITEMS, Request, Subject};
use crate::features::typing_position::Qualifier;

/// How many names one request looks up.
const MAX_LOOKUPS: usize = 400;
/// How many classes that need an import are offered, besides those of the expected type.
const MAX_DISTANT: usize = 32;
/// How many files are searched for subclasses of the expected type.
const MAX_SUBCLASS_FILES: usize = 256;

pub(super) fn add(request: &Request<'_>, found: &mut Found) {
    let mut leads = Leads { request, names: FxHashMap::default(), is_cut: false };
    match request.qualifier {
        _ if request.context.expected == Expected::Package => return,
        Some(Qualifier::Package(package)) => leads.add_package(package, 0),
        None if request.context.allows_types() => leads.add_simple_names(),
        _ => return,
    }
    let known = found.candidates.iter().filter_map(|candidate| match candidate.subject {
        Subject::Named(Definition::Class(class)) => Some(class),
        _ => None,
    });
    let mut seen: FxHashSet<_> = known.collect();
    found.is_incomplete |= leads.is_cut || leads.names.len() > MAX_LOOKUPS;
    let (mut near, mut distant) = (0, 0);
    // Only a class that suits the expected type is offered past the limit.
    let wants_related = request.role != ClassRole::Any && !request.expected.types.is_empty();
    for (name, points) in leads.best() {
        if distant >= MAX_DISTANT && points < nearness::PACKAGE_IN_SCOPE && !wants_related {
            found.is_incomplete = true;
            continue;
        }
        let class = request.class_named(name).filter(|class| !seen.contains(class));
        let Some((class, candidate)) =
            class.and_then(|it| Some((it, request.class_candidate(it, points)?)))
        else {
            continue;
        };
        let (count, limit) = match candidate.subject {
            Subject::DistantClass(_) => (&mut distant, MAX_DISTANT),
            _ => (&mut near, MAX_ITEMS),
        };
        if *count < limit || request.class_fit(class) > 0 {
            *count += 1;
            seen.insert(class);
            found.candidates.push(candidate);
        } else {
            found.is_incomplete = true;
        }
    }
    let likely = likely_classes(request).into_iter().filter(|class| seen.insert(*class));
    found
        .candidates
        .extend(likely.filter_map(|it| request.class_candidate(it, nearness::OTHER_PACKAGE)));
}

/// The names that are worth looking up, with what their source is worth.
struct Leads<'r, 'a> {
    request: &'r Request<'a>,
    names: FxHashMap<ClassName, Points>,
    /// Whether a source had more.
    is_cut: bool,
}

impl Leads<'_, '_> {
    fn add(&mut self, (names, is_cut): (Vec<ClassName>, bool), points: Points) {
        self.request.position.db.count_steps(names.len());
        for name in names {
            self.names.entry(name).and_modify(|it| *it = points.max(*it)).or_insert(points);
        }
        self.is_cut |= is_cut;
    }

    fn add_sorted(&mut self, classes: Option<&SortedClasses>, points: Points) {
        self.add(classes.map(|it| it.matching(self.request.typed)).unwrap_or_default(), points);
    }

    fn add_package(&mut self, package: Name, points: Points) {
        let (db, root) = (self.request.position.db, self.request.resolver.file_scope().root);
        for catalog in [&db.index().catalog(), db.library_catalog()] {
            self.add_sorted(catalog.package(root, package), points);
        }
    }

    fn add_simple_names(&mut self) {
        let request = self.request;
        let (db, scope) = (request.position.db, request.resolver.file_scope());
        let on_demand = scope.header.imports.iter().filter(|it| it.is_on_demand && !it.is_module);
        let on_demand = on_demand.map(|import| dotted_name(&import.path));
        for package in [scope.package, Name::JAVA_LANG].into_iter().chain(on_demand) {
            self.add_package(package, nearness::PACKAGE_IN_SCOPE);
        }
        // The library has no index of subclasses, but keeps most of them beside their superclass.
        for class in wanted_superclasses(request) {
            self.add_package(request.program.info(class).package, nearness::EVERYDAY_PACKAGE);
        }
        let is_one_letter = request.typed.chars().count() == 1;
        // So little says nothing of which of very many classes is meant, or even that a class is.
        let is_vague = request.typed.is_empty()
            || is_one_letter
                && request.role == ClassRole::Any
                && request.typed.starts_with(char::is_lowercase);
        self.is_cut |= is_vague;
        if !is_vague {
            let (project, library) = (db.index().catalog(), db.library_catalog());
            self.add_sorted(Some(&project.importable), nearness::OTHER_PACKAGE);
            match library.importable.matching(request.typed) {
                // These would be the first in the alphabet, and each would cost a class file.
                (_, true) if is_one_letter => self.is_cut = true,
                found => self.add(found, nearness::LIBRARY_PACKAGE),
            }
            for catalog in [&project, library] {
                self.add_sorted(Some(&catalog.everyday), nearness::EVERYDAY_PACKAGE);
            }
        }
        if !is_vague || request.role != ClassRole::Any {
            let named = request.with_mentions(|mentions| {
                let classes = &mentions.classes;
                [&classes.imported, &classes.members].map(|it| it.matching(request.typed))
            });
            named.into_iter().flatten().for_each(|names| self.add(names, nearness::OTHER_PACKAGE));
        }
    }

    /// The likeliest names, best first.
    fn best(self) -> impl Iterator<Item = (ClassName, Points)> {
        let request = self.request;
        let mut all: Vec<_> = self.names.into_iter().collect();
        request.with_mentions(|mentions| {
            for (class, points) in &mut all {
                *points = nearness::with_imports(*points, mentions.classes.imported.count(*class));
            }
        });
        let endings = request.likely_endings();
        all.sort_by_cached_key(|&(ClassName { name, container }, points)| {
            let ends_well = endings.iter().any(|ending| name.as_str().ends_with(ending));
            let points = points + request.word_points(name);
            (!ends_well, Reverse(points), name.as_str(), container.as_str())
        });
        all.into_iter().take(MAX_LOOKUPS)
    }
}

/// The classes whose subclasses are wanted.
fn wanted_superclasses(request: &Request<'_>) -> Vec<ClassId> {
    let wants_subclass = matches!(request.role, ClassRole::Created | ClassRole::Tested);
    request.expected.types.iter().filter(|_| wants_subclass).filter_map(|ty| ty.class()).collect()
}

/// The expected classes, their subclasses in the project, and the classes that the file names.
fn likely_classes(request: &Request<'_>) -> Vec<ClassId> {
    let (db, program) = (request.position.db, request.program);
    if request.qualifier.is_some() {
        return Vec::new();
    }
    let (mut family, mut next, mut budget) = (wanted_superclasses(request), 0, MAX_SUBCLASS_FILES);
    while let Some(&parent) = family.get(next) {
        next += 1;
        let name = program.info(parent).name();
        let files: Vec<_> = request
            .with_mentions(|it| it.extending(name).take(budget + 1).collect())
            .unwrap_or_default();
        // Part of an unordered list would differ from run to run.
        let Some(left) = budget.checked_sub(files.len()) else { continue };
        budget = left;
        for file in db.sorted_by_path(files) {
            for &class in &file_items(db, file).class_ids {
                if program.supertypes(class).all().any(|it| it == parent)
                    && !family.contains(&class)
                {
                    family.push(class);
                }
            }
        }
    }
    family.extend(request.expected.types.iter().filter_map(|ty| ty.element().class()));
    family.retain(|&class| request.class_named(request.name_of(class)) == Some(class));

    let mut written: Vec<_> =
        request.usage.words().filter(|it| it.starts_with(char::is_uppercase)).collect();
    written.retain(|word| matches_closely(request.typed, word));
    written.sort_unstable();
    let in_scope =
        written.into_iter().filter_map(|word| match request.scope().lookup(Name::new(word)) {
            TypeLookup::Found(class) => Some(class),
            _ => None,
        });
    family.into_iter().chain(in_scope).collect()
}

impl Request<'_> {
    fn name_of(&self, class: ClassId) -> ClassName {
        let info = self.program.info(class);
        let outer = info.outer.map(|outer| Name::new(&self.program.qualified_name(outer)));
        ClassName { name: info.name(), container: outer.unwrap_or(info.package) }
    }

    /// The class of a name, if it may be used here.
    fn class_named(&self, ClassName { name, container }: ClassName) -> Option<ClassId> {
        let lookup = match self.resolver.package_member(container, name) {
            TypeLookup::Missing | TypeLookup::Unknown if container != Name::EMPTY => {
                let dotted = container.as_str();
                let (container, outer) = dotted.rsplit_once('.').unwrap_or(("", dotted));
                let outer = ClassName { name: Name::new(outer), container: Name::new(container) };
                self.resolver.member_type(Route::Qualifier(self.class_named(outer)?), name)
            }
            lookup => lookup,
        };
        if let TypeLookup::Found(class) = lookup { Some(class) } else { None }
    }

    /// The last words that the name of a class for this place is likely to have.
    fn likely_endings(&self) -> Vec<&'static str> {
        let names = wanted_superclasses(self).into_iter().map(|it| self.program.info(it).name());
        let mut endings: Vec<_> = names.map(Name::as_str).collect();
        if self.role == ClassRole::Exception || endings.contains(&"Throwable") {
            endings.extend(["Exception", "Error", "Throwable"]);
        }
        endings
    }

    /// The candidate for a class, unless it is illegal here or its name means something else.
    fn class_candidate(&self, class: ClassId, points: Points) -> Option<Candidate> {
        let (info, named) = (self.program.info(class), Subject::Named(Definition::Class(class)));
        let name = info.name();
        if !self.matches(name.as_str()) || !self.admits(class) {
            return None;
        }
        let (subject, nearness) = match self.qualifier.is_none().then(|| self.scope().lookup(name))
        {
            None => (named, points),
            Some(TypeLookup::Found(found)) if found == class => (named, nearness::PACKAGE_IN_SCOPE),
            Some(TypeLookup::Found(_) | TypeLookup::Variable(_) | TypeLookup::NeedsInstance(_))
                if self.class_fit(class) <= 0 =>
            {
                return None;
            }
            Some(_) => {
                let as_member = if info.outer.is_some() { nearness::AS_MEMBER_CLASS } else { 0 };
                let is_internal = class.is_binary(self.position.db)
                    && info.package.as_str().split('.').any(|it| matches!(it, "internal" | "impl"));
                let as_internal = if is_internal { nearness::AS_INTERNAL } else { 0 };
                (Subject::DistantClass(class), points + as_member + as_internal)
            }
        };
        Some(Candidate { name, subject, nearness })
    }
}
