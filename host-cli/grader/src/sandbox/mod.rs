//! Confines a build or a case to its own folder, with no privileges and nothing installed.
//!
//! Linux's Landlock guards the content of files. It can only allow: whatever no rule names is
//! denied, and a rule for a folder covers all that is beneath it. A seccomp `filter` guards the
//! network, other processes and the modes of files.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "elsewhere.rs"]
mod system;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::paths::real_path;
use crate::settings::{Sandbox, Settings};
use crate::toolchain::Toolchain;
pub use system::Confinement;

/// What any program needs to read in order to start.
const SYSTEM: [&str; 14] = [
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/sbin",
    "/usr",
    "/nix/store",
    "/gnu/store",
    // Landlock keeps a program out of other processes' environments, files and memory even so.
    "/proc",
    // Runtimes count the cores here, and look up their container's limits.
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
];

/// How the names begin of the entries in `/etc` that tools read. Keys and passwords are there too.
const CONFIGURATION: [&str; 21] = [
    "alternatives",
    "clang",
    "crypto-policies",
    "debian_version",
    "group",
    "host",
    "java",
    "jvm",
    "ld",
    "locale",
    "localtime",
    "maven",
    "mime.types",
    "mono",
    "nsswitch.conf",
    "os-release",
    "passwd",
    "perl",
    "python",
    "ssl/openssl.cnf",
    "timezone",
];

/// Containers often keep a course's files here, and no tool needs them.
const SOURCE_FOLDERS: [&str; 2] = ["/usr/src", "/usr/local/src"];

/// The confinement that the settings ask for, if any, for programs whose folders are in `root`.
/// `warn` hears of what this system cannot stop.
pub fn confinement(
    settings: &Settings,
    toolchain: &Toolchain,
    root: &Path,
    hidden: impl Iterator<Item = PathBuf>,
    warn: impl FnOnce(&str),
) -> Result<Option<Confinement>> {
    if settings.sandbox == Sandbox::Off {
        return Ok(None);
    }
    let named: Vec<_> = settings.run.iter().flat_map(|it| toolchain.named_by(it)).collect();
    let needed = [SYSTEM.map(PathBuf::from).into(), configuration(), toolchain.folders(&named)];
    // A person who names tumble in `--run` means it to be run.
    let named: Vec<_> = named.iter().filter_map(|path| real_path(path)).collect();
    let solvers = toolchain.own_programs().into_iter().filter_map(|path| real_path(&path));
    let hidden = hidden.chain(SOURCE_FOLDERS.map(PathBuf::from)).chain(env::home_dir());
    let hidden = hidden.chain([root.to_owned()]).filter_map(|path| real_path(&path));
    let hidden = hidden.chain(solvers.filter(|it| !named.contains(it))).collect();
    let confinement = Confinement::new(&readable(&needed.concat(), &hidden), root)?;

    let gaps = [
        (
            system::has_landlock(),
            "read and write any file of yours (stopped by Landlock, from Linux 5.13)",
        ),
        (
            confinement.has_filter(),
            "use the network and disturb your processes (stopped by Linux's seccomp)",
        ),
        (cfg!(target_os = "linux"), "use any amount of memory (stopped on Linux)"),
    ];
    let gaps: Vec<_> = gaps.into_iter().filter(|gap| !gap.0).map(|gap| gap.1).collect();
    if !gaps.is_empty() {
        let warning = format!("this system lets submissions {}", gaps.join(", "));
        ensure!(settings.sandbox != Sandbox::On, "--sandbox on cannot be met: {warning}");
        warn(&warning);
    }
    Ok(Some(confinement))
}

fn configuration() -> Vec<PathBuf> {
    let etc = Path::new("/etc");
    let is_wanted = |entry: &fs::DirEntry| {
        CONFIGURATION.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    let entries = fs::read_dir(etc).into_iter().flatten().flatten().filter(is_wanted);
    entries.map(|entry| entry.path()).chain(CONFIGURATION.map(|name| etc.join(name))).collect()
}

/// The fewest paths that cover what is needed and nothing that is hidden.
///
/// A folder with something hidden in it is replaced by its other entries. What is needed from inside
/// a hidden folder, such as a JDK in the grader's home, is allowed.
fn readable(needed: &[PathBuf], hidden: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let above_hidden: BTreeSet<_> = hidden.iter().flat_map(|path| path.ancestors()).collect();
    let mut pending: Vec<_> = needed.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut allowed = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if !above_hidden.contains(path.as_path()) {
            allowed.insert(path);
        } else if !hidden.contains(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            // A rule for a link would apply to whatever the link leads to.
            pending.extend(entries.map(|entry| entry.path()).filter(|path| !path.is_symlink()));
        }
    }
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|above| allowed.contains(above));
    allowed.iter().filter(|path| !is_covered(path)).cloned().collect()
}
