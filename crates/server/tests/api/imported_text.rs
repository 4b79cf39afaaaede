//! Importing a transcript file.

use serde_json::{Value, json};

use crate::{
    harness::*,
    imports::{import, import_into},
};

pub const CALL: &str = "WEBVTT

00:00:01.000 --> 00:00:05.000
<v Mina Kim>We decided to paint the hall green.

00:00:04.000 --> 00:00:08.000
<v Tom Reed>I will send the budget report by tomorrow.

00:10:00.000 --> 00:10:02.000
<v Mina>Thanks, everybody.
";
/// 7 March 2023 is a Tuesday.
const NOTE: &str = "도서관 회의\n2023.03.07 화 오후 2:00 ・ 1분\n\n\n참석자 1 00:00\n서가를 옮기기로 했습니다.\n\n\
    참석자 2 00:06\n견적서는 제가 모레까지 보내겠습니다.\n";

pub async fn action(person: &Client, meeting: &str) -> Value {
    let action = &person.get(&format!("{meeting}/minutes")).await.expect(200)["actions"][0];
    json!([action["owner"], action["due_date"]])
}

async fn timeline(person: &Client, meeting: &str) -> Value {
    person.get(&format!("{meeting}/timeline")).await.expect(200)
}

#[tokio::test]
async fn a_transcript_becomes_a_meeting_with_speakers_and_minutes_and_no_audio() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    person.put(&meeting, json!({ "backlog": true, "keep_audio_days": 30 })).await.expect(201);
    let (meeting, shown) = import_into(&server, &person, meeting, CALL.as_bytes()).await;
    let facts = ["state", "duration_ms", "audio_whole", "audio_until", "unchecked"];
    assert_eq!(json!(facts.map(|it| &shown[it])), json!(["done", 602_000, false, null, false]));
    assert_eq!(shown["import"]["transcript"], true);
    let speakers =
        Vec::from_iter(person.rows(&meeting).await.iter().map(|it| it["speaker"].clone()));
    assert_eq!(speakers, ["speaker-1", "speaker-2", "speaker-3"]);
    assert_eq!(action(&person, &meeting).await, json!(["Tom Reed", null]));
    assert_eq!(person.search("everybody").await[0]["speaker"], "Mina");
    assert_eq!(ieum_testkit::count(&server.scratch.url, "parts").await, 0);
    person.get(&format!("{meeting}/audio")).await.refused(410, "audio_deleted");
    let again = person.post(&format!("{meeting}/transcribe"), json!({ "language": "en" })).await;
    again.refused(410, "audio_deleted");

    for (path, change) in [
        ("rows/speech-3", json!({ "text": "Thanks, all." })),
        ("speakers/speaker-3", json!({ "merge_into": "speaker-1" })),
        ("speakers/speaker-2", json!({ "name": "Thomas Reed" })),
    ] {
        person.patch(&format!("{meeting}/{path}"), change).await.expect(204);
    }
    assert_eq!(action(&person, &meeting).await[0], "Thomas Reed");
    person.post(&format!("{meeting}/import/complete"), json!({})).await.expect(200);
    server.settle().await;
    assert_eq!(person.rows(&meeting).await.len(), 3);
    assert_eq!(person.search("Thanks all").await[0]["speaker"], "Mina Kim");
}

#[tokio::test]
async fn a_file_gives_its_title_language_and_day_and_its_export_comes_back_the_same() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    person.patch("/api/v1/me", json!({ "time_zone": "Pacific/Kiritimati" })).await.expect(200);
    let new = json!({ "backlog": true, "title": "회의", "language": "auto" });
    person.put(&meeting, new).await.expect(201);
    let (meeting, shown) = import_into(&server, &person, meeting, NOTE.as_bytes()).await;
    let facts = |shown: &Value| json!(["title", "held_on", "held_at"].map(|it| &shown[it]));
    assert_eq!(facts(&shown), json!(["도서관 회의", "2023-03-07", 1_678_140_000_000_i64]));
    assert_eq!(shown["language"], "ko");
    assert_eq!(action(&person, &meeting).await[1], "2023-03-09");

    let exported = person.get(&format!("{meeting}/export?format=json")).await.bytes;
    let (copy, shown_again) = import(&server, &person, &exported).await;
    assert_eq!(facts(&shown_again), facts(&shown));
    assert_eq!(timeline(&person, &copy).await, timeline(&person, &meeting).await);
}

#[tokio::test]
async fn every_row_of_a_long_text_can_be_corrected() {
    let server = Server::start().await;
    let person = server.person().await;
    let text = "and so on ".repeat(300);
    let row = json!({ "id": "a", "kind": "speech", "start_ms": 0, "end_ms": 9000, "text": text });
    // The blanks put the rows into the second part.
    let file = format!("{{{}\"rows\": [{row}]}}", " ".repeat(1_000_000));
    let (meeting, _) = import(&server, &person, file.as_bytes()).await;
    let rows = person.rows(&meeting).await;
    assert_eq!(rows.len(), 2);
    for row in rows {
        let path = format!("{meeting}/rows/{}", row["id"].as_str().unwrap());
        person.patch(&path, json!({ "text": row["text"] })).await.expect(204);
    }
}

#[tokio::test]
async fn a_transcript_that_cannot_be_used_names_its_cause_and_leaves_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let cp949 = b"1\n00:00:01,000 --> 00:00:02,000\n\xc8\xb8\xc0\xc7\n";
    let cue_sheet = "FILE \"a.wav\" WAVE\n TRACK 01 AUDIO\n  INDEX 01 00:00:00\n TRACK 02 AUDIO\n  \
        INDEX 01 03:10:00\n";
    let (bad_time, large) = (CALL.replace("00:00:08.000", "soon"), CALL.repeat(90_000));
    for (file, cause, line) in [
        (&cp949[..], "encoding", None),
        (b"WEBVTT\n", "no_text", None),
        (b"PK\x03\x04 and no more", "not_word", None),
        (br#"{"segments": []}"#, "bad_json", None),
        (bad_time.as_bytes(), "bad_times", Some(6)),
        (large.as_bytes(), "transcript_too_large", None),
        (cue_sheet.as_bytes(), "unreadable", None),
    ] {
        let (meeting, shown) = import(&server, &person, file).await;
        let failure = json!([shown["import"]["failure"], shown["import"]["failure_line"]]);
        assert_eq!(failure, json!([cause, line]));
        assert_eq!(person.rows(&meeting).await, [] as [Value; 0]);
    }
}

#[tokio::test]
async fn audio_that_has_no_nul_byte_is_still_audio() {
    let server = Server::start().await;
    let person = server.person().await;
    let frames = [&[0x04][..], &[0x95; 12]].concat().repeat(100);
    let shown = import(&server, &person, &[&b"#!AMR\n"[..], &frames].concat()).await.1;
    assert_eq!(json!([shown["import"]["transcript"], shown["duration_ms"]]), json!([false, 2000]));
}
