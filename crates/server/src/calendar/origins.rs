//! Where feeds may be fetched from. Without this, anybody with an account could make the server
//! call into its own network.

use std::str::FromStr;

use reqwest::Url;

/// What the word `default` stands for.
const PROVIDERS: [&str; 7] = [
    "https://calendar.google.com",
    "https://outlook.office365.com",
    "https://outlook.office.com",
    "https://outlook.live.com",
    "https://p*-caldav.icloud.com",
    "https://p*-calendars.icloud.com",
    "https://p*-caldav.icloud.com.cn",
];

/// The value of `calendar-origins`. A `*` in a host's name stands for a number.
#[derive(Clone, Debug, Default)]
pub struct FeedOrigins(Vec<String>);

impl FeedOrigins {
    pub(super) fn list(&self) -> &[String] {
        &self.0
    }

    pub(super) fn allow(&self, url: &Url) -> bool {
        let origin = url.origin().ascii_serialization();
        let matches = |allowed: &String| match allowed.split_once('*') {
            None => *allowed == origin,
            Some((before, after)) => {
                let number = origin.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
                number.is_some_and(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
            }
        };
        is_http(url) && self.0.iter().any(matches)
    }

    /// The address to fetch for the one that a person pasted, if it is allowed.
    pub(super) fn resolve(&self, pasted: &str) -> Option<Url> {
        let (scheme, rest) = pasted.trim().split_once("://")?;
        let schemes = match scheme.to_lowercase().as_str() {
            "webcal" => vec!["https", "http"],
            "webcals" => vec!["https"],
            _ => vec![scheme],
        };
        let urls = schemes.into_iter().map(|scheme| Url::parse(&format!("{scheme}://{rest}")));
        urls.flatten().find(|url| self.allow(url))
    }
}

impl FromStr for FeedOrigins {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut origins = Vec::new();
        for item in text.split(',').map(str::trim) {
            match item {
                "off" | "" => {}
                "default" => origins.extend(PROVIDERS.map(String::from)),
                _ => {
                    let url = Url::parse(item).ok().filter(|url| is_http(url) && url.path() == "/");
                    let url =
                        url.ok_or("give `default`, `off`, or https://example.com with no path")?;
                    origins.push(url.origin().ascii_serialization());
                }
            }
        }
        Ok(Self(origins))
    }
}

fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(setting: &str, pasted: &str) -> Option<String> {
        setting.parse::<FeedOrigins>().unwrap().resolve(pasted).map(String::from)
    }

    #[test]
    fn the_default_takes_what_the_three_providers_give_out() {
        for address in [
            "https://calendar.google.com/calendar/ical/a%40example.com/private-1/basic.ics",
            "https://outlook.office365.com/owa/calendar/a@example.com/1/calendar.ics",
            "https://outlook.live.com/owa/calendar/0/1/cid-2/calendar.ics",
            "https://p07-calendars.icloud.com/published/2/a",
        ] {
            assert_eq!(resolve("default", address).as_deref(), Some(address));
            assert_eq!(resolve("off", address), None);
        }
        assert_eq!(
            resolve("default", " WEBCAL://P123-caldav.icloud.com/published/2/Ab\n").as_deref(),
            Some("https://p123-caldav.icloud.com/published/2/Ab")
        );
    }

    #[test]
    fn an_address_that_only_looks_like_theirs_is_refused() {
        for address in [
            "http://calendar.google.com/a.ics",
            "https://calendar.google.com:8443/a.ics",
            "https://calendar.google.com.example.com/a.ics",
            "https://calendar.google.com@example.com/a.ics",
            "https://example.com/https://calendar.google.com",
            "https://p1.example.com/-caldav.icloud.com",
            "https://pay-caldav.icloud.com/a",
            "https://p-caldav.icloud.com/a",
            "blob:https://calendar.google.com/a",
            "calendar",
        ] {
            assert_eq!(resolve("default", address), None, "{address}");
        }
    }

    #[test]
    fn an_operator_replaces_the_default_or_adds_to_it() {
        let (own, google) = ("https://cloud7.example.com/a", "https://calendar.google.com/a");
        let allowed = |setting| [own, google].map(|it| resolve(setting, it).is_some());
        assert_eq!(allowed("https://cloud7.example.com:443/"), [true, false]);
        assert_eq!(allowed("default, https://cloud*.example.com"), [true, true]);
        for setting in ["example.com", "https://example.com/calendar", "ftp://example.com"] {
            assert!(setting.parse::<FeedOrigins>().is_err(), "{setting}");
        }
    }
}
