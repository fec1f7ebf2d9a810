//! Editor requests, at names picked at random from a project's files, through the embedding API.

use anyhow::{Context, Result};
use slc_ide::{Cancelled, Options, Snapshot, TextSize, Utf8Path};

use super::report::table;
use super::samples::Samples;
use super::{Setup, existing, growth};

/// Asks one question, and counts the results.
type Request = fn(&Snapshot, &Utf8Path, TextSize) -> Result<usize, Cancelled>;

const REQUESTS: &[(&str, Request)] = &[
    ("hover", |it, path, at| Ok(it.hover(path, at)?.iter().count())),
    ("definition", |it, path, at| Ok(it.definition(path, at)?.len())),
    ("completion", |it, path, at| Ok(it.completions(path, at + TextSize::new(1))?.items.len())),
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

pub(super) fn run(setup: &Setup) -> Result<()> {
    let folder = match &setup.options.folder {
        Some(folder) => existing(folder)?,
        None => setup.inputs.program("java.base")?.sources,
    };
    let workspace = growth::open(&folder, Options::default());
    let snapshot = &workspace.snapshot();
    let (files, mut random, count) = (snapshot.files()?, setup.random(), setup.count_or(200));
    let mut places = Vec::new();
    for _ in 0..count {
        let path = random.choice(&files).context("the folder has no source files")?;
        let name = random.choice(snapshot.semantic_tokens(path, None)?);
        places.push((path, name.map(|name| name.range.start()).unwrap_or_default()));
    }
    table(
        &format!("Requests at {} files", files.len()),
        &["Request", "p50 ms", "p99 ms", "Most results"],
    );
    for (title, request) in REQUESTS {
        let (mut samples, mut most) = (Samples::default(), 0);
        for (path, offset) in &places {
            most = most.max(samples.time(|| request(snapshot, path, *offset))?);
            if samples.suffice(count) {
                break;
            }
        }
        println!(
            "| {title} | {:.3} | {:.3} | {most} |",
            samples.percentile(50),
            samples.percentile(99)
        );
    }
    Ok(())
}
