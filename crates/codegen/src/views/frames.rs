//! Each class's methods as they are emitted.

use rustc_hash::FxHashMap;
use slc_classfile::Op;
use slc_defs::hir::TokenIndex;
use slc_defs::{ClassId, Db, Diagnostic, File, MemberId, Name};
use slc_refs::TypedBody;

use crate::class::{Class, ClassOrigin, Definition, MethodOrigin};
use crate::tree::Symbols;
use crate::unit::{Purpose, Unit};
use crate::{desugar, emit};

/// A class of a file.
pub struct ClassLayout {
    /// Its declaration. A helper class has none.
    pub declared: Option<ClassId>,
    /// Its binary name.
    pub name: String,
    /// Its methods, in the order of its class file.
    pub frames: Vec<Frame>,
    /// Its class file, if that is asked for and can be written. It lacks the methods that do not fit.
    pub bytes: Option<Vec<u8>>,
}

/// Why a class has a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    /// It is written, or the language declares it.
    Declared(MemberId),
    /// It is the constructor of an anonymous class, or `<clinit>`.
    Initializer,
    /// It is the body of the lambda at this token, which may stand for a method reference or a
    /// `ref` argument.
    #[allow(missing_docs)]
    Lambda { at: Option<TokenIndex>, is_written: bool },
    /// It is a bridge, an accessor or the like.
    Synthetic,
}

/// One method.
pub struct Frame {
    /// Why it is there.
    pub routine: Routine,
    /// Its name in the class file.
    pub name: Name,
    /// Its descriptor.
    pub descriptor: String,
    /// Its name with the types of its formals as the source has them, such as `swap(ref int, ref int)`.
    pub signature: String,
    /// The names of its formals.
    pub formals: Vec<Name>,
    /// How many slots it needs, if it has code.
    pub slots: Option<usize>,
    /// How many instructions that is.
    pub instructions: Option<usize>,
    /// Its reads and writes of declared fields, globals and static locals, in code order.
    pub accesses: Vec<(Op, Name)>,
    /// Whether its `finally` blocks have too many copies to follow, so that the figures fall short.
    pub is_truncated: bool,
}

/// The classes of `file`, whose bodies these are.
pub fn layouts(db: &dyn Db, file: File, bodies: &[TypedBody]) -> Vec<ClassLayout> {
    lay_out(db, file, bodies, None)
}

/// The same with their class files, and an error for each limit of those that the code is past.
pub fn class_files(
    db: &dyn Db,
    file: File,
    bodies: &[TypedBody],
) -> (Vec<ClassLayout>, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    (lay_out(db, file, bodies, Some(&mut errors)), errors)
}

/// For each synthetic field, the name of the static local that it is.
type SyntheticFields = FxHashMap<(ClassId, Name), Option<Name>>;

fn lay_out(
    db: &dyn Db,
    file: File,
    bodies: &[TypedBody],
    mut errors: Option<&mut Vec<Diagnostic>>,
) -> Vec<ClassLayout> {
    let purpose = if errors.is_some() { Purpose::Listing } else { Purpose::Frames };
    let unit = super::unit(db, file, bodies.iter(), purpose);
    let (classes, symbols) = desugar::desugar(&unit);
    let mut synthetic = SyntheticFields::default();
    for Class { id, fields, .. } in &classes {
        let added = fields.iter().filter(|it| it.declared.is_none());
        synthetic.extend(added.map(|it| ((*id, it.name), None)));
    }
    let statics = symbols.statics.iter();
    synthetic.extend(statics.map(|(&local, it)| ((it.owner, it.name), Some(symbols[local].name))));
    let layouts =
        classes.into_iter().filter(|it| it.origin != ClassOrigin::Reference).map(|class| {
            let frames =
                class.methods.iter().map(|it| frame(&unit, &symbols, class.id, it, &synthetic));
            ClassLayout {
                declared: (class.origin == ClassOrigin::Declared).then_some(class.id),
                name: unit.class_name(class.id).to_string(),
                frames: frames.collect(),
                bytes: errors.as_mut().and_then(|it| emit::class_file(&unit, &symbols, &class, it)),
            }
        });
    layouts.collect()
}

fn frame(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: ClassId,
    method: &Definition,
    synthetic: &SyntheticFields,
) -> Frame {
    let (header, observed) = (&method.header, emit::observe(unit, symbols, class, method));
    let routine = match header.origin {
        MethodOrigin::Declared(ref it) => Routine::Declared(it.id),
        MethodOrigin::AnonymousConstructor(_) => Routine::Initializer,
        MethodOrigin::Lambda { at, is_written, .. } => Routine::Lambda { at, is_written },
        _ if header.name.as_str() == "<clinit>" => Routine::Initializer,
        _ => Routine::Synthetic,
    };
    let accesses = observed.accesses.iter().filter_map(|&(op, field)| {
        Some((op, synthetic.get(&(field.owner, field.name)).copied().unwrap_or(Some(field.name))?))
    });
    Frame {
        routine,
        name: header.name,
        descriptor: unit.method_descriptor(header.parameters.iter().map(|it| it.ty), header.result),
        signature: format!(
            "{}({})",
            header.name,
            formal_types(unit, symbols, class, method).join(", ")
        ),
        formals: method.formals().map(|it| symbols[it].name).collect(),
        slots: method.body.as_ref().map(|_| observed.slot_count),
        instructions: method.body.as_ref().map(|_| observed.instruction_count),
        accesses: accesses.collect(),
        is_truncated: observed.is_truncated,
    }
}

fn formal_types(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: ClassId,
    method: &Definition,
) -> Vec<String> {
    let program = unit.program_of(class);
    let types = method.formals().map(|it| match unit.local(symbols[it]) {
        Some((typed, local)) => typed.extend(program).type_name(typed[local].ty),
        None => unit.type_name(symbols[it].ty),
    });
    match &method.header.origin {
        MethodOrigin::Declared(it) => program.formal_names(it),
        // An enclosing instance that is written comes before the superclass's formals.
        MethodOrigin::AnonymousConstructor(Some(it)) => {
            let outer = method.formals().count() - it.formals.len();
            types.take(outer).chain(program.formal_names(it)).collect()
        }
        _ => types.collect(),
    }
}
