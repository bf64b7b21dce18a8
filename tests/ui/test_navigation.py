"""Screens that are opened by name."""

import subprocess
import sys
from pkgutil import resolve_name

from skirmish.ui import navigation


def test_every_name_leads_to_a_class_or_function():
    values = [*vars(navigation).values(), *navigation._DOCUMENT_TYPES.values()]
    names = [each for each in values if isinstance(each, str) and each.count(".") > 2]
    names = [name for name in names if name.startswith("skirmish.ui.")]
    assert len(names) > 10
    assert all(callable(resolve_name(name)) for name in names)


def test_launching_imports_neither_the_battle_nor_an_editor():
    code = "import sys, skirmish.ui.launch; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "skirmish.ui.menus.title" in loaded
    for package in ("battle", "coach", "editors", "setup", "importing"):
        assert f"skirmish.ui.{package}" not in loaded


def test_an_ordinary_battle_imports_no_other_way_to_play():
    code = "import sys, skirmish.ui.launch, skirmish.ui.battle.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "skirmish.ui.battle.screen" in loaded
    for package in ("missions", "campaigns", "link", "ui.free", "tabletop.aids.odds"):
        assert f"skirmish.{package}" not in loaded
