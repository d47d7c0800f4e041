"""Do taller people earn more?"""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.income import LESSON, luck, people, stages
from plainfit.lessons.income.controls import DATA, FLAW, ROWS

page = Page(LESSON)

if page.part == "line":
    stages.the_line(page)
    with page.detail():
        text.say(
            "A rule of thumb is a [[model]] that a person made up. The machine looks at the examples instead, and "
            "finds the line with the smallest squared misses ([[least squares]]). Its [[slope]] is the dollars that go "
            "with an inch. Its [[intercept]] only anchors the line: nobody is zero inches tall.",
            "The line follows the **average** at each height, and one person can be far from it. "
            "The typical miss is measured on everyone in the table, however few it learned from.",
        )
        if page.settings[DATA] == "real":
            text.say(
                "**The top incomes are not the real ones.** The survey swapped each for the average of them all, "
                "and the chart pins those people to its top edge as triangles. The zeros are people who reported "
                "no income. Plainfit's own checks, run on this table, notice both:"
            )
            for title, message in people.cap_warnings():
                text.warning(f"{title}.", message)
        text.small(people.source(page.settings[DATA]))
    page.end(
        limits="That height goes with income does not show that height brings it about.",
        ask="How far off is it for a typical person, in dollars?",
    )

elif page.part == "r2":
    stages.how_good(page)
    sampling = page.settings[ROWS] == "samples"
    with page.detail():
        text.say(
            "Knowing nothing about someone, you could guess the average. Square each miss and add them up. Then do "
            "the same for the line. [[R²]] is the share of that total which the line removes.",
            "A model flatters itself on the people it learned from, the [[training set]]. The fair score comes from "
            "people held back, the [[test set]], and there it can fall below 0. In a small [[sample]], both are "
            "largely luck.",
        )
        text.small(f"{luck.NOTE} {people.source()}" if sampling else people.source(page.settings[DATA]))
    page.end(
        limits="An R² of 1 does not prove that a model is right: a line can join any two people of different heights. "
        "An R² of 0 does not prove that there is no link, only that this shape found none.",
        ask="Was that score measured on cases the model never saw, and on how many?",
    )

elif page.part == "twins":
    credit = stages.same_numbers(page)
    with page.detail():
        text.say(
            "Averages, a [[slope]] and [[R²]] squeeze a whole table into a few numbers, and very different tables "
            "squeeze down to the same ones. Hide the dots, and you have all that most reports would give you."
        )
        text.small(credit)
    page.end(
        limits="These tables were built to fool the numbers. Real ones fool them more quietly, "
        "with a bend, two groups or one mistyped row.",
        ask="Can I see the dots, and not just the score?",
    )

elif page.part == "cause":
    stages.is_it_height(page)
    with page.detail():
        text.say(
            "[[Correlation]] is not cause. In this survey men are taller than women and also earn more, so height "
            "picks up part of the gap between the sexes. Something that goes with both is a [[confounder]]. "
            "To allow for it, the model compares people who are alike in that way.",
            "**A slope that vanishes does not prove there is no cause.** If tall children were encouraged more at "
            "school, height would work through education, and allowing for education would hide that.",
            "“Give or take” is two [[standard errors|standard error]]. When it reaches past zero, luck alone could "
            "account for the slope. The test score is from an aptitude test.",
        )
        text.small(people.source())
    page.end(
        limits="Only what was measured can be allowed for. Family wealth, health and the type of job are not here.",
        ask="What else differs between the cases you compared, and did you allow for it?",
    )

elif page.part == "beyond":
    stages.out_of_range(page)
    with page.detail():
        text.say(
            "The model saw only adults, but a formula takes any number, even the height of a six-year-old. "
            "Asking outside the data is [[extrapolation]]. A curve is no cure: it can hug the people it saw, and "
            "swing further than a line once they run out.",
            "The warning does not come from the model. Someone had to record what it saw, and check each question.",
        )
        text.small(people.source())
    page.end(
        limits="A negative income is easy to spot. Most extrapolations look reasonable. "
        "And a tall twelve-year-old would get no warning here, because only height is checked.",
        ask="What range of cases was it trained on, and what does it do with one outside that range?",
    )

else:
    stages.misleading(page)
    drifting = page.settings[FLAW] == "drift"
    with page.detail():
        if drifting:
            text.say(
                "A model is a snapshot. When prices, laws or habits move on, it keeps giving yesterday's answers. "
                "This is [[drift]], and the way to catch it is to keep comparing predictions with what happens."
            )
            text.small(f"Simulated: every real income is changed by the same percentage each year. {people.source()}")
        else:
            text.say(
                "Send a survey to an alumni list, and only graduates answer. The arithmetic is sound, but the model "
                "is then used on everyone. This is [[sampling bias]]. More people from the same list do not cure it, "
                "and a test drawn from that list will not reveal it."
            )
            text.small(f"Simulated: the leaving out is done here, on purpose. {people.source()}")
    page.end(
        limits="Here the truth is known, so the cost can be counted. In real life the missing people and the future "
        "are just what you cannot see.",
        ask="Who is missing from the data, how old is it, and when was the model last checked?",
    )
