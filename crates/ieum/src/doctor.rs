//! `ieum doctor`: tries all that the settings name, and says how to fix what fails.

mod trials;

use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use ieum_llm::{ChatError, LocalError, ModelFile};
use ieum_minutes::MinutesError;
use ieum_models::Presence;
use ieum_search::SentenceModel;
use ieum_speech::{Decoders, FinalModel, Model, VoiceModel};
use tokio::{sync::watch, task::block_in_place, time::timeout};

use self::trials::{TIME_LIMIT, compress, transcribe, write_minutes};
use crate::{
    engine,
    models::{Needs, size},
    settings::{Settings, Switch},
    storage, tls,
};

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
    let heard = async { transcribe(&*engine::ready(settings).await?).await };
    report.add_trial("speech", heard.await, fix);
    let fix = "check `final-model`; until then the live text stands";
    match settings.final_model() {
        Some(FinalModel::Named(model)) => {
            let heard = async { transcribe(&*ieum_speech::load(&model, 1, |_| ()).await?).await };
            report.add_trial("final model", heard.await, fix);
        }
        Some(auto) if !auto.fits_in_memory() => {
            println!("note    final models: they need 4 GB of memory, so the live text stands");
        }
        Some(auto) if auto.team().iter().all(is_there) => {
            let engine = auto.engine(Decoders::behind_requests(1), watch::channel(None).0);
            report.add_trial("final model", transcribe(&*engine).await, fix);
        }
        // Those are gigabytes, and are named below.
        Some(_) | None => {}
    }
    let fix = "a machine that cannot download its model takes `segmentation-model` (docs/words.md)";
    report.add("voice check", engine::load_witness(settings.segmentation_model.clone()).await, fix);
    if settings.speakers == Switch::On {
        let model = VoiceModel::prepare(settings.voice_model.clone(), |_| ()).await;
        let fix = "a machine that cannot download it takes `voice-model` (docs/speakers.md); until then no speaker is named";
        report.add("voiceprint model", model.map_err(Into::into), fix);
    }
    let is_cached = |file| matches!(ieum_models::presence(file), Ok(Presence::There { .. }));
    if let Some(folder) = settings.sentence_model()
        && (folder.is_some() || block_in_place(|| SentenceModel::FILES.into_iter().all(is_cached)))
    {
        let model = SentenceModel::prepare(folder, |_| ()).await;
        let fix = "check `sentence-model`; until then search goes by words alone";
        report.add("sentence model", model.map_err(Into::into), fix);
    }
    let fix =
        "install ffmpeg with libopus, as apt's and Homebrew's are; imports and kept audio need it";
    report.add("ffmpeg", ffmpeg().await, fix);

    let options = settings.options()?;
    if let Some(model) = &options.chat {
        let fix = "check `llm-url` (it usually ends in /v1), `llm-model` and `llm-key`";
        let answer =
            async { Ok(timeout(TIME_LIMIT, write_minutes(model)).await.context("no answer")??) };
        report.add_trial("language model", answer.await, fix);
    }
    match options.local_writer.map(|local| local.writer) {
        Some(Err(error)) if settings.local_model() == Some(ModelFile::Auto) => {
            let fix = local_fix(&error);
            println!("note    language model: {error}, so minutes are excerpts");
            println!("        For better ones, {fix}.");
        }
        Some(writer) => {
            let answer = async { write_minutes(&writer.map_err(ChatError::Local)?).await }.await;
            let fix = match &answer {
                Err(MinutesError::Chat(ChatError::Local(error))) => local_fix(error),
                Err(error) if error.is_outage() => {
                    "free some memory, or name a smaller model in `llm-local`"
                }
                _ => "name a more capable model in `llm-local`",
            };
            report.add_trial("language model", answer.map_err(Into::into), fix);
        }
        None => {}
    }
    if let Some(provider) = &options.provider {
        let fix = "`oidc-issuer` must be exactly the `issuer` in the provider's discovery document";
        if report
            .add("identity provider", provider.begin().await.map_err(Into::into), fix)
            .is_some()
        {
            let fix = "copy `oidc-client-id` and `oidc-client-secret` from the provider again";
            report.add("sign-in client", provider.try_client().await.map_err(Into::into), fix);
        }
    }
    if options.https {
        let fix = "`tls-cert` and `tls-key` are PEM files that belong together";
        report.add("certificate", tls::identity(settings), fix);
    }
    report.add_missing_models(settings);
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

    fn add_trial(&mut self, what: &str, outcome: anyhow::Result<String>, fix: &str) {
        if let Some(result) = self.add(what, outcome, fix) {
            println!("        {result}");
        }
    }

    /// It comes last, since the checks download what they use. One that could not has failed already.
    fn add_missing_models(&mut self, settings: &Settings) {
        let mut are_all_there = true;
        for model in Needs::of(settings).models {
            let state = match model.presence() {
                Ok(Presence::There { .. }) => continue,
                Ok(Presence::Missing) => "missing",
                Ok(Presence::Damaged) => "damaged",
                Err(error) => {
                    self.add::<()>(&model.name, Err(error), "see that its files can be read");
                    continue;
                }
            };
            let download = model.download_bytes().map(|bytes| format!(" ({})", size(bytes)));
            println!(
                "{state} model `{}`{}, for {}",
                model.name,
                download.unwrap_or_default(),
                model.purpose
            );
            are_all_there = false;
        }
        if !are_all_there {
            println!(
                "        Each is downloaded when it is first needed, or now by `ieum models fetch`."
            );
        }
    }
}

fn is_there(model: &Model) -> bool {
    matches!(block_in_place(|| model.presence()), Ok(Presence::There { .. }))
}

async fn ffmpeg() -> anyhow::Result<()> {
    for program in ["ffmpeg", "ffprobe"] {
        let status = Command::new(program).arg("-version").stdout(Stdio::null()).status();
        if !status.is_ok_and(|status| status.success()) {
            bail!("`{program}` does not run");
        }
    }
    compress().await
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
