//! What a chat's webhook address says of the chat.

use ieum_documents::Chat;
use reqwest::Url;

/// By the path alone, since a chat may be hosted anywhere.
pub fn chat_at(url: &str) -> Chat {
    let Ok(url) = Url::parse(url) else { return Chat::Slack };
    match Vec::from_iter(path_as_handed_out(&url).split('/'))[..] {
        ["", "api", .., "webhooks", id, _token] if id.parse::<u64>().is_ok() => Chat::Discord,
        // Mattermost's has one part after `hooks`.
        [.., "hooks", _id, _token] => Chat::RocketChat,
        _ => Chat::Slack,
    }
}

/// Discord takes Slack's messages at `/slack` below the address that it hands out.
pub fn for_slack_messages(mut url: Url) -> Url {
    if chat_at(url.as_str()) == Chat::Discord {
        url.set_path(&format!("{}/slack", path_as_handed_out(&url)));
    }
    url
}

fn path_as_handed_out(url: &Url) -> &str {
    url.path().trim_end_matches('/').trim_end_matches("/slack")
}
