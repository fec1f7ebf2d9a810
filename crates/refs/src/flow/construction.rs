//! Puts a class's initialisers and constructors together, in the order they run.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ClassDecl, ClassKind, MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Code, MemberId, Owner, Remedy, Site};

use super::assignments::report_second_assignment;
use super::constructor_cycles::check_cycles;
use super::exceptions::report_unhandled;
use super::summary::{Exit, Summary};
use super::variable_set::{Variable, VariableSet};
use super::variables::is_blank_final;
use crate::findings::Findings;
use crate::{Program, implied_modifiers};

/// How many fields one message names.
const MAX_NAMED_FIELDS: usize = 4;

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
    let kind = decl.header.kind;
    let id = |member: &MemberDecl| MemberId { class, key: member.key };
    let is_static = |member: &MemberDecl| implied_modifiers(kind, member).is_static();
    let (mut constructors, mut statics, mut initializers) = (Vec::new(), Vec::new(), Vec::new());
    for &(member, summary) in summaries {
        let part = Part { id: id(member), modifiers: implied_modifiers(kind, member), summary };
        match member.key.kind {
            MemberKind::Constructor => constructors.push(part),
            _ if part.modifiers.is_static() => statics.push(part),
            _ => initializers.push(part),
        }
    }
    let initial: Vec<_> = constructors.iter().filter(|it| it.is_initial()).collect();

    // A class that lost members to a syntax error may have lost the one that assigns a field.
    let is_whole = !decl.header.modifiers.contains(Modifiers::BROKEN);
    let blank_finals = decl.members.iter().filter(|member| {
        let is_first_of_its_name = member.key.kind == MemberKind::Field && member.key.index == 0;
        // Any other instance field of a record is an error already.
        let is_allowed = kind != ClassKind::Record
            || member.modifiers.intersects(Modifiers::COMPONENT | Modifiers::STATIC);
        is_whole && is_first_of_its_name && is_allowed && is_blank_final(member.modifiers)
    });
    let blank_finals: Vec<_> = blank_finals.map(|it| (id(it), is_static(it))).collect();
    let mut construction = Construction {
        program,
        findings,
        unassigned: blank_finals.iter().copied().collect(),
        assigned_in_prologues: FxHashSet::default(),
        assignments: FxHashMap::default(),
        prologue_assignments: FxHashMap::default(),
    };
    statics.iter().for_each(|it| construction.initializer(it, &constructors));
    for &(field, is_static) in &blank_finals {
        if is_static && construction.unassigned.remove(&field).is_some() && !kind.is_interface() {
            construction.report_never_assigned(field, true, kind);
        }
    }
    construction.instance_initializers(&initializers, &constructors);

    let fields = blank_finals.into_iter().map(|it| it.0);
    let missing: Vec<_> = fields.filter(|it| construction.unassigned.contains_key(it)).collect();
    let mut members = decl.members.iter().chain(decl.generated.iter().map(|it| &it.decl));
    let has_constructor = members.any(|it| it.key.kind == MemberKind::Constructor);
    let leaves_finals = !has_constructor || decl.generated.iter().any(|it| it.leaves_finals);
    if leaves_finals && kind != ClassKind::Record {
        missing.iter().for_each(|&field| construction.report_never_assigned(field, false, kind));
    }
    for constructor in initial {
        construction.check_field_uses(constructor);
        if kind != ClassKind::Record || constructor.must_assign_components(program) {
            construction.check_exits(constructor.summary, &missing);
        }
    }
    check_cycles(program.db, &constructors, findings);
}

/// A constructor or initialiser.
pub(super) struct Part<'a> {
    pub(super) id: MemberId,
    modifiers: Modifiers,
    pub(super) summary: &'a Summary,
}

impl Part<'_> {
    /// Whether it is known to be a constructor that runs the instance initialisers itself.
    fn is_initial(&self) -> bool {
        self.summary.delegation.is_none() && !self.summary.is_broken
    }

    /// Whether it is a record's normal canonical constructor (JLS 8.10.4). A compact one assigns
    /// them implicitly, and any other is in error for lacking `this(…)`.
    fn must_assign_components(&self, program: Program<'_>) -> bool {
        let method = program.member(self.id).and_then(|it| it.as_method());
        !self.modifiers.contains(Modifiers::COMPACT)
            && method.is_some_and(|method| crate::declarations::is_canonical(program, method))
    }
}

struct Construction<'a> {
    program: Program<'a>,
    findings: &'a mut Findings,
    /// The fields that the initialisers so far may have left unassigned, and whether each is static.
    unassigned: FxHashMap<MemberId, bool>,
    /// Where they may have assigned each field.
    assignments: FxHashMap<MemberId, Site>,
    /// The fields that every constructor has assigned by the time the initialisers run.
    assigned_in_prologues: FxHashSet<MemberId>,
    /// Where some constructor may have assigned each field by then.
    prologue_assignments: FxHashMap<MemberId, Site>,
}

impl Construction<'_> {
    fn enter(&mut self, part: &Part<'_>) {
        self.findings.owner = Owner::of_member(self.program.db, part.id);
    }

    fn initializer(&mut self, initializer: &Part<'_>, constructors: &[Part<'_>]) {
        self.check_field_uses(initializer);
        self.check_exceptions(initializer, constructors);
        self.apply(initializer);
    }

    /// These run after the prologue of whichever constructor calls `super(…)`.
    fn instance_initializers(&mut self, initializers: &[Part<'_>], constructors: &[Part<'_>]) {
        for (position, constructor) in constructors.iter().filter(|it| it.is_initial()).enumerate()
        {
            let prologue = &constructor.summary.prologue;
            match position {
                0 => self.assigned_in_prologues.extend(&prologue.definitely_assigned),
                _ => self
                    .assigned_in_prologues
                    .retain(|it| prologue.definitely_assigned.contains(it)),
            }
            self.enter(constructor);
            let assignments = prologue.possible_assignments.iter();
            let sites = assignments.map(|it| (it.field, self.findings.site(it.span)));
            self.prologue_assignments.extend(sites);
        }
        initializers.iter().for_each(|it| self.initializer(it, constructors));
        // One constructor's prologue is nothing to another.
        self.prologue_assignments.clear();
    }

    fn check_field_uses(&mut self, part: &Part<'_>) {
        self.enter(part);
        for read in &part.summary.early_reads {
            if self.unassigned.contains_key(&read.field)
                && !self.assigned_in_prologues.contains(&read.field)
            {
                let name = read.field.key.name;
                let message = format!("final variable `{name}` may not have a value yet");
                let help = match part.modifiers.contains(Modifiers::COMPACT) {
                    true => format!("use the parameter `{name}`: the field gets its value last"),
                    false => format!("assign `{name}` before this use"),
                };
                self.findings
                    .report(Code::Unassigned, read.span, message)
                    .label(Site::Member(read.field), "declared here with no value")
                    .help(help)
                    .remedy(
                        part.modifiers
                            .contains(Modifiers::COMPACT)
                            .then(|| Remedy::replace(read.span, name.as_str())),
                    );
            }
        }
        for assignment in &part.summary.first_assignments {
            let in_prologue = self.prologue_assignments.get(&assignment.field);
            if let Some(&earlier) = self.assignments.get(&assignment.field).or(in_prologue) {
                let (name, cause) = (assignment.field.key.name, (earlier, "first assigned here"));
                report_second_assignment(self.findings, name, assignment.span, Some(cause));
            }
        }
    }

    /// Goes past an initialiser.
    fn apply(&mut self, part: &Part<'_>) {
        let Some(end) = part.summary.exits.first() else { return };
        if end.is_never_taken() {
            self.unassigned.retain(|_, is_static| *is_static != part.modifiers.is_static());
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
        if initializer.modifiers.is_static() || constructors.is_empty() {
            return report_unhandled(program, &thrown, self.findings, |diagnostic, _, names| {
                diagnostic.help(match initializer.modifiers.is_static() {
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
                method.is_some_and(|method| !program.clause_allows(&method.throws, exception))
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
    fn check_exits(&mut self, constructor: &Summary, missing: &[MemberId]) {
        let (mut variables, mut required) = (FxHashMap::default(), VariableSet::default());
        for &(variable, field) in &constructor.fields {
            if self.unassigned.get(&field) == Some(&false) {
                variables.insert(field, variable);
                required.insert(variable);
            }
        }
        for exit in &constructor.exits {
            if variables.len() == missing.len() && !exit.unassigned.intersects(&required) {
                continue;
            }
            let left = missing.iter().filter(|&field| {
                let variable = variables.get(field).copied();
                exit.unassigned.contains(variable.unwrap_or(Variable::OTHER_FIELDS))
            });
            self.report_exit(exit, left.copied());
        }
    }

    fn report_exit(&mut self, exit: &Exit, mut left: impl Iterator<Item = MemberId>) {
        let named: Vec<_> = left.by_ref().take(MAX_NAMED_FIELDS).collect();
        let names: Vec<_> = named.iter().map(|it| it.key.name.as_str()).collect();
        let (noun, pronoun) = match names.len() {
            0 => return,
            1 => ("field", "it"),
            _ => ("fields", "each"),
        };
        let (names, more) = (names.join("`, `"), left.next().map_or("", |_| " and others"));
        let message =
            format!("final {noun} `{names}`{more} may have no value when the constructor ends");
        let diagnostic = self.findings.report(Code::Unassigned, exit.span, message);
        for field in &named {
            diagnostic.label(Site::Member(*field), "declared here with no value");
        }
        diagnostic.help(format!("assign {pronoun} on every path through the constructor"));
    }
}
