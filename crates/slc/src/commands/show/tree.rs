//! The `tree` view, indented: one node a line, as `role: kind details : type`.

use std::io::{self, Write};

use slc_ide::views::{Construct, Role, Tree, TreeNode};

use super::layout::{at, word, write_indented};

pub(super) fn write(out: &mut impl Write, tree: &Tree) -> io::Result<()> {
    tree.nodes.iter().try_for_each(|node| write_indented(out, node.depth, &line(tree, node)))
}

fn line(tree: &Tree, node: &TreeNode) -> String {
    let role = match node.role {
        Role::Class | Role::Member | Role::Statement => String::new(),
        role => format!("{}:", word(role)),
    };
    let fields = serde_json::to_value(&node.construct).unwrap_or_default();
    let ty = node.ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
    join(&[&role, &word(&fields["kind"]), &details(tree, &node.construct), &ty])
}

fn join(words: &[&str]) -> String {
    words.iter().filter(|word| !word.is_empty()).copied().collect::<Vec<_>>().join(" ")
}

fn details(tree: &Tree, construct: &Construct) -> String {
    let when = |is_so: bool, word| if is_so { word } else { "" };
    match construct {
        Construct::Class { name, modifiers, is_interface, superclass, interfaces, .. } => {
            let supertypes: Vec<_> = superclass.iter().chain(interfaces).cloned().collect();
            let (kind, extends) =
                (when(*is_interface, "interface"), when(!supertypes.is_empty(), "extends"));
            join(&[modifiers, kind, name, extends, &supertypes.join(", ")])
        }
        Construct::Variable { name, modifiers, storage, is_ref, slot } => {
            let slot = slot.map(|slot| format!(", slot {slot}")).unwrap_or_default();
            join(&[modifiers, when(*is_ref, "ref"), name, &format!("({storage}{slot})")])
        }
        Construct::Method { name, modifiers } => join(&[modifiers, name]),
        Construct::Initializer { is_static } => when(*is_static, "static").to_owned(),
        Construct::Break { target: Some(target) }
        | Construct::Continue { target: Some(target) }
        | Construct::Yield { target: Some(target) } => {
            format!("-> {}", at(tree.nodes[*target].position))
        }
        Construct::Catch { types } => types.join(" | "),
        Construct::Constant(constant) => constant.literal.clone(),
        Construct::Local { variable } | Construct::Field { variable } => variable.name.clone(),
        Construct::Call { method, dispatch } => join(&[&word(dispatch), &method.name]),
        Construct::New { class, constructor } => constructor.as_ref().unwrap_or(class).name.clone(),
        Construct::Labeled { label: text }
        | Construct::ClassLiteral { of: text }
        | Construct::InstanceOf { of: text } => text.clone(),
        Construct::Unary { operator } | Construct::Binary { operator } => (*operator).to_owned(),
        Construct::CompoundAssign { operator, operation_type } => {
            format!("{operator}= in {operation_type}")
        }
        Construct::Increment { operator, is_postfix, operation_type } => {
            join(&[when(*is_postfix, "postfix"), operator, "in", operation_type])
        }
        Construct::Lambda { method } => method.name.clone(),
        Construct::MethodReference { method, callee, is_super } => {
            join(&[when(*is_super, "super"), &callee.as_ref().unwrap_or(method).name])
        }
        Construct::Convert { conversion } => word(conversion),
        _ => String::new(),
    }
}
