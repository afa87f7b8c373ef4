//! Every problem that can be found without a device.

use veinwork_graph::{Diagnostics, Library, MaterialFile};

use crate::check_images;

/// The errors and warnings of a material, its code and its images, in the order of their lines.
pub fn check_file(file: &MaterialFile, library: &Library) -> Diagnostics {
    let checked = file.check(library);
    let (graph, mut problems) = (&checked.graph, checked.diagnostics);
    // The compiler sees defaults in place of what is broken, so only its errors hold then.
    let is_whole = !problems.has_errors();
    problems.extend(
        veinwork_codegen::check(graph).0.into_iter().filter(|problem| is_whole || problem.is_error()),
    );
    problems.extend(check_images(graph));
    file.locate(problems, library)
}
