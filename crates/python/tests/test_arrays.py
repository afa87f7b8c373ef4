"""Arrays against the command's files and closed forms."""

import gc
import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import OpenEXR
import pytest
import veinwork
from PIL import Image


def read_exr(path):
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    return np.stack([channels[name].pixels for name in "YRGBA" if name in channels], axis=-1)


def test_a_bake_equals_the_commands_exr_files(mud, mud_file, command, tmp_path):
    command("bake", mud_file, "--size", "96x64", "--bits", 32, "--set", "plates.scale=9", "-o", tmp_path)
    mud["plates.scale"] = 9
    maps = mud.bake((96, 64))
    assert {f"mud_{name}.exr" for name in maps} == {path.name for path in tmp_path.iterdir()}
    assert [array.shape for array in maps.values()] == [(64, 96, 4), (64, 96), (64, 96), (64, 96, 3)]
    for name, array in maps.items():
        stored = read_exr(tmp_path / f"mud_{name}.exr")
        # The command's values are constants, which the driver folds, so the last bit may differ.
        np.testing.assert_allclose(
            np.atleast_3d(array)[..., :3], stored[..., : 3 if array.ndim == 3 else 1], rtol=2e-7, err_msg=name
        )


def test_a_field_equals_the_commands_exr_file(mud, mud_file, command, tmp_path):
    command("render", mud_file, "--output", "clay.color", "--size", 64, "-o", tmp_path / "clay.exr")
    np.testing.assert_array_equal(mud.render("clay.color", 64), read_exr(tmp_path / "clay.exr"))


def test_a_changed_value_compiles_nothing(mud):
    first, before = mud.bake(64), veinwork.stats()
    mud["cracks.high"] = 0.2
    mud["seed"] = 7
    second = mud.bake(64)
    assert veinwork.stats().compiles == before.compiles > 0
    assert second["height"].mean() < first["height"].mean() - 0.05


def test_points_and_regions_are_where_they_say():
    plane = veinwork.Material("Plane")
    plane.add("here", "position")
    points = np.random.default_rng(0).uniform(-9, 9, (50, 60, 2)).astype(np.float32)
    np.testing.assert_array_equal(plane.sample("here.position", points)[..., :2], points)
    assert plane.sample("here.position", []).shape == (0, 3)
    pixels = plane.render("here.position", (2, 1), region=(10, 20, 4, 2))
    assert pixels.tolist() == [[[11, 21, 0], [13, 21, 0]]]


def test_samples_at_pixel_centres_equal_the_bake(mud):
    centres = (np.arange(32) + 0.5) / 32
    heights = mud.sample("height", np.stack(np.meshgrid(centres, centres), axis=-1))
    np.testing.assert_allclose(heights, mud.bake(32)["height"], atol=1e-4)


def test_an_array_is_writable_and_outlives_its_material(mud_file):
    height = veinwork.load(mud_file).bake(64)["height"]
    expected = height * 2
    gc.collect()
    veinwork.load(mud_file).variant({"seed": 1}).bake(64)
    height *= 2
    np.testing.assert_array_equal(height, expected)


def test_another_thread_runs_during_a_bake(mud):
    order, go = [], threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), order.append("other")))
    interval = sys.getswitchinterval()
    # Now only a call that gives up the GIL lets the other thread in.
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        mud.bake(512)
        order.append("baked")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other", "baked"]


def test_threads_get_what_one_thread_gets(mud):
    def bake(seed):
        return mud.variant({"seed": seed}).bake(32)["normal"]

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(bake, range(8))), list(map(bake, range(8))))


def test_files_are_the_commands(mud, mud_file, command, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    files = mud.export_textures(ours, "mud", target="godot", size=32)
    command("bake", mud_file, "--target", "godot", "--size", 32, "-o", theirs)
    assert {path.name for path in files} == {path.name for path in theirs.iterdir()}
    (shader,) = mud.export_shader(ours / "mud.frag", target="glsl")
    command("export", mud_file, "--target", "glsl", "-o", theirs / "mud.frag")
    assert shader.read_text() == (theirs / "mud.frag").read_text()
    assert "fn material_at(" in mud.wgsl()


def test_notebooks_show_the_lit_view(mud):
    picture = np.asarray(Image.open(io.BytesIO(mud._repr_png_())))
    red, _, blue, _ = picture[120:200, 120:200].mean(axis=(0, 1))
    assert picture.shape == (320, 320, 4) and red > blue + 20
    with pytest.warns(UserWarning, match="no `output` node"):
        assert veinwork.Material()._repr_png_() is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda mud: mud.bake(0), "0×0"),
        (lambda mud: mud.bake(100_000), "each side"),
        (lambda mud: mud.bake(8, time=float("nan")), "time must be finite"),
        (lambda mud: mud.bake(8, supersample=99), "1 to 8"),
        (lambda mud: mud.render("height", region=(0, 0, 0, 1)), "above 0"),
        (lambda mud: mud.sample("height", [[1, 2, 3, 4]]), "shape"),
        (lambda mud: mud.sample("height", [[np.inf, 0]]), "finite"),
        (lambda mud: mud.preview(mesh="spere"), "no mesh `spere`; expected sphere"),
    ],
)
def test_bad_arguments_are_named(mud, call, message):
    with pytest.raises(ValueError, match=message):
        call(mud)
