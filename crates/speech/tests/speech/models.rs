use std::{fs, sync::Arc, time::Duration};

use ieum_speech::{
    EmbeddedModels, Model, RemoteEngine, Request, SpeechError, load, prepare, recognise,
};
use tempfile::NamedTempFile;
use tokio::time::{sleep, timeout};

use crate::{
    network::{SECRET, routes, serve},
    sounds::{attempt, engine, sentence, text},
};

async fn tiny_bytes() -> Vec<u8> {
    fs::read(prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap()).unwrap()
}

/// A file that loads, but in which a weight is not a number.
async fn damaged() -> NamedTempFile {
    let (mut bytes, name) = (tiny_bytes().await, b"encoder.ln_post.bias");
    let at = bytes.windows(name.len()).position(|part| part == name).unwrap() + name.len();
    bytes[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

/// The other model is a damaged one, so that its failure shows which model had the window.
#[tokio::test]
async fn another_model_is_an_outage_until_it_is_loaded_and_an_unlisted_one_is_refused() {
    let file = damaged().await;
    let other: Model = file.path().to_str().unwrap().parse().unwrap();
    let models =
        EmbeddedModels::new("tiny".parse().unwrap(), engine().await, vec![other.clone()], 1);
    let client = RemoteEngine::new(&serve(routes(Arc::new(models))).await, SECRET).unwrap();
    let window = sentence();
    let hear = |model: Option<&str>| {
        recognise(&client, attempt(), Request { model: model.map(String::from), ..window.clone() })
    };

    let name = other.to_string();
    assert!(hear(Some(&name)).await.unwrap_err().is_outage());
    let once_loaded = async {
        loop {
            match hear(Some(&name)).await {
                Err(error) if error.is_outage() => sleep(Duration::from_millis(50)).await,
                settled => return settled,
            }
        }
    };
    let failure = timeout(Duration::from_secs(60), once_loaded).await.unwrap().unwrap_err();
    assert!(failure.to_string().contains("damaged"), "{failure}");

    for default in [None, Some("tiny")] {
        assert!(text(&hear(default).await.unwrap()).contains("friday"));
    }
    let refusal = hear(Some("base")).await.unwrap_err();
    assert!(matches!(refusal, SpeechError::ModelNotOffered) && !refusal.is_outage());
}

#[tokio::test]
async fn a_file_that_is_cut_short_or_no_model_is_refused() {
    let (whole, file) = (tiny_bytes().await, NamedTempFile::new().unwrap());
    let cuts = [0, 56, whole.len() / 2, whole.len() - 1].map(|length| &whole[..length]);
    for bytes in cuts.into_iter().chain([&whole[4..], &[0xFF; 100]]) {
        fs::write(&file, bytes).unwrap();
        let refused = load(&file.path().to_str().unwrap().parse().unwrap(), 1, |_| ()).await;
        assert!(matches!(refused, Err(SpeechError::BadModel { .. })), "{} bytes", bytes.len());
    }
}
