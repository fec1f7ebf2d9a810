//! The real programs that are measured, and how they are fetched.

use std::process::Command;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};

use super::process::succeed;
use crate::java;

pub(super) const NAMES: [&str; 6] =
    ["gson", "guava", "jackson-databind", "reactor-core", "java.base", "jdk"];

/// Each library, and then the optional dependencies that its sources need.
const LIBRARIES: &[&[&str]] = &[
    &["com.google.code.gson:gson:2.13.1"],
    &["com.google.guava:guava:33.4.8-jre"],
    &["com.fasterxml.jackson.core:jackson-databind:2.19.0"],
    &[
        "io.projectreactor:reactor-core:3.7.6",
        "com.google.code.findbugs:jsr305:3.0.2",
        "io.micrometer:micrometer-core:1.12.10",
        "io.micrometer:context-propagation:1.1.3",
        "io.projectreactor.tools:blockhound:1.0.11.RELEASE",
        "org.slf4j:slf4j-api:1.7.36",
    ],
];
const ECJ: &str = "org.eclipse.jdt:ecj:3.45.0";
const PETCLINIC: &str = "https://github.com/spring-projects/spring-petclinic";
const PETCLINIC_COMMIT: &str = "edf4db28affcc4741c79850a3d95bc3f177b5ff9";

pub(super) struct Inputs {
    /// A folder that is only read, with the same layout as `cache`.
    pub(super) given: Option<Utf8PathBuf>,
    pub(super) cache: Utf8PathBuf,
}

pub(super) struct Program {
    pub(super) name: String,
    pub(super) sources: Utf8PathBuf,
    /// The jars that a library needs. The JDK and its modules have no class path.
    pub(super) class_path: Option<String>,
}

impl Program {
    /// The option for the class path, which slc and its peers all take.
    pub(super) fn class_path_option(&self) -> impl Iterator<Item = &str> {
        self.class_path.iter().flat_map(|jars| ["-cp", jars])
    }
}

impl Inputs {
    pub(super) fn program(&self, name: &str) -> Result<Program> {
        let (sources, class_path) = match name {
            "jdk" => (self.find("jdk", unpack_jdk)?, None),
            "java.base" => (self.find("jdk", unpack_jdk)?.join(name), None),
            _ => {
                let folder = self.find(&format!("libs/{name}"), |it| fetch_library(name, it))?;
                let jars = std::fs::read_to_string(folder.join("cp"))?;
                (folder.join("src"), Some(jars.trim().to_owned()))
            }
        };
        Ok(Program { name: name.to_owned(), sources, class_path })
    }

    pub(super) fn ecj(&self) -> Result<Utf8PathBuf> {
        let folder = self.find(&ECJ.replace(':', "-"), |folder| fetch_jars(&[ECJ], folder))?;
        Ok(folder.join("lib/ecj.jar"))
    }

    pub(super) fn petclinic(&self) -> Result<Utf8PathBuf> {
        self.find("spring-petclinic", |folder| {
            let git = |words: &[&str]| succeed(Command::new("git").args(words).current_dir(folder));
            git(&["clone", PETCLINIC, "."])?;
            git(&["checkout", PETCLINIC_COMMIT]).map(drop)
        })
    }

    /// The folder of this name, which `fetch` fills if there is none.
    fn find(&self, name: &str, fetch: impl Fn(&Utf8Path) -> Result<()>) -> Result<Utf8PathBuf> {
        if let Some(folder) = self.given.iter().map(|it| it.join(name)).find(|it| it.exists()) {
            return super::existing(&folder);
        }
        let folder = self.cache.join(name);
        let unfinished = self.cache.join(format!("{name}.unfinished"));
        if !folder.exists() || unfinished.exists() {
            eprintln!("Fetching {folder}");
            empty(&folder)?;
            std::fs::write(&unfinished, "")?;
            fetch(&folder).with_context(|| format!("cannot fetch {name}"))?;
            std::fs::remove_file(unfinished)?;
        }
        Ok(folder)
    }
}

fn unpack(archive: &Utf8Path, folder: &Utf8Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    succeed(java::tool("jar").arg("xf").arg(archive).current_dir(folder)).map(drop)
}

fn unpack_jdk(folder: &Utf8Path) -> Result<()> {
    let home = std::env::var("JAVA_HOME").context("set JAVA_HOME to the folder of JDK 25")?;
    unpack(&super::existing(&Utf8Path::new(&home).join("lib/src.zip"))?, folder)?;
    // These are examples for the documentation, and do not compile.
    let is_example = |path: &&Utf8PathBuf| path.iter().any(|part| part == "snippet-files");
    Ok(files(folder, "java")?.iter().filter(is_example).try_for_each(std::fs::remove_file)?)
}

fn fetch_library(name: &str, folder: &Utf8Path) -> Result<()> {
    let library = LIBRARIES.iter().find(|it| it[0].split(':').nth(1) == Some(name));
    let library = library.context("no such library")?;
    fetch_jars(&[library, &[&*format!("{}:sources", library[0])][..]].concat(), folder)?;
    let [classes, sources] = ["", "-sources"].map(|it| folder.join(format!("lib/{name}{it}.jar")));
    unpack(&sources, &folder.join("src"))?;
    empty(&folder.join("src/META-INF"))?;
    if name == "reactor-core" {
        stub_jdk_8(&folder.join("src/reactor/core/publisher/CallSiteSupplierFactory.java"))?;
    }
    [classes, sources].iter().try_for_each(std::fs::remove_file)?;
    let jars = std::env::join_paths(files(&folder.join("lib"), "jar")?)?;
    Ok(std::fs::write(folder.join("cp"), jars.as_encoded_bytes())?)
}

/// Replaces a file's imports of two classes that only JDK 8 has with declarations of them.
fn stub_jdk_8(path: &Utf8Path) -> Result<()> {
    const STUBS: &str = "
interface JavaLangAccess {
    int getStackTraceDepth(Throwable throwable);
    StackTraceElement getStackTraceElement(Throwable throwable, int index);
}

class SharedSecrets {
    static native JavaLangAccess getJavaLangAccess();
}
";
    let text = std::fs::read_to_string(path)?.replace("import sun.misc.", "// import sun.misc.");
    Ok(std::fs::write(path, text + STUBS)?)
}

/// Has Maven put artifacts and their dependencies in `folder/lib`.
fn fetch_jars(artifacts: &[&str], folder: &Utf8Path) -> Result<()> {
    let elements = |artifact: &str| -> String {
        let parts =
            ["groupId", "artifactId", "version", "classifier"].iter().zip(artifact.split(':'));
        parts.map(|(tag, text)| format!("<{tag}>{text}</{tag}>")).collect()
    };
    let dependency = |it: &&str| format!("<dependency>{}</dependency>", elements(it));
    let dependencies: String = artifacts.iter().map(dependency).collect();
    let head = format!("<modelVersion>4.0.0</modelVersion>{}", elements("slc:bench:1"));
    let pom = format!("<project>{head}<dependencies>{dependencies}</dependencies></project>");
    std::fs::write(folder.join("pom.xml"), pom)?;
    let mut maven = Command::new("mvn");
    maven.args(["-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=lib"]);
    succeed(on_usual_jdk(&mut maven).arg("-Dmdep.stripVersion").current_dir(folder)).map(drop)
}

/// Has Maven use the `java` on `PATH`, which is the one that trusts the system's certificates.
pub(super) fn on_usual_jdk(command: &mut Command) -> &mut Command {
    command.env_remove("JAVA_HOME")
}

/// The files below `folder`, in order.
fn all_files(folder: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let mut found = Vec::new();
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).sort_by_file_name(Ord::cmp);
    for entry in walk.filter_entry(|entry| entry.file_name() != ".git").build() {
        let path = Utf8PathBuf::try_from(entry?.into_path())?;
        found.extend(path.is_file().then_some(path));
    }
    Ok(found)
}

/// Those with this extension.
pub(super) fn files(folder: &Utf8Path, extension: &str) -> Result<Vec<Utf8PathBuf>> {
    Ok(all_files(folder)?.into_iter().filter(|it| it.extension() == Some(extension)).collect())
}

pub(super) fn copy(from: &Utf8Path, to: &Utf8Path) -> Result<()> {
    for path in all_files(from)? {
        let copy = to.join(path.strip_prefix(from)?);
        std::fs::create_dir_all(copy.with_file_name(""))?;
        std::fs::copy(path, copy)?;
    }
    Ok(())
}

/// Leaves an empty folder at this path.
pub(super) fn empty(folder: &Utf8Path) -> Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    Ok(std::fs::create_dir_all(folder)?)
}
