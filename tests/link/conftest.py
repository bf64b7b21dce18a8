import pytest

from skirmish.link import channel
from skirmish.link.transport import Peer
from tests.link.laptops import Laptops, QuickExchange


@pytest.fixture
def quick_exchange(monkeypatch):
    monkeypatch.setattr(channel, "SPAKE2_A", QuickExchange)
    monkeypatch.setattr(channel, "SPAKE2_B", QuickExchange)


@pytest.fixture
def real_laptops():
    laptops = Laptops()
    yield laptops
    laptops.close()


@pytest.fixture
def laptops(quick_exchange, real_laptops):
    return real_laptops


@pytest.fixture
def sent(monkeypatch):
    """Every message that either laptop sends, as it is before it is encrypted."""
    messages, send = [], Peer.send
    monkeypatch.setattr(Peer, "send", lambda peer, data: (messages.append(data), send(peer, data)))
    return messages
