//! The limits on what an engine is asked.

use ieum_core::Samples;

/// The most audio that one step looks at, and so the longest window.
pub const MAX_STEP: Samples = Samples::seconds(28);
/// The most terms in a workspace's vocabulary.
pub const MAX_TERMS: usize = 100;
/// The most characters in one of those terms.
pub const MAX_TERM_CHARS: usize = 50;
