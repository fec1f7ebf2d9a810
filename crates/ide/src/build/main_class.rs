//! The classes that the JVM can start (JLS 12.1.4). A build outlives its workspace, so this reads
//! class files where [`Snapshot::main_method`](crate::Snapshot::main_method) reads declarations.

use camino::Utf8Path;
use rustc_hash::FxHashMap;
use slc_classfile::Release;
use slc_classfile::class::{AccessFlags, ClassFile, Member};

use super::Build;

/// A class with a `main` method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainClass<'a> {
    /// Its binary name, with dots.
    pub name: String,
    /// Its source file.
    pub source: &'a Utf8Path,
}

impl Build {
    /// The classes that declare a `main`.
    pub fn main_classes(&self) -> Vec<MainClass<'_>> {
        let classes = self.classes().filter(|class| has_main([class.bytes]));
        classes.map(|it| MainClass { name: it.name.replace('/', "."), source: it.source }).collect()
    }

    /// The class that starts the program in `source`: its globals, or else the class of the file's
    /// name, or else the first that has a `main`. That may be inherited from a class of the build.
    pub fn main_class_of(&self, source: &Utf8Path) -> Option<MainClass<'_>> {
        let by_name: FxHashMap<_, _> = self.classes().map(|it| (it.name, it.bytes)).collect();
        let superclass = |bytes: &&[u8]| {
            let name = ClassFile::parse(bytes).ok()?.header.superclass?.to_str();
            by_name.get(&*name).copied()
        };
        let own = self.classes().filter(|class| class.source == source);
        let startable =
            own.filter(|it| has_main(std::iter::successors(Some(it.bytes), superclass)));
        let class = startable.min_by_key(|class| {
            let simple = class.name.rsplit('/').next().unwrap_or_default();
            let is_named_after_file = Some(simple) == source.file_stem();
            (!simple.ends_with("$$Globals"), !is_named_after_file, simple.contains('$'))
        })?;
        Some(MainClass { name: class.name.replace('/', "."), source: class.source })
    }
}

/// Whether a class can be started, given its class file and those of its superclasses.
fn has_main<'a>(lineage: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let lineage = Vec::from_iter(lineage.into_iter().filter_map(|it| ClassFile::parse(it).ok()));
    let Some(class) = lineage.first() else { return false };
    let is_callable = |method: &Member| !method.flags.contains(AccessFlags::PRIVATE);
    let has_instance = || {
        let is_constructor = |it: &Member| it.name == "<init>" && it.descriptor == "()V";
        !class.header.flags.contains(AccessFlags::ABSTRACT)
            && class.methods().iter().flatten().any(|it| is_constructor(it) && is_callable(it))
    };
    let mut methods = lineage.iter().flat_map(|class| class.methods().unwrap_or_default());
    methods.any(|method| {
        let takes_strings = method.descriptor == "([Ljava/lang/String;)V";
        let is_static = method.flags.contains(AccessFlags::STATIC);
        method.name == "main"
            && match class.header.major_version >= Release::LATEST.major_version() {
                true => {
                    (takes_strings || method.descriptor == "()V")
                        && is_callable(&method)
                        && (is_static || has_instance())
                }
                false => takes_strings && is_static && method.flags.contains(AccessFlags::PUBLIC),
            }
    })
}
