//! The language model that `llm-local` names.

use ieum_core::ModelDownload;
use ieum_llm::{LocalModel, ModelFile};
use ieum_minutes::MinutesWriter;
use ieum_server::LocalWriter;
use tokio::sync::watch;

use crate::transcribe::progress::Progress;

/// It downloads and starts nothing until there is a request.
pub fn writer(file: ModelFile, context_tokens: usize) -> LocalWriter {
    let (told, download) = watch::channel(None);
    let (model, bytes) = (file.to_string(), file.bytes());
    let bar = Progress::new(format!("Downloading the language model `{model}`"));
    let progress = move |percent: Option<u8>| {
        percent.inspect(|&percent| bar.set(percent));
        let download = |percent| ModelDownload { model: model.clone(), bytes, percent };
        told.send_replace(percent.map(download));
    };
    let writer = LocalModel::new(file, context_tokens, progress).map(MinutesWriter::local);
    LocalWriter { writer, download }
}
