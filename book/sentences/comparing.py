# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,-all
#     formats: ipynb,py:percent
#     notebook_metadata_filter: kernelspec,jupytext,-jupytext.text_representation
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Comparing two sentences
#
# A help desk has answered *How do I disable the alarm?* before. Now someone asks *How do I enable
# the alarm?* The two vectors are close, so the system serves the old answer, which is exactly wrong.
#
# So far we have made one vector for each sentence, and compared afterwards. What can we gain by
# looking at both sentences together, and what does it cost?
#
# **After this chapter you can**
#
# - measure a ranking by recall, reciprocal rank and nDCG;
# - explain four ways to score a pair of sentences, and choose one for a budget;
# - set the threshold of a semantic cache for a stated rate of false hits.
#
# ## Retrieval and its measures
#
# In **retrieval** we have a query and many documents. We give each document a score, and sort by it.
# Suppose that each query has one right document, and that for three queries it comes 1st, 2nd and
# 12th. Three measures are in common use.
#
# - **Recall at k** is the share of queries whose right document is among the first $k$. At $k = 10$
#   it is 2/3 here.
# - The **mean reciprocal rank** is the mean of one over the rank: $(1 + 1/2 + 1/12) / 3$.
# - **nDCG**, the normalised discounted cumulative gain, also rewards an early place, but falls
#   more slowly. It is 0 if the one right document is not among the first $k$. If that
#   document has rank $r \le k$,
#
# $$
# \text{nDCG@}k = \frac{1}{\log_2(r + 1)}. \tag{1}
# $$

# %% tags=["setup"]
# Install the book's package if it is missing, as on Colab. An installed torch is kept.
import importlib.util
import subprocess
import sys

REPOSITORY = ""
if not all(map(importlib.util.find_spec, ["symvec", "sentence_transformers"])):
    if not REPOSITORY:
        raise ModuleNotFoundError('Run `pip install ".[sentence-transformers]"` in the repository.')
    package = "symvec[sentence-transformers] @ git+" + REPOSITORY
    subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", package])
    importlib.invalidate_caches()

# %%
import time
import warnings

import numpy as np

import symvec
from symvec import evaluate, io, plots
from symvec.core import cosine, unit
from symvec.io import datasets

ranks = np.array([1, 2, 12])
print(f"recall at 10          {np.mean(ranks <= 10):.2f}")
print(f"mean reciprocal rank  {np.mean(1 / ranks):.2f}")
print(f"nDCG@10               {np.mean((ranks <= 10) / np.log2(ranks + 1)):.2f}")


# %% [markdown]
# A search usually has two stages. A cheap score picks some fifty candidates out of all documents. A
# dearer score then sorts those fifty, which is called **reranking**. We look at four scores.
#
# ## The cosine
#
# A **bi-encoder** encodes each text alone. The documents' vectors are computed once and stored, so
# a comparison is a single dot product. But a vector is made before we know what it will be compared
# with. It cannot know that the one word *enable* will decide everything.


# %% tags=["hide-input"]
def two_towers(state):
    """Draw a query and a document, each through its own encoder, and return their states."""
    diagram, states = plots.Diagram(), []
    for y, name in ((0, "query"), (90, "document")):
        text, encoder = diagram.label(0, y, name), diagram.box(115, y, "encoder")
        states.append(diagram.vector(230, y, state, cell=14))
        diagram.arrow(text, encoder)
        diagram.arrow(encoder, states[-1])
    return diagram, states


diagram, states = two_towers(4)
meeting = diagram.box(345, 45, "cosine", color="orange")
for state in states:
    diagram.arrow(state, meeting)
plots.show(diagram, "A bi-encoder. The two texts meet only as two vectors.")

# %% [markdown]
# Here is the cosine of all-MiniLM-L6-v2 for a query and three documents. Only the first document
# means the same as the query.

# %% tags=["needs-model"]
warnings.filterwarnings("ignore", "IProgress not found")  # we draw no progress bars
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers.utils import logging

logging.disable_progress_bar()
minilm = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")

query = "The dog chased the cat."
documents = ["A cat was pursued by the dog.", "The cat chased the dog.", "The dog ate the cake."]
for document in documents:
    print(f"{cosine(*minilm.encode([query, document])):.2f}  {document}")

# %% [markdown]
# The sentence with the roles exchanged wins, because it has the same words.
#
# ## Late interaction
#
# We could store a vector for every token instead. Each token of the query then finds its best match
# in the document, and we average those matches. This is **late interaction**
# ([Khattab and Zaharia, 2020](../reference/bibliography.md#khattab2020)). For token vectors
# $\mathbf{q}_1, \dots, \mathbf{q}_n$ and $\mathbf{d}_1, \dots, \mathbf{d}_m$ of length 1,
#
# $$
# s = \frac{1}{n} \sum_{i=1}^{n} \max_{j} \; \mathbf{q}_i \cdot \mathbf{d}_j. \tag{2}
# $$

# %% tags=["hide-input"]
diagram, states = two_towers(np.full((3, 4), 0.3))
best = np.array([[0.9, 0.1, 0.2], [0.2, 0.1, 0.9], [0.1, 0.9, 0.2]])
meeting = diagram.vector(345, 45, best, "best of\neach row", color="orange", cell=16)
for state in states:
    diagram.arrow(state, meeting)
plots.show(diagram, "Late interaction. Every token of one text meets every token of the other.")


# %% tags=["needs-model"]
def token_vectors(texts):
    return [unit(v.cpu().numpy()) for v in minilm.encode(texts, output_value="token_embeddings")]


def late_interaction(first, second):
    return (first @ second.T).max(axis=1).mean()  # equation (2)


for document in documents:
    print(f"{late_interaction(*token_vectors([query, document])):.2f}  {document}")

# %% [markdown]
# We have met this matrix of cosines before. The Tree-LSTM paper compares every node of one tree
# with every node of the other, and keeps the best match in each block of the matrix:
# [dynamic pooling](../tree_lstm/similarity.ipynb#More-than-the-root). Equation (2) is the same
# pooling, with one row as a block. It has a weakness that the blocks partly avoid. *Dog* finds
# *dog* wherever it stands, so the exchange of roles wins again. (Khattab and Zaharia train their
# encoder for this score. We borrow one that was trained for the cosine.)
#
# ## Comparing facts
#
# The encoder [`frames`](beyond.ipynb) puts facts such as (chased, agent, dog) into the vector. That
# separates exchanged roles, but at a price. A paraphrase in other grammar has other facts too, and
# one cosine cannot tell facts that *differ* from facts that *conflict*.
#
# With both sentences at hand, we can. First we make an **alignment**: each word is paired with the
# same word, a synonym or an opposite in the other sentence. Then we ask whether aligned words are
# used in ways that cannot both hold.

# %% tags=["hide-input"]
diagram = plots.Diagram()
rows = {0: ["puppy", "chased", "cat"], 110: ["cat", "chased", "dog"]}
boxes = {}
for y, names in rows.items():
    for place, name in enumerate(names):
        boxes[y, place] = diagram.box(150 * place, y, name, color="green")
    diagram.arrow(boxes[y, 1], boxes[y, 0], "agent", flip=y > 0)
    diagram.arrow(boxes[y, 1], boxes[y, 2], "patient", flip=y > 0)
for place in range(3):
    color = "grey" if place == 1 else "red"
    diagram.arrow(boxes[0, place], boxes[110, 2 - place], head=False, dashed=True, color=color)
plots.show(
    diagram,
    "The facts of two sentences. Dashed lines join aligned words, and are red where the two words "
    "have different roles.",
)

# %% [markdown]
# [`PairScorer`](../reference/api.md#symvec.compare.PairScorer) looks for five kinds of conflict. The
# last three pairs below have none. Facts that merely differ are no conflict, a negation cancels an
# opposite, and numbers are compared by value and unit.

# %%
offline = symvec.PairScorer()
pairs = [
    ("The puppy chased the cat.", "The cat chased the dog."),
    ("a black dog and a white cat", "a white dog and a black cat"),
    ("The drug is safe.", "The drug is not safe."),
    ("How do I enable the alarm?", "How do I disable the alarm?"),
    ("Take 2.5 mg a day.", "Take 25 mg a day."),
    ("The dog chased the cat.", "The dog chased the ball."),
    ("That is not possible.", "That is impossible."),
    ("We walked four km.", "We walked 4,000 metres."),
]
for first, second in pairs:
    conflicts = offline.compare(first, second).conflicts
    print(f"{first} | {second}\n   ", *(conflicts or ["no conflict"]))

# %% [markdown]
# The score starts from the cosine $c$ of a *base* encoder, and only a conflict lowers it. The
# conflicts are found by nine tests. Each test $t$ has a weight $w_t$, fitted on development data:
#
# $$
# s = c \prod_{t \text{ that fire}} (1 - o \, w_t). \tag{3}
# $$
#
# The overlap $o$ is the share of the two texts' content words that are aligned. It is near 1 for two
# versions of one sentence. It is small for a question and a long answer, where a stray *not* should
# cost little. In our first pair all words are aligned, and one test fires, for an exchange.

# %%
weights = io.read_record("pair-weights")["results"]["weights"]
found = offline.compare("The puppy chased the cat.", "The cat chased the dog.")
by_hand = found.similarity * (1 - 1.0 * weights["exchange"])
plots.show(found, "A comparison: the conflict, and what it takes from the cosine.")
plots.expect(np.isclose(found.score, by_hand), "equation (3) to give the package's score")

# %% [markdown]
# Without a base, the cosine is that of a weighted sum of word vectors, and nothing is downloaded.
# Any sentence encoder can take its place.

# %% tags=["needs-model"]
scorer = symvec.PairScorer(base=minilm)
for hit in scorer.rank(query, documents):
    print(f"{hit['score']:.2f}  {documents[hit['corpus_id']]}")

# %% [markdown]
# ## A cross-encoder
#
# A **cross-encoder** is a transformer that reads both texts as one input. Every token attends to the
# other text from the first layer on. Nothing can be stored ahead, so the whole network runs for
# each pair.

# %% tags=["hide-input"]
diagram = plots.Diagram()
network = diagram.box(140, 35, "transformer", height=100)
for y, name in ((0, "query"), (70, "document")):
    diagram.arrow(diagram.label(0, y, name), network.at(0, (y + 15) / 100))
for y, name in ((0, "entails"), (35, "neutral"), (70, "contradicts")):
    diagram.arrow(network.at(1, (y + 15) / 100), diagram.label(250, y, name, align="left"))
plots.show(diagram, "A cross-encoder. The two texts meet before anything is computed.")

# %% [markdown]
# Ours was trained for **natural language inference**: to say whether the first text entails the
# second, contradicts it, or neither. Its score is the probability of entailment minus that of
# contradiction.

# %% tags=["needs-model"]
judge = CrossEncoder("cross-encoder/nli-deberta-v3-xsmall")


def entailment(pairs):
    contradicts, entails, _ = judge.predict(pairs, apply_softmax=True).T
    return entails - contradicts


for document, score in zip(documents, entailment([(query, d) for d in documents]), strict=True):
    print(f"{score:+.1f}  {document}")

# %% [markdown]
# ## Accuracy against cost
#
# SugarCrepe++ ([Dumpala et al., 2024](../reference/bibliography.md#dumpala2024)) gives each of its
# captions a paraphrase and a foil. The foil swaps two words, or replaces one. A score is right if it
# puts the paraphrase above the foil. We take 25 development captions from each of its five parts.

# %% tags=["needs-data"]
parts = datasets.sugarcrepe("dev")
sample = [choice for part in parts.values() for choice in part[:25]]
print(sample[2].text, sample[2].right, *sample[2].wrong, sep="\n")


# %% [markdown]
# The cost is that of a search: one new query against 50 documents, for which everything possible
# was computed beforehand.


# %% tags=["needs-data", "needs-model"]
def cosines(pairs):
    return evaluate.cosines(minilm.encode, [io.Pair(*pair, score=0) for pair in pairs])


asked = [(c.text, other) for c in sample for other in (c.right, *c.wrong)]
firsts, seconds = map(list, zip(*asked, strict=True))
scores = {
    "cosine": cosines(asked),
    "late interaction": list(map(late_interaction, token_vectors(firsts), token_vectors(seconds))),
    "facts": scorer.predict(asked),
    "cross-encoder": entailment(asked),
}
accuracy = {name: np.mean(np.greater(s[0::2], s[1::2])) for name, s in scores.items()}

stored = seconds[:50]
vectors, tokens, index = minilm.encode(stored), token_vectors(stored), scorer.index(stored)
searches = {
    "cosine": lambda q: vectors @ minilm.encode(q),
    "late interaction": lambda q: list(
        map(late_interaction, token_vectors([q]) * len(tokens), tokens)
    ),
    "facts": index.search,
    "cross-encoder": lambda q: entailment([(q, document) for document in stored]),
}


# %% tags=["needs-data", "needs-model", "hide-input"]
def milliseconds(search, query):
    start = time.process_time()
    search(query)
    return 1000 * (time.process_time() - start)


cost = {name: milliseconds(search, firsts[-1]) for name, search in searches.items()}
figure, ax = plots.subplots(size=(6.0, 3.4))
for name in scores:
    ax.plot(cost[name], accuracy[name], "o", markersize=8)
    shift = -14 if name == "late interaction" else 8
    ax.annotate(
        name, (cost[name], accuracy[name]), (0, shift), textcoords="offset points", ha="center"
    )
ax.set(
    xscale="log", xlabel="milliseconds of CPU time a search", ylabel="accuracy", ylim=(0.2, 1.08)
)
ax.margins(x=0.2)
plots.show(
    figure, "Accuracy on 125 captions against the cost of one search, on a logarithmic axis."
)
plots.expect(
    accuracy["cross-encoder"] > accuracy["facts"] > accuracy["cosine"] + 0.15,
    "the cross-encoder to be the most accurate, and the facts well above the cosine",
)
plots.expect(cost["cross-encoder"] > 5 * cost["facts"], "the cross-encoder to cost far more")

# %% [markdown]
# The cross-encoder is the most accurate, and by far the slowest. Comparing facts closes much of the
# gap at a small part of its cost, and names its reason. The [speed page](../reference/speed.ipynb)
# has a more careful timing.
#
# That was a small sample of one development set. The next table is from a recorded run on test sets.
# SemAntoNeg ([Vahtola et al., 2022](../reference/bibliography.md#vahtola2022)) asks whether *not fat*
# is nearer to *thin* than to *fat* and *not thin*. The last column gives the scorer the
# cross-encoder as a `verifier`, whose verdict can lower a score further.

# %% tags=["hide-input"]
recorded = io.read_record("pairs")["results"]
SETS = {
    "sts3k": "STS3k",
    "paws": "PAWS",
    "sts14": "STS 2014",
    "sick": "SICK",
    "swap_obj": "swapped object",
    "swap_att": "swapped attribute",
    "replace_rel": "replaced relation",
    "replace_att": "replaced attribute",
    "replace_obj": "replaced object",
    "semantoneg": "SemAntoNeg",
    "counterfactual": "counterfactual entailment",
}
SYSTEMS = {
    "minilm": "cosine",
    "frames+minilm": "frames",
    "scorer+minilm": "facts",
    "cross-encoder": "cross-encoder",
    "scorer+minilm+verifier": "facts, verified",
}
figures = recorded["sample"]
plots.table(
    ["", *SYSTEMS.values()],
    [[name, *(figures[system][key] for system in SYSTEMS)] for key, name in SETS.items()],
    caption="Test sets, or samples of them, with MiniLM as the base. STS3k, STS 2014 and SICK give "
    "Spearman's correlation; PAWS and entailment the area under the ROC curve; the rest accuracy.",
)
wins = sum(figures["cross-encoder"][key] > figures["scorer+minilm"][key] for key in SETS)
plots.expect(wins > len(SETS) / 2, "the cross-encoder to beat the facts on most sets")

# %% [markdown]
# The cross-encoder is more accurate than our comparison on most of these sets. It loses where
# people rated *how similar* two sentences are, which is not the question that it was trained on.
# Look also at the three rows of replaced words. There `frames` falls far below the plain cosine,
# and the comparison of facts avoids nearly all of that fall. On STS3k, `frames` is ahead of it. The
# [results page](../reference/results.ipynb#The-pair-scorer) has the whole sets, and says which of
# them influenced the design.
#
# ## A semantic cache
#
# A **semantic cache** stores questions with their answers. A new question gets a stored answer if
# its best score reaches a threshold. That is a *hit*. A miss only costs time, but a *false hit*
# serves a wrong answer. So we state the rate of false hits that we accept, and derive the threshold.
#
# Let the captions stand for stored questions. A paraphrase should hit and a foil should not. We set
# the threshold so that 10% of the foils reach it in one half of the data, and try it on the other.

# %% tags=["needs-data", "needs-model"]
false_hit_rate = 0.10

choices = [choice for part in parts.values() for choice in part[25:105]]
asked = [(c.text, other) for c in choices for other in (c.right, *c.wrong)]
rows, thresholds, hits = [], {}, {}
for name, found in (("cosine", cosines(asked)), ("facts", scorer.predict(asked))):
    paraphrases, foils = found.reshape(-1, 2).T
    thresholds[name] = np.quantile(foils[0::2], 1 - false_hit_rate)
    hits[name] = np.mean(paraphrases[1::2] >= thresholds[name])
    rows.append([name, thresholds[name], np.mean(foils[1::2] >= thresholds[name]), hits[name]])

# %% tags=["needs-data", "needs-model", "hide-input", "nbval-ignore-output"]
plots.table(
    ["score", "threshold", "foils that hit", "paraphrases that hit"],
    rows,
    caption="Thresholds chosen on 200 captions, and tried on 200 others.",
)
plots.expect(hits["facts"] > hits["cosine"] + 0.2, "far more true hits with the facts")

# %% [markdown]
# To keep the foils out, the cosine needs a threshold so high that few paraphrases reach it. With the
# facts, far more do. The rate of false hits on the second half is not exactly the one that we asked
# for, since 200 foils are a small sample. These foils are harder than most real questions, and the
# weights were fitted on these development captions, among others. For a real cache, choose the
# threshold on pairs from its own traffic.
#
# The cache itself takes a few lines. An index parses and encodes each question once, and can grow.

# %% tags=["needs-data", "needs-model"]
answers = {"How do I disable the alarm?": "Hold the red button for five seconds."}
cache, stored_answers = scorer.index(list(answers)), list(answers.values())

for question in ["How can I disable the alarm?", "How do I enable the alarm?"]:
    close = [number for number, score in cache.search(question) if score >= thresholds["facts"]]
    if close:
        print(question, "Hit:", stored_answers[close[0]])
    else:
        print(question, "Miss.")
        cache.add(question)
        stored_answers.append("(a new answer)")

# %% [markdown]
# If your vectors are in a vector database, keep them there. Ask the database for its 50 nearest
# texts, and pass those to `scorer.rank(query, texts)`. Each `corpus_id` is a place in that list.
#
# ## Where it fails
#
# The first two pairs below mean different things, and get no conflict. The last two mean the same,
# and get one.

# %%
for first, second in [
    ("A man feeds a horse.", "A man feeds a goat."),
    ("You must wear a helmet.", "You may wear a helmet."),
    ("The lamp is on the left of the bed.", "The bed is next to the lamp, on its right."),
    ("She sat in a dark room.", "She sat in a dimly lit room."),
]:
    conflicts = offline.compare(first, second).conflicts
    print(f"{first} | {second}\n   ", *(conflicts or ["no conflict"]))

# %% [markdown]
# The scorer knows only what WordNet and a few word lists tell it. It does not know that a horse is
# no goat, and it reads no modal verbs, tenses or idioms. Where the parser errs, it can see a
# conflict that is not there. A false conflict lowers the right answer, so reranking is not quite
# free even on ordinary queries.

# %% tags=["hide-input"]
searched = recorded["retrieval"]["minilm"]
names = {"answers": "web questions and their answers", "captions": "paraphrases and their captions"}
plots.table(
    ["queries and documents", "queries", "cosine", "reranked by facts"],
    [
        [name, *(searched[key][c] for c in ("queries", "cosine", "scorer"))]
        for key, name in names.items()
    ],
    digits=3,
    caption="nDCG@10, as in equation (1), in ordinary retrieval on test data. The base is MiniLM.",
)
for name, share in recorded["false_conflicts"].items():
    print(f"{name}: {share:.0%} of the true paraphrases get a conflict")

# %% [markdown]
# ## Summary
#
# - A search picks candidates by cosine and reranks them. Recall, reciprocal rank and nDCG judge it.
# - The earlier two texts meet in the computation, the less can be stored, and the more a pair costs.
# - Aligning two sentences lets us tell facts that conflict from facts that differ. It is cheap, and
#   gives a reason. It also gives a few true paraphrases a false conflict.
# - A cross-encoder is more accurate on most of our sets. It is much slower, and gives no reason.
# - A cache's threshold follows from the rate of false hits that you accept.
#
# ## Exercises

# %% [markdown] tags=["live"]
# ### Exercise 1

# %% [markdown]
# **1.** Equation (2) is not symmetric. Which order scores higher for *a dog* and *a dog in a red
# coat*? Why is that useful in a search?

# %% [markdown] tags=["live"]
# #### Solution

# %% [markdown] tags=["solution"]
# The short text as the query scores higher, since each of its tokens finds a match. In a search, a
# document should not be punished for saying more than was asked.

# %% tags=["solution", "needs-model"]
short, long = token_vectors(["a dog", "a dog in a red coat"])
print(f"{late_interaction(short, long):.1f} against {late_interaction(long, short):.1f}")

# %% [markdown] tags=["live"]
# ### Exercise 2

# %% [markdown]
# **2.** Give the scorer the cross-encoder as its verifier. Does it now separate the horse from the
# goat?

# %% [markdown] tags=["live"]
# #### Solution

# %% [markdown] tags=["solution"]
# Yes. The verifier finds a contradiction where the facts merely differ. In `search` it is asked
# only about the best few candidates, which keeps most of its cost away.

# %% tags=["solution", "needs-model"]
pair = ("A man feeds a horse.", "A man feeds a goat.")
verified = symvec.PairScorer(base=minilm, verifier=judge)
print(f"alone {scorer.predict(pair):.1f}, verified {verified.predict(pair):.1f}")

# %% [markdown] tags=["live"]
# ### Exercise 3

# %% [markdown]
# **3.** *(Open.)* In WordNet, *horse* and *goat* have a close common ancestor. Count two such nouns
# in the same role as a conflict. What do you gain on the replaced objects of SugarCrepe++, and what
# do you lose on STS 2013? Use development data only.
#
# ## Further reading
#
# - Chapter 8 of [Manning et al. (2008)](../reference/bibliography.md#manning2008) explains how
#   retrieval is evaluated.
# - [Reimers and Gurevych (2019)](../reference/bibliography.md#reimers2019) weigh bi-encoders against
#   cross-encoders.
# - [Dagan et al. (2013)](../reference/bibliography.md#dagan2013) survey textual entailment, including
#   systems that align two sentences and then look for mismatches.

# %% [markdown] tags=["next"]
# **Next:** [Attention as a soft lookup](../inside/attention.ipynb)
