//! Which unchecked files a file uses.
//!
//! This follows from the file's text and not from the lookups that ran, because a cached query
//! looks nothing up. So the answer after any edits is that of a fresh check.

use rustc_hash::FxHashSet;
use slc_defs::hir::{Body, ClassDecl, ExprId, ExprKind, Ident, MemberKind};
use slc_defs::{Db, File, Name, file_items, file_scope};
use slc_refs::Depth;

use crate::database::{Database, member_types, supertypes};

/// The dotted names in a file that may start with a class or a package.
#[derive(Default)]
struct Paths {
    types: FxHashSet<Vec<Name>>,
    /// Those before a `.` in an expression, where a variable would come first.
    receivers: FxHashSet<Vec<Name>>,
    classes: FxHashSet<Name>,
    fields: FxHashSet<Name>,
}

fn names(path: &[Ident]) -> Vec<Name> {
    path.iter().map(|ident| ident.name).collect()
}

impl Paths {
    fn add_class(&mut self, class: &ClassDecl) {
        self.classes.insert(class.header.name.name);
        let members = class.members.iter().flat_map(|member| member_types(member));
        self.types.extend(supertypes(&class.header).chain(members).map(|ty| names(ty.path())));
        let fields = class.members.iter().filter(|member| member.key.kind == MemberKind::Field);
        self.fields.extend(fields.map(|field| field.key.name));
    }

    fn add_body(&mut self, body: &Body) {
        body.classes.values().for_each(|class| self.add_class(&class.decl));
        self.types.extend(body.types.values().map(|ty| names(ty.path())));
        for expr in body.exprs.values() {
            if let ExprKind::Select { receiver, .. } = expr.kind {
                self.receivers.extend(dotted(body, receiver));
            }
        }
    }
}

/// No class has a longer name that a file system could hold, and the cap keeps this linear.
const MAX_SEGMENTS: usize = 64;

fn dotted(body: &Body, mut expr: ExprId) -> Option<Vec<Name>> {
    let mut path = Vec::new();
    while path.len() < MAX_SEGMENTS {
        match body.exprs[expr].kind {
            ExprKind::Select { receiver, name } => {
                path.insert(0, name);
                expr = receiver;
            }
            ExprKind::Name { name, local: None } => {
                path.insert(0, name);
                return Some(path);
            }
            _ => break,
        }
    }
    None
}

/// The unchecked files that `file` names, within what is checked at `depth`, sorted by path.
pub(super) fn loaded_by(db: &Database, file: File, depth: Depth) -> Vec<File> {
    let scope = file_scope(db, file);
    let Some(root) = scope.root else { return Vec::new() };
    let mut paths = Paths::default();
    for class in &file_items(db, file).lowered.classes {
        paths.add_class(&class.decl);
        let bodies = class.members.iter().filter_map(|member| member.body.as_deref());
        let bodies = bodies.filter(|body| depth > Depth::Declarations || body.is_in_outline());
        bodies.for_each(|body| paths.add_body(body));
    }

    let mut used = FxHashSet::default();
    // A file that fails to declare its class is used too, since its errors say why.
    let mut find = |package: Name, name: Name| {
        db.class_cell(root, package, name).candidates(db).iter().any(|&candidate| {
            let found = file_scope(db, candidate);
            used.insert(candidate);
            found.package == package && found.classes.contains_key(&name)
        })
    };
    let mut on_demand = Vec::new();
    let mut qualified = Vec::new();
    for import in &scope.header.imports {
        let path = names(&import.path);
        if import.is_on_demand {
            on_demand.push(path.iter().fold(Name::EMPTY, |package, name| package.join(*name)));
        } else if !import.is_static {
            paths.classes.extend(path.last());
        }
        qualified.push(path);
    }
    paths.receivers.retain(|path| !paths.fields.contains(&path[0]));
    for path in paths.types.into_iter().chain(paths.receivers) {
        let Some(&first) = path.first().filter(|first| !paths.classes.contains(first)) else {
            continue;
        };
        if !find(scope.package, first)
            && on_demand.iter().filter(|&&package| find(package, first)).count() == 0
        {
            qualified.push(path);
        }
    }
    for path in qualified {
        let mut package = Name::EMPTY;
        for pair in path.windows(2).take(MAX_SEGMENTS) {
            package = package.join(pair[0]);
            if find(package, pair[1]) {
                break;
            }
        }
    }
    let index = db.index();
    let unchecked = used.into_iter().filter(|&other| other != file && !index.is_checked(other));
    db.sorted_by_path(unchecked.collect())
}
