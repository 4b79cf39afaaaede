//! Settings from variables and from a TOML file.

use std::{fs, path::PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::Command;

/// Makes every setting a global flag with a variable, and the file's values their defaults.
pub fn with_file_defaults(command: Command) -> anyhow::Result<Command> {
    let mut command = command.mut_args(|arg| {
        let variable = format!("IEUM_{}", arg.get_id().as_str().to_uppercase());
        arg.global(true).env(variable)
    });
    let first_look = command.clone().ignore_errors(true).get_matches();
    let Some(path) = first_look.get_one::<PathBuf>("config") else { return Ok(command) };

    let cannot_read = || format!("cannot read the settings in {}", path.display());
    let text = fs::read_to_string(path).with_context(cannot_read)?;
    // The error as it is would quote the line, which may hold a secret.
    let table = text.parse::<toml::Table>().map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("line {}: {}", before.split('\n').count(), error.message())
    });
    for (key, value) in table.with_context(cannot_read)? {
        let id = key.replace('-', "_");
        if id == "config" || !command.get_arguments().any(|arg| *arg.get_id() == id) {
            bail!("{}: `{key}` is not a setting; `ieum --help` lists them", path.display());
        }
        let value = match value {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            _ => bail!("{}: write the value of `{key}` in quotes, as for the flag", path.display()),
        };
        command = command.mut_arg(id, |arg| arg.default_value(value));
    }
    Ok(command)
}
