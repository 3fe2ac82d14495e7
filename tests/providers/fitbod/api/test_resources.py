import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import BadInput
from app.providers.fitbod.api.privacy import WITHHELD, redact
from app.providers.fitbod.api.resources import RESOURCES, resource_at


@pytest.mark.parametrize("known", RESOURCES.values(), ids=RESOURCES)
def test_every_recorded_read_is_a_valid_path(known):
    for given_as in (known.host + known.path, known.path):
        found = resource_at(given_as + "?page[size]=5&sort=-date_performed")
        assert (found.host, found.path) == (known.host, known.path)
        assert found.query == {"page[size]": "5", "sort": "-date_performed"}


@pytest.mark.parametrize(
    "path",
    [
        "https://example.org/x", "//example.org/x", "example.org/x", "nautilus.example.org/x", "nautilus@example.org/x",
        "nautilus:81/x", "nautilus", "nautilus//x", "nautilus/a/../b", "nautilus/%2e%2e/b", "nautilus/a\\b",
        "nautilus/a#b", "nautilus/a\n", "nautilus/a;b", "gate-keeper/api/v1/users", "pyserve/v1/x", "prism/x",
        "nautilus/access_token", "metros/ACCESS_TOKEN", "metros/access%5Ftoken", "/access_token.json", "/users/login",
        "/users/sign_in", "/oauth/authorize", "/api/v2/devices?_method=DELETE", "/api/v2/devices?a=%0d%0a",
        "/api/v2/devices?filter[push_token][prefix]=a", "/api/v2/devices?sort=-ip", "/api/v2/devices/1/ip",
    ],
)  # fmt: skip
def test_a_path_cannot_leave_the_hosts_or_reach_a_token(path):
    with pytest.raises(BadInput):
        resource_at(path)


@given(st.lists(st.sampled_from(["/", "/a", "/v1", "..", "%2f", "@", ":", "?", "#", "\\", "token", "b=1"]), max_size=5))
def test_whatever_passes_is_sent_as_it_was_checked(parts):
    try:
        found = resource_at("metros/v1" + "".join(parts))
    except BadInput:
        return
    url = httpx.URL(f"https://{found.host}.example.org{found.path}")
    assert (url.host, url.raw_path.decode()) == ("metros.example.org", found.path)
    assert "token" not in found.path


@pytest.mark.parametrize(
    "name", ["push_token", "pushToken", "ip", "last_sign_in_ip", "IPAddress", "email", "apple_id", "api_key"]
)
def test_private_fields_are_dropped_at_any_depth(name):
    assert redact({"a": [{name: "x", "description": "y"}]}, 9) == {"a": [{"description": "y"}]}


@pytest.mark.parametrize(
    "secret",
    [
        "eyJhbGciOi.eyJzdWIi.c2ln",
        "ana@example.com",
        "192.0.2.7",
        "2001:db8::7",
        "9f86d081884c7d659a2feaa0c55ad015",
        "dQw4w9WgXcQ-APA91bHun4MxP5egoKMwt2KZFBaFUH",
    ],
)
def test_private_values_are_withheld_under_any_name(secret):
    assert redact({"note": f"see {secret} now", secret: 1}, 9) == {"note": f"see {WITHHELD} now", WITHHELD: 1}


@pytest.mark.parametrize(
    "plain",
    [
        "2026-03-02T17:05:00+00:00",
        "8.15.0",
        "warm_start_1rm_kgs_per_side_x",
        "individual_muscle_split_specialized",
        "incline-dumbbell-bench-press",
        "123e4567-e89b-12d3-a456-426614174000",
        "https://example.org/a/26.mp4",
        "Sore? Rest.",
    ],
)
def test_ordinary_text_passes(plain):
    assert redact(plain, 9) == plain


def test_what_json_allows_and_a_result_does_not_is_made_safe():
    assert redact([float("nan"), "\ud800", "https://example.org/a?sig=1"], 9) == [
        None,
        "?",
        f"https://example.org/a?{WITHHELD}",
    ]
