//! Decodes a class's fields, methods and constructors.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_classfile::class::{AccessFlags, Attribute, Constant, LocalVariable, Member, PoolString};
use slc_classfile::signature::{JavaType, MethodSignature};

use super::types::written;
use super::{Decoder, Result, annotations, ident, intern, modifiers, own_entry};
use crate::hir::{
    ClassKind, ElementRef, Literal, MemberDecl, MemberKey, MemberKind, Modifiers, Parameter,
};
use crate::{ClassOutline, Name};

impl Decoder<'_> {
    /// A record's components, then the fields, then the methods and constructors.
    ///
    /// Synthetic members are left out. A bridge that is not synthetic stays, as it does for javac:
    /// Kotlin implements the methods of collections so.
    pub(super) fn outline(&self) -> Result<ClassOutline> {
        let (mut members, mut values, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        let components = self.components().unwrap_or_default();
        for component in components {
            let modifiers = Modifiers::COMPONENT | Modifiers::PRIVATE | Modifiers::FINAL;
            members.push(self.member(component, MemberKind::Field, modifiers));
        }
        for field in self.file.fields()? {
            if field.is_synthetic()
                || components.iter().any(|component| component.name == field.name)
            {
                continue;
            }
            let mut modifiers = modifiers::from_flags(field.flags, modifiers::OF_FIELD);
            if let Some(value) = constant_value(&field) {
                modifiers |= Modifiers::DEFINED;
                values.push((members.len(), value));
            }
            for attribute in &field.attributes {
                if let Attribute::Sizes(all) = attribute {
                    modifiers |= Modifiers::SIZED;
                    sizes.push((members.len(), all[..].into()));
                }
            }
            members.push(self.member(&field, MemberKind::Field, modifiers));
        }
        let class = self.kind();
        for method in self.file.methods()? {
            if !method.is_synthetic() && method.name != "<clinit>" {
                let kind = if method.name == "<init>" {
                    MemberKind::Constructor
                } else {
                    MemberKind::Method
                };
                members.push(self.member(&method, kind, method_modifiers(&method, class)));
            }
        }

        let mut namesakes = FxHashMap::<_, u32>::default();
        let numbered = members.into_iter().map(|mut member| {
            let seen = namesakes.entry((member.key.kind, member.key.name)).or_default();
            member.key.index = std::mem::replace(seen, *seen + 1);
            Arc::new(member)
        });
        Ok(ClassOutline {
            generated: Box::default(),
            members: numbered.collect(),
            values: values.into(),
            sizes: sizes.into(),
            ..ClassOutline::default()
        })
    }

    /// A member whose type is malformed is reported, and is broken.
    fn member(&self, member: &Member<'_>, kind: MemberKind, modifiers: Modifiers) -> MemberDecl {
        let mut decl = MemberDecl {
            key: MemberKey { kind, name: intern(member.name), index: 0 },
            name_token: 0,
            modifiers: modifiers | annotations::marks(&member.attributes),
            override_token: 0,
            type_parameters: Box::default(),
            ty: written(ElementRef::Error),
            receiver: None,
            parameters: Box::default(),
            throws: Box::default(),
        };
        let decoded = if kind == MemberKind::Field {
            let signature = member.signature().unwrap_or(member.descriptor).to_str();
            JavaType::parse(&signature).map(|ty| decl.ty = self.ty(&ty))
        } else {
            self.method_type(member, &mut decl)
        };
        if let Err(fault) = decoded {
            self.report(fault);
            decl.modifiers |= Modifiers::BROKEN;
        }
        if decl.parameters.last().is_none_or(|last| last.ty.dimensions == 0) {
            decl.modifiers.remove(Modifiers::VARARGS);
        }
        decl
    }

    fn method_type(&self, method: &Member<'_>, decl: &mut MemberDecl) -> Result<()> {
        let by_reference = method.attributes.iter().find_map(|attribute| match attribute {
            Attribute::RefParameters { signature, is_ref } => Some((*signature, &is_ref[..])),
            _ => None,
        });
        let (written_signature, is_ref) = by_reference.unzip();
        let generic = written_signature.or(method.signature()).map(PoolString::to_str);
        let descriptor = method.descriptor.to_str();
        let erased = MethodSignature::parse(&descriptor)?;
        let generic = generic.as_deref().map(MethodSignature::parse).transpose()?;
        // A generic signature has only the parameters that the source declares.
        let declared = match &generic {
            Some(generic) => &generic.parameters,
            None => {
                erased.parameters.get(self.implicit_parameters(decl.key.kind)..).unwrap_or_default()
            }
        };
        let recorded = parameter_names(method, &erased.parameters);
        let names = &recorded[recorded.len().saturating_sub(declared.len())..];
        let parameters = declared.iter().enumerate().map(|(position, ty)| {
            let name = names.get(position).copied().flatten().map(intern);
            let name = name.unwrap_or_else(|| Name::new(&format!("arg{position}")));
            let mut modifiers = Modifiers::empty();
            modifiers.set(Modifiers::REF, is_ref.is_some_and(|it| it.get(position) == Some(&true)));
            Parameter { name: ident(name), ty: self.ty(ty), modifiers }
        });
        decl.parameters = parameters.collect();

        let signature = generic.as_ref().unwrap_or(&erased);
        decl.type_parameters = self.type_parameters(&signature.type_parameters);
        decl.ty = signature.result.as_ref().map_or(written(ElementRef::Void), |ty| self.ty(ty));
        decl.throws = self.types(&signature.throws);
        for attribute in &method.attributes {
            if let (Attribute::Exceptions(classes), []) = (attribute, &signature.throws[..]) {
                decl.throws = self.raw_types(classes);
            }
        }
        Ok(())
    }

    /// How many parameters a compiler puts first: an enum constant's name and ordinal, or the
    /// enclosing instance.
    fn implicit_parameters(&self, kind: MemberKind) -> usize {
        let is_inner = || {
            own_entry(&self.file.header).is_some_and(|it| !it.flags.contains(AccessFlags::STATIC))
        };
        match kind {
            MemberKind::Constructor if self.kind() == ClassKind::Enum => 2,
            MemberKind::Constructor if is_inner() => 1,
            _ => 0,
        }
    }
}

fn method_modifiers(method: &Member<'_>, class: ClassKind) -> Modifiers {
    let mut modifiers = modifiers::from_flags(method.flags, modifiers::OF_METHOD);
    let has_code = !modifiers.intersects(Modifiers::ABSTRACT | Modifiers::NATIVE);
    let has_default =
        method.attributes.iter().any(|it| matches!(it, Attribute::AnnotationDefault(_)));
    let is_inherited = !modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE);
    modifiers.set(Modifiers::DEFINED, has_code || has_default);
    modifiers.set(Modifiers::DEFAULT, class.is_interface() && has_code && is_inherited);
    modifiers
}

/// The value of a constant variable (JLS 4.12.4). Only a final field of the value's type is one.
fn constant_value(field: &Member<'_>) -> Option<Literal> {
    let value = field.attributes.iter().find_map(|attribute| match attribute {
        Attribute::ConstantValue(value) if field.flags.contains(AccessFlags::FINAL) => Some(*value),
        _ => None,
    })?;
    Some(match (&*field.descriptor.to_str(), value) {
        ("Z" | "B" | "C" | "S" | "I", Constant::Integer(value)) => Literal::Int(value),
        ("J", Constant::Long(value)) => Literal::Long(value),
        ("F", Constant::Float(value)) => Literal::Float(value.to_bits()),
        ("D", Constant::Double(value)) => Literal::Double(value.to_bits()),
        ("Ljava/lang/String;", Constant::String(text)) => Literal::String(text.to_utf16().into()),
        _ => return None,
    })
}

/// The name of each parameter in the descriptor, where `-parameters` or `-g` recorded it.
fn parameter_names<'a>(method: &Member<'a>, types: &[JavaType<'_>]) -> Vec<Option<PoolString<'a>>> {
    let mut variables: Vec<&LocalVariable<'a>> = Vec::new();
    for attribute in &method.attributes {
        match attribute {
            Attribute::MethodParameters(all)
                if all.iter().any(|parameter| parameter.name.is_some()) =>
            {
                return all.iter().map(|parameter| parameter.name).collect();
            }
            Attribute::Code(code) => {
                for attribute in &code.attributes {
                    if let Attribute::LocalVariableTable(table) = attribute {
                        variables.extend(table.iter().filter(|variable| variable.start == 0));
                    }
                }
            }
            _ => {}
        }
    }
    let mut next_slot = u16::from(!method.flags.contains(AccessFlags::STATIC));
    let name_of = |ty: &JavaType<'_>| {
        let slot = next_slot;
        next_slot = slot.saturating_add(ty.slots());
        Some(variables.iter().find(|variable| variable.slot == slot)?.name)
    };
    types.iter().map(name_of).collect()
}
