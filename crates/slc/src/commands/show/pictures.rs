//! The `scopes` view as a Graphviz or Mermaid picture.

use std::collections::HashMap;
use std::io::{self, Write};

use slc_ide::views::{ScopeKind, Scopes};

use super::scopes::{declaration, title};
use crate::output::printable;

/// A node for each scope, then one for each supertype from another file.
struct Picture {
    nodes: Vec<Node>,
    /// From a scope to the one around it.
    enclosing: Vec<(usize, usize)>,
    /// From a class to a supertype, with the edge's label.
    inherited: Vec<(usize, usize, &'static str)>,
}

struct Node {
    title: String,
    symbols: Vec<String>,
    color: &'static str,
}

impl Picture {
    fn new(scopes: &Scopes) -> Self {
        let nodes = scopes.scopes.iter().map(|scope| Node {
            title: title(scope),
            symbols: scope.symbols.iter().map(declaration).collect(),
            color: match scope.kind {
                ScopeKind::Package | ScopeKind::Global => "#e5e7eb",
                ScopeKind::Class => "#bfdbfe",
                ScopeKind::Method | ScopeKind::Initializer => "#bbf7d0",
                _ => "#fef3c7",
            },
        });
        let mut nodes: Vec<_> = nodes.collect();
        let (mut enclosing, mut inherited, mut foreign_nodes) =
            (Vec::new(), Vec::new(), HashMap::new());
        for scope in &scopes.scopes {
            enclosing.extend(scope.parent.map(|parent| (scope.id.0, parent.0)));
            for supertype in &scope.supertypes {
                let target = supertype.scope.map(|id| id.0).unwrap_or_else(|| {
                    *foreign_nodes.entry(&supertype.name).or_insert_with(|| {
                        let title = supertype.name.clone();
                        nodes.push(Node { title, symbols: Vec::new(), color: "#ffffff" });
                        nodes.len() - 1
                    })
                });
                let label = if supertype.is_interface { "interface" } else { "superclass" };
                inherited.push((scope.id.0, target, label));
            }
        }
        Self { nodes, enclosing, inherited }
    }
}

/// Both formats take numeric character references in labels: `&#60;` in one, `#60;` in the other.
/// Only what is known to mean nothing to either is left as it is.
fn escape(text: &str, prefix: &str) -> String {
    let escape_one = |character: char| {
        if character.is_ascii_punctuation() && !"().,:[]_".contains(character) {
            format!("{prefix}{};", u32::from(character))
        } else {
            character.to_string()
        }
    };
    printable(text).chars().map(escape_one).collect()
}

pub(super) fn write_dot(out: &mut impl Write, scopes: &Scopes) -> io::Result<()> {
    let picture = Picture::new(scopes);
    writeln!(out, "digraph scopes {{")?;
    writeln!(out, "  rankdir=BT")?;
    writeln!(out, r#"  node [shape=plain fontname="Helvetica" fontsize=11]"#)?;
    writeln!(out, r#"  edge [fontname="Helvetica" fontsize=10]"#)?;
    for (id, Node { title, symbols, color }) in picture.nodes.iter().enumerate() {
        write!(out, r#"  s{id} [label=<<table cellborder="0" cellspacing="0" cellpadding="3">"#)?;
        write!(out, r#"<tr><td bgcolor="{color}"><b>{}</b></td></tr>"#, escape(title, "&#"))?;
        for symbol in symbols {
            write!(out, r#"<tr><td align="left">{}</td></tr>"#, escape(symbol, "&#"))?;
        }
        writeln!(out, "</table>>]")?;
    }
    for (inner, outer) in picture.enclosing {
        writeln!(out, "  s{inner} -> s{outer}")?;
    }
    for (class, supertype, label) in picture.inherited {
        writeln!(
            out,
            r#"  s{class} -> s{supertype} [style=dashed arrowhead=empty label=" {label}"]"#
        )?;
    }
    writeln!(out, "}}")
}

pub(super) fn write_mermaid(out: &mut impl Write, scopes: &Scopes) -> io::Result<()> {
    let picture = Picture::new(scopes);
    writeln!(out, "flowchart BT")?;
    for (id, Node { title, symbols, .. }) in picture.nodes.iter().enumerate() {
        write!(out, r#"  s{id}["<b>{}</b>"#, escape(title, "#"))?;
        symbols.iter().try_for_each(|symbol| write!(out, "<br>{}", escape(symbol, "#")))?;
        writeln!(out, r#""]"#)?;
    }
    for (inner, outer) in picture.enclosing {
        writeln!(out, "  s{inner} --> s{outer}")?;
    }
    for (class, supertype, label) in picture.inherited {
        writeln!(out, "  s{class} -. {label} .-> s{supertype}")?;
    }
    Ok(())
}
