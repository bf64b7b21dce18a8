"""Symbolic links, which not every system lets a test make."""

import pytest


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("Windows lets only some users make links")
    if not path.is_symlink():
        pytest.skip("This system makes no links")
