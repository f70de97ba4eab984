"""Says in one line where in the user's file something went wrong, and what to do."""

import traceback

from coreset_theory import InputError

_REMEDIES: dict[type[BaseException], str] = {
    NameError: "define it, or import it from coreset_theory",
    AttributeError: (
        "an Instance has cost_p, cost_q, dist, opt_p, opt_q, median, mass_q, restrict, P and Q"
    ),
    TypeError: "check the arguments on that line",
    ImportError: "check the name, or install the package",
    RecursionError: "remove the endless recursion",
    SystemExit: "a file of claims must not exit",
}


def mistake(error: BaseException, filename: str, location: str) -> str:
    """The innermost line of `filename` that the error passed through, or else `location`."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
    if frames:
        location = f"{filename}:{frames[-1].lineno}"
    if isinstance(error, SyntaxError):
        where = f"{error.filename or filename}:{error.lineno or 1}"
        return f"{where}: {error.msg}; correct the Python syntax on that line"
    if isinstance(error, InputError):
        return f"{location}: {error}"
    if not frames:
        return (
            f"{location}: stable-coresets failed with {error!r}, which is a bug; please report it"
        )
    remedies = (remedy for kind, remedy in _REMEDIES.items() if isinstance(error, kind))
    return f"{location}: {type(error).__name__}: {error}; {next(remedies, 'correct that line')}"
