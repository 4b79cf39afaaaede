//! The rules, played through on one meeting with a hand-moved clock.

mod admission;
mod any_order;
mod corrections;
mod deletion;
mod ending;
mod events;
mod final_pass;
mod imported_text;
mod invitees;
mod lease;
mod merge;
mod model_minutes;
mod replacement;
mod scene;
mod speakers;
mod terms;
mod timeline;
mod unclear;
mod work;
