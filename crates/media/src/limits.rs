//! The limits on a file that is read.

use ieum_core::Samples;

/// The longest file that is read.
pub const MAX_FILE_LENGTH: Samples = Samples::seconds(24 * 60 * 60);
/// The most audio tracks in a file. Each takes a process.
pub const MAX_TRACKS: usize = 32;
