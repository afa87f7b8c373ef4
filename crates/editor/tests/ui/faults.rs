//! A full disk, a read-only folder and a kill in the middle of a save.
//!
//! These change the whole process, so each test starts the test program again to run only itself.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::sync::Arc;

use eframe::egui::Key;
use tempfile::TempDir;

use crate::files::{edit, edited, saved};
use crate::support::{CELLS, CTRL, Editor};

/// Set in the process that a test has to itself, to a folder that it shares with its parent.
const SHARED: &str = "VEINWORK_TEST_FOLDER";

/// In the parent, gives how the child that ran `test` ended, and the child's folder.
fn in_own_process(test: impl FnOnce()) -> Option<(Output, TempDir)> {
    if std::env::var_os(SHARED).is_some() {
        test();
        return None;
    }
    let folder = TempDir::new().unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", std::thread::current().name().unwrap()]);
    Some((child.env(SHARED, folder.path()).env("TMPDIR", folder.path()).output().unwrap(), folder))
}

fn passes_in_own_process(test: impl FnOnce()) {
    if let Some((output, _)) = in_own_process(test) {
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && report.contains(" 1 passed"), "{report}");
    }
}

/// From now on a write that would take a file past `bytes` fails, or with none works again.
fn limit_files(bytes: Option<libc::rlim_t>, on_reaching: libc::sighandler_t) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers are to a live `rlimit`, and the handler is `SIG_IGN` or `die`.
    unsafe {
        libc::signal(libc::SIGXFSZ, on_reaching);
        libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit);
        limit.rlim_cur = bytes.unwrap_or(limit.rlim_max);
        assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
    }
}

extern "C" fn die(_signal: libc::c_int) {
    // SAFETY: `raise` may be called in a signal handler.
    unsafe { libc::raise(libc::SIGKILL) };
}

/// The names and contents of the files in the material's folder and in its export folder.
fn files(editor: &Editor) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = ["", "export"].into_iter().flat_map(|folder| fs::read_dir(editor.path(folder)).unwrap());
    let mut files: Vec<_> = entries
        .flatten()
        .filter_map(|entry| Some((entry.file_name(), fs::read(entry.path()).ok()?)))
        .collect();
    files.sort();
    files
}

/// Tries to back up, save and export while `set_fault` is on, and again once it is off.
fn survives(cause: &str, set_fault: impl Fn(&Editor, bool)) {
    let mut editor = Editor::open(CELLS);
    editor.export_textures(32);
    fs::create_dir_all(editor.path("recovery")).unwrap();
    let before = files(&editor);
    set_fault(&editor, true);
    edit(&mut editor);
    let work = editor.document().clone();
    editor.wait_until("it warns", |editor| editor.has_part("Unsaved work has no backup"));
    for (key, title) in [(Key::S, "Cannot save test.ron"), (Key::E, "Cannot export")] {
        editor.key(CTRL, key);
        editor.wait_for_export();
        assert!(editor.has(title) && editor.has_part(cause), "{title}");
        editor.click("OK");
        assert_eq!(files(&editor), before, "{title}");
    }
    editor.key(CTRL, Key::Q);
    editor.click("Save");
    editor.click("OK");
    assert!(editor.has("test.ron (unsaved)") && *editor.document() == work);

    set_fault(&editor, false);
    editor
        .wait_until("the backup catches up", |editor| editor.drafts() == 1 && !editor.has_part("no backup"));
    editor.key(CTRL, Key::S);
    assert_eq!(saved(&editor, "test.ron"), work);
}

#[test]
fn a_full_disk_leaves_old_files_whole_and_keeps_the_work() {
    passes_in_own_process(|| {
        survives("File too large", |_, on| limit_files(on.then_some(60), libc::SIG_IGN))
    });
}

#[test]
fn a_read_only_folder_leaves_old_files_whole_and_keeps_the_work() {
    passes_in_own_process(|| {
        const NOBODY: libc::uid_t = 65534;
        // Root ignores permissions. For anyone else this fails, and is not needed.
        // SAFETY: it takes no pointer.
        unsafe { libc::setuid(NOBODY) };
        survives("Permission denied", |editor, on| {
            for folder in ["", "export", "recovery"] {
                let mode = Permissions::from_mode(if on { 0o555 } else { 0o755 });
                fs::set_permissions(editor.path(folder), mode).unwrap();
            }
        });
    });
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file_and_the_work() {
    let Some((output, shared)) = in_own_process(|| {
        let mut editor = edited();
        editor.wait_until("a draft is written", |editor| editor.drafts() == 1);
        limit_files(Some(60), die as *const () as libc::sighandler_t);
        editor.key(CTRL, Key::S);
    }) else {
        return;
    };
    assert_eq!(output.status.signal(), Some(libc::SIGKILL));
    let left = fs::read_dir(shared.path()).unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(left.join("test.ron")).unwrap(), CELLS);
    fs::rename(left.join("recovery"), shared.path().join("recovery")).unwrap();
    let mut editor = Editor::in_folder(Arc::new(shared));
    editor.settle();
    editor.click("Recover");
    assert!(editor.has("test.ron (unsaved)") && editor.document().seed != 0);
}
