import pytest

from tests.transcripts import BATTLES, path_of, transcript


@pytest.mark.parametrize("battle", BATTLES, ids="_".join)
def test_a_seeded_battle_plays_as_stored(battle):
    assert transcript(battle) == path_of(battle).read_text("utf-8")
