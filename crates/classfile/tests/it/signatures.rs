//! Descriptors and generic signatures.

use slc_classfile::ErrorKind;
use slc_classfile::signature::*;

fn variable(name: &str) -> JavaType<'_> {
    JavaType { element: ElementType::Variable(name), dimensions: 0 }
}

#[test]
fn a_method_has_bounds_parameters_and_throws() {
    let method = MethodSignature::parse("<T::Lp/I;:Lp/J;L:TT;>([[JTL;)V^TT;^Lp/X;").unwrap();
    let longs = JavaType { element: ElementType::Base(BaseType::Long), dimensions: 2 };
    let expected = MethodSignature {
        type_parameters: vec![
            TypeParameter {
                name: "T",
                bounds: vec![JavaType::class("p/I"), JavaType::class("p/J")],
            },
            TypeParameter { name: "L", bounds: vec![variable("T")] },
        ],
        parameters: vec![longs, variable("L")],
        result: None,
        throws: vec![variable("T"), JavaType::class("p/X")],
    };
    assert_eq!(method, expected);
}

#[test]
fn an_inner_class_has_arguments_for_each_segment() {
    let class = ClassSignature::parse("Lp/Outer<*+TA;>.Inner<-TB;TÇ;>;Lp/I;").unwrap();
    let outer = vec![TypeArgument::Unbounded, TypeArgument::Extends(variable("A"))];
    let inner = vec![TypeArgument::Super(variable("B")), TypeArgument::Exact(variable("Ç"))];
    let segments = vec![
        Segment { name: "p/Outer", arguments: outer },
        Segment { name: "Inner", arguments: inner },
    ];
    assert_eq!(class.superclass.element, ElementType::Class(segments));
    assert_eq!(class.interfaces, [JavaType::class("p/I")]);
}

#[test]
fn malformed_text_is_refused() {
    for text in [
        "",
        "V",
        "II",
        "L;",
        "Lp/A",
        "Lp/A<>;",
        "Lp/A<I;",
        "TT",
        "[",
        "é",
        &("[".repeat(256) + "I"),
    ] {
        assert!(matches!(JavaType::parse(text), Err(ErrorKind::Corrupt(_))), "{text}");
    }
    for text in ["()", "(I", "I)V", "<T>()V", "()V^"] {
        assert!(MethodSignature::parse(text).is_err(), "{text}");
    }
    for text in ["I", "[Lp/A;", "<T:Lp/A;>TT;", "Lp/A;I"] {
        assert!(ClassSignature::parse(text).is_err(), "{text}");
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("{}TT;{}", "LA<".repeat(depth), ">;".repeat(depth));
    assert!(JavaType::parse(&nested(256)).is_ok());
    assert!(matches!(JavaType::parse(&nested(13_000)), Err(ErrorKind::Limit { .. })));
}
