//! Password hashes.

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::{
        self,
        phc::{Output, PasswordHash, Salt},
    },
};
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::error::{Fault, Rejection, Result};

/// Argon2 takes 19 MB and a core by design, so a crowd of logins waits in line.
static HASHERS: Semaphore = Semaphore::const_new(2);
/// glibc keeps a freed block of up to 32 MiB, and seldom uses it again, so that each login would
/// add 19 MB. A larger one goes back to the system, and its untouched part costs nothing.
const RESERVED_BLOCKS: usize = 33 * 1024;

/// `field` is the one that a refusal names.
pub async fn hash(field: &str, password: String) -> Result<String> {
    if !(8..=1024).contains(&password.chars().count()) {
        return Err(Rejection::field(field, "A password has 8 to 1,024 characters.").into());
    }
    let hash = in_turn(move || new_hash(&password)).await?;
    hash.map(|hash| hash.to_string()).map_err(|error| Fault::Internal(error.to_string()).into())
}

/// Takes as long without a `hash`, so that timing does not tell which accounts exist.
pub async fn verify(password: String, hash: Option<String>) -> Result<bool> {
    in_turn(move || match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
        // Outputs are compared in constant time.
        Some(hash) => output(&password, &hash).is_ok_and(|output| Some(output) == hash.hash),
        None => {
            std::hint::black_box(new_hash(&password)).ok();
            false
        }
    })
    .await
}

/// The turn lasts as long as the work, which goes on when its request is given up.
async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHERS.acquire().await;
    let work = move || {
        let _turn = turn;
        work()
    };
    Ok(spawn_blocking(work).await?)
}

fn new_hash(password: &str) -> password_hash::Result<PasswordHash> {
    let recipe = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: Params::default().try_into()?,
        salt: Some(Salt::generate()),
        hash: None,
    };
    Ok(PasswordHash { hash: Some(output(password, &recipe)?), ..recipe })
}

/// What `password` comes to with the parameters and the salt of `recipe`.
fn output(password: &str, recipe: &PasswordHash) -> password_hash::Result<Output> {
    let (params, salt) = (Params::try_from(recipe)?, recipe.salt.as_deref().unwrap_or_default());
    let version = recipe.version.map(Version::try_from).transpose()?.unwrap_or_default();
    let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
    let mut memory = Vec::with_capacity(RESERVED_BLOCKS);
    memory.resize(params.block_count(), Block::new());
    let argon2 = Argon2::new(Algorithm::try_from(recipe.algorithm.as_str())?, version, params);
    argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory)?;
    Ok(Output::new(&output)?)
}
