//! The one list of commands behind the menus, the palette and the shortcuts page.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

/// The menu that lists a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a menu's title")]
pub enum Menu {
    File,
    Edit,
    Node,
    Arrange,
    View,
    Help,
}

impl Menu {
    /// Every menu, in the bar's order.
    pub const ALL: [Self; 6] = [Self::File, Self::Edit, Self::Node, Self::Arrange, Self::View, Self::Help];
}

/// What is known about a command.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// Its name in menus.
    pub title: &'static str,
    /// The menu that lists it.
    pub menu: Menu,
    /// Neighbours in a menu with different sections have a line between them.
    pub section: u8,
    /// Its shortcuts; menus show the first.
    pub shortcuts: &'static [KeyboardShortcut],
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
const CTRL_ALT: Modifiers = CTRL.plus(ALT);

macro_rules! commands {
    ($($menu:ident $section:literal $name:ident $title:literal [$($modifiers:ident $key:ident),*];)*) => {
        /// Something that a menu, the palette or a shortcut can ask for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command {
            $(#[doc = $title] $name,)*
        }

        impl Command {
            /// Every command, in menu order.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its title, menu and shortcuts.
            pub fn about(self) -> About {
                match self {
                    $(Self::$name => About {
                        title: $title,
                        menu: Menu::$menu,
                        section: $section,
                        shortcuts: const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },
                    },)*
                }
            }
        }
    };
}

commands! {
    File 0 New "New material" [CTRL N];
    File 0 Open "Open…" [CTRL O];
    File 0 StartScreen "Gallery and recent files" [CTRL_SHIFT O];
    File 1 Save "Save" [CTRL S];
    File 1 SaveAs "Save as…" [CTRL_SHIFT S];
    File 2 Export "Export…" [CTRL_SHIFT E];
    File 2 ExportAgain "Export again" [CTRL E];
    File 3 NextTab "Next tab" [CTRL Tab, CTRL PageDown];
    File 3 PreviousTab "Previous tab" [CTRL_SHIFT Tab, CTRL PageUp];
    File 3 CloseTab "Close tab" [CTRL W];
    File 4 Quit "Quit" [CTRL Q];

    Edit 0 Undo "Undo" [CTRL Z];
    Edit 0 Redo "Redo" [CTRL_SHIFT Z, CTRL Y];
    Edit 1 Cut "Cut" [CTRL X];
    Edit 1 Copy "Copy" [CTRL C];
    Edit 1 Paste "Paste" [CTRL V];
    Edit 1 Duplicate "Duplicate" [CTRL D];
    Edit 1 DuplicateAndMove "Duplicate and move" [SHIFT D];
    Edit 2 Delete "Delete" [PLAIN Delete, PLAIN Backspace, PLAIN X];
    Edit 2 Dissolve "Delete and reconnect" [CTRL Delete, SHIFT X];
    Edit 3 SelectAll "Select all" [CTRL A, PLAIN A];
    Edit 3 SelectNone "Select none" [ALT A];
    Edit 3 SelectSources "Select all that feeds it" [PLAIN L];
    Edit 3 Find "Find a node…" [CTRL F];

    Node 0 AddNode "Add node…" [PLAIN Space, PLAIN Tab, SHIFT A];
    Node 0 AddCodeNode "Add WGSL node" [];
    Node 0 AddFrame "Add frame" [CTRL J];
    Node 0 AddNote "Add note" [SHIFT N];
    Node 1 Rename "Rename" [PLAIN F2];
    Node 1 Replace "Replace with…" [SHIFT S];
    Node 1 Mute "Mute" [PLAIN M];
    Node 2 Group "Group" [CTRL G];
    Node 2 Ungroup "Ungroup" [CTRL_ALT G, CTRL_SHIFT G];
    Node 2 EnterGroup "Enter group" [PLAIN I];
    Node 2 LeaveGroup "Leave group" [PLAIN U];
    Node 3 SaveToLibrary "Save group to library" [];
    Node 3 Reload "Reload library and images" [PLAIN F5];

    Arrange 0 Move "Move with the pointer" [PLAIN G];
    Arrange 0 AutoLayout "Lay out automatically" [SHIFT L];
    Arrange 1 AlignLeft "Align left" [];
    Arrange 1 AlignRight "Align right" [];
    Arrange 1 AlignTop "Align top" [];
    Arrange 1 AlignBottom "Align bottom" [];
    Arrange 2 SpaceInRow "Space out in a row" [];
    Arrange 2 SpaceInColumn "Space out in a column" [];

    View 0 ZoomToFit "Zoom to fit" [PLAIN Home];
    View 0 ZoomToSelection "Zoom to selection" [PLAIN F, PLAIN Period];
    View 1 Show2d "2D view" [ALT Num1];
    View 1 Show3d "3D view" [ALT Num2];
    View 1 ShowVariations "Variations view" [ALT Num3];
    View 1 ShowCode "Code view" [ALT Num4];
    View 1 ShowProblems "Problems view" [ALT Num5];
    View 1 ShowTime "Time view" [ALT Num6];
    View 1 Maximize "Maximise or restore a view" [CTRL Space];
    View 1 ResetLayout "Reset panels" [];
    View 2 Play "Play or pause" [PLAIN P];
    View 2 HoldPreviews "Hold or resume previews" [SHIFT P];
    View 3 Larger "Larger interface" [CTRL Equals, CTRL Plus];
    View 3 Smaller "Smaller interface" [CTRL Minus];

    Help 0 Palette "Command palette…" [CTRL K, CTRL_SHIFT P, PLAIN F3];
    Help 0 Shortcuts "Keyboard shortcuts" [PLAIN F1];
}

impl Command {
    /// Its first shortcut as this system spells it, or nothing.
    pub fn shortcut_text(self, context: &Context) -> String {
        self.about().shortcuts.first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// The command that a key press asks for. Modifiers must match exactly.
    pub fn for_key(modifiers: Modifiers, key: Key) -> Option<Self> {
        let matches =
            |own: &KeyboardShortcut| own.logical_key == key && modifiers.matches_exact(own.modifiers);
        Self::ALL.iter().copied().find(|command| command.about().shortcuts.iter().any(matches))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_title() {
        let (mut shortcuts, mut titles) = (HashSet::new(), HashSet::new());
        for command in Command::ALL {
            assert!(titles.insert(command.about().title), "{command:?} repeats a title");
            for shortcut in command.about().shortcuts {
                assert!(shortcuts.insert(shortcut), "{command:?} repeats {shortcut:?}");
                assert_eq!(Command::for_key(shortcut.modifiers, shortcut.logical_key), Some(*command));
            }
        }
    }
}
