//! Turns descriptors and signatures into written types.

use slc_classfile::class::{ClassFile, Header, PoolString};
use slc_classfile::signature::{
    self, BaseType, ElementType, JavaType, TypeArgument, TypeParameter,
};
use slc_classfile::split_internal_name;

use super::{Decoder, ident, intern};
use crate::Name;
use crate::hir::{BoundKind, ElementRef, Primitive, Segment, Span, TypeParameterDecl, TypeRef};

const OBJECT: &str = "java/lang/Object";

pub(super) fn written(element: ElementRef) -> TypeRef {
    TypeRef { element, dimensions: 0, span: Span::default() }
}

impl Decoder<'_> {
    pub(super) fn ty(&self, ty: &JavaType<'_>) -> TypeRef {
        let element = match &ty.element {
            ElementType::Base(base) => ElementRef::Primitive(primitive(*base)),
            ElementType::Variable(name) => ElementRef::Variable(Name::new(name)),
            ElementType::Class(segments) => self.class_type(segments).unwrap_or(ElementRef::Error),
        };
        TypeRef { dimensions: ty.dimensions.into(), ..written(element) }
    }

    pub(super) fn types(&self, types: &[JavaType<'_>]) -> Box<[TypeRef]> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    /// The raw types of classes that are named in internal form.
    pub(super) fn raw_types(&self, classes: &[PoolString<'_>]) -> Box<[TypeRef]> {
        classes.iter().map(|class| self.ty(&JavaType::class(&class.to_str()))).collect()
    }

    pub(super) fn type_parameters(&self, all: &[TypeParameter<'_>]) -> Box<[TypeParameterDecl]> {
        let declare = |parameter: &TypeParameter<'_>| {
            let is_unbounded = parameter.bounds == [JavaType::class(OBJECT)];
            let bounds = if is_unbounded { Box::default() } else { self.types(&parameter.bounds) };
            TypeParameterDecl { name: ident(Name::new(parameter.name)), bounds }
        };
        all.iter().map(declare).collect()
    }

    fn class_type(&self, segments: &[signature::Segment<'_>]) -> Option<ElementRef> {
        let (first, inner) = segments.split_first()?;
        let (package, names) = self.canonical_name(first.name)?;
        let mut path: Vec<_> =
            names.map(|name| Segment { name: ident(name), arguments: None }).collect();
        path.last_mut()?.arguments = self.type_arguments(&first.arguments);
        path.extend(inner.iter().map(|segment| Segment {
            name: ident(Name::new(segment.name)),
            arguments: self.type_arguments(&segment.arguments),
        }));
        Some(ElementRef::Binary(package, path.into()))
    }

    fn type_arguments(&self, arguments: &[TypeArgument<'_>]) -> Option<Box<[TypeRef]>> {
        let bounded =
            |kind, bound| written(ElementRef::Wildcard(Some((kind, self.ty(bound).into()))));
        let decoded = arguments.iter().map(|argument| match argument {
            TypeArgument::Exact(ty) => self.ty(ty),
            TypeArgument::Unbounded => written(ElementRef::Wildcard(None)),
            TypeArgument::Extends(bound) => bounded(BoundKind::Extends, bound),
            TypeArgument::Super(bound) => bounded(BoundKind::Super, bound),
        });
        (!arguments.is_empty()).then(|| decoded.collect())
    }

    /// The package and simple names of a class, outermost first. A local class has none (JLS 6.7).
    ///
    /// A `$` may be part of a simple name, so only an `InnerClasses` attribute tells where to split.
    fn canonical_name(&self, class: &str) -> Option<(Name, impl Iterator<Item = Name> + use<>)> {
        let (package, mut outermost) = split_internal_name(class);
        let folder = &class[..class.len() - outermost.len()];
        let mut members = Vec::new();
        while outermost.contains('$') {
            let class = &class[..folder.len() + outermost.len()];
            let listed = nesting(&self.file.header, class);
            let Some(simple_name) = listed.or_else(|| self.own_nesting(class)) else { break };
            let simple_name = simple_name?;
            outermost = outermost.strip_suffix(simple_name.as_str())?.strip_suffix('$')?;
            members.push(simple_name);
        }
        let names = std::iter::once(Name::new(outermost)).chain(members.into_iter().rev());
        Some((Name::new(&package), names))
    }

    /// [`nesting`] by the class's own file, for compilers that do not list every class they name.
    fn own_nesting(&self, class: &str) -> Option<Option<Name>> {
        let (package, name) = split_internal_name(class);
        let bytes = self.library.class_path.find(&package, name)?.read().ok()?;
        nesting(&ClassFile::parse(&bytes).ok()?.header, class)
    }
}

/// If `header` lists `class` as nested: its simple name, or none unless it is a member class.
fn nesting(header: &Header<'_>, class: &str) -> Option<Option<Name>> {
    let inner = header.inner_classes().iter().find(|inner| inner.class == class)?;
    Some(inner.outer.and(inner.simple_name).map(intern))
}

fn primitive(base: BaseType) -> Primitive {
    match base {
        BaseType::Boolean => Primitive::Boolean,
        BaseType::Byte => Primitive::Byte,
        BaseType::Char => Primitive::Char,
        BaseType::Short => Primitive::Short,
        BaseType::Int => Primitive::Int,
        BaseType::Long => Primitive::Long,
        BaseType::Float => Primitive::Float,
        BaseType::Double => Primitive::Double,
    }
}
