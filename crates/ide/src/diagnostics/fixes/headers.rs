//! Fixes in the headers of classes and modules, and for the name of a file.

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{ClassId, File, Site};
use slc_refs::Target;
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, TextRange};

use super::{Fix, Fixer};
use crate::edit::Place;
use crate::file_links::file_links;
use crate::{FileChange, FileMove};

impl Fixer<'_> {
    pub(super) fn permit(&self, sealed: ClassId, class: ClassId) -> Option<()> {
        let (editor, program) = (self.editor_of(sealed.file(self.db))?, self.place().program());
        let declaration = cst::ClassDecl::cast(editor.declaration(Site::Class(sealed))?)?;
        let is_near = program.info(class).package == program.info(sealed).package
            || program.module_name(self.file).is_some();
        if !is_near || program.info(sealed).is_enum() {
            return None;
        }
        let title =
            format!("Permit `{}` in `{}`", program.class_name(class), program.class_name(sealed));
        self.offer_in(editor, title, |editor| {
            let scope = slc_refs::Resolver::of_header(program, sealed).into();
            let clause = declaration.permits_clause();
            // A new clause must list the subclasses that were permitted without one.
            let implied = program.permitted_subclasses(sealed).iter().filter(|_| clause.is_none());
            let names = implied.chain([&class]).map(|&it| editor.write_type(scope, it.into()));
            let names = names.collect::<Option<Vec<_>>>()?.join(", ");
            let body = declaration.class_body()?.syntax().text_range().start();
            let end = editor
                .trimmed(TextRange::new(declaration.syntax().text_range().start(), body))
                .end();
            Some(match clause {
                Some(clause) => {
                    editor.insert(clause.syntax().text_range().end(), format!(", {names}"))
                }
                None => editor.insert(end, format!(" permits {names}")),
            })
        })
    }

    pub(super) fn add_directive(&self, file: File, directive: &str) -> Option<()> {
        let editor = self.editor_of(file)?;
        let module = editor.root().children().find_map(cst::ModuleDecl::cast)?;
        let keyword = directive.split(' ').next()?;
        let is_alike =
            |it: &cst::Directive| editor.text(it.syntax().text_range()).starts_with(keyword);
        let last = module.directives().filter(is_alike).last();
        let name = editor.text(module.name()?.syntax().text_range());
        let mut exports = module.syntax().children().filter_map(cst::ExportsDirective::cast);
        let is_same = |it: &cst::ExportsDirective| {
            it.package().is_some_and(|it| directive == format!("exports {};", it.syntax()))
        };
        if let Some(qualified) = exports.find(is_same) {
            let (end, own) = (
                qualified.directive_targets()?.syntax().text_range().end(),
                self.place().program().module_name(self.file)?,
            );
            let title = format!("Export `{}` to `{own}` too", qualified.package()?.syntax());
            return self.offer_in(editor, title, |it| Some(it.insert(end, format!(", {own}"))));
        }
        self.offer_in(editor, format!("Add `{directive}` to module `{name}`"), |editor| {
            Some(match last {
                Some(last) => editor.insert_after(last.syntax(), directive),
                None => editor.append(module.syntax(), directive),
            })
        })
    }

    /// For a supertype after the wrong keyword, or one that is final.
    pub(super) fn change_clause(&self) -> Option<()> {
        let written = self.around::<cst::Type>(self.range)?.syntax().clone();
        let (clause, tokens) = (written.parent()?, self.db.tokens(self.file));
        let bodies = Vec::from_iter(Place::at(self.db, self.file, self.range.start()).body);
        let links = file_links(self.db, self.file, &bodies);
        let own_name = cst::own_tokens(&written).last()?.text_range();
        let Target::Class(parent) =
            links.iter().find(|it| tokens.range(it.token) == own_name)?.link.target
        else {
            return None;
        };
        let info = self.place().program().info(parent);
        let declaration = cst::ClassDecl::cast(clause.parent()?)?;
        let is_class = declaration.class_keyword()?.syntax().text() == "class";
        let keyword = clause.first_token()?.text_range();
        let (text, is_alone) =
            (self.text.text(written.text_range()), clause.children().count() == 1);
        match (node_kind(&clause), info.header.kind, declaration.implements_clause()) {
            _ if !is_class => None,
            (NodeKind::ExtendsClause, ClassKind::Class, _) => {
                self.change_modifiers(Site::Class(parent), Modifiers::empty(), Modifiers::FINAL)
            }
            (NodeKind::ExtendsClause, ClassKind::Interface, None) => {
                self.rewrite(keyword, "implements", &[])
            }
            (NodeKind::ExtendsClause, ClassKind::Interface, Some(others)) => {
                let first = others.types().next()?.syntax().text_range().start();
                let head = TextRange::new(keyword.start(), first);
                self.offer(format!("Change to `implements {text}`"), |it| {
                    Some(it.replace(head, format!("implements {text}, ")))
                })
            }
            (NodeKind::ImplementsClause, ClassKind::Class, _)
                if declaration.extends_clause().is_none() && !info.modifiers.is_final() =>
            {
                self.offer(format!("Change to `extends {text}`"), |editor| {
                    if is_alone {
                        return Some(editor.replace(keyword, "extends"));
                    }
                    editor.insert(keyword.start(), format!("extends {text} "));
                    Some(editor.replace(super::constructs::with_separator(&written)?, ""))
                })
            }
            _ => None,
        }
    }

    /// For a wildcard after `new`.
    pub(super) fn use_diamond(&self) -> Option<()> {
        let written = self.around::<cst::Type>(self.range)?;
        let creation = cst::NewExpr::cast(written.syntax().parent()?)?;
        let arguments = written.syntax().children().filter_map(cst::TypeArgs::cast).last()?;
        let has_wildcard = arguments.arguments().any(|it| matches!(it, cst::TypeArg::Wildcard(_)));
        (has_wildcard && creation.class_body().is_none())
            .then(|| self.rewrite(arguments.syntax().text_range(), "<>", &[]))?
    }

    /// Names the file after its public class.
    pub(super) fn rename_file(&self) -> Option<()> {
        let name = self.ancestors().next().and_then(cst::ClassDecl::cast)?.name()?;
        let from = self.file.path(self.db).clone();
        let mut classes = self.text.root().children().filter_map(cst::ClassDecl::cast);
        if name.text_range() != self.range
            || classes.any(|it| it.name().is_some_and(|it| Some(it.text()) == from.file_stem()))
        {
            return None;
        }
        let to = self.unused_path(name.text())?;
        let title = format!("Rename the file to `{}`", to.file_name()?);
        self.add(Fix {
            file_change: Some(FileChange::Move(FileMove { from, to })),
            ..Fix::new(title, Vec::new())
        })
    }

    /// The path of a file for this class beside the diagnostic's, if there is none yet.
    pub(super) fn unused_path(&self, class: &str) -> Option<camino::Utf8PathBuf> {
        let own = self.file.path(self.db);
        let path = own.with_file_name(format!("{}.{}", super::name_of(class), own.extension()?));
        (self.db.source_file(&path).is_none() && self.db.loader().kind(&path).is_none())
            .then_some(path)
    }
}
