//! Editor requests, at names picked at random from a project's files.

use anyhow::{Context, Result};
use slc_ide::{Cancelled, Snapshot, TextSize, Utf8Path};

use super::samples::Samples;

const SAMPLES: usize = 200;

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

pub(super) fn run(snapshot: &Snapshot) -> Result<()> {
    let (files, mut random) = (snapshot.files()?, fastrand::Rng::with_seed(0));
    let mut places = Vec::new();
    for _ in 0..SAMPLES {
        let path = random.choice(&files).context("the folder has no source files")?;
        let name = random.choice(snapshot.semantic_tokens(path, None)?);
        places.push((path, name.map(|name| name.range.start()).unwrap_or_default()));
    }
    super::table(
        &format!("Requests at {} files", files.len()),
        &["Request", "p50 ms", "p99 ms", "Most results"],
    );
    for (title, request) in REQUESTS {
        let (mut samples, mut most) = (Samples::default(), 0);
        for (path, offset) in &places {
            most = most.max(samples.time(|| request(snapshot, path, *offset))?);
            if samples.suffice(SAMPLES) {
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
