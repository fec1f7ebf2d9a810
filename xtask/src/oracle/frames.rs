//! Compares field tables, slot counts and field accesses with javac's class files.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use slc_ide::views::ClassLayout;

use super::protocol::{GeneratedClass, Place};
use super::subject::Subject;
use super::tally::Tally;

/// A method's slots and its field accesses.
type Frame = (Option<u32>, Vec<String>);
/// The fields that javac adds, each as its class and its name.
type AddedFields<'a> = BTreeSet<(&'a str, &'a str)>;

/// Pairs each side's classes by position.
pub(super) fn compare(
    subject: &Subject,
    classes: &[GeneratedClass],
    tables: &mut Tally,
    frames: &mut Tally,
) -> Result<()> {
    let snapshot = subject.workspace.snapshot();
    let mut ours = BTreeMap::new();
    for name in subject.files.keys() {
        for class in snapshot.frames(&Subject::path(name))?.classes {
            ours.insert(Place { file: name.clone(), at: class.position.into() }, class);
        }
    }
    let added = classes.iter().flat_map(|class| {
        let synthetic = class.fields.iter().filter(|field| field.synthetic);
        synthetic.map(|field| (&*class.name, &*field.name))
    });
    let added: AddedFields<'_> = added.collect();
    for theirs in classes {
        let Some(at) = &theirs.at else {
            tables.exclude("classes that javac adds");
            continue;
        };
        let place = format!("{}: {}", subject.show(&at.file, at.at), theirs.name);
        let Some(class) = ours.remove(at) else {
            tables.disagree(format!("{place}: slc has no such class"));
            continue;
        };
        let written = theirs.fields.iter().filter(|field| !field.synthetic);
        let fields: Vec<_> = written.map(|field| field.name.clone()).collect();
        if fields == class.fields {
            tables.agree();
        } else {
            tables.disagree(format!("{place}: fields: javac {fields:?}, slc {:?}", class.fields));
        }
        compare_methods(&place, theirs, &class, &added, frames);
    }
    ours.values().for_each(|_| tables.exclude("classes in dead code, which have no class file"));
    Ok(())
}

/// Pairs methods by name, and namesakes by their order.
fn compare_methods(
    place: &str,
    theirs: &GeneratedClass,
    ours: &ClassLayout,
    added: &AddedFields<'_>,
    tally: &mut Tally,
) {
    let mut by_name = BTreeMap::<&str, (Vec<Frame>, Vec<Frame>)>::new();
    for method in &theirs.methods {
        if method.added {
            tally.exclude("methods that javac adds");
            continue;
        }
        let accesses = method.field_accesses.iter();
        let written = accesses.filter(|it| !added.contains(&(&*it.owner, &*it.name)));
        let accesses = written.map(|it| format!("{} {}", it.instruction, it.name)).collect();
        by_name.entry(&method.name).or_default().0.push((method.max_locals, accesses));
    }
    // A class file does not tell a lambda that is written from one that javac makes up.
    for method in ours.methods.iter().filter(|it| !it.name.starts_with("lambda$")) {
        // javac's side also loses the accesses of a written field that has an added one's name.
        let distinct =
            method.field_access.iter().filter(|it| !added.contains(&(&*theirs.name, it.name)));
        let accesses = distinct.map(ToString::to_string).collect();
        by_name.entry(&method.name).or_default().1.push((method.slots, accesses));
    }
    for (name, (theirs, ours)) in by_name {
        for position in 0..theirs.len().max(ours.len()) {
            match (theirs.get(position), ours.get(position)) {
                (Some(theirs), Some(ours)) if theirs == ours => tally.agree(),
                (theirs, ours) => {
                    tally
                        .disagree(format!("{place}.{name}: frame: javac {theirs:?}, slc {ours:?}"));
                }
            }
        }
    }
}
