//! The declared names that fit at a place, but for the contents of packages.

use slc_defs::Name;
use slc_defs::hir::{Modifiers, Primitive};
use slc_refs::{Binding, Definition, Ty};
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{NodeKind, identifier_name};

use super::class_role::ClassRole;
use super::context::Expected;
use super::ranking::nearness;
use super::snippet::Template;
use super::{Candidate, Completion, Found, Request, Subject};
use crate::SymbolKind;
use crate::edit::{unused_name, writable_parameter_names};
use crate::features::typing_position::{Qualifier, TypingPosition};

pub(super) fn add(request: &Request<'_>, found: &mut Found) {
    let (context, is_wanted) = (&request.context, |name: Name| request.matches(name.as_str()));
    let mut bindings = match request.qualifier {
        Some(qualifier) => qualified(request, qualifier, is_wanted),
        None if context.allows_types() => request.position.names_in_scope(is_wanted),
        None => Vec::new(),
    };
    bindings.retain(|binding| is_allowed(request, &binding.definition));
    let nearness = request.nearness_of(&bindings);
    found.candidates.extend(bindings.into_iter().zip(nearness).map(|(binding, nearness)| {
        Candidate { name: binding.name, subject: Subject::Named(binding.definition), nearness }
    }));
    match (request.qualifier, &context.expected) {
        (Some(Qualifier::Value(ty)), _) if ty.is_array() && context.allows_values() => {
            found.candidates.extend(array_members(request, ty));
        }
        (Some(_), _) => {}
        (None, Expected::Label) => found.candidates.extend(labels(request)),
        (None, expected) => {
            if let Expected::Element(annotation) = expected {
                found.candidates.extend(missing_elements(request.position, annotation));
            }
            if context.allows_types() {
                add_pending_type_parameters(request, found);
            }
            if context.allows_values() && request.role == ClassRole::Any {
                add_expected_constants(request, found);
                found.candidates.extend(lambdas(request));
            }
        }
    }
}

/// Whether this sort of thing may be named at the place.
fn is_allowed(request: &Request<'_>, definition: &Definition) -> bool {
    let context = &request.context;
    let modifiers = match definition {
        Definition::Class(class) => return request.admits(*class),
        Definition::TypeVariable(variable) => {
            let bound = request.program.erasure((*variable).into()).class();
            return match request.role {
                ClassRole::Any | ClassRole::Tested => true,
                ClassRole::Exception => bound.is_some_and(|class| request.can_serve(class)),
                _ => false,
            };
        }
        Definition::Method(_) => Modifiers::empty(),
        Definition::Field(field) => field.modifiers,
        Definition::Local(local) => {
            request.position.view().typed().map(|it| it.body[*local].modifiers).unwrap_or_default()
        }
    };
    // The labels of a `switch` on an enum are its constants, whatever is in scope.
    let is_enum = |ty: &Ty| ty.class().is_some_and(|class| request.program.info(class).is_enum());
    let is_enum_label = request.role == ClassRole::Tested
        && request.qualifier.is_none()
        && request.expected.types.iter().any(is_enum);
    context.allows_values() && !is_enum_label && (modifiers.is_final() || !context.needs_constant())
}

/// What may follow a `.` or a `::`.
fn qualified(
    request: &Request<'_>,
    qualifier: Qualifier,
    is_wanted: impl Fn(Name) -> bool,
) -> Vec<Binding> {
    let modifiers = |binding: &Binding| match &binding.definition {
        Definition::Field(field) => Some(field.modifiers),
        Definition::Method(method) => Some(method.modifiers),
        Definition::Local(_) | Definition::Class(_) | Definition::TypeVariable(_) => None,
    };
    let (context, mut found) = (&request.context, request.position.members(qualifier, is_wanted));
    found.retain(|binding| match (qualifier, modifiers(binding)) {
        _ if context.is_method_reference()
            && !matches!(binding.definition, Definition::Method(_)) =>
        {
            false
        }
        (Qualifier::Type(_), None) => true,
        (_, None) => context.expected == Expected::InnerClass,
        (Qualifier::Type(_), Some(it)) => it.is_static() || context.is_method_reference(),
        (Qualifier::Super(_), Some(it)) => !it.is_abstract(),
        // A static member reached through an object is legal, but misleading.
        (_, Some(it)) => !it.is_static(),
    });
    found
}

/// The `length` and `clone` of an array.
fn array_members(request: &Request<'_>, ty: Ty) -> [Candidate; 2] {
    let length = Completion::new("length", Some(SymbolKind::InstanceField), "int".to_owned());
    let header = format!("{} clone()", request.program.type_name(ty));
    let mut clone = Completion::new("clone", Some(SymbolKind::Method), header);
    clone.snippet = request.takes_parentheses().then(|| "clone()".to_owned());
    [(Name::LENGTH, length, Primitive::Int.into()), (Name::CLONE, clone, ty)].map(
        |(name, item, ty)| Candidate {
            name,
            subject: Subject::Written(item.into(), Some(ty)),
            nearness: nearness::OWN_MEMBER,
        },
    )
}

/// Adds the type parameters of a method whose header is too unfinished to declare them.
fn add_pending_type_parameters(request: &Request<'_>, found: &mut Found) {
    let mut around = request.context.before.iter().flat_map(|token| token.parent_ancestors());
    let method = around.find_map(cst::MethodDecl::cast).filter(|method| {
        method
            .body()
            .is_none_or(|it| request.position.typed.end() <= it.syntax().text_range().start())
    });
    let parameters = method.and_then(|method| method.type_params());
    for name in parameters.iter().flat_map(cst::TypeParams::params).filter_map(|it| it.name()) {
        let is_listed = found.candidates.iter().any(|other| other.name.as_str() == name.text());
        if !is_listed
            && request.role == ClassRole::Any
            && Some(&name) != request.position.word.as_ref()
        {
            let item = Completion::new(name.text(), Some(SymbolKind::TypeParameter), String::new());
            found.candidates.push(Candidate::written(item, nearness::TYPE_VARIABLE));
        }
    }
}

/// The labels of the statements around the place.
fn labels(request: &Request<'_>) -> Vec<Candidate> {
    let around = request.context.before.iter().flat_map(|token| token.parent_ancestors());
    let in_code = around.take_while(|node| {
        !matches!(cst::node_kind(node), NodeKind::LambdaExpr | NodeKind::ClassBody)
    });
    let labels = in_code.filter_map(|node| cst::LabeledStmt::cast(node)?.label());
    let items = labels.map(|it| Completion::new(it.text(), Some(SymbolKind::Label), String::new()));
    items.map(|item| Candidate::written(item, 0)).collect()
}

/// Adds the constants that the expected class has of itself, such as an enum's.
fn add_expected_constants(request: &Request<'_>, found: &mut Found) {
    let mut classes: Vec<_> = request.expected.types.iter().filter_map(|ty| ty.class()).collect();
    classes.dedup();
    for class in classes {
        let is_wanted = |name: Name| request.matches(name.as_str());
        for binding in request.position.members(Qualifier::Type(class.into()), is_wanted) {
            let Definition::Field(field) = binding.definition else { continue };
            let is_listed = |candidate: &Candidate| match &candidate.subject {
                Subject::Named(Definition::Field(it)) | Subject::Constant(it) => it.id == field.id,
                _ => false,
            };
            if field.modifiers.contains(Modifiers::STATIC | Modifiers::FINAL)
                && field.ty.class() == Some(class)
                && !found.candidates.iter().any(is_listed)
            {
                let (name, subject) = (binding.name, Subject::Constant(field));
                found.candidates.push(Candidate { name, subject, nearness: nearness::CONSTANT });
            }
        }
    }
}

/// The start of a lambda, for each functional interface that is expected.
fn lambdas(request: &Request<'_>) -> Vec<Candidate> {
    let mut functions = request.expected.functions(request.program);
    functions.retain(|it| request.typed.is_empty() && it.type_parameters.is_empty());
    functions.sort_by_key(|function| function.formals.len());
    functions.dedup_by_key(|function| function.formals.len());
    let is_local = |name| {
        let mut code = request.position.code().into_iter();
        code.any(|it| it.locals().into_iter().any(|id| it.typed.body[id].name.name == name))
    };
    let lambdas = functions.iter().map(|function| {
        let names = writable_parameter_names(request.program, function);
        let (open, close) = if names.len() == 1 { ("", "") } else { ("(", ")") };
        let mut template = Template::new(open);
        template.list(names, |template, name| {
            template.placeholder(unused_name(name.as_str(), is_local).as_str())
        });
        template.text(close).text(" -> ").cursor();
        let item = Completion::new(template.plain().trim_end(), None, "lambda".to_owned());
        Candidate::written(template.fill(request, item), nearness::LAMBDA)
    });
    lambdas.collect()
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

fn missing_elements(position: &TypingPosition<'_>, annotation: &cst::Annotation) -> Vec<Candidate> {
    let given = annotation.elements().filter_map(|pair| pair.name());
    let given = given.filter(|name| name.text_range().start() != position.typed.start());
    let given: Vec<_> = given.map(|name| Name::new(&identifier_name(name.text()))).collect();
    let (_, all) = elements(position, annotation).unwrap_or((Ty::ERROR, Vec::new()));
    let missing = all.into_iter().filter(|element| !given.contains(&element.name));
    let candidates = missing.filter_map(|Binding { name, definition, .. }| {
        let Definition::Method(method) = definition else { return None };
        let has_default = method.modifiers.contains(Modifiers::DEFINED);
        let nearness = if has_default { nearness::ELEMENT } else { nearness::REQUIRED_ELEMENT };
        Some(Candidate { name, subject: Subject::Element(method), nearness })
    });
    candidates.collect()
}
