//! Writes constructors (JLS 8.8).

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{ClassId, Name};
use slc_refs::{Field, Method, Program, Route, Signature};
use slc_syntax::SyntaxNode;
use slc_syntax::cst::{self, CstNode};

use super::{Editor, NameScope, unused_name, writable_parameter_names};

/// The instance fields that a class declares, or a record's components.
pub(crate) fn instance_fields(program: Program<'_>, class: ClassId) -> Vec<Field> {
    let fields = program.signatures(class).members.iter().filter_map(Signature::as_field);
    fields.filter(|it| !it.modifiers.intersects(Modifiers::STATIC | Modifiers::IMPLICIT)).collect()
}

/// Those that no initialiser gives a value.
pub(crate) fn blank_fields(program: Program<'_>, class: ClassId) -> Vec<Field> {
    let mut fields = instance_fields(program, class);
    fields.retain(|it| !it.modifiers.intersects(Modifiers::DEFINED | Modifiers::SIZED));
    fields
}

/// The constructors of a class, the default one included.
pub(crate) fn constructors(program: Program<'_>, class: ClassId) -> Vec<Arc<Method>> {
    program.methods_named(class, Name::CONSTRUCTOR).to_vec()
}

/// The constructors that one of `class` may call with `super(…)`, with the types that they have there.
pub(crate) fn super_constructors(program: Program<'_>, class: ClassId) -> Vec<Arc<Method>> {
    let Some(parent) = program.supertypes(class).superclass else { return Vec::new() };
    let (from, this) = (program.accessor(class), program.this_type(class));
    let mut all = constructors(program, parent);
    all.retain(|it| program.can_access(from, parent, it.modifiers, Route::Super(parent)));
    let site = program.supertype(this, parent).unwrap_or(this);
    all.iter().map(|it| program.method_in(site, it)).collect()
}

/// Whether some assignment in `node` is to a variable of this name.
pub(crate) fn assigns(node: &SyntaxNode, name: &str) -> bool {
    let targets = node.descendants().filter_map(cst::AssignExpr::cast).filter_map(|it| it.target());
    targets.filter_map(|it| it.syntax().last_token()).any(|it| it.text() == name)
}

impl Editor<'_> {
    /// The blank final fields of a class of this file that no initialiser block assigns.
    pub(crate) fn unassigned_finals(&self, program: Program<'_>, class: ClassId) -> Vec<Field> {
        let members = self.members_of(program, class).into_iter().flat_map(|it| it.children());
        let blocks: Vec<_> = members.filter_map(cst::Initializer::cast).collect();
        let is_assigned = |name: Name| blocks.iter().any(|it| assigns(it.syntax(), name.as_str()));
        let mut fields = blank_fields(program, class);
        fields.retain(|it| it.modifiers.is_final() && !is_assigned(it.id.key.name));
        fields
    }

    /// A constructor for the class of `scope`, which passes its first parameters to `parent` and
    /// assigns the others to `fields`. It has the access of the default constructor.
    pub(crate) fn write_constructor(
        &mut self,
        scope: NameScope<'_>,
        parent: Option<&Method>,
        fields: &[Field],
    ) -> Option<String> {
        let (program, class) = (scope.resolver.program, scope.resolver.class?);
        let info = program.info(class);
        let mut names = parent.map(|it| writable_parameter_names(program, it)).unwrap_or_default();
        let (mut formals, mut statements) = (Vec::new(), Vec::new());
        if let Some(parent) = parent.filter(|it| !it.formals.is_empty()) {
            statements.push(format!("super({});", Self::passed_on(program, parent)));
        }
        for field in fields {
            let own = field.id.key.name;
            let name = unused_name(own.as_str(), |it| names.contains(&it));
            formals.push(format!("{} {name}", self.write_type(scope, field.ty)?));
            statements.push(format!("this.{own} = {name};"));
            names.push(name);
        }
        let name: Name = info.name();
        let signature = match parent {
            Some(parent) => self.write_signature(scope, parent, name.as_str(), &formals)?,
            None => format!("{name}({})", formals.join(", ")),
        };
        let access = match info.header.kind {
            ClassKind::Enum => String::new(),
            _ => (info.modifiers & Modifiers::ACCESS).keywords(),
        };
        Some(Self::block(format!("{access} {signature}").trim_start(), &statements.join("\n")))
    }
}
