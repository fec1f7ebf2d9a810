//! Frames as javac 17 lays them out: each method's slots, and its field accesses in code order.
//!
//! An [`Emitter`] follows the path that javac's code generator takes through a body, and keeps a
//! [`Tally`] of what it would emit. Locals get their slots on the way.

mod constructors;
mod emitter;
mod expressions;
mod finally;
mod omissions;
mod statements;

use std::sync::Arc;

use emitter::{BodyLayout, Emitter, Tally, width};
pub use omissions::Omission;
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ClassKind, LocalId, MemberKind, Modifiers, Placement, StmtKind};
use slc_defs::{ClassId, Db, MemberId, Name};

use super::typed_file::delegates;
use super::{ClassCode, MemberCode, TypedFile};
use crate::{Formal, Method, Program, Signature, TypedBody};

/// How many field accesses a frame lists. Nested `finally` blocks double them at each level.
pub const MAX_FIELD_ACCESSES: usize = 65_535;

/// A JVM instruction that reads or writes a field.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    GetField,
    PutField,
    GetStatic,
    PutStatic,
}

impl Instruction {
    /// Its name in the JVM specification.
    pub fn mnemonic(self) -> &'static str {
        ["getfield", "putfield", "getstatic", "putstatic"][self as usize]
    }
}

/// One read or write of a field, global or static local.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldAccess {
    /// What it does.
    pub instruction: Instruction,
    /// The variable's name.
    pub name: Name,
}

/// What a frame belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Routine {
    /// A method or constructor that is written.
    Declared(Arc<Method>),
    /// A default or canonical constructor that is not written, or that of an anonymous class.
    ImplicitConstructor(Box<[Formal]>),
    /// The static initialisers.
    ClassInitializer,
}

/// The frame of one method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The method.
    pub routine: Routine,
    /// How many slots it needs, up to `u32::MAX`. A method without code has no frame to count.
    pub slots: Option<u32>,
    /// Its accesses in code order, or the first [`MAX_FIELD_ACCESSES`] of them.
    pub accesses: Vec<FieldAccess>,
    /// Whether it has more accesses than that.
    pub has_too_many_accesses: bool,
    /// Why it has no slots and no accesses, although it has code.
    pub omission: Option<Omission>,
}

/// A class with its frames, in the order of its class file.
pub struct ClassFrames<'a> {
    /// The class.
    pub class: ClassCode<'a>,
    /// An implicit constructor, the methods as written, then the static initialisers. A record's
    /// implicit constructor follows its methods.
    pub frames: Vec<Frame>,
}

/// The frames of every class of a file, in the order of [`TypedFile::classes`].
pub fn file_frames<'a>(db: &'a dyn Db, file: &'a TypedFile) -> Vec<ClassFrames<'a>> {
    let layouts = file.bodies().iter().map(|typed| (typed.member, BodyLayout::new(db, typed)));
    let layouts = layouts.collect();
    let mut flag_holders = FxHashSet::default();
    let classes = file.classes(db).into_iter().map(|class| {
        // A class with an `assert` sets a flag as it is initialised. The interfaces inside one
        // top-level class share theirs, and only the first sets it.
        let is_interface = class.program.info(class.id).is_interface();
        let sets_flag = || !is_interface || flag_holders.insert(class.id.outermost(db));
        ClassFrames { frames: frames(&class, &layouts, sets_flag), class }
    });
    classes.collect()
}

type Layouts<'a> = FxHashMap<MemberId, BodyLayout<'a>>;

fn frames<'a>(
    class: &ClassCode<'a>,
    layouts: &Layouts<'a>,
    sets_assertion_flag: impl FnOnce() -> bool,
) -> Vec<Frame> {
    let host = class.host.map(|(typed, _)| &layouts[&typed.member]);
    let emit = |member: MemberCode<'a>, tally: &mut Tally, after_super: &dyn Fn(&mut Tally)| {
        if let Some((typed, _)) = member.code {
            emit_member(&layouts[&typed.member], member, tally, after_super);
        }
    };
    let initializing = class.members.iter().filter(|it| it.is_initializing() && it.code.is_some());
    let (of_class, of_object): (Vec<_>, Vec<_>) = initializing.partition(|it| it.is_static());
    let initialize = |members: &[MemberCode<'a>], tally: &mut Tally| {
        members.iter().for_each(|member| emit(*member, tally, &|_| {}));
    };

    let mut tallies = Vec::new();
    if let Some(formals) = implicit_constructor(class.program, class.id, host) {
        let mut tally = Tally::new(constructor_slots(class.program, class.id, &formals, host));
        initialize(&of_object, &mut tally);
        store_components(class, &mut tally);
        tallies.push((Routine::ImplicitConstructor(formals), Some(tally)));
    }
    let has_implicit_constructor = !tallies.is_empty();
    for &member in &class.members {
        let Signature::Method(method) = member.signature else { continue };
        let tally = member.code.map(|_| {
            let mut tally = Tally::new(entry_slots(class.program, member, host));
            emit(member, &mut tally, &|tally| initialize(&of_object, tally));
            if member.decl.modifiers.contains(Modifiers::COMPACT) {
                store_components(class, &mut tally);
            }
            tally
        });
        tallies.push((Routine::Declared(method.clone()), tally));
    }
    if class.program.info(class.id).header.kind == ClassKind::Record && has_implicit_constructor {
        tallies.rotate_left(1);
    }
    let mut tally = Tally::new(0);
    initialize(&of_class, &mut tally);
    // An enum always makes the array of its values.
    let has_block = class.program.info(class.id).is_enum()
        || of_class.iter().any(|it| it.id.key.kind == MemberKind::Initializer);
    let has_assert = tallies.iter().flat_map(|(_, tally)| tally).any(|tally| tally.has_assert);
    if ((has_assert || tally.has_assert) && sets_assertion_flag()) || has_block || tally.has_code()
    {
        tallies.push((Routine::ClassInitializer, Some(tally)));
    }
    tallies.into_iter().map(|(routine, tally)| Tally::into_frame(tally, routine)).collect()
}

/// Ends a record's canonical constructor.
fn store_components(class: &ClassCode<'_>, tally: &mut Tally) {
    for member in &class.members {
        if member.decl.modifiers.contains(Modifiers::COMPONENT) && tally.is_alive {
            tally.record(FieldAccess {
                instruction: Instruction::PutField,
                name: member.id.key.name,
            });
        }
    }
}

/// Emits one member's code. A constructor that does not call `this(…)` runs `after_super`.
fn emit_member<'a>(
    layout: &BodyLayout<'a>,
    member: MemberCode<'a>,
    tally: &mut Tally,
    after_super: &dyn Fn(&mut Tally),
) -> FxHashMap<LocalId, u32> {
    let mut emitter = Emitter::new(layout, member.id.class, tally);
    let Some((typed, code)) = member.code else { return emitter.slots };
    let body = &*typed.body;
    if let Signature::Method(method) = member.signature {
        let slots = formal_slots(layout.program, method);
        emitter.slots.extend(code.parameters.iter().copied().zip(slots));
    }
    if let Some(omission) = omissions::first_omission(layout, code) {
        emitter.tally.omission.get_or_insert(omission);
        emitter.tally.has_assert |= omissions::member_has_assert(typed, code);
        emitter.tally.progress += 1;
        return emitter.slots;
    }
    if let Signature::Field(field) = member.signature {
        emitter.field_initializer(*field, code);
    }
    match code.block.map(|block| (block, &body[block].kind)) {
        Some((_, StmtKind::Block(list))) if member.id.key.kind == MemberKind::Constructor => {
            let call = body[*list].iter().position(|&statement| {
                code.constructor_call.map(StmtKind::Expression).as_ref()
                    == Some(&body[statement].kind)
            });
            let (prologue, rest) = body[*list].split_at(call.map_or(0, |call| call + 1));
            emitter.statements(prologue);
            if !delegates(body, code) {
                after_super(emitter.tally);
            }
            emitter.statements(rest);
        }
        Some((block, _)) => emitter.statement(block),
        None => {}
    }
    emitter.slots
}

/// The slot of each formal of a method or constructor.
pub fn formal_slots(program: Program<'_>, method: &Method) -> Vec<u32> {
    let mut next = match method.id.key.kind {
        MemberKind::Constructor => constructors::leading_slots(program, method.id.class),
        _ => u32::from(!method.modifiers.is_static()),
    };
    let slots = method.formals.iter().map(|formal| {
        let slot = next;
        next += formal_width(formal);
        slot
    });
    slots.collect()
}

fn formal_width(formal: &Formal) -> u32 {
    if formal.is_ref { 1 } else { width(formal.ty) }
}

/// The slots in use as a constructor with these formals starts.
fn constructor_slots(
    program: Program<'_>,
    class: ClassId,
    formals: &[Formal],
    host: Option<&BodyLayout<'_>>,
) -> u32 {
    constructors::leading_slots(program, class)
        + formals.iter().map(formal_width).sum::<u32>()
        + host.map_or(0, |host| host.hidden_formals(class).slots)
}

/// The formals of the constructor that javac gives a class that declares none.
fn implicit_constructor(
    program: Program<'_>,
    class: ClassId,
    host: Option<&BodyLayout<'_>>,
) -> Option<Box<[Formal]>> {
    if program.info(class).placement == Some(Placement::Anonymous) {
        return Some(host?.hidden_formals(class).passed_to_super.clone());
    }
    Some(program.signatures(class).implicit_constructor.as_ref()?.as_method()?.formals.clone())
}

/// The slots in use as a member's code starts. An instance initialiser runs in several
/// constructors, and counts as part of the first.
fn entry_slots(program: Program<'_>, member: MemberCode<'_>, host: Option<&BodyLayout<'_>>) -> u32 {
    let class = member.id.class;
    match member.signature {
        Signature::Method(method) if member.id.key.kind == MemberKind::Constructor => {
            constructor_slots(program, class, &method.formals, host)
        }
        Signature::Method(method) => {
            u32::from(!member.is_static()) + method.formals.iter().map(formal_width).sum::<u32>()
        }
        _ if member.is_static() => 0,
        _ => {
            let formals = implicit_constructor(program, class, host)
                .or_else(|| Some(constructors::first_to_initialize(program, class, host)?.into()));
            constructor_slots(program, class, &formals.unwrap_or_default(), host)
        }
    }
}

/// The slot of each local and parameter of a body, those of its classes included.
///
/// A static local has none, and neither has a constant, which javac inlines. A local in a `finally`
/// block has the slot that it has in the first copy of that block, and a local in dead code has the
/// slot that it would have if the code ran. The variables of a lambda have none, and a method with
/// an [`Omission`] has them only for its formals.
pub fn local_slots(program: Program<'_>, typed: &TypedBody) -> FxHashMap<LocalId, u32> {
    let mut slots = FxHashMap::default();
    if typed.body.locals.is_empty() {
        return slots;
    }
    let layout = BodyLayout::new(program.db, typed);
    let own = program.member(typed.member).map(|signature| {
        MemberCode::new(
            typed.member,
            &typed.body.member,
            signature,
            Some((typed, &typed.body.code)),
        )
    });
    let inner = ClassCode::declared_in(program.db, typed).flat_map(|class| class.members);
    for member in own.into_iter().chain(inner) {
        let host = (member.id != typed.member).then_some(&layout);
        let mut tally = Tally::new(entry_slots(layout.program, member, host));
        slots.extend(emit_member(&layout, member, &mut tally, &|_| {}));
    }
    slots
}
