//! What every command has in common: help, colour, and outputs that fail.

use crate::support::{Folder, Run};

#[test]
fn the_version_and_the_completions_are_printed() {
    let folder = Folder::new();
    let version = format!("tumble {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(folder.tumble(&["--version"]).exits(0).stdout, version);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(folder.tumble(&["completions", shell]).exits(0).stdout.contains("time-limit"));
    }
}

/// Clap lets the comment on a group of flags take the place of their command's description.
#[test]
fn each_commands_help_opens_with_its_line_in_the_list() {
    let help = |arguments: &[&str]| Folder::new().tumble(arguments).exits(0).stdout;
    let list = help(&["--help"]);
    for command in ["ball", "bloxorz", "check", "design", "grade", "pack", "sim", "suite"] {
        let own = help(&[command, "--help"]);
        let opening: String = own.chars().take(20).collect();
        assert!(list.contains(&format!("  {opening}")), "{own}");
    }
}

#[test]
fn bad_usage_exits_2() {
    Folder::new().tumble(&[]).exits(2).says("Usage");
    Folder::new().tumble(&["ball", "a", "b", "--time-limit", "soon"]).exits(2).says("seconds");
}

#[test]
fn no_color_turns_colour_off() {
    let is_coloured = |no_color: &str| {
        let folder = Folder::new();
        let mut command = folder.command(&["bloxorz", "missing.txt"]);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        Run::of(&mut command).exits(2).stderr.contains('\u{1b}')
    };
    assert_eq!((is_coloured(""), is_coloured("1")), (true, false));
}

#[test]
fn a_closed_pipe_is_an_ordinary_error() {
    let folder = Folder::new();
    folder.write("t.txt", "SooT");
    for args in [&["bloxorz", "t.txt"][..], &["--help"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(folder.command(args).stdout(writer))
            .exits(2)
            .says("cannot write to standard output");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_ordinary_error() {
    let folder = Folder::new();
    folder.write("board.txt", "* R").write("move.txt", "R");
    std::os::unix::fs::symlink("/dev/full", folder.path().join("output.txt")).unwrap();
    folder.tumble(&["ball", "board.txt", "move.txt"]).exits(2).says("cannot write output.txt");
}
