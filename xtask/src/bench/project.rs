//! The server on a synced Maven project: its start beside Eclipse JDT LS, and then requests.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use serde_json::Value;
use slc_ide::TextSize;
use slc_ide::views::{NodeKind, SyntaxNode};

use super::client::{self, Client, Errors, pause};
use super::process::{Runs, succeed};
use super::report::{NOTHING, Row, Target, table};
use super::samples::Samples;
use super::{Setup, existing, inputs, jdtls, sites};

const STARTS: usize = 5;
const PLANTED: &str = "src/test/java/Planted.java";

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let original = match &setup.options.project {
        Some(folder) => existing(folder)?,
        None => setup.inputs.petclinic()?,
    };
    let folder = &setup.scratch.join(original.file_name().context("the project has no name")?);
    inputs::copy(&original, folder)?;
    // A server that has checked the project reports this error, and no other.
    let planted = folder.join(PLANTED);
    std::fs::write(&planted, "class Planted { int number = \"text\"; }\n")
        .with_context(|| format!("{original} has no src/test/java"))?;
    let expected = Errors::from([(planted, 1)]);
    succeed(inputs::on_usual_jdk(&mut setup.slc("sync")).arg("--no-wrapper").arg(folder))?;

    let mut ours = Runs::default();
    while !ours.times.suffice(STARTS) {
        let began = Instant::now();
        let client = start(setup, folder, &expected)?;
        ours.times.add(began.elapsed());
        client.server.wait_until_idle()?;
        ours.peak_mib = ours.peak_mib.max(client.server.peak_mib()?);
    }
    table("From server start to all diagnostics", &["Server", "ms", "Peak MiB"]);
    let print =
        |title, runs: &Runs| println!("| {title} | {:.0} | {:.0} |", runs.median(), runs.peak_mib);
    print("slc", &ours);
    if !setup.options.no_peers {
        fetch_plugins(setup, &original)?;
        // JDT LS writes into the project, so slc's requests get a copy that it has not seen.
        let copy = &setup.scratch.join("jdtls").join(folder.strip_prefix(setup.scratch)?);
        inputs::copy(folder, copy)?;
        let expected = Errors::from([(copy.join(PLANTED), 1)]);
        print("JDT LS, first start", &jdtls::start(setup, copy, &expected)?);
        let theirs = jdtls::start(setup, copy, &expected)?;
        print("JDT LS, second start", &theirs);
        let (title, peer) = ("Start on a Maven project", ("JDT LS", theirs.median()));
        rows.push(Row::time(title, ours.median(), peer, Target::Better(Some(20.0))));
        let (title, peer) = ("Memory on that project", ("JDT LS", theirs.peak_mib));
        rows.push(Row::memory(title, ours.peak_mib, peer, Target::Within(0.2)));
    }
    requests(setup, folder, &expected, rows)
}

/// Builds a copy of the project once, as JDT LS runs Maven's plugins and may not download them.
fn fetch_plugins(setup: &Setup, project: &Utf8Path) -> Result<()> {
    let copy = setup.scratch.join("built");
    inputs::copy(project, &copy)?;
    let mut maven = Command::new("mvn");
    succeed(inputs::on_usual_jdk(&mut maven).args(["-B", "-q", "test-compile"]).current_dir(copy))
        .map(drop)
}

fn start(setup: &Setup, folder: &Utf8Path, expected: &Errors) -> Result<Client> {
    let mut client = Client::start(&mut setup.slc("lsp"), folder, Value::Null)?;
    let (errors, _) = client.errors()?;
    ensure!(errors == *expected, "slc gave the wrong errors: {errors:?}");
    Ok(client)
}

/// The offset after the first letter of a name that an expression or a type uses.
fn used_name(node: &SyntaxNode) -> Option<TextSize> {
    use NodeKind::*;
    let is_use = [NameExpr, FieldExpr, MethodCall, Type].iter().any(|&kind| sites::is(node, kind));
    let name = sites::name(node).filter(|_| is_use)?;
    Some(name.text_range().start() + TextSize::of(name.text().chars().next()?))
}

/// Times each request in a server of its own, so that none gains from another's answers.
fn requests(
    setup: &Setup,
    folder: &Utf8Path,
    expected: &Errors,
    rows: &mut Vec<Row>,
) -> Result<()> {
    let (files, count) = (inputs::files(&folder.join("src"), "java")?, setup.count_or(100));
    let places =
        sites::pick(&mut setup.random(), (&files, "("), count, used_name, |source, at| {
            Ok(Some((source.clone(), at)))
        })?;
    let columns = ["Request", "p50", "p95", "Slowest", "Nothing p50", "Empty answers"];
    table("Requests on that project, in ms", &columns);
    for (title, method) in
        [("Hover", "hover"), ("Definition", "definition"), ("Completion", "completion")]
    {
        let mut client = start(setup, folder, expected)?;
        client.server.wait_until_idle()?;
        let (mut times, mut nothing, mut empty) = (Samples::default(), Samples::default(), 0);
        for (source, offset) in &places {
            client.open(source)?;
            client.errors()?;
            pause();
            nothing.add(client.ask_nothing()?);
            pause();
            let params = client::place(source, *offset);
            let (answer, time) = client.request(&format!("textDocument/{method}"), params)?;
            times.add(time);
            let found = answer.get("items").unwrap_or(&answer);
            empty += usize::from(found.is_null() || found.as_array().is_some_and(Vec::is_empty));
            client.close(source)?;
        }
        // A few names, such as a package's, have no answer.
        ensure!(empty * 10 <= places.len(), "{empty} answers to {method} were empty");
        let peer = (NOTHING, nothing.percentile(50));
        println!("| {title} | {} | {:.3} | {empty} |", times.cells(), peer.1);
        rows.push(Row::time(
            format!("{title}, p95"),
            times.percentile(95),
            peer,
            Target::Within(25.0),
        ));
    }
    Ok(())
}
