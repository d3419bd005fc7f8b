import pytest

from uno.live.expiring_cache import ExpiringCache


@pytest.mark.parametrize("limits", [(2, 3600), (100, 0)], ids=["by size", "by age"])
def test_what_is_used_stays_and_the_rest_goes(limits):
    cache = ExpiringCache(*limits)
    cache.put("idle", 1)
    cache.put("used", 2)
    for number in range(6):
        cache.put(number, number)
        assert cache.get("used") == 2
    assert cache.get("idle") is None


@pytest.mark.parametrize("later", [0, 2])
def test_an_entry_is_forgotten_from_either_generation(later):
    cache = ExpiringCache(2)
    cache.put("revoked", 1)
    for number in range(later):
        cache.put(number, number)
    cache.forget("revoked")
    assert cache.get("revoked") is None
