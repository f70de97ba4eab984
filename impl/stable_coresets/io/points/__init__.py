"""Points that are not vectors: rankings, sets, words and members of a finite space."""
