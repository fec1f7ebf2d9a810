//! `slc lsp`.

use slc_lsp::Ending;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Accepted because many clients pass it. The server always uses stdio
    #[arg(long)]
    stdio: bool,
}

pub(crate) fn run() -> anyhow::Result<Status> {
    Ok(match slc_lsp::serve()? {
        Ending::Orderly => Status::Clean,
        Ending::WithoutShutdown => Status::Errors,
    })
}
