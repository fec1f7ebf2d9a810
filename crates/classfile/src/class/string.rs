//! The strings of the constant pool.

use std::borrow::Cow;
use std::fmt;

/// Text in modified UTF-8 (JVMS 4.4.7), or in UTF-8 if it was made from a `str`.
///
/// The two differ only for NUL and for characters past U+FFFF.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PoolString<'a>(pub(super) &'a [u8]);

impl<'a> PoolString<'a> {
    /// The text. An unpaired surrogate becomes U+FFFD.
    pub fn to_str(self) -> Cow<'a, str> {
        match str::from_utf8(self.0) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => Cow::Owned(String::from_utf16_lossy(&self.to_utf16())),
        }
    }

    /// The exact value as a Java string.
    pub fn to_utf16(self) -> Vec<u16> {
        if let Ok(text) = str::from_utf8(self.0) {
            return text.encode_utf16().collect();
        }
        let mut bytes = self.0.iter().map(|&byte| u16::from(byte));
        let mut units = Vec::with_capacity(self.0.len());
        while let Some(first) = bytes.next() {
            let mut six_bits = || bytes.next().unwrap_or(0) & 0x3F;
            units.push(match first {
                ..0xC0 => first,
                0xC0..0xE0 => (first & 0x1F) << 6 | six_bits(),
                _ => (first & 0x0F) << 12 | six_bits() << 6 | six_bits(),
            });
        }
        units
    }
}

impl<'a> From<&'a str> for PoolString<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl PartialEq<&str> for PoolString<'_> {
    fn eq(&self, text: &&str) -> bool {
        self.0 == text.as_bytes() || (!self.0.is_ascii() && self.to_str() == *text)
    }
}

impl fmt::Debug for PoolString<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_str().fmt(formatter)
    }
}
