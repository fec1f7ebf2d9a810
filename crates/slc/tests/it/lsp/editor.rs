//! A client that runs the real server on a temporary project.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) const USER: &str = "class A { int f(B b) { return b.size; } }";
pub(super) const USED: &str = "class B { int size; }";
pub(super) const PAIR: &[(&str, &str)] = &[("A.sl", USER), ("B.sl", USED)];

pub(super) struct Editor {
    pub(super) server: Child,
    /// The folder that names are relative to.
    pub(super) root: PathBuf,
    /// The result of `initialize`.
    pub(super) offer: Value,
    /// The diagnostics last pushed for each URI.
    pub(super) pushed: BTreeMap<String, Value>,
    /// The method and parameters of each request and notification from the server.
    pub(super) log: Vec<(String, Value)>,
    /// What it answers to each request of the server.
    pub(super) reply: Value,
    responses: Vec<Response>,
    incoming: Receiver<Message>,
    unsent: Vec<u8>,
    last_number: i32,
    texts: BTreeMap<String, String>,
    _folder: TempDir,
}

pub(super) fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

/// The value at `pointer` in each item of a list.
pub(super) fn each(list: &Value, pointer: &str) -> Value {
    let items = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    items.iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

impl Editor {
    /// Writes the files and starts the server, but sends it nothing.
    pub(super) fn launch(files: &[(&str, &str)]) -> Self {
        Self::launch_with(&[], files)
    }

    pub(super) fn launch_with(arguments: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().canonicalize().unwrap();
        let mut server = Command::new(env!("CARGO_BIN_EXE_slc"))
            .arg("lsp")
            .args(arguments)
            .env("HOME", home.join("home"))
            .env("JAVA_HOME", home.join("jdk"))
            .env_remove("XDG_CACHE_HOME")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                _ = sender.send(message);
            }
        });
        let editor = Self {
            server,
            root: home.join("project"),
            offer: Value::Null,
            pushed: BTreeMap::new(),
            log: Vec::new(),
            reply: Value::Null,
            responses: Vec::new(),
            incoming,
            unsent: Vec::new(),
            last_number: 0,
            texts: BTreeMap::new(),
            _folder: folder,
        };
        fs::create_dir(&editor.root).unwrap();
        files.iter().for_each(|(name, text)| editor.write(name, text));
        editor
    }

    pub(super) fn initialize(&mut self, folders: &[&str], capabilities: Value) {
        let folders: Value = folders.iter().map(|name| self.folder(name)).collect();
        let params = json!({ "workspaceFolders": folders, "capabilities": capabilities });
        self.offer = self.ask("initialize", params);
        self.notify("initialized", json!({}));
    }

    /// A server that has scanned the files as its one folder.
    pub(super) fn with(files: &[(&str, &str)], capabilities: Value) -> Self {
        let mut editor = Self::launch(files);
        editor.initialize(&[""], capabilities);
        editor.await_scan();
        editor
    }

    pub(super) fn start(files: &[(&str, &str)]) -> Self {
        Self::with(files, json!({}))
    }

    pub(super) fn await_scan(&mut self) {
        self.ask("workspace/symbol", json!({ "query": "?" }));
    }

    pub(super) fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The URI of a file. A name with a colon is one already.
    pub(super) fn uri(&self, name: &str) -> String {
        let of = |path: &Path| Url::from_file_path(path).unwrap().into();
        if name.contains(':') { name.to_owned() } else { of(&self.root.join(name)) }
    }

    pub(super) fn folder(&self, name: &str) -> Value {
        json!({ "uri": self.uri(name), "name": name })
    }

    pub(super) fn document(&self, name: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) } })
    }

    /// The place where `text` first starts in an open document.
    pub(super) fn at(&self, name: &str, text: &str) -> Value {
        let (before, _) = self.texts[name].split_once(text).unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let mut params = self.document(name);
        params["position"] =
            json!({ "line": before.matches('\n').count(), "character": character });
        params
    }

    pub(super) fn open(&mut self, name: &str) {
        self.open_with(name, &fs::read_to_string(self.root.join(name)).unwrap());
    }

    pub(super) fn open_with(&mut self, name: &str, text: &str) {
        self.texts.insert(name.to_owned(), text.to_owned());
        let item = json!({ "uri": self.uri(name), "languageId": "sl", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub(super) fn change(&mut self, name: &str, changes: Value) {
        self.last_number += 1;
        let document = json!({ "uri": self.uri(name), "version": self.last_number });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    pub(super) fn replace(&mut self, name: &str, text: &str) {
        self.change(name, json!([{ "text": text }]));
    }

    pub(super) fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", self.document(name));
    }

    /// Queues a notification. What is queued is written at once, before the next wait.
    pub(super) fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params))
            .write(&mut self.unsent)
            .unwrap();
    }

    pub(super) fn send_bytes(&mut self, bytes: &str) {
        self.unsent.extend(bytes.as_bytes());
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> i32 {
        self.last_number += 1;
        let request = Request::new(self.last_number.into(), method.to_owned(), params);
        Message::from(request).write(&mut self.unsent).unwrap();
        self.last_number
    }

    pub(super) fn flush(&mut self) {
        self.server.stdin.as_mut().unwrap().write_all(&std::mem::take(&mut self.unsent)).unwrap();
    }

    /// Takes the server's messages until `is_done`.
    #[track_caller]
    pub(super) fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.flush();
        while !is_done(self) {
            match self.incoming.recv_timeout(PATIENCE) {
                Ok(Message::Response(response)) => self.responses.push(response),
                Ok(Message::Request(Request { id, method, params })) => {
                    Message::from(Response::new_ok(id, &self.reply))
                        .write(&mut self.unsent)
                        .unwrap();
                    self.flush();
                    self.log.push((method, params));
                }
                Ok(Message::Notification(Notification { method, params })) => {
                    if let Some(uri) = params["uri"].as_str() {
                        self.pushed.insert(uri.to_owned(), params["diagnostics"].clone());
                    }
                    self.log.push((method, params));
                }
                Err(error) => panic!("{error}, after {:#?}", self.log),
            }
        }
    }

    #[track_caller]
    pub(super) fn answer(&mut self, id: i32) -> Result<Value, ResponseError> {
        let find = |editor: &Self| editor.responses.iter().position(|it| it.id == id.into());
        self.wait(|editor| find(editor).is_some());
        self.responses.remove(find(self).unwrap()).response_result
    }

    #[track_caller]
    pub(super) fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        self.answer(id).unwrap()
    }

    #[track_caller]
    pub(super) fn ask_at(&mut self, feature: &str, name: &str, text: &str) -> Value {
        self.ask(&format!("textDocument/{feature}"), self.at(name, text))
    }

    #[track_caller]
    pub(super) fn refusal(&mut self, method: &str, params: Value) -> ResponseError {
        let id = self.request(method, params);
        self.answer(id).unwrap_err()
    }

    /// Waits until the diagnostics pushed for a file have these codes, and gives them.
    #[track_caller]
    pub(super) fn await_codes(&mut self, name: &str, codes: &[&str]) -> Value {
        let uri = self.uri(name);
        self.wait(|it| it.pushed.get(&uri).is_some_and(|all| each(all, "/code") == json!(codes)));
        self.pushed[&uri].clone()
    }

    /// Waits for a message from the server, and takes it out of the log.
    #[track_caller]
    pub(super) fn await_message(&mut self, method: &str) -> Value {
        let find = |editor: &Self| editor.log.iter().position(|entry| entry.0 == method);
        self.wait(|editor| find(editor).is_some());
        self.log.remove(find(self).unwrap()).1
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
