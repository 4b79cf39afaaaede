//! `ieum doctor`: tries all that the settings name, and says how to fix what fails.

use std::{
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use ieum_core::{AttemptId, Language, Millis, Row, RowId, RowKind, SAMPLE_RATE, Template};
use ieum_llm::{ChatError, LocalError, ModelFile};
use ieum_minutes::{Draft, Material, MinutesError, MinutesWriter};
use ieum_speech::{FinalModel, Request, VoiceModel};
use tokio::time::timeout;
use uuid::Uuid;

use crate::{
    engine,
    settings::{Settings, Switch},
    storage, tls,
};

const TIME_LIMIT: Duration = Duration::from_secs(120);

#[derive(Default)]
struct Report {
    failures: usize,
}

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let mut report = Report::default();
    let fix = "check `database-url`, or that `data-dir` is writable";
    if let Some(db) = report.add("database", storage::database(settings).await, fix) {
        let store = async {
            let app =
                ieum_server::App::new(db, storage::objects(settings).await?, settings.durations());
            ieum_server::try_store(&app).await?;
            anyhow::Ok(ieum_server::low_disk(&app))
        };
        let fix = "check `store-url`, the AWS_* variables and the permissions in docs/scaling.md, or that `data-dir` is writable";
        if let Some(Some(free)) = report.add("audio store", store.await, fix) {
            let low: anyhow::Result<()> = Err(anyhow::anyhow!("{} MB are left", free / 1_000_000));
            report.add("disk space", low, "make room; an hour of audio takes 115 MB");
        }
    }
    let fix = match settings.speech_url {
        Some(_) => {
            "check `speech-url`, `speech-api` and `speech-secret`, and that the service runs"
        }
        None => "check `model`; a machine that cannot download one takes a folder (docs/speech.md)",
    };
    report.add("speech", speech(settings).await, fix);
    match settings.final_model() {
        Some(FinalModel::Named(model)) => {
            let loaded = ieum_speech::load(&model, 1, |_| ()).await.map_err(Into::into);
            report.add(
                "final model",
                loaded,
                "check `final-model`; until then the live text stands",
            );
        }
        Some(auto) if !auto.fits_in_memory() => {
            println!("note    final models: they need 4 GB of memory, so the live text stands");
        }
        Some(_) => println!("note    final models: each is fetched when a meeting first needs it"),
        None => {}
    }
    let fix = "a machine that cannot download its model takes `segmentation-model` (docs/words.md)";
    report.add("voice check", engine::load_witness(settings.segmentation_model.clone()).await, fix);
    if settings.speakers == Switch::On {
        let model = VoiceModel::prepare(settings.voice_model.clone(), |_| ()).await;
        let fix = "a machine that cannot download it takes `voice-model` (docs/speakers.md); until then no speaker is named";
        report.add("voiceprint model", model.map_err(Into::into), fix);
    }
    report.add("ffmpeg", ffmpeg(), "install ffmpeg with apt or Homebrew; only imports need it");

    let options = settings.options()?;
    if let Some(model) = &options.chat {
        let fix = "check `llm-url` (it usually ends in /v1), `llm-model` and `llm-key`";
        let answer = async { Ok(timeout(TIME_LIMIT, chat(model)).await.context("no answer")??) };
        report.add("language model", answer.await, fix);
    }
    match options.local_writer.map(|local| local.writer) {
        Some(Err(error)) if settings.local_model() == Some(ModelFile::Auto) => {
            let fix = local_fix(&error);
            println!("note    language model: {error}, so minutes are excerpts");
            println!("        For better ones, {fix}.");
        }
        Some(writer) => {
            let answer = async { chat(&writer.map_err(ChatError::Local)?).await }.await;
            let fix = match &answer {
                Err(MinutesError::Chat(ChatError::Local(error))) => local_fix(error),
                Err(error) if error.is_outage() => {
                    "free some memory, or name a smaller model in `llm-local`"
                }
                _ => "name a more capable model in `llm-local`",
            };
            report.add("language model", answer.map_err(Into::into), fix);
        }
        None => {}
    }
    if let Some(provider) = &options.provider {
        let fix = "`oidc-issuer` must be exactly the `issuer` in the provider's discovery document";
        report.add("identity provider", provider.begin().await.map_err(Into::into), fix);
    }
    if options.https {
        let fix = "`tls-cert` and `tls-key` are PEM files that belong together";
        report.add("certificate", tls::identity(settings), fix);
    }
    ensure!(report.failures == 0, "{} of the checks failed", report.failures);
    Ok(())
}

impl Report {
    fn add<T>(&mut self, what: &str, outcome: anyhow::Result<T>, fix: &str) -> Option<T> {
        match &outcome {
            Ok(_) => println!("ok      {what}"),
            Err(error) => println!("FAILED  {what}: {error:#}\n        To fix it, {fix}."),
        }
        self.failures += usize::from(outcome.is_err());
        outcome.ok()
    }
}

async fn speech(settings: &Settings) -> anyhow::Result<()> {
    let engine = engine::ready(settings).await?;
    let request = Request { audio: vec![0; SAMPLE_RATE as usize], ..Request::default() };
    let recognising = ieum_speech::recognise(&*engine, AttemptId(Uuid::new_v4()), request);
    timeout(TIME_LIMIT, recognising).await.context("no answer")??;
    Ok(())
}

fn ffmpeg() -> anyhow::Result<()> {
    for program in ["ffmpeg", "ffprobe"] {
        let status = Command::new(program).arg("-version").stdout(Stdio::null()).status();
        if !status.is_ok_and(|status| status.success()) {
            bail!("`{program}` does not run");
        }
    }
    Ok(())
}

fn local_fix(error: &LocalError) -> &'static str {
    match error {
        LocalError::NoProgram => "install llama.cpp (docs/installation.md), and start Ieum again",
        LocalError::Memory => "name a smaller model in `llm-local`, or a service in `llm-url`",
        LocalError::NoModel(_) => {
            "check `llm-local`; a machine that cannot download a model takes a GGUF file there, or `off`"
        }
        LocalError::NotStarted(_) => {
            "run `llama-server --model FILE` to see why; the file may be too large, or too new for it"
        }
    }
}

async fn chat(model: &MinutesWriter) -> Result<(), MinutesError> {
    let kind = RowKind::speech("We decided to move the launch to Friday.");
    let rows =
        [Row { id: RowId::speech(1), start_ms: Millis::ZERO, end_ms: Millis::seconds(3), kind }];
    let material = Material {
        speakers: &[],
        rows: &rows,
        notes: &[],
        language: Language::ENGLISH,
        template: &Template::General,
    };
    model.step(&material, Draft::default()).await.map(drop)
}
