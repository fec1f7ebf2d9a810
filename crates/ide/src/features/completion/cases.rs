//! Completes the cases that a `switch` on an enum or a sealed type still lacks.

use slc_defs::hir::{CaseLabel, Modifiers, Switch};
use slc_refs::{Definition, Meaning, TypedBody, Witness};
use slc_syntax::cst;
use slc_syntax::{Feature, NodeKind, SyntaxNode};

use super::context::Expected;
use super::keywords::switch_at;
use super::ranking::{Follower, nearness};
use super::snippet::Template;
use super::{Candidate, Completion, Found, Request, Subject};
use crate::edit::{Place, SwitchAt};
use crate::features::entity::Entity;
use crate::features::typing_position::Qualifier;

pub(super) fn add(request: &Request<'_>, found: &mut Found) -> Option<()> {
    let (position, context) = (request.position, &request.context);
    let node = match &context.expected {
        _ if request.qualifier.is_some() => return None,
        Expected::CaseLabel(switch) => switch.clone(),
        Expected::Statement if request.matches("case") => switch_at(context.before.as_ref()?)?,
        _ => return None,
    };
    let place = Place::at(position.db, position.file, node.text_range().start());
    let (typed, mut switch) = (place.typed()?, SwitchAt::new(&place, node.clone())?);
    let others = request.other_labels(typed, switch.switch);
    switch.switch = &others;
    let is_bare = matches!(request.follower, Follower::Nothing);
    if context.expected == Expected::Statement {
        found.candidates.extend(request.all_cases(&switch, &node).filter(|_| is_bare));
    } else {
        found.candidates.extend(request.constants(typed, &others));
        let missing =
            switch.missing().filter(|_| is_bare && request.has(Feature::SwitchPatterns))?;
        found.candidates.extend(missing.iter().filter_map(|it| request.pattern(&switch, it)));
    }
    Some(())
}

impl Request<'_> {
    /// A `switch` without the label that is being typed, or a `default`, which would hide what else
    /// it could list.
    fn other_labels(&self, typed: &TypedBody, switch: &Switch) -> Switch {
        let here = self.position.word.as_ref().and_then(|word| self.position.index_in_body(word));
        let is_other = |label: &CaseLabel| match *label {
            CaseLabel::Constant(it) => Some(typed.body[it].span.last) != here,
            CaseLabel::Pattern(it) => {
                Some(typed.body[it].span.first) != here && !typed[it].ty.is_error()
            }
            CaseLabel::Default(_) => false,
        };
        let mut others = switch.clone();
        for case in &mut others.cases {
            case.labels = case.labels.iter().copied().filter(is_other).collect();
        }
        others
    }

    /// The constants of the selector's enum that no label names.
    fn constants(&self, typed: &TypedBody, switch: &Switch) -> Vec<Candidate> {
        let labels = switch.cases.iter().flat_map(|case| &case.labels);
        let named = Vec::from_iter(labels.filter_map(|label| match *label {
            CaseLabel::Constant(it) => match typed[it].meaning {
                Meaning::Field(field, _) => Some(field.id),
                _ => None,
            },
            _ => None,
        }));
        let selector = Qualifier::Type(typed[switch.selector].ty);
        let mut members = self.position.members(selector, |name| self.matches(name.as_str()));
        members.retain(|member| {
            matches!(member.definition, Definition::Field(field)
                if field.modifiers.contains(Modifiers::ENUM_CONSTANT) && !named.contains(&field.id))
        });
        let candidates = members.into_iter().map(|member| Candidate {
            name: member.name,
            subject: Subject::Named(member.definition),
            nearness: nearness::MISSING_CASE,
        });
        candidates.collect()
    }

    /// A whole pattern, listed under the name of its class.
    fn pattern(&self, switch: &SwitchAt<'_>, witness: &Witness) -> Option<Candidate> {
        let class = match *witness {
            Witness::Type(ty) => Entity::Class(ty.class()?),
            Witness::Record(class, _) => Entity::Class(class),
            Witness::Any | Witness::Constant(..) => return None,
        };
        let (view, mut editor) = (self.position.view(), self.editor.clone());
        let text = switch.labels(&mut editor, std::slice::from_ref(witness))?.pop()?;
        let item = Completion::new(view.name(class).as_str(), Some(view.kind(class)), text.clone());
        let item = Completion { text, edits: editor.finish(), ..item };
        Some(Candidate::written(item, nearness::MISSING_CASE))
    }

    /// One item that inserts every missing case, in the style of those that are there.
    fn all_cases(&self, switch: &SwitchAt<'_>, node: &SyntaxNode) -> Option<Candidate> {
        let (mut editor, mut template) = (self.editor.clone(), Template::default());
        let labels = switch.labels(&mut editor, &switch.missing()?)?;
        let mut marks = node.children().flat_map(|case| cst::own_tokens(&case));
        let has_arrows = self.has(Feature::SwitchRules) && !marks.any(|it| it.text() == ":");
        for (position, label) in labels.iter().enumerate() {
            template.text(if position == 0 { "case " } else { "\ncase " }).text(label);
            template.text(if has_arrows { " -> " } else { ":\n\t" });
            match (cst::node_kind(node), has_arrows) {
                (NodeKind::SwitchExpr, _) => template.placeholder(&editor.stub_body(self.scope())?),
                (_, true) => template.text("{").placeholder("").text("}"),
                (_, false) => template.placeholder("").text("break;"),
            };
        }
        let detail = match labels.len() {
            1 => "the missing case".to_owned(),
            count => format!("the {count} missing cases"),
        };
        let item =
            Completion { edits: editor.finish(), ..Completion::new("case …", None, detail) };
        Some(Candidate::written(template.fill(self, item), nearness::ALL_CASES))
    }
}
