//! Password hashes.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::error::{Fault, Rejection, Result};

/// Argon2 takes 19 MB and a core by design, so a crowd of logins waits in line.
static HASHERS: Semaphore = Semaphore::const_new(2);

/// `field` is the one that a refusal names.
pub async fn hash(field: &str, password: String) -> Result<String> {
    if !(8..=1024).contains(&password.chars().count()) {
        return Err(Rejection::field(field, "A password has 8 to 1,024 characters.").into());
    }
    let _turn = HASHERS.acquire().await;
    let hash = spawn_blocking(move || Argon2::default().hash_password(password.as_bytes())).await?;
    hash.map(|hash| hash.to_string()).map_err(|error| Fault::Internal(error.to_string()).into())
}

/// Takes as long without a `hash`, so that timing does not tell which accounts exist.
pub async fn verify(password: String, hash: Option<String>) -> Result<bool> {
    let _turn = HASHERS.acquire().await;
    let check = move || {
        let (argon2, password) = (Argon2::default(), password.as_bytes());
        match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
            Some(hash) => argon2.verify_password(password, &hash).is_ok(),
            None => {
                std::hint::black_box(argon2.hash_password(password)).ok();
                false
            }
        }
    };
    Ok(spawn_blocking(check).await?)
}
