//! Compares verdicts on valid programs that have had one small change.

mod changes;
mod hollow;

use std::ops::Range;

use anyhow::{Context, Result};
use changes::{Mutation, Sites};
use slc_ide::views::SyntaxNode;
use slc_ide::{Change, Code};

use super::javac::{Answer, Ask, Javac, Program};
use super::subject::Subject;
use super::tally::Tally;

const PROGRESS_STEP: usize = 250;

/// Makes one mutant for each seed. slc takes them as edits to one workspace.
pub(super) fn compare(
    mut subject: Subject,
    seeds: Range<u64>,
    javac: &mut Javac,
    tally: &mut Tally,
) -> Result<()> {
    let (names, snapshot) =
        (Vec::from_iter(subject.java.files.keys().cloned()), subject.workspace.snapshot());
    let parse = |name: &String| snapshot.syntax_tree(&Subject::path(name))?.context("lost a file");
    let trees = names.iter().map(parse).collect::<Result<Vec<_>>>()?;
    let sites = Sites::new(&trees);
    let mut judge = Judge::new(javac, &names, &trees);
    let mut undo = None;
    for (done, seed) in seeds.enumerate() {
        if done > 0 && done % PROGRESS_STEP == 0 {
            eprintln!("{}: {done} mutants done", subject.folder);
        }
        let mutation = sites.mutate(seed).context("the program has nothing to change")?;
        let name = &names[mutation.file];
        let (path, original) = (Subject::path(name), &subject.java.files[name]);
        let mut text = original.clone();
        text.replace_range(Range::<usize>::from(mutation.range), &mutation.text);
        let edit = Change::set_text(&path, text.as_str());
        subject.workspace.apply(undo.take().into_iter().chain([edit]));
        subject.workspace.check();
        undo = Some(Change::set_text(path, original.as_str()));

        let ours = subject.first_error();
        let answer = judge.verdict(&subject.java, &mutation, text, ours.is_none())?;
        let is_valid = answer.errors.is_empty();
        if is_valid && ours.is_some_and(|error| error.code == Code::Unsupported) {
            tally.exclude("valid Java that uses what SL lacks");
        } else if is_valid == ours.is_none() && !ours.is_some_and(|error| error.is_failure()) {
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
                subject.verdicts(&answer)
            ));
        }
    }
    Ok(())
}

/// Asks javac about as little of a program as settles a verdict.
struct Judge<'a> {
    javac: &'a mut Javac,
    names: &'a [String],
    trees: &'a [SyntaxNode],
    /// The program with no code in its methods.
    hollow: Program,
    /// For each file, once known, whether javac finds all that it needs on the source path.
    stands_alone: Vec<Option<bool>>,
}

impl<'a> Judge<'a> {
    fn new(javac: &'a mut Javac, names: &'a [String], trees: &'a [SyntaxNode]) -> Self {
        let files = names.iter().cloned().zip(trees.iter().map(|tree| hollow::text(tree, None)));
        let hollow = Program { files: files.collect(), ..Program::default() };
        Self { javac, names, trees, hollow, stands_alone: vec![None; names.len()] }
    }

    /// The changed member alone settles it if it has an error, or if the change is in a method's
    /// body, which no other code can see. Any other case, and every disagreement with slc, goes
    /// to a compilation of the whole program.
    fn verdict(
        &mut self,
        original: &Program,
        mutation: &Mutation,
        text: String,
        slc_accepts: bool,
    ) -> Result<Answer> {
        let (name, tree) = (&self.names[mutation.file], &self.trees[mutation.file]);
        if self.stands_alone[mutation.file].is_none() {
            let answer = self.ask_alone(name, original.files[name].clone())?;
            self.stands_alone[mutation.file] = Some(answer.errors.is_empty());
        }
        if self.stands_alone[mutation.file] == Some(true) {
            let answer = self.ask_alone(name, hollow::text(tree, Some(mutation)))?;
            let is_valid = answer.errors.is_empty();
            if is_valid == slc_accepts && (!is_valid || hollow::is_in_method(tree, mutation)) {
                return Ok(answer);
            }
        }
        let mut whole = original.clone();
        whole.files.insert(name.clone(), text);
        self.javac.ask(Ask::Verdict, &whole)
    }

    fn ask_alone(&mut self, name: &str, text: String) -> Result<Answer> {
        let mut program = Program { compile: Some(vec![name.to_owned()]), ..self.hollow.clone() };
        program.files.insert(name.to_owned(), text);
        self.javac.ask(Ask::Verdict, &program)
    }
}
