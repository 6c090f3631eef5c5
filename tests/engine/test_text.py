from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.text import bold, count, listed, name, plain, spans, typed

LIKE_MARKUP = st.lists(st.sampled_from(["[", "]", "[b]", "[/]", "[0]", "[[", "b", "é", " "])).map("".join)


@settings(derandomize=True, database=None, max_examples=200)
@given(LIKE_MARKUP)
def test_what_a_player_typed_stays_text(words):
    assert plain(bold(name(words, 1)) + "!") == words + "!"
    assert plain(typed(words)) == words
    assert spans(name(words, 1) + "!")[-1].side is None


def test_a_name_inside_bold_text_keeps_its_side():
    found = spans("So " + bold(name("Wren", 0) + " wins"))
    assert [(span.text, span.bold, span.side) for span in found] == [
        ("So ", False, None),
        ("Wren", True, 0),
        (" wins", True, None),
    ]


def test_counts_and_lists_read_as_english():
    assert [count(1, "relic"), count(2, "relic"), count(0, "enemy", "enemies")] == [
        "1 relic",
        "2 relics",
        "0 enemies",
    ]
    assert [listed(list(items)) for items in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
