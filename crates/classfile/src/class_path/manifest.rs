//! The main section of a jar's manifest, by the JAR File Specification.

use camino::{Utf8Path, Utf8PathBuf};
use percent_encoding::percent_decode_str;

use crate::error::{ErrorKind, Result};

/// The largest real ones, which list a class path or an OSGi bundle's packages, have under a megabyte.
const MAX_MAIN_SECTION: usize = 4 << 20;

/// The attributes that bear on compiling.
#[derive(Default)]
pub(super) struct Manifest {
    pub(super) is_multi_release: bool,
    pub(super) automatic_module_name: Option<String>,
    /// URLs with spaces between them.
    class_path: String,
}

impl Manifest {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let mut manifest = Self::default();
        for line in main_section(bytes)? {
            let line = String::from_utf8_lossy(&line);
            let Some((name, value)) = line.split_once(':') else { continue };
            let value = value.trim();
            match name.to_ascii_lowercase().as_str() {
                "multi-release" => manifest.is_multi_release = value.eq_ignore_ascii_case("true"),
                "automatic-module-name" => manifest.automatic_module_name = Some(value.to_owned()),
                "class-path" => manifest.class_path = value.to_owned(),
                _ => {}
            }
        }
        Ok(manifest)
    }

    /// The local files that `Class-Path` names, for a jar in `folder`.
    pub(super) fn class_path(&self, folder: &Utf8Path) -> Vec<Utf8PathBuf> {
        let paths = self.class_path.split_ascii_whitespace().filter_map(|url| {
            let path = match url.split_once(':') {
                Some((scheme, path)) if scheme.eq_ignore_ascii_case("file") => path,
                Some((scheme, _)) if !scheme.contains('/') => return None,
                _ => url,
            };
            let path = path.strip_prefix("//").filter(|rest| rest.starts_with('/')).unwrap_or(path);
            // A URL has a slash before a drive's letter.
            let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
            let path = if has_drive { path.trim_start_matches('/') } else { path };
            Some(folder.join(&*percent_decode_str(path).decode_utf8().ok()?))
        });
        paths.collect()
    }
}

/// The lines before the first empty one. A line that starts with a space continues the last, even
/// in the middle of a character.
fn main_section(whole: &[u8]) -> Result<Vec<Vec<u8>>> {
    let (mut bytes, mut lines) = (whole, Vec::<Vec<u8>>::new());
    loop {
        let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, rest) = bytes.split_at(end.unwrap_or(bytes.len()));
        if whole.len() - rest.len() > MAX_MAIN_SECTION {
            return Err(ErrorKind::Limit {
                what: "bytes in its main section",
                limit: MAX_MAIN_SECTION,
            });
        }
        match (line, lines.last_mut()) {
            ([], _) => return Ok(lines),
            ([b' ', more @ ..], Some(last)) => last.extend(more),
            _ => lines.push(line.to_vec()),
        }
        bytes = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
    }
}
