//! From an edit in real code to the diagnostics of the whole workspace, over LSP.

mod plan;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use camino::Utf8Path;
use serde_json::Value;
use slc_ide::TextRange;

use self::plan::{Edit, Planner};
use super::client::{Client, pause};
use super::report::{NOTHING, Row, Target, table};
use super::samples::Samples;
use super::{Setup, existing, inputs};

/// The edits of one kind.
type Group<'a> = (&'static str, &'a [Edit]);

/// The times of one kind of edit, and of the requests that did nothing between them.
#[derive(Default)]
struct Times {
    edit: Samples,
    undo: Samples,
    open: Samples,
    nothing: Samples,
}

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let module = setup.options.module.as_deref();
    let (folder, module) = match &setup.options.folder {
        Some(folder) => (existing(folder)?, module),
        None => (setup.inputs.program("jdk")?.sources, module.or(Some("java.base"))),
    };
    let module = module.map(|name| existing(&folder.join(name))).transpose()?;

    let (random, count) = (&mut setup.random(), setup.count_or(100));
    let anywhere = Planner { random, files: &inputs::files(&folder, "java")?, count }.bodies()?;
    let files = &inputs::files(module.as_ref().unwrap_or(&folder), "java")?;
    let mut planner = Planner { random, files, count: count.div_ceil(4) };
    // A search leaves answers in a server, so this one is not timed.
    let signatures = planner.signatures(&mut start(setup, &folder)?)?;
    let (methods, constants) = (planner.new_methods()?, planner.enum_constants()?);
    let groups: [Group; 4] = [
        ("A body", &anywhere),
        ("A new method", &methods),
        ("A changed signature", &signatures),
        ("A new enum constant", &constants),
    ];

    let whole = session(setup, &folder, &groups)?;
    for (percent, most) in [(50, 5.0), (95, 25.0)] {
        let Times { edit, nothing, .. } = &whole[0];
        let (title, peer) = (format!("A body edit, p{percent}"), (NOTHING, nothing.percentile(50)));
        rows.push(Row::time(title, edit.percentile(percent), peer, Target::Within(most)));
    }
    if let Some(module) = module {
        let alone = session(setup, &module, &groups[1..])?;
        for (((title, _), whole), alone) in groups.iter().zip(&whole).skip(1).zip(&alone) {
            let peer = ("only its module open", alone.edit.percentile(50));
            let ours = whole.edit.percentile(50);
            rows.push(Row::time(format!("{title}, p50"), ours, peer, Target::Within(1.5)));
        }
    }
    Ok(())
}

fn start(setup: &Setup, folder: &Utf8Path) -> Result<Client> {
    Client::start(&mut setup.slc("lsp"), folder, Value::Null)
}

/// Makes every edit in one new server that has `folder` open.
fn session(setup: &Setup, folder: &Utf8Path, groups: &[Group]) -> Result<Vec<Times>> {
    let began = Instant::now();
    let mut client = start(setup, folder)?;
    client.no_errors()?;
    let ready = began.elapsed();
    client.server.wait_until_idle()?;

    let title = format!("Edits with {} open, in ms", folder.file_name().unwrap_or_default());
    let columns = ["Edit", "Count", "p50", "p95", "Slowest", "Undo p50", "Open p50", "Nothing p50"];
    table(&title, &[&columns[..], &["Most files with errors", "Slowest at"]].concat());
    let mut all = Vec::new();
    for (title, edits) in groups {
        let (mut times, mut most_files, mut slowest) = (Times::default(), 0, None);
        for edit in *edits {
            let (time, files) = make(&mut client, edit, &mut times)?;
            let file = edit.insertion.source.path().strip_prefix(folder)?;
            slowest = slowest.max(Some((time, format!("{file}:{}", edit.insertion.line()))));
            most_files = most_files.max(files);
        }
        print!("| {title} | {} | {} |", edits.len(), times.edit.cells());
        for samples in [&times.undo, &times.open, &times.nothing] {
            print!(" {:.3} |", samples.percentile(50));
        }
        println!(" {most_files} | {} |", slowest.unwrap_or_default().1);
        all.push(times);
    }
    let (peak, reported) = (client.server.peak_mib()?, client.files_reported());
    println!(
        "\nReady in {ready:.2?}. Peak {peak:.0} MiB. {reported} files have warnings or hints."
    );
    Ok(all)
}

/// Opens a file, edits it, undoes that and closes it. Gives the edit's time, and how many files it
/// left errors in.
fn make(client: &mut Client, edit: &Edit, times: &mut Times) -> Result<(Duration, usize)> {
    let insertion = &edit.insertion;
    pause();
    times.nothing.add(client.ask_nothing()?);

    client.open(&insertion.source)?;
    times.open.add(client.no_errors()?);

    client.replace(&insertion.source, TextRange::empty(insertion.offset), &insertion.text)?;
    pause();
    let (errors, time) = client.errors()?;
    edit.verify(&errors)?;
    times.edit.add(time);

    client.replace(&insertion.edited(), insertion.range(), "")?;
    pause();
    times.undo.add(client.no_errors()?);

    client.close(&insertion.source)?;
    client.no_errors()?;
    Ok((time, BTreeSet::from_iter(errors.iter().map(|(path, _)| path)).len()))
}
