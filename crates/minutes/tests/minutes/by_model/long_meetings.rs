use ieum_core::{Minutes, Row, RowKind};
use ieum_minutes::{Draft, Material, Step};
use serde_json::{Value, json};

use super::{Answer, completion, is_look, item, material, messages, trusting, write, writer};
use crate::{speakers, talk, texts};

const TOPICS: [&str; 6] = ["warehouse", "payroll", "website", "insurance", "canteen", "fleet"];
const DECISION: &str = "We decided to close the Lisbon office.";

/// With a decision in the middle. 3,600 rows are four hours.
fn meeting(rows: usize) -> Vec<Row> {
    let said = |n: usize| format!("The {} figure was {n}.", TOPICS[n * TOPICS.len() / rows]);
    let mut said: Vec<String> = (0..rows).map(said).collect();
    said[rows / 2] = DECISION.to_owned();
    talk(&said)
}

/// Quotes lines from all over the prompt, as many as the schema allows.
fn diligent(request: &Value) -> Answer {
    let lines = messages(request)[1].lines().map(|line| {
        let (number, text) = line.split_once(' ').unwrap();
        item(&serde_json::from_str::<String>(text).unwrap(), &[number.parse().unwrap()])
    });
    let (decisions, others): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.to_string().contains("decided"));
    let sections = &request["response_format"]["json_schema"]["schema"]["properties"];
    let limit = |section: &str| sections[section]["maxItems"].as_u64().unwrap_or(0) as usize;
    let summary: Vec<_> =
        others.iter().step_by(others.len().div_ceil(limit("summary")).max(1)).collect();
    let decisions = &decisions[..decisions.len().min(limit("decisions"))];
    completion(json!({"title": "Figures", "summary": summary, "decisions": decisions}), "stop")
}

#[track_caller]
fn assert_whole(minutes: &Minutes, rows: &[Row]) {
    assert_eq!(
        json!(minutes.decisions),
        json!([{"text": DECISION, "rows": [rows[rows.len() / 2].id]}])
    );
    assert!(minutes.summary.len() <= 20);
    let summary = texts(&minutes.summary).concat();
    assert!(TOPICS.iter().all(|topic| summary.contains(topic)), "{summary}");
    for point in &minutes.summary {
        let cited = rows.iter().filter(|row| point.rows.contains(&row.id));
        assert_eq!(cited.filter_map(Row::text).collect::<String>(), point.text);
    }
}

#[tokio::test]
async fn four_hours_are_read_in_parts_and_the_decision_in_the_middle_survives() {
    let (rows, mock) = (meeting(3600), trusting(diligent).await);
    let minutes = write(&writer(&mock), &material(&rows)).await.unwrap();
    assert_whole(&minutes, &rows);
    assert_eq!(minutes.title.as_deref(), Some("Figures"));

    let requests = mock.requests();
    let lines = requests.iter().flat_map(|request| messages(request)[1].lines());
    let shown: std::collections::HashSet<_> =
        lines.filter_map(|line| line.split('"').nth(1)).collect();
    assert!(rows.iter().all(|row| shown.contains(row.text().unwrap())));
    for request in &requests {
        let tokens =
            messages(request).concat().len() as u64 / 3 + request["max_tokens"].as_u64().unwrap();
        assert!(tokens <= 8192, "{tokens}");
    }
}

#[tokio::test]
async fn a_context_that_is_smaller_than_set_is_noticed_however_it_shows() {
    let counted = |finish_reason, read: usize| {
        let (status, mut body) = completion(r#"{"summary": []}"#, finish_reason);
        body["usage"] = json!({"prompt_tokens": read, "completion_tokens": 100});
        (status, body)
    };
    for overflow in [
        (400, json!({"error": {"type": "exceed_context_size_error"}})),
        (400, json!({"error": {"message": "This model's maximum context length is 2048 tokens."}})),
        counted("length", 4000),
        // The prompt was cut without a word.
        counted("stop", 1000),
    ] {
        let is_too_long = |request: &Value| messages(request)[1].len() > 6000;
        let answer = move |request: &Value| {
            if is_too_long(request) { overflow.clone() } else { diligent(request) }
        };
        let (rows, mock) = (meeting(600), trusting(answer).await);
        assert_whole(&write(&writer(&mock), &material(&rows)).await.unwrap(), &rows);
        assert_eq!(mock.requests().iter().filter(|request| is_too_long(request)).count(), 1);
    }
}

#[tokio::test]
async fn more_decisions_than_a_reply_holds_are_all_kept() {
    let said: Vec<_> = (10..70).map(|n| format!("We decided to buy lot {n}.")).collect();
    let mock = trusting(diligent).await;
    let minutes = write(&writer(&mock), &material(&talk(&said))).await.unwrap();
    assert_eq!(texts(&minutes.decisions), said);
    assert_eq!(mock.requests().iter().filter(|request| is_look(request)).count(), said.len());
}

#[tokio::test]
async fn a_useless_reply_to_one_part_or_to_the_merge_loses_nothing() {
    let mock = trusting(|request| {
        let [instructions, data] = messages(request);
        if data.contains("Lisbon") || instructions.contains("Merge") {
            return completion(json!({"summary": [item("Aliens landed.", &[0])]}), "stop");
        }
        diligent(request)
    });
    let (rows, mock) = (meeting(3600), mock.await);
    let mut minutes = write(&writer(&mock), &material(&rows)).await.unwrap();
    let doubted = Vec::from_iter(minutes.summary.extract_if(.., |point| point.unverified));
    assert_eq!(texts(&doubted), ["Aliens landed."]);
    assert_whole(&minutes, &rows);
}

#[tokio::test]
async fn a_draft_goes_on_where_it_stopped_unless_the_material_has_changed() {
    let (mut rows, mock) = (meeting(900), trusting(diligent).await);
    let step = writer(&mock).step(&material(&rows), Draft::default()).await;
    let Ok(Step::More(draft)) = step else { panic!("{step:?}") };
    writer(&mock).step(&material(&rows), draft.clone()).await.unwrap();
    let named = Material { speakers: &speakers(&["Mina"]), ..material(&rows) };
    writer(&mock).step(&named, draft.clone()).await.unwrap();
    rows[899].kind = RowKind::speech("Corrected.");
    writer(&mock).step(&material(&rows), draft).await.unwrap();

    let [first, second, third, fourth] = &mock.requests()[..] else { panic!("one request a step") };
    assert!(first != second && first == third && first == fourth);
}

#[tokio::test]
async fn a_draft_of_an_earlier_release_is_read_and_started_over() {
    let stored = json!({
        "material_sha256": "0f", "context_tokens": null, "next_line": 40, "max_lines": null,
        "dialect": {"no_max_tokens": false, "no_temperature": false, "no_schema": false},
        "next_point": 0, "is_merged": false, "is_supported": true, "title": "Old",
        "summary": [], "decisions": [], "questions": [],
        "actions": [{"text": "Call.", "rows": [7], "topic": null, "owner": "Mina", "due": null}],
    });
    let (rows, mock) = (meeting(6), trusting(diligent).await);
    let step = writer(&mock).step(&material(&rows), serde_json::from_value(stored).unwrap()).await;
    let Ok(Step::More(draft)) = step else { panic!("{step:?}") };
    let minutes = draft.into_minutes(&material(&rows)).unwrap();
    assert_eq!((texts(&minutes.decisions), minutes.actions.len()), (vec![DECISION], 0));
}
