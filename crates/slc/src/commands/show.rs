//! `slc show`. Each view is an answer of the snapshot, and has a module here that prints it.

mod frames;
mod layout;
mod links;
mod pictures;
mod scopes;
mod syntax;
mod tree;
mod vars;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;

use crate::program::{Loading, SingleFile};
use crate::{Status, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What to show
    view: View,
    /// The file to show it for
    file: PathBuf,
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    loading: Loading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// What each identifier names
    Links,
    /// Each variable's family, size, slot and attributes
    Vars,
    /// Each class's fields, and each method's slots and field accesses
    Frames,
    /// The typed tree
    Tree,
    /// The scopes and their symbols
    Scopes,
    /// The lossless syntax tree
    Syntax,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object
    Json,
    /// A Graphviz picture, of scopes only
    Dot,
    /// A Mermaid picture, of scopes only
    Mermaid,
}

type Out = BufWriter<StdoutLock<'static>>;

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { view, format, .. } = *arguments;
    ensure!(
        view == View::Scopes || matches!(format, Format::Text | Format::Json),
        "only the scopes view can be drawn; use --format text or --format json"
    );
    let file = SingleFile::open(&arguments.file, &arguments.loading)?;
    let (snapshot, path) = (file.snapshot(), &file.path);
    let mut own_errors = Vec::new();
    match view {
        View::Links => {
            let mut links = snapshot.links(path)?;
            let targets = links.links.iter_mut().filter_map(|link| link.target.as_mut());
            targets.for_each(|target| target.file = file.paths.show(&target.file));
            print_view(&links, format, links::write)
        }
        View::Vars => print_view(&snapshot.vars(path)?, format, vars::write),
        View::Frames => {
            let mut frames = snapshot.frames(path)?;
            own_errors.append(&mut frames.errors);
            print_view(&frames, format, frames::write)
        }
        View::Tree => print_view(&snapshot.tree(path)?, format, tree::write),
        View::Scopes => {
            let write = match format {
                Format::Dot => pictures::write_dot,
                Format::Mermaid => pictures::write_mermaid,
                Format::Text | Format::Json => scopes::write,
            };
            print_view(&snapshot.scopes(path)?, format, write)
        }
        View::Syntax => print_view(&snapshot.syntax(path)?, format, syntax::write),
    }?;
    Ok(file.report(|_| true, own_errors))
}

/// Prints a view as JSON if that is the format, and else with `write`.
fn print_view<T: Serialize>(
    view: &T,
    format: Format,
    write: fn(&mut Out, &T) -> io::Result<()>,
) -> io::Result<()> {
    print(|out| match format {
        Format::Json => output::json::write_line(out, view),
        _ => write(out, view),
    })
}

/// Writes to stdout. A reader that stops early does not alter the exit status.
pub(super) fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> io::Result<()> {
    let out = &mut BufWriter::new(io::stdout().lock());
    match write(out).and_then(|()| out.flush()) {
        Err(error) if output::is_closed_pipe(&error) => Ok(()),
        result => result,
    }
}
