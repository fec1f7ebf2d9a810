//! The lens that runs a file's `main`. The client runs it: the server starts no program.

use gen_lsp_types as lsp;
use serde_json::json;

use super::Context;
use crate::client::Answer;

/// The client's command that runs a file. Its one argument is the file's URI.
const RUN: &str = "slc.run";

pub(super) fn run_main(
    context: &Context,
    params: lsp::CodeLensParams,
) -> Answer<Option<Vec<lsp::CodeLens>>> {
    let lens = context.snapshot.main_method(&context.path)?.map(|name| {
        let command = lsp::Command {
            title: "Run".to_owned(),
            command: RUN.to_owned(),
            arguments: Some(vec![json!(params.text_document.uri)]),
            ..Default::default()
        };
        lsp::CodeLens { range: context.editor.range_of(&name), command: Some(command), data: None }
    });
    Ok(Some(lens.into_iter().collect()))
}
