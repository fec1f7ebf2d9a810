//! Writes a class file.

use super::pool::{CLASS, MODULE, PACKAGE, PoolWriter, UTF8, narrow};
use super::{
    Annotation, Attribute, Code, Constant, ElementValue, Header, MAGIC, Member, PoolString,
};
use crate::error::{ErrorKind, Result};
use crate::{ModuleDescriptor, PackageGrant, Requires};

/// The class file with this header and these members, unless it passes a limit of the format.
pub fn write_class(
    header: &Header<'_>,
    fields: &[Member<'_>],
    methods: &[Member<'_>],
) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    writer.u16(header.flags.bits());
    writer.text(CLASS, header.name)?;
    writer.optional_text(CLASS, header.superclass)?;
    writer.classes(&header.interfaces)?;
    for members in [fields, methods] {
        writer.table(members, |writer, member| {
            writer.u16(member.flags.bits());
            writer.component(member)
        })?;
    }
    writer.table(&header.attributes, Writer::attribute)?;
    let version = u32::from(header.major_version).to_be_bytes();
    Ok([&MAGIC.to_be_bytes()[..], &version, &writer.pool.finish()?, &writer.bytes].concat())
}

#[derive(Default)]
struct Writer {
    pool: PoolWriter,
    /// What follows the pool.
    bytes: Vec<u8>,
}

impl Writer {
    fn u16(&mut self, number: u16) {
        self.bytes.extend(number.to_be_bytes());
    }

    fn text(&mut self, tag: u8, text: PoolString<'_>) -> Result<()> {
        self.optional_text(tag, Some(text))
    }

    fn optional_text(&mut self, tag: u8, text: Option<PoolString<'_>>) -> Result<()> {
        let index = text.map_or(Ok(0), |text| self.pool.text(tag, text))?;
        self.u16(index);
        Ok(())
    }

    fn constant(&mut self, constant: Constant<'_>) -> Result<()> {
        self.pool.constant(constant).map(|index| self.u16(index))
    }

    fn table<T>(
        &mut self,
        items: &[T],
        mut item: impl FnMut(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        self.u16(narrow(items.len(), "entries in a table")?);
        items.iter().try_for_each(|each| item(self, each))
    }

    fn classes(&mut self, classes: &[PoolString<'_>]) -> Result<()> {
        self.table(classes, |writer, class| writer.text(CLASS, *class))
    }

    fn component(&mut self, member: &Member<'_>) -> Result<()> {
        self.text(UTF8, member.name)?;
        self.text(UTF8, member.descriptor)?;
        self.table(&member.attributes, Self::attribute)
    }

    fn attribute(&mut self, attribute: &Attribute<'_>) -> Result<()> {
        let before = std::mem::take(&mut self.bytes);
        let name = self.contents(attribute)?;
        let contents = std::mem::replace(&mut self.bytes, before);
        self.text(UTF8, name.into())?;
        self.block(&contents);
        Ok(())
    }

    fn block(&mut self, bytes: &[u8]) {
        self.bytes.extend((bytes.len() as u32).to_be_bytes());
        self.bytes.extend(bytes);
    }

    /// Writes what an attribute holds, and gives its name.
    fn contents(&mut self, attribute: &Attribute<'_>) -> Result<&'static str> {
        let (name, written) = match attribute {
            Attribute::ConstantValue(value) => ("ConstantValue", self.constant(*value)),
            Attribute::Code(code) => ("Code", self.code(code)),
            Attribute::LocalVariableTable(variables) => {
                self.table(variables, |writer, variable| {
                    writer.u16(variable.start);
                    writer.u16(variable.length);
                    writer.text(UTF8, variable.name)?;
                    writer.text(UTF8, variable.descriptor)?;
                    writer.u16(variable.slot);
                    Ok(())
                })?;
                return Ok("LocalVariableTable");
            }
            Attribute::Exceptions(classes) => ("Exceptions", self.classes(classes)),
            Attribute::InnerClasses(classes) => {
                self.table(classes, |writer, inner| {
                    writer.text(CLASS, inner.class)?;
                    writer.optional_text(CLASS, inner.outer)?;
                    writer.optional_text(UTF8, inner.simple_name)?;
                    writer.u16(inner.flags.bits());
                    Ok(())
                })?;
                return Ok("InnerClasses");
            }
            Attribute::EnclosingMethod { class, method } => {
                self.text(CLASS, *class)?;
                let index = method.map_or(Ok(0), |(name, ty)| self.pool.name_and_type(name, ty));
                ("EnclosingMethod", index.map(|index| self.u16(index)))
            }
            Attribute::Synthetic => return Ok("Synthetic"),
            Attribute::Signature(signature) => ("Signature", self.text(UTF8, *signature)),
            Attribute::Deprecated => return Ok("Deprecated"),
            Attribute::RuntimeVisibleAnnotations(annotations) => {
                ("RuntimeVisibleAnnotations", self.table(annotations, Self::annotation))
            }
            Attribute::RuntimeInvisibleAnnotations(annotations) => {
                ("RuntimeInvisibleAnnotations", self.table(annotations, Self::annotation))
            }
            Attribute::AnnotationDefault(value) => ("AnnotationDefault", self.element_value(value)),
            Attribute::MethodParameters(parameters) => {
                let too_many = ErrorKind::Limit { what: "parameters", limit: u8::MAX.into() };
                self.bytes.push(u8::try_from(parameters.len()).map_err(|_| too_many)?);
                for parameter in parameters {
                    self.optional_text(UTF8, parameter.name)?;
                    self.u16(parameter.flags.bits());
                }
                return Ok("MethodParameters");
            }
            Attribute::Module(module) => ("Module", self.module(module)),
            Attribute::ModuleResolution(flags) => {
                self.u16(*flags);
                return Ok("ModuleResolution");
            }
            Attribute::Record(components) => ("Record", self.table(components, Self::component)),
            Attribute::PermittedSubclasses(classes) => {
                ("PermittedSubclasses", self.classes(classes))
            }
        };
        written.map(|()| name)
    }

    fn code(&mut self, code: &Code<'_>) -> Result<()> {
        self.u16(code.max_stack);
        self.u16(code.max_locals);
        narrow(code.instructions.len(), "bytes of instructions in a method")?;
        self.block(code.instructions);
        self.table(&code.handlers, |writer, handler| {
            for offset in [handler.guarded.start, handler.guarded.end, handler.start] {
                writer.u16(offset);
            }
            writer.optional_text(CLASS, handler.class)
        })?;
        self.table(&code.attributes, Self::attribute)
    }

    fn annotation(&mut self, annotation: &Annotation<'_>) -> Result<()> {
        self.text(UTF8, annotation.descriptor)?;
        self.table(&annotation.elements, |writer, (name, value)| {
            writer.text(UTF8, *name)?;
            writer.element_value(value)
        })
    }

    fn element_value(&mut self, value: &ElementValue<'_>) -> Result<()> {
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
                self.text(UTF8, *descriptor)?;
                self.text(UTF8, *name)
            }
            ElementValue::Annotation(annotation) => self.annotation(annotation),
            ElementValue::Array(values) => self.table(values, Self::element_value),
        }
    }

    /// Only a module's name keeps its dots (JVMS 4.2.3).
    fn dotted_name(&mut self, tag: u8, name: &str) -> Result<()> {
        let stored = if tag == MODULE { name } else { &name.replace('.', "/") };
        self.text(tag, stored.into())
    }

    fn dotted_names(&mut self, tag: u8, names: &[String]) -> Result<()> {
        self.table(names, |writer, name| writer.dotted_name(tag, name))
    }

    fn package_grant(&mut self, grant: &PackageGrant) -> Result<()> {
        self.dotted_name(PACKAGE, &grant.package)?;
        self.u16(0);
        self.dotted_names(MODULE, &grant.to)
    }

    /// A module's name, its flags, and no version.
    fn module_reference(&mut self, name: &str, flags: u16) -> Result<()> {
        self.dotted_name(MODULE, name)?;
        self.u16(flags);
        self.optional_text(UTF8, None)
    }

    fn module(&mut self, module: &ModuleDescriptor) -> Result<()> {
        self.module_reference(
            &module.name,
            u16::from(module.is_open) * ModuleDescriptor::ACC_OPEN,
        )?;
        self.table(&module.requires, |writer, requires| {
            let transitive = u16::from(requires.is_transitive) * Requires::ACC_TRANSITIVE;
            let phase = u16::from(requires.is_static) * Requires::ACC_STATIC;
            writer.module_reference(&requires.module, transitive | phase)
        })?;
        self.table(&module.exports, Self::package_grant)?;
        self.table(&module.opens, Self::package_grant)?;
        self.dotted_names(CLASS, &module.uses)?;
        self.table(&module.provides, |writer, provides| {
            writer.dotted_name(CLASS, &provides.service)?;
            writer.dotted_names(CLASS, &provides.with)
        })
    }
}
