//! How types, classes and methods are written in messages and views.

use slc_defs::hir::{MemberKind, Modifiers, Placement};
use slc_defs::{ClassId, KnownClass, Name};

use super::{Element, Ty};
use crate::{Method, Program};

impl Program<'_> {
    /// A type as a user would write it, such as `int[]`, `Map.Entry` or `string`.
    pub fn type_name(self, ty: Ty) -> String {
        self.write_type(ty, |class| match class {
            _ if class == self.known(KnownClass::String) => Name::STRING.to_string(),
            _ if class == self.known(KnownClass::List) => Name::LIST.to_string(),
            _ => self.class_name(class),
        })
    }

    /// A type with its package, such as `java.lang.String[]`.
    pub fn qualified_type_name(self, ty: Ty) -> String {
        self.write_type(ty, |class| self.qualified_name(class))
    }

    /// The names of two types, qualified if they would otherwise look alike.
    pub(crate) fn contrast(self, first: Ty, second: Ty) -> (String, String) {
        let names = (self.type_name(first), self.type_name(second));
        if !names.0.eq_ignore_ascii_case(&names.1) {
            return names;
        }
        (self.qualified_type_name(first), self.qualified_type_name(second))
    }

    fn write_type(self, ty: Ty, name: impl Fn(ClassId) -> String) -> String {
        let element = match ty.element {
            Element::Error => "?".to_owned(),
            Element::Void => "void".to_owned(),
            Element::Null => "null".to_owned(),
            Element::Primitive(primitive) => primitive.keyword().to_owned(),
            Element::Class(class) => name(class),
            Element::Intersection(all) => {
                let parts: Vec<_> = all.parts(self.db).iter().map(|&part| name(part)).collect();
                let text = parts.join(" & ");
                if ty.is_array() { format!("({text})") } else { text }
            }
        };
        element + &"[]".repeat(ty.dimensions.into())
    }

    /// A class's name after those of the classes it is a member of. The globals are `global`.
    pub fn class_name(self, class: ClassId) -> String {
        let info = self.info(class);
        match (info.placement, info.outer) {
            (Some(Placement::Member), Some(outer)) => {
                format!("{}.{}", self.class_name(outer), info.name())
            }
            (Some(Placement::Anonymous), _) => {
                let supertypes = self.supertypes(class);
                let base = supertypes.interfaces.first().copied().or(supertypes.superclass);
                let base = base.map(|base| self.class_name(base)).unwrap_or_default();
                format!("<anonymous {base}>")
            }
            _ if info.is_globals() => "global".to_owned(),
            _ => info.name().to_string(),
        }
    }

    /// A class's name after its package, if it has one that can name it.
    pub fn qualified_name(self, class: ClassId) -> String {
        let info = self.info(class);
        if info.package == Name::EMPTY || info.is_globals() || class.as_local(self.db).is_some() {
            return self.class_name(class);
        }
        format!("{}.{}", info.package, self.class_name(class))
    }

    /// The types of a method's formals, such as `ref int` and `string...`.
    pub fn formal_names(self, method: &Method) -> Vec<String> {
        let last = method.formals.len().saturating_sub(1);
        let formals = method.formals.iter().enumerate();
        formals
            .map(|(position, formal)| match formal.ty.component() {
                Some(item) if position == last && method.modifiers.contains(Modifiers::VARARGS) => {
                    format!("{}...", self.type_name(item))
                }
                _ if formal.is_ref => format!("ref {}", self.type_name(formal.ty)),
                _ => self.type_name(formal.ty),
            })
            .collect()
    }

    /// A method's name and formals, such as `swap(ref int, ref int)`. A constructor has its
    /// class's name.
    pub fn signature(self, method: &Method) -> String {
        format!("{}({})", self.method_name(method), self.formal_names(method).join(", "))
    }

    /// A method's name, or a constructor's class's.
    pub fn method_name(self, method: &Method) -> Name {
        match method.id.key.kind {
            MemberKind::Constructor => self.info(method.id.class).name(),
            _ => method.id.key.name,
        }
    }
}
