"""The errors that all four packages share."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line, and names the cause."""


class Undecided(Exception):
    """The formula is outside what can be decided exactly on this instance."""


class Unreadable(Exception):
    """An engine cannot read a kind of term, which the message names. It gives no verdict."""


class Undefined(Undecided, InputError):
    """A term has no value here, as x / 0 has none. Another part may still settle the formula."""
