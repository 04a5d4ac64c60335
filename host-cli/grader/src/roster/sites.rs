//! The names that Moodle, Canvas and Blackboard give to what students hand in.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use tumble_levels::source::{read_capped, to_text};
use tumble_levels::wording::{count, quote};

use super::contents::{file_name, is_main, is_work};
use super::ids::pattern;
use super::submission::{Origin, Student, Submission};

/// `NAME_NUMBER_assignsubmission_PLUGIN`, from Moodle's `mod/assign/classes/downloader.php`, and in
/// a flat download the file's name. The number is a participant's or a group's, which only the
/// worksheet tells. The default group has none.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>.*?)(?:_+(?<id>\d+))?_+assignsubmission_(?:file|(?<remark>[^_]+))_?(?<file>.*)$",
    )
});

/// `TITLE_USERNAME_attempt_TIME_FILE`, or the receipt `…_TIME.txt`. The word is in any language.
static BLACKBOARD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<id>.+?_.+?)_[^_\d]+_(?<attempt>\d{4}(?:-\d\d){5})(?:(?<remark>\.txt)|_(?<file>.+))$",
    )
});

/// With the shortest name that fits, and with one that ends in a number, as a group's may.
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| ["", r"_\d+"].map(canvas_pattern));

/// `name_LATE_USERID_FILEID_FILE`, from Canvas's `lib/content_zipper.rb`. Anonymous grading has no
/// name, and `anon_TOKEN` for the user. Typed text and links have no file id.
fn canvas_pattern(ending: &str) -> Regex {
    // A name has no capitals, and is not a student's number alone.
    let name = format!(r"(?<name>(?:\d{{0,3}}|[^A-Z .]*?[^A-Z .\d_][^A-Z .]*?){ending})");
    let named = format!(r"{name}_(?<late>LATE_|late_)?(?<id>[1-9]\d*)");
    let file = r"(?<attempt>[1-9]\d*)_(?<file>.+)|(?<remark>text|link)\.html";
    pattern(&format!(r"^(?:(?<anon_late>LATE_)?(?<anon>anon_\w{{5}})|{named})_(?:{file})$"))
}

/// A name that Canvas has had before gets `-1`, `-2` and in the end a UUID, before its extensions.
static CANVAS_COPY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[^.]+)*)$")
});

const COLONS: [char; 2] = [':', '：'];

/// One file or folder of a download.
#[derive(Clone)]
struct Upload {
    path: PathBuf,
    id: String,
    name: String,
    /// The name that the student gave the file. It is empty for a folder of their files.
    original: String,
    /// Text typed into the site, or its receipt, and so nothing that can be run.
    is_remark: bool,
    attempt: Option<u64>,
    is_late: bool,
}

fn read(pattern: &Regex, path: &Path) -> Option<Upload> {
    let whole = file_name(path);
    let parts = pattern.captures(&whole)?;
    let text = |part| parts.name(part).map_or("", |it| it.as_str()).to_owned();
    Some(Upload {
        path: path.to_owned(),
        id: ["anon", "id", "name"].iter().find_map(|part| parts.name(part))?.as_str().to_owned(),
        name: text("name"),
        original: if text("file").is_empty() && path.is_file() {
            whole.clone()
        } else {
            text("file")
        },
        is_remark: parts.name("remark").is_some(),
        attempt: text("attempt").replace('-', "").parse().ok(),
        is_late: parts.name("late").or(parts.name("anon_late")).is_some(),
    })
}

fn read_all(pattern: &Regex, entries: &[PathBuf]) -> Vec<Upload> {
    entries.iter().filter_map(|path| read(pattern, path)).collect()
}

/// Whether a file's or a folder's name has the pattern of one of the sites.
pub fn is_site_name(path: &Path) -> bool {
    let name = file_name(path);
    [&*MOODLE, &*BLACKBOARD, &CANVAS[0]].iter().any(|pattern| pattern.is_match(&name))
}

/// Takes out the entries that a site has named, and gives that site and its students.
pub fn take_students(entries: &mut Vec<PathBuf>) -> Option<(&'static str, Vec<Submission>)> {
    // A student's name for a file can look like another site's, so the site with the most wins,
    // and of equals the last, whose pattern is the strictest.
    let readings = [
        ("Canvas", canvas(entries), latest_copies as fn(&mut _) -> _),
        ("Blackboard", blackboard(entries), last_attempt),
        ("Moodle", read_all(&MOODLE, entries), |_| Vec::new()),
    ];
    let readings = readings.into_iter().filter(|reading| !reading.1.is_empty());
    let (site, mut uploads, choose) = readings.max_by_key(|reading| reading.1.len())?;
    let taken: HashSet<_> = uploads.iter().map(|upload| &upload.path).collect();
    entries.retain(|entry| !taken.contains(entry));

    uploads.sort_by(|a, b| (&a.id, b.attempt).cmp(&(&b.id, a.attempt)));
    let students = uploads.chunk_by(|a, b| a.id == b.id).map(|own| student(own.to_vec(), choose));
    let mut students: Vec<_> = students.collect();
    students.sort_by(|a, b| a.student.name.cmp(&b.student.name));
    Some((site, students))
}

/// The uploads come latest first. `choose` keeps those that count, and gives its notes.
fn student(mut uploads: Vec<Upload>, choose: fn(&mut Vec<Upload>) -> Vec<String>) -> Submission {
    let named = uploads.iter().find(|upload| !upload.name.is_empty());
    let name = named.map_or(&uploads[0].id, |upload| &upload.name).clone();
    let mut notes = choose(&mut uploads);
    let Upload { id, attempt, is_late, .. } = uploads[0].clone();
    notes.extend(is_late.then(|| "the course site marks it as late".to_owned()));
    if uploads.iter().any(|upload| !upload.is_remark) {
        uploads.retain(|upload| !upload.is_remark);
    }
    let files = uploads.into_iter().map(|upload| (upload.path, upload.original)).collect();
    let origin = Origin { is_from_site: true, attempt, path: None };
    let student = Student { id, name, notes, is_late, origin };
    Submission { student, path: PathBuf::new(), is_id_exact: true, files }
}

/// `team_1_55_9001_a.py` may be group `team_1`'s `a.py`, or user 1's `9001_a.py`. The files of one
/// download have ids that lie close together, so the names with only one reading settle the others.
/// If there are none, they are groups if they would be namesakes, or the site's very first users.
fn canvas(entries: &[PathBuf]) -> Vec<Upload> {
    let mut uploads = read_all(&CANVAS[0], entries);
    let as_group = |it: &Upload| read(&CANVAS[1], &it.path).filter(|group| group.id != it.id);
    let certain = uploads.iter().filter(|upload| as_group(upload).is_none());
    let files: BTreeSet<_> = certain.filter_map(|upload| upload.attempt).collect();
    let usual = files.iter().nth(files.len() / 2);
    let (names, users): (HashSet<_>, HashSet<_>) =
        uploads.iter().map(|it| (&it.name, &it.id)).unzip();
    let are_groups = 2 * names.len() <= users.len() || users.iter().any(|id| id.len() == 1);
    for upload in &mut uploads {
        let Some(group) = as_group(upload) else { continue };
        let distance = |it: &Upload| Some(usual?.abs_diff(it.attempt?));
        let is_nearer = distance(&group).zip(distance(upload)).map(|(group, user)| group < user);
        if is_nearer.unwrap_or(are_groups || group.is_remark) {
            *upload = group;
        }
    }
    // Other servers' names can have this pattern too, but on Canvas a user has one name.
    let mut names = HashMap::new();
    let is_canvas = uploads.iter().all(|it| *names.entry(&it.id).or_insert(&it.name) == &it.name);
    if is_canvas { uploads } else { Vec::new() }
}

/// Gives a file that Canvas has renamed its name back. Of several with one name the latest counts,
/// unless they may be the student's own `part-1.py` and `part-2.py`.
fn latest_copies(uploads: &mut Vec<Upload>) -> Vec<String> {
    let first_name = |name: &str| CANVAS_COPY.replace(name, "$1").into_owned();
    let given: Vec<_> = uploads.iter().map(|upload| upload.original.clone()).collect();
    for upload in uploads.iter_mut() {
        let name = first_name(&upload.original);
        let is_alone = given.iter().filter(|it| first_name(it) == name).count() == 1;
        if is_alone || given.contains(&name) || is_main(name.as_ref()) {
            upload.original = name;
        }
    }
    let mut taken = HashSet::new();
    let older = uploads.extract_if(.., |upload| !taken.insert(upload.original.clone()));
    older
        .map(|it| format!("left out {}, since there is a later one", quote(&file_name(&it.path))))
        .collect()
}

/// A receipt begins with `Name: Full Name (username)`, or a group's name alone. Its labels are in
/// the site's language, so none of them is read.
fn blackboard(entries: &[PathBuf]) -> Vec<Upload> {
    let mut uploads: BTreeMap<_, _> =
        read_all(&BLACKBOARD, entries).into_iter().map(|it| (it.path.clone(), it)).collect();
    let receipts: Vec<_> = uploads.values().filter(|upload| upload.is_remark).cloned().collect();
    let mut titles = BTreeSet::new();
    for mut receipt in receipts {
        let text = to_text(&File::open(&receipt.path).and_then(read_capped).unwrap_or_default());
        let student = text.lines().next().map_or("", value);
        let parts = student.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        // Both a title and a username may have underscores, and only this tells where they meet.
        for (name, username) in parts.into_iter().chain([(student, student)]) {
            if let Some(title) = receipt.id.strip_suffix(username).filter(|it| it.ends_with('_')) {
                titles.insert(title.to_owned());
                name.trim().clone_into(&mut receipt.name);
            }
        }
        for (original, name) in listed_files(&text) {
            let (path, original) = (receipt.path.with_file_name(name), original.to_owned());
            // A receipt speaks only for its own student.
            if path.is_file() && uploads.get(&path).is_none_or(|it| it.id == receipt.id) {
                uploads.insert(
                    path.clone(),
                    Upload { path, original, is_remark: false, ..receipt.clone() },
                );
            }
        }
        uploads.insert(receipt.path.clone(), receipt);
    }
    // Without any receipt, the title is what all the names have in common.
    let first = uploads.values().next().map_or("", |upload| upload.id.trim_end_matches('_'));
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| uploads.values().all(|it| it.id.starts_with(start)));
    let shared = shared.map_or(0, str::len);
    for upload in uploads.values_mut() {
        let title = titles.iter().rfind(|title| upload.id.starts_with(*title));
        upload.id.drain(..title.map_or(shared, String::len));
    }
    uploads.into_values().collect()
}

fn value(line: &str) -> &str {
    line.split_once(COLONS).map_or("", |(_, value)| value.trim())
}

/// Each file's original name, and its name in the download, without any folder before them. They
/// are under a receipt's last heading, so a student's comment cannot add to them.
fn listed_files(receipt: &str) -> Vec<(&str, &str)> {
    let lines = receipt.lines().rev().take_while(|line| !line.trim_end().ends_with(COLONS));
    let names = lines.filter_map(|line| value(line).rsplit(['/', '\\']).next());
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    names.chunks_exact(2).map(|pair| (pair[1], pair[0])).collect()
}

/// An attempt that adds only a comment or a report does not withdraw the program.
fn last_attempt(uploads: &mut Vec<Upload>) -> Vec<String> {
    let attempts = uploads.chunk_by(|a, b| a.attempt == b.attempt).count();
    let last = uploads.iter().find(|upload| is_work(&upload.path)).unwrap_or(&uploads[0]).attempt;
    let which = if last == uploads[0].attempt { "" } else { " that has a program" };
    uploads.retain(|upload| upload.attempt == last);
    let note = format!("graded the last of {}{which}", count(attempts, "attempt"));
    if attempts > 1 { vec![note] } else { Vec::new() }
}
