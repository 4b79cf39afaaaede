//! Why a file is not taken as a transcript.

/// The largest file that is read: ten times a four-hour meeting's.
pub const MAX_TRANSCRIPT_BYTES: usize = 16 << 20;
/// Word's XML is many times as long as its text.
pub const MAX_UNZIPPED_BYTES: u64 = 64 << 20;
pub const MAX_LINES: usize = 500_000;
/// Four times a four-hour meeting's. A server stores them in one transaction.
pub const MAX_ROWS: usize = 25_000;

/// Each message goes after "cannot read FILE: ".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it is larger than {} MiB", MAX_TRANSCRIPT_BYTES >> 20)]
    TooLarge,
    #[error("its text is larger than {} MiB when it is unzipped", MAX_UNZIPPED_BYTES >> 20)]
    TooLargeUnzipped,
    #[error("it has more than {MAX_ROWS} rows or {MAX_LINES} lines")]
    TooLong,
    #[error("it is empty")]
    Empty,
    #[error(
        "it is not UTF-8 text, and has no byte-order mark that names its encoding; if it is a \
         transcript, save it again as UTF-8"
    )]
    Encoding,
    #[error(
        "it holds NUL bytes, so it is either not text or UTF-16 with no byte-order mark; if it is a \
         transcript, save it again as UTF-8"
    )]
    NotText,
    #[error("it is a ZIP archive, but not a whole Word document")]
    NotWord,
    #[error(
        "it is not a timeline's JSON, WebVTT, SRT, or a transcript with a time above each turn; \
         export it again with its times"
    )]
    UnknownFormat,
    #[error("it is not a timeline's JSON: {0}")]
    Json(String),
    #[error("line {0} should be a cue's start and end, such as `00:01:02.500 --> 00:01:04.000`")]
    Timing(usize),
    #[error("row {0} ends before it starts, or has a time outside 0 to 10,000 hours")]
    Times(usize),
}
