
// What to show: VIEWS.
#define VIEW 0u

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    Parameters parameters = default_parameters();
    SETTINGS

    // The tile is as tall as the picture, and y points down.
    vec2 place = vec2(fragCoord.x, iResolution.y - fragCoord.y) / iResolution.y;
    Material surface = material_with(vec3(place, 0.0), iTime, 1.0 / iResolution.y, parameters);
    fragColor = vec4(material_view(surface, VIEW, vec3(-0.5, 0.6, 0.6)), 1.0);
}
