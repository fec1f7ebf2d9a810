//! The edits to make, each with the errors that it must bring.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;
use slc_ide::views::{NodeKind, SyntaxNode};
use slc_ide::{Source, TextSize};

use crate::bench::client::{self, Client, Errors};
use crate::bench::sites::{self, Insertion, child, has_keyword, is};

/// The most files that use a method with few users.
const FEW: usize = 10;

pub(super) struct Edit {
    pub(super) insertion: Insertion,
    expected: Expected,
}

enum Expected {
    /// An error on the edited line, and no other.
    OwnLine,
    /// That, and any on a `switch`, which may no longer be exhaustive.
    OwnLineAndSwitches,
    /// Errors in exactly these files.
    Files(BTreeSet<Utf8PathBuf>),
}

impl Edit {
    pub(super) fn verify(&self, errors: &Errors) -> Result<()> {
        let own = (self.insertion.source.path().to_owned(), self.insertion.line());
        let is_right = match &self.expected {
            Expected::OwnLine => errors.iter().eq([&own]),
            Expected::OwnLineAndSwitches => {
                let mut others = errors.iter().filter(|it| **it != own);
                errors.contains(&own) && others.all(|(path, line)| self.is_switch(path, *line))
            }
            Expected::Files(files) => {
                BTreeSet::from_iter(errors.iter().map(|it| &it.0)).into_iter().eq(files)
            }
        };
        ensure!(is_right, "`{}` at {own:?} gave the wrong errors: {errors:?}", self.insertion.text);
        Ok(())
    }

    fn is_switch(&self, path: &Utf8Path, line: u32) -> bool {
        let text = match path == self.insertion.source.path() {
            true => self.insertion.edited().text().to_owned(),
            false => std::fs::read_to_string(path).unwrap_or_default(),
        };
        text.lines().nth(line as usize - 1).is_some_and(|text| text.contains("switch"))
    }
}

/// Picks edits in some files.
pub(super) struct Planner<'a> {
    pub(super) random: &'a mut fastrand::Rng,
    pub(super) files: &'a [Utf8PathBuf],
    pub(super) count: usize,
}

impl Planner<'_> {
    /// Edits that put `text(n)`, with a new `n` each time, where `select` says.
    fn own_line(
        &mut self,
        select: fn(&SyntaxNode) -> Option<TextSize>,
        text: fn(u32) -> String,
    ) -> Result<Vec<Edit>> {
        let mut names = self.random.fork();
        sites::pick(self.random, (self.files, "("), self.count, select, |source, offset| {
            let insertion = Insertion::new(source, offset, text(names.u32(..)));
            Ok(Some(Edit { insertion, expected: Expected::OwnLine }))
        })
    }

    pub(super) fn bodies(&mut self) -> Result<Vec<Edit>> {
        self.own_line(sites::body_start, |n| format!(" int fresh{n} = \"{n}\";"))
    }

    pub(super) fn new_methods(&mut self) -> Result<Vec<Edit>> {
        self.own_line(
            |node| {
                sites::body_start(node).and(sites::class_of(node)).map(|_| node.text_range().end())
            },
            |n| format!(" public int fresh{n}() {{ return \"{n}\"; }}"),
        )
    }

    /// Copies of a constant under a new name. `@Override` is an error there, so a stale answer shows.
    pub(super) fn enum_constants(&mut self) -> Result<Vec<Edit>> {
        let select = |node: &SyntaxNode| {
            let is_plain =
                is(node, NodeKind::EnumConstant) && child(node, NodeKind::ClassBody).is_none();
            let arguments = child(node, NodeKind::ArgList).map(|it| it.to_string());
            is_plain.then(|| (node.text_range().start(), arguments.unwrap_or_default()))
        };
        let mut names = self.random.fork();
        sites::pick(
            self.random,
            (self.files, "enum "),
            self.count,
            select,
            |source, (at, arguments)| {
                let text = format!("@Override FRESH{}{arguments}, ", names.u32(..));
                let insertion = Insertion::new(source, at, text);
                Ok(Some(Edit { insertion, expected: Expected::OwnLineAndSwitches }))
            },
        )
    }

    /// A new parameter for a static method that is called in another file, and only in a few of the
    /// planner's files. `finder` has the whole workspace open, and says where the calls are.
    pub(super) fn signatures(&mut self, finder: &mut Client) -> Result<Vec<Edit>> {
        let files = self.files;
        sites::pick(
            self.random,
            (files, "static "),
            self.count,
            lone_static_method,
            |source, site| {
                let (name, offset, text) = site;
                let users = users(finder, source, name)?;
                let has_few = users.len() <= FEW && users.iter().all(|path| files.contains(path));
                let is_wanted = has_few && users.iter().any(|path| path != source.path());
                let insertion = Insertion::new(source, offset, text);
                Ok(is_wanted.then_some(Edit { insertion, expected: Expected::Files(users) }))
            },
        )
    }
}

/// A static method with no overload to take its calls: its name, and a parameter with its place.
fn lone_static_method(node: &SyntaxNode) -> Option<(TextSize, TextSize, &'static str)> {
    let modifiers = child(node, NodeKind::Modifiers).filter(|_| is(node, NodeKind::MethodDecl))?;
    if !has_keyword(&modifiers, "static") || has_keyword(&modifiers, "private") {
        return None;
    }
    let (name, parameters) = (sites::name(node)?, child(node, NodeKind::ParamList)?);
    let names = node.parent()?.children().filter_map(|it| sites::name(&it));
    let is_lone = names.filter(|it| it.text() == name.text()).count() == 1;
    let text =
        if parameters.first_child().is_some() { "short[][] fresh, " } else { "short[][] fresh" };
    is_lone.then_some((name.text_range().start(), sites::inside(&parameters)?, text))
}

fn users(finder: &mut Client, source: &Source, name: TextSize) -> Result<BTreeSet<Utf8PathBuf>> {
    let mut params = client::place(source, name);
    params["context"] = json!({ "includeDeclaration": false });
    let (found, _) = finder.request("textDocument/references", params)?;
    let found = found.as_array().context("the server found no list of references")?;
    let mut users = BTreeSet::new();
    for location in found {
        let path = client::path(&location["uri"])?;
        let line =
            location["range"]["start"]["line"].as_u64().context("a reference has no line")?;
        let text = std::fs::read_to_string(&path)?;
        // A reference in documentation gets no error.
        let start = text.lines().nth(line as usize).unwrap_or_default().trim_start();
        users.extend((!start.starts_with(['*', '/'])).then_some(path));
    }
    Ok(users)
}
