//! A material's document. It never changes, so threads share it; an edit returns a new one.

use std::path::{Path, PathBuf, absolute};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use veinwork_export::ExportError;
use veinwork_graph::{
    Diagnostic, Diagnostics, Document, Edit, Graph, Library, Literal, MaterialFile, Node, Pair, Scope,
    split_link,
};

use crate::error::{Row, exception, material_error, row};

/// Values, nodes and documents cross to and from Python as JSON.
#[pyclass(frozen, module = "veinwork._native")]
#[derive(Clone)]
pub struct Source {
    file: MaterialFile,
    library: Library,
    /// Whether the file's text is the user's, so that its lines mean something.
    has_text: bool,
}

impl Source {
    pub fn document(&self) -> &Document {
        &self.file.document
    }

    /// Checks the material and does `work` on its graph, with the GIL released.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Graph) -> Result<T, ExportError> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&self.file.graph(&self.library)?)).map_err(|error| match error {
            ExportError::Material(problems) => material_error(self.locate(problems)),
            other => exception(other),
        })
    }

    fn locate(&self, problems: Diagnostics) -> Diagnostics {
        let mut problems = self.file.locate(problems, &self.library);
        for problem in problems.iter_mut().filter(|_| !self.has_text) {
            problem.location.take_if(|location| location.file == self.file.path);
        }
        problems
    }

    fn edited(&self, edit: impl FnOnce(&mut Document, &Library) -> Result<(), Diagnostic>) -> PyResult<Self> {
        let mut edited = self.clone();
        edit(&mut edited.file.document, &self.library).map_err(material_error)?;
        Ok(edited)
    }

    /// The document with the library folders' kinds in it.
    fn portable(&self) -> Document {
        let mut document = self.document().clone();
        self.library.embed_into(&mut document);
        document
    }
}

#[pymethods]
impl Source {
    /// `text` stands for the file at `path`. `document`, in RON, replaces what it holds.
    #[new]
    fn new(
        path: PathBuf,
        text: Option<&str>,
        folders: Vec<PathBuf>,
        document: Option<&str>,
    ) -> PyResult<Self> {
        let blank = Document::default().to_ron();
        let mut file =
            MaterialFile::parse(absolute(path)?, text.unwrap_or(&blank)).map_err(material_error)?;
        file.document = match document {
            Some(document) => Document::from_ron(document),
            None => file.clone().into_document(),
        }
        .map_err(material_error)?;
        let mut library = Library::builtin();
        for folder in folders {
            library.add_folder(&absolute(folder)?).map_err(material_error)?;
        }
        Ok(Self { file, library, has_text: text.is_some() })
    }

    #[staticmethod]
    fn open(path: PathBuf, folders: Vec<PathBuf>) -> PyResult<Self> {
        // Python code expects a `FileNotFoundError` that names the file.
        std::fs::metadata(&path)
            .map_err(|error| std::io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
        let file = MaterialFile::open(&path).map_err(material_error)?;
        Self::new(path, Some(file.text()), folders, None)
    }

    /// For pickle. Folders go along only for their WGSL helpers, which a document cannot hold.
    fn __getnewargs__(&self) -> (PathBuf, Option<&str>, Vec<PathBuf>, String) {
        let folders = if self.library.helpers().is_builtin { &[] } else { self.library.folders() };
        (
            self.file.path.clone(),
            self.has_text.then(|| self.file.text()),
            folders.to_vec(),
            self.portable().to_ron(),
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.portable() == other.portable()
    }

    fn to_ron(&self) -> String {
        self.document().to_ron()
    }

    fn to_json(&self) -> String {
        self.document().to_json()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        let (mut document, path) = (self.portable(), absolute(path)?);
        let [from, to] = [&self.file.path, &path].map(|file| file.parent().unwrap_or(Path::new("")));
        document.rebase_images(from, to, &self.library);
        document.save(&path).map_err(|error| pyo3::exceptions::PyOSError::new_err(error.to_string()))
    }

    fn check(&self, py: Python<'_>) -> Vec<Row> {
        py.detach(|| {
            self.locate(veinwork_render::check_file(&self.file, &self.library)).iter().map(row).collect()
        })
    }

    fn wgsl(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |graph| Ok(veinwork_codegen::to_wgsl(graph)?))
    }

    fn get(&self, name: &str) -> PyResult<String> {
        let value = self.document().get(name, &self.library).map_err(material_error)?;
        serde_json::to_string(&value).map_err(invalid)
    }

    fn with_value(&self, name: &str, value: &str) -> PyResult<Self> {
        let value: Literal = serde_json::from_str(value).map_err(invalid)?;
        self.edited(|document, library| {
            document.set(name, value, library).map_err(|mut error| {
                error.message = format!("setting `{name}`: {}", error.message);
                error
            })
        })
    }

    fn with_preset(&self, name: &str) -> PyResult<Self> {
        self.edited(|document, library| document.apply_preset(name, library))
    }

    fn with_node(&self, id: &str, node: &str) -> PyResult<Self> {
        let node: Node = serde_json::from_str(node).map_err(invalid)?;
        self.edited(|document, library| {
            document.apply(
                &Scope::Material,
                Edit::Add { id: id.to_owned(), node, at: Pair::default() },
                library,
            )?;
            // The editor finds a place for a node that has none.
            document.layout.remove(id);
            Ok(())
        })
    }

    fn without_node(&self, id: String) -> PyResult<Self> {
        self.edited(|document, library| document.apply(&Scope::Material, Edit::Remove { id }, library))
    }

    fn with_link(&self, to: &str, output: Option<String>) -> PyResult<Self> {
        self.edited(|document, library| {
            let (id, input) = node_input(to)?;
            document.get(to, library)?;
            document.apply(
                &Scope::Material,
                Edit::Link { id: id.to_owned(), input: input.to_owned(), from: output },
                library,
            )
        })
    }

    fn with_parameter(&self, of: &str) -> PyResult<(Self, String)> {
        let mut name = String::new();
        let edited = self.edited(|document, library| {
            let (id, input) = node_input(of)?;
            name = document.expose(&Scope::Material, id, input, library)?;
            Ok(())
        })?;
        Ok((edited, name))
    }
}

fn node_input(name: &str) -> Result<(&str, &str), Diagnostic> {
    split_link(name).ok_or_else(|| Diagnostic::error(format!("expected NODE.INPUT, found `{name}`")))
}

fn invalid(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
