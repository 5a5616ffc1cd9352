"""The layers are checked by import-linter, in `make lint`. This is what that cannot say."""

import ast

from tests.rig import ROOT

HOST = ROOT / "host" / "oxobot"


def test_the_hardware_interface_knows_only_the_tables_sizes():
    source = (ROOT / "firmware" / "oxo" / "table" / "hardware.py").read_text()
    imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    assert [node.module for node in imports] == ["geometry"]


def test_requests_are_spelt_in_one_folder():
    def spells_a_request(node):
        calls = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "request"
        return calls and not isinstance(node.args[0], ast.Name)

    spelling = {
        path.relative_to(HOST).parts[0]
        for path in HOST.rglob("*.py")
        if any(map(spells_a_request, ast.walk(ast.parse(path.read_bytes()))))
    }
    assert spelling == {"_robot"}


def test_no_module_of_the_robot_assigns_to_an_attribute_of_another_object():
    """Each piece of state has one writer, which is the object that holds it."""
    assignments = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "firmware" / "oxo" / "robot").glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store | ast.Del)
        if ast.unparse(node.value) != "self"
    ]
    assert assignments == []
