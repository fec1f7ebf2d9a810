//! Writes a class file from what reading one gives.

use super::tag::{CLASS, MODULE, PACKAGE, UTF8};
use super::{Annotation, Attribute, Code, Constant, ElementValue, Header, Member, PoolString};
use crate::write::{Attributes, ClassWriter, Loadable, Pool, Put, WriteError};
use crate::{ModuleDescriptor, PackageGrant, Requires};

/// The class file with this header and these members, unless it passes a limit of the format.
pub fn write_class(
    header: &Header<'_>,
    fields: &[Member<'_>],
    methods: &[Member<'_>],
) -> Result<Vec<u8>, WriteError> {
    let mut class = ClassWriter::default();
    for field in fields {
        let with = attributes(&mut class.pool, &field.attributes);
        class.field(field.flags, &field.name.to_str(), &field.descriptor.to_str(), &with);
    }
    for method in methods {
        let with = attributes(&mut class.pool, &method.attributes);
        class.method(method.flags, &method.name.to_str(), &method.descriptor.to_str(), &with);
    }
    let with = attributes(&mut class.pool, &header.attributes);
    let (name, superclass) = (header.name.to_str(), header.superclass.map(PoolString::to_str));
    let interfaces: Vec<_> = header.interfaces.iter().map(|it| it.to_str()).collect();
    class.finish(
        header.major_version,
        header.flags,
        &name,
        superclass.as_deref(),
        &interfaces,
        with,
    )
}

fn attributes(pool: &mut Pool, all: &[Attribute<'_>]) -> Attributes {
    let mut written = Attributes::default();
    for attribute in all {
        let mut writer = Writer { pool, bytes: Vec::new() };
        let (name, contents) = (writer.contents(attribute), writer.bytes);
        written.add(pool, name, |_, bytes| bytes.extend(contents));
    }
    written
}

/// Writes the contents of one attribute.
struct Writer<'p> {
    pool: &'p mut Pool,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn u16(&mut self, number: u16) {
        self.bytes.put_u16(number);
    }

    /// A string, or a class, module or package, as `tag` says.
    fn text(&mut self, tag: u8, text: PoolString<'_>) {
        self.bytes.put_u16(match tag {
            CLASS => self.pool.class(&text.to_str()),
            MODULE => self.pool.module(&text.to_str()),
            PACKAGE => self.pool.package(&text.to_str()),
            _ => self.pool.utf16(&text.to_utf16()),
        });
    }

    fn optional_text(&mut self, tag: u8, text: Option<PoolString<'_>>) {
        match text {
            Some(text) => self.text(tag, text),
            None => self.u16(0),
        }
    }

    fn constant(&mut self, constant: Constant<'_>) {
        self.bytes.put_u16(match constant {
            Constant::Integer(value) => self.pool.constant(Loadable::Integer(value)),
            Constant::Long(value) => self.pool.constant(Loadable::Long(value)),
            Constant::Float(value) => self.pool.constant(Loadable::Float(value)),
            Constant::Double(value) => self.pool.constant(Loadable::Double(value)),
            Constant::String(text) => self.pool.constant(Loadable::Utf16(&text.to_utf16())),
        });
    }

    fn table<T>(&mut self, items: &[T], mut item: impl FnMut(&mut Self, &T)) {
        self.bytes.put_u16(self.pool.count(items.len()));
        items.iter().for_each(|each| item(self, each));
    }

    fn classes(&mut self, classes: &[PoolString<'_>]) {
        self.table(classes, |writer, class| writer.text(CLASS, *class))
    }

    fn component(&mut self, member: &Member<'_>) {
        self.text(UTF8, member.name);
        self.text(UTF8, member.descriptor);
        attributes(self.pool, &member.attributes).write(&mut self.bytes);
    }

    /// Writes what an attribute holds, and gives its name.
    fn contents(&mut self, attribute: &Attribute<'_>) -> &'static str {
        let (name, ()) = match attribute {
            Attribute::ConstantValue(value) => ("ConstantValue", self.constant(*value)),
            Attribute::Code(code) => ("Code", self.code(code)),
            Attribute::LocalVariableTable(variables) => {
                self.table(variables, |writer, variable| {
                    writer.u16(variable.start);
                    writer.u16(variable.length);
                    writer.text(UTF8, variable.name);
                    writer.text(UTF8, variable.descriptor);
                    writer.u16(variable.slot);
                });
                return "LocalVariableTable";
            }
            Attribute::Exceptions(classes) => ("Exceptions", self.classes(classes)),
            Attribute::InnerClasses(classes) => {
                self.table(classes, |writer, inner| {
                    writer.text(CLASS, inner.class);
                    writer.optional_text(CLASS, inner.outer);
                    writer.optional_text(UTF8, inner.simple_name);
                    writer.u16(inner.flags.bits());
                });
                return "InnerClasses";
            }
            Attribute::EnclosingMethod { class, method } => {
                self.text(CLASS, *class);
                let index = method
                    .map_or(0, |(name, ty)| self.pool.name_and_type(&name.to_str(), &ty.to_str()));
                ("EnclosingMethod", self.u16(index))
            }
            Attribute::Synthetic => return "Synthetic",
            Attribute::Signature(signature) => ("Signature", self.text(UTF8, *signature)),
            Attribute::Deprecated => return "Deprecated",
            Attribute::RuntimeVisibleAnnotations(annotations) => {
                ("RuntimeVisibleAnnotations", self.table(annotations, Self::annotation))
            }
            Attribute::RuntimeInvisibleAnnotations(annotations) => {
                ("RuntimeInvisibleAnnotations", self.table(annotations, Self::annotation))
            }
            Attribute::AnnotationDefault(value) => ("AnnotationDefault", self.element_value(value)),
            Attribute::MethodParameters(parameters) => {
                self.bytes.push(parameters.len() as u8);
                for parameter in parameters {
                    self.optional_text(UTF8, parameter.name);
                    self.u16(parameter.flags.bits());
                }
                return "MethodParameters";
            }
            Attribute::Module(module) => ("Module", self.module(module)),
            Attribute::ModuleResolution(flags) => {
                self.u16(*flags);
                return "ModuleResolution";
            }
            Attribute::Record(components) => ("Record", self.table(components, Self::component)),
            Attribute::PermittedSubclasses(classes) => {
                ("PermittedSubclasses", self.classes(classes))
            }
            Attribute::RefParameters { signature, is_ref } => {
                self.text(UTF8, *signature);
                self.bytes.push(is_ref.len() as u8);
                (super::REF_PARAMETERS, self.bytes.extend(is_ref.iter().map(|&it| u8::from(it))))
            }
            Attribute::Sizes(sizes) => {
                (super::SIZES, self.table(sizes, |writer, &size| writer.bytes.put_u32(size)))
            }
        };
        name
    }

    fn code(&mut self, code: &Code<'_>) {
        self.u16(code.max_stack);
        self.u16(code.max_locals);
        self.bytes.put_u32(code.instructions.len() as u32);
        self.bytes.extend(code.instructions);
        self.table(&code.handlers, |writer, handler| {
            for offset in [handler.guarded.start, handler.guarded.end, handler.start] {
                writer.u16(offset);
            }
            writer.optional_text(CLASS, handler.class)
        });
        attributes(self.pool, &code.attributes).write(&mut self.bytes);
    }

    fn annotation(&mut self, annotation: &Annotation<'_>) {
        self.text(UTF8, annotation.descriptor);
        self.table(&annotation.elements, |writer, (name, value)| {
            writer.text(UTF8, *name);
            writer.element_value(value)
        })
    }

    fn element_value(&mut self, value: &ElementValue<'_>) {
        self.bytes.push(match value {
            ElementValue::Constant(tag, _) => *tag,
            ElementValue::Enum { .. } => b'e',
            ElementValue::Class(_) => b'c',
            ElementValue::Annotation(_) => b'@',
            ElementValue::Array(_) => b'[',
        });
        match value {
            ElementValue::Constant(_, Constant::String(text)) | ElementValue::Class(text) => {
                self.text(UTF8, *text)
            }
            ElementValue::Constant(_, number) => self.constant(*number),
            ElementValue::Enum { descriptor, name } => {
                self.text(UTF8, *descriptor);
                self.text(UTF8, *name)
            }
            ElementValue::Annotation(annotation) => self.annotation(annotation),
            ElementValue::Array(values) => self.table(values, Self::element_value),
        }
    }

    /// Only a module's name keeps its dots (JVMS 4.2.3).
    fn dotted_name(&mut self, tag: u8, name: &str) {
        let stored = if tag == MODULE { name } else { &name.replace('.', "/") };
        self.text(tag, stored.into())
    }

    fn dotted_names(&mut self, tag: u8, names: &[String]) {
        self.table(names, |writer, name| writer.dotted_name(tag, name))
    }

    fn package_grant(&mut self, grant: &PackageGrant) {
        self.dotted_name(PACKAGE, &grant.package);
        self.u16(0);
        self.dotted_names(MODULE, &grant.to)
    }

    /// A module's name, its flags, and no version.
    fn module_reference(&mut self, name: &str, flags: u16) {
        self.dotted_name(MODULE, name);
        self.u16(flags);
        self.optional_text(UTF8, None)
    }

    fn module(&mut self, module: &ModuleDescriptor) {
        self.module_reference(&module.name, u16::from(module.is_open) * ModuleDescriptor::ACC_OPEN);
        self.table(&module.requires, |writer, requires| {
            let transitive = u16::from(requires.is_transitive) * Requires::ACC_TRANSITIVE;
            let phase = u16::from(requires.is_static) * Requires::ACC_STATIC;
            writer.module_reference(&requires.module, transitive | phase)
        });
        self.table(&module.exports, Self::package_grant);
        self.table(&module.opens, Self::package_grant);
        self.dotted_names(CLASS, &module.uses);
        self.table(&module.provides, |writer, provides| {
            writer.dotted_name(CLASS, &provides.service);
            writer.dotted_names(CLASS, &provides.with)
        })
    }
}
