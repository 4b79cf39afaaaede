//! How audio becomes text: window by window, checked against the voice, and replaced when asked.

mod carry_over;
mod late_check;
mod progress;
mod replacement;
mod unclear;
mod words;

pub use carry_over::move_citations;
pub(crate) use progress::Progress;
pub use progress::{Findings, Pass, Stretch, Wordless};
pub use replacement::{Retranscription, RetranscriptionFailure};
pub use unclear::Unclear;
pub use words::has_words;
