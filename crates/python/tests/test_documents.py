"""Editing, saving, pickling and errors."""

import pickle
import shutil

import numpy as np
import pytest
import veinwork
from PIL import Image


def test_a_material_built_in_code_is_saved_and_read_by_the_command(command, tmp_path):
    material = veinwork.Material()
    material.add("cells", "cellular", scale=np.array([4, 8]), metric="manhattan")
    material.add("spare", "fbm")
    material.add("out", "output", links={"roughness": "spare.value"})
    material.link("cells.edge", "out.height")
    material.remove("spare")
    assert material.expose("cells.jitter") == "jitter"
    material["jitter"] = np.float32(0.5)
    assert material.parameters == {"jitter": 0.5}
    assert material.to_dict()["nodes"]["out"] == {"kind": "output", "links": {"height": "cells.edge"}}
    assert material.check() == []
    for name in ("made.ron", "made.json"):
        material.save(tmp_path / name)
        command("fmt", "--check", tmp_path / name)
        assert veinwork.load(tmp_path / name) == material
    assert veinwork.Material.from_dict(material.to_dict()) == veinwork.Material.from_ron(material.to_ron())


def test_a_variant_leaves_the_original_alone():
    document = {
        "version": 1,
        "parameters": {"wet": {"type": "Float", "default": 0}},
        "presets": {"soaked": {"wet": 1}},
        "nodes": {},
    }
    material = veinwork.Material.from_dict(document)
    variant = material.variant({"seed": 2**32 - 1}, preset="soaked")
    assert (variant["wet"], variant["seed"], material["wet"], material["seed"]) == (1, 2**32 - 1, 0, 0)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda mud: mud.__setitem__("plates.sacle", 3), "did you mean `scale`"),
        (lambda mud: mud.__setitem__("plates.jitter", "much"), "expected a number"),
        (lambda mud: mud.add("more", "celular"), "did you mean `cellular`"),
        (lambda mud: mud.add("plates", "fbm"), "already called"),
        (lambda mud: mud.link("plates.point", "drift.position"), "drift"),
        (lambda mud: mud.unlink("out.hieght"), "did you mean `height`"),
    ],
)
def test_a_wrong_edit_changes_nothing(mud, mud_file, edit, message):
    with pytest.raises(veinwork.MaterialError, match=message):
        edit(mud)
    assert mud == veinwork.load(mud_file)


def test_errors_carry_their_places_even_through_pickle(mud_file, tmp_path):
    text = mud_file.read_text().replace('"plates.edge"', '"plates.egde"').replace('"hash"', '"hsah"')
    (tmp_path / "broken.ron").write_text(text)
    broken = pickle.loads(pickle.dumps(veinwork.load(tmp_path / "broken.ron")))
    with pytest.raises(veinwork.MaterialError) as caught:
        broken.bake(8)
    first, second = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert (first.node, first.help, second.node) == ("cracks", "did you mean `edge`?", "grit")
    assert first.file == tmp_path / "broken.ron" and "egde" in text.splitlines()[first.line - 1]
    assert broken.check() == [first, second]
    with pytest.raises(FileNotFoundError, match="absent.ron"):
        veinwork.load(tmp_path / "absent.ron")


def test_a_pickle_holds_edits_and_library_kinds(tmp_path):
    folder = tmp_path / "kinds"
    folder.mkdir()
    (folder / "twice.ron").write_text('(inputs: {"a": (type: Float)}, outputs: {"value": (type: Float)})')
    (folder / "twice.wgsl").write_text("fn value(a: f32) -> f32 { return 2.0 * a; }")
    material = veinwork.Material(libraries=[folder])
    material.add("double", "twice", a=21)
    pickled = pickle.dumps(material)
    shutil.rmtree(folder)
    assert pickle.loads(pickled).sample("double.value", [0, 0]) == 42


def test_a_check_finds_a_missing_image():
    material = veinwork.Material()
    material.add("photo", "image", path="absent.png")
    (error,) = (problem for problem in material.check() if problem.is_error)
    assert error.node == "photo" and "no such file" in error.message


def test_a_shaders_extension_chooses_its_language(mud, tmp_path):
    (shader,) = mud.export_shader(tmp_path / "mud.frag")
    assert "#version 410" in shader.read_text()


def test_images_are_found_after_saving_elsewhere(tmp_path, monkeypatch):
    (tmp_path / "elsewhere").mkdir()
    Image.new("RGB", (2, 2), "red").save(tmp_path / "red.png")
    monkeypatch.chdir(tmp_path)
    material = veinwork.Material()
    material.add("photo", "image", path="red.png")
    monkeypatch.chdir("elsewhere")
    material.save("moved.ron")
    for each in (material, veinwork.load("moved.ron")):
        np.testing.assert_allclose(each.sample("photo.color", [0.5, 0.5]), [1, 0, 0, 1], atol=1e-6)
