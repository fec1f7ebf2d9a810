//! Gathers what is said of a declaration: its own comment, and what a method's leaves to the methods
//! that it overrides.

mod inline;

use std::cell::Cell;

use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, MemberId, Name};
use slc_syntax::javadoc::{self, BlockTag, Doc, Inline, Reference, Subject};

use super::tree::{Element, Node};
use crate::edit::parameter_names;
use crate::features::describe::View;
use crate::features::entity::{Entity, owner_of_parameter};

/// How many inherited parts one text may take in. Each may have `{@inheritDoc}` twice.
const MAX_INHERITED: u32 = 256;

/// A part of a comment that can be inherited.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part<'a> {
    Description,
    TypeParameter(usize),
    Parameter(usize),
    Result,
    /// With the exception's simple name.
    Throws(&'a str),
}

/// The comment of a class or member, which is empty if it has none.
struct Comment<'a> {
    view: View<'a>,
    owner: Entity,
    doc: Doc,
    inherited: &'a Cell<u32>,
}

fn text(text: &str) -> Node {
    Node::Text(text.to_owned())
}

fn is_blank(content: &[Inline]) -> bool {
    content.iter().all(|it| matches!(it, Inline::Text(text) if text.trim().is_empty()))
}

fn reference_text(reference: &Reference) -> String {
    reference.text.trim_start_matches('#').replace("##", " § ").replace('#', ".")
}

fn thrown(tag: &BlockTag) -> Option<&Reference> {
    match &tag.subject {
        Some(Subject::Reference(reference)) if tag.name == "throws" => Some(reference),
        _ => None,
    }
}

fn simple_name(reference: &Reference) -> &str {
    reference.path.last().map_or("", |word| &word.text)
}

fn title(tag: &str) -> &str {
    match tag {
        "apiNote" => "API note",
        "implSpec" => "Implementation requirements",
        "implNote" => "Implementation note",
        "see" => "See also",
        "since" => "Since",
        "author" => "Author",
        "version" => "Version",
        "jls" => "JLS",
        "jvms" => "JVMS",
        other => other,
    }
}

/// Adds a heading with one entry on its line, or with a list.
fn add_section(nodes: &mut Vec<Node>, title: &str, entries: Vec<Vec<Node>>, is_list: bool) {
    if entries.is_empty() {
        return;
    }
    nodes.extend([Node::ParagraphBreak, Element::Strong.around(&format!("{title}:")), text(" ")]);
    if is_list || entries.len() > 1 {
        let items = entries.into_iter().map(|entry| Node::Element(Element::Item, entry));
        nodes.push(Node::Element(Element::List { is_ordered: false }, items.collect()));
    } else {
        nodes.extend(entries.into_iter().flatten());
    }
}

fn entry(name: &str, content: Vec<Node>) -> Vec<Node> {
    let dash = (!content.is_empty()).then(|| text(" – "));
    [Element::Code.around(name)].into_iter().chain(dash).chain(content).collect()
}

/// The declaration whose `@param` tells of an entity, and the part that does.
fn as_parameter(view: View<'_>, entity: Entity) -> Option<(Entity, Part<'static>)> {
    Some(match entity {
        Entity::Formal(member, position) => (Entity::Member(member), Part::Parameter(position)),
        Entity::Local(_, local) => {
            let (member, decl) = owner_of_parameter(view.typed()?, local)?;
            let position =
                decl.parameters.iter().position(|it| it.name.name == view.name(entity))?;
            (Entity::Member(member), Part::Parameter(position))
        }
        Entity::TypeVariable(variable) => {
            let class = variable.class;
            let method = variable.method.map(|key| Entity::Member(MemberId { class, key }));
            (
                method.unwrap_or(Entity::Class(class)),
                Part::TypeParameter(variable.position as usize),
            )
        }
        Entity::Member(member) => {
            let components = view.program().record_components(member.class);
            let position = components.iter().position(|it| it.id == member)?;
            (Entity::Class(member.class), Part::Parameter(position))
        }
        _ => return None,
    })
}

/// All that is said of an entity.
pub(super) fn document(view: View<'_>, entity: Entity) -> Vec<Node> {
    let inherited = &Cell::new(0);
    let parameter = as_parameter(view, entity);
    let as_parameter =
        parameter.and_then(|(owner, part)| Comment::of(view, owner, inherited).part(part));
    match entity {
        Entity::Class(_) | Entity::Member(_) if as_parameter.is_none() => {
            Comment::of(view, entity, inherited).whole()
        }
        _ => as_parameter.unwrap_or_default(),
    }
}

impl<'a> Comment<'a> {
    fn of(view: View<'a>, owner: Entity, inherited: &'a Cell<u32>) -> Self {
        let read = || {
            let file = owner.file(view.db).filter(|file| !view.db.is_outline(*file))?;
            let (text, (first, _)) = (file.text(view.db), view.extent(owner)?);
            Some(javadoc::comments_before(text, view.db.tokens(file), first).last()?.parse(text))
        };
        Self { view, owner, doc: read().unwrap_or_default(), inherited }
    }

    /// The names of the type parameters, and of the parameters or components.
    fn parameter_names(&self) -> [Vec<Name>; 2] {
        let program = self.view.program();
        let (generic, plain) = match self.owner {
            Entity::Class(class) => {
                let components = program.record_components(class).iter().map(|it| it.id.key.name);
                (&program.info(class).header.type_parameters[..], components.collect())
            }
            Entity::Member(member) => {
                let decl = self.view.member_decl(member);
                (decl.map_or(&[][..], |it| &it.type_parameters), parameter_names(program, member))
            }
            _ => Default::default(),
        };
        [generic.iter().map(|it| it.name.name).collect(), plain]
    }

    fn whole(&self) -> Vec<Node> {
        let (mut nodes, tags) = (Vec::new(), &self.doc.tags);
        let deprecation = tags.iter().find(|tag| tag.name == "deprecated");
        if deprecation.is_some() || self.view.modifiers(self.owner).contains(Modifiers::DEPRECATED)
        {
            nodes.extend([Element::Strong.around("Deprecated."), text(" ")]);
            nodes.extend(deprecation.into_iter().flat_map(|tag| self.read(&tag.content, None)));
            nodes.push(Node::ParagraphBreak);
        }
        nodes.extend(self.part(Part::Description).unwrap_or_default());
        let sorts = [
            ("Type parameters", Part::TypeParameter as fn(_) -> _),
            ("Parameters", Part::Parameter),
        ];
        for ((title, part), names) in sorts.into_iter().zip(self.parameter_names()) {
            let each = names.iter().enumerate();
            let entries =
                each.filter_map(|(at, name)| Some(entry(name.as_str(), self.part(part(at))?)));
            add_section(&mut nodes, title, entries.collect(), true);
        }
        add_section(&mut nodes, "Returns", Vec::from_iter(self.part(Part::Result)), false);
        add_section(&mut nodes, "Throws", self.exceptions(), true);
        let mut shown = vec!["deprecated", "param", "return", "throws"];
        for tag in tags {
            if !shown.contains(&&*tag.name) {
                shown.push(&tag.name);
                let alike = tags.iter().filter(|other| other.name == tag.name);
                add_section(
                    &mut nodes,
                    title(&tag.name),
                    alike.map(|it| self.other_tag(it)).collect(),
                    false,
                );
            }
        }
        nodes
    }

    fn other_tag(&self, tag: &BlockTag) -> Vec<Node> {
        let content = self.read(&tag.content, None);
        match &tag.subject {
            Some(Subject::Reference(it)) if is_blank(&tag.content) => {
                entry(&reference_text(it), Vec::new())
            }
            Some(Subject::Reference(it)) => entry(&reference_text(it), content),
            _ => content,
        }
    }

    /// Those that the comment lists, then those that are only declared and are told of above.
    fn exceptions(&self) -> Vec<Vec<Node>> {
        let listed = self.doc.tags.iter().filter_map(|tag| Some((thrown(tag)?, &tag.content)));
        let mut entries = Vec::from_iter(listed.clone().map(|(class, content)| {
            entry(&class.text, self.read(content, Some(Part::Throws(simple_name(class)))))
        }));
        let Entity::Member(member) = self.owner else { return entries };
        let declared = self.view.member_decl(member).into_iter().flat_map(|decl| &decl.throws);
        for name in declared.filter_map(|it| it.last_name()).map(|it| it.name.as_str()) {
            if listed.clone().all(|(class, _)| simple_name(class) != name) {
                entries.extend(self.inherited(Part::Throws(name), None).map(|it| entry(name, it)));
            }
        }
        entries
    }

    fn part(&self, part: Part<'_>) -> Option<Vec<Node>> {
        self.own(part).or_else(|| self.inherited(part, None))
    }

    fn own(&self, part: Part<'_>) -> Option<Vec<Node>> {
        let [generic, plain] = self.parameter_names();
        let is_named =
            |names: &[Name], at: usize, text| names.get(at).is_some_and(|it| it.as_str() == text);
        let tag = self.doc.tags.iter().find(|tag| match (part, &tag.subject) {
            (Part::TypeParameter(at), Some(Subject::TypeParameter(it))) => {
                is_named(&generic, at, &it.text)
            }
            (Part::Parameter(at), Some(Subject::Parameter(it))) => is_named(&plain, at, &it.text),
            (Part::Throws(name), _) => thrown(tag).is_some_and(|it| simple_name(it) == name),
            _ => part == Part::Result && tag.name == "return",
        });
        let inline_result = || {
            let mut all = self.doc.description.iter().filter(|_| part == Part::Result);
            all.find_map(|it| if let Inline::Return(content) = it { Some(content) } else { None })
        };
        let content = match part {
            Part::Description => &self.doc.description,
            _ => tag.map(|tag| &tag.content).or_else(inline_result)?,
        };
        (!is_blank(content)).then(|| self.read(content, Some(part)))
    }

    /// What the nearest overridden method that has the part says, at or above `from` if that is given.
    fn inherited(&self, part: Part<'_>, from: Option<ClassId>) -> Option<Vec<Node>> {
        let (Entity::Member(member), program) = (self.owner, self.view.program()) else {
            return None;
        };
        let method = self.view.method(member).filter(|it| !it.modifiers.is_static())?;
        (self.inherited.replace(self.inherited.get() + 1) < MAX_INHERITED).then_some(())?;
        let mut above = program
            .overridden_methods(method)
            .filter(|it| from.is_none_or(|class| program.is_subclass(class, it.id.class)));
        above.find_map(|it| {
            let read = |view: View<'_>, owner| Comment::of(view, owner, self.inherited).own(part);
            self.view.preferring_source(Entity::Member(it.id), read)
        })
    }
}
