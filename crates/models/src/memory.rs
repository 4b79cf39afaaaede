//! How much memory there is for models.

use sysinfo::System;

/// The machine's memory in bytes, or its container's limit if that is less.
pub fn total_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.total_memory().min(limit)
}
