//! Random classes and single submissions: each student gets exactly their own row, or the run stops.

use std::collections::BTreeSet;
use std::path::PathBuf;

use fastrand::Rng;
use tumble_grader::Class;

use super::{contents, zip};
use crate::support::Folder;

/// Paths and their bytes. Each file of student `n` holds `<n>`.
type Files = Vec<(String, Vec<u8>)>;

const NAMES: [&str; 12] = [
    "kim",
    "max",
    "lee",
    "ava",
    "old",
    "final",
    "Öz Ayşe",
    "李明",
    "o'neil",
    "a=b",
    "jo.ng",
    "test",
];

/// The first few have the assignment's own program, which tells a student from a helper beside it.
const PROGRAMS: [&[&str]; 10] = [
    &["bloxorx.py"],
    &["src/Main.java", "src/Board.java"],
    &["Main.java", "model/Board.java", "test/BoardTest.java"],
    &["bloxorx.py", "old/bloxorx.py"],
    &["bloxorx.py", "old/try_0312.py", "old/try_0314.py"],
    &["v1/Main.java", "v2/Main.java"],
    &["src/b2026/Main.java"],
    &["solver.py", "grid.py"],
    &["Makefile", "way.c"],
    &["solve.js", "test_1_2_big.js"],
];
const WITH_MAIN: usize = 7;

const EXTRAS: [&str; 8] = [
    "report.pdf",
    "1001.dat",
    "1002.dat",
    "data/2201.txt",
    "data/2202.txt",
    "IMG_1234.png",
    "case_1_2_big.txt",
    "out/Main.class",
];

const STRAYS: [&str; 6] =
    ["notes.txt", "index.html", ".DS_Store", "__MACOSX/._a.py", "starter/Main.java", "Main.java"];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

/// Puts files in a folder or a zip.
fn wrap(random: &mut Rng, name: &str, files: Files) -> Files {
    if random.bool() {
        return files.into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)).collect();
    }
    let entries: Vec<_> = files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
    vec![(format!("{name}.zip"), zip(&entries))]
}

fn wrap_at_random(random: &mut Rng, names: &[&str], mut files: Files) -> Files {
    for _ in 0..random.usize(..4).saturating_sub(1) {
        let name = pick(random, names);
        files = wrap(random, name, files);
    }
    files
}

fn own_work(random: &mut Rng, student: usize, programs: &[&[&str]]) -> Files {
    let mut paths = pick(random, programs).to_vec();
    paths.extend(EXTRAS.iter().filter(|_| random.u8(..5) == 0));
    let files = paths.iter().map(|path| ((*path).to_owned(), format!("<{student}>").into_bytes()));
    wrap_at_random(random, &["hw", "My Work", "CS1010"], files.collect())
}

fn class(random: &mut Rng, size: usize) -> Files {
    let strays: Vec<_> = STRAYS.into_iter().filter(|_| random.u8(..6) == 0).collect();
    let has_loose_main = strays.contains(&"Main.java");
    let programs = if has_loose_main { &PROGRAMS[..WITH_MAIN] } else { &PROGRAMS };
    let (naming, has_sections, mut names) = (random.u8(..9), random.u8(..4) == 0, NAMES);
    random.shuffle(&mut names);
    let mut files: Files = strays.iter().map(|it| ((*it).to_owned(), Vec::new())).collect();
    for (student, name) in names.iter().enumerate().take(size) {
        let number = 2201 + student;
        let entry = match naming {
            0 => number.to_string(),
            1 => format!("hw1_b{number}_{name}"),
            2 => format!("CS1010 {name} {number}"),
            3 => format!("{name}_2026"),
            4 => format!("{name}_{student}_assignsubmission_file"),
            5 => format!("team_{student}_{number}_{}_work", 90_000 + student),
            6 => format!("HW_1_{name}_attempt_2026-03-01-12-00-00_work"),
            _ => (*name).to_owned(),
        };
        let mut own = if random.u8(..4) == 0 && !has_loose_main {
            vec![(format!("{entry}.py"), format!("<{student}>").into_bytes())]
        } else {
            let work = own_work(random, student, programs);
            wrap(random, &entry, work)
        };
        if has_sections {
            for (path, _) in &mut own {
                *path = format!("lab{}/{path}", student % 2);
            }
        }
        files.extend(own);
    }
    wrap_at_random(random, &["all", "Assignment 1", "BBM104 2026"], files)
}

/// For each submission, the students whose files it has.
fn owners(path: PathBuf, size: usize) -> anyhow::Result<Vec<Vec<usize>>> {
    let mut class = Class::open(&[path], false)?;
    class.recognise(&[])?;
    let owners = class.submissions.iter().map(|submission| {
        let texts: BTreeSet<_> = contents(&submission.path).into_values().collect();
        (0..size).filter(|student| texts.contains(&format!("<{student}>"))).collect()
    });
    Ok(owners.collect())
}

#[test]
fn each_student_has_exactly_their_own_row_or_the_run_stops_and_says_why() {
    let rounds = std::env::var("TUMBLE_RANDOM_CLASSES").map_or(400, |it| it.parse().unwrap());
    let mut understood = [0; 2];
    for seed in 0..rounds {
        let (mut random, folder) = (Rng::with_seed(seed), Folder::new());
        let size = if seed % 2 == 0 { 1 } else { random.usize(2..6) };
        let files =
            if size == 1 { own_work(&mut random, 0, &PROGRAMS) } else { class(&mut random, size) };
        let name = pick(&mut random, &["download", "b2299", "hw 2026", "CS1010"]);
        let files = wrap(&mut random, name, files);
        for (path, bytes) in &files {
            folder.write(path, bytes);
        }
        let path = folder.path().join(files[0].0.split('/').next().unwrap());
        let layout: Vec<_> = contents(&path).into_keys().collect();
        match owners(path, size) {
            Ok(mut rows) => {
                rows.sort();
                let own: Vec<_> = (0..size).map(|student| vec![student]).collect();
                assert_eq!(rows, own, "seed {seed}, {name}: {layout:#?}");
                understood[usize::from(size > 1)] += 1;
            }
            Err(error) => {
                let why = format!("{error:#}");
                assert!(
                    why.contains("is a class or one student"),
                    "seed {seed}: {why}\n{layout:#?}"
                );
            }
        }
    }
    // Always stopping would pass too.
    println!("of {rounds}, single students and classes understood: {understood:?}");
    assert!(understood.iter().all(|&it| it > rounds / 10), "{understood:?}");
}
