"""Materials that nothing was tuned on, as JSON."""

import json
import random
from typing import Any

Declaration = dict[str, Any]
Nodes = dict[str, dict[str, Any]]

# Kinds that need a file or a parameter, or that end a graph.
STRUCTURAL = {"image", "output", "parameter"}
# The inputs that carry the pattern which a kind works on.
SIGNALS = {"a", "amount", "b", "factor", "height", "input", "mask"}


def material(nodes: Nodes, **channels: str) -> str:
    return json.dumps({"version": 1, "nodes": nodes | {"out": {"kind": "output", "links": channels}}})


def doubling(kind: str, levels: int) -> str:
    """A four-octave fBm under `mix(x, transform(x))`, or under slope warps of itself, many times over."""
    nodes: Nodes = {
        "x0": {"kind": "reroute", "links": {"input": "noise.value"}},
        "noise": {"kind": "fbm", "values": {"octaves": 4}},
    }
    for level in range(levels):
        x = f"x{level}.result"
        if kind == "mix":
            nodes[f"t{level}"] = {
                "kind": "transform",
                "values": {"offset": 0.013 * (level + 1)},
                "links": {"input": x},
            }
        links = {"a": x, "b": f"t{level}.result"} if kind == "mix" else {"input": x, "height": x}
        nodes[f"x{level + 1}"] = {"kind": kind, "links": links}
    return material(nodes, height=f"x{levels}.result")


def signals(kind: Declaration) -> list[str]:
    inputs = kind.get("inputs", {}).items()
    return [name for name, port in inputs if name in SIGNALS and port["type"] in ("Float", "Generic")]


def alone(kind: Declaration) -> str:
    """One node, named `it`, with its defaults. It works on one octave of noise."""
    noise = {"kind": "fbm", "values": {"octaves": 1}}
    return material(
        {"noise": noise, "it": {"kind": kind["kind"], "links": dict.fromkeys(signals(kind), "noise.value")}}
    )


def tangle(kinds: list[Declaration], count: int, seed: int) -> str:
    """About `count` random nodes, all in use: short chains from random generators, mixed together."""
    chance = random.Random(seed)

    def port(kind: Declaration) -> str | None:
        outputs = kind.get("outputs", {}).items()
        return next((name for name, output in outputs if output["type"] in ("Float", "Generic")), None)

    usable = [kind for kind in kinds if kind["kind"] not in STRUCTURAL and port(kind)]
    generators = [kind for kind in usable if kind["category"] in ("Noise", "Pattern") and not signals(kind)]
    filters = [kind for kind in usable if signals(kind)]
    nodes: Nodes = {}

    def add(kind: Declaration, sources: list[str]) -> str:
        name = f"n{len(nodes)}"
        links = dict(zip(signals(kind), sources, strict=False))
        nodes[name] = {"kind": kind["kind"], "salt": len(nodes), "links": links}
        return f"{name}.{port(kind)}"

    mix = next(kind for kind in kinds if kind["kind"] == "mix")
    whole = add(chance.choice(generators), [])
    while len(nodes) < count:
        field = add(chance.choice(generators), [])
        for _ in range(chance.randint(2, 6)):
            field = add(chance.choice(filters), [field])
        whole = add(mix, [whole, field])
    nodes["tint"] = {"kind": "ramp", "links": {"input": whole}}
    return material(nodes, base_color="tint.color", height=whole, roughness=whole)
