//! Everything that outlives a process: the database and the object store. All SQL is here, and
//! each query is written once, for both SQLite and PostgreSQL.

mod db;
mod objects;

pub use db::*;
pub use objects::*;
