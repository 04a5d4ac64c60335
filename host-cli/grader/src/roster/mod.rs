//! Who handed in what: from the paths on a command line to one submission for each student.
//!
//! An id comes from a site's names, from the name of a path, or from the user. Wherever two readings
//! are left, the run stops and prints the command for each.

mod arguments;
mod contents;
mod ids;
mod reader;
mod rule;
mod scratch;
mod sites;
mod stored;
mod submission;

pub use arguments::path_given;
pub use ids::Ids;
pub use reader::Class;
pub use submission::{Student, Submission};
