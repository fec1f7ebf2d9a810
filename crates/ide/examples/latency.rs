//! Times each editor feature at names picked at random from a folder's files.
//!
//! ```sh
//! cargo run --release -p slc-ide --example latency -- FOLDER
//! ```

use std::error::Error;
use std::time::Instant;

use slc_ide::{Cancelled, Change, Options, Snapshot, TextSize, Utf8Path, Workspace};

const SAMPLES: usize = 100;

/// Asks one question, and counts the results.
type Request = fn(&Snapshot, &Utf8Path, TextSize) -> Result<usize, Cancelled>;

const REQUESTS: &[(&str, Request)] = &[
    ("hover", |it, path, at| Ok(it.hover(path, at)?.iter().count())),
    ("definition", |it, path, at| Ok(it.definition(path, at)?.len())),
    ("highlights", |it, path, at| Ok(it.highlights(path, at)?.len())),
    ("references", |it, path, at| Ok(it.references(path, at)?.len())),
    ("implementations", |it, path, at| Ok(it.implementations(path, at)?.len())),
    ("incoming calls", |it, path, at| Ok(it.incoming_calls(path, at)?.len())),
    ("rename", |it, path, at| Ok(it.rename(path, at, "renamed")?.map_or(0, |it| it.edits.len()))),
    ("workspace symbols", |it, path, _| {
        let query: String = path.file_stem().unwrap_or_default().chars().take(5).collect();
        Ok(it.workspace_symbols(&query, 128)?.len())
    }),
    ("document symbols", |it, path, _| Ok(it.document_symbols(path)?.len())),
    ("semantic tokens", |it, path, _| Ok(it.semantic_tokens(path, None)?.len())),
    ("inlay hints", |it, path, _| Ok(it.inlay_hints(path, None)?.len())),
    ("folds", |it, path, _| Ok(it.folds(path)?.len())),
    ("selection ranges", |it, path, at| Ok(it.selection_ranges(path, &[at])?.len())),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("usage: latency FOLDER")?;
    let mut workspace = Workspace::new(Options::default());
    workspace.apply([Change::AddFolder(Utf8Path::new(&folder).canonicalize_utf8()?)]);
    workspace.check();
    workspace.prepare_for_edits();
    slc_ide::with_large_stack(|| measure(&workspace.snapshot()))
}

fn measure(snapshot: &Snapshot) -> Result<(), Box<dyn Error>> {
    let (files, mut random) = (snapshot.files()?, fastrand::Rng::with_seed(0));
    let mut places = Vec::new();
    for _ in 0..SAMPLES {
        let path = random.choice(&files).ok_or("the folder has no source files")?;
        let name = random.choice(snapshot.semantic_tokens(path, None)?);
        places.push((path, name.map(|name| name.range.start()).unwrap_or_default()));
    }
    println!("{:18} {:>10} {:>10} {:>10}  its results", "ms", "median", "90%", "slowest");
    for (title, request) in REQUESTS {
        let mut runs = Vec::new();
        for (path, offset) in &places {
            let start = Instant::now();
            let results = request(snapshot, path, *offset)?;
            runs.push((start.elapsed(), results));
        }
        runs.sort_unstable();
        let at = |percent: usize| runs[(SAMPLES - 1) * percent / 100].0.as_secs_f64() * 1e3;
        let results = runs[SAMPLES - 1].1;
        println!("{title:18} {:10.3} {:10.3} {:10.3}  {results}", at(50), at(90), at(100));
    }
    Ok(())
}
