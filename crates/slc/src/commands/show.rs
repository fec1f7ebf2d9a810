//! `slc show`. Each view is an answer of the snapshot, and has a module here that prints it.

mod bytecode;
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

use anyhow::{Context, ensure};
use serde::Serialize;
use slc_ide::views::{Bytecode, Frames, Links, Scopes, Selection, Syntax, Tree, Vars};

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
    /// Show only the methods or the field of this name, such as `open` or `Shop.open`
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    #[command(flatten)]
    loading: Loading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// What each identifier names
    Links,
    /// Each variable's family, size, slot and attributes
    Vars,
    /// Each class's fields, and each method's slots, instruction count and field accesses
    Frames,
    /// Each method's instructions, beside the source lines that made them
    Bytecode,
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
    let selection = arguments.member.as_ref().map(|name| {
        let shown = file.paths.show(path);
        snapshot
            .select(path, name)?
            .with_context(|| format!("{shown} has no method or field named `{name}`"))
    });
    let selection = &selection.transpose()?;
    // The back end finds errors that a check does not.
    let mut back_end_errors = Vec::new();
    match view {
        View::Links => {
            let mut links = narrow(snapshot.links(path)?, selection, Links::retain);
            let targets = links.links.iter_mut().filter_map(|link| link.target.as_mut());
            targets.for_each(|target| target.file = file.paths.show(&target.file));
            print_view(&links, format, links::write)
        }
        View::Vars => {
            print_view(&narrow(snapshot.vars(path)?, selection, Vars::retain), format, vars::write)
        }
        View::Frames => {
            let mut frames = narrow(snapshot.frames(path)?, selection, Frames::retain);
            back_end_errors.append(&mut frames.errors);
            print_view(&frames, format, frames::write)
        }
        View::Bytecode => {
            let mut code = narrow(snapshot.bytecode(path)?, selection, Bytecode::retain);
            back_end_errors.append(&mut code.errors);
            print_view(&code, format, bytecode::write)
        }
        View::Tree => {
            print_view(&narrow(snapshot.tree(path)?, selection, Tree::retain), format, tree::write)
        }
        View::Scopes => {
            let write = match format {
                Format::Dot => pictures::write_dot,
                Format::Mermaid => pictures::write_mermaid,
                Format::Text | Format::Json => scopes::write,
            };
            print_view(&narrow(snapshot.scopes(path)?, selection, Scopes::retain), format, write)
        }
        View::Syntax => print_view(
            &narrow(snapshot.syntax(path)?, selection, Syntax::retain),
            format,
            syntax::write,
        ),
    }?;
    Ok(file.report(|_| true, back_end_errors))
}

/// Keeps only the part of a view that `--member` selects.
fn narrow<T>(mut view: T, selection: &Option<Selection>, retain: fn(&mut T, &Selection)) -> T {
    selection.iter().for_each(|it| retain(&mut view, it));
    view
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
