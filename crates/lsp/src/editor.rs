//! What the client has: its abilities, its folders and its open documents.

mod convert;
mod library;
mod uris;

use camino::{Utf8Path, Utf8PathBuf};
pub(crate) use convert::Converter;
use gen_lsp_types::Uri;
use rustc_hash::FxHashMap;
use slc_ide::Source;

use crate::capabilities::Abilities;

/// The client's state. A search keeps a copy, so that its answer is in the terms of its question.
#[derive(Clone)]
pub(crate) struct Editor {
    pub(crate) abilities: Abilities,
    folders: Vec<Folder>,
    documents: FxHashMap<Utf8PathBuf, Document>,
    paths: FxHashMap<Uri, Utf8PathBuf>,
    /// The reverse of `paths`. Links let a file be open under several URIs.
    uris: FxHashMap<Utf8PathBuf, Vec<Uri>>,
    /// Where the library's sources and outlines are written.
    library: Option<Utf8PathBuf>,
}

/// A workspace folder.
#[derive(Clone)]
struct Folder {
    /// As the client spells it, and so as the workspace does.
    path: Utf8PathBuf,
    /// With links resolved.
    real: Utf8PathBuf,
}

/// An open buffer.
#[derive(Clone)]
pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) source: Source,
}

impl Editor {
    pub(crate) fn new(abilities: Abilities) -> Self {
        let (documents, paths, uris) = Default::default();
        Self { abilities, folders: Vec::new(), documents, paths, uris, library: library::folder() }
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &Utf8Path> {
        self.folders.iter().map(|folder| folder.path.as_path())
    }

    /// Adds or removes a workspace folder. One that is on no disk is passed over.
    pub(crate) fn set_folder(&mut self, uri: &Uri, is_present: bool) {
        let Some(path) = uris::file_path(uri) else { return };
        self.folders.retain(|folder| folder.path != path);
        if is_present {
            self.folders.push(Folder { real: uris::resolve_links(&path), path });
        }
        // A document may now be under a folder that spells its path differently.
        self.paths.clear();
        self.uris.clear();
        for Document { uri, version, source } in std::mem::take(&mut self.documents).into_values() {
            let source = Source::new(self.path(&uri), source.text());
            self.set_document(Document { uri, version, source });
        }
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.values()
    }

    pub(crate) fn document(&self, path: &Utf8Path) -> Option<&Document> {
        self.documents.get(path)
    }

    pub(crate) fn version(&self, path: &Utf8Path) -> Option<i32> {
        self.document(path).map(|document| document.version)
    }

    pub(crate) fn set_document(&mut self, document: Document) {
        let path = document.source.path().to_owned();
        if self.paths.insert(document.uri.clone(), path.clone()).is_none() {
            self.uris.entry(path.clone()).or_default().push(document.uri.clone());
        }
        self.documents.insert(path, document);
    }

    /// Forgets a buffer, and gives its path unless the file is open under another URI too.
    pub(crate) fn close(&mut self, uri: &Uri) -> Option<Utf8PathBuf> {
        let path = self.path(uri);
        let (document, uris) = (self.documents.get_mut(&path)?, self.uris.get_mut(&path)?);
        let closed = if uris.contains(uri) { uri } else { &document.uri };
        self.paths.remove(closed);
        uris.retain(|open| open != closed);
        if let Some(other) = uris.last() {
            document.uri = other.clone();
            return None;
        }
        self.uris.remove(&path);
        self.documents.remove(&path).map(|_| path)
    }
}
