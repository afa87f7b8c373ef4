//! Lays out wired boxes in columns, left to right, with few crossings and level wires.

use std::collections::HashMap;

use crate::Pair;

const COLUMN_GAP: f64 = 70.0;
const ROW_GAP: f64 = 26.0;
const SWEEPS: usize = 12;
/// A wire across more columns than this gets no lane, which bounds the work.
const LONGEST_LANE: usize = 16;

/// One end of a wire: a box, and a height from its top.
pub type End = (usize, f64);

/// A box, or the lane that a long wire takes through a column.
#[derive(Clone, Default)]
struct Slot {
    height: f64,
    y: f64,
    /// The wires to the left and to the right: the height of this end, and the other end.
    wires: [Vec<(f64, End)>; 2],
}

/// The corner of each box. Wires may form cycles.
pub fn corners(sizes: &[Pair], wires: &[(End, End)]) -> Vec<Pair> {
    let column_of = columns(sizes.len(), wires);
    let mut slots: Vec<_> = sizes.iter().map(|size| Slot { height: size.1, ..Slot::default() }).collect();
    let mut columns = vec![Vec::new(); column_of.iter().max().map_or(0, |last| last + 1)];
    for (index, &column) in column_of.iter().enumerate() {
        columns[column].push(index);
    }
    // The wires from one output share their lanes.
    let mut lanes = HashMap::new();
    for &(source, to) in wires.iter().filter(|(from, to)| column_of[from.0] < column_of[to.0]) {
        let mut from = source;
        let between = column_of[source.0] + 1..column_of[to.0];
        for column in between.clone().filter(|_| between.len() <= LONGEST_LANE) {
            from = *lanes.entry((source.0, source.1.to_bits(), column)).or_insert_with(|| {
                let lane = (slots.len(), 0.0);
                slots.push(Slot::default());
                columns[column].push(lane.0);
                join(&mut slots, from, lane);
                lane
            });
        }
        join(&mut slots, from, to);
    }

    for column in &columns {
        stack(&mut slots, column, &vec![0.0; column.len()]);
    }
    let mut best = (usize::MAX, columns.clone());
    for sweep in 0..SWEEPS {
        settle(&mut slots, &mut columns, sweep, true);
        let crossings = crossings(&slots, &columns);
        if crossings < best.0 {
            best = (crossings, columns.clone());
        }
    }
    columns = best.1;
    for sweep in 0..SWEEPS {
        settle(&mut slots, &mut columns, sweep, false);
    }

    let mut corners = vec![Pair::default(); sizes.len()];
    let mut x = 0.0;
    for column in &columns {
        let boxes = column.iter().copied().filter(|&index| index < sizes.len());
        let width = boxes.clone().map(|index| sizes[index].0).fold(0.0, f64::max);
        for index in boxes {
            corners[index] = Pair(x + width - sizes[index].0, slots[index].y.round());
        }
        x += width + COLUMN_GAP;
    }
    corners
}

fn join(slots: &mut [Slot], from: End, to: End) {
    slots[from.0].wires[1].push((from.1, to));
    slots[to.0].wires[0].push((to.1, from));
}

/// Each box's column: as late as its readers allow, or just after its sources if nothing reads it.
fn columns(count: usize, wires: &[(End, End)]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); count];
    let mut waiting = vec![0; count];
    for (from, to) in wires.iter().filter(|(from, to)| from.0 != to.0) {
        readers[from.0].push(to.0);
        waiting[to.0] += 1;
    }
    let mut ready: Vec<_> = (0..count).filter(|&index| waiting[index] == 0).collect();
    let (mut column, mut done) = (vec![0; count], vec![false; count]);
    let mut order = Vec::with_capacity(count);
    let mut in_cycles = 0..count;
    while let Some(index) = ready.pop().or_else(|| in_cycles.find(|&index| !done[index])) {
        done[index] = true;
        order.push(index);
        readers[index].retain(|&reader| !done[reader]);
        for &reader in &readers[index] {
            column[reader] = column[reader].max(column[index] + 1);
            waiting[reader] -= 1;
            ready.extend((waiting[reader] == 0).then_some(reader));
        }
    }
    for &index in order.iter().rev() {
        if let Some(first) = readers[index].iter().map(|&reader| column[reader]).min() {
            column[index] = first - 1;
        }
    }
    column
}

/// Moves each column's slots towards those they are wired to, from the right on even sweeps.
fn settle(slots: &mut [Slot], columns: &mut [Vec<usize>], sweep: usize, reorder: bool) {
    let leader = 1 - sweep % 2;
    for step in 0..columns.len() {
        let column = &mut columns[if leader == 1 { columns.len() - 1 - step } else { step }];
        // The height at which the slot's wires would be level, and that of their far ends.
        let pull = |index: usize| {
            let Slot { wires, y, height } = &slots[index];
            let follows_both = !reorder || wires[leader].is_empty();
            let wires = wires[leader].iter().chain(wires[1 - leader].iter().filter(|_| follows_both));
            let (mut top, mut far, mut count) = (0.0, 0.0, 0.0);
            for &(own, (other, theirs)) in wires {
                far += slots[other].y + theirs;
                top += slots[other].y + theirs - own;
                count += 1.0;
            }
            if count == 0.0 { (*y, y + height) } else { (top / count, far / count) }
        };
        let mut pulled: Vec<_> = column.iter().map(|&index| (index, pull(index))).collect();
        if reorder {
            pulled.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
        }
        let wanted: Vec<_>;
        (*column, wanted) = pulled.into_iter().map(|(index, (top, _))| (index, top)).unzip();
        stack(slots, column, &wanted);
    }
}

/// The tops nearest to `wanted`, in least squares, that keep the order and the gaps.
///
/// With the room above each slot taken out this is isotonic regression: pool adjacent violators.
fn stack(slots: &mut [Slot], column: &[usize], wanted: &[f64]) {
    let mut offsets = Vec::with_capacity(column.len());
    let mut pools: Vec<(f64, usize)> = Vec::new();
    let mut offset = 0.0;
    for (&index, top) in column.iter().zip(wanted) {
        let mut pool = (top - offset, 1);
        while let Some((sum, count)) = pools.pop_if(|last| last.0 / last.1 as f64 > pool.0 / pool.1 as f64) {
            pool = (pool.0 + sum, pool.1 + count);
        }
        pools.push(pool);
        offsets.push(offset);
        offset += slots[index].height + ROW_GAP;
    }
    let bases = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for ((&index, offset), base) in column.iter().zip(offsets).zip(bases) {
        slots[index].y = base + offset;
    }
}

fn crossings(slots: &[Slot], columns: &[Vec<usize>]) -> usize {
    let in_gap = |column: &Vec<usize>| {
        let mut wires = Vec::new();
        for slot in column.iter().map(|&index| &slots[index]) {
            wires.extend(slot.wires[1].iter().map(|&(own, (to, far))| (slot.y + own, slots[to].y + far)));
        }
        wires.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut ends: Vec<f64> = Vec::with_capacity(wires.len());
        let crossed = wires.into_iter().map(|(_, end)| {
            let place = ends.partition_point(|&other| other <= end);
            ends.insert(place, end);
            ends.len() - 1 - place
        });
        crossed.sum::<usize>()
    };
    columns.iter().map(in_gap).sum()
}
