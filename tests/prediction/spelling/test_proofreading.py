import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction import REACH, open_predictor
from support import SENTENCES, offered, run, tables


@pytest.fixture(scope="module")
def english():
    return open_predictor("en")


def mended(predictor, text):
    for found in reversed(predictor.proofread(text)):
        text = text[: found.start] + (*found.replacements, "?")[0] + text[found.end :]
    return text


def kinds(predictor, text):
    return [(text[f.start : f.end], f.kind) for f in predictor.proofread(text)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("They brought there own food.", "They brought their own food."),
        ("Plants take it form the air.", "Plants take it from the air."),
        ("It dose not work.", "It does not work."),
        ("We stayed for a hole weak.", "We stayed for a whole week."),
        ("I would of come.", "I would have come."),
        ("With out you I am lost.", "Without you I am lost."),
        ("I saw the the dog.", "I saw the dog."),
        ("Its a nice day, and I dont mind.", "It's a nice day, and I don't mind."),
        ("He dose not bite alot.", "He does not bite a lot."),
        ("He is taller then me.", "He is taller than me."),
        ("Sientists agree. Wensday is fine.", "Scientists agree. Wednesday is fine."),
        ("It is _definately_ so,becuase I said.", "It is _definitely_ so,because I said."),
        ("I thort it was an importent expiriment.", "I thought it was an important experiment."),
        ("It is a green kemical.", "It is a green chemical."),
        ("We met in london and i left. then we ate.", "We met in London and I left. Then we ate."),
        ("THIS IS DEFINATELY WRONG.", "THIS IS DEFINITELY WRONG."),
        ("Okonkwo met Okonkwo and Okonwko.", "Okonkwo met Okonkwo and Okonkwo."),
    ],
)
def test_errors_are_mended(english, written, meant):
    assert mended(english, written) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Leaves have a pigment. We walked home and fed the cockatiel's chicks.",
        "Priyanka Zyxomma of the NHSBT met Mr. Kavanagh at 5 p.m. in the hall.",
        "Run this:\n```sh\nteh cod\n\nthe the\n```\nIt prints `teh wrod` twice.",
        "See https://exmple.com/teh, write to teh@exmple.com, or call foo_barr.",
        "She said “nous sommes très contents” and wrote *gezelligheid* below кошка.",
        "so we left. then it rained. nobody minded. we went home.",
        "A long line of a letter that a mail program has wrapped\nonto the next line, as they do.",
    ],
)
def test_right_text_is_left_alone(english, text):
    assert kinds(english, text) == []


def test_stress_marks_are_no_misspelling():
    assert kinds(open_predictor("ru"), "Это моя ко́шка.") == []


def test_each_kind_has_its_name(english):
    assert kinds(english, "It dose work with out teh the the rain in paris.") == [
        ("dose", "wrong word"),
        ("with out", "split word"),
        ("teh", "misspelling"),
        ("the the", "doubled word"),
        ("paris", "capital"),
    ]


@pytest.mark.parametrize(
    ("typed", "word"), [("expiriment", "excrement"), ("importent", "impotent")]
)
def test_no_embarrassing_word_is_a_far_guess(english, typed, word):
    text = f"It was an {typed}"
    assert word not in [s.text for s in english.corrections(text, 9) + english.suggest(text, 9)]


def test_it_is_bolder_with_a_writer_who_errs(english):
    places = [
        "We sat on the bench and talk about it.",
        "She was tried after the walk.",
        "He went to the shop an got some milk.",
        "I was walking hone in the rain.",
        "The dog run down the road.",
        "We had a grate time there.",
    ]

    def doubts(around):
        text = " ".join([around * 10, *places])
        return len(english.proofread(text, len(around) * 10))

    assert doubts("My freind sed teh hous is nise. ") > doubts(SENTENCES[:180].replace("\n", " "))


@pytest.mark.parametrize("word", ["wensday", "nolij", "clorofil", "sikology", "Wensday"])
def test_a_misspelling_is_not_taught_back_until_it_is_added(word):
    predictor, text = open_predictor("en"), f"We like {word} a lot. " * 5
    predictor.learn(text)
    assert word not in predictor.profile.word_uses()
    assert word not in offered(predictor, f"{text}We like {word[:4]}")
    assert len(predictor.misspellings(text)) == 5
    predictor.profile.add_word(word)
    assert word in offered(predictor, f"We like {word[:4]}")
    assert predictor.proofread(text) == []


def test_a_misspelling_that_a_profile_already_holds_is_not_offered():
    predictor = open_predictor("en")
    predictor.profile.add_word("nolij")
    predictor.learn("I like nolij a lot. " * 9)
    predictor.profile.never_suggest("nolij")
    predictor.profile.suggest_again("nolij")
    assert predictor.profile.word_uses()["nolij"] > 5
    assert offered(predictor, "I like nolij")[0] == "knowledge"
    assert predictor.misspellings("I like nolij a lot.") == [(7, 12)]


def test_a_term_that_is_near_no_word_loses_its_mark_with_use(english):
    assert english.misspellings("I take tizanidine now.")
    assert not english.misspellings("I take tizanidine now. " * 3)


def test_asking_changes_nothing(predictor, small_model):
    before = tables(small_model), predictor.suggest("I want to g")
    assert mended(predictor, "Put the bok on the gardn.") == "Put the book on the garden."
    assert (tables(small_model), predictor.suggest("I want to g")) == before
    assert not predictor.profile.word_uses()


def test_a_part_of_a_long_text_has_the_findings_of_the_whole(english):
    lines = SENTENCES.replace("garden", "gardn").replace("to go", "too go").splitlines()
    text = " ".join(f"{lines[n % 13]} Item {n}." for n in range(900))
    start, stop = 25_000, 27_000
    whole = [f for f in english.proofread(text) if start <= f.start < stop]
    part = open_predictor("en").proofread(text[start - REACH : stop + REACH], REACH, REACH + 2000)
    assert whole and [(f.start + start - REACH, *f[2:]) for f in part] == [
        (f.start, *f[2:]) for f in whole
    ]


@given(st.text("teh gardn I.\n`'\"_-é😀\r", max_size=60))
def test_findings_are_in_order_and_apart(predictor, text):
    edges = [edge for found in predictor.proofread(text) for edge in found[:2]]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_names_line_and_column(tmp_path, encoding):
    path = tmp_path / "letter.txt"
    path.write_bytes("Dear Zoë,\r\n\r\nIt dose not work, becuase it is old.\r\n".encode(encoding))
    assert run("proofread", path).output.splitlines() == [
        f"{path}:3:4: dose -> does",
        f"{path}:3:19: becuase -> because",
    ]


def test_the_command_names_a_missing_file(tmp_path):
    result = run("proofread", tmp_path / "gone.txt")
    assert result.exit_code == 1 and "gone.txt" in result.output
