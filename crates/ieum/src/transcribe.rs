//! `ieum transcribe`: a file through the server's speech pipeline, with no server.

pub mod progress;
mod speakers;
mod text;
mod timeline;

use std::{
    cell::Cell,
    convert::Infallible,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use ieum_core::{Language, Samples};
use ieum_documents::{Document, export};
use ieum_media::MediaFile;
use ieum_speech::Transcript;

use self::{progress::Progress, speakers::Turns, text::text, timeline::timeline};
use crate::settings::{Settings, Switch};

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
    /// Who spoke when, without the words
    Rttm,
}

pub async fn run(args: Args, settings: &Settings) -> anyhow::Result<()> {
    // What can be refused at once comes before a download.
    ieum_speech::check_vocabulary(&args.vocabulary)?;
    let file = MediaFile::open(&args.file).await?;
    let format = match args.format {
        Format::Json => ieum_documents::Format::Json,
        Format::Txt => ieum_documents::Format::Txt,
        Format::Srt => ieum_documents::Format::Srt,
        Format::Vtt => ieum_documents::Format::Vtt,
        Format::Md => ieum_documents::Format::Md,
        Format::Rttm => return print_turns(&args, settings, file.declared_length()).await,
    };

    // The bar shows whichever of the two is behind.
    let (progress, length) = (Progress::new("Transcribing".into()), file.declared_length());
    let (text_at, turns_at) = (Cell::new(None), Cell::new(Samples::ZERO));
    let report = || {
        if let Some(text_at) = text_at.get() {
            progress.set_time(turns_at.get().min(text_at), length);
        }
    };
    let text = text(file, &args, settings, |done| {
        text_at.set(Some(done));
        report();
    });
    let turns = async {
        let turns = turns_if_possible(&args, settings, |done| {
            turns_at.set(done);
            report();
        });
        let turns = turns.await;
        turns_at.set(Samples(i64::MAX));
        Ok(turns)
    };
    let (transcript, turns) = tokio::try_join!(text, turns)?;
    progress.set(100);
    if transcript.segments.is_empty() && transcript.unclear.is_empty() {
        eprintln!("No speech was heard.");
    }
    print(&render(transcript, &turns, format))
}

/// The text is worth having without its speakers, so this only warns.
async fn turns_if_possible(args: &Args, settings: &Settings, progress: impl Fn(Samples)) -> Turns {
    if settings.speakers == Switch::Off {
        return Turns::default();
    }
    let warn = |error: &anyhow::Error| eprintln!("Speakers are not told apart: {error:#}");
    let model = speakers::voice_model(settings).await.inspect_err(warn).ok();
    let turns = speakers::find_turns(&args.file, model, settings, progress).await;
    turns.inspect_err(warn).unwrap_or_default()
}

/// This needs no text, and so no speech model.
async fn print_turns(
    args: &Args,
    settings: &Settings,
    length: Option<Samples>,
) -> anyhow::Result<()> {
    ensure!(settings.speakers == Switch::On, "--format rttm needs --speakers on");
    let model = speakers::voice_model(settings).await?;
    let progress = Progress::new("Telling the speakers apart".into());
    let report = |done| progress.set_time(done, length);
    let turns = speakers::find_turns(&args.file, Some(model), settings, report).await?;
    progress.set(100);
    if turns.all.is_empty() {
        eprintln!("No speech was heard.");
    }
    print(turns.rttm(&args.file).as_bytes())
}

fn print(output: &[u8]) -> anyhow::Result<()> {
    match io::stdout().write_all(output) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the transcript"),
    }
}

fn term(text: &str) -> Result<String, Infallible> {
    Ok(text.trim().into())
}

fn render(transcript: Transcript, turns: &Turns, format: ieum_documents::Format) -> Vec<u8> {
    let language = transcript.language.unwrap_or(Language::ENGLISH);
    export(format, &Document::transcript(&timeline(transcript, turns), language))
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
        let json = render(transcript, &Turns::default(), ieum_documents::Format::Json);
        let json: Value = serde_json::from_slice(&json).unwrap();

        let row = json!({"id": "speech-1", "kind": "speech", "start_ms": 500, "end_ms": 2500, "text": "네.", "speaker": null});
        assert_eq!((&json["rows"][0]["cause"], &json["rows"][1]), (&json!("unclear"), &row));
        let totals = ["duration_ms", "speech_ms", "untranscribed_ms", "silence_ms"]
            .map(|name| &json["totals"][name]);
        assert_eq!(totals, [3000, 2000, 750, 250]);
    }
}
