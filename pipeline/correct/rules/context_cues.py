"""The neighbours that tell which of two confusable words was meant."""

import re
from dataclasses import dataclass
from functools import cached_property

_REACH = 30
# What may stand between a verb and its cue: an adverb or an amount.
_BETWEEN = (
    r"[가-힣]{1,4}(?:히|게|씩|껏|없이|처럼)|\d[\d.,]{0,9}\S{1,4}(?<![을를에])"
    "|잘|더|덜|또|다|꼭|안|못|좀|꽉|푹|쭉|확|싹|곧|늘|막|다시|모두|직접|계속|먼저|미리|이미|아직|너무|많이|깊이|높이|빨리|바로|서로"
    "|함께|잠시|잠깐|자주|결국|대폭|소폭|일부|전부|가장|제일|매우|아주|더욱|훨씬|조금|점차|점점|겨우|거의|몰래|새로|오래|항상|마구"
    "|그대로|제대로|함부로|추가로|실제로|억지로|곧바로|깨끗이|일일이|끝까지|한꺼번에|[가-힣]{2,3}적으로"
)
# After an object, so may a place or a means: 평생을 교육에 바쳤다.
_ASIDE = re.compile(f"(?:(?<= )(?:{_BETWEEN})|(?<=[을를] )[가-힣]{{1,8}}(?:에|에게|에서|로))$")
# A noun of one syllable ends too many other words (물을, 나물을) to be sought at the end of a compound.
_SHORT_NOUN = re.compile("[가-힣](?:[을를이가은는에]|으로|_)?")


@dataclass(frozen=True)
class ContextCues:
    notation: str
    """As confusions.tsv writes them."""

    def surrounds(self, text: str, start: int, end: int) -> bool:
        before, after = text[max(start - _REACH, 0) : start].rstrip(" "), text[end : end + _REACH].lstrip(" ")
        is_cued = after.startswith(self._followers) or self._leads(before) or self._leads(_ASIDE.sub("", before))
        near = text[max(start - _REACH, 0) : end + _REACH]
        return is_cued and not any(veto in near for veto in self._marked("!"))

    @property
    def needs_none(self) -> bool:
        """Whether the spelling is wrong wherever nothing overrules that."""
        return "" in self._followers

    def stands_apart(self, text: str, start: int, end: int) -> bool:
        """Whether a place or a means stands after the cue, and may call for the written verb: 이름을 비밀에 부쳤다."""
        before = text[max(start - _REACH, 0) : start].rstrip(" ")
        is_cued = text[end : end + _REACH].lstrip(" ").startswith(self._followers) or self._leads(before)
        return not is_cued and before.endswith(("에", "에게", "로")) and not before.endswith(("적으로", "대로"))

    def _leads(self, before: str) -> bool:
        before = before.rstrip(" ")
        if not before.endswith(self._leaders):
            return False
        found = (words for words in self._leaders if before.endswith(words))
        return any(words in self._long_leaders or not before.removesuffix(words)[-1:].isalnum() for words in found)

    def _marked(self, mark: str) -> tuple[str, ...]:
        return tuple(cue[1:].replace("_", " ") for cue in self.notation.split() if cue[0] == mark)

    @cached_property
    def _followers(self) -> tuple[str, ...]:
        return self._marked("+")

    @cached_property
    def _leaders(self) -> tuple[str, ...]:
        return tuple(words for cue in self.notation.split() for words in _leading_forms(cue))

    @cached_property
    def _long_leaders(self) -> frozenset[str]:
        """These may also end a compound."""
        cues = (cue for cue in self.notation.split() if not _SHORT_NOUN.fullmatch(cue))
        return frozenset(words for cue in cues for words in _leading_forms(cue))


def _leading_forms(cue: str) -> list[str]:
    if cue[0] in "+!":
        return []
    words = cue.strip("~_").replace("_", " ")
    if cue[0] == "~" or cue[-1] == "_":
        return [words]
    # Bare, one syllable is too often another word: 지난해 말.
    particles = ("을", "를", "도") if len(cue) == 1 else ("을", "를", "도", "")
    return [words + plural + particle for plural in ("", "들") for particle in particles]
