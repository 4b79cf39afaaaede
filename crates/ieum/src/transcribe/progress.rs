//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::sync::atomic::{AtomicI64, Ordering};

use ieum_core::Samples;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shows nothing until it is first set.
pub struct Progress {
    bar: ProgressBar,
    logged_step: AtomicI64,
}

impl Progress {
    pub fn new(task: String) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:30} {msg}");
        let bar = ProgressBar::new(100)
            .with_style(style.expect("the template is valid"))
            .with_prefix(task)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, logged_step: AtomicI64::new(-1) }
    }

    pub fn set(&self, percent: u8) {
        self.bar.set_position(percent.into());
        self.show(format!("{percent}%"), i64::from(percent / 10));
        if percent == 100 {
            self.bar.finish_and_clear();
        }
    }

    /// How far into some audio the work has come. Without its `length`, that is shown in minutes.
    pub fn set_time(&self, done: Samples, length: Option<Samples>) {
        let minutes = done.millis().0 / 60_000;
        match length {
            Some(length) => self.set((done.0 * 100 / length.0.max(1)).min(99) as u8),
            None => self.show(format!("{minutes} min"), minutes / 10),
        }
    }

    fn show(&self, amount: String, step: i64) {
        if self.bar.is_hidden() && self.logged_step.swap(step, Ordering::Relaxed) != step {
            eprintln!("{}: {amount}", self.bar.prefix());
        }
        self.bar.set_message(amount);
    }
}
