//! The names of each student's letter and kept folder.

use std::collections::HashSet;

use tumble_grader::Student;

use super::table::label;

/// Leaves room for a number and the extension in any file system's 255 bytes.
const LONGEST_STEM: usize = 200;

/// For each student, a name that any system takes, and that differs from the others in more than case.
pub fn file_stems<'a>(class: impl Iterator<Item = &'a Student>) -> Vec<String> {
    let mut taken = HashSet::new();
    class.map(|it| file_stem(&label(&it.name, &it.id), &mut taken)).collect()
}

fn file_stem(submission: &str, taken: &mut HashSet<String>) -> String {
    let safe = submission.replace(|it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it), "_");
    let safe = safe.trim_start_matches(['.', '_']).char_indices();
    let stem: String = safe.take_while(|&(at, _)| at < LONGEST_STEM).map(|(_, it)| it).collect();
    let stem = if stem.is_empty() { "_".to_owned() } else { stem };
    let (mut name, mut number) = (stem.clone(), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}
