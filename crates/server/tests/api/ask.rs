//! Finding passages by their words.

use ieum_testkit::count;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{harness::*, imports::import_into, teams::team};

pub const ASK: &str = "/api/v1/ask";
pub const PRICES: [&str; 3] = [
    "Mina: We decided to raise the price to ninety euros.",
    "Tom: I will send the brochure to the printer by Friday.",
    "Mina: Good, the canteen closes early today.",
];

/// A finished meeting, in which each of `rows` is `Name: words`.
pub async fn held(
    server: &Server,
    person: &Client,
    new: Value,
    rows: &[impl AsRef<str>],
) -> String {
    let cue = |(at, row): (usize, &_)| {
        let (name, words) = AsRef::<str>::as_ref(row).split_once(": ").unwrap();
        let minute = format!("{:02}:{:02}", at / 60, at % 60);
        format!("\n{minute}:00.000 --> {minute}:05.000\n<v {name}>{words}\n")
    };
    let file = format!("WEBVTT\n{}", String::from_iter(rows.iter().enumerate().map(cue)));
    let (meeting, mut new) = (new_meeting(), new);
    new["backlog"] = true.into();
    person.put(&meeting, new).await.expect(201);
    import_into(server, person, meeting, file.as_bytes()).await.0
}

/// Rows that are a passage each, and share no subject with any question.
pub fn chatter(count: usize) -> Vec<String> {
    (0..count)
        .map(|at| format!("Tom: Item x{at} {}.", "and so on and so forth ".repeat(12)))
        .collect()
}

pub async fn passages(person: &Client, asking: Value) -> Vec<Value> {
    person.post(ASK, asking).await.expect(200)["passages"].as_array().unwrap().clone()
}

/// The text of all that is found.
pub async fn found(person: &Client, question: &str) -> String {
    let passages = passages(person, json!({ "question": question })).await;
    Vec::from_iter(passages.iter().map(|it| it["text"].as_str().unwrap())).join("\n")
}

fn fields<const N: usize>(passage: &Value, names: [&str; N]) -> Value {
    json!(names.map(|name| &passage[name]).to_vec())
}

#[tokio::test]
async fn a_question_finds_the_decision_and_its_turns_with_their_meeting_time_and_speaker() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = held(&server, &person, json!({ "title": "Spring catalogue" }), &PRICES).await;
    held(&server, &person, json!({}), &["지민: 결제 기능 출시는 3월 14일로 하기로 했습니다."])
        .await;

    let question = json!({ "question": "What did we decide about the prices?" });
    let asked = person.post(ASK, question).await.expect(200);
    let about = ["answer", "can_answer", "meaning", "indexing"];
    assert_eq!(fields(&asked, about), json!([null, false, "off", 0]));
    let shown = ["meeting_id", "kind", "rows", "row_id", "speaker", "title"];
    assert_eq!(
        json!(Vec::from_iter(
            asked["passages"].as_array().unwrap().iter().map(|it| fields(it, shown))
        )),
        json!([
            [id(&meeting), "decision", ["speech-1"], "speech-1", "Mina", "Spring catalogue"],
            [
                id(&meeting),
                "speech",
                ["speech-1", "speech-2", "speech-3"],
                "speech-1",
                "Mina",
                "Spring catalogue"
            ],
        ])
    );
    let canteen =
        &passages(&person, json!({ "question": "When does the canteen close?" })).await[0];
    assert_eq!(fields(canteen, ["row_id", "start_ms"]), json!(["speech-3", 120_000]));
    assert!(found(&person, "결제 출시일 언제로 정했지?").await.contains("3월 14일"));
    assert_eq!(found(&person, "Who won the regatta?").await, "");

    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    person.put(&note, json!({ "text": "Call the landlord" })).await.expect(201);
    let noted = &passages(&person, json!({ "question": "landlord" })).await[0];
    assert_eq!(fields(noted, ["kind", "note_id"]), json!(["note", id(&note)]));
    assert_eq!(passages(&person, json!({ "question": "catalogues" })).await[0]["kind"], "title");
}

#[tokio::test]
async fn filters_narrow_it_to_days_a_speaker_a_kind_or_a_meeting() {
    let server = Server::start().await;
    let person = server.person().await;
    person.patch("/api/v1/me", json!({ "time_zone": "Asia/Seoul" })).await.expect(200);
    // 08:00 on 2 March 2026 in Seoul, when it is still the 1st in UTC.
    let march = held(&server, &person, json!({ "held_at": 1_772_406_000_000_i64 }), &PRICES).await;
    let may = held(&server, &person, json!({ "held_on": "2026-05-04" }), &PRICES).await;
    let meetings = async |mut asking: Value| {
        asking["question"] = "brochure".into();
        let found = passages(&person, asking).await;
        let has = |meeting| found.iter().any(|it| it["meeting_id"] == id(meeting));
        [has(&march), has(&may)]
    };
    assert_eq!(meetings(json!({ "from": "2026-03-02", "to": "2026-03-02" })).await, [true, false]);
    assert_eq!(meetings(json!({ "from": "2026-03-03" })).await, [false, true]);
    assert_eq!(meetings(json!({ "meeting_id": id(&may) })).await, [false, true]);
    assert_eq!(meetings(json!({ "speaker": " tom" })).await, [true; 2]);
    assert_eq!(meetings(json!({ "speaker": "Mina" })).await, [false; 2]);
    assert_eq!(meetings(json!({ "kind": "action" })).await, [true; 2]);
    assert_eq!(meetings(json!({ "kind": "decision" })).await, [false; 2]);
    let hits =
        person.get("/api/v1/search?q=canteen&to=2026-03-02").await.expect(200)["hits"].clone();
    assert!(
        hits[0].is_object()
            && hits.as_array().unwrap().iter().all(|it| it["meeting_id"] == id(&march))
    );

    let decisions = passages(&person, json!({ "question": "What did we decide?" })).await;
    let listed = Vec::from_iter(decisions.iter().map(|it| fields(it, ["meeting_id", "kind"])));
    assert_eq!(listed, [json!([id(&may), "decision"]), json!([id(&march), "decision"])]);
}

#[tokio::test]
async fn a_change_holds_at_once_and_after_the_job_and_a_deletion_leaves_no_index() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = held(&server, &person, json!({}), &PRICES).await;
    assert!(found(&person, "canteen").await.contains("canteen"));

    let row = format!("{meeting}/rows/speech-3");
    person.patch(&row, json!({ "text": "The library closes early." })).await.expect(204);
    let rename = json!({ "name": "Thomas" });
    person.patch(&format!("{meeting}/speakers/speaker-2"), rename).await.expect(204);
    let decision = |text, superseded| json!({ "text": text, "rows": [], "superseded": superseded });
    let decisions = [decision("The logo is green.", true), decision("The logo is blue.", false)];
    let edit = json!({ "base_revision": 1, "summary": [], "decisions": decisions, "actions": [] });
    person.put(&format!("{meeting}/minutes"), edit).await.expect(200);
    for indexing in [1, 0] {
        let asked = person.post(ASK, json!({ "question": "logo" })).await.expect(200);
        let logos = [0, 1].map(|at| fields(&asked["passages"][at], ["text", "superseded"]));
        assert_eq!(
            json!(logos),
            json!([["The logo is blue.", false], ["The logo is green.", true]])
        );
        assert_eq!(asked["indexing"], indexing);
        assert_eq!(found(&person, "canteen").await, "");
        assert!(found(&person, "libraries").await.contains("library"));
        let by = |name| passages(&person, json!({ "question": "printer", "speaker": name }));
        assert_eq!([by("Thomas").await.len(), by("Tom").await.len()], [1, 0]);
        server.settle().await;
    }

    person.patch(&row, json!({ "text": "" })).await.expect(204);
    assert_eq!(found(&person, "library").await, "");
    person.delete(&meeting).await.expect(204);
    assert_eq!(found(&person, "price").await, "");
    server.settle().await;
    assert_eq!(count(&server.scratch.url, "passage_indexes").await, 0);
}

#[tokio::test]
async fn a_meeting_that_one_may_not_see_reaches_no_passage_count_or_ranking() {
    let server = Server::start().await;
    let ([owner, member], stranger) = (team(&server).await, server.person().await);
    let shared = json!({ "workspace_id": owner.user });
    for row in ["Mina: Walrus.", "Mina: Zebra."] {
        held(&server, &owner, shared.clone(), &[row]).await;
    }
    let question = json!({ "question": "walrus zebra" });
    let before = member.post(ASK, question.clone()).await.expect(200);
    assert_eq!(before["passages"].as_array().unwrap().len(), 2);

    // Whichever of the two words a hidden meeting makes common, the order must stay.
    for word in ["walrus", "zebra"] {
        let rows = Vec::from_iter(chatter(8).iter().map(|row| format!("{row} A secret {word}.")));
        let meeting = held(&server, &owner, shared.clone(), &rows).await;
        assert!(found(&member, "secret").await.contains(word));
        let hide = match word {
            "walrus" => json!({ "private": true, "title": "Not indexed yet" }),
            _ => {
                let other = format!("/api/v1/workspaces/{}", Uuid::new_v4());
                owner.put(&other, json!({ "name": "Board" })).await.expect(201);
                json!({ "workspace_id": id(&other) })
            }
        };
        owner.patch(&meeting, hide).await.expect(200);
        assert_eq!(member.post(ASK, question.clone()).await.expect(200), before);
        assert!(found(&owner, word).await.contains(&word[1..]));
        for person in [&member, &stranger] {
            assert_eq!(found(person, "secret").await, "");
            let about_it = json!({ "question": "secret", "meeting_id": id(&meeting) });
            person.post(ASK, about_it).await.refused(404, "not_found");
        }
    }
    let elsewhere = json!({ "question": "walrus", "workspace_id": owner.user });
    assert_eq!(passages(&stranger, elsewhere).await, [] as [Value; 0]);
    owner.delete(&format!("{}/members/{}", owner.workspace(), member.user)).await.expect(204);
    assert_eq!(found(&member, "walrus").await, "");
}

#[tokio::test]
async fn a_running_meeting_is_asked_from_its_fresh_rows() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let sounds =
        [ieum_testkit::sounds::english("We open the new office on Friday."), vec![0; 48_000]];
    person.upload(&capture, &sounds.concat(), 80_000).await;
    server.work().await;
    assert_eq!(count(&server.scratch.url, "passage_indexes").await, 0);
    for question in ["Which offices open?", "What did I miss?", "What happened?"] {
        let found =
            passages(&person, json!({ "question": question, "meeting_id": id(&meeting) })).await;
        assert_eq!(found[0]["rows"][0], "speech-1", "{question}");
    }
}

#[tokio::test]
async fn what_was_missed_is_the_latest_stretch_of_the_newest_meeting() {
    let server = Server::start().await;
    let person = server.person().await;
    held(&server, &person, json!({ "held_on": "2020-01-01" }), &PRICES).await;
    held(&server, &person, json!({}), &chatter(14)).await;
    let asked = person.post(ASK, json!({ "question": "뭐 놓쳤지?" })).await.expect(200);
    let rows = Vec::from_iter(asked["passages"].as_array().unwrap().iter().map(|it| &it["row_id"]));
    assert_eq!(
        json!([asked["latest"], rows[0], rows[9], rows.len()]),
        json!([true, "speech-14", "speech-5", 10])
    );
}

#[tokio::test]
async fn a_span_of_time_is_covered_from_end_to_end() {
    let server = Server::start().await;
    let person = server.person().await;
    held(&server, &person, json!({}), &chatter(30)).await;
    for (minutes, first) in [(2, 28), (20, 10)] {
        let question = format!("What did I miss in the last {minutes} minutes?");
        let found = passages(&person, json!({ "question": question })).await;
        let rows = found.iter().rev().flat_map(|it| it["rows"].as_array().unwrap());
        let wanted = (first..=30).map(|number| format!("speech-{number}"));
        assert_eq!(json!(Vec::from_iter(rows)), json!(Vec::from_iter(wanted)));
    }
}

#[tokio::test]
async fn the_minutes_sum_a_meeting_up_and_give_the_actions_that_are_open() {
    let server = Server::start().await;
    let person = server.person().await;
    person.patch("/api/v1/me", json!({ "name": "Ann Lee" })).await.expect(200);
    let meeting = held(&server, &person, json!({}), &PRICES).await;
    let action =
        |text, owner, done| json!({ "text": text, "rows": [], "owner": owner, "done": done });
    let edit = json!({
        "base_revision": 1,
        "summary": [{ "text": "Logos.", "rows": [] }],
        "decisions": [{ "text": "Red.", "rows": [], "superseded": true }, { "text": "Blue.", "rows": [] }],
        "actions": [action("Draw.", "Ann", true), action("Print.", "Tom", false), action("Post.", "Ann", false)],
    });
    person.put(&format!("{meeting}/minutes"), edit).await.expect(200);
    for (question, wanted) in [
        ("Summarize this meeting", "Logos.\nBlue."),
        ("무슨 얘기 했어?", "Logos.\nBlue."),
        ("What are the action items?", "Print.\nPost."),
        ("What are my action items?", "Post."),
        ("내 할 일이 뭐야?", "Post."),
    ] {
        assert_eq!(found(&person, question).await, wanted, "{question}");
    }
    assert_eq!(passages(&person, json!({ "question": "draw" })).await[0]["done"], true);
}

#[tokio::test]
async fn a_question_has_limits_on_its_length_and_each_person_on_their_rate() {
    let server = Server::start().await;
    let [person, other] = server.people().await;
    for bad in [
        json!({}),
        json!({ "question": " " }),
        json!({ "question": "가".repeat(501) }),
        json!({ "question": "a\0b" }),
        json!({ "question": "x", "from": "March" }),
        json!({ "question": "x", "to": "9999-12-31" }),
        json!({ "question": "x", "kind": "gossip" }),
    ] {
        other.post(ASK, bad).await.refused(422, "invalid_request");
    }
    let question = json!({ "question": "가".repeat(500) });
    for _ in 0..120 {
        person.post(ASK, question.clone()).await.expect(200);
    }
    let refusal = person.post(ASK, question.clone()).await;
    assert_eq!(refusal.headers["retry-after"], "61");
    refusal.refused(429, "too_many_questions");
    other.post(ASK, question.clone()).await.expect(200);
    server.wait(60);
    person.post(ASK, question).await.expect(200);
}
