//! Timings of one operation.

use std::time::{Duration, Instant};

#[derive(Default)]
pub(crate) struct Samples(Vec<Duration>);

impl Samples {
    pub(super) fn add(&mut self, time: Duration) {
        self.0.insert(self.0.partition_point(|&other| other < time), time);
    }

    pub(crate) fn time<T>(&mut self, operation: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = operation();
        self.add(start.elapsed());
        result
    }

    /// Whether there are enough: `count` of them, or for a slow operation, a few seconds' worth.
    pub(super) fn suffice(&self, count: usize) -> bool {
        let is_slow = self.0.len() >= 3 && self.0.iter().sum::<Duration>() > Duration::from_secs(3);
        self.0.len() >= count || is_slow
    }

    /// The milliseconds within which `percent` of them ended.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100).saturating_sub(1);
        self.0.get(rank).map_or(0.0, |time| time.as_secs_f64() * 1e3)
    }

    /// The table cells for p50, p95 and the slowest.
    pub(super) fn cells(&self) -> String {
        [50, 95, 100].map(|percent| format!("{:.3}", self.percentile(percent))).join(" | ")
    }
}
