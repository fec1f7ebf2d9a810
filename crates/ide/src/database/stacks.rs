//! The stacks that queries run on.

use std::io;
use std::sync::LazyLock;
use std::thread;

/// A stack's size, and the sizes to make do with when the address space is limited.
const STACK_SIZES: [usize; 3] = [256 << 20, 128 << 20, 64 << 20];
/// A stack with no more than this on it still has room for any query.
const SLACK_BYTES: usize = 16 << 20;

/// The largest size that leaves three quarters of the free address space for everything else.
pub(super) static STACK_BYTES: LazyLock<usize> = LazyLock::new(|| {
    let [.., smallest] = STACK_SIZES;
    STACK_SIZES.into_iter().find(|size| check_room(4 * size).is_ok()).unwrap_or(smallest)
});

/// Fails if a limit such as `ulimit -v` leaves less than this much address space.
pub(super) fn check_room(bytes: usize) -> io::Result<()> {
    // Windows has no such limit, and would commit memory for the trial.
    if cfg!(windows) {
        return Ok(());
    }
    memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().map(drop)
}

/// Runs `work` on this thread, on a stack deep enough for any query.
///
/// Every call into a workspace or snapshot does this for itself. Wrapping an event loop in it
/// saves each of those calls from mapping a stack.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(*STACK_BYTES - SLACK_BYTES, *STACK_BYTES, work)
}

/// Describes a thread whose own stack is deep enough for any query.
///
/// Windows only reserves such a stack, but commits the whole of one that [`with_large_stack`] adds.
pub fn large_stack_thread() -> thread::Builder {
    thread::Builder::new().stack_size(*STACK_BYTES)
}

/// Like [`with_large_stack`], for a program's `main`. It uses a [`large_stack_thread`] on Windows,
/// and fails if there is no room for the stack.
pub fn try_with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    check_room(*STACK_BYTES + SLACK_BYTES)?;
    if !cfg!(windows) {
        return Ok(with_large_stack(work));
    }
    thread::scope(|scope| {
        let outcome = large_stack_thread().spawn_scoped(scope, work)?.join();
        Ok(outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_stack_thread_needs_no_second_stack() {
        let measure = || [stacker::remaining_stack(), with_large_stack(stacker::remaining_stack)];
        let [outside, inside] = large_stack_thread().spawn(measure).unwrap().join().unwrap();
        // A stack that was added would have more left than the thread's own.
        assert!(inside < outside, "{inside:?} of {outside:?}");
    }
}
