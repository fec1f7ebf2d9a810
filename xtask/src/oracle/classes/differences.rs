//! What differs between two sets of class files, grouped by kind.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow, ensure};
use slc_classfile::class::{Instruction, ListedAttribute, ListedCode, ListedMember, Listing};

use super::Classes;
use crate::oracle::tally::{Tally, or_nothing};

/// What is counted. The last two are compared only in methods whose instructions agree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aspect {
    Classes,
    Members,
    MemberOrder,
    Attributes,
    Instructions,
    CodeTables,
    Lines,
}

impl Aspect {
    fn name(self) -> &'static str {
        [
            "classes",
            "members",
            "orders of members",
            "attributes",
            "methods' instructions",
            "tables of code",
            "line tables",
        ][self as usize]
    }
}

/// A kind of difference and one example of it.
type Difference = Option<(String, String)>;

#[derive(Default)]
pub(crate) struct Differences {
    tallies: BTreeMap<Aspect, Tally>,
    /// The examples of each kind, with how large a thing each is in.
    groups: BTreeMap<(Aspect, String), Vec<(usize, String)>>,
}

/// Pairs the items of both sides by a key.
fn paired<'a, T, K: Ord>(
    sides: [&'a [T]; 2],
    key: impl Fn(&'a T) -> K,
) -> BTreeMap<K, [Option<&'a T>; 2]> {
    let mut pairs = BTreeMap::<K, [Option<&T>; 2]>::new();
    for (side, items) in sides.into_iter().enumerate() {
        items.iter().for_each(|item| pairs.entry(key(item)).or_default()[side] = Some(item));
    }
    pairs
}

/// The first rows at which two lists part.
fn first_difference(kind: &str, theirs: &[String], ours: &[String]) -> Difference {
    let at = theirs.iter().zip(ours).take_while(|(theirs, ours)| theirs == ours).count();
    let [theirs, ours] = [theirs.get(at), ours.get(at)];
    let text = || format!("  javac: {}\n  slc:   {}", or_nothing(theirs), or_nothing(ours));
    (theirs != ours).then(|| (kind.to_owned(), text()))
}

fn one_sided(is_theirs: bool, what: &str) -> Difference {
    Some((format!("only {} has {what}", if is_theirs { "javac" } else { "slc" }), String::new()))
}

/// What sort of member has this name, as far as a `$` tells.
fn name_shape(name: &str) -> String {
    match name.split_once('$') {
        Some((stem, _)) if !stem.is_empty() => format!("`{stem}$…`"),
        Some(_) => "`$…`".to_owned(),
        None => "a member".to_owned(),
    }
}

impl Differences {
    fn count(&mut self, aspect: Aspect, place: &str, size: usize, difference: Difference) {
        let tally = self.tallies.entry(aspect).or_insert_with(|| Tally::new(aspect.name()));
        let Some((kind, example)) = difference else { return tally.agree() };
        tally.disagree_silently();
        self.groups.entry((aspect, kind)).or_default().push((size, format!("{place}\n{example}")));
    }

    pub(super) fn add(&mut self, theirs: &Classes, ours: &Classes) -> Result<()> {
        for name in theirs.keys().chain(ours.keys()).collect::<BTreeSet<_>>() {
            let list =
                |bytes: &[u8]| Listing::new(bytes).map_err(|fault| anyhow!("{name}: {fault:?}"));
            match (theirs.get(name), ours.get(name)) {
                (Some(theirs), Some(ours)) => self.class(&list(theirs)?, &list(ours)?),
                (theirs, _) => {
                    self.count(Aspect::Classes, name, 0, one_sided(theirs.is_some(), "the class"))
                }
            }
        }
        Ok(())
    }

    fn class(&mut self, theirs: &Listing, ours: &Listing) {
        let (name, size) = (&theirs.name, theirs.members.len());
        let head =
            |it: &Listing| [format!("{} {:#x} {:?}", it.major_version, it.flags, it.supertypes)];
        self.count(
            Aspect::Classes,
            name,
            size,
            first_difference("the header", &head(theirs), &head(ours)),
        );
        self.attributes(Aspect::Attributes, name, size, [&theirs.attributes, &ours.attributes]);
        let key = |member: &ListedMember| format!("{}:{}", member.name, member.descriptor);
        let members = paired([&theirs.members, &ours.members], key);
        let order = |it: &Listing| {
            let shared =
                it.members.iter().map(key).filter(|it| members[it].iter().all(Option::is_some));
            shared.collect::<Vec<_>>()
        };
        self.count(
            Aspect::MemberOrder,
            name,
            size,
            first_difference("the order", &order(theirs), &order(ours)),
        );
        for (key, pair) in &members {
            let place = &format!("{name}.{key}");
            let [Some(theirs), Some(ours)] = *pair else {
                let shape =
                    pair.iter().flatten().map(|it| name_shape(&it.name)).collect::<String>();
                self.count(Aspect::Members, place, size, one_sided(pair[0].is_some(), &shape));
                continue;
            };
            let flags =
                |it: &ListedMember| [format!("{:#x}, with code: {}", it.flags, it.code.is_some())];
            self.count(
                Aspect::Members,
                place,
                size,
                first_difference("the flags", &flags(theirs), &flags(ours)),
            );
            self.attributes(
                Aspect::Attributes,
                place,
                size,
                [&theirs.attributes, &ours.attributes],
            );
            if let (Some(theirs), Some(ours)) = (&theirs.code, &ours.code) {
                self.code(place, theirs, ours);
            }
        }
    }

    fn attributes(
        &mut self,
        aspect: Aspect,
        place: &str,
        size: usize,
        sides: [&[ListedAttribute]; 2],
    ) {
        for (name, pair) in paired(sides, |it| it.name.as_str()) {
            let [mut theirs, mut ours] =
                pair.map(|it| it.map(|it| it.rows.clone()).unwrap_or_default());
            let is_set = matches!(name, "InnerClasses" | "NestMembers")
                || name.starts_with("LocalVariable")
                || name.ends_with("TypeAnnotations");
            if is_set && theirs != ours {
                let all = [theirs.clone(), ours.clone()];
                theirs.retain(|row| !all[1].contains(row));
                ours.retain(|row| !all[0].contains(row));
            }
            let difference = first_difference(name, &theirs, &ours);
            let difference = difference
                .or_else(|| pair.contains(&None).then(|| one_sided(pair[0].is_some(), name))?);
            self.count(
                if name == "LineNumberTable" { Aspect::Lines } else { aspect },
                place,
                size,
                difference,
            );
        }
    }

    fn code(&mut self, place: &str, theirs: &ListedCode, ours: &ListedCode) {
        let size = theirs.instructions.len();
        let difference = instruction_difference(&theirs.instructions, &ours.instructions)
            .or_else(|| first_difference("the exception table", &theirs.handlers, &ours.handlers));
        let agrees = difference.is_none();
        self.count(Aspect::Instructions, place, size, difference);
        if agrees {
            let limits =
                |it: &ListedCode| [format!("stack {}, locals {}", it.max_stack, it.max_locals)];
            self.count(
                Aspect::CodeTables,
                place,
                size,
                first_difference("the maxima", &limits(theirs), &limits(ours)),
            );
            self.attributes(
                Aspect::CodeTables,
                place,
                size,
                [&theirs.attributes, &ours.attributes],
            );
        }
    }

    /// Prints each kind, the commonest first, with its smallest examples, and then the totals.
    pub(crate) fn report(self, examples: usize) -> Result<()> {
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.sort_by_key(|((aspect, _), all)| (*aspect, std::cmp::Reverse(all.len())));
        for ((aspect, kind), mut all) in groups {
            println!("{} × {}: {kind}", all.len(), aspect.name());
            all.sort();
            all.iter().take(examples).for_each(|(_, example)| println!("  {}", example.trim_end()));
        }
        self.tallies.values().for_each(|tally| println!("{tally}"));
        ensure!(self.tallies.values().all(Tally::is_unanimous), "slc and javac disagree");
        Ok(())
    }
}

/// One instruction more moves every later target, so targets count only if nothing else differs.
fn instruction_difference(theirs: &[Instruction], ours: &[Instruction]) -> Difference {
    let is_jump =
        |it: &Instruction| it.operands.starts_with('@') || it.op.mnemonic().ends_with("switch");
    let part = |ignores_targets: bool| {
        let is_same = |(a, b): &(&Instruction, &Instruction)| {
            a.op == b.op && (a.operands == b.operands || (ignores_targets && is_jump(a)))
        };
        let at = theirs.iter().zip(ours).take_while(is_same).count();
        (at < theirs.len().max(ours.len())).then_some(at)
    };
    let at = part(true).or_else(|| part(false))?;
    let family = |all: &[Instruction]| {
        all.get(at)
            .map_or("the end", |it| it.op.mnemonic().trim_end_matches(['_', '0', '1', '2', '3']))
    };
    let excerpt = |all: &[Instruction]| {
        let shown = all.iter().skip(at.saturating_sub(1)).take(3);
        shown.map(Instruction::to_string).collect::<Vec<_>>().join("; ")
    };
    let line = theirs.get(at).or(theirs.last()).and_then(|it| it.line).unwrap_or(0);
    let example =
        format!("  line {line}, @{at}\n  javac: {}\n  slc:   {}", excerpt(theirs), excerpt(ours));
    Some((format!("javac has {}, slc has {}", family(theirs), family(ours)), example))
}

#[cfg(test)]
mod tests {
    use slc_classfile::Op;

    use super::*;

    fn body(instructions: &[(Op, &str)]) -> Vec<Instruction> {
        let one = |&(op, operands): &(Op, &str)| Instruction {
            offset: 0,
            line: None,
            op,
            operands: operands.into(),
        };
        instructions.iter().map(one).collect()
    }

    #[test]
    fn a_difference_is_named_by_its_cause_and_not_by_the_jumps_that_it_moves() {
        let theirs = body(&[(Op::ifeq, "@2"), (Op::aload_0, ""), (Op::areturn, "")]);
        let ours =
            body(&[(Op::ifeq, "@3"), (Op::aload_0, ""), (Op::checkcast, "A"), (Op::areturn, "")]);
        assert_eq!(
            instruction_difference(&theirs, &ours).unwrap().0,
            "javac has areturn, slc has checkcast"
        );
        let elsewhere = body(&[(Op::ifeq, "@1"), (Op::aload_0, ""), (Op::areturn, "")]);
        assert_eq!(
            instruction_difference(&theirs, &elsewhere).unwrap().0,
            "javac has ifeq, slc has ifeq"
        );
        assert_eq!(instruction_difference(&theirs, &theirs), None);
    }
}
