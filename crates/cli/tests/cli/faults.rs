//! Failing disks and devices. Each must leave the old files whole, and say what happened.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Outcome, Scratch, repository};

/// Each command that writes, and the file that it replaces.
const WRITERS: [(&str, &str); 6] = [
    ("fmt out/m.ron", "out/m.ron"),
    ("convert out/m.ron -o out/m.json", "out/m.json"),
    ("export out/m.ron -o out/m.wgsl", "out/m.wgsl"),
    ("bake out/m.ron -o out --size 48 --target gltf", "out/m_normal.png"),
    ("render out/m.ron --output plates.edge --size 48 -o out/m.exr", "out/m.exr"),
    ("preview out/m.ron --size 48 -o out/m.png", "out/m.png"),
];

/// A folder with a material that is not in canonical form, and an old version of each of its exports.
fn project() -> Scratch {
    let scratch = Scratch::new();
    for name in WRITERS.map(|writer| writer.1).into_iter().chain(["out/m_orm.png", "out/m.glb"]) {
        scratch.write(name, "old");
    }
    scratch.write("out/m.ron", &(fs::read_to_string(repository("benches/graphs/mud.ron")).unwrap() + "\n\n"));
    scratch
}

fn contents(scratch: &Scratch) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), fs::read(scratch.path("out").join(name)).unwrap());
    scratch.list("out").into_iter().map(read).collect()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn failing_disk(scratch: &Scratch, line: &str, library: &Path, fault: &str) -> Command {
    let mut command = scratch.command(&words(line));
    let folder = scratch.path("out").canonicalize().unwrap();
    command.env("LD_PRELOAD", library).env("FAULTY_FOLDER", folder).env("DISK_FAULT", fault);
    command
}

/// Compiles one of the C files beside this one. It stays loaded, and so keeps its counts.
fn shared_library(scratch: &Scratch, name: &str) -> PathBuf {
    let (source, library) = (repository(&format!("crates/cli/tests/cli/{name}.c")), scratch.path(name));
    let built = Command::new("cc")
        .args(["-shared", "-fPIC", "-Wl,-z,nodelete", &source, "-ldl", "-o"])
        .arg(&library)
        .status();
    assert!(built.unwrap().success());
    library
}

#[test]
fn a_full_disk_or_a_kill_in_the_middle_of_a_write_changes_nothing() {
    let scratch = project();
    let (before, disk) = (contents(&scratch), shared_library(&scratch, "faulty_disk"));
    for (line, _) in WRITERS {
        for fault in ["write", "sync"] {
            Outcome::of(&mut failing_disk(&scratch, line, &disk, fault)).fails(1, "No space left on device");
        }
        let killed = failing_disk(&scratch, line, &disk, "kill").status().unwrap();
        assert_eq!(killed.signal(), Some(9), "{line}");
        assert!(contents(&scratch) == before, "{line}");
    }
}

#[test]
fn what_is_read_only_is_never_replaced() {
    let scratch = project();
    let before = contents(&scratch);
    let set_mode =
        |name, mode| fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    // Root heeds permissions only without this capability.
    let is_root = scratch.path("out").metadata().unwrap().uid() == 0;
    let as_user = if is_root { "exec setpriv --bounding-set=-dac_override --inh-caps=-all" } else { "exec" };
    for (line, file) in WRITERS {
        set_mode("out", 0o555);
        let outcome = scratch.run_after(as_user, &words(line));
        set_mode("out", 0o755);
        outcome.fails(1, "Permission denied");
        set_mode(file, 0o444);
        scratch.run(&words(line)).fails(1, "the file is read-only");
        set_mode(file, 0o644);
        assert!(contents(&scratch) == before, "{line}");
    }
}

#[test]
fn a_save_replaces_no_pipe_and_keeps_a_files_mode_and_links() {
    let scratch = project();
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    scratch.run(&words("convert out/m.ron -o pipe")).fails(1, "a folder or a device has that name");

    fs::set_permissions(scratch.path("out/m.ron"), Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("out/m.ron", scratch.path("link.ron")).unwrap();
    scratch.run(&words("fmt link.ron")).ok();
    scratch.run(&words("fmt --check out/m.ron")).ok();
    assert_eq!(scratch.path("out/m.ron").metadata().unwrap().mode() & 0o777, 0o640);
}

/// Runs on lavapipe behind a driver whose first device fails at the `count`th event of a sort.
fn on_failing_gpu(scratch: &Scratch, line: &str, fault: &str, count: u32) -> Outcome {
    let mut command = scratch.command(&words(line));
    command.envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, scratch.path("driver.json"))));
    Outcome::of(command.env("WGPU_BACKEND", "vulkan").env(fault, count.to_string()))
}

#[test]
fn a_gpu_that_fails_at_any_point_changes_nothing_and_spares_the_rest_of_a_batch() {
    let scratch = project();
    let library = shared_library(&scratch, "faulty_driver");
    let manifest = serde_json::json!({
        "file_format_version": "1.0.0",
        "ICD": {"library_path": library, "api_version": "1.3.0"},
    });
    scratch.write("driver.json", &manifest.to_string());
    scratch.write(
        "blur.ron",
        r#"(version: 1, nodes: {
            "cells": (kind: "hash"),
            "soft": (kind: "blur", links: {"input": "cells.value"}),
            "out": (kind: "output", links: {"height": "soft.result"}),
        })"#,
    );
    let mut said = String::new();
    for (fault, message) in [("LOSE_AT", "the GPU was lost"), ("EXHAUST_AT", "memory")] {
        for line in [
            "bake blur.ron -o out --size 1200 --target gltf",
            "export blur.ron -o out/m.wgsl --size 16",
            "preview blur.ron -o out/m.png --size 16",
        ] {
            let before = contents(&scratch);
            let attempts = (0..).map(|power| on_failing_gpu(&scratch, line, fault, 1 << power));
            let failures = attempts.take_while(|outcome| outcome.status != 0).inspect(|outcome| {
                outcome.fails(1, message);
                said += &outcome.stderr;
                assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
                assert!(contents(&scratch) == before, "{line}");
            });
            assert!(failures.take(16).count() > 0, "{line} never met {fault}");
        }
        let batch = on_failing_gpu(&scratch, "bake out/m.ron blur.ron -o batch --size 16", fault, 1);
        batch.fails(1, message);
        assert_eq!(batch.stdout, "batch/blur_height.png\nbatch/blur_normal.png\n");
    }
    // The first allocation is the device's own; this is the message of a later one.
    assert!(said.contains("the GPU ran out of memory; try a smaller size"), "{said}");
}
