//! After each of a long run of random edits, the diagnostics equal those of a check that is run
//! once, and so do the files that are loaded. After a check of the open files alone, theirs do.
//!
//! `SLC_EDITS` sets how many edits to make, and `SLC_SEED` the first run's seed.

mod program;
mod templates;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use program::{CLASSES, Writer};
use slc_ide::{Change, MemoryLoader, Options, Utf8PathBuf, Workspace};
use templates::{MODULES, THEMES, Theme};

use crate::project::{path, staleness};

/// Runs are short because errors pile up, and hide one another.
const EDITS_PER_RUN: u64 = 25;
/// Files in `lib` are on the source path, and so are only ever loaded.
const FOLDERS: [&str; 8] =
    ["src/p", "src/p", "src/p", "src/p", "src/q", "src", "src/other/q", "lib/q"];

struct Run {
    random: Rng,
    disk: MemoryLoader,
    saved: BTreeMap<Utf8PathBuf, String>,
    buffers: BTreeMap<Utf8PathBuf, String>,
    replaced: Option<(Utf8PathBuf, String)>,
    /// The files to check, in a run that loads the rest on demand.
    only: Vec<Utf8PathBuf>,
    /// The file that has observers, and gets half the edits.
    favourite: Utf8PathBuf,
    /// The constructs that its files are mostly made of.
    theme: &'static Theme,
}

impl Run {
    fn new(seed: u64) -> Self {
        let (saved, buffers, only) = Default::default();
        let mut run = Self {
            random: Rng::with_seed(seed),
            disk: MemoryLoader::default(),
            saved,
            buffers,
            replaced: None,
            only,
            theme: &THEMES[(seed / 4) as usize % THEMES.len()],
            favourite: path(&format!("src/p/{}.sl", CLASSES[seed as usize % CLASSES.len()])),
        };
        for class in CLASSES {
            let file = path(&format!("src/p/{class}.sl"));
            let text = Writer::new(&mut run.random, run.theme, &file).file();
            run.save(file, text);
        }
        let observed = run.favourite.clone();
        for (name, text) in Writer::new(&mut run.random, run.theme, &observed).observers() {
            let file = path(&format!("src/p/{name}.sl"));
            run.disk.write(&file, text.as_str());
            run.buffers.extend((seed % 5 < 2).then(|| (file.clone(), text)));
            run.only.extend((seed % 4 == 3 && run.random.bool()).then_some(file));
        }
        if seed % 5 == 1 {
            run.buffers.extend(run.saved.clone());
        }
        // An open file reuses its unchanged bodies, and a long one makes each batch a large one.
        if seed.is_multiple_of(3) {
            run.buffers.insert(observed.clone(), run.saved[&observed].clone());
        }
        if seed % 7 == 1 {
            let text = format!("package p; class Long extends A {{}} //{}", " ".repeat(256 << 10));
            run.disk.write(path("src/p/Long.sl"), text);
        }
        run.only.extend((seed % 4 >= 2).then(|| path("src/p/A.sl")));
        run
    }

    fn workspace(&self, checks_once: bool) -> Workspace {
        let mut options = Options { checks_once, ..Options::default() };
        options.config.source_path.push(path("lib"));
        let mut workspace = Workspace::with_loader(options, self.disk.clone());
        let folder = self.only.is_empty().then(|| Change::AddFolder(path("src")));
        let start = self.only.iter().cloned().map(Change::AddFile).chain(folder);
        let buffers = self.buffers.iter().map(|(file, text)| Change::open(file, text.as_str()));
        workspace.apply(start.chain(buffers));
        workspace
    }

    fn save(&mut self, file: Utf8PathBuf, text: String) -> Change {
        self.disk.write(&file, text.as_str());
        self.replaced = self.saved.insert(file.clone(), text).map(|old| (file.clone(), old));
        Change::Reload(file)
    }

    /// Puts back the text that the last save replaced.
    fn undo(&mut self) -> Vec<Change> {
        self.replaced.take().map(|(file, text)| self.save(file, text)).into_iter().collect()
    }

    fn delete(&mut self, file: &Utf8PathBuf) -> Change {
        self.disk.delete(file);
        self.saved.retain(|kept, _| !kept.starts_with(file));
        Change::Reload(file.clone())
    }

    fn any_path(&mut self) -> Utf8PathBuf {
        let (folder, class) = (self.random.choice(FOLDERS), self.random.choice(CLASSES));
        path(&format!("{}/{}.sl", folder.unwrap(), class.unwrap()))
    }

    fn edit_module(&mut self) -> Change {
        let (folder, texts) = self.random.choice(MODULES).unwrap();
        let file = path(&format!("{folder}/module-info.sl"));
        match self.random.choice(texts).filter(|_| self.random.usize(..6) > 0) {
            Some(text) => self.disk.write(&file, *text),
            None => self.disk.delete(&file),
        }
        Change::Reload(file)
    }

    fn edit(&mut self) -> Vec<Change> {
        let kind = self.random.usize(..60);
        if self.theme.has_modules && self.random.usize(..4) == 0 {
            return vec![self.edit_module()];
        }
        let favourite = self.saved.get_key_value(&self.favourite).filter(|_| self.random.bool());
        let chosen = favourite.or_else(|| self.random.choice(&self.saved));
        let chosen = chosen.map(|(file, text)| (file.clone(), text.clone()));
        let Some((file, saved)) = chosen.filter(|_| kind > 4) else {
            let file = self.any_path();
            let text = Writer::new(&mut self.random, self.theme, &file).file();
            return vec![self.save(file, text)];
        };
        let text = self.buffers.get(&file).cloned().unwrap_or(saved);
        match kind {
            5 | 6 => vec![self.delete(&file)],
            7 if !file.parent().unwrap().ends_with("p") => {
                vec![self.delete(&file.parent().unwrap().join("q"))]
            }
            7 | 8 => {
                let target = self.any_path();
                vec![self.delete(&file), self.save(target, text)]
            }
            9 => {
                self.buffers.insert(file.clone(), text.clone());
                vec![Change::open(file, text)]
            }
            10..=12 if self.buffers.len() > 1 || kind == 10 => {
                self.buffers.pop_first().map(|(file, _)| Change::Close(file)).into_iter().collect()
            }
            _ => {
                let text = Writer::new(&mut self.random, self.theme, &file).edited(&text);
                match self.buffers.get_mut(&file) {
                    Some(buffer) => {
                        buffer.clone_from(&text);
                        vec![Change::set_text(file, text)]
                    }
                    None => vec![self.save(file, text)],
                }
            }
        }
    }
}

fn run(seed: u64) {
    let mut run = Run::new(seed);
    let mut workspace = run.workspace(false);
    let mut published = BTreeMap::new();
    let mut before = run.saved.clone();
    let mut recent = Vec::new();
    for step in 0..EDITS_PER_RUN {
        let changes = if run.random.usize(..8) == 0 { run.undo() } else { run.edit() };
        recent.extend(changes.clone());
        workspace.apply(changes);
        let budget = AtomicUsize::new(run.random.usize(..3));
        let spend = |left: usize| left.checked_sub(1);
        let manner = run.random.usize(..if run.buffers.len() > 1 { 16 } else { 8 });
        let mut current = Vec::new();
        let report = match manner {
            0 | 8..14 => {
                current.extend(run.buffers.keys());
                workspace.check_open()
            }
            14.. => {
                current.extend(run.random.choice(run.buffers.keys()));
                workspace.check_open_file(current[0])
            }
            1 => workspace.check_until(|_, _| {
                budget.try_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_err()
            }),
            2 => {
                // The next change cancels these questions midway.
                let (snapshot, files) =
                    (workspace.snapshot(), Vec::from_iter(run.saved.keys().cloned()));
                std::thread::spawn(move || {
                    files.iter().all(|file| snapshot.diagnostics(file).is_ok())
                });
                continue;
            }
            _ => workspace.check(),
        };
        for file in report.changed {
            published.insert(file.clone(), workspace.diagnostics(&file).to_vec());
        }
        let is_whole = (3..8).contains(&manner);
        if !is_whole && (current.is_empty() || workspace.is_scanning()) {
            continue;
        }
        let mut fresh = run.workspace(true);
        fresh.check();
        for file in current {
            let [found, expected] = [&workspace, &fresh].map(|it| it.diagnostics(file));
            assert_eq!(found, expected, "seed {seed}, edit {step}: {file}\n  after: {recent:?}");
        }
        if !is_whole {
            continue;
        }
        let totals = [&workspace, &fresh].map(Workspace::totals);
        let miscount = || (totals[0] != totals[1]).then(|| format!("totals differ: {totals:?}"));
        if let Some(fault) = staleness(&workspace, &fresh).or_else(miscount) {
            for (file, text) in &before {
                if run.saved.get(file) != Some(text) {
                    eprintln!("--- {file}, before\n{text}");
                }
            }
            run.saved
                .iter()
                .chain(&run.buffers)
                .for_each(|(file, text)| eprintln!("--- {file}\n{text}"));
            panic!("seed {seed}, edit {step}: {fault}\n  after: {recent:?}");
        }
        published.retain(|_, found| !found.is_empty());
        let reported = published.iter().map(|(file, found)| (file.as_path(), found.as_slice()));
        assert!(
            reported.eq(workspace.all_diagnostics()),
            "seed {seed}, edit {step}: a change went unreported"
        );
        let mut all = published.values().flatten();
        assert_eq!(all.find(|found| found.is_failure()), None, "seed {seed}, edit {step}");
        before = run.saved.clone();
        recent.clear();
    }
}

#[test]
fn random_edits_give_the_diagnostics_of_a_fresh_check() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (first, runs) =
        (setting("SLC_SEED", 0), setting("SLC_EDITS", 1_200_u64).div_ceil(EDITS_PER_RUN));
    (first..first + runs).for_each(run);
}
