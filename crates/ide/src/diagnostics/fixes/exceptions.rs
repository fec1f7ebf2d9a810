//! Declares or catches checked exceptions.

use slc_defs::KnownClass;
use slc_defs::hir::Modifiers;
use slc_refs::{Meaning, Target, Ty};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use super::{Fixer, is_boundary, statement_around};
use crate::edit::{
    Editor, Place, is_in_list, most_general, name_for_type, unused_name, with_labels,
    written_modifiers,
};

impl Fixer<'_> {
    pub(super) fn handle(&self, thrown: &[Ty]) -> Option<()> {
        let (program, scope) = (self.place().program(), self.place().scope());
        let function = self.ancestors().find(is_boundary);
        if function.as_ref().is_some_and(|it| node_kind(it) == NodeKind::ClassDecl) {
            return self.call_super();
        }
        let declared = most_general(program, thrown.iter().map(|&it| scope.denotable(it)));
        let caught = most_general(program, declared.iter().map(|&it| program.erasure(it)));
        // What a method reference throws is thrown later, by its interface's method.
        if let Some(reference) = self
            .around::<cst::MethodRef>(self.range)
            .filter(|it| it.syntax().text_range() == self.range)
        {
            return self.catch_in_lambda(&reference, &caught);
        }
        function.and_then(|it| self.declare(&it, &declared));
        self.add_catch(&caught).or_else(|| self.surround_with_try(&caught))
    }

    fn listed(&self, types: &[Ty]) -> String {
        let names: Vec<_> = types.iter().map(|&it| self.place().program().type_name(it)).collect();
        names.join(", ")
    }

    fn declare(&self, function: &SyntaxNode, types: &[Ty]) -> Option<()> {
        let parameters = function.children().find_map(cst::ParamList::cast);
        let parameters = parameters.filter(|_| node_kind(function) != NodeKind::LambdaExpr)?;
        let name = cst::own_tokens(function).next()?.text_range();
        let header = Place::at(self.db, self.file, name.start());
        let program = header.program();
        let method = program.member(header.code()?.member()?)?.as_method()?;
        let this = program.this_type(method.id.class);
        let is_allowed = program.overridden_methods(method).all(|above| {
            let throws = &program.method_in(this, above).throws;
            types.iter().all(|&ty| throws.iter().any(|&it| program.is_subtype(ty, it)))
        });
        let is_record =
            program.info(method.id.class).header.kind == slc_defs::hir::ClassKind::Record;
        let is_component = |it: &slc_refs::Field| {
            it.id.key.name == method.id.key.name && method.formals.is_empty()
        };
        let is_fixed = is_record
            && (slc_refs::is_canonical(program, method)
                || program.record_components(method.id.class).iter().any(is_component));
        if !is_allowed || is_fixed {
            return None;
        }
        let title = format!("Add `throws {}` to `{}`", self.listed(types), self.text.text(name));
        self.offer(title, |editor| {
            let names: Option<Vec<_>> =
                types.iter().map(|&it| editor.write_type(header.scope(), it)).collect();
            let brackets =
                function.children().filter(|it| node_kind(it) == NodeKind::Dimension).last();
            let (last, joint) = match function.children().find_map(cst::ThrowsClause::cast) {
                Some(clause) => (clause.syntax().clone(), ","),
                None => (brackets.unwrap_or_else(|| parameters.syntax().clone()), " throws"),
            };
            Some(editor.insert(last.text_range().end(), format!("{joint} {}", names?.join(", "))))
        })
    }

    /// A clause that throws again, so that no path through the code gains an end.
    fn catch_clause(&self, editor: &mut Editor<'_>, types: &[Ty]) -> Option<String> {
        let (place, scope) = (self.place(), self.place().scope());
        let names: Option<Vec<_>> = types.iter().map(|&it| editor.write_type(scope, it)).collect();
        let variable = unused_name("e", |it| place.sees_local(it));
        let wrapper =
            editor.write_type(scope, place.program().known(KnownClass::RuntimeException).into())?;
        let header = format!("catch ({} {variable})", names?.join(" | "));
        Some(Editor::block(&header, &format!("throw new {wrapper}({variable});")))
    }

    /// Adds a clause to the `try` around the place, if there is one.
    fn add_catch(&self, types: &[Ty]) -> Option<()> {
        let around = self.ancestors().take_while(|it| !is_boundary(it));
        let statement = around.filter_map(cst::TryStmt::cast).find(|it| {
            it.body().is_some_and(|body| self.range.start() < body.syntax().text_range().end())
        })?;
        let last = statement.catches().last().map(|it| it.syntax().clone());
        let last = last.or_else(|| Some(statement.body()?.syntax().clone()))?;
        self.offer(format!("Add a `catch` for `{}`", self.listed(types)), |editor| {
            let clause = format!(" {}", self.catch_clause(editor, types)?);
            let indent = editor.indent_at(statement.syntax().text_range().start());
            Some(editor.insert(last.text_range().end(), editor.render(&clause, indent)))
        })
    }

    fn surround_with_try(&self, types: &[Ty]) -> Option<()> {
        let node = self.ancestors().find(|it| it.text_range().contains_range(self.range))?;
        self.offer(format!("Catch `{}` with `try`", self.listed(types)), |editor| {
            let clause = self.catch_clause(editor, types)?;
            let guarded = |code: &str| format!("{} {clause}", Editor::block("try", code));
            let Some(statement) = statement_around(&node).as_ref().map(with_labels) else {
                let boundary = node.ancestors().find(is_boundary)?;
                if node_kind(&boundary) == NodeKind::ClassBody {
                    let field = cst::VariableDecl::cast(
                        node.ancestors().find(|it| it.parent().as_ref() == Some(&boundary))?,
                    )?;
                    let info = self.place().program().info(self.place().resolver().class?);
                    let (declaration, assignments) =
                        self.split_declaration(editor, &field).filter(|_| !info.is_interface())?;
                    let keyword =
                        (written_modifiers(field.syntax()) & Modifiers::STATIC).keywords();
                    let snippet = format!(
                        "{declaration}\n\n{}",
                        Editor::block(&keyword, &guarded(&assignments))
                    );
                    return Some(
                        editor.replace_with_snippet(field.syntax().text_range(), &snippet),
                    );
                }
                let lambda = cst::LambdaExpr::cast(boundary)?;
                let value = lambda.value()?.syntax().text_range();
                let keyword =
                    if self.result_of(lambda.syntax())? == Ty::VOID { "" } else { "return " };
                let code = guarded(&format!("{keyword}{};", editor.snippet_of(value)));
                return Some(editor.replace_with_snippet(value, &Editor::block("", &code)));
            };
            // Nothing can stand around a constructor's call of another.
            if statement.children().any(|it| node_kind(&it) == NodeKind::ConstructorCall) {
                return None;
            }
            match cst::VariableDecl::cast(statement.clone()).filter(|_| is_in_list(&statement)) {
                None => editor
                    .replace_statement(&statement, &guarded(&editor.statement_snippet(&statement))),
                Some(variables) => {
                    let (declaration, assignments) = self.split_declaration(editor, &variables)?;
                    editor.replace_statement(
                        &statement,
                        &format!("{declaration}\n{}", guarded(&assignments)),
                    );
                }
            }
            Some(())
        })
    }

    /// `A::f` becomes `a -> { try { … } catch … }`.
    fn catch_in_lambda(&self, reference: &cst::MethodRef, types: &[Ty]) -> Option<()> {
        let (place, name) = (self.place(), reference.name()?);
        let Meaning::Function(function) = &place.typed()?[place.expr(self.range)?].meaning else {
            return None;
        };
        let qualifier =
            TextRange::new(self.range.start(), reference.colons()?.text_range().start());
        if !self.is_same_each_time(reference.syntax(), qualifier) {
            return None;
        }
        let qualifier = self.text.text(self.text.trimmed(qualifier));
        let is_taken = |name| self.db.lowered(self.file).is_some_and(|it| it.writes(name));
        let mut names = Vec::new();
        for formal in &function.method.formals {
            names.push(unused_name(&name_for_type(place.program(), formal.ty), |it| {
                names.contains(&it) || is_taken(it)
            }));
        }
        let names: Vec<_> = names.iter().map(|it| it.as_str()).collect();
        let is_generic = |class| {
            !place.program().info(class).header.type_parameters.is_empty()
                && !qualifier.ends_with('>')
        };
        let call = match (name.text(), names.split_first().filter(|_| function.is_unbound)) {
            ("new", _) => {
                let diamond =
                    if is_generic(function.callee.as_ref()?.method.id.class) { "<>" } else { "" };
                format!("new {qualifier}{diamond}({})", names.join(", "))
            }
            (name, Some((receiver, rest))) => format!("{receiver}.{name}({})", rest.join(", ")),
            (name, None) => format!("{qualifier}.{name}({})", names.join(", ")),
        };
        let keyword = if function.method.result == Ty::VOID { "" } else { "return " };
        let parameters = if let [only] = names[..] {
            only.to_owned()
        } else {
            format!("({})", names.join(", "))
        };
        self.offer(format!("Catch `{}` in a lambda", self.listed(types)), |editor| {
            let code = format!(
                "{} {}",
                Editor::block("try", &format!("{keyword}{call};")),
                self.catch_clause(editor, types)?
            );
            Some(editor.replace_with_snippet(
                self.range,
                &Editor::block(&format!("{parameters} ->"), &code),
            ))
        })
    }

    /// A method reference evaluates its qualifier once (JLS 15.13.3), and a lambda at each call.
    fn is_same_each_time(&self, reference: &SyntaxNode, qualifier: TextRange) -> bool {
        use NodeKind::{AssignExpr, IndexExpr, MethodCall, NewArrayExpr, NewExpr};
        let (place, mut nodes) = (self.place(), reference.descendants());
        let links = place.typed().into_iter().flat_map(|it| &it.links);
        let mut links = links.filter(|it| qualifier.contains_range(place.range_of(it.name.span())));
        !nodes.any(|it| {
            matches!(node_kind(&it), AssignExpr | IndexExpr | MethodCall | NewArrayExpr | NewExpr)
        }) && links.all(|link| match link.target {
            Target::Local(local) => !self.uses_of(local).into_iter().any(|it| self.is_assigned(it)),
            Target::Member(member) => {
                let field = place.program().member(member).and_then(|it| it.as_field());
                field.is_some_and(|it| it.modifiers.is_final())
            }
            _ => true,
        })
    }

    /// `int n = f();` as `int n;` and `n = f();`, so that later code still sees the variable.
    fn split_declaration(
        &self,
        editor: &mut Editor<'_>,
        variables: &cst::VariableDecl,
    ) -> Option<(String, String)> {
        let (place, written) = (self.place(), variables.ty()?);
        if written_modifiers(variables.syntax()).is_static()
            && statement_around(variables.syntax()).is_some()
        {
            return None;
        }
        let (start, written) = (variables.syntax().text_range().start(), written.syntax());
        let mut head = editor.snippet_of(TextRange::new(start, written.text_range().end()));
        let (mut names, mut assignments) = (Vec::new(), Vec::new());
        for declarator in variables.declarators() {
            let name = declarator.name()?;
            let last = declarator
                .dimensions()
                .last()
                .map_or(name.text_range(), |it| it.syntax().text_range());
            names.push(editor.text(name.text_range().cover(last)));
            let ty = self.declared_type(declarator.syntax())?;
            let is_plain =
                name.text() != "_" && declarator.dimensions().all(|it| it.size().is_none());
            is_plain.then_some(())?;
            if written.children().any(|it| node_kind(&it) == NodeKind::Var) {
                head =
                    head.strip_suffix("var")?.to_owned() + &editor.write_type(place.scope(), ty)?;
            }
            let Some(value) = declarator.initializer() else { continue };
            let creation = match value {
                cst::Expr::ArrayInitializer(_) => {
                    format!("new {} ", editor.write_type(place.scope(), ty)?)
                }
                _ => String::new(),
            };
            let value = editor.snippet_of(value.syntax().text_range());
            assignments.push(format!("{} = {creation}{value};", name.text()));
        }
        Some((format!("{head} {};", names.join(", ")), assignments.join("\n")))
    }
}
