//! What an entity is: its sort, name, type and place.

mod header;

use std::sync::Arc;

pub(super) use header::type_parameters_text;
use slc_defs::hir::{MemberDecl, Modifiers, Parameter, Span, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name, file_items};
use slc_refs::{Family, Field, Method, Program, Signature, Ty, TypedBody};
use slc_syntax::NodeKind;
use slc_syntax::cst::{self, CstNode};

use super::entity::Entity;
use super::{Symbol, SymbolKind, modules};
use crate::Location;
use crate::database::Database;
use crate::file_links::{FileBody, member_decl};
use crate::views::Describer;

/// Describes entities. What is declared in a body is known only to a view of that body.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) db: &'a Database,
    /// The file in whose language types are written.
    pub(super) file: File,
    pub(super) body: Option<&'a FileBody>,
}

impl From<Family> for SymbolKind {
    fn from(family: Family) -> Self {
        match family {
            Family::Local => Self::Local,
            Family::Parameter => Self::Parameter,
            Family::InstanceField => Self::InstanceField,
            Family::ClassField => Self::ClassField,
            Family::Global => Self::Global,
            Family::StaticLocal => Self::StaticLocal,
        }
    }
}

impl<'a> View<'a> {
    pub(super) fn typed(self) -> Option<&'a TypedBody> {
        self.body.map(|body| &*body.typed)
    }

    pub(super) fn describer(self) -> Describer<'a> {
        Describer { db: self.db, file: self.file, body: self.typed() }
    }

    pub(super) fn program(self) -> Program<'a> {
        self.describer().program()
    }

    /// A member's header. An implicit constructor has none.
    pub(super) fn member_decl(self, member: MemberId) -> Option<&'a MemberDecl> {
        member_decl(self.program(), member)
    }

    pub(super) fn method(self, member: MemberId) -> Option<&'a Arc<Method>> {
        self.program().member(member)?.as_method()
    }

    pub(super) fn field(self, member: MemberId) -> Option<Field> {
        self.program().member(member)?.as_field()
    }

    fn formal(self, member: MemberId, index: usize) -> Option<&'a Parameter> {
        self.member_decl(member)?.parameters.get(index)
    }

    /// See [`Entity::declarer`].
    pub(super) fn declarer(self, entity: Entity) -> Entity {
        entity.declarer(self.db, self.typed())
    }

    /// Its modifiers, with those that its place implies.
    pub(super) fn modifiers(self, entity: Entity) -> Modifiers {
        let found = match entity {
            Entity::Class(class) => Some(self.program().info(class).modifiers),
            Entity::Member(member) => self.member_decl(member).map(|decl| {
                slc_refs::implied_modifiers(self.program().info(member.class).header.kind, decl)
            }),
            Entity::Local(_, local) => self.typed().map(|typed| typed.body[local].modifiers),
            Entity::Formal(member, index) => self.formal(member, index).map(|it| it.modifiers),
            Entity::ArrayMember(Name::LENGTH) => Some(Modifiers::FINAL),
            _ => None,
        };
        found.unwrap_or_default()
    }

    pub(super) fn kind(self, entity: Entity) -> SymbolKind {
        match entity {
            Entity::Class(class) => SymbolKind::of_class(self.program().info(class).header.kind),
            Entity::TypeVariable(_) => SymbolKind::TypeParameter,
            Entity::Member(member) => self.describer().member_kind(member),
            Entity::Local(_, local) => self
                .typed()
                .map_or(SymbolKind::Local, |it| Family::of_local(&it.body[local]).into()),
            Entity::Formal(..) => SymbolKind::Parameter,
            Entity::Label(..) => SymbolKind::Label,
            Entity::Package(_) => SymbolKind::Package,
            Entity::Module(_) => SymbolKind::Module,
            Entity::ArrayMember(Name::LENGTH) => SymbolKind::InstanceField,
            Entity::ArrayMember(_) => SymbolKind::Method,
            Entity::InferredType(_) => SymbolKind::Class,
        }
    }

    /// Its simple name, which is empty for an anonymous class. A constructor has its class's.
    pub(super) fn name(self, entity: Entity) -> Name {
        let found = match entity {
            Entity::Class(class) => Some(self.program().info(class).name()),
            Entity::TypeVariable(variable) => Some(variable.name),
            Entity::Member(member) => Some(self.describer().member_name(member)),
            Entity::Local(_, local) => self.typed().map(|typed| typed.body[local].name.name),
            Entity::Formal(member, index) => self.formal(member, index).map(|it| it.name.name),
            Entity::Label(..) => self
                .location(entity)
                .map(|label| Name::new(&slc_syntax::identifier_name(label.text()))),
            Entity::Package(dotted) | Entity::Module(dotted) => Some(modules::last_segment(dotted)),
            Entity::ArrayMember(name) => Some(name),
            Entity::InferredType(_) => None,
        };
        found.unwrap_or(Name::EMPTY)
    }

    /// A variable's type, a method's result, or the type that it is or constructs.
    pub(super) fn ty(self, entity: Entity) -> Option<Ty> {
        Some(match entity {
            Entity::Class(class) => class.into(),
            Entity::TypeVariable(variable) => variable.into(),
            Entity::InferredType(ty) => ty,
            Entity::Member(member) if member.key.name == Name::CONSTRUCTOR => member.class.into(),
            Entity::Member(member) => match self.program().member(member)? {
                Signature::Field(field) => field.ty,
                Signature::Method(method) => method.result,
                Signature::Initializer => return None,
            },
            Entity::Local(_, local) => self.typed()?[local].ty,
            Entity::Formal(member, index) => self.method(member)?.formals.get(index)?.ty,
            Entity::Label(..) | Entity::Package(_) | Entity::Module(_) | Entity::ArrayMember(_) => {
                return None;
            }
        })
    }

    /// What `ask` gives for an entity in its library's source, unless the view is of its outline.
    fn shown<T>(self, entity: Entity, ask: impl Fn(View<'_>, Entity) -> T) -> T {
        match entity.file(self.db) == Some(self.file) {
            true => ask(self, entity),
            false => self.preferring_source(entity, ask),
        }
    }

    /// The name in its declaration.
    pub(super) fn location(self, entity: Entity) -> Option<Location> {
        self.shown(entity, |view, entity| view.own_location(entity))
    }

    fn own_location(self, entity: Entity) -> Option<Location> {
        match entity {
            Entity::Module(module) => Some(modules::declaration(self.db, module)?.location),
            _ => self.db.location(entity.site(self.db, self.typed())?),
        }
    }

    /// The tokens of its whole declaration, counted from the start of its file.
    pub(super) fn extent(self, entity: Entity) -> Option<(TokenIndex, TokenIndex)> {
        let name = entity.site(self.db, self.typed())?.tokens(self.db)?.first;
        let in_body = |span: Span| self.body.map(|it| (it.base + span.first, it.base + span.last));
        let whole = match self.declarer(entity) {
            Entity::Class(class) => match class.as_local(self.db) {
                Some((_, local)) => in_body(self.typed()?.body[local].span),
                None => {
                    let extent = file_items(self.db, class.file(self.db)).class(class)?.extent;
                    Some((extent.first, extent.last))
                }
            },
            Entity::Member(member) if !self.is_written(member) => None,
            Entity::Member(member) if member.class.as_local(self.db).is_some() => {
                self.local_member_extent(member.class.file(self.db), name)
            }
            Entity::Member(member) => {
                member.lowered(self.db).map(|it| (it.first_token, it.last_token))
            }
            Entity::Local(_, local) => {
                let body = &self.typed()?.body;
                let (ty, value) = (body[local].ty, body[local].initializer);
                in_body(Span { last: value.map_or(0, |it| body[it].span.last), ..body[ty].span })
            }
            _ => None,
        };
        let (first, last) = whole.unwrap_or((name, name));
        Some((first.min(name), last.max(name)))
    }

    /// Whether a member has a declaration of its own.
    pub(super) fn is_written(self, member: MemberId) -> bool {
        self.member_decl(member).is_some_and(|decl| !decl.modifiers.contains(Modifiers::IMPLICIT))
    }

    /// Only the tree knows where the member of a local class with this name starts and ends.
    fn local_member_extent(self, file: File, name: TokenIndex) -> Option<(TokenIndex, TokenIndex)> {
        let tokens = self.db.tokens(file);
        let name = cst::token_at(&self.db.syntax_tree(file), tokens.range(name).start())?;
        let whole = name.parent_ancestors().find(|node| {
            cst::node_kind(node) == NodeKind::Param || cst::Member::cast(node.clone()).is_some()
        })?;
        // A field ends with its own declarator.
        let end = name.parent().filter(|it| cst::node_kind(it) == NodeKind::Declarator);
        let end = end.as_ref().unwrap_or(&whole).text_range().end();
        let before = |offset| tokens.index_from(offset);
        Some((before(whole.text_range().start()), before(end).checked_sub(1)?))
    }

    /// The qualified name of the class, method or package that it is declared in.
    pub(super) fn container(self, entity: Entity) -> Option<String> {
        let program = self.program();
        let class = match entity {
            Entity::Class(class) => match program.info(class) {
                slc_defs::ClassInfo { outer: Some(outer), .. } => *outer,
                info => return (info.package != Name::EMPTY).then(|| info.package.to_string()),
            },
            Entity::TypeVariable(variable) => match variable.method {
                Some(key) => {
                    let method = Entity::Member(MemberId { class: variable.class, key });
                    return Some(self.qualified_name(method));
                }
                None => variable.class,
            },
            Entity::Member(member) => member.class,
            _ => return None,
        };
        (!program.info(class).is_globals()).then(|| program.qualified_name(class))
    }

    /// Its name after that of its container.
    pub(super) fn qualified_name(self, entity: Entity) -> String {
        let container = self.container(entity).map(|name| name + ".").unwrap_or_default();
        container + self.name(entity).as_str()
    }

    pub(super) fn symbol(self, entity: Entity) -> Option<Symbol> {
        self.shown(entity, |view, entity| view.own_symbol(entity))
    }

    fn own_symbol(self, entity: Entity) -> Option<Symbol> {
        match entity {
            Entity::Module(module) => return modules::declaration(self.db, module),
            Entity::InferredType(ty) => return self.class_symbol(ty.class()?),
            _ => {}
        }
        let (file, location) = (entity.file(self.db)?, self.own_location(entity)?);
        let (first, last) = self.extent(entity)?;
        let name = match (entity, self.name(entity)) {
            (Entity::Class(class), Name::EMPTY) => self.program().class_name(class),
            (_, Name::INITIALIZER) => "<initializer>".to_owned(),
            (_, Name::EMPTY) => location.text().to_owned(),
            (_, name) => name.to_string(),
        };
        Some(Symbol {
            name,
            kind: self.kind(entity),
            signature: self.signature(entity)?,
            container: self.container(entity),
            location,
            extent: self.db.span_location(file, Span { last, ..Span::token(first) }).range,
        })
    }

    pub(super) fn class_symbol(self, class: ClassId) -> Option<Symbol> {
        self.symbol(Entity::Class(class))
    }
}
