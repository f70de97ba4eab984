"""The ℓ1 kernel: sorted columns, and the costs that they give."""
