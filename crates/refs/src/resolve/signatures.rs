//! The types of a class's own members.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, MemberDecl, MemberKey, MemberKind, Modifiers, Placement};
use slc_defs::{ClassId, Code, Db, KnownClass, MemberId, Name, Origin, Owner};

use super::overload_index::OverloadIndex;
use super::type_lookup::TypeScope;
use crate::findings::{Findings, Keep};
use crate::{Program, Ty};

/// A field or global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its identity.
    pub id: MemberId,
    /// Its modifiers, with those that its class implies.
    pub modifiers: Modifiers,
    /// Its type.
    pub ty: Ty,
}

/// The type of a formal parameter, or of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formal {
    /// The type. That of a varargs parameter is the array type.
    pub ty: Ty,
    /// Whether it is passed with `ref`.
    pub is_ref: bool,
}

/// A method, constructor or global function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its identity.
    pub id: MemberId,
    /// Its modifiers, with those that its class implies.
    pub modifiers: Modifiers,
    /// Its formals.
    pub formals: Box<[Formal]>,
    /// Its result, which is `void` for a constructor.
    pub result: Ty,
    /// The exceptions it declares.
    pub throws: Box<[Ty]>,
}

impl Method {
    /// Whether an error leaves its formals in doubt.
    pub fn is_broken(&self) -> bool {
        self.modifiers.contains(Modifiers::BROKEN) || self.formals.iter().any(|it| it.ty.is_error())
    }
}

/// The types of one member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signature {
    /// A field or global variable.
    Field(Field),
    /// A method or constructor.
    Method(Arc<Method>),
    /// An initialiser block.
    Initializer,
}

impl Signature {
    /// The field that it is.
    pub fn as_field(&self) -> Option<Field> {
        if let Self::Field(field) = self { Some(*field) } else { None }
    }

    /// The method or constructor that it is.
    pub fn as_method(&self) -> Option<&Arc<Method>> {
        if let Self::Method(method) = self { Some(method) } else { None }
    }
}

/// The types of a class's own members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signatures {
    /// One entry for each member of its scope, in source order.
    pub members: Box<[Signature]>,
    /// The constructor of a named class that declares none.
    pub default_constructor: Option<Signature>,
    /// Whether resolving them found nothing to report.
    pub(crate) is_clean: bool,
    /// Its methods' positions by name and formals, if some name has too many overloads to search.
    pub(super) overloads: Option<Box<OverloadIndex>>,
}

impl Signatures {
    /// The methods, without the constructors.
    pub fn methods(&self) -> impl Iterator<Item = &Arc<Method>> {
        let callable = self.members.iter().filter_map(Signature::as_method);
        callable.filter(|method| method.id.key.kind == MemberKind::Method)
    }
}

#[salsa::tracked]
pub(crate) fn class_signatures(db: &dyn Db, class: ClassId) -> Signatures {
    resolve_silently(Program::new(db).at_home_in(class), class)
}

pub(crate) fn resolve_silently(program: Program<'_>, class: ClassId) -> Signatures {
    let findings = &mut Findings::new(Owner::Class(class), Keep::Nothing);
    let (info, scope) = (program.info(class), program.scope(class));
    let members = scope.outline.members.iter();
    let needs_constructor = info.header.kind == ClassKind::Class
        && info.placement != Some(Placement::Anonymous)
        && scope.named(MemberKind::Constructor, Name::CONSTRUCTOR).next().is_none()
        && class.file(program.db).origin(program.db) != Origin::Library;
    let default_constructor = needs_constructor.then(|| {
        let key = MemberKey { kind: MemberKind::Constructor, name: Name::CONSTRUCTOR, index: 0 };
        Signature::Method(Arc::new(Method {
            id: MemberId { class, key },
            modifiers: info.modifiers & (Modifiers::ACCESS | Modifiers::BROKEN),
            formals: Box::default(),
            result: Ty::VOID,
            throws: Box::default(),
        }))
    });
    let members: Box<[_]> =
        members.map(|decl| resolve_member(program, class, decl, findings)).collect();
    Signatures {
        overloads: OverloadIndex::new(&members),
        members,
        default_constructor,
        is_clean: findings.diagnostics.is_empty() && !findings.saw_unresolved,
    }
}

/// A member's modifiers, with those that the sort of its class implies.
pub fn implied_modifiers(class: ClassKind, member: &MemberDecl) -> Modifiers {
    let written = member.modifiers;
    let has_body = Modifiers::DEFAULT | Modifiers::STATIC | Modifiers::PRIVATE;
    match (class, member.key.kind) {
        (ClassKind::Globals, _) => written | Modifiers::STATIC,
        (ClassKind::Interface, MemberKind::Field) => {
            (written - Modifiers::ACCESS) | Modifiers::PUBLIC | Modifiers::STATIC | Modifiers::FINAL
        }
        (ClassKind::Interface, _) if written.contains(Modifiers::PRIVATE) => written,
        (ClassKind::Interface, _) if written.intersects(has_body) => written | Modifiers::PUBLIC,
        (ClassKind::Interface, _) => written | Modifiers::PUBLIC | Modifiers::ABSTRACT,
        _ => written,
    }
}

impl Program<'_> {
    /// `ty` if it can be thrown, and otherwise the unknown type.
    pub(crate) fn require_throwable(
        self,
        ty: Ty,
        span: slc_defs::hir::Span,
        findings: &mut Findings,
    ) -> Ty {
        if self.is_a(ty, KnownClass::Throwable) {
            return ty;
        }
        let message = format!("`{}` is not a `Throwable`", self.type_name(ty));
        findings.report(Code::TypeMismatch, span, message);
        Ty::ERROR
    }
}

/// Resolves and checks the types in one member's header.
pub(crate) fn resolve_member(
    program: Program<'_>,
    class: ClassId,
    decl: &MemberDecl,
    findings: &mut Findings,
) -> Signature {
    let id = MemberId { class, key: decl.key };
    let modifiers = implied_modifiers(program.info(class).header.kind, decl);
    let scope = TypeScope::of_members(program, class);
    match decl.key.kind {
        MemberKind::Initializer => Signature::Initializer,
        MemberKind::Field => {
            let ty = program.resolve_variable_type(scope, &decl.ty, findings);
            Signature::Field(Field { id, modifiers, ty })
        }
        MemberKind::Method | MemberKind::Constructor => {
            let result = program.resolve_type(scope, &decl.ty, findings);
            let formals = decl.parameters.iter().map(|parameter| Formal {
                ty: program.resolve_variable_type(scope, &parameter.ty, findings),
                is_ref: parameter.modifiers.contains(Modifiers::REF),
            });
            let formals = formals.collect();
            let throws = decl.throws.iter().map(|written| {
                let ty = program.resolve_type(scope, written, findings);
                program.require_throwable(ty, written.span, findings)
            });
            let throws = throws.collect();
            Signature::Method(Arc::new(Method { id, modifiers, formals, result, throws }))
        }
    }
}
