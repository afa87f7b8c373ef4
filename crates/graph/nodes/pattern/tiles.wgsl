const ROOT_HALF = 0.70710678;
// Rows of regular hexagons or triangles per width.
const ROWS_PER_WIDTH = 1.15470054;

// The piece under a position.
struct Cell {
    // Distances to its three nearest sides, in piece widths.
    sides: vec3f,
    // The distance from its centre to its nearest side.
    reach: f32,
    local: vec2f,
    // In cells of a grid that has `cells` across the tile. No two pieces share a quarter cell.
    middle: vec2f,
    cells: vec2f,
    is_second: bool,
}

fn offset_rows(count: f32) -> vec2f {
    let across = repeats(count, 1.0);
    return vec2f(across, repeats(across * ROWS_PER_WIDTH, 2.0));
}

fn hexagon(position: vec3f, count: f32) -> Cell {
    let cells = offset_rows(count);
    let at = grid_point(position, cells);
    // Even and odd rows are two rectangular grids; a slanted side divides them.
    let pitch = vec2f(1.0, 2.0);
    let even = floor(at / pitch + 0.5) * pitch;
    let is_odd = dot(abs(at - even), vec2f(2.0, 3.0)) > 2.0;
    let middle = select(even, (floor(at / pitch) + 0.5) * pitch, is_odd);
    let away = abs(at - middle);
    let slanted = (2.0 - 3.0 * away.y + vec2f(-2.0, 2.0) * away.x) / length(vec2f(2.0, 3.0 * cells.y / cells.x));
    return Cell(vec3f(0.5 - away.x, slanted), 0.4, (at - middle) * vec2f(1.0, 0.75) + 0.5, middle, cells, is_odd);
}

fn triangle(position: vec3f, count: f32) -> Cell {
    let cells = offset_rows(count);
    let at = grid_point(position, cells);
    let row = floor(at.y);
    let down = at.y - row;
    let shift = 0.5 * cycled(row, 2.0);
    let sheared = at.x - shift - 0.5 * down;
    let column = floor(sheared);
    let shares = vec3f(down, sheared - column, 1.0 - down - (sheared - column));
    let points_up = shares.z < 0.0;
    let row_height = cells.x / cells.y;
    let altitudes = vec3f(row_height, vec2f(inverseSqrt(1.0 + 0.25 / (row_height * row_height))));
    let sides = select(shares, vec3f(1.0 - shares.xy, -shares.z), points_up) * altitudes;
    let middle = vec2f(column + shift, row) + select(vec2f(0.5, 1.0 / 3.0), vec2f(1.0, 2.0 / 3.0), points_up);
    return Cell(sides, 0.22, vec2f(at.x - middle.x + 0.5, down), middle, cells, points_up);
}

fn octagon(position: vec3f, count: f32) -> Cell {
    let cells = vec2f(repeats(count, 1.0));
    let at = grid_point(position, cells);
    let corner = floor(at + 0.5);
    let away = abs(at - corner);
    let dot_radius = 1.0 - ROOT_HALF;
    let to_dot = (vec2f(away.x + away.y, abs(away.x - away.y)) - dot_radius) * ROOT_HALF;
    let is_dot = to_dot.x < 0.0;
    return Cell(
        select(vec3f(away, to_dot.x), vec3f(-to_dot, LARGEST), is_dot),
        select(0.4, 0.2, is_dot),
        select(fract(at), (at - corner) * (0.5 / dot_radius) + 0.5, is_dot),
        select(floor(at) + 0.5, corner, is_dot),
        cells,
        is_dot,
    );
}

// A plank one cell wide and `long` cells long whose top left cell is `start`.
fn plank(at: vec2f, start: vec2f, long: f32, is_upright: bool, cells: vec2f) -> Cell {
    let size = vec2f(long, 1.0);
    let within = select(at - start, (at - start).yx, is_upright);
    let middle = start + 0.5 * select(size, size.yx, is_upright);
    return Cell(vec3f(min(within, size - within), LARGEST), 0.5, within / size, middle, cells, is_upright);
}

// Along a row of cells, one plank lies flat and then `long` upright ones cross; each row starts one later.
fn herringbone(at: vec2f, long: f32, cells: vec2f) -> Cell {
    let cell = floor(at);
    let place = cycled(cell.x - cell.y, 2.0 * long);
    let is_upright = place >= long;
    let start = cell - select(vec2f(place, 0.0), vec2f(0.0, 2.0 * long - 1.0 - place), is_upright);
    return plank(at, start, long, is_upright, cells);
}

fn planks(position: vec3f, count: f32, ratio: f32) -> Cell {
    let long = clamp(floor(ratio + 0.5), 1.0, 64.0);
    if PATTERN == PATTERN_HERRINGBONE {
        // The tile's grid is that of the planks' diagonals.
        let cells = vec2f(long * repeats(count * ROOT_HALF, 1.0));
        let diagonal = grid_point(position, cells);
        var turned = herringbone(diagonal.y + vec2f(diagonal.x, -diagonal.x), long, cells);
        turned.middle = 0.5 * (turned.middle.x + vec2f(-turned.middle.y, turned.middle.y));
        return turned;
    }
    let cells = vec2f(long * repeats(count, 2.0));
    let at = grid_point(position, cells);
    if PATTERN == PATTERN_SQUARE_HERRINGBONE {
        return herringbone(at, long, cells);
    }
    let cell = floor(at);
    let block = floor((cell + 0.5) / long);
    let is_upright = cycled(block.x + block.y, 2.0) == 1.0;
    return plank(at, select(vec2f(block.x * long, cell.y), vec2f(cell.x, block.y * long), is_upright), long, is_upright, cells);
}

fn found(position: vec3f, count: f32, ratio: f32) -> Cell {
    if PATTERN == PATTERN_HEXAGON {
        return hexagon(position, count);
    } else if PATTERN == PATTERN_TRIANGLE {
        return triangle(position, count);
    } else if PATTERN == PATTERN_OCTAGON {
        return octagon(position, count);
    }
    return planks(position, count, ratio);
}

fn inside(found: Cell, mortar: f32, rounding: f32) -> f32 {
    let gap = 0.5 * clamp(mortar, 0.0, 1e6);
    return rounded_inset(found.sides - gap, max(min(rounding, found.reach - gap), 0.0));
}

fn bits(found: Cell, seed: u32) -> u32 {
    return grid_hash(floor(4.0 * found.middle), 4.0 * found.cells, seed);
}

fn height(inside: f32, bevel: f32) -> f32 {
    return bevel_height(inside, bevel);
}

fn mask(inside: f32, bevel: f32) -> f32 {
    return piece_mask(inside, bevel);
}

fn edge(inside: f32, mortar: f32) -> f32 {
    return max(inside, -0.5 * max(mortar, 0.0));
}

fn id(bits: u32) -> f32 {
    return id_of(bits);
}

fn color(bits: u32) -> vec4f {
    return hash_color(bits);
}

fn local(found: Cell) -> vec3f {
    return vec3f(found.local, 0.0);
}

fn center(found: Cell) -> vec3f {
    return vec3f(found.middle / found.cells, 0.0);
}

fn alternate(found: Cell) -> f32 {
    return f32(found.is_second);
}
