"""Keys, origins and headers."""

import json
import re
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.live import Server
from tests.web.tables import Person, Table, heard, last_words
from upcard.web.live.screens import SHUT_OUT
from upcard.web.security import limits

HEAL = {"move": "heal", "who": ["Aria"], "amount": 1}


def test_the_gms_link_trades_its_key_for_a_cookie_that_scripts_cannot_read(sample):
    link = f"/enter/{sample.gm.key}?table={sample.id}"
    answer = sample.ask("GET", link)
    assert answer.headers["location"] == sample.gm.page
    assert {"HttpOnly", "SameSite=lax"} <= set(answer.headers["set-cookie"].split("; "))
    assert "Secure" not in answer.headers["set-cookie"]
    assert "Secure" in sample.ask("GET", link, {"x-forwarded-proto": "https"}).headers["set-cookie"]
    assert sample.ask("GET", f"/enter/{sample.gm.key}/").status_code == 404  # and is not sent on to http://


def test_a_code_may_be_typed_loosely_and_scanning_again_keeps_the_seat(sample):
    typed = f" {sample.code[:4].lower()}-{sample.code[4:]} "
    assert sample.ask("GET", "/join", params={"code": typed}).headers["location"] == f"/play/{sample.id}"
    assert "set-cookie" not in sample.ask("GET", f"/join/{sample.code}", sample.seat("Aria").browser).headers


def test_an_old_link_still_leads_a_seated_player_to_their_seat_and_nobody_else(sample):
    player, removed = sample.seat("Aria"), sample.seat("Bram")
    sample.move("remove-player", who="Bram")
    sample.move("new-links")
    assert sample.ask("GET", f"/join/{sample.code}", player.browser).headers["location"] == player.page
    assert sample.ask("GET", f"/join/{sample.code}", removed.browser).status_code == 401
    typed = sample.ask("GET", "/join?code=MISTYPED", player.browser | {"accept": "text/html"})
    assert (typed.status_code, "Back to my seat" in typed.text) == (401, True)


def test_the_policy_names_our_socket_for_safari_and_nothing_that_a_request_slips_in(sample):
    def sockets(host):
        policy = sample.ask("GET", "/", {"host": host}).headers["content-security-policy"]
        return policy.partition("connect-src 'self' ")[2].partition("; style-src")[0]

    public = "ws://table.test wss://table.test"
    assert sockets("laptop.test:4820") == f"ws://laptop.test:4820 wss://laptop.test:4820 {public}"
    assert sockets("x; script-src *") == public


def test_the_link_picks_the_view_even_in_the_gms_own_browser(sample):
    assert "Wolf" in sample.ask("GET", sample.gm.page, sample.gm.browser).text
    assert "Wolf" not in sample.ask("GET", sample.tv.page, sample.gm.browser).text
    with sample.screen(Person(None, sample.tv.page, sample.gm.cookie)) as socket:
        assert "Ogre" in str(socket.first)
        assert "Wolf" not in str(socket.first)


@pytest.mark.parametrize(
    ("errand", "out"),
    [
        ({"move": "remove-player", "who": "Aria"}, {"Aria", "onlooker"}),
        ({"move": "joining", "open": False}, {"onlooker"}),
        ({"move": "new-links"}, {"onlooker", "tv", "watcher"}),
    ],
)
def test_open_sockets_are_shut_out_with_their_key_and_undo_lets_none_back(sample, errand, out):
    people = {name: sample.seat(name) for name in ("Aria", "Bram")}
    people |= {"onlooker": sample.seat(), "tv": sample.tv, "watcher": sample.watcher}
    with ExitStack() as stack:
        sockets = [
            (name, stack.enter_context(sample.screen(person, program=program)))
            for name, person in people.items()
            for program in (False, True)
        ]
        sample.move(**errand)
        sample.move("add", entries=["Kraken"])
        for name, socket in sockets:
            if name in out:
                assert last_words(socket) == ("", SHUT_OUT)
            else:
                while "Kraken" not in str(heard(socket)):
                    pass
    sample.move("undo")
    sample.move("undo")
    assert {name for name in people if sample.ask("GET", sample.api, people[name].program).is_error} == out


def test_a_deleted_table_shuts_out_its_screens(sample):
    with sample.screen(sample.tv) as socket:
        assert sample.ask("DELETE", sample.api, sample.gm.program).status_code == 204
        assert last_words(socket) == ("", SHUT_OUT)


def test_a_changed_gm_key_shuts_out_all_but_the_browser_that_changed_it(sample):
    player = sample.seat("Aria")
    with sample.screen(sample.gm) as page, sample.screen(sample.gm, program=True) as program:
        answer = sample.ask("POST", "/api/gm-key", sample.gm.browser)
        sample.server.gm_key = answer.json()["key"]
        assert [last_words(page), last_words(program)] == [("", SHUT_OUT)] * 2
    assert sample.attempt(sample.gm, "next").status_code == 401
    assert sample.ask("GET", sample.gm.page, {"cookie": answer.headers["set-cookie"]}).status_code == 200
    sample.move(by=player, **HEAL)


@pytest.mark.parametrize(
    "origin", ["http://evil.test", "null", "http://127.0.0.1:1", "https://table.test.evil.test"]
)
def test_another_sites_page_can_neither_post_nor_open_a_socket(sample, origin):
    headers = sample.gm.browser | {"origin": origin}
    assert sample.ask("POST", f"{sample.api}/moves", headers, json=HEAL).status_code == 403
    assert sample.ask("DELETE", sample.api, headers).status_code == 403
    assert "access-control-allow-origin" not in sample.ask("GET", sample.api, headers).headers
    for path in (sample.gm.page, sample.api):
        with pytest.raises(InvalidStatus, match="403"), sample.socket(path, headers):
            pass


def test_our_own_pages_can_also_behind_a_proxy_that_changes_the_host(sample):
    assert sample.server.links["Players"].startswith("https://table.test/join/")
    for origin in (sample.server.address, "https://table.test"):
        headers = sample.gm.browser | {"origin": origin}
        assert sample.ask("POST", f"{sample.api}/moves", headers, json=HEAL).status_code == 200
        with sample.socket(sample.gm.page, headers) as socket:
            assert "html" in heard(socket)


def test_an_allowed_origin_gets_the_api_with_a_key_and_nothing_with_the_gms_cookie(sample):
    overlay = {"origin": "http://overlay.test"}
    asking = {
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization,content-type",
    }
    assert sample.ask("OPTIONS", f"{sample.api}/moves", overlay | asking).status_code == 200
    answer = sample.ask("POST", f"{sample.api}/moves", overlay | sample.gm.program, json=HEAL)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, overlay["origin"])
    with sample.socket(sample.api, overlay) as socket:
        socket.send(json.dumps({"key": sample.watcher.key}))
        assert heard(socket)["view"]["round"] == 1
    assert (
        sample.ask("POST", f"{sample.api}/moves", overlay | sample.gm.browser, json=HEAL).status_code == 401
    )
    with pytest.raises(InvalidStatus), sample.socket(sample.gm.page, overlay | sample.gm.browser):
        pass


def test_every_answer_is_locked_down_and_only_static_files_are_cached(sample):
    static = re.search(r"/static/[^\"]+\.svg", sample.ask("GET", "/").text)[0]
    for path in ("/", "/gm", "/nowhere", sample.tv.page, sample.api, static, f"{static}.none"):
        headers = sample.ask("GET", path, {"accept": "text/html"}).headers
        assert headers["content-security-policy"].startswith("default-src 'self'; img-src 'self' blob:;")
        assert "unsafe" not in headers["content-security-policy"]
        assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "same-origin")
        assert (headers["cache-control"] == "no-store") == (path != static)


def test_keys_reach_no_log_no_export_and_no_one_elses_screen(sample):
    player = sample.seat("Aria")
    sample.move("end-fight")
    people = {
        "gm": sample.gm,
        "player": player,
        "other": sample.seat(),
        "tv": sample.tv,
        "watcher": sample.watcher,
    }
    keys = {name: person.key for name, person in people.items()} | {"code": sample.code}

    def keys_in(text):
        return {name for name, key in keys.items() if key in text.replace(" ", "")}

    for name, person in people.items():
        with sample.screen(person) as page, sample.screen(person, program=True) as program:
            sent = f"{sample.ask('GET', person.page, person.browser).text}{page.first}{program.first}"
        assert keys_in(sent) == {"tv": {"tv", "code"}, "watcher": {"watcher"}}.get(name, set())
        sample.ask("PUT", f"/enter/{person.key}")
        with pytest.raises(InvalidStatus), sample.socket(f"/nowhere/{person.key}"):
            pass
    for part in ("export", "log"):
        assert not keys_in(sample.ask("GET", f"{sample.api}/{part}", sample.gm.program).text)
    assert not keys_in(sample.server.log.read_text())


def test_guessing_is_slowed_whatever_address_is_claimed_and_right_keys_still_pass(home):
    with Server(home) as server:
        table = Table(server)
        player = table.seat()
        for guess, free in (("/join/WRONG{}", 10), ("/tv/{}", 30)):
            tries = [
                table.ask("GET", guess.format(n), {"x-forwarded-for": f"127.0.1.{n}"}) for n in range(80)
            ]
            assert [each.status_code for each in tries[:free]] == [401] * free
            assert sum(each.status_code == 429 for each in tries) > 20
        for person in (table.gm, table.tv, player):
            assert table.ask("GET", person.page, person.browser).status_code == 200
        assert table.ask("GET", f"/join/{table.code}").status_code == 429
        for way_back in (f"/join/{table.code}", f"/join?code={table.code}", "/play"):
            assert table.ask("GET", way_back, player.browser).headers["location"] == player.page


def test_an_allowance_gives_a_burst_then_a_pace_to_each_sender(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    allowance = limits.Allowance(4, 2, "Wait.")
    for wait, count in ((0, 4), (1, 2), (60, 4)):
        now[0] += wait
        for _ in range(count):
            allowance.spend("one")
        with pytest.raises(limits.TooOften):
            allowance.spend("one")
        allowance.spend("another")
