//! The class files of a workspace.

mod main_class;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
pub use main_class::MainClass;
use rustc_hash::FxHashMap;
use slc_classfile::class;
pub use slc_codegen::{ClassFile, Options as BuildOptions};
use slc_project::output::OutputClass;

/// The class files of a program with no errors. [`Workspace::build`](crate::Workspace::build)
/// gives it.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// Each compiled file with its classes, sorted by path.
    files: Files,
}

pub(crate) type Files = Vec<(Utf8PathBuf, Arc<[ClassFile]>)>;

/// Why a workspace gives no class files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildError {
    /// [`Options::build`](crate::Options::build) is not set, or a check is due.
    NotCompiled,
    /// A file has an error, or a part of the library could not be read.
    HasErrors,
    /// Code depends on a class that the library lacks, such as the result of a method in a jar. A
    /// check takes that on trust.
    UnknownClass {
        /// The first such file.
        source: Utf8PathBuf,
        /// The line, if it is known.
        line: Option<u32>,
    },
    /// Two files give different classes of one name, as those of two roots may.
    Clash {
        /// The binary name.
        class: String,
        /// The files.
        sources: [Utf8PathBuf; 2],
    },
}

impl Build {
    /// Puts the classes of some files together.
    pub(crate) fn new(files: Files) -> Result<Self, BuildError> {
        let build = Self { files };
        let mut by_name = FxHashMap::default();
        for class in build.classes() {
            let earlier = by_name.insert(class.name, class);
            if let Some(first) = earlier.filter(|it| it.bytes != class.bytes) {
                let sources = [first.source.to_owned(), class.source.to_owned()];
                return Err(BuildError::Clash { class: class.name.replace('/', "."), sources });
            }
        }
        drop(by_name);
        Ok(build)
    }

    /// Puts each file with those of its module, which is that of the nearest `module-info` above it.
    pub(crate) fn by_module(files: Files) -> Result<BTreeMap<Option<String>, Self>, BuildError> {
        let declared = files.iter().filter_map(|(source, classes)| {
            Some((source.parent()?.to_owned(), declared_module(classes)?))
        });
        let (modules, mut groups) = (FxHashMap::from_iter(declared), BTreeMap::<_, Files>::new());
        for file in files {
            let module = file.0.ancestors().find_map(|folder| modules.get(folder));
            groups.entry(module.cloned()).or_default().push(file);
        }
        groups.into_iter().map(|(module, files)| Ok((module, Self::new(files)?))).collect()
    }

    /// The files that were compiled, sorted: the checked ones, and those that they load.
    pub fn sources(&self) -> impl Iterator<Item = &Utf8Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// Every class, in the order of the sources. Each file that uses `ref` has the interfaces in
    /// `slc/ref/` that it needs, so those may repeat, with equal bytes.
    pub fn classes(&self) -> impl Iterator<Item = OutputClass<'_>> {
        self.files.iter().flat_map(|(source, classes)| output_classes(source, classes))
    }

    /// The classes of the files that were compiled again since `earlier`, if it has the same
    /// sources and class names.
    pub fn classes_since(&self, earlier: &Self) -> Option<Vec<OutputClass<'_>>> {
        let mut found = Vec::new();
        for ((source, new), (old_source, old)) in self.files.iter().zip(&earlier.files) {
            if !Arc::ptr_eq(new, old) {
                let has_same_names =
                    new.iter().map(|it| &it.name).eq(old.iter().map(|it| &it.name));
                (source == old_source && has_same_names).then_some(())?;
                found.extend(output_classes(source, new));
            }
        }
        (self.files.len() == earlier.files.len()).then_some(found)
    }

    /// Whether any of its classes has a `native` method.
    pub fn has_native_methods(&self) -> bool {
        let parsed = self.classes().filter_map(|it| class::ClassFile::parse(it.bytes).ok());
        let mut methods = parsed.flat_map(|class| class.methods().unwrap_or_default());
        methods.any(|method| method.flags.contains(class::AccessFlags::NATIVE))
    }

    /// The name of the module that it declares, if any.
    pub fn module_name(&self) -> Option<String> {
        self.files.iter().find_map(|(_, classes)| declared_module(classes))
    }
}

fn output_classes<'a>(
    source: &'a Utf8Path,
    classes: &'a [ClassFile],
) -> impl Iterator<Item = OutputClass<'a>> {
    classes.iter().map(move |ClassFile { name, bytes }| OutputClass { name, bytes, source })
}

fn declared_module(classes: &[ClassFile]) -> Option<String> {
    let descriptor = classes.iter().find(|class| class.name == "module-info")?;
    Some(slc_classfile::ModuleDescriptor::parse(&descriptor.bytes).ok()?.name)
}

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotCompiled => formatter.write_str("the workspace has not been compiled"),
            Self::HasErrors => formatter.write_str("the program has errors"),
            Self::UnknownClass { source, line } => {
                let line = line.map(|it| format!(":{it}")).unwrap_or_default();
                write!(
                    formatter,
                    "{source}{line} depends on a class that is not on the class path; add the jars \
                     that its libraries need, or pass --jdk for the JDK's internals"
                )
            }
            Self::Clash { class, sources: [first, second] } => {
                write!(formatter, "{first} and {second} both give the class `{class}`")
            }
        }
    }
}

impl std::error::Error for BuildError {}
