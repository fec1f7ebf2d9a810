//! What the client can do, and what the server offers it.

use serde_json::{Value, json};
use slc_ide::Encoding;

use crate::requests::{code_actions, semantic_tokens};

/// The client's abilities that the server acts on.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    pub(crate) encoding: Encoding,
    pub(crate) pulls_diagnostics: bool,
    pub(crate) refreshes_diagnostics: bool,
    pub(crate) refreshes_semantic_tokens: bool,
    pub(crate) refreshes_inlay_hints: bool,
    pub(crate) shows_markdown: bool,
    pub(crate) shows_progress: bool,
    pub(crate) shows_symbol_trees: bool,
    pub(crate) shows_label_details: bool,
    pub(crate) shows_markdown_in_completions: bool,
    pub(crate) takes_snippets: bool,
    runs_programs: bool,
    pub(crate) takes_label_offsets: bool,
    pub(crate) takes_versioned_edits: bool,
    pub(crate) renames_files: bool,
    pub(crate) watches_files: bool,
    pub(crate) shows_disabled_actions: bool,
    pub(crate) resolves_actions: bool,
    pub(crate) creates_files: bool,
    prepares_renames: bool,
    /// There is none for a client that can apply no fix.
    pub(crate) fix_form: Option<FixForm>,
}

/// How a quick fix reaches the client.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixForm {
    /// As a code action that holds the edit.
    Literal,
    /// As a command, on which the server asks the client to apply the edit.
    Command,
}

const ENCODINGS: [(&str, Encoding); 3] =
    [("utf-8", Encoding::Utf8), ("utf-32", Encoding::Utf32), ("utf-16", Encoding::Utf16)];

impl Abilities {
    /// Reads the parameters of `initialize`. As JSON, a capability in an unknown form is only absent.
    pub(crate) fn new(params: &Value) -> Self {
        let at = |path: &str| params["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let has = |path| at(path) == true;
        let lists =
            |path, item: &str| at(path).as_array().is_some_and(|all| all.contains(&item.into()));
        let encoding = ENCODINGS.iter().find(|entry| lists("/general/positionEncodings", entry.0));
        // Neovim pulls again only for the buffer that was edited, even when asked to refresh.
        let leaves_buffers_stale = params["clientInfo"]["name"] == "Neovim";
        let renames_files = lists("/workspace/workspaceEdit/resourceOperations", "rename");
        let fix_form = match at("/textDocument/codeAction/codeActionLiteralSupport").is_object() {
            true => Some(FixForm::Literal),
            false => has("/workspace/applyEdit").then_some(FixForm::Command),
        };
        Self {
            encoding: encoding.map_or(Encoding::Utf16, |entry| entry.1),
            pulls_diagnostics: at("/textDocument/diagnostic").is_object() && !leaves_buffers_stale,
            // The second spelling is Helix's.
            refreshes_diagnostics: has("/workspace/diagnostics/refreshSupport")
                || has("/workspace/diagnostic/refreshSupport"),
            refreshes_semantic_tokens: has("/workspace/semanticTokens/refreshSupport"),
            refreshes_inlay_hints: has("/workspace/inlayHint/refreshSupport"),
            shows_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            shows_progress: has("/window/workDoneProgress"),
            shows_symbol_trees: has(
                "/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport",
            ),
            shows_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            shows_markdown_in_completions: lists(
                "/textDocument/completion/completionItem/documentationFormat",
                "markdown",
            ),
            takes_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            runs_programs: params["initializationOptions"]["runCommand"] == true,
            takes_label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            // File operations exist only among document changes, so offering them implies those.
            takes_versioned_edits: renames_files || has("/workspace/workspaceEdit/documentChanges"),
            renames_files,
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            creates_files: lists("/workspace/workspaceEdit/resourceOperations", "create"),
            resolves_actions: fix_form == Some(FixForm::Literal)
                && has("/textDocument/codeAction/dataSupport")
                && lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            shows_disabled_actions: has("/textDocument/codeAction/disabledSupport"),
            fix_form,
        }
    }

    /// The result of `initialize`.
    pub(crate) fn offer(self) -> Value {
        let encoding = ENCODINGS.iter().find(|entry| entry.1 == self.encoding).map(|entry| entry.0);
        let legend = json!({
            "tokenTypes": semantic_tokens::TYPES,
            "tokenModifiers": semantic_tokens::MODIFIERS,
        });
        let mut capabilities = json!({
            "positionEncoding": encoding,
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            "completionProvider": { "triggerCharacters": [".", "@", ":"], "resolveProvider": true },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","], "retriggerCharacters": [")"] },
            "semanticTokensProvider": { "legend": legend, "full": true, "range": true },
        });
        for feature in [
            "callHierarchy",
            "codeAction",
            "declaration",
            "definition",
            "documentHighlight",
            "documentSymbol",
            "foldingRange",
            "hover",
            "implementation",
            "inlayHint",
            "references",
            "rename",
            "selectionRange",
            "typeDefinition",
            "typeHierarchy",
            "workspaceSymbol",
        ] {
            capabilities[format!("{feature}Provider")] = true.into();
        }
        let any_path = json!({ "scheme": "file", "pattern": { "glob": "**/*" } });
        capabilities["workspace"]["fileOperations"] =
            json!({ "willRename": { "filters": [any_path] } });
        if self.runs_programs {
            capabilities["codeLensProvider"] = json!({});
        }
        if self.prepares_renames {
            capabilities["renameProvider"] = json!({ "prepareProvider": true });
        }
        match self.fix_form {
            Some(FixForm::Literal) => {
                capabilities["codeActionProvider"] =
                    json!({ "codeActionKinds": code_actions::KINDS, "resolveProvider": true });
            }
            Some(FixForm::Command) => {
                capabilities["executeCommandProvider"] =
                    json!({ "commands": [code_actions::APPLY_FIX] });
            }
            None => {}
        }
        if self.pulls_diagnostics {
            // With no identifier, Helix lets an empty push wipe out what it has pulled.
            capabilities["diagnosticProvider"] = json!({
                "identifier": "slc",
                "interFileDependencies": true,
                "workspaceDiagnostics": true,
            });
        }
        let server = json!({ "name": "slc", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": server })
    }
}
