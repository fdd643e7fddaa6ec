import subprocess

import pytest


@pytest.fixture(scope="session")
def typescript_tools(tmp_path_factory):
    """Install tsc and tsx above every test's folder, where npx finds them."""
    install = ["npm", "install", "--no-save", "--no-audit", "--no-fund", "--prefer-offline"]
    command = [*install, "--prefix", tmp_path_factory.getbasetemp(), "typescript", "tsx"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
