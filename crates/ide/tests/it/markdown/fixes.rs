//! Applies every fix of every diagnostic in the examples, and checks the result.

use std::collections::BTreeMap;
use std::fs;

use slc_ide::{
    Change, Code, Config, Diagnostic, FileChange, Fix, MemoryLoader, Options, Severity, TextRange,
    TextSize, Utf8Path, Utf8PathBuf, Workspace,
};

use super::{document, documents};
use crate::project::ROOT;

type Files = BTreeMap<Utf8PathBuf, String>;

/// The files after a fix.
pub(crate) fn with_fix(mut files: Files, fix: &Fix) -> Files {
    for edit in fix.edits.iter().rev() {
        let text = files.get_mut(edit.location.path()).unwrap();
        text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
    }
    match &fix.file_change {
        Some(FileChange::Create { path, text }) => {
            assert_eq!(files.insert(path.clone(), text.clone()), None)
        }
        Some(FileChange::Move(moved)) => {
            let text = files.remove(&moved.from).unwrap();
            assert_eq!(files.insert(moved.to.clone(), text), None);
        }
        None => {}
    }
    files
}

/// Makes the workspace's open files exactly `new`, and gives their diagnostics.
fn check(workspace: &mut Workspace, old: &Files, new: &Files) -> Vec<Diagnostic> {
    let closed = old.keys().filter(|it| !new.contains_key(*it)).map(|it| Change::Close(it.clone()));
    workspace.apply(closed.chain(new.iter().map(|(path, text)| Change::open(path, text.as_str()))));
    workspace.check();
    new.keys().flat_map(|path| workspace.diagnostics(path).to_vec()).collect()
}

/// Whether a fix put `found` there, or changed its line.
fn is_in_new_text(found: &Diagnostic, before: &Files) -> bool {
    let source = &found.location.source;
    let line = &source.text()[source.line_range(found.location.start().line)];
    before.get(source.path()).is_none_or(|text| text.lines().all(|it| it.trim() != line.trim()))
}

/// Whether `new` is a second mistake, which the one that was fixed had kept from being seen.
fn is_uncovered(old: &Diagnostic, fix: &Fix, new: &Diagnostic) -> bool {
    match (old.code, new.code) {
        // A similar name is a guess, which the rest of the code may not suit.
        (Code::UndefinedName, _) => fix.title.starts_with("Change to"),
        (Code::InvalidSupertype, Code::MissingImplementation)
        | (Code::InvalidModifier, Code::InvalidSealing)
        | (Code::MissingImplementation, Code::NameClash) => true,
        _ => false,
    }
}

/// What is wrong with the fixes for some files, and how many there are.
fn faults(files: &Files) -> (Vec<String>, usize) {
    let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
    let before = check(&mut workspace, &Files::new(), files);
    let (snapshot, mut faults, mut count) = (workspace.snapshot(), Vec::new(), 0);
    let fixable = files.iter().flat_map(|(path, text)| {
        snapshot.fixable_diagnostics(path, TextRange::up_to(TextSize::of(text))).unwrap()
    });
    let fixable: Vec<_> = fixable.collect();
    let with_fixes = before.iter().filter(|it| !it.fixes.is_empty()).count();
    faults.extend((fixable.len() < with_fixes).then(|| "asking for fixes lost some".to_owned()));
    let occurrences = |all: &[Diagnostic], like: &Diagnostic| {
        all.iter().filter(|it| it.code == like.code).count()
    };
    let mut current = files.clone();
    for (diagnostic, fix) in fixable.iter().flat_map(|it| it.fixes.iter().map(move |fix| (it, fix)))
    {
        let fixed = with_fix(files.clone(), fix);
        let after = check(&mut workspace, &current, &fixed);
        let is_new = |it: &&Diagnostic| {
            it.severity == Severity::Error && occurrences(&after, it) > occurrences(&before, it)
        };
        let namesakes =
            |all: &[Diagnostic]| all.iter().filter(|it| it.message == diagnostic.message).count();
        let added: Vec<_> = after.iter().filter(is_new).collect();
        let is_own = |it: &&&Diagnostic| {
            it.code == Code::InternalError
                || is_in_new_text(it, files) && !is_uncovered(diagnostic, fix, it)
        };
        let fault = match added.iter().find(is_own) {
            Some(new) => Some(format!(
                "{} at {}",
                new.message,
                new.location.source.text()
                    [new.location.source.line_range(new.location.start().line)]
                .trim()
            )),
            None if namesakes(&after) >= namesakes(&before) => Some("it stays".to_owned()),
            None => None,
        };
        let source = &diagnostic.location.source;
        let line = source.text()[source.line_range(diagnostic.location.start().line)]
            .split("//")
            .next()
            .unwrap()
            .trim();
        faults.extend(fault.map(|it| format!("{} | {line} | {it}", fix.title)));
        (current, count) = (fixed, count + 1);
    }
    (faults, count)
}

#[test]
fn each_fix_removes_its_error_and_writes_no_other() {
    let repository = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (mut failures, mut total) = (Vec::new(), 0);
    for path in ["testdata", "docs"].iter().flat_map(|name| documents(&repository.join(name))) {
        for example in document::parse(&fs::read_to_string(&path).unwrap()) {
            let Some(blocks) = example.steps.first() else { continue };
            if blocks.iter().any(|it| it.path == Config::FILE_NAME || it.text.contains("lombok.")) {
                continue;
            }
            let files =
                blocks.iter().map(|it| (Utf8Path::new(ROOT).join(&it.path), it.text.clone()));
            let (faults, count) = faults(&files.collect());
            failures.extend(
                faults.into_iter().map(|it| format!("{}: {it}", path.file_name().unwrap())),
            );
            total += count;
        }
    }
    assert!(total > 500, "only {total} fixes were tried");
    assert!(failures.is_empty(), "\n{}\n{} of {total}", failures.join("\n"), failures.len());
}
