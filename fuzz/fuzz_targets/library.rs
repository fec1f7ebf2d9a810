//! Checks and compiles a program against a library, of which any bytes are one class or the jar.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use slc_classfile::class::ClassFile;
use slc_ide::{Change, MemoryLoader, TextSize, Utf8Path, Utf8PathBuf, Workspace};
use tempfile::TempDir;

const LIBRARY: &str = include_str!("../library/lib/Library.sl");
const USER: &str = include_str!("../library/User.sl");

/// A folder with the library's sound classes in `sound`, and their names.
static SOUND: LazyLock<(TempDir, Vec<String>)> = LazyLock::new(|| {
    let mut workspace = Workspace::with_loader(slc_fuzz::options(), MemoryLoader::default());
    workspace.apply([Change::set_text("/fuzz/lib/Library.sl", LIBRARY)]);
    workspace.check();
    let (folder, build) = (tempfile::tempdir().unwrap(), workspace.build().unwrap());
    for class in build.classes() {
        write(&path_in(&folder, &format!("sound/{}.class", class.name)), class.bytes);
    }
    (folder, build.classes().map(|class| class.name.to_owned()).collect())
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| slc_ide::with_large_stack(|| check(input)));

fn path_in(folder: &TempDir, name: &str) -> Utf8PathBuf {
    folder.path().join(name).try_into().unwrap()
}

fn write(path: &Utf8Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn check(input: &[u8]) {
    let (folder, names) = &*SOUND;
    let (entry, file) = if input.starts_with(b"\xca\xfe") {
        let own_name = ClassFile::parse(input).ok().map(|class| class.header.name);
        let name = own_name.and_then(|it| names.iter().find(|name| it == name.as_str()));
        ("mutant", format!("mutant/{}.class", name.map_or("lib/Library", String::as_str)))
    } else {
        ("mutant.jar", "mutant.jar".to_owned())
    };
    let file = path_in(folder, &file);
    write(&file, input);

    let mut options = slc_fuzz::options();
    options.config.library.class_path.extend([entry, "sound"].map(|it| path_in(folder, it)));
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    let user = Utf8Path::new("/fuzz/User.sl");
    workspace.apply([Change::set_text(user, USER)]);
    slc_fuzz::check(&mut workspace, user);
    // To go to a library's declaration prints its whole class.
    let snapshot = workspace.snapshot();
    for (import, _) in USER.match_indices("; // printed") {
        snapshot.definition(user, TextSize::new(import as u32 - 1)).unwrap();
    }
    fs::remove_file(file).unwrap();
}
