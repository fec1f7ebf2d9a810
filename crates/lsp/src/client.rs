//! Messages to the client.

use std::io::{self, Write};

use gen_lsp_types::{self as lsp, MessageType, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::Value;
use slc_ide::Cancelled;

/// Why a request has no result.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) code: ErrorCode,
    pub(crate) message: String,
}

/// The outcome of a request.
pub(crate) type Answer<T = Value> = Result<T, Failure>;

impl Failure {
    pub(crate) fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(ErrorCode::ContentModified, cancelled)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorCode::InvalidParams, error)
    }
}

/// Gathers messages, and writes them at once so that the client wakes once.
pub(crate) struct Client {
    output: Box<dyn Write + Send>,
    unsent: Vec<Message>,
    last_id: i32,
}

impl Client {
    pub(crate) fn new(output: impl Write + Send + 'static) -> Self {
        Self { output: Box::new(output), unsent: Vec::new(), last_id: 0 }
    }

    pub(crate) fn respond(&mut self, id: RequestId, answer: Answer) {
        let response = match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err(failure) => Response::new_err(id, failure.code as i32, failure.message),
        };
        self.unsent.push(response.into());
    }

    pub(crate) fn notify<N: lsp::Notification>(&mut self, params: N::Params) {
        self.unsent.push(Notification::new(N::METHOD.into(), params).into());
    }

    pub(crate) fn request<R: lsp::Request>(&mut self, params: R::Params) -> RequestId {
        self.last_id = self.last_id.wrapping_add(1);
        self.unsent.push(Request::new(self.last_id.into(), R::METHOD.into(), params).into());
        self.last_id.into()
    }

    pub(crate) fn show_error(&mut self, message: String) {
        let params = ShowMessageParams { kind: MessageType::Error, message };
        self.notify::<ShowMessageNotification>(params);
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.unsent.drain(..).try_for_each(|message| message.write(&mut bytes))?;
        self.output.write_all(&bytes)
    }
}
