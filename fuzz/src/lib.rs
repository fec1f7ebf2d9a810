//! What the fuzz targets share with each other, and with the quick test in `xtask/tests`.

pub mod splice;

use std::num::NonZeroUsize;

use slc_ide::{BuildError, BuildOptions, Cancelled, Change, Code, MemoryLoader, Options};
use slc_ide::{Release, Snapshot, Utf8Path, Workspace};

/// Zero bytes split the input into these files, which covers lookups between files, and Java.
const PATHS: [&str; 4] = ["/fuzz/A.sl", "/fuzz/D.java", "/fuzz/p/C.sl", "/fuzz/B.sl"];

/// Options to check and compile on the caller's thread, with every attribute.
pub fn options() -> Options {
    let build = BuildOptions { variables: true, parameters: true, ..BuildOptions::default() };
    Options { threads: Some(NonZeroUsize::MIN), build: Some(build), ..Options::default() }
}

/// The release that a first line such as `// release: 8` names.
fn release(input: &[u8]) -> Option<Release> {
    let line = input.strip_prefix(b"// release: ")?.split(|&byte| byte == b'\n').next()?;
    Release::new(str::from_utf8(line).ok()?.parse().ok()?)
}

/// Checks and compiles any bytes as a program, and says whether that gave classes.
pub fn check_program(input: &[u8]) -> bool {
    let (disk, mut options) = (MemoryLoader::default(), options());
    options.config.library.release = release(input).unwrap_or(Release::LATEST);
    let mut workspace = Workspace::with_loader(options, disk.clone());
    let files: Vec<_> = PATHS.iter().zip(input.splitn(PATHS.len(), |&byte| byte == 0)).collect();
    for &(path, bytes) in &files {
        disk.write(*path, bytes);
        workspace.apply([Change::AddFile(path.into())]);
    }
    let longest = files.iter().max_by_key(|file| file.1.len()).expect("a split gives one part");
    check(&mut workspace, (*longest.0).into());
    // Every class is at hand, so an unknown type with no error is a mistake that went unreported.
    let refusal = workspace.build().err();
    assert!(!matches!(refusal, Some(BuildError::UnknownClass { .. })), "{refusal:?}");
    refusal.is_none()
}

/// Checks a workspace, and asks for the views of one file. A panic that slc catches is raised again.
pub fn check(workspace: &mut Workspace, path: &Utf8Path) {
    workspace.check();
    for found in workspace.all_diagnostics().flat_map(|(_, found)| found) {
        assert_ne!(found.code, Code::InternalError, "{}", found.message);
        assert!(!found.message.starts_with("the code is not valid"), "{}", found.message);
        assert!(found.location.start() <= found.location.end());
    }
    assert_eq!(ask_for_views(&workspace.snapshot(), path), Ok(()));
}

fn ask_for_views(snapshot: &Snapshot, path: &Utf8Path) -> Result<(), Cancelled> {
    let parsed: String =
        snapshot.syntax(path)?.elements.into_iter().filter_map(|element| element.text).collect();
    assert_eq!(snapshot.source(path)?.as_ref().map(|source| source.text()), Some(&*parsed));
    snapshot.trace(path)?;
    snapshot.links(path)?;
    snapshot.vars(path)?;
    snapshot.frames(path)?;
    snapshot.bytecode(path)?;
    snapshot.tree(path)?;
    Ok(())
}
