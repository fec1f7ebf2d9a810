//! Checks one file, and turns what the passes report into places in text.

pub(crate) mod fixes;
mod misread;
mod missing_class;
mod undecoded;
mod unsynced;
mod values;

use slc_codegen::{CompiledFile, Gap, compile_file};
use slc_defs::{Code, File, Owner, Release, Remedy, Severity, Site, file_items};
use slc_refs::{CheckedParts, ClassCache, Depth, Program, Use};
use slc_syntax::{Confidence, ErrorKind, SyntaxError, TextRange};

use self::fixes::Fixer;
pub use self::values::{Diagnostic, FileChange, Fix, Label, TextEdit};
use crate::ClassFile;
use crate::contents::Problem;
use crate::database::{Database, catch_panic};
use crate::workspace::Dependency;

/// A file's diagnostics, and what they depend on besides the names that it mentions.
#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Its class files, if the workspace makes any. A file with an error has none.
    pub(crate) classes: Option<Result<Vec<ClassFile>, Gap>>,
    /// Whether it has a name that did not resolve.
    pub(crate) has_unresolved: bool,
    /// Whether it lacks a package that a sync of the build may provide.
    pub(crate) needs_sync: bool,
    /// What the passes asked about classes.
    pub(crate) uses: Vec<Use>,
    /// What the next check of an open file can build on.
    pub(crate) parts: CheckedParts,
    /// What its labels and advice depend on.
    pub(crate) dependencies: Vec<Dependency>,
    /// The files that are named after a class which it lacks, and in a build, its module's.
    pub(crate) sought: Vec<File>,
}

/// What is known already, and saves a check some work.
#[derive(Clone, Copy)]
pub(crate) enum Shortcut<'a> {
    None,
    /// What the other files of a large batch have found.
    Cache(&'a ClassCache),
    /// The file's last check, which no change to an outline has reached.
    Earlier(&'a CheckedParts),
}

impl<'a> Shortcut<'a> {
    pub(crate) fn program(self, db: &'a Database) -> Program<'a> {
        if let Self::Cache(cache) = self { Program::cached(db, cache) } else { Program::new(db) }
    }
}

/// Checks `file` as deeply as its role calls for.
pub(crate) fn diagnose(db: &Database, shortcut: Shortcut<'_>, file: File) -> Answer {
    diagnose_and_fix(db, shortcut, file, None)
}

/// Like [`diagnose`], with all the fixes of the diagnostics that share a line with `asked`.
pub(crate) fn diagnose_and_fix(
    db: &Database,
    shortcut: Shortcut<'_>,
    file: File,
    asked: Option<TextRange>,
) -> Answer {
    if db.is_library(file) {
        return Answer::default();
    }
    let depth = match db.index() {
        index if index.open.contains(&file) => Depth::Hints,
        index if index.is_checked(file) => Depth::Bodies,
        // Its own module checks it, with the class path and release that it is written for.
        _ if db.config().is_in_other_module(file.path(db)) => return Answer::default(),
        _ if db.options().build.is_some() => Depth::Bodies,
        _ => Depth::Declarations,
    };
    let mut answer =
        catch_panic(|| collect(db, shortcut, file, depth, asked)).unwrap_or_else(|cause| {
            let location = db.source(file).location(TextRange::default());
            let message = format!("slc failed while checking this file: {cause}");
            let mut failure = Diagnostic::new(Code::InternalError, location, message);
            failure.help =
                Some("this is a fault in slc; please report it with the file".to_owned());
            let (diagnostics, dependencies) = (vec![failure], vec![Dependency::Anything]);
            Answer { diagnostics, has_unresolved: true, dependencies, ..Answer::default() }
        });
    answer.diagnostics.retain_mut(|diagnostic| {
        if diagnostic.code.severity() != Severity::Error {
            let Some(severity) = db.config().severity(diagnostic.code) else { return false };
            diagnostic.severity = severity;
        }
        diagnostic.severity != Severity::Hint || depth == Depth::Hints
    });
    undecoded::refuse_to_compile(db, file, &mut answer.diagnostics);
    answer.diagnostics.sort_by(|left, right| order(left).cmp(&order(right)));
    answer.diagnostics.dedup();
    answer
}

fn order(diagnostic: &Diagnostic) -> impl Ord {
    let range = diagnostic.location.range;
    (range.start(), range.end(), diagnostic.code, &diagnostic.message)
}

fn collect(
    db: &Database,
    shortcut: Shortcut<'_>,
    file: File,
    depth: Depth,
    asked: Option<TextRange>,
) -> Answer {
    let mut answer = Answer::default();
    answer.diagnostics.extend(db.problem(file).map(|problem| from_problem(db, file, problem)));
    let errors = file_items(db, file).lowered.errors.iter();
    answer.diagnostics.extend(errors.map(|error| from_syntax_error(db, file, error, asked)));

    let rules = db.config().rules.iter().filter(|(code, severity)| {
        code.severity() == Severity::Hint && **severity > Some(Severity::Hint)
    });
    let raised = Vec::from_iter(rules.map(|(code, _)| *code));
    let raises_hints = !raised.is_empty();
    let hints = if depth == Depth::Hints { slc_refs::all_hints() } else { &raised };
    let depth = if depth == Depth::Bodies && raises_hints { Depth::Hints } else { depth };
    let is_scanning = db.index().is_scanning;
    let mut advisor = missing_class::Advisor::new(db, file);
    let program = shortcut.program(db);
    let mut checked = match (db.options().build, shortcut) {
        (Some(options), _) => {
            let CompiledFile { checked, classes } = compile_file(program, file, options, hints);
            answer.classes = Some(classes);
            // Without its descriptor, a module's code would run in no module.
            if db.config().library.release > Release::OLDEST {
                advisor.sought.extend(db.load_module_files(file));
            }
            checked
        }
        (None, Shortcut::Earlier(parts)) => {
            slc_refs::check_edited_file(program, file, depth, parts)
        }
        (None, _) => slc_refs::check_file(program, file, depth),
    };
    unsynced::trust_requires(db, file, &mut checked.diagnostics);
    answer.needs_sync = unsynced::excuse(db, file, &mut checked.diagnostics) && !is_scanning;
    answer.has_unresolved = misread::excuse(db, file, &mut checked.diagnostics);
    for found in checked.diagnostics {
        answer.has_unresolved |= found.code == Code::UndefinedName
            || found
                .remedies
                .iter()
                .any(|it| matches!(it, Remedy::Rename(_) | Remedy::ProvideClass { .. }));
        if is_scanning && may_be_found_by_scan(&found) {
            continue;
        }
        let labelled = found.labels.iter().map(|(site, _)| site.file(db));
        answer.dependencies.extend(labelled.filter(|other| *other != file).map(Dependency::Text));
        // The text of new methods depends on what the names in their headers mean here.
        let writes_methods = found.remedies.iter().any(|it| matches!(it, Remedy::Implement(..)));
        answer.dependencies.extend(writes_methods.then_some(Dependency::Anything));
        answer.diagnostics.push(from_pass(db, file, found, &mut advisor, asked));
    }
    if raises_hints && db.keeps_records() {
        answer.dependencies.extend(comment_dependencies(db, file));
    }
    undecoded::excuse(db, file, &mut answer.diagnostics);
    answer.dependencies.extend(advisor.shelves.into_iter().map(Dependency::Shelf));
    Answer { uses: checked.uses, parts: checked.parts, sought: advisor.sought, ..answer }
}

/// What the hints of a file depend on through its comments: whether `import p.*` is used may turn
/// on a class that only a comment names.
pub(crate) fn comment_dependencies(db: &Database, file: File) -> impl Iterator<Item = Dependency> {
    let imports = &file_items(db, file).lowered.header.imports;
    let names = imports.iter().any(|it| it.is_on_demand).then(|| slc_defs::doc_names(db, file));
    names.into_iter().flat_map(|it| &it.simple).copied().map(Dependency::Name)
}

fn may_be_found_by_scan(found: &slc_defs::Diagnostic) -> bool {
    matches!(found.remedies[..], [Remedy::ProvideClass { .. }, ..])
        || found.code == Code::UndefinedName
            && matches!(found.site, Site::Tokens(Owner::File(_), _))
}

fn from_problem(db: &Database, file: File, problem: Problem) -> Diagnostic {
    let location = db.source(file).location(problem.range);
    let mut diagnostic = Diagnostic::new(problem.code, location, problem.message);
    if problem.is_folder {
        diagnostic.severity = Severity::Warning;
    }
    if problem.code == Code::InvalidEncoding {
        diagnostic.help = Some(undecoded::help(db, file).to_owned());
    }
    diagnostic
}

fn from_syntax_error(
    db: &Database,
    file: File,
    error: &SyntaxError,
    asked: Option<TextRange>,
) -> Diagnostic {
    let location = db.source(file).location(error.range);
    let (tentative, sure): (Vec<_>, Vec<_>) =
        error.fixes.iter().partition(|it| it.confidence == Confidence::Tentative);
    let mut fixes: Vec<_> = sure.iter().map(|it| fixes::replacement(db, file, it)).collect();
    if error.kind == ErrorKind::Syntax && asked.is_some_and(|it| location.shares_line_with(it)) {
        let fixer = Fixer::new(db, file, location.range);
        for guess in tentative {
            fixer.replace_if_right(guess.range, &guess.text);
        }
        if error.fixes.is_empty() {
            fixer.fix_syntax();
        }
        fixes.extend(fixer.finish());
    }
    let diagnostic = Diagnostic::new(error.kind.into(), location, error.message.clone());
    Diagnostic { help: error.help.clone(), fixes, ..diagnostic }
}

fn from_pass(
    db: &Database,
    file: File,
    mut found: slc_defs::Diagnostic,
    advisor: &mut missing_class::Advisor,
    asked: Option<TextRange>,
) -> Diagnostic {
    let span = found.site.tokens(db).unwrap_or_default();
    let whole = db.span_location(file, span);
    let from_focus = db.span_location(file, slc_defs::hir::Span { first: span.focus, ..span });
    let is_focus_elsewhere = from_focus.start().line != whole.start().line;
    let fixer = Fixer::new(db, file, whole.range);
    let location = if is_focus_elsewhere { from_focus } else { whole };
    let label = |(site, message): &(Site, String)| {
        Some(Label { location: db.location(*site)?, message: message.clone() })
    };
    let mut diagnostic = Diagnostic {
        labels: found.labels.iter().filter_map(label).collect(),
        help: found.help.take(),
        ..Diagnostic::new(found.code, location, std::mem::take(&mut found.message))
    };
    if let [Remedy::ProvideClass { package, name, similar }, ..] = found.remedies[..] {
        let similar = advisor.advise(&mut diagnostic, &fixer, package, name, similar);
        diagnostic.help = unsynced::advise_build(db, diagnostic.help);
        if db.span_location(file, slc_defs::hir::Span::token(span.last)).text() == name.as_str() {
            similar.and_then(|name| fixer.rename(name));
        }
    }
    fixer.fix(&found, asked.is_some_and(|it| diagnostic.location.shares_line_with(it)));
    Diagnostic { fixes: fixer.finish(), ..diagnostic }
}
