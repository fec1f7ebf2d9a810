//! Projects written as one string. `//- path` starts a file, `$0` is the cursor, and `[|…|]` marks
//! a range that a test expects.

use slc_ide::{
    Change, Location, MemoryLoader, Options, Rename, Snapshot, TextRange, TextSize, Utf8PathBuf,
    Workspace,
};

use crate::project::ROOT;

pub(super) struct Fixture {
    pub(super) workspace: Workspace,
    pub(super) snapshot: Snapshot,
    /// The file with the cursor, or else the first.
    pub(super) path: Utf8PathBuf,
    pub(super) offset: TextSize,
    /// The marked ranges, by path and offset.
    pub(super) marked: Vec<Location>,
}

pub(super) fn path(name: &str) -> Utf8PathBuf {
    Utf8PathBuf::from(ROOT).join(name)
}

/// A checked workspace of these files.
pub(super) fn workspace_of(files: &[(Utf8PathBuf, String)]) -> Workspace {
    let loader = MemoryLoader::default();
    files.iter().for_each(|(path, text)| loader.write(path, text.as_str()));
    let mut workspace = Workspace::with_loader(Options::default(), loader);
    workspace.apply([Change::AddFolder(ROOT.into())]);
    workspace.check();
    workspace
}

/// The changes that carry out a rename.
pub(super) fn changes_for(rename: &Rename) -> Vec<Change> {
    let by_file =
        rename.edits.chunk_by(|left, right| left.location.path() == right.location.path());
    let texts = by_file.map(|edits| {
        let mut text = edits[0].location.source.text().to_owned();
        for edit in edits.iter().rev() {
            text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
        }
        Change::set_text(edits[0].location.path(), text)
    });
    let moved = rename.moves().cloned();
    texts.chain(moved.map(|file| Change::Rename { from: file.from, to: file.to })).collect()
}

impl Fixture {
    pub(super) fn new(source: &str) -> Self {
        let source = if source.contains("//- ") { source } else { &format!("//- A.sl\n{source}") };
        let (mut files, mut ranges, mut cursor) = (Vec::new(), Vec::new(), None);
        for part in source.split("//- ").skip(1) {
            let (name, mut rest) = part.split_once('\n').unwrap();
            let (mut text, mut start) = (String::new(), TextSize::default());
            let markers = ["$0", "[|", "|]"];
            while let Some(at) = markers.iter().filter_map(|marker| rest.find(marker)).min() {
                text += &rest[..at];
                match &rest[at..at + 2] {
                    "$0" => cursor = Some((path(name), TextSize::of(&text))),
                    "[|" => start = TextSize::of(&text),
                    _ => ranges.push((path(name), TextRange::new(start, TextSize::of(&text)))),
                }
                rest = &rest[at + 2..];
            }
            files.push((path(name), text + rest));
        }
        let workspace = workspace_of(&files);
        let snapshot = workspace.snapshot();
        let (path, offset) = cursor.unwrap_or((files[0].0.clone(), 0.into()));
        ranges.sort_by(|left, right| left.0.as_str().cmp(right.0.as_str()));
        let locate = |(path, range): (Utf8PathBuf, _)| {
            snapshot.source(&path).unwrap().unwrap().location(range)
        };
        let marked = ranges.into_iter().map(locate).collect();
        Self { workspace, snapshot, path, offset, marked }
    }

    pub(super) fn text(&self, range: TextRange) -> String {
        self.snapshot.source(&self.path).unwrap().unwrap().text()[range].to_owned()
    }
}

/// Asserts that `ask` gives the marked ranges of each project.
#[track_caller]
pub(super) fn assert_marked(sources: &[&str], ask: impl Fn(&Fixture) -> Vec<Location>) {
    for source in sources {
        let fixture = Fixture::new(source);
        assert_eq!(ask(&fixture), fixture.marked, "in\n{source}");
    }
}
