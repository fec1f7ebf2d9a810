//! Turns descriptors and signatures into written types.

use slc_classfile::class::PoolString;
use slc_classfile::signature::{
    self, BaseType, ElementType, JavaType, TypeArgument, TypeParameter,
};

use super::{Decoder, ident};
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
