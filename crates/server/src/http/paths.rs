//! Path parameters that several features share.

use ieum_core::{CaptureId, MeetingId, WorkspaceId};
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CapturePath {
    pub meeting: MeetingId,
    pub capture: CaptureId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct MeetingPath {
    pub meeting: MeetingId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct WorkspacePath {
    pub workspace: WorkspaceId,
}
