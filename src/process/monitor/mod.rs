//! Measuring an entrant many times a second, and ending it at a limit. Only Linux shows what that needs.

mod census;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use census::Member;
use derive_more::Display;

use super::group::GroupId;
use crate::budget::Timer;
use crate::text::{bytes, grouped};

const IS_POSSIBLE: bool = cfg!(target_os = "linux");
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
const BETWEEN_LOOKS_AT_THE_DISK: Duration = Duration::from_millis(100);
const MOST_PROCESSES: usize = 64;
pub(super) const MOST_THREADS: u16 = 1024;
const MOST_DISK: u64 = 256 << 20;
const MOST_FILES: u16 = 10_000;

/// A limit that was passed. It reads as what the program did.
#[derive(Clone, Copy, Debug, Display)]
pub(crate) enum Breach {
    #[display("used over {} of memory (see --entrant-memory)", bytes(*_0 as f64))]
    Memory(u64),
    #[display("ran over {MOST_PROCESSES} processes or {} threads at once", grouped(MOST_THREADS))]
    Processes,
    #[display("kept over {} or {} files on disk", bytes(MOST_DISK as f64), grouped(MOST_FILES))]
    Disk,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) processor_time: Duration,
    /// The most resident memory of all its processes together.
    pub(crate) peak_bytes: u64,
}

/// What an entrant may use, and has used in all its runs.
pub(crate) struct Account {
    memory: u64,
    /// Shows its processor time, and the time that it slept with a reply due. So a busy machine costs it nothing.
    pub(crate) timer: Timer,
    usage: Mutex<Usage>,
}

impl Account {
    pub(super) fn new(memory: u64) -> Self {
        Self {
            memory,
            timer: if IS_POSSIBLE { Timer::by_hand() } else { Timer::default() },
            usage: Mutex::default(),
        }
    }

    pub(crate) fn usage(&self) -> Option<Usage> {
        IS_POSSIBLE.then(|| *locked(&self.usage))
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The default one does nothing. It must be dropped before its group is.
#[derive(Default)]
pub(crate) struct Monitor(Arc<Mutex<Option<Watch>>>);

#[derive(Clone, Copy)]
enum Phase {
    Free,
    Asked {
        since: Instant,
        was_asleep: bool,
    },
    /// It is another's turn. It is paused once it has used its `allowance` of processor time.
    Resting {
        used_before: Duration,
        allowance: Duration,
    },
}

struct Watch {
    group: GroupId,
    folder: PathBuf,
    account: Arc<Account>,
    phase: Phase,
    breach: Option<Breach>,
    /// The processor time of each process that was ever seen, and of them all.
    times: HashMap<i32, Duration>,
    used: Duration,
    looked: Instant,
    looked_at_the_disk: Instant,
}

impl Monitor {
    pub(super) fn start(group: GroupId, folder: &Path, account: &Arc<Account>) -> Self {
        let watch = IS_POSSIBLE.then(|| Watch {
            group,
            folder: folder.to_owned(),
            account: Arc::clone(account),
            phase: Phase::Free,
            breach: None,
            times: HashMap::new(),
            used: Duration::ZERO,
            looked: Instant::now(),
            looked_at_the_disk: Instant::now(),
        });
        let monitor = Self(Arc::new(Mutex::new(watch)));
        let shared = Arc::clone(&monitor.0);
        thread::spawn(move || {
            while locked(&shared).as_mut().map(|watch| watch.look(false)).is_some() {
                thread::sleep(BETWEEN_LOOKS);
            }
        });
        monitor
    }

    fn with<T: Default>(&self, work: impl FnOnce(&mut Watch) -> T) -> T {
        locked(&self.0).as_mut().map(work).unwrap_or_default()
    }

    /// A reply is due from now on.
    pub(crate) fn ask(&self) {
        self.with(|watch| watch.phase = Phase::Asked { since: Instant::now(), was_asleep: false });
    }

    /// The reply has come. Gives any limit that was passed on the way, which a quick reply had no time to do.
    pub(crate) fn answered(&self) -> Option<Breach> {
        self.with(|watch| {
            if matches!(watch.phase, Phase::Asked { since, .. } if since.elapsed() > BETWEEN_LOOKS) {
                watch.look(true);
            }
            watch.phase = Phase::Free;
            watch.breach
        })
    }

    /// Brings the account up to date, and gives the limit that the program has passed, if any.
    pub(crate) fn breach(&self) -> Option<Breach> {
        self.with(|watch| {
            watch.look(true);
            watch.breach
        })
    }

    pub(crate) fn rest(&self, allowance: Duration) {
        self.with(|watch| {
            watch.look(false);
            watch.phase = Phase::Resting { used_before: watch.used, allowance };
            if allowance.is_zero() {
                watch.group.pause();
            }
        });
    }

    /// Ends a rest, and gives the processor time that was used in it.
    pub(crate) fn wake(&self) -> Duration {
        self.with(|watch| {
            let Phase::Resting { used_before, .. } = watch.phase else { return Duration::ZERO };
            watch.look(false);
            watch.phase = Phase::Free;
            watch.group.resume();
            watch.used - used_before
        })
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        locked(&self.0).take().iter_mut().for_each(|watch| watch.look(false));
    }
}

impl Watch {
    fn look(&mut self, is_thorough: bool) {
        let members = Vec::from_iter(census::members(self.group).take(MOST_PROCESSES + 1));
        let mut resident = members.iter().map(|member| member.resident).sum();
        // A fork or an exit during a count moves the shares, so that a page is counted twice. An excess must last.
        for _ in 0..3 {
            if resident > self.account.memory && members.len() > 1 {
                resident = members.iter().map(Member::own_share).sum();
            }
        }
        let peak = members.iter().map(|member| member.most_resident).fold(resident, u64::max);
        let spent = self.count_time(&members);
        self.charge(spent, &members);
        let mut usage = locked(&self.account.usage);
        *usage =
            Usage { processor_time: usage.processor_time + spent, peak_bytes: usage.peak_bytes.max(peak) };
        drop(usage);
        let threads: usize = members.iter().map(|member| member.threads).sum();
        let looks_at_the_disk = is_thorough || self.looked_at_the_disk.elapsed() >= BETWEEN_LOOKS_AT_THE_DISK;
        let known = self.breach;
        self.breach = match known {
            None if members.len() > MOST_PROCESSES || threads > MOST_THREADS.into() => {
                Some(Breach::Processes)
            }
            None if peak > self.account.memory => Some(Breach::Memory(self.account.memory)),
            None if looks_at_the_disk && self.fills_the_disk(&members) => Some(Breach::Disk),
            known => known,
        };
        match self.phase {
            _ if self.breach.is_some() => self.group.kill(),
            // Again at each look, since a program can arrange to be woken.
            Phase::Resting { used_before, allowance } if self.used - used_before > allowance => {
                self.group.pause()
            }
            // If a whole pause falls within a fork, Linux gives the child the signal to stop, but not the one to go on.
            Phase::Free | Phase::Asked { .. } if members.iter().any(|member| member.is_paused) => {
                self.group.resume()
            }
            _ => {}
        }
    }

    /// The processor time since the last look. One count misses a process that ends between looks, and the other one
    /// that nobody waits for.
    fn count_time(&mut self, members: &[Member]) -> Duration {
        self.times.extend(members.iter().map(|member| (member.id, member.processor_time)));
        let with_children = members.iter().map(|member| member.processor_time + member.childrens_time).sum();
        let used = self.used.max(self.times.values().sum()).max(with_children);
        used - std::mem::replace(&mut self.used, used)
    }

    fn charge(&mut self, spent: Duration, members: &[Member]) {
        /// A longer gap is our own delay.
        const LONGEST_GAP: Duration = Duration::from_millis(100);
        /// No wait is endless, even for a program whose work escapes both counts.
        const MOST_SLOWDOWN: u32 = 20;
        let gap = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(LONGEST_GAP);
        let least = match &mut self.phase {
            Phase::Asked { was_asleep, .. } => {
                let is_asleep = !members.iter().any(Member::is_at_work);
                if std::mem::replace(was_asleep, is_asleep) && is_asleep { gap } else { gap / MOST_SLOWDOWN }
            }
            _ => Duration::ZERO,
        };
        self.account.timer.advance(spent.max(least));
    }

    fn fills_the_disk(&mut self, members: &[Member]) -> bool {
        let nameless = members.iter().flat_map(Member::nameless_sizes).fold(0, u64::saturating_add);
        let named = census::bytes_in(&self.folder, MOST_FILES.into());
        self.looked_at_the_disk = Instant::now();
        named.is_none_or(|named| named.saturating_add(nameless) > MOST_DISK)
    }
}
