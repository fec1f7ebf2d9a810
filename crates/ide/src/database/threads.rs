//! The threads that queries run on, and what becomes of a panic there.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Database;
use super::stacks::{STACK_BYTES, check_room};

/// Work that ends sooner than this is not worth waking other threads for.
const SOLO_TIME: Duration = Duration::from_millis(1);
/// So many items are worth it at once, as the first alone may take far longer than that.
const MANY_ITEMS: usize = 256;
/// How often to run work that keeps meeting a query which panicked elsewhere.
const ATTEMPTS: usize = 3;
/// The cause to give when only that other place has seen the real one.
pub(crate) const EARLIER_PANIC: &str = "it needs something that slc has already failed on";

/// Runs `work`, and gives the message of its panic. A cancellation keeps unwinding.
pub(crate) fn catch_panic<T>(work: impl Fn() -> T) -> Result<T, String> {
    for _ in 0..ATTEMPTS {
        let payload = match panic::catch_unwind(AssertUnwindSafe(&work)) {
            Ok(value) => return Ok(value),
            Err(payload) => payload,
        };
        match payload.downcast_ref() {
            // Another thread's query panicked or was cancelled, and running it here says which.
            // But salsa never runs a query with cycle recovery again in the same revision.
            Some(salsa::Cancelled::PropagatedPanic) => continue,
            Some(_) => panic::resume_unwind(payload),
            None => {}
        }
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or(payload.downcast_ref::<String>().map(String::as_str));
        return Err(message.unwrap_or("unknown cause").to_owned());
    }
    Err(EARLIER_PANIC.to_owned())
}

impl Database {
    /// Maps `items` in order, on every thread if that takes long.
    pub(crate) fn map_parallel<Item: Sync, Output: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&Database, &Item) -> Output + Sync,
    ) -> Vec<Output> {
        self.map_until(items, &|_| false, work)
    }

    /// Like [`Self::map_parallel`], but maps only a prefix once `stop` says so. `stop` is told how
    /// many items have been started. The first item is always mapped.
    pub(crate) fn map_until<Item: Sync, Output: Send>(
        &self,
        items: &[Item],
        stop: &(dyn Fn(usize) -> bool + Sync),
        work: impl Fn(&Database, &Item) -> Output + Sync,
    ) -> Vec<Output> {
        let next = AtomicUsize::new(0);
        let outputs = Mutex::new(Vec::new());
        let is_over = || match next.load(Ordering::Relaxed) {
            0 => items.is_empty(),
            started => started >= items.len() || stop(started),
        };
        let drain = |db: &Database, deadline: Option<Instant>| {
            let mut done = Vec::new();
            while !is_over() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let position = next.fetch_add(1, Ordering::Relaxed);
                done.extend(items.get(position).map(|item| (position, work(db, item))));
            }
            outputs.lock().append(&mut done);
        };
        if items.len() < MANY_ITEMS {
            drain(self, Some(Instant::now() + SOLO_TIME));
        }
        if !is_over() {
            match self.pool() {
                Some(pool) => pool.in_place_scope(|scope| {
                    for _ in 0..pool.current_num_threads() {
                        let (db, drain) = (self.clone(), &drain);
                        scope.spawn(move |_| drain(&db, None));
                    }
                    drain(self, None);
                }),
                None => drain(self, None),
            }
        }
        let mut outputs = outputs.into_inner();
        outputs.sort_by_key(|(position, _)| *position);
        outputs.into_iter().map(|(_, output)| output).collect()
    }

    /// The threads that help the calling one, if there are to be any and they can be started.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || {
            let threads =
                self.options().threads.or_else(|| std::thread::available_parallelism().ok());
            // Their stacks may take half of the address space that is left.
            let fits = |count: &usize| check_room(count.saturating_mul(2 * *STACK_BYTES)).is_ok();
            let counts = std::iter::successors(Some(threads?.get() - 1), |count| Some(count / 2));
            let helpers = counts.take_while(|count| *count > 0).find(fits)?;
            let builder = rayon::ThreadPoolBuilder::new().num_threads(helpers);
            builder
                .stack_size(*STACK_BYTES)
                .thread_name(|index| format!("slc-{index}"))
                .build()
                .ok()
        };
        self.shared.pool.get_or_init(start).as_ref()
    }
}
