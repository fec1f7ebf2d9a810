//! How types, classes and methods are written in messages and views.

use slc_defs::hir::{BoundKind, ClassKind, MemberKind, Modifiers, Placement};
use slc_defs::{ClassId, Dialect, KnownClass, Name};

use super::{Ty, TyKind};
use crate::{Formal, Method, Program};

/// How long a type's text gets before the rest of its arguments are left out.
const MAX_LENGTH: usize = 2_000;

/// Writes types.
struct TypeWriter<'a> {
    program: Program<'a>,
    is_qualified: bool,
    text: String,
}

impl TypeWriter<'_> {
    fn list(&mut self, types: &[Ty], separator: &str, write: fn(&mut Self, Ty)) {
        for (position, &ty) in types.iter().enumerate() {
            self.text += if position > 0 { separator } else { "" };
            write(self, ty);
        }
    }

    /// Among arguments, a capture reads as the wildcard that the user wrote.
    fn argument(&mut self, ty: Ty) {
        match ty.captured_wildcard() {
            _ if self.text.len() > MAX_LENGTH => self.text.push('…'),
            Some(wildcard) => self.ty(wildcard),
            None => self.ty(ty),
        }
    }

    fn ty(&mut self, ty: Ty) {
        match ty.kind() {
            TyKind::Error | TyKind::Wildcard(None) => self.text.push('?'),
            TyKind::Void => self.text += "void",
            TyKind::Null => self.text += "null",
            TyKind::Inference(_) => self.text.push('_'),
            TyKind::Primitive(primitive) => self.text += primitive.keyword(),
            TyKind::Variable(variable) => self.text += variable.name.as_str(),
            TyKind::Array(_) => {
                let is_compound =
                    matches!(ty.element().kind(), TyKind::Intersection(_) | TyKind::Fresh);
                self.text += if is_compound { "(" } else { "" };
                self.ty(ty.element());
                self.text += if is_compound { ")" } else { "" };
                self.text += &"[]".repeat(ty.dimensions().into());
            }
            TyKind::Class(class, arguments) => self.class(class, arguments),
            TyKind::Intersection(parts) => self.list(parts, " & ", Self::ty),
            TyKind::Wildcard(Some((kind, bound))) => {
                self.text += if kind == BoundKind::Extends { "? extends " } else { "? super " };
                self.ty(bound);
            }
            TyKind::Fresh => {
                let bound = || Some((BoundKind::Extends, self.program.erasure(ty)));
                let wildcard = ty.captured_wildcard().unwrap_or_else(|| Ty::wildcard(bound()));
                self.text += "capture of ";
                self.ty(wildcard);
            }
        }
    }

    fn class(&mut self, class: ClassId, arguments: &[Ty]) {
        let (program, info) = (self.program, self.program.info(class));
        let inherited = arguments.len().saturating_sub(info.header.type_parameters.len());
        let (outer_arguments, own) = arguments.split_at(inherited);
        let has_aliases = program.dialect == Dialect::Sl;
        match info.outer {
            Some(outer) if inherited > 0 && info.placement == Some(Placement::Member) => {
                self.class(outer, outer_arguments);
                self.text += &format!(".{}", info.name());
            }
            _ if self.is_qualified => self.text += &program.qualified_name(class),
            _ if has_aliases && class == program.known(KnownClass::String) => {
                self.text += Name::STRING.as_str();
            }
            _ if has_aliases && class == program.known(KnownClass::List) => {
                self.text += Name::LIST.as_str();
            }
            _ => self.text += &program.class_name(class),
        }
        if !own.is_empty() {
            self.text.push('<');
            self.list(own, ", ", Self::argument);
            self.text.push('>');
        }
    }
}

impl Program<'_> {
    /// A type as a user would write it, such as `int[]`, `Map.Entry<K, V>` or, in SL, `string`.
    pub fn type_name(self, ty: Ty) -> String {
        self.write_type(ty, false)
    }

    /// A type with its packages, such as `java.util.List<java.lang.String>`.
    pub fn qualified_type_name(self, ty: Ty) -> String {
        self.write_type(ty, true)
    }

    fn write_type(self, ty: Ty, is_qualified: bool) -> String {
        let mut writer = TypeWriter { program: self, is_qualified, text: String::new() };
        writer.ty(ty);
        writer.text
    }

    /// The names of two types, with enough added to tell them apart.
    pub(crate) fn contrast(self, first: Ty, second: Ty) -> (String, String) {
        let names = (self.type_name(first), self.type_name(second));
        if !names.0.eq_ignore_ascii_case(&names.1) {
            return names;
        }
        let [first, second] = [first, second].map(|ty| match ty.kind() {
            TyKind::Variable(variable) => {
                let owner = variable.method.filter(|it| it.kind == MemberKind::Method);
                let owner = owner.map_or_else(|| self.info(variable.class).name(), |it| it.name);
                format!("{} of {owner}", variable.name)
            }
            _ => self.qualified_type_name(ty),
        });
        if first == second { (names.0, format!("another {}", names.1)) } else { (first, second) }
    }

    /// A class's name after those of the classes it is a member of. The globals are `global`.
    pub fn class_name(self, class: ClassId) -> String {
        let info = self.info(class);
        match (info.placement, info.outer) {
            (Some(Placement::Member), Some(outer))
                if !self.info(outer).header.kind.is_implicit() =>
            {
                format!("{}.{}", self.class_name(outer), info.name())
            }
            (Some(Placement::Anonymous), _) => {
                let supertypes = self.supertypes(class);
                let base = supertypes.interfaces.first().copied().or(supertypes.superclass);
                let base = base.map(|base| self.class_name(base)).unwrap_or_default();
                format!("<anonymous {base}>")
            }
            _ if info.is_globals() => "global".to_owned(),
            _ if info.header.kind == ClassKind::Compact => {
                class.file(self.db).path(self.db).file_stem().unwrap_or_default().to_owned()
            }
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

    /// The type of a formal or an argument, after its `ref`.
    pub(crate) fn formal_name(self, formal: Formal) -> String {
        format!("{}{}", if formal.is_ref { "ref " } else { "" }, self.type_name(formal.ty))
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
                _ => self.formal_name(*formal),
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
