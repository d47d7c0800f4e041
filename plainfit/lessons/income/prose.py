"""What goes under each part's picture."""

from plainfit.kit.lesson import Settings
from plainfit.lessons.income import luck, people, twins
from plainfit.lessons.income.controls import DATA, FLAW, ROWS, SETS

_EXPLANATIONS = {
    "line": (
        "A rule of thumb is a [[model]] that a person made up. The machine looks at the examples instead, and "
        "finds the line with the smallest squared misses ([[least squares]]). Its [[slope]] is the dollars that go "
        "with an inch. Its [[intercept]] only anchors the line: nobody is zero inches tall.",
        "The line aims at the **average** for each height, and one person can be far from it. "
        "The typical miss is measured on everyone in the table, however few it learned from.",
    ),
    "r2": (
        "Knowing nothing about someone, you could guess the average. Square each miss and add them up. Then do "
        "the same for the line. [[R²]] is the share of that total which the line removes.",
        "A model flatters itself on the people it learned from, the [[training set]]. The fair score comes from "
        "people held back, the [[test set]], and there it can fall below 0. In a small [[sample]], both are "
        "largely luck.",
    ),
    "twins": (
        "Averages, a [[slope]] and [[R²]] squeeze a whole table into a few numbers, and very different tables "
        "squeeze down to the same ones. Hide the dots, and you have all that most reports would give you.",
    ),
    "cause": (
        "[[Correlation]] is not cause. In this survey men are taller than women and also earn more, so height "
        "picks up part of the gap between the sexes. Something that goes with both is a [[confounder]]. "
        "To allow for it, the model compares people who are alike in that way.",
        "**A slope that vanishes does not prove there is no cause.** If tall children were encouraged more at "
        "school, height would work through education, and allowing for education would hide that.",
        "“Give or take” is two [[standard errors|standard error]]. When it reaches past zero, luck alone could "
        "account for the slope. The test score is from an aptitude test.",
    ),
    "beyond": (
        "The model saw only adults, but a formula takes any number, even the height of a six-year-old. "
        "Asking outside the data is [[extrapolation]]. A curve is no cure: it can hug the people it saw, and "
        "swing further than a line once they run out.",
        "The warning does not come from the model. Someone had to record what it saw, and check each question.",
    ),
    "left-out": (
        "Send a survey to an alumni list, and only graduates answer. The arithmetic is sound, but the model "
        "is then used on everyone. This is [[sampling bias]]. More people from the same list do not cure it, "
        "and a test drawn from that list will not reveal it.",
    ),
    "drift": (
        "A model is a snapshot. When prices, laws or habits move on, it keeps giving yesterday's answers. "
        "This is [[drift]], and the way to catch it is to keep comparing predictions with what happens.",
    ),
}

_SIMULATED = {
    "left-out": "Simulated: the leaving out is done here, on purpose.",
    "drift": "Simulated: every real income is changed by the same percentage each year.",
}

LIMITS = {
    "line": "That height goes with income does not show that height brings it about.",
    "r2": "An R² of 1 does not prove that a model is right: a line can join any two people of different heights. "
    "An R² of 0 does not prove that there is no link, only that this shape found none.",
    "twins": "These tables were built to fool the numbers. Real ones fool them more quietly, "
    "with a bend, two groups or one mistyped row.",
    "cause": "Only what was measured can be allowed for. Family wealth, health and the type of job are not here.",
    "beyond": "A negative income is easy to spot. Most extrapolations look reasonable. "
    "And a tall twelve-year-old would get no warning here, because only height is checked.",
    "mislead": "Here the truth is known, so the cost can be counted. In real life the missing people and the future "
    "are just what you cannot see.",
}

QUESTIONS = {
    "line": "How far off is it for a typical person, in dollars?",
    "r2": "Was that score measured on cases the model never saw, and on how many?",
    "twins": "Can I see the dots, and not just the score?",
    "cause": "What else differs between the cases you compared, and did you allow for it?",
    "beyond": "What range of cases was it trained on, and what does it do with one outside that range?",
    "mislead": "Who is missing from the data, how old is it, and when was the model last checked?",
}


def explanation(part: str, settings: Settings) -> tuple[str, ...]:
    return _EXPLANATIONS[settings[FLAW] if part == "mislead" else part]


def small_print(part: str, settings: Settings) -> str:
    """Where the data on the screen comes from, and what was done to it."""
    match part:
        case "r2" if settings[ROWS] == "samples":
            return f"{luck.NOTE} {people.source()}"
        case "line" | "r2":
            return people.source(settings[DATA])
        case "twins":
            return twins.source(settings[SETS])
        case "mislead":
            return f"{_SIMULATED[settings[FLAW]]} {people.source()}"
    return people.source()
