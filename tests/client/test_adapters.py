"""Private parts of Textual are used only in its adapters."""

import ast
from pathlib import Path

import pytest
from textual.app import App
from textual.driver import Driver

import client
from client.widgets.textual_adapter import driver_of, fault_of

ROOT = Path(client.__file__).parent


def private_names(path):
    """Those that the module reads, and those that it defines."""
    read, defined = set(), set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[1] != "_":
            (defined if isinstance(node.ctx, ast.Store) else read).add(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
    return read, defined


def test_only_the_adapters_read_private_names_of_libraries():
    names = {path.relative_to(ROOT).as_posix(): private_names(path) for path in ROOT.rglob("*.py")}
    ours = {"_asdict", "_exit", "_replace"}.union(*(defined for _, defined in names.values()))
    readers = {module for module, (read, _) in names.items() if read - ours}
    assert readers == {"widgets/textual_adapter.py", "guests/textual_adapter.py"}


async def test_textual_still_has_its_private_parts():
    app, fault = App(), ValueError()

    def fail():
        raise fault

    with pytest.raises(ValueError):
        async with app.run_test() as pilot:
            assert isinstance(driver_of(app), Driver) and fault_of(app) is None
            app.call_later(fail)
            await pilot.pause()
    assert fault_of(app) is fault
