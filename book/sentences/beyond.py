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
# # Beyond the bag of words
#
# In the paper, and in our repeat of it, the best sentence embedding came from adding up the words.
# But a sum cannot tell who chases whom. Can one vector score well, and still keep who did what?
#
# **After this chapter you can**
#
# - turn a dependency tree into semantic roles, and score those against PropBank;
# - bind the roles into one vector, so that a swap of two words lowers a cosine;
# - weigh what that structure gains against what it costs.
#
# We build the encoder `frames`, which needs no training. Its one idea is the survey's: bind symbols
# to their roles by circular convolution.

# %% tags=["setup"]
# Install the book's package if it is missing, as on Colab. An installed torch is kept.
import importlib.util
import subprocess
import sys

REPOSITORY = ""
if importlib.util.find_spec("symvec") is None:
    if not REPOSITORY:
        raise ModuleNotFoundError("Run `pip install .` in a copy of the book's repository first.")
    package = "git+" + REPOSITORY
    subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", package])
    importlib.invalidate_caches()

# %%
import numpy as np

import symvec
from symvec import compose, evaluate, io, plots, syntax
from symvec.core import cosine, unit

frames = symvec.load("frames")

# %% [markdown]
# ## The binding problem
#
# Take a sentence of two clauses. Compare it with its passive, and with a sentence in which the two
# victims are swapped. A reader finds the passive nearer.

# %%
sentence = "The dog chased the cat and the fox bit the hen."
others = {
    "passive": "The cat was chased by the dog and the hen was bitten by the fox.",
    "swap": "The dog chased the hen and the fox bit the cat.",
}
names = ("mean", "tree-dep", "roles", "frames")
rows = [[name, *symvec.load(name).similarity(sentence, [*others.values()])] for name in names]
plots.table(["encoder", *others], rows, caption="Cosines with the sentence.")

# %% [markdown]
# The mean sees the same words in the swap, so their cosine is 1. The Tree-LSTM could tell the two
# apart, but its training never required that. The encoder
# [`roles`](../reference/results.ipynb#The-encoder-roles) marks each noun as an **agent**, who acts,
# or a **patient**, who is acted on. That is still not enough. Both sentences have the agents *dog*
# and *fox*, and the patients *cat* and *hen*.
#
# What is lost is which goes with which. That is the **binding problem**: once the features of two
# things are added into one vector, nothing says whose they are. *A black dog and a white cat* has it
# too. The cure is to bind each participant to its role *and* to its verb before adding.
#
# ## Semantic roles
#
# In *Ann opened the door* the door is the object. In *The door was opened by Ann* it is the subject.
# Its part in the event is the same, and that part is its **semantic role**.
# [Fillmore (1968)](../reference/bibliography.md#fillmore1968) proposed that a short list of such
# roles, with the agent and the instrument among them, lies beneath the grammar of every sentence.
#
# No list has been agreed on, because the borders are unclear. Is the wind that opens a door an
# agent? [Dowty (1991)](../reference/bibliography.md#dowty1991) kept only two **proto-roles**, and
# made them a matter of degree. A proto-agent tends to intend, perceive, cause or move. A
# proto-patient tends to change, or to be affected. Of a verb's two participants, the one that is more
# like an agent becomes the subject of the active clause.
#
# Two large projects then labelled real text. FrameNet
# ([Baker et al., 1998](../reference/bibliography.md#baker1998)) gives each kind of situation its own
# roles, such as buyer, seller and goods. **PropBank**
# ([Palmer et al., 2005](../reference/bibliography.md#palmer2005)) numbers the arguments of each verb:
# ARG0 is its proto-agent, and ARG1 its proto-patient. Finding the roles in a sentence is called
# **semantic role labelling**.
#
# ## From a tree to its facts
#
# We want triples of a head, a role and a dependent, such as (chased, agent, dog). We call each a
# **fact**. The parser's tree is the place to start.

# %%
tree = syntax.parse(["The cat was chased by a black dog."])[0]
plots.show(tree, "In a passive, the subject is not the one who acts.")

# %% [markdown]
# The tree's relations are grammatical, so many different trees say the same thing.
# [`syntax.facts`](../reference/api.md#symvec.syntax.facts) rewrites a tree with about fifty small
# rules. A passive becomes its active. A **nominalisation**, a noun that stands for a verb, gets the
# verb's roles. *After* becomes *before*, with its two sides exchanged. The function's page lists the
# roles, and says which relations of Universal Dependencies the rules read.

# %%
texts = [
    "The cat was chased by a black dog.",
    "Google's acquisition of YouTube",
    "YouTube Acquired By Google",
    "The price rose from 5 to 9.",
    "Ben is shorter than Tom.",
    "She left after she ate.",
    "Exxon merged with Mobil.",
    "He was unable to swim.",
    "He does not smoke or drink.",
    "I ordered tea rather than coffee.",
    "Turn off the lamp.",
]
facts = [" ".join(map(str, syntax.facts(tree))) for tree in syntax.parse(texts)]
plots.table(["text", "facts"], zip(texts, facts, strict=True))

# %% [markdown]
# Two rows need a word. A price does not act, yet it is the `agent` of *rose*. Our `agent` and
# `patient` are proto-roles, read off the grammar: they are the subject and the object of the plain
# active clause.
#
# In *Ben is shorter than Tom*, it is Tom who has the role `more`. The rules turn each comparison to
# one scale, here height, and Tom has more of it. So *Tom is taller than Ben* gives both men the same
# roles.
#
# ## Are the facts true?
#
# PropBank's annotators marked the English Web Treebank, so we can check. We compare `agent` with
# ARG0, and `patient` with ARG1. Precision is the share of our facts that they marked too. Recall is
# the share of theirs that we found, and F1 is the harmonic mean of the two.
#
# [`evaluate.propbank`](../reference/api.md#symvec.evaluate.propbank) scores any function in this way.
# Our baseline uses grammar alone: subjects are agents and objects are patients, and the reverse in a
# passive. We run both on the parser's trees, and on the gold trees that people made.

# %% tags=["hide-input"]
propbank = io.read_record("propbank")["results"]["test"]
rows = []
for source in ("raw text", "gold trees"):
    for name, found in propbank.items():
        verbs, nouns = found[source]["verbs"], found[source]["nouns"]
        rows.append([name, source, verbs["precision"], verbs["recall"], verbs["f1"], nouns["f1"]])
plots.table(
    ["roles from", "input", "precision", "recall", "F1", "F1 for nouns"],
    rows,
    digits=3,
    caption="PropBank's test set. All columns but the last are for verbs.",
)

# %% [markdown]
# The rules gain on the baseline in recall. They find participants that the tree does not attach to
# the verb, such as the subject of *leave* in *she wants to leave*. Still, about one fact in six is
# wrong. Gold trees remove about 40% of the errors, so those are the parser's. For nouns such as
# *acquisition*, the rules miss most roles.
#
# The measure forgives two differences of convention. PropBank marks only the first word of *Ann and
# Bob*. It also makes the door of *the door opened* an ARG1, and there we accept either role. The
# [results page](../reference/results.ipynb) has the scores without that allowance, and what each
# rule is worth.
#
# ## Binding a fact
#
# A fact becomes a [holographic reduced representation](../composition/holographic.ipynb). The head
# and the dependent are word vectors, and the role is a fixed random vector.

# %% tags=["hide-input"]
diagram = plots.Diagram()
head = diagram.vector(0, 0, 4, "chased", side="left")
dependent = diagram.vector(0, 60, 4, "dog", side="left")
role = diagram.vector(0, 120, 4, "agent", side="left", color="purple")
first = diagram.box(90, 0, "$P_1$", color="orange")
second = diagram.box(90, 60, "$P_2$", color="orange")
pair = diagram.operator(160, 60, "∗")
fact = diagram.operator(215, 120, "∗")
plus = diagram.operator(270, 120, "+")
rest = diagram.label(270, 45, "the other\nfacts")
total = diagram.vector(345, 120, 4, r"$\mathbf{f}$")
for start, end in [(head, first), (dependent, second), (second, pair), (role, fact)]:
    diagram.arrow(start, end)
for start, end in [(fact, plus), (rest, plus), (plus, total)]:
    diagram.arrow(start, end)
diagram.arrow(first, pair, route="-|")
diagram.arrow(pair, fact, route="-|")
plots.show(diagram, "Two convolutions make a fact, and a sum holds all the facts of a sentence.")

# %% [markdown]
# Convolution is commutative, so by itself it would confuse the head $\mathbf{h}$ with the dependent
# $\mathbf{d}$. Two fixed permutations, $P_1$ and $P_2$, tell them apart. With the role's vector
# $\mathbf{r}$, one fact is
#
# $$
# \mathbf{b}(\mathbf{h}, \mathbf{r}, \mathbf{d}) = \mathbf{r} \ast P_1 \mathbf{h} \ast P_2 \mathbf{d}. \tag{1}
# $$
#
# A sentence's vector $\mathbf{f}$ is the sum of its facts. The dot product of two bound facts is, on
# average over the random choices, the product of three dot products. So for two sentences, with facts
# numbered by $i$ and $j$,
#
# $$
# \begin{aligned}
# & \mathbf{f} \cdot \mathbf{f}' \approx \\
# & \sum_{i,\, j} (\mathbf{r}_i \cdot \mathbf{r}'_j)
# (\mathbf{h}_i \cdot \mathbf{h}'_j)
# (\mathbf{d}_i \cdot \mathbf{d}'_j).
# \end{aligned} \tag{2}
# $$
#
# One dot product compares every fact with every other. Two facts count only if they have the same
# role, and then as much as their words are alike. This is the survey's
# [convolution conjecture](../composition/additive.ipynb), made true by design. Let us compute both
# sides of equation (2).

# %%
dim = 1024  # at least 256, the length of a word vector
word_vectors = io.subword_table()
role_vectors = compose.RandomSigns(dim)
shuffled = compose.ShuffledConvolution(dim)


def filler(word):
    return np.pad(unit(word_vectors([word])[0]), (0, dim - 256))


def bound(facts):
    return sum(
        compose.bind(role_vectors([role])[0], shuffled.bind(filler(head), filler(dependent)))
        for head, role, dependent in facts
    )


def exact(ours, theirs):
    return sum(
        (filler(a.head) @ filler(b.head)) * (filler(a.dependent) @ filler(b.dependent))
        for a in ours
        for b in theirs
        if a.role == b.role
    )


variants = {
    "the same": sentence,
    "like words": "The puppy chased the kitten and the fox bit the chicken.",
    "swap": others["swap"],
    "unrelated": "The bank raised the rate and the firm cut the jobs.",
}
found = [syntax.facts(tree) for tree in syntax.parse(variants.values())]
sums = np.array([[exact(found[0], f), bound(found[0]) @ bound(f)] for f in found])
plots.table(
    ["", "exact sum", "dot product"], [[n, *s] for n, s in zip(variants, sums, strict=True)]
)
error = np.abs(sums[:, 0] - sums[:, 1]).max()
plots.expect(error < 10 / dim**0.5, "the dot product to be near the exact sum")

# %% [markdown]
# The sentence matches itself in four facts. It matches the swap in little more than the two agents.
# The dot product follows the exact sum, up to a crosstalk that shrinks as $1/\sqrt{d}$ with the
# number of dimensions $d$.
#
# ## Making a swap count against a match
#
# With random roles, a swapped fact is merely *unrelated* to the original: their dot product is near
# 0. A swap would lower the cosine more if that dot product were negative. We make it so in three
# ways.
#
# **Opposed roles.** *The dog chased the cat* has (chased, agent, dog), and its swap has (chased,
# patient, dog). Only the role differs. So we make the patient's vector point nearly against the
# agent's. With a random unit vector $\mathbf{u}$,
#
# $$
# \mathbf{r}_{\text{patient}} = -0.8\, \mathbf{r}_{\text{agent}} + 0.6\, \mathbf{u}. \tag{3}
# $$
#
# By equation (2), the two facts now have a dot product of about −0.8. The goal opposes the source in
# the same way, and `less` opposes `more`.
#
# **Reversals.** *She ate before she left* has (ate, before, left), and its swap has (left, before,
# ate). Here the head and the dependent change places. So we subtract a share $s$ of the reversed
# fact, and store
#
# $$
# \frac{\mathbf{b}(\mathbf{h}, \mathbf{r}, \mathbf{d}) - s\, \mathbf{b}(\mathbf{d}, \mathbf{r}, \mathbf{h})}
# {\sqrt{1 + s^2}}. \tag{4}
# $$
#
# A fact and its reverse then have the dot product $-2s / (1 + s^2)$. For `before`, $s$ is 0.8, which
# gives −0.98.
#
# **Mismatches.** Our first sentence has two facts with the same role, (chased, patient, cat) and
# (bit, patient, hen). Swapping their dependents gives two facts that it does not state: (chased,
# patient, hen) and (bit, patient, cat). We subtract these from its vector, with the weight $c = 0.75$:
#
# $$
# \begin{aligned}
# & \mathbf{b}(\mathbf{h}_1, \mathbf{r}, \mathbf{d}_1) + \mathbf{b}(\mathbf{h}_2, \mathbf{r}, \mathbf{d}_2) \\
# & - c\, \mathbf{b}(\mathbf{h}_1, \mathbf{r}, \mathbf{d}_2) \\
# & - c\, \mathbf{b}(\mathbf{h}_2, \mathbf{r}, \mathbf{d}_1).
# \end{aligned} \tag{5}
# $$
#
# A sentence that does state them now has a negative dot product with that part of ours.
#
# ## The whole vector
#
# A fact matches only if both of its words do, which is too strict when a paraphrase changes the verb.
# So the vector has three more parts beside the facts.

# %% tags=["hide-input"]
diagram = plots.Diagram()
text = diagram.box(0, 0, "sentence", color="grey")
parser = diagram.box(125, 0, "parser")
rules = diagram.box(240, 0, "rules", color="orange")
diagram.arrow(text, parser)
diagram.arrow(parser, rules, "tree")
places = {"topic": (0, 5), "roles": (110, 5), "facts": (240, 7), "negation": (345, 1)}
for name, (x, cells) in places.items():
    size = frames.parts[name].stop - frames.parts[name].start
    part = diagram.vector(x, 95, cells, f"{name}\n{size}")
    if name == "topic":
        diagram.arrow(text, part, "words")
    else:
        diagram.arrow(rules.bottom, part.top, route="|-|")
plots.show(diagram, "The four parts of the vector lie side by side. Each has its size below it.")

# %% [markdown]
# The *topic* is a bag of words. It evens out the lengths of the word vectors, so that no one word
# drowns the rest. The *roles* part binds each word to its role alone, whatever the verb. It also holds
# a little word order: early words lean towards the agent's role, which helps where the parser fails.
# The last dimension says whether anything is negated.
#
# With the parts side by side, the cosine is a sum of one term for each.
# [`explain`](../reference/api.md#symvec.encoders.FramesEncoder) shows those terms, and pairs off
# the facts.

# %%
why = frames.explain(sentence, others["swap"])
plots.show(why, "The topics are the same. Two facts agree and two conflict, so they nearly cancel.")
plots.expect(len(why.agree) == len(why.conflict) == 2, "two facts to agree and two to conflict")

# %% [markdown]
# ## What each part adds
#
# We now add the parts one at a time, and score each step on development sets. STS and SICK ask for
# the correlation of cosines with people's ratings. PAWS has pairs with nearly the same words, and asks
# which are paraphrases; guessing scores 0.5.
#
# The last column is the accuracy on our own triples: is a sentence nearer to its paraphrase than to a
# foil with nearly its own words? They are model-written, and we developed the rules on them, so they
# prove nothing.

# %% tags=["hide-input"]
parts = io.read_record("frames-parts")["results"]
plots.table(
    ["development data", "STS 2012-13", "SICK", "PAWS", "constructions"],
    [[name, *row.values()] for name, row in parts.items()],
    digits=3,
)

# %% [markdown]
# Evening out the words is what helps on STS. The negation helps on SICK, which is full of negated
# sentences; do not expect as much elsewhere. On PAWS a bag of words can only guess. The roles and
# the facts raise that score to 0.71, and together they lower the STS score by 0.01.
#
# The last three rows test equations (3) to (5). Mismatches add more than 0.03 on PAWS. Opposed roles
# and reversals help on our own triples, but hardly change a score on data that others made.
#
# ## The trade-off
#
# The argument `structure=` sets the squared length of the roles and the facts together, with the
# topic's at 1. More structure catches more swaps. It also punishes a paraphrase that uses other
# grammar, and every error of the parser. We raised it until the score on the news headlines of STS
# 2013 fell to that of the untrained mean. That gave the default, 0.5.
#
# `frames` can also take another encoder as its base, as in
# `symvec.load("frames", base="all-MiniLM-L6-v2")`. The base's vector then takes 65% of the topic's
# weight, and our bag of words keeps the rest. So the base changes two things at once. The rows with
# `structure=0` show the mixture alone.

# %% tags=["hide-input"]
record = io.read_record("frames")
scores, controls = record["results"]["scores"], record["results"]["controls"]
order = ["mean", "tree-dep", "roles", "frames, structure=0", "frames"]
order += ["minilm", "frames+minilm, structure=0", "frames+minilm"]
systems = {name: (scores | controls)[name] for name in order}
header = ["encoder", "STS 2014", "SICK", "STS3k", "PAWS"]
rows = [
    [name, row["sts14"], row["sick"], row["sts3k"][0], row["paws"][0]]
    for name, row in systems.items()
]
plots.table(
    header,
    rows,
    digits=3,
    highest=header[1:],
    caption="Test sets, by plain cosine: Spearman's correlation, but for PAWS the ROC area.",
)
lstm = io.read_record("paper-structure")["results"]["scores"]["rnn"]
print(f"PAWS, a sequential LSTM: {lstm['paws'][0]:.3f}")
print(f"PAWS, a bag of bigrams:  {controls['bag of bigrams']['paws'][0]:.3f}")

# %% [markdown]
# Structure costs about 0.03 of STS 2014, with a base or without one. That leaves `frames` level with
# the mean of its word vectors, and `frames+minilm` below MiniLM. In return, both gain on the other
# three sets. On STS3k and PAWS, which vary structure, they are far ahead of the transformer. The
# [results page](../reference/results.ipynb#Where-structure-matters) has the intervals.
#
# But look at the two controls below the table. A sequential LSTM, and even a plain count of bigrams,
# come close to `frames` on PAWS. Neither knows a role, so much of PAWS can be solved by word order.
#
# > **A caution.** These four sets shaped the design. We tried the weights of a prototype against
# > their test pairs, and the architecture followed from what worked. Only the constants were then
# > chosen afresh, on development data. So the scores above may be too high.
#
# Two other sets played no part in the design. In SugarCrepe++
# ([Dumpala et al., 2024](../reference/bibliography.md#dumpala2024)), a caption should be nearer to its
# paraphrase than to a foil. The foil swaps two of the caption's words, or replaces one. In SemAntoNeg
# ([Vahtola et al., 2022](../reference/bibliography.md#vahtola2022)), *not fat* should be nearer to
# *thin* than to *fat* or *not thin*.

# %% tags=["hide-input"]
foils = {
    "swap_obj": "objects swapped",
    "swap_att": "attributes swapped",
    "replace_obj": "object replaced",
    "replace_att": "attribute replaced",
    "replace_rel": "relation replaced",
}
shown = ["frames, structure=0", "frames", "minilm", "frames+minilm"]
rows = [
    [label, *(systems[name]["sugarcrepe"][part][0] for name in shown)]
    for part, label in foils.items()
]
rows.append(["SemAntoNeg", *(systems[name]["semantoneg"][0] for name in shown)])
plots.table(["foil", *shown], rows, caption="Accuracy on test sets that the design never saw.")

# %% [markdown]
# Here `frames` trades one blindness for another. It catches many more swaps than MiniLM does. But
# where a word is replaced, it does much worse. A paraphrase in other grammar has other facts, while
# the foil keeps nearly all of them. One cosine cannot tell facts that *differ* from facts that
# *conflict*. SemAntoNeg defeats every encoder here. Both problems call for
# [comparing the two sentences](comparing.ipynb) directly.
#
# The curves below turn `structure` from 0 to 2. The crosses are systems that
# [Fodor et al. (2025)](../reference/bibliography.md#fodor2025) tested and did not train on STS3k,
# recomputed from the scores for each pair in their repository. DefSent is a transformer trained on
# dictionary definitions ([Tsukagoshi et al., 2021](../reference/bibliography.md#tsukagoshi2021)).
# VerbNet-CN compares two parses, and makes no vector.

# %% tags=["hide-input"]
published = {  # all, ordinary and adversarial pairs
    "DefSent": (0.701, 0.862, 0.494),
    "VerbNet-CN": (0.695, 0.672, 0.702),
    "OpenAI": (0.598, 0.890, 0.184),
    "SentenceBERT": (0.580, 0.866, 0.145),
}
panels = [("sts14", "sts3k"), ("sts3k-ordinary", "sts3k-adversarial")]
figure, axes = plots.subplots(1, 2, size=(6.8, 3.6))
for ax, keys in zip(axes, panels, strict=True):
    for number, (name, curve) in enumerate(record["results"]["curves"].items()):
        points = [[np.ravel(row[key])[0] for row in [*curve, scores[name]]] for key in keys]
        ax.plot(points[0][:-1], points[1][:-1], ".-", color=f"C{number}", label=name)
        ax.plot(points[0][-1], points[1][-1], "o", color=f"C{number}", markersize=9)
axes[0].axhline(published["DefSent"][0], color="C7", linestyle="--", label="DefSent, on STS3k")
axes[0].set(xlabel="STS 2014", ylabel="STS3k, all pairs")
axes[0].legend(loc="lower left")
for name, (_, ordinary, adversarial) in published.items():
    axes[1].plot(ordinary, adversarial, "x", color="C7")
    axes[1].annotate(name, (ordinary, adversarial), (5, -3), textcoords="offset points", size=8)
axes[1].set(xlabel="STS3k, ordinary pairs", ylabel="STS3k, adversarial pairs", xlim=(0.62, 0.98))
plots.show(
    figure, "More structure moves each curve up, and then left. Large dots are the defaults."
)

# %% [markdown]
# The first steps of structure are nearly free. Then the curves bend: people who rate STS forgive a
# change of grammar, and those who rate STS3k do not forgive a change of role. By itself `frames`
# stays below DefSent on STS3k at every weight. It is level with it on the adversarial pairs, and
# behind on the ordinary ones, where knowing the words matters most. With MiniLM as its base it
# passes DefSent's figure, by less than its interval. These curves are on test sets, so choose your
# own weight on your own data.
#
# ## Reading it back
#
# The survey asks of every representation whether it can be decoded.
# [`describe`](../reference/api.md#symvec.encoders.FramesEncoder) gets nothing but the vector.

# %%
vector = frames.encode("The old farmer did not sell his tractor to Maria.")
print(*frames.describe(vector), sep="\n")

# %% [markdown]
# Unbinding one role at a time would be too noisy. But the vector is a sum of *few* things from a
# known list, and [matching pursuit](../symbols/random_projection.ipynb) can find them. It takes the
# item that best matches what is left of the vector, fits all the chosen items again by least
# squares, and repeats until nothing is left.
#
# A first pursuit finds the words in the topic, and spells a rare name from its subword tokens. A
# second tries every role between every two of those words. A word that cannot be read for certain
# is shown as `?`, with a warning.

# %% tags=["hide-input"]
reading = io.read_record("frames-reading")["results"]
figure, ax = plots.subplots(size=(6.8, 3))
sources = {"sick": "SICK: plain captions", "ewt": "EWT: text from the web"}
for source, label in sources.items():
    bands = [band for band in reading[source]["by_length"] if band["sentences"] >= 10]
    ax.plot([band["words"] for band in bands], [band["f1"] for band in bands], "o-", label=label)
ax.set(xlabel="words in the sentence", ylabel="F1 of the facts read back", ylim=(0, 1.03))
ax.legend()
plots.show(figure, "Plain sentences come back nearly whole. Long ones from the web do not.")
for source, label in sources.items():
    short = reading[source]["short"]
    print(f"{label}, up to 12 words: F1 {short['f1']:.2f}, {short['mean_seconds']:.2f} s each")

# %% [markdown]
# Plain sentences come back almost whole, even at twenty words. Text from the web is harder at any
# length. An address is in no list, and the tokens of a rare name can be joined in
# the wrong order. In a long sentence there are also too many tokens for 256 dimensions to tell
# apart.
#
# This F1 compares what is read with what was *encoded*, true or not. So it leaves out the errors that
# PropBank showed. And what we can read, so can anyone: store these vectors as carefully as their text.
#
# ## Where it fails
#
# In each of these triples, the paraphrase should be nearer than the foil.

# %%
triples = [
    ("The dog chased the cat.", "The cat fled from the dog.", "The cat chased the dog."),
    ("The drug is not safe.", "The drug is dangerous.", "The drug is safe."),
    ("He may leave.", "Perhaps he will go.", "He must leave."),
]
rows = [[*triple, *frames.similarity(triple[0], [*triple[1:]])] for triple in triples]
plots.table(["sentence", "paraphrase", "foil", "with paraphrase", "with foil"], rows)

# %% [markdown]
# The first is right only by a hair. Our roles are close to the grammar, and whoever flees is the
# one who acts: the rules do not know that *flee* is the converse of *chase*. Nor do they know
# antonyms, so *not safe* is nearer to *safe* than to *dangerous*. Tense and modal verbs make no
# facts at all, and a pronoun is never tied to what it refers to. Last, every slip of the parser
# becomes a wrong fact.
#
# ## Summary
#
# - A sum of words, or of words in roles, loses which goes with which. Binding head, role and
#   dependent keeps it, and a dot product then compares all pairs of facts at once.
# - The facts come from a parser and from rules. For verbs, about five in six agree with PropBank.
# - Opposed roles, reversals and mismatches make a swap count against a match.
# - Structure has a price. It takes 640 of the 897 dimensions and a third of the squared length, and
#   it lowers the cosine of a paraphrase in other grammar. No one weight is best for every benchmark.
# - Nothing is learned, so the vector can be read back and explained.
#
# ## Exercises

# %% [markdown] tags=["live"]
# ### Exercise 1

# %% [markdown]
# **1.** Two sentences have the same topic, and exactly opposite structure. If the structure has the
# squared length $w$, what is their cosine? Compare with the encoder at several values of
# `structure`.

# %% [markdown] tags=["live"]
# #### Solution

# %% [markdown] tags=["solution"]
# The dot product is $1 - w$, and each squared length is $1 + w$. The encoder's cosine is higher,
# since its opposites are not exact.

# %% tags=["solution"]
pair = "The dog chased the cat.", "The cat chased the dog."
rows = [
    [w, (1 - w) / (1 + w), symvec.load("frames", structure=w).similarity(*pair)]
    for w in (0.0, 0.2, 0.5, 1.0)
]
plots.table(["structure", "(1 - w) / (1 + w)", "encoder"], rows)

# %% [markdown] tags=["live"]
# ### Exercise 2

# %% [markdown]
# **2.** Which part tells *a black dog and a white cat* from *a white dog and a black cat*? Use
# `frames.parts`.

# %% [markdown] tags=["live"]
# #### Solution

# %% [markdown] tags=["solution"]
# The topic cannot, since both have the same words. The facts can: (dog, modifier, black) meets its
# own mismatch, and their cosine is negative. The roles part separates them too, but only by word
# order, since *black* comes early in one phrase and late in the other.

# %% tags=["solution"]
a, b = frames.encode(["a black dog and a white cat", "a white dog and a black cat"])
for name in ("topic", "roles", "facts"):
    print(f"{name}: {cosine(a[frames.parts[name]], b[frames.parts[name]]):.2f}")

# %% [markdown] tags=["live"]
# ### Exercise 3

# %% [markdown]
# **3.** Score the probe of constructions with `structure` at 0, 0.1 and 0.5. Why not make it larger
# still?

# %% [markdown] tags=["live"]
# #### Solution

# %% [markdown] tags=["solution"]
# The probe rewards structure, since its foils differ in little else. Ordinary pairs of sentences
# differ in grammar by chance, and the curve above shows what they pay.

# %% tags=["solution"]
for structure in (0, 0.1, 0.5):
    encoder = symvec.load("frames", structure=structure)
    print(f"{structure}: {evaluate.role_probe(encoder.encode, 'constructions')['all']:.1f}")

# %% [markdown] tags=["live"]
# ### Exercise 4

# %% [markdown]
# **4.** *(Open.)* Write twenty triples of a construction that the rules do not cover, such as modal
# verbs or pronouns across sentences. Decide which facts a sentence should have, and add them with
# `bound` as a further part of the vector. What do you gain on your triples, and what do you lose on
# SICK's trial set?
#
# ## Further reading
#
# [Smolensky (1990)](../reference/bibliography.md#smolensky1990) and
# [Plate (1995)](../reference/bibliography.md#plate1995) are the sources of binding in vectors, and
# [Fodor and Pylyshyn (1988)](../reference/bibliography.md#fodor1988) posed the challenge that they
# answer. [Fodor et al. (2025)](../reference/bibliography.md#fodor2025) compare transformers with
# parsers on STS3k, and join the two. [Palmer et al. (2005)](../reference/bibliography.md#palmer2005)
# explain how PropBank's roles were chosen. A later chapter asks whether a network
# [binds roles to fillers](../inside/roles_and_fillers.ipynb) of its own accord.

# %% [markdown] tags=["next"]
# **Next:** [Training by contrast](contrast.ipynb)
