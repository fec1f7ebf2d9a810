//! Finds the classes below a class, local and anonymous ones included.

use rustc_hash::FxHashSet;
use slc_defs::{ClassId, File, KnownClass, MemberId, Name, Origin, file_items};
use slc_refs::Program;

use super::describe::View;
use super::references::class_spellings;
use crate::database::Database;
use crate::edit::Place;
use crate::file_links::FileBody;

/// How far below a class to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Direct,
    All,
}

/// Calls `visit` with each class of `file`, and a view that knows it.
pub(super) fn each_class(db: &Database, file: File, mut visit: impl FnMut(View<'_>, ClassId)) {
    for (class, lowered) in file_items(db, file).classes() {
        visit(View { db, file, body: None }, class);
        let bodies = lowered.members.iter().filter_map(|member| member.body.as_ref());
        for body in bodies.filter(|body| !body.classes.is_empty()) {
            let Some(body) = FileBody::of(db, MemberId { class, key: body.member.key }) else {
                continue;
            };
            for (local, _) in body.typed.body.classes.iter() {
                visit(View { db, file, body: Some(&body) }, body.typed.class_id(Some(local)));
            }
        }
    }
}

/// Whether some class below `class`, which the code at `place` knows, passes a test.
pub(crate) fn any_subtype(
    place: &Place<'_>,
    class: ClassId,
    test: impl Fn(Program<'_>, ClassId) -> bool + Sync,
) -> bool {
    let view = View { db: place.db, file: place.file, body: place.body.as_ref() };
    !map_subtypes(view, class, Reach::All, |view, it| test(view.program(), it).then_some(()))
        .is_empty()
}

/// What `visit` gives for each class below `class` in the checked files and its own.
pub(super) fn map_subtypes<T: Send>(
    view: View<'_>,
    class: ClassId,
    reach: Reach,
    visit: impl Fn(View<'_>, ClassId) -> Option<T> + Sync,
) -> Vec<T> {
    map_subtypes_with(view, class, reach, &[], visit)
}

/// The same, with some files that are not checked.
pub(super) fn map_subtypes_with<T: Send>(
    view: View<'_>,
    class: ClassId,
    reach: Reach,
    unchecked: &[File],
    visit: impl Fn(View<'_>, ClassId) -> Option<T> + Sync,
) -> Vec<T> {
    let db = view.db;
    let home = class.file(db);
    let is_library = home.origin(db) == Origin::Library;
    let implied =
        [KnownClass::Object, KnownClass::Enum, KnownClass::Record, KnownClass::Annotation];
    let is_implied = implied.into_iter().any(|known| view.program().known(known) == class);
    // Those are extended without being named, and a library class through other library classes.
    let is_anywhere = is_implied || is_library && reach == Reach::All;
    let mut names = class_spellings(view, class);
    let mut files = match (is_anywhere, is_library) {
        (true, _) => db.checked_files(),
        (false, true) => Vec::new(),
        (false, false) => vec![home],
    };
    let mut seen_files: FxHashSet<File> = files.iter().copied().collect();
    files.extend(unchecked.iter().filter(|file| seen_files.insert(**file)));
    let mut seen_names = FxHashSet::default();
    let mut found = Vec::new();
    loop {
        if !is_anywhere && class.as_local(db).is_none() {
            let fresh = names.drain(..).filter(|name| seen_names.insert(*name));
            let extending = fresh.flat_map(|name| db.files_extending(name));
            files.extend(extending.filter(|file| seen_files.insert(*file)));
        }
        if files.is_empty() {
            return found;
        }
        let by_file = db.map_parallel(&std::mem::take(&mut files), |db, &file| {
            let mut here: Vec<(Name, Option<T>)> = Vec::new();
            each_class(db, file, |view, other| {
                let program = view.program();
                let is_below = match reach {
                    Reach::Direct => program.supertypes(other).all().any(|it| it == class),
                    Reach::All => program.hierarchy(other).all().skip(1).any(|it| it == class),
                };
                if is_below {
                    here.push((program.info(other).name(), visit(view, other)));
                }
            });
            here
        });
        for (name, output) in by_file.into_iter().flatten() {
            names.extend((reach == Reach::All).then_some(name));
            found.extend(output);
        }
    }
}
