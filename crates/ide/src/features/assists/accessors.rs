//! Generates getters and setters.

use slc_defs::Name;
use slc_defs::hir::Modifiers;
use slc_refs::{Field, Method, Program, Ty};

use super::target_class::{TargetClass, UNNAMED_TYPE};
use super::{Assists, Selection};
use crate::TextEdit;
use crate::edit::Editor;

/// A getter or a setter that a class lacks.
#[derive(Clone, Copy)]
struct Accessor {
    field: Field,
    name: Name,
    is_setter: bool,
}

impl Accessor {
    /// As JavaBeans names them: `isOpen`, `getName`, `getxAxis`. A flag `isOpen` keeps its name.
    fn new(field: Field, is_setter: bool) -> Self {
        let own = field.id.key.name.as_str();
        let is_flag = field.ty == Ty::BOOLEAN;
        let property = own
            .strip_prefix("is")
            .filter(|it| is_flag && it.starts_with(char::is_uppercase))
            .unwrap_or(own);
        let mut letters = property.chars();
        let first = letters.next().unwrap_or_default();
        let property = match letters.as_str().starts_with(char::is_uppercase) {
            true => property.to_owned(),
            false => format!("{}{}", first.to_uppercase(), letters.as_str()),
        };
        let prefix = if is_setter {
            "set"
        } else if is_flag {
            "is"
        } else {
            "get"
        };
        Self { field, name: Name::new(&format!("{prefix}{property}")), is_setter }
    }

    /// Whether a call of `method` could be one of it.
    fn is_like(self, method: &Method) -> bool {
        method.formals.len() == usize::from(self.is_setter) || method.is_varargs()
    }

    fn is_declared(self, program: Program<'_>) -> bool {
        program.declared_methods(self.field.id.class, self.name).any(|it| self.is_like(it))
    }

    /// What would run it in place of what runs now, if anything would.
    fn conflict(self, selection: &Selection<'_>, class: &TargetClass<'_>) -> Option<String> {
        let (program, name) = (class.place.program(), self.name);
        let place = |method: &Method| {
            format!("`{}` in `{}`", program.signature(method), program.class_name(method.id.class))
        };
        let inherited = program.methods_named(class.id, name).iter().filter(|it| self.is_like(it));
        let implements = |it: &std::sync::Arc<Method>| {
            let method = program.method_in(program.this_type(class.id), it);
            let suits = match &method.formals[..] {
                [] => {
                    program.is_subtype(self.field.ty, method.result) && self.field.ty.is_reference()
                        || self.field.ty == method.result
                }
                [only] => only.ty == self.field.ty && !only.is_ref && method.result == Ty::VOID,
                _ => false,
            };
            method.modifiers.is_abstract() && suits
        };
        if let Some(method) =
            { inherited }.find(|it| !implements(it) && !it.modifiers.contains(Modifiers::PRIVATE))
        {
            return Some(format!("`{name}` would replace {}", place(method)));
        }
        let (around, found_in) = class.scope().resolver.lookup_methods(name);
        let mut words = class.body.descendants_with_tokens().filter_map(|it| it.into_token());
        if let Some(outer) =
            around.usable.first().filter(|_| found_in.is_none_or(|it| it.class != class.id))
            && words.any(|it| it.text() == name.as_str())
        {
            return Some(format!("`{name}` would hide {}", place(outer.declared)));
        }
        let is_declared =
            selection.db.with_mentions(|mentions| mentions.mentioning(name).next().is_some());
        let below = is_declared.then(|| {
            class.map_subclasses(|program, subclass| {
                let mut own = program.declared_methods(subclass, name);
                own.any(|it| self.is_like(it)).then(|| program.class_name(subclass))
            })
        });
        below?.first().map(|subclass| format!("the `{name}` of `{subclass}` would override it"))
    }

    fn write(self, editor: &mut Editor<'_>, class: &TargetClass<'_>) -> Option<String> {
        let (ty, own, name) =
            (editor.write_type(class.scope(), self.field.ty)?, self.field.id.key.name, self.name);
        Some(match self.is_setter {
            true => Editor::block(
                &format!("public void {name}({ty} {own})"),
                &format!("this.{own} = {own};"),
            ),
            false => Editor::block(&format!("public {ty} {name}()"), &format!("return {own};")),
        })
    }
}

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(class) = TargetClass::of(selection).filter(TargetClass::has_state) else { return };
    let fields = class.chosen_fields(selection).into_iter();
    let all =
        fields.flat_map(|field| [false, true].map(|is_setter| Accessor::new(field, is_setter)));
    let is_fixed = |it: &Accessor| {
        it.is_setter && it.field.modifiers.intersects(Modifiers::FINAL | Modifiers::SIZED)
    };
    let all: Vec<_> =
        all.filter(|it| !is_fixed(it) && !it.is_declared(class.place.program())).collect();
    let (setters, getters): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.is_setter);
    let both = if getters.is_empty() || setters.is_empty() { Vec::new() } else { all };
    for (sort, accessors) in
        [("getters and setters", both), ("getters", getters), ("setters", setters)]
    {
        let title = match accessors[..] {
            [] => continue,
            [only] => format!("Generate `{}`", only.name),
            [first, second] => format!("Generate `{}` and `{}`", first.name, second.name),
            _ => format!("Generate {sort} for `{}`", class.name()),
        };
        assists.add(title, || generate(selection, &class, &accessors));
    }
}

fn generate(
    selection: &Selection<'_>,
    class: &TargetClass<'_>,
    accessors: &[Accessor],
) -> Result<Vec<TextEdit>, String> {
    let (mut editor, mut snippets) = (selection.editor(), Vec::new());
    for (position, accessor) in accessors.iter().enumerate() {
        if let Some(twin) = accessors[..position].iter().find(|it| it.name == accessor.name) {
            let [first, second] = [twin, accessor].map(|it| it.field.id.key.name);
            return Err(format!("`{first}` and `{second}` would both have `{}`", twin.name));
        }
        accessor.conflict(selection, class).map_or(Ok(()), Err)?;
        snippets.push(accessor.write(&mut editor, class).ok_or(UNNAMED_TYPE)?);
    }
    class.add_methods(&mut editor, &snippets.join("\n\n"));
    Ok(editor.finish())
}
