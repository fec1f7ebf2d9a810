//! A place in a typed body: the variables in scope there, and the resolver that stands there.

use slc_defs::hir::{
    Context, LocalClassId, LocalId, LocalKind, MemberCode, MemberDecl, ScopeId, ScopeKind,
    TokenIndex,
};
use slc_defs::{MemberId, Name};

use crate::{Program, Resolver, TypedBody};

/// Where a name is written, or could be, in a body.
#[derive(Clone, Copy)]
pub struct CodePlace<'a> {
    /// The body.
    pub typed: &'a TypedBody,
    /// The name, or the token that would follow it, counted as the body counts.
    pub token: TokenIndex,
    /// The innermost scope around it.
    pub scope: Option<ScopeId>,
}

impl<'a> CodePlace<'a> {
    /// The place of one of the body's tokens.
    pub fn at(typed: &'a TypedBody, token: TokenIndex) -> Self {
        Self { typed, token, scope: typed.body.scope_at(token) }
    }

    /// The scopes around it, innermost first.
    pub fn scopes(self) -> impl Iterator<Item = ScopeId> + 'a {
        std::iter::successors(self.scope, move |&scope| self.typed.body[scope].parent)
    }

    /// The locals and pattern variables whose scope it is in, nearest first, shadowed or not.
    pub fn locals(self) -> Vec<LocalId> {
        let (body, token) = (&*self.typed.body, self.token);
        let mut open: Vec<_> = self.scopes().collect();
        open.sort_unstable();
        let declared = body.locals.iter().filter(|(_, local)| {
            local.kind != LocalKind::Binding
                && open.binary_search(&local.scope).is_ok()
                && !matches!(body[local.scope].kind, ScopeKind::Class(_))
        });
        let ranges = body.binding_ranges.iter().filter(|it| (it.first..=it.last).contains(&token));
        let lapsed = &self.typed.tables.lapsed_bindings;
        let has_lapsed = |local: LocalId| {
            let escape = body[local].escape.filter(|_| lapsed.contains(&local));
            escape.is_some_and(|escape| body[escape.statement].span.last < token)
        };
        let bound = ranges.map(|range| range.local).filter(|&local| !has_lapsed(local));
        let mut locals: Vec<_> = declared.map(|(id, _)| id).chain(bound).collect();
        locals.retain(|&local| {
            let name = body[local].name;
            name.token < token && !matches!(name.name, Name::EMPTY | Name::UNDERSCORE)
        });
        locals.sort_unstable_by(|left, right| right.cmp(left));
        locals.dedup();
        locals
    }

    /// The innermost class of the body whose braces are around it.
    fn class(self) -> Option<LocalClassId> {
        self.scopes().find_map(|scope| match self.typed.body[scope].kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        })
    }

    /// The member of [`Self::class`] that it is in. There is none between two members.
    fn member_code(self) -> Option<(&'a MemberDecl, &'a MemberCode)> {
        let body = &*self.typed.body;
        let Some(class) = self.class() else { return Some((&body.member, &body.code)) };
        let mut members = body[class].decl.members.iter().zip(&body[class].code);
        let (decl, code) = members.rfind(|(decl, _)| {
            let first_parameter = decl.type_parameters.first().map(|it| it.name.token);
            first_parameter.unwrap_or(decl.name_token) <= self.token
        })?;
        let is_in_its_scope = self.scope.is_some_and(|it| body[it].kind != ScopeKind::Class(class));
        let has_ended = code.block.is_some_and(|block| body[block].span.last < self.token);
        (is_in_its_scope || !has_ended).then_some((decl, code))
    }

    /// The innermost member that it is in, which may be one of a local class.
    pub fn member(self) -> Option<MemberId> {
        let (decl, _) = self.member_code()?;
        Some(MemberId { class: self.typed.class_id(self.class()), key: decl.key })
    }

    /// The resolver that stands there. `program` must know the body's classes.
    pub fn resolver(self, program: Program<'a>) -> Resolver<'a> {
        let (body, around) = (&*self.typed.body, self.class());
        let declared_here = body.classes.iter().find(|(_, class)| {
            Some(class.scope) == self.scope
                && class.decl.header.name.name != Name::EMPTY
                && (class.decl.header.name.token..class.span.last).contains(&self.token)
        });
        if let Some((class, _)) = declared_here {
            return Resolver::of_header(program, self.typed.class_id(Some(class)));
        }
        let class = self.typed.class_id(around);
        let Some((decl, code)) = self.member_code() else {
            return Resolver::of_class(program, class);
        };
        let resolver = Resolver::of_member(program, class, decl);
        match code.constructor_call {
            Some(call) if self.token <= body[call].span.last => {
                Resolver { context: Context::EarlyConstruction, ..resolver }
            }
            _ => resolver,
        }
    }
}
