//! `ieum minutes`, on a transcript file.

use std::fs;

use ieum_testkit::{
    mock_chat::{MockChat, completion},
    sounds::run,
};
use serde_json::{Value, json};

use crate::{commands::assert_fails, deployment::Deployment};

const MEETING: &str = "1\n00:00:01,000 --> 00:00:03,000\n김민지: 금요일에 배포하기로 했습니다.\n\n\
                       2\n00:00:03,000 --> 00:00:08,000\n[녹음되지 않음: 마이크 연결 끊김 (5초)]\n\n\
                       3\n00:00:08,000 --> 00:00:11,000\n박준호: 보고서는 제가 모레까지 보내겠습니다.\n";

fn with_meeting() -> Deployment {
    let deployment = Deployment::default();
    fs::write(deployment.folder.path().join("meeting.srt"), MEETING).unwrap();
    deployment
}

fn printed(deployment: &Deployment, options: &str) -> String {
    let mut command = deployment.command(&format!("minutes meeting.srt {options}"));
    String::from_utf8(run(&mut command)).unwrap()
}

#[test]
fn both_formats_have_citations_owners_dates_and_what_was_not_recorded() {
    let deployment = with_meeting();
    let json = |options| serde_json::from_str::<Value>(&printed(&deployment, options)).unwrap();
    let minutes = json("--format json --date 2025-12-30");
    let decision = json!({"text": "금요일에 배포하기로 했습니다.", "rows": ["cue-1"]});
    assert_eq!(minutes["decisions"], json!([decision]));
    assert_eq!(minutes["unrecorded"][0]["cause"], "microphone");
    let action = &minutes["actions"][0];
    assert_eq!([&action["owner"], &action["due_date"]], ["박준호", "2026-01-01"]);
    assert_eq!(json("--format json")["actions"][0]["due_date"], Value::Null);

    let md = printed(&deployment, "--date 2025-12-30");
    assert!(md.contains("## 결정 사항\n\n- 금요일에 배포하기로 했습니다. (00:00:01)\n"), "{md}");
    assert!(md.contains("- 00:00:03 녹음되지 않음: 마이크 연결 끊김 (5초)\n"), "{md}");
    assert!(printed(&deployment, "--language en").contains("## Decisions\n"));
    assert_fails(deployment.run("minutes meeting.srt --date 2025-02-30", ""), "--date");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_language_model_writes_them_or_the_command_says_why_not() {
    let deployment = with_meeting();
    let reply = json!({ "summary": [{ "text": "The release is on Friday.", "rows": [1] }] });
    let model = MockChat::start(move |_| completion(&reply, "stop")).await;
    let options = format!("--language en --llm-model any --llm-url {}", model.url);
    assert!(printed(&deployment, &options).contains("- The release is on Friday. (00:00:01)"));

    let model = MockChat::start(|_| completion("No.", "stop")).await;
    let line = format!("minutes meeting.srt --llm-model any --llm-url {}", model.url);
    assert_fails(deployment.run(&line, ""), "not minutes in the form asked for");
}
