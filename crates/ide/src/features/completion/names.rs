//! The declared names that fit at a place, but for the contents of packages.

use slc_defs::Name;
use slc_defs::hir::{ExprKind, Modifiers, StmtKind};
use slc_refs::{Binding, Definition, Ty};
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{SyntaxNode, identifier_name};

use super::context::{CompletionContext, Expected};
use crate::features::typing_position::{Qualifier, TypingPosition};

fn modifiers(binding: &Binding) -> Option<Modifiers> {
    match &binding.definition {
        Definition::Field(field) => Some(field.modifiers),
        Definition::Method(method) => Some(method.modifiers),
        Definition::Local(_) | Definition::Class(_) | Definition::TypeVariable(_) => None,
    }
}

fn is_type(binding: &Binding) -> bool {
    matches!(binding.definition, Definition::Class(_) | Definition::TypeVariable(_))
}

/// What may follow a `.` or a `::`.
pub(super) fn qualified(
    position: &TypingPosition<'_>,
    context: &CompletionContext,
    qualifier: Qualifier,
    is_wanted: impl Fn(Name) -> bool,
) -> Vec<Binding> {
    let mut found = position.members(qualifier, is_wanted);
    found.retain(|binding| match (qualifier, modifiers(binding)) {
        _ if context.is_method_reference()
            && !matches!(binding.definition, Definition::Method(_)) =>
        {
            false
        }
        (Qualifier::Type(_), None) => true,
        (_, None) => context.expected == Expected::InnerClass,
        _ if !context.allows_values() => false,
        (Qualifier::Type(_), Some(it)) => it.is_static() || context.is_method_reference(),
        (Qualifier::Super(_), Some(it)) => !it.is_abstract(),
        // A static member reached through an object is legal, but misleading.
        (_, Some(it)) => !it.is_static(),
    });
    found
}

/// What a simple name may be.
pub(super) fn unqualified(
    position: &TypingPosition<'_>,
    context: &CompletionContext,
    is_wanted: impl Fn(Name) -> bool,
) -> Vec<Binding> {
    let mut found = match &context.expected {
        Expected::Element(annotation) => missing_elements(position, annotation),
        Expected::CaseLabel(switch) => enum_constants(position, switch),
        _ => Vec::new(),
    };
    let is_enum_label = !found.is_empty() && matches!(context.expected, Expected::CaseLabel(_));
    found.retain(|binding| is_wanted(binding.name));
    if context.allows_types() {
        let allows_values = context.allows_values() && !is_enum_label;
        found.extend(
            position
                .names_in_scope(is_wanted)
                .into_iter()
                .filter(|it| allows_values || is_type(it)),
        );
    }
    found
}

/// The elements of an annotation, in order.
pub(in crate::features) fn elements(
    position: &TypingPosition<'_>,
    annotation: &cst::Annotation,
) -> Option<(Ty, Vec<Binding>)> {
    let name = cst::own_tokens(annotation.path()?.syntax()).last()?;
    let qualifier @ Qualifier::Type(ty) = position.follow_path(None, &name)? else { return None };
    let mut found = position.members(qualifier, |_| true);
    found.retain(|it| matches!(&it.definition, Definition::Method(method) if Some(method.id.class) == ty.class()));
    Some((ty, found))
}

fn missing_elements(position: &TypingPosition<'_>, annotation: &cst::Annotation) -> Vec<Binding> {
    let given = annotation.elements().filter_map(|pair| pair.name());
    let given = given.filter(|name| name.text_range().start() != position.typed.start());
    let given: Vec<_> = given.map(|name| Name::new(&identifier_name(name.text()))).collect();
    let (_, mut found) = elements(position, annotation).unwrap_or((Ty::ERROR, Vec::new()));
    found.retain(|element| !given.contains(&element.name));
    found
}

/// The constants of the enum that a `switch` is on, which its labels name without a qualifier.
fn enum_constants(position: &TypingPosition<'_>, switch: &SyntaxNode) -> Vec<Binding> {
    let selector_type = || {
        let (typed, first) =
            (&position.body.as_ref()?.typed, position.index_in_body(&switch.first_token()?)?);
        let statements = typed.body.stmts.values().filter_map(|it| match &it.kind {
            StmtKind::Switch(switch) if it.span.first == first => Some(switch),
            _ => None,
        });
        let expressions = typed.body.exprs.values().filter_map(|it| match &it.kind {
            ExprKind::Switch(switch) if it.span.first == first => Some(switch),
            _ => None,
        });
        Some(typed[statements.chain(expressions).next()?.selector].ty)
    };
    let Some(ty) = selector_type() else { return Vec::new() };
    let mut found = position.members(Qualifier::Type(ty), |_| true);
    found.retain(|it| modifiers(it).is_some_and(|it| it.contains(Modifiers::ENUM_CONSTANT)));
    found
}
