//! The server's memory while names that it has never seen are typed.

use anyhow::Result;
use serde_json::Value;
use slc_ide::TextRange;
use slc_ide::views::SyntaxNode;

use super::client::Client;
use super::report::{Row, Target, table};
use super::samples::Samples;
use super::sites::{self, Insertion};
use super::{Setup, inputs};

/// How many files take turns to be typed in.
const FILES: usize = 5;

pub(super) fn run(setup: &Setup, rows: &mut Vec<Row>) -> Result<()> {
    let (program, count) = (setup.program_or("gson")?, setup.count_or(100_000).max(10));
    let files = inputs::files(&program.sources, "java")?;
    let select = |it: &SyntaxNode| Some((sites::body_start(it)?, it.text_range().end()));
    let methods =
        sites::pick(&mut setup.random(), (&files, "("), FILES, select, |source, site| {
            Ok(Some((source.clone(), site)))
        })?;
    let mut slc = setup.slc("lsp");
    let mut client =
        Client::start(slc.args(program.class_path_option()), &program.sources, Value::Null)?;
    methods.iter().try_for_each(|(source, _)| client.open(source))?;
    client.no_errors()?;

    table(&format!("Keystrokes in {}", program.name), &["Keystrokes", "MiB", "p50 ms"]);
    let (mut typed, mut memory, mut times) = (0, Vec::new(), Samples::default());
    'typing: for (n, (source, (in_body, after_body))) in methods.iter().cycle().enumerate() {
        // A name starts with its number, so nearly every prefix of it is new too.
        let (offset, line) = match n / FILES % 2 {
            0 => (*in_body, format!(" int v{n}total = f{n}compute(new T{n}Helper());")),
            _ => (*after_body, format!(" void m{n}update(T{n}Listener p{n}listener) {{}}")),
        };
        let mut so_far = Insertion::new(source, offset, "");
        for key in line.chars() {
            let end = TextRange::empty(so_far.range().end());
            client.replace(&so_far.edited(), end, &key.to_string())?;
            so_far.text.push(key);
            times.add(client.errors()?.1);
            typed += 1;
            if typed % (count / 10) == 0 {
                let mib = client.server.resident_mib()?;
                println!(
                    "| {typed} | {mib:.1} | {:.3} |",
                    std::mem::take(&mut times).percentile(50)
                );
                memory.push(mib);
            }
            if memory.len() == 10 {
                break 'typing;
            }
        }
        client.replace(&so_far.edited(), so_far.range(), "")?;
        client.no_errors()?;
    }
    let (title, peer) = (format!("Memory after {typed} keystrokes"), ("half as many", memory[4]));
    rows.push(Row::memory(title, memory[9], peer, Target::Within(1.05)));
    Ok(())
}
