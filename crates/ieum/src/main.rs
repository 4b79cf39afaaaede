//! The `ieum` command.

mod accounts;
mod model;
mod pages;
mod serve;
mod settings;
mod transcribe;

use std::{
    io::{IsTerminal, stderr},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::settings::Settings;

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
    /// Manage people's accounts
    #[command(subcommand)]
    User(accounts::UserCommand),
    /// Manage API tokens
    #[command(subcommand)]
    Token(accounts::TokenCommand),
    /// Transcribe an audio or video file, with no server
    Transcribe(transcribe::Args),
}

fn main() -> ExitCode {
    let filter = EnvFilter::try_from_env("IEUM_LOG").unwrap_or_else(|_| "warn,ieum=info".into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    log.with_ansi(stderr().is_terminal()).init();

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

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::Serve => serve::run(&settings).await,
            Command::User(command) => command.run(&settings).await,
            Command::Token(command) => command.run(&settings).await,
            Command::Transcribe(args) => transcribe::run(args, &settings.model).await,
        }
    });
    // A model's download may still be running; it is safe to cut off.
    runtime.shutdown_background();
    outcome
}
