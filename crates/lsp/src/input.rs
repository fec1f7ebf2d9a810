//! Messages from the client.
//!
//! A buffer may hold what is not Unicode: half of a surrogate pair, or bytes that are not UTF-8.
//! Dropping its message would lose an edit or a request. So each such piece is replaced by a
//! character of the same length, which keeps every later position right.

use std::io::{self, BufRead, Read};

use lsp_server::{Message, Notification, Request, RequestId};

/// The length of `\uXXXX`.
const ESCAPE_BYTES: usize = 6;

/// The next message, unless the input has ended. After `InvalidData`, the next can still be read.
pub(crate) fn read_message(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let Some(mut body) = read_body(input)? else { return Ok(None) };
    let message = parse(&body).or_else(|_| {
        replace_lone_surrogates(&mut body);
        replace_invalid_bytes(&mut body);
        parse(&body)
    });
    message.map(Some).map_err(invalid)
}

/// `Message` would buffer the text, and then copy an edit's parameters once for each variant.
fn parse(body: &[u8]) -> serde_json::Result<Message> {
    #[derive(serde::Deserialize)]
    struct Envelope {
        id: Option<RequestId>,
        method: Option<String>,
        #[serde(default)]
        params: serde_json::Value,
    }
    Ok(match serde_json::from_slice(body)? {
        Envelope { id: Some(id), method: Some(method), params } => {
            Request { id, method, params }.into()
        }
        Envelope { id: None, method: Some(method), params } => {
            Notification { method, params }.into()
        }
        Envelope { method: None, .. } => Message::Response(serde_json::from_slice(body)?),
    })
}

fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}

fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut length) = (String::new(), None);
    loop {
        line.clear();
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse().map_err(invalid)?);
            }
            Some(_) => {}
            None if line.trim().is_empty() => break,
            None => return Err(invalid(format!("malformed header: {line:?}"))),
        }
    }
    let length: u64 = length.ok_or_else(|| invalid("no Content-Length"))?;
    let mut body = Vec::with_capacity(length.min(1 << 20) as usize + 1);
    match input.take(length).read_to_end(&mut body)? as u64 == length {
        true => Ok(Some(body)),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

/// The UTF-16 unit of the `\uXXXX` that starts at `at`.
fn escaped_unit(json: &[u8], at: usize) -> Option<u16> {
    let digits = json.get(at..at + ESCAPE_BYTES)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while at < json.len() {
        let next = at + ESCAPE_BYTES;
        at += match escaped_unit(json, at) {
            Some(0xD800..=0xDBFF) if matches!(escaped_unit(json, next), Some(0xDC00..=0xDFFF)) => {
                2 * ESCAPE_BYTES
            }
            Some(0xD800..=0xDFFF) => {
                json[at..next].copy_from_slice(br"\uFFFD");
                ESCAPE_BYTES
            }
            // The second backslash of `\\` starts no escape.
            _ if json[at] == b'\\' => 2,
            _ => 1,
        };
    }
}

fn replace_invalid_bytes(mut json: &mut [u8]) {
    while let Err(error) = str::from_utf8(json) {
        json = &mut json[error.valid_up_to()..];
        json[0] = b'?';
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_in(string: &[u8]) -> serde_json::Value {
        let body = [br#"{"method":"m","params":[""#, string, br#""]}"#].concat();
        let bytes = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
        match read_message(&mut &bytes[..]) {
            Ok(Some(Message::Notification(mut it))) => it.params[0].take(),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn only_what_is_not_unicode_is_replaced() {
        assert_eq!(text_in(br"\ud83d\ud83d\ude00\uDE00 \\ud83d \ud83d"), "�😀� \\ud83d �");
        assert_eq!(text_in(b"\xe9\xc3\xa9\xe2\x82"), "?é??");
    }
}
