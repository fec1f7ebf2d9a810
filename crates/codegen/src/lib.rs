//! The back end of slc: from typed bodies to class files.
//!
//! ```text
//! TypedBody -> tree -> desugar -> emit -> class file
//! ```
//!
//! `tree` makes every conversion explicit, `desugar` rewrites what the JVM lacks, and `emit`
//! allocates slots and writes instructions. `metadata` adds what is not code. `views` shows
//! each step, for broken files too.

mod class;
mod desugar;
mod emit;
mod metadata;
pub mod tree;
mod unit;
mod views;

use rustc_hash::FxHashSet;
use slc_defs::File;
use slc_refs::{CheckedFile, Program, check_file_for};

pub use unit::binary_name;
use unit::{Purpose, Unit};
pub use views::{ClassLayout, Frame, Routine, Slots, Trees, class_files, layouts};

/// What class files hold beside their code. The release is that of the database's library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The name of the source file, as with `-g:source`.
    pub source_file: bool,
    /// Line numbers, as with `-g:lines`.
    pub lines: bool,
    /// The names of local variables, as with `-g:vars`.
    pub variables: bool,
    /// The names of all formals, as with `-parameters`.
    pub parameters: bool,
    /// The version of a module, as with `--module-version`.
    pub module_version: Option<&'static str>,
}

/// What javac writes with no option.
impl Default for Options {
    fn default() -> Self {
        Self {
            source_file: true,
            lines: true,
            variables: false,
            parameters: false,
            module_version: None,
        }
    }
}

/// One class file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassFile {
    /// Its binary name in internal form, such as `java/util/Map$Entry`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Code that passes its check and yet has no known type or meaning. It rests on a class that the
/// library lacks, or on a mistake in another file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// Its line, if that is known.
    pub line: Option<u32>,
}

/// A file's check and its class files.
#[derive(Debug)]
pub struct CompiledFile {
    /// What a check finds, and each limit of class files that the code is past.
    pub checked: CheckedFile,
    /// Its classes, or none if it has an error. Each file that uses `ref` has the interfaces in
    /// `slc/ref/` that it needs, and those of one name have the same bytes.
    pub classes: Result<Vec<ClassFile>, Gap>,
}

/// Checks `file` and makes its class files, from one typing of each body, which serves the
/// given `hints` too.
pub fn compile_file(
    program: Program<'_>,
    file: File,
    options: Options,
    hints: &[slc_defs::Code],
) -> CompiledFile {
    let mut classes = Ok(Vec::new());
    let checked = check_file_for(program, file, hints, &mut |program, bodies| {
        let mut unit = Unit::new(program, file, bodies.iter(), options, Purpose::Build);
        let (desugared, symbols) = desugar::desugar(&unit);
        // A class in code that is dropped, such as a `catch` of an empty `try`, has no file.
        let kept: FxHashSet<_> = desugared.iter().map(|class| class.id).collect();
        unit.classes.retain(|class| kept.contains(class));
        let written = emit::class_files(&unit, &symbols, desugared);
        if let Some(gap) = unit.gap() {
            classes = Err(gap);
            return Vec::new();
        }
        written.map(|files| classes = Ok(files)).err().unwrap_or_default()
    });
    CompiledFile { checked, classes }
}
