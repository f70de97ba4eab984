import shlex

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from coreset_cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def coresets():
    """Runs the command: `coresets("audit --size 3", path)`.

    The first argument is split as a shell would split it, and each other one is a single word.
    """

    def run(line, *words, stdin=None):
        arguments = [*shlex.split(line), *map(str, words)]
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run
