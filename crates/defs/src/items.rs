//! The one query that parses a file, and the file-wide values projected out of it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_syntax::{Dialect, Language, Tokens};

use crate::hir::{Body, ClassKind, FileHeader, LoweredClass, LoweredFile, Modifiers, dotted_name};
use crate::synthesize::{LombokUse, expand_lombok};
use crate::{ClassId, ClassKey, Db, File, MemberId, Name, Origin, Root, library, lower};

/// A member's body as a query key. It keeps its identity while the member does.
#[salsa::tracked(debug)]
pub struct BodyItem<'db> {
    /// The member.
    #[returns(copy)]
    pub member: MemberId,
    /// Its code.
    #[tracked]
    pub body: Arc<Body>,
}

/// A lowered file with identities given to its parts. It changes on every edit, so queries read
/// the projections instead.
#[derive(salsa::SalsaValue)]
pub struct FileItems<'db> {
    /// The file's contents.
    pub lowered: Arc<LoweredFile>,
    /// How it uses Lombok, if it does. `lowered` then has what Lombok adds.
    pub lombok: Option<Box<LombokUse>>,
    /// Its tokens, if it is being edited.
    pub tokens: Option<Arc<Tokens>>,
    /// Its dotted package name, which is empty when it has none.
    pub package: Name,
    /// One entry for each of `lowered.classes`.
    pub class_ids: Vec<ClassId>,
    /// Every body, class by class. A library class lists none.
    pub bodies: Vec<BodyItem<'db>>,
    positions: FxHashMap<ClassId, usize>,
    member_classes: FxHashMap<ClassId, Vec<(Name, ClassId)>>,
}

/// Parses and lowers `file`.
#[salsa::tracked(no_eq)]
pub fn file_items<'db>(db: &'db dyn Db, file: File) -> FileItems<'db> {
    let origin = file.origin(db);
    let (dialect, release) = match origin {
        Origin::Source(dialect) => (dialect, db.library().language_level()),
        // A jar may have records and sealed classes whatever the release.
        Origin::Library => (Dialect::Java, Language::LATEST_RELEASE),
    };
    let text = file.text(db);
    let language = Language { dialect, release };
    let (lowered, tokens) = db.drafts().lower(file, text, language).unzip();
    let lower = || Arc::new(lower::lower_with_lines(text, language, db.needs_lines()));
    let lowered =
        lowered.or_else(|| db.shared_lowering(file, language, &lower)).unwrap_or_else(lower);
    let is_java = origin == Origin::Source(Dialect::Java);
    let (lowered, lombok) = match is_java.then(|| expand_lombok(db, file, &lowered)).flatten() {
        Some((expanded, usage)) => (Arc::new(expanded), Some(Box::new(usage))),
        None => (lowered, None),
    };
    let package = dotted_name(&lowered.header.package);

    let mut class_ids: Vec<ClassId> = Vec::with_capacity(lowered.classes.len());
    let mut bodies = Vec::new();
    let mut member_classes = FxHashMap::<_, Vec<_>>::default();
    let mut namesakes = FxHashMap::<_, u32>::default();
    for class in &lowered.classes {
        let name = class.decl.header.name.name;
        let container = class.parent.map(|parent| class_ids[parent as usize]);
        let seen = namesakes.entry((container, name)).or_default();
        let id = ClassId::new(db, file, container, ClassKey::Named { name, index: *seen });
        *seen += 1;
        class_ids.push(id);
        if let Some(container) = container {
            member_classes.entry(container).or_default().push((name, id));
        }
        if origin != Origin::Library {
            for body in class.members.iter().filter_map(|member| member.body.clone()) {
                bodies.push(BodyItem::new(db, MemberId { class: id, key: body.member.key }, body));
            }
        }
    }
    let positions = class_ids.iter().copied().zip(0..).collect();
    FileItems { lowered, lombok, tokens, package, class_ids, bodies, positions, member_classes }
}

impl<'db> FileItems<'db> {
    /// The top-level and member classes that are written, in source order, after the globals.
    pub fn classes(&self) -> impl Iterator<Item = (ClassId, &LoweredClass)> {
        let all = self.class_ids.iter().copied().zip(&self.lowered.classes);
        all.take_while(|(_, class)| !class.decl.header.modifiers.contains(Modifiers::IMPLICIT))
    }

    /// One of those classes, or one that Lombok generates.
    pub fn class(&self, class: ClassId) -> Option<&LoweredClass> {
        Some(&self.lowered.classes[*self.positions.get(&class)?])
    }

    /// The body of a member of one of them.
    pub fn body(&self, db: &dyn Db, member: MemberId) -> Option<BodyItem<'db>> {
        let class = self.positions.get(&member.class)?;
        let first = self.bodies.partition_point(|it| self.positions[&it.member(db).class] < *class);
        // Bodies are in the order of their members.
        let scope = crate::class_scope(db, member.class);
        let is_earlier = |other: MemberId| {
            other.class == member.class && scope.position(other.key) < scope.position(member.key)
        };
        let rest = &self.bodies[first..];
        rest.get(rest.partition_point(|it| is_earlier(it.member(db))))
            .copied()
            .filter(|it| it.member(db) == member)
    }

    /// The member classes of one of them, in source order.
    pub fn member_classes(&self, class: ClassId) -> &[(Name, ClassId)] {
        self.member_classes.get(&class).map_or(&[], Vec::as_slice)
    }
}

/// The names that a file brings into scope.
#[derive(Debug, PartialEq, Eq)]
pub struct FileScope {
    /// Its dotted package name.
    pub package: Name,
    /// Its root.
    pub root: Root,
    /// Its package line and imports.
    pub header: FileHeader,
    /// Its top-level classes, the first of each name.
    pub classes: FxHashMap<Name, ClassId>,
    /// The class of its top-level variables and functions, if it has any.
    pub globals: Option<ClassId>,
    /// Whether it has top-level members, and so imports the module `java.base`.
    pub is_compact: bool,
}

/// The scope of `file`.
#[salsa::tracked]
pub fn file_scope(db: &dyn Db, file: File) -> Arc<FileScope> {
    if file.origin(db) == Origin::Library {
        let (package, name) = library::top_level_class_of(db, file);
        let classes = [(name, ClassId::top_level(db, file, name))].into_iter().collect();
        let (root, header) = (Root::LIBRARY, FileHeader::default());
        let (globals, is_compact) = (None, false);
        return Arc::new(FileScope { package, root, header, classes, globals, is_compact });
    }
    let items = file_items(db, file);
    let mut classes = FxHashMap::default();
    let mut globals = None;
    for (id, class) in items.classes().filter(|(_, class)| class.parent.is_none()) {
        if class.decl.header.kind == ClassKind::Globals {
            globals = Some(id);
        } else if !class.decl.header.kind.is_implicit() {
            classes.entry(class.decl.header.name.name).or_insert(id);
        }
    }
    let package = items.package;
    let root = db.root_of(file, package);
    let first = items.lowered.classes.first().map(|class| class.decl.header.kind);
    let is_compact = matches!(first, Some(ClassKind::Globals | ClassKind::Compact));
    let header = items.lowered.header.clone();
    Arc::new(FileScope { package, root, header, classes, globals, is_compact })
}
