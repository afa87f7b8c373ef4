//! Rendering and sampling into memory that NumPy takes over without a copy.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use veinwork_render::{Layer, Layers, View};

use crate::device::with_renderer;
use crate::source::Source;

/// The memory behind an array, which NumPy keeps alive as the array's `base`.
#[pyclass(module = "veinwork._native")]
pub struct Floats(Layer);

#[pymethods]
impl Floats {
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// One row for each pixel or point. Rust never touches the values again, so NumPy may write them.
    #[getter]
    fn __array_interface__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Layer { components, values, .. } = &mut self.0;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "<f4")?;
        interface.set_item("shape", (values.len() / *components, *components))?;
        interface.set_item("data", (values.as_mut_ptr().expose_provenance(), false))?;
        Ok(interface)
    }
}

/// Python's `Frame`.
#[derive(FromPyObject)]
pub struct Frame {
    size: [u32; 2],
    region: [f32; 4],
    time: f32,
    supersample: u32,
}

impl Frame {
    pub fn view(&self) -> View {
        View { region: self.region, time: self.time, supersample: self.supersample, ..View::new(self.size) }
    }
}

/// `as_maps` gives a normal as the files of a bake hold it.
#[pyfunction]
pub fn render(
    py: Python<'_>,
    source: &Source,
    names: Vec<String>,
    frame: Frame,
    as_maps: bool,
) -> PyResult<Vec<Floats>> {
    source.run(py, |graph| {
        let (names, view) = (Vec::from_iter(names.iter().map(String::as_str)), frame.view());
        let layers = Layers::for_view(graph, &names, &view)?;
        let layers = if as_maps { layers.with_normal_map() } else { layers };
        Ok(with_renderer(|renderer| layers.render(renderer, &view))?.into_iter().map(Floats).collect())
    })
}

/// `points` holds x, y and z of each as little-endian floats.
#[pyfunction]
pub fn sample(py: Python<'_>, source: &Source, name: &str, points: &[u8], time: f32) -> PyResult<Floats> {
    source.run(py, |graph| {
        let points = points.as_chunks::<4>().0.as_chunks::<3>().0;
        let points: Vec<_> = points.iter().map(|point| point.map(f32::from_le_bytes)).collect();
        let layers = Layers::new(graph, &[name])?;
        Ok(Floats(with_renderer(|renderer| layers.sample(renderer, &points, time))?.remove(0)))
    })
}
