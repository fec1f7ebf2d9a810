//! The last versions of the files that are being edited.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use slc_syntax::{Language, Tokens};

use crate::File;
use crate::hir::LoweredFile;
use crate::lower::Draft;

/// How many files have a draft. Each keeps its tokens, which take about twice its text.
const CAPACITY: usize = 16;

/// A cache that makes the next edit of a file cheap to lower. It never changes a result.
#[derive(Default)]
pub struct Drafts {
    /// The file edited longest ago comes first.
    files: Mutex<VecDeque<(File, Version)>>,
}

/// What is kept of a file's last version.
enum Version {
    /// It was lowered before edits were expected.
    Lowered(Arc<LoweredFile>),
    Draft(Box<Draft>),
}

impl Default for Version {
    fn default() -> Self {
        Self::Lowered(Arc::default())
    }
}

impl Drafts {
    /// Notes that `file` is about to be edited, with how it was last lowered, if it was.
    pub fn expect_edits(&self, file: File, lowered: Option<Arc<LoweredFile>>) {
        let mut files = self.files.lock();
        let position = files.iter().position(|entry| entry.0 == file);
        let entry = position.and_then(|position| files.remove(position));
        if files.len() == CAPACITY {
            files.pop_front();
        }
        files.push_back(
            entry.unwrap_or_else(|| (file, Version::Lowered(lowered.unwrap_or_default()))),
        );
    }

    /// Lowers `file`, if edits to it are expected.
    pub(crate) fn lower(
        &self,
        file: File,
        text: &Arc<str>,
        language: Language,
    ) -> Option<(Arc<LoweredFile>, Arc<Tokens>)> {
        let old =
            std::mem::take(&mut self.files.lock().iter_mut().find(|entry| entry.0 == file)?.1);
        let draft = match old {
            Version::Draft(mut draft) => {
                draft.update(text, language);
                draft
            }
            Version::Lowered(old) => {
                Box::new(Draft::new(text.clone(), language).sharing_with(&old))
            }
        };
        let result = (draft.lowered.clone(), draft.tokens.clone());
        if let Some(entry) = self.files.lock().iter_mut().find(|entry| entry.0 == file) {
            entry.1 = Version::Draft(draft);
        }
        Some(result)
    }
}
