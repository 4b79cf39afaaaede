//! The `ieum` command.

mod accounts;
mod backup;
mod data_folder;
mod doctor;
mod engine;
mod lifecycle;
mod local_model;
mod minutes;
mod models;
mod pages;
mod permissions;
mod restore;
mod serve;
mod settings;
mod speech_server;
mod storage;
mod tls;
mod transcribe;
mod worker;

use std::{
    io::{IsTerminal, stderr, stdout},
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::settings::{LogFormat, Settings};

/// A self-hosted meeting recorder that does not lose the meeting
#[derive(Parser)]
#[command(name = "ieum", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Run the web app, the API and the workers
    Serve,
    /// Run only workers
    Worker,
    /// Transcribe for workers on other machines
    SpeechServer,
    /// Manage people's accounts
    #[command(subcommand)]
    User(accounts::UserCommand),
    /// Manage API tokens
    #[command(subcommand)]
    Token(accounts::TokenCommand),
    /// Transcribe an audio or video file, with no server
    Transcribe(transcribe::Args),
    /// Make minutes from a transcript file, with no server
    Minutes(minutes::Args),
    /// Copy the database and the audio into an empty folder, even while serving
    Backup { dir: PathBuf },
    /// Fill an empty data folder, or database and bucket, from a backup
    Restore { dir: PathBuf },
    /// Hold the database's rows against the stored audio
    Check,
    /// List or download the models that the settings need
    #[command(subcommand)]
    Models(models::ModelsCommand),
    /// Try the database, the store, the models, ffmpeg and each service, and say what to fix
    Doctor,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("ieum: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    let matches = settings::with_file_defaults(Cli::command())?.get_matches();
    let Cli { command, settings } = Cli::from_arg_matches(&matches)?;
    start_logging(settings.log_format);

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::Serve => serve::run(&settings).await,
            Command::Worker => worker::run(&settings).await,
            Command::SpeechServer => speech_server::run(&settings).await,
            Command::User(command) => command.run(&settings).await,
            Command::Token(command) => command.run(&settings).await,
            Command::Transcribe(args) => transcribe::run(args, &settings).await,
            Command::Minutes(args) => minutes::run(args, &settings).await,
            Command::Backup { dir } => backup::backup(&settings, &dir).await,
            Command::Restore { dir } => restore::run(&settings, &dir).await,
            Command::Check => backup::check(&settings).await,
            Command::Models(command) => command.run(&settings).await,
            Command::Doctor => doctor::run(&settings).await,
            Command::Completions { shell } => {
                let mut command = settings::with_file_defaults(Cli::command())?;
                clap_complete::generate(shell, &mut command, "ieum", &mut stdout());
                Ok(())
            }
        }
    });
    // A model's download may still be running; it is safe to cut off.
    runtime.shutdown_background();
    outcome
}

fn start_logging(format: LogFormat) {
    let filter = EnvFilter::try_from_env("IEUM_LOG").unwrap_or_else(|_| "warn,ieum=info".into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    match format {
        LogFormat::Text => log.with_ansi(stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
}
