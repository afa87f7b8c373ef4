"""Chromium runs the exported code, and its pictures are compared with `veinwork bake`."""

import json
import re
import shutil
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from support import FIXTURES, GALLERY, HERE, ROOT, Pixels, read, veinwork

SIZE = 96
TIME = 1.25
TOLERANCE = 2
# At a cell's border, or a step in a pattern, a rounding error puts a pixel on the other side.
BORDER_SHARE = 0.005
FLAGS = [
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    # Without these two, showing a WebGPU canvas loses the device.
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    # Compiling for a software driver on a busy machine can look like a hang.
    "--disable-gpu-watchdog",
]
# A normal doubles a shader, and SwiftShader's compiler then needs many gigabytes for the largest.
WITH_NORMALS = {"awkward", "brick_wall", "cobblestone", "reptile_scales", "water_caustics", "woven_fabric"}
MATERIALS = [*sorted(GALLERY.glob("*.ron")), ROOT / "examples/glowing_cells.ron", FIXTURES / "awkward.ron"]


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    # The page's panel is 320 wide.
    with browser.new_context(viewport={"width": 720, "height": 400}, offline=True) as context:
        context.set_default_timeout(600_000)
        yield context.new_page()


def moved(parameter: dict[str, Any]) -> Any:
    """A value other than the default, so that a parameter that is not live shows."""
    default = parameter["default"]
    if parameter["type"] == "seed":
        return default + 1
    if parameter["type"] == "color":
        return [round(0.8 * part + 0.02, 4) for part in default[:3]] + default[3:]
    low, high = parameter["soft"] or parameter["range"] or (0, 1)
    parts = [
        round(0.8 * part + 0.2 * (0.3 * low + 0.7 * high), 4) for part in np.atleast_1d(default).tolist()
    ]
    return parts if parameter["type"] == "vector" else parts[0]


def export(material: Path, path: Path, target: str, *options: object) -> tuple[str, list[dict[str, Any]]]:
    """The code, and its parameters with a `value` to try."""
    interface = json.loads(veinwork("export", material, "--target", target, "-o", path, "--json", *options))
    assert not interface["textures"] and not interface["fixed_parameters"]
    return path.read_text(), [
        parameter | {"value": moved(parameter)} for parameter in interface["parameters"]
    ]


def compare(found: Pixels, expected: Pixels, what: str) -> None:
    share = float((np.abs(found - expected).max(axis=2) > TOLERANCE).mean())
    print(f"{what}: {share:.3%} of pixels differ by more than {TOLERANCE}")
    assert share <= BORDER_SHARE, what


@pytest.mark.parametrize("material", MATERIALS, ids=lambda path: path.stem)
def test_exported_code_draws_what_is_baked(page: Page, material: Path, tmp_path: Path) -> None:
    channels = ["base_color", "emission"] + ["normal"] * (material.stem in WITH_NORMALS)
    kept = ["--channels", ",".join(channels)]
    targets = ["wgsl", "glsl-es", "shadertoy"]
    code = {target: export(material, tmp_path / target, target, "--bare", *kept) for target in targets}
    settings = [f"--set={entry['name']}={entry['value']}" for entry in code["wgsl"][1]]
    veinwork("bake", material, "-o", tmp_path, "--size", SIZE, "--time", TIME, *settings)
    maps = {channel: tmp_path / f"{material.stem}_{channel}.png" for channel in channels}
    maps = {channel: path for channel, path in maps.items() if path.exists()}
    assert maps
    values = tmp_path / f"{material.stem}_values.json"
    strength = json.loads(values.read_text())["emission_strength"] if values.exists() else 1

    page.goto((HERE / "host.html").as_uri())
    for target, (source, parameters) in code.items():
        job = {"source": source, "parameters": parameters, "size": SIZE, "time": TIME, "strength": strength}
        job["isSolid"] = "space: Solid" in material.read_text()
        pictures = page.evaluate("([target, job]) => hosts[target](job)", [target, job])
        for channel, path in maps.items():
            found = np.reshape(pictures[channel], (SIZE, SIZE, 4))[..., :3].astype(float)
            compare(found, read(path), f"{material.stem} {target} {channel}")


def show(page: Page, path: Path, query: str, backend: str) -> None:
    page.goto(f"{path.as_uri()}?{query}{'&webgl' if backend == 'WebGL 2' else ''}")
    page.wait_for_selector("body[aria-busy=false]")
    assert page.locator("#problem").is_hidden(), page.locator("#problem").text_content()
    assert page.locator("#status").text_content() == backend


def picture(page: Page) -> Pixels:
    page.wait_for_selector("body[aria-busy=false]")
    return read(BytesIO(page.locator("canvas").screenshot()))  # type: ignore[arg-type]


@pytest.mark.parametrize("backend", ["WebGPU", "WebGL 2"])
def test_each_control_of_the_page_changes_the_picture(page: Page, backend: str, tmp_path: Path) -> None:
    material = FIXTURES / "awkward.ron"
    veinwork("export", material, "-o", tmp_path / "page.html")
    show(page, tmp_path / "page.html", "view=base_color", backend)
    assert page.title().startswith("</script><script>") and page.locator("aside b").count() == 0

    first = picture(page)
    for control in page.locator("#parameters input").all():
        before = picture(page)
        name = control.evaluate("input => input.parentElement.firstChild.textContent")
        value = {"range": "1", "color": "#20c040", "number": "5"}[control.get_attribute("type") or ""]
        control.fill("0.37" if name.startswith("float3") else value)
        # A tile has no z.
        assert (np.abs(picture(page) - before).mean() > 1) != (name == "float3 z"), name
    settings = ["input=1", "float3=0.37,0.37,0.37", "tint */ é=#20c040", "ease=5"]
    veinwork("bake", material, "-o", tmp_path, "--size", 400, *(f"--set={setting}" for setting in settings))
    compare(picture(page), read(tmp_path / "awkward_base_color.png"), backend)
    page.get_by_role("button", name="Reset").click()
    assert np.array_equal(picture(page), first)


@pytest.mark.parametrize("backend", ["WebGPU", "WebGL 2"])
@pytest.mark.parametrize(
    "material, view",
    [
        (FIXTURES / "buffered.ron", "base_color"),
        (FIXTURES / "buffered.ron", "roughness"),
        (ROOT / "examples/warped_image.ron", "base_color"),
        (GALLERY / "cobblestone.ron", "occlusion"),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_the_page_holds_its_textures(
    page: Page, material: Path, view: str, backend: str, tmp_path: Path
) -> None:
    options = ["--size", 400, "--time", 0.5]
    veinwork("export", material, "-o", tmp_path / "page.html", "--freeze", *options)
    veinwork("bake", material, "-o", tmp_path, *options)
    assert not re.search(r"https?://", (tmp_path / "page.html").read_text())
    show(page, tmp_path / "page.html", f"view={view}&time=0.5", backend)
    compare(picture(page), read(tmp_path / f"{material.stem}_{view}.png"), f"{material.stem} {backend}")


def test_the_page_plays_and_falls_back_without_webgpu(page: Page, tmp_path: Path) -> None:
    veinwork("export", ROOT / "examples/moving_points.ron", "-o", tmp_path / "page.html")
    page.add_init_script("delete Navigator.prototype.gpu")
    page.goto(f"{(tmp_path / 'page.html').as_uri()}?time=0")
    first = picture(page)
    assert page.locator("#status").text_content() == "WebGL 2"
    page.get_by_label("play").check()
    while float(page.get_by_label("time").input_value()) < 0.3:
        page.wait_for_timeout(50)
    page.get_by_label("play").uncheck()
    assert np.abs(picture(page) - first).mean() > 1
