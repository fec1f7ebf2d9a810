//! The `frames` view: each class's fields, and each method's slots and field accesses.

use std::fmt;

use camino::Utf8Path;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{Code, MemberId, Site};
use slc_refs::Family;
use slc_refs::storage::{
    ClassCode, ClassFrames, Instruction, MAX_FIELD_ACCESSES, Routine, TypedFile, file_frames,
};

use crate::database::Database;
use crate::file_links::member_decl;
use crate::{Cancelled, Diagnostic, Position, Snapshot};

/// The classes of one file, laid out as javac lays out their class files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Frames {
    /// In source order, local and anonymous ones included, after the file's globals.
    pub classes: Vec<ClassLayout>,
    /// One error for each method that has too many field accesses to list.
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
}

/// A class's field table and frames. Members that javac adds, such as `this$0`, are left out.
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
    /// An implicit constructor, the methods and constructors as written, then `<clinit>`. A
    /// record's implicit constructor follows its methods.
    pub methods: Vec<MethodFrame>,
}

/// The frame of one method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MethodFrame {
    /// Its name, `<init>` for a constructor, or `<clinit>` for the static initialisers.
    pub name: String,
    /// That name with the types of its formals, such as `swap(ref int, ref int)`.
    pub signature: String,
    /// The names of its formals, in order.
    pub formals: Vec<String>,
    /// How many slots it needs, up to `u32::MAX`. An abstract or native method has no frame,
    /// and one that is `omitted` has no count.
    pub slots: Option<u32>,
    /// Its field accesses, in code order.
    pub field_access: Vec<FieldAccess>,
    /// Whether it has more than 65,535 of them, so that the list is cut short.
    pub is_truncated: bool,
    /// The construct whose code is not followed, for which the slots and accesses are left out.
    pub omitted: Option<String>,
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
            let mut view = Frames::default();
            for ClassFrames { class, frames } in file_frames(db, &typed) {
                let Some(location) = db.location(Site::Class(class.id)) else { continue };
                let fields = class.members.iter().filter(|it| it.id.key.kind == MemberKind::Field);
                view.classes.push(ClassLayout {
                    name: class.program.class_name(class.id),
                    position: location.start(),
                    fields: fields.map(|field| field.id.key.name.to_string()).collect(),
                    static_locals: static_locals.remove(&class.id).unwrap_or_default(),
                    methods: frames
                        .iter()
                        .map(|frame| describe(db, &class, frame, &mut view.errors))
                        .collect(),
                });
            }
            view
        })
    }
}

fn describe(
    db: &Database,
    class: &ClassCode<'_>,
    frame: &slc_refs::storage::Frame,
    errors: &mut Vec<Diagnostic>,
) -> MethodFrame {
    let program = class.program;
    let (name, types, formals, site) = match &frame.routine {
        Routine::Declared(method) => {
            let decl = member_decl(program, method.id);
            let parameters = decl.into_iter().flat_map(|decl| &decl.parameters);
            let names = parameters.map(|parameter| parameter.name.name.to_string()).collect();
            (
                routine_name(method.id, method.modifiers),
                program.formal_names(method),
                names,
                Site::Member(method.id),
            )
        }
        Routine::ImplicitConstructor(formals) => {
            let types = formals.iter().map(|formal| {
                let mode = if formal.is_ref { "ref " } else { "" };
                format!("{mode}{}", program.type_name(formal.ty))
            });
            let components = program.record_components(class.id);
            let name = |position: usize| match components.get(position) {
                Some(component) => component.id.key.name.to_string(),
                // This is javac's name for a formal of an anonymous class's constructor.
                None => format!("x{position}"),
            };
            let names = (0..formals.len()).map(name).collect();
            (CONSTRUCTOR, types.collect(), names, Site::Class(class.id))
        }
        Routine::ClassInitializer => {
            (CLASS_INITIALIZER, Vec::new(), Vec::new(), Site::Class(class.id))
        }
    };
    let signature = format!("{name}({})", types.join(", "));
    if let Some(location) = frame.has_too_many_accesses.then(|| db.location(site)).flatten() {
        let message = format!("`{signature}` has more than {MAX_FIELD_ACCESSES} field accesses");
        let help =
            "split it into methods; a `finally` block counts once for each way out of its `try`";
        errors.push(Diagnostic {
            help: Some(help.to_owned()),
            ..Diagnostic::new(Code::Limit, location, message)
        });
    }
    let accesses = frame.accesses.iter();
    MethodFrame {
        name: name.to_owned(),
        signature,
        formals,
        slots: frame.slots,
        field_access: accesses
            .map(|it| FieldAccess { instruction: it.instruction, name: it.name.as_str() })
            .collect(),
        is_truncated: frame.has_too_many_accesses,
        omitted: frame.omission.map(|omission| omission.to_string()),
    }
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
