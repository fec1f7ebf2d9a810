//! Writes and edits small random programs, one declaration to a line.
//!
//! Each file draws on a few names and prefers its neighbour's, so that dependencies form chains
//! and most files mention neither a changed name nor an undefined one.

use fastrand::Rng;
use slc_ide::Utf8Path;

pub(super) const CLASSES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

/// In templates, `$` and a letter stand for: `C` a class, `N` the neighbouring class, `T` a
/// type, `M` modifiers, `I` a small number, `s` this class's name in lower case, `n` the
/// neighbour's and `o` the one after that.
const STARTING_MEMBERS: [&str; 6] = [
    "static final int K$s = $N.K$n + 1;",
    "public $N next$s() { return null; }",
    "int value$s = 1;",
    "int far$s() { return next$s().next$n().value$o; }",
    "void pick$s(int x) { switch (x) { case K$s: case 3: } byte b = K$s * 40; }",
    "static class Inner$s { int inside; }",
];
const MEMBERS: [&str; 28] = [
    "static final int K$s = $I;",
    "$M int K$n = $I;",
    "static int row$s[K$s + $I];",
    "int cell$s() { return $N.row$n[$I]; }",
    "$M $T value$s;",
    "$M $T value$n;",
    "$M $T next$s() { return null; }",
    "$M $T next$n() { return null; }",
    "$M $T next$o($T x) { return x; }",
    "abstract void task$s();",
    "public void task$n() {}",
    "void risky$s() throws $C {}",
    "void call$s() { next$s().risky$n(); }",
    "$M $S($T x) {}",
    "$M $S() throws Exception {}",
    "Object make$s() { return new $N(); }",
    "Object anonymous$s() { return new $N() { int f() { return K$n; } }; }",
    "void local$s() { class Local extends $N {} }",
    "$M class $C {}",
    "static class Inner$n extends $C {}",
    "static class Nested$s extends $N.Inner$n {}",
    "Inner$n inherited$s;",
    "int deep$s() { return next$s().inherited$n.inside; }",
    "Runnable cast$s() { return next$s().next$n(); }",
    "void take$s($T x) { take$s(next$s().next$n()); }",
    "q.$C qualified$s;",
    "int slip$s() { return next$s().valeu$n; }",
    "// a comment",
];
/// Files that are never edited. Each writes so few names that only one rule can make it due.
const OBSERVERS: [(&str, &str); 7] = [
    ("Sub$S", "class Sub$S extends $S {}"),
    ("Leaf$S", "class Leaf$S extends Sub$S {}"),
    ("Make$S", "class Make$S { Object made = new $S(); }"),
    ("Throw$S", "class Throw$S { void f(Leaf$S leaf) throws Exception { throw leaf; } }"),
    ("Hold$S", "import static p.$S.*; class Hold$S { static final int L = K$s; static $S held; }"),
    ("Narrow$S", "class Narrow$S { byte b = Hold$S.L * 40; }"),
    ("Widen$S", "class Widen$S { Runnable task = Hold$S.held; }"),
];
const IMPORTS: [&str; 8] = [
    "",
    "",
    "import q.*;",
    "import p.*;",
    "import q.$C;",
    "import static p.$N.*;",
    "import p.$N.Inner$n;",
    "final int K$n = $I;",
];
const HEADERS: [&str; 10] = [
    "public class $S {",
    "class $S {",
    "public final class $S {",
    "public abstract class $S extends $N {",
    "public class $S extends $N {",
    "public class $S extends $N {",
    "public class $S extends $C implements Runnable { public void run() {}",
    "public class $S extends Exception {",
    "public interface $S {",
    "class $C {",
];

pub(super) struct Writer<'a> {
    random: &'a mut Rng,
    position: usize,
    package: &'a str,
}

impl<'a> Writer<'a> {
    pub(super) fn new(random: &'a mut Rng, file: &'a Utf8Path) -> Self {
        let position = CLASSES.iter().position(|class| Some(*class) == file.file_stem()).unwrap();
        Self { random, position, package: file.parent().unwrap().file_name().unwrap() }
    }

    pub(super) fn file(&mut self) -> String {
        let package = if self.package == "src" {
            String::new()
        } else {
            format!("package {};", self.package)
        };
        let mut lines = vec![package, String::new(), self.fill(HEADERS[0])];
        lines.extend(STARTING_MEMBERS.map(|member| self.fill(member)));
        if self.position == CLASSES.len() - 1 {
            lines[3] = self.fill(MEMBERS[0]);
        }
        lines.push("}".to_owned());
        lines.join("\n")
    }

    /// The name and text of each class that observes this one.
    pub(super) fn observers(&mut self) -> [(String, String); OBSERVERS.len()] {
        OBSERVERS.map(|(name, text)| (self.fill(name), self.fill(&format!("package p; {text}"))))
    }

    pub(super) fn edited(&mut self, text: &str) -> String {
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        if lines.len() < 5 {
            return self.file();
        }
        let (member, other) =
            (self.random.usize(3..lines.len() - 1), self.random.usize(3..lines.len() - 1));
        match self.random.usize(..32) {
            0 => lines[0] = self.any(&["package p;", "package p;", "package q;", ""]),
            1 | 2 => lines[1] = self.any(&IMPORTS),
            3..=7 => lines[2] = self.any(&HEADERS),
            8..=13 => lines.insert(member, self.any(&MEMBERS)),
            14 | 15 => lines[member] = self.any(&MEMBERS),
            16 => _ = lines.remove(member),
            17 => lines.swap(member, other),
            18..=20 => {
                lines[member] = lines[member].replacen(char::is_numeric, &self.fill("$I"), 1)
            }
            21 => lines[member] = lines[member].replacen("int", &self.fill("$T"), 1),
            22 => lines[member] = self.fill("$M ") + &lines[member],
            23..=25 => {
                let line = self.random.usize(..lines.len());
                let start = self.random.usize(..=lines[line].len());
                let end = (start + self.random.usize(..2)).min(lines[line].len());
                let typed = self.any(&["", "x", "{", "}", "(", ";", ".", "\"", "/*", " "]);
                lines[line].replace_range(start..end, &typed);
            }
            _ => return self.file(),
        }
        lines.join("\n")
    }

    fn any(&mut self, templates: &[&str]) -> String {
        let template = templates[self.random.usize(..templates.len())];
        self.fill(template)
    }

    fn fill(&mut self, template: &str) -> String {
        let mut parts = template.split('$');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let ahead = |steps| CLASSES[(self.position + steps) % CLASSES.len()];
            text += &match &part[..1] {
                "S" => ahead(0).to_owned(),
                "N" => ahead(1).to_owned(),
                "s" => ahead(0).to_lowercase(),
                "n" => ahead(1).to_lowercase(),
                "o" => ahead(2).to_lowercase(),
                "C" => self.any(&CLASSES),
                "T" => self.any(&["int", "long", "String", "$N", "$C"]),
                "M" => self.any(&["", "public", "private", "protected", "static", "static final"]),
                _ => self.random.usize(..5).to_string(),
            };
            text += &part[1..];
        }
        text
    }
}
