//! `ieum transcribe`: a file through the server's speech pipeline, with no server.

pub mod progress;
mod timeline;

use std::{
    convert::Infallible,
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    sync::Arc,
    thread,
};

use anyhow::Context;
use ieum_core::{Language, Samples};
use ieum_documents::{Document, export};
use ieum_media::MediaFile;
use ieum_speech::{Listener, Transcript, Whisper, transcribe_file};

use self::{progress::Progress, timeline::timeline};
use crate::{engine::load_witness, settings::Settings};

#[derive(clap::Args)]
pub struct Args {
    /// An audio or video file
    file: PathBuf,
    /// The language spoken, such as `ko` or `en`; `auto` detects it
    #[arg(long, default_value = "auto", value_parser = Language::choice)]
    // The full path keeps clap from taking this for an optional flag: `auto` is the `None`.
    language: std::option::Option<Language>,
    /// Names and terms to listen for, spelt as they should come out
    #[arg(long, value_name = "TERMS", value_delimiter = ',', value_parser = term)]
    vocabulary: Vec<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Txt)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Txt,
    Json,
    Srt,
    Vtt,
    Md,
}

pub async fn run(args: Args, settings: &Settings) -> anyhow::Result<()> {
    // What can be refused at once comes before a download.
    ieum_speech::check_vocabulary(&args.vocabulary)?;
    let file = MediaFile::open(&args.file).await?;

    let witness = tokio::spawn(load_witness(settings.segmentation_model.clone()));
    let model = &settings.model;
    let download = Progress::new(format!("Preparing the speech model `{model}`"));
    let weights = ieum_speech::prepare(model, move |percent| download.set(percent)).await?;
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let engine = tokio::task::spawn_blocking(move || Whisper::load(&weights, cores)).await??;
    let witness = match witness.await? {
        Err(error) if settings.segmentation_model.is_none() => {
            eprintln!(
                "The text is not checked against the voice, so words may be missing unmarked: {error:#}"
            );
            None
        }
        witness => Some(witness?),
    };
    let listener = Listener { engine: Arc::new(engine), witness };

    let progress = Progress::new("Transcribing".into());
    let length = file.declared_length();
    let report = |done: Samples| match length {
        Some(length) => progress.set((done.0 * 100 / length.0.max(1)).min(99) as u8),
        None => progress.set_minutes(done.millis().0 / 60_000),
    };
    // Windows differ in length, so several wait for each decoder.
    let transcript =
        transcribe_file(&listener, file, args.language, &args.vocabulary, 4 * cores, report)
            .await?;
    progress.set(100);
    if transcript.segments.is_empty() && transcript.unclear.is_empty() {
        eprintln!("No speech was heard.");
    }

    match io::stdout().write_all(render(transcript, args.format).as_slice()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the transcript"),
    }
}

fn term(text: &str) -> Result<String, Infallible> {
    Ok(text.trim().into())
}

fn render(transcript: Transcript, format: Format) -> Vec<u8> {
    let language = transcript.language.unwrap_or(Language::ENGLISH);
    let timeline = timeline(transcript);
    let format = match format {
        Format::Json => ieum_documents::Format::Json,
        Format::Txt => ieum_documents::Format::Txt,
        Format::Srt => ieum_documents::Format::Srt,
        Format::Vtt => ieum_documents::Format::Vtt,
        Format::Md => ieum_documents::Format::Md,
    };
    export(format, &Document::transcript(&timeline, language))
}

#[cfg(test)]
mod tests {
    use ieum_speech::Segment;
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn json_is_a_timeline_whose_totals_add_up() {
        let segment = Segment {
            start: Samples(8_000),
            end: Samples(40_000),
            text: "네.".into(),
            sure: false,
        };
        let transcript = Transcript {
            segments: vec![segment],
            unclear: vec![Samples(0)..Samples(16_000), Samples(44_000)..Samples(48_000)],
            length: Samples::seconds(3),
            ..Transcript::default()
        };
        let json: Value = serde_json::from_slice(&render(transcript, Format::Json)).unwrap();

        let row = json!({"id": "speech-1", "kind": "speech", "start_ms": 500, "end_ms": 2500, "text": "네."});
        assert_eq!((&json["rows"][0]["cause"], &json["rows"][1]), (&json!("unclear"), &row));
        let totals = ["duration_ms", "speech_ms", "untranscribed_ms", "silence_ms"]
            .map(|name| &json["totals"][name]);
        assert_eq!(totals, [3000, 2000, 750, 250]);
    }
}
