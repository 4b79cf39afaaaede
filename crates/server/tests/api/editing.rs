use ieum_testkit::sounds::{english, silence};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::harness::*;

fn edited(minutes: &Value, text: &str) -> Value {
    let mut edit = minutes.clone();
    edit["base_revision"] = minutes["revision"].clone();
    edit["summary"] = json!([{ "text": text, "rows": ["speech-1"] }]);
    edit
}

#[tokio::test]
async fn a_correction_reaches_readers_the_search_and_regenerated_minutes() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    let seen = person.get(&format!("{meeting}/changes")).await.expect(200);
    let (row, text) = (format!("{meeting}/rows/speech-1"), "금요일에 배포하기로 했습니다.");
    person
        .patch(&format!("{meeting}/rows/speech-99"), json!({ "text": text }))
        .await
        .refused(404, "not_found");
    person.patch(&row, json!({ "text": text })).await.expect(204);

    let since = format!("{meeting}/changes?after={}", seen["cursor"].as_str().unwrap());
    assert_eq!(person.get(&since).await.json["rows"][0]["text"], text);
    person.post(&format!("{meeting}/minutes/regenerate"), json!({})).await.expect(200);
    assert_eq!(person.state(&meeting).await, ["processing", "deleted"]);
    server.settle().await;
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!(minutes["decisions"], json!([{ "text": text, "rows": ["speech-1"] }]));
    assert_eq!(person.search("office").await, [] as [Value; 0]);
    assert!(person.search("배포").await.iter().all(|hit| hit["row_id"] == "speech-1"));
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
}

#[tokio::test]
async fn a_row_that_changed_meanwhile_is_not_overwritten_and_an_emptied_one_is_removed() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    let seen = person.get(&format!("{meeting}/changes")).await.expect(200);
    let (row, base) = (format!("{meeting}/rows/speech-2"), &seen["rows"][1]["text"]);
    let write = async |text| person.patch(&row, json!({ "text": text, "base_text": base })).await;
    write("One tab's words.").await.expect(204);
    write("One tab's words.").await.expect(204);
    write("The other's.").await.refused(409, "changed_meanwhile");
    assert_eq!(person.search("tab").await.len(), 1);

    person.patch(&row, json!({ "text": " " })).await.expect(204);
    let since = format!("{meeting}/changes?after={}", seen["cursor"].as_str().unwrap());
    assert_eq!(person.get(&since).await.json["removed"], json!(["speech-2"]));
    assert_eq!((person.rows(&meeting).await.len(), person.search("tab").await.len()), (1, 0));
    assert!(!person.search("report").await.is_empty(), "the minutes quote it");
    server.settle().await;
    assert_eq!(person.search("report").await.len(), 0);
}

#[tokio::test]
async fn edits_make_revisions_and_one_from_a_stale_page_is_refused() {
    let server = Server::start().await;
    let person = server.person().await;
    let path = format!("{}/minutes", server.finished(&person).await.meeting);
    let first = person.get(&path).await.expect(200);
    let second = person.put(&path, edited(&first, "Mine.")).await.expect(200);
    assert_eq!((&second["revision"], &second["source"]), (&json!(2), &json!("edited")));
    assert_eq!(person.put(&path, edited(&first, "Mine.")).await.expect(200), second, "a retry");
    person.put(&path, edited(&first, "Theirs.")).await.refused(409, "minutes_changed");

    let mut invented = edited(&second, "Cited.");
    invented["summary"][0]["rows"] = json!(["speech-99"]);
    person.put(&path, invented).await.refused(422, "invalid_request");
    assert_eq!(person.get(&format!("{path}?revision=1")).await.json, first);
    assert_eq!(
        person.get(&format!("{path}/revisions")).await.json["revisions"][1]["source"],
        "excerpts"
    );
}

#[tokio::test]
async fn an_owner_and_a_heading_are_found_and_a_restored_revision_keeps_its_source() {
    let server = Server::start().await;
    let person = server.person().await;
    let path = format!("{}/minutes", server.finished(&person).await.meeting);
    let mut first = person.get(&path).await.expect(200);
    let mut edit = edited(&first, "Mine.");
    (edit["title"], edit["actions"][0]["owner"]) = ("Relocation".into(), "민아".into());
    person.put(&path, edit).await.expect(200);
    assert_eq!(
        [person.search("relocation").await.len(), person.search("민아").await.len()],
        [1, 1]
    );

    first["base_revision"] = 2.into();
    assert_eq!(person.put(&path, first).await.expect(200)["source"], "excerpts");
}

#[tokio::test]
async fn late_audio_never_replaces_minutes_with_a_tick_but_regenerating_does() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = server.finished(&person).await;
    let path = format!("{meeting}/minutes");
    let tick = json!({ "revision": 1, "done": true });
    let ticked = person.put(&format!("{path}/actions/0"), tick.clone()).await.expect(200);
    assert_eq!(ticked["actions"][0]["done"], true);

    person
        .chunk(&capture, 99, 20 * 16_000, &english("Thank you all for coming."))
        .await
        .expect(200);
    server.settle().await;
    let kept = person.get(&path).await.expect(200);
    assert_eq!((&kept["actions"], &kept["newer_revision"]), (&ticked["actions"], &json!(2)));

    person.post(&format!("{path}/regenerate"), json!({})).await.expect(200);
    server.settle().await;
    assert_eq!(person.get(&path).await.json["revision"], 3);
    person.put(&format!("{path}/actions/0"), tick).await.refused(409, "minutes_changed");
}

#[tokio::test]
async fn a_note_sits_where_it_was_typed_however_late_it_arrives_and_stays_deleted() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    server.wait(100);
    let (note, typed) = (
        format!("{meeting}/notes/{}", Uuid::new_v4()),
        json!({ "text": "예산 확인", "noted_ms_ago": 93_000 }),
    );
    person.put(&note, typed.clone()).await.expect(201);
    let in_the_pause = json!({ "text": "", "noted_ms_ago": 50_000 });
    person.put(&format!("{meeting}/notes/{}", Uuid::new_v4()), in_the_pause).await.expect(201);
    person.upload(&capture, &silence(10), 80_000).await;
    person.post(&format!("{capture}/close"), json!({ "reason": "paused" })).await.expect(200);
    server.wait(5);
    assert_eq!(person.put(&note, typed.clone()).await.expect(200)["at_ms"], 7_000);

    let notes = async || person.get(&format!("{meeting}/notes")).await.json["notes"].clone();
    assert_eq!(notes().await[1]["at_ms"], 10_000);
    assert_eq!(person.search("예산").await[0]["note_id"], id(&note));
    person.delete(&note).await.expect(204);
    person.put(&note, typed).await.expect(200);
    assert_eq!(
        (notes().await.as_array().unwrap().len(), person.search("예산").await.len()),
        (1, 0)
    );
}

#[tokio::test]
async fn an_export_is_named_after_a_korean_title_and_no_title_breaks_out_of_the_header() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    person.patch(&meeting, json!({ "title": "../회의\"\r\nX: 1" })).await.expect(200);
    let answer = person.get(&format!("{meeting}/export?format=md&part=minutes")).await;
    let name = "filename*=UTF-8''%ED%9A%8C%EC%9D%98%20X%201.md";
    assert_eq!(
        answer.headers["content-disposition"],
        format!("attachment; filename=\"ieum.md\"; {name}")
    );
    assert!(String::from_utf8_lossy(&answer.bytes).contains("Friday"));
}

#[tokio::test]
async fn an_export_is_dated_in_the_readers_time_zone() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    person.put(&meeting, json!({ "title": "Weekly" })).await.expect(201);
    let export = format!("{meeting}/export?format=txt&part=minutes");
    for (query, date) in [
        ("", "2023-11-14 22:13 UTC"),
        ("&time_zone=UTC", "2023-11-14 22:13 UTC"),
        // What Chromium says on a machine whose zone it cannot tell.
        ("&time_zone=Etc/Unknown", "2023-11-14 22:13 UTC"),
        ("&time_zone=Asia/Seoul", "2023-11-15 07:13 UTC+09:00"),
        // Browsers still give this older name.
        ("&time_zone=Asia/Calcutta", "2023-11-15 03:43 UTC+05:30"),
        ("&time_zone=Australia/Sydney", "2023-11-15 09:13 UTC+11:00"),
        ("&time_zone=-05:00", "2023-11-14 17:13 UTC-05:00"),
    ] {
        let file = person.get(&format!("{export}{query}")).await.bytes;
        assert_eq!(String::from_utf8_lossy(&file).lines().nth(1), Some(date));
    }
    person.get(&format!("{export}&time_zone=Mars/Olympus")).await.refused(422, "invalid_request");
}
