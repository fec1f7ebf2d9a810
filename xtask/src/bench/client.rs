//! A language client on a server's standard streams.
//!
//! A time runs from the write of a message to the last byte of its answer. JSON is made before and
//! parsed after, so the client adds little even in a debug build.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use slc_ide::{Encoding, Source, TextRange, TextSize};
use url::Url;

use super::process::Service;

/// The files and lines, counted from 1, that have an error.
pub(super) type Errors = BTreeSet<(Utf8PathBuf, u32)>;

pub(super) struct Client {
    pub(super) server: Service,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The messages that go out with the next request.
    unsent: Vec<u8>,
    /// The last request id or document version.
    counter: i32,
    /// The last result id and the diagnostics of each file that has some, by URI.
    reports: BTreeMap<String, (Value, Value)>,
    /// The server's notifications, and when each came.
    pub(super) heard: Vec<(Instant, Notification)>,
}

fn uri(path: &Utf8Path) -> String {
    Url::from_file_path(path).expect("the benchmark's paths are absolute").into()
}

pub(super) fn path(uri: &Value) -> Result<Utf8PathBuf> {
    let url = Url::parse(uri.as_str().context("a URI is missing")?)?;
    Ok(url.to_file_path().map_err(|()| anyhow!("{url} is not a file"))?.try_into()?)
}

fn position(source: &Source, offset: TextSize) -> Value {
    let position = source.position(offset, Encoding::Utf16);
    json!({ "line": position.line - 1, "character": position.column - 1 })
}

/// The parameters of a request about one place.
pub(super) fn place(source: &Source, offset: TextSize) -> Value {
    json!({ "textDocument": { "uri": uri(source.path()) }, "position": position(source, offset) })
}

/// The lines of the errors in a list of diagnostics.
pub(super) fn error_lines(diagnostics: &Value) -> impl Iterator<Item = u32> {
    let errors = diagnostics.as_array().into_iter().flatten().filter(|it| it["severity"] == 1);
    errors.filter_map(|it| Some(it["range"]["start"]["line"].as_u64()? as u32 + 1))
}

/// Leaves the server alone for a moment, as even the fastest typist does.
pub(super) fn pause() {
    std::thread::sleep(Duration::from_millis(10));
}

impl Client {
    /// Starts a server on one workspace folder.
    pub(super) fn start(command: &mut Command, folder: &Utf8Path, options: Value) -> Result<Self> {
        let mut server = Service::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let input = server.0.stdin.take().context("no stdin")?;
        let output =
            BufReader::with_capacity(1 << 16, server.0.stdout.take().context("no stdout")?);
        let (unsent, counter, reports, heard) = Default::default();
        let mut client = Self { server, input, output, unsent, counter, reports, heard };
        let params = json!({
            "processId": std::process::id(),
            "rootUri": uri(folder),
            "workspaceFolders": [{ "uri": uri(folder), "name": folder.file_name() }],
            "capabilities": { "textDocument": { "diagnostic": {} } },
            "initializationOptions": options,
        });
        client.request("initialize", params)?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    /// Queues a notification, which the next request's time includes.
    pub(super) fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.unsent)?)
    }

    /// Sends what is queued and reads one message. Gives it if it is a response, and when it came.
    pub(super) fn receive(&mut self) -> Result<Option<(Response, Instant)>> {
        self.input.write_all(&self.unsent).context("the server has ended")?;
        self.unsent.clear();
        let (mut header, mut length) = (String::new(), 0);
        while header != "\r\n" {
            header.clear();
            ensure!(self.output.read_line(&mut header)? > 0, "the server has ended");
            if let Some(number) = header.strip_prefix("Content-Length: ") {
                length = number.trim_end().parse()?;
            }
        }
        let mut body = vec![0; length];
        self.output.read_exact(&mut body)?;
        let arrival = Instant::now();
        match serde_json::from_slice(&body)? {
            Message::Response(response) => return Ok(Some((response, arrival))),
            Message::Notification(notification) => self.heard.push((arrival, notification)),
            Message::Request(request) => {
                Message::from(Response::new_ok(request.id, ())).write(&mut self.unsent)?;
            }
        }
        Ok(None)
    }

    fn exchange(&mut self, method: &str, params: Value) -> Result<(Response, Duration)> {
        self.counter += 1;
        let request = Request::new(self.counter.into(), method.to_owned(), params);
        Message::from(request).write(&mut self.unsent)?;
        let start = Instant::now();
        loop {
            if let Some((response, arrival)) = self.receive()? {
                return Ok((response, arrival - start));
            }
        }
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Result<(Value, Duration)> {
        let (response, time) = self.exchange(method, params)?;
        match response.response_result {
            Ok(result) => Ok((result, time)),
            Err(error) => bail!("{method} failed: {}", error.message),
        }
    }

    /// Times a request that the server reads, does not know, and says so.
    pub(super) fn ask_nothing(&mut self) -> Result<Duration> {
        Ok(self.exchange("$/nothing", json!({}))?.1)
    }

    /// Pulls the diagnostics of the whole workspace, and gives its errors.
    pub(super) fn errors(&mut self) -> Result<(Errors, Duration)> {
        let ids = self.reports.iter().filter(|(_, (id, _))| !id.is_null());
        let ids = ids.map(|(uri, (id, _))| json!({ "uri": uri, "value": id }));
        let params = json!({ "previousResultIds": Value::from_iter(ids) });
        let (mut result, time) = self.request("workspace/diagnostic", params)?;
        for report in result["items"].as_array_mut().context("a report has no items")? {
            let uri = report["uri"].as_str().context("a report has no URI")?.to_owned();
            let old = self.reports.remove(&uri).unwrap_or_default().1;
            let items = if report["kind"] == "full" { report["items"].take() } else { old };
            if items.as_array().is_some_and(|items| !items.is_empty()) {
                self.reports.insert(uri, (report["resultId"].take(), items));
            }
        }
        let mut errors = Errors::new();
        for (uri, (_, diagnostics)) in &self.reports {
            for line in error_lines(diagnostics) {
                errors.insert((path(&json!(uri))?, line));
            }
        }
        Ok((errors, time))
    }

    /// The same, where there must be no error.
    pub(super) fn no_errors(&mut self) -> Result<Duration> {
        let (errors, time) = self.errors()?;
        ensure!(errors.is_empty(), "{} stray errors, as at {:?}", errors.len(), errors.first());
        Ok(time)
    }

    /// How many files have a diagnostic of any severity. Each is named in every pull.
    pub(super) fn files_reported(&self) -> usize {
        self.reports.len()
    }

    pub(super) fn open(&mut self, source: &Source) -> Result<()> {
        let (uri, text) = (uri(source.path()), source.text());
        let document = json!({ "uri": uri, "languageId": "java", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }))
    }

    /// Replaces a range of an open file, whose text is `source`.
    pub(super) fn replace(&mut self, source: &Source, range: TextRange, text: &str) -> Result<()> {
        self.counter += 1;
        let [start, end] = [range.start(), range.end()].map(|offset| position(source, offset));
        let params = json!({
            "textDocument": { "uri": uri(source.path()), "version": self.counter },
            "contentChanges": [{ "range": { "start": start, "end": end }, "text": text }],
        });
        self.notify("textDocument/didChange", params)
    }

    pub(super) fn close(&mut self, source: &Source) -> Result<()> {
        self.notify(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": uri(source.path()) } }),
        )
    }
}
