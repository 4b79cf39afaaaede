//! A backup that the last release made.

use std::fs;

use ieum_testkit::{http, released, sounds::run};
use serde_json::Value;

use crate::deployment::Deployment;

#[tokio::test]
async fn a_backup_of_the_last_release_restores_and_is_left_as_it_was() {
    let deployment = Deployment::default();
    let backup = deployment.folder.path().join("saved");
    let facts = released::write_backup(&backup);
    let before = fs::read(backup.join("ieum.db")).unwrap();

    run(&mut deployment.command("restore saved"));
    let checked = String::from_utf8(run(&mut deployment.command("check"))).unwrap();
    assert!(checked.contains("8 meetings and 11 pieces of audio"), "{checked}");
    assert!(fs::read(backup.join("ieum.db")).unwrap() == before);

    let server = deployment.listen("serve --workers off").await;
    let timeline =
        format!("{}{}/timeline", server.url, facts["meetings"]["edited"].as_str().unwrap());
    let request = http().get(timeline).bearer_auth(facts["tokens"]["owner"].as_str().unwrap());
    let timeline = request.send().await.unwrap().bytes().await.unwrap();
    let corrected = &serde_json::from_slice::<Value>(&timeline).unwrap()["rows"][1];
    assert_eq!(corrected["id"], "speech-2");
    assert_eq!(corrected["text"], "Mina will send the quarterly report.");
}

#[tokio::test]
async fn a_page_that_stayed_open_through_a_restore_is_sent_every_row_again() {
    let deployment = Deployment::default();
    let facts = released::write_backup(&deployment.folder.path().join("saved"));
    let changes = async |url: &str, after: &Value| {
        let meeting = facts["meetings"]["edited"].as_str().unwrap();
        let path = format!("{url}{meeting}/changes?after={}", after.as_str().unwrap_or_default());
        let request = http().get(path).bearer_auth(facts["tokens"]["owner"].as_str().unwrap());
        let answer = request.send().await.unwrap().bytes().await.unwrap();
        serde_json::from_slice::<Value>(&answer).unwrap()
    };
    run(&mut deployment.command("restore saved"));
    let server = deployment.listen("serve --workers off").await;
    let all = changes(&server.url, &Value::Null).await;
    assert_ne!(changes(&server.url, &all["cursor"]).await["rows"], all["rows"]);

    run(&mut deployment.command("restore saved --data-dir again"));
    let server = deployment.listen("serve --workers off --data-dir again").await;
    assert_eq!(changes(&server.url, &all["cursor"]).await["rows"], all["rows"]);
}
