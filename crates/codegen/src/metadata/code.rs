//! The annotations of the types in code (JVMS table 4.7.20-B).

use slc_classfile::write::{Attributes, Code, Local, Pool, Position, Put};
use slc_defs::hir::{
    Annotated, ElementRef, ExprId, ExprKind, LocalId, LocalKind, Qualifier, TypeRef, TypeRefId,
};
use slc_defs::{MemberId, Name};
use slc_refs::TypedBody;

use super::Declaration;
use super::type_annotations::{TypeAnnotations, Use, before_token, indexed, target};
use crate::unit::Unit;

const LOCAL_VARIABLE: u8 = 0x40;
const RESOURCE: u8 = 0x41;
const EXCEPTION_PARAMETER: u8 = 0x42;
const INSTANCEOF: u8 = 0x43;
const NEW: u8 = 0x44;
const CONSTRUCTOR_REFERENCE: u8 = 0x45;
const METHOD_REFERENCE: u8 = 0x46;
const CAST: u8 = 0x47;
const CONSTRUCTOR_ARGUMENT: u8 = 0x48;
const METHOD_ARGUMENT: u8 = 0x49;
const CONSTRUCTOR_REFERENCE_ARGUMENT: u8 = 0x4A;
const METHOD_REFERENCE_ARGUMENT: u8 = 0x4B;

/// Where the emitter put something that may have annotated types.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CodeSite {
    /// A cast or an `instanceof`, just after its operand, or any other expression, at its start.
    Expression(ExprId, Position),
    /// A variable that is no parameter.
    Variable(LocalId, Local),
    /// The handler of the `catch` with this parameter.
    Catch(LocalId, Position),
}

/// The members whose code is in `typed` and has annotations past its header's modifiers.
fn declarations<'a>(
    unit: &Unit<'a>,
    typed: &'a TypedBody,
) -> impl Iterator<Item = Declaration<'a>> {
    let local = typed.body.classes.iter().flat_map(|(index, class)| {
        let id = typed.class_id(Some(index));
        class.decl.members.iter().map(move |decl| MemberId { class: id, key: decl.key })
    });
    let members = std::iter::once(typed.member).chain(local);
    members.filter_map(|member| Declaration::in_body(unit.program, typed, member)).filter(|it| {
        it.groups
            .iter()
            .any(|group| !matches!(group.subject, Annotated::Member | Annotated::Parameter(_)))
    })
}

/// Adds the type annotations at `sites` to the attributes of `code`. Each site has its body, as a
/// constructor has the code of several.
pub(crate) fn code_annotations<'a>(
    unit: &Unit<'a>,
    sites: &[(&'a TypedBody, CodeSite)],
    code: &mut Code,
    pool: &mut Pool,
) {
    let mut found = TypeAnnotations::default();
    for sites in sites.chunk_by(|first, second| std::ptr::eq(first.0, second.0)) {
        for declaration in declarations(unit, sites[0].0) {
            let mut finder = Finder { declaration, code, found: &mut found };
            sites.iter().for_each(|site| finder.site(site.1));
        }
    }
    found.add_to(unit, pool, &mut code.attributes);
}

/// Adds the annotations in the types of a lambda's parameters to the attributes of its method.
pub(crate) fn lambda_annotations<'a>(
    unit: &Unit<'a>,
    typed: &'a TypedBody,
    parameters: &[LocalId],
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let mut found = TypeAnnotations::default();
    for declaration in declarations(unit, typed) {
        for (index, &parameter) in (0..=u8::MAX).zip(parameters) {
            found.visit(declaration, &[target::FORMAL, index], variable(declaration, parameter));
        }
    }
    found.add_to(unit, pool, attributes);
}

fn variable(declaration: Declaration<'_>, id: LocalId) -> Use<'_> {
    let (typed, modifiers) = (declaration.typed, declaration.before(Annotated::Local(id)));
    let local = &typed.body[id];
    Use {
        written: &typed.body[local.ty],
        ty: typed[id].ty,
        modifiers,
        name: Some(local.name.token),
    }
}

struct Finder<'f, 'a> {
    declaration: Declaration<'a>,
    code: &'f Code,
    found: &'f mut TypeAnnotations<'a>,
}

impl Finder<'_, '_> {
    fn site(&mut self, site: CodeSite) {
        let (declaration, body) = (self.declaration, &*self.declaration.typed.body);
        match site {
            CodeSite::Expression(id, position) => self.expression(id, self.code.offset(position)),
            CodeSite::Variable(id, local) => {
                let is_resource = body[id].kind == LocalKind::Resource;
                let mut target = vec![if is_resource { RESOURCE } else { LOCAL_VARIABLE }];
                let ranges: Vec<_> = self.code.live_ranges(local).collect();
                target.put_u16(ranges.len() as u16);
                ranges.as_flattened().iter().for_each(|&number| target.put_u16(number));
                if !ranges.is_empty() {
                    self.found.visit(declaration, &target, variable(declaration, id));
                }
            }
            CodeSite::Catch(parameter, handler) => {
                let Some(first) = self.code.first_row_of(handler) else { return };
                let mut catches = body.stmts.values().flat_map(|statement| match &statement.kind {
                    slc_defs::hir::StmtKind::Try(statement) => &statement.catches[..],
                    _ => &[],
                });
                let Some(catch) = catches.find(|it| it.parameter == parameter) else { return };
                for (row, &ty) in (first..=u16::MAX).zip(&catch.alternatives) {
                    let modifiers =
                        if row == first { variable(declaration, parameter).modifiers } else { &[] };
                    if let Some(ty) = written(declaration, ty) {
                        self.found.visit(
                            declaration,
                            &indexed(EXCEPTION_PARAMETER, row),
                            Use { modifiers, ..ty },
                        );
                    }
                }
            }
        }
    }

    fn expression(&mut self, id: ExprId, offset: u16) {
        let (declaration, body) = (self.declaration, &*self.declaration.typed.body);
        let mut visit = |target: u8, index: Option<u8>, ty: Option<Use<'_>>| {
            let target: Vec<_> = indexed(target, offset).into_iter().chain(index).collect();
            ty.into_iter().for_each(|ty| self.found.visit(declaration, &target, ty));
        };
        let of_arguments = match &body[id].kind {
            &ExprKind::Cast { ty, .. } => {
                let Some(whole) = written(declaration, ty) else { return };
                let parts = match &whole.written.element {
                    ElementRef::Intersection(parts) => &parts[..],
                    _ => std::slice::from_ref(whole.written),
                };
                for ((index, part), &ty) in (0..=u8::MAX).zip(parts).zip(whole.ty.parts()) {
                    visit(CAST, Some(index), Some(Use::new(part, ty)));
                }
                return;
            }
            &ExprKind::InstanceOf { ty, .. } => {
                return visit(INSTANCEOF, None, written(declaration, ty));
            }
            &ExprKind::NewArray { ty, .. } | &ExprKind::NewInitializedArray { ty, .. } => {
                return visit(NEW, None, written(declaration, ty));
            }
            ExprKind::New(new) => {
                let ty = written(declaration, new.ty);
                match new.class.zip(ty) {
                    None => visit(NEW, None, ty),
                    Some((class, ty)) => {
                        // The rest of the type's annotations are those of the class's supertype.
                        let own =
                            ty.written.last_name().map(|it| before_token(declaration, it.token));
                        let written = &TypeRef { element: ElementRef::Own, ..ty.written.clone() };
                        let ty = Use::new(written, declaration.typed.class_id(Some(class)).into());
                        visit(NEW, None, Some(Use { modifiers: own.unwrap_or_default(), ..ty }));
                    }
                }
                CONSTRUCTOR_ARGUMENT
            }
            ExprKind::MethodReference(reference) => {
                let (target, of_arguments) = match reference.name.name {
                    Name::CONSTRUCTOR => (CONSTRUCTOR_REFERENCE, CONSTRUCTOR_REFERENCE_ARGUMENT),
                    _ => (METHOD_REFERENCE, METHOD_REFERENCE_ARGUMENT),
                };
                if let Qualifier::Type(ty) = reference.qualifier {
                    visit(target, None, written(declaration, ty));
                }
                of_arguments
            }
            ExprKind::ConstructorCall(_) => CONSTRUCTOR_ARGUMENT,
            _ => METHOD_ARGUMENT,
        };
        for (index, ty) in (0..=u8::MAX).zip(body.type_arguments(id)) {
            visit(of_arguments, Some(index), written(declaration, ty));
        }
    }
}

fn written(declaration: Declaration<'_>, ty: TypeRefId) -> Option<Use<'_>> {
    let typed = declaration.typed;
    Some(Use::new(&typed.body[ty], *typed.tables.types.get(ty)?))
}
