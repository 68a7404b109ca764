import string
import sys

import numpy as np
import pytest
import torch

from symvec import evaluate
from symvec.core import InputError, InputWarning, unit
from symvec.io import DataUnavailable

WORDS = ["cows", "ruminate", "contentedly"]


@pytest.fixture(scope="module")
def minilm():
    return evaluate.Transformer()


@pytest.mark.needs_model
def test_a_word_gathers_its_own_tokens(minilm):
    tokens = minilm.tokenizer(" ".join(WORDS), return_tensors="pt").to(minilm.model.device)
    count = len(minilm.tokenizer.tokenize("ruminate"))
    assert count > 1
    with torch.no_grad():
        output = minilm.model(**tokens, output_hidden_states=True, output_attentions=True)
    own = slice(2, 2 + count)  # after [CLS] and "cows"
    sentences = [["a", "much", "longer", "sentence", "comes", "first", "in", "the", "list"], WORDS]
    state = output.hidden_states[3][0, own].mean(dim=0).cpu().numpy()
    assert minilm.states(sentences)[1][3, 1] == pytest.approx(state, abs=1e-4)
    weight = output.attentions[2][0, 5, 1, own].sum().item()
    assert minilm.attention(sentences)[1][2, 5, 0, 1] == pytest.approx(weight, abs=1e-5)


@pytest.mark.needs_model
def test_sentence_vectors_are_those_of_sentence_transformers(minilm):
    from sentence_transformers import SentenceTransformer

    texts = ["Cows ruminate contentedly.", "Hay!", "A dog barks."]
    theirs = SentenceTransformer(minilm.model.name_or_path).encode(texts)
    assert minilm.encode(texts) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.needs_model
def test_an_untrained_model_depends_on_its_seed_alone(minilm):
    first, again = (evaluate.Transformer(trained=False).states([WORDS])[0] for _ in range(2))
    assert np.array_equal(first, again)
    assert abs(np.corrcoef(first.ravel(), minilm.states([WORDS])[0].ravel())[0, 1]) < 0.1


@pytest.mark.needs_model
@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (["cows eat hay"], "a list of words"),
        ([["cows"] * 600], "602 tokens; the limit is 512"),
    ],
)
def test_bad_sentences_are_refused(minilm, sentences, message):
    with pytest.raises(InputError, match=message):
        minilm.states(sentences)


@pytest.mark.needs_model
def test_a_word_without_a_token_gets_zeros_and_changes_no_other(minilm):
    with pytest.warns(InputWarning, match="2 of the words have no token"):
        odd, empty, plain = minilm.states([["\ufffd", "cows", "", "eat"], [], ["cows", "eat"]])
    assert not odd[:, [0, 2]].any() and empty.shape == (7, 0, 384)
    assert odd[:, [1, 3]] == pytest.approx(plain, abs=1e-5)


def _tiny(kind):
    """A model with a head and random weights, in training mode, and a tokenizer of its kind."""
    import transformers as hf

    if kind == "t5":
        pieces = ["<pad>", "</s>", "<unk>", "\u2581", *string.ascii_lowercase]
        tokenizer = hf.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
        config = hf.T5Config(vocab_size=40, d_model=8, d_kv=4, d_ff=8, num_layers=2, num_heads=2)
        return hf.T5ForConditionalGeneration(config), tokenizer
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "\u0120", *string.ascii_lowercase]
    bytewise = {"vocab": {piece: i for i, piece in enumerate(pieces)}, "merges": []}
    size = {"vocab_size": 40, "hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    if kind == "gpt2":
        return hf.GPT2LMHeadModel(hf.GPT2Config(**size)), hf.GPT2Tokenizer(**bytewise)
    return hf.RobertaForMaskedLM(hf.RobertaConfig(**size)), hf.RobertaTokenizer(**bytewise)


@pytest.mark.parametrize("kind", ["gpt2", "roberta", "t5"])
def test_a_model_in_memory_is_read_with_its_own_tokens_and_left_as_it_was(kind, tmp_path):
    model, tokenizer = _tiny(kind)
    before = model.config._attn_implementation
    opened = evaluate.Transformer(model, tokenizer=tokenizer)
    rows = opened.encode(["cows eat", ""])
    states, nothing = opened.states([["cows", "eat"], []])
    assert opened.attention([["cows", "eat"]])[0].shape == (2, 2, 2, 2)
    assert all(part.training for part in model.modules())
    assert model.config._attn_implementation == before

    def last_states(text):
        body = model.eval().encoder if kind == "t5" else model.eval().base_model
        return body(tokenizer(text, return_tensors="pt").input_ids)[0][0].detach().numpy()

    assert rows[0] == pytest.approx(unit(last_states("cows eat").mean(axis=0)), abs=1e-5)
    assert np.isfinite(rows).all() and rows[1].any() == (kind != "gpt2")
    tokens = last_states(" cows eat")[kind == "roberta" :]  # a space and a token for each letter
    assert states[-1] == pytest.approx(
        np.array([tokens[:5].mean(0), tokens[5:9].mean(0)]), abs=1e-5
    )
    assert nothing.shape == (3, 0, 8)

    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    assert evaluate.Transformer(tmp_path).encode(["cows eat", ""]) == pytest.approx(rows, abs=1e-5)
    untrained = evaluate.Transformer(model, tokenizer=tokenizer, trained=False)
    assert not np.allclose(untrained.encode(["cows eat"]), rows[0], atol=0.01)
    with pytest.raises(InputError, match="tokenizer="):
        evaluate.Transformer(model)


def test_without_the_library_the_message_says_what_to_type(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(DataUnavailable, match="%pip install transformers"):
        evaluate.Transformer()
