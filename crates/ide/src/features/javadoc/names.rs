//! What the names in a documentation comment stand for.
//!
//! Types are sought as in the code that the comment documents. Unlike code, a comment may name what
//! is private, and tells overloads apart by their erased parameter types.

use std::sync::Arc;

use slc_defs::hir::{Ident, Primitive, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name};
use slc_refs::{FieldLookup, Method, Resolver, Route, Ty, TypeLookup, VariableLookup};
use slc_syntax::javadoc::{Doc, ParameterType, Reference, Subject, Word};
use slc_syntax::{TextRange, TextSize, TokenKind};

use crate::database::Database;
use crate::edit::Place;
use crate::features::Usage;
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::occurrence::Reader;
use crate::file_links::component_named;

/// An identifier in a comment, and what it names.
#[derive(Clone, Copy)]
pub(in crate::features) struct DocName {
    pub(in crate::features) range: TextRange,
    /// Where the dotted name that it is a part of starts.
    pub(in crate::features) path_start: TextSize,
    pub(in crate::features) entity: Entity,
}

/// Resolves the references of one comment.
pub(in crate::features) struct DocScope<'db> {
    /// The name of `owner`, or else the token after the comment.
    place: Place<'db>,
    /// The class or member that the comment documents.
    owner: Option<Entity>,
}

/// The class or member whose declaration starts at `first`, and the token of its name.
fn declared_at(db: &Database, file: File, first: TokenIndex) -> Option<(Entity, TokenIndex)> {
    use TokenKind::*;
    let (tokens, mut reader, mut depth) = (db.tokens(file), Reader::new(db, file), 0_u32);
    for token in first..tokens.len() {
        match tokens.kind(token) {
            OpenParen => depth += 1,
            CloseParen => depth = depth.checked_sub(1)?,
            Semicolon => return None,
            // Before a name, parentheses hold the values of an annotation.
            _ if depth > 0 => {}
            OpenBrace | CloseBrace | Eq => return None,
            Ident => {
                reader.seek(token);
                let declared = reader.at(token).iter().find(|it| {
                    it.usage == Usage::Declaration
                        && matches!(it.entity, Entity::Class(_) | Entity::Member(_))
                });
                if let Some(declared) = declared {
                    return Some((declared.entity, token));
                }
            }
            _ => {}
        }
    }
    None
}

impl<'db> DocScope<'db> {
    /// For the comments before `token`.
    pub(in crate::features) fn new(db: &'db Database, file: File, token: TokenIndex) -> Self {
        let (owner, name) = declared_at(db, file, token).unzip();
        Self {
            place: Place::at(db, file, db.tokens(file).range(name.unwrap_or(token)).start()),
            owner,
        }
    }

    /// A token whose body, if it is in one, knows all that the comment can name.
    pub(in crate::features) fn token(&self) -> TokenIndex {
        self.place.token
    }

    pub(in crate::features) fn view(&self) -> View<'_> {
        View { db: self.place.db, file: self.place.file, body: self.place.body.as_ref() }
    }

    fn resolver(&self) -> Resolver<'_> {
        match self.owner {
            Some(Entity::Class(class)) => Resolver::of_class(self.place.program(), class),
            _ => self.place.resolver(),
        }
    }

    /// Each identifier of `doc` that names something, in order.
    pub(in crate::features) fn names(&self, doc: &Doc) -> Vec<DocName> {
        let mut found = Vec::new();
        for reference in doc.references() {
            self.resolve(reference, &mut found);
        }
        for subject in doc.tags.iter().filter_map(|tag| tag.subject.as_ref()) {
            match subject {
                Subject::Parameter(word) => {
                    found.extend(self.parameter(word).map(|it| alone(word, it)))
                }
                Subject::TypeParameter(word) => {
                    let variable = self.entity_after(None, word, false);
                    let variable = variable.filter(|it| matches!(it, Entity::TypeVariable(_)));
                    found.extend(variable.map(|it| alone(word, it)));
                }
                Subject::Reference(_) => {}
            }
        }
        found.sort_by_key(|name| name.range.start());
        found
    }

    /// What a whole reference names.
    pub(super) fn target(&self, reference: &Reference) -> Option<Entity> {
        self.resolve(reference, &mut Vec::new())
    }

    /// The parameter or record component that a `@param` names.
    fn parameter(&self, word: &Word) -> Option<Entity> {
        let (view, name) = (self.view(), Name::new(&word.text));
        let component = |class| component_named(view.program(), class, name).map(Entity::Member);
        let member = match self.owner? {
            Entity::Member(member) => member,
            Entity::Class(class) => return component(class),
            _ => return None,
        };
        let decl = view.member_decl(member)?;
        let formal = decl.parameters.iter().find(|it| it.name.name == name)?.name.token;
        if formal == decl.name_token {
            return component(member.class);
        }
        let (mut reader, token) =
            (Reader::new(view.db, view.file), self.token() + formal - decl.name_token);
        reader.seek(token);
        Some(reader.at(token).first()?.entity)
    }

    fn resolve(&self, reference: &Reference, found: &mut Vec<DocName>) -> Option<Entity> {
        for path in &reference.type_arguments {
            self.resolve_path(path, false, found);
        }
        let written = reference.parameters.as_ref();
        let types: Option<Vec<_>> =
            written.map(|all| all.iter().map(|it| self.erased(it, found)).collect());
        let qualifier = self.resolve_path(&reference.path, reference.member.is_none(), found);
        let Some(word) = &reference.member else { return qualifier };
        let (program, name, types) =
            (self.place.program(), Name::new(&word.text), types.as_deref());
        let member = match qualifier {
            None if reference.path.is_empty() => self.member_around(name, types),
            Some(Entity::Class(class)) => self.member_of(class, name, types),
            Some(Entity::TypeVariable(variable)) => {
                program.classes_of(variable.into()).find_map(|it| self.member_of(it, name, types))
            }
            _ => None,
        }?;
        found.push(alone(word, Entity::Member(member)));
        Some(Entity::Member(member))
    }

    fn resolve_path(
        &self,
        path: &[Word],
        may_be_member: bool,
        found: &mut Vec<DocName>,
    ) -> Option<Entity> {
        let (mut qualifier, path_start) = (None, path.first()?.range.start());
        for (position, word) in path.iter().enumerate() {
            let is_last = position + 1 == path.len();
            let entity = self.entity_after(qualifier, word, may_be_member && is_last)?;
            found.push(DocName { range: word.range, path_start, entity });
            qualifier = Some(entity);
        }
        qualifier
    }

    fn entity_after(
        &self,
        qualifier: Option<Entity>,
        word: &Word,
        may_be_member: bool,
    ) -> Option<Entity> {
        let (resolver, name) = (self.resolver(), Name::new(&word.text));
        let (lookup, package) = match qualifier {
            None => {
                let ident = Ident { name, token: self.place.scope().token };
                (resolver.lookup_type_or_alias(ident, !may_be_member), Some(name))
            }
            Some(Entity::Package(it)) => (resolver.package_member(it, name), Some(it.join(name))),
            Some(Entity::Class(it)) => (resolver.member_type(Route::Qualifier(it), name), None),
            Some(_) => return None,
        };
        let member = || match qualifier.filter(|_| may_be_member) {
            Some(Entity::Class(class)) => self.member_of(class, name, None),
            None if may_be_member => self.member_around(name, None).or_else(|| self.imported(name)),
            _ => None,
        };
        let package = || package.filter(|it| resolver.is_package(*it)).map(Entity::Package);
        match lookup {
            TypeLookup::Found(it) | TypeLookup::Inaccessible(it) => Some(Entity::Class(it)),
            TypeLookup::Variable(it) | TypeLookup::NeedsInstance(it) => {
                Some(Entity::TypeVariable(it))
            }
            _ => member().map(Entity::Member).or_else(package),
        }
    }

    /// A written parameter's erasure, unless its name means nothing here.
    fn erased(&self, written: &ParameterType, found: &mut Vec<DocName>) -> Option<Ty> {
        let keyword = &written.path.first()?.text;
        let element = match Primitive::ALL.into_iter().find(|it| it.keyword() == keyword) {
            Some(primitive) => primitive.into(),
            None => self.view().ty(self.resolve_path(&written.path, false, found)?)?,
        };
        Some(self.place.program().erasure(element).array(written.dimensions))
    }

    fn member_around(&self, name: Name, types: Option<&[Option<Ty>]>) -> Option<MemberId> {
        let mut classes = self.resolver().scopes().filter_map(|scope| scope.members_of());
        classes.find_map(|around| self.member_of(around.class, name, types))
    }

    fn imported(&self, name: Name) -> Option<MemberId> {
        match self.resolver().lookup_variable(name, None) {
            VariableLookup::Field(FieldLookup::Found(field), _) => Some(field.id),
            _ => Some(self.resolver().lookup_methods(name).0.usable.first()?.declared.id),
        }
    }

    /// With no `types`, a field comes before the first method of the name.
    fn member_of(
        &self,
        class: ClassId,
        name: Name,
        types: Option<&[Option<Ty>]>,
    ) -> Option<MemberId> {
        let program = self.place.program();
        let methods = match program.methods_named(class, name) {
            [] if program.info(class).name() == name => {
                program.methods_named(class, Name::CONSTRUCTOR)
            }
            methods => methods,
        };
        let Some(types) = types else {
            let field = program.fields_named(class, name).first().map(|it| it.id);
            return field.or(methods.first().map(|it| it.id));
        };
        // A name that means nothing here, as the `K` of `Map#put(K, V)`, fits any reference type.
        let has_types = |method: &Method| {
            method.formals.len() == types.len()
                && method.formals.iter().zip(types).all(|(formal, written)| match written {
                    Some(written) => program.erasure_in(method, formal.ty) == *written,
                    None => formal.ty.primitive().is_none(),
                })
        };
        let fits = |method: &&Arc<Method>| {
            has_types(method) || has_types(&program.method_in(program.this_type(class), method))
        };
        let only = || methods.first().filter(|_| methods.len() == 1);
        Some(methods.iter().find(fits).or_else(only)?.id)
    }
}

fn alone(word: &Word, entity: Entity) -> DocName {
    DocName { range: word.range, path_start: word.range.start(), entity }
}
