//! Real databases, people and sounds, for tests.
//!
//! A test gets a SQLite file or, where `IEUM_TEST_POSTGRES` holds a server's URL, a database of its
//! own there. `make test` runs the same suites both ways.

pub mod sounds;

use ieum_core::{UserId, WorkspaceId};
use ieum_store::{Database, DbError, User, Workspace};
use sea_orm::ConnectionTrait;
use tempfile::TempDir;
use uuid::Uuid;

/// An empty database, not yet migrated.
pub struct Scratch {
    pub url: String,
    pub folder: TempDir,
}

impl Scratch {
    pub async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let Ok(server) = std::env::var("IEUM_TEST_POSTGRES") else {
            return Self { url: format!("sqlite:{}/ieum.db", folder.path().display()), folder };
        };
        let name = format!("test_{}", Uuid::new_v4().simple());
        execute(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}")).await;
        Self { url: format!("{server}/{name}"), folder }
    }

    pub async fn open(&self) -> Database {
        Database::open_url(&self.url).await.unwrap()
    }

    /// For states that no release of Ieum can bring about.
    pub async fn execute(&self, sql: &str) {
        execute(&self.url, sql).await;
    }
}

/// A person with a workspace of the same id. They have no password, since hashing one is slow.
pub async fn add_person(db: &Database) -> Result<User, DbError> {
    let id = UserId(Uuid::new_v4());
    let user = User { id, email: format!("{id}@example.com"), password_hash: String::new() };
    let workspace = Workspace { id: WorkspaceId(id.0), name: user.email.clone() };
    let tx = db.write().await?;
    tx.add_user(&user).await?;
    tx.add_workspace(&workspace).await?;
    tx.add_member(workspace.id, id).await?;
    tx.commit().await?;
    Ok(user)
}

async fn execute(url: &str, sql: &str) {
    let connection = sea_orm::Database::connect(url).await.unwrap();
    connection.execute_unprepared(sql).await.unwrap();
    connection.close().await.unwrap();
}
