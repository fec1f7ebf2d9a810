//! Gives an expression a `static final` field, or a final global.

use slc_defs::hir::{ClassKind, ExprId, ExprKind, MemberKind, Modifiers, Node};
use slc_defs::{ClassId, MemberId, Name, Site, file_items};
use slc_refs::{FieldLookup, Meaning, Ty, VariableLookup};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode};

use super::refactoring::effects::{Failure, Storage};
use super::refactoring::names::choose;
use super::refactoring::trial::verified;
use super::refactoring::{MemberTree, Outcome, covers, first_that_works};
use super::{Assists, Selection};
use crate::edit::{name_for_type, words, written_modifiers};

const TITLE: &str = "Extract a constant";

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(tree) = MemberTree::to_extract_from(selection) else { return };
    match tree.selected_value() {
        Some(expr) if selection.is_asked_for || require_static(&tree, expr).is_ok() => {
            assists.add(TITLE, || extract(&tree, expr));
        }
        None if selection.is_asked_for => {
            assists.add(TITLE, || Err(MemberTree::NO_VALUE.to_owned()))
        }
        _ => {}
    }
}

/// The expressions that make up `expr`, with those in its lambdas and classes.
fn parts<'a>(tree: &'a MemberTree<'_>, expr: ExprId) -> impl Iterator<Item = ExprId> + 'a {
    let span = tree.body()[expr].span;
    tree.body().exprs.iter().filter(move |it| covers(span, it.1.span)).map(|it| it.0)
}

/// Fails if an expression needs a local or an object of the code around it.
fn require_static(tree: &MemberTree<'_>, expr: ExprId) -> Result<(), String> {
    let (body, span) = (tree.body(), tree.body()[expr].span);
    let is_outside = |class: ClassId| {
        !body
            .classes
            .iter()
            .any(|(id, it)| covers(span, it.span) && tree.typed.class_id(Some(id)) == class)
    };
    for part in parts(tree, expr) {
        let needs = match &tree.typed[part].meaning {
            Meaning::Local(local) if !span.contains(body[*local].name.token) => {
                "is a local variable"
            }
            Meaning::This(class) | Meaning::Field(_, Some(class)) if is_outside(*class) => {
                "needs an object"
            }
            Meaning::Call(callee) if callee.implicit_this.is_some_and(is_outside) => {
                "needs an object"
            }
            _ => continue,
        };
        return Err(format!("{} {needs}", tree.quoted(Node::Expr(part))));
    }
    Ok(())
}

/// Fails unless one evaluation, when the class is initialised, can stand for all of them.
fn require_fixed_value(tree: &MemberTree<'_>, expr: ExprId) -> Result<(), String> {
    let (program, host, node) = (tree.program(), tree.typed.member.class, Node::Expr(expr));
    let (effects, subject) = (tree.effects(node, false), tree.quoted(node));
    // Java does not say whether a function that captures nothing is a new object each time.
    let is_function = matches!(tree.typed[expr].meaning, Meaning::Function(_));
    let may_be_unset = |storage: &Storage| match *storage {
        Storage::FinalField(id) if id.class.is_binary(program.db) => false,
        Storage::FinalField(id) => {
            let field = program.member(id).and_then(|it| it.as_field());
            let is_set_early =
                if id.class == host { Modifiers::DEFINED } else { Modifiers::ENUM_CONSTANT };
            field.is_none_or(|it| it.modifiers.is_static() && !it.modifiers.contains(is_set_early))
        }
        _ => false,
    };
    // `System.in`, `out` and `err` are final, but have setters (JLS 17.5.4).
    let is_write_protected = |storage: &Storage| matches!(storage, Storage::FinalField(id) if program.qualified_name(id.class) == "java.lang.System");
    // With fixed arguments, a function of values fails always or never. Only a `try` can want that.
    let is_harmless =
        |it: &Failure| *it == Failure::Argument && tree.tries_around(node).next().is_none();
    let reason = if !effects.writes.is_empty() {
        "may have side effects, which would happen only once"
    } else if effects.allocates && !is_function {
        "makes a new object, which would be shared"
    } else if effects.reads.iter().any(|it| it.is_shared() || is_write_protected(it)) {
        "may have another value each time"
    } else if effects.reads.iter().any(may_be_unset) {
        "reads a field that may have no value yet when the class is initialised"
    } else if !effects.failures.iter().all(is_harmless) {
        "may throw, and would then stop the class from being initialised"
    } else if program.info(host).header.kind == ClassKind::Enum {
        "is no constant expression, and the enum's constants are made before its other fields"
    } else {
        return Ok(());
    };
    Err(format!("{subject} {reason}"))
}

fn extract(tree: &MemberTree<'_>, expr: ExprId) -> Outcome {
    tree.require_replaceable(expr)?;
    require_static(tree, expr)?;
    if !tree.is_constant(expr) {
        require_fixed_value(tree, expr)?;
    }
    let (program, types) = (tree.program(), tree.types_for(expr));
    let host = tree.typed.member.class;
    let own_field = Some(tree.typed.member.key).filter(|key| {
        key.kind == MemberKind::Field
            && tree.body().code.initializer == Some(tree.with_parentheses(expr))
    });
    let mut names = Vec::from_iter(tree.text_words(expr));
    names.extend(own_field.map(|it| words(&format!("default {}", it.name))));
    if let (ExprKind::Call { .. } | ExprKind::New(_), Some(ty)) =
        (&tree.body()[expr].kind, types.first())
    {
        // The name of a factory, such as `compile`, says less than the type.
        names.extend(tree.role(expr).map(|it| words(&it)));
        names.push(words(&name_for_type(program, *ty)));
    }
    names.extend(tree.value_names(expr, types.first().copied().unwrap_or(Ty::NULL)));
    let mentioned = &file_items(program.db, tree.place.file).lowered;
    // An interface's field is inherited, and so could hide a name in any file.
    let is_inherited = program.info(host).header.kind.is_interface();
    let is_taken = |name: Name| {
        let lookup = tree.place.scope_in(host).resolver.lookup_variable(name, None);
        mentioned.writes(name)
            || is_inherited && tree.place.db.with_mentions(|it| it.count_mentioning(name) > 0)
            || matches!(
                lookup,
                VariableLookup::Field(FieldLookup::Found(_) | FieldLookup::Ambiguous(..), _)
            )
    };
    let name = choose(names.iter().map(|it| it.join("_").to_uppercase()), is_taken);
    // An enum's constants come before its fields, so they must qualify one.
    let class = program.info(host).name();
    let is_early = tree.body().member.modifiers.contains(Modifiers::ENUM_CONSTANT);
    let reference = if is_early { format!("{class}.{name}") } else { name.to_string() };
    first_that_works(types.into_iter().filter_map(|ty| attempt(tree, expr, ty, name, &reference)))
}

fn attempt(
    tree: &MemberTree<'_>,
    expr: ExprId,
    ty: Ty,
    name: Name,
    reference: &str,
) -> Option<Outcome> {
    let (program, host, mut editor) = (tree.program(), tree.typed.member.class, tree.editor());
    let container = editor.members_of(program, host)?;
    let modifiers = match program.info(host).header.kind {
        ClassKind::Interface | ClassKind::Annotation => "",
        ClassKind::Globals => "final ",
        ClassKind::Compact => "static final ",
        _ => "private static final ",
    };
    let (value, replaced) = (tree.range(Node::Expr(expr)), tree.replaced_range(expr));
    let ty = editor.write_type(tree.place.scope_in(host), ty)?;
    let suppression =
        if tree.is_constant(expr) { String::new() } else { tree.suppression(value, &container) };
    let field = format!("{suppression}{modifiers}{ty} {name} = {};", tree.value_snippet(value));
    let members = container.children().filter(|it| {
        cst::Member::cast(it.clone()).is_some() && node_kind(it) != NodeKind::EnumConstant
    });
    let members: Vec<_> = members.collect();
    match position(tree, expr, &members) {
        _ if members.is_empty() => editor.append(&container, &field),
        0 => editor.insert_before(&members[0], &field),
        after => editor.insert_after(&members[after - 1], &field),
    }
    editor.replace(replaced, tree.spaced(replaced, reference));
    Some(verified(tree, editor, &[value]))
}

/// How many members go before the field. It follows the fields that it reads. A constant joins those
/// that start the class, and any other value comes early, before an initialiser can call its user.
fn position(tree: &MemberTree<'_>, expr: ExprId, members: &[SyntaxNode]) -> usize {
    let (program, user) = (tree.program(), tree.typed.member);
    let index_of = |id: MemberId| {
        let declaration =
            tree.editor().declaration(Site::Member(id)).filter(|_| id.class == user.class)?;
        members.iter().position(|it| *it == declaration)
    };
    let mut read =
        Vec::from_iter(parts(tree, expr).filter_map(|part| match tree.typed[part].meaning {
            Meaning::Field(field, _) => Some(field.id),
            _ => None,
        }));
    read.extend(tree.effects(Node::Expr(expr), false).reads.into_iter().filter_map(
        |it| match it {
            Storage::FinalField(id) => Some(id),
            _ => None,
        },
    ));
    let earliest = read.into_iter().filter_map(index_of).max().map_or(0, |it| it + 1);
    let kind = program.info(user.class).header.kind;
    let is_constant_field = |it: &&SyntaxNode| {
        let modifiers = written_modifiers(it);
        node_kind(it) == NodeKind::VariableDecl
            && (kind.is_interface()
                || modifiers.is_final() && (modifiers.is_static() || kind == ClassKind::Globals))
    };
    let leading = members.iter().take_while(is_constant_field).count();
    let start = tree.range(Node::Expr(expr)).start();
    let latest =
        members.iter().position(|it| it.text_range().contains(start)).unwrap_or(members.len());
    if tree.is_constant(expr) { earliest.max(leading.min(latest)) } else { earliest }
}
