//! One compilation: from javac's options to class files, or to a reason to hand it over.

use std::collections::{BTreeSet, HashSet};
use std::{env, fs};

use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::output::replace_files;
use slc_ide::{Build, Change, Code, Config, Jvm, Processor, Release, Workspace, split_class_path};

use super::options::{Options, Processing};
use super::sources::{Encoding, Sources};
use super::{Stop, report};
use crate::Status;
use crate::paths::Paths;

/// The first javac that runs the class path's processors only when asked to.
const FIRST_WITHOUT_IMPLICIT_PROCESSING: u32 = 23;

pub(super) fn run(options: &Options, jvm: Option<&Jvm>) -> Result<Status, Stop> {
    let mut paths = Paths::new().map_err(|error| Stop::System(format!("{error:#}")))?;
    let mut files = Vec::new();
    for file in options.files.iter().map(Utf8Path::new) {
        if !file.is_file() {
            return Err(Stop::Usage(format!("file not found: {file}")));
        }
        if let (Some(option), Some("package-info")) =
            (&options.package_info_option, file.file_stem())
        {
            return Err(Stop::HandOver(format!("{option} for {file}")));
        }
        files.push(paths.absolute(file));
    }
    let destination = options.destination.as_deref().map(Utf8Path::new);
    if let Some(file) = destination.filter(|it| it.exists() && !it.is_dir()) {
        return Err(Stop::Usage(format!("not a directory: {file}")));
    }

    // The process is about to end, which frees the database far sooner.
    let workspace = Box::leak(Box::new(open(options, &files, jvm, &paths)?));
    refuse_processors(options, workspace, jvm)?;
    workspace.apply(files.iter().cloned().map(Change::AddFile));
    workspace.check();
    let diagnostics = Vec::from_iter(workspace.all_diagnostics().flat_map(|(_, found)| found));
    if let Some(fault) = diagnostics.iter().find(|it| it.code == Code::InternalError) {
        return Err(Stop::HandOver(format!("{} ({})", fault.location.path(), fault.message)));
    }
    let build = workspace.build();
    if let (Err(_), Some(option)) = (&build, &options.granting_option) {
        return Err(Stop::HandOver(format!("{option}, and finds errors without it")));
    }
    if let Err(slc_ide::BuildError::UnknownClass { source, .. }) = &build {
        let source = paths.show(source);
        return Err(Stop::HandOver(format!(
            "{source}, which depends on a class that it cannot find"
        )));
    }
    if options.writes_headers && build.as_ref().is_ok_and(needs_headers) {
        return Err(Stop::HandOver("-h for native code".to_owned()));
    }
    let mut failures = Vec::from_iter(workspace.library_errors().iter().map(ToString::to_string));
    if let Err(clash @ slc_ide::BuildError::Clash { .. }) = &build {
        failures.push(clash.to_string());
    }
    match (report::print(&diagnostics, failures, options, &paths), build) {
        (false, Ok(build)) => write(&build, options, &files).map(|()| Status::Clean),
        _ => Ok(Status::Errors),
    }
}

/// An empty workspace with the paths and the release that the options give.
fn open(
    options: &Options,
    files: &[Utf8PathBuf],
    jvm: Option<&Jvm>,
    paths: &Paths,
) -> Result<Workspace, Stop> {
    let entries =
        |written: &str| Vec::from_iter(split_class_path(written).map(|it| paths.locate(it.into())));
    // Only in a class path is an empty entry the current folder.
    let named_entries = |written: &Option<String>| {
        let each = written.iter().flat_map(|it| split_class_path(it)).filter(|it| !it.is_empty());
        Vec::from_iter(each.flat_map(entries))
    };
    let patches = Vec::from_iter(options.patches.iter().flat_map(|it| entries(it)));
    let user_path = options.class_path.clone().or_else(|| env::var("CLASSPATH").ok());
    let user_path = entries(&user_path.unwrap_or_default());
    let mut source_path = match options.source_path {
        Some(_) => named_entries(&options.source_path),
        None => user_path.clone(),
    };
    if let Some(jar) = source_path.iter().find(|it| options.source_path.is_some() && it.is_file()) {
        return Err(Stop::HandOver(format!("the sources in {}", paths.show(jar))));
    }
    source_path.extend(patches.iter().cloned());
    source_path.retain(|folder| folder.is_dir());
    let modules = named_entries(&options.module_path).into_iter().flat_map(modules_at);
    let mut class_path = Vec::from_iter(patches.into_iter().chain(modules).chain(user_path));
    // javac passes over what is missing, and build tools name folders that they have yet to make.
    class_path
        .retain(|it| if it.ends_with("*") { it.with_file_name("").exists() } else { it.exists() });

    let mut config = Config::default();
    let release = release(options, jvm)?;
    options.lint.refuse_lacking()?;
    options.lint.configure(&mut config);
    let encoding = Encoding::named(options.encoding.as_deref().unwrap_or("UTF-8"))?;
    let class_folders = class_path.iter().filter(|it| !options.prefers_sources && it.is_dir());
    let sources = Sources {
        source_path: source_path.clone(),
        class_folders: class_folders.cloned().collect(),
        sees_module_info: options.source_path.is_some()
            && options.patches.is_empty()
            && release > Release::OLDEST,
        encoding,
    };
    // All the files are one program, wherever they lie.
    let tops = files.iter().chain(&source_path).filter_map(|path| path.ancestors().last());
    config.roots = BTreeSet::from_iter(tops).into_iter().map(Utf8Path::to_owned).collect();
    let extensions =
        BTreeSet::from_iter(files.iter().filter_map(|it| it.extension()).chain(["java"]));
    config.set_extensions(&Vec::from_iter(extensions.into_iter().map(str::to_owned)));
    (config.source_path, config.encoding) = (source_path, encoding.charset());
    (config.library.release, config.library.class_path) = (release, class_path);
    config.library.grants.extend(&options.grants);
    let is_of_jdk = |module: &str| module.starts_with("java.") || module.starts_with("jdk.");
    let opens_jdk = options.grants.exporters().any(is_of_jdk);
    // Without `--release`, javac gives code the API of its own JDK, whatever the language level.
    let differs = |jvm: &&Jvm| {
        jvm.release() != Some(release) || options.granting_option.is_some() || opens_jdk
    };
    let is_readable = |jvm: &&Jvm| jvm.version <= Some(Release::LATEST.number().into());
    let platform = jvm.filter(|_| options.release.is_none()).filter(differs).filter(is_readable);
    config.library.jdk = platform.and_then(Jvm::home);
    if opens_jdk && config.library.jdk.is_none() {
        return Err(Stop::HandOver("--add-exports for a module of the platform".to_owned()));
    }

    let build = Some(options.build);
    let options = slc_ide::Options { config, checks_once: true, build, ..Default::default() };
    Ok(Workspace::with_loader(options, sources))
}

fn release(options: &Options, jvm: Option<&Jvm>) -> Result<Release, Stop> {
    let default = jvm.and_then(Jvm::release).unwrap_or(Release::LATEST);
    let (source, target) = (options.source.unwrap_or(default), options.target.unwrap_or(default));
    match options.release {
        Some(_) if options.source.or(options.target).is_some() => {
            let other = if options.source.is_some() { "--source" } else { "--target" };
            Err(Stop::Usage(format!("option {other} cannot be used together with --release")))
        }
        Some(release) => Ok(release),
        None if source == target => Ok(source),
        None => {
            Err(Stop::HandOver(format!("source release {source} with target release {target}")))
        }
    }
}

/// The modules at an entry of a module path: itself, or the jars and modules in its folder.
fn modules_at(entry: Utf8PathBuf) -> Vec<Utf8PathBuf> {
    let is_module = |path: &Utf8PathBuf| {
        path.extension() == Some("jar") || path.join("module-info.class").is_file()
    };
    if is_module(&entry) {
        return vec![entry];
    }
    let inside = entry.read_dir_utf8().into_iter().flatten().flatten().map(|it| it.into_path());
    BTreeSet::from_iter(inside.filter(is_module)).into_iter().collect()
}

fn refuse_processors(
    options: &Options,
    workspace: &Workspace,
    jvm: Option<&Jvm>,
) -> Result<(), Stop> {
    if let Some(option) =
        options.processor_option.as_ref().filter(|_| options.processing != Processing::Off)
    {
        return Err(Stop::HandOver(format!("the annotation processors of {option}")));
    }
    let would_run = match options.processing {
        Processing::Unstated => {
            jvm.and_then(|it| it.version) < Some(FIRST_WITHOUT_IMPLICIT_PROCESSING)
        }
        processing => processing == Processing::Requested,
    };
    let matters = |it: &Processor| would_run || it.is_plugin || it.is_lombok();
    match Processor::find(&workspace.class_path()).into_iter().find(matters) {
        Some(processor) => Err(Stop::HandOver(processor.to_string())),
        None => Ok(()),
    }
}

/// Whether `-h` may write a header. No class file keeps `@Native`, so the sources are searched.
fn needs_headers(build: &Build) -> bool {
    let names_native =
        |text: String| text.contains("@Native") || text.contains("annotation.Native");
    build.has_native_methods() || build.sources().map(text_of).any(names_native)
}

/// A source file's text, to search for a word.
fn text_of(path: &Utf8Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// Writes every class, changed or not, as build tools compare the times of sources and classes.
fn write(build: &Build, options: &Options, files: &[Utf8PathBuf]) -> Result<(), Stop> {
    let files: HashSet<_> = files.iter().map(Utf8PathBuf::as_path).collect();
    let classes =
        build.classes().filter(|it| !options.skips_implicit_classes || files.contains(it.source));
    let placed = classes.map(|class| {
        let name = Utf8PathBuf::from(class.file_name());
        let path = match &options.destination {
            Some(folder) => Utf8Path::new(folder).join(name),
            None => beside_source(build, class.source, &name),
        };
        (path, class.bytes)
    });
    replace_files(&Vec::from_iter(placed)).map_err(|error| Stop::System(error.to_string()))
}

/// Where a class goes with no `-d`. The interfaces of `ref` go to their own package's folder.
fn beside_source(build: &Build, source: &Utf8Path, class: &Utf8Path) -> Utf8PathBuf {
    let is_shared = |name: &str| name.starts_with("slc/ref/");
    if !is_shared(class.as_str()) {
        return source.with_file_name(class.file_name().unwrap_or_default());
    }
    let own = build.classes().find(|it| it.source == source && !is_shared(it.name));
    let folder = source.parent().unwrap_or(source);
    let package =
        own.and_then(|it| Utf8Path::new(it.name).parent()).filter(|it| folder.ends_with(it));
    folder.ancestors().nth(package.map_or(0, |it| it.iter().count())).unwrap_or(folder).join(class)
}
