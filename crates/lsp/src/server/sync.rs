//! Asks the user before a build tool runs, since that runs the project's code.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use gen_lsp_types::{self as lsp, MessageType};
use lsp_server::{RequestId, Response};
use serde_json::json;
use slc_ide::{ModelState, SyncError, ToolBuild};

use super::Server;

const YES: &str = "Sync";

#[derive(Default)]
pub(crate) struct Syncs {
    /// How far the user has been told of each build that is not synced, by its folder.
    told: BTreeMap<Utf8PathBuf, Told>,
    questions: Vec<(RequestId, ToolBuild)>,
    /// The builds that the user has said yes to, until the worker starts them. Each yes is for one run.
    pub(crate) allowed: Vec<ToolBuild>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Told {
    Logged,
    Asked,
    /// To run the build, which is synced.
    Advised,
}

impl Server {
    /// Notes each build that is not synced in the log, and asks once if it leaves a package missing.
    pub(super) fn offer_syncs(&mut self) {
        let builds = Vec::from_iter(self.projects.unsynced_builds());
        self.syncs.told.retain(|top, _| builds.iter().any(|(build, ..)| build.top == *top));
        for (build, state, lacks_packages) in builds {
            let due = match (state, lacks_packages) {
                (ModelState::Ungenerated { .. }, false) => continue,
                (ModelState::Ungenerated { .. }, true) => Told::Advised,
                (_, true) => Told::Asked,
                (_, false) => Told::Logged,
            };
            let covers = |told: &Told| *told == due || (*told, due) == (Told::Asked, Told::Logged);
            if self.syncs.told.get(&build.top).is_some_and(covers) {
                continue;
            }
            self.syncs.told.insert(build.top.clone(), due);
            let ToolBuild { tool, top } = &build;
            if let ModelState::Ungenerated { command } = state {
                let message = format!(
                    "Some classes are not found, and the {tool} build in {top} has not generated its \
                     code. Run the build once, as with `{command}`."
                );
                let params = lsp::ShowMessageParams { kind: MessageType::Warning, message };
                self.client.notify::<lsp::ShowMessageNotification>(params);
                continue;
            } else if !lacks_packages {
                self.log_sync(&format!("The {tool} build in {top} is not synced; run `slc sync`"));
                continue;
            }
            let message = format!(
                "Some imports are not found. Ask {tool} for the dependencies of {top}, as \
                 `slc sync` does? That runs the project's build, so do it only if you trust the project."
            );
            let actions = [YES, "Not now"].map(|title| json!({ "title": title }));
            let params =
                json!({ "type": MessageType::Warning, "message": message, "actions": actions });
            if let Ok(params) = serde_json::from_value(params) {
                let id = self.client.request::<lsp::ShowMessageRequest>(params);
                self.syncs.questions.push((id, build));
            }
        }
    }

    pub(super) fn take_sync_response(&mut self, response: &Response) {
        let is_yes = response.response_result.as_ref().is_ok_and(|answer| answer["title"] == YES);
        let answered = self.syncs.questions.extract_if(.., |(id, _)| *id == response.id);
        self.syncs.allowed.extend(answered.filter(|_| is_yes).map(|(_, build)| build));
    }

    pub(crate) fn log_sync(&mut self, line: &str) {
        let params = lsp::LogMessageParams { kind: MessageType::Info, message: line.to_owned() };
        self.client.notify::<lsp::LogMessageNotification>(params);
    }

    pub(crate) fn finish_sync(
        &mut self,
        build: &ToolBuild,
        outcome: Result<Vec<String>, SyncError>,
    ) {
        match outcome {
            Ok(_) => {
                let message = format!("slc has synced {}", build.top);
                let params = lsp::ShowMessageParams { kind: MessageType::Info, message };
                self.client.notify::<lsp::ShowMessageNotification>(params);
                self.restart();
            }
            Err(SyncError { message, output }) => {
                let (top, output) = (&build.top, output.join("\n"));
                self.client.show_error(format!("slc cannot sync {top}: {message}\n{output}"));
            }
        }
    }
}
