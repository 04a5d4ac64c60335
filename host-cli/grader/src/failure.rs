//! Why there is no program to run.

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// What a compiler or an unpacker said of the submission. It does not tell whose fault that is.
    #[error("{0}")]
    Rejected(String),
    /// What tumble saw of its own side, such as a missing compiler or a full disk.
    #[error("{0:#}")]
    Machine(#[from] anyhow::Error),
}

impl Failure {
    /// The message without the log that may follow it.
    pub fn headline(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().to_owned()
    }
}
