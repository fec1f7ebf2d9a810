//! `@files`, and the variable `JDK_JAVAC_OPTIONS`, as javac's manual describes them.

use std::ffi::OsString;
use std::io::{self, Read};
use std::{env, fs};

use slc_ide::Charset;

use super::Stop;

/// Room for half a million paths.
const MAX_MEBIBYTES: u64 = 64;

/// The arguments, after those of the variable, and with each `@file` replaced by what it holds.
pub(super) fn expand(arguments: &[OsString]) -> Result<Vec<String>, Stop> {
    let not_text = |_| Stop::HandOver("an argument that is not UTF-8".to_owned());
    let mut written = split(&env::var("JDK_JAVAC_OPTIONS").unwrap_or_default(), false);
    for argument in arguments {
        written.push(argument.clone().into_string().map_err(not_text)?);
    }
    let mut expanded = Vec::new();
    for argument in written {
        match argument.strip_prefix('@').filter(|rest| !rest.is_empty()) {
            Some(escaped) if escaped.starts_with('@') => expanded.push(escaped.to_owned()),
            Some(path) => {
                let bytes = read(path)
                    .map_err(|error| Stop::System(format!("cannot read {path}: {error}")))?;
                let (text, None) = Charset::default().decode(&bytes) else {
                    return Err(Stop::HandOver(format!("the file {path}, which is not UTF-8")));
                };
                expanded.extend(split(&text, true));
            }
            None => expanded.push(argument),
        }
    }
    Ok(expanded)
}

/// The bytes of a file, which may be a pipe.
fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_MEBIBYTES << 20 {
        Err(io::Error::other(format!("it has more than {MAX_MEBIBYTES} MiB")))
    } else if Charset::default().decode(&bytes).0.contains('\0') {
        Err(io::Error::other("it is not text"))
    } else {
        Ok(bytes)
    }
}

/// Splits at white space outside quotes. A file also has comments, and escapes inside quotes.
fn split(text: &str, is_file: bool) -> Vec<String> {
    let is_line_end = |letter: &char| matches!(letter, '\n' | '\r');
    let (mut arguments, mut letters) = (Vec::new(), text.chars().peekable());
    let (mut argument, mut quote) = (None::<String>, None);
    while let Some(letter) = letters.next() {
        let meant = match letter {
            '#' if is_file && argument.is_none() => {
                letters.find(is_line_end);
                continue;
            }
            _ if is_line_end(&letter) || (letter.is_ascii_whitespace() && quote.is_none()) => {
                arguments.extend(argument.take());
                quote = None;
                continue;
            }
            '"' | '\'' if quote.is_none_or(|open| open == letter) => {
                quote = quote.xor(Some(letter));
                None
            }
            '\\' if is_file && quote.is_some() => match letters.next() {
                Some('\n' | '\r') => {
                    while letters.next_if(char::is_ascii_whitespace).is_some() {}
                    None
                }
                Some('n') => Some('\n'),
                Some('r') => Some('\r'),
                Some('t') => Some('\t'),
                Some('f') => Some('\x0c'),
                other => other,
            },
            _ => Some(letter),
        };
        argument.get_or_insert_default().extend(meant);
    }
    arguments.extend(argument);
    arguments
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_escapes_and_comments_are_read() {
        let text = "-d \"a b\"c # all\r\n'' c:\\x#y \"c:\\\\it's\" \"one\\\n   two\"\n\"open\nnext";
        let expected = ["-d", "a bc", "", "c:\\x#y", "c:\\it's", "onetwo", "open", "next"];
        assert_eq!(split(text, true), expected);
    }
}
