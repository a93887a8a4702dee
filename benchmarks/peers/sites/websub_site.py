"""Flask-WebSub's hub. It is handed the content, which spares it fetching the topic."""

import base64
import os
from pathlib import Path

from celery import Celery
from flask import Flask, request
from flask_websub.hub import Hub, SQLite3HubStorage

celery = Celery(__name__, broker=os.environ["BROKER_URL"])
# Celery's guide to optimizing advises no results and a large prefetch for many short tasks.
celery.conf.update(task_ignore_result=True, worker_prefetch_multiplier=64, task_acks_late=True)
hub = Hub(SQLite3HubStorage(Path(os.environ["FOLDER"], "websub.db")), celery, SIGNATURE_ALGORITHM="sha256")
app = Flask(__name__)
app.register_blueprint(hub.build_blueprint(url_prefix="/websub"))


@app.post("/publish")
def publish() -> tuple[str, int]:
    topic = request.args["topic"]
    links = f'<{request.host_url}websub>; rel="hub", <{topic}>; rel="self"'
    headers = {"Content-Type": "application/atom+xml", "Link": links}
    content = base64.b64encode(request.get_data()).decode()
    hub.send_change_notification.delay(topic, {"headers": headers, "content": content})
    return "", 202
