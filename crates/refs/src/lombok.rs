//! What a check says, and leaves unsaid, about a file that uses Lombok.

use slc_defs::{Code, Db, Diagnostic, Excuse, File, LombokUse, Owner, Site};

use crate::findings::counted;

/// Drops the errors that Lombok may mend, and adds those that are its own.
pub(crate) fn amend(db: &dyn Db, file: File, usage: &LombokUse, diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.retain(|diagnostic| {
        let covers = |Excuse { span, codes }: &Excuse| {
            codes.contains(&diagnostic.code)
                && diagnostic.site.tokens(db).is_some_and(|it| span.contains(it.focus))
        };
        !usage.excuses.iter().any(covers)
    });
    let mut report = |code, span, message: String, help: &str| {
        let mut diagnostic = Diagnostic::new(code, Site::Tokens(Owner::File(file), span), message);
        diagnostic.help(help);
        diagnostics.push(diagnostic);
    };
    for &(name, span) in &usage.unsupported {
        let message = format!("slc does not check what Lombok's `@{name}` generates");
        report(Code::UnsupportedLombok, span, message, "javac may find errors that slc misses");
    }
    for &(span, count) in &usage.builders_without_constructors {
        let message =
            format!("`@Builder` needs a constructor that takes {}", counted(count, "argument"));
        report(Code::NoMatchingMethod, span, message, "add `@AllArgsConstructor`");
    }
}

/// The error that keeps `file` from being built: its classes would lack what Lombok adds.
pub(crate) fn refuse_build(file: File, usage: &LombokUse) -> Diagnostic {
    let site = Site::Tokens(Owner::File(file), usage.place);
    let mut error =
        Diagnostic::new(Code::NeedsLombok, site, "slc cannot build a file that uses Lombok");
    error.help("build it with javac, Maven or Gradle");
    error
}
