//! Makes paths of names that may come from a stranger's material or target.

use std::path::{Path, PathBuf};

use crate::ExportError;

/// Disks allow 255, and a draft's name is a little longer than its file's.
const NAME_BYTES: usize = 240;

/// The file called `name` in `folder`, unless that name would mean anything else.
pub fn path_in(folder: &Path, name: &str) -> Result<PathBuf, ExportError> {
    match fault(name).or_else(|| fault_on_windows(name).filter(|_| cfg!(windows))) {
        None => Ok(folder.join(name)),
        Some(fault) => Err(ExportError::Request(format!("{name:?} cannot be a file's name: {fault}"))),
    }
}

fn fault(name: &str) -> Option<&'static str> {
    if name.contains(['/', '\\']) || matches!(name, "" | "." | "..") {
        Some("it names a folder")
    } else if name.contains(char::is_control) {
        Some("it holds a control character")
    } else {
        (name.len() > NAME_BYTES).then_some("it is too long")
    }
}

/// There `C:x` is on another drive, and `NUL.png` is a device.
fn fault_on_windows(name: &str) -> Option<&'static str> {
    let base = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = base.strip_prefix("COM").or(base.strip_prefix("LPT"));
    let is_port = port.is_some_and(|port| port.parse().is_ok_and(char::is_numeric));
    if name.contains(['<', '>', ':', '"', '|', '?', '*']) {
        Some("Windows allows none of < > : \" | ? *")
    } else if is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&base.as_str()) {
        Some("Windows keeps it for a device")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::fault_on_windows;

    #[test]
    fn drives_streams_and_devices_are_no_files_on_windows() {
        for name in
            ["C:m.png", "m.png:x", "nul.glb", "Con .tres", "aux.m_height.png", "COM1.glb", "lpt².mtlx"]
        {
            assert!(fault_on_windows(name).is_some(), "{name}");
        }
        for name in ["con_height.png", "COM10.glb", "com.glb", "m.nul", "é ü.png"] {
            assert_eq!(fault_on_windows(name), None, "{name}");
        }
    }
}
