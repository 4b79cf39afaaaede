//! What the last release stored opens whole, and the work that it left unfinished gets done.

use ieum_core::{Checksum, MinutesItem, Timestamp};
use ieum_testkit::{Scratch, count, released, sounds};
use serde_json::{Value, json};

use crate::harness::*;

/// Those that no job has anything left to do for, until their audio's days are over.
const FINISHED: [&str; 2] = ["edited", "audio_deleted"];

struct Upgraded {
    server: Server,
    facts: Value,
}

impl Upgraded {
    async fn start() -> Self {
        let scratch = Scratch::new().await;
        let facts = released::install(&scratch).await;
        let now = Timestamp(facts["now"].as_i64().unwrap());
        Self { server: Server::start_on(scratch, now, Setup::default()).await, facts }
    }

    fn person(&self, name: &str) -> Client {
        let token = self.facts["tokens"][name].as_str().unwrap();
        self.server.anonymous().with("authorization", &format!("Bearer {token}"))
    }

    fn meeting(&self, name: &str) -> &str {
        self.facts["meetings"][name].as_str().unwrap()
    }

    fn old_answers(&self) -> impl DoubleEndedIterator<Item = (&str, &Value)> {
        let answers = self.facts["answers"].as_array().unwrap().iter();
        answers.map(|answer| (answer["path"].as_str().unwrap(), answer))
    }

    fn old_json(&self, path: &str) -> &Value {
        &self.old_answers().rfind(|answer| answer.0 == path).unwrap().1["json"]
    }

    /// Asks again what the release was asked, at the paths that start so.
    async fn assert_same_answers(&self, start: &str) {
        let (mut asked, mut changes) = (0, Vec::new());
        for (path, old) in self.old_answers().filter(|(path, _)| path.starts_with(start)) {
            let new = self.person(old["person"].as_str().unwrap()).get(path).await;
            let mut shown = json!({ "status": new.status, "json": new.json });
            shown["sha256"] = Checksum::of(&new.bytes).to_string().into();
            for part in ["status", "json", "sha256"].into_iter().filter(|it| old.get(it).is_some())
            {
                compare(&format!("{path} {part}"), &old[part], &shown[part], &mut changes);
            }
            asked += 1;
        }
        assert!(asked > 0 && changes.is_empty(), "{}", changes.join("\n"));
    }

    /// Lets some minutes pass. Jobs are left over, since kept audio goes only after 30 days.
    async fn work(&self) {
        for _ in 0..10 {
            self.server.work().await;
            self.server.wait(20);
        }
    }

    /// The meeting is done, with these words once each, and minutes that cite rows which exist.
    async fn assert_done(&self, person: &Client, name: &str, words: &[&str]) {
        let meeting = self.meeting(name);
        assert_eq!(person.state(meeting).await, ["done", "kept"], "{name}");
        let (text, rows) = (person.text(meeting).await, person.rows(meeting).await);
        assert!(words.iter().all(|word| text.matches(word).count() == 1), "{name}: {text}");
        let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
        if minutes["source"] != "edited" {
            let cited = &minutes["decisions"][0]["rows"][0];
            assert!(rows.iter().any(|row| row["id"] == *cited), "{name}: {minutes}");
        }
    }

    async fn assert_first_row_is_kept(&self, person: &Client, name: &str) {
        let (meeting, mut changes) = (self.meeting(name), Vec::new());
        let old = &self.old_json(&format!("{meeting}/timeline"))["rows"][0];
        assert_eq!(old["id"], "speech-1");
        compare(name, old, &person.rows(meeting).await[0], &mut changes);
        assert!(changes.is_empty(), "{}", changes.join("\n"));
    }
}

/// Lists where `new` departs from `old`. An object may gain fields, and nothing else may change.
fn compare(place: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, old) in old {
                match new.get(name) {
                    Some(new) => compare(&format!("{place}.{name}"), old, new, changes),
                    None => changes.push(format!("{place}.{name} is gone")),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                compare(&format!("{place}[{index}]"), old, new, changes);
            }
        }
        _ if old == new => {}
        _ => changes.push(format!("{place} was {old}, and is {new}")),
    }
}

#[tokio::test]
async fn every_answer_of_the_release_is_given_again_and_its_password_and_link_still_work() {
    let upgraded = Upgraded::start().await;
    upgraded.assert_same_answers("/").await;
    assert_eq!(ieum_server::check(&upgraded.server.app).await.unwrap().problems, [""; 0]);

    let visitor = upgraded.server.anonymous();
    let login = json!({ "email": "owner@example.com", "password": "an old password" });
    assert!(visitor.post("/api/v1/session", login).await.status < 300);
    let shared = visitor.post("/api/v1/shared", json!({ "token": upgraded.facts["share"] })).await;
    let rows = upgraded.person("owner").rows(upgraded.meeting("edited")).await;
    assert_eq!(shared.expect(200)["timeline"]["rows"], json!(rows));
}

#[tokio::test]
async fn old_text_is_found_however_it_is_spaced_and_by_a_question() {
    let upgraded = Upgraded::start().await;
    let (owner, url) = (upgraded.person("owner"), &upgraded.server.scratch.url);
    assert_eq!(owner.search("주차장확인").await[0]["text"], "주차장 확인");
    for is_indexed in [false, true] {
        assert_eq!(ieum_testkit::count(url, "passage_indexes").await > 0, is_indexed);
        assert!(
            crate::ask::found(&owner, "Who sends the quarterly reports?").await.contains("Mina")
        );
        upgraded.work().await;
    }
    assert_eq!(ieum_testkit::count(url, "meetings WHERE index_due_since IS NOT NULL").await, 0);
}

#[tokio::test]
async fn the_list_of_actions_has_those_of_the_releases_current_minutes() {
    let upgraded = Upgraded::start().await;
    let (owner, meeting) = (upgraded.person("owner"), upgraded.meeting("edited"));
    owner.patch("/api/v1/me", json!({ "name": "Mina" })).await.expect(200);
    let listed = owner.get("/api/v1/actions?owner=me&done=true").await.expect(200);
    let minutes = owner.get(&format!("{meeting}/minutes")).await.expect(200);
    // The meeting that was being transcribed again has the same action.
    let [_, action] = &listed["actions"].as_array().unwrap()[..] else { panic!("{listed}") };
    assert_eq!(
        json!([action["meeting_id"], action["revision"], action["text"]]),
        json!([id(meeting), minutes["revision"], "보고서 보내기"])
    );
}

#[tokio::test]
async fn queued_work_finishes_by_itself_and_leaves_finished_meetings_as_they_were() {
    let upgraded = Upgraded::start().await;
    let owner = upgraded.person("owner");
    upgraded.work().await;

    upgraded.assert_done(&owner, "half_transcribed", &["friday", "report"]).await;
    upgraded.assert_first_row_is_kept(&owner, "half_transcribed").await;
    upgraded.assert_done(&owner, "import_decoding", &["friday"]).await;
    assert_eq!(upgraded.server.object_count(upgraded.meeting("deleted")).await, 0);
    assert_eq!(owner.state(upgraded.meeting("failed")).await, ["failed", "kept"]);
    for name in FINISHED {
        upgraded.assert_same_answers(upgraded.meeting(name)).await;
    }

    // The release had discarded two rows. Their ids are not used again, and the edits stay.
    upgraded.assert_done(&owner, "transcribing_again", &["friday", "report"]).await;
    let meeting = upgraded.meeting("transcribing_again");
    let rows = owner.rows(meeting).await;
    assert!(rows.iter().all(|row| row["id"] != "speech-1" && row["id"] != "speech-2"));
    let minutes = owner.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!(minutes["actions"][0]["text"], "보고서 보내기");
}

#[tokio::test]
async fn a_pause_an_upload_and_a_failure_are_taken_up_again_and_all_audio_goes_in_its_time() {
    let upgraded = Upgraded::start().await;
    let (owner, colleague) = (upgraded.person("owner"), upgraded.person("colleague"));
    upgraded.server.wait(60);

    let paused = upgraded.meeting("paused");
    let capture = new_capture(paused);
    colleague.put(&capture, json!({ "device": "phone", "started_ms_ago": 0 })).await.expect(201);
    colleague.upload(&capture, &sounds::english("I will send the report."), 80_000).await;
    upgraded.server.wait(5);
    colleague.end(paused).await;

    // Only the file's first part is missing: its header, and silence.
    let import = upgraded.meeting("import_uploading");
    let file = &upgraded.old_json(import)["import"];
    let plan = json!({ "name": file["name"], "bytes": file["bytes"] });
    let plan = owner.put(&format!("{import}/import"), plan).await.expect(200);
    assert_eq!(plan["missing"], json!([0]));
    let mut part = ieum_media::wav_header(file["bytes"].as_u64().unwrap() as u32 - 44);
    part.resize(plan["part_bytes"].as_u64().unwrap() as usize, 0);
    let path = format!("{import}/import/parts/0?sha256={}", Checksum::of(&part));
    owner.send("PUT", &path, part).await.expect(204);
    owner.post(&format!("{import}/import/complete"), json!({})).await.expect(200);

    owner.post(&format!("{}/retry", upgraded.meeting("failed")), json!({})).await.expect(200);
    upgraded.work().await;
    upgraded.assert_done(&colleague, "paused", &["friday", "report"]).await;
    upgraded.assert_first_row_is_kept(&colleague, "paused").await;
    upgraded.assert_done(&owner, "import_uploading", &["friday"]).await;
    upgraded.assert_done(&owner, "failed", &["friday", "report"]).await;

    upgraded.server.wait(29 * 24 * 3600);
    upgraded.work().await;
    assert_eq!(owner.state(upgraded.meeting("edited")).await, ["done", "kept"]);
    upgraded.server.wait(24 * 3600);
    upgraded.server.settle().await;
    for (name, meeting) in upgraded.facts["meetings"].as_object().unwrap() {
        assert_eq!(upgraded.server.object_count(meeting.as_str().unwrap()).await, 0, "{name}");
    }
    upgraded.assert_same_answers(&format!("{}/timeline", upgraded.meeting("edited"))).await;
}

#[tokio::test]
async fn only_a_workspace_that_kept_audio_stays_lossless_and_audio_that_was_kept_never_changes() {
    let upgraded = Upgraded::start().await;
    let mut seen = Vec::new();
    for person in ["owner", "colleague"].map(|name| upgraded.person(name)) {
        let me = person.get("/api/v1/me").await.expect(200);
        for workspace in me["workspaces"].as_array().unwrap() {
            assert_eq!(workspace["lossless_audio"], workspace["keep_audio_days"] != 0);
            seen.push(workspace["lossless_audio"] == true);
        }
    }
    assert!(seen.contains(&true));

    let (owner, edited) = (upgraded.person("owner"), upgraded.meeting("edited"));
    let before = owner.get(&format!("{edited}/audio")).await.bytes;
    let workspace = upgraded.old_json(edited)["workspace_id"].as_str().unwrap();
    let choice = json!({ "lossless_audio": false });
    owner.patch(&format!("/api/v1/workspaces/{workspace}"), choice).await.expect(200);
    owner.patch(edited, json!({ "keep_audio_days": 40 })).await.expect(200);
    upgraded.work().await;
    assert!(owner.get(&format!("{edited}/audio")).await.bytes == before);
}

#[test]
fn the_comparison_allows_a_new_field_and_no_other_change() {
    let old = json!({ "rows": [{ "id": 1, "end": null }] });
    let changes = |new: Value| {
        let mut changes = Vec::new();
        compare("", &old, &new, &mut changes);
        changes.len()
    };
    assert_eq!(changes(json!({ "rows": [{ "id": 1, "end": null, "new": 1 }], "new": 1 })), 0);
    assert_eq!(changes(json!({ "rows": [{ "id": 2 }] })), 2);
    assert_eq!(changes(json!({ "rows": [{ "id": 1, "end": null }, {}] })), 1);
}

#[tokio::test]
async fn old_actions_get_their_dates_and_a_change_is_indexed_before_old_meetings() {
    let upgraded = Upgraded::start().await;
    let (server, meeting) = (&upgraded.server, upgraded.meeting("edited"));
    let (_, old) = upgraded.old_answers().find(|(path, _)| path.starts_with(meeting)).unwrap();
    let person = upgraded.person(old["person"].as_str().unwrap());
    let tx = server.db.write().await.unwrap();
    let meeting_id = id(meeting).parse().unwrap();
    let mut stored = tx.minutes(meeting_id, None).await.unwrap().unwrap();
    let (text, due) = ("Call the printer.".into(), Some("by tomorrow".into()));
    stored.minutes.actions = vec![MinutesItem { text, due, ..MinutesItem::default() }];
    tx.amend_minutes(meeting_id, &stored).await.unwrap();
    tx.commit().await.unwrap();

    person.patch(meeting, json!({ "title": "Renamed" })).await.expect(200);
    let ahead = count(&server.scratch.url, "jobs WHERE task = 'index_passages' AND priority < 2");
    assert_eq!(ahead.await, 1);

    upgraded.work().await;
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert!(minutes["actions"][0]["due_date"].is_string(), "{minutes}");
    assert_eq!(minutes["revision"], stored.revision);
}
