from itertools import product
from random import Random

import pytest

from training.layout import documents
from training.noise import shards
from training.noise.recipe import LayoutSources, Recipe

WHO = ["한빛시가", "가람전자는", "누리구청은", "새봄대학교가", "연구진은", "시민 단체가"]
WHERE = ["항구에서", "광장에서", "낡은 청사에서", "새로 지은 공장에서"]
WHAT = ["버스 요금을", "수출 계획을", "안전 대책을", "장학 사업을", "환경 조사를"]
DID = ["확대했다.", "추진하고 있다.", "내년부터 개편한다고 밝혔다.", "크게 늘렸다."]


@pytest.fixture(scope="session")
def corpus():
    sentences = [" ".join(words) for words in product(WHO, WHERE, WHAT, DID)] * 12
    Random(0).shuffle(sentences)
    return sentences


@pytest.fixture(scope="session")
def build(corpus):
    def built(folder, sources=LayoutSources()):  # noqa: B008
        count = shards.prepare(documents.from_sentences(corpus, Random(0)), folder, Recipe(layout=sources))
        for index in range(count):
            shards.write_shard(folder, index)
        shards.finish(folder)
        return folder

    return built


@pytest.fixture(scope="session")
def data_set(build, tmp_path_factory):
    return build(tmp_path_factory.mktemp("pages"))
