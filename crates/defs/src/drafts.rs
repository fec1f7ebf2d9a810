//! The last versions of the files that are being edited.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use slc_syntax::{Dialect, Tokens};

use crate::File;
use crate::hir::LoweredFile;
use crate::lower::Draft;

/// How many files have a draft. Each keeps its tokens, which take about twice its text.
const CAPACITY: usize = 16;

/// A cache that makes the next edit of a file cheap to lower. It never changes a result.
#[derive(Default)]
pub struct Drafts {
    /// The file edited longest ago comes first. A draft is made when its file is next lowered.
    files: Mutex<VecDeque<(File, Option<Box<Draft>>)>>,
}

impl Drafts {
    /// Notes that `file` was edited, or is about to be.
    pub fn expect_edits(&self, file: File) {
        let mut files = self.files.lock();
        let position = files.iter().position(|entry| entry.0 == file);
        let entry = position.and_then(|position| files.remove(position));
        if files.len() == CAPACITY {
            files.pop_front();
        }
        files.push_back(entry.unwrap_or((file, None)));
    }

    /// Lowers `file`, if edits to it are expected.
    pub(crate) fn lower(
        &self,
        file: File,
        text: &Arc<str>,
        dialect: Dialect,
    ) -> Option<(Arc<LoweredFile>, Arc<Tokens>)> {
        let old = self.files.lock().iter_mut().find(|entry| entry.0 == file)?.1.take();
        let draft = match old {
            Some(mut draft) => {
                draft.update(text, dialect);
                draft
            }
            None => Box::new(Draft::new(text.clone(), dialect)),
        };
        let result = (draft.lowered.clone(), draft.tokens.clone());
        if let Some(entry) = self.files.lock().iter_mut().find(|entry| entry.0 == file) {
            entry.1 = Some(draft);
        }
        Some(result)
    }
}
