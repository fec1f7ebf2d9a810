//! Checks every program once, and then the projects that are nested in them.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use camino::Utf8PathBuf;
use slc_ide::Workspace;

use super::Arguments;
use crate::output::{Findings, Progress};
use crate::paths::Paths;
use crate::program::{Program, Queue};

pub(super) fn check_all(
    mut queue: Queue,
    arguments: &Arguments,
    findings: &mut Findings,
    paths: &Paths,
) {
    let mut is_first = true;
    while let Some(round) = queue.next_round() {
        let nested = match (round.as_slice(), std::mem::take(&mut is_first)) {
            ([program], true) => check_alone(program, findings, paths),
            _ => check_side_by_side(&round, arguments.threads, findings, paths),
        };
        nested.into_iter().for_each(|(folder, argument)| queue.add(folder, argument));
    }
    if arguments.each {
        findings.name_submissions(&arguments.paths, &queue.bad_arguments);
    }
    findings.failures.extend(queue.into_failures());
}

/// The folders of nested projects, each with the [`Program::argument`] of the one around it.
type Nested = BTreeSet<(Utf8PathBuf, Option<usize>)>;

fn nested_projects(workspace: &Workspace, program: &Program) -> Nested {
    workspace.nested_projects().iter().map(|folder| (folder.clone(), program.argument)).collect()
}

/// Checks one program, and gives its nested projects.
fn check_alone(program: &Program, findings: &mut Findings, paths: &Paths) -> Nested {
    let (mut workspace, progress) = (program.open(), Progress::new());
    workspace.check_until(|done, total| {
        progress.show(done, total);
        false
    });
    findings.add(&mut workspace, program.argument, paths);
    let nested = nested_projects(&workspace, program);
    if nested.is_empty() {
        // The process is about to end, which frees the database far sooner.
        std::mem::forget(workspace);
    }
    nested
}

/// Checks several programs, sharing the threads among them, and gives their nested projects.
fn check_side_by_side(
    programs: &[Program],
    threads: Option<NonZeroUsize>,
    findings: &mut Findings,
    paths: &Paths,
) -> Nested {
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    // A few programs may differ greatly in size, so each gets every thread in its turn.
    let workers = if programs.len() >= 4 * threads { threads } else { 1 };
    let results = Mutex::new((findings, BTreeSet::new()));
    let (next, progress) = (AtomicUsize::new(0), Progress::new());
    let work = || {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for position in positions.take_while(|position| *position < programs.len()) {
            progress.show(position, programs.len());
            let mut workspace = programs[position].open_with(NonZeroUsize::new(threads / workers));
            workspace.check();
            let (findings, nested) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            findings.add(&mut workspace, programs[position].argument, paths);
            nested.extend(nested_projects(&workspace, &programs[position]));
        }
    };
    thread::scope(|scope| {
        (1..workers).for_each(|_| _ = slc_ide::large_stack_thread().spawn_scoped(scope, work));
        work();
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).1
}
