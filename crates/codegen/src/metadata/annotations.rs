//! The annotations of declarations, and the values in any annotation (JVMS 4.7.16 to 4.7.22).

use slc_classfile::write::{Attributes, Pool, Put, WriteError};
use slc_defs::hir::{Annotated, ExprId, ExprKind, Retention, Targets};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Meaning, Ty, Value};

use super::Declaration;
use crate::emit::loadable;
use crate::unit::{Purpose, Unit};

/// An annotation that a class file keeps.
#[derive(Clone)]
pub(super) struct Kept<'a> {
    declaration: Declaration<'a>,
    class: ClassId,
    /// What is written: one annotation, or several that `class` is the container of.
    written: Vec<ExprId>,
    pub(super) is_visible: bool,
}

/// The two attributes of a kind, by whether their annotations are visible at run time.
pub(super) fn attribute_names(kind: &str) -> [(bool, String); 2] {
    [(true, format!("RuntimeVisible{kind}")), (false, format!("RuntimeInvisible{kind}"))]
}

/// Those of `written` that apply to one of `targets` and outlive the source (JLS 9.6.4.2, 9.7.5).
pub(super) fn kept<'a>(
    declaration: Declaration<'a>,
    written: &[ExprId],
    targets: Targets,
) -> Vec<Kept<'a>> {
    let Declaration { program, typed, .. } = declaration;
    let mut kept = Vec::new();
    for (position, &first) in written.iter().enumerate() {
        let is_same = |&other: &ExprId| typed[other].ty == typed[first].ty;
        let Some(mut class) = typed[first].ty.class() else { continue };
        if class == program.known(KnownClass::Override) || written[..position].iter().any(is_same) {
            continue;
        }
        let written: Vec<_> = written.iter().copied().filter(is_same).collect();
        let mut shape = program.annotation_shape(class, &typed.body);
        if let Some(container) = shape.container.and_then(Ty::class).filter(|_| written.len() > 1) {
            (class, shape) = (container, program.annotation_shape(container, &typed.body));
        }
        if shape.retention != Retention::Source && shape.targets().intersects(targets) {
            let is_visible = shape.retention == Retention::Runtime;
            kept.push(Kept { declaration, class, written, is_visible });
        }
    }
    kept
}

/// Adds `Deprecated`, if a comment or an annotation asks for it.
pub(super) fn deprecated(
    unit: &Unit<'_>,
    declaration: Option<Declaration<'_>>,
    has_comment: bool,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let is_marked = |it: Declaration<'_>| {
        let deprecated = unit.known(KnownClass::Deprecated);
        it.before(Annotated::Member).iter().any(|&id| it.typed[id].ty == deprecated)
    };
    if has_comment || declaration.is_some_and(is_marked) {
        attributes.add(pool, "Deprecated", |_, _| {});
    }
}

/// The annotations that a member has as one of `targets`.
pub(super) fn own(declaration: Option<Declaration<'_>>, targets: Targets) -> Vec<Kept<'_>> {
    declaration.map_or_else(Vec::new, |it| kept(it, it.before(Annotated::Member), targets))
}

pub(super) fn add(unit: &Unit<'_>, all: &[Kept<'_>], pool: &mut Pool, attributes: &mut Attributes) {
    if all.is_empty() {
        return;
    }
    for (is_visible, name) in attribute_names("Annotations") {
        let rows: Vec<_> = all.iter().filter(|it| it.is_visible == is_visible).collect();
        attributes.table(pool, &name, &rows, |pool, bytes, it| it.write(unit, pool, bytes));
    }
}

/// Adds the annotations of a method's formals, given for each formal.
pub(super) fn of_parameters(
    unit: &Unit<'_>,
    formals: &[Vec<Kept<'_>>],
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    if formals.iter().all(Vec::is_empty) {
        return;
    }
    for (is_visible, name) in attribute_names("ParameterAnnotations") {
        let belongs = |it: &&Kept<'_>| it.is_visible == is_visible;
        if formals.iter().flatten().any(|it| belongs(&it)) {
            attributes.add(pool, &name, |pool, bytes| {
                bytes.push(formals.len() as u8);
                for formal in formals {
                    bytes.put_u16(pool.count(formal.iter().filter(belongs).count()));
                    formal.iter().filter(belongs).for_each(|it| it.write(unit, pool, bytes));
                }
            });
        }
    }
}

/// Adds the default value of an element of type `ty`, if it has one.
pub(super) fn default_value(
    unit: &Unit<'_>,
    declaration: Declaration<'_>,
    ty: Ty,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    if let Some(value) = declaration.initializer {
        attributes.add(pool, "AnnotationDefault", |pool, bytes| {
            Writer { unit, declaration, pool, bytes }.value(value, ty);
        });
    }
}

impl Kept<'_> {
    pub(super) fn write(&self, unit: &Unit<'_>, pool: &mut Pool, bytes: &mut Vec<u8>) {
        let mut writer = Writer { unit, declaration: self.declaration, pool, bytes };
        if let [only] = self.written[..] {
            return writer.annotation(only);
        }
        writer.descriptor(self.class.into());
        writer.bytes.put_u16(1);
        writer.name(Name::VALUE);
        writer.array(&self.written, self.declaration.typed[self.written[0]].ty);
    }
}

struct Writer<'w> {
    unit: &'w Unit<'w>,
    declaration: Declaration<'w>,
    pool: &'w mut Pool,
    bytes: &'w mut Vec<u8>,
}

impl Writer<'_> {
    fn descriptor(&mut self, ty: Ty) {
        let erased = self.declaration.program.erasure(ty);
        self.bytes.put_u16(self.pool.descriptor(&self.unit.descriptor(erased)));
    }

    fn name(&mut self, name: Name) {
        self.bytes.put_u16(self.pool.utf8(name.as_str()));
    }

    fn annotation(&mut self, id: ExprId) {
        let Declaration { program, typed, .. } = self.declaration;
        let (ExprKind::Annotation(annotation), Some(class)) =
            (&typed.body[id].kind, typed[id].ty.class())
        else {
            return self.untyped();
        };
        let shape = program.annotation_shape(class, &typed.body);
        self.descriptor(class.into());
        self.bytes.put_u16(self.pool.count(annotation.arguments.len()));
        for argument in &annotation.arguments {
            let name = argument.name.map_or(Name::VALUE, |it| it.name);
            self.name(name);
            self.value(argument.value, shape.element(name).map_or(Ty::ERROR, |it| it.ty));
        }
    }

    fn array(&mut self, values: &[ExprId], component: Ty) {
        self.bytes.push(b'[');
        self.bytes.put_u16(self.pool.count(values.len()));
        values.iter().for_each(|&value| self.value(value, component));
    }

    fn value(&mut self, id: ExprId, ty: Ty) {
        let typed = self.declaration.typed;
        let inner = typed.body.without_parentheses(id);
        match (&typed.body[inner].kind, ty.component(), &typed[id].constant) {
            (&ExprKind::ArrayInitializer(values), Some(component), _) => {
                self.array(&typed.body[values], component);
            }
            (_, Some(component), _) => self.array(&[id], component),
            (ExprKind::Annotation(_), ..) => {
                self.bytes.push(b'@');
                self.annotation(inner);
            }
            (&ExprKind::ClassLiteral(class), ..) => {
                self.bytes.push(b'c');
                self.descriptor(typed.tables.types[class]);
            }
            (.., Some(Value::String(text))) => {
                self.bytes.push(b's');
                self.bytes.put_u16(self.pool.utf16(text));
            }
            (.., Some(value)) => {
                let converted = ty.primitive().and_then(|primitive| value.cast(primitive));
                self.bytes.extend(self.unit.descriptor(ty).bytes());
                let value = loadable(converted.as_ref().unwrap_or(value));
                self.bytes.put_u16(self.pool.constant(value));
            }
            _ => {
                let Meaning::Field(constant, _) = typed[inner].meaning else {
                    return self.untyped();
                };
                self.bytes.push(b'e');
                self.descriptor(ty);
                self.name(constant.id.key.name);
            }
        }
    }

    /// A view shows the code of a class whose annotations are broken.
    fn untyped(&mut self) {
        if self.unit.purpose == Purpose::Build {
            self.pool.fail(WriteError::Unverifiable("an annotation has no value"));
        }
    }
}
