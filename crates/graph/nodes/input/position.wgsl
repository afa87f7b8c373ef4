fn position(here: vec3f) -> vec3f {
    return in_space(here);
}
