//! Opens the editor without the command line around it.

fn main() -> Result<(), veinwork_editor::Error> {
    veinwork_editor::run(std::env::args_os().nth(1).map(Into::into), veinwork_graph::Library::builtin())
}
