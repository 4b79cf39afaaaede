//! The model judges each decision, action and question again, alone.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use ieum_core::{Minutes, Row};
use ieum_minutes::{Draft, Step};
use serde_json::{Value, json};

use super::{
    Answer, completion, is_look, item, looking, material, messages, number_of, stands, write,
    writer,
};
use crate::{talk, texts};

/// The two remarks, with much talk of other things after each.
fn far_apart(first: &str, later: &str) -> Vec<Row> {
    let between = ["The canteen served soup and the fleet needs new tyres."; 40];
    talk(&[&[first][..], &between, &[later], &between].concat())
}

fn verdict(request: &Value, verdict: &str, last_word: &str) -> Answer {
    completion(json!({"row": number_of(request, last_word), "verdict": verdict}), "stop")
}

async fn minutes(
    rows: &[Row],
    reply: Value,
    look: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static,
) -> Minutes {
    write(&writer(&looking(reply, look).await), &material(rows)).await.unwrap()
}

#[tokio::test]
async fn each_verdict_leaves_its_mark() {
    let rows = far_apart("A blue fence, then.", "Red would suit the fence.");
    let fence = [item("Paint the fence blue.", &[1])];
    // Whether the decision is superseded, whether it is unverified, and whether the action is.
    for (word, last_word, wanted) in [
        ("settled", "blue", [false, false, false]),
        ("proposed", "blue", [false, true, true]),
        ("Rejected", "Red", [false, true, true]),
        ("unsaid", "blue", [false, true, true]),
        ("replaced", "Red", [true, false, true]),
        ("replaced", "blue", [false, true, true]),
        ("replaced", "no such row", [false, true, true]),
    ] {
        let reply = json!({"summary": [], "decisions": fence, "actions": fence});
        let Minutes { decisions, actions, .. } =
            minutes(&rows, reply, move |request| verdict(request, word, last_word)).await;
        let marks = [decisions[0].superseded, decisions[0].unverified, actions[0].unverified];
        assert_eq!(marks, wanted, "{word} at {last_word}");
    }
}

#[tokio::test]
async fn a_look_has_one_item_and_the_later_rows_on_its_subject() {
    for (first, later, decisions) in [
        ("개소식은 금요일에 하죠.", "개소식 날 비가 온대요.", vec![item("Open on Friday.", &[1])]),
        // Only the later decision's words tell what its row is about.
        (
            "The launch is on Friday.",
            "Make that Monday.",
            vec![item("Launch on Friday.", &[1]), item("Launch on Monday.", &[42])],
        ),
    ] {
        let mock = looking(json!({"summary": [], "decisions": decisions}), stands).await;
        write(&writer(&mock), &material(&far_apart(first, later))).await.unwrap();
        let looks = Vec::from_iter(mock.requests().into_iter().filter(is_look));
        assert_eq!(looks.len(), decisions.len());
        assert!(looks.iter().all(|look| messages(look)[0] == messages(&looks[0])[0]));

        let data = messages(&looks[0])[1];
        assert!(
            data.contains(first) && data.contains(later) && data.lines().count() < 15,
            "{data}"
        );
        let items = Vec::from_iter(data.lines().filter_map(|line| line.strip_prefix("item ")));
        assert_eq!(items, [decisions[0]["text"].to_string()]);
    }
}

#[tokio::test]
async fn a_question_that_was_answered_later_becomes_a_key_point() {
    let rows = far_apart("Is the parking free?", "I checked, and parking costs 4 euros.");
    let reply = json!({"summary": [], "questions": [item("Is parking free?", &[1])]});
    let answering = |answer: &'static str| {
        move |request: &Value| {
            let row = number_of(request, "I checked");
            completion(json!({"row": row, "verdict": "answered", "answer": answer}), "stop")
        }
    };
    let answered = minutes(&rows, reply.clone(), answering("It costs 4 euros.")).await;
    let point = json!({"text": "It costs 4 euros.", "topic": "Is parking free?", "rows": ["at-0", "at-164000"]});
    assert_eq!(json!([answered.summary, answered.questions]), json!([[point], []]));

    assert!(minutes(&rows, reply.clone(), answering("")).await.questions[0].unverified);
    assert!(!minutes(&rows, reply, stands).await.questions[0].unverified);
}

fn two_decisions() -> (Vec<Row>, Value) {
    let decisions = [item("Hire a cook.", &[1]), item("Buy a van.", &[2])];
    (
        talk(&["Let's hire a cook.", "And buy a van."]),
        json!({"summary": [], "decisions": decisions}),
    )
}

#[tokio::test]
async fn a_look_that_keeps_failing_marks_its_item_and_no_other() {
    let (rows, reply) = two_decisions();
    for failure in [
        completion("Yes.", "stop"),
        completion(json!({"row": 1, "verdict": "maybe"}), "stop"),
        completion("{", "length"),
        (400, json!({"error": {"type": "exceed_context_size_error"}})),
        (403, json!({})),
    ] {
        for (failures, is_unverified) in [(2, false), (3, true)] {
            let (failure, asked) = (failure.clone(), Arc::new(AtomicUsize::new(0)));
            let look = move |request: &Value| {
                if asked.fetch_add(1, SeqCst) < failures {
                    failure.clone()
                } else {
                    stands(request)
                }
            };
            let decisions = minutes(&rows, reply.clone(), look).await.decisions;
            assert_eq!([decisions[0].unverified, decisions[1].unverified], [is_unverified, false]);
        }
    }
}

#[tokio::test]
async fn a_draft_gives_minutes_when_the_model_goes_away_between_looks() {
    let (rows, reply) = two_decisions();
    let look = |request: &Value| {
        if messages(request)[1].contains("Buy a van") { (503, json!({})) } else { stands(request) }
    };
    let (mock, material) = (looking(reply, look).await, material(&rows));
    let mut draft = Draft::default();
    assert_eq!(draft.clone().into_minutes(&material), None);
    for requests in 1..=2 {
        let step = writer(&mock).step(&material, draft).await;
        let Ok(Step::More(more)) = step else { panic!("{step:?}") };
        assert_eq!(mock.requests().len(), requests);
        draft = more;
    }
    assert!(writer(&mock).step(&material, draft.clone()).await.unwrap_err().is_outage());

    assert_eq!(draft.clone().into_minutes(&super::material(&rows[..1])), None);
    let decisions = draft.into_minutes(&material).unwrap().decisions;
    assert_eq!(texts(&decisions), ["Hire a cook.", "Buy a van."]);
    assert_eq!([decisions[0].unverified, decisions[1].unverified], [false, true]);
}
