//! `ieum user` and `ieum token`. They work on the database, whether or not a server is running.

use std::io::{Read, stdin};

use anyhow::Context;
use clap::Subcommand;
use ieum_server::{Names, NewPassword};

use crate::{settings::Settings, storage};

/// Above the longest password, so that one which is too long is refused and not cut short.
const MAX_INPUT_BYTES: u64 = 8192;

#[derive(Subcommand)]
pub enum UserCommand {
    /// Add a person, with a workspace of their own
    Add {
        email: String,
        /// Read the password from standard input
        #[arg(long, required = true)]
        password_stdin: bool,
        /// What colleagues see them as
        #[arg(long)]
        name: Option<String>,
        /// Their workspace's name; without it, it is named after them
        #[arg(long)]
        workspace: Option<String>,
    },
    /// Give a person a new password, and end their logins
    ResetPassword {
        email: String,
        /// Read the password from standard input
        #[arg(long, required = true)]
        password_stdin: bool,
        /// Also revoke their API tokens
        #[arg(long)]
        revoke_tokens: bool,
    },
}

#[derive(Subcommand)]
pub enum TokenCommand {
    /// Print a new API token for a person
    Create { email: String },
}

impl UserCommand {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let input = std::io::read_to_string(stdin().take(MAX_INPUT_BYTES));
        let password = input.context("cannot read the password")?;
        let password = password.trim_end_matches(['\r', '\n']).to_owned();
        let app = storage::open(settings).await?;
        match self {
            Self::Add { email, name, workspace, .. } => {
                let (person, workspace) = (name.unwrap_or_default(), workspace.unwrap_or_default());
                let names = Names { person, workspace };
                ieum_server::add_named_user(&app, &email, password, &names).await?;
                eprintln!("Added {email}.");
            }
            Self::ResetPassword { email, revoke_tokens, .. } => {
                let new = NewPassword { password, revoke_tokens };
                let tokens = ieum_server::reset_password(&app, &email, new).await?;
                eprintln!("{email} has a new password.");
                if tokens > 0 {
                    eprintln!("API tokens that still work: {tokens}. --revoke-tokens ends them.");
                }
            }
        }
        Ok(())
    }
}

impl TokenCommand {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let Self::Create { email } = self;
        let app = storage::open(settings).await?;
        println!("{}", ieum_server::create_api_token(&app, &email).await?);
        Ok(())
    }
}
