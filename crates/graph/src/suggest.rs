//! What a mistyped name may have meant.

/// Help for an unknown name: the nearest known one, or else the first few that there are.
pub fn suggest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 12;
    // Bounds the work when a huge file misspells thousands of names.
    const COMPARED: usize = 2000;
    let known: Vec<S> = known.into_iter().take(COMPARED).collect();
    let start = |name: &str| name[..name.floor_char_boundary(48)].to_lowercase();
    let typed = start(typed);
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &start(name));
    let scored = known.iter().map(|name| (likeness(name.as_ref()), name.as_ref()));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        None => "there are none to choose from".to_owned(),
        Some((likeness, name)) if likeness > 0.8 => format!("did you mean `{name}`?"),
        Some(_) => {
            let names: Vec<_> =
                known.iter().take(LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
            format!("choose from {}{}", names.join(", "), if known.len() > LISTED { ", …" } else { "" })
        }
    }
}
