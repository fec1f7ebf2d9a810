//! Where a member starts, completes the name of an inherited method to a whole overriding one.

use slc_defs::KnownClass;
use slc_defs::hir::Modifiers;
use slc_refs::Method;
use slc_syntax::cst::{self, CstToken};
use slc_syntax::{NodeKind, SyntaxToken, TextRange, TokenKind};

use super::context::Expected;
use super::ranking::{Follower, nearness};
use super::snippet::Template;
use super::{Candidate, Completion, Found, Request, Subject};
use crate::edit::overridable_methods;

pub(super) fn add(request: &Request<'_>, found: &mut Found) {
    let Some(class) = request.resolver.class.filter(|_| starts_member(request)) else { return };
    let (program, written) = (request.program, written_start(request));
    if written.iter().any(|it| matches!(it.token_kind(), TokenKind::Static | TokenKind::Private)) {
        return;
    }
    let result = written.iter().find(|it| it.parent_kind() == NodeKind::Type);
    for method in overridable_methods(program, class) {
        let has_result = |written: &SyntaxToken| {
            let name = program.type_name(program.erasure_in(&method, method.result).element());
            let declared = program.type_name(method.result.element());
            [name, declared].iter().any(|it| it.eq_ignore_ascii_case(written.text()))
        };
        if result.is_none_or(has_result) {
            let is_missing = method.modifiers.is_abstract();
            let nearness = if is_missing { nearness::MISSING_METHOD } else { nearness::OVERRIDE };
            let name = method.id.key.name;
            found.candidates.push(Candidate { name, subject: Subject::Override(method), nearness });
        }
    }
}

/// Whether the word starts a member, or is its name, with nothing after it.
fn starts_member(request: &Request<'_>) -> bool {
    let follows_type = |before: &SyntaxToken| {
        let ty = before.parent_ancestors().take_while(|it| {
            matches!(cst::node_kind(it), NodeKind::Type | NodeKind::TypeArgs | NodeKind::Dimension)
        });
        let container = ty.last().and_then(|ty| ty.ancestors().nth(2));
        container.is_some_and(|it| cst::node_kind(&it) == NodeKind::ClassBody)
    };
    let context = &request.context;
    context.separator.is_none()
        && matches!(request.follower, Follower::Nothing)
        && match context.expected {
            Expected::Member => true,
            Expected::Keywords([]) => context.before.as_ref().is_some_and(follows_type),
            _ => false,
        }
}

/// The modifiers and the type before the word on its line, which the whole method replaces.
fn written_start(request: &Request<'_>) -> Vec<SyntaxToken> {
    let position = request.position;
    let earlier = std::iter::successors(position.previous.clone(), CstToken::previous_significant);
    let of_member = earlier.take_while(|token| {
        use TokenKind::{CloseBrace, OpenBrace, Semicolon};
        position.is_on_line_of(token)
            && !matches!(token.token_kind(), OpenBrace | CloseBrace | Semicolon)
            && token.parent_ancestors().all(|it| cst::node_kind(&it) != NodeKind::Annotation)
    });
    let mut tokens: Vec<_> = of_member.collect();
    tokens.reverse();
    tokens
}

impl Request<'_> {
    fn follows_override_annotation(&self) -> bool {
        use TokenKind::{CloseBrace, OpenBrace, Semicolon};
        std::iter::successors(self.position.previous.clone(), CstToken::previous_significant)
            .take_while(|it| !matches!(it.token_kind(), OpenBrace | CloseBrace | Semicolon))
            .any(|it| it.text() == "Override")
    }

    /// Makes `item` insert a method that overrides `method`, with its body selected.
    pub(super) fn overriding(&self, method: &Method, item: Completion) -> Option<Completion> {
        let (mut editor, scope, written) = (self.editor.clone(), self.scope(), written_start(self));
        let mut template = Template::default();
        if !self.follows_override_annotation() {
            let annotation =
                editor.write_type(scope, self.program.known(KnownClass::Override).into())?;
            template.text(&format!("@{annotation}\n"));
        }
        let mut method = method.clone();
        if written.iter().any(|it| it.token_kind() == TokenKind::Public) {
            method.modifiers |= Modifiers::PUBLIC;
        }
        let (header, body) =
            (editor.override_header(scope, &method)?, editor.override_body(scope, &method)?);
        template.text(&header).text(" {\n\t").placeholder(&body).text("\n}");
        if let Some(first) = written.first() {
            editor.replace(
                TextRange::new(first.text_range().start(), self.position.typed.start()),
                "",
            );
        }
        Some(template.fill(self, Completion { edits: editor.finish(), ..item }))
    }
}
