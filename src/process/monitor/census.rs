//! What a program's processes hold at one moment, as Linux shows it under `/proc`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::group::GroupId;

/// The unit of the times in `stat`.
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Member {
    pub(super) id: i32,
    pub(super) threads: usize,
    pub(super) is_paused: bool,
    pub(super) processor_time: Duration,
    /// That of the children whose end it has waited for.
    pub(super) childrens_time: Duration,
    pub(super) resident: u64,
    pub(super) most_resident: u64,
    /// The folder of a thread that is alive. The first one may end before the others.
    thread: PathBuf,
}

pub(super) fn members(group: GroupId) -> impl Iterator<Item = Member> {
    let ids = entries("/proc").filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    ids.filter(move |&id| group.holds(id)).filter_map(Member::of)
}

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A process chooses the name that these files show, so it may be any bytes.
fn read(file: PathBuf) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned())
}

/// The fields after the name, from the state on.
fn stat(folder: &Path) -> Option<Vec<String>> {
    Some(read(folder.join("stat"))?.rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect())
}

/// The size that follows `key`, in kibibytes.
fn bytes(text: &str, key: &str) -> Option<u64> {
    Some(text.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

impl Member {
    fn of(id: i32) -> Option<Self> {
        let folder = PathBuf::from(format!("/proc/{id}"));
        let fields = stat(&folder)?;
        let number = |index: usize| fields.get(index)?.parse::<u32>().ok();
        let ticks = |index| Some(TICK * (number(index)? + number(index + 1)?));
        let memory = |thread: PathBuf| {
            let status = read(thread.join("status"))?;
            Some((bytes(&status, "\nVmRSS:")?, bytes(&status, "\nVmHWM:")?, thread))
        };
        let (resident, most_resident, thread) = (memory(folder.clone()))
            .or_else(|| entries(folder.join("task")).find_map(memory))
            .unwrap_or((0, 0, folder));
        let (threads, childrens_time) = (number(17)? as usize, ticks(13)?);
        let processor_time = processor_time(id).or(ticks(11))?;
        let is_paused = fields[0] == "T";
        Some(Self { id, threads, is_paused, processor_time, childrens_time, resident, most_resident, thread })
    }

    /// Its resident memory, with each page divided among those who share it. That is slow to count.
    pub(super) fn own_share(&self) -> u64 {
        read(self.thread.join("smaps_rollup"))
            .and_then(|pages| bytes(&pages, "\nPss:"))
            // It may hide its pages, or it may have ended since the census, and hold none.
            .unwrap_or_else(|| Self::of(self.id).map_or(0, |now| now.resident))
    }

    /// Whether a thread has a processor, or waits for one.
    pub(super) fn is_at_work(&self) -> bool {
        entries(format!("/proc/{}/task", self.id))
            .any(|thread| stat(&thread).is_some_and(|stat| stat[0] == "R"))
    }

    /// The size of each file that it has removed, but holds open.
    pub(super) fn nameless_sizes(&self) -> impl Iterator<Item = u64> {
        let is_removed = |link: &PathBuf| {
            fs::read_link(link).is_ok_and(|file| file.as_os_str().as_encoded_bytes().ends_with(b" (deleted)"))
        };
        let sizes =
            entries(self.thread.join("fd")).filter(is_removed).filter_map(|link| link.metadata().ok());
        sizes.map(|file| file.len())
    }
}

/// Finer than the ticks of `stat`, of which a quick solver uses none.
#[cfg(target_os = "linux")]
fn processor_time(process: i32) -> Option<Duration> {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(process));
    Some(clock.and_then(|clock| clock.now()).ok()?.into())
}

#[cfg(not(target_os = "linux"))]
fn processor_time(_: i32) -> Option<Duration> {
    None
}

/// The size of all that is in `folder`. `None` if that is over so many `files`, or cannot be listed.
pub(super) fn bytes_in(folder: &Path, files: usize) -> Option<u64> {
    let sizes = walkdir::WalkDir::new(folder).into_iter().map(|entry| Ok(entry?.metadata()?.len()));
    sizes.enumerate().try_fold(0_u64, |sum, (count, size): (_, Result<u64, walkdir::Error>)| match size {
        _ if count > files => None,
        Ok(size) => Some(sum.saturating_add(size)),
        Err(error) => (error.io_error()?.kind() == ErrorKind::NotFound).then_some(sum),
    })
}
