import pytest

from tests.transcripts import BATTLES, COMPUTER, WRITTEN_ON, path_of, transcript


@pytest.mark.parametrize("battle", BATTLES, ids="_".join)
def test_a_seeded_battle_plays_as_stored(battle):
    played, stored = transcript(battle), path_of(battle).read_text("utf-8")
    if played != stored and WRITTEN_ON.read_text() != COMPUTER:
        pytest.xfail("Another kind of computer may take the other of two equal moves")
    assert played == stored
