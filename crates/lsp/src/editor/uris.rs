//! From URIs to the workspace's paths, and back.
//!
//! A file under a workspace folder has one path, spelled as that folder is, whichever links its
//! URI goes through. A file of the library has its relative path. Any other buffer has a bare name.

use camino::{Utf8Path, Utf8PathBuf};
use gen_lsp_types::Uri;
use url::Url;

use super::Editor;

/// The path in a `file:` URI.
pub(super) fn file_path(uri: &Uri) -> Option<Utf8PathBuf> {
    let url = Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?;
    Some(Utf8PathBuf::try_from(url.to_file_path().ok()?).ok()?.components().collect())
}

/// `path` with the links resolved in as much of it as exists.
pub(super) fn resolve_links(path: &Utf8Path) -> Utf8PathBuf {
    let resolved = path.ancestors().find_map(|existing| {
        let real = existing.canonicalize_utf8().ok()?;
        Some(real.iter().chain(path.strip_prefix(existing).ok()?).collect())
    });
    resolved.unwrap_or_else(|| path.to_owned())
}

impl Editor {
    pub(crate) fn path(&self, uri: &Uri) -> Utf8PathBuf {
        if let Some(path) = self.paths.get(uri) {
            return path.clone();
        }
        let Some(path) = file_path(uri).filter(|path| path.file_name().is_some()) else {
            let name: String = url::form_urlencoded::byte_serialize(uri.0.as_bytes()).collect();
            // A dot would start an extension, which decides the language.
            return name.replace('.', "%2E").into();
        };
        let under =
            |path: &Utf8Path, folder: &Utf8Path| Some(path.strip_prefix(folder).ok()?.to_owned());
        let outline = |path: &Utf8Path| under(path, self.library.as_ref()?);
        if self.folders().any(|folder| path.starts_with(folder)) {
            return outline(&path).unwrap_or(path);
        }
        let real = resolve_links(&path);
        let mut folders = self.folders.iter();
        let respelled = || folders.find_map(|it| Some(it.path.join(under(&real, &it.real)?)));
        outline(&real).or_else(respelled).unwrap_or(path)
    }

    /// Whether `path`, as [`Self::path`] gives it, is that of a library's source or outline.
    pub(crate) fn is_library(path: &Utf8Path) -> bool {
        path.is_relative() && path.extension().is_some()
    }

    pub(crate) fn uri(&self, path: &Utf8Path) -> Uri {
        if let Some(document) = self.document(path) {
            return document.uri.clone();
        }
        let absolute = match &self.library {
            Some(library) if Self::is_library(path) => &library.join(path),
            _ => path,
        };
        Uri(Url::from_file_path(absolute).map_or_else(|()| path.to_string(), String::from))
    }
}
