fn result(position: vec3f) -> T {
    return input_at(in_space(position));
}
