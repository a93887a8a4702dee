"""The guides that bring news in from outside."""

import json

import pytest
from aiohttp import web

from hub.sources.feeds import poller
from tests.support.feed_site import FeedSite, rss
from tests.support.guides import is_listening, need_ports
from tests.support.subscriber import Subscriber
from tests.support.waiting import until


@pytest.mark.guide("how-to/cloudevents.md")
async def test_cloudevents(guide):
    *_, feed = await guide.run_all()
    assert [item["update_type"] for item in json.loads(feed)["items"]] == ["overdue", "paid", "paid"]


@pytest.mark.guide("how-to/follow-a-feed.md")
async def test_follow_a_feed(guide, aiohttp_server, monkeypatch):
    site, address = FeedSite(), poller.address
    site.serve(rss("one"), at="/feed.xml")
    blog = f"http://127.0.0.1:{(await aiohttp_server(site.app)).port}"
    monkeypatch.setattr(poller, "address", lambda url: address(url.replace("https://blog.example", blog)))
    await guide.hub.start(STARFEED_ALLOW_NETWORKS="127.0.0.1/32")
    await guide.run_all()
    assert await guide.hub.titles("blog/example") == ["one"]


@pytest.mark.guide("how-to/forge-commits.md")
async def test_forge_commits(guide):
    source = json.loads(await guide.run())
    await guide.run()
    push = {"object_kind": "push", "ref": "refs/heads/main", "after": "1", "commits": [{"id": "1", "message": "Fix"}]}
    await guide.hub.request("POST", source["url"], json=push, headers={"X-Gitlab-Token": source["secret"]})
    [item] = json.loads(await guide.run())["items"]
    assert (await guide.hub.why(item["event"], "sample"))["state"] == "saved"


@pytest.mark.guide("how-to/plain-git.md")
async def test_plain_git(guide):
    source = json.loads(await guide.run())
    await guide.type(f"git init --bare site.git; cd site.git; URL={source['url']} SECRET={source['secret']}")
    await guide.run()
    await guide.type("cd ..; git init -b main work; git config --global user.name Ann")
    await guide.type(
        "EMAIL=ann@example.org git -C work commit --allow-empty -m Start; git -C work push ../site.git main"
    )
    assert [item["title"] for item in json.loads(await guide.run())["items"]] == ["site: new branch main: Start"]
    await guide.type("cd site.git")
    await guide.run()


@pytest.mark.guide("how-to/watch-an-upload-directory.md")
async def test_watch_an_upload_directory(guide):
    _, feed, sources = await guide.run_all()
    assert [item["title"] for item in json.loads(feed)["items"]] == ["New file: plan.txt"]
    assert [source["last_error"] for source in json.loads(sources)["items"]] == [None]


@pytest.mark.guide("how-to/watch-an-ftp-folder.md")
async def test_watch_an_ftp_folder(guide):
    need_ports(2121)
    await guide.run()
    await guide.run()
    await until(lambda: is_listening(2121))
    feed, *_ = await guide.run_all()
    assert "New file: plan.txt" in feed
    await until(lambda: not is_listening(2121))


@pytest.mark.guide("how-to/hub-for-another-site.md")
async def test_hub_for_another_site(guide):
    need_ports(8000, 9000)
    callback = Subscriber()
    runner = web.AppRunner(callback.app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 9000).start()
    try:
        await guide.run_apart(8000)
        *_, status = [await guide.run() for _ in range(4)]
        (guide.clone / "site-trial/news.txt").write_text("Third post\n")
        topic = "http://127.0.0.1:8000/news.txt"
        guide.fill_in({"https://hub.example.org": guide.hub.url, "https://blog.example.org/feed/": topic})
        await guide.run()
        await guide.hub.work(after=60)
    finally:
        await runner.cleanup()
    assert [push.body for push in callback.accepted] == [b"First post\nSecond post\n", b"Third post\n"]
    assert '"sent"' in status
