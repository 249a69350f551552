//! Whether the system has the memory that a limit allows.

use std::cell::Cell;

/// Any system has this much to spare.
const UNASKED_BYTES: u64 = 2 << 20;

thread_local! {
    /// The last amount that the system was asked for, and gave.
    static GIVEN: Cell<u64> = const { Cell::new(0) };
}

/// The system is asked again only once the amount has changed by much.
#[inline]
pub(crate) fn has_room(bytes: u64) -> bool {
    let given = GIVEN.get();
    if bytes < UNASKED_BYTES || (given / 4..=given).contains(&bytes) {
        return true;
    }
    let asked = bytes.saturating_add(bytes / 8);
    let is_given = would_give(asked);
    GIVEN.set(if is_given { asked } else { 0 });
    is_given
}

/// Reserves the bytes and gives them back untouched, which costs microseconds. They come on top of
/// what the job holds already, so that there is room for an array that doubles.
#[cfg(not(target_family = "wasm"))]
#[cold]
fn would_give(bytes: u64) -> bool {
    use std::sync::LazyLock;

    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

    /// A new thread's heap takes this much address space.
    const SLACK_BYTES: u64 = 64 << 20;

    // Pages that are only reserved count against neither the machine's memory nor a container's.
    static TOTAL: LazyLock<u64> = LazyLock::new(|| {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
        let Ok(mut system) = System::new_with_specifics(wanted) else {
            return u64::MAX;
        };
        let machine = Some(system.total_memory() + system.total_swap()).filter(|&total| total > 0);
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        // Slurm and systemd put a job in a group of its own, inside the container's.
        let job = sysinfo::get_current_pid().ok().and_then(|pid| {
            system.refresh_processes_specifics(
                ProcessesToUpdate::Some(&[pid]),
                false,
                ProcessRefreshKind::nothing(),
            );
            Some(system.process(pid)?.cgroup_limits()?.total_memory)
        });
        machine
            .into_iter()
            .chain(container)
            .chain(job)
            .min()
            .unwrap_or(u64::MAX)
    });
    let reserved = usize::try_from(bytes.saturating_add(SLACK_BYTES));
    bytes <= *TOTAL && reserved.is_ok_and(|bytes| memmap2::MmapMut::map_anon(bytes).is_ok())
}

/// WebAssembly never gives memory back, so a trial would use it up.
#[cfg(target_family = "wasm")]
fn would_give(bytes: u64) -> bool {
    bytes <= isize::MAX as u64
}
