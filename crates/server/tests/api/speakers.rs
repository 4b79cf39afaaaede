//! Who spoke, with the real models and two of espeak's voices.

use std::path::PathBuf;

use ieum_core::{Findings, Pass, Role, SAMPLE_RATE, Samples, WorkspaceId};
use ieum_server::Options;
use ieum_speech::DiarizerLoader;
use ieum_testkit::{
    count,
    services::voice_model,
    sounds::{bytes, say, silence},
};
use serde_json::{Value, json};

use crate::harness::*;

const MAN: &str = "en-us";
const WOMAN: &str = "en-us+f4";
const CHUNK: usize = 5 * SAMPLE_RATE as usize;
const WEEK: i64 = 7 * 24 * 3600;

/// A word of each, which the tests find its row by, is in [`WORDS`].
const TALK: [(&str, &str); 4] = [
    (MAN, "Can we meet again on Friday morning to talk about the new project and its price?"),
    (WOMAN, "I will send the report to everybody before the end of the week, as we agreed."),
    (MAN, "That is very good news for the whole team, and for all of the people who buy from us."),
    (WOMAN, "We decided to open the new office in the summer, when the building is ready for it."),
];
const WORDS: [&str; 4] = ["friday", "report", "news", "decided"];

fn talk(turns: &[(&str, &str)]) -> Vec<i16> {
    turns.iter().flat_map(|(voice, text)| [say(voice, text), silence(1)].concat()).collect()
}

async fn with_voice_model(model: PathBuf) -> Server {
    let loader = DiarizerLoader::new(None, Some(model));
    loader.ready().await;
    let options = Options { diarizer: Some(loader), ..Options::default() };
    Server::start_as(Setup { options, ..Setup::default() }).await
}

async fn start() -> Option<(Server, Client)> {
    let server = with_voice_model(voice_model()?).await;
    let person = server.person().await;
    Some((server, person))
}

/// Uploads a capture's audio, and closes it.
async fn speak(server: &Server, person: &Client, capture: &str, audio: &[i16]) {
    person.upload(capture, audio, CHUNK).await;
    server.wait((audio.len() / SAMPLE_RATE as usize) as i64 + 1);
    let closed = json!({ "reason": "paused", "chunks": audio.len().div_ceil(CHUNK) });
    person.post(&format!("{capture}/close"), closed).await.expect(200);
    server.work().await;
}

async fn finish(server: &Server, person: &Client, meeting: &str) {
    person.end(meeting).await;
    for _ in 0..2 {
        server.work().await;
        server.wait(10);
    }
}

async fn held(server: &Server, person: &Client, audio: &[i16]) -> String {
    let Recording { meeting, capture } = person.record().await;
    speak(server, person, &capture, audio).await;
    finish(server, person, &meeting).await;
    meeting
}

async fn row_with(person: &Client, meeting: &str, word: &str) -> Value {
    let rows = person.rows(meeting).await;
    let has =
        |row: &&Value| row["text"].as_str().is_some_and(|it| it.to_lowercase().contains(word));
    rows.iter().find(has).unwrap_or_else(|| panic!("no `{word}` in {rows:?}")).clone()
}

/// The number of the speaker who says each of `words`, or 0.
async fn who_says(person: &Client, meeting: &str, words: &[&str]) -> Vec<u16> {
    let mut numbers = Vec::new();
    for word in words {
        let row = row_with(person, meeting, word).await;
        numbers.push(row["speaker"].as_str().map_or(0, |id| id[8..].parse().unwrap()));
    }
    numbers
}

async fn speakers(person: &Client, meeting: &str) -> Value {
    person.get(&format!("{meeting}/timeline")).await.expect(200)["speakers"].take()
}

async fn voiceprints(server: &Server) -> i64 {
    count(&server.scratch.url, "voiceprints").await
}

async fn join(server: &Server, owner: &Client) -> Client {
    let (member, tx) = (server.person().await, server.db.write().await.unwrap());
    tx.set_member(WorkspaceId(owner.user.0), member.user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    member
}

#[tokio::test]
async fn people_keep_their_labels_and_names_across_a_pause_and_reach_polls_search_and_exports() {
    let Some((server, person)) = start().await else { return };
    let Recording { meeting, capture } = person.record().await;
    speak(&server, &person, &capture, &talk(&TALK[..2])).await;
    assert_eq!(who_says(&person, &meeting, &WORDS[..2]).await, [1, 2]);
    let changes = async |cursor: &Value| {
        let after = cursor.as_str().unwrap_or_default();
        person.get(&format!("{meeting}/changes?after={after}")).await.expect(200)
    };
    let cursor = changes(&Value::Null).await["cursor"].take();

    let second = format!("{meeting}/speakers/speaker-2");
    person.patch(&second, json!({ "name": " 김\n민지 " })).await.expect(204);
    let named = changes(&cursor).await;
    assert_eq!((&named["speakers"][1]["name"], &named["rows"]), (&json!("김 민지"), &json!([])));
    assert_ne!(named["cursor"], cursor, "or viewers would get no event");

    // The woman is the first to speak on the other device.
    server.wait(60);
    let phone = new_capture(&meeting);
    person.put(&phone, json!({ "device": "phone", "started_ms_ago": 0 })).await.expect(201);
    speak(&server, &person, &phone, &talk(&[TALK[3], TALK[2]])).await;
    assert_eq!(person.get(&meeting).await.json["labelling"], "pending");
    finish(&server, &person, &meeting).await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert_eq!(person.get(&meeting).await.json["labelling"], "done");
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [1, 2, 1, 2]);
    let polled = changes(&cursor).await["rows"].take();
    assert!(polled.as_array().unwrap().contains(&row_with(&person, &meeting, "decided").await));

    let export = person.get(&format!("{meeting}/export?format=txt")).await.bytes;
    let export = String::from_utf8(export.into()).unwrap();
    assert!(export.contains("Attendees: Speaker 1, 김 민지\n"), "{export}");
    assert!(
        export.lines().any(|it| it.starts_with("김 민지: ") && it.contains("report")),
        "{export}"
    );

    let search = async |query: &str| {
        let mut found = person.get(&format!("/api/v1/search?{query}")).await.expect(200);
        let hits = found["hits"].as_array_mut().unwrap().iter_mut();
        Vec::from_iter(hits.filter(|hit| hit["kind"] == "speech").map(|hit| hit["speaker"].take()))
    };
    let hers = "speaker=%EA%B9%80+%EB%AF%BC%EC%A7%80";
    assert_eq!(search("q=news").await, [Value::Null]);
    assert_eq!(search(&format!("q=news&{hers}")).await.len(), 0);
    assert_eq!(search(&format!("q=report&{hers}")).await, ["김 민지"]);
}

#[tokio::test]
async fn a_row_that_is_split_while_somebody_edits_it_takes_their_edit_whole() {
    let Some((server, person)) = start().await else { return };
    let audio = talk(&TALK[..2]);
    for edit in [json!({ "text": "All of it." }), json!({ "speaker": "speaker-2" })] {
        let Recording { meeting, capture } = person.record().await;
        person.upload(&capture, &audio, CHUNK).await;
        // An engine has written one row across both people.
        let tx = server.db.write().await.unwrap();
        let before = tx.lock_meeting(id(&meeting).parse().unwrap()).await.unwrap().unwrap();
        let (mut after, own) = (before.clone(), id(&capture).parse().unwrap());
        let all = Samples::ZERO..Samples(audio.len() as i64);
        let said = [(all.clone(), format!("{} {}", TALK[0].1, TALK[1].1))];
        let rows = after.transcribed(Pass::First, own, all.clone(), said).unwrap();
        after.checked(Pass::First, own, all, Findings::default()).unwrap();
        tx.save_speech(after.id(), &rows).await.unwrap();
        tx.save_meeting(&before, &after).await.unwrap();
        tx.commit().await.unwrap();
        server.wait(30);
        finish(&server, &person, &meeting).await;

        let said = async || {
            let rows =
                person.rows(&meeting).await.into_iter().filter(|row| row["kind"] == "speech");
            Value::from_iter(rows.map(|row| json!([row["speaker"], row["text"]])))
        };
        assert_eq!(said().await, json!([["speaker-1", TALK[0].1], ["speaker-2", TALK[1].1]]));
        person.patch(&format!("{meeting}/rows/speech-1"), edit.clone()).await.expect(204);
        if edit["text"].is_string() {
            assert_eq!(person.text(&meeting).await, "all of it.");
            assert!(person.search("report").await.iter().all(|hit| hit["kind"] != "speech"));
        } else {
            assert_eq!(said().await, json!([["speaker-2", TALK[0].1], ["speaker-2", TALK[1].1]]));
        }
    }
}

#[tokio::test]
async fn what_a_person_set_outlasts_a_new_transcript_and_the_voiceprints() {
    let Some((server, person)) = start().await else { return };
    person.patch(&person.workspace(), json!({ "keep_audio_days": 30 })).await.expect(200);
    let meeting = held(&server, &person, &talk(&TALK)).await;
    let missed = person.post(&format!("{meeting}/speakers"), json!({ "name": "Ana" })).await;
    let missed = missed.expect(201)["id"].take();
    assert_eq!(speakers(&person, &meeting).await[2]["speech_ms"], 0);
    let row = row_with(&person, &meeting, "news").await["id"].take();
    let row = format!("{meeting}/rows/{}", row.as_str().unwrap());
    person.patch(&row, json!({ "speaker": missed })).await.expect(204);
    person.patch(&row, json!({ "speaker": "speaker-9" })).await.refused(404, "unknown_speaker");
    person.patch(&row, json!({})).await.refused(422, "invalid_request");
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [1, 2, 3, 2]);

    // They ended 20 s ago.
    server.wait(WEEK - 21);
    server.work().await;
    assert!(voiceprints(&server).await > 0);
    server.wait(1);
    server.work().await;
    assert_eq!(voiceprints(&server).await, 0);
    let claim = format!("{meeting}/speakers/speaker-1/claim");
    person.post(&claim, json!({})).await.refused(422, "too_little_voice");

    for _ in 0..2 {
        person
            .post(&format!("{meeting}/transcribe"), json!({ "language": "en" }))
            .await
            .expect(200);
        server.work().await;
        assert_eq!(person.state(&meeting).await, ["done", "kept"]);
        assert_eq!(who_says(&person, &meeting, &WORDS).await, [1, 2, 3, 2]);
    }
    let stale = json!({ "rows": [id(&row)], "speaker": null });
    person.patch(&format!("{meeting}/rows"), stale).await.refused(404, "not_found");

    let merge = json!({ "merge_into": "speaker-1" });
    person.patch(&format!("{meeting}/speakers/speaker-3"), merge).await.expect(204);
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [1, 2, 1, 2]);
    let left = speakers(&person, &meeting).await;
    assert_eq!((left.as_array().unwrap().len(), &left[0]["name"]), (2, &json!("Ana")));
}

#[tokio::test]
async fn a_member_who_consents_is_named_in_later_meetings_until_they_delete_their_voice() {
    let Some((server, owner)) = start().await else { return };
    let (member, stranger) = (join(&server, &owner).await, server.person().await);
    member.patch("/api/v1/me", json!({ "name": "Mina" })).await.expect(200);
    let audio = talk(&TALK);
    let first = held(&server, &owner, &audio).await;
    let claim = format!("{first}/speakers/speaker-2/claim");
    member.post(&claim, json!({})).await.expect(204);
    owner.post(&claim, json!({})).await.refused(409, "speaker_taken");
    let remembered =
        async |who: &Client| who.get("/api/v1/me").await.json["voice_remembered"] == true;
    assert!(remembered(&member).await && !remembered(&owner).await);

    // The man's voice is remembered too, but for somebody who is no member.
    let reading = bytes(&talk(&[TALK[0], TALK[2], (MAN, TALK[1].1)]));
    stranger.send("PUT", "/api/v1/me/voice", reading.clone()).await.expect(204);
    let short = reading[..4 * 32_000].to_vec();
    owner.send("PUT", "/api/v1/me/voice", short).await.refused(422, "too_little_voice");
    owner
        .send("PUT", "/api/v1/me/voice", vec![0; 61 * 32_000])
        .await
        .refused(413, "body_too_large");

    let swapped =
        talk(&[(WOMAN, TALK[0].1), (MAN, TALK[1].1), (WOMAN, TALK[2].1), (MAN, TALK[3].1)]);
    let later = held(&server, &owner, &swapped).await;
    let found = speakers(&owner, &later).await;
    let who = |at: usize| ["name", "user_id", "recognised"].map(|field| found[at][field].clone());
    assert_eq!(who(0), [json!("Mina"), json!(member.user), json!(true)], "{found}");
    assert_eq!(who(1), [Value::Null, Value::Null, json!(false)], "{found}");

    let token = owner.post(&format!("{later}/shares"), json!({})).await.expect(201)["token"].take();
    let shared = server.anonymous().post("/api/v1/shared", json!({ "token": token })).await;
    let shared = shared.expect(200).to_string();
    assert!(shared.contains("Mina") && !shared.contains(&member.user.to_string()), "{shared}");

    owner.patch(&owner.workspace(), json!({ "remember_voices": false })).await.expect(200);
    member.post(&claim, json!({})).await.refused(409, "voices_off");
    let unnamed = held(&server, &owner, &swapped).await;
    assert_eq!(speakers(&owner, &unnamed).await[0]["name"], Value::Null);

    member.delete("/api/v1/me/voice").await.expect(204);
    assert!(!remembered(&member).await && remembered(&stranger).await);
}

#[tokio::test]
async fn no_voiceprint_is_left_by_a_deleted_meeting_or_made_in_a_workspace_that_wants_none() {
    let Some((server, person)) = start().await else { return };
    let audio = talk(&TALK[..2]);
    let deleted = held(&server, &person, &audio).await;
    person.delete(&deleted).await.expect(204);
    assert_eq!(voiceprints(&server).await + count(&server.scratch.url, "utterances").await, 0);

    let earlier = held(&server, &person, &audio).await;
    let Recording { meeting, capture } = person.record().await;
    assert!(voiceprints(&server).await > 0);
    person.patch(&person.workspace(), json!({ "label_speakers": false })).await.expect(200);
    speak(&server, &person, &capture, &audio).await;
    finish(&server, &person, &meeting).await;
    assert_eq!(voiceprints(&server).await, 0);
    assert_eq!(who_says(&person, &earlier, &WORDS[..2]).await, [1, 2]);
    assert_eq!(who_says(&person, &meeting, &WORDS[..2]).await, [0, 0]);
    assert_eq!(person.get(&meeting).await.json["labelling"], "off");
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
}

#[tokio::test]
async fn a_moved_meeting_has_voiceprints_only_where_its_new_workspace_wants_them() {
    let Some((server, person)) = start().await else { return };
    let (id, audio) = (uuid::Uuid::new_v4(), talk(&TALK[..2]));
    let discreet = format!("/api/v1/workspaces/{id}");
    server.wait(1);
    person.put(&discreet, json!({ "name": "Discreet" })).await.expect(201);
    person.patch(&discreet, json!({ "label_speakers": false })).await.expect(200);
    let meeting = held(&server, &person, &audio).await;
    assert!(voiceprints(&server).await > 0);

    person.patch(&meeting, json!({ "workspace_id": id })).await.expect(200);
    server.work().await;
    assert_eq!(voiceprints(&server).await, 0);
    assert_eq!(who_says(&person, &meeting, &WORDS[..2]).await, [1, 2]);
}

#[tokio::test]
async fn without_the_model_rows_are_named_by_hand_and_a_new_transcript_catches_up() {
    let Some(model) = voice_model() else { return };
    let server = with_voice_model(env!("CARGO_MANIFEST_PATH").into()).await;
    let person = server.person().await;
    person.patch(&person.workspace(), json!({ "keep_audio_days": 30 })).await.expect(200);
    let meeting = held(&server, &person, &talk(&TALK)).await;
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);
    assert_eq!(person.get(&meeting).await.json["labelling"], "no_model");
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [0; 4]);
    let reading = person.send("PUT", "/api/v1/me/voice", vec![0; 2]).await;
    reading.refused(503, "voice_model_missing");

    let me = json!({ "user_id": person.user });
    let speaker = person.post(&format!("{meeting}/speakers"), me).await.expect(201)["id"].take();
    let rows = [row_with(&person, &meeting, "decided").await["id"].take()];
    let run = json!({ "rows": rows, "speaker": speaker });
    person.patch(&format!("{meeting}/rows"), run).await.expect(204);
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [0, 0, 0, 1]);

    let options =
        Options { diarizer: Some(DiarizerLoader::new(None, Some(model))), ..Options::default() };
    options.diarizer.as_ref().unwrap().ready().await;
    let server = server.restart(Setup { options, ..Setup::default() }).await;
    let person = person.at(&server);
    person.post(&format!("{meeting}/transcribe"), json!({ "language": "en" })).await.expect(200);
    server.work().await;
    assert_eq!(person.get(&meeting).await.json["labelling"], "done");
    assert_eq!(who_says(&person, &meeting, &WORDS).await, [2, 3, 2, 1]);
}
