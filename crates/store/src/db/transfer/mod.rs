//! Moving all rows between SQLite and PostgreSQL. A backup is always a SQLite file.

mod restore;
mod rows;
mod schema;

pub use restore::RestoreTarget;
pub(super) use restore::refuse_half_restored;
pub(super) use rows::copy_rows;
