import pytest

from foreword.prediction import language_for
from foreword.prediction.text.tokens import Tokenizer
from foreword_builder.errors import BuildError
from foreword_builder.recipe import FrequencyList
from foreword_builder.vocabulary.frequency_lists import read_frequencies


def shares(tmp_path, text):
    (path := tmp_path / "list.csv").write_bytes(text.encode())
    return read_frequencies([FrequencyList(path, weight=1)], "en", Tokenizer(language_for("en")))


@pytest.mark.parametrize(
    "text",
    [
        "the 1200\ncafé 770\ntea 30",
        "\ufeffthe\t1200\r\n\r\ncafé   770\r\ntea \t30\r\n\x1a",
        "the\0,1200\ncafé,770\ntea,30",
        "lexeme,hits\nthe,1200\ncafé,770\ntea,30",
        "the;1.200\ncafé;770\ntea;30",
        "the;1,200\ncafé;770\ntea;30",
        "the;1.200,0\ncafé;770,0\ntea;30,0",
        '"the","1,200"\n"café","770"\n"tea","30"',
        "the,1,200\ncafé,770\ntea,30",
        "the 1 200\ncafé 770\ntea 30",
        "the,1\u202f200\ncafé,770\ntea,30",
        "the|1'200\ncafé|770\ntea|30",
        "the,1.2E+03\ncafé,770\ntea,30",
        "the;0,6\ncafé;0,385\ntea;0,015",
        "the\t60%\ncafé\t38.5%\ntea\t1.5%",
        "1200,the\n770,café\n30,tea",
        "  1 200 the\n    770 café\n     30 tea",
        "the,1200,DET\ncafé,770,NOUN\ntea,30,NOUN",
        "the,1200,common\ncafé,770\ntea,30",
        "the,1200,0.6\ncafé,770,0.385\ntea,30,0.015",
        "the 1200 1\ncafé 770 2\ntea 30 3",
        "1\tthe\t1200\n2\tcafé\t770\n3\ttea\t30",
        "pos,word,texts,count\na,the,9,1200\nb,café,4,770\nc,tea,7,30",
        "Export;;\n;;\nWort;Anzahl;\nthe;1200;\ncafé;770;\ntea;30;\nSumme;2000;",
        "Words of May,2024\nword,count\nthe,1200\ncafé,770\ntea,30",
        "Top 3 words\nthe 1200\ncafé 770\ntea 30",
        "Wordlist 2024\n\nthe 1200\ncafé 770\ntea 30",
        "the 1200\nnew york 900\ncafé 770\n# rare\ntea 30",
    ],
)
def test_every_layout_gives_the_same_shares(tmp_path, text):
    assert shares(tmp_path, text) == pytest.approx({"the": 0.6, "café": 0.385, "tea": 0.015})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the,1,200\ntea,2,300", "line 1 has 'the,1,200'.*plain digits"),
        ("the;1200\ncafé;1.250\ntea;1", "line 2 has '1.250'.*plain digits"),
        ("the;1.200\ntea;1,100", "line 1 has '1.200'.*plain digits"),
        ("the;12\ntea;1.2.3", "line 2 has '1.2.3'.*plain digits"),
        ("the,1200,9\ncafé,770,4\ntea,30,7", "line 1, 'the 1200 9'.*names the columns"),
        ("rank,word\n1,the\n2,tea", "line 2.*names the columns"),
        ("the,1200\ncafé,many\ntea,30", "line 2.*café,many.*mend or delete"),
        ("word,count\nthe,many\ntea,30", "line 2.*the,many"),
        ("the,n/a\ncafé,770\ntea,30", "line 1.*the,n/a"),
        ("the,\ncafé,770\ntea,30", "line 1.*the,"),
        ("the\tabout 1200\ncafé\t770\ntea\t30", "line 1.*about 1200"),
        ("of the\t12\nin the\t9", "phrases such as 'of the'"),
        ("the,12x\ncafé,770\ntea,30", "line 1.*the,12x"),
        ("the,12\ncafé,-7\ntea,30", "line 2.*café,-7"),
        ("the\ntea", "no line with a word and a count"),
        ("", "no line with a word and a count"),
    ],
)
def test_doubt_stops_the_build_with_the_line_and_the_fix(tmp_path, text, message):
    with pytest.raises(BuildError, match=f"list.csv.*{message}"):
        shares(tmp_path, text)
