//! How the server's work grows. It is counted in bytes allocated, as a time would vary.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use lsp_server::Notification;
use serde_json::json;

use super::*;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn notify(server: &mut Server, method: &str, document: Value) {
    let notification = Notification::new(method.to_owned(), json!({ "textDocument": document }));
    assert!(server.take(notification.into()).is_continue());
}

/// Does what the reader and the worker do after some messages.
fn finish_round(server: &mut Server) {
    server.publish_changes();
    while server.has_work() {
        if server.projects.take_places_to_watch().is_none() {
            server.check_for_a_while(&|| false);
        }
        server.publish_changes();
    }
}

/// The work for each of `count` open files, to close them all.
fn work_to_close(count: usize, has_folder: bool) -> usize {
    let folder = tempfile::Builder::new().prefix("slc").tempdir().unwrap();
    let write = |number| {
        let (path, text) =
            (folder.path().join(format!("C{number}.sl")), format!("class C{number} {{}}"));
        std::fs::write(&path, &text).unwrap();
        let uri = Url::from_file_path(path).unwrap();
        json!({ "uri": uri.as_str(), "languageId": "sl", "version": 0, "text": text })
    };
    let documents: Vec<_> = (0..count).map(write).collect();
    let params = json!({ "rootPath": has_folder.then(|| folder.path()) });
    let mut server =
        Server::new(Client::new(io::sink()), Abilities::new(&params), &params, Settings::default());
    documents.iter().for_each(|it| notify(&mut server, "textDocument/didOpen", it.clone()));
    finish_round(&mut server);
    let before = ALLOCATED.get();
    for document in documents {
        notify(&mut server, "textDocument/didClose", document);
        // With no folder its class leaves the program, after which a round asks every open file.
        if has_folder {
            finish_round(&mut server);
        }
    }
    finish_round(&mut server);
    assert_eq!(server.editor.documents().count(), 0);
    (ALLOCATED.get() - before) / count
}

#[test]
fn closing_a_file_costs_the_same_however_many_are_open() {
    for has_folder in [true, false] {
        let measure = |count| slc_ide::with_large_stack(|| work_to_close(count, has_folder));
        let (few, many) = (measure(100), measure(1_000));
        assert!(many < few + few / 10, "{few} bytes a file, then {many}; folder: {has_folder}");
    }
}
