//! Failures as the exceptions of `veinwork.errors`.

use std::path::PathBuf;
use std::str::FromStr;

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};
use veinwork_export::ExportError;
use veinwork_graph::{Diagnostic, Diagnostics};
use veinwork_render::lit::LitError;

pyo3::import_exception!(veinwork.errors, MaterialError);
pyo3::import_exception!(veinwork.errors, RenderError);

/// The fields of Python's `Diagnostic`, in order.
pub type Row =
    (bool, String, Option<String>, Option<String>, Option<PathBuf>, Option<usize>, Option<usize>, String);

pub fn row(diagnostic: &Diagnostic) -> Row {
    let location = diagnostic.location.as_ref();
    let (line, column) = location.and_then(|location| location.line_column).unzip();
    (
        diagnostic.is_error(),
        diagnostic.message.clone(),
        diagnostic.help.clone(),
        diagnostic.node().map(str::to_owned),
        location.map(|location| location.file.clone()),
        line,
        column,
        diagnostic.to_string(),
    )
}

pub fn material_error(problems: impl Into<Diagnostics>) -> PyErr {
    MaterialError::new_err((problems.into().iter().map(row).collect::<Vec<_>>(),))
}

pub fn exception(error: ExportError) -> PyErr {
    use veinwork_render::RenderError::Size;
    match error {
        ExportError::Material(problems) => material_error(problems),
        ExportError::Write { .. } => PyOSError::new_err(error.to_string()),
        ExportError::Request(_)
        | ExportError::Render(Size { .. })
        | ExportError::Lit(LitError::Setting { .. }) => PyValueError::new_err(error.to_string()),
        _ => RenderError::new_err(error.to_string()),
    }
}

/// The one of `all` that is called `name`.
pub fn choose<T: Copy>(
    noun: &str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, PyErr> {
    all.iter().copied().find(|&one| name_of(one).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let help = veinwork_graph::suggest(name, all.iter().copied().map(name_of));
        PyValueError::new_err(format!("there is no {noun} `{name}`; {help}"))
    })
}

pub fn parse<T: FromStr<Err = String>>(noun: &str, text: &str) -> Result<T, PyErr> {
    text.parse().map_err(|help| PyValueError::new_err(format!("there is no {noun} `{text}`; {help}")))
}
