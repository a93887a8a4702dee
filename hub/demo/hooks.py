"""Where the hub calls the pretend app with a reader's reply, and the pretend chat service with a message."""

import time

from aiohttp import web
from standardwebhooks import WebhookVerificationError

from hub.demo.rendering import SAMPLE_APP
from hub.demo.sample_app import ChatMessage

routes = web.RouteTableDef()


@routes.post("/demo/hooks/replies")
async def take_reply(request: web.Request) -> web.Response:
    sample_app = request.app[SAMPLE_APP]
    try:
        call = sample_app.webhook.verify(await request.read(), dict(request.headers))
    except WebhookVerificationError:
        return web.Response(status=401)
    if call["type"] == "replied":
        await sample_app.publish_reply(request.headers["webhook-id"], call["data"])
    return web.Response(status=204)


@routes.post("/demo/hooks/room/{token}")
async def take_chat_message(request: web.Request) -> web.Response:
    sample_app = request.app[SAMPLE_APP]
    if request.match_info["token"] != sample_app.room_token:
        return web.Response(status=401)
    posted = await request.json()
    sample_app.room.append(ChatMessage(time.time(), posted["title"], posted["message"]))
    return web.Response()
