//! What the uses of an annotation interface must know of it (JLS 9.6).

use std::borrow::Cow;

use slc_defs::hir::{
    Annotated, Annotation, Body, ExprId, ExprKind, MemberCode, MemberKind, MetaAnnotations,
    Modifiers, Retention, Targets,
};
use slc_defs::{ClassId, Db, KnownClass, MemberId, Name};

use super::uses::Facet;
use crate::{Program, Resolver, Ty};

/// The elements and meta-annotations of an annotation interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnnotationShape {
    /// Its elements, in source order.
    pub elements: Box<[AnnotationElement]>,
    /// Its `@Target`, if it has one.
    pub written_targets: Option<Targets>,
    /// How long it is kept.
    pub retention: Retention,
    /// The type that its `@Repeatable` names.
    pub container: Option<Ty>,
    /// Whether it is `@Inherited`.
    pub is_inherited: bool,
    /// Whether it is `@Documented`.
    pub is_documented: bool,
    /// Whether a syntax error may have cost it elements.
    pub is_broken: bool,
}

/// A method of an annotation interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnnotationElement {
    /// The method.
    pub id: MemberId,
    /// Its type, which is unknown if no element may have it.
    pub ty: Ty,
    /// Whether an annotation must give it a value.
    pub is_required: bool,
}

impl AnnotationShape {
    /// Where it may stand. With no `@Target`, that is every declaration (JLS 9.6.4.1).
    pub fn targets(&self) -> Targets {
        self.written_targets.unwrap_or(Targets::all() - Targets::TYPE_USE)
    }

    /// The element of that name.
    pub fn element(&self, name: Name) -> Option<AnnotationElement> {
        self.elements.iter().copied().find(|element| element.id.key.name == name)
    }
}

#[salsa::tracked]
fn annotation_shape(db: &dyn Db, class: ClassId) -> AnnotationShape {
    let program = Program::new(db);
    let header = program.scope(class).outline.constant(0);
    let header = header.filter(|body| body.member.key.kind == MemberKind::Header);
    find_shape(program, class, header.map(|body| (&**body, &body.code)))
}

/// `header` is the code of the annotations before a declaration in source.
fn find_shape(
    program: Program<'_>,
    class: ClassId,
    header: Option<(&Body, &MemberCode)>,
) -> AnnotationShape {
    let (info, resolver) = (program.info(class), Resolver::of_header(program, class));
    let meta = match (&info.header.meta_annotations, header) {
        (Some(stored), _) => Cow::Borrowed(&**stored),
        (None, Some((body, code))) => Cow::Owned(written_meta_annotations(resolver, body, code)),
        (None, None) => Cow::Owned(MetaAnnotations::default()),
    };
    let methods = program.signatures(class).methods();
    let elements = methods.filter(|it| it.formals.is_empty() && !it.modifiers.is_static());
    let elements = elements.map(|method| AnnotationElement {
        id: method.id,
        ty: if program.is_element_type(method.result) { method.result } else { Ty::ERROR },
        is_required: !method.modifiers.intersects(Modifiers::DEFINED | Modifiers::BROKEN),
    });
    let container = meta.container.as_ref().map(|it| resolver.class_named(it, &mut Vec::new()));
    AnnotationShape {
        elements: elements.collect(),
        written_targets: meta.targets,
        retention: meta.retention,
        container: container.map(|class| class.map_or(Ty::ERROR, Ty::from)),
        is_inherited: meta.is_inherited,
        is_documented: meta.is_documented,
        is_broken: info.modifiers.contains(Modifiers::BROKEN),
    }
}

/// Reads the meta-annotations without typing their values: a valid one is a class literal, or ends
/// in the name of an enum constant. One that is in error allows as much as it can.
fn written_meta_annotations(
    resolver: Resolver<'_>,
    body: &Body,
    code: &MemberCode,
) -> MetaAnnotations {
    let mut meta = MetaAnnotations::default();
    let groups = code.annotations.iter().filter(|group| group.subject == Annotated::Member);
    for &expr in groups.flat_map(|group| &body[group.annotations]) {
        let ExprKind::Annotation(annotation) = &body[expr].kind else { continue };
        let class = resolver.class_named(&body[annotation.ty], &mut Vec::new());
        let is = |known| class == Some(resolver.program.known(known));
        let values = values_of(body, annotation);
        let mut constants = values.iter().map(|&value| constant_name(body, value));
        if is(KnownClass::Target) && !annotation.arguments.is_empty() {
            let targets = constants.map(|name| Targets::from_name(name?.as_str()));
            meta.targets = Some(targets.collect::<Option<_>>().unwrap_or(Targets::all()));
        } else if is(KnownClass::Retention) {
            meta.retention = match constants.next().flatten().map(Name::as_str) {
                Some("SOURCE") => Retention::Source,
                Some("RUNTIME") => Retention::Runtime,
                _ => Retention::Class,
            };
        } else if is(KnownClass::Repeatable)
            && let [value] = *values
            && let ExprKind::ClassLiteral(container) = body[value].kind
        {
            meta.container = Some(body[container].clone());
        }
        meta.is_inherited |= is(KnownClass::Inherited);
        meta.is_documented |= is(KnownClass::Documented);
    }
    meta
}

/// The values of an annotation's first element, whether or not they stand in braces.
pub(crate) fn values_of<'a>(body: &'a Body, annotation: &'a Annotation) -> &'a [ExprId] {
    let Some(first) = annotation.arguments.first() else { return &[] };
    match body[first.value].kind {
        ExprKind::ArrayInitializer(values) => &body[values],
        _ => std::slice::from_ref(&first.value),
    }
}

/// The last name of a value that is a simple or qualified name.
pub(crate) fn constant_name(body: &Body, value: ExprId) -> Option<Name> {
    match body[body.without_parentheses(value)].kind {
        ExprKind::Name { name, .. } | ExprKind::Select { name, .. } => Some(name),
        _ => None,
    }
}

impl<'a> Program<'a> {
    /// The shape of an annotation interface that `body` uses, and perhaps declares.
    pub fn annotation_shape(self, class: ClassId, body: &Body) -> Cow<'a, AnnotationShape> {
        let Some(local) = self.local(class) else {
            let class = self.record(class, Facet::AnnotationShape);
            return Cow::Borrowed(annotation_shape(self.db, class));
        };
        let declared = &body[local.index];
        let mut members = declared.decl.members.iter().zip(&declared.code);
        let header = members.find(|(member, _)| member.key.kind == MemberKind::Header);
        Cow::Owned(find_shape(self, class, header.map(|(_, code)| (body, code))))
    }

    /// Where an annotation may stand. One that is declared in a body, which is an error, has no limit.
    pub fn annotation_targets(self, class: ClassId) -> Targets {
        match self.local(class) {
            Some(_) => Targets::all(),
            None => annotation_shape(self.db, self.record(class, Facet::AnnotationShape)).targets(),
        }
    }

    /// Whether an element of an annotation interface may have this type (JLS 9.6.1).
    pub(crate) fn is_element_type(self, ty: Ty) -> bool {
        let element = ty.component().unwrap_or(ty);
        let is_allowed = |class| {
            self.info(class).is_enum()
                || self.is_annotation_interface(class)
                || class == self.known(KnownClass::String)
                || class == self.known(KnownClass::Class)
        };
        element.primitive().is_some() || element.class().is_some_and(is_allowed)
    }

    pub(crate) fn is_annotation_interface(self, class: ClassId) -> bool {
        self.info(class).header.kind == slc_defs::hir::ClassKind::Annotation
    }
}
