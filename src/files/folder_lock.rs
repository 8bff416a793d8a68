//! Makes cardnim's writers in one folder take turns. The lock is a file of its own, since a rename replaces the
//! file that is written, and a folder cannot be locked on Windows, over NFS, or by someone who may not list it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::text::place;

const NAME: &str = ".cardnim-lock";
/// Far longer than any write takes.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct FolderLock {
    path: PathBuf,
    _file: Handle,
}

impl FolderLock {
    pub(super) fn take(folder: &Path) -> io::Result<Self> {
        Self::take_by(File::lock, folder, PATIENCE)
    }

    /// Where the file system cannot `lock`, the turn is that of whoever made the file.
    fn take_by(lock: fn(&File) -> io::Result<()>, folder: &Path, patience: Duration) -> io::Result<Self> {
        let (path, started) = (folder.join(NAME), Instant::now());
        loop {
            let (file, is_ours) = match File::create_new(&path) {
                Ok(file) => (Ok(shared(file)), true),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    (File::options().write(true).open(&path), false)
                }
                Err(error) => return Err(error),
            };
            let locked = file.and_then(|file| match lock(&file) {
                Err(error) if !is_ours => Err(error),
                _ => Handle::from_file(file),
            });
            match locked {
                Ok(file) if Handle::from_path(&path).is_ok_and(|now| now == file) => {
                    return Ok(Self { path, _file: file });
                }
                // The writer whom we waited for has removed it.
                Ok(_) => {}
                Err(error) if started.elapsed() >= patience => {
                    let path = place(&path, None);
                    return Err(io::Error::other(format!(
                        "{path} cannot be locked ({error}). If no other cardnim is writing there, remove it"
                    )));
                }
                Err(_) => thread::sleep(Duration::from_millis(10)),
            }
        }
    }
}

/// Lets other users who write to the folder wait on `file` too.
fn shared(file: File) -> File {
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    file
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // One that stays, as after `kill -9`, is taken by the next writer.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unsupported(_: &File) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    #[test]
    fn writers_take_turns_whether_or_not_the_file_system_has_locks() {
        for lock in [File::lock, unsupported] {
            let folder = tempfile::tempdir().unwrap();
            let count = folder.path().join("count");
            let add_one = || {
                let _turn = FolderLock::take_by(lock, folder.path(), Duration::MAX).unwrap();
                let before = fs::read(&count).unwrap_or_default();
                thread::sleep(Duration::from_millis(1));
                fs::write(&count, [&before[..], b"1"].concat()).unwrap();
            };
            thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(|| (0..5).for_each(|_| add_one())))));
            assert_eq!((fs::read(&count).unwrap().len(), fs::read_dir(&folder).unwrap().count()), (30, 1));
        }
    }

    #[test]
    fn a_lock_left_behind_is_taken_over_or_else_named() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(NAME), "").unwrap();
        let refusal = FolderLock::take_by(unsupported, folder.path(), Duration::ZERO).err().unwrap();
        assert!(refusal.to_string().contains(".cardnim-lock cannot be locked"), "{refusal}");
        drop(FolderLock::take(folder.path()).unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
