//! All that can change what a submission does, so that old evidence does not pass for new.

use walkdir::WalkDir;

use crate::digest::Digest;
use crate::process::low_limit;
use crate::settings::Settings;
use crate::toolchain::Toolchain;

/// Raise this with any change to the grader that can change what a submission does, such as a new
/// compiler flag.
const METHOD: u32 = 2;

impl Settings {
    /// Stands for the settings, the compilers and the programs that `--run` names.
    ///
    /// Stored evidence is good for another run only if that run's fingerprint is the same.
    #[must_use]
    pub fn fingerprint(&self) -> Digest {
        // A new setting counts unless it is left out here.
        let (jdk, deadline, jobs, hidden, stop) = Default::default();
        let flags = Self { jdk, deadline, jobs, hidden, stop, ..self.clone() };
        // A toolchain that cannot be found runs nothing, and the run says why.
        let programs = Toolchain::new(self.jdk.as_deref()).ok().map(|toolchain| {
            let named = self.run.iter().flat_map(|command| toolchain.named_by(command));
            let entries = named.flat_map(|path| WalkDir::new(path).sort_by_file_name()).flatten();
            let files = entries.filter(|entry| entry.path().is_file());
            let digests = files.filter_map(|file| Digest::of_file(file.path()).ok());
            (toolchain.identity(self.run.as_ref()), digests.collect::<Vec<_>>())
        });
        Digest::of(format!("{METHOD} {flags:?} {:?} {programs:?}", low_limit(self)))
    }
}
