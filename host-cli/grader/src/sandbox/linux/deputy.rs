//! Answers the filter's questions: a program may signal its own processes and change its own files.
//!
//! A linker has to make its result executable, so `chmod` cannot simply be refused. Nor can it be
//! checked and then let through, since the program could change the path in between. So the deputy
//! opens the file, sees where it is, and changes it itself. See `seccomp_unotify(2)`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::thread;

use libc::{ioctl, seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};

/// What a call is about. The numbers are those of its arguments.
#[derive(Clone, Copy)]
enum Subject {
    /// The process in argument 0.
    Process,
    /// An open file, or a path from there or from the current folder. Only a new mode is applied:
    /// the owner and the times of a file that is about to be deleted matter to nobody.
    File { open: Option<usize>, path: Option<usize>, mode: Option<usize> },
    /// Extended attributes, which `cp` and others know how to do without.
    Attributes,
}

const CALLS: &[(i64, Subject)] = &[
    (libc::SYS_kill, Subject::Process),
    (libc::SYS_tkill, Subject::Process),
    (libc::SYS_tgkill, Subject::Process),
    (libc::SYS_rt_sigqueueinfo, Subject::Process),
    (libc::SYS_rt_tgsigqueueinfo, Subject::Process),
    (libc::SYS_fchmod, Subject::File { open: Some(0), path: None, mode: Some(1) }),
    (libc::SYS_fchmodat, Subject::File { open: Some(0), path: Some(1), mode: Some(2) }),
    (libc::SYS_fchown, Subject::File { open: Some(0), path: None, mode: None }),
    (libc::SYS_fchownat, Subject::File { open: Some(0), path: Some(1), mode: None }),
    (libc::SYS_utimensat, Subject::File { open: Some(0), path: Some(1), mode: None }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Subject::File { open: None, path: Some(0), mode: Some(1) }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, Subject::File { open: None, path: Some(0), mode: None }),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, Subject::File { open: None, path: Some(0), mode: None }),
    (libc::SYS_setxattr, Subject::Attributes),
    (libc::SYS_lsetxattr, Subject::Attributes),
    (libc::SYS_fsetxattr, Subject::Attributes),
    (libc::SYS_removexattr, Subject::Attributes),
    (libc::SYS_lremovexattr, Subject::Attributes),
    (libc::SYS_fremovexattr, Subject::Attributes),
];

/// The calls that the filter asks about.
pub fn calls() -> impl Iterator<Item = i64> {
    CALLS.iter().map(|&(call, _)| call)
}

/// Starts the deputy for a program in `folder`. It serves until the returned channel is dropped.
pub fn start(folder: &Path) -> io::Result<UnixStream> {
    let (folder, (ours, theirs)) = (folder.to_owned(), UnixStream::pair()?);
    thread::Builder::new().stack_size(256 << 10).spawn(move || serve(&ours, &folder))?;
    Ok(theirs)
}

/// Sends the deputy the file that the questions come out of. This allocates nothing.
pub fn hand_over(channel: &UnixStream, listener: &OwnedFd) -> io::Result<()> {
    let (mut space, files) =
        ([MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))], [listener.as_fd()]);
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&files));
    Ok(net::sendmsg(channel, &[IoSlice::new(&[0])], &mut control, SendFlags::empty()).map(drop)?)
}

#[expect(unsafe_code)]
fn serve(channel: &UnixStream, folder: &Path) -> Option<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let (mut control, flags) = (RecvAncillaryBuffer::new(&mut space), RecvFlags::CMSG_CLOEXEC);
    retry_on_intr(|| net::recvmsg(channel, &mut [IoSliceMut::new(&mut [0])], &mut control, flags))
        .ok()?;
    let RecvAncillaryMessage::ScmRights(mut files) = control.drain().next()? else { return None };
    let listener = files.next()?;
    loop {
        let mut waiting = [listener.as_fd(), channel.as_fd()]
            .map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
        retry_on_intr(|| poll(&mut waiting, None)).ok()?;
        waiting[0].revents().contains(PollFlags::IN).then_some(())?;
        let listener = listener.as_raw_fd();
        // SAFETY: a question is plain numbers.
        let mut question: seccomp_notif = unsafe { mem::zeroed() };
        // SAFETY: the kernel fills in exactly one question.
        let received =
            unsafe { ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut question) };
        let send = |error: i32, flags| {
            let mut answer = seccomp_notif_resp { id: question.id, val: 0, error: -error, flags };
            // SAFETY: the kernel reads exactly one answer.
            unsafe { ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) == 0 }
        };
        // The program that asked may have ended since.
        let is_answered = received != 0
            || match decide(&question, folder) {
                Ok(flags) => send(0, flags),
                Err(error) => send(error.raw_os_error().unwrap_or(libc::EPERM), 0),
            };
        // Before Linux 5.5, a call cannot be let through.
        _ = is_answered || send(libc::EPERM, 0);
    }
}

/// The flags of an answer that is no error: the call is either done, or is to go ahead.
#[expect(clippy::cast_possible_truncation, reason = "the kernel reads these arguments as 32 bits")]
fn decide(question: &seccomp_notif, folder: &Path) -> io::Result<u32> {
    let (caller, arguments) = (question.pid.cast_signed(), question.data.args);
    match CALLS.iter().find(|(call, _)| *call == i64::from(question.data.nr)).map(|it| it.1) {
        Some(Subject::Process) => {
            // Each program has a session of its own. A negative number names a group by its leader.
            let target = (arguments[0] as i32).wrapping_abs();
            if target == 0 || session(target)? == session(caller)? {
                return Ok(libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
            }
        }
        Some(Subject::File { open, path, mode }) => {
            let file =
                locate(caller, open.map(|at| arguments[at] as i32), path.map(|at| arguments[at]))?;
            let file = File::options().read(true).custom_flags(libc::O_PATH).open(file)?;
            let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
            if fs::read_link(&handle)?.starts_with(folder) {
                let mode = mode.map(|at| fs::Permissions::from_mode(arguments[at] as u32 & 0o777));
                return mode.map_or(Ok(()), |mode| fs::set_permissions(handle, mode)).map(|()| 0);
            }
        }
        _ => return Err(Errno::NOTSUP.into()),
    }
    Err(Errno::PERM.into())
}

/// Our own path to the file that a process means, by an open file and the address of a name.
fn locate(process: i32, open: Option<i32>, name: Option<u64>) -> io::Result<PathBuf> {
    let process = PathBuf::from(format!("/proc/{process}"));
    let start = match open {
        None | Some(libc::AT_FDCWD) => process.join("cwd"),
        Some(open) => process.join(format!("fd/{open}")),
    };
    let Some(address @ 1..) = name else { return Ok(start) };
    let mut bytes = [0; 4096];
    File::open(process.join("mem"))?.read_at(&mut bytes, address)?;
    let name = Path::new(OsStr::from_bytes(bytes.split(|&it| it == 0).next().unwrap_or_default()));
    Ok(name.strip_prefix("/proc/self").map_or_else(|_| start.join(name), |it| process.join(it)))
}

#[expect(unsafe_code)]
fn session(process: i32) -> io::Result<i32> {
    // SAFETY: the call takes no pointer. `rustix` would take a session of 0 for impossible.
    match unsafe { libc::getsid(process) } {
        -1 => Err(io::Error::last_os_error()),
        session => Ok(session),
    }
}
