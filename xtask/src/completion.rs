//! `cargo xtask completion`: cuts names in real code down to their first letter, and sees where
//! completion ranks each.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{
    Change, Options, Settings, Source, SymbolKind, TextRange, TextSize, Usage, Workspace,
    split_class_path,
};
use slc_syntax::TokenKind;

use crate::bench::growth::open;
use crate::bench::report::table;
use crate::bench::samples::Samples;

/// What to measure. For the times to mean anything, run it with `cargo run --release -p xtask`.
#[derive(clap::Args)]
pub(crate) struct Trial {
    /// A folder of sources that compile
    folder: Utf8PathBuf,
    /// The jars that they need
    #[arg(long, default_value = "")]
    class_path: String,
    /// How many names to try
    #[arg(long, default_value_t = 2000)]
    names: usize,
    /// Which names to try
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// List each name that is not among the first five
    #[arg(long)]
    misses: bool,
}

/// What is removed after the first letter.
#[derive(Clone, Copy)]
enum Cut {
    Name,
    /// As when the line is first written, in an editor that closes brackets.
    Line,
}

/// One use of a name.
struct Site {
    source: Source,
    range: TextRange,
}

impl Trial {
    pub(crate) fn run(self) -> Result<()> {
        let folder = self.folder.canonicalize_utf8().with_context(|| self.folder.clone())?;
        let here = Utf8PathBuf::try_from(std::env::current_dir()?)?;
        let jars = split_class_path(&self.class_path).filter(|it| !it.is_empty());
        let mut options = Options::default();
        let class_path = jars.map(|jar| here.join(jar)).collect();
        options.config.apply(&Settings { class_path, ..Settings::default() });
        slc_ide::with_large_stack(|| {
            let mut workspace = open(&folder, options);
            let sites = self.choose(&workspace)?;
            let columns = ["Removed", "Offered", "In the first five", "First", "p50 ms", "p95 ms"];
            table(&format!("Completion at {} names in {}", sites.len(), self.folder), &columns);
            self.measure(&mut workspace, &sites, Cut::Name, "The name")?;
            self.measure(&mut workspace, &sites, Cut::Line, "The rest of the line")
        })
    }

    /// Picks evenly among all the uses of names. A `package` line declares its names.
    fn choose(&self, workspace: &Workspace) -> Result<Vec<Site>> {
        let (snapshot, mut sites) = (workspace.snapshot(), Vec::new());
        for path in snapshot.files()? {
            let source = snapshot.source(&path)?.context("a file has gone")?;
            let (tokens, names) =
                (slc_syntax::lex(source.text()), snapshot.semantic_tokens(&path, None)?);
            let in_package_line = |range: TextRange| {
                let before = tokens.kinds()[..tokens.index_at(range.start()) as usize].iter();
                { before }.rfind(|kind| !matches!(kind, TokenKind::Ident | TokenKind::Dot))
                    == Some(&TokenKind::Package)
            };
            let uses = names.iter().filter(|it| {
                it.usage != Usage::Declaration
                    && !(it.kind == SymbolKind::Package && in_package_line(it.range))
            });
            sites.extend(uses.map(|it| Site { source: source.clone(), range: it.range }));
        }
        ensure!(!sites.is_empty(), "{} has no source files that use a name", self.folder);
        fastrand::Rng::with_seed(self.seed).shuffle(&mut sites);
        sites.truncate(self.names);
        Ok(sites)
    }

    fn measure(
        &self,
        workspace: &mut Workspace,
        sites: &[Site],
        cut: Cut,
        title: &str,
    ) -> Result<()> {
        let (mut ranks, mut times) = (Vec::new(), Samples::default());
        for Site { source, range } in sites {
            let (path, name): (&Utf8Path, _) = (source.path(), &source.text()[*range]);
            let cursor = range.start() + name.chars().next().map_or(0.into(), TextSize::of);
            workspace.apply([Change::open(path, cut.apply(source.text(), *range, cursor))]);
            let snapshot = workspace.snapshot();
            let items = times.time(|| snapshot.completions(path, cursor))?.items;
            let rank = items.iter().position(|item| item.name == name);
            if self.misses && rank.is_none_or(|rank| rank >= 5) {
                let line = source.location(*range).start().line;
                let before =
                    &source.text()[TextRange::new(source.line_range(line).start(), cursor)];
                let first: Vec<_> = items.iter().take(5).map(|item| &*item.name).collect();
                eprintln!(
                    "{path}:{line}: {name} is {rank:?} at `{}`: {}",
                    before.trim(),
                    first.join(" ")
                );
            }
            ranks.push(rank);
            workspace.apply([Change::Close(path.to_owned())]);
        }
        let within = |places| {
            let count = ranks.iter().flatten().filter(|&&rank| rank < places).count();
            100.0 * count as f64 / ranks.len() as f64
        };
        let (offered, five, first) = (within(usize::MAX), within(5), within(1));
        let (median, slow) = (times.percentile(50), times.percentile(95));
        println!(
            "| {title} | {offered:.1}% | {five:.1}% | {first:.1}% | {median:.1} | {slow:.1} |"
        );
        Ok(())
    }
}

impl Cut {
    /// `text` without what follows `cursor` in the name at `name`, or in its line.
    fn apply(self, text: &str, name: TextRange, cursor: TextSize) -> String {
        let (before, after) = (&text[..cursor.into()], &text[name.end().into()..]);
        let Self::Line = self else { return [before, after].concat() };
        let (tokens, line_end) =
            (slc_syntax::lex(after), after.find(['\n', '\r']).unwrap_or(after.len()));
        // The brackets whose partners are outside the cut stay.
        let (mut kept, mut end) = (Vec::<&str>::new(), line_end);
        let ranges = tokens.ranges().iter().map(|&range| Range::<usize>::from(range));
        for range in ranges.take_while(|range| range.start < line_end) {
            end = end.max(range.end);
            match (kept.last().copied(), &after[range]) {
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => _ = kept.pop(),
                (_, bracket @ ("(" | ")" | "[" | "]" | "{" | "}")) => kept.push(bracket),
                _ => {}
            }
        }
        [before, &kept.concat(), &after[end..]].concat()
    }
}
