//! Minutes, notes, and the webhook that hears when minutes are ready.

mod notes;
mod revisions;
mod webhooks;

pub use notes::StoredNote;
pub use revisions::StoredMinutes;
pub use webhooks::{Webhook, WebhookFormat};
