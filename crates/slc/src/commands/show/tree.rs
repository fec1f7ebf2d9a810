//! The `tree` view, indented: one node a line, as `role: kind details : type`.

use std::io::{self, Write};

use slc_ide::views::{Construct, Role, Tree, TreeNode};

use super::layout::{json_name, line_and_column, spaced, write_indented};

pub(super) fn write(out: &mut impl Write, tree: &Tree) -> io::Result<()> {
    tree.nodes.iter().try_for_each(|node| write_indented(out, node.depth, &line(tree, node)))
}

fn line(tree: &Tree, node: &TreeNode) -> String {
    let role = match node.role {
        Role::Class | Role::Member | Role::Statement => String::new(),
        role => format!("{}:", json_name(role)),
    };
    // Its kind is the tag that JSON gives it.
    let fields = serde_json::to_value(&node.construct).unwrap_or_default();
    let ty = node.ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
    spaced(&[&role, &json_name(&fields["kind"]), &details(tree, &node.construct), &ty])
}

/// What tells a node from others of its kind.
fn details(tree: &Tree, construct: &Construct) -> String {
    let when = |is_so: bool, word| if is_so { word } else { "" };
    match construct {
        Construct::Class { name, modifiers, is_interface, superclass, interfaces, .. } => {
            let supertypes: Vec<_> = superclass.iter().chain(interfaces).cloned().collect();
            let (kind, extends) =
                (when(*is_interface, "interface"), when(!supertypes.is_empty(), "extends"));
            spaced(&[modifiers, kind, name, extends, &supertypes.join(", ")])
        }
        Construct::Variable { name, modifiers, storage, is_ref, slot } => {
            let slot = slot.map(|slot| format!(", slot {slot}")).unwrap_or_default();
            spaced(&[modifiers, when(*is_ref, "ref"), name, &format!("({storage}{slot})")])
        }
        Construct::Method { name, modifiers } => spaced(&[modifiers, name]),
        Construct::Initializer { is_static } => when(*is_static, "static").to_owned(),
        Construct::Break { target: Some(target) }
        | Construct::Continue { target: Some(target) }
        | Construct::Yield { target: Some(target) } => {
            format!("-> {}", line_and_column(tree.nodes[*target].position))
        }
        Construct::Catch { types } => types.join(" | "),
        Construct::Constant(constant) => constant.literal.clone(),
        Construct::Local { variable } | Construct::Field { variable } => variable.name.clone(),
        Construct::Call { method, dispatch } => spaced(&[&json_name(dispatch), &method.name]),
        Construct::New { class, constructor } => constructor.as_ref().unwrap_or(class).name.clone(),
        Construct::Labeled { label: text }
        | Construct::ClassLiteral { of: text }
        | Construct::InstanceOf { of: text } => text.clone(),
        Construct::Unary { operator } | Construct::Binary { operator } => (*operator).to_owned(),
        Construct::CompoundAssign { operator, operation_type } => {
            format!("{operator}= in {operation_type}")
        }
        Construct::Increment { operator, is_postfix, operation_type } => {
            spaced(&[when(*is_postfix, "postfix"), operator, "in", operation_type])
        }
        Construct::Lambda { method } => method.name.clone(),
        Construct::MethodReference { method, callee, is_super } => {
            spaced(&[when(*is_super, "super"), &callee.as_ref().unwrap_or(method).name])
        }
        Construct::Convert { conversion } => json_name(conversion),
        _ => String::new(),
    }
}
