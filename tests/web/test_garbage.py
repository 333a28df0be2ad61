import gc
import weakref

from upcard.web import garbage


class Circle:
    def __init__(self):
        self.next = self


def test_new_garbage_goes_at_each_tick_and_old_garbage_once_memory_has_grown(monkeypatch, request):
    request.addfinalizer(gc.enable)
    collector, old = garbage.Collector(), Circle()
    new, aged = weakref.ref(Circle()), weakref.ref(old)
    collector.tick(1)
    del old
    collector.tick(garbage.TICKS_TO_A_CHECK)
    assert (new(), bool(aged())) == (None, True)
    monkeypatch.setattr(garbage, "GROWTH", 0)
    collector.tick(garbage.TICKS_TO_A_CHECK)
    assert aged() is None
