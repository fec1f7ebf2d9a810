//! `module-info.class` and `package-info.class`.

use slc_classfile::class::AccessFlags;
use slc_classfile::write::{Attributes, ClassWriter, Pool, Put, WriteError};
use slc_defs::hir::{ClassKind, DirectiveKind, DottedName, ModuleDecl, Targets, TypeRef};
use slc_refs::Resolver;

use super::{Declaration, annotations, nesting, source_file};
use crate::ClassFile;
use crate::class::flags;
use crate::unit::Unit;

/// The flags of a module and of a `requires` (JVMS 4.7.25).
const OPEN: u16 = 0x20;
const TRANSITIVE: u16 = 0x20;
const STATIC_PHASE: u16 = 0x40;

const BASE: &str = "java.base";

/// The class file of the unit's module, or of its package if that has annotations.
pub(crate) fn unit_class(unit: &Unit<'_>) -> Result<Option<ClassFile>, WriteError> {
    let module = unit.items.lowered.header.module.as_deref();
    let holder = unit.items.classes().find(|it| it.1.decl.header.kind == ClassKind::Unit);
    let (name, flags, superclass) = match (module, holder) {
        (Some(_), _) => ("module-info".into(), AccessFlags::MODULE, None),
        (None, Some((class, _))) => {
            let flags = AccessFlags::INTERFACE | AccessFlags::ABSTRACT | AccessFlags::SYNTHETIC;
            (unit.class_name(class), flags, Some("java/lang/Object"))
        }
        (None, None) => return Ok(None),
    };
    let (mut class, mut attributes) = (ClassWriter::default(), Attributes::default());
    let (pool, header) =
        (&mut class.pool, holder.and_then(|it| Declaration::of_header(unit, it.0)));
    source_file(unit, pool, &mut attributes);
    annotations::add(unit, &annotations::own(header, Targets::all()), pool, &mut attributes);
    if let Some(module) = module {
        attributes.add(pool, "Module", |pool, bytes| write_module(unit, module, pool, bytes));
    }
    nesting::inner_classes(unit, None, pool, &mut attributes);
    let version = unit.major_version();
    let bytes = class.finish(version, flags, &name, superclass, &[""; 0], attributes)?;
    Ok(Some(ClassFile { name: name.to_string(), bytes }))
}

fn joined(name: &DottedName, separator: &str) -> String {
    name.iter().map(|part| part.name.as_str()).collect::<Vec<_>>().join(separator)
}

fn write_module(unit: &Unit<'_>, module: &ModuleDecl, pool: &mut Pool, bytes: &mut Vec<u8>) {
    let resolver = Resolver::of_file(unit.program, unit.file);
    let class = |pool: &mut Pool, written: &TypeRef| {
        let class = resolver.class_named(written, &mut Vec::new());
        class.map_or(0, |class| pool.class(&unit.class_name(class)))
    };
    let grant = |pool: &mut Pool, package: &DottedName, to: &[DottedName]| {
        let mut row = vec![pool.package(&joined(package, "/")), 0, pool.count(to.len())];
        row.extend(to.iter().map(|module| pool.module(&joined(module, "."))));
        row
    };
    let name = joined(&module.name, ".");
    let version = unit.options.module_version.map_or(0, |version| pool.utf8(version));
    for number in [pool.module(&name), if module.is_open { OPEN } else { 0 }, version] {
        bytes.put_u16(number);
    }
    let [mut requires, mut exports, mut opens, mut uses, mut provides] = [const { Vec::new() }; 5];
    for directive in &module.directives {
        match &directive.kind {
            DirectiveKind::Requires { module, is_static, is_transitive } => {
                let flags =
                    u16::from(*is_static) * STATIC_PHASE + u16::from(*is_transitive) * TRANSITIVE;
                requires.push(vec![pool.module(&joined(module, ".")), flags, 0]);
            }
            DirectiveKind::Exports { package, to } => exports.push(grant(pool, package, to)),
            DirectiveKind::Opens { package, to } => opens.push(grant(pool, package, to)),
            DirectiveKind::Uses(service) => uses.push(vec![class(pool, service)]),
            DirectiveKind::Provides { service, with } => {
                let mut row = vec![class(pool, service), pool.count(with.len())];
                row.extend(with.iter().map(|provider| class(pool, provider)));
                provides.push(row);
            }
        }
    }
    let base = pool.module(BASE);
    if name != BASE && requires.iter().all(|row| row[0] != base) {
        requires.insert(0, vec![base, flags::MANDATED, 0]);
    }
    for table in [requires, exports, opens, uses, provides] {
        bytes.put_u16(pool.count(table.len()));
        table.into_iter().flatten().for_each(|number| bytes.put_u16(number));
    }
}
