//! Spreads input that piled up during a slow frame over several frames.
//!
//! Within one frame egui forgets the order of events. Letters typed after a click that opens a search
//! would run as shortcuts, and a whole drag would pass for nothing.

use eframe::egui::{Event, Key};

/// Input that later frames will get.
#[derive(Default)]
pub struct Pacer {
    waiting: Vec<Event>,
    /// What the last frame had that may have opened a field, which takes the focus a frame later.
    opener: Option<Opener>,
}

#[derive(Clone, Copy, PartialEq)]
enum Opener {
    Pointer,
    Key(Key),
}

impl Pacer {
    /// Leaves in `events` those that this frame should get, and says whether more are waiting.
    pub fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.waiting.append(events);
        let count = self.count_for_frame();
        events.extend(self.waiting.drain(..count));
        !self.waiting.is_empty()
    }

    fn count_for_frame(&mut self) -> usize {
        let is_release = |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
        let (earlier, mut moved) = (self.opener.take(), false);
        for (index, event) in self.waiting.iter().enumerate() {
            match event {
                Event::Key { pressed: true, key, modifiers, .. } => {
                    // A key does not wait for itself, or holding it would build a backlog.
                    if self.opener.or(earlier).is_some_and(|opener| opener != Opener::Key(*key)) {
                        return index;
                    }
                    if modifiers.command
                        || matches!(key, Key::Enter | Key::Escape | Key::Space | Key::Tab | Key::F2)
                    {
                        self.opener = Some(Opener::Key(*key));
                    }
                }
                Event::PointerMoved(_)
                    if self.opener.is_some() && self.waiting[index..].iter().any(is_release) =>
                {
                    return index;
                }
                Event::PointerMoved(_) => moved = true,
                Event::PointerButton { pressed: false, .. } if moved && self.opener.is_none() => {
                    return index;
                }
                // A popup that a key has closed takes presses for one more frame.
                Event::PointerButton { pressed: true, .. }
                    if matches!(self.opener.or(earlier), Some(Opener::Key(_))) =>
                {
                    return index;
                }
                Event::PointerButton { .. } => self.opener = Some(Opener::Pointer),
                _ => {}
            }
        }
        self.waiting.len()
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Modifiers, PointerButton, Pos2};

    use super::*;

    /// `v` presses the button, `^` lets it go, `-` moves, `E` is Enter and `k` is another key.
    fn frames(input: &str) -> Vec<&str> {
        let modifiers = Modifiers::NONE;
        let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let event = |letter| match letter {
            '-' => Event::PointerMoved(Pos2::ZERO),
            'E' => key(Key::Enter),
            'k' => key(Key::K),
            _ => Event::PointerButton {
                pos: Pos2::ZERO,
                button: PointerButton::Primary,
                pressed: letter == 'v',
                modifiers,
            },
        };
        let (mut pacer, mut events) = (Pacer::default(), input.chars().map(event).collect::<Vec<_>>());
        let (mut frames, mut rest) = (Vec::new(), input);
        while !rest.is_empty() {
            pacer.pace(&mut events);
            let (frame, later) = rest.split_at(events.drain(..).count());
            frames.push(frame);
            rest = later;
        }
        frames
    }

    #[test]
    fn a_drag_and_the_typing_after_it_get_frames_of_their_own() {
        assert_eq!(frames("-v--^kkEk"), ["-v", "--", "^", "", "kkE", "", "k"]);
        assert_eq!(frames("v^-v^"), ["v^", "-v^"]);
        assert_eq!(frames("E-v-^"), ["E", "-", "v", "-", "^"]);
    }

    #[test]
    fn ordinary_input_is_not_delayed() {
        for input in ["---", "kkk", "EEE", "-v^", "v^v^", "v--"] {
            assert_eq!(frames(input), [input]);
        }
    }
}
