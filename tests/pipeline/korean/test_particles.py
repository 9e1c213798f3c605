import pytest

from pipeline.korean.particles import ends_word, is_particle_at, particle_at


@pytest.mark.parametrize(
    ("written", "syllable", "agreeing"),
    [
        ("가 왔다", "국", "이"),
        ("을", "구", "를"),
        ("와의", "합", "과"),
        ("로부터", "능", "으로"),
        ("으로는", "울", "로"),
        ("였다", "원", "이었"),
        ("이었던", "트", "였"),
        ("라는", "원", "이라"),
        ("나", "젤", "이나"),
        ("여서", "명", "이어"),
        ("며", "명", "이며"),
    ],
)
def test_a_particle_takes_the_form_that_the_sound_before_it_calls_for(written, syllable, agreeing):
    assert particle_at(written, 0).after(syllable) == agreeing


@pytest.mark.parametrize("written", ["이며", "며", "이고", "이지만"])
def test_a_copula_that_is_right_either_way_after_a_vowel_stays_as_written(written):
    assert particle_at(written, 0).after("트") == written


@pytest.mark.parametrize("noun", ["이민", "과정", "가격", "은행", "로봇", "나라", "의원", "도시"])
def test_a_noun_that_starts_like_a_particle_is_not_one(noun):
    assert not is_particle_at(noun, 0)


def test_a_word_ends_before_its_particle_but_not_before_more_of_itself():
    assert ends_word("김씨에게는 ", 2)
    assert ends_word("김씨, ", 2)
    assert not ends_word("김씨름", 2)
