//! Generates `equals` with `hashCode`, and `toString`.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers, Primitive};
use slc_defs::{KnownClass, Name};
use slc_refs::{Field, Method, Ty};

use super::target_class::{TargetClass, UNNAMED_TYPE};
use super::{Assists, Selection};
use crate::edit::{Editor, instance_fields, unused_name};

/// How long the one line of a `return` may be, before its parts get a line each.
const MAX_LINE: usize = 80;

/// The method of `Object` with this name, as the class declares or inherits it.
fn current(class: &TargetClass<'_>, name: &str) -> Option<Arc<Method>> {
    let (program, name) = (class.place.program(), Name::new(name));
    let original = program.declared_methods(program.known(KnownClass::Object), name).next()?;
    let chain = std::iter::successors(Some(class.id), |&it| program.supertypes(it).superclass);
    let mut namesakes = chain
        .take(program.hierarchy(class.id).all().count())
        .flat_map(|it| program.declared_methods(it, name));
    namesakes.find(|it| program.have_same_erasure(it, original)).cloned()
}

/// Whether a new method of this name must build on the inherited one, or why there can be none.
fn builds_on_super(class: &TargetClass<'_>, name: &str) -> Result<bool, String> {
    let program = class.place.program();
    let method = current(class, name).ok_or("a superclass is unknown")?;
    let owner = program.class_name(method.id.class);
    if method.id.class == class.id {
        Err(format!("`{owner}` already has `{name}`"))
    } else if method.modifiers.is_final() {
        Err(format!("`{name}` is final in `{owner}`"))
    } else {
        Ok(method.id.class != program.known(KnownClass::Object) && !method.modifiers.is_abstract())
    }
}

/// The class, and the fields to use, unless there is nothing to offer.
fn subject<'db>(
    selection: &Selection<'db>,
    method: &str,
) -> Option<(TargetClass<'db>, Vec<Field>)> {
    let class = TargetClass::of(selection).filter(TargetClass::has_state)?;
    let fields = class.chosen_fields(selection);
    let is_plain = class.place.program().info(class.id).header.kind == ClassKind::Class;
    let is_wanted = selection.is_asked_for || builds_on_super(&class, method).is_ok();
    (is_plain && is_wanted && !fields.is_empty()).then_some((class, fields))
}

/// `return a && b;`
fn returned(parts: &[String], operator: &str) -> String {
    match parts.join(&format!(" {operator} ")) {
        line if line.len() <= MAX_LINE => format!("return {line};"),
        _ => format!("return {};", parts.join(&format!("\n\t\t{operator} "))),
    }
}

/// `Arrays.equals`, or `Arrays.deepEquals` for an array of arrays.
fn array_method(
    editor: &mut Editor<'_>,
    class: &TargetClass<'_>,
    ty: Ty,
    [flat, deep]: [&str; 2],
) -> Option<String> {
    let arrays = editor.write_class(class.scope(), "java.util.Arrays")?;
    Some(format!("{arrays}.{}", if ty.dimensions() > 1 { deep } else { flat }))
}

pub(super) fn offer_equality(selection: &Selection<'_>, assists: &mut Assists) {
    let Some((class, mut fields)) = subject(selection, "equals") else { return };
    fields.retain(|it| !it.modifiers.contains(Modifiers::TRANSIENT));
    assists.add(format!("Generate `equals` and `hashCode` for `{}`", class.name()), || {
        let (program, mut editor) = (class.place.program(), selection.editor());
        let calls_super = builds_on_super(&class, "equals")?;
        if builds_on_super(&class, "hashCode")? != calls_super {
            return Err("a superclass has only one of `equals` and `hashCode`".to_owned());
        }
        let mut above =
            program.hierarchy(class.id).superclasses().iter().filter(|&&it| it != class.id);
        if let Some(&parent) =
            above.find(|&&it| !calls_super && !instance_fields(program, it).is_empty())
        {
            return Err(format!(
                "`{}` has no `equals`, so its fields would not count",
                program.class_name(parent)
            ));
        }
        if let Some(field) = fields.iter().find(|it| it.ty.has_error()) {
            return Err(format!("the type of `{}` is unknown", field.id.key.name));
        }
        let equals = equals(&mut editor, &class, &fields, calls_super).ok_or(UNNAMED_TYPE)?;
        let hash_code = hash_code(&mut editor, &class, &fields, calls_super).ok_or(UNNAMED_TYPE)?;
        class.add_methods(&mut editor, &format!("{equals}\n\n{hash_code}"));
        Ok(editor.finish())
    });
}

fn equals(
    editor: &mut Editor<'_>,
    class: &TargetClass<'_>,
    fields: &[Field],
    calls_super: bool,
) -> Option<String> {
    let (program, scope) = (class.place.program(), class.scope());
    let [object, other] = ["object", "other"]
        .map(|base| unused_name(base, |name| fields.iter().any(|it| it.id.key.name == name)));
    let mut tests = Vec::from_iter(calls_super.then(|| format!("super.equals({object})")));
    for field in fields {
        let (name, ty) = (field.id.key.name, field.ty);
        let pair = format!("({name}, {other}.{name})");
        tests.push(match ty.primitive() {
            // `==` would make NaN unequal to itself, and 0.0 equal to -0.0 with another hash.
            Some(Primitive::Float | Primitive::Double) => {
                format!("{}.compare{pair} == 0", editor.write_type(scope, program.boxed(ty))?)
            }
            Some(_) => format!("{name} == {other}.{name}"),
            None if ty.is_array() => {
                array_method(editor, class, ty, ["equals", "deepEquals"])? + &pair
            }
            None => format!("{}.equals{pair}", editor.write_class(scope, "java.util.Objects")?),
        });
    }
    let wildcards = vec![Ty::wildcard(None); program.this_type(class.id).arguments().len()];
    let own = editor.write_type(scope, Ty::parameterized(class.id, &wildcards))?;
    let tests = if tests.is_empty() { "return true;".to_owned() } else { returned(&tests, "&&") };
    let body = [
        Editor::block(&format!("if (this == {object})"), "return true;"),
        Editor::block(
            &format!("if ({object} == null || getClass() != {object}.getClass())"),
            "return false;",
        ),
        format!("{own} {other} = ({own}) {object};\n{tests}"),
    ];
    let header =
        format!("public boolean equals({} {object})", editor.write_type(scope, program.object())?);
    editor.marked_override(class.scope(), &header, &body.join("\n"))
}

fn hash_code(
    editor: &mut Editor<'_>,
    class: &TargetClass<'_>,
    fields: &[Field],
    calls_super: bool,
) -> Option<String> {
    let mut parts = Vec::from_iter(calls_super.then(|| "super.hashCode()".to_owned()));
    for &Field { id, ty, .. } in fields {
        parts.push(match ty.is_array() {
            true => format!(
                "{}({})",
                array_method(editor, class, ty, ["hashCode", "deepHashCode"])?,
                id.key.name
            ),
            false => id.key.name.to_string(),
        });
    }
    let separator =
        if parts.concat().len() + 2 * parts.len() <= MAX_LINE { ", " } else { ",\n\t\t" };
    let body = format!(
        "return {}.hash({});",
        editor.write_class(class.scope(), "java.util.Objects")?,
        parts.join(separator)
    );
    editor.marked_override(class.scope(), "public int hashCode()", &body)
}

pub(super) fn offer_to_string(selection: &Selection<'_>, assists: &mut Assists) {
    let Some((class, fields)) = subject(selection, "toString") else { return };
    assists.add(format!("Generate `toString` for `{}`", class.name()), || {
        let mut editor = selection.editor();
        let calls_super = builds_on_super(&class, "toString")?;
        let snippet = to_string(&mut editor, &class, &fields, calls_super).ok_or(UNNAMED_TYPE)?;
        class.add_methods(&mut editor, &snippet);
        Ok(editor.finish())
    });
}

/// It has the form of a record's: `Point[x=1, y=2]`.
fn to_string(
    editor: &mut Editor<'_>,
    class: &TargetClass<'_>,
    fields: &[Field],
    calls_super: bool,
) -> Option<String> {
    let mut shown =
        Vec::from_iter(calls_super.then(|| ("super".to_owned(), "super.toString()".to_owned())));
    for &Field { id, ty, .. } in fields {
        let name = id.key.name.to_string();
        shown.push(match ty.is_array() {
            true => (
                name.clone(),
                format!(
                    "{}({name})",
                    array_method(editor, class, ty, ["toString", "deepToString"])?
                ),
            ),
            false => (name.clone(), name),
        });
    }
    let before =
        std::iter::once(format!("{}[", class.name())).chain(std::iter::repeat(", ".to_owned()));
    let parts = shown
        .iter()
        .zip(before)
        .map(|((label, value), before)| format!("\"{before}{label}=\" + {value}"));
    let body = returned(&parts.chain(["\"]\"".to_owned()]).collect::<Vec<_>>(), "+");
    let string =
        editor.write_type(class.scope(), class.place.program().known(KnownClass::String).into())?;
    editor.marked_override(class.scope(), &format!("public {string} toString()"), &body)
}
