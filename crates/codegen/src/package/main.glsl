
// An example that shows the unlit colour, in linear light. `--bare` leaves it out.
in vec2 v_uv;
uniform float u_time;
layout(location = 0) out vec4 o_color;

void main() {
    Material surface = material_at(vec3(v_uv, 0.0), u_time);
    o_color = vec4(surface.base_color.rgb + surface.emission, surface.base_color.a * surface.opacity);
}
