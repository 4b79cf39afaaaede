//! PostgreSQL behind PgBouncer in transaction mode.

use futures_util::future::join_all;
use ieum_store::Database;
use ieum_testkit::{
    add_person, count,
    services::{PgBouncer, Postgres},
};

use crate::add_meeting;

#[tokio::test]
async fn a_pooler_that_refuses_or_drops_settings_works_and_its_sessions_are_left_clean() {
    let Some(postgres) = Postgres::start().await else { return };
    let postgres = &postgres;
    // With one session, the test's own queries see all that the store has left in it.
    let ignored = ["", "extra_float_digits", "options"];
    join_all(ignored.map(async |ignored| {
        let settings = format!("default_pool_size = 1\nignore_startup_parameters = {ignored}");
        let Some(pooler) = PgBouncer::start(postgres, &settings).await else { return };
        let url = pooler.url(&postgres.create_database().await);
        let nodes = join_all([(); 3].map(|()| Database::open_url(&url))).await;
        for db in nodes {
            add_meeting(&db.unwrap(), false).await;
        }
        assert_eq!(count(&url, "meetings").await, 3);
        for left_over in [
            "pg_prepared_statements",
            "pg_listening_channels()",
            "pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()",
            "pg_settings WHERE source = 'session' AND name LIKE 'idle%'",
        ] {
            assert_eq!(count(&url, left_over).await, 0, "{left_over}");
        }
    }))
    .await;
}

#[tokio::test]
async fn a_frozen_process_loses_its_locks_behind_a_pooler_too() {
    let Some(postgres) = Postgres::start().await else { return };
    let Some(pooler) = PgBouncer::start(&postgres, "").await else { return };
    let db = Database::open_url(&pooler.url(&postgres.create_database().await)).await.unwrap();
    let person = add_person(&db).await.unwrap();
    let frozen = db.write().await.unwrap();
    frozen.lock_user(person.id).await.unwrap();

    let next = async { db.write().await?.lock_user(person.id).await };
    let limit = std::time::Duration::from_secs(120);
    tokio::time::timeout(limit, next).await.expect("the lock is never freed").unwrap();
    assert!(frozen.commit().await.is_err());
}
