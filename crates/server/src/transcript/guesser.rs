//! Guessing at the sentence that is being spoken, as long as that holds no text up.

use std::{sync::Mutex, time::Duration};

use tokio::time::{Instant, timeout};

/// A guess that was too slow would be so again, and has taken a core for nothing.
const REST: Duration = Duration::from_secs(30);

pub struct Guesser {
    /// The sentence's own text may be waiting meanwhile.
    time_limit: Duration,
    rests_until: Mutex<Instant>,
}

impl Guesser {
    pub fn within(time_limit: Duration) -> Self {
        Self { time_limit, rests_until: Mutex::new(Instant::now()) }
    }

    /// None if `guess` fails or is too slow, neither of which is worth one of a job's attempts.
    pub(super) async fn try_to<T, E>(
        &self,
        guess: impl Future<Output = Result<T, E>>,
    ) -> Option<T> {
        let rests_until = || self.rests_until.lock().expect("no holder panics");
        if Instant::now() < *rests_until() {
            return None;
        }
        let guessed = timeout(self.time_limit, guess).await;
        guessed.inspect_err(|_| *rests_until() = Instant::now() + REST).ok()?.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use super::*;

    #[tokio::test]
    async fn after_a_guess_that_took_too_long_none_is_tried_for_a_while() {
        let (guesser, quick) =
            (Guesser::within(Duration::from_millis(1)), || ready(Ok::<_, ()>(1)));
        assert_eq!(guesser.try_to(quick()).await, Some(1));
        assert_eq!(guesser.try_to(pending::<Result<i32, ()>>()).await, None);
        assert_eq!(guesser.try_to(quick()).await, None);
    }
}
