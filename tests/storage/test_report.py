from html.parser import HTMLParser

from game.engine.events import Rolled
from game.engine.text import plain
from game.engine.timeline import chapters
from game.engine.warband import Warband
from game.storage.report import export_report, report_page
from tests.storage.games import finished, new_game, play_on

NASTY = '<script>alert(1)</script>"><img src=x> [b]&amp;'


class Page(HTMLParser):
    def __init__(self, record):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(report_page(record, [b"picture"] * len(chapters(record))))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_page_needs_no_other_file_and_has_each_round_each_die_and_the_score():
    record = finished()
    page = Page(record)
    events = [event for entry in record.history for event in entry.events]
    throws = [throw for event in events if isinstance(event, Rolled) for throw in event.throws]
    assert all(link.startswith(("data:image/jpeg", "#")) for link in page.links)
    assert page.tags.count("img") == 1 + record.outcome.rounds
    assert page.tags.count("kbd") == sum(len(throw.faces) for throw in throws)
    assert all(plain(event.text) in page.text for event in events)
    assert all(plain(label) in page.text for label, _, _ in record.outcome.sheet)


def test_typed_names_stay_text():
    warband = Warband(NASTY, "ashfall", tuple({"name": NASTY, "grit": 2} for _ in range(4)))
    record = play_on(new_game(warbands=(warband, warband)), 30).record
    page = Page(record)
    assert "script" not in page.tags and "x" not in page.links
    assert page.text.count(NASTY) == page.text.count("alert") > 10


def test_a_second_report_never_replaces_the_first():
    pictures = [b""] * len(chapters(finished()))
    assert len({export_report(finished(), pictures) for _ in range(3)}) == 3
