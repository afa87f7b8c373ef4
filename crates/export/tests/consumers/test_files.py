"""Khronos' glTF validator, MaterialX and Bevy's shader composer read what is exported."""

import json
import os
from pathlib import Path

import MaterialX as mx
import pytest
from MaterialX import PyMaterialXGenGlsl, PyMaterialXGenShader
from support import CACHE, FIXTURES, GALLERY, ROOT, bake, run, veinwork

# Between them: every map, a strong emission, transparency and a tile that is not square.
CASES = [
    (FIXTURES / "slope.ron", []),
    (FIXTURES / "slope.ron", ["--set=out.base_color=#80402080", "--set=out.opacity=0.5", "--bits=16"]),
    (FIXTURES / "buffered.ron", []),
    (ROOT / "benches/graphs/fbm.ron", []),
    (GALLERY / "brick_wall.ron", []),
]

VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((report) => console.log(JSON.stringify(report.issues)));
"""


def check_glb(path: Path) -> None:
    issues = json.loads(run("node", "-e", VALIDATE, path, cwd=CACHE))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"]


@pytest.mark.parametrize("material, options", CASES)
def test_the_gltf_validator_has_no_complaint(material: Path, options: list[str], tmp_path: Path) -> None:
    check_glb(bake(material, tmp_path, "gltf", *options))


def test_a_glb_of_a_baked_mesh_is_valid(tmp_path: Path) -> None:
    tile = bake(FIXTURES / "slope.ron", tmp_path, "gltf", stem="tile")
    check_glb(bake(ROOT / "examples/solid_marble.ron", tmp_path, "gltf", "--mesh", tile))


@pytest.mark.parametrize("material, options", CASES)
def test_materialx_validates_and_generates_a_shader(
    material: Path, options: list[str], tmp_path: Path
) -> None:
    path = bake(material, tmp_path, "materialx", *options)
    library, document = mx.createDocument(), mx.createDocument()
    mx.loadLibraries(mx.getDefaultDataLibraryFolders(), mx.getDefaultDataSearchPath(), library)
    mx.readFromXmlString(document, path.read_text())
    document.setDataLibrary(library)
    assert document.validate() == (True, "")
    for image in document.getNodes("image"):
        assert (path.parent / image.getInput("file").getValueString()).is_file()

    generator = PyMaterialXGenGlsl.GlslShaderGenerator.create()
    colors = PyMaterialXGenShader.DefaultColorManagementSystem.create(generator.getTarget())
    colors.loadLibrary(document)
    generator.setColorManagementSystem(colors)
    context = PyMaterialXGenShader.GenContext(generator)
    context.registerSourceCodeSearchPath(mx.getDefaultDataSearchPath())
    context.getOptions().targetColorSpaceOverride = "lin_rec709"
    code = generator.generate("material", document.getMaterialNodes()[0], context).getSourceCode("pixel")
    assert "open_pbr_surface" in code and "srgb_texture_to_lin_rec709" in code
    (tmp_path / "material.frag").write_text(code)
    run("glslangValidator", tmp_path / "material.frag")


@pytest.mark.parametrize(
    "material",
    [
        FIXTURES / "awkward.ron",
        FIXTURES / "buffered.ron",
        ROOT / "examples/solid_marble.ron",
        GALLERY / "lava.ron",
    ],
    ids=lambda path: path.stem,
)
def test_bevy_composes_the_shader_with_its_own(material: Path, tmp_path: Path) -> None:
    veinwork("export", material, "--target", "bevy", "-o", tmp_path / "m.wgsl", "--freeze", "--size", 8)
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry/src"
    sources = [
        next(registry.glob(f"*/bevy_{name}-0.19.1/src")) for name in ("pbr", "render", "core_pipeline")
    ]
    entries = run(CACHE / "bevy/debug/examples/bevy-shader-check", tmp_path / "m.wgsl", *sources)
    assert entries.split() == ["fragment", "fragment"]


@pytest.mark.parametrize("material", sorted(GALLERY.glob("*.ron")), ids=lambda path: path.stem)
def test_khronos_tools_accept_the_gallery(material: Path, tmp_path: Path) -> None:
    checks = {
        "glsl": "glslangValidator -l -S frag",
        "glsl-es": "glslangValidator -l -S frag",
        "hlsl": "glslangValidator -D -V -Od -e main -S frag",
        "spirv": "spirv-val --target-env vulkan1.0",
    }
    for target, command in checks.items():
        veinwork("export", material, "--target", target, "-o", tmp_path / target, "--freeze", "--size", 8)
        run(*command.split(), target, cwd=tmp_path)
