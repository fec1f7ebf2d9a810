//! Keeps the client's diagnostics current, by pushing them and by answering its pulls.
//!
//! A file is reported one way at a time. A client that pulls does so for its open files, and its
//! closed ones are pushed until it first pulls the workspace. Nothing here visits a clean file.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use gen_lsp_types as lsp;
use lsp_server::Request;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Server;
use crate::client::Answer;
use crate::editor::Editor;

/// A pull checks closed files for this long before it leaves the rest to the worker.
const PULL_TIME: Duration = Duration::from_millis(2);

/// Starts the result ids of workspace reports. The rest is the last stamp at that time.
const WORKSPACE_ID: &str = "w";

/// What the client has been told.
#[derive(Default)]
pub(super) struct Reports {
    /// The files that were opened or edited since the last round.
    pub(super) touched: BTreeSet<Utf8PathBuf>,
    /// The pulls that wait for a check.
    pub(super) pulls: Vec<Request>,
    /// The files whose diagnostics changed since they were last pushed or pulled by document.
    untold: BTreeSet<Utf8PathBuf>,
    /// The files that have pushed diagnostics, and the URIs that those went to.
    pushed: BTreeMap<Utf8PathBuf, lsp::Uri>,
    /// The same for the last workspace report, once there has been one.
    listed: Option<BTreeMap<Utf8PathBuf, lsp::Uri>>,
    /// The files that a document pull may have left diagnostics in. VS Code drops the answers for a
    /// closed tab, so workspace reports list each of these until one has done so after it closed.
    pulled: BTreeMap<Utf8PathBuf, lsp::Uri>,
    /// Whether a closed file has changed since the last workspace report or refresh.
    is_list_outdated: bool,
    /// The result id of each file that has diagnostics.
    stamps: FxHashMap<Utf8PathBuf, u64>,
    last_stamp: u64,
    /// Each file that has had diagnostics, by the stamp of its last change, and the reverse.
    history: BTreeMap<u64, Utf8PathBuf>,
    last_changes: FxHashMap<Utf8PathBuf, u64>,
}

impl Reports {
    /// Whether the client may show diagnostics for a file that it pulled, either way.
    fn was_pulled(&self, path: &Utf8Path) -> bool {
        self.pulled.contains_key(path)
            || self.listed.as_ref().is_some_and(|all| all.contains_key(path))
    }
}

impl Server {
    /// Takes note of every file whose diagnostics changed.
    fn collect_changes(&mut self) {
        for path in std::mem::take(&mut self.projects.changed) {
            self.reports.last_stamp += 1;
            let has_some = !self.projects.diagnostics(&path).is_empty();
            let old_stamp = match has_some {
                true => self.reports.stamps.insert(path.clone(), self.reports.last_stamp),
                false => self.reports.stamps.remove(&path),
            };
            if has_some || old_stamp.is_some() {
                let Reports { history, last_changes, last_stamp, .. } = &mut self.reports;
                last_changes.insert(path.clone(), *last_stamp).map(|old| history.remove(&old));
                history.insert(*last_stamp, path.clone());
            }
            let is_news = has_some || old_stamp.is_some() || self.reports.was_pulled(&path);
            self.reports.is_list_outdated |= is_news && self.editor.document(&path).is_none();
            self.reports.untold.insert(path);
        }
    }

    fn items(&self, path: &Utf8Path) -> Vec<lsp::Diagnostic> {
        let converter = self.editor.converter();
        self.projects.diagnostics(path).iter().map(|it| converter.diagnostic(it)).collect()
    }

    pub(super) fn report_diagnostics(&mut self) {
        self.projects.check_open();
        self.collect_changes();
        for request in std::mem::take(&mut self.reports.pulls) {
            self.answer_or_keep(request);
        }
        let touched = std::mem::take(&mut self.reports.touched);
        let mut paths = std::mem::take(&mut self.reports.untold);
        paths.extend(touched.iter().cloned());
        let (open, closed): (Vec<_>, _) =
            paths.into_iter().partition(|path| self.editor.document(path).is_some());
        let abilities = self.editor.abilities;
        let mut needs_refresh = false;
        for path in open {
            if abilities.pulls_diagnostics && touched.contains(&path) {
                self.withdraw(&path);
            } else if abilities.pulls_diagnostics && abilities.refreshes_diagnostics {
                needs_refresh = true;
            } else if self.projects.is_starting() && self.is_provisional(&path) {
                self.reports.touched.insert(path);
            } else {
                // A client that pulls but cannot be asked to has no other way to hear of this.
                self.push(path);
            }
        }
        for path in closed {
            if self.reports.listed.is_some() || !self.reports.stamps.contains_key(&path) {
                self.withdraw(&path);
            } else {
                self.push(path);
            }
        }
        // A client need not poll the workspace. One refresh is enough, as a pull waits for the check.
        if self.reports.is_list_outdated && self.projects.is_current() {
            self.reports.is_list_outdated = false;
            needs_refresh |= abilities.refreshes_diagnostics && self.reports.listed.is_some();
        }
        if needs_refresh {
            self.client.request::<lsp::DiagnosticRefreshRequest>(());
        }
    }

    fn is_provisional(&self, path: &Utf8Path) -> bool {
        self.projects.workspace(path).is_provisional(path)
    }

    fn push(&mut self, path: Utf8PathBuf) {
        let (uri, version) = (self.editor.uri(&path), self.editor.version(&path));
        if self.reports.pushed.get(&path).is_some_and(|old| *old != uri) {
            self.withdraw(&path);
        }
        let diagnostics = self.items(&path);
        match diagnostics.is_empty() {
            true => self.reports.pushed.remove(&path),
            false => self.reports.pushed.insert(path, uri.clone()),
        };
        let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
        self.client.notify::<lsp::PublishDiagnosticsNotification>(params);
    }

    /// Takes back what was pushed for a file.
    fn withdraw(&mut self, path: &Utf8Path) {
        if let Some(uri) = self.reports.pushed.remove(path) {
            let params =
                lsp::PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
            self.client.notify::<lsp::PublishDiagnosticsNotification>(params);
        }
    }

    pub(super) fn take_pull(&mut self, request: Request) {
        if let Some(uri) = request.params["textDocument"]["uri"].as_str() {
            self.projects.check_open_file(&self.editor.path(&uri.into()));
        } else if !self.projects.is_scanning() {
            let deadline = Instant::now() + PULL_TIME;
            self.projects.check_until(&|_, _| Instant::now() > deadline);
        }
        self.collect_changes();
        self.answer_or_keep(request);
    }

    fn answer_or_keep(&mut self, request: Request) {
        let answer = match request.method.as_str() {
            "workspace/diagnostic" => self.pull_workspace(&request.params),
            _ => self.pull_document(&request.params),
        };
        match answer.transpose() {
            Some(answer) => self.client.respond(request.id, answer),
            None => self.reports.pulls.push(request),
        }
    }

    /// A file's report. A clean file gets no result id, so that the client forgets it.
    fn report(&self, path: &Utf8Path, previous_id: Option<&str>, id: Option<String>) -> Value {
        let previous = previous_id.and_then(|it| it.trim_start_matches(WORKSPACE_ID).parse().ok());
        let is_known =
            |stamp| previous.is_some_and(|it| (stamp..=self.reports.last_stamp).contains(&it));
        match (self.reports.stamps.get(path), id) {
            (None, _) | (_, None) => json!({ "kind": "full", "items": self.items(path) }),
            (Some(&stamp), Some(id)) if is_known(stamp) => {
                json!({ "kind": "unchanged", "resultId": id })
            }
            (_, Some(id)) => json!({ "kind": "full", "resultId": id, "items": self.items(path) }),
        }
    }

    /// The files that may differ from what the client has, given the last stamp that it has seen.
    fn files_to_list(&self, seen: Option<u64>) -> BTreeMap<Utf8PathBuf, lsp::Uri> {
        let Reports { listed, stamps, history, .. } = &self.reports;
        let with_uri = |path: &Utf8PathBuf| {
            let old =
                listed.as_ref().and_then(|it| it.get(path)).filter(|_| !stamps.contains_key(path));
            (path.clone(), old.cloned().unwrap_or_else(|| self.editor.uri(path)))
        };
        match seen.filter(|&seen| listed.is_some() && seen <= self.reports.last_stamp) {
            Some(seen) => history.range(seen + 1..).map(|it| with_uri(it.1)).collect(),
            None => {
                listed.iter().flat_map(BTreeMap::keys).chain(stamps.keys()).map(with_uri).collect()
            }
        }
    }

    fn pull_document(&mut self, params: &Value) -> Answer<Option<Value>> {
        let params = lsp::DocumentDiagnosticParams::deserialize(params)?;
        let path = self.editor.path(&params.text_document.uri);
        let can_correct =
            self.editor.abilities.refreshes_diagnostics && !self.projects.is_starting();
        let is_open = self.editor.document(&path).is_some();
        let is_ready = match is_open {
            true => can_correct || !self.is_provisional(&path),
            false => Editor::is_library(&path) || self.projects.is_current(),
        };
        if is_ready && is_open && self.editor.abilities.pulls_diagnostics {
            self.reports.untold.remove(&path);
            self.withdraw(&path);
        }
        // While VS Code pulls a closed file, it passes over that file in a workspace report.
        if is_ready
            && (!is_open || self.reports.stamps.contains_key(&path))
            && !Editor::is_library(&path)
        {
            self.reports.pulled.insert(path.clone(), params.text_document.uri);
        }
        let id = self.reports.stamps.get(&path).map(u64::to_string);
        Ok(is_ready.then(|| self.report(&path, params.previous_result_id.as_deref(), id)))
    }

    fn pull_workspace(&mut self, params: &Value) -> Answer<Option<Value>> {
        if !self.projects.is_current() {
            return Ok(None);
        }
        let previous = lsp::WorkspaceDiagnosticParams::deserialize(params)?.previous_result_ids;
        let seen =
            previous.iter().filter_map(|it| it.value.strip_prefix(WORKSPACE_ID)?.parse().ok());
        let mut files = self.files_to_list(seen.max());
        let mut previous_ids = FxHashMap::default();
        for lsp::PreviousResultId { uri, value } in previous {
            let path = self.editor.path(&uri);
            files.insert(path.clone(), uri);
            previous_ids.insert(path, value);
        }
        files.extend(self.reports.pulled.clone());
        let listed = self.reports.listed.get_or_insert_default();
        for (path, uri) in &mut files {
            if self.reports.stamps.contains_key(path) {
                *uri = self.editor.uri(path);
                listed.insert(path.clone(), uri.clone());
            } else {
                listed.remove(path);
            }
        }
        let is_closed = |path: &Utf8PathBuf, _: &mut _| self.editor.document(path).is_none();
        for (path, _) in self.reports.pulled.extract_if(.., is_closed) {
            // The id may be that of a report which the client passed over while the file was open.
            previous_ids.remove(&path);
        }
        self.reports.is_list_outdated = false;
        // The client sends back every id at each pull, and one is enough to say which report it has.
        // For a file that it has open, it may send the id of a document report instead.
        let with_diagnostics = files.keys().filter(|it| self.reports.stamps.contains_key(*it));
        let keeper = with_diagnostics.min_by_key(|path| self.editor.document(path).is_some());
        let items = files.iter().map(|(path, uri)| {
            let id = (keeper == Some(path))
                .then(|| format!("{WORKSPACE_ID}{}", self.reports.last_stamp));
            let mut report = self.report(path, previous_ids.get(path).map(String::as_str), id);
            report["uri"] = uri.0.as_str().into();
            report["version"] = self.editor.version(path).into();
            report
        });
        let report = Value::from_iter([("items", Value::from_iter(items))]);
        if self.editor.abilities.pulls_diagnostics {
            self.reports.untold.retain(|_| self.editor.abilities.refreshes_diagnostics);
            for path in self.reports.pushed.keys().cloned().collect::<Vec<_>>() {
                self.withdraw(&path);
            }
        } else {
            self.reports.listed = None;
        }
        Ok(Some(report))
    }
}
