//! Answers questions: at once, or as jobs for the worker.

use camino::Utf8PathBuf;
use lsp_server::{ErrorCode, Request, RequestId};
use slc_ide::Cancelled;

use super::Server;
use crate::client::{Answer, Failure};
use crate::requests::{self, Context, Cost, Handler};

/// A question that has yet to be answered.
pub(crate) struct Job {
    request: Request,
    handler: Handler,
    /// The file it is about, which is empty if there is none.
    path: Utf8PathBuf,
    /// That file's version when it was asked. Its positions mean nothing in another.
    version: Option<i32>,
}

impl Job {
    pub(crate) fn run(&self, context: &Context) -> Answer {
        self.handler.run(context, &self.request.params)
    }
}

impl Server {
    pub(super) fn take_question(&mut self, request: Request) {
        let Some(handler) = requests::handler(&request.method) else {
            let message = format!("slc does not answer `{}`", request.method);
            let failure = Failure::new(ErrorCode::MethodNotFound, message);
            return self.client.respond(request.id, Err(failure));
        };
        let uri = ["textDocument", "item", "data"]
            .iter()
            .find_map(|key| request.params[key]["uri"].as_str());
        let path = uri.map(|uri| self.editor.path(&uri.into())).unwrap_or_default();
        let job = Job { request, handler, version: self.editor.version(&path), path };
        if handler.cost == Cost::Place && self.is_ready(&job) {
            let answer = job.run(&self.context(&job));
            self.client.respond(job.request.id, answer);
        } else {
            self.jobs.push_back(job);
        }
    }

    fn is_ready(&self, job: &Job) -> bool {
        match job.handler.cost {
            Cost::Place | Cost::File if job.version.is_some() => !self.projects.is_starting(),
            // A project finds uses of another's class only once its check has loaded that class.
            Cost::Project if self.projects.are_several() => self.projects.is_current(),
            _ => !self.projects.is_scanning(),
        }
    }

    fn context(&self, job: &Job) -> Context {
        let workspace = self.projects.workspace(&job.path);
        Context {
            editor: self.editor.clone(),
            snapshot: workspace.snapshot(),
            other_snapshots: self.projects.snapshots_besides(workspace),
            path: job.path.clone(),
        }
    }

    /// The first job that can run, with what it needs to run without the server.
    pub(crate) fn start_job(&mut self) -> Option<(Job, Context)> {
        loop {
            let job = self.jobs.remove(self.jobs.iter().position(|job| self.is_ready(job))?)?;
            let version = self.editor.version(&job.path);
            if job.version.is_some_and(|asked| version != Some(asked)) {
                self.client.respond(job.request.id, Err(Cancelled.into()));
                continue;
            }
            self.running = Some(job.request.id.clone());
            let context = self.context(&job);
            return Some((job, context));
        }
    }

    pub(crate) fn finish_job(&mut self, job: Job, answer: Answer) {
        match (self.running.take(), answer) {
            (None, _) => {}
            (Some(_), Err(Failure { code: ErrorCode::ContentModified, .. })) => {
                self.jobs.push_back(job)
            }
            (Some(id), answer) => self.client.respond(id, answer),
        }
    }

    /// Answers some of the unanswered requests as cancelled, and stops the work on them.
    pub(super) fn cancel(&mut self, is_cancelled: impl Fn(&RequestId) -> bool) {
        let mut ids: Vec<_> = self.running.take_if(|id| is_cancelled(id)).into_iter().collect();
        if !ids.is_empty() {
            self.projects.cancel_questions();
        }
        let waiting = self.jobs.iter().map(|job| &job.request).chain(&self.reports.pulls);
        ids.extend(waiting.map(|request| &request.id).filter(|id| is_cancelled(id)).cloned());
        self.jobs.retain(|job| !is_cancelled(&job.request.id));
        self.reports.pulls.retain(|request| !is_cancelled(&request.id));
        for id in ids {
            let failure = Failure::new(ErrorCode::RequestCanceled, "the request was cancelled");
            self.client.respond(id, Err(failure));
        }
    }
}
