//! How bytes become text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{DecoderResult, Encoding};

/// A file encoding of the WHATWG Encoding Standard, parsed from any of its labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Charset(&'static Encoding);

impl Charset {
    /// The text of `bytes`, and the encoding that they are not valid in, if any. A byte order mark
    /// overrides this encoding, and U+FFFD stands for what is invalid.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, Option<Self>) {
        let (text, used, is_malformed) = self.0.decode(bytes);
        (text, is_malformed.then_some(Self(used)))
    }

    /// `text` in the encoding that [`Self::decode`] finds for `original`, with the same byte order
    /// mark. There is none if `original` has bytes that decoding and encoding would not give back.
    pub fn encode_like(self, original: &[u8], text: &str) -> Option<Vec<u8>> {
        let (encoding, mark) = Encoding::for_bom(original).unwrap_or((self.0, 0));
        let encode = |text: &str| {
            // The standard has no encoder for UTF-16.
            let body: Vec<u8> = if encoding == encoding_rs::UTF_16LE {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            } else if encoding == encoding_rs::UTF_16BE {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            } else {
                let (bytes, _, is_unmappable) = encoding.encode(text);
                (!is_unmappable).then(|| bytes.into_owned())?
            };
            Some([&original[..mark], &body].concat())
        };
        (encode(&self.decode(original).0)? == original).then(|| encode(text))?
    }

    /// Where in the text of `bytes` a U+FFFD stands for what is invalid. Any other one is written.
    pub fn malformed_offsets(self, mut bytes: &[u8]) -> Vec<usize> {
        let (mut decoder, mut buffer) = (self.0.new_decoder(), [0; 4096]);
        let (mut offsets, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut buffer, true);
            (bytes, length) = (&bytes[read..], length + written);
            match result {
                DecoderResult::InputEmpty => return offsets,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    offsets.push(length);
                    length += char::REPLACEMENT_CHARACTER.len_utf8();
                }
            }
        }
    }
}

impl Default for Charset {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Charset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        // Java also spells names with `_`, as in `EUC_JP` and `ISO8859_1`.
        find(name).or_else(|| find(&name.replace('_', "-"))).map(Self).ok_or_else(|| {
            format!("unknown encoding `{name}`; try UTF-8, ISO-8859-1, Shift_JIS, GBK or UTF-16LE")
        })
    }
}

impl TryFrom<String> for Charset {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.name())
    }
}
