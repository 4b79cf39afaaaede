//! The processor that the decoders run on.

use crate::SpeechError;

/// Refuses a processor that lacks an instruction which whisper.cpp was built to use.
pub fn check_cpu() -> Result<(), SpeechError> {
    match missing_features().as_slice() {
        [] => Ok(()),
        missing => Err(SpeechError::UnsupportedCpu { missing: missing.join(", ") }),
    }
}

/// The variables are those that whisper.cpp's build read; see `.cargo/config.toml`.
#[cfg(target_arch = "x86_64")]
fn missing_features() -> Vec<&'static str> {
    let features = [
        ("SSE4.2", option_env!("GGML_SSE42"), is_x86_feature_detected!("sse4.2")),
        ("AVX", option_env!("GGML_AVX"), is_x86_feature_detected!("avx")),
        ("AVX2", option_env!("GGML_AVX2"), is_x86_feature_detected!("avx2")),
        ("FMA", option_env!("GGML_FMA"), is_x86_feature_detected!("fma")),
        ("F16C", option_env!("GGML_F16C"), is_x86_feature_detected!("f16c")),
        ("BMI2", option_env!("GGML_BMI2"), is_x86_feature_detected!("bmi2")),
    ];
    let missing = features.into_iter().filter(|&(_, built, found)| built == Some("ON") && !found);
    missing.map(|(name, ..)| name).collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn missing_features() -> Vec<&'static str> {
    Vec::new()
}

/// Lets requests go before the calling thread: an acknowledgement must not wait for text.
/// If the system refuses, the thread just runs as it did.
pub fn lower_thread_priority() {
    // SAFETY: no memory is passed. On Linux each thread has its own nice value.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10);
    }
    // SAFETY: no memory is passed.
    #[cfg(target_os = "macos")]
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, 0);
    }
}
