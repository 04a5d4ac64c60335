//! Every way in which Moodle, Canvas and Blackboard name what was handed in.

use tumble_grader::{Class, Submission};

use super::{RIGHT, WRONG, contents, rows, run, with_one_terrain, work, zip};
use crate::support::Folder;

/// `name/id: files` for each student of a download, which must be the same packed or not. A file
/// that is not empty is shown as `name=text`, unless it is a receipt.
#[track_caller]
fn read(files: &[(&str, &str)]) -> Vec<String> {
    let folder = Folder::new();
    let pack = |under: &str| {
        let names: Vec<_> = files.iter().map(|(name, _)| format!("{under}{name}")).collect();
        let entries = names.iter().zip(files).map(|(name, file)| (&**name, file.1.as_bytes()));
        zip(&entries.collect::<Vec<_>>())
    };
    folder.write("CS101-Lab 1-88123.zip", pack("")).write("wrapped.zip", pack("COMP1010 lab/"));
    for (name, text) in files {
        folder.write(&format!("unpacked/{name}"), text);
    }
    let [first, others @ ..] = ["unpacked", "CS101-Lab 1-88123.zip", "wrapped.zip"].map(|path| {
        let mut class = Class::open(&[folder.path().join(path)], false).unwrap();
        class.recognise(&[]).unwrap();
        let students = class.submissions.iter().map(|Submission { student, path, .. }| {
            let files = contents(path).into_iter().map(|(name, text)| {
                if text.is_empty() || text.contains('\n') { name } else { format!("{name}={text}") }
            });
            let late = if student.is_late { " late" } else { "" };
            format!(
                "{}/{}{late}: {}",
                student.name,
                student.id,
                files.collect::<Vec<_>>().join(" ")
            )
        });
        students.collect::<Vec<_>>()
    });
    assert_eq!(others, [first.clone(), first.clone()]);
    first
}

/// Asserts that these empty files are these students', in any order.
#[track_caller]
fn assert_reads(names: &[&str], students: &[&str]) {
    let mut found = read(&names.iter().map(|name| (*name, "")).collect::<Vec<_>>());
    let mut students = students.to_vec();
    found.sort();
    students.sort_unstable();
    assert_eq!(found, students);
}

#[test]
fn each_sites_download_is_graded() {
    for (site, [kim, oz], expected) in [
        (
            "Moodle",
            ["Kim_101_assignsubmission_file_/a.zip", "Öz_102_assignsubmission_file_run.sh"],
            ["Kim/101=100.0", "Öz/102=0.0"],
        ),
        (
            "Canvas",
            ["kim_12_9001_a-1.zip", "oz_LATE_13_9002_run-2.sh"],
            ["kim/12=100.0", "oz/13=0.0"],
        ),
        (
            "Blackboard",
            ["A_kim_attempt_2026-03-01-12-00-00_a.zip", "A_oz_attempt_2026-03-01-12-00-00_run.sh"],
            ["kim/kim=100.0", "oz/oz=0.0"],
        ),
    ] {
        let (folder, files) = (with_one_terrain(), [(kim, &*work(RIGHT)), (oz, WRONG.as_bytes())]);
        folder.write(
            "all.zip",
            zip(&[files[0], files[1], ("index.html", b""), ("marks-2026.csv", b"")]),
        );
        let whole = run(&folder, &["all.zip"]).says(&format!("from {site}, with 2 students"));
        assert_eq!(
            rows(whole.says("left out as nobody's: `index.html`, `marks-2026.csv`")),
            expected
        );

        folder.write("1.zip", zip(&files[..1])).write("2.zip", zip(&files[1..]));
        folder.write("first.zip", zip(&files[..1])).write("A-88123.zip", zip(&files[1..]));
        assert_eq!(rows(run(&folder, &["first.zip", "A-88123.zip"])), expected);
        // What a student hands in speaks for nobody else.
        run(&folder, &["1.zip", "2.zip"]).exits(2).says("whether 1.zip is a class or one student");

        folder.write(kim, files[0].1).write(oz, WRONG);
        assert_eq!(rows(run(&folder, &[kim.split('/').next().unwrap(), oz])), expected);
    }
}

#[test]
fn moodle_in_folders_or_flat_and_in_older_releases() {
    assert_reads(
        &[
            "Ayşe Öz_101_assignsubmission_file_/src/Main.java",
            "Ayşe Öz_101_assignsubmission_onlinetext_/onlinetext.html",
            "Kim Lee_102_assignsubmission_file/Main.java",
            "Kim Lee_103_assignsubmission_file_my_lib_2.py",
            "Kim Lee_103_assignsubmission_file_a_7_assignsubmission_file.py",
            "Max_104_assignsubmission_onlinetext_onlinetext.html",
            "Bo__105__assignsubmission_file_/Main.java",
            "Team 1-Cy Ng_106_assignsubmission_file_/Main.java",
        ],
        &[
            "Ayşe Öz/101: src/Main.java",
            "Kim Lee/102: Main.java",
            "Kim Lee/103: a_7_assignsubmission_file.py my_lib_2.py",
            "Max/104: onlinetext.html",
            "Bo/105: Main.java",
            "Team 1-Cy Ng/106: Main.java",
        ],
    );
}

#[test]
fn moodle_takes_any_name_and_marks_anonymously_in_any_language() {
    let names = [
        ". Kim",
        "Kim .",
        "李明",
        "محمد علي",
        "Kim 2",
        "2201234",
        "=1+1",
        "Main.java",
        "Participant",
        "Teilnehmerin",
        "Участник",
    ];
    let entries = (1..).zip(names).map(|(id, name): (u8, _)| {
        (format!("{name}_{id}_assignsubmission_file/a.py"), format!("{name}/{id}: a.py"))
    });
    let (files, students): (Vec<_>, Vec<_>) = entries.unzip();
    let [files, students] =
        [&files, &students].map(|it| it.iter().map(String::as_str).collect::<Vec<_>>());
    assert_reads(&files, &students);
}

#[test]
fn moodles_groups_and_its_default_group() {
    assert_reads(
        &["Team 1_7_assignsubmission_file/a.py", "Default group_assignsubmission_file/b.py"],
        &["Team 1/7: a.py", "Default group/Default group: b.py"],
    );
    assert_reads(
        &["Standardgruppe_assignsubmission_file_a.py"],
        &["Standardgruppe/Standardgruppe: a.py"],
    );
}

#[test]
fn canvas_with_late_work_typed_text_links_and_any_name() {
    assert_reads(
        &[
            "leekim_12_9001_my_lib_2.py",
            "leekim_12_9002_2201234_hw.py",
            "ozayşe_LATE_13_9003_Main.java",
            "vonort_14_text.html",
            "vonort_LATE_15_link.html",
            "李明_16_9004_a b.py",
            "_17_9005_a.py",
            "late_18_9006_a.py",
            "ng_late_19_9007_a.py",
            "anon_20_9008_a.py",
            "bo_21_9009_backup_2026-03-01-12-00-00_a.py",
        ],
        &[
            "leekim/12: 2201234_hw.py my_lib_2.py",
            "ozayşe/13 late: Main.java",
            "vonort/14: vonort_14_text.html",
            "vonort/15 late: vonort_LATE_15_link.html",
            "李明/16: a b.py",
            "17/17: a.py",
            "late/18: a.py",
            "ng/19 late: a.py",
            "anon/20: a.py",
            "bo/21: backup_2026-03-01-12-00-00_a.py",
        ],
    );
}

#[test]
fn canvas_with_anonymous_grading() {
    assert_reads(
        &[
            "anon_aB3xY_9001_Main.java",
            "anon_aB3xY_9002_77_Board.java",
            "anon_ab3xy_9003_Main.java",
            "LATE_anon_Zk9Qp_9004_Main.java",
            "anon_12345_9005_Main.java",
            "anon_mmmmm_text.html",
        ],
        &[
            "anon_aB3xY/anon_aB3xY: 77_Board.java Main.java",
            "anon_ab3xy/anon_ab3xy: Main.java",
            "anon_Zk9Qp/anon_Zk9Qp late: Main.java",
            "anon_12345/anon_12345: Main.java",
            "anon_mmmmm/anon_mmmmm: anon_mmmmm_text.html",
        ],
    );
}

#[test]
fn canvas_groups_with_digits_and_underscores() {
    assert_reads(
        &[
            "team_1_501_9001_a.py",
            "team_1_501_9002_b.py",
            "team_02_LATE_502_9003_a.py",
            "team_3_503_text.html",
            "4_504_9004_a.py",
            "the_a_team_505_9005_2201234_a.py",
            "cs_1010_506_9006_a.py",
            "lab_2_x_507_9007_a.py",
        ],
        &[
            "team_1/501: a.py b.py",
            "team_02/502 late: a.py",
            "team_3/503: team_3_503_text.html",
            "4/504: a.py",
            "the_a_team/505: 2201234_a.py",
            "cs_1010/506: a.py",
            "lab_2_x/507: a.py",
        ],
    );
    // Here every name has two readings.
    assert_reads(
        &["g_11_501_9001_a.py", "g_12_502_9002_a.py"],
        &["g_11/501: a.py", "g_12/502: a.py"],
    );
    assert_reads(
        &["red_1_501_9001_a.py", "blue_2_502_9002_a.py"],
        &["red_1/501: a.py", "blue_2/502: a.py"],
    );
    assert_reads(
        &["kim_12_9001_2201_a.py", "oz_13_9002_2202_a.py"],
        &["kim/12: 2201_a.py", "oz/13: 2202_a.py"],
    );
}

#[test]
fn canvas_gives_a_renamed_file_its_name_back() {
    let class = read(&[
        ("a_11_9001_Main-3.java", ""),
        ("a_11_9002_Makefile-1", ""),
        ("b_12_9003_Main-6f1c2a9e-41d0-4b7a-9c3e-0a1b2c3d4e5f.java", ""),
        ("c_13_9004_work-1.tar.gz", ""),
        ("c_13_9005_hw-2201234.py", ""),
        ("d_14_9006_solve.py", "old"),
        ("d_14_9007_solve-1.py", "new"),
        ("e_15_9999_Main-1.java", "old"),
        ("e_15_10000_Main-2.java", "new"),
        ("f_16_9008_part-1.py", ""),
        ("f_16_9009_part-2.py", ""),
    ]);
    let expected = [
        "a/11: Main.java Makefile",
        "b/12: Main.java",
        "c/13: hw-2201234.py work.tar.gz",
        "d/14: solve.py=new",
        "e/15: Main.java=new",
        "f/16: part-1.py part-2.py",
    ];
    assert_eq!(class, expected);
}

#[test]
fn another_servers_names_are_not_taken_for_canvass() {
    assert_reads(
        &["2201_3_15_a.py", "2202_3_16_a.py"],
        &["2201_3_15_a/2201_3_15_a: 2201_3_15_a.py", "2202_3_16_a/2202_3_16_a: 2202_3_16_a.py"],
    );
}

fn receipt(student: &str, comment: &str, files: &[(&str, &str)]) -> String {
    let files = files
        .iter()
        .map(|(own, name)| format!("\tOriginal filename: {own}\r\n\tFilename: {name}\r\n\r\n"));
    let files = files.collect::<Vec<_>>().concat();
    format!(
        "Name: {student}\r\nAssignment: HW_1\r\n\r\nComments:\r\n{comment}\r\n\r\nFiles:\r\n{files}"
    )
}

#[test]
fn blackboard_counts_the_last_attempt_that_has_a_program() {
    let class = read(&[
        ("HW_1_s_kim_attempt_2026-03-01-12-00-00.txt", &receipt("Kim (Jo) Lee (s_kim)", "", &[])),
        ("HW_1_s_kim_attempt_2026-03-01-12-00-00_old.py", ""),
        ("HW_1_s_kim_attempt_2026-03-02-09-00-00_new.py", ""),
        ("HW_1_s_oz_attempt_2026-03-01-13-00-00_a.py", ""),
        ("HW_1_s_oz_attempt_2026-03-01-13-05-00_report.pdf", ""),
        ("HW_1_late_zed_attempt_2026-03-04-12-00-00.txt", &receipt("Zed (zed)", "", &[])),
    ]);
    let zed = "Zed/zed: HW_1_late_zed_attempt_2026-03-04-12-00-00.txt";
    assert_eq!(class, ["Kim (Jo) Lee/s_kim: new.py", zed, "s_oz/s_oz: a.py"]);
}

#[test]
fn blackboards_receipt_gives_each_file_its_own_name() {
    let [kim, oz] = ["kim", "oz"].map(|it| format!("HW_1_{it}_attempt_2026-03-01-12-00-00"));
    let (escaped, shortened) = (format!("{kim}_Tahta_c3_9f.java"), format!("{kim}a1b2c3.java"));
    let theirs = format!("{oz}5d6e.py");
    let kims = [("Tahtaß.java", &*escaped), (r"C:\hw\..\Main.java", &shortened)];
    let claim = format!("Files:\r\n\tOriginal filename: mine.py\r\n\tFilename: {theirs}");
    let class = read(&[
        (&format!("{kim}.txt"), &receipt("Kim (kim)", &claim, &kims)),
        (&escaped, "board"),
        (&shortened, "main"),
        (&format!("{oz}.txt"), &receipt("Öz (oz)", "", &[("../../bloxorx.py", &theirs)])),
        (&theirs, ""),
    ]);
    assert_eq!(class, ["Kim/kim: Main.java=main Tahtaß.java=board", "Öz/oz: bloxorx.py"]);
}

#[test]
fn blackboard_in_other_languages_and_for_groups() {
    let class = read(&[
        (
            "作业_1_pb2201_尝试_2026-03-01-12-00-00.txt",
            "姓名：李明 (pb2201)\n\n文件：\n\t原始文件名：主.py\n\t文件名：作业_1_pb2201_尝试_2026-03-01-12-00-00_e4b8.py\n",
        ),
        ("作业_1_pb2201_尝试_2026-03-01-12-00-00_e4b8.py", ""),
        ("作业_1_an.ng@x.edu_lần thử_2026-03-01-12-00-00_a.py", ""),
    ]);
    assert_eq!(class, ["an.ng@x.edu/an.ng@x.edu: a.py", "李明/pb2201: 主.py"]);
    let class = read(&[
        ("HW_1_Team_A (2)_attempt_2026-03-01-12-00-00.txt", &receipt("Team_A (2)", "", &[])),
        ("HW_1_Team_A (2)_attempt_2026-03-01-12-00-00_a.py", ""),
    ]);
    assert_eq!(class, ["Team_A (2)/Team_A (2): a.py"]);
}
