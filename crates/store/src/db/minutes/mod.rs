//! Minutes, notes, and the webhook that hears when minutes are ready.

mod action_items;
mod notes;
mod revisions;
mod webhooks;

pub use action_items::{ActionFilter, ActionKey, ListedAction};
pub use notes::StoredNote;
pub use revisions::StoredMinutes;
pub use webhooks::{Webhook, WebhookFormat};
