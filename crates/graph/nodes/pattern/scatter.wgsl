// A walk over every cell whose stamp could reach the position. A cheap test skips those that fall
// short, so the stamp and the masks are evaluated only a few times. Every loop tests at its top:
// llvmpipe in Mesa 22.3 loses the results of lanes that leave early by a `break` further down.

// The built-in shapes, squares aside, keep within the ellipse that their size spans.
const IS_ROUND = !LINKED_STAMP && SHAPE != SHAPE_SQUARE;

struct Field {
    // The position in cells.
    at: vec2f,
    cells: vec2f,
    // From cells to the unit of `size`.
    stretch: vec2f,
    size: vec2f,
    // The furthest that a stamp reaches from its centre, in the unit of `size`.
    radius: f32,
    jitter: f32,
    stagger: f32,
    random_size: f32,
    seed: u32,
}

struct Candidate {
    // The column, row and layer to visit next.
    next: vec3f,
    is_near: bool,
    middle: vec2f,
    scale: f32,
    hash: u32,
}

struct Pile {
    top: f32,
    sum: f32,
    cover: f32,
    // The rest describes the stamp on top.
    hash: u32,
    within: vec2f,
    middle: vec2f,
    axis: vec2f,
}

fn field(position: vec3f, count: vec3f, jitter: f32, stagger: f32, size: vec3f, random_size: f32, seed: u32) -> Field {
    let cells = vec2f(repeats(count.x, 1.0), repeats(count.y, select(1.0, 2.0, stagger > 0.0)));
    let stretch = max(cells.x, cells.y) / cells;
    let extent = clamp(size.xy, vec2f(1e-6), vec2f(select(8.0, 2.0, OVERLAP == OVERLAP_AVOID)));
    let radius = 0.5 * select(length(extent), max(extent.x, extent.y), IS_ROUND);
    let shares = saturate(vec3f(jitter, stagger, random_size));
    return Field(grid_point(position, cells), cells, stretch, extent, radius, shares.x, shares.y, shares.z, seed);
}

// The first stamp from `start` onwards whose bounding circle, made `margin` wider, holds `at`.
fn next_near(grid: Field, at: vec2f, margin: f32, start: vec3f) -> Candidate {
    let reach = (grid.radius + margin) / grid.stretch + 0.5 * grid.jitter;
    let window = floor(2.0 * reach) + 1.0;
    var found = Candidate(start, false, vec2f(0.0), 1.0, 0u);
    while !found.is_near && found.next.z < f32(LAYERS) {
        let visit = found.next;
        // Each layer's grid fills the widest gaps that those before it leave.
        var origin = fract(visit.z * vec2f(0.5698403, 0.4301597) + 0.5);
        let row = ceil(at.y - origin.y - reach.y) + visit.y;
        origin.x += grid.stagger * cycled(row, 2.0);
        let cell = vec2f(ceil(at.x - origin.x - reach.x) + visit.x, row);
        found.hash = grid_hash(cell, grid.cells, grid.seed + u32(i32(visit.z)) * 0x9e3779b9u);
        let luck = signed_draws(found.hash);
        found.middle = cell + origin + 0.5 * grid.jitter * luck.xy;
        found.scale = 1.0 - grid.random_size * (0.5 + 0.5 * luck.z);
        let offset = (at - found.middle) * grid.stretch;
        let radius = grid.radius * found.scale + margin;
        found.is_near = dot(offset, offset) < radius * radius;

        let row_done = visit.x + 1.0 >= window.x;
        let layer_done = row_done && visit.y + 1.0 >= window.y;
        found.next = select(visit + vec3f(1.0, f32(row_done), f32(layer_done)), vec3f(0.0), vec3<bool>(row_done, layer_done, false));
    }
    return found;
}

// The share of its size that a stamp keeps if it and each neighbour shrink alike until they touch.
fn room_for(grid: Field, own: Candidate) -> f32 {
    var room = 1.0;
    var other = Candidate(vec3f(0.0), true, own.middle, 1.0, 0u);
    while other.is_near {
        other = next_near(grid, own.middle, grid.radius, other.next);
        let apart = length((other.middle - own.middle) * grid.stretch);
        let share = apart / max(grid.radius * (own.scale + other.scale), 1e-12);
        room = select(room, min(room, share), other.is_near && apart > 1e-4);
    }
    return room;
}

// Level on top, and steep but never sheer at the rim. `squared` is 1 there.
fn dome(squared: f32) -> f32 {
    return (sqrt(max(1.0 - squared, 0.0) + 0.0404) - 0.201) / 0.819;
}

// A dome whose outline is pulled in by its own second and third harmonics.
fn pebble(p: vec2f, hash: u32) -> f32 {
    let bits = rehash(hash, 1u);
    let first = signed_draws(bits);
    let second = signed_draws(next_draws(bits));
    let squared = dot(p, p);
    let once = p * inverseSqrt(max(squared, 1e-12));
    let twice = seen_along(once, vec2f(once.x, -once.y));
    let thrice = seen_along(twice, vec2f(once.x, -once.y));
    let oval = 0.17 + 0.13 * first.z;
    let pull = 1.12 + oval * (1.0 - twice.x) + 0.085 * dot(thrice, first.xy);
    return dome(squared * max(pull * pull * 0.9, 1.0)) * (0.9 + 0.1 * dot(p, second.xy));
}

// Widest above its middle, with a sunken midrib and side veins.
fn leaf(p: vec2f) -> f32 {
    let half_width = 0.52 * (1.0 - p.y * p.y) * (1.0 - 0.35 * p.y);
    let inside = saturate((half_width - abs(p.x)) * 1.8);
    let to_vein = abs(fract(3.5 * p.y - 3.2 * abs(p.x) + 0.25 * sign(p.x)) - 0.5);
    let veins = 1.0 - 0.3 * inside * (1.0 - ease(saturate(to_vein * 3.5))) * saturate(abs(p.x) * 8.0);
    let rib = 0.6 + 0.4 * bevel_height(abs(p.x), 0.12 * half_width + 0.02);
    return dome(1.0 - inside) * veins * rib;
}

// `p` runs from -1 to 1 over the stamp.
fn built_in(p: vec2f, hash: u32) -> f32 {
    if SHAPE == SHAPE_PEBBLE {
        return pebble(p, hash);
    } else if SHAPE == SHAPE_DOME {
        return dome(dot(p, p));
    } else if SHAPE == SHAPE_LEAF {
        return leaf(p);
    } else if SHAPE == SHAPE_SCALE {
        // A shield: round above, drawn to a blunt tip below, with a low keel.
        let squared = dot(p, p) + 0.45 * (sqrt(p.x * p.x + 0.01) - 0.1) * max(p.y, 0.0);
        return dome(squared) * (1.0 - 0.25 * abs(p.x));
    }
    return bevel_height(1.0 - max(abs(p.x), abs(p.y)), 0.2);
}

// Where a place on a stamp lies on the sheet of variants.
fn on_sheet(within: vec2f, hash: u32, variants: f32) -> vec3f {
    let across = clamp(floor(variants + 0.5), 1.0, 64.0);
    let bits = rehash(hash, 2u);
    return vec3f((floor(vec2f(unit_float(bits), unit_float(bits << 16u)) * across) + within) / across, 0.0);
}

fn pile(field: Field, random_rotation: f32, random_value: f32, tilt: f32, lift: f32, softness: f32, variants: f32) -> Pile {
    var heap = Pile(0.0, 0.0, 0.0, 0u, vec2f(0.0), vec2f(0.0), vec2f(1.0, 0.0));
    var found = next_near(field, field.at, 0.0, vec3f(0.0));
    while found.is_near {
        // Masks are read inside the tile, so that a stamp that crosses its edge is the same on both sides.
        var anchor = vec3f(found.middle / field.cells, 0.0);
        if TILE {
            anchor = fract(anchor);
        }
        let luck = signed_draws(next_draws(found.hash));
        let shares = 0.5 + 0.5 * signed_draws(next_draws(next_draws(found.hash)));
        var scale = found.scale * saturate(size_mask_at(anchor));
        if OVERLAP == OVERLAP_AVOID {
            scale *= room_for(field, found);
        }
        let angle = rotation_at(anchor) + luck.x * clamp(random_rotation, -360.0, 360.0);
        let axis = unit_at_turn(fract(angle / 360.0 + 0.5) - 0.5);
        let p = seen_along((field.at - found.middle) * field.stretch, axis) / max(0.5 * field.size * scale, vec2f(1e-9));
        let within = saturate(0.5 + 0.5 * p);

        var own: f32;
        if LINKED_STAMP {
            own = min(stamp_at(on_sheet(within, found.hash, variants)), 1e12);
        } else {
            own = built_in(2.0 * within - 1.0, found.hash);
        }
        let is_kept = max(abs(p.x), abs(p.y)) < 1.0 && min(shares.x, 0.9999999) < density_at(anchor);
        own = select(0.0, own, is_kept && own > 0.0);

        // What raises a stamp fades in with its cover, so that its rim is a slope and not a cliff.
        let cover = saturate(own / max(softness, 1e-12));
        let body = own * scale * (1.0 - saturate(random_value) * shares.y);
        let level = mix(mix(body, within.y * cover, saturate(tilt)), shares.z * cover, saturate(lift));
        heap.sum += level;
        heap.cover = max(heap.cover, cover);
        if level > heap.top {
            heap = Pile(level, heap.sum, heap.cover, found.hash, within, found.middle, axis);
        }
        found = next_near(field, field.at, 0.0, found.next);
    }
    return heap;
}

fn height(pile: Pile) -> f32 {
    return select(pile.top, pile.sum, OVERLAP == OVERLAP_ADD);
}

fn mask(pile: Pile) -> f32 {
    return pile.cover;
}

fn id(pile: Pile) -> f32 {
    return select(0.0, id_of(pile.hash), pile.top > 0.0);
}

fn color(pile: Pile) -> vec4f {
    return select(vec4f(0.0, 0.0, 0.0, 1.0), hash_color(pile.hash), pile.top > 0.0);
}

fn local(pile: Pile) -> vec3f {
    return vec3f(pile.within, 0.0);
}

fn center(position: vec3f, field: Field, pile: Pile) -> vec3f {
    return vec3f(select(position.xy, pile.middle / field.cells, pile.top > 0.0), 0.0);
}

fn result(pile: Pile, height: f32, variants: f32, background: T) -> T {
    var painted = reoriented(paint_at(on_sheet(pile.within, pile.hash, variants)), pile.axis, quarter_turn(pile.axis));
    if T_MATERIAL {
        painted.height = height;
    }
    return mix_any(background, painted, pile.cover);
}
