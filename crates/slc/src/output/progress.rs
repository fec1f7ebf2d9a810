//! A progress bar for a check that runs long on a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

/// A check that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// The bar, which is wiped when this is dropped.
pub(crate) struct Progress {
    shown_from: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let shown_from = io::stderr().is_terminal().then(|| Instant::now() + DELAY);
        Self { shown_from, bar: OnceLock::new() }
    }

    pub(crate) fn show(&self, done: usize, total: usize) {
        if self.shown_from.is_some_and(|start| Instant::now() >= start) {
            let bar =
                self.bar.get_or_init(|| ProgressBar::new(0).with_finish(ProgressFinish::AndClear));
            if bar.length() != Some(total as u64) {
                bar.set_length(total as u64);
            }
            bar.set_position(done as u64);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bar's position and length after two steps, if there is a bar.
    fn bar_shown_from(shown_from: Option<Instant>) -> Option<(u64, Option<u64>)> {
        let progress = Progress { shown_from, bar: OnceLock::new() };
        progress.show(1, 4);
        progress.show(3, 8);
        progress.bar.get().map(|bar| (bar.position(), bar.length()))
    }

    #[test]
    fn the_bar_needs_a_terminal_and_a_long_check() {
        let now = Instant::now();
        assert_eq!(bar_shown_from(Some(now)), Some((3, Some(8))));
        assert_eq!(bar_shown_from(Some(now + Duration::from_hours(24))), None);
        assert_eq!(bar_shown_from(None), None);
    }
}
