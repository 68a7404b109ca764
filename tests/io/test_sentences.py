import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symvec.io.sentences import paragraphs, split_sentences


@pytest.mark.parametrize(
    "paragraph",
    [
        "Mr. Smith met Dr. J. R. Jones.|They paid $2.5 million.|Why?|Nobody knows!",
        "Acme Inc. bought Bolt Corp. on Jan. 5.|The U.S. Army objected.",
        "She moved to the U.S.|He stayed.",
        'He said "No."|She said no.|See No. 5, e.g. Fig. 2.',
        '"Why?" she asked...|Then left.|eBay fell.',
        "the dog barked.|mr. smith woke at 5 a.m. and left",
        "1. Boil water.|Add salt.",
        "a bird, esp. one that hunts; see owl. n. and hawk, as in Europe",
        "It costs 2.50 now.|Prices rose!|Why?|1999 was worse.",
        "Mrs. T. Fox of the U.S. Navy (cf. Fig. 2) spoke.|“Go.”|(He went.)",
        "Él llegó.|¿Cuándo?|Ayer… o antes.",
        "The mill closed.[2]|Farmers left.[3][14]|Prices fell.¹|So in 1990.[a]|Why?",
        "The crate weighs approx. 40 kg.|Two men carried it.",
        "The shop opens on Jan. 12 next year.|We are ready.",
        "The shop sells cases.|iPhones need chargers.",
        "The child lacks vitamin D.|Doctors recommend sunlight.",
        "We chose plan B.|Critics met J. Smith and John F. Kennedy.",
        "It fought in World War I.|Soldiers feared E. coli.",
        "Is it open?|we hope so, for it is 5 ft. tall.",
    ],
)
def test_a_paragraph_is_cut_into_its_sentences(paragraph):
    assert split_sentences(paragraph.replace("|", " ")) == paragraph.split("|")


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("The cap fits.The coat does not.", "The cap fits.|The coat does not."),
        ("We saw Paris.It rained!Shops shut.", "We saw Paris.|It rained!|Shops shut."),
        ("Ask Amazon.Com, or see example.org now.", "Ask Amazon.Com, or see example.org now."),
        ("Storm damage\r\n \r\nWorkers came.", "Storm damage|Workers came."),
        (
            "1. Wash the rice.\n2. Boil it\n3) Add salt.",
            "1. Wash the rice.|2. Boil it|3) Add salt.",
        ),
        ("Bring\n- a hat\n- a coat", "Bring|- a hat|- a coat"),
        ("Smoker: No\nDiabetic: Yes", "Smoker: No|Diabetic: Yes"),
        ("In the end she said: a\nrule: no more.", "In the end she said: a rule: no more."),
        ("He was then\n42. She was not.", "He was then 42.|She was not."),
    ],
)
def test_layout_ends_sentences(text, sentences):
    assert split_sentences(text) == sentences.split("|")


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("in-\ncredi-\nble", "incredible"),
        ("COM-\nMITTEE hy\xad\nphen", "COMMITTEE hyphen"),
        ("a well-\nknown son-in-\nlaw", "a well-known son-in-law"),
        ("anti-\nFrench, 1914-\n18", "anti-French, 1914-18"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("a dash -\nhere", "a dash - here"),
    ],
)
def test_a_hyphen_at_a_lines_end_goes_unless_it_is_the_words_own(broken, whole):
    assert paragraphs(broken) == [whole]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(st.sampled_from('aA1.?"( \n')))
def test_cutting_loses_no_letter(text):
    sentences = split_sentences(text)
    assert "".join(sentences).replace(" ", "") == "".join(text.split()) and all(sentences)


@pytest.mark.parametrize("unit", ["a", "a-", " ", "\n ", "a.", "a.[1]", "[1]", "a-\n"])
def test_the_time_grows_with_the_text(unit):
    began = time.process_time()
    split_sentences(f"x.{unit * 50_000} Y\n")
    assert time.process_time() - began < 2
