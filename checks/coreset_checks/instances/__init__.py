"""Small instances of a claim: their shapes and parameters, and how one is judged and shrunk."""
