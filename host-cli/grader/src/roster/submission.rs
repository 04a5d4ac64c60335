//! One student, and their work.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::contents::is_work;

/// What one student handed in.
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    /// A folder, an archive or a single file.
    pub path: PathBuf,
    /// Whether a site or the user gave the id. A path's name may be an id typed in another way.
    pub(super) is_id_exact: bool,
    /// Each file with the name that it was handed in under. A folder's content has no name.
    pub(super) files: Vec<(PathBuf, String)>,
}

/// What a download says of one student. This is stored with their evidence.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// What the course site knows the student by, or else the name. No two are alike.
    pub id: String,
    /// The name under which they are reported.
    pub name: String,
    /// The choices that were made among their files.
    pub notes: Vec<String>,
    /// Whether the site marks their work as late.
    #[serde(rename = "late")]
    pub is_late: bool,
    /// By this, a later run can tell whether its work is theirs.
    #[serde(default)]
    pub origin: Origin,
}

/// Where a submission came from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// Whether a site gave the id and the name.
    pub is_from_site: bool,
    /// Later work has a greater number: Canvas's file id, or the digits of Blackboard's time.
    pub(super) attempt: Option<u64>,
    /// The path that gave the id, if that may be a name that anyone uses, such as `work.zip`.
    pub(super) path: Option<PathBuf>,
}

impl Submission {
    pub(super) fn new(id: &str, files: Vec<(PathBuf, String)>) -> Self {
        let student = Student { id: id.to_owned(), name: id.to_owned(), ..Student::default() };
        Self { student, path: PathBuf::new(), is_id_exact: false, files }
    }

    /// Whether there is nothing but documents, such as a report.
    pub(crate) fn has_only_documents(&self) -> bool {
        !is_work(&self.path)
    }
}
