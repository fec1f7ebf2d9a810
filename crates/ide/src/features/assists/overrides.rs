//! Overrides an inherited method.

use slc_defs::KnownClass;
use slc_defs::hir::{ClassKind, Modifiers};

use super::target_class::{TargetClass, UNNAMED_TYPE};
use super::{Assists, Selection};
use crate::edit::overridable_methods;

/// How many of the nearest methods are listed among other assists.
const MAX_UNASKED: usize = 8;

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(class) = TargetClass::of(selection) else { return };
    let program = class.place.program();
    if program.info(class.id).header.kind == ClassKind::Annotation {
        return;
    }
    let mut methods = overridable_methods(program, class.id);
    if !selection.is_asked_for {
        // Those of `Object` have assists of their own.
        methods.retain(|it| {
            !it.modifiers.contains(Modifiers::DEPRECATED)
                && ![KnownClass::Object, KnownClass::Record, KnownClass::Enum]
                    .iter()
                    .any(|&known| it.id.class == program.known(known))
        });
        methods.truncate(MAX_UNASKED);
    }
    for method in methods {
        let verb = if method.modifiers.is_abstract() { "Implement" } else { "Override" };
        assists.add(format!("{verb} `{}`", program.signature(&method)), || {
            let mut editor = selection.editor();
            let snippet = editor.override_method(class.scope(), &method).ok_or(UNNAMED_TYPE)?;
            class.add_methods(&mut editor, &snippet);
            Ok(editor.finish())
        });
    }
}
