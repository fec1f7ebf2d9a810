//! The values of literals, and the forms that have none.

use slc_syntax::literal::{Value, value};
use slc_syntax::{Dialect, ErrorKind, lex};

use crate::{assert_one_error, errors_of, in_method};

#[test]
fn values() {
    for (text, expected) in [
        ("1__000", Value::Int(1000)),
        ("0_17", Value::Int(15)),
        ("0b101L", Value::Long(5)),
        ("0xFFFF_FFFF", Value::Int(-1)),
        ("09.5", Value::Double(9.5)),
        ("1.e2f", Value::Float(100.0)),
        ("0e999999999999", Value::Double(0.0)),
        ("0x1.8p1", Value::Double(3.0)),
        ("0x1p-1074", Value::Double(5e-324)),
        ("0x1.fffffffffffffP+1023d", Value::Double(f64::MAX)),
        ("0x1.000001p0f", Value::Float(1.0)),
        ("0x1.00000100000000000000001p0f", Value::Float(1.0 + f32::EPSILON)),
        (r"1\u0030", Value::Int(10)),
        (r"\u0031e\u002b1", Value::Double(10.0)),
        (r"\u0022a\u0022", Value::String(vec![97])),
        (r"'\u005c''", Value::Char(39)),
        (
            r#""\s\477\\u\uuD800😀""#,
            Value::String(vec![32, 39, 55, 92, 117, 0xD800, 0xD83D, 0xDE00]),
        ),
    ] {
        assert_eq!(value(lex(text).kind(0), text), Some(expected), "{text}");
    }
}

#[test]
fn text_blocks() {
    for (content, expected) in [
        ("\n", ""),
        (" \t\r\n  a\r   b \r\n  ", "a\n b\n"),
        ("\n    a\n\n  ", "  a\n\n"),
        ("\n  a\n      ", "a\n"),
        ("\n  a \\\n  b\\s \n  \\tc ", "a b \n\tc"),
        ("\n  \\\n    a", "  a"),
        ("\n  \"\"\\\"é\\n\\u000a  b", "\"\"\"é\n\nb"),
    ] {
        let text = format!("\"\"\"{content}\"\"\"");
        let expected = Value::String(expected.encode_utf16().collect());
        assert_eq!(value(lex(&text).kind(0), &text), Some(expected), "{text}");
    }
}

#[test]
fn faults() {
    assert_eq!(errors_of(&in_method("f(-2147483648, - 9223372036854775808L);"), Dialect::Java), []);
    for (literal, fragment) in [
        ("2147483648", "too large for `int`"),
        ("-(2147483648)", "too large for `int`"),
        ("1 - 2147483648", "too large for `int`"),
        ("0x1_0000_0000_0000_0000L", "too large for `long`"),
        ("09", "octal"),
        ("0b12", "binary"),
        ("0x", "no digits"),
        ("1_", "underscore"),
        ("0x_1", "underscore"),
        ("1._5", "underscore"),
        ("1e+", "exponent"),
        ("0x1.8", "exponent"),
        ("1e39f", "too large for `float`"),
        ("0x1p1024", "too large for `double`"),
        ("0x1p-1075", "too small for `double`"),
        ("''", "empty"),
        ("'ab'", "one `char`"),
        (r#""\q""#, "unknown escape"),
        (r#""\u12""#, "four hexadecimal digits"),
        ("\"open", "never closed"),
        ("\"\"\"\nopen", "never closed"),
        (r#""""a""""#, "must end its line"),
    ] {
        let text = in_method(&format!("f({literal});\ng();"));
        assert_one_error(&text, Dialect::Sl, 2, ErrorKind::InvalidLiteral, fragment);
    }
}
