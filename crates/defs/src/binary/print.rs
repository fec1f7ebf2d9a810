//! Prints a library class as Java, for labels and definitions to point at.
//!
//! The text is parsed like any file's, but only for its positions. Namesakes keep their order, so
//! each member has the same key there as in the class's outline.

mod values;

use std::sync::Arc;

use slc_syntax::is_identifier;

use crate::hir::{
    BoundKind, ClassHeader, ClassKind, ElementRef, MemberDecl, MemberKind, Modifiers, Parameter,
    Segment, TypeParameterDecl, TypeRef,
};
use crate::{ClassId, Db, File, Name, class_info, class_scope, library};

/// The declarations of a library file's class and its member classes, with no code.
#[salsa::tracked]
pub(crate) fn outline_text(db: &dyn Db, file: File) -> Arc<str> {
    let (package, name) = library::top_level_class_of(db, file);
    let mut printer = Printer { db, package, text: String::new(), depth: 0 };
    if package != Name::EMPTY {
        printer.line(&format!("package {package};\n"));
    }
    printer.class(ClassId::top_level(db, file, name), name);
    printer.text.into()
}

struct Printer<'db> {
    db: &'db dyn Db,
    package: Name,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
    }

    fn class(&mut self, class: ClassId, name: Name) {
        let (info, outline) = (class_info(self.db, class), &class_scope(self.db, class).outline);
        // Other languages have names that Java cannot write.
        let members = outline.members.iter().enumerate().filter(|(_, member)| {
            member.key.kind == MemberKind::Constructor || is_identifier(member.key.name.as_str())
        });
        let having =
            |flag| members.clone().map(|(_, it)| it).filter(move |it| it.modifiers.contains(flag));
        let components =
            having(Modifiers::COMPONENT).map(|it| format!("{} {}", self.ty(&it.ty), it.key.name));
        self.line(&self.header(&info.header, name, &join(components, ", ")));
        self.depth += 1;
        if info.is_enum() {
            for constant in having(Modifiers::ENUM_CONSTANT) {
                self.line(&format!("{}{},", annotations(constant.modifiers), constant.key.name));
            }
            self.line(";");
        }
        for (position, member) in members.clone() {
            let is_listed = member.modifiers.contains(Modifiers::COMPONENT)
                || (info.is_enum() && member.modifiers.contains(Modifiers::ENUM_CONSTANT));
            if !is_listed {
                let value = outline.value(position).map(|it| values::literal(it, &member.ty));
                // The grammar demands a value of an interface's field.
                let unknown = || info.is_interface().then(|| "computedAtRunTime".to_owned());
                self.line(&self.member(member, value.or_else(unknown), name));
            }
        }
        let mut member_classes = Vec::from_iter(&info.member_classes);
        member_classes.retain(|(name, _)| is_identifier(name.as_str()));
        member_classes.sort_by_key(|(name, _)| name.as_str());
        for (&name, &class) in member_classes {
            self.text.push('\n');
            self.class(class, name);
        }
        self.depth -= 1;
        self.line("}");
    }

    fn header(&self, header: &ClassHeader, name: Name, components: &str) -> String {
        let is_class = header.kind == ClassKind::Class;
        let implied = if is_class {
            Modifiers::empty()
        } else {
            Modifiers::ABSTRACT | Modifiers::FINAL | Modifiers::STATIC
        };
        let mut text = prefix(header.modifiers - implied);
        text += match header.kind {
            ClassKind::Interface => "interface ",
            ClassKind::Annotation => "@interface ",
            ClassKind::Enum => "enum ",
            ClassKind::Record => "record ",
            _ => "class ",
        };
        text += name.as_str();
        text += &self.type_parameters(&header.type_parameters);
        if header.kind == ClassKind::Record {
            text += &format!("({components})");
        }
        if is_class && header.superclass.as_ref().is_some_and(|it| self.ty(it) != "Object") {
            text += &self.clause("extends", header.superclass.as_slice(), ", ");
        }
        if header.kind != ClassKind::Annotation {
            let keyword = if header.kind.is_interface() { "extends" } else { "implements" };
            text += &self.clause(keyword, &header.interfaces, ", ");
        }
        text + &self.clause("permits", &header.permits, ", ") + " {"
    }

    fn member(&self, member: &MemberDecl, value: Option<String>, class: Name) -> String {
        let (mut text, name) = (prefix(member.modifiers), member.key.name);
        if member.key.kind == MemberKind::Field {
            let value = value.map(|value| format!(" = {value}"));
            return format!("{text}{} {name}{};", self.ty(&member.ty), value.unwrap_or_default());
        }
        if !member.type_parameters.is_empty() {
            text += &(self.type_parameters(&member.type_parameters) + " ");
        }
        text += &match member.key.kind {
            MemberKind::Constructor => class.to_string(),
            _ => format!("{} {name}", self.ty(&member.ty)),
        };
        let parameter = |(position, parameter): (usize, &Parameter)| {
            let mut ty = self.ty(&parameter.ty);
            if member.modifiers.contains(Modifiers::VARARGS)
                && position + 1 == member.parameters.len()
            {
                ty.replace_range(ty.len() - "[]".len().., "...");
            }
            match parameter.name.name.as_str() {
                name if is_identifier(name) => format!("{ty} {name}"),
                _ => format!("{ty} arg{position}"),
            }
        };
        let parameters = join(member.parameters.iter().enumerate().map(parameter), ", ");
        let has_default = member.modifiers.contains(Modifiers::ABSTRACT | Modifiers::DEFINED);
        let remark = if has_default { " // has a default" } else { "" };
        format!("{text}({parameters}){};{remark}", self.clause("throws", &member.throws, ", "))
    }

    fn clause(&self, keyword: &str, types: &[TypeRef], separator: &str) -> String {
        if types.is_empty() {
            String::new()
        } else {
            format!(" {keyword} {}", self.types(types, separator))
        }
    }

    fn types(&self, types: &[TypeRef], separator: &str) -> String {
        join(types.iter().map(|ty| self.ty(ty)), separator)
    }

    fn type_parameters(&self, parameters: &[TypeParameterDecl]) -> String {
        let declare = |it: &TypeParameterDecl| {
            format!("{}{}", it.name.name, self.clause("extends", &it.bounds, " & "))
        };
        if parameters.is_empty() {
            String::new()
        } else {
            format!("<{}>", join(parameters.iter().map(declare), ", "))
        }
    }

    fn ty(&self, ty: &TypeRef) -> String {
        let segment = |segment: &Segment| match &segment.arguments {
            Some(arguments) => format!("{}<{}>", segment.name.name, self.types(arguments, ", ")),
            None => segment.name.name.to_string(),
        };
        let element = match &ty.element {
            ElementRef::Void => "void".to_owned(),
            ElementRef::Primitive(primitive) => primitive.keyword().to_owned(),
            ElementRef::Variable(name) => name.to_string(),
            ElementRef::Wildcard(None) => "?".to_owned(),
            ElementRef::Wildcard(Some((BoundKind::Extends, bound))) => {
                format!("? extends {}", self.ty(bound))
            }
            ElementRef::Wildcard(Some((BoundKind::Super, bound))) => {
                format!("? super {}", self.ty(bound))
            }
            ElementRef::Binary(package, path) => {
                let is_in_scope = [Name::EMPTY, Name::JAVA_LANG, self.package].contains(package);
                let package = (!is_in_scope).then(|| package.to_string());
                join(package.into_iter().chain(path.iter().map(segment)), ".")
            }
            // The only other type in a class file is a local class, which Java cannot name.
            _ => "Object".to_owned(),
        };
        element + &"[]".repeat(ty.dimensions.into())
    }
}

fn annotations(modifiers: Modifiers) -> &'static str {
    if modifiers.contains(Modifiers::DEPRECATED) { "@Deprecated " } else { "" }
}

/// What comes before a declaration's type or keyword.
fn prefix(modifiers: Modifiers) -> String {
    let keywords = modifiers.keywords();
    let space = if keywords.is_empty() { "" } else { " " };
    format!("{}{keywords}{space}", annotations(modifiers))
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
