//! The server's three threads, which take turns at one [`Server`].
//!
//! - The reader handles each message itself, so an edit and its diagnostics cross no thread.
//! - The worker scans folders, checks closed files and runs searches. It gives the server up
//!   between two files as soon as another thread wants it, and does not hold it during a search.
//! - The watcher passes on changes from the disk.
//!
//! A fourth only waits for the editor's process to end, and one more for each build tool that runs.

use std::io::{self, BufReader};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
use parking_lot::{Condvar, Mutex, MutexGuard};
use slc_ide::{SyncError, Watcher, large_stack_thread, with_large_stack};
use waitpid_any::WaitHandle;

use crate::client::Client;
use crate::input::read_message;
use crate::server::{Lifecycle, Server};

/// Enough to take a burst of messages in one read.
const INPUT_BYTES: usize = 256 << 10;

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The client asked for a shutdown first.
    Orderly,
    /// It sent `exit`, or closed the input, without asking.
    WithoutShutdown,
}

struct Shared {
    server: Mutex<Server>,
    /// How many threads want the server more than the worker does.
    interruptions: AtomicUsize,
    has_work: Condvar,
}

impl Shared {
    /// Takes the server from the worker for `action`, then reports what has changed.
    fn interrupt<T>(&self, action: impl FnOnce(&mut Server) -> T) -> T {
        self.interruptions.fetch_add(1, Ordering::Relaxed);
        let mut server = self.server.lock();
        self.interruptions.fetch_sub(1, Ordering::Relaxed);
        let outcome = action(&mut server);
        server.publish_changes();
        let has_work = server.has_work();
        drop(server);
        if has_work {
            self.has_work.notify_one();
        }
        outcome
    }

    fn is_interrupted(&self) -> bool {
        self.interruptions.load(Ordering::Relaxed) > 0
    }
}

/// Runs a language server on standard input and output, until the client ends it. `settings` go
/// over those of each `slc.toml`.
///
/// Its threads are left running, so the process should exit when this returns. It exits the process
/// itself if the editor's process ends first.
pub fn serve(settings: slc_ide::Settings) -> anyhow::Result<Ending> {
    // Standard output itself is line-buffered, which would split each message in two.
    let client = Client::new(os_pipe::dup_stdout().context("cannot use standard output")?);
    let mut input = BufReader::with_capacity(INPUT_BYTES, io::stdin().lock());
    let Some(mut server) = Server::initialize(&mut input, client, settings)? else {
        return Ok(Ending::WithoutShutdown);
    };
    let editor_process = server.editor_process.take();
    let shared = Arc::new(Shared {
        server: Mutex::new(server),
        interruptions: AtomicUsize::new(0),
        has_work: Condvar::new(),
    });
    spawn("slc-worker", &shared, work).context("cannot start a thread")?;
    if let Some(process) = editor_process {
        exit_after(process, shared.clone()).context("cannot start a thread")?;
    }
    with_large_stack(|| read(&shared, &mut input))
}

/// Ends this process once the editor's has ended. The input stays open if another has inherited it.
fn exit_after(mut editor: WaitHandle, shared: Arc<Shared>) -> io::Result<()> {
    let wait = move || loop {
        match editor.wait() {
            Ok(()) => {
                let is_orderly = shared.server.lock().lifecycle == Lifecycle::ShutDown;
                std::process::exit(if is_orderly { 0 } else { 1 })
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return,
        }
    };
    std::thread::Builder::new().name("slc-editor".to_owned()).spawn(wait).map(drop)
}

fn spawn(
    name: &str,
    shared: &Arc<Shared>,
    run: impl FnOnce(&Arc<Shared>) + Send + 'static,
) -> io::Result<()> {
    let shared = shared.clone();
    let thread = large_stack_thread().name(name.to_owned()).spawn(move || {
        // Without this thread, answers would go stale unseen. A client restarts a server that exits.
        if panic::catch_unwind(AssertUnwindSafe(|| run(&shared))).is_err() {
            std::process::exit(2);
        }
    });
    thread.map(drop)
}

fn read(shared: &Shared, input: &mut BufReader<impl io::Read>) -> anyhow::Result<Ending> {
    loop {
        let mut next = read_message(input);
        // Messages that came together are handled together, and get one round of diagnostics.
        let ending = shared.interrupt(|server| {
            loop {
                let is_over = match std::mem::replace(&mut next, Ok(None)) {
                    Ok(Some(message)) => server.take(message).is_break(),
                    Ok(None) => true,
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                        server.report_malformed(&error);
                        false
                    }
                    Err(error) => return Err(error),
                };
                match server.lifecycle {
                    Lifecycle::ShutDown if is_over => return Ok(Some(Ending::Orderly)),
                    _ if is_over => return Ok(Some(Ending::WithoutShutdown)),
                    _ if input.buffer().is_empty() => return Ok(None),
                    _ => next = read_message(input),
                }
            }
        });
        if let Some(ending) = ending.context("cannot read a message")? {
            return Ok(ending);
        }
    }
}

fn work(shared: &Arc<Shared>) {
    let watcher = start_watcher(shared);
    let mut server = shared.server.lock();
    loop {
        if shared.is_interrupted() || !server.has_work() {
            shared.has_work.wait(&mut server);
            continue;
        }
        if let Some(build) = server.syncs.allowed.pop() {
            let started = spawn("slc-sync", shared, {
                let build = build.clone();
                move |shared| {
                    let mut log = |line: &str| shared.interrupt(|server| server.log_sync(line));
                    let outcome = build.sync(&Default::default(), &mut log);
                    shared.interrupt(|server| server.finish_sync(&build, outcome));
                }
            });
            if let Err(error) = started {
                let message = format!("cannot start a thread: {error}");
                server.finish_sync(&build, Err(SyncError { message, output: Vec::new() }));
            }
        } else if let Some(places) = server.projects.take_places_to_watch() {
            let outcome = MutexGuard::unlocked(&mut server, || match &watcher {
                Ok(watcher) => places.watch(watcher).map_err(|error| error.to_string()),
                Err(error) => Err(error.to_string()),
            });
            if let Err(cause) = outcome {
                server.ask_client_to_watch(&cause);
            }
        } else if let Some((job, context)) = server.start_job() {
            let answer = MutexGuard::unlocked(&mut server, || job.run(&context));
            server.finish_job(job, answer);
        } else {
            server.check_for_a_while(&|| shared.is_interrupted());
        }
        server.publish_changes();
    }
}

fn start_watcher(shared: &Arc<Shared>) -> io::Result<Arc<Watcher>> {
    let watcher = Arc::new(Watcher::new()?);
    let waiting = watcher.clone();
    spawn("slc-watcher", shared, move |shared| {
        while let Some(events) = waiting.wait() {
            shared.interrupt(|server| server.take_file_events(events));
        }
    })?;
    Ok(watcher)
}
