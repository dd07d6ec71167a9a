import pytest

from foreword.prediction import Change, continue_list, drop_repeated_marker, end_list, nest_item


@pytest.mark.parametrize(
    ("line", "marker"),
    [
        ("- tea", "- "),
        ("*   tea", "*   "),
        ("• tea", "• "),
        ("\t  + tea", "\t  + "),
        ("9. tea", "10. "),
        ("01) tea", "02) "),
        ("- [x] tea", "- [ ] "),
        ("> > tea", "> > "),
        ("> 1. tea", "> 2. "),
        ("\ttea", "\t"),
        ("1. May I go?", "2. "),
        ("3. Mais kaufen", "4. "),
        ("3. Mai 2027", ""),
        ("  24. Dez. 2027", "  "),
        ("3. toukokuuta", ""),
        ("3. 5. 2027", ""),
        ("1984. What a year", ""),
        ("3.5 metres", ""),
        ("-5 degrees", ""),
        ("*so* good", ""),
        ("* * *", ""),
        ("-- ", ""),
        ("42. ", ""),
        ("tea", ""),
    ],
)
def test_what_enter_supplies(line, marker):
    assert continue_list(line, "") == Change(0, marker)


def test_the_line_above_tells_an_item_from_a_date():
    assert continue_list("3. Mai", "2. Urlaub planen").text == "4. "
    assert continue_list("3. Mai", "2. Mai").text == ""


def test_in_code_only_the_indent_goes_on():
    assert continue_list("  - key: 1", "", is_code=True).text == "  "


def test_splitting_an_item():
    assert continue_list("- tea", "", " and milk") == Change(0, "- ", forward=1)
    assert continue_list("- tea", "", "- milk").text == ""


@pytest.mark.parametrize(
    ("above", "line", "left"),
    [
        ("- tea", "- ", ""),
        ("- [x] tea", "- [ ] ", ""),
        ("> - tea", "> - ", "> "),
        ("> tea", "> ", ""),
        ("\ttea", "\t", ""),
        ("- tea", "- milk", None),
        ("The answer:", "42. ", None),
        ("- tea", "", None),
    ],
)
def test_enter_on_an_empty_item(above, line, left):
    assert end_list(line, above) == (None if left is None else Change(len(line), left))


@pytest.mark.parametrize(
    ("line", "nested"), [("- ", "\t- "), ("\t3) ", "\t\t1) "), ("- tea", None), ("\t", None)]
)
def test_tab_on_an_empty_item(line, nested):
    assert nest_item(line) == (nested and Change(len(line), nested))


@pytest.mark.parametrize(
    ("supplied", "typed", "left"),
    [
        ("  - ", "-", "  - "),
        ("2. ", "2.", "2. "),
        ("- [ ] ", "-", "- "),
        ("> - ", "-", "> - "),
        ("2. ", "2", None),
        ("* ", "*so*", None),
        ("- ", "", None),
    ],
)
def test_a_marker_typed_from_habit(supplied, typed, left):
    assert drop_repeated_marker(supplied, typed) == (left and Change(len(supplied + typed), left))
