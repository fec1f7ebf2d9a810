//! Compares what each identifier names.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use slc_ide::views::{Link, LinkKind};

use super::protocol::{self, FileFacts, Place, Position};
use super::subject::Subject;
use super::tally::{Tally, or_nothing};

/// A declaration, in terms that both sides can give.
#[derive(PartialEq, Eq)]
enum Declaration {
    /// In the program, with its name here.
    At(protocol::LinkKind, Place),
    /// A package, or something in a library, by its full name.
    Named(protocol::LinkKind, String),
}

impl fmt::Display for Declaration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(kind, Place { file, at }) => write!(out, "{kind:?} at {file}:{at}"),
            Self::Named(kind, name) => write!(out, "{kind:?} {name}"),
        }
    }
}

/// Pairs each side's links by position. A link that only one side has is a disagreement.
pub(super) fn compare(subject: &Subject, facts: &FileFacts, tally: &mut Tally) -> Result<()> {
    let mut pairs = BTreeMap::<_, (Option<Declaration>, Option<Declaration>)>::new();
    for link in &facts.links {
        let key = (link.at, link.kind == protocol::LinkKind::Constructor);
        pairs.entry(key).or_default().0 = Some(match &link.target {
            Some(target) => Declaration::At(link.kind, target.clone()),
            None => Declaration::Named(link.kind, link.name.clone().unwrap_or_default()),
        });
    }
    for link in subject.workspace.snapshot().links(&Subject::path(&facts.path))?.links {
        let key = (Position::from(link.position), link.kind == LinkKind::Constructor);
        if link.kind == LinkKind::Label {
            tally.exclude("labels, which have no symbol in javac");
        } else if link.from.is_none() && link.owner.is_some() && !pairs.contains_key(&key) {
            tally.exclude("members named by a static import, which have no symbol in javac");
        } else {
            pairs.entry(key).or_default().1 = our_declaration(&link);
        }
    }
    for ((at, _), (theirs, ours)) in &pairs {
        if theirs.is_some() && theirs == ours {
            tally.agree();
        } else {
            let (theirs, ours) = (or_nothing(theirs.as_ref()), or_nothing(ours.as_ref()));
            tally.disagree(format!(
                "{}: link: javac {theirs}, slc {ours}",
                subject.show(&facts.path, *at)
            ));
        }
    }
    Ok(())
}

fn our_declaration(link: &Link) -> Option<Declaration> {
    let kind = match link.kind {
        LinkKind::Local => protocol::LinkKind::Local,
        LinkKind::Parameter => protocol::LinkKind::Parameter,
        LinkKind::Field => protocol::LinkKind::Field,
        LinkKind::Method => protocol::LinkKind::Method,
        LinkKind::Constructor => protocol::LinkKind::Constructor,
        LinkKind::Type => protocol::LinkKind::Type,
        LinkKind::TypeVariable => protocol::LinkKind::TypeVariable,
        LinkKind::Package => protocol::LinkKind::Package,
        LinkKind::Global | LinkKind::Label | LinkKind::Unresolved => return None,
    };
    Some(match &link.target {
        Some(place) => Declaration::At(kind, Subject::place(place)),
        None => {
            Declaration::Named(kind, link.qualified_name.as_ref().unwrap_or(&link.name).clone())
        }
    })
}
