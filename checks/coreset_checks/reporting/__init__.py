"""What a check concludes, and its forms: text, LaTeX, a drawing and a regression test."""
