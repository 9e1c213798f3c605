"""Filling folders, buckets and feeds, and reading them."""

import json
import os

from workers.articles import ingestion
from workers.sources.polling import Poller
from workers.storage.files import open_location

STORY = "새벽시가 내일부터 전기버스를 운행한다. 첫차는 오전에 떠난다."


def line(id_, body=STORY, **fields):
    return json.dumps({"id": id_, "body": body, **fields}).encode() + b"\n"


def withdrawal(id_):
    return json.dumps({"id": id_, "status": "canceled"}).encode() + b"\n"


def put(location, name, data):
    fs, root = open_location(location)
    if "://" not in location:
        fs.makedirs(os.path.dirname(f"{root}/{name}"), exist_ok=True)  # noqa: PTH120
    fs.pipe_file(f"{root}/{name}", data)


def ingest(desk, *names, **options):
    started = ingestion.start(desk.ledger, desk.context.settings, names or desk.context.settings.sources, **options)
    desk.drain(*started)
    return [desk.report(job) for job in started]


def feed(*items, next_page=None):
    entries = "".join(
        f"<item><guid>{id_}</guid><content:encoded>{body}</content:encoded></item>" for id_, body in items
    )
    namespace = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    if next_page:
        entries = f'<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="{next_page}"/>{entries}'
    return f'<rss version="2.0" {namespace}><channel>{entries}</channel></rss>'.encode()


def poll(desk, source="wire", *, drain=True):
    """Poll as a newly started process would, when the next poll is due. None if it started no job."""
    poller = Poller(desk.context, source)
    desk.now += poller.interval
    if (job := poller.poll()) and drain:
        desk.drain(job)
    return job and desk.report(job)
