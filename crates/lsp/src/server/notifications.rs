//! Changes to documents, folders and files on disk.

use std::collections::BTreeSet;
use std::sync::Arc;

use camino::Utf8PathBuf;
use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as ContentChange};
use lsp_server::{Notification, RequestId};
use serde_json::{from_value, json};
use slc_ide::{FileEvents, Source};

use super::Server;
use crate::editor::{Document, Editor};

impl Server {
    pub(super) fn take_notification(&mut self, notification: Notification) {
        let Notification { method, mut params } = notification;
        let outcome = match method.as_str() {
            "textDocument/didOpen" => from_value(params).map(|it| self.open(it)),
            "textDocument/didChange" => from_value(params).map(|it| self.edit(it)),
            "textDocument/didClose" => from_value(params).map(|it| self.close(&it)),
            "textDocument/didSave" => {
                from_value(params).map(|it: lsp::DidSaveTextDocumentParams| {
                    self.projects
                        .reload(&self.editor, &[self.editor.path(&it.text_document.uri)].into());
                })
            }
            "workspace/didChangeWatchedFiles" => {
                from_value(params).map(|it: lsp::DidChangeWatchedFilesParams| {
                    self.reload(&it.changes.iter().map(|it| self.editor.path(&it.uri)).collect());
                })
            }
            "workspace/didChangeWorkspaceFolders" => {
                from_value(params).map(|it| self.set_folders(&it))
            }
            "$/cancelRequest" => {
                let id = params.get_mut("id").map(serde_json::Value::take).unwrap_or_default();
                from_value(id).map(|id: RequestId| self.cancel(|other| *other == id))
            }
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.report_malformed(&*anyhow::anyhow!("{method}: {error}"));
        }
    }

    fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let lsp::TextDocumentItem { uri, version, text, .. } = params.text_document;
        let path = self.editor.path(&uri);
        if !Editor::is_library(&path) {
            self.set_document(Document { uri, version, source: Source::new(path, text) });
        }
    }

    fn edit(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let uri = params.text_document.text_document_identifier.uri;
        let path = self.editor.path(&uri);
        let Some(document) = self.editor.document(&path) else { return };
        let mut source = document.source.clone();
        for change in params.content_changes {
            let text = match change {
                ContentChange::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                ContentChange::TextDocumentContentChangePartial(part) => {
                    let (range, old) = (self.editor.text_range(&source, part.range), source.text());
                    [&old[..range.start().into()], &part.text, &old[range.end().into()..]].concat()
                }
            };
            source = Source::new(&path, text);
        }
        let uri = document.uri.clone();
        self.set_document(Document { uri, version: params.text_document.version, source });
    }

    fn set_document(&mut self, document: Document) {
        self.projects.set_text(&document.source);
        self.reports.touched.insert(document.source.path().to_owned());
        Arc::make_mut(&mut self.editor).set_document(document);
    }

    fn close(&mut self, params: &lsp::DidCloseTextDocumentParams) {
        if let Some(path) = Arc::make_mut(&mut self.editor).close(&params.text_document.uri) {
            self.projects.close(&path);
            self.reports.touched.remove(&path);
            self.projects.changed.insert(path);
        }
    }

    fn set_folders(&mut self, params: &lsp::DidChangeWorkspaceFoldersParams) {
        let editor = Arc::make_mut(&mut self.editor);
        params.event.removed.iter().for_each(|folder| editor.set_folder(&folder.uri, false));
        params.event.added.iter().for_each(|folder| editor.set_folder(&folder.uri, true));
        self.restart();
    }

    pub(super) fn restart(&mut self) {
        self.projects.restart(&self.editor);
        self.has_stale_views = true;
    }

    fn reload(&mut self, paths: &BTreeSet<Utf8PathBuf>) {
        let has_closed_file = paths.iter().any(|path| self.editor.document(path).is_none());
        self.has_stale_views |= self.projects.reload(&self.editor, paths) && has_closed_file;
    }

    pub(crate) fn take_file_events(&mut self, events: FileEvents) {
        if let Some(error) = events.errors.first() {
            self.ask_client_to_watch(&error.to_string());
        }
        match events.paths {
            Some(paths) => self.reload(&paths),
            None => self.restart(),
        }
    }

    /// Turns to the client's watcher, once the server's own has failed. The server's comes first
    /// because some clients that offer one report only their own saves.
    pub(crate) fn ask_client_to_watch(&mut self, cause: &str) {
        if std::mem::replace(&mut self.has_asked_to_watch, true) {
            return;
        }
        if !self.editor.abilities.watches_files {
            return self.client.show_error(format!(
                "slc will miss changes made outside the editor, as it cannot watch files: {cause}"
            ));
        }
        let registrations = vec![lsp::Registration {
            id: "slc/files".to_owned(),
            method: "workspace/didChangeWatchedFiles".to_owned(),
            register_options: Some(json!({ "watchers": [{ "globPattern": "**/*" }] })),
        }];
        self.client.request::<lsp::RegistrationRequest>(lsp::RegistrationParams { registrations });
    }
}
