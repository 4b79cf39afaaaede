use ieum_store::{Database, DbError};
use ieum_testkit::Scratch;
use tokio::task::JoinSet;

#[tokio::test(flavor = "multi_thread")]
async fn processes_that_start_together_migrate_once() {
    let scratch = Scratch::new().await;
    let mut starts = JoinSet::new();
    for _ in 0..6 {
        let url = scratch.store_url().await;
        starts.spawn(async move { Database::open_url(&url).await });
    }
    for db in starts.join_all().await {
        assert!(!db.unwrap().read().await.unwrap().has_users().await.unwrap());
    }
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused() {
    let scratch = Scratch::new().await;
    scratch.open().await;
    scratch.execute("INSERT INTO seaql_migrations VALUES ('m9999_future', 0)").await;
    assert!(matches!(Database::open_url(&scratch.url).await, Err(DbError::FromNewerVersion)));
}

#[tokio::test]
async fn an_older_file_is_not_migrated_for_a_backup() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ieum.db");
    Database::open_file(&file).await.unwrap();
    Database::open_file_unchanged(&file).await.unwrap();
    let forget = "DELETE FROM seaql_migrations WHERE version > 'm0002'";
    ieum_testkit::execute(&format!("sqlite:{}", file.display()), forget).await;
    assert!(matches!(Database::open_file_unchanged(&file).await, Err(DbError::FromOlderVersion)));
}

#[tokio::test]
async fn a_data_folder_may_have_any_name() {
    let folder = tempfile::Builder::new().prefix("회의 100%? #1").tempdir().unwrap();
    let file = folder.path().join("ieum.db");
    Database::open_file(&file).await.unwrap();
    assert!(file.exists());
}
