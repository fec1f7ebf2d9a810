//! What an entity is: its sort, name, type, header and place.

use slc_defs::hir::{
    ClassKind, MemberDecl, MemberKind, Modifiers, Parameter, Span, TokenIndex, TypeRef,
};
use slc_defs::{ClassId, File, KnownClass, MemberId, Name, Owner, Site, file_items};
use slc_refs::{Family, Field, Method, Program, Signature, Ty};
use slc_syntax::TokenKind;

use super::occurrence::Entity;
use super::{Symbol, SymbolKind};
use crate::Location;
use crate::database::Database;
use crate::file_links::{FileBody, program_of};
use crate::views::Describer;

/// Describes entities. What is declared in a body is known only to a view of that body.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) db: &'a Database,
    pub(super) body: Option<&'a FileBody>,
}

impl Entity {
    /// The token that declares it.
    pub(super) fn site(self, db: &dyn slc_defs::Db, view: Option<&FileBody>) -> Option<Site> {
        let (owner, token) = match self {
            Self::Class(class) => return Some(Site::Class(class)),
            Self::Member(member) => return Some(Site::Member(member)),
            Self::Local(member, local) => (member, member.body(db)?[local].name.token),
            Self::Label(member, token) => (member, token),
            Self::Formal(member, index) => {
                let program = program_of(db, view.map(|body| &body.typed));
                (member, decl_of(program, member)?.parameters.get(index)?.name.token)
            }
            Self::Package(_) | Self::ArrayMember(_) => return None,
        };
        Some(Site::Tokens(Owner::of_member(db, owner), Span::token(token)))
    }

    /// The file that declares it.
    pub(super) fn file(self, db: &Database) -> Option<File> {
        match self {
            Self::Class(class) => Some(class.file(db)),
            Self::Member(member)
            | Self::Local(member, _)
            | Self::Formal(member, _)
            | Self::Label(member, _) => Some(member.class.file(db)),
            Self::Package(_) | Self::ArrayMember(_) => None,
        }
    }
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

fn decl_of(program: Program<'_>, member: MemberId) -> Option<&MemberDecl> {
    let scope = program.scope(member.class);
    Some(&scope.outline.members[scope.position(member.key)?])
}

fn words(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

impl<'a> View<'a> {
    pub(super) fn describer(self) -> Describer<'a> {
        Describer { db: self.db, body: self.body.map(|body| &body.typed) }
    }

    pub(super) fn program(self) -> Program<'a> {
        self.describer().program()
    }

    /// A member's header. A default constructor has none.
    pub(super) fn member_decl(self, member: MemberId) -> Option<&'a MemberDecl> {
        decl_of(self.program(), member)
    }

    pub(super) fn method(self, member: MemberId) -> Option<&'a Method> {
        Some(self.program().member(member)?.as_method()?)
    }

    pub(super) fn field(self, member: MemberId) -> Option<Field> {
        self.program().member(member)?.as_field()
    }

    fn formal(self, member: MemberId, index: usize) -> Option<&'a Parameter> {
        self.member_decl(member)?.parameters.get(index)
    }

    /// Its modifiers, with those that its place implies.
    pub(super) fn modifiers(self, entity: Entity) -> Modifiers {
        let found = match entity {
            Entity::Class(class) => Some(self.program().info(class).modifiers),
            Entity::Member(member) => self.member_decl(member).map(|decl| {
                slc_refs::implied_modifiers(self.program().info(member.class).header.kind, decl)
            }),
            Entity::Local(_, local) => self.body.map(|body| body.typed.body[local].modifiers),
            Entity::Formal(member, index) => self.formal(member, index).map(|it| it.modifiers),
            Entity::ArrayMember(Name::LENGTH) => Some(Modifiers::FINAL),
            Entity::Label(..) | Entity::Package(_) | Entity::ArrayMember(_) => None,
        };
        found.unwrap_or_default()
    }

    pub(super) fn kind(self, entity: Entity) -> SymbolKind {
        match entity {
            Entity::Class(class) => self.describer().class_kind(class),
            Entity::Member(member) => self.describer().member_kind(member),
            Entity::Local(_, local) => self
                .body
                .map_or(SymbolKind::Local, |body| Family::of_local(&body.typed.body[local]).into()),
            Entity::Formal(..) => SymbolKind::Parameter,
            Entity::Label(..) => SymbolKind::Label,
            Entity::Package(_) => SymbolKind::Package,
            Entity::ArrayMember(Name::LENGTH) => SymbolKind::InstanceField,
            Entity::ArrayMember(_) => SymbolKind::Method,
        }
    }

    /// Its simple name, which is empty for an anonymous class. A constructor has its class's.
    pub(super) fn name(self, entity: Entity) -> Name {
        let found = match entity {
            Entity::Class(class) => Some(self.program().info(class).name()),
            Entity::Member(member) => Some(self.describer().member_name(member)),
            Entity::Local(_, local) => self.body.map(|body| body.typed.body[local].name.name),
            Entity::Formal(member, index) => self.formal(member, index).map(|it| it.name.name),
            Entity::Label(..) => self
                .location(entity)
                .map(|label| Name::new(&slc_syntax::identifier_name(label.text()))),
            Entity::Package(package) => package.as_str().rsplit('.').next().map(Name::new),
            Entity::ArrayMember(name) => Some(name),
        };
        found.unwrap_or(Name::EMPTY)
    }

    /// A variable's type, a method's result, or the class that it is or constructs.
    pub(super) fn ty(self, entity: Entity) -> Option<Ty> {
        Some(match entity {
            Entity::Class(class) => class.into(),
            Entity::Member(member) if member.key.name == Name::CONSTRUCTOR => member.class.into(),
            Entity::Member(member) => match self.program().member(member)? {
                Signature::Field(field) => field.ty,
                Signature::Method(method) => method.result,
                Signature::Initializer => return None,
            },
            Entity::Local(_, local) => self.body?.typed[local].ty,
            Entity::Formal(member, index) => self.method(member)?.formals.get(index)?.ty,
            Entity::Label(..) | Entity::Package(_) | Entity::ArrayMember(_) => return None,
        })
    }

    /// The name in its declaration.
    pub(super) fn location(self, entity: Entity) -> Option<Location> {
        self.db.location(entity.site(self.db, self.body)?)
    }

    /// The tokens of its whole declaration, counted from the start of its file.
    pub(super) fn extent(self, entity: Entity) -> Option<(TokenIndex, TokenIndex)> {
        let name = entity.site(self.db, self.body)?.tokens(self.db)?.first;
        let in_body = |span: Span| self.body.map(|it| (it.base + span.first, it.base + span.last));
        let whole = match entity {
            Entity::Class(class) => match class.as_local(self.db) {
                Some((_, local)) => in_body(self.body?.typed.body[local].span),
                None => {
                    let extent = file_items(self.db, class.file(self.db)).class(class)?.extent;
                    Some((extent.first, extent.last))
                }
            },
            Entity::Member(member) if member.class.as_local(self.db).is_some() => {
                self.local_member_extent(member)
            }
            Entity::Member(member) => {
                member.lowered(self.db).map(|it| (it.first_token, it.last_token))
            }
            Entity::Local(_, local) => {
                let body = &self.body?.typed.body;
                let (ty, value) = (body[local].ty, body[local].initializer);
                in_body(Span { last: value.map_or(0, |it| body[it].span.last), ..body[ty].span })
            }
            _ => None,
        };
        let (first, last) = whole.unwrap_or((name, name));
        Some((first.min(name), last.max(name)))
    }

    /// The members of a local class have no extent of their own, so find it from their parts.
    fn local_member_extent(self, member: MemberId) -> Option<(TokenIndex, TokenIndex)> {
        let FileBody { base, typed } = self.body?;
        let class = &typed.body[member.class.as_local(self.db)?.1];
        let position = self.program().scope(member.class).position(member.key)?;
        let (decl, code) = (&class.decl.members[position], &class.code[position]);
        let tokens = self.db.tokens(member.class.file(self.db));
        let before = tokens.kinds().get(..(base + decl.ty.span.first) as usize)?;
        let ends_member = |kind: &TokenKind| {
            matches!(kind, TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace)
        };
        let first = before.iter().rposition(ends_member)? as TokenIndex + 1;
        let block = code.block.map(|block| typed.body[block].span);
        let code = block.or(code.initializer.map(|value| typed.body[value].span));
        Some((first, base + code.map_or(decl.name_token, |span| span.last)))
    }

    /// A type's name, or how it is written if it is unknown.
    fn type_text(self, ty: Ty, written: &TypeRef, sizes: &[u32]) -> String {
        if ty.is_error() && !written.path().is_empty() {
            let path: Vec<_> = written.path().iter().map(|part| part.name.as_str()).collect();
            return path.join(".") + &"[]".repeat(written.dimensions.into());
        }
        self.describer().sized_type(ty, sizes)
    }

    fn variable_text(modifiers: Modifiers, ty: &str, name: Name) -> String {
        let marker = if modifiers.contains(Modifiers::REF) { "ref" } else { "" };
        words(&[&modifiers.keywords(), marker, ty, name.as_str()])
    }

    fn formal_text(self, member: MemberId, index: usize) -> Option<String> {
        let (method, formal) = (self.method(member)?, self.formal(member, index)?);
        let mut ty = self.type_text(method.formals.get(index)?.ty, &formal.ty, &[]);
        if method.modifiers.contains(Modifiers::VARARGS) && index + 1 == method.formals.len() {
            ty = format!("{}...", ty.strip_suffix("[]").unwrap_or(&ty));
        }
        Some(Self::variable_text(formal.modifiers, &ty, formal.name.name))
    }

    fn member_text(self, member: MemberId) -> Option<String> {
        let name = self.name(Entity::Member(member));
        let Some(decl) = self.member_decl(member) else { return Some(format!("{name}()")) };
        let method = match self.program().member(member)? {
            Signature::Initializer => return Some(words(&[&decl.modifiers.keywords(), "{ … }"])),
            Signature::Field(field) => {
                let ty = self.type_text(field.ty, &decl.ty, self.describer().field_sizes(*field));
                return Some(Self::variable_text(decl.modifiers, &ty, name));
            }
            Signature::Method(method) => method,
        };
        let result = match member.key.kind {
            MemberKind::Constructor => String::new(),
            _ => self.type_text(method.result, &decl.ty, &[]),
        };
        let formals = (0..method.formals.len()).filter_map(|at| self.formal_text(member, at));
        let call = format!("{name}({})", formals.collect::<Vec<_>>().join(", "));
        let thrown = method.throws.iter().zip(&decl.throws);
        let throws =
            clause("throws", thrown.map(|(ty, written)| self.type_text(*ty, written, &[])));
        Some(words(&[&decl.modifiers.keywords(), &result, &call, &throws]))
    }

    fn class_text(self, class: ClassId) -> String {
        let program = self.program();
        let (header, supertypes) = (&program.info(class).header, program.supertypes(class));
        let (keyword, link) = match header.kind {
            ClassKind::Interface => ("interface", "extends"),
            _ => ("class", "implements"),
        };
        let superclass =
            supertypes.superclass.filter(|it| *it != program.known(KnownClass::Object));
        words(&[
            &header.modifiers.keywords(),
            keyword,
            header.name.name.as_str(),
            &clause("extends", superclass.iter().map(|it| program.class_name(*it))),
            &clause(link, supertypes.interfaces.iter().map(|it| program.class_name(*it))),
        ])
    }

    /// Its header, as code.
    pub(super) fn signature(self, entity: Entity) -> Option<String> {
        Some(match entity {
            Entity::Class(class) => self.class_text(class),
            Entity::Member(member) => self.member_text(member)?,
            Entity::Local(_, id) => {
                let typed = &self.body?.typed;
                let local = &typed.body[id];
                let ty = self.type_text(typed[id].ty, &typed.body[local.ty], typed.local_sizes(id));
                Self::variable_text(local.modifiers, &ty, local.name.name)
            }
            Entity::Formal(member, index) => self.formal_text(member, index)?,
            Entity::Label(..) => format!("{}:", self.name(entity)),
            Entity::Package(package) => format!("package {package}"),
            Entity::ArrayMember(Name::LENGTH) => "public final int length".to_owned(),
            Entity::ArrayMember(name) => format!("public T[] {name}()"),
        })
    }

    /// The qualified name of the class or package that it is declared in.
    pub(super) fn container(self, entity: Entity) -> Option<String> {
        let program = self.program();
        let class = match entity {
            Entity::Class(class) => match program.info(class) {
                slc_defs::ClassInfo { outer: Some(outer), .. } => *outer,
                info => return (info.package != Name::EMPTY).then(|| info.package.to_string()),
            },
            Entity::Member(member) => member.class,
            _ => return None,
        };
        (!program.info(class).is_globals()).then(|| program.qualified_name(class))
    }

    pub(super) fn symbol(self, entity: Entity) -> Option<Symbol> {
        let (file, location) = (entity.file(self.db)?, self.location(entity)?);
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

fn clause(keyword: &str, names: impl Iterator<Item = String>) -> String {
    let names: Vec<_> = names.collect();
    if names.is_empty() { String::new() } else { format!("{keyword} {}", names.join(", ")) }
}
