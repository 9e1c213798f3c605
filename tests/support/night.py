"""A night's work in steps: new articles, and revisions, withdrawals, overrides and audio of those before them."""

import json
import random

from newsroom import body
from workers import readers
from workers.articles import editing, submission
from workers.articles.verbs import Request
from workers.context import AppContext
from workers.ledger import jobs, reports, upkeep, voicing
from workers.ledger.history import Verb
from workers.queues import local
from workers.settings import Settings
from workers.tasks import Task

SOURCE = "wire"
# Audio costs far more than a script, so only this source's few articles of each step are voiced.
VOICED_SOURCE, VOICED_PER_STEP = "radio", 3
CHANGED_SHARE = 0.05
OVERRIDES_PER_STEP = 2


class Night:
    """The same seed gives the same steps. `withdrawn` has the (source, id) of what must be off the air at the end."""

    def __init__(self, context, folder, articles, steps):
        self.context, self.folder, self.per_step = context, folder, articles // steps
        self.random, self.count = random.Random(0), 0
        self.on_air, self.withdrawn = {SOURCE: [], VOICED_SOURCE: []}, set()

    def step(self):
        """Enter a step's work in the ledger, and return its jobs."""
        started = [self._send(SOURCE, self.per_step - VOICED_PER_STEP), self._send(VOICED_SOURCE, VOICED_PER_STEP)]
        for source, ids in self.on_air.items():
            for id_ in self.random.sample(ids[-self.per_step :], OVERRIDES_PER_STEP):
                request = Request(verb=Verb.REWORD, sentence="0", wording=f"고친 제목 {self.count}")
                key = reports.article(self.context.ledger, id_, source).key
                started.append(editing.edit(self.context, "오다운", [editing.ArticleRequest(key, request)]).job)
        return [*filter(None, started), self.voice()]

    def voice(self):
        return voicing.start(self.context.ledger, upkeep.Selection(source=VOICED_SOURCE))

    def _send(self, source, new):
        ids, records = self.on_air[source], []
        recent = ids[-2 * new :]
        changed = self.random.sample(recent, min(2 * max(round(CHANGED_SHARE * new), 1), len(recent)))
        for id_ in changed[::2]:
            records.append(self._record(id_, body(self.random.randrange(1_000_000))))
        for id_ in changed[1::2]:
            records.append({"id": id_, "status": "withdrawn"})
            del ids[ids.index(id_, -len(recent))]
            self.withdrawn.add((source, id_))
        for _ in range(new):
            self.count += 1
            ids.append(f"a{self.count}")
            records.append(self._record(ids[-1], body(self.count)))
        (path := self.folder / "step.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records))
        job = jobs.start(self.context.ledger, "articles", source=source)
        with submission.reading(self.context, job):
            submission.submit(self.context, job, source, readers.read_paths([path], {}))
        return job

    def _record(self, id_, text):
        return {"id": id_, "title": f"소식 {id_[1:]}", "body": text}


def run_undisturbed(folder, storage, voice, articles, steps):
    """The night in this process, with no server and no fault."""
    settings = {"database_url": f"sqlite:///{folder}/ledger.sqlite3", "storage_url": str(storage)}
    night = Night(AppContext(Settings(**settings)), folder, articles, steps)
    for _ in range(steps):
        local.drain(night.context, set(Task) - {Task.VOICE}, night.step()[:-1])
    local.drain(AppContext(Settings(**settings, **voice)), [Task.VOICE, Task.MANIFEST], [night.voice()])
