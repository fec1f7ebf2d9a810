//! Compares verdicts on valid programs that have had one small change.

mod changes;
mod hollow;
mod sites;

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Context, Result};
use camino::Utf8Path;
use changes::{Mutation, Sites};
use slc_ide::views::SyntaxNode;
use slc_ide::{Change, Diagnostic};

use super::javac::Javac;
use super::protocol::{Answer, Ask, Files};
use super::subject::{Subject, verdicts};
use super::tally::Tally;

const PROGRESS_STEP: usize = 250;
/// How many other files are judged with a change that they may see.
const USERS: usize = 10;

/// Makes one mutant for each seed, of the program that javac built last. slc takes them as edits
/// to one workspace.
pub(super) fn compare(
    mut subject: Subject,
    seeds: Range<u64>,
    javac: &mut Javac,
    tally: &mut Tally,
) -> Result<()> {
    let names = Vec::from_iter(subject.files.keys().cloned());
    let snapshot = subject.workspace.snapshot();
    let parse = |name: &String| snapshot.syntax_tree(&Subject::path(name))?.context("lost a file");
    let trees = names.iter().map(parse).collect::<Result<Vec<_>>>()?;
    drop(snapshot);
    let sites = Sites::new(&trees);
    let mut undo = None;
    for (done, seed) in seeds.enumerate() {
        if done > 0 && done % PROGRESS_STEP == 0 {
            eprintln!("{}: {done} mutants done", subject.folder);
        }
        let mutation = sites.mutate(seed).context("the program has nothing to change")?;
        let name = &names[mutation.file];
        let (path, original) = (Subject::path(name), &subject.files[name]);
        let mut text = original.clone();
        text.replace_range(Range::<usize>::from(mutation.range), &mutation.text);
        let edit = Change::set_text(&path, text.as_str());
        subject.workspace.apply(undo.take().into_iter().chain([edit]));
        subject.workspace.check();
        undo = Some(Change::set_text(path, original.as_str()));

        let (answer, ours) = judge(&subject, javac, name, &trees[mutation.file], &mutation, text)?;
        let is_valid = answer.errors.is_empty();
        if answer.failure.is_some() {
            tally.exclude("mutants on which javac crashes");
        } else if is_valid == ours.is_none() && !ours.is_some_and(Diagnostic::is_failure) {
            tally.agree();
            tally.note(if is_valid { "accepted by both" } else { "rejected by both" });
        } else {
            let place = slc_ide::Source::new(name, original.as_str()).location(mutation.range);
            tally.disagree(format!(
                "--mutate --seed {seed} --count 1 {}\n  {name}:{}: {:?}: {:?} -> {:?}\n{}",
                subject.folder,
                place.start().line,
                mutation.kind,
                place.text(),
                mutation.text,
                verdicts(&answer, ours)
            ));
        }
    }
    Ok(())
}

/// javac's answer and slc's first error, on as little of the program as settles the verdict.
///
/// The changed member alone does if both sides find an error in its file, or if neither finds any
/// and the change is in a method's body, which no other code can see.
fn judge<'a>(
    subject: &'a Subject,
    javac: &mut Javac,
    name: &str,
    tree: &SyntaxNode,
    mutation: &Mutation,
    text: String,
) -> Result<(Answer, Option<&'a Diagnostic>)> {
    let mut files = Files::from([(name.to_owned(), hollow::text(tree, mutation))]);
    let (answer, ours) = (javac.ask(Ask::Change, &files)?, subject.first_error_in(&files));
    if !answer.errors.is_empty() && ours.is_some() {
        return Ok((answer, ours));
    }
    let is_in_method = hollow::is_in_method(tree, mutation);
    if is_in_method && answer.errors.is_empty() && subject.first_error().is_none() {
        return Ok((answer, None));
    }
    files.insert(name.to_owned(), text);
    if is_in_method {
        return Ok((javac.ask(Ask::Change, &files)?, subject.first_error()));
    }
    files.extend(likely_users(&subject.files, name));
    Ok((javac.ask(Ask::Change, &files)?, subject.first_error_in(&files)))
}

/// The other files that most often write a file's name. They are chosen without asking slc.
fn likely_users(files: &Files, name: &str) -> impl Iterator<Item = (String, String)> {
    let stem = Utf8Path::new(name).file_stem().unwrap_or(name);
    let others = files.iter().filter(|(other, _)| *other != name);
    let mut others: Vec<_> = others.collect();
    others.sort_by_cached_key(|(_, text)| Reverse(text.matches(stem).count()));
    others.into_iter().take(USERS).map(|(name, text)| (name.clone(), text.clone()))
}
