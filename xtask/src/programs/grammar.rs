//! Expands the templates of `grammar.txt`, whose first lines give the notation.

use std::collections::HashMap;

use fastrand::Rng;

/// The templates of each rule that a program may use.
pub(super) struct Grammar(HashMap<String, Vec<Template>>);

struct Template {
    text: String,
    /// What `@` may stand for.
    types: Vec<&'static str>,
}

/// How far a definition reaches. What hides one of these also hides those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    /// Not into a `switch` expression.
    Jump,
    /// Not into a lambda or a class.
    Frame,
    /// Not into static code.
    Instance,
    Static,
}

enum Entry {
    Definition { rule: String, reach: Reach, text: String },
    Barrier(Reach),
}

/// One program, as it grows.
struct Expansion<'a> {
    grammar: &'a Grammar,
    random: &'a mut Rng,
    scope: Vec<Entry>,
    names: usize,
}

impl Reach {
    fn named(name: &str) -> Self {
        match name {
            "jump" => Self::Jump,
            "frame" => Self::Frame,
            "instance" => Self::Instance,
            "static" => Self::Static,
            _ => panic!("`{name}` is no reach"),
        }
    }
}

impl Grammar {
    pub(super) fn new(release: u8, has_additions: bool) -> Self {
        let (mut rules, mut sets) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        let (mut rule, mut types) = ("", Vec::new());
        let mut lines = include_str!("grammar.txt").lines().peekable();
        while let Some(line) = lines.next() {
            if let Some(header) = line.strip_prefix('[') {
                let (name, words) = header.split_once(']').expect("a header has a `]`");
                let members = |word| sets.get(word).cloned().unwrap_or_else(|| vec![word]);
                (rule, types) = (name, words.split_whitespace().flat_map(members).collect());
                sets.insert(name, types.clone());
            } else if let Some((condition, first)) = line.split_at_checked(3)
                && !condition.starts_with("//")
            {
                let mut text = first.to_owned();
                while let Some(more) = lines.next_if(|it| it.starts_with("     ")) {
                    text.extend([" ", more.trim_start()]);
                }
                let is_usable = match condition.trim() {
                    "" => true,
                    "sl" => has_additions,
                    oldest => release >= oldest.parse().expect("a condition is a release"),
                };
                let mut add = |rule, types| {
                    rules.entry(rule).or_default().push(Template { text: text.clone(), types });
                };
                match (is_usable, rule.contains('@')) {
                    (false, _) => {}
                    (true, false) => add(rule.to_owned(), types.clone()),
                    (true, true) => {
                        types.iter().for_each(|&ty| add(rule.replace('@', ty), vec![ty]))
                    }
                }
            }
        }
        Self(rules)
    }

    /// A program of about `size` templates, in SL and in Java.
    pub(super) fn program(&self, size: usize, random: &mut Rng) -> [String; 2] {
        let mut expansion = Expansion { grammar: self, random, scope: Vec::new(), names: 0 };
        let text = expansion.rule("program", size).expect("a program needs nothing in scope");
        let text = text.replace("; ", ";\n").replace("{ ", "{\n");
        [0, 1].map(|side| {
            let parts = text.split(['«', '»']).enumerate().map(|(index, part)| match index % 2 {
                0 => part,
                _ => part.split('¦').nth(side).expect("a choice has two sides"),
            });
            parts.collect()
        })
    }
}

impl Expansion<'_> {
    /// Some text for a rule, unless each of its templates needs something that is not in scope.
    fn rule(&mut self, name: &str, size: usize) -> Option<String> {
        let mut defined = self.definitions(name);
        let templates = self.grammar.0.get(name).into_iter().flatten();
        let written = templates.map(|it| match self.random.choice(&it.types) {
            Some(ty) => it.text.replace('@', ty),
            None => it.text.clone(),
        });
        let mut written: Vec<_> = written.collect();
        self.random.shuffle(&mut defined);
        self.random.shuffle(&mut written);
        // What is in scope is far rarer than the templates, so it often goes first.
        let mut all = match self.random.usize(..if size == 0 { 3 } else { 10 }) {
            0 | 1 => [defined, written].concat(),
            _ => [written, defined].concat(),
        };
        let is_plain = |text: &str| text.matches('#').count() == text.matches("_literal").count();
        all.sort_by_key(|text| is_plain(text) != (size == 0));
        all.iter().find_map(|text| {
            let depth = self.scope.len();
            let expanded = self.template(text, size.saturating_sub(1));
            self.scope.truncate(depth);
            expanded
        })
    }

    fn definitions(&self, name: &str) -> Vec<String> {
        let mut hidden = None;
        let visible = self.scope.iter().rev().filter_map(|entry| match entry {
            &Entry::Barrier(reach) if Some(reach) > hidden => {
                hidden = Some(reach);
                None
            }
            Entry::Definition { rule, reach, text } if rule == name && Some(*reach) > hidden => {
                Some(text.clone())
            }
            _ => None,
        });
        visible.collect()
    }

    fn template(&mut self, text: &str, size: usize) -> Option<String> {
        self.names += 1;
        let mut pieces = text.split('$');
        let mut named = pieces.next().unwrap_or_default().to_owned();
        pieces.for_each(|it| named.extend([&it[..1], &self.names.to_string(), &it[1..]]));

        // Uneven shares give deep nests.
        let holes = named.split('`').step_by(2).flat_map(|code| code.matches('#'));
        let shares: Vec<_> = holes.map(|_| self.random.f32().powi(2) + 0.001).collect();
        let total: f32 = shares.iter().sum();
        let mut sizes = shares.iter().map(|share| (size as f32 * share / total).round() as usize);

        let mut out = String::new();
        for (index, part) in named.split('`').enumerate() {
            if index % 2 == 1 {
                self.scope.push(entry(part));
                continue;
            }
            let mut pieces = part.split('#');
            out.extend(pieces.next());
            for (piece, size) in pieces.zip(&mut sizes) {
                let rest = piece.trim_start_matches(|it: char| it.is_alphabetic() || it == '_');
                out += &self.rule(&piece[..piece.len() - rest.len()], size)?;
                out += rest;
            }
        }
        Some(out)
    }
}

fn entry(directive: &str) -> Entry {
    if let Some(reach) = directive.strip_prefix("hide ") {
        return Entry::Barrier(Reach::named(reach));
    }
    let (head, text) = directive.split_once(": ").expect("a definition has a `:`");
    let (reach, rule) = head.split_once(' ').expect("a definition has a reach and a rule");
    Entry::Definition { rule: rule.to_owned(), reach: Reach::named(reach), text: text.to_owned() }
}
