//! Moves an expression or some statements to a new method, which follows the member that had them.

mod ending;
mod fragment;
mod header;
mod liveness;
mod naming;
mod variables;

use slc_defs::hir::{Modifiers, Node};
use slc_refs::Ty;

use self::ending::Ending;
use self::fragment::Fragment;
use self::header::Header;
use self::variables::Variables;
use super::refactoring::trial::verified;
use super::refactoring::{MemberTree, Outcome, first_that_works};
use super::{Assists, Selection};
use crate::edit::Editor;

const TITLE: &str = "Extract a method";

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(tree) = MemberTree::to_extract_from(selection) else { return };
    match fragment::selected_nodes(&tree) {
        Some(nodes) => assists.add(TITLE, || extract(&tree, nodes)),
        None if selection.is_asked_for => {
            assists.add(TITLE, || {
                Err("select a whole expression, or whole statements of one block".to_owned())
            });
        }
        None => {}
    }
}

fn extract(tree: &MemberTree<'_>, nodes: Vec<Node>) -> Outcome {
    let fragment = &Fragment::new(tree, nodes)?;
    let variables = &Variables::of(fragment)?;
    let endings = Ending::choices(fragment, variables)?;
    let name = naming::method_name(fragment, variables);
    first_that_works(endings.into_iter().flat_map(|ending| {
        let header = Header::new(fragment, variables, name, ending.result(fragment));
        // Inference may not find the type arguments that the code had.
        let explicitness: &[bool] = if header.is_generic() { &[false, true] } else { &[false] };
        explicitness
            .iter()
            .map(move |&is_explicit| attempt(fragment, variables, &header, ending, is_explicit))
    }))
}

fn attempt(
    fragment: &Fragment<'_>,
    variables: &Variables,
    header: &Header<'_>,
    ending: Ending,
    is_explicit: bool,
) -> Outcome {
    let (tree, mut editor) = (fragment.tree, fragment.tree.editor());
    let (body, call) = (tree.body(), header.call(is_explicit));
    let declarations = |editor: &mut Editor<'_>, locals: &[_]| {
        let lines = locals.iter().map(|&it| Ok(header.variable(editor, it)? + ";\n"));
        lines.collect::<Result<String, String>>()
    };
    let code = match fragment.expression() {
        Some(_) => tree.value_snippet(fragment.range),
        None => editor.snippet_of(fragment.range),
    };
    let mut inside = declarations(&mut editor, &variables.declared_inside)?;
    inside += &match (ending, fragment.expression()) {
        (Ending::Value(Ty::VOID), _) => format!("{code};"),
        (Ending::Value(ty), Some(expr)) => {
            format!("return {}{code};", tree.creation_prefix(expr, &header.ty(&mut editor, ty)?))
        }
        (Ending::Output(local), _) => format!("{code}\nreturn {};", body[local].name.name),
        _ => code,
    };
    let mut outside = declarations(&mut editor, &variables.declared_outside)?;
    outside += &match ending {
        Ending::Value(_) => call,
        Ending::Output(local) if fragment.declares(local) => {
            let modifier =
                if body[local].modifiers.contains(Modifiers::FINAL) { "final " } else { "" };
            format!("{modifier}{} = {call};", header.variable(&mut editor, local)?)
        }
        Ending::Output(local) => format!("{} = {call};", body[local].name.name),
        Ending::Return(Ty::VOID) => format!("{call};\nreturn;"),
        Ending::Return(_) => format!("return {call};"),
        Ending::Normal => format!("{call};"),
    };
    match (fragment.expression(), &fragment.lone_statement) {
        (Some(expr), _) => {
            let replaced = tree.replaced_range(expr);
            editor.replace(replaced, tree.spaced(replaced, &outside));
        }
        (None, Some(statement)) if outside.contains('\n') => {
            editor.replace_statement(statement, &outside)
        }
        (None, _) => editor.replace_with_snippet(fragment.range, &outside),
    }
    let method = Editor::block(&header.declaration(&mut editor)?, &inside);
    fragment.add_method(&mut editor, &method);
    verified(tree, editor, &[fragment.range])
}
