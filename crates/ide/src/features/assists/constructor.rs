//! Generates a constructor that assigns fields.

use slc_defs::hir::{ClassKind, MemberKind, Modifiers};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Field, Method, Program, Target, Ty};
use slc_syntax::cst::node_kind;
use slc_syntax::{NodeKind, SyntaxNode};

use super::target_class::{TargetClass, UNNAMED_TYPE};
use super::{Assists, Selection};
use crate::TextEdit;
use crate::edit::{Editor, blank_fields, constructors, super_constructors};
use crate::file_links::{file_links, type_bodies};

/// How many constructors of a superclass each get an assist.
const MAX_PARENTS: usize = 6;

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(class) = TargetClass::of(selection).filter(TargetClass::has_state) else { return };
    let (program, editor) = (class.place.program(), selection.editor());
    let (info, finals) = (program.info(class.id), editor.unassigned_finals(program, class.id));
    let chosen = class.chosen_fields(selection);
    let mut fields = blank_fields(program, class.id);
    fields.retain(
        |it| if it.modifiers.is_final() { finals.contains(it) } else { chosen.contains(it) },
    );
    let parents = match info.header.kind {
        ClassKind::Enum => vec![None],
        _ => super_constructors(program, class.id).into_iter().map(Some).collect(),
    };
    for parent in parents
        .iter()
        .take(if selection.is_asked_for { MAX_PARENTS } else { 1 })
        .map(Option::as_deref)
    {
        let inherited = parent.into_iter().flat_map(|it| &it.formals).map(|it| it.ty);
        let types: Vec<_> = inherited.chain(fields.iter().map(|it| it.ty)).collect();
        let exists = constructors(program, class.id).iter().any(|it| {
            is_written(program, it)
                && it
                    .formals
                    .iter()
                    .map(|it| program.erasure(it.ty))
                    .eq(types.iter().map(|&it| program.erasure(it)))
        });
        if selection.is_asked_for || !(exists || types.is_empty()) {
            let names: Vec<_> = types.iter().map(|&it| program.type_name(it)).collect();
            assists.add(
                format!("Generate the constructor `{}({})`", info.name(), names.join(", ")),
                || match exists {
                    true => Err("the class already has it".to_owned()),
                    false => generate(selection, &class, parent, &fields, &types),
                },
            );
        }
    }
}

/// Whether it is not the default constructor.
fn is_written(program: Program<'_>, constructor: &Method) -> bool {
    program.scope(constructor.id.class).position(constructor.id.key).is_some()
}

fn generate(
    selection: &Selection<'_>,
    class: &TargetClass<'_>,
    parent: Option<&Method>,
    fields: &[Field],
    types: &[Ty],
) -> Result<Vec<TextEdit>, String> {
    let (program, mut editor) = (class.place.program(), selection.editor());
    let others = constructors(program, class.id);
    if let Some(rival) =
        others.iter().find(|it| is_written(program, it) && may_take_calls_of(program, types, it))
    {
        return Err(format!(
            "calls of `{}` could then run the new constructor",
            program.signature(rival)
        ));
    }
    let mut snippet =
        editor.write_constructor(class.scope(), parent, fields).ok_or(UNNAMED_TYPE)?;
    // A class that declares a constructor loses the default one.
    let has_default = others.iter().all(|it| !is_written(program, it));
    let can_keep = !fields.iter().any(|it| it.modifiers.is_final())
        && (program.info(class.id).is_enum()
            || super_constructors(program, class.id).iter().any(|it| it.formals.is_empty()));
    if has_default && can_keep && !types.is_empty() && is_default_used(selection, class) {
        let default = editor.write_constructor(class.scope(), None, &[]).ok_or(UNNAMED_TYPE)?;
        snippet = format!("{default}\n\n{snippet}");
    }
    editor.add_constructor(&class.body, &snippet);
    Ok(editor.finish())
}

/// Whether a constructor with these types could be chosen for arguments that now run `other`.
fn may_take_calls_of(program: Program<'_>, types: &[Ty], other: &Method) -> bool {
    let takes_as_many = match other.is_varargs() {
        true => types.len() + 1 >= other.formals.len(),
        false => types.len() == other.formals.len(),
    };
    // `null` fits any two reference types.
    let share_a_value = |first: Ty, second: Ty| {
        (first.is_reference() && second.is_reference())
            || program.is_castable(first, second)
            || program.is_castable(second, first)
    };
    let mut pairs = types.iter().enumerate();
    takes_as_many
        && pairs.all(|(position, &ty)| {
            [true, false].iter().any(|&packs| {
                other
                    .formal_at(position, packs && other.is_varargs())
                    .is_some_and(|it| share_a_value(ty, it.ty))
            })
        })
}

/// Whether any checked code calls the default constructor, or a subclass does.
fn is_default_used(selection: &Selection<'_>, class: &TargetClass<'_>) -> bool {
    let (db, program) = (selection.db, class.place.program());
    let (id, name): (ClassId, Name) = (class.id, program.info(class.id).name());
    let mut constants = class.body.children().filter(|it| node_kind(it) == NodeKind::EnumConstant);
    if program.info(id).is_enum() {
        return constants.any(|it| !passes_arguments(&it));
    }
    if !class.map_subclasses(|_, _| Some(())).is_empty() {
        return true;
    }
    let has_main = program
        .declared_methods(id, Name::MAIN)
        .any(|it| !it.modifiers.contains(Modifiers::STATIC));
    let mut files = db.with_mentions(|mentions| mentions.mentioning(name).collect::<Vec<_>>());
    files.push(selection.file);
    has_main
        || files.into_iter().any(|file| {
            let (tokens, editor) = (db.tokens(file), Editor::new(db, file));
            let is_name = |token| editor.text(tokens.range(token)) == name.as_str();
            let bodies = type_bodies(db, file, |span| (span.first..=span.last).any(is_name));
            let is_constructor =
                |it: MemberId| it.class == id && it.key.kind == MemberKind::Constructor;
            let is_call =
                |it: &SyntaxNode| matches!(node_kind(it), NodeKind::NewExpr | NodeKind::MethodRef);
            file_links(db, file, &bodies).iter().any(|it| {
                let call = || editor.ancestors_at(tokens.range(it.token).start()).find(is_call);
                matches!(it.link.target, Target::Member(member) if is_constructor(member))
                    && !call().is_some_and(|it| passes_arguments(&it))
            })
        })
}

/// Such a call was written for the new constructor, though it links to the only one so far.
fn passes_arguments(call: &SyntaxNode) -> bool {
    call.children().any(|it| node_kind(&it) == NodeKind::ArgList && it.first_child().is_some())
}
