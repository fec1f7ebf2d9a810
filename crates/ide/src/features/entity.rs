//! The things that a name can stand for, and where each is declared.

use slc_defs::hir::{LocalId, LocalKind, MemberDecl, MemberKind, Modifiers, Span, TokenIndex};
use slc_defs::{ClassId, Db, File, MemberId, Name, Owner, Site};
use slc_refs::{Ty, TypeVariable, TypedBody};

use crate::file_links::{
    accessed_component, component_named, member_decl, member_site, program_of, site_in_header,
    type_variable_site,
};

/// Something that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entity {
    Class(ClassId),
    TypeVariable(TypeVariable),
    Member(MemberId),
    /// A variable in the body of that member.
    Local(MemberId, LocalId),
    /// A formal, by position, of a method that has no code and so no variables.
    Formal(MemberId, usize),
    /// A label in the body of that member, by its token there.
    Label(MemberId, TokenIndex),
    Package(Name),
    Module(Name),
    /// The `length` or `clone` of an array.
    ArrayMember(Name),
    /// The type that a `var` stands for.
    InferredType(Ty),
}

/// The method or constructor that has `local` as a formal.
pub(super) fn owner_of_parameter(
    typed: &TypedBody,
    local: LocalId,
) -> Option<(MemberId, &MemberDecl)> {
    let (body, class) = (&*typed.body, typed.body[local].class);
    let decl = match class.map(|class| &body[class]) {
        _ if body[local].kind != LocalKind::Parameter => return None,
        Some(class) => {
            &class.decl.members[class.code.iter().position(|it| it.parameters.contains(&local))?]
        }
        None => &body.member,
    };
    Some((MemberId { class: typed.class_id(class), key: decl.key }, decl))
}

impl Entity {
    /// The entity whose declaration declares it. That is itself, but a record component also
    /// declares an implicit accessor and a parameter of a compact constructor (JLS 8.10.3, 8.10.4).
    pub(super) fn declarer(self, db: &dyn Db, body: Option<&TypedBody>) -> Self {
        let program = program_of(db, body);
        let component = || match self {
            Self::Member(member) if member.key.kind == MemberKind::Method => {
                let is_implicit =
                    member_decl(program, member)?.modifiers.contains(Modifiers::IMPLICIT);
                is_implicit.then(|| accessed_component(program, member))?
            }
            Self::Local(host, local) => {
                let typed = body.filter(|typed| typed.member == host)?;
                let (owner, decl) = owner_of_parameter(typed, local)?;
                let is_compact = decl.modifiers.contains(Modifiers::COMPACT);
                is_compact
                    .then(|| component_named(program, owner.class, typed.body[local].name.name))?
            }
            _ => None,
        };
        component().map_or(self, Self::Member)
    }

    /// The token that declares it, unless it is a module, which only the workspace can find.
    pub(super) fn site(self, db: &dyn Db, body: Option<&TypedBody>) -> Option<Site> {
        let (owner, token) = match self.declarer(db, body) {
            Self::Class(class) => return Some(Site::Class(class)),
            Self::TypeVariable(variable) => return type_variable_site(db, body, variable),
            Self::Member(member) => return Some(member_site(db, body, member)),
            Self::Local(member, local) => (member, member.body(db)?[local].name.token),
            Self::Label(member, token) => (member, token),
            Self::Formal(member, index) => {
                let name = |decl: &MemberDecl| Some(decl.parameters.get(index)?.name);
                return site_in_header(program_of(db, body), member, name);
            }
            Self::Package(_) | Self::Module(_) | Self::ArrayMember(_) | Self::InferredType(_) => {
                return None;
            }
        };
        Some(Site::Tokens(Owner::of_member(db, owner), Span::token(token)))
    }

    /// The file that declares it, likewise.
    pub(super) fn file(self, db: &dyn Db) -> Option<File> {
        match self {
            Self::Class(class) | Self::TypeVariable(TypeVariable { class, .. }) => {
                Some(class.file(db))
            }
            Self::Member(member)
            | Self::Local(member, _)
            | Self::Formal(member, _)
            | Self::Label(member, _) => Some(member.class.file(db)),
            Self::Package(_) | Self::Module(_) | Self::ArrayMember(_) | Self::InferredType(_) => {
                None
            }
        }
    }
}
