//! The names of what Ieum keeps in a data folder, or in a backup of one.

/// The SQLite file.
pub const DATABASE: &str = "ieum.db";
/// The folder of the object store.
pub const AUDIO: &str = "audio";
/// The file that marks a data folder whose restore has not finished.
pub const RESTORE_NOTE: &str = "unfinished-restore";
/// The folder of self-signed certificates.
pub const TLS: &str = "tls";
