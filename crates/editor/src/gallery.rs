//! The example that the editor opens on.

pub const ALL: &[(&str, &str)] = &[(
    "mud",
    r##"(
    version: 1,
    space: Tile,
    nodes: {
        "plates": (kind: "cellular", values: {"scale": 6}, links: {"position": "bend.position"}),
        "drift": (kind: "fbm", values: {"scale": 5, "octaves": 4}),
        "bend": (kind: "warp", values: {"strength": 0.05}, links: {"offset": "drift.vector"}),
        "cracks": (
            kind: "smoothstep",
            values: {"low": 0.01, "high": 0.08},
            links: {"input": "plates.edge"},
        ),
        "clay": (
            kind: "ramp",
            values: {"stops": [[0, "#8a6644"], [1, "#b8966c"]]},
            links: {"input": "plates.id"},
        ),
        "soil": (
            kind: "mix",
            values: {"a": "#1e140c"},
            links: {"b": "clay.color", "factor": "cracks.result"},
        ),
        "grit": (kind: "hash", values: {"scale": 512}),
        "rough": (kind: "mix", values: {"a": 0.75, "b": 0.95}, links: {"factor": "grit.value"}),
        "out": (
            kind: "output",
            values: {"depth": 0.01},
            links: {
                "base_color": "soil.result",
                "height": "cracks.result",
                "roughness": "rough.result",
            },
        ),
    },
)"##,
)];
