//! `ieum models`: which models the settings need, and getting them before they are first used.

mod needed;

use anyhow::ensure;
use clap::Subcommand;
use ieum_models::{Cache, Presence};

pub use self::needed::Needs;
use crate::settings::Settings;

#[derive(Subcommand)]
pub enum ModelsCommand {
    /// Show the models that these settings need, their sizes, and which are there
    List,
    /// Download all of them now, for a machine that will be offline
    Fetch,
}

impl ModelsCommand {
    pub async fn run(self, settings: &Settings) -> anyhow::Result<()> {
        let needs = Needs::of(settings);
        let outcome = match self {
            Self::List => list(&needs),
            Self::Fetch => fetch(&needs).await,
        };
        for note in &needs.left_out {
            println!("note    left out, the {note}");
        }
        outcome
    }
}

pub fn size(bytes: u64) -> String {
    format!("{} MB", ((bytes + 500_000) / 1_000_000).max(1))
}

fn list(needs: &Needs) -> anyhow::Result<()> {
    let width = needs.models.iter().map(|model| model.name.chars().count()).max().unwrap_or(0);
    let row = |[state, name, purpose, download, stored]: [&str; 5]| {
        println!("{state:7} {name:width$}  {purpose:18}  {download:>8}  {stored:>8}");
    };
    row(["state", "model", "for", "download", "on disk"]);
    let mut are_all_there = true;
    for model in &needs.models {
        let (state, stored) = match model.presence()? {
            Presence::There { bytes } => ("there", Some(bytes)),
            Presence::Missing => ("missing", None),
            Presence::Damaged => ("damaged", None),
        };
        are_all_there &= stored.is_some();
        let [download, stored] =
            [model.download_bytes(), stored].map(|it| it.map_or("-".into(), size));
        row([state, &model.name, model.purpose, &download, &stored]);
    }
    println!("\nDownloads are kept in {}", Cache::of_user()?.folder().display());
    if !are_all_there {
        println!("`ieum models fetch` gets those that are not there.");
    }
    Ok(())
}

/// One that cannot be had does not keep the others from being fetched.
async fn fetch(needs: &Needs) -> anyhow::Result<()> {
    let mut failures = 0;
    for model in &needs.models {
        match model.fetch().await {
            Ok(path) => println!("ok      {}: {}", model.name, path.display()),
            Err(error) => {
                println!("FAILED  {}: {error}", model.name);
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the models could not be fetched");
    Ok(())
}
