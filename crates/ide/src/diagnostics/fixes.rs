//! The edits that fix a diagnostic.
//!
//! Those that need only tokens are made with every check, and so are a class's missing methods.
//! The others read the tree and the types, and are made only for the lines that someone asks about.

#![allow(clippy::unit_arg, reason = "`Some(editor.insert(…))` ends an edit that could have failed")]

mod annotations;
mod c_syntax;
mod captures;
mod constructors;
mod constructs;
mod containers;
mod conversions;
mod create;
mod default_values;
mod exceptions;
mod foreign_names;
mod generics;
mod habits;
mod headers;
mod hints;
mod methods;
mod modifiers;
mod paths;
mod syntax;
mod tokens;
mod trial;
mod variables;

use std::cell::{OnceCell, RefCell};

use slc_defs::hir::Span;
use slc_defs::{ClassId, Code, File, Name, Origin, Owner, Remedy, Site};
use slc_refs::{Link, Target, Ty};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};
pub(crate) use tokens::{replace, replacement, title};

use super::Fix;
use crate::database::Database;
use crate::edit::{Editor, Place, quoted};

/// Makes the fixes of one diagnostic. Its methods give `None` where theirs does not apply.
pub(super) struct Fixer<'db> {
    db: &'db Database,
    file: File,
    /// What the diagnostic is about.
    range: TextRange,
    /// An editor with no edits.
    text: Editor<'db>,
    place: OnceCell<Place<'db>>,
    fixes: RefCell<Vec<Fix>>,
}

impl<'db> Fixer<'db> {
    pub(super) fn new(db: &'db Database, file: File, range: TextRange) -> Self {
        let (place, fixes) = Default::default();
        Self { db, file, range, text: Editor::new(db, file), place, fixes }
    }

    pub(super) fn finish(self) -> Vec<Fix> {
        self.fixes.into_inner()
    }

    /// Makes the fixes that `found` has remedies for, and if `is_asked` all the others.
    pub(super) fn fix(&self, found: &slc_defs::Diagnostic, is_asked: bool) {
        if is_asked {
            self.fix_by_code(found, true);
        }
        for remedy in &found.remedies {
            self.apply(remedy, found.site, is_asked);
        }
        if is_asked {
            self.fix_by_code(found, false);
        }
    }

    fn apply(&self, remedy: &Remedy, site: Site, is_asked: bool) -> Option<()> {
        let owner = || match site {
            Site::Tokens(owner, _) => owner,
            Site::Class(class) => Owner::of_class(self.db, class),
            Site::Member(member) => Owner::of_member(self.db, member),
        };
        let range = |span: Span| self.range_of(Site::Tokens(owner(), span));
        match *remedy {
            Remedy::Rename(name) => self.rename(name),
            Remedy::Rewrite(whole, ref text, ref kept) => {
                let kept: Option<Vec<_>> = kept.iter().map(|&it| range(it)).collect();
                self.rewrite(range(whole)?, text, &kept?)
            }
            Remedy::Implement(class, ref methods) => self.implement(class, methods),
            // The advisor knows where else classes are.
            Remedy::ProvideClass { .. } => None,
            _ if !is_asked => None,
            Remedy::Remove(span) => self.remove_construct(range(span)?),
            Remedy::MoveBefore(moved, next) => {
                self.move_before(self.range_of(moved)?, self.range_of(next)?)
            }
            Remedy::Modifiers { of, add, remove } => self.change_modifiers(of, add, remove),
            Remedy::Retype(site, ty) => self.retype(site, ty.into()),
            Remedy::Convert { value, found, expected } => {
                self.convert(range(value)?, found.into(), expected.into())
            }
            Remedy::Handle(ref types) => {
                self.handle(&types.iter().map(|&it| it.into()).collect::<Vec<_>>())
            }
            Remedy::Permit(sealed, class) => self.permit(sealed, class),
            Remedy::MakeRepeatable(class) => self.make_repeatable(class),
            Remedy::MendContainer { container, repeated, need } => {
                self.mend_container(container, repeated, need)
            }
            Remedy::Directive(file, ref text) => self.add_directive(file, text),
        }
    }

    /// The fixes that need only the code and the place: those better than any remedy, or the rest.
    fn fix_by_code(&self, found: &slc_defs::Diagnostic, is_first: bool) -> Option<()> {
        match found.code {
            Code::FileName if is_first => self.rename_file(),
            Code::MissingMain if is_first => self.move_into_class(),
            Code::AbstractInstantiation if is_first => self.name_implementation(),
            Code::UndefinedName if is_first => self.replace_foreign_name(),
            _ if is_first => None,
            Code::UndefinedName => self.import_whole_package().or_else(|| self.create_missing()),
            Code::InvalidOperand => self.replace_operator(),
            Code::SelfAssignment => self.remove_self_assignment(),
            Code::NameClash => self.match_parameters(found),
            Code::NoMatchingMethod => self.call_super().or_else(|| self.create_overload()),
            Code::Unassigned => self.initialize(found),
            Code::FinalAssignment => self.remove_final(),
            Code::InvalidCapture => self.copy_captured().or(self.box_captured()),
            Code::UncheckedType => self.cast_erased_array(),
            Code::StaticContext => {
                self.declare_type_parameter().or_else(|| self.name_outer_class())
            }
            Code::AmbiguousCall => self.choose_overload(found),
            Code::NotConstant => {
                self.create_array(&self.around::<cst::Expr>(self.range)?.syntax().parent()?)
            }
            Code::UnusedLocal => self.drop_unused(),
            Code::UnusedPrivate => self.remove_private_member(),
            Code::FallThrough => self.add_break(),
            Code::RawType => self.add_diamond(),
            Code::Redeclared => self.assign_instead(),
            Code::InvalidArraySize => self.remove_sizes(),
            Code::Unreachable => self.remove_unreachable(),
            Code::MissingReturn => self.add_return(),
            Code::MissingYield => self.end_case(),
            Code::NotExhaustive => self.add_cases(),
            Code::TypeMismatch | Code::InvalidJump => self.match_result(),
            Code::MethodBody => self.change_body(),
            Code::MissingMain => self.add_main(),
            Code::AbstractInstantiation => self.add_class_body(),
            Code::InvalidSupertype => self.change_clause(),
            Code::InvalidTypeArgument => self.use_diamond(),
            Code::InvalidAnnotation => self.add_elements(),
            Code::MisplacedAnnotation => self.move_type_annotation(),
            Code::InvalidResource => self.copy_resource(),
            Code::InvalidBound => self.put_bound_first(),
            Code::InvalidCase => self.break_before_pattern(),
            Code::InvalidRecord => self.publish_record_member(),
            Code::Unchecked => self.mark_safe_varargs(),
            _ => None,
        }
    }

    /// Offers the edits that `edit` makes to the diagnostic's file, if it succeeds.
    fn offer(
        &self,
        title: impl Into<String>,
        edit: impl FnOnce(&mut Editor<'db>) -> Option<()>,
    ) -> Option<()> {
        self.offer_in(self.text.clone(), title, edit)
    }

    fn offer_in(
        &self,
        mut editor: Editor<'db>,
        title: impl Into<String>,
        edit: impl FnOnce(&mut Editor<'db>) -> Option<()>,
    ) -> Option<()> {
        edit(&mut editor)?;
        self.add(Fix::new(title, editor.finish()))
    }

    fn add(&self, fix: Fix) -> Option<()> {
        let mut fixes = self.fixes.borrow_mut();
        let is_new =
            fixes.iter().all(|it| (&it.edits, &it.file_change) != (&fix.edits, &fix.file_change));
        is_new.then(|| fixes.push(fix))
    }

    /// An editor for a file, if a fix may change it.
    fn editor_of(&self, file: File) -> Option<Editor<'db>> {
        let is_checked = file == self.file || self.db.index().is_checked(file);
        let is_editable = is_checked && file.origin(self.db) != Origin::Library;
        (is_editable && !self.db.has_unknown_text(file)).then(|| Editor::new(self.db, file))
    }

    fn place(&self) -> &Place<'db> {
        self.place.get_or_init(|| Place::at(self.db, self.file, self.range.start()))
    }

    /// The text of a site in the diagnostic's file.
    fn range_of(&self, site: Site) -> Option<TextRange> {
        (site.file(self.db) == self.file).then(|| Some(self.db.location(site)?.range))?
    }

    /// The nodes around the diagnostic's first token, innermost first.
    fn ancestors(&self) -> impl Iterator<Item = SyntaxNode> + use<> {
        self.text.ancestors_at(self.range.start())
    }

    /// The innermost node of a sort that has all of `range`.
    fn around<N: CstNode>(&self, range: TextRange) -> Option<N> {
        let mut all = self.text.ancestors_at(range.start());
        all.find_map(|it| it.text_range().contains_range(range).then(|| N::cast(it))?)
    }

    /// The diagnostic's last token.
    fn last_token(&self) -> TextRange {
        let tokens = self.db.tokens(self.file);
        let after = tokens.index_holding(self.range.end());
        tokens.range(after.saturating_sub(1))
    }

    /// What the name in `range` links to, in the code around the diagnostic.
    fn link_at(&self, range: TextRange) -> Option<Link> {
        let place = self.place();
        place.typed()?.links.iter().rfind(|it| place.range_of(it.name.span()) == range).copied()
    }

    /// The class that a `new` names.
    fn class_created_by(&self, creation: &cst::NewExpr) -> Option<ClassId> {
        let (place, name) = (self.place(), cst::own_tokens(creation.ty()?.syntax()).last()?);
        place.typed()?.links.iter().find_map(|link| match link.target {
            Target::Class(class) if place.range_of(link.name.span()) == name.text_range() => {
                Some(class)
            }
            _ => None,
        })
    }

    /// The type of an expression in the code around the diagnostic, if it is known.
    fn type_of(&self, expr: &SyntaxNode) -> Option<Ty> {
        let place = self.place();
        Some(place.typed()?[place.expr(expr.text_range())?].ty).filter(|ty| !ty.has_error())
    }
}

/// Whether `return`, `throw` and the names of locals stop at this node.
fn is_boundary(node: &SyntaxNode) -> bool {
    use NodeKind::{ClassBody, ClassDecl, ConstructorDecl, Initializer, LambdaExpr, MethodDecl};
    matches!(
        node_kind(node),
        LambdaExpr | MethodDecl | ConstructorDecl | Initializer | ClassBody | ClassDecl
    )
}

/// The innermost statement around `node` that could stand alone, unless a lambda or a member is nearer.
fn statement_around(node: &SyntaxNode) -> Option<SyntaxNode> {
    use NodeKind::{ClassBody, ForInit, ForUpdate, Resources, SourceFile};
    node.ancestors().take_while(|it| !is_boundary(it)).find(|it| {
        let parent = it.parent().map_or(SourceFile, |it| node_kind(&it));
        cst::Stmt::cast(it.clone()).is_some()
            && node_kind(it) != NodeKind::Block
            && !matches!(parent, ForInit | ForUpdate | Resources | ClassBody | SourceFile)
    })
}

/// The name that a token spells.
fn name_of(text: &str) -> Name {
    Name::new(&slc_syntax::identifier_name(text))
}
