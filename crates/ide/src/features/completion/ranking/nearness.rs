//! What the place of a declaration is worth.

use slc_defs::hir::LocalId;
use slc_defs::{ClassId, KnownClass};
use slc_refs::{Binding, Definition, Target};

use super::{Points, by_doubling};
use crate::features::completion::Request;
use crate::features::typing_position::Qualifier;

pub(crate) const REQUIRED_ELEMENT: Points = 170;
pub(crate) const ELEMENT: Points = 150;
pub(crate) const MISSING_CASE: Points = 150;
pub(crate) const ALL_CASES: Points = 60;
/// A method that the class must implement.
pub(crate) const MISSING_METHOD: Points = 110;
pub(crate) const LAMBDA: Points = 110;
const LOCAL: Points = 50;
const OWN_FIELD: Points = 35;
pub(crate) const TYPE_VARIABLE: Points = 30;
pub(crate) const OWN_MEMBER: Points = 25;
/// A member of a class around the innermost one, or a member that is imported.
const OUTER_MEMBER: Points = 20;
pub(crate) const OVERRIDE: Points = 20;
const INHERITED_MEMBER: Points = 15;
pub(crate) const CONSTANT: Points = 10;
/// A class that the file declares or imports by name.
const NAMED_CLASS: Points = 10;
pub(crate) const PACKAGE_IN_SCOPE: Points = 0;
/// What every object has, such as `notifyAll`.
const OBJECT_MEMBER: Points = -5;
pub(crate) const EVERYDAY_PACKAGE: Points = -25;
/// A package of the project, or one that it imports from.
pub(crate) const OTHER_PACKAGE: Points = -30;
pub(crate) const PACKAGE: Points = -40;
pub(crate) const LIBRARY_PACKAGE: Points = -50;
/// Added for a member class that is not in scope.
pub(crate) const AS_MEMBER_CLASS: Points = -10;
/// Added for a library's class whose package says that it is not for the library's users.
pub(crate) const AS_INTERNAL: Points = -20;
/// Added for a local that nothing uses yet.
const AS_UNUSED: Points = 15;
/// For a variable in its own initialiser.
const BEING_DECLARED: Points = -200;

/// The `points` of a class that is not in scope, given how many files import it.
pub(crate) fn with_imports(points: Points, files: usize) -> Points {
    if files == 0 { points } else { points.max(EVERYDAY_PACKAGE + by_doubling(files, 5, 25)) }
}

impl Request<'_> {
    /// The points of each of `bindings`, which come nearest first.
    pub(in crate::features::completion) fn nearness_of(&self, bindings: &[Binding]) -> Vec<Points> {
        let mut locals = 0;
        let points = bindings.iter().map(|binding| match &binding.definition {
            Definition::Local(local) => {
                locals += 1;
                self.local_nearness(*local) - by_doubling(locals, 3, 12)
            }
            Definition::Field(field)
                if self.qualifier.is_none()
                    && self.resolver.class == Some(field.id.class)
                    && self.resolver.member.is_some_and(|member| member.key == field.id.key) =>
            {
                BEING_DECLARED
            }
            Definition::Field(field) => self.member_nearness(field.id.class, OWN_FIELD),
            // Of a method's overloads, the shortest comes first.
            Definition::Method(method) => {
                self.member_nearness(method.id.class, OWN_MEMBER) - method.formals.len() as Points
            }
            Definition::Class(_) => NAMED_CLASS,
            Definition::TypeVariable(_) => TYPE_VARIABLE,
        });
        points.collect()
    }

    fn local_nearness(&self, local: LocalId) -> Points {
        let Some(code) = self.position.code() else { return LOCAL };
        let body = &*code.typed.body;
        let mut uses = code.typed.links.iter().filter(|link| link.target == Target::Local(local));
        match body[local].initializer {
            Some(value) if body[value].span.contains(code.token) => BEING_DECLARED,
            _ if Some(code.typed.class_id(body[local].class)) != self.resolver.class => {
                OUTER_MEMBER
            }
            _ if uses.all(|link| link.name.token == code.token) => LOCAL + AS_UNUSED,
            _ => LOCAL,
        }
    }

    /// The points of a member of `owner`, which are `own` if that is the class being searched.
    fn member_nearness(&self, owner: ClassId, own: Points) -> Points {
        let searched = match self.qualifier {
            Some(Qualifier::Value(ty) | Qualifier::Super(ty) | Qualifier::Type(ty)) => {
                self.program.classes_of(ty).next()
            }
            _ => self.resolver.class,
        };
        match searched {
            _ if owner == self.program.known(KnownClass::Object) => OBJECT_MEMBER,
            Some(class) if class == owner => own,
            Some(class) if self.program.is_subclass(class, owner) => INHERITED_MEMBER,
            _ => OUTER_MEMBER,
        }
    }
}
