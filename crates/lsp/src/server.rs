//! The server's state, and its life from `initialize` to `exit`.

mod diagnostics;
#[cfg(test)]
mod growth_tests;
mod jobs;
mod notifications;
mod progress;
mod sync;

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Request, RequestId};
use serde_json::Value;
use slc_ide::Settings;
use url::Url;
use waitpid_any::WaitHandle;

use crate::capabilities::Abilities;
use crate::client::{Client, Failure};
use crate::editor::Editor;
use crate::input::read_message;
use crate::projects::Projects;
use crate::requests::code_actions;

/// The worker reports what it has found, and looks for waiting requests, this often.
const SLICE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lifecycle {
    /// `initialize` is answered, and nothing has come since.
    Starting,
    Running,
    ShutDown,
}

pub(crate) struct Server {
    pub(crate) lifecycle: Lifecycle,
    pub(crate) projects: Projects,
    /// The process that `initialize` names, if it can be seen from here.
    pub(crate) editor_process: Option<WaitHandle>,
    client: Client,
    editor: Arc<Editor>,
    reports: diagnostics::Reports,
    jobs: VecDeque<jobs::Job>,
    /// The request that the worker is answering, unless the client has cancelled it.
    running: Option<RequestId>,
    progress: progress::Progress,
    pub(crate) syncs: sync::Syncs,
    /// Whether something that the client did not see has changed what names mean.
    has_stale_views: bool,
    has_asked_to_watch: bool,
}

impl Server {
    /// Reads up to `initialize` and answers it. There is no server if the client leaves first.
    pub(crate) fn initialize(
        input: &mut impl BufRead,
        mut client: Client,
        settings: Settings,
    ) -> anyhow::Result<Option<Self>> {
        loop {
            let request = match read_message(input).context("cannot read a message")? {
                None => return Ok(None),
                Some(Message::Notification(it)) if it.method == "exit" => return Ok(None),
                Some(Message::Request(request)) => request,
                Some(_) => continue,
            };
            let abilities =
                (request.method == "initialize").then(|| Abilities::new(&request.params));
            // In a container the number means nothing, so a process that is missing now has not ended.
            let process_id = request.params["processId"].as_i64().and_then(|id| id.try_into().ok());
            let editor_process = process_id.and_then(|id| WaitHandle::open(id).ok());
            let too_soon = Failure::new(ErrorCode::ServerNotInitialized, "send `initialize` first");
            client.respond(request.id, abilities.map(Abilities::offer).ok_or(too_soon));
            client.flush().context("cannot write a message")?;
            if let Some(abilities) = abilities {
                return Ok(Some(Self {
                    editor_process,
                    ..Self::new(client, abilities, &request.params, settings)
                }));
            }
        }
    }

    fn new(client: Client, abilities: Abilities, params: &Value, settings: Settings) -> Self {
        let mut editor = Editor::new(abilities);
        for uri in folder_uris(params) {
            editor.set_folder(&uri.into(), true);
        }
        Self {
            lifecycle: Lifecycle::Starting,
            projects: Projects::new(&editor, settings),
            editor_process: None,
            client,
            editor: Arc::new(editor),
            reports: diagnostics::Reports::default(),
            jobs: VecDeque::new(),
            running: None,
            progress: progress::Progress::Idle,
            syncs: sync::Syncs::default(),
            has_stale_views: false,
            has_asked_to_watch: false,
        }
    }

    /// Handles one message, and breaks on `exit`.
    pub(crate) fn take(&mut self, message: Message) -> ControlFlow<()> {
        if self.lifecycle == Lifecycle::Starting {
            self.lifecycle = Lifecycle::Running;
        }
        match message {
            Message::Notification(it) if it.method == "exit" => return ControlFlow::Break(()),
            Message::Notification(notification) => self.take_notification(notification),
            Message::Request(request) => self.take_request(request),
            Message::Response(response) => {
                self.take_progress_response(&response);
                self.take_sync_response(&response);
            }
        }
        ControlFlow::Continue(())
    }

    fn take_request(&mut self, request: Request) {
        let refusal = match request.method.as_str() {
            _ if self.lifecycle == Lifecycle::ShutDown => "the server has shut down",
            "initialize" => "the server is already initialized",
            "shutdown" => {
                self.lifecycle = Lifecycle::ShutDown;
                self.cancel(|_| true);
                return self.client.respond(request.id, Ok(Value::Null));
            }
            "textDocument/diagnostic" | "workspace/diagnostic" => return self.take_pull(request),
            "workspace/executeCommand" => {
                let edit = code_actions::edit_of_command(&request.params);
                let sent =
                    edit.map(|edit| self.client.request::<lsp::ApplyWorkspaceEditRequest>(edit));
                return self.client.respond(request.id, sent.map(|_| Value::Null));
            }
            _ => return self.take_question(request),
        };
        self.client.respond(request.id, Err(Failure::new(ErrorCode::InvalidRequest, refusal)));
    }

    pub(crate) fn report_malformed(&mut self, cause: &dyn std::error::Error) {
        let cause: String = cause.to_string().chars().take(200).collect();
        self.client.show_error(format!("slc passed over a message that it cannot read: {cause}"));
    }

    /// Checks the open files, and tells the client whatever is new.
    pub(crate) fn publish_changes(&mut self) {
        // Answers that are ready do not wait for other files.
        self.flush();
        if self.lifecycle == Lifecycle::Running {
            for error in self.projects.take_errors() {
                self.client.show_error(error);
            }
            self.report_diagnostics();
            self.update_progress();
            self.offer_syncs();
            self.refresh_views();
        }
        self.flush();
        self.projects.prepare_completions();
    }

    fn flush(&mut self) {
        // A client that has closed its end is gone, which the reader finds out too.
        let _: io::Result<()> = self.client.flush();
    }

    fn refresh_views(&mut self) {
        if self.projects.is_scanning() || !std::mem::take(&mut self.has_stale_views) {
            return;
        }
        if self.editor.abilities.refreshes_semantic_tokens {
            self.client.request::<lsp::SemanticTokensRefreshRequest>(());
        }
        if self.editor.abilities.refreshes_inlay_hints {
            self.client.request::<lsp::InlayHintRefreshRequest>(());
        }
    }

    /// Whether the worker has something to do.
    pub(crate) fn has_work(&self) -> bool {
        self.lifecycle == Lifecycle::Running
            && (!self.jobs.is_empty() || !self.syncs.allowed.is_empty() || self.projects.has_work())
    }

    /// Does one slice of scanning and checking, or less once `is_interrupted`.
    pub(crate) fn check_for_a_while(&mut self, is_interrupted: &(dyn Fn() -> bool + Sync)) {
        let (deadline, percentage) = (Instant::now() + SLICE, AtomicUsize::new(0));
        self.has_stale_views |= self.projects.is_scanning() && !self.projects.is_starting();
        self.projects.check_until(&|done, total| {
            percentage.store(done * 100 / total.max(1), Ordering::Relaxed);
            is_interrupted() || Instant::now() > deadline
        });
        self.report_progress(percentage.into_inner().min(100) as u32);
    }
}

/// The workspace folders, from the newest of the three forms that `initialize` has them in.
fn folder_uris(params: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let from_path = || Url::from_file_path(params["rootPath"].as_str()?).ok().map(String::from);
    match params["workspaceFolders"].as_array().filter(|all| !all.is_empty()) {
        Some(folders) => folders.iter().filter_map(|folder| text(&folder["uri"])).collect(),
        None => Vec::from_iter(text(&params["rootUri"]).or_else(from_path)),
    }
}
