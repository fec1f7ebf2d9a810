//! Between the workspace's offsets and values, and the protocol's.

use std::cell::RefCell;
use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use rustc_hash::FxHashMap;
use slc_ide::{
    Code, Diagnostic, FileMove, Location, Position, Severity, Source, TextEdit, TextRange, TextSize,
};

use super::Editor;
use crate::client::{Answer, Failure};

/// Converts the parts of one message.
pub(crate) struct Converter<'a> {
    editor: &'a Editor,
    uris: RefCell<FxHashMap<Utf8PathBuf, lsp::Uri>>,
}

impl Editor {
    pub(crate) fn converter(&self) -> Converter<'_> {
        Converter { editor: self, uris: RefCell::default() }
    }

    pub(crate) fn offset(&self, source: &Source, position: lsp::Position) -> TextSize {
        let (line, column) =
            (position.line.saturating_add(1), position.character.saturating_add(1));
        source.offset(Position { line, column }, self.abilities.encoding)
    }

    pub(crate) fn text_range(&self, source: &Source, range: lsp::Range) -> TextRange {
        let (start, end) = (self.offset(source, range.start), self.offset(source, range.end));
        TextRange::new(start.min(end), start.max(end))
    }

    pub(crate) fn position(&self, source: &Source, offset: TextSize) -> lsp::Position {
        let Position { line, column } = source.position(offset, self.abilities.encoding);
        lsp::Position { line: line - 1, character: column - 1 }
    }

    pub(crate) fn range(&self, source: &Source, range: TextRange) -> lsp::Range {
        let (start, end) =
            (self.position(source, range.start()), self.position(source, range.end()));
        lsp::Range { start, end }
    }

    pub(crate) fn range_of(&self, location: &Location) -> lsp::Range {
        self.range(&location.source, location.range)
    }

    pub(crate) fn text_edit(&self, edit: &TextEdit) -> lsp::TextEdit {
        lsp::TextEdit { range: self.range_of(&edit.location), new_text: edit.text.clone() }
    }

    /// Some edits, and then the moves of some files and folders.
    pub(crate) fn workspace_edit<'a>(
        &self,
        edits: &[TextEdit],
        moves: impl IntoIterator<Item = &'a FileMove>,
    ) -> Answer<lsp::WorkspaceEdit> {
        let mut moved = moves.into_iter().peekable();
        if let Some(FileMove { from, to }) = moved.peek().filter(|_| !self.abilities.renames_files)
        {
            let message = format!("{from} must become {to}, and this editor cannot rename files");
            return Err(Failure::new(ErrorCode::RequestFailed, message));
        }
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for edit in edits {
            by_file.entry(edit.location.path()).or_default().push(self.text_edit(edit));
        }
        if !self.abilities.takes_versioned_edits {
            let changes = by_file.into_iter().map(|(path, edits)| (self.uri(path), edits));
            return Ok(lsp::WorkspaceEdit {
                changes: Some(changes.collect()),
                ..Default::default()
            });
        }
        let edited = by_file.into_iter().map(|(path, edits)| {
            let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
                version: self.version(path),
                text_document_identifier: lsp::TextDocumentIdentifier { uri: self.uri(path) },
            };
            let edits = edits.into_iter().map(Into::into).collect();
            lsp::TextDocumentEdit { text_document, edits }.into()
        });
        let renamed = moved.map(|FileMove { from, to }| {
            lsp::RenameFile::new(self.uri(from), self.uri(to), None, None).into()
        });
        let document_changes = Some(edited.chain(renamed).collect());
        Ok(lsp::WorkspaceEdit { document_changes, ..Default::default() })
    }
}

impl Converter<'_> {
    /// A place that the client can open: a file of the library is written to disk first.
    pub(crate) fn location(&self, location: &Location) -> Answer<lsp::Location> {
        let (path, range) = (location.path(), self.editor.range_of(location));
        let mut uris = self.uris.borrow_mut();
        if let Some(uri) = uris.get(path) {
            return Ok(lsp::Location { uri: uri.clone(), range });
        }
        let uri = self.editor.uri(path);
        if location.source.is_library() {
            self.editor.write_library_file(&location.source).map_err(|error| {
                Failure::new(ErrorCode::RequestFailed, format!("cannot write {uri}: {error}"))
            })?;
        }
        uris.insert(path.to_owned(), uri.clone());
        Ok(lsp::Location { uri, range })
    }

    pub(crate) fn diagnostic(&self, diagnostic: &Diagnostic) -> lsp::Diagnostic {
        let Diagnostic { code, message, help, labels, .. } = diagnostic;
        let severity = match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Hint => lsp::DiagnosticSeverity::Hint,
        };
        let message =
            help.as_ref().map_or(message.clone(), |help| format!("{message}\nhelp: {help}"));
        // A label in an outline that cannot be written is no reason to lose the diagnostic.
        let related = labels.iter().filter_map(|label| {
            let location = self.location(&label.location).ok()?;
            Some(lsp::DiagnosticRelatedInformation { location, message: label.message.clone() })
        });
        let tag = match code {
            Code::UnusedImport | Code::UnusedLocal | Code::UnusedPrivate => {
                Some(lsp::DiagnosticTag::Unnecessary)
            }
            Code::Deprecated | Code::DeprecatedForRemoval => Some(lsp::DiagnosticTag::Deprecated),
            _ => None,
        };
        lsp::Diagnostic {
            range: self.editor.range_of(&diagnostic.location),
            severity: Some(severity),
            code: Some(code.name().to_owned().into()),
            code_description: None,
            source: Some("slc".to_owned()),
            message: message.into(),
            tags: tag.map(|tag| vec![tag]),
            related_information: (!labels.is_empty()).then(|| related.collect()),
            data: None,
        }
    }
}
