//! What stands before a `.` or a `::`, and its members.

use slc_defs::Name;
use slc_defs::hir::{self, ExprId, ExprKind, Ident};
use slc_refs::{Binding, Definition, Meaning, Route, Ty, TypeLookup};
use slc_syntax::cst::CstToken;
use slc_syntax::{SyntaxToken, TokenKind, identifier_name};

use super::TypingPosition;

/// What stands before a `.` or a `::`.
#[derive(Clone, Copy)]
pub(in crate::features) enum Qualifier {
    Value(Ty),
    Super(Ty),
    Type(Ty),
    Package(Name),
}

impl TypingPosition<'_> {
    /// The accessible members that a qualifier has, static or not. A package has none.
    pub(in crate::features) fn members(
        &self,
        qualifier: Qualifier,
        is_wanted: impl Fn(Name) -> bool,
    ) -> Vec<Binding> {
        let resolver = self.resolver();
        let is_visible = |class| resolver.program.can_access_class(resolver.accessor(), class);
        let (site, route): (_, fn(_) -> _) = match qualifier {
            Qualifier::Package(_) => return Vec::new(),
            Qualifier::Value(ty) if !ty.class().is_none_or(is_visible) => return Vec::new(),
            Qualifier::Super(ty) => (ty, Route::Super),
            Qualifier::Value(ty) | Qualifier::Type(ty) if ty.is_type_variable() => {
                (ty, Route::Bound)
            }
            Qualifier::Value(ty) | Qualifier::Type(ty) => (ty, Route::Qualifier),
        };
        resolver.enumerate_members(site, route, is_wanted)
    }

    /// What the walk made of an expression that has a `.` or a `::` after it.
    pub(in crate::features) fn qualifier_of(&self, receiver: ExprId) -> Option<Qualifier> {
        let typed = &self.body.as_ref()?.typed;
        let ty = Some(typed[receiver].ty).filter(|ty| !ty.is_error())?;
        Some(match (&typed.body[receiver].kind, &typed[receiver].meaning) {
            (ExprKind::Super(_), _) => Qualifier::Super(ty),
            (_, Meaning::Type) => Qualifier::Type(ty),
            _ => Qualifier::Value(ty),
        })
    }

    /// What stands before `separator`, as the walk typed it.
    fn typed_qualifier(&self, separator: &SyntaxToken) -> Option<Qualifier> {
        let typed = &self.body.as_ref()?.typed;
        let (body, last) = (&*typed.body, self.index_in_body(separator)?.checked_sub(1)?);
        body.exprs.values().find_map(|expr| {
            let before = match &expr.kind {
                ExprKind::Select { receiver, .. } => hir::Qualifier::Expression(*receiver),
                ExprKind::New(new) => hir::Qualifier::Expression(new.outer?),
                ExprKind::MethodReference(reference) => reference.qualifier,
                _ => return None,
            };
            match before {
                hir::Qualifier::Expression(it) if body[it].span.last == last => {
                    self.qualifier_of(it)
                }
                hir::Qualifier::Type(it) if body[it].span.last == last => {
                    typed.tables.types.get(it).copied().map(Qualifier::Type)
                }
                _ => None,
            }
        })
    }

    /// What stands before a `.` or a `::`. `starts_with_package` says that it is in an import.
    pub(in crate::features) fn qualifier(
        &self,
        separator: &SyntaxToken,
        starts_with_package: bool,
    ) -> Option<Qualifier> {
        let start = starts_with_package.then_some(Qualifier::Package(Name::EMPTY));
        // A half-typed `a.b.` often parses as part of a type, so its names are followed here.
        self.typed_qualifier(separator)
            .or_else(|| self.follow_path(start, &separator.previous_significant()?))
    }

    /// What the dotted path that ends with `last` means.
    pub(in crate::features) fn follow_path(
        &self,
        start: Option<Qualifier>,
        last: &SyntaxToken,
    ) -> Option<Qualifier> {
        let mut path = vec![last.clone()];
        while let Some(dot) =
            path.last()?.previous_significant().filter(|it| it.token_kind() == TokenKind::Dot)
        {
            path.push(dot.previous_significant()?);
        }
        path.iter().rev().try_fold(start, |before, name| {
            let name =
                (name.token_kind() == TokenKind::Ident).then(|| identifier_name(name.text()))?;
            self.select(before, Name::new(&name)).map(Some)
        })?
    }

    /// What a name means: a variable, else a type, else a package (JLS 6.5.2).
    fn select(&self, before: Option<Qualifier>, name: Name) -> Option<Qualifier> {
        let (resolver, is_it) = (self.resolver(), |other| other == name);
        let bindings =
            before.map_or_else(|| self.names_in_scope(is_it), |it| self.members(it, is_it));
        let variable = bindings.iter().find_map(|binding| match binding.definition {
            Definition::Local(local) => Some(self.body.as_ref()?.typed[local].ty),
            Definition::Field(field) => Some(field.ty),
            _ => None,
        });
        if let Some(ty) = variable {
            return Some(Qualifier::Value(ty));
        }
        let (lookup, package) = match before {
            None => {
                let token = self.code().map_or(0, |code| code.token);
                (resolver.lookup_type_or_alias(Ident { name, token }, true), Some(name))
            }
            Some(Qualifier::Package(Name::EMPTY)) => (TypeLookup::Missing, Some(name)),
            Some(Qualifier::Package(it)) => {
                (resolver.package_member(it, name), Some(it.join(name)))
            }
            Some(Qualifier::Type(ty)) => {
                (resolver.member_type(Route::Qualifier(ty.class()?), name), None)
            }
            Some(Qualifier::Value(_) | Qualifier::Super(_)) => return None,
        };
        match lookup {
            TypeLookup::Found(class) => Some(Qualifier::Type(class.into())),
            TypeLookup::Variable(variable) => Some(Qualifier::Type(variable.into())),
            _ => package.map(Qualifier::Package),
        }
    }
}
