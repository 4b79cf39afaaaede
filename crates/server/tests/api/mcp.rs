//! The MCP endpoint, by hand. `e2e/scenarios/mcp.spec.ts` has the protocol's own client.

use ieum_server::Options;
use serde_json::{Value, json};

use crate::{action_items::with_actions, harness::*, imported_text::CALL, imports::import};

/// As through a proxy with a public name.
async fn send(person: &Client, method: &str, params: Value) -> Answer {
    let client = person
        .with("host", "meet.example.com")
        .with("content-type", "application/json")
        .with("accept", "application/json, text/event-stream");
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    client.post("/mcp", request).await
}

pub async fn rpc(person: &Client, method: &str, params: Value) -> Value {
    let mut answer = send(person, method, params).await.expect(200);
    assert!(answer["result"].is_object(), "{answer}");
    answer["result"].take()
}

/// What the tool gave, or the words of its error.
pub async fn call(person: &Client, name: &str, arguments: Value) -> Value {
    let mut result =
        rpc(person, "tools/call", json!({ "name": name, "arguments": arguments })).await;
    if result["isError"] == true {
        return result["content"][0]["text"].take();
    }
    result["structuredContent"].take()
}

/// One field of the entries of every page, and how many pages there were.
async fn read_all(
    person: &Client,
    (name, mut arguments): (&str, Value),
    [list, field]: [&str; 2],
) -> (Vec<Value>, usize) {
    let mut entries = Vec::new();
    for pages in 1..20 {
        let page = call(person, name, arguments.clone()).await;
        assert!(page.to_string().len() < 30_000);
        entries.extend(page[list].as_array().unwrap().iter().map(|it| it[field].clone()));
        arguments["after"] = page["next"].clone();
        if page["next"].is_null() {
            return (entries, pages);
        }
    }
    panic!("`{name}` has no last page");
}

#[tokio::test]
async fn only_a_token_opens_it_and_it_keeps_no_session() {
    let server = Server::start().await;
    let (visitor, person) = (server.anonymous(), server.person().await);
    let login = json!({ "email": "a@example.com", "password": "long enough" });
    ieum_server::add_user(&server.app, "a@example.com", "long enough".into()).await.unwrap();
    let session = visitor.post("/api/v1/session", login).await;
    let cookie = session.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let browser = visitor.with("cookie", cookie);
    browser.get("/api/v1/me").await.expect(200);
    for client in [&visitor, &browser, &visitor.with("authorization", "Bearer wrong")] {
        let answer = send(client, "tools/list", json!({})).await;
        assert_eq!(answer.headers["www-authenticate"], "Bearer realm=\"Ieum\"");
        answer.refused(401, "unauthenticated");
    }
    visitor.get("/.well-known/oauth-protected-resource/mcp").await.refused(404, "not_found");

    let client = json!({ "name": "test", "version": "1" });
    let hello =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let reader = server.reader(&person).await;
    let answer = send(&reader, "initialize", hello).await;
    assert!(!answer.headers.contains_key("mcp-session-id"));
    assert_eq!(answer.expect(200)["result"]["serverInfo"]["name"], "ieum");
    let tools = rpc(&reader, "tools/list", json!({})).await;
    let tools = tools["tools"].as_array().unwrap();
    assert!(tools.len() == 5 && tools.iter().all(|it| it["annotations"]["readOnlyHint"] == true));

    reader.get("/mcp").await.refused(405, "method_not_allowed");
    let large = json!({ "padding": "x".repeat(70_000) });
    send(&reader, "tools/list", large).await.refused(413, "body_too_large");
    let other_site = reader.with("origin", "https://other.example.com");
    send(&other_site, "tools/list", json!({})).await.refused(403, "cross_site");
}

#[tokio::test]
async fn each_argument_has_one_type_and_an_empty_one_counts_as_not_given() {
    let server = Server::start().await;
    let person = server.person().await;
    let (meeting, _) = import(&server, &person, CALL.as_bytes()).await;
    let reader = server.reader(&person).await;
    for tool in rpc(&reader, "tools/list", json!({})).await["tools"].as_array().unwrap() {
        let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
        let (mut given, mut padded) = (json!({}), json!({}));
        for (argument, property) in schema["properties"].as_object().unwrap() {
            assert!(property["type"].is_string(), "{name}: {property}");
            padded[argument] = json!("");
        }
        for argument in schema["required"].as_array().into_iter().flatten() {
            let argument = argument.as_str().unwrap();
            given[argument] = if argument == "query" { json!("hall") } else { json!(id(&meeting)) };
            padded[argument] = given[argument].clone();
        }
        let result = call(&reader, name, given).await;
        assert!(result.is_object(), "{name}: {result}");
        assert_eq!(call(&reader, name, padded).await, result, "{name}");
    }
}

#[tokio::test]
async fn a_search_leads_to_the_minutes_the_transcript_and_the_page() {
    let public_url = Some("https://ieum.example.com/".parse().unwrap());
    let options = Options { public_url, ..Default::default() };
    let server = Server::start_as(Setup { options, ..Default::default() }).await;
    let person = server.person().await;
    let (meeting, _) = import(&server, &person, CALL.as_bytes()).await;
    let (reader, meeting_id) = (server.reader(&person).await, id(&meeting));

    let found = call(&reader, "search", json!({ "query": "paint the hall" })).await;
    let page = format!("https://ieum.example.com/meetings/{meeting_id}?row=speech-1");
    assert_eq!(found["passages"][0]["url"], page, "{found}");
    let minutes = call(&reader, "read_minutes", json!({ "meeting_id": meeting_id })).await;
    let (text, rows) = ("We decided to paint the hall green.", ["speech-1"]);
    assert_eq!(minutes["items"][0], json!({ "kind": "decision", "text": text, "rows": rows }));
    let around = json!({ "meeting_id": meeting_id, "around": "speech-3", "limit": 1 });
    let row = json!({ "row": "speech-3", "time": "0:10:00", "speaker": "Mina", "text": "Thanks, everybody." });
    assert_eq!(call(&reader, "read_transcript", around).await["rows"], json!([row]));

    assert_eq!(call(&reader, "list_actions", json!({})).await["actions"][0]["owner"], "Tom Reed");
    assert_eq!(call(&reader, "list_actions", json!({ "mine": true })).await["actions"], json!([]));

    for (name, arguments, says) in [
        ("read_minutes", json!({}), "meeting_id"),
        ("read_minutes", json!({ "meeting_id": id(&new_meeting()) }), "no such meeting"),
        ("read_transcript", json!({ "meeting_id": meeting_id, "around": "x" }), "no such row"),
        ("list_meetings", json!({ "limit": 0 }), "1 to 100"),
        ("list_actions", json!({ "after": "x" }), "`next`"),
        ("list_actions", json!({ "owner": "me" }), "`mine`"),
        ("search", json!({ "query": "x".repeat(5000) }), "at most"),
    ] {
        let error = call(&reader, name, arguments).await;
        assert!(error.as_str().is_some_and(|it| it.contains(says)), "{name}: {error}");
    }
}

#[tokio::test]
async fn long_results_come_in_bounded_pages_that_leave_nothing_out() {
    let server = Server::start().await;
    let person = server.person().await;
    let texts = Vec::from_iter((0..30).map(|number| format!("{number} {}", "가나다".repeat(200))));
    let actions = Vec::from_iter(texts.iter().map(|text| [text.as_str(), "", ""]));
    let meeting = with_actions(&server, &person, "2023-11-01", &actions).await;
    let minutes = ("read_minutes", json!({ "meeting_id": id(&meeting) }));
    for (tool, list) in [(minutes, "items"), (("list_actions", json!({})), "actions")] {
        let (read, pages) = read_all(&person, tool, [list, "text"]).await;
        assert!(read == texts && pages == 3, "{list}: {} in {pages}", read.len());
    }

    let (call, _) = import(&server, &person, CALL.as_bytes()).await;
    let transcript = ("read_transcript", json!({ "meeting_id": id(&call), "limit": 2 }));
    let (rows, _) = read_all(&person, transcript, ["rows", "row"]).await;
    assert_eq!(rows, ["speech-1", "speech-2", "speech-3"]);
    let meetings = ("list_meetings", json!({ "limit": 1 }));
    let (urls, _) = read_all(&person, meetings, ["meetings", "url"]).await;
    let page = |path: &String| format!("http://meet.example.com/meetings/{}", id(path));
    assert_eq!(urls, [&call, &meeting].map(page));
}
