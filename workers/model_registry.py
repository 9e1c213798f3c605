"""The trained models of an installation, and which of them is in use.

They live in a folder rather than in the ledger, so that `convert` uses the same model as the workers.
"""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel, ValidationError

from pipeline.correct.large.folder import SHIPPED as LARGE
from pipeline.edits import Engine, Step
from pipeline.engines import load_engine
from pipeline.models import devices
from pipeline.models.description import DESCRIPTION, read_description
from pipeline.models.t5 import SHIPPED_CMP, require_transformers
from workers.errors import BrokenModelError, NangdokError, UnfitError, describe
from workers.settings import Settings
from workers.storage.atomic import write_atomically

if TYPE_CHECKING:
    from pipeline.clean.layout_model.runtime import LayoutModel

DEFAULT = "default"
SHIPPED = {"large": LARGE, "cmp": SHIPPED_CMP}
MODEL_STEPS = (Step.CORRECT, Step.RESTYLE)
NAME = re.compile(r"\w[\w.-]{0,63}")
TRIAL = "점검을 마쳤다."  # An engine that fails on this sentence is broken.

log = logging.getLogger(__name__)


class _Promotions(BaseModel):
    clean: list[str] = []
    correct: list[str] = []
    restyle: list[str] = []


class _Loaded(NamedTuple):
    reference: str
    engine: Engine
    uses_torch: bool


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._root = settings.models_dir.absolute()
        self._promotions = self._root / "promotions.json"
        self._layout: tuple[str, LayoutModel] | None = None
        self._loaded: dict[Step, _Loaded] = {}

    @property
    def large_base(self) -> str | None:
        """The large corrector's pretrained model: a folder or a name on the hub. None leaves it to the adapter."""
        base = self._settings.large_base
        return str(Path(base).absolute()) if base and Path(base).is_dir() else base

    def names(self) -> list[str]:
        return sorted(path.parent.parent.name for path in self._root.glob(f"*/model/{DESCRIPTION}"))

    def run_folder(self, name: str) -> Path:
        """Where the model of this name is trained."""
        if not NAME.fullmatch(name) or name in (DEFAULT, *SHIPPED) or name.startswith(self._promotions.name):
            raise NangdokError(f"{name!r} cannot name a model. Use up to 64 letters, digits, dots and hyphens.")
        return self._root / name

    def folder(self, reference: str) -> Path | None:
        """Find a model by its name or path. The default engine has no folder."""
        if reference == DEFAULT:
            return None
        for folder in (self._root / reference / "model", Path(reference), Path(reference, "model")):
            if (folder / DESCRIPTION).is_file():
                return folder.absolute()
        if reference in SHIPPED:
            return SHIPPED[reference]
        raise NangdokError(f"There is no model {reference!r}. `nangdok models` lists those in {self._root}.")

    def pinned(self, step: Step) -> str | None:
        settings = self._settings
        return {Step.CLEAN: settings.clean_model, Step.CORRECT: settings.correct_model}.get(
            step, settings.restyle_model
        )

    def active(self, step: Step) -> str:
        return self.pinned(step) or [DEFAULT, *self._history()[step]][-1]

    def uses_torch(self, reference: str) -> bool:
        folder = self.folder(reference)
        return folder is not None and read_description(folder).kind in devices.TORCH_KINDS

    def load(self, step: Step, reference: str) -> Engine:
        with _loading(step, reference):
            if self.uses_torch(reference):
                require_transformers()
                devices.limit_threads()
                log.info("the `%s` model %r runs on %s", step, reference, devices.check_device())
            margin = self._settings.keep_margin_of_error
            return load_engine(step, self.folder(reference), keep_margin_of_error=margin, large_base=self.large_base)

    def engine(self, step: Step) -> Engine:
        """The active engine. Asked before each batch, so a promotion needs no restart."""
        reference = self.active(step)
        if step not in self._loaded or self._loaded[step].reference != reference:
            self._loaded.pop(step, None)  # Two large models may not fit at once.
            engine = self.load(step, reference)
            with _loading(step, reference):
                engine.propose([TRIAL])
            self._loaded[step] = _Loaded(reference, engine, self.uses_torch(reference))
        return self._loaded[step].engine

    def has_light(self, step: Step) -> bool:
        """Whether this process has loaded the step's active engine, and a worker with a card runs it no faster."""
        loaded = self._loaded.get(step)
        return loaded is not None and not loaded.uses_torch and loaded.reference == self.active(step)

    @contextmanager
    def watching(self, step: Step, engine: Engine, articles: int) -> Iterator[None]:
        """Raise `UnfitError` in place of an error that is the engine's or the card's, and not an article's."""
        try:
            yield
        except Exception as error:
            message = f"The `{step}` model has stopped working: {describe(error)}"
            if devices.is_out_of_memory(error):
                # An engine limits what it sends to the card at once, so no article needs more room than another.
                if articles == 1:
                    raise UnfitError(message) from error
            elif devices.is_device_fault(error) or not _works(engine):
                self._loaded.pop(step, None)
                raise BrokenModelError(message) from error
            raise

    def load_layout(self, reference: str) -> "LayoutModel":
        from pipeline.clean.layout_model.runtime import LayoutModel, shipped_model

        with _loading(Step.CLEAN, reference):
            folder = self.folder(reference)
            return LayoutModel(folder) if folder else shipped_model()

    def layout(self) -> "LayoutModel":
        """The active model of `clean`."""
        reference = self.active(Step.CLEAN)
        if self._layout is None or self._layout[0] != reference:
            self._layout = reference, self.load_layout(reference)
        return self._layout[1]

    def promote(self, step: Step, name: str, over: str) -> None:
        """Make a model the active one, provided that the one it was compared with still is."""
        with self._changing(step) as history:
            if self.active(step) != over:
                raise NangdokError("Another model was promoted meanwhile. Run the command again.")
            history.append(name)

    def roll_back(self, step: Step) -> None:
        with self._changing(step) as history:
            if not history:
                raise NangdokError(f"`{step}` already uses the default engine; there is nothing to roll back.")
            history.pop()

    def _history(self) -> dict[Step, list[str]]:
        """The names of the models that were promoted for each step, oldest first."""
        try:
            stored = _Promotions.model_validate_json(self._promotions.read_bytes())
        except FileNotFoundError:
            stored = _Promotions()
        except ValidationError as error:
            # Articles wait, since converting them with the default engines would be a silent rollback.
            raise UnfitError(
                f"{self._promotions} is damaged ({error.errors()[0]['msg']}). "
                "Restore it from a backup, or delete it and promote each model again."
            ) from None
        return {Step.CLEAN: stored.clean, Step.CORRECT: stored.correct, Step.RESTYLE: stored.restyle}

    @contextmanager
    def _changing(self, step: Step) -> Iterator[list[str]]:
        from filelock import FileLock

        if self.pinned(step):
            raise NangdokError(f"NANGDOK_{step.upper()}_MODEL fixes the `{step}` model. Unset it first.")
        self._root.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self._promotions}.lock"):
            history = self._history()
            yield history[step]
            write_atomically(self._promotions, json.dumps({"format_version": 1, **history}, indent=2).encode())


def _works(engine: Engine) -> bool:
    try:
        engine.propose([TRIAL])
    except Exception:
        return False
    return True


@contextmanager
def _loading(step: Step, reference: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # An outage, so that articles wait for the model and neither fail nor air uncorrected.
        raise UnfitError(f"Cannot load the `{step}` model {reference!r}: {describe(error)}") from error
