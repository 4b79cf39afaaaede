//! A test gets a SQLite file or, with `IEUM_TEST_DATABASE=postgres`, a PostgreSQL database of its
//! own. `make test` runs the same suites both ways.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Database, DbError, User, Workspace};
use tempfile::TempDir;
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::{services::Postgres, sql::execute};

/// An empty database, not yet migrated.
pub struct Scratch {
    pub url: String,
    pub folder: TempDir,
}

impl Scratch {
    pub async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let url = match shared_postgres().await {
            Some(postgres) => postgres.create_database().await,
            None => format!("sqlite:{}/ieum.db", folder.path().display()),
        };
        Self { url, folder }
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
    let user = User {
        id,
        email: format!("{id}@example.com"),
        name: None,
        time_zone: None,
        password_hash: String::new(),
    };
    let workspace = Workspace::new(WorkspaceId(id.0), user.email.clone());
    let tx = db.write().await?;
    tx.add_user(&user).await?;
    tx.add_workspace(&workspace).await?;
    tx.set_member(workspace.id, id, Role::Owner).await?;
    tx.commit().await?;
    Ok(user)
}

async fn shared_postgres() -> Option<&'static Postgres> {
    static SHARED: OnceCell<Option<Postgres>> = OnceCell::const_new();
    let wanted = std::env::var("IEUM_TEST_DATABASE").is_ok_and(|name| name == "postgres");
    let shared = SHARED.get_or_init(async || if wanted { Postgres::start().await } else { None });
    shared.await.as_ref()
}
