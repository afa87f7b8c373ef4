fn result(here: vec3f) -> T {
    return input_at(here);
}
