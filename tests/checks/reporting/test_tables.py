from coreset_checks.reporting.tables import aligned, markdown_table


def test_labels_are_flush_left_and_numbers_right():
    assert aligned([["a", "1"], ["long", "100"]], indent=1) == [" a        1", " long   100"]


def test_a_bar_in_a_cell_is_text():
    assert markdown_table(["x"], [["|P|"]]) == "| x |\n|---|\n| \\|P\\| |"
