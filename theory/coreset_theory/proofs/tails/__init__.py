"""The cited inequalities by which a claim about a sample is proved."""
