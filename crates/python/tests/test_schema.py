"""`veinwork schema` in an independent validator."""

import json

import pytest
import veinwork
from jsonschema_rs import Draft202012Validator, meta


@pytest.fixture(scope="module")
def validator(command):
    schema = json.loads(command("schema"))
    meta.validate(schema)
    return Draft202012Validator(schema)


def test_the_gallery_and_the_examples_are_valid(validator, repository, command):
    gallery = sorted(repository.glob("assets/materials/*.ron"))
    assert gallery
    for path in [*gallery, *repository.glob("examples/*.ron"), *repository.glob("benches/graphs/*.ron")]:
        assert not list(validator.iter_errors(json.loads(command("convert", path)))), path


def test_every_default_is_valid(validator, command):
    for kind in json.loads(command("nodes", "--json")):
        values = {name: port["default"] for name, port in kind.get("inputs", {}).items() if "default" in port}
        validator.validate({"version": 1, "nodes": {"node": {"kind": kind["kind"], "values": values}}})


@pytest.mark.parametrize(
    ("node", "is_valid"),
    [
        ({"kind": "cellular", "values": {"metric": "Manhattan", "scale": [2, 3]}}, True),
        ({"kind": "cellular", "values": {"sacle": 3}}, False),
        ({"kind": "cellular", "links": {"postion": "noise.vector"}}, False),
        ({"kind": "cellular", "links": {"position": "noise.vectro"}}, False),
        ({"kind": "output", "links": {"hieght": "noise.value"}}, False),
        ({"kind": "celular"}, False),
        ({"kind": "cellular", "values": {"metric": "taxi"}}, False),
        ({"kind": "cellular", "values": {"seed": -1}}, False),
        ({"kind": "output", "values": {"roughness": 2}}, False),
        ({"kind": "output", "values": {"base_color": "#12345"}}, False),
        ({"kind": "ramp", "values": {"stops": [[0]]}}, False),
    ],
)
def test_the_schema_and_the_checker_agree(validator, node, is_valid):
    document = {"version": 1, "nodes": {"noise": {"kind": "fbm"}, "node": node}}
    errors = [problem for problem in veinwork.Material.from_dict(document).check() if problem.is_error]
    assert validator.is_valid(document) == (not errors) == is_valid


def test_a_materials_own_kind_shadows_only_its_namesake(validator):
    own = {"inputs": {"mine": {"type": "Float"}}, "nodes": {"inner": {"kind": "fbm"}}}
    document = {"version": 1, "kinds": {"hash": own}, "nodes": {"a": {"kind": "hash", "values": {"mine": 1}}}}
    assert validator.is_valid(document)
    own["nodes"]["inner"]["values"] = {"mine": 1}
    assert not validator.is_valid(document)
