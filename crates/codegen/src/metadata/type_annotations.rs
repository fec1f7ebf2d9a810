//! The annotations of types (JVMS 4.7.20).

use slc_classfile::write::{Attributes, Pool};
use slc_defs::ClassId;
use slc_defs::hir::{
    Annotated, AnnotationGroup, ElementRef, ExprId, MemberKind, Targets, TokenIndex,
    TypeParameterDecl, TypeRef,
};
use slc_refs::{Method, Ty, TyKind, TypeParameter};

use super::Declaration;
use super::annotations::{Kept, attribute_names, kept};
use crate::unit::Unit;

/// The values of `target_type` outside code (JVMS table 4.7.20-A).
pub(super) mod target {
    pub(crate) const CLASS_TYPE_PARAMETER: u8 = 0x00;
    pub(crate) const METHOD_TYPE_PARAMETER: u8 = 0x01;
    pub(crate) const SUPERTYPE: u8 = 0x10;
    /// What a type parameter's target becomes for its bounds.
    pub(crate) const TO_BOUND: u8 = 0x11;
    pub(crate) const FIELD: u8 = 0x13;
    pub(crate) const RESULT: u8 = 0x14;
    pub(crate) const RECEIVER: u8 = 0x15;
    pub(crate) const FORMAL: u8 = 0x16;
    pub(crate) const THROWS: u8 = 0x17;
}

/// The steps of a `type_path` (JVMS 4.7.20.2).
type Step = [u8; 2];
const INTO_ARRAY: Step = [0, 0];
const INTO_INNER_CLASS: Step = [1, 0];
const INTO_BOUND: Step = [2, 0];
const INTO_ARGUMENT: u8 = 3;

/// The type annotations of one class, member or body, each after its target and path.
#[derive(Default)]
pub(super) struct TypeAnnotations<'a>(Vec<(Vec<u8>, Kept<'a>)>);

/// A written type with what it resolves to.
#[derive(Clone, Copy)]
pub(super) struct Use<'w> {
    pub(super) written: &'w TypeRef,
    pub(super) ty: Ty,
    /// The annotations among the modifiers before it, which may be about it (JLS 9.7.4).
    pub(super) modifiers: &'w [ExprId],
    /// The name of its variable, which more brackets may follow.
    pub(super) name: Option<TokenIndex>,
}

impl<'w> Use<'w> {
    pub(super) fn new(written: &'w TypeRef, ty: Ty) -> Self {
        Self { written, ty, modifiers: &[], name: None }
    }

    /// The type of a field, a record component or a method's result.
    pub(super) fn of_member(declaration: Declaration<'w>, ty: Ty) -> Self {
        let (decl, modifiers) = (declaration.decl, declaration.before(Annotated::Member));
        Self { written: &decl.ty, ty, modifiers, name: Some(decl.name_token) }
    }
}

/// Visits the types of one declaration.
struct Walk<'w, 'a> {
    declaration: Declaration<'a>,
    target: &'w [u8],
    path: Vec<Step>,
    found: &'w mut TypeAnnotations<'a>,
}

impl<'a> TypeAnnotations<'a> {
    /// Finds the annotations in one type. `target` is a `target_type` and its `target_info`.
    pub(super) fn visit(&mut self, declaration: Declaration<'a>, target: &[u8], ty: Use<'_>) {
        Walk { declaration, target, path: Vec::new(), found: self }.visit(ty);
    }

    fn type_parameters(
        &mut self,
        declaration: Declaration<'a>,
        target: u8,
        written: &[TypeParameterDecl],
        resolved: &[TypeParameter],
    ) {
        for ((index, written), resolved) in (0..=u8::MAX).zip(written).zip(resolved) {
            let own = before_token(declaration, written.name.token);
            let own = kept(declaration, own, Targets::TYPE_PARAMETER | Targets::TYPE_USE);
            self.0.extend(own.into_iter().map(|it| (vec![target, index, 0], it)));
            let bounds = resolved.bound.parts();
            // Bound 0 is always the class.
            let first = u8::from(super::signature::is_interface(declaration.program, bounds[0]));
            for ((position, written), &ty) in (first..=u8::MAX).zip(&written.bounds).zip(bounds) {
                let target = [target + target::TO_BOUND, index, position];
                self.visit(declaration, &target, Use::new(written, ty));
            }
        }
    }

    /// Finds the annotations in the header of a method or a constructor.
    pub(super) fn method(&mut self, declaration: Declaration<'a>, method: &Method) {
        let Declaration { program, decl, .. } = declaration;
        let (written, class) = (&decl.type_parameters, method.id.class);
        self.type_parameters(
            declaration,
            target::METHOD_TYPE_PARAMETER,
            written,
            &method.type_parameters,
        );
        for ((index, written), &ty) in (0..=u16::MAX).zip(&decl.throws).zip(&method.throws) {
            self.visit(declaration, &indexed(target::THROWS, index), Use::new(written, ty));
        }
        let is_constructor = decl.key.kind == MemberKind::Constructor;
        let result = if is_constructor { program.this_type(class) } else { method.result };
        if result != Ty::VOID {
            self.visit(declaration, &[target::RESULT], Use::of_member(declaration, result));
        }
        if let Some(receiver) = &decl.receiver {
            let class = program.info(class).outer.filter(|_| is_constructor).unwrap_or(class);
            let modifiers = declaration.before(Annotated::Receiver);
            let ty = Use { modifiers, ..Use::new(&receiver.ty, program.this_type(class)) };
            self.visit(declaration, &[target::RECEIVER], ty);
        }
        for ((index, written), formal) in (0..=u8::MAX).zip(&decl.parameters).zip(&method.formals) {
            let modifiers = declaration.before(Annotated::Parameter(index.into()));
            let name = Some(written.name.token);
            let ty = Use { written: &written.ty, ty: formal.ty, modifiers, name };
            self.visit(declaration, &[target::FORMAL, index], ty);
        }
    }

    pub(super) fn add_to(self, unit: &Unit<'_>, pool: &mut Pool, attributes: &mut Attributes) {
        if self.0.is_empty() {
            return;
        }
        for (is_visible, name) in attribute_names("TypeAnnotations") {
            let rows: Vec<_> = self.0.iter().filter(|it| it.1.is_visible == is_visible).collect();
            attributes.table(pool, &name, &rows, |pool, bytes, (position, annotation)| {
                bytes.extend_from_slice(position);
                annotation.write(unit, pool, bytes);
            });
        }
    }
}

/// A target whose `target_info` is one number of two bytes.
pub(super) fn indexed(target: u8, index: u16) -> [u8; 3] {
    let [high, low] = index.to_be_bytes();
    [target, high, low]
}

/// Adds the annotations in a class's type parameters and supertypes.
pub(super) fn of_class<'a>(
    unit: &Unit<'a>,
    class: ClassId,
    header: Option<Declaration<'a>>,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let (program, mut found) = (unit.program_of(class), TypeAnnotations::default());
    let mut supertype = |declaration, written, ty: Ty| {
        let interfaces = &program.supertypes(class).interfaces;
        let index = interfaces.iter().position(|&it| Some(it) == ty.class());
        let target = indexed(target::SUPERTYPE, index.map_or(u16::MAX, |it| it as u16));
        found.visit(declaration, &target, Use::new(written, ty));
    };
    if let Some((declaration, written, ty)) = anonymous_supertype(unit, class) {
        supertype(declaration, written, ty);
    } else if let Some(declaration) = header {
        let written = &program.info(class).header;
        // What the class does not write, such as `Object`, comes first.
        let resolved = program.direct_supertypes(program.this_type(class)).rev();
        let all = written.superclass.iter().chain(&written.interfaces).rev();
        let pairs: Vec<_> = all.zip(resolved).collect();
        pairs.into_iter().rev().for_each(|(written, ty)| supertype(declaration, written, ty));
        let (target, resolved) =
            (target::CLASS_TYPE_PARAMETER, &program.generics(class).parameters);
        found.type_parameters(declaration, target, &written.type_parameters, resolved);
    }
    found.add_to(unit, pool, attributes);
}

/// The type after the `new` of an anonymous class, if the member around it has annotations.
fn anonymous_supertype<'a>(
    unit: &Unit<'a>,
    class: ClassId,
) -> Option<(Declaration<'a>, &'a TypeRef, Ty)> {
    let (typed, (_, index)) = (unit.body_around(class)?, class.as_local(unit.program.db)?);
    let (body, local) = (&*typed.body, &typed.body[index]);
    let member = slc_defs::MemberId { class: typed.class_id(local.parent), key: local.member? };
    let declaration = Declaration::of(unit, member)?;
    let written = unit.creation(class)?.2.ty;
    Some((declaration, &body[written], *typed.tables.types.get(written)?))
}

/// The annotations of the name at `token`.
pub(super) fn before_token(declaration: Declaration<'_>, token: TokenIndex) -> &[ExprId] {
    let body = &*declaration.typed.body;
    declaration.find(|group| {
        matches!(
            group.subject,
            Annotated::Type | Annotated::Qualifier(..) | Annotated::TypeParameter
        ) && body[group.annotations].last().is_some_and(|&it| body[it].span.last + 1 == token)
    })
}

impl Walk<'_, '_> {
    fn add(&mut self, annotations: &[ExprId]) {
        for annotation in kept(self.declaration, annotations, Targets::TYPE_USE) {
            let position = [self.target, &[self.path.len() as u8], self.path.as_flattened()];
            self.found.0.push((position.concat(), annotation));
        }
    }

    fn visit(&mut self, Use { written, ty, modifiers, name }: Use<'_>) {
        let (declaration, start) = (self.declaration, self.path.len());
        for position in (0..written.dimensions).rev() {
            self.add(declaration.find(|group| {
                matches!(group.subject, Annotated::Dimension { owner, inner }
                    if inner == position && (owner == written.span.first || Some(owner) == name))
            }));
            self.path.push(INTO_ARRAY);
        }
        let body = &*declaration.typed.body;
        let is_first = |group: &AnnotationGroup| {
            group.subject == Annotated::Type
                && body[body[group.annotations][0]].span.first == written.span.first
        };
        match (&written.element, ty.element().kind()) {
            (ElementRef::Inferred, _) => {}
            (_, TyKind::Class(class, arguments)) => {
                self.class_type(written, class, arguments, modifiers)
            }
            (element, kind) => {
                self.add(modifiers);
                self.add(declaration.find(is_first));
                if let (ElementRef::Wildcard(Some((_, written))), TyKind::Wildcard(bound)) =
                    (element, kind)
                {
                    self.path.push(INTO_BOUND);
                    self.visit(Use::new(
                        written,
                        bound.map_or(declaration.program.object(), |it| it.1),
                    ));
                }
            }
        }
        self.path.truncate(start);
    }

    /// The path to an inner class goes through each class that has an enclosing instance of it.
    fn class_type(
        &mut self,
        written: &TypeRef,
        class: ClassId,
        arguments: &[Ty],
        modifiers: &[ExprId],
    ) {
        let (program, start) = (self.declaration.program, self.path.len());
        let classes =
            std::iter::successors(Some(class), |&it| program.info(it).enclosing_instance());
        let mut depth = classes.clone().count();
        for ((name, written), class) in written.segments().rev().zip(classes) {
            depth -= 1;
            self.path.resize(start + depth, INTO_INNER_CLASS);
            self.add(before_token(self.declaration, name.token));
            let Some(written) = written else { continue };
            let end = program.this_type(class).arguments().len();
            let own = arguments.get(end.saturating_sub(written.len())..end).unwrap_or_default();
            for ((index, written), &ty) in (0..=u8::MAX).zip(written).zip(own) {
                self.path.push([INTO_ARGUMENT, index]);
                self.visit(Use::new(written, ty));
                self.path.pop();
            }
        }
        // A constructor or an anonymous class writes no name of its own.
        if written.segments().next().is_none() {
            self.path.resize(start + depth - 1, INTO_INNER_CLASS);
        }
        self.add(modifiers);
    }
}
