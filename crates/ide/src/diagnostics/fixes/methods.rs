//! Gives a class the methods that it lacks, and a method the body that it needs.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{ClassId, Diagnostic, MemberId, Site};
use slc_refs::{Method, Program, Ty};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, TextRange, TokenKind};

use super::{Fixer, quoted};
use crate::edit::{Editor, NameScope, class_keyword, overridable_methods, written_modifiers};

/// The abstract methods that a new class which inherits from `parent` must implement.
fn abstract_methods(program: Program<'_>, parent: Ty) -> Vec<Arc<Method>> {
    let Some(class) = parent.class() else { return Vec::new() };
    let own = program.signatures(class).methods().cloned();
    let of_object = |it: &Method| {
        let mut namesakes = program
            .object()
            .class()
            .into_iter()
            .flat_map(|class| program.declared_methods(class, it.id.key.name));
        program.info(class).is_interface()
            && namesakes.any(|other| {
                other.modifiers.contains(Modifiers::PUBLIC) && program.is_subsignature(other, it)
            })
    };
    let all = own.chain(overridable_methods(program, class));
    let all = all.filter(|it| it.modifiers.is_abstract() && !of_object(it));
    all.filter_map(|it| Some(program.method_in(parent, program.member(it.id)?.as_method()?)))
        .collect()
}

/// Those methods as the members of a class that is not yet written.
pub(super) fn stubs_for(
    editor: &mut Editor<'_>,
    scope: NameScope<'_>,
    parent: Ty,
) -> Option<Vec<String>> {
    let stub = |method: Arc<Method>| {
        let signature = editor.write_signature(scope, &method, method.id.key.name.as_str(), &[])?;
        let header = format!("{} {signature}", (method.modifiers & Modifiers::ACCESS).keywords());
        let body = editor.stub_body(scope)?;
        editor.marked_override(scope, header.trim_start(), &body)
    };
    abstract_methods(scope.resolver.program, parent).into_iter().map(stub).collect()
}

impl Fixer<'_> {
    pub(super) fn implement(&self, class: ClassId, members: &[MemberId]) -> Option<()> {
        let (program, scope) = (self.place().program(), self.place().scope_in(class));
        let this = program.this_type(class);
        let method =
            |&id: &MemberId| Some(program.method_in(this, program.member(id)?.as_method()?));
        let methods: Vec<_> = members.iter().map(method).collect::<Option<_>>()?;
        let title = match &methods[..] {
            [only] => format!("Implement {}", quoted(&program.signature(only))),
            _ => {
                let names: Vec<_> = methods.iter().map(|it| it.id.key.name.as_str()).collect();
                format!("Implement the methods {}", quoted(&names.join(", ")))
            }
        };
        self.offer(title, |editor| {
            let snippets: Option<Vec<_>> =
                methods.iter().map(|it| editor.override_method(scope, it)).collect();
            let snippet = snippets?.join("\n\n");
            match self
                .ancestors()
                .next()
                .and_then(cst::EnumConstant::cast)
                .filter(|it| it.class_body().is_none())
            {
                Some(constant) => {
                    let end = TextRange::empty(constant.syntax().text_range().end());
                    editor.replace_with_snippet(end, &format!(" {}", Editor::block("", &snippet)));
                }
                None => editor.append(&editor.members_of(program, class)?, &snippet),
            }
            Some(())
        })
    }

    /// Makes `new I()` the creation of an anonymous class.
    pub(super) fn add_class_body(&self) -> Option<()> {
        let (place, creation) = (self.place(), self.around::<cst::NewExpr>(self.range)?);
        let (program, written) = (place.program(), creation.ty()?.syntax().text_range());
        let typed = place.typed()?;
        let (id, _) = typed.body.types.iter().find(|it| place.range_of(it.1.span) == written)?;
        let ty = *typed.tables.types.get(id)?;
        let info = program.info(ty.class()?);
        let has_arguments = creation.arg_list()?.arguments().next().is_some();
        if info.is_enum()
            || info.modifiers.contains(Modifiers::SEALED)
            || typed.body[id].is_diamond()
            || (info.is_interface() && has_arguments)
        {
            return None;
        }
        self.offer(format!("Implement `{}` here", program.class_name(ty.class()?)), |editor| {
            let members = stubs_for(editor, place.scope(), ty)?.join("\n\n");
            let end = TextRange::empty(creation.syntax().text_range().end());
            Some(editor.replace_with_snippet(end, &format!(" {}", Editor::block("", &members))))
        })
    }

    /// For a method with no body that needs one, or with one that it may not have.
    pub(super) fn change_body(&self) -> Option<()> {
        let (node, name) = (self.ancestors().next()?, self.text.text(self.range));
        let (place, modifiers) = (self.place(), written_modifiers(&node));
        let resolver = place.resolver();
        let (class, info) = (resolver.class?, place.program().info(resolver.class?));
        let site = Site::Member(MemberId { class, key: resolver.member?.key });
        if let Some(value) = cst::MethodDecl::cast(node.clone()).and_then(|it| it.default_value()) {
            let keyword = value.syntax().first_token()?.previous_significant()?;
            return self.rewrite(keyword.text_range().cover(value.syntax().text_range()), "", &[]);
        }
        let Some(body) = node.children().find_map(cst::Block::cast) else {
            let semicolon =
                cst::own_tokens(&node).find(|it| it.token_kind() == TokenKind::Semicolon)?;
            self.offer(format!("Add a body to `{name}`"), |editor| {
                let body = Editor::block("", &editor.stub_body(place.scope())?);
                let text = editor.render(&format!(" {body}"), editor.indent_at(self.range.start()));
                Some(editor.replace(semicolon.text_range(), text))
            });
            let may_be_abstract = info.modifiers.is_abstract()
                && info.header.kind == ClassKind::Class
                && cst::MethodDecl::cast(node).is_some()
                && !modifiers
                    .intersects(Modifiers::STATIC | Modifiers::PRIVATE | Modifiers::SYNCHRONIZED);
            return may_be_abstract
                .then(|| self.change_modifiers(site, Modifiers::ABSTRACT, Modifiers::empty()))?;
        };
        let add = if info.header.kind == ClassKind::Interface {
            Modifiers::DEFAULT
        } else {
            Modifiers::empty()
        };
        self.change_modifiers(site, add, Modifiers::ABSTRACT | Modifiers::NATIVE);
        let header = body.syntax().first_token()?.previous_significant()?.text_range().end();
        let body = TextRange::new(header, body.syntax().text_range().end());
        let may_lack_body = info.modifiers.is_abstract() || modifiers.contains(Modifiers::NATIVE);
        self.offer(format!("Remove the body of `{name}`"), |it| {
            may_lack_body.then(|| it.replace(body, ";"))
        })
    }

    /// Moves the fields and methods that follow a file's last class into that.
    pub(super) fn move_into_class(&self) -> Option<()> {
        let members =
            self.text.root().children().filter(|it| cst::Member::cast(it.clone()).is_some());
        let members: Vec<_> = members.collect();
        let count = members.iter().take_while(|it| node_kind(it) == NodeKind::ClassDecl).count();
        let (classes, strays) = members.split_at(count);
        let class = cst::ClassDecl::cast(classes.last()?.clone())?;
        let start = self.text.start_with_comments(strays.first()?.text_range().start());
        let moved =
            TextRange::new(start, self.text.end_with_comments(strays.last()?.text_range().end()));
        let is_meant = class_keyword(&class) == Some(TokenKind::Class)
            && strays[0].text_range().contains_range(self.range)
            && strays.iter().all(|it| node_kind(it) != NodeKind::ClassDecl);
        let (body, name) = (class.class_body().filter(|_| is_meant)?, class.name()?);
        let more = if strays.len() > 1 { " and what follows" } else { "" };
        let named = strays[0].children().find(|it| node_kind(it) == NodeKind::Declarator);
        let member = cst::own_tokens(named.as_ref().unwrap_or(&strays[0]))
            .find(|it| it.token_kind() == TokenKind::Ident)?;
        self.offer(format!("Move `{}`{more} into `{}`", member.text(), name.text()), |editor| {
            editor.append(body.syntax(), &editor.snippet_of(moved));
            let end = editor.end_with_comments(class.syntax().text_range().end());
            Some(editor.replace(TextRange::new(end.min(start), moved.end()), ""))
        })
    }

    /// Narrows the parameters of a method, such as `compareTo(Object)`, to those of the inherited one
    /// that it clashes with.
    pub(super) fn match_parameters(&self, found: &Diagnostic) -> Option<()> {
        let (place, declaration) = (self.place(), self.around::<cst::MethodDecl>(self.range)?);
        let (program, resolver) = (place.program(), place.resolver());
        let own = program
            .member(MemberId { class: resolver.class?, key: resolver.member?.key })?
            .as_method()?;
        let Site::Member(other) = found.labels.first()?.0 else { return None };
        let other =
            program.method_in(program.this_type(own.id.class), program.member(other)?.as_method()?);
        let pairs = || own.formals.iter().zip(&other.formals);
        let is_narrower = other.id.class != own.id.class
            && [own, &other].iter().all(|it| it.type_parameters.is_empty() && !it.is_varargs())
            && overridable_methods(program, own.id.class).iter().any(|it| it.id == other.id)
            && own.formals != other.formals
            && pairs().all(|(own, other)| program.is_subtype(other.ty, own.ty));
        is_narrower.then_some(())?;
        self.offer(format!("Change to {}", quoted(&program.signature(&other))), |editor| {
            let written =
                declaration.param_list()?.syntax().children().filter_map(cst::Param::cast);
            for (parameter, (_, wanted)) in written.zip(pairs()).filter(|(_, it)| it.0 != it.1) {
                let has_brackets = parameter.declarator()?.dimensions().next().is_some();
                let ty = editor.write_type(place.scope(), wanted.ty).filter(|_| !has_brackets)?;
                editor.replace(parameter.ty()?.syntax().text_range(), ty);
            }
            Some(())
        })
    }

    pub(super) fn add_main(&self) -> Option<()> {
        let root = self.text.root();
        let mut methods = root.children().filter_map(cst::MethodDecl::cast);
        if let Some(main) = methods.find(|it| it.name().is_some_and(|it| it.text() == "main")) {
            let modifiers = written_modifiers(main.syntax());
            let is_only_hidden = modifiers.contains(Modifiers::PRIVATE)
                && main.return_type()?.syntax().text() == "void"
                && main.param_list()?.syntax().first_child().is_none();
            return self.offer("Remove `private` from `main`", |editor| {
                is_only_hidden
                    .then(|| editor.set_modifiers(main.syntax(), modifiers - Modifiers::PRIVATE))
            });
        }
        self.offer("Add `void main()`", |it| {
            Some(it.append(root, &Editor::block("void main()", "")))
        })
    }
}
