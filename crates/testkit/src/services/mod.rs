//! Private PostgreSQL, S3 and chat servers, and stand-ins for hosted services.

mod chat;
mod hosted;
mod identity;
mod pgbouncer;
mod postgres;
mod s3;

use std::{
    env, fs,
    io::{Write, stderr},
    path::PathBuf,
};

pub use chat::ChatServer;
pub use hosted::{Host, HostedBucket};
pub use identity::identity_provider;
pub use pgbouncer::PgBouncer;
pub use postgres::Postgres;
pub use s3::{Bucket, S3Kind, S3Server};

/// Looks where `make test` installs programs, where Debian keeps servers, and on the `PATH`.
/// A test that gets None skips itself; in CI nothing may be skipped.
pub fn program(name: &str) -> Option<PathBuf> {
    let roots = [concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/tools"), "/usr/lib/postgresql"];
    let installed = roots.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = installed.map(|prefix| prefix.path().join("bin")).chain(env::split_paths(&path));
    let folders = folders.chain([PathBuf::from("/usr/sbin")]);
    let found = folders.map(|folder| folder.join(name)).find(|program| program.is_file());
    if found.is_none() {
        skip(name);
    }
    found
}

/// The copy of the voiceprint model that `make test` installs, so that no test asks its hub.
/// A test that gets None skips itself, as for a [`program`].
pub fn voice_model() -> Option<PathBuf> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/tools/voices");
    let found = Some(PathBuf::from(folder).join("campplus_cn_en_common.pt"));
    let found = found.filter(|file| file.is_file());
    if found.is_none() {
        skip("the voiceprint model");
    }
    found
}

fn skip(name: &str) {
    assert!(env::var_os("CI").is_none(), "`{name}` is not installed");
    // Straight to the stream, which the test runner does not capture.
    writeln!(stderr(), "\n*** SKIPPED: a test needs `{name}`, which is not installed ***").ok();
}
