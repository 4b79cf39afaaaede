//! Event streams over a real connection.

use ieum_testkit::{http, process::SIGTERM};

use crate::{client::Recording, deployment::Deployment};

#[tokio::test]
async fn a_server_keeps_max_streams_and_ends_them_when_it_stops() {
    let deployment = Deployment::default();
    let token = deployment.add_person();
    let mut server = deployment.listen("serve --workers off --max-streams 1").await;
    let meeting = Recording::start(&[&server.url], token.clone()).await.id;
    let url = format!("{}/api/v1/meetings/{meeting}/events", server.url);
    let open = async || http().get(&url).bearer_auth(&token).send().await.unwrap();

    let mut stream = open().await;
    assert!(stream.chunk().await.unwrap().unwrap().starts_with(b"data: "));
    assert_eq!(open().await.status(), 429);

    assert!(server.process.stop(SIGTERM).unwrap().success());
    // A server that had waited for the stream and then given up would have cut it off instead.
    stream.bytes().await.expect("the stream has a proper end");
}
