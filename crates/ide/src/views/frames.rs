//! The `frames` view: each class's fields, and each method's slots and field accesses.

use std::fmt;

use camino::Utf8Path;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use slc_classfile::Op;
use slc_codegen::{Frame, Routine};
use slc_defs::hir::{MemberKind, Modifiers, Span};
use slc_defs::{Code, MemberId, Site};
use slc_refs::Family;
use slc_refs::storage::{ClassCode, TypedFile};

use super::Selection;
use crate::database::Database;
use crate::file_links::member_site;
use crate::{Cancelled, Diagnostic, Location, Position, Snapshot};

/// How many field accesses a frame lists. Nested `finally` blocks double them at each level.
const MAX_FIELD_ACCESSES: usize = 65_535;

/// The classes of one file, as their class files lay them out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Frames {
    /// In source order, local and anonymous ones included, after the file's globals.
    pub classes: Vec<ClassLayout>,
    /// One error for each method that is too large to list.
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
}

/// A class's field table and frames. Synthetic members, such as `this$0`, are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClassLayout {
    /// Its name. That of a file's globals is `global`.
    pub name: String,
    /// Where its name is, or the `{` of an anonymous class.
    #[serde(flatten)]
    pub position: Position,
    /// The names of its fields, in source order.
    pub fields: Vec<String>,
    /// The names of the static locals in its code, in source order.
    pub static_locals: Vec<String>,
    /// Its methods, its constructors, the bodies of its lambdas and `<clinit>`, in the order of its
    /// class file.
    pub methods: Vec<MethodFrame>,
}

/// The frame of one method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MethodFrame {
    /// Its name, `<init>` for a constructor, or `<clinit>` for the static initialisers.
    pub name: String,
    /// That name with the types of its formals, such as `swap(ref int, ref int)`.
    pub signature: String,
    /// Where its name is, or a lambda's arrow. One that is not written is at what implies it.
    #[serde(flatten)]
    pub position: Position,
    /// The names of its formals, in order.
    pub formals: Vec<String>,
    /// How many slots it needs. An abstract or native method has no frame.
    pub slots: Option<u32>,
    /// How many instructions it has, likewise.
    pub instructions: Option<u32>,
    /// Its field accesses, in code order.
    pub field_access: Vec<FieldAccess>,
    /// Whether it has more than 65,535 of them, or too many copies of `finally` blocks, so that
    /// the figures fall short.
    pub is_truncated: bool,
}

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
    fn of(op: Op) -> Self {
        match op {
            Op::getfield => Self::GetField,
            Op::putfield => Self::PutField,
            Op::getstatic => Self::GetStatic,
            _ => Self::PutStatic,
        }
    }

    /// Its name in the JVM specification.
    pub fn mnemonic(self) -> &'static str {
        ["getfield", "putfield", "getstatic", "putstatic"][self as usize]
    }
}

/// A read or write of a field. It displays and serialises as, for example, `getfield count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldAccess {
    /// What it does.
    pub instruction: Instruction,
    /// The name of the field, global or static local.
    pub name: &'static str,
}

impl fmt::Display for FieldAccess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.instruction.mnemonic(), self.name)
    }
}

impl Serialize for FieldAccess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Snapshot {
    /// The field tables and frames of a file's classes.
    pub fn frames(&self, path: &Utf8Path) -> Result<Frames, Cancelled> {
        self.query_file(path, |db, file| {
            let typed = TypedFile::new(db, file);
            let mut static_locals = FxHashMap::<_, Vec<_>>::default();
            for body in typed.bodies() {
                for local in body.body.locals.values() {
                    if Family::of_local(local).is_static() {
                        let names = static_locals.entry(body.class_id(local.class)).or_default();
                        names.push(local.name.name.to_string());
                    }
                }
            }
            let layouts = slc_codegen::layouts(db, file, typed.bodies());
            let frames: FxHashMap<_, _> =
                layouts.iter().map(|it| (it.declared, &it.frames)).collect();
            let mut view = Frames::default();
            for class in typed.classes(db) {
                let Some(location) = db.location(Site::Class(class.id)) else { continue };
                let fields = class.members.iter().filter(|it| it.id.key.kind == MemberKind::Field);
                let all = frames.get(&Some(class.id)).copied().into_iter().flatten();
                let shown = all.filter(|it| {
                    !matches!(
                        it.routine,
                        Routine::Synthetic | Routine::Lambda { is_written: false, .. }
                    )
                });
                view.classes.push(ClassLayout {
                    name: class.program.class_name(class.id),
                    position: location.start(),
                    fields: fields.map(|field| field.id.key.name.to_string()).collect(),
                    static_locals: static_locals.remove(&class.id).unwrap_or_default(),
                    methods: shown
                        .filter_map(|it| describe(db, &class, it, &mut view.errors))
                        .collect(),
                });
            }
            view
        })
    }
}

impl Frames {
    /// Keeps only the selected members, with the lambdas and classes inside them.
    pub fn retain(&mut self, selection: &Selection) {
        self.errors.retain(|it| selection.contains(it.location.start()));
        self.classes.retain_mut(
            |ClassLayout { name, position, fields, static_locals, methods }| {
                let is_inside = selection.contains(*position);
                fields.retain(|it| is_inside || selection.names(name, it));
                static_locals.retain(|it| selection.mentions(name, it));
                methods.retain(|it| selection.has_method(name, &it.name, it.position));
                is_inside || !(fields.is_empty() && methods.is_empty())
            },
        );
    }
}

/// Where a method of a class is written, or what implies it.
pub(super) fn location(db: &Database, class: &ClassCode<'_>, frame: &Frame) -> Option<Location> {
    match frame.routine {
        Routine::Declared(id) => db.location(member_site(db, class.host.map(|it| it.0), id)),
        Routine::Lambda { at: Some(at), .. } => {
            Some(db.span_location(class.id.file(db), Span::token(at)))
        }
        _ => db.location(Site::Class(class.id)),
    }
}

fn describe(
    db: &Database,
    class: &ClassCode<'_>,
    frame: &Frame,
    errors: &mut Vec<Diagnostic>,
) -> Option<MethodFrame> {
    let (location, signature) = (location(db, class, frame)?, &frame.signature);
    let has_too_many = frame.accesses.len() > MAX_FIELD_ACCESSES;
    if has_too_many || frame.is_truncated {
        let message = match has_too_many {
            true => format!("`{signature}` has more than {MAX_FIELD_ACCESSES} field accesses"),
            false => format!("`{signature}` has too many instructions to count"),
        };
        let help =
            "split it into methods; a `finally` block counts once for each way out of its `try`";
        errors.push(Diagnostic {
            help: Some(help.to_owned()),
            ..Diagnostic::new(Code::Limit, location.clone(), message)
        });
    }
    let accesses = frame.accesses.iter().take(MAX_FIELD_ACCESSES);
    Some(MethodFrame {
        name: frame.name.to_string(),
        signature: signature.clone(),
        position: location.start(),
        formals: frame.formals.iter().map(|it| it.to_string()).collect(),
        slots: frame.slots.map(|it| it as u32),
        instructions: frame.instructions.map(|it| it as u32),
        field_access: accesses
            .map(|&(op, name)| FieldAccess {
                instruction: Instruction::of(op),
                name: name.as_str(),
            })
            .collect(),
        is_truncated: has_too_many || frame.is_truncated,
    })
}

const CONSTRUCTOR: &str = "<init>";
const CLASS_INITIALIZER: &str = "<clinit>";

/// The JVM's name for the method that holds the code of a member with these modifiers.
pub(super) fn routine_name(member: MemberId, modifiers: Modifiers) -> &'static str {
    match member.key.kind {
        MemberKind::Method => member.key.name.as_str(),
        MemberKind::Field | MemberKind::Initializer if modifiers.is_static() => CLASS_INITIALIZER,
        _ => CONSTRUCTOR,
    }
}
