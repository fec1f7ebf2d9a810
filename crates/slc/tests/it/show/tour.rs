//! Keeps the output in `docs/tour.md` current. `UPDATE_DOCS=1` rewrites it.

use std::fs;

use crate::check::Folder;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tour.md");
const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tour-scopes.svg");
const FILE: &str = "Tally.sl";

/// A folder that holds the page's programs.
fn folder(page: &str) -> Folder {
    let programs = page.split("```").filter_map(|block| block.strip_prefix("sl\n"));
    Folder::with(&[FILE, "Pair.sl"].into_iter().zip(programs).collect::<Vec<_>>())
}

/// A `console` block's command, which may end in `| head -N`, and what it prints.
fn rerun(folder: &Folder, block: &str) -> String {
    let line = block.lines().nth(1).unwrap();
    let command = line.strip_prefix("$ slc ").unwrap();
    let (command, limit) = match command.split_once(" | head -") {
        Some((command, limit)) => (command, limit.parse().unwrap()),
        None => (command, usize::MAX),
    };
    let outcome = folder.run(&command.split(' ').collect::<Vec<_>>());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{line}");
    let output: String = outcome.stdout.split_inclusive('\n').take(limit).collect();
    format!("console\n{line}\n{output}")
}

#[test]
fn the_tour_shows_what_slc_prints() {
    let page = fs::read_to_string(PAGE).unwrap();
    let folder = folder(&page);
    let parts = page.split("```").map(|part| match part.starts_with("console\n") {
        true => rerun(&folder, part),
        false => part.to_owned(),
    });
    let current = parts.collect::<Vec<_>>().join("```");
    assert!(current.contains("***** Running Ref *****"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &current).unwrap();
    } else {
        assert!(current == page, "docs/tour.md is stale: run this test with UPDATE_DOCS=1");
    }
}

#[test]
fn the_picture_has_every_label() {
    let folder = folder(&fs::read_to_string(PAGE).unwrap());
    let dot = folder.run(&["show", "scopes", FILE, "--format", "dot"]).stdout;
    let cells = dot.split("</td>").map(|cell| cell.trim_end_matches("</b>"));
    let labels: Vec<_> = cells.filter_map(|cell| cell.rsplit('>').next()).collect();
    let picture = fs::read_to_string(PICTURE).unwrap();
    assert!(labels.len() > 5);
    // The text after the last cell is the edges.
    for label in &labels[..labels.len() - 1] {
        assert!(picture.contains(label), "draw docs/tour-scopes.svg again: it lacks `{label}`");
    }
}
