//! The new method's header, and the call of it.

use slc_defs::Name;
use slc_defs::hir::{ClassKind, Context, LocalId};
use slc_refs::{Target, Ty, TyKind};

use super::fragment::Fragment;
use super::variables::Variables;
use crate::edit::{Editor, most_general};

pub(super) struct Header<'a> {
    fragment: &'a Fragment<'a>,
    parameters: &'a [(LocalId, bool)],
    name: Name,
    result: Ty,
    throws: Vec<Ty>,
    /// It is static wherever the fragment has no `this`, as in a constructor's prologue.
    is_static: bool,
    /// The fragment's type variables that would not be in scope in it.
    type_parameters: Vec<Ty>,
}

impl<'a> Header<'a> {
    pub(super) fn new(
        fragment: &'a Fragment<'a>,
        variables: &'a Variables,
        name: Name,
        result: Ty,
    ) -> Self {
        let (tree, program, scope) =
            (fragment.tree, fragment.tree.program(), fragment.tree.place.scope());
        let throws =
            most_general(program, fragment.flow.thrown.iter().map(|&it| scope.denotable(it)));
        let is_static = scope.resolver.context != Context::Instance;
        let member = tree.place.code().and_then(|it| it.member());
        let is_lost = |ty: Ty| match (ty.kind(), member) {
            (TyKind::Variable(it), Some(member)) => {
                let is_outside = is_static
                    && program.enclosing_classes(member.class).any(|class| class == it.class);
                is_outside || it.class == member.class && it.method == Some(member.key)
            }
            _ => false,
        };

        let locals = variables.parameters.iter().map(|it| &it.0).chain(&variables.declared_inside);
        let written = tree.typed.links.iter().filter(|it| {
            fragment.span.contains(it.name.token) && matches!(it.target, Target::TypeVariable(_))
        });
        let types =
            locals.map(|&it| tree.typed[it].ty).chain(written.map(|it| it.ty)).chain([result]);
        let mut pending: Vec<_> =
            types.chain(throws.iter().copied()).map(|it| scope.denotable(it)).collect();
        let mut type_parameters = Vec::new();
        while let Some(ty) = pending.pop() {
            ty.mentions(&mut |it| {
                if is_lost(it) && !type_parameters.contains(&it) {
                    type_parameters.push(it);
                    pending.push(program.upper_bound(it));
                }
                false
            });
        }
        type_parameters.sort_by_key(|it| match it.kind() {
            TyKind::Variable(it) => Some((it.method.is_some(), it.position, it.name.as_str())),
            _ => None,
        });
        Self {
            fragment,
            parameters: &variables.parameters,
            name,
            result,
            throws,
            is_static,
            type_parameters,
        }
    }

    pub(super) fn is_generic(&self) -> bool {
        !self.type_parameters.is_empty()
    }

    /// The nearest type to `ty` that can be written.
    pub(super) fn ty(&self, editor: &mut Editor<'_>, ty: Ty) -> Result<String, String> {
        let (tree, scope) = (self.fragment.tree, self.fragment.tree.place.scope());
        let is_local = |it: Ty| {
            let mut classes = tree.body().classes.iter();
            classes.any(|(id, class)| {
                Some(tree.typed.class_id(Some(id))) == it.class()
                    && class.parent == self.fragment.class
                    && class.placement == slc_defs::hir::Placement::Local
            })
        };
        let name = || tree.program().type_name(ty);
        let ty = Some(scope.denotable(ty))
            .filter(|it| !ty.has_error() && !it.mentions(&mut |it| is_local(it)));
        let written = ty.and_then(|it| editor.write_type(scope, it));
        written.ok_or_else(|| format!("the type `{}` cannot be named in another method", name()))
    }

    /// `T name`.
    pub(super) fn variable(
        &self,
        editor: &mut Editor<'_>,
        local: LocalId,
    ) -> Result<String, String> {
        let tree = self.fragment.tree;
        Ok(format!("{} {}", self.ty(editor, tree.typed[local].ty)?, tree.body()[local].name.name))
    }

    fn list(
        &self,
        editor: &mut Editor<'_>,
        types: &[Ty],
        separator: &str,
    ) -> Result<String, String> {
        Ok(types
            .iter()
            .map(|&it| self.ty(editor, it))
            .collect::<Result<Vec<_>, _>>()?
            .join(separator))
    }

    pub(super) fn declaration(&self, editor: &mut Editor<'_>) -> Result<String, String> {
        let Fragment { tree, range, member, .. } = self.fragment;
        let program = tree.program();
        let kind = tree.place.resolver().class.map(|it| program.info(it).header.kind);
        let mut text = member.parent().map_or(String::new(), |it| tree.suppression(*range, &it));
        text += match (kind, self.is_static) {
            (Some(ClassKind::Globals), _) | (Some(ClassKind::Compact), false) => "",
            (Some(ClassKind::Compact), true) => "static ",
            (_, true) => "private static ",
            (_, false) => "private ",
        };
        let mut declared = Vec::new();
        for &variable in &self.type_parameters {
            let (name, bound) = (self.ty(editor, variable)?, program.upper_bound(variable));
            declared.push(match bound == program.object() {
                true => name,
                false => format!("{name} extends {}", self.list(editor, bound.parts(), " & ")?),
            });
        }
        if self.is_generic() {
            text += &format!("<{}> ", declared.join(", "));
        }
        let mut parameters = Vec::new();
        for &(local, is_ref) in self.parameters {
            parameters.push(format!(
                "{}{}",
                if is_ref { "ref " } else { "" },
                self.variable(editor, local)?
            ));
        }
        text +=
            &format!("{} {}({})", self.ty(editor, self.result)?, self.name, parameters.join(", "));
        if !self.throws.is_empty() {
            text += &format!(" throws {}", self.list(editor, &self.throws, ", ")?);
        }
        Ok(text)
    }

    /// The call, with its type arguments if `is_explicit`.
    pub(super) fn call(&self, is_explicit: bool) -> String {
        let (tree, program) = (self.fragment.tree, self.fragment.tree.program());
        let argument = |&(local, is_ref): &(LocalId, bool)| {
            format!("{}{}", if is_ref { "ref " } else { "" }, tree.body()[local].name.name)
        };
        let call = format!(
            "{}({})",
            self.name,
            self.parameters.iter().map(argument).collect::<Vec<_>>().join(", ")
        );
        if !is_explicit {
            return call;
        }
        let class = tree.place.resolver().class.filter(|_| self.is_static);
        let qualifier = class.map_or("this", |it| program.info(it).name().as_str());
        let types: Vec<_> = self.type_parameters.iter().map(|&it| program.type_name(it)).collect();
        format!("{qualifier}.<{}>{call}", types.join(", "))
    }
}
