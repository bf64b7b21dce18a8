import pytest

from skirmish.errors import Refusal


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def refused(write):
    """The message with which a loader refuses a file. It is one line, and names the file."""

    def refused(load, text, name="bad.toml"):
        with pytest.raises(Refusal) as caught:
            load(write(name, text))
        message = str(caught.value)
        assert name in message
        assert len(message.splitlines()) == 1
        return message

    return refused
