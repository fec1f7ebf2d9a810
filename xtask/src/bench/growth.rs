//! How the cost of an edit grows with a generated project, through the embedding API.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{Change, MemoryLoader, Options, Workspace};

use super::Setup;
use super::generated::{HUB, Project};
use super::report::table;
use super::samples::Samples;

const SAMPLES: usize = 200;

/// One kind of edit.
struct Edit {
    title: &'static str,
    /// Whether its even steps leave an error. Its odd steps leave none.
    breaks: bool,
    /// The changes of one step.
    changes: fn(&Project, usize) -> Vec<Change>,
}

/// The class that most edits touch: one with three subclasses below it.
fn subject(project: &Project) -> usize {
    project.classes / 8 * 4
}

/// Opens a file with `old` replaced on even steps, and with its first text on odd ones.
fn toggle(path: Utf8PathBuf, text: &str, step: usize, old: &str, new: &str) -> Vec<Change> {
    let new = if step.is_multiple_of(2) { new } else { old };
    vec![Change::open(path, text.replacen(old, new, 1))]
}

fn in_class(project: &Project, class: usize, step: usize, old: &str, new: &str) -> Vec<Change> {
    toggle(project.path(class), &project.text(class), step, old, new)
}

const EDITS: &[Edit] = &[
    Edit {
        title: "Body",
        breaks: true,
        changes: |it, step| {
            in_class(it, subject(it), step, "sum = 0", &format!("sum = \"{step}\""))
        },
    },
    Edit {
        title: "Comment",
        breaks: false,
        changes: |it, step| in_class(it, subject(it), step, "One part", "\n * A part"),
    },
    Edit {
        title: "Unparsable keystroke",
        breaks: true,
        changes: |it, step| {
            in_class(it, subject(it), step, "int sum = 0;", "int sum = 0; if (history.")
        },
    },
    Edit {
        title: "First edit to a file",
        breaks: true,
        changes: |it, step| {
            let class = step / 2 % it.classes;
            if step % 2 == 1 {
                return vec![Change::Close(it.path(class))];
            }
            in_class(it, class, step, "sum = 0", "sum = null")
        },
    },
    Edit {
        title: "Body in the hub",
        breaks: true,
        changes: |it, step| toggle(it.hub_path(), HUB, step, "1000", &format!("\"{step}\"")),
    },
    Edit {
        title: "New method in the hub",
        breaks: false,
        changes: |it, step| {
            toggle(it.hub_path(), HUB, step, "/*member*/", &format!("void extra{step}() {{}}"))
        },
    },
    Edit {
        title: "Return type",
        breaks: true,
        changes: |it, step| {
            in_class(it, subject(it), step, "public int total", "public String total")
        },
    },
    Edit {
        title: "Constant",
        breaks: false,
        changes: |it, step| {
            let name = format!("int LIMIT{} = ", subject(it));
            in_class(it, subject(it), step, &name, &format!("{name}{step} + "))
        },
    },
    Edit {
        title: "Supertype",
        breaks: false,
        changes: |it, step| in_class(it, subject(it), step, "extends Object", "extends Exception"),
    },
    Edit {
        title: "New or deleted file",
        breaks: true,
        changes: |it, step| {
            let path = it.path(subject(it));
            vec![if step.is_multiple_of(2) { Change::Remove(path) } else { Change::Reload(path) }]
        },
    },
    Edit {
        title: "Up to 1,000 files at once",
        breaks: false,
        changes: |it, step| {
            let text = |class| it.text(class).replace("sum = 0", &format!("sum = {step}"));
            (0..it.classes.min(1_000))
                .map(|class| Change::set_text(it.path(class), text(class)))
                .collect()
        },
    },
];

/// A workspace over `folder` that has been checked, as an editor's is before the first edit.
pub(crate) fn open(folder: &Utf8Path, options: Options) -> Workspace {
    let mut workspace = Workspace::new(options);
    workspace.apply([Change::AddFolder(folder.to_owned())]);
    workspace.check();
    workspace.prepare_for_edits();
    workspace
}

fn apply(workspace: &mut Workspace, changes: Vec<Change>) -> usize {
    workspace.apply(changes);
    workspace.check().files_asked
}

fn check_verdict(workspace: &Workspace, title: &str, is_broken: bool) -> Result<()> {
    let mut all = workspace.all_diagnostics().flat_map(|(_, found)| found);
    let has_error = all.any(|diagnostic| diagnostic.severity == slc_ide::Severity::Error);
    ensure!(has_error == is_broken, "`{title}` gave the wrong verdict");
    Ok(())
}

/// Times steps in pairs, so that the workspace ends as it began.
fn time(
    workspace: &mut Workspace,
    title: &str,
    breaks: bool,
    changes: impl Fn(usize) -> Vec<Change>,
) -> Result<Samples> {
    let mut samples = Samples::default();
    for step in 0.. {
        if step % 2 == 0 && samples.suffice(SAMPLES) {
            break;
        }
        let changes = changes(step);
        samples.time(|| apply(workspace, changes));
        check_verdict(workspace, title, breaks && step % 2 == 0)?;
    }
    Ok(samples)
}

pub(super) fn run(setup: &Setup) -> Result<()> {
    for &classes in &setup.options.classes {
        let project = &Project::create(setup.scratch, classes)?;
        let title = format!("Edits at {} classes", project.classes);
        table(&title, &["Edit", "p50 ms", "p99 ms", "Files asked", "Queries run"]);
        // Logging queries takes time, so they are counted in a workspace of their own.
        let mut logged =
            open(&project.folder, Options { record_queries: true, ..Options::default() });
        let mut workspace = open(&project.folder, Options::default());
        for &Edit { title, breaks, changes } in EDITS {
            let samples = time(&mut workspace, title, breaks, |step| changes(project, step))?;
            (0..2).for_each(|step| _ = apply(&mut logged, changes(project, step)));
            logged.take_queries();
            let files = apply(&mut logged, changes(project, 2));
            let queries = logged.take_queries().len();
            apply(&mut logged, changes(project, 3));
            let (median, p99) = (samples.percentile(50), samples.percentile(99));
            println!("| {title} | {median:.3} | {p99:.3} | {files} | {queries} |");
        }
    }
    table("A body edit in one large file", &["File", "p50 ms", "p99 ms"]);
    for shape in super::shapes::all() {
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        let changes = |step| toggle("/shape/T.sl".into(), &shape.text, step, "sum = 0", "sum = 1");
        apply(&mut workspace, changes(1));
        let mut samples = Samples::default();
        for changes in (0..).map(changes) {
            samples.time(|| apply(&mut workspace, changes));
            if samples.suffice(SAMPLES) {
                break;
            }
        }
        check_verdict(&workspace, shape.title, shape.exit_code != 0)?;
        println!(
            "| {} | {:.3} | {:.3} |",
            shape.title,
            samples.percentile(50),
            samples.percentile(99)
        );
    }
    Ok(())
}
