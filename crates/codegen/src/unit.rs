//! What is known of one source file while it is compiled.

mod captures;
mod descriptors;
mod gaps;
mod lines;
mod names;
mod numbering;

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use slc_defs::hir::{Context, ExprId, ExprKind, LocalId, New, Parameter};
use slc_defs::{ClassId, File, FileItems, KnownClass, MemberId, file_items};
use slc_refs::{Program, Ty, TypedBody};

use crate::Options;
use crate::class::HelperClass;
use crate::tree::Variable;
pub use names::binary_name;

/// Why a file is compiled. Only for a build must it be free of errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Build,
    /// To show the code that a build would write.
    Listing,
    /// To measure that code, for which no bridge is needed.
    Frames,
    /// To find each variable's slot, for which dead code is kept.
    Slots,
}

/// A compilation unit (JLS 7.3).
pub(crate) struct Unit<'a> {
    /// Knows no local class: see [`Self::program_of`].
    pub(crate) program: Program<'a>,
    pub(crate) file: File,
    pub(crate) items: &'a FileItems<'a>,
    pub(crate) options: Options,
    pub(crate) purpose: Purpose,
    pub(crate) release: u8,
    /// Every class, local ones included, each before those inside it.
    pub(crate) classes: Vec<ClassId>,
    /// All of them are known before the first class is written.
    pub(crate) helpers: RefCell<Vec<HelperClass>>,
    /// The classes whose constants each class has copied.
    pub(crate) constant_sources: RefCell<FxHashMap<ClassId, Vec<ClassId>>>,
    /// The tokens that follow a comment with `@deprecated`.
    pub(crate) deprecation_comments: Vec<u32>,
    /// The reference interfaces that have been named, each with the type that it refers to.
    pub(crate) references: RefCell<Vec<(ClassId, Ty)>>,
    bodies: FxHashMap<MemberId, &'a TypedBody>,
    names: RefCell<names::Names>,
    captures: FxHashMap<ClassId, Vec<LocalId>>,
    lines: OnceCell<Vec<u32>>,
    pub(crate) gaps: gaps::Gaps,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(
        program: Program<'a>,
        file: File,
        bodies: impl Iterator<Item = &'a TypedBody> + Clone,
        options: Options,
        purpose: Purpose,
    ) -> Self {
        let items = file_items(program.db, file);
        let mut unit = Self {
            program,
            file,
            items,
            options,
            purpose,
            release: program.release(),
            classes: items.class_ids.clone(),
            helpers: RefCell::default(),
            constant_sources: RefCell::default(),
            deprecation_comments: Vec::new(),
            references: RefCell::default(),
            bodies: bodies.clone().map(|body| (body.member, body)).collect(),
            names: RefCell::default(),
            captures: FxHashMap::default(),
            lines: OnceCell::new(),
            gaps: gaps::Gaps::default(),
        };
        if matches!(purpose, Purpose::Build | Purpose::Listing) {
            unit.deprecation_comments = crate::metadata::deprecation_comments(&unit);
        }
        items.class_ids.iter().for_each(|&class| _ = unit.class_name(class));
        for typed in bodies.filter(|it| !it.body.classes.is_empty()) {
            for class in numbering::classes_in_order(&typed.body) {
                let class = typed.class_id(Some(class));
                unit.name_local_class(class);
                unit.classes.push(class);
            }
            unit.captures.extend(captures::captured_variables(typed.extend(program), typed));
        }
        unit
    }

    /// The body of a member of a top-level or member class, if it has code or annotations.
    pub(crate) fn body(&self, member: MemberId) -> Option<&'a TypedBody> {
        self.bodies.get(&member).copied()
    }

    /// The body that declares a local class, or a class inside one.
    pub(crate) fn body_around(&self, class: ClassId) -> Option<&'a TypedBody> {
        self.body(class.as_local(self.program.db)?.0)
    }

    /// The `new` that declares an anonymous class, with the body that it is in.
    pub(crate) fn creation(&self, class: ClassId) -> Option<(&'a TypedBody, ExprId, &'a New)> {
        let (typed, (_, local)) = (self.body_around(class)?, class.as_local(self.program.db)?);
        typed.body.exprs.iter().find_map(|(id, expr)| match &expr.kind {
            ExprKind::New(new) if new.class == Some(local) => Some((typed, id, &**new)),
            _ => None,
        })
    }

    /// A view that knows `class`, and every class that its members' headers can name.
    pub(crate) fn program_of(&self, class: ClassId) -> Program<'a> {
        self.body_around(class).map_or(self.program, |typed| typed.extend(self.program))
    }

    /// A method's formals as they are written.
    pub(crate) fn written_formals(&self, method: MemberId) -> &'a [Parameter] {
        let scope = self.program_of(method.class).scope(method.class);
        scope.position(method.key).map_or(&[], |it| &scope.outline.members[it].parameters)
    }

    /// The body that declares a variable, and its local there.
    pub(crate) fn local(&self, variable: Variable) -> Option<(&'a TypedBody, LocalId)> {
        let declaration = variable.declaration?;
        Some((self.body(declaration.body)?, declaration.local))
    }

    /// Whether the JVM lets nested classes use each other's private members (JVMS 5.4.4).
    pub(crate) fn has_nests(&self) -> bool {
        self.release >= 11
    }

    /// The version of its class files.
    pub(crate) fn major_version(&self) -> u16 {
        slc_classfile::Release::new(self.release).unwrap_or_default().major_version()
    }

    pub(crate) fn known(&self, class: KnownClass) -> Ty {
        self.program.known(class).into()
    }

    /// The class of the enclosing instance that the constructors of `class` take. A class that is
    /// declared before `this(…)` or `super(…)` takes that of the object under construction.
    pub(crate) fn outer_instance(&self, class: ClassId) -> Option<ClassId> {
        let info = self.program_of(class).info(class);
        match info.context {
            Context::Instance => info.outer,
            Context::EarlyConstruction => self.outer_instance(info.outer?),
            Context::Static => None,
        }
    }

    /// The variables of [`Self::body_around`] that the constructors of `class` take last.
    pub(crate) fn captures(&self, class: ClassId) -> &[LocalId] {
        self.captures.get(&class).map_or(&[], Vec::as_slice)
    }

    /// Whether `class` is an enum or the body of one of its constants.
    pub(crate) fn is_enum_like(&self, class: ClassId) -> bool {
        let program = self.program_of(class);
        let info = program.info(class);
        info.is_enum()
            || (info.placement == Some(slc_defs::hir::Placement::Anonymous)
                && program
                    .supertypes(class)
                    .superclass
                    .is_some_and(|it| program.info(it).is_enum()))
    }
}
