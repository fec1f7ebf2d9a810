//! Compares what each identifier names.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use slc_ide::views::{Link, LinkKind};

use super::javac::{self, Facts, Position};
use super::subject::{Subject, dotted};
use super::tally::Tally;

/// A declaration, in terms that both sides can give.
#[derive(Debug, PartialEq, Eq)]
enum Declaration {
    /// In the program, with its name here.
    At(javac::LinkKind, Position),
    /// A package, or something in the library, by its full name.
    Named(javac::LinkKind, String),
}

/// Pairs each side's links by position. A link that only one side has is a disagreement.
pub(super) fn compare(subject: &Subject, facts: &Facts, tally: &mut Tally) -> Result<()> {
    let mut pairs = BTreeMap::<_, (Option<Declaration>, Option<Declaration>)>::new();
    let mut in_hidden_classes = HashMap::new();
    for link in &facts.links {
        let key = (link.at.clone(), link.kind == javac::LinkKind::Constructor);
        if link.owner_is_hidden && link.target.is_none() {
            in_hidden_classes.insert(&link.at, format!(".{}", dotted(&link.signature)));
        }
        pairs.entry(key).or_default().0 = Some(their_declaration(link));
    }
    let snapshot = subject.workspace.snapshot();
    for name in subject.java.files.keys() {
        for link in snapshot.links(&Subject::path(name))?.links {
            let key = (Position::new(name, link.position), link.kind == LinkKind::Constructor);
            if link.kind == LinkKind::Label {
                tally.exclude("labels, which have no symbol in javac");
            } else if link.from.is_none() && link.owner.is_some() && !pairs.contains_key(&key) {
                tally.exclude("members named by a static import, which have no symbol in javac");
            } else {
                pairs.entry(key).or_default().1 = our_declaration(&link);
            }
        }
    }
    let object = Some(Declaration::Named(javac::LinkKind::Type, "java.lang.Object".to_owned()));
    let plain = Some(Declaration::Named(
        javac::LinkKind::Constructor,
        "java.lang.Object.<init>()".to_owned(),
    ));
    for ((at, _), (theirs, ours)) in &pairs {
        let names_other_type = || pairs.get(&(at.clone(), false)).is_some_and(|it| it.0 != object);
        if theirs.is_some() && theirs == ours {
            tally.agree();
        } else if let (Some(signature), Some(Declaration::Named(_, name))) =
            (in_hidden_classes.get(at), ours)
            && name.ends_with(signature)
        {
            tally
                .exclude("members of the JDK's hidden classes, which SL gives to their subclasses");
        } else if *theirs == plain && ours.is_none() && names_other_type() {
            tally.exclude("the unwritten call of `Object()` in `new Interface() {…}`");
        } else {
            tally.disagree(format!("{}: link: javac {theirs:?}, slc {ours:?}", subject.show(at)));
        }
    }
    Ok(())
}

fn their_declaration(link: &javac::Link) -> Declaration {
    if let Some(target) = &link.target {
        return Declaration::At(link.kind, target.clone());
    }
    let name = match link.owner.as_deref() {
        // javac gives arrays' members to a class of its own making.
        Some("Array") => link.name.clone(),
        Some(owner) if link.kind != javac::LinkKind::Type => format!("{owner}.{}", link.signature),
        _ => link.signature.clone(),
    };
    Declaration::Named(link.kind, dotted(&name))
}

fn our_declaration(link: &Link) -> Option<Declaration> {
    let kind = match link.kind {
        LinkKind::Local => javac::LinkKind::Local,
        LinkKind::Parameter => javac::LinkKind::Parameter,
        LinkKind::Field => javac::LinkKind::Field,
        LinkKind::Method => javac::LinkKind::Method,
        LinkKind::Constructor => javac::LinkKind::Constructor,
        LinkKind::Type => javac::LinkKind::Type,
        LinkKind::Package => javac::LinkKind::Package,
        LinkKind::Global | LinkKind::Label | LinkKind::Unresolved => return None,
    };
    Some(match &link.target {
        Some(place) => Declaration::At(kind, Subject::position(place)),
        None => {
            Declaration::Named(kind, dotted(link.qualified_name.as_ref().unwrap_or(&link.name)))
        }
    })
}
