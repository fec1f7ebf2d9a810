//! Creates the method, constructor, variable or class that some code names.

mod classes;
mod expected;
mod functions;
mod methods;
mod variables;

use slc_defs::hir::{ClassKind, Context, Modifiers};
use slc_defs::{ClassId, Site};
use slc_refs::{Meaning, Resolver, Ty};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TokenKind};

use super::Fixer;
use crate::edit::{Editor, NameScope, Place};

/// The class that gets a new member.
struct Host<'db> {
    class: ClassId,
    is_static: bool,
    /// The access that the use needs.
    access: Modifiers,
    editor: Editor<'db>,
    /// Its braces, or the root of its file.
    members: SyntaxNode,
    place: Place<'db>,
}

impl Host<'_> {
    fn kind(&self) -> ClassKind {
        self.place.program().info(self.class).header.kind
    }

    fn scope(&self) -> NameScope<'_> {
        let scope = self.place.scope_in(self.class);
        let context = if self.is_static { Context::Static } else { Context::Instance };
        NameScope { resolver: Resolver { context, ..scope.resolver }, ..scope }
    }

    /// The new member's modifiers, with a space after them.
    fn modifiers(&self) -> String {
        let mut modifiers = match self.kind() {
            ClassKind::Globals => return String::new(),
            ClassKind::Compact | ClassKind::Interface => Modifiers::empty(),
            _ => self.access,
        };
        modifiers.set(Modifiers::STATIC, self.is_static);
        if modifiers.is_empty() { String::new() } else { modifiers.keywords() + " " }
    }

    /// ` in `C``, unless the class has no name.
    fn suffix(&self) -> String {
        let name = self.place.program().info(self.class).name();
        if name.as_str().is_empty() { String::new() } else { format!(" in `{name}`") }
    }
}

impl<'db> Fixer<'db> {
    pub(super) fn create_missing(&self) -> Option<()> {
        let name = cst::token_at(self.text.root(), self.last_token().start());
        let name = name.filter(|it| it.token_kind() == TokenKind::Ident)?;
        let node = name.parent()?;
        match node_kind(&node) {
            NodeKind::MethodCall => self.create_method(&cst::MethodCall::cast(node)?),
            NodeKind::MethodRef => self.create_referenced_method(&cst::MethodRef::cast(node)?),
            NodeKind::NameExpr | NodeKind::FieldExpr if is_qualifier(&node) => {
                self.create_class(&name)
            }
            NodeKind::NameExpr | NodeKind::FieldExpr => self.create_variable(&node, &name),
            _ => self.create_class(&name),
        }
    }

    /// For a call whose arguments fit nothing.
    pub(super) fn create_overload(&self) -> Option<()> {
        use NodeKind::{ConstructorCall, EnumConstant, MethodCall, NewExpr};
        let is_call = |it: &SyntaxNode| {
            matches!(node_kind(it), ConstructorCall | EnumConstant | MethodCall | NewExpr)
        };
        let mut calls =
            self.ancestors().filter(|it| is_call(it) && it.text_range().contains_range(self.range));
        // An error at an argument that is itself a call is about the call around it.
        let call = calls.find(|it| {
            let is_argument = it.parent().is_some_and(|it| node_kind(&it) == NodeKind::ArgList);
            !(is_argument && it.text_range() == self.range && self.is_resolved_call(it))
        })?;
        match cst::MethodCall::cast(call.clone()) {
            Some(call) => self.create_method(&call),
            None => self.create_constructor(&call),
        }
    }

    fn is_resolved_call(&self, call: &SyntaxNode) -> bool {
        let meaning = self.place().typed().zip(self.place().expr(call.text_range()));
        meaning.is_some_and(|(typed, id)| matches!(typed[id].meaning, Meaning::Call(_)))
    }

    /// The class in which a name is sought: after `receiver`, or else around the code.
    fn host(&self, receiver: Option<cst::Expr>) -> Option<Host<'db>> {
        let (place, resolver) = (self.place(), self.place().resolver());
        let Some(receiver) = receiver else {
            return self.host_class(resolver.class?, resolver.context != Context::Instance);
        };
        let typed = &place.typed()?[place.expr(receiver.syntax().text_range())?];
        let class = place.program().classes_of(typed.ty).next().filter(|_| !typed.ty.is_array())?;
        self.host_class(class, typed.meaning == Meaning::Type)
    }

    fn host_class(&self, class: ClassId, is_static: bool) -> Option<Host<'db>> {
        let (editor, program) = (self.editor_of(class.file(self.db))?, self.place().program());
        let members = editor.members_of(program, class)?;
        let place = match program.info(class).header.kind.is_implicit() {
            true => Place::at(self.db, self.file, self.range.start()),
            false => {
                Place::at(self.db, editor.file, self.db.location(Site::Class(class))?.range.start())
            }
        };
        let top = |class| program.enclosing_classes(class).last();
        let user = self.place().resolver().accessor();
        let info = program.info(class);
        let access = if user.class.and_then(top) == top(class) {
            Modifiers::PRIVATE
        } else if user.package != info.package || info.modifiers.contains(Modifiers::PUBLIC) {
            Modifiers::PUBLIC
        } else {
            Modifiers::empty()
        };
        let is_allowed = info.header.kind != ClassKind::Annotation
            && !(is_static && program.release() < 16 && info.enclosing_instance().is_some());
        is_allowed.then_some(Host { class, is_static, access, editor, members, place })
    }

    /// The nearest type to `ty` that a member of `host` can have.
    fn writable_in(&self, host: &Host<'_>, ty: Ty) -> Ty {
        let ty = self.place().scope().denotable(ty);
        let is_local = ty.mentions(&mut |it| {
            let class = match it.kind() {
                slc_refs::TyKind::Variable(variable) => Some(variable.class),
                _ => it.class(),
            };
            class.is_some_and(|it| it.as_local(self.db).is_some())
        });
        // Only the code around the diagnostic knows its local classes.
        let scope = if is_local { self.place().scope_in(host.class) } else { host.scope() };
        scope.denotable(ty)
    }
}

/// Whether a name stands before a dot or `::`, so that nothing says what type it has.
fn is_qualifier(name: &SyntaxNode) -> bool {
    name.parent().is_some_and(|it| {
        matches!(node_kind(&it), NodeKind::FieldExpr | NodeKind::MethodCall | NodeKind::MethodRef)
    })
}
