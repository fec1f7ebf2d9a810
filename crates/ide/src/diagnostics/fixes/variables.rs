//! Fixes for variables that lack a value, change under a lambda, are unused or are declared twice.

use slc_defs::hir::{ClassKind, LocalId, LocalKind, Modifiers};
use slc_defs::{Diagnostic, MemberId, Site};
use slc_refs::{Target, VariableLookup};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange};

use super::constructs::remove_statement;
use super::{Fixer, name_of};
use crate::edit::{assigns, default_value, written_modifiers};

impl Fixer<'_> {
    /// The local that is declared at `range`.
    pub(super) fn local_declared_at(&self, range: TextRange) -> Option<LocalId> {
        let mut locals = self.place().typed()?.body.locals.iter();
        locals.find(|it| self.place().range_of(it.1.name.span()) == range).map(|it| it.0)
    }

    /// Where a local is named, but for its declaration.
    pub(super) fn uses_of(&self, local: LocalId) -> Vec<TextRange> {
        let links = self.place().typed().into_iter().flat_map(|it| &it.links);
        let links = links.filter(|it| it.target == Target::Local(local));
        let mut uses: Vec<_> = links.map(|it| self.place().range_of(it.name.span())).collect();
        uses.sort_by_key(|it| it.start());
        uses.dedup();
        uses
    }

    pub(super) fn initialize(&self, found: &Diagnostic) -> Option<()> {
        let name = self.last_token();
        match (found.site, self.link_at(name).map(|it| it.target)) {
            (Site::Member(field), _) => {
                self.add_constructor_for_finals(field);
                self.initialize_field(field)
            }
            (_, Some(Target::Local(local))) => self.initialize_local(local),
            (_, Some(Target::Member(field))) => self.initialize_field(field),
            _ if let Some(local) = self.local_declared_at(name) => self.initialize_local(local),
            _ => {
                let fields = found.labels.iter().filter_map(|label| match label.0 {
                    Site::Member(field) => Some(field),
                    _ => None,
                });
                self.assign_in_constructor(&fields.collect::<Vec<_>>())
            }
        }
    }

    fn add_initializer(&self, name: TextRange, value: &str) -> Option<()> {
        let declarator =
            self.around::<cst::Declarator>(name).filter(|it| it.initializer().is_none())?;
        self.offer(format!("Initialise `{}` to `{value}`", self.text.text(name)), |editor| {
            Some(editor.insert(declarator.syntax().text_range().end(), format!(" = {value}")))
        })
    }

    fn initialize_local(&self, id: LocalId) -> Option<()> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let local = &typed.body[id];
        let name = place.range_of(local.name.span());
        if self.around::<cst::Declarator>(name)?.syntax().text_range().contains_range(self.range)
            && self.range != name
        {
            let field = place.resolver().lookup_variable(local.name.name, None);
            let VariableLookup::Field(slc_refs::FieldLookup::Found(field), Some(around)) = field
            else {
                return None;
            };
            let has_this = Some(around.class) == place.resolver().class
                && around.context == slc_defs::hir::Context::Instance;
            return (has_this && field.ty == typed[id].ty)
                .then(|| self.rewrite(self.range, "this.…", &[self.range]))?;
        }
        // With a value from the start, a variable that is assigned is no longer effectively final.
        let uses = self.uses_of(id);
        let function = |at: TextRange| self.text.ancestors_at(at.start()).find(super::is_boundary);
        let must_be_final =
            local.modifiers.is_final() || uses.iter().any(|&it| function(it) != function(name));
        if must_be_final && uses.iter().any(|&it| self.is_assigned(it)) {
            return None;
        }
        self.add_initializer(name, default_value(typed[id].ty))
    }

    fn initialize_field(&self, field: MemberId) -> Option<()> {
        let (name, declaration) =
            (self.range_of(Site::Member(field))?, self.text.declaration(Site::Member(field))?);
        if node_kind(&declaration) != NodeKind::VariableDecl
            || assigns(&declaration.parent()?, self.text.text(name))
        {
            return None;
        }
        self.add_initializer(
            name,
            default_value(self.place().program().member(field)?.as_field()?.ty),
        )
    }

    /// Assigns the fields first, each from the parameter of its name if there is one.
    fn assign_in_constructor(&self, fields: &[MemberId]) -> Option<()> {
        let constructor = self.ancestors().find_map(cst::ConstructorDecl::cast)?;
        let (block, program, typed) =
            (constructor.body()?, self.place().program(), self.place().typed()?);
        let parameters = constructor.param_list()?.syntax().text_range();
        let (mut statements, mut names) = (Vec::new(), Vec::new());
        for field in fields.iter().filter_map(|&it| program.member(it)?.as_field()) {
            let name = field.id.key.name;
            let is_assigned = |node: SyntaxNode| assigns(&node, name.as_str());
            let mut initializers = constructor
                .syntax()
                .parent()?
                .children()
                .filter(|it| node_kind(it) == NodeKind::Initializer);
            if is_assigned(block.syntax().clone())
                || initializers.any(is_assigned)
                || program.info(field.id.class).header.kind == ClassKind::Globals
            {
                return None;
            }
            let has_parameter = typed.body.locals.iter().any(|(id, it)| {
                it.name.name == name
                    && parameters.contains_range(self.place().range_of(it.name.span()))
                    && program.is_assignable(typed[id].ty, None, field.ty)
            });
            let value = if has_parameter { name.as_str() } else { default_value(field.ty) };
            statements.push(format!("this.{name} = {value};"));
            names.push(name.as_str());
        }
        let snippet = Some(statements.join("\n")).filter(|it| !it.is_empty())?;
        // After the last statement that is sure to run.
        let leaves = |it: &cst::Stmt| {
            it.syntax().descendants().any(|it| node_kind(&it) == NodeKind::ReturnStmt)
        };
        self.offer(format!("Assign `{}` in the constructor", names.join("`, `")), |editor| {
            Some(match block.statements().find(leaves) {
                Some(exit) => editor.insert_before(exit.syntax(), &snippet),
                None => editor.append(block.syntax(), &snippet),
            })
        })
    }

    pub(super) fn drop_unused(&self) -> Option<()> {
        let (uses, name) =
            (self.uses_of(self.local_declared_at(self.range)?), self.text.text(self.range));
        // A use that comes too early, or outside its scope, is still meant for this variable.
        let mut links = self.place().typed()?.links.iter();
        if links.any(|it| it.target == Target::Unresolved && it.name.name == name_of(name)) {
            return None;
        }
        if uses.is_empty() {
            self.remove_variable(name);
        }
        let marked = format!("_{name}");
        if self.db.lowered(self.file)?.writes(name_of(&marked)) {
            return None;
        }
        self.offer(format!("Rename `{name}` to `{marked}`"), |editor| {
            Some(uses.iter().chain([&self.range]).for_each(|it| editor.insert(it.start(), "_")))
        })
    }

    /// An initialiser that does something stays as a statement.
    fn remove_variable(&self, name: &str) -> Option<()> {
        use NodeKind::{AssignExpr, MethodCall, NewExpr, PostfixExpr, PrefixExpr, SwitchExpr};
        let declarator = self.around::<cst::Declarator>(self.range)?;
        let (statement, value) = (declarator.syntax().parent()?, declarator.initializer());
        let acts = |it: &SyntaxNode| match node_kind(it) {
            PrefixExpr => {
                matches!(it.first_token().as_ref().map(|it| it.text()), Some("++" | "--"))
            }
            kind => matches!(kind, AssignExpr | MethodCall | NewExpr | PostfixExpr | SwitchExpr),
        };
        let effect = value.map(|it| it.syntax().clone());
        let effect = effect.filter(|it| {
            node_kind(it) != NodeKind::LambdaExpr && it.descendants().any(|it| acts(&it))
        });
        let shared = super::constructs::with_separator(declarator.syntax());
        self.offer(format!("Remove the variable `{name}`"), |editor| {
            match (effect, shared) {
                (None, Some(range)) => editor.replace(range, ""),
                (None, None)
                    if statement.parent().is_some_and(|it| node_kind(&it) == NodeKind::ForInit) =>
                {
                    editor.replace(
                        statement.text_range().intersect(statement.parent()?.text_range())?,
                        "",
                    );
                }
                (None, None) => remove_statement(editor, &statement),
                (Some(value), None) if acts(&value) && node_kind(&value) != SwitchExpr => {
                    editor.replace(
                        TextRange::new(statement.text_range().start(), value.text_range().start()),
                        "",
                    );
                }
                (Some(_), _) => return None,
            }
            Some(())
        })
    }

    /// `int n = 2;` for a second time becomes `n = 2;`.
    pub(super) fn assign_instead(&self) -> Option<()> {
        let (typed, id) = (self.place().typed()?, self.local_declared_at(self.range)?);
        let (earlier, declarator) =
            (typed.body[id].shadows?, self.around::<cst::Declarator>(self.range)?);
        let statement = cst::VariableDecl::cast(declarator.syntax().parent()?)?;
        let function = |at: TextRange| self.text.ancestors_at(at.start()).find(super::is_boundary);
        let (first, value) = (&typed.body[earlier], declarator.initializer()?);
        let is_plain = statement.declarators().count() == 1
            && declarator.dimensions().next().is_none()
            && !matches!(value, cst::Expr::ArrayInitializer(_))
            && written_modifiers(statement.syntax()).is_empty()
            && typed.body[id].kind == LocalKind::Variable;
        let is_assignable = typed[earlier].ty == typed[id].ty
            && !first.modifiers.intersects(Modifiers::FINAL | Modifiers::SIZED)
            && !matches!(first.kind, LocalKind::Resource | LocalKind::MultiCatch)
            && function(self.place().range_of(first.name.span())) == function(self.range);
        let head = TextRange::new(statement.syntax().text_range().start(), self.range.start());
        (is_plain && is_assignable).then_some(())?;
        self.offer(format!("Assign to the first `{}`", first.name.name), |it| {
            Some(it.replace(head, ""))
        })
    }

    /// For a sized array that takes its value from elsewhere.
    pub(super) fn remove_sizes(&self) -> Option<()> {
        let declarator = self.around::<cst::Declarator>(self.range)?;
        let owner = declarator.syntax().parent()?;
        let is_looped =
            owner.ancestors().nth(2).is_some_and(|it| node_kind(&it) == NodeKind::ForEachStmt)
                && owner.parent().is_some_and(|it| node_kind(&it) == NodeKind::ForInit);
        (is_looped || node_kind(&owner) == NodeKind::Param).then_some(())?;
        self.offer(format!("Remove the size of `{}`", self.text.text(self.range)), |editor| {
            let sizes = declarator.dimensions().filter_map(|it| it.size());
            Some(sizes.for_each(|it| editor.replace(it.syntax().text_range(), "")))
        })
    }
}
