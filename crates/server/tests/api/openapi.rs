use std::{env, fs};

use serde_json::Value;

use crate::harness::Server;

/// The app's types are generated from the committed file. `make generate` renews both.
#[tokio::test]
async fn the_committed_description_is_the_served_one() {
    let served = Server::start().await.anonymous().get("/api/v1/openapi.json").await.expect(200);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../openapi.json");
    if env::var_os("IEUM_UPDATE_OPENAPI").is_some() {
        fs::write(path, format!("{served:#}\n")).unwrap();
    }
    let committed: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(committed == served, "openapi.json is out of date; run `make generate`");
}
