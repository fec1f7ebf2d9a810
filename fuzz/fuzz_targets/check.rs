//! Decodes, parses and checks any bytes as a small program, and asks for its views.

#![no_main]

use std::num::NonZeroUsize;

use slc_ide::{Cancelled, Change, Code, MemoryLoader, Options, Snapshot, Utf8Path, Workspace};

/// Zero bytes split the input into these files, which covers lookups between files, and Java.
const PATHS: [&str; 4] = ["/fuzz/A.sl", "/fuzz/B.sl", "/fuzz/p/C.sl", "/fuzz/D.java"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| slc_ide::with_large_stack(|| check(input)));

fn check(input: &[u8]) {
    let disk = MemoryLoader::default();
    let options = Options { threads: Some(NonZeroUsize::MIN), ..Options::default() };
    let mut workspace = Workspace::with_loader(options, disk.clone());
    for (path, bytes) in PATHS.iter().zip(input.splitn(PATHS.len(), |&byte| byte == 0)) {
        disk.write(*path, bytes);
        workspace.apply([Change::AddFile(path.into())]);
    }
    workspace.check();
    for found in workspace.all_diagnostics().flat_map(|(_, found)| found) {
        assert_ne!(found.code, Code::InternalError, "{}", found.message);
        assert!(found.location.start() <= found.location.end());
    }
    assert_eq!(ask_for_views(&workspace.snapshot(), PATHS[0].into()), Ok(()));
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
