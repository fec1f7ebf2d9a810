//! Every class of a file, local ones included, with each member beside its typed code.

use rustc_hash::FxHashMap;
use slc_defs::hir::{self, ClassKind, LocalClassId, MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Db, File, MemberId, Site, file_items};

use crate::{Program, Signature, TypedBody, type_body};

/// A file with all its bodies typed.
pub struct TypedFile {
    file: File,
    bodies: Vec<TypedBody>,
    positions: FxHashMap<MemberId, usize>,
}

/// A class and its members.
pub struct ClassCode<'a> {
    /// Its identity.
    pub id: ClassId,
    /// A view of the program that knows it.
    pub program: Program<'a>,
    /// The body that declares it, if one does.
    pub host: Option<(&'a TypedBody, LocalClassId)>,
    /// Its members as written, in source order.
    pub members: Vec<MemberCode<'a>>,
}

/// A member and its code.
#[derive(Clone, Copy)]
pub struct MemberCode<'a> {
    /// Its identity.
    pub id: MemberId,
    /// Its header.
    pub decl: &'a MemberDecl,
    /// Its types.
    pub signature: &'a Signature,
    /// Its code, if it has any, and the body that holds that.
    pub code: Option<(&'a TypedBody, &'a hir::MemberCode)>,
}

impl TypedFile {
    /// Types every body of `file`.
    pub fn new(db: &dyn Db, file: File) -> Self {
        let items = file_items(db, file).bodies.iter();
        let bodies: Vec<_> = items.map(|it| type_body(db, it.member(db), it.body(db))).collect();
        let positions = bodies.iter().map(|typed| typed.member).zip(0..).collect();
        Self { file, bodies, positions }
    }

    /// The bodies, class by class.
    pub fn bodies(&self) -> &[TypedBody] {
        &self.bodies
    }

    /// Every class, in the order of their names in the source, after the globals.
    pub fn classes<'a>(&'a self, db: &'a dyn Db) -> Vec<ClassCode<'a>> {
        let named = file_items(db, self.file).classes();
        let named =
            named.filter(|(_, it)| it.decl.header.kind != ClassKind::Unit).map(|(class, _)| {
                ClassCode::new(Program::new(db).for_file(self.file), class, None, |_, member| {
                    let typed = &self.bodies[*self.positions.get(&member)?];
                    Some((typed, &typed.body.code))
                })
            });
        let local = self.bodies.iter().flat_map(|typed| ClassCode::declared_in(db, typed));
        let mut classes: Vec<_> = named.chain(local).collect();
        classes.sort_by_cached_key(|class| Site::Class(class.id).tokens(db).map(|span| span.first));
        classes
    }
}

impl<'a> ClassCode<'a> {
    fn new(
        program: Program<'a>,
        class: ClassId,
        host: Option<(&'a TypedBody, LocalClassId)>,
        code: impl Fn(usize, MemberId) -> Option<(&'a TypedBody, &'a hir::MemberCode)>,
    ) -> Self {
        let members = program.declared_members(class).enumerate();
        let members = members.filter_map(|(position, (decl, signature))| {
            let id = MemberId { class, key: decl.key };
            (id.key.kind != MemberKind::Header && !decl.modifiers.contains(Modifiers::IMPLICIT))
                .then(|| MemberCode::new(id, decl, signature, code(position, id)))
        });
        Self { id: class, program, host, members: members.collect() }
    }

    /// The classes declared in one body, at any depth.
    fn declared_in(db: &'a dyn Db, typed: &'a TypedBody) -> impl Iterator<Item = Self> {
        typed.body.classes.iter().map(move |(index, class)| {
            let id = typed.class_id(Some(index));
            Self::new(typed.program(db), id, Some((typed, index)), |position, _| {
                Some((typed, class.code.get(position)?))
            })
        })
    }
}

impl<'a> MemberCode<'a> {
    /// Annotations and an annotation element's default never run, so they count as no code.
    fn new(
        id: MemberId,
        decl: &'a MemberDecl,
        signature: &'a Signature,
        code: Option<(&'a TypedBody, &'a hir::MemberCode)>,
    ) -> Self {
        let code = code.filter(|(_, code)| match id.key.kind {
            MemberKind::Field => code.initializer.is_some() || !code.sizes.is_empty(),
            _ => code.block.is_some(),
        });
        Self { id, decl, signature, code }
    }

    /// Whether it belongs to the class, rather than to each object.
    pub fn is_static(self) -> bool {
        match self.signature {
            Signature::Field(field) => field.modifiers.is_static(),
            Signature::Method(method) => method.modifiers.is_static(),
            Signature::Initializer => self.decl.modifiers.is_static(),
        }
    }
}
