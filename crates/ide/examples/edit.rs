//! Edits a file three times, and prints what each edit recomputed and reported.
//!
//! Run it with `cargo run -p slc-ide --example edit`.

use slc_ide::{Change, MemoryLoader, Options, Workspace};

const COUNTER: &str = "class Counter {
    int count;
    int next() { return count++; }
    void reset() { count = 0; }
}";
const MAIN: &str = "class Main {
    int run(Counter counter) { return counter.next(); }
}";

fn main() {
    let options = Options { record_queries: true, ..Options::default() };
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply([
        Change::set_text("/demo/Counter.sl", COUNTER),
        Change::set_text("/demo/Main.sl", MAIN),
    ]);
    workspace.check();
    workspace.take_queries();

    let mut text = COUNTER.to_owned();
    for (old, new) in [("count;", "count; // so far"), ("= 0", "= 1"), ("int next", "long next")] {
        println!("`{old}` becomes `{new}`");
        text = text.replace(old, new);
        workspace.apply([Change::set_text("/demo/Counter.sl", text.as_str())]);
        let report = workspace.check();
        for query in workspace.take_queries() {
            if let Some(subject) = query.subject {
                println!("  ran {}({subject})", query.kind);
            }
        }
        for path in &report.changed {
            for diagnostic in workspace.diagnostics(path) {
                println!("  {path}:{}: {}", diagnostic.location.start().line, diagnostic.message);
            }
        }
    }
}
