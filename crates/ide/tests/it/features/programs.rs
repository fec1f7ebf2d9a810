//! Properties of every feature on the valid programs in `testdata/programs`, whole and damaged.
//!
//! `SLC_MUTATIONS` sets how many damaged files are tried, and `SLC_SEED` the first seed.
//! `SLC_PROGRAMS` names another folder of valid programs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use slc_ide::{
    Change, DocumentSymbol, RenameError, Snapshot, SymbolKind, TextRange, TextSize, Usage,
    Utf8Path, Utf8PathBuf, Workspace,
};
use slc_syntax::{TokenKind, lex};

use super::fixture::{changes_for, path, workspace_of};
use crate::project::all_diagnostics;

fn programs() -> Vec<(Utf8PathBuf, String)> {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/programs");
    let top = std::env::var("SLC_PROGRAMS").unwrap_or(own.to_owned());
    let entries = ignore::WalkBuilder::new(&top).sort_by_file_name(Ord::cmp).build();
    let files = entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|file| file.extension() == Some("sl".as_ref()));
    let read = |file: std::path::PathBuf| {
        let name = file.strip_prefix(&top).unwrap().to_str().unwrap();
        (path(name), std::fs::read_to_string(&file).unwrap())
    };
    files.map(read).collect()
}

/// The identifiers of a text, less the contextual keywords.
fn names(text: &str) -> Vec<TextRange> {
    let tokens = lex(text);
    let keywords = ["permits", "record", "ref", "sealed", "var", "when", "yield"];
    let is_name = |token: &u32| {
        tokens.kind(*token) == TokenKind::Ident && !keywords.contains(&&text[tokens.range(*token)])
    };
    (0..tokens.len()).filter(is_name).map(|token| tokens.range(token)).collect()
}

#[test]
fn every_name_is_classified_and_is_among_its_own_references() {
    let programs = programs();
    let workspace = workspace_of(&programs);
    assert_eq!(all_diagnostics(&workspace), []);
    let snapshot = workspace.snapshot();
    for (path, text) in &programs {
        let classified = snapshot.semantic_tokens(path, None).unwrap();
        for range in names(text) {
            let name = snapshot.source(path).unwrap().unwrap().location(range);
            assert!(classified.iter().any(|token| token.range == range), "{name:?}");
            assert_eq!(snapshot.hover(path, range.start()).unwrap().unwrap().location, name);
            let references = snapshot.references(path, range.start()).unwrap();
            assert!(references.iter().any(|found| found.location == name), "{name:?}");
            let definitions = snapshot.definition(path, range.start()).unwrap();
            let mut declarations = references.iter().filter(|it| it.usage == Usage::Declaration);
            assert_eq!(declarations.next().is_some(), !definitions.is_empty(), "{name:?}");
            assert!(declarations.all(|it| it.location.text() == definitions[0].text()), "{name:?}");
            let is_found =
                |place: &slc_ide::Location| references.iter().any(|it| it.location == *place);
            assert!(definitions.is_empty() || definitions.iter().any(is_found), "{name:?}");
        }
    }
}

#[test]
fn every_name_that_is_used_is_offered_where_it_stands() {
    let programs = programs();
    let workspace = workspace_of(&programs);
    let (snapshot, mut missed) = (workspace.snapshot(), Vec::new());
    for (path, text) in &programs {
        for token in snapshot.semantic_tokens(path, None).unwrap() {
            let is_listed = !matches!(token.kind, SymbolKind::Label | SymbolKind::Package);
            if token.usage != Usage::Declaration && is_listed {
                let items = snapshot.completions(path, token.range.end()).unwrap().items;
                if items.iter().all(|item| item.name != text[token.range]) {
                    let name = snapshot.source(path).unwrap().unwrap().location(token.range);
                    missed.push(format!("{name:?} {}", name.text()));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn every_declaration_can_be_renamed_and_the_programs_stay_valid() {
    let mut workspace = workspace_of(&programs());
    let mut renamed = 0;
    for file in 0..workspace.snapshot().files().unwrap().len() {
        for position in 0.. {
            // Each new name starts with the old, so the files keep their order.
            let snapshot = workspace.snapshot();
            let path = &snapshot.files().unwrap()[file];
            let tokens = snapshot.semantic_tokens(path, None).unwrap();
            let mut declared = tokens.iter().filter(|token| token.usage == Usage::Declaration);
            let Some(token) = declared.nth(position) else { break };
            let old = snapshot.source(path).unwrap().unwrap().location(token.range);
            let name = format!("{}_{renamed}", old.text());
            match snapshot.rename(path, token.range.start(), &name).unwrap() {
                Ok(rename) => workspace.apply(changes_for(&rename)),
                Err(RenameError::Library(_)) => continue,
                Err(error) => panic!("{old:?}: {error}"),
            }
            workspace.check();
            assert_eq!(all_diagnostics(&workspace), [], "after renaming {old:?}");
            renamed += 1;
        }
    }
    assert!(renamed > 100, "only {renamed} names");
}

/// Cuts `text` short, or deletes, repeats, replaces or inserts tokens. Gives the last place hit.
fn damage(text: &str, words: &[&str], random: &mut fastrand::Rng) -> (String, TextSize) {
    let mut text = text.to_owned();
    if random.u8(..5) == 0 {
        text.truncate(text.floor_char_boundary(random.usize(..text.len())));
        let end = TextSize::of(&text);
        return (text, end);
    }
    let mut place = TextSize::default();
    for _ in 0..random.u8(1..4) {
        let tokens = lex(&text);
        let first = random.u32(..=tokens.len());
        let one = tokens.range(first);
        let run = one.cover(tokens.range(first + random.u32(..8)));
        let word = random.choice(words).unwrap();
        let neighbour = &text[tokens.range(first.saturating_sub(random.u32(..30)))];
        let (range, new) = match random.u8(..6) {
            0 => (one, String::new()),
            1 => (run, String::new()),
            2 => (run, format!("{0} {0}", &text[run])),
            3 => (one, format!(" {word} ")),
            4 => (one, format!(" {neighbour} ")),
            _ => (TextRange::empty(one.start()), format!(" {word} ")),
        };
        text.replace_range(std::ops::Range::<usize>::from(range), &new);
        place = range.start();
    }
    (text, place)
}

fn assert_nested(symbols: &[DocumentSymbol], around: TextRange) {
    for DocumentSymbol { symbol, children } in symbols {
        assert!(around.contains_range(symbol.extent), "{symbol:?}");
        assert!(symbol.extent.contains_range(symbol.location.range), "{symbol:?}");
        assert!(!symbol.name.is_empty(), "{symbol:?}");
        assert_nested(children, symbol.extent);
    }
}

fn ask_about_file(snapshot: &Snapshot, path: &Utf8Path, text: &str) {
    assert_nested(&snapshot.document_symbols(path).unwrap(), TextRange::up_to(TextSize::of(text)));
    let tokens = snapshot.semantic_tokens(path, None).unwrap();
    assert!(tokens.is_sorted_by(|left, right| left.range.end() <= right.range.start()));
    let hints = snapshot.inlay_hints(path, None).unwrap();
    assert!(hints.iter().all(|hint| text.is_char_boundary(hint.offset.into())));
    assert!(snapshot.folds(path).unwrap().iter().all(|fold| text[fold.range].contains('\n')));
    assert!(snapshot.workspace_symbols("e", 20).unwrap().len() <= 20);
    snapshot.trace(path).unwrap();
    snapshot.links(path).unwrap();
    snapshot.scopes(path).unwrap();
    snapshot.syntax(path).unwrap();
    snapshot.vars(path).unwrap();
    snapshot.frames(path).unwrap();
    snapshot.tree(path).unwrap();
    snapshot.expression_types(path).unwrap();
    assert_eq!(snapshot.syntax_tree(path).unwrap().unwrap().text(), text);
}

fn ask_about_place(snapshot: &Snapshot, path: &Utf8Path, offset: TextSize) {
    if let Some(hover) = snapshot.hover(path, offset).unwrap() {
        assert!(hover.location.range.contains_inclusive(offset));
    }
    snapshot.type_at(path, offset).unwrap();
    snapshot.scopes_at(path, offset).unwrap();
    snapshot.class_at(path, offset).unwrap();
    snapshot.resolve_at(path, offset, "depth").unwrap();
    snapshot.completions(path, offset).unwrap();
    snapshot.signature_help(path, offset).unwrap();
    snapshot.fixable_diagnostics(path, TextRange::empty(offset)).unwrap();
    snapshot.assists(path, TextRange::empty(offset), &["source", "refactor.rewrite"]).unwrap();
    snapshot.symbol_at(path, offset).unwrap();
    snapshot.definition(path, offset).unwrap();
    snapshot.type_definition(path, offset).unwrap();
    snapshot.super_declarations(path, offset).unwrap();
    snapshot.implementations(path, offset).unwrap();
    let references = snapshot.references(path, offset).unwrap();
    assert!(snapshot.highlights(path, offset).unwrap().iter().all(|it| references.contains(it)));
    snapshot.type_hierarchy_root(path, offset).unwrap();
    snapshot.direct_supertypes(path, offset).unwrap();
    snapshot.direct_subtypes(path, offset).unwrap();
    snapshot.call_hierarchy_root(path, offset).unwrap();
    snapshot.incoming_calls(path, offset).unwrap();
    snapshot.outgoing_calls(path, offset).unwrap();
    let ranges = snapshot.selection_ranges(path, &[offset]).unwrap().remove(0);
    assert!(ranges.is_sorted_by(|inner, outer| outer.contains_range(*inner) && inner != outer));
}

#[test]
fn library_outlines_answer_like_any_file() {
    let workspace = workspace_of(&programs());
    let snapshot = workspace.snapshot();
    for path in ["java/lang/Object.sl", "java/util/Map.sl", "java/lang/Byte.sl"].map(Utf8Path::new)
    {
        let source = snapshot.source(path).unwrap().unwrap();
        ask_about_file(&snapshot, path, source.text());
        for name in names(source.text()).into_iter().step_by(5) {
            assert!(snapshot.hover(path, name.start()).unwrap().is_some(), "{path} {name:?}");
            assert!(snapshot.prepare_rename(path, name.start()).unwrap().is_err());
            ask_about_place(&snapshot, path, name.start());
        }
    }
}

fn survive(workspace: &mut Workspace, path: &Utf8Path, text: &str, places: &[TextSize]) {
    workspace.apply([Change::open(path, text)]);
    workspace.check();
    let failure = all_diagnostics(workspace).into_iter().find(|found| found.is_failure());
    assert_eq!(failure, None);
    let snapshot = workspace.snapshot();
    ask_about_file(&snapshot, path, text);
    for &offset in places {
        ask_about_place(&snapshot, path, offset);
    }
    if let Ok(rename) = snapshot.rename(path, places[0], "value").unwrap() {
        assert!(snapshot.prepare_rename(path, places[0]).unwrap().is_ok());
        let mut replaced = rename.edits.iter().map(|edit| edit.location.text());
        assert!(replaced.all(|old| old.is_empty() || slc_syntax::is_identifier(old)));
    }
}

#[test]
fn checking_and_every_feature_and_view_survive_damage() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (first, count): (u64, u64) = (setting("SLC_SEED", 0), setting("SLC_MUTATIONS", 200));
    let programs = programs();
    let mut words = vec!["enum", "var", "->", "::", "<", ">", "\"", "'", "/*", "\\", "#", "record"];
    for (_, text) in &programs {
        words.extend(lex(text).ranges().iter().map(|range| &text[*range]));
    }
    let mut workspace = workspace_of(&programs);
    slc_ide::with_large_stack(|| {
        for seed in first..first + count {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (path, whole) = random.choice(&programs).unwrap();
            let (text, hit) = damage(whole, &words, random);
            let names = names(&text);
            let near = names.partition_point(|name| name.start() < hit).saturating_sub(1);
            let anywhere = TextSize::new(random.u32(..text.len() as u32 + 3));
            let chosen = random.choice(&names).into_iter().chain(names.iter().skip(near).take(3));
            let places: Vec<_> = chosen.map(|name| name.start()).chain([hit, anywhere]).collect();
            let outcome =
                catch_unwind(AssertUnwindSafe(|| survive(&mut workspace, path, &text, &places)));
            assert!(outcome.is_ok(), "SLC_SEED={seed} fails on {path}:\n{text}");
            workspace.apply([Change::Close(path.clone())]);
        }
    });
}
