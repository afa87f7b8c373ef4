//! Spreads input that piled up during a slow frame over several frames.
//!
//! Within one frame egui forgets the order of events. Letters typed after a click that opens a search
//! would run as shortcuts, and a whole drag would pass for nothing.

use eframe::egui::{Event, Key};

/// How many of the waiting events one frame should get: at least one, if there are any.
pub fn events_for_frame(events: &[Event]) -> usize {
    let is_release = |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
    let (mut acted, mut held, mut moved) = (false, false, false);
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::Key { pressed: true, .. } if acted => return index,
            Event::Key { pressed: true, key, modifiers, .. } => {
                acted = modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Space | Key::Tab);
            }
            Event::PointerMoved(_) if held && events[index..].iter().any(is_release) => return index,
            Event::PointerMoved(_) => moved = true,
            Event::PointerButton { pressed: false, .. } if moved && !acted => return index,
            Event::PointerButton { pressed, .. } => (acted, held) = (true, *pressed),
            _ => {}
        }
    }
    events.len()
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
        let mut rest = input;
        let next = || {
            let events: Vec<_> = rest.chars().map(event).collect();
            let frame;
            (frame, rest) = rest.split_at(events_for_frame(&events));
            (!frame.is_empty()).then_some(frame)
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn a_drag_and_the_typing_after_it_get_frames_of_their_own() {
        assert_eq!(frames("-v--^kkEk"), ["-v", "--", "^", "kkE", "k"]);
    }

    #[test]
    fn ordinary_input_is_not_delayed() {
        for input in ["---", "kkk", "-v^", "v^v^", "v--"] {
            assert_eq!(frames(input), [input]);
        }
    }
}
