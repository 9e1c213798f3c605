"""What may be done with a style token."""

from dataclasses import dataclass
from enum import Enum, auto

from pipeline.immutable import immutable


class Action(Enum):
    REWORD = auto()
    """The last word becomes `words`."""
    DELETE = auto()
    UNWRAP = auto()
    """Only the brackets go: "(수사를) 할" is "수사를 할"."""
    JOIN = auto()
    """As part of the word that it touches: 기본계획(안) is 기본계획안."""
    ATTACH = auto()
    """After a space: 서울 3.2%와."""
    APPOSE = auto()
    """After a comma: 120명, 35%가."""
    ASIDE = auto()
    """Between commas."""
    MOVE = auto()
    """To `front`: 45살 김모씨."""
    FOLLOW = auto()
    """Nothing stays in place, and `follow_up` says it all."""


class Link(Enum):
    """How a follow-up ends, after a consonant and after a vowel, and what follows its topic if not 은 or 는."""

    IS = ("입니다", "입니다")
    WAS = ("이었습니다", "였습니다")
    MEANS = ("이라는 뜻입니다", "라는 뜻입니다")
    STANDS_FOR = ("을 뜻합니다", "를 뜻합니다")
    REFERS_TO = ("을 말합니다", "를 말합니다")
    IS_ALSO_CALLED = ("이라고도 합니다", "라고도 합니다")
    RECORDED = ("을 기록했습니다", "를 기록했습니다")
    HAS = ("이 있습니다", "가 있습니다", "에는")
    IS_INCLUDED = ("도 포함됩니다", "도 포함됩니다", "에는")
    IS_EXCLUDED = ("은 제외됩니다", "는 제외됩니다", "에서")

    def __init__(self, after_consonant: str, after_vowel: str, frame: str = "") -> None:
        self.ending = (after_consonant, after_vowel)
        self.particle = (frame, frame) if frame else ("은", "는")


@dataclass(frozen=True, slots=True)
class FollowUp:
    """A short sentence after this one: 김민수씨는 가명입니다."""

    topic: str
    words: str
    link: Link = Link.IS


@immutable
class Treatment:
    action: Action
    reason: str
    words: str = ""
    front: int = 0
    """Where in the sentence words that move are put."""
    follow_up: FollowUp | None = None
    flagged: bool = False
    risk: float = 0.0
    """The chance that it harms the sentence, where that is high enough for a flag."""
