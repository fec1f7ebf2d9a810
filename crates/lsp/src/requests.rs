//! The questions that a snapshot answers, and how much each costs.

pub(crate) mod code_actions;
mod code_lenses;
mod completion;
mod hierarchies;
mod hover;
mod inlay_hints;
mod navigation;
mod rename;
pub(crate) mod semantic_tokens;
mod signature_help;
mod structure;
mod symbols;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use gen_lsp_types::{self as lsp, Request};
use lsp_server::ErrorCode;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;
use slc_ide::{Cancelled, Location, Snapshot, Source, TextSize};

use crate::client::{Answer, Failure};
use crate::editor::Editor;

/// What the work on a request grows with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    /// One member. It is answered at once.
    Place,
    /// One file. The worker answers it.
    File,
    /// The project. The worker answers it, once the folders have been scanned.
    Project,
}

/// A question about the name at a place.
type Search<T> = fn(&Snapshot, &Utf8Path, TextSize) -> Result<Vec<T>, Cancelled>;

/// All that a handler sees.
pub(crate) struct Context {
    pub(crate) editor: Arc<Editor>,
    /// The request's file.
    pub(crate) path: Utf8PathBuf,
    /// That file's project.
    pub(crate) snapshot: Snapshot,
    pub(crate) other_snapshots: Vec<Snapshot>,
}

impl Context {
    /// The request's file, which is empty if the workspace does not know it.
    fn source(&self) -> Answer<Source> {
        Ok(self.snapshot.source(&self.path)?.unwrap_or_else(|| Source::new(&self.path, "")))
    }

    fn offset(&self, position: lsp::Position) -> Answer<TextSize> {
        Ok(self.editor.offset(&self.source()?, position))
    }

    fn cursor(&self, place: &lsp::TextDocumentPositionParams) -> Answer<TextSize> {
        self.offset(place.position)
    }

    /// What `search` finds for the name at `offset`, in each project that has read its declaration.
    /// Projects may overlap, so finds with the same `place` count as one.
    fn search_projects<T>(
        &self,
        offset: TextSize,
        search: Search<T>,
        place: fn(&T) -> &Location,
    ) -> Answer<Vec<T>> {
        let mut found = search(&self.snapshot, &self.path, offset)?;
        if self.other_snapshots.is_empty() {
            return Ok(found);
        }
        let Some(symbol) = self.snapshot.symbol_at(&self.path, offset)? else { return Ok(found) };
        let Location { source, range } = symbol.location;
        for other in &self.other_snapshots {
            if other.source(source.path())?.is_some_and(|read| read.text() == source.text()) {
                found.extend(search(other, source.path(), range.start())?);
            }
        }
        let mut seen = FxHashSet::default();
        found.retain(|it| seen.insert((place(it).path().to_owned(), place(it).range)));
        Ok(found)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub(crate) cost: Cost,
    answer: fn(&Context, &Value) -> Answer,
}

impl Handler {
    /// Answers a request. A panic fails that request alone.
    pub(crate) fn run(self, context: &Context, params: &Value) -> Answer {
        let answer = AssertUnwindSafe(|| (self.answer)(context, params));
        panic::catch_unwind(answer).unwrap_or_else(|payload| {
            let literal = payload.downcast_ref::<&str>().copied();
            let cause = literal.or(payload.downcast_ref::<String>().map(String::as_str));
            let message =
                format!("slc failed on this request: {}", cause.unwrap_or("unknown cause"));
            Err(Failure::new(ErrorCode::InternalError, message))
        })
    }
}

fn call<R: Request>(
    handler: fn(&Context, R::Params) -> Answer<R::Result>,
    context: &Context,
    params: &Value,
) -> Answer {
    Ok(serde_json::to_value(handler(context, R::Params::deserialize(params)?)?)?)
}

macro_rules! handlers {
    ($($cost:ident $request:ident $function:path,)*) => {
        /// The handler of a method, if there is one.
        pub(crate) fn handler(method: &str) -> Option<Handler> {
            let method = lsp::LspRequestMethod::from(method);
            $(if method == lsp::$request::METHOD {
                let answer = |context: &_, params: &_| call::<lsp::$request>($function, context, params);
                return Some(Handler { cost: Cost::$cost, answer });
            })*
            None
        }
    };
}

handlers! {
    Place CompletionRequest completion::complete,
    Place CompletionResolveRequest completion::resolve,
    File CodeLensRequest code_lenses::run_main,
    Place SignatureHelpRequest signature_help::help,
    Place HoverRequest hover::hover,
    Place DefinitionRequest navigation::definition,
    Place DeclarationRequest navigation::declaration,
    Place TypeDefinitionRequest navigation::type_definition,
    Place TypeHierarchyPrepareRequest hierarchies::prepare_types,
    Place TypeHierarchySupertypesRequest hierarchies::supertypes,
    Place CallHierarchyPrepareRequest hierarchies::prepare_calls,
    Place CallHierarchyOutgoingCallsRequest hierarchies::outgoing_calls,
    File CodeActionRequest code_actions::actions,
    File CodeActionResolveRequest code_actions::resolve,
    File DocumentHighlightRequest navigation::highlights,
    File DocumentSymbolRequest symbols::document,
    File SemanticTokensRequest semantic_tokens::full,
    File SemanticTokensRangeRequest semantic_tokens::range,
    File InlayHintRequest inlay_hints::hints,
    File FoldingRangeRequest structure::folds,
    File SelectionRangeRequest structure::selections,
    Project ImplementationRequest navigation::implementations,
    Project ReferencesRequest navigation::references,
    Project PrepareRenameRequest rename::prepare,
    Project RenameRequest rename::rename,
    Project WillRenameFilesRequest rename::will_rename_files,
    Project WorkspaceSymbolRequest symbols::workspace,
    Project TypeHierarchySubtypesRequest hierarchies::subtypes,
    Project CallHierarchyIncomingCallsRequest hierarchies::incoming_calls,
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use slc_ide::{Change, MemoryLoader, Options, Workspace};

    use super::*;
    use crate::capabilities::Abilities;

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        workspace.apply([Change::open("/A.sl", "class A {}")]);
        let context = Context {
            editor: Arc::new(Editor::new(Abilities::new(&Value::Null))),
            path: "/A.sl".into(),
            snapshot: workspace.snapshot(),
            other_snapshots: Vec::new(),
        };
        let faulty = Handler { cost: Cost::Place, answer: |_, _| panic!("out of bounds") };
        let failure = faulty.run(&context, &Value::Null).unwrap_err();
        assert!(matches!(failure.code, ErrorCode::InternalError));
        assert_eq!(failure.message, "slc failed on this request: out of bounds");

        let params = json!({ "textDocument": { "uri": "file:///A.sl" } });
        let symbols = handler("textDocument/documentSymbol").unwrap().run(&context, &params);
        assert_eq!(symbols.unwrap()[0]["name"], "A");
    }
}
