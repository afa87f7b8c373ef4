const TRUE_EDGE = USES_EDGE && METRIC == METRIC_EUCLIDEAN;
// Other metrics have bent borders, so their edge comes from the distances alone.
const BENT_EDGE = USES_EDGE && METRIC != METRIC_EUCLIDEAN;
const NEEDS_F2 = USES_F2 || USES_F2_MINUS_F1 || USES_F1_TIMES_F2 || BENT_EDGE;

const CELL_METRIC = METRIC;
const CELL_RANKS = select(select(1, 2, NEEDS_F2), 3, USES_F3);
const CELL_OWNER = USES_ID || USES_COLOR || USES_POINT || USES_LOCAL || TRUE_EDGE;
const CELL_MARGIN = USES_SMOOTH_F1 || BENT_EDGE;

// The inputs that every octave shares.
struct Style {
    jitter: f32,
    motion: f32,
    exponent: f32,
    smoothness: f32,
    rounding: f32,
}

struct Layer {
    scatter: Scatter,
    nearest: Nearest,
    // F1, F2, F3 and smooth F1.
    distances: vec4f,
    edge: f32,
}

fn style(jitter: f32, motion: f32, exponent: f32, smoothness: f32, rounding: f32) -> Style {
    return Style(jitter, motion, exponent, saturate(smoothness), saturate(rounding));
}

fn base_octave(scale: vec3f, seed: u32, speed: f32, time: f32, period: f32) -> Octave {
    return first_octave(scale, seed, speed, time, period);
}

fn layer_at(position: vec3f, octave: Octave, style: Style) -> Layer {
    let cells = cells_of(octave.scale);
    let phase = octave.phases.x;
    let scatter = scatter_points(position, cells, octave.seed, style.jitter, style.motion, phase, style.exponent);
    var margin = 0.0;
    if USES_SMOOTH_F1 {
        margin = style.smoothness;
    }
    if BENT_EDGE {
        margin = max(margin, 2.0 * style.rounding);
    }
    let nearest = nearest_points(scatter, margin);

    var layer = Layer(scatter, nearest, vec4f(nearest.distances.xyz, 0.0), 0.0);
    if USES_SMOOTH_F1 {
        layer.distances.w = smooth_least(nearest.distances, style.smoothness);
    }
    if TRUE_EDGE {
        var stretch = vec3f(1.0);
        if EVEN_WALLS {
            let counts = max(abs(in_space(cells)), vec3f(1e-6));
            stretch = max(counts / max(max(counts.x, counts.y), counts.z), vec3f(1e-6));
        }
        layer.edge = wall_distance(scatter, nearest, stretch, style.rounding);
    } else if BENT_EDGE {
        let gaps = 0.5 * (nearest.distances.yzw - nearest.distances.x);
        layer.edge = smooth_least(vec4f(gaps, NO_DISTANCE), style.rounding);
    }
    return layer;
}

fn base_layer(position: vec3f, base_octave: Octave, style: Style) -> Layer {
    return layer_at(position, base_octave, style);
}

// Distances are averaged over the octaves. Walls are overlaid, each thinned by its amplitude.
fn stack(
    position: vec3f,
    base_octave: Octave,
    base_layer: Layer,
    style: Style,
    gain: f32,
    lacunarity: f32,
) -> Layer {
    if OCTAVES == 1 {
        return base_layer;
    }
    var sum = base_layer;
    var weight = 1.0;
    var octave = base_octave;
    for (var i = 1; i < OCTAVES; i++) {
        octave = next_octave(octave, gain, lacunarity);
        let layer = layer_at(position, octave, style);
        sum.distances += octave.amplitude * layer.distances;
        let is_nearer = layer.edge < sum.edge * octave.amplitude;
        sum.edge = select(sum.edge, layer.edge / max(octave.amplitude, 1e-20), is_nearer);
        weight += octave.amplitude;
    }
    sum.distances /= weight;
    return sum;
}

fn f1(stack: Layer) -> f32 {
    return stack.distances.x;
}

fn f2(stack: Layer) -> f32 {
    return stack.distances.y;
}

fn f3(stack: Layer) -> f32 {
    return stack.distances.z;
}

fn f2_minus_f1(stack: Layer) -> f32 {
    return stack.distances.y - stack.distances.x;
}

fn f1_times_f2(stack: Layer) -> f32 {
    return stack.distances.x * stack.distances.y;
}

fn smooth_f1(stack: Layer) -> f32 {
    return stack.distances.w;
}

fn edge(stack: Layer) -> f32 {
    return stack.edge;
}

fn id(base_layer: Layer) -> f32 {
    return unit_float(mix_bits(base_layer.nearest.hash));
}

fn color(base_layer: Layer) -> vec4f {
    return hash_color(base_layer.nearest.hash);
}

// Built from whole numbers and the cell's hash, so that it is the same to the bit across a cell.
fn point(position: vec3f, base_layer: Layer) -> vec3f {
    let scatter = base_layer.scatter;
    let own_cell = round(lattice_limit(position) * scatter.cells - scatter.site.within);
    let cell = own_cell + base_layer.nearest.steps;
    let in_cells = (cell + 0.5) + feature_point(scatter, base_layer.nearest.hash);
    let has_cells = abs(scatter.cells) > vec3f(1e-18);
    return in_space(select(vec3f(), in_cells / select(vec3f(1.0), scatter.cells, has_cells), has_cells));
}

fn local(base_layer: Layer) -> vec3f {
    return -offset_to_point(base_layer.scatter, base_layer.nearest.steps, base_layer.nearest.hash);
}
