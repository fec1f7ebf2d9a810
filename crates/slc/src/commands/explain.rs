//! `slc explain`.

use std::io::{self, BufWriter, Write};

use anyhow::bail;
use slc_ide::Code;

use crate::Status;
use crate::output::severity_name;

/// The least Jaro-Winkler similarity at which a code is offered for a misspelt one.
const MIN_SIMILARITY: f64 = 0.8;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The name in a diagnostic's brackets, such as `missing-return`
    code: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let out = &mut BufWriter::new(io::stdout().lock());
    match &arguments.code {
        Some(name) => explain(out, find(name)?)?,
        None => list(out)?,
    }
    out.flush()?;
    Ok(Status::Clean)
}

fn find(name: &str) -> anyhow::Result<Code> {
    if let Some(code) = Code::from_name(name) {
        return Ok(code);
    }
    let typed = name.to_lowercase();
    let names = Code::ALL.iter().map(|code| code.name());
    let closest = names
        .map(|known| (strsim::jaro_winkler(&typed, known), known))
        .filter(|&(similarity, _)| similarity >= MIN_SIMILARITY)
        .max_by(|left, right| left.0.total_cmp(&right.0));
    match closest {
        Some((_, known)) => bail!("there is no code `{name}`; did you mean `{known}`?"),
        None => bail!("there is no code `{name}`; `slc explain` lists them all"),
    }
}

fn list(out: &mut impl Write) -> io::Result<()> {
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or_default();
    Code::ALL.iter().try_for_each(|code| {
        let severity = severity_name(code.severity());
        writeln!(out, "{:width$}  {severity:7}  {}", code.name(), code.summary())
    })
}

/// Prints an explanation with its examples indented, each under its file's name if that matters.
fn explain(out: &mut impl Write, code: Code) -> io::Result<()> {
    writeln!(out, "{}[{}]: {}\n", severity_name(code.severity()), code.name(), code.summary())?;
    let mut is_in_example = false;
    for line in code.explanation().lines() {
        if let Some(words) = line.strip_prefix("```") {
            is_in_example = !is_in_example;
            if let Some(path) = words.split(' ').find_map(|word| word.strip_prefix("path=")) {
                writeln!(out, "    // {path}")?;
            }
        } else {
            writeln!(out, "{}{line}", if is_in_example { "    " } else { "" })?;
        }
    }
    Ok(())
}
