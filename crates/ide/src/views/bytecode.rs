//! The `bytecode` view: each method's instructions, with the lines that made them.

use std::collections::BTreeMap;

use camino::Utf8Path;
use rustc_hash::FxHashMap;
use serde::Serialize;
use slc_classfile::class::{ListedCode, Listing};
use slc_codegen::{ClassLayout, Frame};
use slc_refs::storage::{ClassCode, TypedFile};

use super::{Selection, frames};
use crate::database::Database;
use crate::{Cancelled, Diagnostic, Position, Snapshot};

/// The code of one file's class files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Bytecode {
    /// In source order after the file's globals, and then the synthetic classes.
    pub classes: Vec<ClassBytecode>,
    /// The text of each line that an instruction has, without the white space around it.
    pub lines: BTreeMap<u32, String>,
    /// One error for each method or class that is left out, as no class file can hold it.
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
}

/// One class file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClassBytecode {
    /// Its name as in [`Frames`](super::Frames). A synthetic class has its binary name.
    pub name: String,
    /// Its binary name, such as `java/util/Map$Entry`.
    pub symbol: String,
    /// All its methods that have code, synthetic ones included.
    pub methods: Vec<MethodBytecode>,
}

/// One method's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MethodBytecode {
    /// Its name in the class file.
    pub name: String,
    /// That name with the types of its formals.
    pub signature: String,
    /// Its descriptor, such as `(I)V`.
    pub descriptor: String,
    /// Where it is written, or what implies it. A method of a synthetic class has no place.
    #[serde(skip)]
    pub position: Option<Position>,
    /// How many slots its variables take.
    pub slots: u16,
    /// How many slots its operands take at most.
    pub stack: u16,
    /// Its instructions.
    pub instructions: Vec<Operation>,
    /// Its exception table.
    pub handlers: Vec<Handler>,
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Operation {
    /// Where it is in its method, in bytes.
    pub offset: usize,
    /// The line that made it.
    pub line: Option<u32>,
    /// Its name in the JVM specification.
    pub opcode: &'static str,
    /// Its operands, with constants resolved and each jump's target as an offset.
    pub operands: String,
}

/// A row of an exception table. Each place is an offset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Handler {
    /// The first instruction that it covers.
    pub start: usize,
    /// The place after the last.
    pub end: usize,
    /// Where control goes.
    pub target: usize,
    /// The binary name of the class that it catches. With none, it catches all.
    pub class: Option<String>,
}

impl Snapshot {
    /// The instructions that a build would write for a file. What is broken throws `null`.
    pub fn bytecode(&self, path: &Utf8Path) -> Result<Bytecode, Cancelled> {
        self.query_file(path, |db, file| {
            let typed = TypedFile::new(db, file);
            let (mut layouts, errors) = slc_codegen::class_files(db, file, typed.bodies());
            let declared = typed.classes(db);
            let order: FxHashMap<_, _> = declared.iter().map(|it| Some(it.id)).zip(0..).collect();
            layouts.sort_by_key(|it| order.get(&it.declared).unwrap_or(&usize::MAX));
            let classes = layouts.iter().filter_map(|layout| {
                describe(db, order.get(&layout.declared).map(|&at| &declared[at]), layout)
            });
            let errors = errors.into_iter().filter_map(|error| {
                let location = db.location(error.site)?;
                Some(Diagnostic::new(error.code, location, error.message))
            });
            let mut view = Bytecode {
                classes: classes.collect(),
                lines: BTreeMap::new(),
                errors: errors.collect(),
            };
            let source = db.source(file);
            let text = |line| source.text()[source.line_range(line)].trim().to_owned();
            view.lines = view.used_lines().into_iter().map(|line| (line, text(line))).collect();
            view
        })
    }
}

impl Bytecode {
    fn used_lines(&self) -> rustc_hash::FxHashSet<u32> {
        let methods = self.classes.iter().flat_map(|class| &class.methods);
        methods.flat_map(|it| &it.instructions).filter_map(|it| it.line).collect()
    }

    /// Keeps only the selected members, with the lambdas and classes inside them. Of a field, that
    /// is the instructions that its lines give to constructors and to `<clinit>`.
    pub fn retain(&mut self, selection: &Selection) {
        self.errors.retain(|it| selection.contains(it.location.start()));
        self.classes.retain_mut(|ClassBytecode { name, methods, .. }| {
            methods.retain_mut(|method| {
                if method.position.is_some_and(|at| selection.has_method(name, &method.name, at)) {
                    return true;
                }
                let is_initializer = method.name.starts_with('<');
                let is_kept = |line| is_initializer && selection.has_field_on(name, line);
                method.instructions.retain(|it| it.line.is_some_and(is_kept));
                method
                    .handlers
                    .retain(|row| method.instructions.iter().any(|it| it.offset == row.start));
                !method.instructions.is_empty()
            });
            !methods.is_empty()
        });
        let used = self.used_lines();
        self.lines.retain(|line, _| used.contains(line));
    }
}

fn describe(
    db: &Database,
    class: Option<&ClassCode<'_>>,
    layout: &ClassLayout,
) -> Option<ClassBytecode> {
    let listing = Listing::with_offsets(layout.bytes.as_ref()?).ok()?;
    let mut frames = layout.frames.iter();
    let methods = listing.members.into_iter().filter_map(|member| {
        let code = member.code?;
        let frame = frames
            .find(|it| it.name.as_str() == member.name && it.descriptor == member.descriptor)?;
        let location = class.and_then(|class| frames::location(db, class, frame));
        Some(method(frame, location.map(|it| it.start()), code))
    });
    Some(ClassBytecode {
        name: class.map_or_else(|| layout.name.clone(), |it| it.program.class_name(it.id)),
        symbol: layout.name.clone(),
        methods: methods.collect(),
    })
}

fn method(frame: &Frame, position: Option<Position>, code: ListedCode) -> MethodBytecode {
    let instructions = code.instructions.into_iter().map(|it| Operation {
        offset: it.offset,
        line: it.line.map(u32::from),
        opcode: it.op.mnemonic(),
        operands: it.operands,
    });
    let handlers = code.handlers.iter().filter_map(|row| {
        let mut cells = row.splitn(4, ' ');
        let mut place = || cells.next()?.parse().ok();
        let (start, end, target) = (place()?, place()?, place()?);
        Some(Handler {
            start,
            end,
            target,
            class: cells.next().filter(|it| *it != "-").map(str::to_owned),
        })
    });
    MethodBytecode {
        name: frame.name.to_string(),
        signature: frame.signature.clone(),
        descriptor: frame.descriptor.clone(),
        position,
        slots: code.max_locals,
        stack: code.max_stack,
        instructions: instructions.collect(),
        handlers: handlers.collect(),
    }
}
