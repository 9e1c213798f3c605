import subprocess
import sys
from unittest.mock import Mock, patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pipeline.korean.hangul import FINALS, INITIALS, compose
from training.noise.pronunciation import pronounce

SYLLABLES = st.builds(compose, st.sampled_from(INITIALS), st.sampled_from("ㅏㅕㅡㅢㅣ"), st.sampled_from(FINALS))


@pytest.fixture(scope="module")
def plain_g2pk():
    with patch("nltk.download"):
        from g2pk import g2pk
    with patch.object(g2pk, "cmudict", new=Mock()):
        return g2pk.G2p()


@pytest.mark.parametrize(
    ("word", "sound"), [("오늘은", "오느른"), ("국물", "궁물"), ("같이", "가치"), ("나무", "나무")]
)
def test_a_word_is_spelt_as_it_sounds(word, sound):
    assert pronounce(word) == sound


@settings(max_examples=60)
@given(st.lists(SYLLABLES, min_size=1, max_size=4).map("".join))
@example("식용유를")
@example("읽고")
@example("할게")
def test_the_fast_driver_agrees_with_g2pk_itself(plain_g2pk, word):
    assert pronounce(word) == plain_g2pk(word)


def test_noise_needs_neither_a_download_nor_kiwi():
    script = (
        "import sys, random, nltk\n"
        "nltk.data.path.clear()\n"
        "nltk.download = sys.exit\n"
        "sys.modules['kiwipiepy'] = None\n"
        "from training.noise.noiser import Noiser\n"
        "from training.noise.recipe import parse_mix\n"
        "noiser = Noiser(parse_mix('writers'), random.Random(0))\n"
        "[noiser.pair('오늘은 날이 맑았다.') for _ in range(200)]\n"
        "assert noiser.counts['g2p'] and noiser.counts['confusion']\n"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
