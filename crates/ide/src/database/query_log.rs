//! A record of the queries that ran, and a count of other work.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use salsa::plumbing::FromId;
use salsa::{Database as _, DatabaseKeyIndex, Event, EventKind};
use slc_defs::{BodyItem, ClassId, ClassKey, File};

use super::Database;

/// One run of a query.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueryRun {
    /// The query's name, such as `class_scope`.
    pub kind: String,
    /// What it was about: a path for `file_items`, a class such as `Outer.Inner` for
    /// `class_scope`, and a member such as `Outer.run` for `check_body`. Others have none.
    pub subject: Option<String>,
}

#[derive(Default)]
pub(super) struct QueryLog {
    keys: Arc<Mutex<Vec<DatabaseKeyIndex>>>,
    steps: AtomicUsize,
}

impl QueryLog {
    pub(super) fn listener(&self) -> Box<dyn Fn(Event) + Send + Sync> {
        let keys = self.keys.clone();
        Box::new(move |event| {
            if let EventKind::WillExecute { database_key } = event.kind {
                keys.lock().push(database_key);
            }
        })
    }
}

impl Database {
    /// Empties the log. This must be done before each write, which may delete what a key names.
    pub(crate) fn take_queries(&self) -> Vec<QueryRun> {
        let keys = std::mem::take(&mut *self.shared.log.keys.lock());
        keys.into_iter().map(|key| self.describe(key)).collect()
    }

    /// Counts work that is no query, such as reading entries of an index.
    pub(crate) fn count_steps(&self, steps: usize) {
        if self.options().record_queries {
            self.shared.log.steps.fetch_add(steps, Ordering::Relaxed);
        }
    }

    pub(crate) fn take_steps(&self) -> usize {
        self.shared.log.steps.swap(0, Ordering::Relaxed)
    }

    fn describe(&self, key: DatabaseKeyIndex) -> QueryRun {
        let kind = self.ingredient_debug_name(key.ingredient_index()).into_owned();
        let id = key.key_index();
        let subject = match kind.as_str() {
            "file_items" => Some(File::from_id(id).path(self).to_string()),
            "class_scope" => Some(self.dotted_name(ClassId::from_id(id))),
            "check_body" => {
                let member = BodyItem::from_id(id).member(self);
                Some(format!("{}.{}", self.dotted_name(member.class), member.key.name))
            }
            _ => None,
        };
        QueryRun { kind, subject }
    }

    fn dotted_name(&self, class: ClassId) -> String {
        let own = match class.key(self) {
            ClassKey::Named { name, .. } => name.as_str(),
            ClassKey::Local { .. } => "<local>",
        };
        match class.container(self) {
            Some(outer) => format!("{}.{own}", self.dotted_name(outer)),
            None => own.to_owned(),
        }
    }
}
