"""Double and late presses, restarts, and Discord's errors."""

import asyncio

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.bot.server import controls, said
from tests.bot.test_fights import CARDS
from upcard.bot.presses import MOVED_ON
from upcard.bot.publishing import PRIVATE_SECONDS
from upcard.play import channels, tables
from upcard.rules import moves


async def test_a_double_press_counts_once(server):
    await server.fight(cards=CARDS)
    _, second, third = await server.at_once((server.ann, "Done"), (server.ann, "Done"), (server.gm, "Next"))
    assert (server.seen.up, said(second)) == ("Ogre", MOVED_ON)
    assert said(third) == f"{MOVED_ON} Before it: Aria is done. Ogre is up."


async def test_a_late_press_says_what_came_before_it_as_far_as_its_user_may_know(server):
    await server.fight(cards=CARDS)
    done, next = (controls(server.message)[label] for label in ("Done", "Next"))
    await server.elsewhere([moves.Next(), moves.Damage(("Ogre",), 5)])
    assert said(await server.press_late(server.gm, next)).endswith("Ogre takes 5: 63 of 68 left.")
    assert said(await server.press_late(server.ann, done)) == f"{MOVED_ON} Before it: Ogre is hurt."


@pytest.mark.parametrize("label", ["Undo", "Greatclub", "Next", "New deal"])
async def test_a_second_press_in_the_panel_is_refused(server, label):
    await server.fight(cards=CARDS)
    await server.press(server.ann, "Done")
    panel = await server.own(server.gm)
    id = it if isinstance(it := controls(panel)[label], str) else it[1]
    await server.press_late(server.gm, id, panel)
    once = server.seen
    assert said(await server.press_late(server.gm, id, panel)).startswith(MOVED_ON)
    assert server.seen == once


async def test_a_press_that_the_web_page_has_overtaken_is_refused_and_the_message_catches_up(server):
    await server.fight(cards=CARDS)
    next = controls(server.message)["Next"]
    server.here.perform(moves.Next())
    assert said(await server.press_late(server.gm, next)).startswith(MOVED_ON)
    assert (server.seen.up, "Ogre is up" in server.text) == ("Ogre", True)


async def test_moves_made_elsewhere_reach_the_channel_by_themselves(hosted):
    await hosted.fight(cards=CARDS)
    hosted.here.perform(moves.Next())
    await hosted.until(lambda: "Ogre is up" in hosted.text)


async def test_buttons_work_after_a_restart_which_edits_nothing(hosted):
    await hosted.fight(cards=CARDS)
    panel, sent = await hosted.own(hosted.gm), len(hosted.env.http_requests)
    await hosted.restart()
    await hosted.bot.publisher.refresh(hosted.channel.id)
    assert hosted.requests(sent) == []
    await hosted.press(hosted.gm, "Next", panel)
    await hosted.press(hosted.gm, "Next")
    await hosted.press(hosted.ben, "Done")
    assert "The round is complete" in hosted.text


async def test_a_deleted_message_comes_back(server):
    await server.fight(cards=CARDS)
    server.env.backend.delete_message(server.channel.id, server.message.id)
    await server.do(server.gm, "ogre prone")
    assert ("Prone" in server.text, len(server.message.attachments)) == (True, 1)
    server.env.backend.delete_message(server.channel.id, server.message.id)
    await server.slash(server.ann, "table")
    assert "Aria is up" in server.text


@pytest.mark.parametrize("code", [50083, 30046], ids=["archived thread", "too many edits"])
async def test_a_message_that_cannot_be_edited_is_posted_again(server, code):
    thread = server.env.backend.create_thread(server.channel.id, "The crypt", server.gm.id)
    server.channel = ChannelHandle(server.env, server.guild, thread)
    await server.fight(cards=CARDS)
    old = server.message.id
    server.env.inject_error(
        "PATCH", f"/channels/{thread.id}/messages/{old}", status=400, code=code, times=None
    )
    await server.elsewhere(moves.Next())
    assert (server.message.id != old, "Ogre is up" in server.text) == (True, True)


async def test_a_table_that_is_closed_while_it_is_being_posted_leaves_no_message(server):
    await server.fight(cards=CARDS)
    server.env.backend.subscribers.append(
        lambda event, payload, *_: (
            event == "MESSAGE_CREATE"
            and payload["attachments"]
            and channels.close(server.db, server.channel.id)
        )
    )
    await server.slash(server.ann, "table")
    assert server.public == []


async def test_a_press_in_an_older_panel_leaves_the_newer_one_up_to_date(server):
    await server.fight(cards=CARDS)
    older = await server.own(server.gm)
    await server.env.advance_time(PRIVATE_SECONDS + 1)
    await server.own(server.gm)
    await server.press(server.gm, "Next", older)
    await server.elsewhere(moves.Next())
    panels = [each for each in server.channel.history(viewer=server.gm) if "Undo" in controls(each)]
    assert ["Round 1: Bram is up" in each.content for each in panels] == [True, True]


async def test_private_messages_lose_their_buttons_when_the_table_leaves(server):
    await server.fight(cards=CARDS)
    await server.own(server.ann)
    await server.slash(server.gm, "upcard close")
    [hand] = server.channel.history(viewer=server.ann)
    assert (controls(hand), "There is no table" in hand.content) == ({}, True)


async def test_a_table_that_is_deleted_on_the_web_page_takes_its_message_along(server):
    await server.fight(cards=CARDS)
    tables.delete(server.here.db, server.here.saved.id)
    await server.until(lambda: server.public == [])


async def test_a_failed_edit_is_told_of_and_tried_again(server):
    await server.fight(cards=CARDS)
    server.env.inject_error("PATCH", "/channels/*", times=3)
    [note] = (await server.press(server.ann, "Done")).followups
    assert (note.ephemeral, "try again by itself" in note.content, server.seen.up) == (True, True, "Ogre")
    await server.env.advance_time(200)
    assert "Ogre is up" in server.text


async def test_a_move_whose_answer_is_lost_still_counts_once_and_is_shown(server):
    await server.fight(cards=CARDS)
    server.env.inject_error("POST", "/interactions/*")
    await server.do(server.gm, "aria 5")
    assert "Aria (22/27)" in server.text


async def test_a_press_that_waits_for_the_disk_is_answered_later(server, monkeypatch):
    await server.fight(cards=CARDS)
    work = server.bot.work

    async def slowly(*job):
        await asyncio.sleep(60)
        return await work(*job)

    monkeypatch.setattr(server.bot, "work", slowly)
    result = await server.do(server.gm, "aria 5")
    await server.env.advance_time(2)
    assert (result.deferred, server.row("Aria").hp) == (True, 27)
    await server.env.advance_time(60)
    assert "Aria takes 5" in said(result)


async def test_a_missing_permission_is_named(server):
    denied = discord.PermissionOverwrite(attach_files=False, send_messages=False)
    server.channel = server.guild.create_text_channel("quiet", overwrites={server.bot.user: denied})
    refusal = said(await server.slash(server.gm, "deal", foes="Ogre"))
    assert refusal.startswith("Upcard lacks Send Messages and Attach Files in this channel.")
    assert server.rows_in("tables") == 0


async def test_a_channel_that_refuses_the_bot_is_not_asked_again_and_again(server):
    await server.fight(cards=CARDS)
    server.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    assert "may not post here" in (await server.press(server.ann, "Done")).followups[0].content
    sent = len(server.env.http_requests)
    await server.env.advance_time(3600)
    assert len(server.requests(sent)) <= 1  # the watcher may yet report that move
