import subprocess
import sys


def test_the_command_loads_no_numpy():
    script = (
        "import sys; from coreset_cli import main;"
        "main(['size', '--eps', '1/30', '--eta', '0.8'], standalone_mode=False);"
        "assert 'numpy' not in sys.modules"
    )
    assert b"m = 81" in subprocess.check_output([sys.executable, "-c", script])
