//! The parameters that javac adds to constructors: an enclosing instance, and captured variables.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Context, ExprKind, LocalId, MemberKind, Placement, TokenIndex};
use slc_defs::{ClassId, Name};

use super::emitter::{BodyLayout, width};
use crate::storage::typed_file::delegates;
use crate::{Family, Formal, Meaning, Program, TypedBody};

/// What the constructors of a local or anonymous class take besides what is written.
#[derive(Default)]
pub(super) struct HiddenFormals {
    /// For an anonymous class, the formals of its superclass's constructor.
    pub(super) passed_to_super: Box<[Formal]>,
    /// The slots of captured variables, and of the superclass's enclosing instance.
    pub(super) slots: u32,
}

/// The slots before a constructor's formals: `this`, then the enclosing instance if it has one, or
/// an enum constant's name and ordinal.
pub(super) fn leading_slots(program: Program<'_>, class: ClassId) -> u32 {
    let mut own_and_superclass = [class].into_iter().chain(program.supertypes(class).superclass);
    if own_and_superclass.any(|it| program.info(it).is_enum()) {
        return 3;
    }
    1 + u32::from(program.info(class).enclosing_instance().is_some())
}

/// The formals of the first constructor that runs the instance initialisers.
pub(super) fn first_to_initialize<'a>(
    program: Program<'a>,
    class: ClassId,
    host: Option<&BodyLayout<'_>>,
) -> Option<&'a [Formal]> {
    let mut constructors = program.scope(class).named(MemberKind::Constructor, Name::CONSTRUCTOR);
    constructors.find_map(|position| {
        let method = program.signatures(class).members[position].as_method()?;
        let is_delegating = match host.zip(class.as_local(program.db)) {
            Some((host, (_, local))) => {
                let body = &host.typed.body;
                delegates(body, body[local].code.get(position)?)
            }
            None => method.id.body(program.db).is_some_and(|it| delegates(it, &it.code)),
        };
        (!is_delegating).then_some(&*method.formals)
    })
}

/// A value that a class is handed when it is created.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Capture {
    Local(LocalId),
    /// The constructor parameter through which the class around it is handed this local.
    ParameterFor(LocalId),
    /// The enclosing instance that a constructor of this class was passed.
    EnclosingInstanceOf(ClassId),
}

/// Something in a class's code that may make it capture.
#[derive(Clone, Copy)]
enum Need {
    Variable(LocalId),
    /// It creates or extends this class, and so must pass on what that captures.
    Class(ClassId),
}

pub(super) fn hidden_formals(
    program: Program<'_>,
    typed: &TypedBody,
) -> FxHashMap<ClassId, HiddenFormals> {
    let body = &*typed.body;
    let mut hidden = FxHashMap::<_, HiddenFormals>::default();
    if body.classes.is_empty() {
        return hidden;
    }
    let needs = needs(program, typed);
    let mut captures = FxHashMap::<ClassId, FxHashSet<Capture>>::default();
    for (index, class) in body.classes.iter().filter(|it| it.1.placement != Placement::Member) {
        let outer = typed.class_id(class.parent);
        let mut captured = FxHashSet::default();
        if class.placement == Placement::Anonymous
            && program.info(outer).enclosing_instance().is_some()
            && class.member.is_some_and(|member| member.kind == MemberKind::Constructor)
        {
            captured.insert(Capture::EnclosingInstanceOf(outer));
        }
        // Inside `this(…)` or `super(…)`, what `outer` captures is in parameters and not yet in fields.
        let parameters =
            captures.get(&outer).filter(|_| class.context == Context::EarlyConstruction);
        let inside = needs[needs.partition_point(|need| need.0 < class.span.first)..].iter();
        let mut created = FxHashSet::default();
        for (_, need) in inside.take_while(|need| need.0 <= class.span.last) {
            match *need {
                Need::Variable(local) if body[local].class == class.parent => {
                    captured.insert(Capture::Local(local));
                }
                Need::Variable(local) => {
                    let forms = [Capture::Local(local), Capture::ParameterFor(local)];
                    if parameters.is_some_and(|all| forms.iter().any(|it| all.contains(it))) {
                        captured.insert(Capture::ParameterFor(local));
                    }
                }
                Need::Class(other) if created.insert(other) => {
                    captured.extend(captures.get(&other).into_iter().flatten());
                }
                Need::Class(_) => {}
            }
        }
        let slots = captured.iter().map(|capture| match *capture {
            Capture::Local(local) | Capture::ParameterFor(local) => width(typed[local].ty),
            Capture::EnclosingInstanceOf(_) => 1,
        });
        let id = typed.class_id(Some(index));
        hidden.entry(id).or_default().slots = slots.sum();
        captures.insert(id, captured);
    }
    for (id, expr) in body.exprs.iter() {
        let ExprKind::New(new) = &expr.kind else { continue };
        let Some(class) = new.class else { continue };
        let hidden = hidden.entry(typed.class_id(Some(class))).or_default();
        hidden.slots += u32::from(new.outer.is_some());
        if let Meaning::Call(callee) = &typed[id].meaning {
            hidden.passed_to_super = callee.method.formals.clone();
        }
    }
    hidden
}

/// Every need in the body, sorted by its token.
fn needs(program: Program<'_>, typed: &TypedBody) -> Vec<(TokenIndex, Need)> {
    let body = &*typed.body;
    let in_code = body.exprs.iter().filter_map(|(id, expr)| {
        let need = match (&expr.kind, &typed[id].meaning) {
            (_, &Meaning::Local(local))
                if Family::of_local(&body[local]).is_auto() && typed[local].constant.is_none() =>
            {
                Need::Variable(local)
            }
            (ExprKind::New(_), Meaning::Call(callee)) => Need::Class(callee.method.id.class),
            (_, Meaning::Function(function)) => {
                let method = function.callee.as_ref()?.method.id;
                (method.key.kind == MemberKind::Constructor).then_some(Need::Class(method.class))?
            }
            _ => return None,
        };
        Some((expr.span.first, need))
    });
    let in_headers = body.classes.iter().filter_map(|(index, class)| {
        let superclass = program.supertypes(typed.class_id(Some(index))).superclass?;
        Some((class.span.first, Need::Class(superclass)))
    });
    let mut needs: Vec<_> = in_code.chain(in_headers).collect();
    needs.sort_by_key(|need| need.0);
    needs
}
