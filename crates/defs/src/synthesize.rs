//! The members that a class has without declaring them: the language's, and Lombok's.

mod implicit;
mod lombok;

pub(crate) use implicit::implicit_members;
pub(crate) use lombok::expand_lombok;
pub use lombok::{Excuse, LombokUse};

use crate::Name;
use crate::hir::{ElementRef, Ident, Segment, Span, TypeRef};

fn written(element: ElementRef, dimensions: u16) -> TypeRef {
    TypeRef { element, dimensions, span: Span::default() }
}

fn ident(name: &str) -> Ident {
    Ident { name: Name::new(name), token: 0 }
}

fn segment(name: Ident, arguments: Vec<TypeRef>) -> Segment {
    Segment { name, arguments: (!arguments.is_empty()).then(|| arguments.into()) }
}

/// A class of the library, which no name in scope can shadow.
fn of_library(package: &str, class: &str, arguments: Vec<TypeRef>) -> TypeRef {
    let path = Box::new([segment(ident(class), arguments)]);
    written(ElementRef::Binary(Name::new(package), path), 0)
}

fn of_java_lang(class: &str) -> TypeRef {
    of_library("java.lang", class, Vec::new())
}
