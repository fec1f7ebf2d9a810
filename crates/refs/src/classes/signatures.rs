//! The types of a class's own members.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, MemberDecl, MemberKey, MemberKind, Modifiers, Placement};
use slc_defs::{ClassId, Code, Db, KnownClass, MemberId, Name, Origin, Owner};

use crate::findings::{Findings, Keep};
use crate::types::{Contents, Types};
use crate::{Program, Resolver, Substitution, Ty, TypeParameter};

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
    /// Its type parameters. The method of a call has none, as their values stand in their place.
    pub type_parameters: Box<[TypeParameter]>,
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
        self.modifiers.contains(Modifiers::BROKEN)
            || self.formals.iter().any(|it| it.ty.has_error())
    }

    /// Whether its last formal is written with `...`.
    pub fn is_varargs(&self) -> bool {
        self.modifiers.contains(Modifiers::VARARGS)
    }

    /// The variables that its type parameters declare.
    pub fn type_variables(&self) -> impl Iterator<Item = Ty> {
        self.type_parameters.iter().map(|parameter| parameter.variable)
    }

    /// Whether `ty` mentions one of its type parameters.
    pub(crate) fn is_generic_in(&self, ty: Ty) -> bool {
        !self.type_parameters.is_empty()
            && ty.mentions(&mut |part| self.type_variables().any(|it| it == part))
    }

    /// The formal that takes the argument at `position`.
    pub fn formal_at(&self, position: usize, is_variadic: bool) -> Option<Formal> {
        if !is_variadic || position + 1 < self.formals.len() {
            return self.formals.get(position).copied();
        }
        let last = self.formals.last()?;
        Some(Formal { ty: last.ty.component().unwrap_or(Ty::ERROR), is_ref: false })
    }

    /// The types of its formals, its result and its exceptions.
    pub fn types(&self) -> impl Iterator<Item = Ty> {
        self.formals
            .iter()
            .map(|formal| formal.ty)
            .chain([self.result])
            .chain(self.throws.iter().copied())
    }

    /// What messages call it.
    pub(crate) fn sort(&self) -> &'static str {
        if self.id.key.kind == MemberKind::Constructor { "constructor" } else { "method" }
    }

    /// Whether substitution or erasure could change it.
    pub(crate) fn is_generic_in_any_way(&self) -> bool {
        !self.type_parameters.is_empty() || self.types().any(is_generic)
    }

    /// The method with a substitution applied. In a recursive call the values may mention the
    /// method's own type parameters, which are then renamed first.
    pub(crate) fn substituted(&self, substitution: Substitution<'_>) -> Self {
        if !substitution.values.iter().any(|&it| self.is_generic_in(it)) {
            return self.map_types(|ty| substitution.apply(ty));
        }
        let variables: Types =
            self.type_variables().chain(substitution.variables.iter().copied()).collect();
        let values: Types = self
            .type_variables()
            .map(Ty::renamed)
            .chain(substitution.values.iter().copied())
            .collect();
        let both = Substitution { variables: &variables, values: &values };
        let parameters = self.type_parameters.iter();
        let parameters = parameters.map(|it| TypeParameter {
            variable: it.variable.renamed(),
            bound: both.apply(it.bound),
        });
        self.map_signature(parameters.collect(), |ty| both.apply(ty))
    }

    /// The method with each of its types and bounds replaced.
    pub fn map_types(&self, replace: impl Fn(Ty) -> Ty) -> Self {
        let parameters = self.type_parameters.iter();
        self.map_signature(
            parameters.map(|it| TypeParameter { bound: replace(it.bound), ..*it }).collect(),
            replace,
        )
    }

    /// The method with other type parameters, and with each of its types replaced.
    pub(crate) fn map_signature(
        &self,
        type_parameters: Box<[TypeParameter]>,
        replace: impl Fn(Ty) -> Ty,
    ) -> Self {
        Self {
            type_parameters,
            formals: self.formals.iter().map(|it| Formal { ty: replace(it.ty), ..*it }).collect(),
            result: replace(self.result),
            throws: self.throws.iter().map(|&ty| replace(ty)).collect(),
            ..*self
        }
    }
}

/// Whether substitution or erasure could change a type.
pub(super) fn is_generic(ty: Ty) -> bool {
    ty.has(Contents::VARIABLE) || ty.is_parameterized()
}

/// The types of one member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signature {
    /// A field or global variable.
    Field(Field),
    /// A method or constructor.
    Method(Arc<Method>),
    /// An initialiser block, or the annotations of the class's header.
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
    /// The default constructor of a named class that declares none, or the canonical constructor
    /// of a record that does not declare it.
    pub implicit_constructor: Option<Signature>,
    /// Whether resolving them found nothing to report.
    pub(crate) is_clean: bool,
}

impl Signatures {
    /// The methods, without the constructors.
    pub fn methods(&self) -> impl Iterator<Item = &Arc<Method>> {
        let callable = self.members.iter().filter_map(Signature::as_method);
        callable.filter(|method| method.id.key.kind == MemberKind::Method)
    }
}

#[salsa::tracked]
pub(super) fn class_signatures(db: &dyn Db, class: ClassId) -> Signatures {
    let recorder = super::uses::Recorder::new(Program::new(db));
    resolve(recorder.program(), class)
}

pub(super) fn resolve(program: Program<'_>, class: ClassId) -> Signatures {
    let is_source = class.file(program.db).origin(program.db) != Origin::Library;
    let keep = if is_source { Keep::Diagnostics } else { Keep::Nothing };
    let findings = &mut Findings::new(Owner::Class(class), keep);
    let members = program.scope(class).outline.members.iter();
    let members: Box<[_]> =
        members.map(|it| resolve_member(program, class, it, findings)).collect();
    let implicit = is_source.then(|| implicit_constructor(program, class, &members)).flatten();
    Signatures {
        implicit_constructor: implicit.map(|method| Signature::Method(Arc::new(method))),
        members,
        is_clean: findings.is_clean(),
    }
}

/// The constructor that a class has without declaring it (JLS 8.8.9, 8.9.2, 8.10.4).
fn implicit_constructor(
    program: Program<'_>,
    class: ClassId,
    members: &[Signature],
) -> Option<Method> {
    let (info, kind) = (program.info(class), MemberKind::Constructor);
    let written =
        || members.iter().filter_map(Signature::as_method).filter(|it| it.id.key.kind == kind);
    let fields = members.iter().filter_map(Signature::as_field);
    let components: Vec<_> =
        fields.filter(|it| it.modifiers.contains(Modifiers::COMPONENT)).collect();
    let access =
        if info.is_enum() { Modifiers::PRIVATE } else { info.modifiers & Modifiers::ACCESS };
    let varargs =
        components.last().map_or(Modifiers::empty(), |it| it.modifiers & Modifiers::VARARGS);
    let key = MemberKey { kind, name: Name::CONSTRUCTOR, index: written().count() as u32 };
    let implicit = Method {
        id: MemberId { class, key },
        modifiers: access | varargs | Modifiers::IMPLICIT | (info.modifiers & Modifiers::BROKEN),
        type_parameters: Box::default(),
        formals: components.iter().map(|it| Formal { ty: it.ty, is_ref: false }).collect(),
        result: Ty::VOID,
        throws: Box::default(),
    };
    let is_needed = match info.header.kind {
        ClassKind::Class | ClassKind::Enum | ClassKind::Compact => {
            key.index == 0 && info.placement != Some(Placement::Anonymous)
        }
        ClassKind::Record => !written().any(|it| program.have_same_erasure(it, &implicit)),
        _ => false,
    };
    is_needed.then_some(implicit)
}

/// A member's modifiers, with those that the sort of its class implies.
pub fn implied_modifiers(class: ClassKind, member: &MemberDecl) -> Modifiers {
    let written = member.modifiers;
    let has_body = Modifiers::DEFAULT | Modifiers::STATIC | Modifiers::PRIVATE;
    match (class, member.key.kind) {
        (ClassKind::Globals, _) => written | Modifiers::STATIC,
        (ClassKind::Enum, MemberKind::Constructor) => written | Modifiers::PRIVATE,
        (_, MemberKind::Header) => written | Modifiers::STATIC,
        (ClassKind::Interface | ClassKind::Annotation, MemberKind::Field) => {
            (written - Modifiers::ACCESS) | Modifiers::PUBLIC | Modifiers::STATIC | Modifiers::FINAL
        }
        (ClassKind::Interface, _) if written.contains(Modifiers::PRIVATE) => written,
        (ClassKind::Interface, _) if written.intersects(has_body) => written | Modifiers::PUBLIC,
        (ClassKind::Interface | ClassKind::Annotation, _) => {
            written | Modifiers::PUBLIC | Modifiers::ABSTRACT
        }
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
    let resolver = Resolver::of_member(program, class, decl);
    // These repeat the types of a record's components, where they are checked and linked.
    let mut silent = decl
        .modifiers
        .intersects(Modifiers::IMPLICIT | Modifiers::COMPACT)
        .then(|| Findings::silent(class));
    match decl.key.kind {
        MemberKind::Initializer | MemberKind::Header => Signature::Initializer,
        MemberKind::Field => {
            let ty = resolver.resolve_variable_type(&decl.ty, findings);
            Signature::Field(Field { id, modifiers, ty })
        }
        MemberKind::Method | MemberKind::Constructor => {
            let type_parameters =
                resolver.resolve_parameters(class, Some(decl.key), &decl.type_parameters, findings);
            let throws = decl.throws.iter().map(|written| {
                let ty = resolver.resolve_type(written, findings);
                // Asking would load the supertypes of every exception that the library names.
                if class.is_binary(program.db) {
                    return ty;
                }
                program.require_throwable(ty, written.span, findings)
            });
            let throws = throws.collect();
            let findings = silent.as_mut().unwrap_or(findings);
            let result = resolver.resolve_type(&decl.ty, findings);
            let formals = decl.parameters.iter().map(|parameter| Formal {
                ty: resolver.resolve_variable_type(&parameter.ty, findings),
                is_ref: parameter.modifiers.contains(Modifiers::REF),
            });
            let formals = formals.collect();
            let method = Method { id, modifiers, type_parameters, formals, result, throws };
            Signature::Method(Arc::new(method))
        }
    }
}
