//! The text that the pack's compressed classes share.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use slc_classfile::class::{Attribute, ClassFile};

/// DEFLATE can refer back 32 KB, and a class must reach its own earlier text too.
const SIZE: usize = 24 << 10;

const ATTRIBUTE_NAMES: [&str; 9] = [
    "AnnotationDefault",
    "PermittedSubclasses",
    "Deprecated",
    "RuntimeVisibleAnnotations",
    "ConstantValue",
    "InnerClasses",
    "Signature",
    "Exceptions",
    "MethodParameters",
];

/// The strings that the most classes have, as constant pool entries. The commonest come last,
/// where referring to them costs least.
pub(super) fn common_strings<'a>(class_files: impl Iterator<Item = &'a [u8]>) -> Result<Vec<u8>> {
    let mut counts = BTreeMap::<String, usize>::new();
    for class_file in class_files {
        for text in strings_of(&ClassFile::parse(class_file)?)? {
            *counts.entry(text).or_default() += 1;
        }
    }
    let mut commonest: Vec<_> = counts.iter().collect();
    commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let texts =
        ATTRIBUTE_NAMES.into_iter().rev().chain(commonest.iter().map(|(text, _)| text.as_str()));
    let mut dictionary = Vec::new();
    for text in texts {
        let entry = [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
        if dictionary.len() + entry.len() > SIZE {
            break;
        }
        dictionary.splice(..0, entry);
    }
    Ok(dictionary)
}

fn strings_of(class: &ClassFile<'_>) -> Result<BTreeSet<String>> {
    let header = &class.header;
    let mut strings: Vec<_> = header.superclass.iter().chain(&header.interfaces).copied().collect();
    strings.extend(header.inner_classes().iter().map(|inner| inner.class));
    for member in [class.fields()?, class.methods()?].concat() {
        strings.extend([member.name, member.descriptor]);
        for attribute in member.attributes {
            match attribute {
                Attribute::Signature(signature) => strings.push(signature),
                Attribute::Exceptions(classes) => strings.extend(classes),
                Attribute::MethodParameters(parameters) => {
                    strings.extend(parameters.iter().filter_map(|parameter| parameter.name));
                }
                Attribute::RuntimeVisibleAnnotations(annotations) => {
                    strings.extend(annotations.iter().map(|annotation| annotation.descriptor));
                }
                _ => {}
            }
        }
    }
    Ok(strings.into_iter().map(|text| text.to_str().into_owned()).collect())
}
