//! A test gets a SQLite file or, with `IEUM_TEST_DATABASE=postgres`, a PostgreSQL database of its
//! own. With `pgbouncer`, the store reaches that through a pooler. `make test` runs all three ways.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Database, DbError, User, Workspace};
use tempfile::TempDir;
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::{
    services::{PgBouncer, Postgres},
    sql::execute,
};

/// An empty database, not yet migrated.
pub struct Scratch {
    /// Never through a pooler.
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
        Database::open_url(&self.store_url().await).await.unwrap()
    }

    /// The URL that the store is given.
    pub async fn store_url(&self) -> String {
        shared_pgbouncer().await.map_or_else(|| self.url.clone(), |pooler| pooler.url(&self.url))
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
    let wanted = is_wanted("postgres") || is_wanted("pgbouncer");
    let shared = SHARED.get_or_init(async || if wanted { Postgres::start().await } else { None });
    shared.await.as_ref()
}

async fn shared_pgbouncer() -> Option<&'static PgBouncer> {
    static SHARED: OnceCell<Option<PgBouncer>> = OnceCell::const_new();
    let postgres = shared_postgres().await.filter(|_| is_wanted("pgbouncer"))?;
    SHARED.get_or_init(|| PgBouncer::start(postgres, "")).await.as_ref()
}

fn is_wanted(database: &str) -> bool {
    std::env::var("IEUM_TEST_DATABASE").is_ok_and(|name| name == database)
}
