"""System programs that some tests need."""

import os
import shutil

import pytest


def require(program):
    """Its path. Without it the test skips, except in CI, where it must be installed."""
    path = shutil.which(program)
    if path is None:
        reason = f"needs the program {program}, which is not installed"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    return path
