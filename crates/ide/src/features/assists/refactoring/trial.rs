//! Checks a refactoring's result in a scratch database. It must have no new error, and each token
//! that stays or moves must mean what it did.

use rustc_hash::FxHashMap;
use slc_defs::hir::{BinaryOperator, ExprKind, Node, TokenIndex};
use slc_defs::{ClassId, Code, Db, File, KnownClass, MemberId, Severity, file_items};
use slc_refs::{Depth, Meaning, Program, Target, TypedBody, check_file};
use slc_syntax::{TextRange, TextSize, TokenKind, Tokens, lex};

use super::tree::is_constant;
use super::{MemberTree, Outcome};
use crate::TextEdit;
use crate::edit::Editor;

use crate::features::scratch::EditedWorkspace;
use crate::file_links::type_bodies;

/// Something about a token on which behaviour depends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aspect {
    Link,
    Constructor,
    /// The `this` that it uses.
    Object,
    /// The types that an operator works in.
    Arithmetic,
    /// The array that a call packs its arguments into.
    Packing,
    /// What a lambda implements.
    Interface,
    /// Whether a joined string is interned.
    Interning,
}

/// An aspect's value, in words that both databases share. A method is followed by those it overrides.
type Facts = Vec<((TokenIndex, Aspect), Vec<String>)>;

fn facts(db: &dyn Db, typed: &TypedBody, base: TokenIndex, with_interning: bool) -> Facts {
    let (program, body, mut facts) = (typed.program(db), &*typed.body, Facts::new());
    let class = |it: ClassId| {
        format!("{} {}", program.qualified_name(it), program.enclosing_classes(it).count())
    };
    let member = |it: MemberId| format!("{} {} {}", class(it.class), it.key.name, it.key.index);
    let erased = |ty| program.qualified_type_name(program.erasure(ty));
    for link in &typed.links {
        let (aspect, value) = match link.target {
            Target::Local(local) => (Aspect::Link, vec![class(typed.class_id(body[local].class))]),
            Target::Class(it) => (Aspect::Link, vec![class(it)]),
            Target::Member(id) if id.key.name == slc_defs::Name::CONSTRUCTOR => {
                (Aspect::Constructor, vec![member(id)])
            }
            Target::Member(id) => {
                let method = program.member(id).and_then(|it| it.as_method());
                let method = method.filter(|it| !it.modifiers.is_static());
                let overridden = method.into_iter().flat_map(|it| program.overridden_methods(it));
                (
                    Aspect::Link,
                    [id].into_iter().chain(overridden.map(|it| it.id)).map(member).collect(),
                )
            }
            Target::TypeVariable(_) => (Aspect::Link, vec![String::new()]),
            _ => continue,
        };
        facts.push(((base + link.name.token, aspect), value));
    }
    for (id, expr) in body.exprs.iter().filter(|it| !typed[it.0].ty.has_error()) {
        let token = match expr.kind {
            ExprKind::MethodReference(_) | ExprKind::This(_) | ExprKind::Super(_) => expr.span.last,
            _ => expr.span.focus,
        };
        let mut add = |aspect, value| facts.push(((base + token, aspect), vec![value]));
        match &typed[id].meaning {
            Meaning::This(it) | Meaning::Field(_, Some(it)) => add(Aspect::Object, class(*it)),
            Meaning::Function(_) => add(Aspect::Interface, erased(typed[id].ty)),
            Meaning::Call(callee) => {
                let array = callee.method.formals.last().filter(|_| callee.is_variadic);
                add(Aspect::Packing, array.map(|it| erased(it.ty)).unwrap_or_default());
                add(Aspect::Object, callee.implicit_this.map(class).unwrap_or_default());
            }
            _ => {}
        }
        match expr.kind {
            ExprKind::Binary { .. }
            | ExprKind::Unary { .. }
            | ExprKind::Assign { operator: Some(_), .. } => {
                let mut types = vec![typed[id].ty.primitive()];
                body.for_each_child(Node::Expr(id), |child| {
                    if let Node::Expr(operand) = child {
                        types.push(typed[operand].converted.primitive());
                    }
                });
                add(Aspect::Arithmetic, format!("{types:?}"));
            }
            ExprKind::Conditional { .. } | ExprKind::Switch(_) => {
                add(Aspect::Arithmetic, format!("{:?}", typed[id].ty.primitive()));
            }
            _ => {}
        }
        if with_interning
            && matches!(expr.kind, ExprKind::Binary { operator: BinaryOperator::Add, .. })
            && program.is_a(typed[id].ty, KnownClass::String)
        {
            add(Aspect::Interning, is_constant(typed, id).to_string());
        }
    }
    facts
}

fn errors(db: &dyn Db, file: File) -> Vec<String> {
    let syntax = file_items(db, file).lowered.errors.iter().map(|it| it.message.clone());
    let checked = check_file(Program::new(db), file, Depth::Bodies).diagnostics.into_iter();
    // In SL that is a warning, and the field is read too soon.
    let counts = |code: Code| code.severity() == Severity::Error || code == Code::ForwardReference;
    syntax.chain(checked.filter(|it| counts(it.code)).map(|it| it.message)).collect()
}

/// For each old token, the tokens that it becomes.
fn follow_tokens(
    (old_text, old): (&str, &Tokens),
    (new_text, new): (&str, &Tokens),
    edits: &[TextEdit],
    moved: &[TextRange],
) -> Option<Vec<Vec<TokenIndex>>> {
    let index = Tokens::index_from;
    let (mut copies, mut written) = (vec![Vec::new(); old.len() as usize], Vec::new());
    let (mut old_end, mut new_end) = (TextSize::default(), TextSize::default());
    let rest = (TextRange::empty(TextSize::of(old_text)), "");
    for (range, text) in edits.iter().map(|it| (it.location.range, &*it.text)).chain([rest]) {
        for (from, to) in
            (index(old, old_end)..index(old, range.start())).zip(index(new, new_end)..)
        {
            copies[from as usize].push(to);
        }
        let start = new_end + (range.start() - old_end);
        (old_end, new_end) = (range.end(), start + TextSize::of(text));
        written.extend(index(new, start)..index(new, new_end));
    }
    let is_same = |from: TokenIndex, to: TokenIndex| {
        old.kind(from) == new.kind(to)
            && (old.kind(from) != TokenKind::Ident
                || old_text[old.range(from)] == new_text[new.range(to)])
    };
    // New code comes before the code that it takes in, so the last likeness is the copy.
    for range in moved.iter().rev() {
        let piece = index(old, range.start())..index(old, range.end());
        if piece.is_empty() {
            continue;
        }
        let is_copy =
            |run: &[TokenIndex]| piece.clone().zip(run).all(|(from, &to)| is_same(from, to));
        let start = written.windows(piece.len()).rposition(is_copy)?;
        piece.zip(written.split_off(start)).for_each(|(from, to)| copies[from as usize].push(to));
    }
    Some(copies)
}

/// The edits of `editor`, if they pass. `moved` is the old text that they write again, in its new order.
pub(crate) fn verified(tree: &MemberTree<'_>, editor: Editor<'_>, moved: &[TextRange]) -> Outcome {
    let (db, file) = (tree.place.db, tree.place.file);
    let edits = editor.finish();
    let scratch = EditedWorkspace::new(db, &edits, None, None).handle(db);
    let copy = scratch.copy_of(file);

    let after = errors(&scratch, copy);
    let mut before = if after.is_empty() { Vec::new() } else { errors(db, file) };
    for error in after {
        match before.iter().position(|it| *it == error) {
            Some(known) => drop(before.swap_remove(known)),
            None => return Err(format!("the result would not compile: {error}")),
        }
    }

    let (old, text) = (db.tokens(file), copy.text(&scratch));
    let copies = follow_tokens((file.text(db), old), (text, &lex(text)), &edits, moved)
        .ok_or("the code would be read in another way in its new place")?;
    let with_interning = tree.compares_identities();
    let mut expected = facts(db, &tree.typed, tree.base, with_interning);
    expected.sort_by_key(|((token, aspect), _)| (*aspect as u8, *token));
    let copies_of = |token: TokenIndex| copies.get(token as usize).into_iter().flatten().copied();
    let reached: Vec<_> = expected.iter().flat_map(|it| copies_of(it.0.0)).collect();
    let bodies = type_bodies(&scratch, copy, |span| reached.iter().any(|&it| span.contains(it)));
    let found = bodies.iter().flat_map(|it| facts(&scratch, &it.typed, it.base, with_interning));
    let found: FxHashMap<_, _> = found.collect();
    for ((token, aspect), was) in expected {
        let is_same = |now: &Vec<String>| was.contains(&now[0]) || now.contains(&was[0]);
        if !copies_of(token).all(|it| found.get(&(it, aspect)).is_some_and(is_same)) {
            let location = tree.editor().source.location(old.range(token));
            let (word, line) = (location.text(), location.start().line);
            return Err(match aspect {
                Aspect::Link | Aspect::Object => {
                    format!("`{word}` on line {line} would refer to something else")
                }
                Aspect::Constructor => {
                    format!("`{word}` on line {line} would call another constructor")
                }
                Aspect::Arithmetic => format!("`{word}` on line {line} would work in another type"),
                Aspect::Packing => {
                    format!("the call on line {line} would pack its arguments differently")
                }
                Aspect::Interface => {
                    format!("the function on line {line} would implement another interface")
                }
                Aspect::Interning => {
                    format!("`==` could tell the string joined on line {line} from the present one")
                }
            });
        }
    }
    Ok(edits)
}
