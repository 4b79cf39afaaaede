//! The caller's own calendars. No answer holds a feed's address.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{EventId, FeedFailure, FeedId, MeetingId, Timestamp, Timing};
use ieum_store::Feed;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{actions, refresh, today};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path, Query},
        responses::status_of,
    },
};

#[derive(Deserialize, ToSchema)]
pub struct AddCalendar {
    /// The secret `https://` or `webcal://` address of an iCalendar feed.
    #[schema(max_length = 2000)]
    url: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CalendarPath {
    id: FeedId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InZone {
    /// Such as `Asia/Seoul`. The account's, if not given.
    time_zone: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct CalendarList {
    calendars: Vec<Calendar>,
    /// Where the operator lets feeds be fetched from. A `*` stands for a number.
    allowed_origins: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Calendar {
    id: FeedId,
    /// As the feed names itself. May be empty.
    name: String,
    /// The host of its address.
    host: String,
    /// Its events are as they were then.
    read_at: Timestamp,
    /// It is being fetched again.
    refreshing: bool,
    /// Why the last fetch failed, if it did.
    #[schema(required)]
    failure: Option<FeedFailure>,
    /// How many of its entries make no sense, and are left out.
    unreadable: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Today {
    /// `YYYY-MM-DD`.
    day: String,
    /// In order of start.
    events: Vec<CalendarEvent>,
    calendars: Vec<Calendar>,
}

#[derive(Serialize, ToSchema)]
struct CalendarEvent {
    /// Give it as a new meeting's `event_id`.
    id: EventId,
    /// May be empty.
    title: String,
    starts_at: Timestamp,
    ends_at: Timestamp,
    all_day: bool,
    /// The calendar marks it as private or confidential.
    private: bool,
    /// The names of the organiser, and of the attendees who have not declined.
    invitees: Vec<String>,
    /// The caller's meeting for it, or else a colleague's that the caller may see.
    #[schema(required)]
    meeting_id: Option<MeetingId>,
}

/// The caller's calendars.
#[utoipa::path(get, path = "/api/v1/me/calendars", responses((status = OK, body = CalendarList)))]
pub async fn list_calendars(
    State(app): State<App>,
    Caller(caller): Caller,
) -> Result<Json<CalendarList>> {
    let (feeds, _) = refresh::current_feeds(&app, caller).await?;
    Ok(Json(CalendarList {
        calendars: feeds.into_iter().map(show).collect(),
        allowed_origins: app.options.feeds.origins.list().to_vec(),
    }))
}

/// Add a calendar by its feed's address. The answer waits for the first fetch.
#[utoipa::path(post, path = "/api/v1/me/calendars", request_body = AddCalendar,
    responses((status = CREATED, body = Calendar), (status = OK, body = Calendar, description = "It was added before.")))]
pub async fn add_calendar(
    State(app): State<App>,
    Caller(caller): Caller,
    Input(body): Input<AddCalendar>,
) -> Result<(StatusCode, Json<Calendar>)> {
    let (written, feed) = actions::add(&app, caller, &body.url).await?;
    Ok((status_of(written), Json(show(feed))))
}

/// Fetch a calendar now, and wait for it. If that fails, `failure` says why.
#[utoipa::path(post, path = "/api/v1/me/calendars/{id}/refresh", params(CalendarPath), responses((status = OK, body = Calendar)))]
pub async fn refresh_calendar(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CalendarPath>,
) -> Result<Json<Calendar>> {
    Ok(Json(show(actions::refresh_now(&app, caller, path.id).await?)))
}

/// Forget a calendar's address and events.
#[utoipa::path(delete, path = "/api/v1/me/calendars/{id}", params(CalendarPath), responses((status = NO_CONTENT)))]
pub async fn remove_calendar(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CalendarPath>,
) -> Result<StatusCode> {
    actions::remove(&app, caller, path.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Today's events in the caller's calendars, as last read. Ask again while one is `refreshing`.
#[utoipa::path(get, path = "/api/v1/me/today", params(InZone), responses((status = OK, body = Today)))]
pub async fn get_today(
    State(app): State<App>,
    Caller(caller): Caller,
    Query(query): Query<InZone>,
) -> Result<Json<Today>> {
    let today::Agenda { day, events, meetings, feeds } =
        today::get(&app, caller, query.time_zone).await?;
    let events = events.into_iter().map(|event| CalendarEvent {
        id: event.id,
        title: event.title,
        starts_at: event.start,
        ends_at: event.end,
        all_day: event.timing == Timing::AllDay,
        private: event.private,
        invitees: event.invitees,
        meeting_id: meetings.get(&event.id).copied(),
    });
    let calendars = feeds.into_iter().map(show).collect();
    Ok(Json(Today { day: day.to_string(), events: events.collect(), calendars }))
}

fn show(feed: Feed) -> Calendar {
    let url = Url::parse(&feed.address).ok();
    Calendar {
        id: feed.id,
        name: feed.calendar.name,
        host: url.as_ref().and_then(Url::host_str).unwrap_or_default().to_owned(),
        read_at: feed.read_at,
        refreshing: feed.fetching,
        failure: feed.failure,
        unreadable: feed.calendar.unreadable,
    }
}
