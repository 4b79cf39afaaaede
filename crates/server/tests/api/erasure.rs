//! Deleted text leaves SQLite's files too. PostgreSQL's are not Ieum's, so these pass it by.

use std::process::Command;

use ieum_testkit::eventually;
use serde_json::json;
use uuid::Uuid;

use crate::harness::*;

async fn on_sqlite() -> Option<Server> {
    Some(Server::start().await).filter(|server| server.scratch.url.starts_with("sqlite:"))
}

/// In any case, since the search index has words in lower case.
fn is_on_disk(server: &Server, word: &str) -> bool {
    ["ieum.db", "ieum.db-wal"].iter().any(|name| {
        // Another program reads it: closing the file here would drop this process's locks on it.
        let path = server.scratch.folder.path().join(name);
        let grep = Command::new("grep").args(["-aiqF", word]).arg(path).env("LC_ALL", "C").status();
        grep.unwrap().success()
    })
}

async fn until_erased(server: &Server, words: &[&str]) {
    let erased = async || (!words.iter().any(|word| is_on_disk(server, word))).then_some(());
    eventually("the text has left the disk", erased).await;
}

async fn add_note(person: &Client, meeting: &str, text: &str) -> String {
    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    person.put(&note, json!({ "text": text, "noted_ms_ago": 0 })).await.expect(201);
    note
}

#[tokio::test]
async fn a_deleted_meetings_words_leave_the_file_and_its_log() {
    let Some(server) = on_sqlite().await else { return };
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    person
        .patch(&meeting, json!({ "title": "Takeover of Zanzibar", "tags": ["Layoffs"] }))
        .await
        .expect(200);
    add_note(&person, &meeting, "인수 금액").await;
    add_note(&person, &person.record().await.meeting, "bystander").await;
    let words = ["friday", "zanzibar", "금액", "layoffs"];
    assert!(words.iter().all(|word| is_on_disk(&server, word)));

    person.delete(&meeting).await.expect(204);
    until_erased(&server, &words).await;
    assert!(is_on_disk(&server, "bystander") && person.search("bystander").await.len() == 1);
}

#[tokio::test]
async fn a_removed_calendar_and_a_deleted_meetings_invitees_leave_the_file() {
    let (server, service) = crate::calendar::start().await;
    if !server.scratch.url.starts_with("sqlite:") {
        return;
    }
    let (person, meeting) = (server.person().await, new_meeting());
    let calendar = service.add(&person).await;
    person.put(&meeting, json!({ "invitees": ["Quetzal"] })).await.expect(201);
    let words = ["hush", "stand-up", "quetzal"];
    assert!(words.iter().all(|word| is_on_disk(&server, word)));
    assert!(!is_on_disk(&server, "dial-in"), "a description is never stored");

    person.delete(&calendar).await.expect(204);
    until_erased(&server, &words[..2]).await;
    person.delete(&meeting).await.expect(204);
    until_erased(&server, &words).await;
}

#[tokio::test]
async fn a_long_read_puts_the_erasure_off_and_chunks_are_acknowledged_meanwhile() {
    let Some(server) = on_sqlite().await else { return };
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let note = add_note(&person, &meeting, "Zanzibar").await;
    let backup = server.db.read().await.unwrap();
    backup.job_count().await.unwrap();

    person.patch(&note, json!({ "text": "Somewhere" })).await.expect(204);
    person.upload(&capture, &[0; 8000], 160).await;
    assert!(is_on_disk(&server, "zanzibar"));
    drop(backup);
    until_erased(&server, &["zanzibar"]).await;
}

/// Rows of meetings that ran at once share pages, and deleting one meeting moves the others' about.
/// Each has so many terms that some are the first on a page of the index.
#[tokio::test]
async fn no_scrap_stays_in_a_pages_unused_space_or_in_the_index() {
    let Some(server) = on_sqlite().await else { return };
    let person = server.person().await;
    let mut meetings = Vec::new();
    for name in ["aardvark", "buffalo", "cheetah", "dolphin"] {
        let meeting = new_meeting();
        person.put(&meeting, json!({ "title": name, "backlog": true })).await.expect(201);
        meetings.push((name, meeting));
    }
    let rows = "
        WITH RECURSIVE line(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM line WHERE n < 1500)
        INSERT INTO search_entries (meeting_id, kind, text, terms)
        SELECT id, 'speech', title || hex(zeroblob((n * n + 31 * unicode(title)) % 97)), title || n
        FROM line, meetings ORDER BY n, title";
    server.scratch.execute(rows).await;

    for (name, meeting) in meetings {
        assert!(is_on_disk(&server, name));
        person.delete(&meeting).await.expect(204);
        until_erased(&server, &[name]).await;
    }
}

#[tokio::test]
async fn a_start_erases_what_was_deleted_just_before_a_crash() {
    let Some(server) = on_sqlite().await else { return };
    let meeting = json!({ "title": "Zanzibar", "backlog": true });
    server.person().await.put(&new_meeting(), meeting).await.expect(201);
    // Another connection deletes it, so that nothing is erased, and overwrites nothing either.
    let delete = "UPDATE meetings SET deleted = true, title = ''; DELETE FROM search_entries";
    server.scratch.execute(delete).await;
    assert!(is_on_disk(&server, "zanzibar"));

    server.app.finish_erasing().await;
    until_erased(&server, &["zanzibar"]).await;
}
