//! Long work, such as verifying a record, is written as a closure that does a little on each call.
//! The caller decides where it runs: in the background with a `session::Task`, or on the current
//! thread with [`finish`].

/// The result of one step of a task.
pub enum TaskStep<T> {
    /// The task is not finished. The value is its progress, from 0 to 1.
    Progress(f32),
    Done(T),
}

/// Calls `step` on this thread until it returns [`TaskStep::Done`].
pub fn finish<T>(mut step: impl FnMut() -> TaskStep<T>) -> T {
    loop {
        if let TaskStep::Done(result) = step() {
            return result;
        }
    }
}
