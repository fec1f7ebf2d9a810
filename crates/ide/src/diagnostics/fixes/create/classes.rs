//! Creates a class from a use of its name: in a new file, or at the end of this one.

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{Name, file_items, file_scope};
use slc_refs::{Resolver, Ty, TypeLookup};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, SyntaxToken, TokenKind};

use crate::FileChange;
use crate::diagnostics::fixes::methods::stubs_for;
use crate::diagnostics::fixes::{Fix, Fixer, name_of};
use crate::edit::{Editor, NameScope, constructors, is_interface};

/// The keyword of the class that a use calls for, and whether it must be an exception.
fn sort_for(written: &SyntaxNode) -> Option<(&'static str, bool)> {
    use NodeKind::*;
    let parent = written.parent()?;
    Some(match node_kind(&parent) {
        Annotation => ("@interface", false),
        ImplementsClause => ("interface", false),
        ExtendsClause if parent.parent().is_some_and(is_interface) => ("interface", false),
        ThrowsClause | CatchClause => ("class", true),
        NewExpr => ("class", parent.parent().is_some_and(|it| node_kind(&it) == ThrowStmt)),
        PermitsClause | RecordPattern => return None,
        _ if node_kind(written) == Path => return None,
        _ => ("class", false),
    })
}

impl Fixer<'_> {
    pub(super) fn create_class(&self, name: &SyntaxToken) -> Option<()> {
        let written = name.parent().filter(|it| {
            matches!(node_kind(it), NodeKind::Type | NodeKind::Path | NodeKind::NameExpr)
        })?;
        let is_simple = cst::own_tokens(&written).all(|it| it.token_kind() != TokenKind::Dot);
        let is_constant = name.text().len() > 2 && !name.text().contains(char::is_lowercase);
        if !is_simple
            || !name.text().starts_with(char::is_uppercase)
            || (is_constant && node_kind(&written) == NodeKind::NameExpr)
        {
            return None;
        }
        // A module is alone in its file, and its folder is no package.
        let is_in_module = file_scope(self.db, self.file).header.module.is_some();
        let (keyword, is_exception) = sort_for(&written).filter(|_| !is_in_module)?;
        let sort = if keyword == "@interface" { "annotation" } else { keyword };
        let scope = NameScope::from(Resolver::of_file(self.place().program(), self.file));
        let mut editor = self.text.clone();
        let declaration = self.write_class(&mut editor, scope, name, keyword, is_exception)?;
        if let Some(path) = self.unused_path(name.text()) {
            let title = format!("Create the {sort} `{}` in `{}`", name.text(), path.file_name()?);
            let text = self.file_with(&editor, scope, &declaration);
            self.add(Fix {
                file_change: Some(FileChange::Create { path, text }),
                ..Fix::new(title, Vec::new())
            });
        }
        let first = file_items(self.db, self.file).lowered.classes.first();
        let is_member = first.is_some_and(|it| it.decl.header.kind == ClassKind::Compact);
        self.offer_in(
            editor,
            format!("Create the {sort} `{}` in this file", name.text()),
            |editor| {
                let modifier = if is_member && keyword == "class" { "static " } else { "" };
                Some(editor.append(self.text.root(), &format!("{modifier}{declaration}")))
            },
        )
    }

    /// It has the type parameters, the constructor and the supertype that the use needs.
    fn write_class(
        &self,
        editor: &mut Editor<'_>,
        scope: NameScope<'_>,
        name: &SyntaxToken,
        keyword: &str,
        is_exception: bool,
    ) -> Option<String> {
        let (program, written) = (scope.resolver.program, name.parent()?);
        let (mut header, mut members) = (format!("{keyword} {}", name.text()), Vec::new());
        // Another use, as in `Box<T> box = new Box<>()`, may show how many arguments it takes.
        let uses = self.text.root().descendants().filter_map(cst::TypeArgs::cast);
        let mut counts = uses.filter(|it| {
            let before = it.syntax().first_token().and_then(|it| it.previous_significant());
            before.is_some_and(|it| it.text() == name.text())
        });
        match counts.find_map(|it| it.arguments().count().checked_sub(1)) {
            None => {}
            Some(0) => header += "<T>",
            Some(more) => {
                header += &format!(
                    "<{}>",
                    (1..=more + 1).map(|it| format!("T{it}")).collect::<Vec<_>>().join(", ")
                )
            }
        }
        let creation = written.parent().filter(|it| node_kind(it) == NodeKind::NewExpr);
        if let Some(creation) = &creation {
            let parameters =
                self.parameters_for(creation, |ty| scope.denotable(ty))?.write(editor, scope)?;
            members.extend(
                (!parameters.is_empty())
                    .then(|| Editor::block(&format!("{}({parameters})", name.text()), "")),
            );
        }
        let parent = creation
            .and_then(|it| self.expected_type(&it))
            .filter(|&it| it != program.object() && it != Ty::VOID);
        if is_exception {
            header +=
                &format!(" extends {}", editor.write_class(scope, "java.lang.RuntimeException")?);
        } else if let Some(parent) = parent {
            let parent = program.without_wildcards(parent).unwrap_or(parent);
            let info = program.info(parent.class()?);
            let can_extend = info.is_interface()
                || constructors(program, parent.class()?).iter().any(|it| it.formals.is_empty());
            (can_extend && !info.modifiers.intersects(Modifiers::FINAL | Modifiers::SEALED))
                .then_some(())?;
            let keyword = if info.is_interface() { "implements" } else { "extends" };
            header += &format!(" {keyword} {}", editor.write_type(scope, parent)?);
            members.extend(stubs_for(editor, scope, parent)?);
        }
        Some(Editor::block(&header, &members.join("\n\n")))
    }

    /// The text of a file in this one's package and style, which has only `declaration`.
    fn file_with(&self, editor: &Editor<'_>, scope: NameScope<'_>, declaration: &str) -> String {
        let (program, package) = (scope.resolver.program, file_scope(self.db, self.file).package);
        let tokens = slc_syntax::lex(declaration);
        let simple = (0..tokens.len()).filter(|&it| {
            tokens.kind(it) == TokenKind::Ident
                && (it == 0 || tokens.kind(it - 1) != TokenKind::Dot)
        });
        let imported =
            simple.filter_map(|it| match scope.lookup(name_of(&declaration[tokens.range(it)])) {
                TypeLookup::Found(class) => {
                    let info = program.info(class);
                    let is_implied =
                        info.outer.is_none() && [package, Name::JAVA_LANG].contains(&info.package);
                    (!is_implied).then(|| program.qualified_name(class))
                }
                _ => None,
            });
        let imports: std::collections::BTreeSet<_> = imported.chain(editor.new_imports()).collect();
        let imports: String = imports.iter().map(|it| format!("import {it};\n")).collect();
        let parts = [
            if package == Name::EMPTY { String::new() } else { format!("package {package};\n") },
            imports,
            format!("public {declaration}\n"),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|it| !it.is_empty()).collect();
        editor.render(&parts.join("\n"), "")
    }
}
