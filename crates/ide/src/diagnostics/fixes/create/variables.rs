//! Creates a local variable, a field or an enum constant from a use of it.

use slc_defs::hir::ClassKind;
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, SyntaxToken, TokenKind};

use super::Host;
use crate::diagnostics::fixes::{Fixer, name_of, statement_around};
use crate::edit::{Place, constructors, default_value, is_in_list};

impl Fixer<'_> {
    pub(super) fn create_variable(&self, expr: &SyntaxNode, name: &SyntaxToken) -> Option<()> {
        let parent = expr.parent()?;
        if node_kind(&parent) == NodeKind::SwitchCase {
            let selector = parent.parent()?.children().find_map(cst::Expr::cast)?;
            return self.create_constant(
                &self.host_class(self.type_of(selector.syntax())?.class()?, true)?,
                name.text(),
            );
        }
        let receiver = cst::FieldExpr::cast(expr.clone()).and_then(|it| it.receiver());
        let is_qualified = receiver.is_some();
        let (host, ty) =
            (self.host(receiver), self.expected_type(expr).filter(|&it| it != Ty::VOID));
        if let Some(host) = host.as_ref().filter(|it| is_qualified && it.is_static)
            && ty.is_none_or(|ty| self.place().program().is_subtype(host.class.into(), ty))
        {
            self.create_constant(host, name.text());
        }
        if !is_qualified {
            self.create_local(expr, name.text(), ty?);
        }
        self.create_field(host?, expr, name.text(), ty?)
    }

    fn create_local(&self, expr: &SyntaxNode, name: &str, ty: Ty) -> Option<()> {
        let (place, statement) = (self.place(), statement_around(expr)?);
        let (start, scope) = (statement.text_range().start(), statement.parent()?.text_range());
        let mut namesakes =
            place.typed()?.body.locals.values().filter(|it| it.name.name == name_of(name));
        let is_declared_later = namesakes.any(|it| {
            let declared = place.range_of(it.name.span());
            start <= declared.start() && scope.contains_range(declared)
        });
        let calls_constructor =
            statement.children().any(|it| node_kind(&it) == NodeKind::ConstructorCall);
        if is_declared_later || calls_constructor {
            return None;
        }
        // `n = 1;` becomes a declaration where one may stand.
        let assignment = expr.parent().filter(|it| {
            node_kind(it) == NodeKind::AssignExpr
                && it.first_child().as_ref() == Some(expr)
                && cst::own_tokens(it).next().is_some_and(|it| it.token_kind() == TokenKind::Eq)
                && it
                    .descendants_with_tokens()
                    .filter(|it| it.as_token().is_some_and(|it| it.text() == name))
                    .count()
                    == 1
        });
        let is_in_place = assignment.and_then(|it| it.parent()).is_some_and(|it| {
            let starts_loop = it.parent().is_some_and(|it| {
                node_kind(&it) == NodeKind::ForInit && it.children().count() == 1
            });
            node_kind(&it) == NodeKind::ExprStmt && (is_in_list(&it) || starts_loop)
        });
        self.offer(format!("Create the local variable `{name}`"), |editor| {
            let outside = Place::at(self.db, self.file, start);
            let written = editor.write_type(outside.scope(), ty)?;
            Some(match is_in_place {
                true => editor.insert(expr.text_range().start(), written + " "),
                false => editor.insert_before(
                    &statement,
                    &format!("{written} {name} = {};", default_value(ty)),
                ),
            })
        })
    }

    fn create_field(
        &self,
        mut host: Host<'_>,
        expr: &SyntaxNode,
        name: &str,
        ty: Ty,
    ) -> Option<()> {
        let is_assigned = self.is_assigned(expr.text_range());
        let needs_static = matches!(host.kind(), ClassKind::Interface | ClassKind::Record);
        let is_constant = !is_assigned && name.len() > 1 && !name.contains(char::is_lowercase);
        if expr.ancestors().any(|it| node_kind(&it) == NodeKind::Annotation)
            || (host.kind() == ClassKind::Interface && is_assigned)
            || (needs_static && !host.is_static && !is_constant)
        {
            return None;
        }
        host.is_static |= is_constant && self.host_class(host.class, true).is_some();
        let needs_value = is_constant || host.kind() == ClassKind::Interface;
        let sort = if host.kind() == ClassKind::Globals {
            "global"
        } else if needs_value {
            "constant"
        } else {
            "field"
        };
        let mut editor = self.editor_of(host.editor.file)?;
        let written = editor
            .write_type(host.scope(), Some(ty).filter(|&it| self.writable_in(&host, it) == it)?)?;
        let snippet = match host.kind() {
            ClassKind::Interface => format!("{written} {name} = {};", default_value(ty)),
            _ if needs_value => {
                format!("{}final {written} {name} = {};", host.modifiers(), default_value(ty))
            }
            _ => format!("{}{written} {name};", host.modifiers()),
        };
        // An initialiser may read only the fields above it.
        let is_user = |it: &SyntaxNode| {
            host.editor.file == self.file
                && node_kind(it) == NodeKind::VariableDecl
                && it.text_range().contains_range(self.range)
        };
        self.offer_in(editor, format!("Create the {sort} `{name}`{}", host.suffix()), |editor| {
            Some(match host.members.children().find(is_user) {
                Some(user) => editor.insert_before(&user, &snippet),
                None => editor.add_field(&host.members, &snippet),
            })
        })
    }

    fn create_constant(&self, host: &Host<'_>, name: &str) -> Option<()> {
        let program = self.place().program();
        let is_plain = constructors(program, host.class).iter().any(|it| it.formals.is_empty())
            && !program.info(host.class).modifiers.contains(slc_defs::hir::Modifiers::SPECIALIZED);
        (host.kind() == ClassKind::Enum && is_plain).then_some(())?;
        self.offer_in(
            self.editor_of(host.editor.file)?,
            format!("Create the enum constant `{name}`{}", host.suffix()),
            |editor| {
                let Some(last) = host.members.children().filter_map(cst::EnumConstant::cast).last()
                else {
                    return Some(editor.insert(
                        host.members.first_token()?.text_range().end(),
                        format!(" {name}"),
                    ));
                };
                let range = last.syntax().text_range();
                let follows_another = last.syntax().prev_sibling().is_some();
                let is_one_a_line = editor.starts_line(range.start())
                    && (follows_another || editor.text(host.members.text_range()).contains('\n'));
                let space = if is_one_a_line { "\n" } else { " " };
                Some(editor.insert(
                    range.end(),
                    editor.render(&format!(",{space}{name}"), editor.indent_at(range.start())),
                ))
            },
        )
    }
}
