//! `ieum minutes`: the minutes of a transcript file, with no server.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use ieum_core::{Language, Minutes, MinutesSource, Row, RowKind, Template, Timeline};
use ieum_documents::{
    Document, MAX_TRANSCRIPT_BYTES, MeetingDate, TranscriptFile, export, heading_language,
    read_transcript,
};
use ieum_llm::ModelFile;
use ieum_minutes::{Draft, Material, MinutesError, MinutesWriter, Step, date_actions, excerpts};
use jiff::civil::Date;
use serde_json::json;

use crate::settings::Settings;

/// Of one request, before the command fails.
const MAX_TRIES: u32 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A transcript: Ieum's JSON, WebVTT, SRT, or the text or Word document of a meeting program
    file: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Md)]
    format: Format,
    /// The day of the meeting, from which deadlines are counted [default: the file's, if it has one]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// The language of the headings, and of a language model's minutes [default: the transcript's]
    #[arg(long)]
    language: Option<Language>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Md,
    Json,
}

pub async fn run(args: Args, settings: &Settings) -> anyhow::Result<()> {
    let mut file =
        read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    file.held_on = args.date.or(file.held_on);
    let Timeline { rows, speakers, .. } = &file.timeline;
    let language = args.language.unwrap_or_else(|| heading_language(rows));

    let (mut minutes, source) = match writer(settings)?.filter(|_| file.timeline.has_speech()) {
        Some(model) => {
            let template = &Template::General;
            let material = Material { rows, speakers, notes: &[], language, template };
            let failed = |error| anyhow!("{error}; without a language model, minutes are excerpts");
            (ask(&model, &material).await.map_err(failed)?, MinutesSource::Model)
        }
        None => (excerpts(rows, speakers, &[]), MinutesSource::Excerpts),
    };
    date_actions(&mut minutes, file.held_on);

    let text = match args.format {
        Format::Md => markdown(&file, (&minutes, source), language),
        Format::Json => json(&file.timeline, (&minutes, source)),
    };
    match io::stdout().write_all(&text) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the minutes"),
    }
}

fn read(path: &Path) -> anyhow::Result<TranscriptFile> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse a file of any size.
    File::open(path)?.take(MAX_TRANSCRIPT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(read_transcript(&bytes)?)
}

/// The default model is not used, since nobody expects gigabytes and an hour's work of this command.
fn writer(settings: &Settings) -> anyhow::Result<Option<MinutesWriter>> {
    let service = settings.minutes_writer()?;
    let local = settings.local_writer().filter(|_| settings.local_model() != Some(ModelFile::Auto));
    Ok(local.map(|local| local.writer).transpose()?.or(service))
}

/// Takes every step, and tries one that fails again.
pub async fn ask(model: &MinutesWriter, material: &Material<'_>) -> Result<Minutes, MinutesError> {
    let (mut draft, mut failures) = (Draft::default(), 0);
    loop {
        match model.step(material, draft.clone()).await {
            Ok(Step::Done(minutes)) => return Ok(minutes),
            Ok(Step::More(more)) => (draft, failures) = (more, 0),
            Err(_) if failures + 1 < MAX_TRIES => failures += 1,
            Err(error) => return Err(error),
        }
    }
}

fn markdown(
    file: &TranscriptFile,
    minutes: (&Minutes, MinutesSource),
    language: Language,
) -> Vec<u8> {
    let document = Document {
        title: file.title.as_deref().unwrap_or_default(),
        date: file.held_on.map(MeetingDate::Day),
        minutes: Some(minutes),
        with_transcript: false,
        ..Document::transcript(&file.timeline, language)
    };
    export(ieum_documents::Format::Md, &document)
}

fn json(timeline: &Timeline, (minutes, source): (&Minutes, MinutesSource)) -> Vec<u8> {
    let rows =
        |wanted: fn(&&Row) -> bool| json!(Vec::from_iter(timeline.rows.iter().filter(wanted)));
    let mut answer = json!(minutes);
    answer["source"] = json!(source);
    answer["unrecorded"] = rows(|row| row.is_missing());
    answer["untranscribed"] = rows(|row| matches!(row.kind, RowKind::Untranscribed { .. }));
    format!("{answer:#}\n").into()
}
