//! Signature help.

use gen_lsp_types as lsp;
use slc_ide::CallSignature;

use super::Context;
use crate::client::Answer;

pub(super) fn help(
    context: &Context,
    params: lsp::SignatureHelpParams,
) -> Answer<Option<lsp::SignatureHelp>> {
    let offset = context.cursor(&params.text_document_position_params)?;
    let Some(help) = context.snapshot.signature_help(&context.path, offset)? else {
        return Ok(None);
    };
    let signatures: Vec<_> = help.signatures.iter().map(|it| signature(context, it)).collect();
    let active_parameter = signatures[help.active].active_parameter;
    let active_signature = Some(help.active as u32);
    Ok(Some(lsp::SignatureHelp { signatures, active_signature, active_parameter }))
}

fn signature(context: &Context, signature: &CallSignature) -> lsp::SignatureInformation {
    let CallSignature { label, parameters, active_parameter } = signature;
    // The protocol counts these in UTF-16, whatever the encoding of positions.
    let units = |bytes: usize| label[..bytes].encode_utf16().count() as u32;
    let converted = parameters.iter().map(|range| {
        let label = match context.editor.abilities.takes_label_offsets {
            true => (units(range.start), units(range.end)).into(),
            false => label[range.clone()].to_owned().into(),
        };
        lsp::ParameterInformation { label, documentation: None }
    });
    lsp::SignatureInformation {
        label: label.clone(),
        documentation: None,
        parameters: Some(converted.collect()),
        active_parameter: Some((active_parameter.unwrap_or(parameters.len()) as u32).into()),
    }
}
