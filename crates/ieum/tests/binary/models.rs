//! `ieum models`, against a stand-in for both hubs.

use std::fs;

use axum::{
    Router,
    http::{StatusCode, Uri},
};
use ieum_speech::Segmenter;
use ieum_testkit::{process::free_port, services::voice_model};
use serde_json::json;

use crate::{
    deployment::Deployment,
    doctor::listen,
    model_cache::{cache_tiny, with_hub},
};

/// Serves each file at every address that ends with its name.
async fn hub(files: Vec<(&'static str, Vec<u8>)>) -> String {
    let answer = move |uri: Uri| {
        let file = files.iter().find(|(name, _)| uri.path().ends_with(name));
        std::future::ready(file.map(|(_, bytes)| bytes.clone()).ok_or(StatusCode::NOT_FOUND))
    };
    listen(Router::new().fallback(answer)).await
}

/// Whether it succeeded, and what it printed, with single spaces.
fn run(deployment: &Deployment, line: &str, hub: &str) -> (bool, String) {
    let mut command = with_hub(deployment, line, hub);
    let output = command.env_remove("IEUM_VOICE_MODEL").output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    (output.status.success(), Vec::from_iter(said.split(' ').filter(|it| !it.is_empty())).join(" "))
}

fn nobody() -> String {
    format!("http://127.0.0.1:{}", free_port())
}

#[tokio::test(flavor = "multi_thread")]
async fn after_a_fetch_the_machine_works_offline() {
    let Some(voices) = voice_model() else { return };
    let deployment = Deployment::default();
    cache_tiny(&deployment).await;
    let (passed, said) = run(&deployment, "doctor", &nobody());
    assert!(!passed && said.contains("missing model `segmentation` (6 MB)"), "{said}");
    assert!(said.contains("missing model `CAM++`") && !said.contains("`tiny`"), "{said}");

    let segmentation = fs::read(Segmenter::download().await.unwrap()).unwrap();
    let files = [("/onnx/model.onnx", segmentation), (".pt", fs::read(voices).unwrap())];
    let hub = hub([&files[..], &[("/small.gguf", b"GGUF".into())]].concat()).await;
    let with_language_model = |line| format!("{line} --llm-local acme/chat/small.gguf");
    let (passed, said) = run(&deployment, &with_language_model("models fetch"), &hub);
    assert!(passed, "{said}");

    let (_, said) = run(&deployment, &with_language_model("models list"), &nobody());
    assert!(said.contains("there tiny live text 151 MB 44 MB"), "{said}");
    assert!(said.contains("there small minutes") && !said.contains("missing"), "{said}");
    let (passed, said) = run(&deployment, "doctor", &nobody());
    assert!(passed && !said.contains("missing"), "{said}");
}

#[test]
fn the_list_follows_the_settings() {
    let deployment = Deployment::default();
    let missing = |options: &str| {
        let (_, said) = run(&deployment, &format!("models list {options}"), &nobody());
        let names =
            said.lines().filter_map(|line| line.strip_prefix("missing ")?.split(' ').next());
        Vec::from_iter(names).join(" ")
    };
    assert_eq!(
        missing("--model small --final-model parakeet --other-models tiny,base --speakers on"),
        "small parakeet base tiny segmentation CAM++"
    );
    assert_eq!(
        missing("--speakers off --sentence-model auto"),
        "tiny segmentation MiniLM MiniLM-tokenizer"
    );
    assert_eq!(missing(&format!("--speech-url {} --speakers off", nobody())), "segmentation");
}

/// The weights are the least that the conversion accepts.
#[tokio::test(flavor = "multi_thread")]
async fn a_fine_tuned_whisper_comes_out_the_same_from_a_tokenizer_as_from_a_vocabulary() {
    let config = json!({"vocab_size": 3, "max_source_positions": 1, "max_target_positions": 1,
        "d_model": 1, "encoder_attention_heads": 1, "encoder_layers": 1,
        "decoder_attention_heads": 1, "decoder_layers": 1, "num_mel_bins": 1});
    let tensor = json!({"dtype": "F32", "shape": [1, 1, 1], "data_offsets": [0, 4]});
    let index = json!({"model.encoder.conv1.weight": tensor}).to_string();
    let weights = [&(index.len() as u64).to_le_bytes(), index.as_bytes(), &[0; 4]].concat();
    let vocabulary = json!({"b": 0, "Ġa": 1});
    let added = [json!({"id": 2, "content": "<|en|>"})];
    let tokenizer = json!({"added_tokens": added, "model": {"type": "BPE", "vocab": vocabulary}});
    let hub = hub(vec![
        ("/config.json", config.to_string().into()),
        ("/model.safetensors", weights),
        ("/older/resolve/main/vocab.json", vocabulary.to_string().into()),
        ("/newer/resolve/main/tokenizer.json", tokenizer.to_string().into()),
    ])
    .await;

    let deployment = Deployment::default();
    let line = "models fetch --model acme/neither --other-models acme/older,acme/newer";
    let (passed, said) = run(&deployment, line, &hub);
    assert!(!passed && said.contains("FAILED acme/neither"), "{said}");
    let [older, newer] = ["ok acme/older: ", "ok acme/newer: "].map(|start| {
        fs::read(said.lines().find_map(|line| line.strip_prefix(start)).expect(&said)).unwrap()
    });
    assert_eq!(older, newer);
}
