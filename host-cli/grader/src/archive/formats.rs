//! The formats that students pack their work in.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use infer::archive::{is_7z, is_bz2, is_gz, is_rar, is_tar, is_xz, is_zip, is_zst};
use sevenz_rust2::{ArchiveReader, Password};
use zip::ZipArchive;
use zip::result::ZipError;

use super::target::{
    Content, Entry, LONGEST_PATH, MOST_BYTES_SKIPPED, Target, UnpackError, damaged,
    lets_owner_execute, unreadable,
};
use crate::paths::has_extension;

/// A tar file is made of blocks of this many bytes, and the first one says that it is a tar file.
const TAR_BLOCK: u64 = 512;

/// The most that a tar file's long names and other records may take before any one entry.
const MOST_TAR_HEADER_BYTES: u64 = 1 << 20;

/// Whether a file's first bytes announce one of the formats.
pub fn has_signature(path: &Path) -> bool {
    let start = File::open(path).and_then(|mut it| first_block(&mut it)).unwrap_or_default();
    [is_tar, is_zip, is_7z, is_gz, is_bz2, is_xz, is_rar, is_zst].iter().any(|is| is(&start))
}

fn first_block(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut block = Vec::new();
    source.take(TAR_BLOCK).read_to_end(&mut block)?;
    Ok(block)
}

/// Hands each of an archive's entries to the target.
pub(super) fn read(path: &Path, target: &mut Target<'_>) -> Result<(), UnpackError> {
    let open = || File::open(path).map_err(|error| unreadable(path, error));
    let start = first_block(&mut open()?).map_err(|error| unreadable(path, error))?;
    let file = BufReader::new(open()?);
    match &start[..] {
        it if is_tar(it) => tar(file, target),
        it if is_7z(it) => seven_zip(file, target),
        it if is_gz(it) => compressed(flate2::bufread::MultiGzDecoder::new(file), path, target),
        it if is_bz2(it) => compressed(bzip2::bufread::MultiBzDecoder::new(file), path, target),
        it if is_xz(it) => compressed(lzma_rust2::XzReader::new(file, true), path, target),
        it if is_rar(it) => through_bsdtar(open()?, "RAR", target),
        it if is_zst(it) => through_bsdtar(open()?, "Zstandard", target),
        // The oldest kind of tar file does not announce itself.
        it if has_extension(path, "tar") && !is_zip(it) => tar(file, target),
        // A zip is read from its end, so it may start with anything.
        _ => zip(file, target),
    }
}

fn zip(file: BufReader<File>, target: &mut Target<'_>) -> Result<(), UnpackError> {
    let refused = |error| match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            UnpackError::Unsupported(error.to_string())
        }
        _ => damaged(error),
    };
    let mut archive = ZipArchive::new(file).map_err(refused)?;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(refused)?;
        let name = match str::from_utf8(file.name_raw()) {
            // Many tools write UTF-8 without setting the flag that says so.
            Ok(name) => name.to_owned(),
            Err(_) => file.name().map_err(refused)?.to_string(),
        };
        let entry = if file.is_symlink() {
            let mut end = Vec::new();
            file.by_ref().take(LONGEST_PATH as u64).read_to_end(&mut end).map_err(damaged)?;
            symbolic_link(&name, &end)
        } else {
            let executable = file.unix_mode().is_some_and(lets_owner_execute);
            Entry::File(Content { stated_len: file.size(), executable, bytes: &mut file })
        };
        target.add(&name, entry)?;
    }
    Ok(())
}

/// A symbolic link leads on from the folder that it is in.
fn symbolic_link<'a>(name: &str, end: &[u8]) -> Entry<'a> {
    Entry::Link(Path::new(name).with_file_name(&*String::from_utf8_lossy(end)))
}

fn seven_zip(file: BufReader<File>, target: &mut Target<'_>) -> Result<(), UnpackError> {
    use sevenz_rust2::Error;

    let refused = |error| match error {
        Error::UnsupportedCompressionMethod(method) => {
            UnpackError::Unsupported(format!("it is encrypted or compressed with {method}"))
        }
        Error::PasswordRequired
        | Error::Unsupported(_)
        | Error::UnsupportedVersion { .. }
        | Error::ExternalUnsupported
        | Error::MaxMemLimited { .. } => UnpackError::Unsupported(error.to_string()),
        Error::Io(cause, _) => damaged(cause),
        _ => damaged(error),
    };
    let mut archive = ArchiveReader::new(file, Password::empty()).map_err(refused)?;
    // Each thread would hold a whole block in memory.
    archive.set_thread_count(1);
    let sizes = archive.archive().files.iter().map(|file| file.size);
    if sizes.fold(0, u64::saturating_add) > most_bytes_read(target) {
        return Err(UnpackError::TooLarge);
    }
    let mut added = Ok(());
    let read = archive.for_each_entries(|file, bytes| {
        // On Unix, 7-Zip keeps the mode in the upper half of the attributes.
        let executable = lets_owner_execute(file.windows_attributes >> 16);
        let content = Content { bytes, stated_len: file.size, executable };
        let entry = if file.is_directory { Entry::Folder } else { Entry::File(content) };
        if added.is_ok() {
            added = target.add(&file.name, entry);
        }
        if added.is_ok() {
            // The next file starts where this one ends, even if this one was left out.
            io::copy(bytes, &mut io::sink())?;
        }
        Ok(added.is_ok())
    });
    added.and(read.map_err(refused))
}

/// A stream has to be read through even where its files are left out.
fn most_bytes_read(target: &Target<'_>) -> u64 {
    target.allowance.bytes.saturating_add(MOST_BYTES_SKIPPED)
}

/// What is compressed is a tar file, or else one file, as in `Main.java.gz`.
fn compressed(
    mut stream: impl Read,
    path: &Path,
    target: &mut Target<'_>,
) -> Result<(), UnpackError> {
    let start = first_block(&mut stream).map_err(damaged)?;
    let mut whole = start.as_slice().chain(stream);
    if is_tar(&start) {
        return tar(whole, target);
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    target.add(&name, Entry::File(Content { bytes: &mut whole, stated_len: 0, executable: false }))
}

fn tar(stream: impl Read, target: &mut Target<'_>) -> Result<(), UnpackError> {
    // The reader holds a long name in memory whole, so it is given only so much to find an entry in.
    let ration = std::cell::Cell::new(MOST_TAR_HEADER_BYTES);
    let stream = Rationed { stream: stream.take(most_bytes_read(target)), ration: &ration };
    for file in tar::Archive::new(stream).entries().map_err(damaged)? {
        let mut file = file.map_err(damaged)?;
        ration.set(file.size());
        let name = String::from_utf8_lossy(&file.path_bytes()).into_owned();
        let end = file.link_name_bytes().unwrap_or_default().into_owned();
        let (kind, mode) = (file.header().entry_type(), file.header().mode());
        if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            let (stated_len, executable) = (file.size(), mode.is_ok_and(lets_owner_execute));
            target.add(&name, Entry::File(Content { bytes: &mut file, stated_len, executable }))?;
        } else if kind.is_dir() {
            target.add(&name, Entry::Folder)?;
        } else if kind.is_symlink() {
            target.add(&name, symbolic_link(&name, &end))?;
        } else if kind.is_hard_link() {
            target.add(&name, Entry::Link(PathBuf::from(&*String::from_utf8_lossy(&end))))?;
        } else if !kind.is_pax_global_extensions() {
            target.add(&name, Entry::Special)?;
        }
        ration.set(ration.get().saturating_add(MOST_TAR_HEADER_BYTES));
    }
    Ok(())
}

/// A stream that seems to end when its ration is used up.
struct Rationed<'a, R> {
    stream: R,
    ration: &'a std::cell::Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.stream.by_ref().take(self.ration.get()).read(buffer)?;
        self.ration.set(self.ration.get() - len as u64);
        Ok(len)
    }
}

/// Has `bsdtar` turn a format that we cannot read into a tar stream, so that our limits still hold.
fn through_bsdtar(file: File, format: &str, target: &mut Target<'_>) -> Result<(), UnpackError> {
    let mut command = Command::new(if cfg!(windows) { "tar" } else { "bsdtar" });
    command.args(["-c", "-f", "-", "--format=pax", "@-"]).env("LC_ALL", "C.UTF-8");
    let started = command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.map_err(|_| {
        UnpackError::Unsupported(format!("{format} needs bsdtar, which is not installed"))
    })?;
    let read = child.stdout.as_mut().map_or(Ok(()), |stream| {
        tar(&mut *stream, target)?;
        io::copy(stream, &mut io::sink()).map(drop).map_err(damaged)
    });
    if read.is_err() {
        let _ = child.kill();
    }
    let has_succeeded = child.wait().is_ok_and(|status| status.success());
    match read {
        Ok(()) if has_succeeded => Ok(()),
        // It does not know every variant of RAR, so the archive may be sound.
        Ok(()) | Err(UnpackError::Damaged(_)) => {
            Err(UnpackError::Unsupported(format!("bsdtar cannot read this {format} file")))
        }
        Err(error) => Err(error),
    }
}
