"""Each kind of conflict, where it must be found and where it must not. All are model-written."""

import pytest

CONFLICTING = """
role | The dog chased the cat. | The dog was chased by the cat.
role | Who hired her? | Whom did she hire?
role | The teacher gave the student a book. | The student gave the teacher a book.
role | flights to paris | flights from paris
role | How do I convert a string to an int? | How do I convert an int to a string?
role | Tom is taller than Ben. | Ben is taller than Tom.
role | The cup is above the shelf. | The cup is below the shelf.
role | Take it before meals. | Take it after meals.
attachment | A black dog and a white cat | A white dog and a black cat
attachment | I like chocolate milk. | I like milk chocolate.
attachment | A person in a red dress cuts a cake. | A person in a dress cuts a red cake.
negation | The drug is safe. | The drug is not safe.
negation | No man is playing a guitar. | A man is playing a guitar.
negation | coffee with sugar | coffee without sugar
negation | I like coffee. | I like tea, but I do not like coffee.
negation | It is possible to cancel the order. | It is impossible to cancel the order.
negation | I want tea, not coffee. | I want coffee.
opposite | How do I enable it? | How do I disable it?
opposite | How do I encrypt a file? | How do I decrypt a file?
opposite | Turn on the lamp. | Turn off the lamp.
opposite | You are not fat. | You are not thin.
opposite | Ann sold the car. | Ann bought the car.
opposite | A large house stands there. | A tiny house stands there.
opposite | The red car left. | The blue car left.
opposite | A cat sleeps on the table. | A cat sleeps next to the table.
opposite | How do I install it? | How do I uninstall it?
opposite | select all | deselect all
opposite | What is the largest planet? | What is the smallest planet?
opposite | He voted for the bill. | He voted against the bill.
opposite | under $50 | over $50
opposite | first name | last name
opposite | The lamp is to the left of the bed. | The lamp is to the right of the bed.
role | string to int | int to string
role | Ann sang next to Bob. | Bob sang next to Ann.
quantity | Take it once a day. | Take it twice a day.
quantity | Wait half an hour. | Wait 45 minutes.
quantity | Take 2.5 mg. | Take 25 mg.
quantity | Take 5 mg. | Take 5 g.
quantity | I have four cats. | I have 5 cats.
quantity | The fee is $40. | The fee is €40.
quantity | It is -5 degrees. | It is 5 degrees.
"""
COMPATIBLE = """
The dog chased the cat. | The cat was chased by the dog.
The dog chased the cat. | The dog chased the ball.
The teacher gave the student a book. | The teacher gave a book to the student.
password reset | reset password
python vs java | java vs python
Ann and Bob left. | Bob and Ann left.
Ann married Bob. | Bob married Ann.
Ann sold the car to Bob. | Bob bought the car from Ann.
Paris is north of Lyon. | Lyon is south of Paris.
Tom is taller than Ben. | Ben is shorter than Tom.
The cup is above the shelf. | The shelf is below the cup.
A bus parked on the road. | A bus is parked on the road.
It is not possible. | It is impossible.
It is not possible to cancel the order. | It is impossible to cancel the order.
It is not a good idea. | It is a bad idea.
I don't think it is good. | I think it is not good.
I like tea. | I like tea, but I do not like coffee.
The shop is open. | The shop is open. The owner does not smoke.
The cat is not sleeping. | The dog is sleeping.
Is the drug safe? | The drug is not safe for children.
A man covers the table. | A man discovers the table.
How do I reset it? | How do I reset the unit?
Ann sat next to Bob. | Bob sat next to Ann.
The bank is opposite the school. | The school is opposite the bank.
The lamp is to the left of the bed. | The bed is to the right of the lamp.
Add 1/2 cup of milk. | Add 0.5 cup of milk.
Wait half an hour. | Wait 30 minutes.
Once he left, we ate. | We ate 3 cakes.
I have four cats. | I have 4 cats.
I have four cats. | I have four cats and 2 dogs.
He has 3 cats. | He is 40 years old.
It is 1 km away. | It is 1,000 meters away.
The fee is $40. | The fee is forty dollars.
One hundred and five people came in 2020. | In 2020, 105 people came.
"""


@pytest.mark.parametrize("line", CONFLICTING.strip().splitlines())
def test_a_conflict_is_named_and_lowers_the_score(scorer, line):
    kind, first, second = line.split(" | ")
    found, back = scorer.compare(first, second), scorer.compare(second, first)
    assert {conflict.kind for conflict in found.conflicts} == {kind}
    assert found.score == back.score < 0.95 * found.similarity
    assert [(c.kind, c.second, c.first) for c in back.conflicts] == found.conflicts


@pytest.mark.parametrize("line", COMPATIBLE.strip().splitlines())
def test_without_a_conflict_the_cosine_stands(scorer, line):
    found = scorer.compare(*line.split(" | "))
    assert (found.conflicts, found.score) == ([], found.similarity)


def test_three_words_that_move_round_cost_as_much_as_two_that_swap(scorer):
    others = ["The baker sent the farmer to the mayor.", "The mayor sent the farmer to the baker."]
    swap, round_ = (scorer.compare("The farmer sent the baker to the mayor.", b) for b in others)
    assert round_.score / round_.similarity == pytest.approx(swap.score / swap.similarity)


def test_a_conflict_quotes_each_side_in_its_own_words(scorer):
    found = scorer.compare("The puppy chased the cat.", "The cat chased the dog.")
    assert found.conflicts == [("role", "puppy chased cat", "cat chased dog")]


def test_a_conflict_costs_less_in_a_long_text_about_much_else(scorer):
    question, answer = "How do I enable the alarm?", "You can disable the alarm."
    rest = " Open the menu, choose sounds, scroll to the bottom and press the small green button."
    short, long = scorer.compare(question, answer), scorer.compare(question, answer + rest)
    assert short.conflicts == long.conflicts != []
    assert short.score / short.similarity < 0.8 < long.score / long.similarity < 1
