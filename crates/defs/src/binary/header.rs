//! Decodes a class without its fields and methods.

use slc_classfile::class::{AccessFlags, Attribute, Member};
use slc_classfile::signature::{ClassSignature, JavaType};
use slc_classfile::split_internal_name;

use super::{Decoder, Result, annotations, ident, intern, modifiers, own_entry};
use crate::Name;
use crate::hir::{ClassHeader, ClassKind, Modifiers};

impl<'a> Decoder<'a> {
    /// The class's flags as declared. For a nested class, the file's own are those that the JVM sees.
    pub(super) fn flags(&self) -> AccessFlags {
        own_entry(&self.file.header).map_or(self.file.header.flags, |inner| inner.flags)
    }

    pub(super) fn kind(&self) -> ClassKind {
        let flags = self.file.header.flags | self.flags();
        if flags.contains(AccessFlags::ANNOTATION) {
            ClassKind::Annotation
        } else if flags.contains(AccessFlags::INTERFACE) {
            ClassKind::Interface
        } else if flags.contains(AccessFlags::ENUM) {
            ClassKind::Enum
        } else if self.components().is_some() {
            ClassKind::Record
        } else {
            ClassKind::Class
        }
    }

    /// The components, if the class is a record. `ct.sym` has no attribute for an empty list.
    pub(super) fn components(&self) -> Option<&[Member<'a>]> {
        let header = &self.file.header;
        let listed = header.attributes.iter().find_map(|attribute| match attribute {
            Attribute::Record(components) => Some(components.as_slice()),
            _ => None,
        });
        header
            .superclass
            .filter(|&class| class == "java/lang/Record")
            .map(|_| listed.unwrap_or_default())
    }

    pub(super) fn header(&self, name: Name) -> Result<ClassHeader> {
        let (file, kind) = (&self.file.header, self.kind());
        let mut header = ClassHeader {
            kind,
            name: ident(name),
            modifiers: modifiers::from_flags(self.flags(), modifiers::OF_CLASS)
                | annotations::marks(&file.attributes),
            keyword: 0,
            type_parameters: Box::default(),
            superclass: None,
            interfaces: Box::default(),
            permits: Box::default(),
            meta_annotations: None,
        };
        let superclass =
            file.superclass.filter(|_| !kind.is_interface()).map(|class| class.to_str());
        if let Some(signature) = file.signature() {
            let signature = signature.to_str();
            let signature = ClassSignature::parse(&signature)?;
            header.type_parameters = self.type_parameters(&signature.type_parameters);
            header.superclass = superclass.map(|_| self.ty(&signature.superclass));
            header.interfaces = self.types(&signature.interfaces);
        } else {
            header.superclass = superclass.map(|class| self.ty(&JavaType::class(&class)));
            header.interfaces = self.raw_types(&file.interfaces);
        }
        match kind {
            // The subclasses that an enum permits are anonymous.
            ClassKind::Enum => {
                header.modifiers.set(Modifiers::SPECIALIZED, !header.modifiers.is_final())
            }
            ClassKind::Annotation => {
                header.meta_annotations = Some(self.meta_annotations()?.into())
            }
            _ => {
                for attribute in &file.attributes {
                    if let Attribute::PermittedSubclasses(classes) = attribute {
                        header.modifiers |= Modifiers::SEALED;
                        header.permits = self.raw_types(classes);
                    }
                }
            }
        }
        Ok(header)
    }

    /// The simple names of the member classes whose files the library has.
    pub(super) fn member_classes(&self) -> impl Iterator<Item = Name> {
        let header = &self.file.header;
        let declared = header.inner_classes().iter().filter(|inner| {
            inner.outer == Some(header.name) && !inner.flags.contains(AccessFlags::SYNTHETIC)
        });
        declared.filter_map(|inner| inner.simple_name.map(intern)).filter(|name| {
            let class = format!("{}${name}", header.name.to_str());
            let (package, class) = split_internal_name(&class);
            self.library.class_path.find(&package, class).is_some()
        })
    }
}
