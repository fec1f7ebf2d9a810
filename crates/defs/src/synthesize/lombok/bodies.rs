//! What Lombok changes inside a member: `val`, and the classes declared there.

use std::sync::Arc;

use super::annotations::{Feature, Imports};
use super::class::Class;
use super::config::Config;
use crate::hir::*;
use crate::synthesize::of_java_lang;

/// Each variable whose type is written as `val`, or as Lombok's `var`.
pub(super) fn inferred_locals<'a>(
    body: &'a Body,
    imports: &'a Imports,
) -> impl Iterator<Item = (LocalId, Feature)> {
    body.locals.iter().filter_map(|(id, local)| {
        let ty = &body[local.ty];
        let may_be_inferred = matches!(ty.last_name()?.name.as_str(), "val" | "var")
            && matches!(local.kind, LocalKind::Variable | LocalKind::ForEach | LocalKind::Resource);
        Some((id, may_be_inferred.then(|| imports.feature(ty))??))
    })
}

/// Expands the body of a member whose header is now `decl`. One that needs no change stays shared.
pub(super) fn expand(
    body: &mut Arc<Body>,
    decl: &Arc<MemberDecl>,
    imports: &Imports,
    config: &Config,
) {
    if body.member.modifiers != decl.modifiers {
        let body = Arc::make_mut(body);
        let old = std::mem::replace(&mut body.member, decl.clone());
        if decl.modifiers.is_static() && !old.modifiers.is_static() {
            let outermost = body.classes.values_mut().filter(|class| class.parent.is_none());
            outermost.for_each(|class| class.context = Context::Static);
        }
    }
    for (id, feature) in inferred_locals(body, imports).collect::<Vec<_>>() {
        let body = Arc::make_mut(body);
        // Unlike Java's `var`, `val` takes `null`.
        let is_null = body[id].initializer.is_some_and(|it| body[it].kind == ExprKind::Null);
        let local = &mut body.locals[id];
        body.types[local.ty].element =
            if is_null { of_java_lang("Object").element } else { ElementRef::Inferred };
        if feature == Feature::Val {
            local.modifiers |= Modifiers::FINAL;
        }
    }
    expand_classes(body, imports, config);
}

fn expand_classes(body: &mut Arc<Body>, imports: &Imports, config: &Config) {
    let classes = body.classes.values().map(|class| {
        let parent = class.parent.filter(|_| class.placement == Placement::Member);
        let code = class.code.iter().map(|code| Some((&**body, code)));
        Class::new(&class.decl, parent.map(|it| it.into_raw().into_u32() as usize), code, imports)
    });
    let mut classes: Vec<_> = classes.collect();
    super::expand(&mut classes, config);
    // A body has no room for more classes. A builder there is unknown, which is no error.
    let ids: Vec<_> = body.classes.iter().map(|(id, _)| id).collect();
    for (id, class) in ids.into_iter().zip(classes) {
        let decl = class.finish();
        if decl != body[id].decl {
            Arc::make_mut(body).classes[id].decl = decl;
        }
    }
}
