//! The `links` view: what each identifier of a file names.

use camino::Utf8Path;
use serde::Serialize;
use slc_defs::hir::{LocalKind, MemberKind, Span};
use slc_defs::{File, MemberId, Name, Owner};
use slc_refs::{Signature, Target};

use super::scopes::ScopeTree;
use super::symbol::Describer;
use super::{Place, ScopeId, Selection};
use crate::database::Database;
use crate::file_links::{FileLink, file_links, type_bodies};
use crate::{Cancelled, Position, Snapshot};

/// The uses of names in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Links {
    /// In source order. The name in `new C()` has two: the type, then the constructor. A static
    /// import has one for each member of its name.
    pub links: Vec<Link>,
}

impl Links {
    /// Keeps only the links in the selected members. Each `scope_id` stays that of the whole file.
    pub fn retain(&mut self, selection: &Selection) {
        self.links.retain(|link| selection.contains(link.position));
    }
}

/// What sort of thing an identifier names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// A local variable, static or not, a pattern variable, a resource, or the parameter of a `catch`.
    Local,
    /// A formal of a method, a constructor or a lambda.
    Parameter,
    /// A variable at the top of the file.
    Global,
    /// A field, an enum constant, or an array's `length`.
    Field,
    /// A method, or a function at the top of the file.
    Method,
    /// A constructor, named by its class after `new`, or by `this`, `super` or `::new`.
    Constructor,
    /// A class or interface.
    Type,
    /// A type variable.
    TypeVariable,
    /// A package.
    Package,
    /// The label of a statement.
    Label,
    /// Nothing.
    Unresolved,
}

/// One use of a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    /// The identifier.
    pub name: String,
    /// Where it starts.
    #[serde(flatten)]
    pub position: Position,
    /// What it names.
    pub kind: LinkKind,
    /// A variable's type or a method's result as it is here, with type arguments put in, or the class that is named or constructed.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    /// The class that declares the member, nested class, type variable, variable or label.
    pub owner: Option<String>,
    /// The class it is used from. A global function's is `global`.
    pub from: Option<String>,
    /// The name of the innermost scope that the identifier is in.
    pub scope: String,
    /// That scope in the file's [`Scopes`](super::Scopes).
    pub scope_id: ScopeId,
    /// The declared name, if it is in the program. A default constructor has its class's.
    pub target: Option<Place>,
    /// The full name of a package, class or member, such as `java.lang.Math.max(int,int)`.
    /// The formals are erased.
    pub qualified_name: Option<String>,
    /// Whether it may be used from there.
    pub is_accessible: bool,
}

impl Snapshot {
    /// Every identifier of a file that refers to something, or fails to.
    pub fn links(&self, path: &Utf8Path) -> Result<Links, Cancelled> {
        self.query_file(path, |db, file| {
            let bodies = type_bodies(db, file, |_| true);
            let scopes = ScopeTree::new(db, file, &bodies);
            let links = file_links(db, file, &bodies);
            Links { links: links.iter().map(|found| describe(db, file, &scopes, found)).collect() }
        })
    }
}

fn describe(db: &Database, file: File, scopes: &ScopeTree<'_>, found: &FileLink<'_>) -> Link {
    let describer = Describer { db, file, body: found.body };
    let (program, link) = (describer.program(), found.link);
    let (owner, qualified_name) = match (link.target, found.body) {
        (Target::Member(member), _) => (Some(member.class), Some(member_path(describer, member))),
        (Target::Class(class), _) => {
            (program.info(class).outer, Some(program.qualified_name(class)))
        }
        (Target::Package(package), _) => (None, Some(package.to_string())),
        (Target::Local(local), Some(body)) => (Some(body.class_id(body.body[local].class)), None),
        (Target::TypeVariable(variable), _) => (Some(variable.class), None),
        (Target::Label(_), _) => (link.from, None),
        _ => (None, None),
    };
    let from = if let Owner::Class(header) = link.owner { Some(header) } else { link.from };
    let location = db.span_location(file, Span::token(found.token));
    let scope_id = scopes.at(found.token);
    Link {
        name: location.text().to_owned(),
        position: location.start(),
        kind: link_kind(db, file, found),
        ty: link_type(db, file, found),
        owner: owner.map(|class| program.class_name(class)),
        from: from.map(|class| program.class_name(class)),
        scope: scopes[scope_id].name.clone(),
        scope_id,
        target: found.declaration(db).and_then(|site| Place::of(db, site)),
        qualified_name,
        is_accessible: link.is_accessible,
    }
}

fn member_path(describer: Describer<'_>, member: MemberId) -> String {
    let program = describer.program();
    let path = format!("{}.{}", program.qualified_name(member.class), member.key.name);
    let Some(method) = program.member(member).and_then(Signature::as_method) else { return path };
    let formals = method.formals.iter().map(|formal| {
        let mode = if formal.is_ref { "ref " } else { "" };
        format!("{mode}{}", program.qualified_type_name(program.erasure(formal.ty)))
    });
    format!("{path}({})", formals.collect::<Vec<_>>().join(","))
}

pub(super) fn link_kind(db: &Database, file: File, found: &FileLink<'_>) -> LinkKind {
    let program = Describer { db, file, body: found.body }.program();
    match found.link.target {
        Target::Local(local) => match found.body.map(|body| body.body[local].kind) {
            Some(LocalKind::Parameter | LocalKind::LambdaParameter) => LinkKind::Parameter,
            _ => LinkKind::Local,
        },
        Target::Member(member) => match member.key.kind {
            MemberKind::Field if program.info(member.class).is_globals() => LinkKind::Global,
            MemberKind::Field => LinkKind::Field,
            MemberKind::Constructor => LinkKind::Constructor,
            MemberKind::Method | MemberKind::Initializer | MemberKind::Header => LinkKind::Method,
        },
        Target::ArrayMember if found.link.name.name == Name::CONSTRUCTOR => LinkKind::Constructor,
        Target::ArrayMember if found.link.ty.primitive().is_some() => LinkKind::Field,
        Target::ArrayMember => LinkKind::Method,
        Target::Class(_) => LinkKind::Type,
        Target::TypeVariable(_) => LinkKind::TypeVariable,
        Target::Package(_) => LinkKind::Package,
        Target::Label(_) => LinkKind::Label,
        Target::Unresolved | Target::Undecided => LinkKind::Unresolved,
    }
}

pub(super) fn link_type(db: &Database, file: File, found: &FileLink<'_>) -> Option<String> {
    let describer = Describer { db, file, body: found.body };
    let program = describer.program();
    Some(match found.link.target {
        Target::Package(_) | Target::Label(_) | Target::Unresolved | Target::Undecided => {
            return None;
        }
        Target::Local(local) => describer.local_type(found.body?, local),
        Target::Member(member) if member.key.kind == MemberKind::Constructor => {
            program.type_name(member.class.into())
        }
        Target::Member(member) => match program.member(member) {
            Some(Signature::Field(field)) => {
                describer.sized_type(found.link.ty, describer.field_sizes(*field))
            }
            _ => program.type_name(found.link.ty),
        },
        Target::TypeVariable(variable) => variable.name.to_string(),
        Target::Class(_) | Target::ArrayMember => program.type_name(found.link.ty),
    })
}
