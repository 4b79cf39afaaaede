//! Every table goes from PostgreSQL to SQLite and back, whichever tables the schema has by now.

use ieum_store::{Database, DbError, RestoreTarget};
use ieum_testkit::{Scratch, column, count, execute};

/// A row in every table, with a value in every column. Columns of one type have the same value, so
/// foreign keys hold. Then more speech than is copied at once.
const FILL: &str = r"
    SET session_replication_role = replica;
    DO $$ DECLARE one record; BEGIN
        FOR one IN
            SELECT table_name AS name, string_agg(quote_ident(column_name), ',') AS names,
                string_agg(quote_literal(CASE data_type
                    WHEN 'uuid' THEN '00000000-0000-4000-8000-0000000000ff'
                    WHEN 'text' THEN '회의 7'
                    WHEN 'bytea' THEN '\x00ff'
                    WHEN 'boolean' THEN 'true'
                    ELSE '7' END), ',') AS literals
            FROM information_schema.columns
            WHERE table_schema = 'public' AND table_name <> 'seaql_migrations' AND is_generated = 'NEVER'
            GROUP BY table_name
        LOOP
            EXECUTE format('INSERT INTO %I (%s) OVERRIDING SYSTEM VALUE VALUES (%s) ON CONFLICT DO NOTHING',
                one.name, one.names, one.literals);
        END LOOP;
    END $$;
    INSERT INTO speech (meeting_id, number, capture_id, start_sample, end_sample, text)
        SELECT id, number, id, 0, 5000000000, '' FROM meetings, generate_series(8, 400) AS number";
const TABLES: &str = "
    SELECT tablename::text FROM pg_tables
    WHERE schemaname = 'public' AND tablename <> 'seaql_migrations' ORDER BY 1";

/// None where the suite runs on SQLite.
async fn postgres() -> Option<Scratch> {
    Some(Scratch::new().await).filter(|scratch| !scratch.url.starts_with("sqlite:"))
}

async fn dump(url: &str) -> Vec<(String, Vec<String>)> {
    let mut tables = Vec::new();
    for name in column::<String>(url, TABLES).await {
        let rows =
            column(url, &format!("SELECT whole::text FROM {name} AS whole ORDER BY 1")).await;
        tables.push((name, rows));
    }
    tables
}

#[tokio::test]
async fn every_column_of_every_table_goes_to_sqlite_and_back() {
    let (Some(first), Some(second)) = (postgres().await, postgres().await) else { return };
    let db = first.open().await;
    first.execute(FILL).await;
    let file = first.folder.path().join("ieum.db");
    db.snapshot(&file).await.unwrap();
    let sqlite = format!("sqlite:{}", file.display());
    let indexes = "SELECT name FROM pragma_table_list WHERE type = 'virtual'";
    for index in column::<String>(&sqlite, indexes).await {
        assert_eq!(count(&sqlite, &format!("{index} WHERE {index} MATCH '7'")).await, 1, "{index}");
    }

    let target = RestoreTarget::open(&second.store_url().await).await.unwrap();
    target.fill_from(&Database::open_file(&file).await.unwrap()).await.unwrap();
    let before = dump(&first.url).await;
    assert!(before.iter().all(|(_, rows)| !rows.is_empty()));
    assert_eq!(dump(&second.url).await, before);

    let add = "INSERT INTO search_entries (meeting_id, kind, text, terms) SELECT id, '', '', '' FROM meetings";
    execute(&second.url, add).await;
    assert_eq!(count(&second.url, "search_entries WHERE id = 8").await, 1);
}

#[tokio::test]
async fn a_restore_closes_its_database_to_others_and_spares_one_that_got_an_account() {
    let Some(scratch) = postgres().await else { return };
    let (url, running) = (scratch.store_url().await, scratch.open().await);
    let target = RestoreTarget::open(&url).await.unwrap();
    target.set_note(Some("monday")).await.unwrap();
    assert!(matches!(Database::open_url(&url).await, Err(DbError::HalfRestored)));
    assert_eq!(target.note().await.unwrap().as_deref(), Some("monday"));

    ieum_testkit::add_person(&running).await.unwrap();
    let backup = Database::open_file(&scratch.folder.path().join("ieum.db")).await.unwrap();
    assert!(matches!(target.fill_from(&backup).await, Err(DbError::NotEmpty)));
    assert!(matches!(RestoreTarget::open(&url).await, Err(DbError::NotEmpty)));
    assert_eq!(count(&scratch.url, "users").await, 1);
}
