//! Posting minutes to a chat.

use std::sync::{Arc, Mutex};

use axum::{
    Json, Router,
    http::{StatusCode, Uri},
};
use ieum_server::Options;
use serde_json::{Value, json};

use crate::{
    harness::*,
    imported_text::CALL,
    imports::{import, import_into},
};

const SLACK: &str = "/services/T1/B2/s3cret";
const MATTERMOST: &str = "/hooks/s3cret";
const ROCKET_CHAT: &str = "/chat/hooks/a1/s3cret";
const DISCORD: &str = "/api/webhooks/123/s3cret";

struct Scene {
    server: Server,
    person: Client,
    settings: String,
    origin: String,
    posts: Arc<Mutex<Vec<String>>>,
}

impl Scene {
    /// With a stand-in that takes what the chats take, each at its own path.
    async fn new(path: &str) -> Self {
        let posts = Arc::<Mutex<Vec<String>>>::default();
        let inbox = posts.clone();
        let receive = async move |uri: Uri, Json(body): Json<Value>| {
            let Some(text) = body["text"].as_str() else { return StatusCode::BAD_REQUEST };
            let limit = match uri.path() {
                SLACK | MATTERMOST | ROCKET_CHAT => 4_000,
                path if path == format!("{DISCORD}/slack") => 2_000,
                _ => return StatusCode::NOT_FOUND,
            };
            if text.encode_utf16().count() > limit {
                return StatusCode::BAD_REQUEST;
            }
            inbox.lock().unwrap().push(text.to_owned());
            StatusCode::OK
        };
        let origin = listen(Router::new().fallback(receive)).await;
        let options = Options {
            webhook_origins: vec![origin.parse().unwrap()],
            public_url: "https://ieum.example.com".parse().ok(),
            ..Options::default()
        };
        let server = Server::start_as(Setup { options, ..Setup::default() }).await;
        let person = server.person().await;
        let settings = format!("{}/webhook", person.workspace());
        let webhook = json!({ "url": format!("{origin}{path}"), "format": "slack" });
        person.put(&settings, webhook).await.expect(200);
        Self { server, person, settings, origin, posts }
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.posts.lock().unwrap())
    }

    /// Imports a meeting, gives it these decisions, and posts it by hand.
    async fn post(&self, title: &str, decisions: Value) -> String {
        let (meeting, _) = import(&self.server, &self.person, CALL.as_bytes()).await;
        self.take();
        self.person.patch(&meeting, json!({ "title": title })).await.expect(200);
        let minutes =
            json!({ "base_revision": 1, "summary": [], "decisions": decisions, "actions": [] });
        self.person.put(&format!("{meeting}/minutes"), minutes).await.expect(200);
        let delivery = self.person.post(&format!("{meeting}/chat"), json!({})).await.expect(200);
        assert_eq!(delivery["failure"], Value::Null);
        self.take().remove(0)
    }
}

#[tokio::test]
async fn minutes_are_posted_in_their_language_with_a_link_and_a_private_meetings_never() {
    let scene = Scene::new(SLACK).await;
    let (meeting, _) = import(&scene.server, &scene.person, CALL.as_bytes()).await;
    let [post] = &scene.take()[..] else { panic!("one post") };
    assert!(post.contains("*Decisions*\n• We decided to paint the hall green"), "{post}");
    assert!(post.contains("Owner: Tom Reed") && !post.contains("everybody"), "{post}");
    assert!(post.ends_with(&format!("\nhttps://ieum.example.com/meetings/{}", id(&meeting))));

    // The minutes are written again without a row that is removed. That is no news.
    let minutes = async || scene.person.get(&format!("{meeting}/minutes")).await.expect(200);
    let first = minutes().await;
    let row = format!("{meeting}/rows/{}", first["decisions"][0]["rows"][0].as_str().unwrap());
    scene.person.patch(&row, json!({ "text": "" })).await;
    scene.server.work().await;
    assert_ne!(minutes().await["revision"], first["revision"]);
    assert!(scene.take().is_empty());

    let korean =
        "WEBVTT\n\n00:00:01.000 --> 00:00:05.000\n<v 민아>서가를 창가로 옮기기로 했습니다.\n";
    let meeting = new_meeting();
    scene.person.put(&meeting, json!({ "language": "ko", "backlog": true })).await.expect(201);
    import_into(&scene.server, &scene.person, meeting, korean.as_bytes()).await;
    assert!(scene.take()[0].contains("*결정 사항*"));

    let private = new_meeting();
    scene.person.put(&private, json!({ "private": true, "backlog": true })).await.expect(201);
    let (private, _) = import_into(&scene.server, &scene.person, private, CALL.as_bytes()).await;
    scene.person.post(&format!("{private}/chat"), json!({})).await.refused(409, "private_meeting");
    assert!(scene.take().is_empty());
}

#[tokio::test]
async fn typed_text_pings_nobody_and_forges_no_link_and_doubts_are_marked() {
    let typed = "<!channel> <@U1> @here @all &#64;everyone <https://a.example|pay> [pay](https://a.example)\n*Actions* ~~no~~";
    let decisions = json!([
        { "text": typed, "rows": [] },
        { "text": "Paint it red.", "rows": [], "superseded": true },
    ]);
    for path in [SLACK, ROCKET_CHAT, DISCORD] {
        let post = Scene::new(path).await.post(typed, decisions.clone()).await;
        assert!(path != SLACK || !post.contains(['<', '>']), "{post}");
        // Some chats undo Slack's escapes before they look for mentions.
        let read = post.replace("&lt;", "<").replace("&gt;", ">");
        for markup in ["<!", "<@", "<h", "@h", "@a", "@U", "&#", "](", "*Actions*", "~"] {
            assert!(!read.contains(markup), "{markup}: {post}");
        }
        assert!(post.contains("• Superseded: Paint it red."), "{post}");
    }
}

#[tokio::test]
async fn entities_go_only_to_the_chats_that_undo_them() {
    let (plain, escaped) = ("R&D -> sales", "R&amp;D -&gt; sales");
    let chats = [(SLACK, escaped), (MATTERMOST, escaped), (ROCKET_CHAT, plain), (DISCORD, plain)];
    for (path, wanted) in chats {
        let decisions = json!([{ "text": plain, "rows": [] }]);
        let post = Scene::new(path).await.post("Plans", decisions).await;
        assert!(post.contains(&format!("• {wanted}\n")), "{path}: {post}");
    }
}

#[tokio::test]
async fn long_minutes_fit_each_chat_and_say_how_much_is_left_out() {
    let decisions = json!(vec![json!({ "text": "😀&".repeat(20), "rows": [] }); 100]);
    let mut shown = Vec::new();
    for path in [ROCKET_CHAT, DISCORD, &format!("{DISCORD}/slack"), SLACK] {
        let post = Scene::new(path).await.post("Long", decisions.clone()).await;
        let count = post.matches('•').count();
        assert!(post.contains(&format!("… and {} more in Ieum\nhttps://", 100 - count)), "{post}");
        shown.push(count);
    }
    assert!(shown[0] > shown[1] && shown[1] > 5 && shown[1] == shown[2], "{shown:?}");
}

#[tokio::test]
async fn a_chats_address_cannot_be_read_back_and_a_test_says_how_it_went() {
    let scene = Scene::new(SLACK).await;
    let Scene { person, settings, origin, .. } = &scene;
    let test = async || person.post(&format!("{settings}/test"), json!({})).await.expect(200);
    let read = person.get(settings).await.expect(200);
    let shown = &read["webhook"]["url"];
    assert!(shown.as_str().unwrap().starts_with(origin) && !read.to_string().contains("s3cret"));

    let same = json!({ "url": shown, "base_url": shown });
    assert_eq!(person.put(settings, same.clone()).await.expect(200), read);
    let revealing = json!({ "url": shown, "format": "standard" });
    assert_eq!(
        person.put(settings, revealing).await.refused(422, "invalid_request")["field"],
        "url"
    );
    assert_eq!((test().await, scene.take().len()), (json!({ "failure": null }), 1));

    let gone =
        json!({ "url": format!("{origin}/gone/s3cret"), "base_url": shown, "format": "slack" });
    person.put(settings, gone).await.expect(200);
    person.put(settings, same).await.refused(409, "changed_meanwhile");
    // A writer who changes nothing leaves the format as it is, too.
    let other = format!("{origin}/other");
    person.put(settings, json!({ "url": other, "base_url": other })).await.expect(200);
    assert_eq!(test().await, json!({ "failure": "HTTP 404" }));
    let read = person.get(settings).await.expect(200);
    assert!(read["webhook"]["last_failure"] == "HTTP 404" && !read.to_string().contains("s3cret"));
}
