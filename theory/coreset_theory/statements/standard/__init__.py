"""The field's standard lemmas."""
