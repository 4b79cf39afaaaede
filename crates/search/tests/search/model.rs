use ieum_search::{SentenceError, SentenceModel};

/// Every 32nd value of each text's vector, from CTranslate2 4.9 in 32-bit floats, with the tokens of
/// Python's `tokenizers`.
#[rustfmt::skip]
const REFERENCE: [(&str, [f32; 12]); 3] = [
    ("We decided to open the new office on Friday.",
     [-0.216, 0.006, -0.363, -0.223, -0.032, 0.410, 0.234, -0.001, -0.105, -0.313, -0.007, -0.356]),
    ("결제 출시일 언제로 정했지?",
     [0.098, 0.155, -0.406, -0.028, 0.057, 0.059, -0.118, 0.136, -0.106, -0.012, 0.025, -0.072]),
    ("Ｆｕｌｌ width, café № 5 🙂 and API를 3월에 배포",
     [0.155, 0.061, 0.043, -0.068, -0.296, -0.208, 0.157, 0.216, -0.208, -0.069, -0.173, -0.196]),
];

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn vectors_are_those_of_another_implementation() {
    let model = SentenceModel::prepare(None, |_| ()).await.unwrap();
    for (text, expected) in REFERENCE {
        let found = Vec::from_iter(model.vector(text).unwrap().into_iter().step_by(32));
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(found.len() == 12 && is_close, "{text}: {found:?}");
    }
    for odd in ["", "\u{200b}", "<s> </s> <mask>", &"가".repeat(2000), &"a ".repeat(1000)] {
        assert!(model.vector(odd).unwrap().iter().all(|value| value.is_finite()));
    }
}

#[tokio::test]
async fn a_folder_with_other_files_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tokenizer.json"), "{}").unwrap();
    let refusal = SentenceModel::prepare(Some(folder.path().into()), |_| ()).await.err().unwrap();
    assert!(matches!(refusal, SentenceError::File(_)));
    assert!(refusal.to_string().contains("is not tokenizer.json"), "{refusal}");
}
