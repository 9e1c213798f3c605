from training.nouns import table


def test_the_table_holds_the_short_common_nouns_by_their_first_syllable():
    entries = ["NNG,*,T,책상,*", "NNG,행위,T,책정,*", "NNG,*,F,가로수,*", "NNP,지명,T,서울,*", "NNG,*,T,책,*"]
    _, *rows = table(b"\xff\0" + "\0".join(entries).encode())
    assert rows == ["가\t로수\n", "책\t상 정\n"]
