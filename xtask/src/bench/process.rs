//! Starts other programs, and reads the time and memory that they use.

use std::io::{Read, Seek};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::samples::Samples;

/// Whole runs of one command, from start to exit.
#[derive(Default)]
pub(super) struct Runs {
    pub(super) times: Samples,
    pub(super) peak_mib: f64,
}

impl Runs {
    /// Times one run that must end with `exit_code`, and gives what it printed.
    pub(super) fn add(&mut self, command: &mut Command, exit_code: i32) -> Result<String> {
        let mut log = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        let usage = self.times.time(|| command.spawn()?.wait4());
        let usage = usage.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        self.peak_mib = self.peak_mib.max((usage.rusage.maxrss >> 20) as f64);
        let mut output = String::new();
        log.rewind()?;
        log.read_to_string(&mut output)?;
        let status = usage.status;
        ensure!(
            status.code() == Some(exit_code),
            "{command:?} ended with {status}:\n{output:.2000}"
        );
        Ok(output)
    }

    pub(super) fn median(&self) -> f64 {
        self.times.percentile(50)
    }
}

/// Runs a command that must succeed.
pub(super) fn succeed(command: &mut Command) -> Result<String> {
    Runs::default().add(command, 0)
}

/// A program that runs until this is dropped. Its figures come from Linux's `/proc`.
pub(super) struct Service(pub(super) Child);

impl Service {
    pub(super) fn start(command: &mut Command) -> Result<Self> {
        let child = command.spawn();
        child.map(Self).with_context(|| format!("cannot run {:?}", command.get_program()))
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = format!("/proc/{}/{file}", self.0.id());
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))
    }

    fn mib(&self, field: &str) -> Result<f64> {
        let status = self.read("status")?;
        let kib = status.split_whitespace().skip_while(|word| *word != field).nth(1);
        Ok(kib.context("the program has ended")?.parse::<f64>()? / 1024.0)
    }

    pub(super) fn resident_mib(&self) -> Result<f64> {
        self.mib("VmRSS:")
    }

    pub(super) fn peak_mib(&self) -> Result<f64> {
        self.mib("VmHWM:")
    }

    /// Waits until the program has stopped using the processor.
    pub(super) fn wait_until_idle(&self) -> Result<()> {
        let mut before = String::new();
        loop {
            let stat = self.read("stat")?;
            let (_, fields) = stat.rsplit_once(')').context("the program has no name")?;
            let user_and_system_time: String = fields.split_whitespace().skip(11).take(2).collect();
            if user_and_system_time == before {
                return Ok(());
            }
            before = user_and_system_time;
            std::thread::sleep(Duration::from_millis(200));
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
