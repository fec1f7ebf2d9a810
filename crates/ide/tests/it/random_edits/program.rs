//! Writes and edits small random programs, one declaration to a line.
//!
//! Each file draws on a few names and prefers its neighbour's, so that dependencies form chains
//! and most files mention neither a changed name nor an undefined one.

use fastrand::Rng;
use slc_ide::Utf8Path;

use super::templates::{THEMES, Theme};

pub(super) const CLASSES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

pub(super) struct Writer<'a> {
    random: &'a mut Rng,
    theme: &'a Theme,
    position: usize,
    package: &'a str,
}

impl<'a> Writer<'a> {
    pub(super) fn new(random: &'a mut Rng, theme: &'a Theme, file: &'a Utf8Path) -> Self {
        let position = CLASSES.iter().position(|class| Some(*class) == file.file_stem()).unwrap();
        Self { random, theme, position, package: file.parent().unwrap().file_name().unwrap() }
    }

    pub(super) fn file(&mut self) -> String {
        let package = if self.package == "src" {
            String::new()
        } else {
            format!("package {};", self.package)
        };
        let mut lines = vec![package, String::new(), self.fill(self.theme.headers[0])];
        lines.extend(self.theme.starting_members.iter().map(|member| self.fill(member)));
        if self.position == CLASSES.len() - 1 {
            lines[3] = self.fill(self.theme.members[0]);
        }
        lines.push("}".to_owned());
        lines.join("\n")
    }

    /// The name and text of each class that observes this one.
    pub(super) fn observers(&mut self) -> Vec<(String, String)> {
        let each = self.theme.observers.iter();
        each.map(|(name, text)| (self.fill(name), self.fill(&format!("package p; {text}"))))
            .collect()
    }

    pub(super) fn edited(&mut self, text: &str) -> String {
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        if lines.len() < 5 {
            return self.file();
        }
        let (member, other) =
            (self.random.usize(3..lines.len() - 1), self.random.usize(3..lines.len() - 1));
        let any_theme = &THEMES[self.random.usize(..THEMES.len())];
        let theme = if self.random.usize(..8) == 0 { any_theme } else { self.theme };
        match self.random.usize(..32) {
            0 => lines[0] = self.any(&["package p;", "package p;", "package q;", ""]),
            1 | 2 => lines[1] = self.any(theme.imports),
            3..=7 => lines[2] = self.any(theme.headers),
            8..=13 => lines.insert(member, self.any(theme.members)),
            14 => lines[member] = self.any(theme.members),
            15 | 26..=30 => {
                // Another version of a declaration changes one facet, and leaves the rest.
                let new = self.any(theme.members);
                let shared = |at: &usize| {
                    lines[*at].bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count()
                };
                let nearest = (3..lines.len() - 1).max_by_key(shared).unwrap();
                lines[nearest] = new;
            }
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
