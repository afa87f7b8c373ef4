// Union-find over every texel at once. An island's root is its texel with the lowest hash: that
// keeps the trees shallow for any shape, makes the result the same in whatever order texels run, and
// lets an id survive most small changes to the mask.
//
// A link also counts laps: the tiles by which a texel moves to lie with its parent in one piece.

const GAP = vec4f(-1.0, 0.0, 0.0, 0.0);
// A search takes about as many steps as the logarithm of the island's area.
const MOST_STEPS = 200;
// Keeps the sides of boxes positive, and stands for a side that a ring does not have.
const BIAS = 1 << 20;
const ENDLESS = 1 << 22;

struct Link {
    parent: i32,
    laps: vec2i,
}

// Odd rows count backwards, so texels 2n and 2n + 1 always touch, and at most one is a root.
fn index_of(texel: vec2i) -> i32 {
    return texel.y * GRID + select(texel.x, GRID - 1 - texel.x, (texel.y & 1) == 1);
}

// The tile that a texel just beyond the grid lies in.
fn tile_of(texel: vec2i) -> vec2i {
    return vec2i(texel >= vec2i(GRID)) - vec2i(texel < vec2i());
}

fn is_land(held: vec4f, texel: vec2i) -> bool {
    return held.x >= 0.0 && (TILE || all(tile_of(texel) == vec2i()));
}

// Laps have four bits each. The word 0 links a texel to itself, as a root.
fn packed(child: i32, link: Link) -> u32 {
    return u32(((child ^ link.parent) << 8u) | ((link.laps.x & 15) << 4u) | (link.laps.y & 15));
}

fn unpacked(child: i32, word: u32) -> Link {
    return Link(child ^ i32(word >> 8u), (vec2i(i32(word)) << vec2u(24u, 28u)) >> vec2u(28u));
}

fn link_of(child: i32) -> Link {
    return unpacked(child, atomicLoad(&roots_atomics[child]));
}

fn root_of(start: Link) -> Link {
    var found = start;
    for (var step = 0; step < MOST_STEPS; step++) {
        let next = link_of(found.parent);
        if next.parent == found.parent {
            break;
        }
        found = Link(next.parent, found.laps + next.laps);
    }
    return found;
}

// Unites two texels' islands. The second lies in the tile `beyond` of the first.
fn join(first: i32, second: i32, beyond: vec2i) {
    var a = Link(first, vec2i());
    var b = Link(second, -beyond);
    for (var attempt = 0; attempt < MOST_STEPS; attempt++) {
        a = root_of(a);
        b = root_of(b);
        if a.parent == b.parent {
            break;
        }
        let a_stays = mix_bits(u32(a.parent)) < mix_bits(u32(b.parent));
        let child = select(a.parent, b.parent, a_stays);
        let link = Link(select(b.parent, a.parent, a_stays), (a.laps - b.laps) * select(-1, 1, a_stays));
        if atomicCompareExchangeWeak(&roots_atomics[child], 0u, packed(child, link)).exchanged {
            break;
        }
    }
}

fn land(mask: f32, threshold: f32) -> vec4f {
    return select(GAP, vec4f(), mask > threshold);
}

// The first run joins neighbours. The second gives each texel its root's index and its laps.
fn roots(texel: vec2i, iteration: i32) -> vec4f {
    if !is_land(roots_texel(texel), texel) {
        return GAP;
    }
    if iteration > 0 {
        let root = root_of(Link(index_of(texel), vec2i()));
        return vec4f(f32(root.parent), vec2f(root.laps), 0.0);
    }
    // Only the first texel of a stretch that lies under land needs to join upwards.
    let left = texel - vec2i(1, 0);
    let corner = texel - 1;
    let is_bridged = texel.x > 0 && is_land(roots_texel(left), left) && is_land(roots_texel(corner), corner);
    for (var side = 0; side < select(2, 1, is_bridged); side++) {
        let other = texel - vec2i(1 - side, side);
        if is_land(roots_texel(other), other) {
            join(index_of(texel), index_of(other - GRID * tile_of(other)), tile_of(other));
        }
    }
    return vec4f();
}

// How far a texel shows its island to reach rightwards, down, leftwards and up; 0 where it cannot tell.
fn reach_of(texel: vec2i, laps: vec2i) -> vec4i {
    var is_shore = vec4(false);
    var rings = vec2(false);
    var toward = vec2i(1, 0);
    for (var side = 0; side < 4; side++) {
        let other = roots_texel(texel + toward);
        let is_joined = is_land(other, texel + toward);
        // Laps that disagree between neighbours mean that the island meets itself round the tile.
        rings |= vec2(is_joined) & (((vec2i(other.yz) - laps - tile_of(texel + toward)) & vec2i(15)) != vec2i());
        is_shore = vec4(is_shore.yzw, !is_joined);
        toward = vec2i(-toward.y, toward.x);
    }
    let place = texel + GRID * laps;
    return select(select(vec4i(), BIAS + vec4i(place, -place), is_shore), vec4i(ENDLESS), rings.xyxy);
}

// The first run stretches each root's box to its island's shores. The second gives each texel the
// box's corner, as seen from the texel's own tile, and its size, in texels.
fn boxes(texel: vec2i, iteration: i32) -> vec4f {
    let own = roots_texel(texel);
    if !is_land(own, texel) {
        return vec4f();
    }
    let words = 4 * (i32(own.x) >> 1u);
    let laps = vec2i(own.yz);
    var sides = vec4i();
    if iteration == 0 {
        sides = reach_of(texel, laps);
    }
    for (var side = 0; side < 4; side++) {
        if iteration > 0 {
            sides.x = i32(atomicLoad(&boxes_atomics[words + side]));
        } else if sides.x > 0 {
            atomicMax(&boxes_atomics[words + side], u32(sides.x));
        }
        sides = sides.yzwx;
    }
    let rings = sides.xy == vec2i(ENDLESS);
    let corner = select(BIAS - sides.zw - GRID * laps, vec2i(), rings);
    return vec4f(vec2f(corner), vec2f(select(sides.xy + sides.zw - 2 * BIAS + 1, vec2i(GRID), rings)));
}

// The texel of land nearest to a position, and the position in texels from the corner of that texel's tile.
struct Landing {
    is_found: bool,
    texel: vec2i,
    place: vec2f,
}

// The mask itself draws the shore, which is so as sharp as the output is.
fn landing(here: vec3f, mask: f32, threshold: f32, region: vec4f) -> Landing {
    let place = texel_place(here, vec2i(GRID), region);
    var nearest = vec2i();
    var least = 100.0;
    for (var y = -1; y <= 1; y++) {
        // unroll
        for (var x = -1; x <= 1; x++) {
            let texel = vec2i(floor(place + 0.5)) + vec2i(x, y);
            let apart = vec2f(texel) - place;
            let squared = select(100.0, dot(apart, apart), is_land(roots_texel(texel), texel));
            nearest = select(nearest, texel, squared < least);
            least = min(least, squared);
        }
    }
    return Landing(mask > threshold && least < 100.0, nearest, place + 0.5 - vec2f(GRID * tile_of(nearest)));
}

fn island_hash(landing: Landing, seed: u32) -> u32 {
    return rehash(seed, u32(i32(roots_texel(landing.texel).x)));
}

fn box(landing: Landing) -> vec4f {
    return select(vec4f(), boxes_texel(landing.texel), landing.is_found);
}

fn id(landing: Landing, island_hash: u32) -> f32 {
    return select(0.0, unit_float(island_hash), landing.is_found);
}

fn color(landing: Landing, island_hash: u32) -> vec4f {
    return select(vec4f(0.0, 0.0, 0.0, 1.0), hash_color(island_hash), landing.is_found);
}

fn local(landing: Landing, box: vec4f) -> vec3f {
    return vec3f(select(vec2f(), saturate((landing.place - box.xy) / max(box.zw, vec2f(1.0))), landing.is_found), 0.0);
}

fn center(box: vec4f, region: vec4f) -> vec3f {
    // Wrapped in texels, where it is exact, so that every part of an island agrees to the bit.
    let middle = box.xy + 0.5 * box.zw;
    let wrapped = middle - f32(GRID) * floor((middle + 0.25) / f32(GRID));
    return vec3f(region.xy + wrapped / f32(GRID) * region.zw, 0.0);
}

fn extent(box: vec4f, region: vec4f) -> vec3f {
    return vec3f(box.zw / f32(GRID) * region.zw, 0.0);
}
