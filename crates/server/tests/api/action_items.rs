//! The list of actions across meetings.

use ieum_core::{Minutes, MinutesItem, MinutesSource};
use serde_json::{Value, json};

use crate::{harness::*, teams::team};

/// A finished meeting that was held on `day`, with actions given as text, owner and deadline.
pub async fn with_actions(
    server: &Server,
    person: &Client,
    day: &str,
    actions: &[[&str; 3]],
) -> String {
    let meeting = new_meeting();
    let new = json!({ "title": day, "held_on": day, "workspace_id": person.user });
    person.put(&meeting, new).await.expect(201);
    person.end(&meeting).await;
    server.settle().await;
    edit(person, &meeting, actions).await;
    meeting
}

async fn edit(person: &Client, meeting: &str, actions: &[[&str; 3]]) {
    let path = format!("{meeting}/minutes");
    let given = |text: &str| Some(text.to_owned()).filter(|it| !it.is_empty());
    let action = |[text, owner, due]: &[&str; 3]| json!({ "text": text, "rows": [], "owner": given(owner), "due": given(due) });
    let mut minutes = person.get(&path).await.expect(200);
    minutes["base_revision"] = minutes["revision"].clone();
    minutes["actions"] = actions.iter().map(action).collect();
    person.put(&path, minutes).await.expect(200);
}

/// All pages.
async fn list(person: &Client, query: &str) -> Vec<Value> {
    let (mut actions, mut after) = (Vec::new(), String::new());
    loop {
        let page = person.get(&format!("/api/v1/actions?{query}{after}")).await.expect(200);
        actions.extend(page["actions"].as_array().unwrap().clone());
        let Some(next) = page["next"].as_str() else { return actions };
        after = format!("&after={next}");
    }
}

async fn texts(person: &Client, query: &str) -> String {
    let actions = list(person, query).await;
    Vec::from_iter(actions.iter().map(|it| it["text"].as_str().unwrap())).join(" ")
}

async fn tick(person: &Client, action: &Value, done: bool) -> Answer {
    let (meeting, index) = (action["meeting_id"].as_str().unwrap(), &action["index"]);
    let path = format!("/api/v1/meetings/{meeting}/minutes/actions/{index}");
    person.put(&path, json!({ "revision": action["revision"], "done": done })).await
}

/// Stores minutes as a job does.
async fn store(server: &Server, meeting: &str, actions: Vec<MinutesItem>, held_back: bool) {
    let (tx, minutes) =
        (server.db.write().await.unwrap(), Minutes { actions, ..Default::default() });
    let id = id(meeting).parse().unwrap();
    tx.add_minutes(id, &minutes, MinutesSource::Model, held_back).await.unwrap();
    tx.commit().await.unwrap();
}

#[tokio::test]
async fn actions_come_by_due_date_and_a_tick_between_pages_skips_none() {
    let server = Server::start().await;
    let person = server.person().await;
    let older = [["f", "", ""], ["c", "", "2023-11-20"], ["a", "", "tomorrow"], ["g", "", "soon"]];
    with_actions(&server, &person, "2023-11-01", &older).await;
    let newer = [["e", "", ""], ["d", "", "2024-01-05"], ["b", "", "2023-11-20"]];
    with_actions(&server, &person, "2023-11-02", &newer).await;
    for limit in [1, 2, 7, 100] {
        assert_eq!(texts(&person, &format!("limit={limit}")).await, "a b c d e f g");
    }

    let first = person.get("/api/v1/actions?done=false&limit=2").await.expect(200);
    tick(&person, &first["actions"][1], true).await.expect(200);
    let rest = format!("done=false&after={}", first["next"].as_str().unwrap());
    assert_eq!(texts(&person, &rest).await, "c d e f g");
    assert_eq!(texts(&person, "done=true").await, "b");
    tick(&person, &first["actions"][1], false).await.expect(200);
    assert_eq!(texts(&person, "done=true").await, "");

    for query in ["after=x", "owner=you", "done=2", "limit=0", "time_zone=Mars"] {
        person.get(&format!("/api/v1/actions?{query}")).await.refused(422, "invalid_request");
    }
}

/// The clock starts on 14 November 2023 at 22:13 UTC, which is the 15th in Seoul.
#[tokio::test]
async fn an_open_action_is_overdue_by_the_readers_day_and_follows_its_meetings_date() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = with_actions(&server, &person, "2023-11-13", &[["a", "", "tomorrow"]]).await;
    let overdue = async |query: &str| list(&person, query).await[0]["overdue"] == true;
    assert!(!overdue("").await && overdue("time_zone=Asia/Seoul").await);
    person.patch("/api/v1/me", json!({ "time_zone": "Asia/Seoul" })).await.expect(200);
    assert!(overdue("").await && !overdue("time_zone=UTC").await);

    person.patch(&meeting, json!({ "held_on": "2023-10-01" })).await.expect(200);
    let action = list(&person, "").await.remove(0);
    assert_eq!(action["due_date"], "2023-10-02");
    tick(&person, &action, true).await.expect(200);
    assert!(!overdue("").await);
}

#[tokio::test]
async fn mine_are_those_of_my_speaker_and_those_that_name_me() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let owners = [["a", "mina kim", ""], ["b", "Tom, Mina", ""], ["c", "Chair", ""], ["d", "", ""]];
    let meeting = with_actions(&server, &owner, "2023-11-01", &owners).await;
    with_actions(&server, &member, "2023-10-01", &[["e", "Mina", ""]]).await;
    assert_eq!(texts(&member, "owner=me").await, "");
    member.patch("/api/v1/me", json!({ "name": "Mina Kim" })).await.expect(200);
    assert_eq!(texts(&member, "owner=me&limit=1").await, "a b e");

    for (number, name, user) in [(1, "Chair", &member), (2, "Tom", &owner)] {
        owner.post(&format!("{meeting}/speakers"), json!({})).await.expect(201);
        let link = json!({ "name": name, "user_id": user.user });
        owner.patch(&format!("{meeting}/speakers/speaker-{number}"), link).await.expect(204);
    }
    assert_eq!(texts(&member, &format!("owner=me&workspace_id={}", owner.user)).await, "a b c");
    assert_eq!(texts(&owner, "owner=me").await, "b");
    assert_eq!(texts(&owner, &format!("owner={}", member.user)).await, "a b c");
}

#[tokio::test]
async fn mine_are_found_behind_thousands_of_other_peoples() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = with_actions(&server, &person, "2023-11-01", &[]).await;
    let action = |number: usize| MinutesItem {
        text: number.to_string(),
        owner_id: (1999..2002).contains(&number).then_some(person.user),
        ..Default::default()
    };
    store(&server, &meeting, (0..2100).map(action).collect(), false).await;
    assert_eq!(texts(&person, "owner=me&limit=2").await, "1999 2000 2001");
}

#[tokio::test]
async fn the_list_is_of_the_current_revision_and_a_tick_from_an_older_list_is_refused() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = with_actions(&server, &person, "2023-11-01", &[["a", "", ""]]).await;
    let read = list(&person, "").await.remove(0);
    edit(&person, &meeting, &[["b", "", ""], ["a", "", ""]]).await;
    tick(&person, &read, true).await.refused(409, "minutes_changed");

    let doubted = MinutesItem { text: "c".into(), unverified: true, ..Default::default() };
    store(&server, &meeting, vec![doubted.clone()], true).await;
    tick(&person, &list(&person, "").await[1], true).await.expect(200);
    assert_eq!(texts(&person, "done=false").await, "b");
    store(&server, &meeting, vec![doubted], false).await;
    assert_eq!(list(&person, "").await[0]["unverified"], true);
    edit(&person, &meeting, &[]).await;
    assert_eq!(texts(&person, "").await, "");
}
