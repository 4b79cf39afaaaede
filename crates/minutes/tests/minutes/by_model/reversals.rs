//! A model reads one part at a time, so it lists a decision that a later part takes back.
//! Here its second look misses that too.

use serde_json::{Value, json};

use super::{completion, item, material, messages, trusting, write, writer};
use crate::talk;

/// Each row is said in a part of its own, and the model writes the decision beside it.
async fn marks(decided: &'static [(&str, &str)]) -> Vec<(String, bool)> {
    let mock = trusting(move |request: &Value| {
        let decisions = messages(request)[1].lines().filter_map(|line| {
            let (_, written) = decided.iter().find(|(said, _)| line.contains(said))?;
            Some(item(written, &[line.split_once(' ')?.0.parse().ok()?]))
        });
        completion(json!({"summary": [], "decisions": Vec::from_iter(decisions)}), "stop")
    });
    let talk_between = ["The canteen served soup and the fleet needs new tyres."; 200];
    let said = decided.iter().flat_map(|(said, _)| [*said].into_iter().chain(talk_between));
    let (rows, mock) = (talk(&Vec::from_iter(said)), mock.await);
    let minutes = write(&writer(&mock), &material(&rows)).await.unwrap();
    assert!(mock.requests().len() >= decided.len());
    minutes.decisions.into_iter().map(|item| (item.text, item.superseded)).collect()
}

#[tokio::test]
async fn a_decision_that_a_later_part_takes_back_is_superseded() {
    let meetings: [(&[_], &[_]); 5] = [
        // By the model's words.
        (
            &[
                ("Friday for the launch, then.", "The launch is on Friday."),
                ("Two testers it is.", "Hire two testers."),
                ("The launch has to be Monday, not Friday.", "The launch moves to Monday."),
            ],
            &[true, false, false],
        ),
        // By the speakers'.
        (
            &[
                ("We decided to launch on Friday.", "The launch is on Friday."),
                ("Actually, we'll launch on Monday.", "The launch is on Monday."),
            ],
            &[true, false],
        ),
        (
            &[
                ("개소식은 3월 5일로 하겠습니다.", "개소식은 3월 5일로 한다."),
                ("아까 5일은 취소하고 9일로 갑시다.", "9일로 한다."),
            ],
            &[true, false],
        ),
        // Made again, it is no repeat.
        (
            &[
                ("We decided to hire a cook.", "Hire a cook."),
                ("We decided not to hire a cook.", "Do not hire a cook."),
                ("We decided to hire a cook after all.", "Hire a cook."),
            ],
            &[true, true, false],
        ),
        (
            &[
                ("We decided to launch on Friday.", "The launch is on Friday."),
                ("We decided to move the party to Monday.", "The party moves to Monday."),
            ],
            &[false, false],
        ),
    ];
    for (decided, superseded) in meetings {
        let wanted = decided.iter().zip(superseded).map(|((_, text), is)| (text.to_string(), *is));
        assert_eq!(marks(decided).await, Vec::from_iter(wanted));
    }
}

#[tokio::test]
async fn a_decision_that_two_parts_repeat_is_listed_once() {
    let decided =
        &[("We decided to hire a cook.", "Hire a cook."), ("So, hire a cook.", "Hire a cook.")];
    assert_eq!(marks(decided).await, [("Hire a cook.".to_owned(), false)]);
}

#[tokio::test]
async fn a_key_point_that_tells_only_of_a_replaced_decision_is_unverified() {
    let rows = talk(&["We decided to launch on Friday.", "Actually, we'll launch on Monday."]);
    let (first, later) =
        (item("The launch is on Friday.", &[1]), item("The launch is on Monday.", &[2]));
    let summary = [first.clone(), item("The team changed its mind.", &[1, 2])];
    let reply = json!({"summary": summary, "decisions": [first, later]});
    let mock = trusting(move |_: &Value| completion(&reply, "stop")).await;
    let minutes = write(&writer(&mock), &material(&rows)).await.unwrap();
    assert_eq!(Vec::from_iter(minutes.summary.iter().map(|it| it.unverified)), [true, false]);
}
