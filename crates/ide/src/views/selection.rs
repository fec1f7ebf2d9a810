//! The members that one name selects, to which each view can be narrowed.

use std::ops::Range;

use camino::Utf8Path;
use rustc_hash::FxHashSet;
use slc_defs::hir::{MemberKind, Span, TokenIndex};
use slc_defs::{Db, Name, Owner};
use slc_refs::storage::{ClassCode, MemberCode, TypedFile};
use slc_refs::{Family, Meaning, Signature, TypedBody};

use super::frames::routine_name;
use crate::{Cancelled, Position, Snapshot};

/// The methods and fields of a file that have one name. Pass it to a view's `retain`.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Each one's class, and its name in a class file.
    members: FxHashSet<(String, &'static str)>,
    /// The text of those that are written.
    extents: Vec<Range<Position>>,
    /// The class and the text of each field.
    fields: Vec<(String, Range<Position>)>,
    /// The fields that they use and the static locals that they declare, each after its class.
    variables: FxHashSet<(String, &'static str)>,
}

impl Snapshot {
    /// The members that `name` means, if there are any. It may follow a class's name, as in
    /// `Shop.open`. A constructor is `<init>` or has its class's name.
    pub fn select(&self, path: &Utf8Path, name: &str) -> Result<Option<Selection>, Cancelled> {
        let (qualifier, name) = name.rsplit_once('.').map_or((None, name), |it| (Some(it.0), it.1));
        self.query_file(path, |db, file| {
            let (typed, mut selection) = (TypedFile::new(db, file), Selection::default());
            for class in typed.classes(db) {
                let (program, title) = (class.program, class.program.class_name(class.id));
                let full = format!(".{}", program.qualified_name(class.id));
                if qualifier.is_some_and(|it| !full.ends_with(&format!(".{it}"))) {
                    continue;
                }
                let is_own = |it: Name| program.info(class.id).name() == it && it != Name::EMPTY;
                let name =
                    Some(Name::new(name)).filter(|&it| !is_own(it)).unwrap_or(Name::CONSTRUCTOR);
                let methods =
                    program.signatures(class.id).members.iter().filter_map(Signature::as_method);
                if ["<init>", "<clinit>"].contains(&name.as_str())
                    || methods.map(|it| it.id.key.name).any(|it| it == name)
                {
                    selection.members.insert((title.clone(), name.as_str()));
                }
                let mut previous_end = 0;
                for member in &class.members {
                    let mut span = extent(db, &class, member);
                    // The declarators of `int a, b;` start at the same token.
                    span.first =
                        span.first.max(std::mem::replace(&mut previous_end, span.last + 1));
                    let is_field = member.id.key.kind == MemberKind::Field;
                    let own = match is_field {
                        true => member.id.key.name.as_str(),
                        false => routine_name(member.id, member.decl.modifiers),
                    };
                    if own == name.as_str() && span.first <= span.last {
                        let location = db.span_location(file, span);
                        let range = location.start()..location.end();
                        selection.members.insert((title.clone(), own));
                        selection.fields.extend(is_field.then(|| (title.clone(), range.clone())));
                        selection.extents.push(range);
                        member.code.inspect(|it| selection.add_variables(db, it.0, span));
                    }
                }
            }
            (!selection.members.is_empty()).then_some(selection)
        })
    }
}

/// A member's tokens, counted from the start of the file.
fn extent(db: &dyn Db, class: &ClassCode<'_>, member: &MemberCode<'_>) -> Span {
    if let Some(lowered) = class.host.is_none().then(|| member.id.lowered(db)).flatten() {
        return Span { last: lowered.last_token, ..Span::token(lowered.first_token) };
    }
    let (base, decl) =
        (Owner::of_member(db, member.id).first_token(db).unwrap_or_default(), member.decl);
    let code = member.code.and_then(|(typed, code)| {
        let block = code.block.map(|it| typed.body[it].span.last);
        block.or(code.initializer.map(|it| typed.body[it].span.last))
    });
    let last = code.or(decl.parameters.last().map(|it| it.name.token)).unwrap_or(decl.name_token);
    let has_type = matches!(member.id.key.kind, MemberKind::Field | MemberKind::Method);
    let first = if has_type { decl.ty.span.first.min(decl.name_token) } else { decl.name_token };
    Span { last: base + last, ..Span::token(base + first) }
}

impl Selection {
    fn add_variables(&mut self, db: &dyn Db, typed: &TypedBody, span: Span) {
        let base = Owner::Member(typed.member).first_token(db).unwrap_or_default();
        let is_inside = |token: TokenIndex| span.contains(base + token);
        let fields = typed.body.exprs.iter().filter_map(|(id, expr)| match typed[id].meaning {
            Meaning::Field(it, _) if is_inside(expr.span.focus) => {
                Some((it.id.class, it.id.key.name))
            }
            _ => None,
        });
        let locals = typed.body.locals.values();
        let statics =
            locals.filter(|it| Family::of_local(it).is_static() && is_inside(it.name.token));
        for (class, name) in
            fields.chain(statics.map(|it| (typed.class_id(it.class), it.name.name)))
        {
            self.variables.insert((typed.program(db).class_name(class), name.as_str()));
        }
    }

    /// Whether a position is in the text of one of them.
    pub fn contains(&self, position: Position) -> bool {
        self.extents.iter().any(|it| it.contains(&position))
    }

    /// Whether a member of a class is one of them, written or not.
    pub(super) fn names(&self, class: &str, member: &str) -> bool {
        self.members.iter().any(|it| it.0 == class && it.1 == member)
    }

    /// Whether a method is one of them or lies inside one. A record's accessor is at its component.
    pub(super) fn has_method(&self, class: &str, name: &str, position: Position) -> bool {
        self.contains(position) || self.names(class, name)
    }

    pub(super) fn has_field_on(&self, class: &str, line: u32) -> bool {
        self.fields
            .iter()
            .any(|(owner, it)| owner == class && (it.start.line..=it.end.line).contains(&line))
    }

    /// Whether their code uses this field, or declares this static local.
    pub(super) fn mentions(&self, class: &str, variable: &str) -> bool {
        self.variables.contains(&(class.to_owned(), Name::new(variable).as_str()))
    }
}

/// Keeps the nodes of a flat tree that `is_kept` takes, and those around them. Gives the new index
/// of each old one.
pub(super) fn prune<T>(
    nodes: &mut Vec<T>,
    parent: impl Fn(&T) -> Option<usize>,
    mut is_kept: Vec<bool>,
) -> Vec<Option<usize>> {
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = parent(node) {
            is_kept[parent] |= is_kept[index];
        }
    }
    let mut flags = is_kept.iter();
    nodes.retain(|_| flags.next() == Some(&true));
    let mut next = 0..;
    is_kept.into_iter().map(|is_kept| is_kept.then(|| next.next()).flatten()).collect()
}
