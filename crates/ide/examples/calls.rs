//! Walks the typed trees of two files to list each call, and then lists the program's class files.
//!
//! Run it with `cargo run -p slc-ide --example calls`.

use std::collections::HashMap;

use slc_ide::views::{Construct, Tree};
use slc_ide::{BuildOptions, Cancelled, Change, MemoryLoader, Options, Workspace};

const SHELF: &str = "class Shelf<T> {
    java.util.List<T> items = new java.util.ArrayList<>();
    T top() { return items.getLast(); }
}";
const MAIN: &str = "class Main {
    Comparable<Shelf<String>> order = shelf -> shelf.top().length();
}";

fn main() -> Result<(), Cancelled> {
    let options = Options { build: Some(BuildOptions::default()), ..Options::default() };
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply([
        Change::set_text("/demo/Shelf.java", SHELF),
        Change::set_text("/demo/Main.java", MAIN),
    ]);
    workspace.check();
    let snapshot = workspace.snapshot();
    let mut trees = Vec::new();
    for path in snapshot.files()? {
        trees.push((snapshot.tree(&path)?, path));
    }

    // A symbol is the same in every file, so one table serves the whole program.
    let mut declarations = HashMap::new();
    for (tree, path) in &trees {
        for node in &tree.nodes {
            declarations
                .extend(node.symbol.map(|it| (it, format!("{path}:{}", node.position.line))));
        }
    }
    for (tree, path) in &trees {
        for node in &tree.nodes {
            let Construct::Call { method, .. } = &node.construct else { continue };
            let declared = method.symbol.and_then(|it| declarations.get(it));
            println!("{path}:{}: {}", node.position.line, method.name);
            println!("  declared in {}", declared.map_or("the library", String::as_str));
            node.type_id.into_iter().for_each(|id| print_type(tree, id, 1));
        }
    }

    for class in workspace.build().iter().flat_map(|build| build.classes()) {
        println!("{}.class has {} bytes", class.name, class.bytes.len());
    }
    Ok(())
}

/// Prints a type, and under it those that it is made of.
fn print_type(tree: &Tree, id: u32, depth: usize) {
    let ty = &tree.types[id as usize];
    println!("{}{:?} {}", "  ".repeat(depth), ty.kind, ty.name);
    ty.parts.iter().for_each(|&part| print_type(tree, part, depth + 1));
}
