//! Reading and writing class files.

use slc_classfile::ErrorKind;
use slc_classfile::class::*;

use crate::support::damage;

fn annotated(value: ElementValue<'_>) -> Annotation<'_> {
    Annotation { descriptor: "Lp/A;".into(), elements: vec![("value".into(), value)] }
}

fn member<'a>(name: &'a str, attributes: Vec<Attribute<'a>>) -> Member<'a> {
    Member { flags: AccessFlags::empty(), name: name.into(), descriptor: "I".into(), attributes }
}

/// A class with each attribute of classes, fields and methods.
fn sample() -> (Header<'static>, Vec<Member<'static>>, Vec<Member<'static>>) {
    let values = ElementValue::Array(vec![
        ElementValue::Constant(b'Z', Constant::Integer(1)),
        ElementValue::Constant(b's', Constant::String("text".into())),
        ElementValue::Enum { descriptor: "Lp/E;".into(), name: "ONE".into() },
        ElementValue::Annotation(annotated(ElementValue::Class("V".into()))),
    ]);
    let flags = AccessFlags::FINAL;
    let header = Header {
        major_version: 61,
        flags,
        name: "p/C$1".into(),
        superclass: Some("p/B".into()),
        interfaces: vec!["p/I".into()],
        attributes: vec![
            Attribute::Signature("Lp/B<TT;>;Lp/I;".into()),
            Attribute::InnerClasses(vec![InnerClass {
                class: "p/C$1".into(),
                outer: None,
                simple_name: None,
                flags,
            }]),
            Attribute::EnclosingMethod {
                class: "p/C".into(),
                method: Some(("m".into(), "()V".into())),
            },
            Attribute::Record(vec![member("x", vec![Attribute::Deprecated])]),
            Attribute::PermittedSubclasses(vec!["p/D".into()]),
            Attribute::RuntimeVisibleAnnotations(vec![annotated(values.clone())]),
        ],
    };
    let constants = [
        Constant::Long(-1),
        Constant::Double(0.5),
        Constant::Float(2.0),
        Constant::String("s".into()),
    ];
    let fields = constants.map(|value| member("f", vec![Attribute::ConstantValue(value)]));
    let variable =
        LocalVariable { start: 0, length: 1, name: "a".into(), descriptor: "J".into(), slot: 1 };
    let code = Code {
        max_stack: 1,
        max_locals: 3,
        instructions: &[0xB1],
        handlers: vec![Handler { guarded: 0..1, start: 0, class: None }],
        attributes: vec![Attribute::LocalVariableTable(vec![variable])],
    };
    let attributes = vec![
        Attribute::Code(code),
        Attribute::Synthetic,
        Attribute::Exceptions(vec!["p/X".into()]),
        Attribute::AnnotationDefault(values),
        Attribute::MethodParameters(vec![MethodParameter { name: Some("a".into()), flags }]),
    ];
    (header, fields.into(), vec![member("m", attributes)])
}

fn sample_bytes() -> Vec<u8> {
    let (header, fields, methods) = sample();
    write_class(&header, &fields, &methods).unwrap()
}

fn read_all(bytes: &[u8]) -> Result<(Header<'_>, Vec<Member<'_>>, Vec<Member<'_>>), ErrorKind> {
    let class = ClassFile::parse(bytes)?;
    Ok((class.header.clone(), class.fields()?, class.methods()?))
}

#[test]
fn what_is_written_is_read() {
    assert_eq!(read_all(&sample_bytes()), Ok(sample()));
}

#[test]
fn strings_are_modified_utf8() {
    let header = Header { major_version: 52, name: "é\0𝒳".into(), ..Header::default() };
    let mut bytes = write_class(&header, &[], &[]).unwrap();
    assert_eq!(&bytes[13..23], b"\xC3\xA9\xC0\x80\xED\xA0\xB5\xED\xB2\xB3");
    assert_eq!(ClassFile::parse(&bytes).unwrap().header.name.to_str(), "é\0𝒳");
    bytes[20..23].copy_from_slice(b"abc");
    let with_half_a_pair = ClassFile::parse(&bytes).unwrap().header.name.to_utf16();
    assert_eq!(with_half_a_pair, [0xE9, 0, 0xD835, 0x61, 0x62, 0x63]);
}

#[test]
fn versions_are_treated_as_by_javac() {
    let with_version = |minor: u16, major: u16| {
        let mut bytes = sample_bytes();
        bytes.splice(4..8, [minor.to_be_bytes(), major.to_be_bytes()].concat());
        read_all(&bytes).map(|(header, ..)| header.signature().is_some())
    };
    assert_eq!(with_version(3, 45), Ok(false));
    assert_eq!(with_version(0, 70), Ok(true));
    assert_eq!(with_version(0xFFFF, 69), Ok(true));
    let too_new = with_version(0, 71).unwrap_err();
    assert_eq!(too_new.to_string(), "it was compiled for Java 27, and slc knows Java 25");
}

#[test]
fn deep_annotations_are_refused() {
    let deep =
        (0..100).fold(ElementValue::Array(vec![]), |inner, _| ElementValue::Array(vec![inner]));
    let attributes = vec![Attribute::RuntimeVisibleAnnotations(vec![annotated(deep)])];
    let bytes = write_class(&Header { attributes, ..sample().0 }, &[], &[]).unwrap();
    assert!(matches!(read_all(&bytes), Err(ErrorKind::Limit { .. })));
}

#[test]
fn a_small_file_cannot_stand_for_gigabytes_of_names() {
    let name = "x".repeat(60_000);
    let with_fields = |count| write_class(&sample().0, &vec![member(&name, vec![]); count], &[]);
    assert_eq!(read_all(&with_fields(270).unwrap()).unwrap().1.len(), 270);
    assert!(matches!(read_all(&with_fields(2_700).unwrap()), Err(ErrorKind::Limit { .. })));
}

#[test]
fn every_truncation_is_an_error_and_no_damage_panics() {
    let bytes = sample_bytes();
    assert!((0..bytes.len()).all(|length| read_all(&bytes[..length]).is_err()));
    let mut random = fastrand::Rng::with_seed(1);
    let refused = (0..20_000).filter(|_| read_all(&damage(&bytes, &mut random)).is_err()).count();
    assert!((1..20_000).contains(&refused), "{refused}");
}
