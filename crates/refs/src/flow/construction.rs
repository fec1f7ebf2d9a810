//! Puts a class's initialisers and constructors together, in the order they run.

use rustc_hash::FxHashMap;
use slc_defs::hir::{ClassDecl, ClassKind, MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Code, MemberId, Owner, Site};

use super::exceptions::{allows, report_unhandled};
use super::summary::{Delegation, Exit, Summary};
use super::variable_set::{Variable, VariableSet};
use super::variables::{is_blank_final, report_second_assignment};
use crate::findings::Findings;
use crate::{Program, implied_modifiers};

/// How many fields one message names.
const MAX_NAMED_FIELDS: usize = 4;
/// How many calls of a cycle one message points at.
const MAX_NAMED_CALLS: usize = 8;

/// Checks what no single body shows: that each blank final field is assigned once and before it is
/// read, that initialisers throw only what constructors declare, and that no constructor calls
/// itself. `summaries` are in source order. This changes the owner of `findings`.
pub(crate) fn check_construction(
    program: Program<'_>,
    class: ClassId,
    decl: &ClassDecl,
    summaries: &[(&MemberDecl, &Summary)],
    findings: &mut Findings,
) {
    let id = |member: &MemberDecl| MemberId { class, key: member.key };
    let is_static = |member: &MemberDecl| implied_modifiers(decl.header.kind, member).is_static();
    let (mut constructors, mut initializers) = (Vec::new(), Vec::new());
    for &(member, summary) in summaries {
        let code = Part { id: id(member), is_static: is_static(member), summary };
        let is_constructor = member.key.kind == MemberKind::Constructor;
        if is_constructor { &mut constructors } else { &mut initializers }.push(code);
    }
    initializers.sort_by_key(|it| !it.is_static);

    // A class that lost members to a syntax error may have lost the one that assigns a field.
    let is_whole = !decl.header.modifiers.contains(Modifiers::BROKEN);
    let blank_finals = decl.members.iter().filter(|member| {
        let is_first_of_its_name = member.key.kind == MemberKind::Field && member.key.index == 0;
        is_whole && is_first_of_its_name && is_blank_final(member.modifiers)
    });
    let blank_finals: Vec<_> = blank_finals.map(|it| (id(it), is_static(it))).collect();
    let mut construction = Construction {
        program,
        findings,
        unassigned: blank_finals.iter().copied().collect(),
        assignments: FxHashMap::default(),
    };
    for initializer in &initializers {
        construction.check_field_uses(initializer);
        construction.check_exceptions(initializer, &constructors);
        construction.apply(initializer);
    }
    let mut missing = blank_finals;
    missing.retain(|it| construction.unassigned.contains_key(&it.0));

    let has_constructor = decl.members.iter().any(|it| it.key.kind == MemberKind::Constructor);
    if !has_constructor && decl.header.kind != ClassKind::Interface {
        for &(field, is_static) in &missing {
            construction.report_never_assigned(field, is_static, decl.header.kind);
        }
    }
    for constructor in constructors.iter().filter(|it| it.is_initial()) {
        construction.check_field_uses(constructor);
        construction.check_exits(constructor.summary, &missing);
    }
    construction.check_cycles(&constructors);
}

/// A constructor or initialiser.
struct Part<'a> {
    id: MemberId,
    is_static: bool,
    summary: &'a Summary,
}

impl Part<'_> {
    /// Whether it is known to be a constructor that runs the instance initialisers itself.
    fn is_initial(&self) -> bool {
        self.summary.delegation.is_none() && !self.summary.is_broken
    }
}

struct Construction<'a> {
    program: Program<'a>,
    findings: &'a mut Findings,
    /// The fields that the initialisers so far may have left unassigned, and whether each is static.
    unassigned: FxHashMap<MemberId, bool>,
    /// Where they may have assigned each field.
    assignments: FxHashMap<MemberId, Site>,
}

impl Construction<'_> {
    fn enter(&mut self, part: &Part<'_>) {
        self.findings.owner = Owner::of_member(self.program.db, part.id);
    }

    fn check_field_uses(&mut self, part: &Part<'_>) {
        self.enter(part);
        for read in &part.summary.early_reads {
            if self.unassigned.contains_key(&read.field) {
                let name = read.field.key.name;
                let message = format!("final variable `{name}` may not have a value yet");
                self.findings
                    .report(Code::Unassigned, read.span, message)
                    .label(Site::Member(read.field), "declared here with no value")
                    .help(format!("assign `{name}` before this use"));
            }
        }
        for assignment in &part.summary.first_assignments {
            if let Some(&earlier) = self.assignments.get(&assignment.field) {
                let (name, cause) = (assignment.field.key.name, (earlier, "first assigned here"));
                report_second_assignment(self.findings, name, assignment.span, Some(cause));
            }
        }
    }

    /// Goes past an initialiser.
    fn apply(&mut self, part: &Part<'_>) {
        let Some(end) = part.summary.exits.first() else { return };
        if end.is_never_taken() {
            self.unassigned.retain(|_, is_static| *is_static != part.is_static);
            self.assignments.clear();
        }
        for field in part.summary.assigned_at(end) {
            self.unassigned.remove(&field);
        }
        for assignment in &part.summary.possible_assignments {
            self.assignments.entry(assignment.field).or_insert(self.findings.site(assignment.span));
        }
    }

    fn check_exceptions(&mut self, initializer: &Part<'_>, constructors: &[Part<'_>]) {
        let program = self.program;
        let mut thrown = initializer.summary.thrown.clone();
        if initializer.is_static || constructors.is_empty() {
            return report_unhandled(program, &thrown, self.findings, |diagnostic, _, names| {
                diagnostic.help(match initializer.is_static {
                    true => "catch it with `try`: static initialisation may throw nothing checked"
                        .to_owned(),
                    false => {
                        format!("catch it with `try`, or add a constructor that `throws {names}`")
                    }
                });
            });
        }
        let lacking = |exception| {
            constructors.iter().filter(|it| it.is_initial()).find(|constructor| {
                let method = program.member(constructor.id).and_then(|it| it.as_method());
                method.is_some_and(|method| !allows(program, &method.throws, exception))
            })
        };
        thrown.retain(|it| lacking(it.exception).is_some());
        report_unhandled(program, &thrown, self.findings, |diagnostic, thrown, names| {
            if let Some(constructor) = lacking(thrown.exception) {
                diagnostic
                    .label(Site::Member(constructor.id), "this constructor does not declare it");
            }
            diagnostic
                .help(format!("catch it with `try`, or add `throws {names}` to every constructor"));
        });
    }

    fn report_never_assigned(&mut self, field: MemberId, is_static: bool, class: ClassKind) {
        let message = format!("final variable `{}` may never get a value", field.key.name);
        let help = match (class, is_static) {
            (ClassKind::Globals, _) => "give it an initialiser",
            (_, true) => "give it an initialiser, or assign it on every path of a `static` block",
            (_, false) => "give it an initialiser, or assign it in a constructor",
        };
        self.findings.report_at(Code::Unassigned, Site::Member(field), message).help(help);
    }

    /// Checks that a constructor assigns the fields that the initialisers left `missing`.
    fn check_exits(&mut self, constructor: &Summary, missing: &[(MemberId, bool)]) {
        let (mut variables, mut required) = (FxHashMap::default(), VariableSet::default());
        for &(variable, field) in &constructor.fields {
            if self.unassigned.get(&field) == Some(&false) {
                variables.insert(field, variable);
                required.insert(variable);
            }
        }
        for (position, exit) in constructor.exits.iter().enumerate() {
            if variables.len() == missing.len() && !exit.unassigned.intersects(&required) {
                continue;
            }
            let left = missing.iter().filter(|&&(field, is_static)| match is_static {
                // javac 17 reports it at the constructor's end, though nothing there can assign it.
                true => position == 0,
                false => {
                    let variable = variables.get(&field).copied();
                    exit.unassigned.contains(variable.unwrap_or(Variable::OTHER_FIELDS))
                }
            });
            self.report_exit(exit, left.copied());
        }
    }

    fn report_exit(&mut self, exit: &Exit, mut left: impl Iterator<Item = (MemberId, bool)>) {
        let named: Vec<_> = left.by_ref().take(MAX_NAMED_FIELDS).collect();
        let names: Vec<_> = named.iter().map(|it| it.0.key.name.as_str()).collect();
        let (noun, pronoun) = match names.len() {
            0 => return,
            1 => ("field", "it"),
            _ => ("fields", "each"),
        };
        let (names, more) = (names.join("`, `"), left.next().map_or("", |_| " and others"));
        let message =
            format!("final {noun} `{names}`{more} may have no value when the constructor ends");
        let diagnostic = self.findings.report(Code::Unassigned, exit.span, message);
        for (field, _) in &named {
            diagnostic.label(Site::Member(*field), "declared here with no value");
        }
        diagnostic.help(match named.iter().any(|it| it.1) {
            true => {
                "give a static field an initialiser, or assign it in a `static` block".to_owned()
            }
            false => format!("assign {pronoun} on every path through the constructor"),
        });
    }

    fn check_cycles(&mut self, constructors: &[Part<'_>]) {
        let (mut unvisited, mut first_mentions) = (FxHashMap::default(), FxHashMap::default());
        for constructor in constructors {
            first_mentions.entry(constructor.id).or_insert(Site::Member(constructor.id));
            if let Some(Delegation { span, target: Some(target) }) = constructor.summary.delegation
            {
                let call = Site::Tokens(Owner::of_member(self.program.db, constructor.id), span);
                unvisited.insert(constructor.id, (call, target));
                first_mentions.entry(target).or_insert(call);
            }
        }
        for constructor in constructors {
            let (mut path, mut next) = (Vec::new(), constructor.id);
            while let Some((call, target)) = unvisited.remove(&next) {
                path.push((next, call));
                next = target;
            }
            let Some(start) = path.iter().position(|it| it.0 == next) else { continue };
            // javac points at the first mention of the constructor, which may be a call of it.
            let (site, declaration) = (first_mentions[&next], Site::Member(next));
            let message = match site == declaration {
                true => "this constructor calls itself",
                false => "this runs a constructor that calls itself",
            };
            let diagnostic = self.findings.report_at(Code::ConstructorCycle, site, message);
            if site != declaration {
                diagnostic.label(declaration, "this constructor");
            }
            for &(_, call) in path[start..].iter().filter(|it| it.1 != site).take(MAX_NAMED_CALLS) {
                diagnostic.label(call, "through this call");
            }
            diagnostic.help("end the chain with a constructor that does not call `this(…)`");
        }
    }
}
