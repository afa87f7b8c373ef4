//! A scope's nodes and frames as rectangles joined by wires.

use std::collections::{BTreeSet, HashMap};

use super::layers::{self, End};
use crate::{BodyMut, Card, Document, Kind, Kinds, Library, Pair, Scope, split_link};

/// The room that a frame leaves around its nodes, and for its title.
const MARGIN: f64 = 20.0;
const TITLE: f64 = 36.0;
/// The mean width of a note's letters, with some to spare for ragged line ends.
const LETTER: f64 = 6.6;

/// A rectangle on the canvas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub at: Pair,
    pub size: Pair,
}

impl Area {
    pub fn right(&self) -> f64 {
        self.at.0 + self.size.0
    }

    pub fn bottom(&self) -> f64 {
        self.at.1 + self.size.1
    }

    fn holds_middle_of(&self, other: &Self) -> bool {
        (self.at.0..self.right()).contains(&(other.at.0 + other.size.0 / 2.0))
            && (self.at.1..self.bottom()).contains(&(other.at.1 + other.size.1 / 2.0))
    }
}

/// Items are the nodes in order of id, then the frames in order of title.
pub struct Sheet {
    pub areas: Vec<Area>,
    placed: Vec<bool>,
    ids: Vec<String>,
    /// Each frame's note.
    notes: Vec<String>,
    wires: Vec<(End, End)>,
}

impl Sheet {
    pub fn new(document: &Document, scope: &Scope, library: &Library) -> Option<Self> {
        let body = document.body(scope)?;
        let kinds = Kinds::new(document, library);
        let links = body.nodes.values().flat_map(|node| node.links.values());
        let linked: BTreeSet<_> = links.filter_map(|link| split_link(link)).collect();
        let cards = body.nodes.iter().map(|(id, node)| {
            let read = linked.range((id.as_str(), "")..).take_while(|link| link.0 == id);
            let unknown = |_| Kind::stand_in(node, read.map(|link| link.1));
            let kind = kinds.of_node(node, scope, body).unwrap_or_else(unknown);
            (Card::new(node, &kind, |port| linked.contains(&(id.as_str(), port)), false), kind)
        });
        let cards: Vec<_> = cards.collect();
        let ids: Vec<_> = body.nodes.keys().cloned().collect();
        let row = |rows: &[usize], port| rows.iter().position(|&row| Some(row) == port).unwrap_or(0);
        let mut wires = Vec::new();
        for (to, (node, (card, kind))) in body.nodes.values().zip(&cards).enumerate() {
            wires.extend(node.links.iter().filter_map(|(input, link)| {
                let (id, output) = split_link(link)?;
                let from = ids.binary_search_by(|known| known.as_str().cmp(id)).ok()?;
                let (source, source_kind) = &cards[from];
                let start = row(&source.outputs, source_kind.declaration.outputs.get_index_of(output));
                let end = row(&card.inputs, kind.declaration.inputs.get_index_of(input));
                Some(((from, source.socket_y(start)), (to, card.socket_y(end))))
            }));
        }
        let nodes = ids.iter().zip(&cards).map(|(id, (card, _))| (body.layout.get(id).copied(), card.size()));
        let items = nodes.chain(body.frames.values().map(|frame| (Some(frame.at), frame.size)));
        let (placed, areas) =
            items.map(|(at, size)| (at.is_some(), Area { at: at.unwrap_or_default(), size })).unzip();
        let notes = body.frames.values().map(|frame| frame.note.clone()).collect();
        Some(Self { areas, placed, ids, notes, wires })
    }

    pub fn write(self, body: BodyMut<'_>) {
        for (frame, area) in body.frames.values_mut().zip(&self.areas[self.ids.len()..]) {
            (frame.at, frame.size) = (area.at, area.size);
        }
        let nodes = self.ids.into_iter().zip(self.areas).zip(self.placed);
        body.layout.extend(nodes.filter(|(_, placed)| *placed).map(|((id, area), _)| (id, area.at)));
    }

    pub fn indices(&self, ids: &BTreeSet<String>) -> Vec<usize> {
        ids.iter().filter_map(|id| self.ids.binary_search(id).ok()).collect()
    }

    pub fn bounds(&self, items: &[usize]) -> Option<Area> {
        items.iter().map(|&item| self.areas[item]).reduce(|a, b| {
            let at = Pair(a.at.0.min(b.at.0), a.at.1.min(b.at.1));
            Area { at, size: Pair(a.right().max(b.right()) - at.0, a.bottom().max(b.bottom()) - at.1) }
        })
    }

    fn move_to(&mut self, items: &[usize], corner: Pair) {
        let from = self.bounds(items).unwrap_or_default().at;
        for &item in items {
            let at = &mut self.areas[item].at;
            *at = Pair((at.0 - from.0 + corner.0).round(), (at.1 - from.1 + corner.1).round());
            self.placed[item] = true;
        }
    }

    /// Lays out blocks of items, each of which moves as one, and returns the items.
    fn arrange(&mut self, blocks: Vec<Vec<usize>>, corner: Pair) -> Vec<usize> {
        let bounds: Vec<_> = blocks.iter().map(|block| self.bounds(block).unwrap_or_default()).collect();
        let members = blocks.iter().enumerate().flat_map(|(at, block)| block.iter().map(move |&i| (i, at)));
        let block_of: HashMap<_, _> = members.collect();
        let end = |(item, y): End| {
            block_of.get(&item).map(|&block| (block, y + self.areas[item].at.1 - bounds[block].at.1))
        };
        let wires: Vec<_> = self.wires.iter().filter_map(|&(from, to)| end(from).zip(end(to))).collect();
        let sizes: Vec<_> = bounds.iter().map(|area| area.size).collect();
        for (block, corner) in blocks.iter().zip(layers::corners(&sizes, &wires)) {
            self.move_to(block, corner);
        }
        let items = blocks.concat();
        self.move_to(&items, corner);
        items
    }

    pub fn arrange_in_place(&mut self, items: &[usize]) {
        let corner = self.bounds(items).unwrap_or_default().at;
        self.arrange(items.iter().map(|&item| vec![item]).collect(), corner);
    }

    /// Each frame, from the smallest, is laid out by itself and then moves as one block.
    pub fn arrange_all(&mut self) {
        let (before, was_placed) = (self.areas.clone(), self.placed.clone());
        let mut frames: Vec<_> = (self.ids.len()..before.len()).collect();
        let extent = |&frame: &usize| before[frame].size.0 * before[frame].size.1;
        frames.sort_by(|a, b| extent(a).total_cmp(&extent(b)));
        let mut blocks: Vec<_> = (0..self.ids.len()).map(|node| vec![node]).collect();
        for frame in frames {
            let is_inside = |block: &mut Vec<usize>| {
                was_placed[block[0]] && before[frame].holds_middle_of(&before[block[0]])
            };
            let inside = blocks.extract_if(.., is_inside).collect();
            let inside = self.arrange(inside, Pair::default());
            if let Some(Area { size: Pair(width, height), .. }) = self.bounds(&inside) {
                let wrapped = |line: &str| (line.chars().count() as f64 * LETTER / width).floor() + 1.0;
                let top =
                    TITLE + Card::ROW * self.notes[frame - self.ids.len()].lines().map(wrapped).sum::<f64>();
                self.move_to(&inside, Pair(MARGIN, top));
                let size = Pair(width + 2.0 * MARGIN, top + height + MARGIN);
                self.areas[frame] = Area { at: Pair::default(), size };
            }
            blocks.push([vec![frame], inside].concat());
        }
        self.arrange(blocks, Pair::default());
    }

    /// Lays out each connected set of unplaced nodes beside the placed ones that it is wired to.
    pub fn place_the_rest(&mut self) {
        const GAP: f64 = 70.0;
        let nodes = 0..self.ids.len();
        if !self.placed[nodes.clone()].contains(&true) {
            let frames: Vec<_> = (nodes.end..self.areas.len()).collect();
            let below = self.bounds(&frames).map(|all| Pair(all.at.0, all.bottom() + GAP));
            self.arrange(nodes.map(|node| vec![node]).collect(), below.unwrap_or_default());
            return;
        }
        let mut neighbours = vec![Vec::new(); nodes.end];
        for &(from, to) in &self.wires {
            neighbours[from.0].push((from.1, to, true));
            neighbours[to.0].push((to.1, from, false));
        }
        for first in nodes.clone() {
            if self.placed[first] {
                continue;
            }
            let taken: Vec<_> = nodes.clone().filter(|&node| self.placed[node]).collect();
            let (mut set, mut open) = (BTreeSet::from([first]), vec![first]);
            while let Some(node) = open.pop() {
                let others = neighbours[node].iter().map(|wire| wire.1.0);
                open.extend(others.filter(|&other| !self.placed[other] && set.insert(other)));
            }
            let items = self.arrange(set.iter().map(|&node| vec![node]).collect(), Pair::default());
            let size = self.bounds(&items).unwrap_or_default().size;
            let wishes = items.iter().flat_map(|&item| {
                let (own, areas) = (self.areas[item], &self.areas);
                let outward = neighbours[item].iter().filter(|wire| !set.contains(&wire.1.0));
                outward.map(move |&(y, (other, far), feeds)| {
                    let other = areas[other];
                    let x =
                        if feeds { other.at.0 - GAP - own.right() } else { other.right() + GAP - own.at.0 };
                    (feeds, Pair(x, other.at.1 + far - own.at.1 - y))
                })
            });
            // Left of its first reader, or else right of its last source.
            let reach = |&(feeds, at): &(bool, Pair)| if feeds { -at.0 } else { at.0 };
            let wish = wishes.max_by(|a, b| a.0.cmp(&b.0).then(reach(a).total_cmp(&reach(b))));
            let all = self.bounds(&taken).unwrap_or_default();
            let at = wish.map_or(Pair(all.at.0, all.bottom()), |(_, at)| at);
            self.move_to(&items, Pair(at.0, self.free_height(Area { at, size }, &taken)));
        }
    }

    /// The top nearest to `wanted`'s at which it covers none of `taken`.
    fn free_height(&self, wanted: Area, taken: &[usize]) -> f64 {
        let areas = taken.iter().map(|&item| self.areas[item]);
        let beside =
            areas.filter(|area| area.at.0 < wanted.right() + MARGIN && wanted.at.0 < area.right() + MARGIN);
        let mut barred: Vec<_> =
            beside.map(|area| (area.at.1 - wanted.size.1 - MARGIN, area.bottom() + MARGIN)).collect();
        let y = wanted.at.1;
        barred.sort_by(|a, b| a.0.total_cmp(&b.0));
        let below = barred.iter().fold(y, |y, &(low, high)| if low < y { y.max(high) } else { y });
        barred.sort_by(|a, b| b.1.total_cmp(&a.1));
        let above = barred.iter().fold(y, |y, &(low, high)| if y < high { y.min(low) } else { y });
        if y - above < below - y { above } else { below }
    }
}
