//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod codegen;
mod completion;
mod dist;
mod edits;
mod install;
mod java;
mod library;
mod neovim;
mod oracle;
mod programs;

use camino::Utf8Path;
use clap::Parser;

/// The allocator that `slc` uses, so that benchmarks of the API time the same thing.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Development tasks for slc.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time slc on real programs, beside javac, ecj and Eclipse JDT LS
    Bench(bench::Bench),

    /// Regenerate the typed AST from its grammar
    Codegen,
    /// Measure how often completion offers the right name in real code, and how soon
    Completion(completion::Trial),
    /// Compare the class files that javac and slc wrote into two folders
    DiffClasses(oracle::Folders),
    /// Build the release archive for this machine, in target/dist
    Dist(dist::Archive),
    /// Make random edits to a project with an editor feature, and compile each (needs JDK 25)
    Edits(edits::RandomEdits),
    /// Install the last commit from Git and from its packages, and try each (needs a JDK)
    Install(install::Trial),
    /// Regenerate the built-in library from a JDK 25
    Library(library::Library),
    /// Drive `slc lsp` from a headless Neovim (needs `nvim` 0.11 or later, and `mvn`)
    Neovim(neovim::Session),
    /// Print what javac says of a program, as JSON (needs JDK 25 and Gson)
    Javac(oracle::Question),
    /// Compare slc with javac on valid programs, or on mutants of them (needs JDK 25 and Gson)
    Oracle(oracle::Comparison),
    /// Build and run random programs, and compare what they do with javac's classes (needs JDK 25)
    Programs(programs::RandomPrograms),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(bench) => bench.run(),
        Task::Codegen => codegen::run(),
        Task::Completion(trial) => trial.run(),
        Task::DiffClasses(folders) => folders.compare(),
        Task::Dist(archive) => archive.write(),
        Task::Edits(edits) => edits.run(),
        Task::Install(trial) => trial.run(),
        Task::Library(library) => library.generate(),
        Task::Neovim(session) => session.run(),
        Task::Javac(question) => question.print_answer(),
        Task::Oracle(comparison) => comparison.run(),
        Task::Programs(programs) => programs.run(),
    }
}

/// The folder that holds the workspace's `Cargo.toml`.
fn project_root() -> &'static Utf8Path {
    Utf8Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
