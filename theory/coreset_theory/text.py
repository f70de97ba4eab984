"""Users' text, made safe for a terminal and for a notebook."""

import string
from collections.abc import Sequence

_MARKUP = set(string.punctuation) - set(" ,.:;=()-/+")


def printable(text: str) -> str:
    """One line in which control characters are shown, not obeyed by the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def shortened(words: Sequence[str], limit: int, rest: str = "--json lists all") -> str:
    """A list with commas, which says how many words past the limit it leaves out."""
    shown = ", ".join(words[:limit])
    if len(words) <= limit:
        return shown
    return f"{shown}, and {len(words) - limit:,} more ({rest})"


def markdown_text(text: str) -> str:
    """Any text, such that neither Markdown, HTML nor MathJax reads a command in it."""
    pieces = (f"&#{ord(c)};" if c in _MARKUP else c for c in printable(text))
    # MathJax looks for its delimiters after the entities are resolved, but not across a tag.
    return "".join(f"<span>{p}</span>" if p in ("&#36;", "&#92;") else p for p in pieces)
