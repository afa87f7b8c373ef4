"""docs/nodes.md is generated, and must not fall behind the library."""

import json
import re
import runpy


def test_the_node_reference_describes_todays_kinds(repository, command):
    section = runpy.run_path(str(repository / "scripts/pictures.py"))["section"]
    page = (repository / "docs/nodes.md").read_text()
    kinds = json.loads(command("nodes", "--json"))
    assert sorted(re.findall(r"^### (.*)", page, re.MULTILINE)) == sorted(kind["kind"] for kind in kinds)
    assert [kind["kind"] for kind in kinds if section(kind) not in page] == [], "run scripts/pictures"
