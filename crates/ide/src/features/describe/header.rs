//! An entity's header, written as code.

use slc_defs::hir::{
    BoundKind, ClassKind, ElementRef, MemberDecl, MemberKind, Modifiers, Parameter, TypeRef,
};
use slc_defs::{ClassId, KnownClass, MemberId, Name};
use slc_refs::{Field, Method, Program, Signature, Ty, TypeParameter};

use super::View;
use crate::edit::parameter_names;
use crate::features::entity::Entity;

fn words(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Some items between `open` and `close`, or nothing if there are none.
fn list(open: &str, items: impl Iterator<Item = String>, close: &str) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

/// A type as it is written, unless it is broken or left out.
fn written_text(written: &TypeRef) -> Option<String> {
    let element = match &written.element {
        ElementRef::Primitive(primitive) => primitive.keyword().to_owned(),
        ElementRef::Wildcard(None) => "?".to_owned(),
        ElementRef::Wildcard(Some((BoundKind::Extends, it))) => {
            format!("? extends {}", written_text(it)?)
        }
        ElementRef::Wildcard(Some((BoundKind::Super, it))) => {
            format!("? super {}", written_text(it)?)
        }
        ElementRef::Simple(_) | ElementRef::Path(_) => {
            let segments = written.segments().map(|(name, arguments)| {
                let arguments = arguments.into_iter().flatten().filter_map(written_text);
                format!("{}{}", name.name, list("<", arguments, ">"))
            });
            segments.collect::<Vec<_>>().join(".")
        }
        _ => return None,
    };
    Some(element + &"[]".repeat(written.dimensions.into()))
}

fn type_parameter_text(program: Program<'_>, parameter: &TypeParameter) -> String {
    let name = program.type_name(parameter.variable);
    match parameter.bound {
        bound if bound == program.object() || bound.is_error() => name,
        bound => format!("{name} extends {}", program.type_name(bound)),
    }
}

/// Such as `<K, V extends Number>`, or nothing.
pub(in crate::features) fn type_parameters_text(
    program: Program<'_>,
    all: &[TypeParameter],
) -> String {
    list("<", all.iter().map(|parameter| type_parameter_text(program, parameter)), ">")
}

fn variable_text(modifiers: Modifiers, ty: &str, name: Name) -> String {
    let marker = if modifiers.contains(Modifiers::REF) { "ref" } else { "" };
    let ty = match ty.strip_suffix("[]") {
        Some(item) if modifiers.contains(Modifiers::VARARGS) => &format!("{item}..."),
        _ => ty,
    };
    words(&[&modifiers.keywords(), marker, ty, name.as_str()])
}

impl View<'_> {
    /// A type's name, or how it is written if a part of it is unknown.
    fn type_text(self, ty: Ty, written: Option<&TypeRef>, sizes: &[u32]) -> String {
        let as_written = written.filter(|_| ty.has_error()).and_then(written_text);
        as_written.unwrap_or_else(|| self.describer().sized_type(ty, sizes))
    }

    fn formal_texts(self, method: &Method) -> Vec<String> {
        let written: &[Parameter] = self.member_decl(method.id).map_or(&[], |it| &it.parameters);
        let named = method.formals.iter().zip(parameter_names(self.program(), method.id));
        let texts = named.enumerate().map(|(index, (formal, name))| {
            let written = written.get(index);
            let mut modifiers = written.map(|it| it.modifiers).unwrap_or_default();
            modifiers
                .set(Modifiers::VARARGS, method.is_varargs() && index + 1 == method.formals.len());
            variable_text(
                modifiers,
                &self.type_text(formal.ty, written.map(|it| &it.ty), &[]),
                name,
            )
        });
        texts.collect()
    }

    fn field_text(self, field: Field) -> Option<String> {
        let MemberDecl { modifiers, ty, .. } = self.member_decl(field.id)?;
        let is_implied = modifiers.intersects(Modifiers::COMPONENT | Modifiers::ENUM_CONSTANT);
        let modifiers = if is_implied { *modifiers - Modifiers::KEYWORDS } else { *modifiers };
        let ty = self.type_text(field.ty, Some(ty), self.describer().field_sizes(field));
        Some(variable_text(modifiers, &ty, field.id.key.name))
    }

    /// The header of a method, or of a constructor that is to be shown as `name`.
    pub(in crate::features) fn method_text(self, method: &Method, name: &str) -> String {
        let decl = self.member_decl(method.id);
        let result = match method.id.key.kind {
            MemberKind::Constructor => String::new(),
            _ => self.type_text(method.result, decl.map(|it| &it.ty), &[]),
        };
        let thrown = method.throws.iter().enumerate();
        let thrown =
            thrown.map(|(at, ty)| self.type_text(*ty, decl.and_then(|it| it.throws.get(at)), &[]));
        words(&[
            &decl.map(|it| it.modifiers.keywords()).unwrap_or_default(),
            &type_parameters_text(self.program(), &method.type_parameters),
            &result,
            &format!("{name}({})", self.formal_texts(method).join(", ")),
            &list("throws ", thrown, ""),
        ])
    }

    /// The header of a member that has the types in `signature`.
    pub(in crate::features) fn member_text(
        self,
        member: MemberId,
        signature: &Signature,
    ) -> Option<String> {
        match signature {
            Signature::Field(field) => self.field_text(*field),
            Signature::Method(method) => {
                Some(self.method_text(method, self.name(Entity::Member(member)).as_str()))
            }
            Signature::Initializer => {
                Some(words(&[&self.member_decl(member)?.modifiers.keywords(), "{ … }"]))
            }
        }
    }

    fn class_text(self, class: ClassId) -> String {
        let program = self.program();
        let header = &program.info(class).header;
        let (keyword, link, implied) = match header.kind {
            ClassKind::Interface => ("interface", "extends ", KnownClass::Object),
            ClassKind::Annotation => ("@interface", "extends ", KnownClass::Annotation),
            ClassKind::Enum => ("enum", "implements ", KnownClass::Enum),
            ClassKind::Record => ("record", "implements ", KnownClass::Record),
            _ => ("class", "implements ", KnownClass::Object),
        };
        let mut name = format!(
            "{}{}",
            header.name.name,
            type_parameters_text(program, &program.generics(class).parameters)
        );
        if header.kind == ClassKind::Record {
            let components = program.record_components(class).iter();
            let components: Vec<_> = components.filter_map(|it| self.field_text(*it)).collect();
            name += &format!("({})", components.join(", "));
        }
        let supertypes = program.direct_supertypes(program.this_type(class));
        let (interfaces, superclass): (Vec<_>, Vec<_>) = supertypes
            .filter(|ty| ty.class() != Some(program.known(implied)))
            .partition(|ty| program.is_interface_type(*ty));
        let names = |types: Vec<Ty>| types.into_iter().map(|ty| program.type_name(ty));
        let permitted = program.permitted_subclasses(class).iter();
        // A class file spells out what the source leaves implied.
        let mut modifiers = header.modifiers;
        if class.is_binary(self.db) && header.kind != ClassKind::Class {
            modifiers -= Modifiers::ABSTRACT | Modifiers::FINAL | Modifiers::STATIC;
        }
        words(&[
            &modifiers.keywords(),
            keyword,
            &name,
            &list("extends ", names(superclass), ""),
            &list(link, names(interfaces), ""),
            &list("permits ", permitted.map(|it| program.class_name(*it)), ""),
        ])
    }

    /// Its header, as it is declared.
    pub(in crate::features) fn signature(self, entity: Entity) -> Option<String> {
        let program = self.program();
        Some(match entity {
            Entity::Class(class) => self.class_text(class),
            Entity::TypeVariable(variable) => {
                let (variable, bound) = (variable.into(), program.upper_bound(variable.into()));
                type_parameter_text(program, &TypeParameter { variable, bound })
            }
            Entity::Member(member) => self.member_text(member, program.member(member)?)?,
            Entity::Local(_, id) => {
                let typed = &self.body?.typed;
                let local = &typed.body[id];
                let ty = self.type_text(
                    typed[id].ty,
                    Some(&typed.body[local.ty]),
                    typed.local_sizes(id),
                );
                variable_text(local.modifiers, &ty, local.name.name)
            }
            Entity::Formal(member, index) => {
                self.formal_texts(self.method(member)?).into_iter().nth(index)?
            }
            Entity::Label(..) => format!("{}:", self.name(entity)),
            Entity::Package(package) => format!("package {package}"),
            Entity::Module(module) => format!("module {module}"),
            Entity::ArrayMember(Name::LENGTH) => "public final int length".to_owned(),
            Entity::ArrayMember(name) => format!("public T[] {name}()"),
            Entity::InferredType(ty) => program.type_name(ty),
        })
    }
}
