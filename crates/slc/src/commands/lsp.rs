//! `slc lsp`.

use slc_lsp::Ending;

use crate::Status;
use crate::paths::Paths;
use crate::program::SettingArguments;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Accepted because many clients pass it. The server always uses stdio
    #[arg(long)]
    stdio: bool,
    #[command(flatten)]
    settings: SettingArguments,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    // Without a path to resolve, the server needs no current directory.
    let settings = match &arguments.settings {
        written if written.has_paths() => written.resolve(&mut Paths::new()?)?,
        written => written.plain(),
    };
    Ok(match slc_lsp::serve(settings)? {
        Ending::Orderly => Status::Clean,
        Ending::WithoutShutdown => Status::Errors,
    })
}
