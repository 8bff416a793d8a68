//! What the machine has to give.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

pub(super) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// The bytes that are available to this process.
pub(super) static MEMORY: LazyLock<u64> = LazyLock::new(|| {
    const IF_UNKNOWN: u64 = 2 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(IF_UNKNOWN);
    cgroup_limit(Path::new("/")).map_or(free, |limit| free.min(limit))
});

/// The bytes that this process may still map, if `ulimit -v` or `-d` limits that. Past it, allocation fails.
pub(super) static ADDRESS_SPACE: LazyLock<Option<u64>> = LazyLock::new(|| {
    let number = |file: &str, label: &str| -> Option<u64> {
        fs::read_to_string(file).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    let left = |(limit, used)| {
        Some(number("/proc/self/limits", limit)?.saturating_sub(number("/proc/self/status", used)? << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")].into_iter().filter_map(left).min()
});

/// The tightest limit on the process's control group or any above it. `sysinfo` reads only the outermost.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let limits = [("", "memory.max"), ("memory", "memory.limit_in_bytes")].map(|(controller, file)| {
        let own = memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(group)
        });
        let mount = root.join("sys/fs/cgroup").join(controller);
        let limit = |group| fs::read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(own.unwrap_or_default()).ancestors().filter_map(limit).min()
    });
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_above_the_process_counts() {
        for (membership, mount, file) in [
            ("0::/job/step/task", "", "memory.max"),
            ("5:cpu:/\n4:memory:/job/step/task", "memory", "memory.limit_in_bytes"),
        ] {
            let root = tempfile::tempdir().unwrap();
            let write = |path: &str, text: &str| {
                fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
                fs::write(root.path().join(path), format!("{text}\n")).unwrap();
            };
            assert_eq!(cgroup_limit(root.path()), None);
            for (group, limit) in
                [("", "900"), ("job", "256"), ("job/step", "max"), ("job/step/task", "512"), ("other", "1")]
            {
                write(&format!("sys/fs/cgroup/{mount}/{group}/{file}"), limit);
            }
            assert_eq!(cgroup_limit(root.path()), Some(900));
            write("proc/self/cgroup", membership);
            assert_eq!(cgroup_limit(root.path()), Some(256));
        }
    }
}
