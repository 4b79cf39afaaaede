//! Which of the database's errors are outages.

use ieum_store::DbError;
use ieum_testkit::{Scratch, add_person};
use sea_orm::{ConnectionTrait, TransactionTrait};

use crate::add_meeting;

/// The error of the last of these statements, which run in one transaction.
async fn refusal(scratch: &Scratch, statements: &[&str]) -> DbError {
    let connection = sea_orm::Database::connect(&scratch.url).await.unwrap();
    let tx = connection.begin().await.unwrap();
    let (last, before) = statements.split_last().unwrap();
    for sql in before {
        tx.execute_unprepared(sql).await.unwrap();
    }
    tx.execute_unprepared(last).await.unwrap_err().into()
}

#[tokio::test]
async fn a_fault_of_the_statement_or_its_data_is_no_outage() {
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let meeting = add_meeting(&db, false).await;

    let twice = db.write().await.unwrap().add_meeting(&meeting).await.unwrap_err();
    assert!(!twice.is_outage(), "{twice}");
    for sql in ["SELEC 1", "SELECT nothing_such FROM users", "UPDATE users SET email = NULL"] {
        let error = refusal(&scratch, &[sql]).await;
        assert!(!error.is_outage(), "{error}");
    }

    // A value of the wrong type, which PostgreSQL takes only in a column of that type.
    if !scratch.url.starts_with("sqlite:") {
        scratch.execute("ALTER TABLE meetings ALTER created_at TYPE text").await;
    }
    for change in ["import = 'no JSON'", "import = NULL, created_at = 'never'"] {
        scratch.execute(&format!("UPDATE meetings SET {change}")).await;
        let reader = scratch.open().await.read().await.unwrap();
        let unreadable = reader.meeting(meeting.id()).await.unwrap_err();
        assert!(!unreadable.is_outage(), "{unreadable}");
    }
}

#[tokio::test]
async fn a_database_that_is_away_busy_full_or_read_only_is_an_outage() {
    let scratch = Scratch::new().await;
    let db = scratch.open().await;
    let person = add_person(&db).await.unwrap();
    let is_sqlite = scratch.url.starts_with("sqlite:");
    const WRITE: &str = "UPDATE users SET email = 'new'";
    let faults: &[&[&str]] = if is_sqlite {
        &[
            &["PRAGMA query_only = ON", WRITE],
            &["PRAGMA max_page_count = 1", "UPDATE users SET email = hex(zeroblob(1000000))"],
        ]
    } else {
        &[
            &["SET TRANSACTION READ ONLY", WRITE],
            &["SET LOCAL ROLE pg_monitor", WRITE],
            &["SELECT pg_terminate_backend(pg_backend_pid())"],
        ]
    };
    for statements in faults {
        let error = refusal(&scratch, statements).await;
        assert!(error.is_outage(), "{error}");
    }

    let holder = db.write().await.unwrap();
    holder.lock_user(person.id).await.unwrap();
    let impatient = if is_sqlite { "PRAGMA busy_timeout = 1" } else { "SET lock_timeout = 1" };
    let busy = refusal(&scratch, &[impatient, WRITE]).await;
    assert!(busy.is_outage(), "{busy}");
    drop(holder);

    db.clone().close().await.unwrap();
    assert!(db.read().await.is_err_and(|closed| closed.is_outage()));
}
