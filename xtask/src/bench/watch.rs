//! From a saved body edit to the class file on disk: `slc build --watch` beside a warmed-up javac.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::views::SyntaxNode;
use slc_ide::{Source, TextSize};

use super::process::Service;
use super::report::{Row, Target, table};
use super::samples::Samples;
use super::sites::{self, Insertion};
use super::{Setup, inputs};
use crate::java::JavaProgram;

/// How often javac compiles every edit. Its best round counts.
const JAVAC_ROUNDS: usize = 10;
const PATIENCE: Duration = Duration::from_secs(60);

/// The start of a method's body in a top-level class.
struct Site {
    source: Source,
    offset: TextSize,
    /// The path of its class file, within an output folder.
    class_file: Utf8PathBuf,
}

impl Site {
    /// Saves the file with a statement that puts `marker` in its class file. Gives when that began.
    fn save(&self, marker: &str) -> Result<Instant> {
        let statement = format!(" \"{marker}\".length();");
        let edited = Insertion::new(&self.source, self.offset, statement).edited();
        let start = Instant::now();
        std::fs::write(edited.path(), edited.text())?;
        Ok(start)
    }

    /// Waits until the class file in `out` holds `marker`, and gives when it was first read so.
    fn wait_for(&self, marker: &str, out: &Utf8Path) -> Result<Instant> {
        let (path, start, mut before) = (out.join(&self.class_file), Instant::now(), Vec::new());
        loop {
            let (bytes, now) = (std::fs::read(&path).unwrap_or_default(), Instant::now());
            if bytes != before && String::from_utf8_lossy(&bytes).contains(marker) {
                return Ok(now);
            }
            ensure!(now - start < PATIENCE, "{path} did not get the edit");
            before = bytes;
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let program = setup.program_or("guava")?;
    let jars = program.class_path.as_deref().context("`watch` needs a library, not the JDK")?;
    let [sources, out] = ["src", "out"].map(|name| setup.scratch.join(name));
    inputs::copy(&program.sources, &sources)?;
    let sites = pick_sites(setup, &sources)?;
    let columns = ["Tool", "p50 ms", "p95 ms", "Slowest ms"];
    table(&format!("From a body edit in {} to its class file", program.name), &columns);

    let mut slc = setup.slc("build");
    slc.arg(&sources).args(["--watch", "-cp", jars, "-d", out.as_str()]);
    let watcher = Service::start(slc.stdout(Stdio::null()).stderr(Stdio::null()))?;
    sites[0].wait_for("Code", &out).context("the first build failed")?;
    let mut ours = Samples::default();
    for (n, site) in sites.iter().enumerate() {
        watcher.wait_until_idle()?;
        let marker = format!("slc edit {n}.");
        let start = site.save(&marker)?;
        ours.add(site.wait_for(&marker, &out)? - start);
    }
    drop(watcher);
    println!("| `slc build --watch` | {} |", ours.cells());

    if !setup.options.no_peers {
        let theirs = warm_javac(&sites, &format!("{out}:{jars}"), &setup.scratch.join("javac"))?;
        println!("| javac | {} |", theirs.cells());
        let (title, peer) =
            ("From a save to its class file", ("warm javac", theirs.percentile(50)));
        rows.push(Row::time(title, ours.percentile(50), peer, Target::Better(Some(10.0))));
    }
    Ok(())
}

fn pick_sites(setup: &Setup, sources: &Utf8Path) -> Result<Vec<Site>> {
    let select = |node: &SyntaxNode| {
        let offset = sites::body_start(node)?;
        let top_level = sites::class_of(node).filter(|class| class.ancestors().count() == 2)?;
        Some((offset, sites::name(&top_level)?))
    };
    let (files, count) = (inputs::files(sources, "java")?, setup.count_or(30));
    sites::pick(&mut setup.random(), (&files, "class "), count, select, |source, (offset, name)| {
        let class_file =
            source.path().strip_prefix(sources)?.with_file_name(format!("{name}.class"));
        Ok(Some(Site { source: source.clone(), offset, class_file }))
    })
}

/// Has one JVM compile each edited file alone, against the class files of the others.
fn warm_javac(sites: &[Site], class_path: &str, out: &Utf8Path) -> Result<Samples> {
    inputs::empty(out)?;
    let program = JavaProgram::compile("bench", &[], Vec::new())?;
    let mut java = program.command(&["-XX:+UseParallelGC"]);
    java.args(["-cp", class_path, "-d", out.as_str(), "-proc:none", "-nowarn", "-implicit:none"]);
    let mut javac = Service::start(java.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
    let mut input = javac.0.stdin.take().context("no stdin")?;
    let mut answers = BufReader::new(javac.0.stdout.take().context("no stdout")?).lines();
    let mut rounds = Vec::new();
    for round in 0..JAVAC_ROUNDS {
        let mut times = Samples::default();
        for (n, site) in sites.iter().enumerate() {
            let marker = format!("javac edit {round} {n}.");
            let start = site.save(&marker)?;
            writeln!(input, "{}", site.source.path())?;
            let answer = answers.next().context("javac has ended")??;
            times.add(start.elapsed());
            ensure!(answer == "compiled", "javac failed on {}: {answer}", site.source.path());
            site.wait_for(&marker, out)?;
        }
        rounds.push(times);
    }
    rounds
        .into_iter()
        .min_by(|a, b| a.percentile(50).total_cmp(&b.percentile(50)))
        .context("no round")
}
