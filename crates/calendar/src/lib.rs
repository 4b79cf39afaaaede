//! The events of an iCalendar feed.
