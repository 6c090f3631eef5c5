import pytest

from game.assets import MAPS
from game.errors import UserError
from game.storage.maps import find_map, open_map, user_maps
from game.table.terrain import Table
from tests.storage.documents import save_map


@pytest.mark.parametrize(
    "name", ["cinder-field", "Cinder Field", "cinder_field.tmx", MAPS / "cinder-field.tmx"]
)
def test_a_map_is_found_by_name_title_or_file(name):
    assert find_map(name) == MAPS / "cinder-field.tmx"


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(UserError, match="The nearest is broken-shrine"):
        find_map("brokn-shrine")


def test_saving_never_replaces_or_hides_a_map_or_leaves_the_folder():
    for name in ("My table", "my table", "Cinder Field", "scatter", "../up", "???"):
        save_map(Table(24, 24), name)
    assert set(user_maps()) == {"my-table", "my-table-2", "cinder-field-2", "scatter-2", "up", "table"}
    assert open_map("my-table").table.name == "My table"
