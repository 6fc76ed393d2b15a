"""Textual says nothing when a key names an action that does not exist."""

import pkgutil
from importlib import import_module

from textual.binding import Binding
from textual.dom import DOMNode

import client
from client.shell.app import ClientApp
from client.shell.page import Page

NAMESPACES = {"app": ClientApp, "screen": Page}


def bindings():
    for module in pkgutil.walk_packages(client.__path__, "client."):
        if module.name.endswith("__main__"):
            continue
        for kind in vars(import_module(module.name)).values():
            is_ours = isinstance(kind, type) and kind.__module__ == module.name
            if is_ours and issubclass(kind, DOMNode):
                for binding in Binding.make_bindings(vars(kind).get("BINDINGS", [])):
                    yield kind, binding.action


def exists(kind, action):
    namespace, _, name = action.partition("(")[0].rpartition(".")
    return hasattr(NAMESPACES.get(namespace, kind), f"action_{name}")


def test_every_key_leads_to_an_action():
    found = list(bindings())
    assert len(found) > 100
    assert [(kind, action) for kind, action in found if not exists(kind, action)] == []
