//! Whole class files, and the errors for what does not fit in one.

use slc_classfile::Release;
use slc_classfile::class::AccessFlags;
use slc_classfile::write::{Attributes, ClassWriter, Pool, WriteError};
use slc_defs::hir::{LocalKind, Span};
use slc_defs::{ClassId, Code, Diagnostic, Owner, Site};

use super::method_code;
use crate::class::{Class, ClassOrigin, Definition, MethodOrigin};
use crate::tree::Symbols;
use crate::unit::{Purpose, Unit};
use crate::{ClassFile, metadata};

fn report(site: Site, error: WriteError) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(Code::Limit, site, error.to_string());
    match error {
        WriteError::Unverifiable(_) => diagnostic.help("this is a fault in slc; please report it"),
        WriteError::CodeTooLarge => diagnostic.help("move part of this code to another method"),
        _ => &mut diagnostic,
    };
    diagnostic
}

/// The class files of a source file.
pub(crate) fn class_files(
    unit: &Unit<'_>,
    symbols: &Symbols,
    classes: Vec<Class>,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for class in classes {
        let bytes = class_file(unit, symbols, &class, &mut errors);
        let name = unit.class_name(class.id).to_string();
        files.extend(bytes.map(|bytes| ClassFile { name, bytes }));
    }
    match metadata::unit_class(unit) {
        Ok(info) => files.extend(info),
        Err(error) => errors.push(report(start_of_file(unit), error)),
    }
    if errors.is_empty() { Ok(files) } else { Err(errors) }
}

fn start_of_file(unit: &Unit<'_>) -> Site {
    Site::Tokens(Owner::File(unit.file), Span::default())
}

/// One class file. It lacks each method for which it adds to `errors`.
pub(crate) fn class_file(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: &Class,
    errors: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    let site = match class.origin {
        ClassOrigin::Declared => Site::Class(class.id),
        ClassOrigin::Helper(helper) => Site::Class(helper.top_level),
        ClassOrigin::Reference => start_of_file(unit),
    };
    let (mut writer, mut reported) = (ClassWriter::default(), Vec::new());
    add_members(unit, symbols, class, &mut writer, &mut |member, error| {
        reported.push(error);
        errors.push(report(member.unwrap_or(site), error));
    });
    let written = finish(unit, class, writer);
    let error = written.as_ref().err().filter(|it| !reported.contains(it));
    errors.extend(error.map(|&it| report(site, it)));
    written.ok()
}

fn add_members(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: &Class,
    writer: &mut ClassWriter,
    fail: &mut dyn FnMut(Option<Site>, WriteError),
) {
    for field in &class.fields {
        let attributes = metadata::field(unit, field, &mut writer.pool);
        writer.field(
            AccessFlags::from_bits_retain(field.flags),
            field.name.as_str(),
            &unit.descriptor(field.ty),
            &attributes,
        );
    }
    for method in &class.methods {
        let (header, had_failed) = (&method.header, writer.pool.error().is_some());
        let attributes = method_attributes(unit, symbols, class.id, method, &mut writer.pool);
        if let Ok(attributes) = &attributes {
            let descriptor =
                unit.method_descriptor(header.parameters.iter().map(|it| it.ty), header.result);
            writer.method(
                AccessFlags::from_bits_retain(header.flags),
                header.name.as_str(),
                &descriptor,
                attributes,
            );
        }
        let own =
            writer.pool.error().filter(|&it| !had_failed && it != WriteError::TooManyConstants);
        if let Some(error) = attributes.err().or(own) {
            let member = if let MethodOrigin::Declared(it) = &header.origin {
                Some(Site::Member(it.id))
            } else {
                None
            };
            fail(member, error);
        }
    }
}

fn method_attributes(
    unit: &Unit<'_>,
    symbols: &Symbols,
    class: ClassId,
    method: &Definition,
    pool: &mut Pool,
) -> Result<Attributes, WriteError> {
    let (Definition { header, body, .. }, mut attributes) = (method, Attributes::default());
    if body.is_some() {
        let code = method_code(unit, symbols, class, method, pool)?;
        attributes.code(pool, &code);
    }
    attributes.append(metadata::method(unit, class, header, pool));
    let declarations = method.formals().filter_map(|it| symbols[it].declaration);
    if let Some((first, typed)) =
        declarations.clone().next().and_then(|it| Some((it, unit.body(it.body)?)))
        && typed.body[first.local].kind == LocalKind::LambdaParameter
    {
        let locals: Vec<_> = declarations.map(|it| it.local).collect();
        metadata::lambda_annotations(unit, typed, &locals, pool, &mut attributes);
    }
    Ok(attributes)
}

fn finish(unit: &Unit<'_>, class: &Class, mut writer: ClassWriter) -> Result<Vec<u8>, WriteError> {
    let (program, name) = (unit.program_of(class.id), unit.class_name(class.id));
    let mut superclass = program.object().class().filter(|&it| it != class.id);
    let mut interfaces = Vec::new();
    if class.origin == ClassOrigin::Declared {
        let supertypes = program.supertypes(class.id);
        superclass = supertypes.superclass.or(superclass);
        interfaces.extend(supertypes.interfaces.iter().map(|&it| unit.class_name(it)));
    }
    let (superclass, pool) = (superclass.map(|it| unit.class_name(it)), &mut writer.pool);
    [&name].into_iter().chain(&superclass).chain(&interfaces).for_each(|it| _ = pool.class(it));
    let mut version = unit.major_version();
    let (flags, attributes) = match class.origin {
        // These come after the code in the pool, so no instruction depends on them.
        _ if unit.purpose == Purpose::Listing => (AccessFlags::empty(), Attributes::default()),
        ClassOrigin::Declared => {
            (metadata::class_flags(unit, class.id), metadata::class(unit, class.id, pool))
        }
        ClassOrigin::Helper(helper) => (
            AccessFlags::SUPER | AccessFlags::SYNTHETIC,
            metadata::helper_class(unit, helper, pool),
        ),
        ClassOrigin::Reference => {
            // Programs for any release may find each other's copy first on a class path.
            version = Release::OLDEST.major_version();
            (
                AccessFlags::PUBLIC
                    | AccessFlags::INTERFACE
                    | AccessFlags::ABSTRACT
                    | AccessFlags::SYNTHETIC,
                Attributes::default(),
            )
        }
    };
    writer.finish(version, flags, &name, superclass.as_deref(), &interfaces, attributes)
}
