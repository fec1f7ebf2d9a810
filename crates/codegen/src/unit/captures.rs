//! The local variables that each local class needs a copy of.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::ClassId;
use slc_defs::hir::{ExprKind, LocalClassId, LocalId, MemberKind, Node};
use slc_refs::{Meaning, Program, TypedBody};

use super::numbering::{member_classes, roots};

/// A reason to capture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Variable(LocalId),
    /// A call of a constructor of this class, which takes all that the class captures.
    Constructor(ClassId),
}

/// The variables that each class of a body captures, in the order of their first use.
pub(super) fn captured_variables(
    program: Program<'_>,
    typed: &TypedBody,
) -> FxHashMap<ClassId, Vec<LocalId>> {
    let body = &*typed.body;
    // A class comes after the one around it, which needs all that it does.
    let mut of_class = FxHashMap::default();
    for (class, _) in body.classes.iter().rev() {
        let superclass = program.supertypes(typed.class_id(Some(class))).superclass;
        let mut needs = Vec::from_iter(superclass.map(Need::Constructor));
        let code = body[class].code.iter().flat_map(roots);
        for root in code.chain(member_classes(body, class).map(Node::Class)) {
            collect(typed, root, &of_class, &mut needs);
        }
        let mut seen = FxHashSet::default();
        needs.retain(|&it| seen.insert(it));
        of_class.insert(class, needs);
    }
    let needs: Vec<_> = body.classes.iter().map(|(class, _)| (class, &of_class[&class])).collect();
    let is_inside = |local: LocalId, class: LocalClassId| {
        std::iter::successors(body[local].class, |&it| body[it].parent).any(|it| it == class)
    };
    let mut all = FxHashMap::<ClassId, Vec<LocalId>>::default();
    // Member classes of a local class may construct each other.
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (class, needs) in &needs {
            let id = typed.class_id(Some(*class));
            let mut captured = all.remove(&id).unwrap_or_default();
            for need in *needs {
                let variables = match need {
                    Need::Variable(local) => std::slice::from_ref(local),
                    Need::Constructor(other) => all.get(other).map_or(&[][..], Vec::as_slice),
                };
                for &local in variables.iter().rev() {
                    if !is_inside(local, *class) && !captured.contains(&local) {
                        captured.push(local);
                        has_grown = true;
                    }
                }
            }
            all.insert(id, captured);
        }
    }
    all
}

fn collect(
    typed: &TypedBody,
    root: Node,
    of_class: &FxHashMap<LocalClassId, Vec<Need>>,
    needs: &mut Vec<Need>,
) {
    let body = &*typed.body;
    body.walk(root, &mut |node| {
        match node {
            Node::Class(class) => needs.extend(of_class.get(&class).into_iter().flatten()),
            Node::Expr(id) if typed[id].constant.is_some() => return false,
            Node::Expr(id) => match &typed[id].meaning {
                &Meaning::Local(local) if !body[local].modifiers.is_static() => {
                    needs.push(Need::Variable(local));
                }
                Meaning::Call(callee)
                    if matches!(&body[id].kind, ExprKind::New(new) if new.class.is_none()) =>
                {
                    needs.push(Need::Constructor(callee.method.id.class));
                }
                Meaning::Function(function) => {
                    let callee = function.callee.as_ref().map(|it| it.method.id);
                    let constructor = callee.filter(|it| it.key.kind == MemberKind::Constructor);
                    needs.extend(constructor.map(|it| Need::Constructor(it.class)));
                }
                _ => {}
            },
            _ => {}
        }
        true
    });
}
