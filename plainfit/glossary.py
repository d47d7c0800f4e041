"""The one glossary. It fills the start page's list and the help beside each term."""

import re
import unicodedata
from difflib import get_close_matches

TERMS = {
    "accuracy": "The share of cases a model gets right. Compare it with always giving the commonest answer.",
    "activation": "The step that turns a unit's weighted sum into its output: a hard yes or no, or a smooth slide.",
    "algorithm": "A step-by-step procedure. In machine learning, the procedure that turns examples into a model.",
    "analytics": "Using data to describe what happened and to inform decisions, with or without machine learning.",
    "artificial intelligence": "Any way of making a computer do something that seems to need judgement.",
    "AUC": "How often a case that had the event is rated above one that did not. A coin gets 50%.",
    "baseline": "The simplest guess, such as the average. A model is only worth having if it beats this.",
    "bias": "Misses that lean one way, often for one group of people. More of the same data does not remove it.",
    "bias term": "A number added to a weighted sum, which sets how easily a unit says yes. Unrelated to unfairness.",
    "black box": "A model whose answers cannot be traced to reasons that a person could check.",
    "Boolean search": "Search that matches the exact words you give, joined by AND, OR and NOT.",
    "calibration": "Whether a score means what it says: of cases rated 70% likely, about 70% should happen.",
    "classification": "Predicting a category, such as yes or no, rather than an amount.",
    "confounder": "A third thing that goes with both the input and the outcome, and can make them look linked.",
    "correlation": "Two things tending to rise or fall together. It does not show that one causes the other.",
    "cost": "One number for how wrong the model is over all its examples. Learning means making it smaller.",
    "coverage": "How often a predicted range is meant to contain the real value.",
    "cross-validation": "Hiding each slice of the examples in turn, and testing on it a model built from the rest.",
    "data": "The examples a machine learns from: one row for each case, one column for each fact about it.",
    "deep learning": "Machine learning with neural networks of many layers, which build their own clues from raw data.",
    "degree": "How bendy a curve may be: 1 is a straight line, 2 has one bend, 3 has up to two.",
    "distribution": "All the values something can take, and how often each turns up.",
    "drift": "The world changing after a model was trained, so that the past misleads about the future.",
    "embedding": "A list of numbers standing for a word or passage, placed so that related ones lie close together.",
    "extrapolation": "Predicting for a case unlike any in the data. The model still answers, with nothing to go on.",
    "false negative": "A miss: the model said no, and the true answer was yes.",
    "false positive": "A false alarm: the model said yes, and the true answer was no.",
    "feedback loop": "Guess, measure the miss, adjust, and guess again.",
    "gradient descent": "Learning by small steps, each in the direction that lowers the cost fastest.",
    "hidden layer": "A row of units between a network's inputs and its answer, where it builds its own clues.",
    "hyperparameter": "A setting a person chooses before learning starts. In Plainfit these are in the sidebar.",
    "induction": "Working from examples to a general rule. The rule can fit every example and still be wrong.",
    "inference": "Using a model to understand how things are related, rather than to predict the next case.",
    "input": "A fact the model is given about a case. Also called a feature.",
    "intercept": "Where a line starts: its prediction when every input is zero.",
    "K": "How many of the nearest known cases get a vote.",
    "label": "The right answer attached to an example.",
    "large language model": "A huge neural network trained to predict the next word. Chatbots run on one.",
    "leakage": "An input that gives away the answer, and would not be known when a real prediction is needed.",
    "learning rate": "How big a step the machine takes each time it adjusts. Too small crawls; too big overshoots.",
    "least squares": "The line that makes the total of the squared misses as small as it can be. Excel's trendline.",
    "linear regression": "Predicting an amount with a straight line: each input times its weight, added up.",
    "local minimum": "A dip where every small step makes things worse, although a deeper dip lies elsewhere.",
    "logarithm": "A scale on which each step multiplies: 1, 10, 100. It suits things that grow by percentages.",
    "logistic regression": "Predicting the chance of a yes, by bending a weighted sum into an S-curve from 0 to 100%.",
    "machine learning": "Getting a computer to work out a rule from examples, instead of writing the rule for it.",
    "margin of error": "The range that luck in the sample leaves open. A 95% margin holds the truth 19 times in 20.",
    "mean absolute error": "The typical miss: how far off the predictions are on average, ignoring direction.",
    "model": "A rule that turns facts about a case into a prediction. Always simpler than the real thing.",
    "nearest neighbours": "Predicting a new case by letting the most similar known cases vote.",
    "neural network": "Layers of simple units, each passing on a weighted sum of the layer before.",
    "noise": "Variation that nothing in the data accounts for. No model can predict it.",
    "objective": "What the model is for: the thing to predict, and from what.",
    "optimiser": "The method for adjusting the model's numbers so that the cost falls.",
    "outlier": "A case far from the rest. It may be a slip or a real rarity, and it can drag a line towards it.",
    "overfitting": "Learning the quirks of the examples instead of the pattern: good on them, poor on new cases.",
    "p-value": "How often luck alone would give a pattern this strong. It does not say that the pattern matters.",
    "parameter": "A number the machine learns from the examples, such as a line's slope.",
    "pass": "One trip through all the training examples. Also called an epoch.",
    "perceptron": "The smallest neural network: one weighted sum, followed by a yes or a no.",
    "prediction": "The model's answer for a case whose real outcome it has not been told.",
    "proxy": "An input that stands in for something else, as a postcode can for race or income.",
    "regression": "Predicting an amount, such as a fee, rather than a category.",
    "reinforcement learning": "Learning by trying actions and being rewarded or penalised for how they turn out.",
    "residual": "One miss: the real value less the predicted one.",
    "R²": "How much of the variation the model accounts for: 0 is no better than the average, 1 is every point hit.",
    "sample": "The cases that made it into the data, out of all those that could have.",
    "sampling bias": "Data that leaves some kinds of case out, so the model is wrong about them.",
    "shuffle": "Which random draw is used. The same number always gives the same draw.",
    "slope": "How much the prediction changes when the input goes up by one.",
    "standard error": "How much an estimate would typically move if it were made again from a fresh sample.",
    "supervised learning": "Learning from examples that come with the right answer.",
    "test set": "The final exam: examples kept from the model until the end, and meant to be used once.",
    "threshold": "The score at which a model's maybe is treated as a yes. People choose it, not the machine.",
    "training set": "The revision: the examples the model learns from.",
    "underfitting": "A model too simple for the pattern: poor on its own examples, and on new cases too.",
    "unsupervised learning": "Finding groups or patterns in examples that come with no right answer.",
    "validation set": "The mock exam: examples kept back for comparing settings before the final test.",
    "vector": "A list of numbers that describes one thing.",
    "weight": "How much one input counts towards the prediction.",
}
OTHER_NAMES = {
    "artificial intelligence": ("AI",),
    "AUC": ("ROC curve", "area under the curve"),
    "bias": ("fairness", "discrimination"),
    "confounder": ("confounding", "control variable"),
    "correlation": ("causation",),
    "cost": ("loss function", "cost function"),
    "cross-validation": ("k-fold",),
    "data": ("data set",),
    "gradient descent": ("SGD", "backpropagation"),
    "input": ("feature", "predictor", "independent variable"),
    "label": ("target", "outcome", "dependent variable"),
    "large language model": ("LLM", "generative AI", "chatbot"),
    "least squares": ("OLS", "line of best fit", "trendline"),
    "machine learning": ("ML",),
    "margin of error": ("confidence interval",),
    "mean absolute error": ("MAE", "typical miss"),
    "nearest neighbours": ("KNN", "k-nearest neighbours"),
    "p-value": ("statistical significance",),
    "pass": ("epoch",),
    "R²": ("R squared", "coefficient of determination"),
    "test set": ("holdout", "test data"),
    "threshold": ("cut-off",),
    "training set": ("training data",),
    "weight": ("coefficient",),
}
_MISSPELT = 0.82  # likeness, which takes in plurals, American spellings and a slip of the finger


def search(typed: str) -> list[str]:
    """The terms with that name, then with it in a name, then with a name spelt much like it, then that mention it."""
    if not (wanted := _bare(typed)):
        return sorted(TERMS, key=str.casefold)

    def tests(term: str) -> list[bool]:
        names = [term, *OTHER_NAMES.get(term, ())]
        whole, words = [*map(_bare, names)], [_bare(word) for name in names for word in name.split()]
        return [
            wanted in whole,
            any(_bare(" ".join(name.split()[at:])).startswith(wanted) for name in names for at in range(3)),
            bool(get_close_matches(wanted, whole, 1, _MISSPELT)),
            bool(get_close_matches(wanted, words, 1, _MISSPELT)),
            len(wanted) > 3 and any(wanted in each for each in whole),
            bool(re.search(rf"\b{re.escape(typed.strip())}", TERMS[term], re.IGNORECASE)),
        ]

    ranks = {term: passed.index(True) for term in TERMS if any(passed := tests(term))}
    return sorted(ranks, key=lambda term: (ranks[term], term.casefold()))


def _bare(words: str) -> str:
    """Without capitals, spaces or punctuation, and with ² as 2."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))


def define(term: str) -> str:
    """The entry for `term`, which may start with a capital."""
    name = term if term in TERMS else term[0].lower() + term[1:]
    return f"{name[0].upper()}{name[1:]}: {TERMS[name]}"
