//! Runs long work in the background, and reports its progress.

use crate::platform::jobs::Job;
use crate::task::TaskStep;

/// A background job that reports its progress, and then gives one result.
pub struct Task<T> {
    job: Job<TaskStep<T>>,
    fraction: f32,
}

impl<T: Send + 'static> Task<T> {
    /// Calls `step` in the background until it returns [`TaskStep::Done`].
    pub fn start(mut step: impl FnMut() -> TaskStep<T> + Send + 'static) -> Task<T> {
        let mut is_done = false;
        let steps = std::iter::from_fn(move || {
            if is_done {
                return None;
            }
            let progress = step();
            is_done = matches!(progress, TaskStep::Done(_));
            Some(progress)
        });
        Task { job: Job::start(steps), fraction: 0.0 }
    }

    /// Returns the result if the task has finished. The result is returned only once.
    pub fn poll(&mut self) -> Option<T> {
        loop {
            match self.job.poll()? {
                TaskStep::Progress(fraction) => self.fraction = fraction,
                TaskStep::Done(result) => return Some(result),
            }
        }
    }

    /// Returns the fraction of the work that was done at the last poll, from 0 to 1.
    pub fn fraction_done(&self) -> f32 {
        self.fraction
    }
}
