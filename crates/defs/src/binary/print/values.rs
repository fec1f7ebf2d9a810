//! Prints the values of constant fields.

use crate::hir::{ElementRef, Literal, Primitive, TypeRef};

/// A constant expression of type `ty` that has this value.
pub(super) fn literal(value: &Literal, ty: &TypeRef) -> String {
    match (value, &ty.element) {
        (Literal::Int(value), ElementRef::Primitive(Primitive::Boolean)) => {
            (*value != 0).to_string()
        }
        (Literal::Int(value), ElementRef::Primitive(Primitive::Char)) => {
            quoted(&[*value as u16], '\'')
        }
        (Literal::Int(value), _) => value.to_string(),
        (Literal::Long(value), _) => format!("{value}L"),
        (Literal::Float(bits), _) => floating(&format!("{:?}", f32::from_bits(*bits)), "f"),
        (Literal::Double(bits), _) => floating(&format!("{:?}", f64::from_bits(*bits)), ""),
        (Literal::String(units), _) => quoted(units, '"'),
    }
}

/// `text` is how Rust prints the number.
fn floating(text: &str, suffix: &str) -> String {
    let dividend = match text {
        "NaN" => "0.0",
        "inf" => "1.0",
        "-inf" => "-1.0",
        _ => return format!("{text}{suffix}"),
    };
    format!("{dividend}{suffix} / 0.0{suffix}")
}

fn quoted(units: &[u16], quote: char) -> String {
    // A Unicode escape is read first, so it cannot stand for a quote or a line break (JLS 3.3).
    let escaped = units.iter().map(|&unit| match u8::try_from(unit).map(char::from) {
        Ok('\n') => r"\n".to_owned(),
        Ok('\r') => r"\r".to_owned(),
        Ok(mark) if mark == quote || mark == '\\' => format!(r"\{mark}"),
        Ok(plain @ ' '..='~') => plain.to_string(),
        _ => format!(r"\u{unit:04x}"),
    });
    format!("{quote}{}{quote}", escaped.collect::<String>())
}
