//! How long a request takes, when it is repeated.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Plan, Probed};
use crate::live::Failure;

/// In milliseconds. Each percentile is a time that was measured, by the nearest rank.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Latency {
    pub(crate) method: &'static str,
    pub(crate) iterations: usize,
    pub(crate) p50_ms: f64,
    pub(crate) p95_ms: f64,
    pub(crate) p99_ms: f64,
}

impl Latency {
    /// There must be at least one time.
    pub(crate) fn of(method: &'static str, mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        let [p50_ms, p95_ms, p99_ms] =
            [50, 95, 99].map(|percent| milliseconds(times[(times.len() * percent).div_ceil(100) - 1]));
        Self { method, iterations: times.len(), p50_ms, p95_ms, p99_ms }
    }
}

impl Probed {
    pub(super) fn time(
        &mut self,
        method: &'static str,
        plan: &Plan,
        mut request: impl FnMut() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let timed = |_| {
            let start = Instant::now();
            request().map(|()| start.elapsed())
        };
        let times: Result<Vec<Duration>, Failure> = (0..plan.warmup + plan.iterations).map(timed).collect();
        let times = self.require("latency", times)?.split_off(plan.warmup);
        self.latencies.push(Latency::of(method, times));
        Ok(())
    }
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

#[test]
fn a_percentile_is_the_nearest_rank() {
    let figures = |count: u64| {
        let latency = Latency::of("ping", (1..=count).rev().map(Duration::from_millis).collect());
        [latency.p50_ms, latency.p95_ms, latency.p99_ms]
    };
    assert_eq!([1, 20, 200].map(figures), [[1.0; 3], [10.0, 19.0, 20.0], [100.0, 190.0, 198.0]]);
}
