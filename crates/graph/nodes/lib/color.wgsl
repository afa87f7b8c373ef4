// Oklab (Ottosson, 2020): lightness, green to red, blue to yellow. Equal steps look equal.
fn oklab_from_linear(rgb: vec3f) -> vec3f {
    let cones = vec3f(
        dot(rgb, vec3f(0.4122214708, 0.5363325363, 0.0514459929)),
        dot(rgb, vec3f(0.2119034982, 0.6806995451, 0.1073969566)),
        dot(rgb, vec3f(0.0883024619, 0.2817188376, 0.6299787005)),
    );
    let roots = sign(cones) * pow(max(abs(cones), vec3f(1e-30)), vec3f(1.0 / 3.0));
    return vec3f(
        dot(roots, vec3f(0.2104542553, 0.7936177850, -0.0040720468)),
        dot(roots, vec3f(1.9779984951, -2.4285922050, 0.4505937099)),
        dot(roots, vec3f(0.0259040371, 0.7827717662, -0.8086757660)),
    );
}

fn linear_from_oklab(lab: vec3f) -> vec3f {
    let roots = vec3f(
        dot(lab, vec3f(1.0, 0.3963377774, 0.2158037573)),
        dot(lab, vec3f(1.0, -0.1055613458, -0.0638541728)),
        dot(lab, vec3f(1.0, -0.0894841775, -1.2914855480)),
    );
    let cones = roots * roots * roots;
    return vec3f(
        dot(cones, vec3f(4.0767416621, -3.3077115913, 0.2309699292)),
        dot(cones, vec3f(-1.2684380046, 2.6097574011, -0.3413193965)),
        dot(cones, vec3f(-0.0041960863, -0.7034186147, 1.7076147010)),
    );
}

// Hue is in turns: 0 red, 1/3 green, 2/3 blue. Negative channels count as 0.
fn hsv_from_rgb(color: vec3f) -> vec3f {
    let rgb = max(color, vec3f(0.0));
    let most = max(rgb.r, max(rgb.g, rgb.b));
    let chroma = most - min(rgb.r, min(rgb.g, rgb.b));
    let sixths = (rgb.gbr - rgb.brg) / max(chroma, 1e-20) + vec3f(0.0, 2.0, 4.0);
    let hue = select(select(sixths.z, sixths.y, most == rgb.g), sixths.x, most == rgb.r) / 6.0;
    return vec3f(select(hue, hue + 1.0, hue < 0.0), chroma / max(most, 1e-20), most);
}

fn rgb_from_hsv(hsv: vec3f) -> vec3f {
    let pure = saturate(abs(fract(hsv.x + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return hsv.z * mix(vec3f(1.0), pure, saturate(hsv.y));
}
