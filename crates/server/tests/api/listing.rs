//! Tags, the list's filters, and what a row of the list tells.

use ieum_core::{Role, WorkspaceId};
use serde_json::{Value, json};

use crate::{harness::*, imported_text::CALL, imports::import};

/// 회의, as macOS spells file names.
const DECOMPOSED: &str = "\u{1112}\u{116c}\u{110b}\u{1174}";

async fn team(server: &Server) -> [Client; 2] {
    let [owner, member] = server.people().await;
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(owner.user.0), member.user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    [owner, member]
}

async fn add(person: &Client, mut body: Value) -> String {
    let meeting = new_meeting();
    body["backlog"] = true.into();
    person.put(&meeting, body).await.expect(201);
    meeting
}

/// Of every page, one meeting to a page.
async fn titles(person: &Client, query: &str) -> Vec<String> {
    let (mut titles, mut after) = (Vec::new(), String::new());
    loop {
        let page =
            person.get(&format!("/api/v1/meetings?limit=1&{query}{after}")).await.expect(200);
        titles.extend(page["meetings"][0]["title"].as_str().map(String::from));
        let Some(next) = page["next"].as_str() else { return titles };
        after = format!("&after={next}");
    }
}

#[tokio::test]
async fn tags_are_tidied_merged_and_limited_and_outlast_a_repeated_put() {
    let server = Server::start().await;
    let person = server.person().await;
    let typed = json!([" Road  map ", "road MAP", "", DECOMPOSED, "회의"]);
    let meeting = add(&person, json!({ "tags": typed })).await;
    let read = json!(["Road map", "회의"]);
    assert_eq!(person.put(&meeting, json!({})).await.expect(200)["tags"], read);

    let save = async |tags: Value| {
        person.patch(&meeting, json!({ "base_tags": read, "tags": tags })).await
    };
    save(json!(["Road map", "회의", "Q3"])).await.expect(200);
    let merged = json!(["회의", "hiring", "Q3"]);
    assert_eq!(save(json!(["회의", "hiring"])).await.expect(200)["tags"], merged);

    for tags in [json!(["x".repeat(51)]), json!(Vec::from_iter((0..21).map(|it| it.to_string())))] {
        assert_eq!(save(tags).await.refused(422, "invalid_request")["field"], "tags");
    }
    assert_eq!(person.get(&meeting).await.json["tags"], merged);
}

#[tokio::test]
async fn a_member_may_tag_where_members_edit_and_may_change_nothing_else_with_it() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let meeting = add(&owner, json!({})).await;
    for (members_edit, status) in [(false, 403), (true, 200)] {
        owner.patch(&owner.workspace(), json!({ "members_edit": members_edit })).await.expect(200);
        member.patch(&meeting, json!({ "tags": ["Q3"] })).await.expect(status);
    }
    member.patch(&meeting, json!({ "tags": [], "private": true })).await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_tag_finds_its_meetings_page_by_page_and_a_private_ones_are_not_offered() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let mut meetings = Vec::new();
    for (title, tags, private) in [
        ("a", json!(["Études", "회의"]), false),
        ("b", json!([]), false),
        ("c", json!(["ÉTUDES"]), false),
        ("d", json!(["études", "layoffs"]), true),
    ] {
        server.wait(1);
        meetings
            .push(add(&owner, json!({ "title": title, "tags": tags, "private": private })).await);
    }
    let speaker = json!({ "name": "Lawyer" });
    owner.post(&format!("{}/speakers", meetings[3]), speaker).await.expect(201);
    assert_eq!(titles(&owner, "tag=%C3%A9tudes").await, ["d", "c", "a"]);
    assert_eq!(titles(&member, "tag=%C3%A9tudes").await, ["c", "a"]);
    assert_eq!(titles(&member, "tag=").await, ["c", "b", "a"]);

    let offered = async |person: &Client| {
        let filters = person.get(&format!("{}/filters", owner.workspace())).await.expect(200);
        (filters["tags"].as_array().unwrap().len(), filters.to_string().contains("Lawyer"))
    };
    assert_eq!([offered(&owner).await, offered(&member).await], [(3, true), (2, false)]);
    owner.patch(&meetings[0], json!({ "tags": [] })).await.expect(200);
    owner.delete(&meetings[3]).await.expect(204);
    assert_eq!(offered(&owner).await, (1, false));
    assert_eq!(ieum_testkit::count(&server.scratch.url, "facets").await, 1);
}

#[tokio::test]
async fn a_person_is_found_as_the_recorder_or_as_a_speaker() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    member.patch("/api/v1/me", json!({ "name": "Mina Kim" })).await.expect(200);
    let workspace = owner.workspace();
    add(&member, json!({ "title": "recorded", "workspace_id": id(&workspace) })).await;
    let mut meetings = Vec::new();
    for (title, speaker) in [
        ("named", json!({ "name": "mina kim" })),
        ("linked", json!({ "name": "MK", "user_id": member.user })),
        ("other", json!({ "name": "Mina" })),
    ] {
        server.wait(1);
        let meeting = add(&owner, json!({ "title": title })).await;
        owner.post(&format!("{meeting}/speakers"), speaker).await.expect(201);
        meetings.push(meeting);
    }
    assert_eq!(titles(&owner, "person=Mina+Kim").await, ["linked", "named", "recorded"]);
    assert_eq!(titles(&owner, &format!("person={}", member.user)).await, ["linked", "recorded"]);
    let renamed = json!({ "name": "Tom" });
    owner.patch(&format!("{}/speakers/speaker-1", meetings[0]), renamed).await.expect(204);
    assert_eq!(titles(&owner, "person=tom").await, ["named"]);
    assert_eq!(titles(&owner, "person=Mina+Kim").await, ["linked", "recorded"]);
}

#[tokio::test]
async fn days_are_the_readers_and_a_meeting_with_only_a_day_has_it_everywhere() {
    let server = Server::start().await;
    let person = server.person().await;
    let at = |time: &str| time.parse::<jiff::Timestamp>().unwrap().as_millisecond();
    add(&person, json!({ "title": "late", "held_at": at("2023-03-06T14:59:59Z") })).await;
    add(&person, json!({ "title": "early", "held_at": at("2023-03-06T15:00:00Z") })).await;
    add(&person, json!({ "title": "day", "held_on": "2023-03-07" })).await;
    let on = async |day: &str, zone: &str| {
        titles(&person, &format!("from={day}&to={day}&time_zone={zone}")).await
    };
    assert_eq!(on("2023-03-07", "Asia/Seoul").await, ["day", "early"]);
    assert_eq!(on("2023-03-06", "Asia/Seoul").await, ["late"]);
    assert_eq!(on("2023-03-06", "UTC").await, ["early", "late"]);
    assert_eq!(on("2023-03-07", "Pacific/Kiritimati").await, ["day", "early", "late"]);
    assert!(on("2023-03-08", "Pacific/Kiritimati").await.is_empty());
    person.patch("/api/v1/me", json!({ "time_zone": "Asia/Seoul" })).await.expect(200);
    assert_eq!(titles(&person, "to=2023-03-06").await, ["late"]);
}

#[tokio::test]
async fn a_row_has_the_attendees_the_open_actions_and_the_first_line_that_stands() {
    let server = Server::start().await;
    let person = server.person().await;
    let (meeting, _) = import(&server, &person, CALL.as_bytes()).await;
    let edited = json!({
        "base_revision": 1,
        "summary": [],
        "decisions": [
            { "text": "Paint it red.", "rows": [], "superseded": true },
            { "text": "Paint it green.", "rows": [] },
        ],
        "actions": [{ "text": "Buy paint.", "rows": [] }, { "text": "Buy brushes.", "rows": [] }],
    });
    person.put(&format!("{meeting}/minutes"), edited).await.expect(200);
    let tick = json!({ "revision": 2, "done": true });
    person.put(&format!("{meeting}/minutes/actions/0"), tick).await.expect(200);
    add(&person, json!({})).await;

    let list = person.get("/api/v1/meetings").await.expect(200);
    let mut rows = list["meetings"].as_array().unwrap().clone();
    rows.sort_by_key(|row| row["id"] != id(&meeting));
    let attendees = ["Mina Kim", "Tom Reed", "Mina"];
    assert_eq!(
        json!([rows[0]["preview"], rows[1]["preview"]]),
        json!([
            { "attendees": attendees, "open_actions": 1, "first_line": "Paint it green." },
            { "attendees": [], "open_actions": 0, "first_line": null },
        ])
    );
}

#[tokio::test]
async fn speakers_who_were_named_before_the_filters_came_are_found() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = add(&person, json!({ "title": "old" })).await;
    for name in ["Émile", "émile"] {
        person.post(&format!("{meeting}/speakers"), json!({ "name": name })).await.expect(201);
    }
    let undo = "
        DROP TABLE facets;
        ALTER TABLE meetings DROP COLUMN tags;
        ALTER TABLE meetings DROP COLUMN awaits_chat;
        ALTER TABLE credentials DROP COLUMN minutes_only;
        ALTER TABLE credentials DROP COLUMN password_hash;
        ALTER TABLE webhooks DROP COLUMN format;
        DELETE FROM seaql_migrations WHERE version = 'm0012_sharing'";
    server.scratch.execute(undo).await;
    let server = server.restart(Setup::default()).await;
    assert_eq!(titles(&person.at(&server), "person=%C3%89MILE").await, ["old"]);
}
