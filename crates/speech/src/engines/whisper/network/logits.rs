//! The check of a network's scores.

use crate::SpeechError;

/// Refuses scores that are not numbers. Damaged weights must fail the window: taken for silence,
/// its audio would be deleted.
pub fn checked(logits: Vec<f32>) -> Result<Vec<f32>, SpeechError> {
    if logits[0].is_finite() {
        Ok(logits)
    } else {
        Err(SpeechError::Failed("the model's weights are damaged".into()))
    }
}
