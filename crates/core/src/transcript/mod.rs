//! How audio becomes text: window by window, checked against the voice, and replaced when asked.

mod carry_over;
mod corrections;
mod final_pass;
mod late_check;
mod parts;
mod progress;
mod provisional;
mod replacement;
mod retranscription;
mod rows;
mod speech;
mod timeline;
mod transcribing;
mod unclear;
mod wordless;
mod words;

pub use carry_over::move_citations;
pub use final_pass::{FINAL_STEP, FinalPass, FinalPassFailure};
pub use progress::Pass;
pub(crate) use progress::Progress;
pub use retranscription::{Retranscription, RetranscriptionFailure};
pub use rows::{
    PauseCause, Row, RowId, RowKind, Timeline, Totals, UnrecordedCause, UntranscribedCause,
};
pub use speech::{Speech, shares_time};
pub use timeline::{Changes, Cursor, Layout, Source};
pub use transcribing::Stretch;
pub use wordless::{Findings, Unclear, Wordless};
pub use words::has_words;
