//! Shows how far the first check of the folders has come.

use gen_lsp_types as lsp;
use lsp_server::{RequestId, Response};
use serde_json::{Value, json};

use super::Server;

const TOKEN: &str = "slc/load";

pub(super) enum Progress {
    Idle,
    /// The client has been asked to show it.
    Requested(RequestId),
    /// It shows this percentage.
    Shown(u32),
    Refused,
}

impl Server {
    fn send_progress(&mut self, value: Value) {
        let params = lsp::ProgressParams { token: TOKEN.to_owned().into(), value };
        self.client.notify::<lsp::ProgressNotification>(params);
    }

    pub(super) fn update_progress(&mut self) {
        match self.progress {
            Progress::Idle
                if self.editor.abilities.shows_progress && self.projects.is_scanning() =>
            {
                let params = lsp::WorkDoneProgressCreateParams { token: TOKEN.to_owned().into() };
                let id = self.client.request::<lsp::WorkDoneProgressCreateRequest>(params);
                self.progress = Progress::Requested(id);
            }
            Progress::Shown(_) if self.projects.is_current() => {
                self.send_progress(json!({ "kind": "end" }));
                self.progress = Progress::Idle;
            }
            _ => {}
        }
    }

    pub(super) fn take_progress_response(&mut self, response: &Response) {
        if matches!(&self.progress, Progress::Requested(id) if *id == response.id) {
            self.progress = Progress::Refused;
            if response.response_result.is_ok() {
                self.send_progress(
                    json!({ "kind": "begin", "title": "Checking", "percentage": 0 }),
                );
                self.progress = Progress::Shown(0);
            }
        }
    }

    pub(super) fn report_progress(&mut self, percentage: u32) {
        if matches!(self.progress, Progress::Shown(shown) if shown < percentage) {
            self.send_progress(json!({ "kind": "report", "percentage": percentage }));
            self.progress = Progress::Shown(percentage);
        }
    }
}
